//! `in` and `is`.

use std::sync::Arc;

use super::compare::Verdict;
use super::{Evaluator, may_be_collection};
use crate::compile::code::{Expr, ExprKind, Operator};
use crate::compile::fault::{Fault, Outcome};
use crate::value::{Alternative, Collection, Condition, Domain, Type, Value};

impl<'a> Evaluator<'a> {
    /// Whether a value is among the members of a collection, range, type or piece.
    pub fn is_in(&mut self, value: &Value, among: &Value) -> Outcome<Condition> {
        let verdict = self.membership(value, among, false)?;
        Ok(self.decide(verdict, false))
    }

    pub(super) fn eval_membership(
        &mut self,
        operator: Operator,
        left: &'a Expr,
        right: &'a Expr,
    ) -> Outcome<Value> {
        let value = self.eval(left)?;
        let verdict = match &right.kind {
            ExprKind::Range(range) => {
                let ends = self.range_ends(range)?;
                self.between(&value, ends)
            }
            _ => {
                let among = self.eval(right)?;
                // A `blank` that is written out in the list is meant to match.
                let is_written_out = matches!(right.kind, ExprKind::List(_));
                let as_type = is_written_out || matches!(operator, Operator::Is | Operator::IsNot);
                self.membership(&value, &among, as_type)
            }
        };
        let verdict = verdict.map_err(|fault| fault.at(right.site))?;
        Ok(self.decide(verdict, matches!(operator, Operator::NotIn | Operator::IsNot)).into())
    }

    /// As a type, a single value is the set of itself, and a collection's blanks count.
    fn membership(&mut self, value: &Value, among: &Value, as_type: bool) -> Outcome<Verdict> {
        match (value, among) {
            (_, Value::Type(ty)) => self.has_type(value, ty),
            (_, Value::Choice(choice)) if !as_type || may_be_collection(among) => self
                .verdict_on_each(choice, |evaluator, option| match option {
                    Value::Blank if !as_type => {
                        Ok(Verdict { defined: Condition::FALSE, holds: Condition::FALSE })
                    }
                    _ => evaluator.membership(value, option, as_type),
                }),
            (Value::Choice(choice), Value::Piece(_)) => self
                .verdict_on_each(choice, |evaluator, option| {
                    evaluator.membership(option, among, as_type)
                }),
            (Value::Cell(cell), Value::Piece(piece)) if piece.1.is_none() => {
                Ok(Verdict::of(piece.0.covers(&mut self.builder, *cell)))
            }
            (_, Value::Collection(_) | Value::Piece(_) | Value::Edge(_)) => {
                let collection = self.collection(among)?;
                self.in_collection(value, collection, as_type)
            }
            (_, Value::Function(_)) => Err(Fault::expected("a type or a collection", among)),
            _ if as_type => self.equality(value, among),
            _ => Err(Fault::expected("a collection or a range", among)
                .help("to compare with one value, use `==`")),
        }
    }

    fn has_type(&mut self, value: &Value, ty: &Type) -> Outcome<Verdict> {
        self.spend(ty.alternatives.len())?;
        Ok(match value {
            Value::Number(number) => Verdict {
                defined: number.defined,
                holds: self.builder.within(number.term, &ty.integers()),
            },
            Value::Condition(condition) => {
                let [then, otherwise] =
                    [true, false].map(|each| Condition::constant(ty.contains(&Value::Bool(each))));
                Verdict::of(self.builder.if_else(*condition, then, otherwise))
            }
            Value::Choice(choice) => {
                self.verdict_on_each(choice, |evaluator, option| evaluator.has_type(option, ty))?
            }
            Value::Record(record) if !value.is_known() => {
                let mut ways = Vec::new();
                for alternative in &ty.alternatives {
                    match alternative {
                        Alternative::Pattern(pattern) if pattern.is_spelt_like(&record.pattern) => {
                            let fields = pattern.fields().zip(&record.fields);
                            let fit = fields.map(|((_, ty), it)| Ok(self.has_type(it, ty)?.holds));
                            let fit = fit.collect::<Outcome<Vec<_>>>()?;
                            ways.push(self.builder.all(fit));
                        }
                        Alternative::Exactly(other) => ways.push(self.equal(value, other)?),
                        _ => {}
                    }
                }
                Verdict::of(self.builder.any(ways))
            }
            Value::Collection(list) if !list.is_known() && super::convert::is_finite(ty) => {
                let members = self.collection(&ty.clone().into())?;
                self.in_collection(value, members, true)?
            }
            _ if !value.is_known() && ty.alternatives.iter().any(holds_collections) => {
                return Err(Fault::must_be_known("what is tested against this type"));
            }
            _ => Verdict::known(ty.contains(value)),
        })
    }

    fn between(&mut self, value: &Value, ends: [Value; 2]) -> Outcome<Verdict> {
        match (value, &ends) {
            (Value::Int(value), [Value::Int(first), Value::Int(last)]) => {
                Ok(Verdict::known((first..=last).contains(&value)))
            }
            (_, [Value::Int(_), Value::Int(_)]) => {
                let range = self.range(ends)?;
                self.membership(value, &range, true)
            }
            (Value::Choice(choice), _) => self.verdict_on_each(choice, |evaluator, option| {
                evaluator.between(option, ends.clone())
            }),
            _ => {
                let (first, last) = (self.number(&ends[0])?, self.number(&ends[1])?);
                let defined = self.builder.and(first.defined, last.defined);
                let Ok(number) = self.number(value) else {
                    return Ok(Verdict { defined, holds: Condition::FALSE });
                };
                let sides = [
                    self.builder.terms_ordered(first.term, number.term)?,
                    self.builder.terms_ordered(number.term, last.term)?,
                ];
                Ok(Verdict {
                    defined: self.builder.and(defined, number.defined),
                    holds: self.builder.all(sides),
                })
            }
        }
    }

    fn in_collection(
        &mut self,
        value: &Value,
        collection: Arc<Collection>,
        counts_blanks: bool,
    ) -> Outcome<Verdict> {
        let positions = match value {
            Value::Blank if !counts_blanks => return Ok(Verdict::known(false)),
            Value::Number(number) if collection.is_known() => {
                self.spend(collection.len())?;
                let integers =
                    Domain::from_values(collection.items().iter().filter_map(Value::as_int));
                return Ok(Verdict {
                    defined: number.defined,
                    holds: self.builder.within(number.term, &integers),
                });
            }
            Value::Choice(choice) => {
                return self.verdict_on_each(choice, |evaluator, option| {
                    evaluator.in_collection(option, collection.clone(), counts_blanks)
                });
            }
            _ if value.is_known() => self.candidates(&collection, value)?,
            _ => (0..collection.len()).collect(),
        };
        if collection.is_known() && value.is_known() {
            return Ok(Verdict::known(!positions.is_empty()));
        }
        self.spend(positions.len())?;
        let mut ways = Vec::with_capacity(positions.len());
        for position in positions {
            let is_equal = self.equal(value, &collection.items()[position])?;
            ways.push(self.builder.and(collection.presence(position), is_equal));
        }
        let defined =
            if let Value::Number(number) = value { number.defined } else { Condition::TRUE };
        Ok(Verdict { defined, holds: self.builder.any(ways) })
    }
}

fn holds_collections(alternative: &Alternative) -> bool {
    match alternative {
        Alternative::Exactly(value) => may_be_collection(value),
        _ => matches!(alternative, Alternative::Line(_)),
    }
}
