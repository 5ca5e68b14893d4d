//! Linear sums, and comparisons of them in one normal form.

use super::{Builder, Overflow, narrow};
use crate::model::{Linear, Node};
use crate::value::{Condition, Term};

/// A weighted sum in the making. Its parts may repeat, and may be constants or sums themselves.
#[derive(Debug, Clone, Default)]
pub struct Sum {
    pub terms: Vec<(i64, Term)>,
    pub conditions: Vec<(i64, Condition)>,
    pub constant: i128,
}

impl Sum {
    pub fn of(term: Term) -> Sum {
        Sum::default().plus(1, term)
    }

    /// How many of the conditions hold.
    pub fn counting(conditions: impl IntoIterator<Item = Condition>) -> Sum {
        Sum { conditions: conditions.into_iter().map(|each| (1, each)).collect(), ..Sum::default() }
    }

    pub fn plus(mut self, weight: i64, term: Term) -> Sum {
        self.terms.push((weight, term));
        self
    }

    pub fn plus_constant(mut self, constant: i64) -> Sum {
        self.constant += i128::from(constant);
        self
    }
}

impl Builder {
    pub fn linear(&mut self, sum: Sum) -> Result<Term, Overflow> {
        let linear = self.normalize(sum)?;
        self.linear_term(linear)
    }

    /// 1 where the condition holds, and 0 elsewhere.
    pub fn indicator(&mut self, condition: Condition) -> Term {
        self.count([condition])
    }

    pub fn count(&mut self, conditions: impl IntoIterator<Item = Condition>) -> Term {
        self.linear(Sum::counting(conditions)).expect("a count is small")
    }

    pub fn terms_equal(&mut self, a: Term, b: Term) -> Result<Condition, Overflow> {
        Ok(match (self.known(a), self.known(b)) {
            (_, Some(value)) => self.equals(a, value),
            (Some(value), _) => self.equals(b, value),
            _ => {
                let difference = self.linear(Sum::of(a.max(b)).plus(-1, a.min(b)))?;
                self.equals(difference, 0)
            }
        })
    }

    /// `a <= b`
    pub fn terms_ordered(&mut self, a: Term, b: Term) -> Result<Condition, Overflow> {
        Ok(match (self.known(a), self.known(b)) {
            (_, Some(value)) => self.at_most(a, value),
            (Some(value), _) => self.at_least(b, value),
            _ => {
                let difference = self.linear(Sum::of(a.max(b)).plus(-1, a.min(b)))?;
                if a > b { self.at_most(difference, 0) } else { self.at_least(difference, 0) }
            }
        })
    }

    pub(super) fn linear_equals(&mut self, term: Term, value: i64) -> Condition {
        let Some((core, scale, offset)) = self.core(term) else {
            return self.condition(Node::Equals(term, value));
        };
        let shifted = i128::from(value) - i128::from(offset);
        match narrow(shifted / i128::from(scale)) {
            Ok(value) if shifted % i128::from(scale) == 0 => self.equals(core, value),
            _ => Condition::FALSE,
        }
    }

    pub(super) fn linear_at_most(&mut self, term: Term, limit: i64) -> Condition {
        let Some((core, scale, offset)) = self.core(term) else {
            return self.condition(Node::AtMost(term, limit));
        };
        // The limit lies within the term's bounds, so what it becomes lies within the core's.
        let (room, step) = (i128::from(limit) - i128::from(offset), i128::from(scale).abs());
        let steps = if step == 1 { room } else { room.div_euclid(step) };
        if scale > 0 {
            self.at_most(core, steps as i64)
        } else {
            self.at_least(core, -steps as i64)
        }
    }

    /// The sole condition of a sum that is 1 or 0 as it holds or not.
    pub(super) fn as_indicator(&self, term: Term) -> Option<Condition> {
        let Node::Linear(linear) = self.node(term.node()) else { return None };
        match (&*linear.terms, &*linear.conditions, linear.constant) {
            ([], [(1, condition)], 0) => Some(*condition),
            ([], [(-1, condition)], 1) => Some(!*condition),
            _ => None,
        }
    }

