//! Expressions.

use super::{Matched, Resolver, match_arguments};
use crate::compile::code::{Expr, ExprKind, Range};
use crate::diagnostic::{Diagnostic, Kind, Result, Span};
use crate::model::limits::MAX_SIDE;
use crate::model::{Cell, Value};
use crate::syntax::tree::{self, TextPart};

impl Resolver {
    pub(super) fn expr(&mut self, expr: &tree::Expr) -> Result<Expr> {
        Ok(Expr { kind: self.scoped(|resolver| resolver.kind(expr))?, site: self.site(expr.span) })
    }

    pub(super) fn exprs(&mut self, exprs: &[tree::Expr]) -> Result<Vec<Expr>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn constant(&self, value: Value, span: Span) -> Expr {
        Expr { kind: ExprKind::Constant(value), site: self.site(span) }
    }

    fn boxed(&mut self, expr: &tree::Expr) -> Result<Box<Expr>> {
        self.expr(expr).map(Box::new)
    }

    fn kind(&mut self, expr: &tree::Expr) -> Result<ExprKind> {
        use tree::ExprKind as Tree;
        Ok(match &expr.kind {
            Tree::Int(value) => ExprKind::Constant(Value::Int(*value)),
            Tree::Cell { row, col } if *row.max(col) as usize >= MAX_SIDE => {
                let message = format!("a grid has at most {MAX_SIDE} rows and columns");
                let place = self.program.place(self.site(expr.span));
                return Err(Diagnostic::new(Kind::Limit, message).label(place, "past the limit"));
            }
            Tree::Cell { row, col } => {
                ExprKind::Constant(Value::Cell(Cell::new(*row as i16, *col as i16)))
            }
            Tree::Name(text) => self.value(&tree::Name { text: text.clone(), span: expr.span })?,
            Tree::Text(parts) => self.text(parts, expr.span)?,
            Tree::Raw(span) => {
                ExprKind::Constant(Value::text(self.program.files[self.file].source.slice(*span)))
            }
            Tree::List(items) => ExprKind::List(self.exprs(items)?),
            Tree::Comprehension { item, clauses } => {
                let clauses = self.clauses(clauses)?;
                ExprKind::Comprehension { item: self.boxed(item)?, clauses }
            }
            Tree::If { condition, then, otherwise } => ExprKind::If(Box::new([
                self.expr(condition)?,
                self.expr(then)?,
                self.expr(otherwise)?,
            ])),
            Tree::Not(operand) => ExprKind::Not(self.boxed(operand)?),
            Tree::Negate(operand) => ExprKind::Negate(self.boxed(operand)?),
            Tree::Binary { operator, left, right } => {
                ExprKind::Binary(*operator, Box::new([self.expr(left)?, self.expr(right)?]))
            }
            Tree::Compare { first, rest } => {
                let first = self.boxed(first)?;
                let rest =
                    rest.iter().map(|(comparison, operand)| Ok((*comparison, self.expr(operand)?)));
                ExprKind::Compare { first, rest: rest.collect::<Result<_>>()? }
            }
            Tree::Range { start, end, is_inclusive } => ExprKind::Range(Box::new(Range {
                start: self.expr(start)?,
                end: end.as_ref().map(|end| self.expr(end)).transpose()?,
                is_inclusive: *is_inclusive,
            })),
            Tree::Call { function, arguments } => self.call(function, arguments, expr.span)?,
            Tree::Index { target, indices } => {
                ExprKind::Index { target: self.boxed(target)?, indices: self.exprs(indices)? }
            }
            Tree::Field { target, field } => {
                ExprKind::Field { target: self.boxed(target)?, field: field.text.clone() }
            }
        })
    }

    fn text(&mut self, parts: &[TextPart], span: Span) -> Result<ExprKind> {
        let mut resolved: Vec<(Option<String>, Expr)> = Vec::new();
        for part in parts {
            resolved.push(match part {
                TextPart::Plain(text) if parts.len() == 1 => {
                    return Ok(ExprKind::Constant(Value::text(text)));
                }
                TextPart::Plain(text) => (None, self.constant(Value::text(text), span)),
                TextPart::Hole(hole) => (None, self.expr(hole)?),
                TextPart::Field { name, ty } => {
                    if resolved.iter().any(|part| part.0.as_ref() == Some(&name.text)) {
                        let message = format!("this pattern has two fields named `{}`", name.text);
                        return Err(self.error(name.span, message, "the second"));
                    }
                    (Some(name.text.clone()), self.expr(ty)?)
                }
            });
        }
        Ok(match resolved.iter().any(|part| part.0.is_some()) {
            true => ExprKind::Pattern(resolved),
            false => ExprKind::Text(resolved.into_iter().map(|part| part.1).collect()),
        })
    }

    fn call(
        &mut self,
        name: &tree::Name,
        arguments: &[tree::Argument],
        span: Span,
    ) -> Result<ExprKind> {
        let names: Vec<_> = arguments
            .iter()
            .map(|each| each.name.as_ref().map(|name| name.text.as_str()))
            .collect();
        let (local, function) = (self.local(&name.text), self.function(&name.text)?);
        if local.is_none() && function.is_none() {
            return Err(self.unknown_name(name, true));
        }
        let values = arguments
            .iter()
            .map(|argument| self.expr(&argument.value))
            .collect::<Result<Vec<_>>>()?;
        let (None, Some(function)) = (local, function) else {
            let arguments = names.iter().map(|name| name.map(String::from)).zip(values).collect();
            return Ok(ExprKind::CallLocal {
                slot: local.unwrap_or_default(),
                fallback: function,
                arguments,
            });
        };
        let matched = match_arguments(&self.program, function, &names).map_err(|mismatch| {
            let at_fault = mismatch.argument.map(|position| &arguments[position]);
            let span = at_fault
                .map_or(span, |each| each.name.as_ref().map_or(each.value.span, |name| name.span));
            self.error(span, mismatch.message, "here").help(mismatch.help)
        })?;
        let mut values: Vec<_> = values.into_iter().map(Some).collect();
        let arguments = matched.into_iter().map(|passed| match passed {
            Matched::Nothing => None,
            Matched::One(position) => values[position].take(),
            Matched::Several(positions) => {
                let items = positions.into_iter().filter_map(|position| values[position].take());
                Some(Expr { kind: ExprKind::List(items.collect()), site: self.site(span) })
            }
        });
        Ok(ExprKind::Call { function, arguments: arguments.collect() })
    }
}
