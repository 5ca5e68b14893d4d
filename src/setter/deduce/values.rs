//! The values that a node may still take, small enough to copy.

/// Gaps are kept among this many values from the least. Further ones are forgotten, which only
/// weakens what is deduced.
const WINDOW: u64 = u128::BITS as u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Values {
    pub min: i64,
    pub max: i64,
    /// Bit `i` stands for `min + i`.
    bits: u128,
}

impl Values {
    pub const NONE: Values = Values { min: 1, max: 0, bits: 0 };

    pub fn range(min: i64, max: i64) -> Values {
        Values::trimmed(min, max, u128::MAX)
    }

    pub fn only(value: i64) -> Values {
        Values { min: value, max: value, bits: 1 }
    }

    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub fn fixed(self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    /// Whether any gap in it can be kept.
    pub fn is_narrow(self) -> bool {
        self.max.abs_diff(self.min) < WINDOW
    }

    pub fn has_gaps(self) -> bool {
        self != Values::range(self.min, self.max)
    }

    /// Saturates.
    pub fn size(self) -> u64 {
        let beyond = self.max.abs_diff(self.min).saturating_sub(WINDOW - 1);
        beyond.saturating_add(self.bits.count_ones().into())
    }

    pub fn contains(self, value: i64) -> bool {
        self.min <= value && value <= self.max && self.bits_from(value) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = i64> + Clone {
        (self.min..=self.max).filter(move |&value| self.contains(value))
    }

    pub fn and(self, other: Values) -> Values {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        Values::trimmed(min, max, self.bits_from(min) & other.bits_from(min))
    }

    /// It may hold more than the two do, if it is not narrow.
    pub fn or(self, other: Values) -> Values {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (min, max) = (self.min.min(other.min), self.max.max(other.max));
        if max.abs_diff(min) >= WINDOW {
            return Values::range(min, max);
        }
        Values { min, max, bits: self.bits << (self.min - min) | other.bits << (other.min - min) }
    }

    pub fn without(self, low: i64, high: i64) -> Values {
        match (low <= self.min, high >= self.max) {
            _ if high < self.min || low > self.max || low > high => self,
            (true, true) => Values::NONE,
            (true, false) => Values::trimmed(high + 1, self.max, self.bits_from(high + 1)),
            (false, true) => Values::trimmed(self.min, low - 1, self.bits),
            (false, false) => {
                let from = |value: i64| u128::MAX.unbounded_shl(self.offset(value));
                Values { bits: self.bits & (!from(low) | from(high + 1)), ..self }
            }
        }
    }

    /// A bit for each of its values in the window from `base`.
    pub fn mask(self, base: i64) -> u128 {
        match self.min >= base {
            true => self.bits.unbounded_shl(self.min.abs_diff(base).min(WINDOW) as u32),
            false if self.max < base => 0,
            false => self.bits_from(base) & Values::range(base, self.max).bits,
        }
    }

    /// The values from 0 that have a bit.
    pub fn of_mask(bits: u128) -> Values {
        Values::trimmed(0, WINDOW as i64 - 1, bits)
    }

    /// Each value with `offset` added, unless that overflows.
    pub fn shifted(self, offset: i64) -> Option<Values> {
        let (min, max) = (self.min.checked_add(offset)?, self.max.checked_add(offset)?);
        Some(Values { min, max, ..self })
    }

    /// Its values as ranges that do not touch, ascending.
    pub fn ranges(self) -> Vec<(i64, i64)> {
        let holes = self.gaps().filter(|gap| self.min < gap.0 && gap.1 < self.max).map(|gap| gap.0);
        let starts = [self.min].into_iter().chain(holes.clone().map(|hole| hole + 1));
        let ends = holes.map(|hole| hole - 1).chain([self.max]);
        starts.zip(ends).filter(|(start, end)| start <= end).collect()
    }

    /// The ranges of the integers that it lacks, ascending.
    pub fn gaps(self) -> impl Iterator<Item = (i64, i64)> + Clone {
        let last = self.max.min(self.min.saturating_add_unsigned(WINDOW));
        let holes = (self.min..last).filter(move |&value| !self.contains(value));
        let below = self.min.checked_sub(1).map(|high| (i64::MIN, high));
        let above = self.max.checked_add(1).map(|low| (low, i64::MAX));
        below.into_iter().chain(holes.map(|hole| (hole, hole))).chain(above)
    }

    fn offset(self, value: i64) -> u32 {
        value.abs_diff(self.min).min(WINDOW) as u32
    }

    /// For a `base` that is not below its least value. Bits past its greatest mean nothing.
    fn bits_from(self, base: i64) -> u128 {
        !(!self.bits).unbounded_shr(self.offset(base))
    }

    fn trimmed(min: i64, max: i64, mut bits: u128) -> Values {
        let span = max.abs_diff(min);
        if span < WINDOW {
            bits &= u128::MAX >> (WINDOW - 1 - span);
        }
        let skipped = bits.trailing_zeros();
        match bits {
            _ if min > max => Values::NONE,
            0 if span < WINDOW => Values::NONE,
            _ if span < WINDOW => Values {
                min: min + i64::from(skipped),
                max: min + i64::from(bits.ilog2()),
                bits: bits >> skipped,
            },
            _ if skipped == 0 => Values { min, max, bits },
            _ => Values::trimmed(min + i64::from(skipped), max, !(!bits).unbounded_shr(skipped)),
        }
    }
}

impl FromIterator<i64> for Values {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Values {
        values.into_iter().map(Values::only).fold(Values::NONE, Values::or)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_sets_are_exact() {
        let odd = Values::from_iter([1, 3, 5, 7]);
        assert!(odd.and(Values::range(2, 6)).iter().eq([3, 5]));
        assert!(odd.without(3, 5).or(Values::only(-2)).iter().eq([-2, 1, 7]));
        assert!(odd.and(Values::from_iter([2, 4])).is_empty());
        assert!(odd.without(5, 9).gaps().eq([(i64::MIN, 0), (2, 2), (4, i64::MAX)]));
    }

    #[test]
    fn wide_sets_forget_only_far_gaps() {
        let wide = Values::range(0, 1000).without(5, 5).without(500, 500);
        assert_eq!((wide.contains(5), wide.contains(500), wide.size()), (false, true, 1000));
        assert_eq!(wide.without(0, 4).min, 6);
        assert_eq!(Values::range(0, 200).without(1, 127).without(0, 0), Values::range(128, 200));
        assert_eq!(Values::range(i64::MIN, i64::MAX).and(wide), wide);
    }
}
