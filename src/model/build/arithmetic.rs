//! Terms that are not linear.

use super::{Builder, Overflow, Sum};
use crate::model::Node;
use crate::model::assignment::floor_division;
use crate::value::{Condition, Term};

impl Builder {
    pub fn product(&mut self, a: Term, b: Term) -> Result<Term, Overflow> {
        for (factor, other) in [(a, b), (b, a)] {
            if let Some(weight) = self.known(factor) {
                return self.linear(Sum::default().plus(weight, other));
            }
        }
        // With its weight outside, `2 * x * x` is seen to hold a square.
        for (factor, other) in [(a, b), (b, a)] {
            if let Node::Linear(linear) = self.node(factor.node())
                && let (&[(weight, term)], [], 0) =
                    (&*linear.terms, &*linear.conditions, linear.constant)
                && term == other
            {
                let square = self.product(term, term)?;
                return self.linear(Sum::default().plus(weight, square));
            }
        }
        let (min, max) =
            extremes(ends(self.bounds(a)).flat_map(|x| ends(self.bounds(b)).map(move |y| x * y)));
        let min = if a == b { min.max(0) } else { min };
        self.wide_term(Node::Product(a.min(b), a.max(b)), min, max)
    }

    /// Rounds down. Where the divisor is 0 the result is some number; the caller guards against that.
    pub fn quotient(&mut self, dividend: Term, divisor: Term) -> Result<Term, Overflow> {
        let divisor = self.never_zero(divisor);
        if self.known(divisor) == Some(1) {
            return Ok(dividend);
        }
        let ((low, high), (least, most)) = (self.bounds(dividend), self.bounds(divisor));
        let divisors =
            [least, most, -1, 1].into_iter().filter(|&d| d != 0 && (least..=most).contains(&d));
        let (min, max) =
            extremes(divisors.flat_map(|d| [low, high].map(|n| floor_division(n, d).0)));
        self.wide_term(Node::Quotient(dividend, divisor), min, max)
    }

    /// Has the divisor's sign. Where the divisor is 0 the result is some number.
    pub fn remainder(&mut self, dividend: Term, divisor: Term) -> Term {
        let divisor = self.never_zero(divisor);
        if let (Some(dividend), Some(divisor)) = (self.known(dividend), self.known(divisor)) {
            return self.constant(floor_division(dividend, divisor).1);
        }
        let (least, most) = self.bounds(divisor);
        self.term(Node::Remainder(dividend, divisor), least.min(-1) + 1, most.max(1) - 1)
    }

    pub fn abs(&mut self, term: Term) -> Result<Term, Overflow> {
        match self.bounds(term) {
            (0.., _) => Ok(term),
            (_, ..=0) => self.linear(Sum::default().plus(-1, term)),
            (min, max) => self.wide_term(Node::Abs(term), 0, (-i128::from(min)).max(max.into())),
        }
    }

    /// The least of one or more terms.
    pub fn min(&mut self, mut terms: Vec<Term>) -> Term {
        let min = terms.iter().map(|&term| self.bounds(term).0).fold(i64::MAX, i64::min);
        let max = terms.iter().map(|&term| self.bounds(term).1).fold(i64::MAX, i64::min);
        terms.retain(|&term| self.bounds(term).0 <= max);
        self.extreme(terms, Node::Min, min, max)
    }

    /// The greatest of one or more terms.
    pub fn max(&mut self, mut terms: Vec<Term>) -> Term {
        let min = terms.iter().map(|&term| self.bounds(term).0).fold(i64::MIN, i64::max);
        let max = terms.iter().map(|&term| self.bounds(term).1).fold(i64::MIN, i64::max);
        terms.retain(|&term| self.bounds(term).1 >= min);
        self.extreme(terms, Node::Max, min, max)
    }

    /// The term, or the nearer end of the range where it lies outside.
    pub fn clamp(&mut self, mut term: Term, min: i64, max: i64) -> Term {
        if self.bounds(term).0 < min {
            let floor = self.constant(min);
            term = self.max(vec![term, floor]);
        }
        if self.bounds(term).1 > max {
            let ceiling = self.constant(max);
            term = self.min(vec![term, ceiling]);
        }
        term
    }

    /// The option at an index whose bounds lie within the options.
    pub fn element(&mut self, index: Term, options: Vec<Term>) -> Term {
        let (first, last) = self.bounds(index);
        let reachable = &options[first as usize..=last as usize];
        if reachable.iter().all(|&option| option == reachable[0]) {
            return reachable[0];
        }
        if let Some(table) = options.iter().map(|&option| self.known(option)).collect() {
            return self.lookup(index, table);
        }
        let min = reachable.iter().map(|&option| self.bounds(option).0).fold(i64::MAX, i64::min);
        let max = reachable.iter().map(|&option| self.bounds(option).1).fold(i64::MIN, i64::max);
        self.term(Node::Element(index, options.into()), min, max)
    }

    /// The entry at an index whose bounds lie within the table.
    pub fn lookup(&mut self, index: Term, table: Vec<i64>) -> Term {
        let (first, last) = self.bounds(index);
        if let Node::Lookup(inner_index, inner) = self.node(index.node()) {
            let composed =
                inner.iter().map(|&position| table[position.clamp(first, last) as usize]);
            return self.lookup(*inner_index, composed.collect());
        }
        let reachable = &table[first as usize..=last as usize];
        let (min, max) = extremes(reachable.iter().map(|&value| value.into()));
        if min == max {
            return self.constant(reachable[0]);
        }
        let step = reachable[1].checked_sub(reachable[0]);
        let is_even = reachable.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == step);
        if let Some(step) = step.filter(|_| is_even) {
            let constant = i128::from(reachable[0]) - i128::from(step) * i128::from(first);
            if let Ok(line) = self.linear(Sum { constant, ..Sum::default().plus(step, index) }) {
                return line;
            }
        }
        self.term(Node::Lookup(index, table.into()), min as i64, max as i64)
    }

    pub fn if_else_term(&mut self, test: Condition, then: Term, otherwise: Term) -> Term {
        let index = self.indicator(test);
        self.element(index, vec![otherwise, then])
    }

    fn never_zero(&mut self, divisor: Term) -> Term {
        let (is_zero, one) = (self.equals(divisor, 0), self.constant(1));
        self.if_else_term(is_zero, one, divisor)
    }

    fn extreme(
        &mut self,
        mut terms: Vec<Term>,
        node: fn(Box<[Term]>) -> Node,
        min: i64,
        max: i64,
    ) -> Term {
        terms.sort_unstable();
        terms.dedup();
        if let [only] = terms[..] { only } else { self.term(node(terms.into()), min, max) }
    }
}

fn ends((min, max): (i64, i64)) -> impl Iterator<Item = i128> {
    [min.into(), max.into()].into_iter()
}

fn extremes(values: impl Iterator<Item = i128>) -> (i128, i128) {
    values.fold((i128::MAX, i128::MIN), |(min, max), value| (min.min(value), max.max(value)))
}
