//! Runs `output` on the unknowns themselves, for a template of whatever it may print.

use std::sync::Arc;

use super::Evaluator;
use crate::compile::builtins;
use crate::compile::code::{Block, Expr, ExprKind, Function, LineKind};
use crate::compile::fault::{Cause, Outcome};
use crate::compile::printer::template::Template;
use crate::value::{Condition, Type, Value};

pub struct Transcript {
    pub template: Template,
    /// The objective, as an unknown.
    pub objective: Option<Value>,
    /// A type that spells nothing, as `print` does not.
    pub unspelt: Arc<Type>,
}

impl<'a> Evaluator<'a> {
    pub fn transcribe(
        &mut self,
        block: &'a Block,
        guard: Condition,
        out: &mut Transcript,
    ) -> Outcome<()> {
        for line in block {
            match &line.kind {
                LineKind::For { clauses, body } => {
                    self.each_pass(clauses, guard, &mut |this, guard| {
                        this.transcribe(body, guard, out)
                    })?
                }
                LineKind::If { condition, then, otherwise } => {
                    let test = self.eval_condition(condition)?;
                    for (test, block) in [(test, then), (!test, otherwise)] {
                        let guard = self.builder.and(guard, test);
                        if guard != Condition::FALSE {
                            self.deeper(|this| this.transcribe(block, guard, out))?;
                        }
                    }
                }
                LineKind::Print(values) => {
                    for expr in values {
                        self.transcribe_expr(expr, true, guard, out)?;
                        out.template.text(" ", guard);
                    }
                    out.template.text("\n", guard);
                }
                _ => self.line(line, guard)?,
            }
        }
        Ok(())
    }

    /// Text cannot be made of unknowns, so what would make some is written out piece by piece. A grid
    /// that `stands_apart` has lines of its own.
    fn transcribe_expr(
        &mut self,
        expr: &'a Expr,
        stands_apart: bool,
        guard: Condition,
        out: &mut Transcript,
    ) -> Outcome<()> {
        let fault = match self.eval(expr) {
            Ok(value) => {
                let margin = if stands_apart && value.is_tall() { "\n" } else { "" };
                out.template.text(margin, guard);
                self.transcribe_value(&value, guard, out)?;
                out.template.text(margin, guard);
                return Ok(());
            }
            Err(fault) if matches!(fault.cause(), Cause::Limit | Cause::Stopped) => {
                return Err(fault);
            }
            Err(fault) => fault,
        };
        let call = match &expr.kind {
            ExprKind::Call { function: Function::Builtin(word), arguments } => {
                (builtins::get(*word).name(), &arguments[..])
            }
            _ => ("", &[][..]),
        };
        match (&expr.kind, call) {
            (ExprKind::Objective, _) if let Some(objective) = out.objective.clone() => {
                let was_telling = out.template.is_telling;
                self.transcribe_value(&objective, guard, out)?;
                out.template.is_telling = was_telling;
                Ok(())
            }
            (ExprKind::Text(parts), _) => parts.iter().try_for_each(|part| {
                self.deeper(|this| this.transcribe_expr(part, false, guard, out))
            }),
            (ExprKind::Comprehension { .. }, _) => self.transcribe_list(expr, " ", guard, out),
            (_, ("join", [Some(list), separator])) => {
                let separator =
                    separator.as_ref().map_or(Ok(Value::text("")), |it| self.eval(it))?;
                self.transcribe_list(list, separator.as_text().ok_or(fault)?, guard, out)
            }
            (_, ("numbered", [Some(labels)])) => {
                let labels = self.eval(labels)?;
                let margin = if stands_apart && labels.is_tall() { "\n" } else { "" };
                out.template.text(margin, guard);
                out.template.numbered(&mut self.builder, &labels, guard);
                out.template.text(margin, guard);
                Ok(())
            }
            _ => Err(fault),
        }
    }

    fn transcribe_list(
        &mut self,
        list: &'a Expr,
        separator: &str,
        guard: Condition,
        out: &mut Transcript,
    ) -> Outcome<()> {
        if let ExprKind::Comprehension { item, clauses } = &list.kind {
            let mut is_first = true;
            return self.each_pass(clauses, guard, &mut |this, present| {
                out.template.begin_item(
                    separator,
                    std::mem::take(&mut is_first),
                    present != guard,
                    guard,
                );
                this.transcribe_expr(item, false, present, out)?;
                out.template.end_item(separator, present != guard);
                Ok(())
            });
        }
        let items = self.eval(list)?;
        let items = self.collection(&items)?;
        for (position, item) in items.items().iter().enumerate() {
            let present = self.builder.and(guard, items.presence(position));
            out.template.begin_item(separator, position == 0, present != guard, guard);
            self.transcribe_value(item, present, out)?;
            out.template.end_item(separator, present != guard);
        }
        Ok(())
    }

    fn transcribe_value(
        &mut self,
        value: &Value,
        guard: Condition,
        out: &mut Transcript,
    ) -> Outcome<()> {
        if let Value::Type(_) = value {
            let mut text = String::new();
            self.write(value, &mut text)?;
            out.template.text(&text, guard);
        } else {
            self.spend(value.as_collection().map_or(1, |items| items.weight()))?;
            out.template.value(&mut self.builder, value, &out.unspelt, guard);
        }
        Ok(())
    }
}
