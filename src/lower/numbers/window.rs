//! Bit-set domains: domains as the bits of one word, for terms that all lie within 64 values.

use super::Facts;
use crate::value::Term;

#[derive(Clone, Copy)]
pub struct Window {
    /// The value of the first bit.
    pub base: i64,
}

impl Window {
    pub fn around(facts: &Facts<'_>, terms: &[Term]) -> Option<Window> {
        let bounds = terms.iter().map(|&term| facts.bounds(term));
        let (base, max) = bounds.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
        (max.abs_diff(base) < 64).then_some(Window { base })
    }

    #[inline]
    pub fn values_of(self, facts: &Facts<'_>, term: Term) -> u64 {
        let bits = |(low, high): (i64, i64)| {
            u64::MAX << (low - self.base) & u64::MAX >> (63 - (high - self.base))
        };
        match facts.as_bits(term) {
            Some(set) => set << (facts.bounds(term).0 - self.base),
            None => facts.ranges(term).map(bits).fold(0, |all, range| all | range),
        }
    }

    pub fn exclude(self, facts: &mut Facts<'_>, term: Term, mut values: u64) {
        while values != 0 {
            let first = values.trailing_zeros();
            let last = first + (values >> first).trailing_ones() - 1;
            facts.exclude(term, self.base + i64::from(first), self.base + i64::from(last));
            values &= !(u64::MAX >> (63 - last));
        }
    }
}
