//! The plain text with unknowns in place of a solution, by which an answer is read back.

use std::sync::Arc;

use super::Printer;
use super::template::Template;
use super::typed::is_printed;
use crate::compile::evaluate::template::Transcript;
use crate::diagnostic::{Kind, Result};
use crate::model::{Builder, Model};
use crate::value::{Condition, Number, Sheet, Value};

/// What is printed for any solution of one model.
pub struct Templates {
    /// The model's nodes, and those that printing adds.
    pub builder: Builder,
    /// It has the unknowns themselves as values.
    pub sheet: Option<Sheet>,
    /// If the rules have an `output` block: its text, where that can be worked out on unknowns.
    pub output: Option<Option<Template>>,
}

impl Printer<'_> {
    /// What cannot be worked out on unknowns is no error: it is only not among the forms.
    pub fn templates(&mut self, model: &Model) -> Result<Templates> {
        let (program, givens) = (self.program, self.givens);
        let unknowns: Vec<Value> = model.unknowns.iter().map(|it| it.value.clone()).collect();
        // It has made nothing yet, so taking the unknowns as a solution does not clear it.
        self.evaluator.builder = Builder::resume(model);
        let sheet =
            self.sheet(&unknowns, false, |thing| is_printed(thing, program.board.is_some()));
        let sheet = unless_stopped(sheet)?.filter(|_| self.is_exact(model));
        let mut output = None;
        if let Some(unit) = &program.output {
            let defined = Condition::TRUE;
            let objective =
                model.objective.map(|it| Value::Number(Number { term: it.term, defined }));
            let mut out =
                Transcript { template: Template::default(), objective, unspelt: Arc::default() };
            let outcome = self.evaluator.run(unit, |evaluator, (block, _)| {
                evaluator.transcribe(block, Condition::TRUE, &mut out)
            });
            let ran = unless_stopped(outcome.map_err(|it| it.into_diagnostic(program, givens)))?;
            output = Some((ran.is_some() && self.is_exact(model)).then_some(out.template));
        }
        let builder = std::mem::take(&mut self.evaluator.builder);
        Ok(Templates { builder, sheet, output })
    }

    /// Whether all that was made is a function of the model's unknowns, which may be true or false.
    fn is_exact(&self, model: &Model) -> bool {
        let evaluator = &self.evaluator;
        evaluator.conditions.is_empty()
            && evaluator.one_way.is_empty()
            && evaluator.printed.is_empty()
            && evaluator.builder.nodes()[model.nodes.len()..].iter().all(|it| it.role().is_none())
    }
}

fn unless_stopped<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind == Kind::Stopped => Err(error),
        outcome => Ok(outcome.ok()),
    }
}
