//! Equality and order.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Evaluator;
use crate::compile::code::{Comparison, Site};
use crate::compile::fault::{Fault, Outcome, describe};
use crate::value::{Choice, Condition, Domain, Number, Value};

/// The result of a test. Where an operand is undefined, the test and its opposite both fail.
#[derive(Debug, Clone, Copy)]
pub struct Verdict {
    pub defined: Condition,
    pub holds: Condition,
}

impl Verdict {
    pub fn of(holds: Condition) -> Verdict {
        Verdict { defined: Condition::TRUE, holds }
    }

    pub fn known(holds: bool) -> Verdict {
        Verdict::of(Condition::constant(holds))
    }
}

impl Evaluator<'_> {
    pub fn equal(&mut self, a: &Value, b: &Value) -> Outcome<Condition> {
        let verdict = self.equality(a, b)?;
        Ok(self.decide(verdict, false))
    }

    pub fn unequal(&mut self, a: &Value, b: &Value) -> Outcome<Condition> {
        let verdict = self.equality(a, b)?;
        Ok(self.decide(verdict, true))
    }

    pub fn compare(
        &mut self,
        comparison: Comparison,
        [a, b]: [&Value; 2],
        sites: [Site; 2],
    ) -> Outcome<Condition> {
        match comparison {
            _ if let Some(holds) = known_comparison(comparison, a, b) => {
                Ok(Condition::constant(holds))
            }
            Comparison::Equal | Comparison::NotEqual => {
                check_comparable(a, b).and(check_comparable(b, a))?;
                let verdict = self.equality(a, b)?;
                Ok(self.decide(verdict, comparison == Comparison::NotEqual))
            }
            Comparison::AtMost => self.ordered(a, b, false, sites),
            Comparison::Less => self.ordered(a, b, true, sites),
            Comparison::AtLeast => self.ordered(b, a, false, [sites[1], sites[0]]),
            Comparison::Greater => self.ordered(b, a, true, [sites[1], sites[0]]),
        }
    }

    pub(super) fn decide(&mut self, verdict: Verdict, is_negated: bool) -> Condition {
        self.builder.and(verdict.defined, verdict.holds.negated_if(is_negated))
    }

    pub(super) fn equality(&mut self, a: &Value, b: &Value) -> Outcome<Verdict> {
        Ok(match (a, b) {
            (Value::Number(number), Value::Int(value))
            | (Value::Int(value), Value::Number(number)) => {
                Verdict { defined: number.defined, holds: self.builder.equals(number.term, *value) }
            }
            (Value::Number(a), Value::Number(b)) => self.numbers_equal(*a, *b)?,
            (Value::Choice(choice), other) | (other, Value::Choice(choice)) => {
                self.choice_equals(choice, other)?
            }
            (Value::Number(number), _) | (_, Value::Number(number)) => {
                Verdict { defined: number.defined, holds: Condition::FALSE }
            }
            _ if let (Some(a), Some(b)) = (a.as_condition(), b.as_condition()) => {
                Verdict::of(self.builder.same(a, b))
            }
            (Value::Type(_), Value::Type(_)) => Verdict::known(a == b),
            (Value::Record(x), Value::Record(y))
                if !(a.is_known() && b.is_known()) && x.pattern.is_spelt_like(&y.pattern) =>
            {
                self.lists_equal(&Value::list(x.fields.clone()), &Value::list(y.fields.clone()))?
            }
            (
                Value::Collection(_) | Value::Type(_) | Value::Piece(_),
                Value::Collection(_) | Value::Type(_) | Value::Piece(_),
            ) => self.lists_equal(a, b)?,
            (Value::Regions(_), Value::Regions(_)) if !(a.is_known() && b.is_known()) => {
                return Err(Fault::mistake("unknown regions cannot be compared whole")
                    .help("test their cells with `same_region`"));
            }
            _ => Verdict::known(a == b),
        })
    }

    /// The verdict on the option that a choice picks.
    pub(super) fn verdict_on_each(
        &mut self,
        choice: &Choice,
        mut test: impl FnMut(&mut Self, &Value) -> Outcome<Verdict>,
    ) -> Outcome<Verdict> {
        self.spend(choice.options.len())?;
        let verdicts = choice
            .options
            .items()
            .iter()
            .map(|option| test(self, option))
            .collect::<Outcome<Vec<_>>>()?;
        let defined =
            self.select(choice.selector, verdicts.iter().map(|verdict| verdict.defined).collect());
        let holds =
            self.select(choice.selector, verdicts.iter().map(|verdict| verdict.holds).collect());
        Ok(Verdict { defined: self.builder.and(choice.defined, defined), holds })
    }

    fn numbers_equal(&mut self, a: Number, b: Number) -> Outcome<Verdict> {
        Ok(Verdict {
            defined: self.builder.and(a.defined, b.defined),
            holds: self.builder.terms_equal(a.term, b.term)?,
        })
    }

    fn choice_equals(&mut self, choice: &Arc<Choice>, other: &Value) -> Outcome<Verdict> {
        if other.is_known() && choice.options.is_known() && !matches!(other, Value::Type(_)) {
            let holds = match self.candidates(&choice.options, other)?[..] {
                [] => Condition::FALSE,
                [only] => self.builder.equals(choice.selector, only as i64),
                ref several => self.builder.within(
                    choice.selector,
                    &Domain::from_values(several.iter().map(|&at| at as i64)),
                ),
            };
            return Ok(Verdict { defined: choice.defined, holds });
        }
        if let Value::Number(_) | Value::Choice(_) = other
            && let Some(codes) = self.codes([&Value::Choice(choice.clone()), other].into_iter())?
        {
            return self.numbers_equal(codes[0], codes[1]);
        }
        self.verdict_on_each(choice, |evaluator, option| evaluator.equality(option, other))
    }

    fn lists_equal(&mut self, a: &Value, b: &Value) -> Outcome<Verdict> {
        let (a, b) = (self.collection(a)?, self.collection(b)?);
        if a.may_lack_members() || b.may_lack_members() {
            return self.closed_lists_equal(&a, &b);
        }
        self.spend(a.weight().min(b.weight()))?;
        if a.len() != b.len() || a.is_known() && b.is_known() {
            return Ok(Verdict::known(a == b));
        }
        let pairs = a
            .items()
            .iter()
            .zip(b.items())
            .map(|(a, b)| self.equality(a, b))
            .collect::<Outcome<Vec<_>>>()?;
        let defined = self.builder.all(pairs.iter().map(|pair| pair.defined));
        Ok(Verdict { defined, holds: self.builder.all(pairs.iter().map(|pair| pair.holds)) })
    }

    /// `a < b` if it is strict, and otherwise `a <= b`.
    fn ordered(
        &mut self,
        a: &Value,
        b: &Value,
        is_strict: bool,
        sites: [Site; 2],
    ) -> Outcome<Condition> {
        if let Some(order) = known_order(a, b) {
            return Ok(Condition::constant(if is_strict { order.is_lt() } else { order.is_le() }));
        }
        // Against a known limit, which then needs no node of its own.
        let limited = match (a, b) {
            (Value::Number(a), Value::Int(b)) if is_strict => {
                Some((a, !self.builder.at_least(a.term, *b)))
            }
            (Value::Number(a), Value::Int(b)) => Some((a, self.builder.at_most(a.term, *b))),
            (Value::Int(a), Value::Number(b)) if is_strict => {
                Some((b, !self.builder.at_most(b.term, *a)))
            }
            (Value::Int(a), Value::Number(b)) => Some((b, self.builder.at_least(b.term, *a))),
            _ => None,
        };
        if let Some((number, holds)) = limited {
            return Ok(self.builder.and(number.defined, holds));
        }
        let like = ranked_sample(a)
            .zip(ranked_sample(b))
            .filter(|(a, b)| known_order(a, b).is_some())
            .map(|pair| pair.0);
        let mut number = |value: &Value, site: Site| {
            let ranked = match like {
                Some(like) => self.spread(value, &mut |_, option| rank(option, like))?,
                None => value.clone(),
            };
            self.number(&ranked).map_err(|fault| fault.at(site))
        };
        let (a, b) = (number(a, sites[0])?, number(b, sites[1])?);
        let holds = match is_strict {
            true => !self.builder.terms_ordered(b.term, a.term)?,
            false => self.builder.terms_ordered(a.term, b.term)?,
        };
        Ok(self.builder.all([a.defined, b.defined, holds]))
    }
}

