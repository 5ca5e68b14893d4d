//! Trailed (reversible) state: state that backtracking restores, so that a propagator holds only
//! its own reasoning.
//!
//! A handle names cells of the [`Store`]. Writing one logs its old value, except at the root.

use std::marker::PhantomData;

use super::memory::Census;
use super::{Engine, Lit, Store};

/// A value that fits a trailed cell.
pub trait Word: Copy {
    fn to_word(self) -> u64;
    fn from_word(word: u64) -> Self;
}

/// One value that backtracking restores. Use [`Store::get`] and [`Store::set`].
#[derive(Clone, Copy, Debug)]
pub struct Trailed<T>(u32, PhantomData<T>);

/// A row of trailed values: `store.get(array.at(i))`.
#[derive(Clone, Copy, Debug)]
pub struct TrailedArray<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

impl<T> TrailedArray<T> {
    #[inline]
    pub fn at(self, index: usize) -> Trailed<T> {
        debug_assert!(index < self.len as usize);
        Trailed(self.start + index as u32, PhantomData)
    }
}

impl Engine {
    pub fn trailed<T: Word>(&mut self, initial: T) -> Trailed<T> {
        self.trailed_array([initial]).at(0)
    }

    pub fn trailed_array<T: Word>(
        &mut self,
        initial: impl IntoIterator<Item = T>,
    ) -> TrailedArray<T> {
        self.store.cells.allocate(initial)
    }
}

impl Store {
    #[inline]
    pub fn get<T: Word>(&self, cell: Trailed<T>) -> T {
        T::from_word(self.cells.words[cell.0 as usize])
    }

    #[inline]
    pub fn set<T: Word>(&mut self, cell: Trailed<T>, value: T) {
        let old = std::mem::replace(&mut self.cells.words[cell.0 as usize], value.to_word());
        if !self.at_root() {
            self.cells.log.push((cell.0, old));
        }
    }

    /// Adds `amount` to a cell and returns the sum.
    #[inline]
    pub fn add<T: Word + std::ops::Add<Output = T>>(&mut self, cell: Trailed<T>, amount: T) -> T {
        let sum = self.get(cell) + amount;
        self.set(cell, sum);
        sum
    }
}

#[derive(Default)]
pub(super) struct Cells {
    words: Vec<u64>,
    log: Vec<(u32, u64)>,
}

impl Cells {
    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.words);
        census.table(&mut self.log);
    }

    pub fn allocate<T: Word>(&mut self, initial: impl IntoIterator<Item = T>) -> TrailedArray<T> {
        let cells = &mut self.words;
        let start = cells.len();
        cells.extend(initial.into_iter().map(T::to_word));
        TrailedArray { start: start as u32, len: (cells.len() - start) as u32, item: PhantomData }
    }

    pub fn mark(&self) -> u32 {
        self.log.len() as u32
    }

    pub fn undo_to(&mut self, mark: u32) {
        for (cell, old) in self.log.drain(mark as usize..).rev() {
            self.words[cell as usize] = old;
        }
    }
}

macro_rules! integer_words {
    ($($integer:ty),*) => {$(
        impl Word for $integer {
            #[inline]
            fn to_word(self) -> u64 {
                self as u64
            }

            #[inline]
            fn from_word(word: u64) -> Self {
                word as Self
            }
        }
    )*};
}

integer_words!(u8, u32, i32, u64, i64, usize);

impl Word for bool {
    #[inline]
    fn to_word(self) -> u64 {
        self.into()
    }

    #[inline]
    fn from_word(word: u64) -> bool {
        word != 0
    }
}

impl Word for Lit {
    #[inline]
    fn to_word(self) -> u64 {
        self.0.into()
    }

    #[inline]
    fn from_word(word: u64) -> Lit {
        Lit(word as u32)
    }
}
