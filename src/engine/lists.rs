//! Many short lists in one allocation.
//!
//! A puzzle has several lists for each literal and is often solved in a millisecond, so a `Vec`
//! for each would make the allocator the largest cost. A full list moves to the end of the pool
//! with twice the room, which wastes less than it holds.

use std::ops::Range;

use super::memory::Census;

const FIRST_CAPACITY: usize = 4;

pub struct Lists<T> {
    heads: Vec<Head>,
    /// The entries of all lists. [`Lists::range`] says where one list lies.
    pub pool: Vec<T>,
}

#[derive(Clone, Copy, Default)]
struct Head {
    start: u32,
    len: u32,
    capacity: u32,
}

impl<T: Copy> Lists<T> {
    pub fn new() -> Self {
        Lists { heads: Vec::new(), pool: Vec::new() }
    }

    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.heads);
        census.table(&mut self.pool);
    }

    /// Adds empty lists until there are `count`.
    pub fn grow_to(&mut self, count: usize) {
        if count > self.heads.len() {
            self.heads.resize(count, Head::default());
        }
    }

    /// Where a list lies in the pool. Pushing to other lists does not move it.
    #[inline]
    pub fn range(&self, list: usize) -> Range<usize> {
        let Head { start, len, .. } = self.heads[list];
        start as usize..start as usize + len as usize
    }

    /// As [`Lists::range`], for a list that may not have been added.
    #[inline]
    pub fn range_or_empty(&self, list: usize) -> Range<usize> {
        if list < self.heads.len() { self.range(list) } else { 0..0 }
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.pool[self.range(list)]
    }

    #[inline]
    pub fn get_mut(&mut self, list: usize) -> &mut [T] {
        let range = self.range(list);
        &mut self.pool[range]
    }

    #[inline]
    pub fn push(&mut self, list: usize, entry: T) {
        let head = &mut self.heads[list];
        if head.len == head.capacity {
            Self::relocate(head, &mut self.pool, entry);
        }
        self.pool[(head.start + head.len) as usize] = entry;
        head.len += 1;
    }

    #[inline]
    pub fn truncate(&mut self, list: usize, len: usize) {
        self.heads[list].len = len as u32;
    }

    /// Empties every list and gives up its room.
    pub fn clear(&mut self) {
        self.heads.fill(Head::default());
        self.pool.clear();
    }

    #[inline(never)]
    fn relocate(head: &mut Head, pool: &mut Vec<T>, filler: T) {
        let start = pool.len();
        if head.capacity == 0 {
            head.capacity = FIRST_CAPACITY as u32;
            pool.extend_from_slice(&[filler; FIRST_CAPACITY]);
        } else {
            head.capacity *= 2;
            pool.extend_from_within(head.start as usize..(head.start + head.len) as usize);
            pool.resize(start + head.capacity as usize, filler);
        }
        assert!(u32::try_from(pool.len()).is_ok(), "the lists outgrew their 32-bit offsets");
        head.start = start as u32;
    }
}