/// How two known numbers compare, or whether two texts are equal.
#[inline]
pub(super) fn known_comparison(comparison: Comparison, a: &Value, b: &Value) -> Option<bool> {
    Some(match (a, b, comparison) {
        (Value::Int(a), Value::Int(b), _) => match comparison {
            Comparison::Equal => a == b,
            Comparison::NotEqual => a != b,
            Comparison::AtMost => a <= b,
            Comparison::Less => a < b,
            Comparison::AtLeast => a >= b,
            Comparison::Greater => a > b,
        },
        (Value::Text(a), Value::Text(b), Comparison::Equal) => a == b,
        (Value::Text(a), Value::Text(b), Comparison::NotEqual) => a != b,
        _ => return None,
    })
}

/// Numbers, cells in reading order, and the members of one enum as they are listed.
pub fn known_order(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
        (Value::Cell(a), Value::Cell(b)) => Some(a.cmp(b)),
        (Value::Member(a), Value::Member(b)) if a.enum_name == b.enum_name => {
            Some(a.position.cmp(&b.position))
        }
        _ => None,
    }
}

/// A cell or member that the value is, or can be.
fn ranked_sample(value: &Value) -> Option<&Value> {
    match value {
        Value::Cell(_) | Value::Member(_) => Some(value),
        Value::Choice(choice) => choice.options.items().iter().find_map(ranked_sample),
        _ => None,
    }
}

