//! Finding a layout that has a solution: a local search that changes it where the rules break.

use rustc_hash::FxHashSet;

use super::Generator;
use super::chance::{any, one_in};
use super::fitter::Fitter;
use super::wishes::{Granted, Patience, grant};
use crate::board::Cell;
use crate::compile::Opened;
use crate::diagnostic::Result;
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::setter::filling::{Filling, middle};
use crate::setter::open::{OpenOracle, Openness};
use crate::value::Given;

/// The conflicts allowed to show that a first layout has a solution as it is.
const FIRST_BUDGET: Budget = Budget(300);
/// How many changes in a row may fail to improve a layout, for each cell. One that takes much work
/// counts as several.
const PATIENCE: usize = 50;
const WORK_OF_A_CHANGE: u64 = 4000;

/// What is wrong with a layout.
struct Flaws {
    stage: Stage,
    /// The cells of each.
    places: Vec<Vec<Cell>>,
    /// An answer that obeys all other rule instances.
    answer: Option<Filling>,
}

/// How far a layout gets. The later, the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Solving,
    Rules,
    Assertions,
    Undefined,
}

impl<'p> Generator<'p> {
    /// The fitter of a layout, unless the rules refuse it at sight.
    pub(super) fn fitter(&mut self, givens: &[Given]) -> Result<Option<Fitter<'p>>> {
        let openings = self.plan.openings(givens);
        let openness = Openness { has_taste: self.plan.has_taste, ..Openness::default() };
        match self.recompiler.try_open(&openings.givens, &openings.list, openness)? {
            Ok(Opened::Model(model, unknowns)) => {
                Fitter::new(self.recompiler.context, self.plan, openings, (model, unknowns))
                    .map(Some)
            }
            Ok(Opened::Undefined(error)) | Err(error) => {
                self.refusal = Some(error);
                Ok(None)
            }
            Ok(_) => Ok(None),
        }
    }

    /// The fitter of a random layout. Unless there is only one layout, it has a solution, which comes
    /// with it if it was hard to find.
    pub(super) fn arrange(&mut self) -> Result<Option<(Fitter<'p>, Option<Filling>)>> {
        let Some(mut givens) = self.plan.random_layout(self.attempt, &mut self.random) else {
            return Ok(None);
        };
        // Every other attempt may start from a plain layout, and leave the rest to `shape`.
        let plain = self.plan.plain_layouts(&givens, self.attempt, &mut self.random);
        let plain = if self.attempt.is_multiple_of(2) { &plain[..] } else { &[] };
        for layout in std::iter::once(&givens).chain(plain) {
            if let Some(mut fitter) = self.fitter(layout)? {
                let fixed = self.fixed_answer(&mut fitter);
                if !self.plan.has_layout()
                    || fitter.open.oracle.test(&fixed, FIRST_BUDGET)? == Some(true)
                {
                    return Ok(Some((fitter, None)));
                }
            }
        }
        if !self.plan.has_layout() {
            return Ok(None);
        }
        let mut flaws = self.flaws(&givens, None)?;
        let (mut best, mut stall, cells) = (flaws.cost(), 0, self.plan.graph.cells.len().max(25));
        while !flaws.places.is_empty() {
            if stall > PATIENCE * cells || self.is_spent() {
                return Ok(None);
            }
            stall += 1;
            let place =
                any(&flaws.places, &mut self.random).and_then(|it| any(it, &mut self.random));
            let near = (place.map(|&cell| middle([cell; 2])), self.attempt);
            let Some(changed) = self.plan.changed_layout(&givens, near, &mut self.random) else {
                continue;
            };
            // The easy way out of most flaws is an empty board.
            if self.misfit(&changed, true) > self.misfit(&givens, true).max(stall / cells) {
                continue;
            }
            let before = self.recompiler.context.spent();
            let found = self.flaws(&changed, Some(&flaws))?;
            stall += ((self.recompiler.context.spent() - before) / WORK_OF_A_CHANGE) as usize;
            let slack = usize::from(one_in(25, &mut self.random));
            if found.cost() <= (flaws.stage, flaws.places.len() + slack) {
                (givens, flaws) = (changed, found);
                if flaws.cost() < best {
                    (best, stall) = (flaws.cost(), 0);
                }
            }
        }
        Ok(self.fitter(&givens)?.map(|fitter| (fitter, flaws.answer)))
    }

    /// A layout that the compiler accepts is judged by how many rule instances a solution must break.
    /// Those that were broken before are the first to be given up, so that the count is steady.
    fn flaws(&mut self, givens: &[Given], before: Option<&Flaws>) -> Result<Flaws> {
        let unplaced = |stage| Flaws { stage, places: vec![Vec::new()], answer: None };
        let openings = self.plan.openings(givens);
        let openness =
            Openness { has_taste: self.plan.has_taste, has_instances: true, is_trial: false };
        let opened = match self.recompiler.try_open(&openings.givens, &openings.list, openness)? {
            Ok(Opened::Model(model, unknowns)) => (model, unknowns),
            Ok(Opened::Unfit(places)) => {
                return Ok(Flaws { places, ..unplaced(Stage::Assertions) });
            }
            Ok(Opened::Broken(places)) => return Ok(Flaws { places, ..unplaced(Stage::Rules) }),
            Ok(Opened::Undefined(_)) | Err(_) => return Ok(unplaced(Stage::Undefined)),
        };
        let mut open = OpenOracle::new(self.recompiler.context, opened, Instances::Switched)?;
        let model = std::sync::Arc::clone(&open.oracle.solver.model);
        let suspects: FxHashSet<&Cell> =
            before.iter().flat_map(|it| it.places.iter().flatten()).collect();
        let mut order = Vec::from_iter(0..model.instances.len());
        order.sort_by_cached_key(|&at| {
            let cells = &model.instances[at].cells;
            (cells.len() > 2 && cells.iter().any(|cell| suspects.contains(cell)), cells.len())
        });
        let mut as_in = |answer: Option<&Filling>| {
            let codes =
                (0..open.spots.len()).filter_map(|at| Some((at, open.spots.code(answer?, at)?)));
            open.oracle.are(&Vec::from_iter(codes))
        };
        let (phases, fixed) = (as_in(before.and_then(|it| it.answer.as_ref())), as_in(self.answer));
        open.oracle.set_phases(&phases);
        let wishes = open.oracle.switches(&order);
        let Granted::Solution(solution, held) =
            grant(&mut open.oracle, &fixed, &wishes, Patience::SOME)?
        else {
            return Ok(unplaced(Stage::Rules));
        };
        let held: FxHashSet<Lit> = held.into_iter().collect();
        let mut broken = Vec::from_iter(model.broken(&solution).filter_map(|it| it.instance));
        broken.dedup();
        broken.retain(|&at| !held.contains(&open.oracle.solver.lowered.switches[at as usize]));
        let places =
            broken.into_iter().map(|at| model.instances[at as usize].cells.clone()).collect();
        let answer = Some(open.spots.filling(open.oracle.entries.read(&solution)));
        Ok(Flaws { stage: Stage::Solving, places, answer })
    }
}

impl Flaws {
    fn cost(&self) -> (Stage, usize) {
        (self.stage, self.places.len())
    }
}
