//! `+ - * / div mod`, exact on known and unknown numbers alike.

use super::Evaluator;
use crate::compile::code::{Expr, ExprKind, Operator, Site};
use crate::compile::fault::{Fault, Outcome};
use crate::model::{Overflow, Sum, floor_division};
use crate::value::{Condition, Number, Value};

/// How deep [`Evaluator::plain_int`] looks. A miss is looked at again one level further in.
const PLAIN_DEPTH: u32 = 6;

impl Evaluator<'_> {
    /// The value of arithmetic on names and numbers that are all known, without making a [`Value`]
    /// for each step. Indices are mostly such. Anything else, errors too, is left to `eval`.
    #[inline]
    pub(super) fn plain_int(&mut self, expr: &Expr) -> Option<i64> {
        self.plain_int_within(expr, PLAIN_DEPTH)
    }

    #[inline]
    fn plain_int_within(&mut self, expr: &Expr, depth: u32) -> Option<i64> {
        match &expr.kind {
            ExprKind::Binary(operator, operands) if depth > 0 => {
                self.plain_operation(*operator, operands, depth - 1)
            }
            _ => self.stored(expr)?.as_int(),
        }
    }

    fn plain_operation(
        &mut self,
        operator: Operator,
        [a, b]: &[Expr; 2],
        depth: u32,
    ) -> Option<i64> {
        use Operator::{Add, Divide, Multiply, Quotient, Remainder, Subtract};
        if !matches!(operator, Add | Subtract | Multiply | Divide | Quotient | Remainder) {
            return None;
        }
        let (a, b) = (self.plain_int_within(a, depth)?, self.plain_int_within(b, depth)?);
        self.steps += 1;
        known(operator, a, b).ok()
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        values: [&Value; 2],
        sites: [Site; 2],
    ) -> Outcome<Value> {
        match (operator, values) {
            (_, [Value::Int(a), Value::Int(b)]) => return known(operator, *a, *b).map(Value::Int),
            (Operator::Subtract, [number @ Value::Number(_), Value::Int(0)]) => {
                return Ok(number.clone());
            }
            _ => {}
        }
        let a = self.number(values[0]).map_err(|fault| fault.at(sites[0]))?;
        let b = self.number(values[1]).map_err(|fault| fault.at(sites[1]))?;
        let builder = &mut self.builder;
        let mut defined = builder.and(a.defined, b.defined);
        if matches!(operator, Operator::Divide | Operator::Quotient | Operator::Remainder) {
            if *values[1] == Value::Int(0) {
                return Err(by_zero());
            }
            let is_zero = builder.equals(b.term, 0);
            let is_exact = match operator {
                Operator::Divide => {
                    let remainder = builder.remainder(a.term, b.term);
                    builder.equals(remainder, 0)
                }
                _ => Condition::TRUE,
            };
            defined = builder.all([defined, !is_zero, is_exact]);
        }
        let term = match operator {
            Operator::Add => builder.linear(Sum::of(a.term).plus(1, b.term))?,
            Operator::Subtract => builder.linear(Sum::of(a.term).plus(-1, b.term))?,
            Operator::Multiply => builder.product(a.term, b.term)?,
            Operator::Remainder => builder.remainder(a.term, b.term),
            _ => builder.quotient(a.term, b.term)?,
        };
        Ok(Value::Number(Number { term, defined }))
    }
}

#[inline]
fn known(operator: Operator, a: i64, b: i64) -> Outcome<i64> {
    let result = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        _ if b == 0 => return Err(by_zero()),
        _ => match (operator, floor_division(a, b)) {
            (Operator::Remainder, (_, remainder)) => Some(remainder),
            (Operator::Quotient, (quotient, _)) | (_, (quotient, 0)) => quotient.try_into().ok(),
            _ => {
                let message = format!("{a} / {b} is not a whole number");
                return Err(Fault::undefined(message).help("`/` is exact; `div` rounds down"));
            }
        },
    };
    result.ok_or_else(|| Overflow.into())
}

fn by_zero() -> Fault {
    Fault::undefined("division by zero")
}
