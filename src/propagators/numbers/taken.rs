//! The values that a sweep for Hall intervals has handed out: as bits where they lie close, and
//! otherwise as a list of blocks. Variables come in ascending order of their upper bounds.

/// Consecutive values, with both ends.
pub type Block = (i64, i64);

pub trait Taken {
    /// Takes the least free value in `min..=max`, and notes a Hall interval if that leaves none
    /// free. It returns the Hall interval that held `min` before, if any did; or, if no value was
    /// free, the block of taken values that holds them all, as an error.
    fn take(&mut self, min: i64, max: i64) -> Result<Option<Block>, Block>;
}

/// For values from `base` to `base + Bits::WIDEST`.
pub struct Bits {
    base: i64,
    taken: u128,
    halls: u128,
}

/// The maximal blocks of taken values, and the Hall intervals, both ascending.
#[derive(Default)]
pub struct Blocks {
    taken: Vec<Block>,
    halls: Vec<Block>,
}

impl Bits {
    pub const WIDEST: u64 = 126;

    pub fn new(base: i64) -> Bits {
        Bits { base, taken: 0, halls: 0 }
    }

    /// The run of bits of `set` around one that it has.
    fn run_around(set: u128, place: u32) -> (u32, u32) {
        (
            place + 1 - (set << (127 - place)).leading_ones(),
            place + (set >> place).trailing_ones() - 1,
        )
    }

    fn block_around(&self, set: u128, place: u32) -> Block {
        let (first, last) = Self::run_around(set, place);
        (self.base + i64::from(first), self.base + i64::from(last))
    }
}

impl Taken for Bits {
    #[inline]
    fn take(&mut self, min: i64, max: i64) -> Result<Option<Block>, Block> {
        let (low, high) = ((min - self.base) as u32, (max - self.base) as u32);
        let (lowest, end) = (1u128 << low, 2u128 << high);
        let free = !self.taken & (end - lowest);
        if free == 0 {
            return Err(self.block_around(self.taken, low));
        }
        let hall = (self.halls & lowest != 0).then(|| self.block_around(self.halls, low));
        self.taken |= free & free.wrapping_neg();
        if free & (free - 1) == 0 {
            self.halls |= end - (1 << Self::run_around(self.taken, high).0);
        }
        Ok(hall)
    }
}

impl Blocks {
    pub fn clear(&mut self) {
        self.taken.clear();
        self.halls.clear();
    }
}

impl Taken for Blocks {
    fn take(&mut self, min: i64, max: i64) -> Result<Option<Block>, Block> {
        let Blocks { taken, halls } = self;
        let place = taken.partition_point(|block| block.1 < min.saturating_sub(1));
        match taken.get_mut(place) {
            Some(block) if block.0 <= min && block.1 >= max => return Err(*block),
            Some(block) if block.0 <= min => block.1 += 1,
            _ => taken.insert(place, (min, min)),
        }
        if taken.get(place + 1).is_some_and(|next| next.0 - 1 == taken[place].1) {
            taken[place].1 = taken.remove(place + 1).1;
        }
        let hall = halls.get(halls.partition_point(|hall| hall.1 < min));
        let hall = hall.copied().filter(|hall| hall.0 <= min);
        if taken[place].1 == max {
            halls.truncate(halls.partition_point(|hall| hall.1 < taken[place].0));
            halls.push(taken[place]);
        }
        Ok(hall)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;

    #[test]
    fn bits_and_blocks_agree() {
        let mut random = Random::new(1);
        for round in 0..3000 {
            let (base, width) = (random.between(-9, 9), [5, 20, Bits::WIDEST as i64][round % 3]);
            let span = |_| {
                let min = base + random.between(0, width);
                (min, (min + random.between(0, 4)).min(base + width))
            };
            let mut spans: Vec<Block> = (0..width).map(span).collect();
            spans.sort_by_key(|span| span.1);
            let (mut bits, mut blocks) = (Bits::new(base), Blocks::default());
            for (min, max) in spans {
                assert_eq!(bits.take(min, max), blocks.take(min, max));
            }
        }
    }
}