/// A number that is ordered as the value is among those like it.
fn rank(value: &Value, like: &Value) -> Outcome<Value> {
    match value {
        Value::Cell(cell) if known_order(value, like).is_some() => {
            Ok(Value::Int((i64::from(cell.row) << 16) + i64::from(cell.col)))
        }
        Value::Member(member) if known_order(value, like).is_some() => {
            Ok(Value::Int(member.position.into()))
        }
        _ => Err(Fault::expected(&format!("something to compare with {}", like.quoted()), value)),
    }
}

/// Values of different kinds are simply unequal, but these pairs are always a slip.
fn check_comparable(a: &Value, b: &Value) -> Outcome<()> {
    let help = match (a, b) {
        (Value::Bool(_) | Value::Condition(_), Value::Int(_) | Value::Number(_)) => {
            "a condition is never a number: use it as it is, or write count(…)"
        }
        (Value::Type(_), Value::Int(_) | Value::Number(_) | Value::Text(_)) => {
            "to test membership, use `in` or `is`"
        }
        (Value::Piece(_), Value::Cell(_) | Value::Int(_) | Value::Number(_)) => {
            "to test membership, use `in`"
        }
        (Value::Collection(_), Value::Number(_) | Value::Condition(_)) => {
            "index the collection, or loop over it with `for`"
        }
        (Value::Collection(collection), Value::Int(_) | Value::Bool(_))
            if !collection.is_known() =>
        {
            "index the collection, or loop over it with `for`"
        }
        (Value::Function(_), _) => "a function is called with round brackets",
        _ => return Ok(()),
    };
    Err(Fault::mistake(format!("cannot compare {} with {}", describe(a), describe(b))).help(help))
}
