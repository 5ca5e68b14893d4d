//! Taking clues away while one solution stays the only one.
//!
//! Removing a clue may change rules that do not bind it, so every verdict rests on the model that is
//! compiled without it. Switching off the clue's own rule instances in one engine is far quicker,
//! and comes to the same for most rules, so that goes first, as a guess. Its result is then proved
//! unique afresh, and the rival that it met for each remaining clue is put to the recompiled rules.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::check::{carried_over, obeys};
use super::entries::answer_of;
use super::oracle::Oracle;
use super::{Naming, Recompiler};
use crate::diagnostic::Result;
use crate::engine::Lit;
use crate::lower::Instances;
use crate::model::{Assignment, Model};
use crate::value::{Clue, Given, Value};

/// The clues that a puzzle can do without.
#[derive(Debug, Default)]
pub struct Spare {
    /// Up to two of the puzzle's.
    pub solutions: Vec<Assignment>,
    pub clue_count: usize,
    /// Each of these can go if all other clues stay.
    pub each: Vec<Clue>,
    /// These can go at once, and then no other of `each` can.
    pub together: Vec<Clue>,
}

/// Clues that stay or go as one.
pub type Group = Vec<Clue>;

/// A puzzle, and the answer that is to stay its only solution.
pub struct Minimizer<'a> {
    pub recompiler: Recompiler<'a>,
    pub givens: &'a [Given],
    pub answer: &'a [Value],
}

enum Uniqueness {
    Holds,
    /// With the other solution, if that is why.
    Fails(Option<Vec<Value>>),
}

/// What is known of one group.
#[derive(Clone, Default)]
struct Verdict {
    is_gone: bool,
    /// Another solution that there was without it.
    rival: Option<Vec<Value>>,
}

/// `model` is that of the givens. Nothing is found unless it has exactly one solution.
pub fn redundant(
    recompiler: Recompiler,
    givens: &[Given],
    model: &Arc<Model>,
    found: &mut Spare,
) -> Result<()> {
    let mut oracle = Oracle::new(recompiler.context, model, Instances::InForce)?;
    let Some(solution) = oracle.solve()? else { return Ok(()) };
    let known = oracle.entries.read(&solution);
    let differs = oracle.differs(&known);
    if oracle.holds(&[differs])? {
        found.solutions = vec![solution, oracle.solution()?];
        return Ok(());
    }
    let minimizer = Minimizer { recompiler, givens, answer: &answer_of(model, &solution) };
    found.solutions = vec![solution];
    let clues: Vec<Clue> = recompiler.clue_sheet(givens)?.clues().map(|slot| slot.clue).collect();
    found.clue_count = clues.len();
    for clue in clues {
        if let Some(model) = minimizer.without([clue])?
            && let Uniqueness::Holds = minimizer.uniqueness(&model)?
        {
            found.each.push(clue);
        }
    }
    let groups: Vec<Group> = found.each.iter().map(|&clue| vec![clue]).collect();
    found.together = minimizer.minimize(&groups)?.unwrap_or_default();
    Ok(())
}

