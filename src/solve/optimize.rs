//! Branch and bound.
//!
//! The bound to beat is only assumed, so what is learnt still holds for the best solutions, and the
//! same engine can go on to list them. A first try goes for the optimistic bound, which ends the
//! search at once where propagation is tight. Later tries take longer strides while that is easy,
//! so that a wide objective is not climbed a step at a time.

use super::Fault;
use super::solver::{Answer, Demand, Solver};
use crate::engine::{Budget, Outcome, Side};
use crate::model::Assignment;

/// The conflicts allowed for a try at more than the next better value.
const STRIDE_BUDGET: Budget = Budget(50);

pub struct Best {
    pub solution: Assignment,
    pub answer: Answer,
}

pub enum Optimum {
    /// The engine now admits best solutions only.
    Proved(Best),
    NoSolution,
    Stopped(Option<Assignment>),
}

impl Solver {
    /// The side of the objective that is to be made large, if there is an objective to meet.
    pub fn gain(&self) -> Option<Side> {
        let (objective, x) = self.model.objective.zip(self.lowered.objective)?;
        Some(if objective.is_maximized { x.plain() } else { x.mirrored() })
    }

    pub fn optimize(&mut self, gain: Side) -> Result<Optimum, Fault> {
        let mut best: Option<Best> = None;
        self.engine().prefer_value(gain.var(), gain.image(i64::MAX));
        // How far above the least acceptable gain the next try aims.
        let mut stride = u64::MAX;
        while self.engine().settle() {
            let (reached, limit) = (self.engine().lower(gain), self.engine().upper(gain));
            if best.is_some() && reached == limit {
                break;
            }
            let least = reached + i64::from(best.is_some());
            let target = least.saturating_add_unsigned(stride).min(limit);
            let outcome = if target == least {
                self.race(Some((gain, target)))
            } else {
                let assumptions = self.assumptions_for(Some((gain, target)));
                self.solve(&assumptions, STRIDE_BUDGET)
            };
            match outcome {
                Outcome::Solved => {
                    let value = self.engine().min(gain.var());
                    let Some(solution) = self.solution()? else {
                        return Ok(Optimum::Stopped(best.map(|best| best.solution)));
                    };
                    self.engine().keep_incumbent();
                    best = Some(Best { solution, answer: self.answer() });
                    self.progress.best = Some(value);
                    self.report();
                    self.demand(Demand::AtLeast(gain, gain.image(value)));
                    stride = stride.saturating_mul(2).saturating_add(1);
                }
                Outcome::Exhausted if target == reached => break,
                Outcome::Exhausted => {
                    self.demand(Demand::AtLeast(!gain, !(target - 1)));
                    stride = if best.is_some() { target.abs_diff(least) / 2 } else { 0 };
                }
                Outcome::OutOfBudget => stride = 0,
                Outcome::Stopped => return Ok(Optimum::Stopped(best.map(|best| best.solution))),
            }
        }
        if let Some(value) = self.progress.best {
            self.keep_only(Demand::AtLeast(gain, gain.image(value)));
        }
        Ok(best.map_or(Optimum::NoSolution, Optimum::Proved))
    }
}
