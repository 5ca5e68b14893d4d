//! Expressions.

use std::fmt::Write;
use std::sync::Arc;

use super::aspects::combined;
use super::compare::known_comparison;
use super::memo::is_worth_remembering;
use super::{Evaluator, Phase, Slot, check_entries, may_be_collection};
use crate::board::Cell;
use crate::compile::code::{Clause, Comparison, Expr, ExprKind, Operator, Range};
use crate::compile::fault::{Cause, Fault, Outcome};
use crate::diagnostic::{Diagnostic, Kind, nearest};
use crate::value::{Alternative, Collection, Condition, Pattern, PatternPart, Shared, Type, Value};

impl<'a> Evaluator<'a> {
    #[inline]
    pub fn eval(&mut self, expr: &'a Expr) -> Outcome<Value> {
        match self.stored(expr) {
            Some(value) => Ok(value.clone()),
            None => self.eval_compound(expr),
        }
    }

    /// The value of a constant, or of a name that has one already.
    #[inline]
    pub(super) fn stored<'s>(&'s self, expr: &'s Expr) -> Option<&'s Value> {
        match &expr.kind {
            ExprKind::Constant(value) => Some(value),
            ExprKind::Local(slot) => Some(&self.stack[self.frame + slot]),
            ExprKind::Global(global) if let Slot::Full(value, _) = &self.globals[*global] => {
                Some(value)
            }
            _ => None,
        }
    }

    pub fn eval_condition(&mut self, expr: &'a Expr) -> Outcome<Condition> {
        let value = self.eval(expr)?;
        value
            .as_condition()
            .map_or_else(|| self.condition(&value).map_err(|fault| fault.at(expr.site)), Ok)
    }

    /// A rule's label. One that starts with a place starts with a capital.
    pub fn rule_label(&mut self, label: &'a Expr) -> Outcome<String> {
        let mut text = self.label(label)?;
        let starts_with_hole = self.program.place(label.site).text().starts_with("\"{");
        if starts_with_hole && ["row ", "column ", "the "].iter().any(|it| text.starts_with(it)) {
            text[..1].make_ascii_uppercase();
        }
        Ok(text)
    }

    /// A label or a message, in which a view of the board shows as its place, and another unknown as `?`.
    pub fn label(&mut self, label: &'a Expr) -> Outcome<String> {
        match &label.kind {
            ExprKind::Text(parts) => {
                parts.iter().map(|part| Ok(self.eval(part)?.in_label())).collect()
            }
            _ => Ok(self.eval(label)?.to_string()),
        }
    }

    fn eval_compound(&mut self, expr: &'a Expr) -> Outcome<Value> {
        if let Some(value) = self.shortcut(expr) {
            return Ok(value);
        }
        let outcome =
            self.spend(1).and_then(|()| self.deeper(|evaluator| evaluator.compound(expr)));
        if self.never_defined.is_some() {
            self.warn_never_defined(expr);
        }
        outcome.map_err(|fault| fault.at(expr.site))
    }

    /// The commonest small expressions, which neither fail nor go deeper.
    #[inline]
    fn shortcut(&mut self, expr: &Expr) -> Option<Value> {
        let value = match &expr.kind {
            ExprKind::Binary(..) => return self.plain_int(expr).map(Value::Int),
            ExprKind::Compare { first, rest } if let [(comparison, second)] = &rest[..] => {
                Value::Bool(known_comparison(
                    *comparison,
                    self.stored(first)?,
                    self.stored(second)?,
                )?)
            }
            ExprKind::Index { target, indices } if let [index] = &indices[..] => {
                let collection = self.stored(target)?.as_collection()?;
                let key @ (Value::Int(_) | Value::Cell(_)) = self.stored(index)? else {
                    return None;
                };
                collection.get(key).filter(|_| !collection.may_lack_members())?.clone()
            }
            _ => return None,
        };
        self.steps += 1;
        Some(value)
    }

