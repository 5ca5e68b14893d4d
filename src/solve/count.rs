//! Counting solutions, in bounded memory.

use std::sync::Arc;

use super::optimize::Optimum;
use super::parts::Parts;
use super::solver::Solver;
use super::symmetry::{Orbits, Symmetries};
use super::{Control, Fault, Progress, Statistics};
use crate::engine::{Budget, Outcome};
use crate::lower::Instances;
use crate::model::{Constraint, Model};

/// No solution leaves a count, so the checker sees the first few and then one in this many.
const CHECK_INTERVAL: u64 = 256;
/// Beyond this, a thread counts solutions singly, so that its count is exact in JavaScript too.
const MOST_RECALLED: u64 = 1 << 52;

#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub solutions: u64,
    /// If not, the search was stopped, and there are at least this many.
    pub is_complete: bool,
    pub statistics: Statistics,
}

/// What one thread has counted.
#[derive(Default)]
struct Tally {
    solutions: u64,
    orbits: Orbits,
    is_complete: bool,
}

/// Counts the solutions. With symmetries, those that are images of each other count as one; that
/// needs all of them, so there must be no shard.
pub fn count(
    model: Arc<Model>,
    control: Control,
    symmetries: Option<&Symmetries>,
) -> Result<Count, Fault> {
    debug_assert!(symmetries.is_none() || control.shard.is_none());
    let mut statistics = Statistics::default();
    let Tally { solutions, orbits, is_complete } = match symmetries.and_then(Symmetries::cases) {
        None => tally(model, control, symmetries, &mut statistics)?,
        Some(cases) => {
            let motions = symmetries.map_or(1, Symmetries::motion_count);
            let mut total = Tally { is_complete: true, ..Tally::default() };
            for case in cases {
                let mut model = Model::clone(&model);
                let constraint = |&condition| Constraint { condition, instance: None };
                model.constraints.extend(case.conditions.iter().map(constraint));
                let (mut control, before, weight) =
                    (control.clone(), total.solutions / motions, case.weight);
                if let Some(listener) = control.progress.take() {
                    control.progress = Some(Arc::new(move |own: Progress| {
                        listener(Progress { solutions: before + own.solutions * weight, ..own });
                    }));
                }
                total.add(&tally(Arc::new(model), control, symmetries, &mut statistics)?, weight);
                if !total.is_complete {
                    break;
                }
            }
            total
        }
    };
    let solutions = match symmetries {
        None => solutions,
        Some(symmetries) if is_complete => orbits.count(symmetries),
        Some(symmetries) => solutions.div_ceil(symmetries.motion_count()),
    };
    Ok(Count { solutions, is_complete, statistics })
}

/// Counts one model, and adds its work to `work`.
fn tally(
    model: Arc<Model>,
    control: Control,
    symmetries: Option<&Symmetries>,
    work: &mut Statistics,
) -> Result<Tally, Fault> {
    let Some(mut solver) = Solver::new(model, Instances::InForce, control) else {
        return Ok(Tally::default());
    };
    let tally = match solver.gain().map(|gain| solver.optimize(gain)).transpose()? {
        Some(Optimum::Stopped(_)) => Tally::default(),
        _ if solver.control.is_divided() => tally_parts(&solver, symmetries, work)?,
        _ => {
            memoise(&mut solver, symmetries, 1);
            solver.engine().begin(&[]);
            let mut tally = Tally::default();
            while tally.note(solver.resume(Budget::UNLIMITED), &mut solver, symmetries)? {}
            tally.solutions += solver.engine().recalled();
            tally
        }
    };
    let earlier = std::mem::replace(work, solver.statistics());
    work.add_work(earlier);
    Ok(tally)
}

fn tally_parts(
    solver: &Solver,
    symmetries: Option<&Symmetries>,
    work: &mut Statistics,
) -> Result<Tally, Fault> {
    let Some(parts) = &Parts::new(solver, solver.control.clone()) else {
        return Ok(Tally::default());
    };
    let best = solver.progress.best;
    let walk = |thread: usize| {
        let mut tally = Tally::default();
        let Some(mut walker) = parts.walker(thread, best) else {
            return Ok((tally, Statistics::default()));
        };
        memoise(&mut walker.solver, symmetries, parts.threads());
        while tally.note(walker.advance(), &mut walker.solver, symmetries)? {}
        tally.solutions += walker.solver.engine().recalled();
        Ok((tally, walker.solver.statistics()))
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..parts.threads()).map(|thread| scope.spawn(move || walk(thread))).collect();
        let mut total = Tally { is_complete: true, ..Tally::default() };
        for thread in threads {
            let (tally, statistics) = super::joined(thread.join())?;
            total.add(&tally, 1);
            work.add_work(statistics);
        }
        Ok(total)
    })
}

/// Symmetries need to see every solution. The sum of all the threads must not overflow.
fn memoise(solver: &mut Solver, symmetries: Option<&Symmetries>, threads: usize) {
    if symmetries.is_none() {
        solver.engine().memoise(MOST_RECALLED.min(u64::MAX / 2 / threads as u64));
    }
}

impl Tally {
    /// Adds another, each of whose solutions stands for `weight`.
    fn add(&mut self, other: &Tally, weight: u64) {
        self.solutions += other.solutions * weight;
        self.orbits.merge(&other.orbits, weight);
        self.is_complete &= other.is_complete;
    }

    /// Takes note of how a search ended, and says whether to go on.
    fn note(
        &mut self,
        outcome: Outcome,
        solver: &mut Solver,
        symmetries: Option<&Symmetries>,
    ) -> Result<bool, Fault> {
        if outcome != Outcome::Solved {
            self.is_complete = outcome == Outcome::Exhausted;
            return Ok(false);
        }
        let next = self.solutions + 1;
        let is_sampled = next < CHECK_INTERVAL || next.is_multiple_of(CHECK_INTERVAL);
        if is_sampled || symmetries.is_some() {
            let Some(solution) = solver.solution()? else { return Ok(false) };
            if let Some(symmetries) = symmetries {
                self.orbits.add(symmetries, &solution);
            }
        }
        self.solutions = next;
        solver.progress.solutions = symmetries
            .map_or(self.solutions, |symmetries| self.solutions / symmetries.motion_count());
        if is_sampled {
            solver.report();
        }
        Ok(true)
    }
}
