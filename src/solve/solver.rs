//! A model together with its engine: what every question is built on.

use std::sync::Arc;

use super::{Control, Fault, Progress, Statistics};
use crate::engine::{Budget, Engine, Lit, Outcome};
use crate::lower::{Encoding, Instances, Lowered, lower};
use crate::model::{Assignment, Model, Role};

/// The conflicts between reports of progress.
const REPORT_INTERVAL: u64 = 1000;

pub struct Solver {
    pub model: Arc<Model>,
    pub lowered: Lowered,
    pub control: Control,
    pub progress: Progress,
}

impl Solver {
    /// `None` if the stop signal came first.
    pub fn new(model: Arc<Model>, instances: Instances, control: Control) -> Option<Solver> {
        let lowered = lower(&model, instances, &control.stop)?;
        Some(Solver { model, lowered, control, progress: Progress::default() })
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.lowered.engine
    }

    /// As [`Engine::solve`], but reports progress.
    pub fn solve(&mut self, assumptions: &[Lit], budget: Budget) -> Outcome {
        self.engine().begin(assumptions);
        self.resume(budget)
    }

    /// As [`Engine::resume`], but reports progress.
    pub fn resume(&mut self, Budget(mut left): Budget) -> Outcome {
        loop {
            let outcome = self.engine().resume(Budget(left.min(REPORT_INTERVAL)));
            if outcome != Outcome::OutOfBudget || left <= REPORT_INTERVAL {
                return outcome;
            }
            left -= REPORT_INTERVAL;
            self.report();
        }
    }

    pub fn report(&self) {
        if let Some(listener) = &self.control.progress {
            listener(self.progress);
        }
    }

    /// The solution that the engine is at, once it has passed the checker.
    pub fn solution(&self) -> Result<Assignment, Fault> {
        let assignment = self.assignment()?;
        if let Some(constraint) = self.model.broken(&assignment).next() {
            let node = self.model.node(constraint.condition.node());
            return Err(Fault(format!("it breaks {:.200}", format!("{node:?}"))));
        }
        if let Some((objective, x)) = self.model.objective.zip(self.lowered.objective)
            && self.lowered.engine.fixed(x) != Some(assignment.value(objective.term))
        {
            return Err(Fault("its objective has another value".into()));
        }
        Ok(assignment)
    }

    /// The value of every node where the engine is, whether or not that obeys the constraints.
    pub fn assignment(&self) -> Result<Assignment, Fault> {
        let mut values = self.lowered.unknowns.iter().map(|&(_, encoding)| self.read(encoding));
        let assignment = self.model.evaluate(|_| values.next().expect("every unknown is encoded"));
        assignment.map_err(|id| Fault(format!("{:?} is out of range", self.model.node(id))))
    }

    /// The value of an unknown in the solution that the engine is at.
    pub fn read(&self, encoding: Encoding) -> i64 {
        match encoding {
            Encoding::Lit(lit) => self.lowered.engine.is_true(lit).into(),
            Encoding::Int(x) => self.lowered.engine.min(x),
            Encoding::Constant(value) => value,
        }
    }

    /// The answer unknowns, with their values in the solution that the engine is at.
    pub fn answer(&self) -> Vec<(Encoding, i64)> {
        let unknowns = self.lowered.unknowns.iter();
        let answers = unknowns.filter(|(id, _)| self.model.node(*id).role() == Some(Role::Answer));
        answers.map(|&(_, encoding)| (encoding, self.read(encoding))).collect()
    }

    /// The literal that says that an unknown has `value`. This abandons the search.
    pub fn has_value(&mut self, encoding: Encoding, value: i64) -> Lit {
        match encoding {
            Encoding::Lit(lit) => lit.is(value != 0),
            Encoding::Int(x) => self.engine().equals(x, value),
            Encoding::Constant(constant) => Lit::from(constant == value),
        }
    }

    /// Rules out an answer for good.
    pub fn block(&mut self, answer: &[(Encoding, i64)]) {
        let differs = answer.iter().map(|&(encoding, value)| !self.has_value(encoding, value));
        let clause: Vec<Lit> = differs.collect();
        self.engine().add_clause(clause);
    }

    pub fn statistics(&self) -> Statistics {
        let engine = &self.lowered.engine;
        let counts = engine.statistics();
        Statistics {
            variables: engine.var_count() as u64 - 1,
            integers: engine.int_count() as u64,
            clauses: counts.clauses,
            propagators: counts.propagators,
            decisions: counts.decisions,
            propagations: counts.propagations,
            conflicts: counts.conflicts,
            restarts: counts.restarts,
        }
    }
}
