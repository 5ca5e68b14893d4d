//! Hashes of 128 bits, for sequences and for multisets.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

pub fn of(value: impl Hash) -> u128 {
    mix(BuildHasherDefault::<DefaultHasher>::default().hash_one(value).into())
}

/// Something that has a number, with its bounds.
#[inline]
pub fn of_range(number: u32, (min, max): (i64, i64)) -> u128 {
    pair(mix(number.into()), u128::from(min as u64) << 64 | u128::from(max as u64))
}

pub fn in_order(parts: impl IntoIterator<Item = u128>) -> u128 {
    parts.into_iter().fold(1, pair)
}

pub fn in_any_order(parts: impl IntoIterator<Item = u128>) -> u128 {
    mix(parts.into_iter().fold(0, u128::wrapping_add))
}

#[inline]
pub fn pair(first: u128, second: u128) -> u128 {
    mix(first.rotate_left(37) ^ second)
}

/// A permutation of the 128-bit numbers in which each bit affects all others.
#[inline]
pub fn mix(mut bits: u128) -> u128 {
    for _ in 0..3 {
        bits = (bits ^ bits >> 64)
            .wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645)
            .wrapping_add(1);
    }
    bits ^ bits >> 64
}
