//! Runs `output` and `draw`, where everything is known.

use std::fmt::Write;

use super::code::{Block, GlobalKind, Unit};
use super::evaluate::{Evaluator, Phase};
use super::{Footprint, Program};
use crate::diagnostic::Result;
use crate::model::marks::Mark;
use crate::model::{Condition, Given, Role, Value};

/// Prints any number of solutions of one instance, and works out only once what they share.
pub struct Printer<'a> {
    program: &'a Program,
    givens: &'a [Given],
    evaluator: Evaluator<'a>,
    /// The globals that differ from one solution to the next.
    varying: Vec<usize>,
}

impl Program {
    /// `should_stop` is as in [`Options`](super::Options).
    pub fn printer<'a>(
        &'a self,
        givens: &'a [Given],
        should_stop: &'a dyn Fn(Footprint) -> bool,
    ) -> Printer<'a> {
        let mut evaluator = Evaluator::new(self, Phase::Printing, should_stop);
        evaluator.set_givens(givens);
        let varying =
            (0..).zip(self.varying_globals()).filter(|each| each.1).map(|each| each.0).collect();
        Printer { program: self, givens, evaluator, varying }
    }
}

impl<'a> Printer<'a> {
    /// The `plain` text of a solution. `unknowns` has a known value for each of the model's.
    pub fn solved(&mut self, unknowns: &[Value], objective: Option<i64>) -> Result<String> {
        let program = self.program;
        let Some(output) = &program.output else {
            let mut text = String::new();
            for (&global, value) in program.unknowns.iter().zip(unknowns) {
                if let GlobalKind::Unknown(Role::Answer, _) = program.globals[global].kind {
                    let _ = writeln!(text, "{value}");
                }
            }
            return Ok(text);
        };
        self.take_solution(unknowns, objective);
        self.run(output, &output.code.0)
    }

    /// What the `else` block of `output` prints, if there is one.
    pub fn unsolved(&mut self) -> Result<Option<String>> {
        let Some(output @ Unit { code: (_, Some(block)), .. }) = &self.program.output else {
            return Ok(None);
        };
        self.take_solution(&[], None);
        self.run(output, block).map(Some)
    }

    /// The marks of the `draw` block. If `is_partial`, unknowns may be blank.
    pub fn drawn(
        &mut self,
        unknowns: &[Value],
        objective: Option<i64>,
        is_partial: bool,
    ) -> Result<Vec<Mark>> {
        let Some(draw) = &self.program.draw else { return Ok(Vec::new()) };
        self.take_solution(unknowns, objective);
        (self.evaluator.canvas, self.evaluator.is_sketching) = (Some(Vec::new()), is_partial);
        let outcome = self.run(draw, &draw.code);
        self.evaluator.is_sketching = false;
        let marks = self.evaluator.canvas.take().unwrap_or_default();
        outcome.map(|_| marks)
    }

    fn take_solution(&mut self, unknowns: &[Value], objective: Option<i64>) {
        self.evaluator.forget(&self.varying);
        self.evaluator.objective = objective;
        for (&global, value) in self.program.unknowns.iter().zip(unknowns) {
            self.evaluator.set_global(global, value.clone());
        }
    }

    fn run<T>(&mut self, unit: &'a Unit<T>, block: &'a Block) -> Result<String> {
        let outcome =
            self.evaluator.run(unit, |evaluator, _| evaluator.block(block, Condition::TRUE));
        let printed = std::mem::take(&mut self.evaluator.printed);
        outcome.map(|()| printed).map_err(|fault| fault.into_diagnostic(self.program, self.givens))
    }
}