    /// Writes a linear term as `scale * core + offset`, where the core has no constant, no common
    /// factor and a positive first weight. Of just two terms the later is positive, as in a difference
    /// of prefix sums. `None` if it is its own core.
    fn core(&mut self, term: Term) -> Option<(Term, i64, i64)> {
        let Node::Linear(linear) = self.node(term.node()) else { return None };
        let mut weights = linear
            .terms
            .iter()
            .map(|part| part.0)
            .chain(linear.conditions.iter().map(|part| part.0));
        let first = weights.next()?;
        let factor = weights.fold(first.unsigned_abs(), |factor, w| gcd(factor, w.unsigned_abs()));
        let leading = match (&*linear.terms, &*linear.conditions) {
            ([_, later], []) => later.0,
            _ => first,
        };
        let (scale, offset) = (i64::try_from(factor).ok()? * leading.signum(), linear.constant);
        if (scale, offset) == (1, 0) {
            return None;
        }
        let core = Linear {
            terms: divided(&linear.terms, scale)?,
            conditions: divided(&linear.conditions, scale)?,
            constant: 0,
        };
        Some((self.linear_term(core).ok()?, scale, offset))
    }

    fn linear_term(&mut self, linear: Linear) -> Result<Term, Overflow> {
        if let ([(1, term)], [], 0) = (&*linear.terms, &*linear.conditions, linear.constant) {
            return Ok(*term);
        }
        let terms = linear.terms.iter().map(|&(weight, term)| (weight, self.bounds(term)));
        let conditions = linear.conditions.iter().map(|&(weight, _)| (weight, (0, 1)));
        let (mut min, mut max) = (i128::from(linear.constant), i128::from(linear.constant));
        for (weight, (low, high)) in terms.chain(conditions) {
            let [a, b] = [low, high].map(|bound| i128::from(weight) * i128::from(bound));
            // Each part fits in 64 bits too, so that no sum of them overflows 128.
            min += i128::from(narrow(a.min(b))?);
            max += i128::from(narrow(a.max(b))?);
        }
        self.wide_term(Node::Linear(Box::new(linear)), min, max)
    }

    pub(super) fn normalize(&self, sum: Sum) -> Result<Linear, Overflow> {
        let Sum { mut terms, mut conditions, mut constant } = sum;
        let mut add = |weight: i64, value: i64| -> Result<(), Overflow> {
            constant =
                constant.checked_add(i128::from(weight) * i128::from(value)).ok_or(Overflow)?;
            Ok(())
        };
        // What is spelt out goes to the end, and its place is left with no weight.
        for place in 0..terms.len() {
            let (weight, term) = terms[place];
            match self.node(term.node()) {
                Node::Constant(value) => add(weight, *value)?,
                Node::Linear(inner) => {
                    add(weight, inner.constant)?;
                    extend_scaled(&mut terms, &inner.terms, weight)?;
                    extend_scaled(&mut conditions, &inner.conditions, weight)?;
                }
                _ => continue,
            }
            terms[place].0 = 0;
        }
        for (weight, condition) in &mut conditions {
            if condition.is_negated() {
                add(*weight, 1)?;
                (*weight, *condition) = (weight.checked_neg().ok_or(Overflow)?, !*condition);
            }
            if *condition == Condition::TRUE {
                add(std::mem::take(weight), 1)?;
            }
        }
        Ok(Linear {
            terms: merged(terms)?,
            conditions: merged(conditions)?,
            constant: narrow(constant)?,
        })
    }
}

fn extend_scaled<T: Copy>(
    into: &mut Vec<(i64, T)>,
    parts: &[(i64, T)],
    scale: i64,
) -> Result<(), Overflow> {
    for &(weight, part) in parts {
        into.push((weight.checked_mul(scale).ok_or(Overflow)?, part));
    }
    Ok(())
}

fn divided<T: Copy>(parts: &[(i64, T)], scale: i64) -> Option<Box<[(i64, T)]>> {
    let mut parts: Box<[_]> = parts.into();
    for (weight, _) in &mut parts {
        *weight = weight.checked_div(scale)?;
    }
    Some(parts)
}

/// Sorted, with each part once and no weight 0.
fn merged<T: Copy + Ord>(mut parts: Vec<(i64, T)>) -> Result<Box<[(i64, T)]>, Overflow> {
    if parts.is_empty() {
        return Ok(Box::default());
    }
    parts.sort_unstable_by_key(|part| part.1);
    let mut overflows = false;
    parts.dedup_by(|next, kept| {
        if next.1 == kept.1 {
            let (total, overflowed) = kept.0.overflowing_add(next.0);
            (kept.0, overflows) = (total, overflows || overflowed);
        }
        next.1 == kept.1
    });
    parts.retain(|part| part.0 != 0);
    if overflows { Err(Overflow) } else { Ok(parts.into()) }
}

fn gcd(a: u64, b: u64) -> u64 {
    if a == 1 || b == 0 { a } else { gcd(b, a % b) }
}
