//! Sliding-window sums: sums of weights under a form, for a whole row of positions at once.
//!
//! The loops are plain passes over slices of the narrowest integer that holds the sums, so that
//! the compiler vectorises them.

use std::ops::{BitAnd, BitOr, Not, Range};

/// A board and the forms that may lie on it. Cells are in reading order.
pub struct Layout<'a> {
    pub height: usize,
    pub width: usize,
    /// The cells of each form, down and across from the corner of its bounding box. None is empty.
    pub forms: Vec<Vec<(usize, usize)>>,
    pub holes: Option<&'a [bool]>,
    /// Sets of weights. The sum of any one set under any form fits in 64 bits.
    pub layers: Vec<&'a [i64]>,
}

pub(super) trait Weight:
    Copy
    + Ord
    + Send
    + Into<i64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + 'static
{
    const ZERO: Self;
    const MIN: Self;
    const MAX: Self;

    fn narrowed(weight: i64) -> Self;
    fn plus(self, other: Self) -> Self;
}

pub(super) struct Sheet<W> {
    width: usize,
    pub forms: Box<[Form]>,
    /// All ones on a hole. Empty if there are none.
    holes: Box<[W]>,
    layers: Box<[Box<[W]>]>,
    /// What the last scan found at each position: all ones if a hole is covered, and each sum.
    blocked: Vec<W>,
    sums: Box<[Vec<W>]>,
}

pub(super) struct Form {
    offsets: Box<[usize]>,
    /// How many rows and columns its corner can be in.
    pub tops: usize,
    pub lefts: usize,
}

impl<W: Weight> Sheet<W> {
    pub fn new(layout: &Layout<'_>) -> Self {
        let form = |cells: &Vec<(usize, usize)>| {
            let (down, across) =
                cells.iter().fold((0, 0), |far, at| (at.0.max(far.0), at.1.max(far.1)));
            Form {
                offsets: cells.iter().map(|&(down, across)| down * layout.width + across).collect(),
                tops: if across < layout.width { layout.height.saturating_sub(down) } else { 0 },
                lefts: layout.width.saturating_sub(across),
            }
        };
        let hole = |&is_hole: &bool| W::narrowed(-i64::from(is_hole));
        let layer = |weights: &&[i64]| weights.iter().map(|&weight| W::narrowed(weight)).collect();
        Sheet {
            width: layout.width,
            forms: layout.forms.iter().map(form).collect(),
            holes: layout.holes.unwrap_or_default().iter().map(hole).collect(),
            layers: layout.layers.iter().map(layer).collect(),
            blocked: Vec::new(),
            sums: vec![Vec::new(); layout.layers.len()].into(),
        }
    }

    /// Lays a form at each of `lefts` in a row, all of which are on the board. Returns whether it
    /// misses the holes at any of them.
    pub fn scan(&mut self, form: usize, top: usize, lefts: Range<usize>) -> bool {
        let (offsets, start) = (&self.forms[form].offsets, top * self.width + lefts.start);
        if !self.holes.is_empty() {
            gather(&mut self.blocked, &self.holes[start..], offsets, lefts.len(), W::bitor);
            if self.blocked.iter().fold(!W::ZERO, |all, &each| all & each) != W::ZERO {
                return false;
            }
        }
        for (sums, weights) in self.sums.iter_mut().zip(&self.layers) {
            gather(sums, &weights[start..], offsets, lefts.len(), W::plus);
        }
        true
    }

    /// The least and greatest sum of a layer in the last scan, off the holes.
    pub fn extremes(&self, layer: usize) -> (W, W) {
        let sums = self.sums[layer].iter();
        if self.holes.is_empty() {
            return sums.fold((W::MAX, W::MIN), |(min, max), &sum| (min.min(sum), max.max(sum)));
        }
        sums.zip(&self.blocked).fold((W::MAX, W::MIN), |(min, max), (&sum, &blocked)| {
            let or_else = |neutral: W| sum & !blocked | neutral & blocked;
            (min.min(or_else(W::MAX)), max.max(or_else(W::MIN)))
        })
    }

    #[inline]
    pub fn is_blocked(&self, position: usize) -> bool {
        self.blocked.get(position).is_some_and(|&blocked| blocked != W::ZERO)
    }

    #[inline]
    pub fn sum(&self, layer: usize, position: usize) -> i64 {
        self.sums[layer][position].into()
    }
}

/// Combines, for each of `count` positions, the cells at the offsets from it.
#[inline]
fn gather<W: Weight>(
    into: &mut Vec<W>,
    cells: &[W],
    offsets: &[usize],
    count: usize,
    combine: impl Fn(W, W) -> W,
) {
    into.clear();
    into.extend_from_slice(&cells[offsets[0]..][..count]);
    for &offset in &offsets[1..] {
        for (total, &cell) in into.iter_mut().zip(&cells[offset..][..count]) {
            *total = combine(*total, cell);
        }
    }
}

macro_rules! weights {
    ($($integer:ty),*) => {$(
        impl Weight for $integer {
            const ZERO: Self = 0;
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;

            #[inline]
            fn narrowed(weight: i64) -> Self {
                weight as Self
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}

weights!(i16, i32, i64);