    fn compound(&mut self, expr: &'a Expr) -> Outcome<Value> {
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Local(_) => self.eval(expr),
            ExprKind::Broken => Err(Fault::mistake("this has an error")),
            ExprKind::Global(global) => self.global(*global),
            ExprKind::Cell(cell) => Ok(Value::Cell(Cell { board: self.board()?, ..*cell })),
            ExprKind::Objective => self.objective(),
            ExprKind::Case if self.phase == Phase::Printing => Ok(Value::Int(self.case)),
            ExprKind::Case => Err(Fault::mistake("`case` is known only in `output` and `draw`")),
            ExprKind::Text(parts) => self.text(parts),
            ExprKind::Pattern(parts) => self.pattern(parts),
            ExprKind::List(items) => {
                let items = items.iter().map(|item| self.eval(item)).collect::<Outcome<_>>()?;
                self.keep(Collection::list(items))
            }
            ExprKind::Comprehension { item, clauses } => self.comprehension(item, clauses),
            ExprKind::If(parts) => self.if_else(parts),
            ExprKind::Not(operand) => {
                let value = self.eval(operand)?;
                self.negation(&value).map_err(|fault| fault.at(operand.site))
            }
            ExprKind::Negate(operand) => {
                let value = self.eval(operand)?;
                self.arithmetic(
                    Operator::Subtract,
                    [&Value::Int(0), &value],
                    [expr.site, operand.site],
                )
            }
            ExprKind::Binary(operator, operands) => self.binary(*operator, operands),
            ExprKind::Compare { first, rest } => self.comparisons(first, rest),
            ExprKind::Range(range) => {
                let ends = self.range_ends(range)?;
                self.range(ends)
            }
            ExprKind::Call { function, arguments } => self.call(*function, arguments, expr.site),
            ExprKind::CallLocal { slot, fallback, arguments } => {
                self.call_local(*slot, *fallback, arguments, expr.site)
            }
            ExprKind::Index { target, indices } => self.eval_index(target, indices),
            ExprKind::Field { target, field } => {
                let target = self.eval(target)?;
                self.spread(&target, &mut |_, target| field_of(target, field))
            }
        }
    }

    /// The opposite of a condition, or of each in a collection.
    fn negation(&mut self, value: &Value) -> Outcome<Value> {
        let all = &match value {
            Value::Collection(_) | Value::Piece(_) => self.collection(value)?,
            Value::Choice(_) if may_be_collection(value) && self.condition(value).is_err() => {
                return self.spread(value, &mut Self::negation);
            }
            _ => return Ok((!self.condition(value)?).into()),
        };
        if let Some(known) = self.memo.negations.get(&Shared(all.clone())) {
            return Ok(known.clone());
        }
        let mut opposite = |item: &Value| match item {
            Value::Blank => Ok(Value::Blank),
            Value::Choice(_) => {
                let (is_blank, holds) = (self.equal(item, &Value::Blank)?, self.condition(item)?);
                self.either(is_blank, Value::Blank, (!holds).into())
            }
            _ => Ok((!self.condition(item)?).into()),
        };
        let items = all.items().iter().map(&mut opposite).collect::<Outcome<_>>()?;
        let negation = self.keep(all.with_items(items))?;
        if is_worth_remembering(all) {
            self.memo.negations.insert(Shared(all.clone()), negation.clone());
        }
        Ok(negation)
    }

    fn binary(&mut self, operator: Operator, [left, right]: &'a [Expr; 2]) -> Outcome<Value> {
        match operator {
            Operator::And | Operator::Or | Operator::Implies => {
                // All three are a conjunction with some signs changed.
                let first = self.eval_condition(left)?.negated_if(operator == Operator::Or);
                let is_negated = operator != Operator::And;
                let second = match first {
                    Condition::FALSE => first,
                    _ => self.eval_condition(right)?.negated_if(is_negated),
                };
                Ok(self.builder.and(first, second).negated_if(is_negated).into())
            }
            Operator::Iff => {
                let (left, right) = (self.eval_condition(left)?, self.eval_condition(right)?);
                Ok(self.builder.same(left, right).into())
            }
            Operator::In | Operator::NotIn | Operator::Is | Operator::IsNot => {
                self.eval_membership(operator, left, right)
            }
            Operator::Union => {
                let mut union = Type::default();
                for operand in [left, right] {
                    let value = self.eval(operand)?;
                    let part = self.ty(&value).map_err(|fault| fault.at(operand.site))?;
                    union.alternatives.extend(part.alternatives);
                    union.aspects.extend(part.aspects);
                }
                self.spend(2 * union.alternatives.len())?;
                check_entries(union.alternatives.len())?;
                Ok(union.into())
            }
            Operator::As => {
                let (ty, how) = (self.eval(left)?, self.eval(right)?);
                let ty = self.ty(&ty).map_err(|fault| fault.at(left.site))?;
                Ok(self.described(ty, &how).map_err(|fault| fault.at(right.site))?.into())
            }
            _ => {
                let values = [&self.eval(left)?, &self.eval(right)?];
                if let Some(look) = combined(values).filter(|_| operator == Operator::Add) {
                    return Ok(look);
                }
                self.arithmetic(operator, values, [left.site, right.site])
            }
        }
    }

    fn comparisons(&mut self, first: &'a Expr, rest: &'a [(Comparison, Expr)]) -> Outcome<Value> {
        let (mut left, mut left_site) = (self.eval(first)?, first.site);
        let mut holds = Condition::TRUE;
        for (comparison, operand) in rest {
            if holds == Condition::FALSE {
                break;
            }
            let right = self.eval(operand)?;
            let link = self.compare(*comparison, [&left, &right], [left_site, operand.site])?;
            holds = self.builder.and(holds, link);
            (left, left_site) = (right, operand.site);
        }
        Ok(holds.into())
    }

    fn if_else(&mut self, [test, then, otherwise]: &'a [Expr; 3]) -> Outcome<Value> {
        let test = self.eval_condition(test)?;
        match test.known() {
            Some(holds) => self.eval(if holds { then } else { otherwise }),
            None => {
                let (then, otherwise) = (self.eval(then)?, self.eval(otherwise)?);
                self.either(test, then, otherwise)
            }
        }
    }

    fn comprehension(&mut self, item: &'a Expr, clauses: &'a [Clause]) -> Outcome<Value> {
        let (mut items, mut presence) = (Vec::new(), Vec::new());
        self.each_member(clauses, &mut |evaluator, present| {
            if present != Condition::TRUE {
                presence.resize(items.len(), Condition::TRUE);
                presence.push(present);
            }
            items.push(evaluator.eval(item)?);
            check_entries(items.len())
        })?;
        if !presence.is_empty() {
            presence.resize(items.len(), Condition::TRUE);
        }
        self.keep(Collection::list(items).with_presence(presence))
    }

    /// The first and last number of a range, known or not. An open end is `i64::MAX`.
    pub(super) fn range_ends(&mut self, range: &'a Range) -> Outcome<[Value; 2]> {
        let mut end_of = |expr: &'a Expr, less: i64| {
            if let Some(end) = self.plain_int(expr).and_then(|end| end.checked_sub(less)) {
                return Ok(Value::Int(end));
            }
            let value = self.eval(expr)?;
            self.arithmetic(Operator::Subtract, [&value, &Value::Int(less)], [expr.site; 2])
                .map_err(|fault| fault.at(expr.site))
        };
        let first = end_of(&range.start, 0)?;
        let last = range
            .end
            .as_ref()
            .map_or(Ok(Value::Int(i64::MAX)), |end| end_of(end, i64::from(!range.is_inclusive)))?;
        Ok([first, last])
    }

    /// With unknown ends, a range is a list whose members may be absent.
    pub(super) fn range(&mut self, ends: [Value; 2]) -> Outcome<Value> {
        if let [Value::Int(first), Value::Int(last)] = ends {
            return Ok(Type::new(Alternative::Integers(first, last)).into());
        }
        let (first, last) = (self.number(&ends[0])?, self.number(&ends[1])?);
        let (least, most) = (self.builder.bounds(first.term).0, self.builder.bounds(last.term).1);
        let widest = Type::new(Alternative::Integers(least, most)).into();
        let defined = self.builder.and(first.defined, last.defined);
        if self.builder.known(first.term).and(self.builder.known(last.term)).is_some() {
            return self.only_if(defined, widest);
        }
        let items = self.collection(&widest)?;
        let between = |value| {
            let sides =
                [self.builder.at_most(first.term, value), self.builder.at_least(last.term, value)];
            self.builder.all(sides)
        };
        let presence = (least..=most).map(between).collect();
        let range = self.keep(Collection::clone(&items).with_presence(presence))?;
        self.only_if(defined, range)
    }

    fn text(&mut self, parts: &'a [Expr]) -> Outcome<Value> {
        let mut text = String::new();
        for part in parts {
            let value = self.eval(part)?;
            self.write(&value, &mut text).map_err(|fault| fault.at(part.site))?;
        }
        Ok(Value::text(text))
    }

    /// Appends a value as `print` shows it.
    pub fn write(&mut self, value: &Value, text: &mut String) -> Outcome<()> {
        if !value.is_known() {
            return Err(Fault::must_be_known("a value in text"));
        }
        let before = text.len();
        let _ = match value {
            Value::Type(ty) if super::convert::is_finite(ty) => {
                write!(text, "{}", self.collection(value)?)
            }
            _ => write!(text, "{value}"),
        };
        self.spend(text.len() - before)
    }

    fn pattern(&mut self, parts: &'a [(Option<String>, Expr)]) -> Outcome<Value> {
        let mut pattern = Pattern { parts: Vec::new() };
        for (name, expr) in parts {
            let (value, at) = (self.eval(expr)?, |fault: Fault| fault.at(expr.site));
            pattern.parts.push(match name {
                Some(name) => PatternPart::Field {
                    name: name.clone(),
                    ty: self.inner_type(&value).map_err(at)?,
                },
                None => {
                    let mut literal = String::new();
                    self.write(&value, &mut literal).map_err(at)?;
                    PatternPart::Literal(literal)
                }
            });
        }
        Ok(Type::new(Alternative::Pattern(Arc::new(pattern))).into())
    }

    fn objective(&self) -> Outcome<Value> {
        match (self.objective, self.phase) {
            (Some(value), _) => Ok(Value::Int(value)),
            _ if self.program.objective.is_none() => {
                Err(Fault::mistake("this puzzle has no objective")
                    .help("state one with `maximize` or `minimize`"))
            }
            (_, Phase::Printing) => Err(Fault::new(
                Cause::Unsolved,
                "`objective` has no value when there is no solution",
            )),
            _ => Err(Fault::mistake("`objective` is known only in `output`")
                .help("name the value with `let`, and use that name")),
        }
    }

    #[cold]
    fn warn_never_defined(&mut self, expr: &Expr) {
        let Some(fault) = self.never_defined.take() else { return };
        let place = self.program.place(expr.site);
        let is_repeat = self
            .warnings
            .iter()
            .flat_map(|warning| &warning.labels)
            .any(|label| label.place.span == place.span);
        if !is_repeat && self.program.origin(expr.site) == crate::compile::Origin::User {
            let reason = fault.into_diagnostic(self.program, &[]).message.clone();
            let warning =
                Diagnostic::new(Kind::Warning, "this has no value, whatever the unknowns are");
            self.warnings
                .push(warning.label(place, reason).help("the condition around it is always false"));
        }
    }
}

fn field_of(target: &Value, field: &str) -> Outcome<Value> {
    let fields: Vec<&str> = match (target, field) {
        (Value::Cell(cell), "row") => return Ok(Value::Int(cell.row.into())),
        (Value::Cell(cell), "col") => return Ok(Value::Int(cell.col.into())),
        (Value::Cell(cell), "layer") => return Ok(Value::Int(cell.layer.into())),
        (Value::Record(record), _) if let Some(value) = record.field(field) => {
            return Ok(value.clone());
        }
        (Value::Cell(_), _) => vec!["row", "col"],
        (Value::Record(record), _) => record.pattern.fields().map(|(name, _)| name).collect(),
        _ => return Err(Fault::expected(&format!("a value with a field `{field}`"), target)),
    };
    let help = match nearest(field, fields.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("its fields are `{}`", fields.join("` and `")),
    };
    Err(Fault::undefined(format!("{} has no field `{field}`", target.quoted())).help(help))
}
