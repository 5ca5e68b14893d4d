//! The lines of a block. Each adds to `conditions`, or to `printed`.

use super::{Evaluator, Phase};
use crate::compile::Origin;
use crate::compile::code::{Block, Expr, Line, LineKind, Mention};
use crate::compile::fault::{Cause, Fault, Outcome};
use crate::model::Role;
use crate::value::{Condition, Value};

impl<'a> Evaluator<'a> {
    /// Its conditions need hold only where the guard does.
    pub fn block(&mut self, block: &'a Block, guard: Condition) -> Outcome<()> {
        block.iter().try_for_each(|line| self.line(line, guard))
    }

    pub fn line(&mut self, line: &'a Line, guard: Condition) -> Outcome<()> {
        match self.run_line(line, guard) {
            Err(fault)
                if self.is_sketching
                    && self.call_depth == 0
                    && !matches!(fault.cause(), Cause::Limit | Cause::Stopped) =>
            {
                Ok(())
            }
            outcome => outcome.map_err(|fault| fault.at(line.site)),
        }
    }

    fn run_line(&mut self, line: &'a Line, guard: Condition) -> Outcome<()> {
        match &line.kind {
            LineKind::Condition(expr) => {
                let condition = self.eval_condition(expr)?;
                self.conditions_run += 1;
                let demanded = self.builder.implies(guard, condition);
                self.conditions.extend((demanded != Condition::TRUE).then_some(demanded));
            }
            LineKind::For { clauses, body } => {
                self.each_pass(clauses, guard, &mut |evaluator, guard| {
                    evaluator.block(body, guard)
                })?;
            }
            LineKind::If { condition, then, otherwise } => {
                let test = self.eval_condition(condition)?;
                for (test, block) in [(test, then), (!test, otherwise)] {
                    let guard = if block.is_empty() {
                        Condition::FALSE
                    } else {
                        self.builder.and(guard, test)
                    };
                    if guard != Condition::FALSE {
                        self.deeper(|evaluator| evaluator.block(block, guard))?;
                    }
                }
            }
            LineKind::Let(local, value) => {
                let value = self.define(value)?;
                self.set_local(local, value);
            }
            LineKind::Aux(_) if self.phase != Phase::Modelling => {
                return Err(Fault::mistake("a `def` with an `aux` can be used only in rules")
                    .label("this needs a search"));
            }
            LineKind::Aux(helpers) => {
                let earlier = self.conditions.len();
                for (local, declared) in helpers {
                    let (helper, _) = self.declare(declared, Role::Helper)?;
                    self.set_local(local, helper);
                }
                for demand in &mut self.conditions[earlier..] {
                    *demand = self.builder.implies(guard, *demand);
                }
            }
            LineKind::Assert { condition, message, mentions } => {
                self.assert(condition, message.as_ref(), mentions, guard)?
            }
            LineKind::Rule(rule) if rule.is_implied => {}
            LineKind::Rule(rule) => {
                self.each_pass(&rule.header, guard, &mut |evaluator, guard| {
                    evaluator.block(&rule.body, guard)
                })?;
            }
            LineKind::Print(values) => self.print(values)?,
        }
        Ok(())
    }

    fn assert(
        &mut self,
        condition: &'a Expr,
        message: Option<&'a Expr>,
        mentions: &[Mention],
        guard: Condition,
    ) -> Outcome<()> {
        let holds = self.eval_condition(condition).map_err(|it| it.in_assertion(mentions))?;
        let is_of_library = self.program.origin(condition.site) == Origin::Library;
        let message = match (holds.known(), message) {
            (Some(true), _) => return Ok(()),
            (known, _) if self.open.is_some() && (known.is_some() || !is_of_library) => {
                let fails = self.builder.and(guard, !holds);
                self.refuse(fails);
                return Ok(());
            }
            (Some(false), Some(message)) => self.label(message)?,
            (Some(false), None) => {
                format!("the input must satisfy `{}`", self.program.place(condition.site).text())
            }
            // Like any word, one of the library is false where its unknown arguments are unfit.
            (None, _) if is_of_library => {
                let demanded = self.builder.implies(guard, holds);
                self.conditions.push(demanded);
                return Ok(());
            }
            (None, _) => {
                let fault = Fault::must_be_known("an assertion");
                return Err(fault
                    .help("`assert` checks the input; a demand on unknowns is a rule")
                    .at(condition.site));
            }
        };
        Err(Fault::new(Cause::Assertion(mentions.to_vec()), message)
            .label("this is false")
            .at(condition.site))
    }

    fn print(&mut self, values: &'a [Expr]) -> Outcome<()> {
        let mut text = std::mem::take(&mut self.printed);
        let (start, mut was_tall) = (text.len(), false);
        for expr in values {
            let value = self.eval(expr)?;
            let is_empty = matches!(&value, Value::Collection(list) if list.is_empty());
            if text.len() > start && !is_empty {
                text.push(if was_tall || value.is_tall() { '\n' } else { ' ' });
            }
            self.write(&value, &mut text).map_err(|fault| fault.at(expr.site))?;
            was_tall = value.is_tall();
        }
        self.printed = text + "\n";
        Ok(())
    }
}