impl Minimizer<'_> {
    /// The clues of groups that can go together, tried in order, after which no other group can.
    /// `None` if the answer is not the only solution to begin with.
    pub fn minimize(&self, groups: &[Group]) -> Result<Option<Vec<Clue>>> {
        let mut verdicts = self.guess(groups)?;
        if !self.is_unique_without(&gone(groups, &verdicts))? {
            verdicts.fill(Verdict::default());
            if !self.is_unique_without(&[])? {
                return Ok(None);
            }
        }
        // Where rules are not monotone, one removal may free a group that was needed before.
        let mut settled = 0;
        for group in (0..groups.len()).cycle() {
            if settled == groups.len() {
                break;
            }
            settled += 1;
            if verdicts[group].is_gone {
                continue;
            }
            let removed = gone(groups, &verdicts).into_iter().chain(groups[group].iter().copied());
            let Some(model) = self.without(removed)? else { continue };
            if let Some(rival) =
                verdicts[group].rival.as_ref().filter(|_| model.objective.is_none())
                && obeys(self.recompiler.context, &model, rival)?
            {
                continue;
            }
            match self.uniqueness(&model)? {
                Uniqueness::Holds => (verdicts[group].is_gone, settled) = (true, 1),
                Uniqueness::Fails(rival) => verdicts[group].rival = rival,
            }
        }
        Ok(Some(gone(groups, &verdicts)))
    }

    /// Minimises by switching instances off. A group that binds none stays.
    fn guess(&self, groups: &[Group]) -> Result<Vec<Verdict>> {
        let mut verdicts = vec![Verdict::default(); groups.len()];
        let Some(mut model) = self.recompiler.try_compile(self.givens, Naming::WithImplied)? else {
            return Ok(verdicts);
        };
        if model.objective.is_some() {
            return Ok(verdicts);
        }
        let members = groups.iter().enumerate();
        let group_of: FxHashMap<Clue, usize> =
            members.flat_map(|(at, group)| group.iter().map(move |&clue| (clue, at))).collect();
        let owners = model.instances.iter().map(|instance| {
            instance.clues.iter().filter_map(|clue| group_of.get(clue).copied()).collect()
        });
        let owners: Vec<Vec<usize>> = owners.collect();
        for constraint in &mut Arc::make_mut(&mut model).constraints {
            constraint.instance.take_if(|instance| owners[*instance as usize].is_empty());
        }
        let mut oracle = Oracle::new(self.recompiler.context, &model, Instances::Switched)?;
        let Some(known) = carried_over(&model, &oracle.entries, self.answer) else {
            return Ok(verdicts);
        };

        let switches = oracle.solver.lowered.switches.clone();
        let mut stays = vec![Lit::TRUE; groups.len()];
        let engine = oracle.engine();
        for (owners, switch) in owners.iter().zip(switches) {
            for &group in owners {
                if stays[group] == Lit::TRUE {
                    stays[group] = engine.new_lit();
                }
                engine.add_clause([stays[group], !switch]);
            }
            engine.add_clause(owners.iter().map(|&group| !stays[group]).chain([switch]));
        }
        let is_answer = oracle.are(&known);
        if !oracle.holds(&[&is_answer[..], &stays].concat())? {
            return Ok(verdicts);
        }
        let phases = oracle.phases();
        oracle.engine().add_clause(is_answer.into_iter().map(|lit| !lit));

        // The groups that the latest proof needed. Any other can go without a new one.
        let mut needed: Option<Vec<usize>> = None;
        for group in (0..groups.len()).filter(|&group| stays[group] != Lit::TRUE) {
            let mut later = Vec::from_iter((group + 1..groups.len()).rev());
            let mut is_needed = needed.as_ref().is_none_or(|needed| needed.contains(&group));
            if is_needed {
                let assumptions = later.iter().map(|&later| stays[later]).chain([!stays[group]]);
                oracle.set_phases(&phases);
                is_needed = oracle.holds(&assumptions.collect::<Vec<_>>())?;
                if is_needed {
                    verdicts[group].rival = Some(answer_of(&model, &oracle.assignment()?));
                } else {
                    oracle.keep_core(&mut later, &stays);
                    needed = Some(later);
                }
            }
            verdicts[group].is_gone = !is_needed;
            oracle.engine().add_clause([stays[group].is(is_needed)]);
        }
        Ok(verdicts)
    }

    fn without(&self, clues: impl IntoIterator<Item = Clue>) -> Result<Option<Arc<Model>>> {
        let blanks = clues.into_iter().map(|clue| (clue, &Value::Blank));
        self.recompiler
            .try_compile(&self.recompiler.with_changes(self.givens, blanks), Naming::None)
    }

    fn is_unique_without(&self, clues: &[Clue]) -> Result<bool> {
        let Some(model) = self.without(clues.iter().copied())? else { return Ok(false) };
        Ok(matches!(self.uniqueness(&model)?, Uniqueness::Holds))
    }

    /// Whether the answer is the model's only solution.
    fn uniqueness(&self, model: &Arc<Model>) -> Result<Uniqueness> {
        let mut oracle = Oracle::new(self.recompiler.context, model, Instances::InForce)?;
        let Some(known) = carried_over(model, &oracle.entries, self.answer) else {
            return Ok(Uniqueness::Fails(None));
        };
        let is_answer = oracle.are(&known);
        let has_best = model.objective.is_none() || oracle.solve()?.is_some();
        if !has_best || !oracle.holds(&is_answer)? {
            return Ok(Uniqueness::Fails(None));
        }
        oracle.solution()?;
        oracle.engine().add_clause(is_answer.into_iter().map(|lit| !lit));
        Ok(match oracle.holds(&[])? {
            true => Uniqueness::Fails(Some(answer_of(model, &oracle.solution()?))),
            false => Uniqueness::Holds,
        })
    }
}

fn gone(groups: &[Group], verdicts: &[Verdict]) -> Vec<Clue> {
    let gone = groups.iter().zip(verdicts).filter(|(_, verdict)| verdict.is_gone);
    gone.flat_map(|(group, _)| group).copied().collect()
}
