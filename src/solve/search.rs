//! Solutions one at a time, and whether the first is the only one.

use std::sync::Arc;

use super::optimize::Optimum;
use super::solver::Solver;
use super::{Control, Fault, Statistics};
use crate::engine::{Budget, Outcome};
use crate::lower::{Encoding, Instances};
use crate::model::{Assignment, Model};

/// The conflicts of [`Effort::Small`].
const SMALL_BUDGET: Budget = Budget(2000);

/// A search that can be left and taken up again. Its memory does not grow with the solutions.
pub struct Search {
    /// `None` if it was stopped before it began.
    solver: Option<Solver>,
    stage: Stage,
}

pub enum Step {
    Solution(Assignment),
    Exhausted,
    /// With an objective: the best so far, which is not known to be the best.
    Stopped(Option<Assignment>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A small, fixed amount of search, after which the answer is [`Step::Stopped`].
    Small,
    Full,
}

enum Stage {
    Fresh,
    /// One best solution has been given, with this answer, and the engine has left it.
    Optimized(Vec<(Encoding, i64)>),
    Enumerating,
}

impl Search {
    pub fn new(model: Arc<Model>, control: Control) -> Search {
        Search { solver: Solver::new(model, Instances::InForce, control), stage: Stage::Fresh }
    }

    pub fn next_solution(&mut self) -> Result<Step, Fault> {
        let Some(solver) = &mut self.solver else { return Ok(Step::Stopped(None)) };
        match (&self.stage, solver.gain()) {
            (Stage::Fresh, Some(gain)) => {
                return Ok(match solver.optimize(gain)? {
                    Optimum::Proved(best) => {
                        solver.progress.solutions += 1;
                        self.stage = Stage::Optimized(best.answer);
                        Step::Solution(best.solution)
                    }
                    Optimum::NoSolution => Step::Exhausted,
                    Optimum::Stopped(best) => Step::Stopped(best),
                });
            }
            (Stage::Fresh, None) => solver.engine().begin(&[]),
            (Stage::Optimized(answer), _) => {
                solver.block(answer);
                solver.engine().begin(&[]);
            }
            (Stage::Enumerating, _) => {}
        }
        self.stage = Stage::Enumerating;
        Self::step(solver, Budget::UNLIMITED)
    }

    /// Right after the first solution: any other. It rules the first out by a clause and then
    /// branches freely, which proves uniqueness faster than enumeration does.
    pub fn second_solution(&mut self, effort: Effort) -> Result<Step, Fault> {
        let Some(solver) = &mut self.solver else { return Ok(Step::Stopped(None)) };
        let first = match std::mem::replace(&mut self.stage, Stage::Enumerating) {
            Stage::Optimized(answer) => answer,
            _ => solver.answer(),
        };
        solver.block(&first);
        solver.engine().begin(&[]);
        Self::step(solver, if effort == Effort::Small { SMALL_BUDGET } else { Budget::UNLIMITED })
    }

    pub fn statistics(&self) -> Statistics {
        self.solver.as_ref().map(Solver::statistics).unwrap_or_default()
    }

    fn step(solver: &mut Solver, budget: Budget) -> Result<Step, Fault> {
        Ok(match solver.resume(budget) {
            Outcome::Solved => {
                solver.progress.solutions += 1;
                Step::Solution(solver.solution()?)
            }
            Outcome::Exhausted => Step::Exhausted,
            Outcome::OutOfBudget | Outcome::Stopped => Step::Stopped(None),
        })
    }
}
