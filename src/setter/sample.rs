//! Random solutions of a puzzle that has many.
//!
//! Random branching alone tends to the dullest solution: a loop closes after four steps, and the
//! rest of the board is then forced empty. So entries are visited in random order, and each is assumed
//! to have a random value. That is kept if some solution has it and all the earlier ones.

use std::sync::Arc;

use super::Context;
use super::entries::{Code, Entry, Known};
use super::oracle::Oracle;
use crate::board::Point;
use crate::diagnostic::Result;
use crate::engine::{Budget, Random};
use crate::lower::{Encoding, Instances};
use crate::model::{Assignment, Model};

/// The conflicts allowed for a first solution by random branching, before the rules' own is used.
const RANDOM_BUDGET: Budget = Budget(2000);
/// The conflicts allowed for one assumed value.
const ASSUMPTION_BUDGET: Budget = Budget(100);
/// Sampling ends once this many more assumptions have run out of budget than have been kept.
const MOST_TIMEOUTS: usize = 30;
/// Of five values for a Boolean, how many are true. Lines, shading and mines all look best with
/// some room between them.
const TRUE_IN_FIVE: usize = 2;
/// The conflicts allowed for redoing a part of a solution.
const PATCH_BUDGET: Budget = Budget(300);

/// `None` if there is no solution.
pub fn random_solution(
    context: &Context,
    model: &Arc<Model>,
    random: &mut Random,
) -> Result<Option<Assignment>> {
    let mut oracle = Oracle::new(context, model, Instances::InForce)?;
    if model.objective.is_some() && oracle.solve()?.is_none() {
        return Ok(None);
    }
    oracle.engine().randomize(random.bits());
    if oracle.test(&[], RANDOM_BUDGET)?.is_none() && model.objective.is_none() {
        oracle = Oracle::new(context, model, Instances::InForce)?;
        oracle.engine().perturb(random.bits());
    }
    if !oracle.holds(&[])? {
        return Ok(None);
    }
    let (mut solution, mut phases) = (oracle.solution()?, oracle.phases());
    let mut order = Vec::from_iter(0..oracle.entries.len());
    random.shuffle(&mut order);
    let mut timeouts_left = MOST_TIMEOUTS;
    for entry in order {
        oracle.engine().settle();
        let Some(code) = random_value(&oracle, entry, random) else { continue };
        let assumption = oracle.is((entry, code));
        if oracle.entries[entry].code(&solution) != code {
            oracle.set_phases(&phases);
            match oracle.test(&[assumption], ASSUMPTION_BUDGET)? {
                Some(true) => (solution, phases) = (oracle.solution()?, oracle.phases()),
                Some(false) => continue,
                None if timeouts_left == 0 => break,
                None => {
                    timeouts_left -= 1;
                    continue;
                }
            }
            timeouts_left += 1;
        }
        oracle.engine().add_clause([assumption]);
    }
    Ok(Some(solution))
}

/// Redoes parts of solutions.
pub struct Patcher {
    oracle: Oracle,
    /// By entry, where it is on the board, doubled.
    points: Vec<Option<Point>>,
    /// How far apart the points of two neighbouring cells lie.
    step: u32,
}

impl Patcher {
    pub fn new(context: &Context, model: &Arc<Model>) -> Result<Patcher> {
        let mut oracle = Oracle::new(context, model, Instances::InForce)?;
        if model.objective.is_some() {
            oracle.solve()?;
        }
        let point = |entry: &Entry| {
            let [first, second] = entry.cells(model)?;
            Some(first.centre() + second.centre())
        };
        let cell = oracle.entries.iter().find_map(|entry| Some(entry.cells(model)?[0]));
        let step = cell.and_then(|cell| {
            cell.neighbors().map(|next| 2 * distance(cell.centre(), next.centre())).min()
        });
        Ok(Patcher {
            points: oracle.entries.iter().map(point).collect(),
            step: step.unwrap_or(0),
            oracle,
        })
    }

    /// Another solution, if one is easily found that differs from `known`, which has every entry,
    /// only within `reach` cells of an entry.
    pub fn patch(
        &mut self,
        known: &[Known],
        (middle, reach): (usize, u32),
        random: &mut Random,
    ) -> Result<Option<Assignment>> {
        let is_far = |known: &Known| {
            let points = self.points[middle].zip(self.points[known.0]);
            points.is_some_and(|(a, b)| distance(a, b) > self.step * reach)
        };
        let (far, near): (Vec<Known>, Vec<Known>) = known.iter().copied().partition(is_far);
        let mut assumptions = self.oracle.are(&far);
        let differs = self.oracle.differs(&near);
        assumptions.push(differs);
        self.oracle.engine().randomize(random.bits());
        let is_found = self.oracle.test(&assumptions, PATCH_BUDGET)? == Some(true);
        let solution = is_found.then(|| self.oracle.solution()).transpose();
        self.oracle.engine().add_clause([!differs]);
        solution
    }
}

fn distance(a: Point, b: Point) -> u32 {
    a.z.abs_diff(b.z).max(a.y.abs_diff(b.y)).max(a.x.abs_diff(b.x))
}

/// A random value that the engine has not ruled out, unless the entry has only one.
fn random_value(oracle: &Oracle, entry: usize, random: &mut Random) -> Option<Code> {
    if oracle.is_fixed(entry) {
        return None;
    }
    let engine = &oracle.solver.lowered.engine;
    let flag = oracle.entries[entry].flag(random.below(5) < TRUE_IN_FIVE);
    Some(flag.unwrap_or_else(|| {
        oracle.encodings(entry).map(|encoding| match encoding {
            Encoding::Constant(value) => value,
            Encoding::Lit(_) => random.coin().into(),
            Encoding::Int(x) if engine.has_values(x) => {
                let values: Vec<i64> = engine.values(x).collect();
                values[random.below(values.len())]
            }
            Encoding::Int(x) => random.between(engine.min(x), engine.max(x)),
        })
    }))
}
