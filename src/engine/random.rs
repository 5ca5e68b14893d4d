//! Random choices that a seed fixes on every platform and in every version.
//!
//! Ranges are drawn here, from 64 bits each, because `rand` does not promise to keep its streams.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(SplitMix64::seed_from_u64(seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn coin(&mut self) -> bool {
        self.bits() >> 63 == 1
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `low..=high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add_unsigned(((u128::from(self.bits()) * span) >> 64) as u64)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// SplitMix64's first outputs from 0 are `e220…`, `6e78…` and `06c4…`. The first is 0.8833 of
    /// 2⁶⁴, and the second 0.4315.
    #[test]
    fn a_seed_fixes_the_draws() {
        let mut random = Random::new(0);
        assert_eq!((random.below(1000), random.between(-50, 49)), (883, -7));
        assert_eq!(random.bits(), 0x06c4_5d18_8009_454f);
    }
}
