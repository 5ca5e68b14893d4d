//! Counting solutions, in constant memory.

use std::sync::Arc;

use super::optimize::Optimum;
use super::solver::Solver;
use super::{Control, Fault, Statistics, Symmetry};
use crate::engine::{Budget, Outcome};
use crate::lower::Instances;
use crate::model::Model;

/// No solution leaves a count, so the checker sees the first few and then one in this many.
const CHECK_INTERVAL: u64 = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub solutions: u64,
    /// If not, the search was stopped, and there are at least this many.
    pub is_complete: bool,
    /// The best value of the objective; the best so far, if no solution was counted.
    pub best: Option<i64>,
    pub statistics: Statistics,
}

pub fn count(model: Arc<Model>, control: Control, _: &[Symmetry]) -> Result<Count, Fault> {
    let Some(mut solver) = Solver::new(model, Instances::InForce, control) else {
        return Ok(Count::default());
    };
    let is_stopped = match solver.gain() {
        Some(gain) => matches!(solver.optimize(gain)?, Optimum::Stopped(_)),
        None => false,
    };
    solver.engine().begin(&[]);
    let is_complete = !is_stopped
        && loop {
            match solver.resume(Budget::UNLIMITED) {
                Outcome::Solved => solver.progress.solutions += 1,
                outcome => break outcome == Outcome::Exhausted,
            }
            let found = solver.progress.solutions;
            if found < CHECK_INTERVAL || found % CHECK_INTERVAL == 0 {
                solver.solution()?;
                solver.report();
            }
        };
    let (solutions, best) = (solver.progress.solutions, solver.progress.best);
    Ok(Count { solutions, is_complete, best, statistics: solver.statistics() })
}
