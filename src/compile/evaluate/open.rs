//! What the evaluator does differently while some givens are unknowns.

use super::Evaluator;
use crate::board::Cell;
use crate::compile::fault::{Outcome, cells_in};
use crate::value::Condition;

pub struct Open {
    /// When the code that is running would run, were the givens known.
    premise: Condition,
    /// Whether the top-level assertions are running, so that every loop records its variables.
    pub(super) is_asserting: bool,
    /// The cells of each assertion that the known givens fail.
    pub unfit: Vec<Vec<Cell>>,
}

impl Default for Open {
    fn default() -> Open {
        Open { premise: Condition::TRUE, is_asserting: false, unfit: Vec::new() }
    }
}

impl Evaluator<'_> {
    pub fn set_asserting(&mut self, is_asserting: bool) {
        self.open.iter_mut().for_each(|open| open.is_asserting = is_asserting);
    }

    /// Runs code that applies only to some values of the open givens. If it is undefined for those,
    /// as known givens they would be an error, so they are ruled out.
    pub fn supposing(
        &mut self,
        guard: Condition,
        run: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        if guard == Condition::TRUE {
            return run(self);
        }
        let (outer, earlier) = (self.premise(), self.conditions.len());
        let inner = self.builder.and(outer, guard);
        self.set_premise(inner);
        let outcome = run(self);
        self.set_premise(outer);
        match outcome {
            Err(fault) if fault.is_undefined() => {
                self.conditions.truncate(earlier);
                self.refuse(guard);
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Makes the conditions that have been gathered hold only where their code would run.
    pub fn apply_premise(&mut self) {
        let premise = self.premise();
        if premise != Condition::TRUE {
            for condition in &mut self.conditions {
                *condition = self.builder.implies(premise, *condition);
            }
        }
    }

    /// Rules out the givens for which the code that is running meets this condition.
    pub(super) fn refuse(&mut self, when: Condition) {
        let when = self.builder.and(self.premise(), when);
        match &mut self.open {
            Some(open) if when == Condition::TRUE => {
                open.unfit.push(self.bound.iter().flat_map(|it| cells_in(&it.value)).collect());
            }
            _ => self.demands.push(!when),
        }
    }

    fn premise(&self) -> Condition {
        self.open.as_ref().map_or(Condition::TRUE, |open| open.premise)
    }

    fn set_premise(&mut self, premise: Condition) {
        self.open.iter_mut().for_each(|open| open.premise = premise);
    }
}
