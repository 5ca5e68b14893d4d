//! Solutions one at a time, and whether the first is the only one.

use std::sync::Arc;

use super::optimize::Optimum;
use super::solver::{Answer, Demand, Solver};
use super::stream::Stream;
use super::{Control, Fault, Statistics};
use crate::engine::{Budget, Outcome};
use crate::lower::Instances;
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
    /// The first solution has been given. An optimum's answer is here, since the engine has left it.
    First(Option<Answer>),
    Enumerating,
    Streaming(Stream),
}

impl Search {
    pub fn new(model: Arc<Model>, control: Control) -> Search {
        Search { solver: Solver::new(model, Instances::InForce, control), stage: Stage::Fresh }
    }

    pub fn next_solution(&mut self) -> Result<Step, Fault> {
        let Some(solver) = &mut self.solver else { return Ok(Step::Stopped(None)) };
        match &mut self.stage {
            Stage::Fresh => return self.first_solution(),
            Stage::First(answer) if solver.control.is_divided() => {
                let answer = answer.take().unwrap_or_else(|| solver.answer());
                solver.demand(Demand::Avoid(answer));
                self.stage = Stage::Streaming(Stream::new(solver));
                return self.next_solution();
            }
            Stage::First(answer) => {
                if let Some(answer) = answer.take() {
                    solver.demand(Demand::Avoid(answer));
                    solver.engine().begin(&[]);
                }
                self.stage = Stage::Enumerating;
            }
            Stage::Enumerating => {}
            Stage::Streaming(stream) => return stream.next_solution(),
        }
        step(solver.resume(Budget::UNLIMITED), solver)
    }

    /// Right after the first solution: any other. It rules the first out by a clause and then
    /// branches freely, which proves uniqueness faster than enumeration does.
    pub fn second_solution(&mut self, effort: Effort) -> Result<Step, Fault> {
        let (Some(solver), Stage::First(answer)) = (&mut self.solver, &mut self.stage) else {
            return if effort == Effort::Full {
                self.next_solution()
            } else {
                Ok(Step::Stopped(None))
            };
        };
        let answer = answer.take().unwrap_or_else(|| solver.answer());
        solver.demand(Demand::Avoid(answer));
        self.stage = Stage::Enumerating;
        let outcome = match effort {
            Effort::Small => solver.solve(&[], SMALL_BUDGET),
            Effort::Full => solver.race(None),
        };
        step(outcome, solver)
    }

    pub fn statistics(&self) -> Statistics {
        let mut statistics = self.solver.as_ref().map(Solver::statistics).unwrap_or_default();
        if let Stage::Streaming(stream) = &self.stage {
            statistics.add_work(stream.work);
        }
        statistics
    }

    fn first_solution(&mut self) -> Result<Step, Fault> {
        let Some(solver) = &mut self.solver else { return Ok(Step::Stopped(None)) };
        let (first, answer) = match solver.gain().map(|gain| solver.optimize(gain)).transpose()? {
            Some(Optimum::NoSolution) => return Ok(Step::Exhausted),
            Some(Optimum::Stopped(best)) => return Ok(Step::Stopped(best)),
            _ if solver.control.shard.is_some() => {
                self.stage = Stage::Streaming(Stream::new(solver));
                return self.next_solution();
            }
            Some(Optimum::Proved(best)) => (Step::Solution(best.solution), Some(best.answer)),
            None => (step(solver.race(None), solver)?, None),
        };
        if let Step::Solution(_) = first {
            solver.progress.solutions = 1;
            self.stage = Stage::First(answer);
        }
        Ok(first)
    }
}

fn step(outcome: Outcome, solver: &mut Solver) -> Result<Step, Fault> {
    Ok(match outcome {
        Outcome::Solved => {
            solver.progress.solutions += 1;
            solver.solution()?.map_or(Step::Stopped(None), Step::Solution)
        }
        Outcome::Exhausted => Step::Exhausted,
        Outcome::OutOfBudget | Outcome::Stopped => Step::Stopped(None),
    })
}
