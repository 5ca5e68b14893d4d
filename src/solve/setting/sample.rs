//! Random solutions of a puzzle that has many.
//!
//! Random branching alone tends to the dullest solution: a loop closes after four steps, and the
//! rest of the board is then forced empty. So entries are visited in random order, each with a wish
//! for a random value, which is granted for good if some solution has it and all the earlier ones.

use std::sync::Arc;

use super::Context;
use super::entries::{Code, Entry, Known};
use super::inquiry::Inquiry;
use crate::diagnostic::Result;
use crate::engine::{Budget, Random};
use crate::lower::{Encoding, Instances};
use crate::model::marks::Point;
use crate::model::{Assignment, Model};

/// The conflicts allowed for a first solution by random branching, before the rules' own is used.
const RANDOM_BUDGET: Budget = Budget(2000);
/// The conflicts allowed for one wish.
const WISH_BUDGET: Budget = Budget(100);
/// Wishing ends once this many more wishes have run out of budget than have been granted.
const MOST_HARD_WISHES: usize = 30;
/// Of five wishes for a Boolean, how many are for true. Lines, shading and mines all look best with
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
    let mut inquiry = Inquiry::new(context, model, Instances::InForce)?;
    if model.objective.is_some() && inquiry.solve()?.is_none() {
        return Ok(None);
    }
    inquiry.engine().randomize(random.bits());
    if inquiry.test(&[], RANDOM_BUDGET)?.is_none() && model.objective.is_none() {
        inquiry = Inquiry::new(context, model, Instances::InForce)?;
        inquiry.engine().perturb(random.bits());
    }
    if !inquiry.holds(&[])? {
        return Ok(None);
    }
    let (mut solution, mut bearings) = (inquiry.solution()?, inquiry.bearings());
    let mut order = Vec::from_iter(0..inquiry.entries.len());
    random.shuffle(&mut order);
    let mut patience = MOST_HARD_WISHES;
    for entry in order {
        inquiry.engine().settle();
        let Some(code) = wish(&inquiry, entry, random) else { continue };
        let is_wished = inquiry.is((entry, code));
        if inquiry.entries[entry].code(&solution) != code {
            inquiry.steer(&bearings);
            match inquiry.test(&[is_wished], WISH_BUDGET)? {
                Some(true) => (solution, bearings) = (inquiry.solution()?, inquiry.bearings()),
                Some(false) => continue,
                None if patience == 0 => break,
                None => {
                    patience -= 1;
                    continue;
                }
            }
            patience += 1;
        }
        inquiry.engine().add_clause([is_wished]);
    }
    Ok(Some(solution))
}

/// Redoes parts of solutions.
pub struct Patcher {
    inquiry: Inquiry,
    /// By entry, where it is on the board.
    points: Vec<Option<Point>>,
}

impl Patcher {
    pub fn new(context: &Context, model: &Arc<Model>) -> Result<Patcher> {
        let mut inquiry = Inquiry::new(context, model, Instances::InForce)?;
        if model.objective.is_some() {
            inquiry.solve()?;
        }
        let point = |entry: &Entry| {
            let [first, second] = entry.cells(model)?.map(Point::centre);
            Some(first.halfway_to(second))
        };
        Ok(Patcher { points: inquiry.entries.iter().map(point).collect(), inquiry })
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
            points.is_some_and(|(a, b)| a.y.abs_diff(b.y).max(a.x.abs_diff(b.x)) > 2 * reach)
        };
        let (far, near): (Vec<Known>, Vec<Known>) = known.iter().copied().partition(is_far);
        let mut assumptions = self.inquiry.are(&far);
        let differs = self.inquiry.differs(&near);
        assumptions.push(differs);
        self.inquiry.engine().randomize(random.bits());
        let is_found = self.inquiry.test(&assumptions, PATCH_BUDGET)? == Some(true);
        let solution = is_found.then(|| self.inquiry.solution()).transpose();
        self.inquiry.engine().add_clause([!differs]);
        solution
    }
}

/// A random value that the engine has not ruled out, unless the entry has only one.
fn wish(inquiry: &Inquiry, entry: usize, random: &mut Random) -> Option<Code> {
    if inquiry.is_fixed(entry) {
        return None;
    }
    let engine = &inquiry.solver.lowered.engine;
    let flag = inquiry.entries[entry].flag(random.below(5) < TRUE_IN_FIVE);
    Some(flag.unwrap_or_else(|| {
        inquiry.encodings(entry).map(|encoding| match encoding {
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
