//! Reasoning along one line of cells: runs, automata and streaks.

use std::sync::Arc;

use super::argument::Argument::{Layouts, Plain};
use super::network::{Network, Pace};
use super::notes::{Notes, Outcome, Verdict, holds};
use crate::model::lines::{Native, Transition};
use crate::value::{Condition, NodeId};

/// The condition of each letter, and the transitions.
type Position = (Box<[Condition]>, Arc<[Transition]>);

/// Some walk from a start to an end takes a transition at each position, on a letter that holds.
struct Automaton {
    positions: Vec<Position>,
    /// By state.
    starts: Vec<bool>,
    ends: Vec<bool>,
}

pub fn post(network: &mut Network, id: NodeId, native: &Native, mut reads: Vec<NodeId>) -> bool {
    let automaton = match native {
        Native::Runs { line, lengths } => Automaton::of_runs(line, lengths),
        Native::Accepts(layers) => {
            let states = layers.iter().map(|it| it.states_before().max(it.states_after())).max();
            let positions = layers.iter().map(|it| (it.letters.clone(), it.transitions[..].into()));
            let all = vec![true; states.unwrap_or(0).max(1)];
            Automaton { positions: positions.collect(), starts: all.clone(), ends: all }
        }
        Native::Streak(line) => {
            let line = line.clone();
            reads.push(id);
            network.define(reads, move |notes| streak(notes, id, &line));
            return true;
        }
    };
    network.add(Condition::new(id), Pace::Global, reads, move |notes| automaton.narrow(notes));
    true
}

impl Automaton {
    /// A state for each gap, and for each cell of each run.
    fn of_runs(line: &[Condition], lengths: &[Option<u32>]) -> Automaton {
        let (mut steps, mut last) = (vec![Transition { from: 0, letter: 0, to: 0 }], 0);
        for length in lengths {
            let cells = length.map_or(1, |length| (length as usize).min(line.len() + 1));
            steps.extend((last..last + cells).map(|from| Transition {
                from,
                letter: 1,
                to: from + 1,
            }));
            let end = last + cells;
            steps.extend(length.is_none().then_some(Transition { from: end, letter: 1, to: end }));
            last = end + 1;
            steps.extend([end, last].map(|from| Transition { from, letter: 0, to: last }));
        }
        let steps: Arc<[Transition]> = steps.into();
        Automaton {
            positions: line.iter().map(|&it| ([!it, it].into(), Arc::clone(&steps))).collect(),
            starts: (0..=last).map(|state| state == 0).collect(),
            ends: (0..=last).map(|state| state + 1 >= last).collect(),
        }
    }

    fn narrow(&self, notes: &mut Notes) -> Outcome {
        let states = self.starts.len();
        let mut reached = self.starts.clone();
        reached.resize(states * (self.positions.len() + 1), false);
        for (at, (letters, steps)) in self.positions.iter().enumerate() {
            for step in steps.iter().filter(|step| !notes.is_false(letters[step.letter])) {
                reached[(at + 1) * states + step.to] |= reached[at * states + step.from];
            }
        }
        let (mut leads_on, mut before) = (self.ends.clone(), vec![false; states]);
        let (mut conclusions, mut is_used) = (Vec::new(), Vec::new());
        for (at, (letters, steps)) in self.positions.iter().enumerate().rev() {
            before.fill(false);
            is_used.clear();
            is_used.resize(letters.len(), false);
            for step in steps.iter().filter(|step| !notes.is_false(letters[step.letter])) {
                if leads_on[step.to] && reached[at * states + step.from] {
                    (before[step.from], is_used[step.letter]) = (true, true);
                }
            }
            std::mem::swap(&mut leads_on, &mut before);
            let is_settled = is_used.iter().filter(|&&is_used| is_used).count() == 1;
            let verdicts = letters.iter().zip(&is_used).filter(|it| is_settled || !it.1);
            conclusions
                .extend(verdicts.map(|(letter, is_used)| holds(letter.negated_if(!is_used))));
        }
        let letters = self.positions.iter().flat_map(|position| position.0.iter().copied());
        if leads_on.contains(&true) {
            notes.infer(Layouts, conclusions.into_iter().rev(), |it| it.conditions(letters))
        } else {
            notes.fail(Layouts, |it| it.conditions(letters))
        }
    }
}

fn streak(notes: &mut Notes, length: NodeId, line: &[Condition]) -> Outcome {
    let first = |count: usize| line[..count].iter().copied();
    let sure = line.iter().take_while(|&&it| notes.is_true(it)).count();
    notes.infer(Plain, [(length, Verdict::within(sure as i64, i64::MAX))], |it| {
        it.conditions(first(sure))
    })?;
    for (at, &cell) in (0..).zip(line).skip(sure) {
        let Some(truth) = notes.truth(cell) else { continue };
        let verdict = if truth { Verdict::not(at) } else { Verdict::within(0, at) };
        notes.infer(Plain, [(length, verdict)], |it| it.conditions([cell]))?;
    }
    let least = notes.values(length).min as usize;
    notes.infer(Plain, first(least).map(holds), |it| it.bound(length, 1))?;
    let end = notes.values(length).fixed().and_then(|_| line.get(least));
    notes.infer(Plain, end.map(|&end| holds(!end)), |it| it.whole(length))
}
