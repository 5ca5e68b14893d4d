//! Lowers the native constraints on lines.
//!
//! Runs have a propagator. An automaton is spelt out in clauses that remove every value without
//! support (Bacchus, 2007), and a streak is tied to its order literals.

use super::Lowering;
use crate::engine::{Engine, IntVar, Lit};
use crate::model::lines::{Layer, Native};
use crate::propagators::lines::{post_runs, run_states};
use crate::value::{NodeId, Term};

/// What is gathered from the model's nodes, for [`finish`] to post.
#[derive(Default)]
pub struct State {
    /// They wait until the constraints have bounded them, since few need all their literals.
    streaks: Vec<(IntVar, Vec<Lit>)>,
}

/// Makes a condition hold or fail, under `engine.condition()`.
pub fn require(lowering: &mut Lowering<'_>, _id: NodeId, native: &Native, holds: bool) {
    match native {
        Native::Runs { line, lengths } => {
            let line = lowering.lits(line.iter().copied());
            let post = if holds { post_runs } else { forbid_runs };
            post(&mut lowering.engine, &line, lengths);
        }
        Native::Accepts(layers) if holds => require_walk(lowering, layers),
        Native::Accepts(layers) => forbid_walks(lowering, layers),
        Native::Streak(_) => unreachable!("a streak is a term"),
    }
}

/// A literal that is exactly a condition, where there is a better one than [`require`] would give.
pub fn lit(_lowering: &mut Lowering<'_>, _id: NodeId, _native: &Native) -> Option<Lit> {
    None
}

/// A variable that equals a term.
pub fn int(lowering: &mut Lowering<'_>, term: Term, native: &Native) -> IntVar {
    let Native::Streak(line) = native else { unreachable!("{native:?} is a condition") };
    let (min, max) = lowering.facts.bounds(term);
    let mut lits = lowering.lits(line.iter().copied().take(max as usize + 1));
    let open = lits.iter().position(|&lit| lowering.engine.is_false(lit)).unwrap_or(lits.len());
    lits.truncate(open);
    let length = if lowering.usage[term.node().index()].value_users > 0 {
        lowering.new_int(term)
    } else {
        let length = lowering.engine.new_int(min, max);
        lowering.keep_in_domain(length, term);
        length
    };
    lowering.engine.restrict(length, 0, open as i64);
    lowering.lines.streaks.push((length, lits));
    length
}

/// Runs once, after every constraint has been required.
pub fn finish(lowering: &mut Lowering<'_>) {
    let (engine, streaks) = (&mut lowering.engine, std::mem::take(&mut lowering.lines.streaks));
    if !streaks.is_empty() && engine.settle() {
        streaks.iter().for_each(|(length, line)| define_streak(engine, *length, line));
    }
}

fn define_streak(engine: &mut Engine, length: IntVar, line: &[Lit]) {
    if engine.is_interrupted() {
        return;
    }
    let needed = line.len().min(engine.max(length) as usize + 1);
    let mut passes = engine.at_least(length, needed as i64);
    for (position, &lit) in line[..needed].iter().enumerate().rev() {
        if engine.is_interrupted() {
            return;
        }

        let arrives = engine.at_least(length, position as i64);
        engine.add_clause([!passes, lit]);
        engine.add_clause([!arrives, !lit, passes]);
        passes = arrives;
    }
}

/// Marks the states and transitions of one walk.
fn require_walk(lowering: &mut Lowering<'_>, layers: &[Layer]) {
    let one_of = |engine: &mut Engine, count: usize| match count {
        1 => vec![Lit::TRUE],
        _ => engine.new_lits(count),
    };
    let mut before = one_of(&mut lowering.engine, layers.first().map_or(1, Layer::states_before));
    lowering.engine.add_clause(before.iter().copied());
    for layer in layers {
        if lowering.engine.is_interrupted() {
            return;
        }

        let letters = lowering.lits(layer.letters.iter().copied());
        let engine = &mut lowering.engine;
        let after = one_of(engine, layer.states_after());
        // Each state and each letter that holds needs one of its transitions.
        let [mut leaving, mut reading, mut entering] = [&before, &letters, &after]
            .map(|lits| lits.iter().map(|&lit| vec![!lit]).collect::<Vec<_>>());
        for ways in layer.transitions.chunk_by(|a, b| (a.from, a.letter) == (b.from, b.letter)) {
            let (from, letter) = (ways[0].from, ways[0].letter);
            if engine.is_interrupted() {
                return;
            }

            if engine.is_false(letters[letter]) {
                continue;
            }
            let taken = match (ways.len(), before[from]) {
                (1, Lit::TRUE) => vec![letters[letter]],
                (count, _) => engine.new_lits(count),
            };
            engine.add_clause([!before[from], !letters[letter]].into_iter().chain(taken.clone()));
            for (way, &is_taken) in ways.iter().zip(&taken) {
                for needed in [before[from], letters[letter], after[way.to]] {
                    engine.add_clause([!is_taken, needed]);
                }
                leaving[from].push(is_taken);
                reading[letter].push(is_taken);
                entering[way.to].push(is_taken);
            }
        }
        for clause in [leaving, reading, entering].into_iter().flatten() {
            engine.add_clause(clause);
        }
        before = after;
    }
}

/// Marks every state that can be reached, and keeps the last ones unmarked.
fn forbid_walks(lowering: &mut Lowering<'_>, layers: &[Layer]) {
    let mut before = vec![Lit::TRUE; layers.first().map_or(1, Layer::states_before)];
    for layer in layers {
        if lowering.engine.is_interrupted() {
            return;
        }

        let letters = lowering.lits(layer.letters.iter().copied());
        let after = lowering.engine.new_lits(layer.states_after());
        for step in &layer.transitions {
            lowering.engine.add_clause([!before[step.from], !letters[step.letter], after[step.to]]);
        }
        before = after;
    }
    before.iter().for_each(|&reached| lowering.engine.add_clause([!reached]));
}

/// As [`forbid_walks`], for the automaton of some runs.
fn forbid_runs(engine: &mut Engine, line: &[Lit], lengths: &[Option<u32>]) {
    let states = run_states(lengths);
    let mut reached: Vec<Lit> = (0..states.len()).map(|state| Lit::from(state == 0)).collect();
    for (cell, &lit) in line.iter().enumerate() {
        if engine.is_interrupted() {
            return;
        }

        // States before the first of these can no longer get to the end.
        let first = (states.len() + cell).saturating_sub(line.len() + 1);
        for state in (first..states.len().min(cell + 2)).rev() {
            let stayed = states[state].repeats.then(|| reached[state]);
            let moved = state.checked_sub(1).map(|earlier| reached[earlier]);
            reached[state] = engine.new_lit();
            for source in stayed.into_iter().chain(moved) {
                engine.add_clause([!source, !lit.is(states[state].value), reached[state]]);
            }
        }
    }
    reached.iter().rev().take(2).for_each(|&accepted| engine.add_clause([!accepted]));
}
