//! Sets of integers, kept as ranges.

use std::sync::Arc;

/// Sorted inclusive ranges that neither meet nor touch. Cloning is cheap.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Domain(Arc<[(i64, i64)]>);

impl Domain {
    pub fn range(min: i64, max: i64) -> Self {
        Self::from_ranges([(min, max)])
    }

    pub fn from_values(values: impl IntoIterator<Item = i64>) -> Self {
        Self::from_ranges(values.into_iter().map(|value| (value, value)))
    }

    /// The ranges may overlap, be empty and come in any order.
    pub fn from_ranges(ranges: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|(min, max)| min <= max).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1.saturating_add(1);
            if joins {
                kept.1 = kept.1.max(next.1);
            }
            joins
        });
        Self(ranges.into())
    }

    pub fn ranges(&self) -> &[(i64, i64)] {
        &self.0
    }

    /// Its least and greatest value, unless it is empty.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    /// Saturates at `u64::MAX`.
    pub fn size(&self) -> u64 {
        let sizes = self.0.iter().map(|&(min, max)| max.abs_diff(min).saturating_add(1));
        sizes.fold(0, u64::saturating_add)
    }

    pub fn contains(&self, value: i64) -> bool {
        let next = self.0.partition_point(|&(_, max)| max < value);
        self.0.get(next).is_some_and(|&(min, _)| min <= value)
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|&(min, max)| min..=max)
    }

    pub fn intersection(&self, other: &Domain) -> Domain {
        let (mut mine, mut theirs) = (self.ranges(), other.ranges());
        let mut common = Vec::new();
        while let (Some(a), Some(b)) = (mine.first(), theirs.first()) {
            common.push((a.0.max(b.0), a.1.min(b.1)));
            if a.1 < b.1 {
                mine = &mine[1..];
            } else {
                theirs = &theirs[1..];
            }
        }
        Self::from_ranges(common)
    }

    pub fn complement(&self) -> Domain {
        let mut gaps = Vec::new();
        let mut start = Some(i64::MIN);
        for &(min, max) in self.ranges() {
            gaps.extend(start.zip(min.checked_sub(1)));
            start = max.checked_add(1);
        }
        gaps.extend(start.map(|start| (start, i64::MAX)));
        Self::from_ranges(gaps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touching_ranges_merge() {
        let domain = Domain::from_ranges([(5, 7), (1, 2), (3, 3), (9, 8), (6, 6)]);
        assert_eq!(domain.ranges(), [(1, 3), (5, 7)]);
        assert_eq!(domain.size(), 6);
    }

    #[test]
    fn set_operations_reach_the_ends_of_the_integers() {
        let domain = Domain::from_ranges([(i64::MIN, -1), (4, 4)]);
        assert_eq!(domain.complement().ranges(), [(0, 3), (5, i64::MAX)]);
        assert_eq!(domain.intersection(&Domain::range(-2, 9)).ranges(), [(-2, -1), (4, 4)]);
        assert_eq!(domain.intersection(&domain.complement()).bounds(), None);
    }
}
