//! Integer variables, as propagators see them.
//!
//! A variable has *value literals* `[x = v]` for its whole domain, or a *chain* of order
//! literals `[x ≥ v]`, or both; each is made only when something asks for it. Every method here
//! works on either, unless it says that it needs value literals.

use std::ops::Not;

use super::memory::Census;
use super::order_lits::{NodeRef, OrderNode};
use super::{Because, Conflict, Lit, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntVar(pub(super) u32);

impl IntVar {
    /// The side that is `x` itself.
    #[inline]
    pub fn plain(self) -> Side {
        Side(self.0 << 1)
    }

    /// The side that is `!x`, whose lower bound is `!max(x)`.
    #[inline]
    pub fn mirrored(self) -> Side {
        !self.plain()
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A variable `x`, or its mirror image `!x`, which is `-1 - x` and so cannot overflow.
///
/// An upper bound is a lower bound of the mirror image, so code for lower bounds serves both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side(pub(super) u32);

impl Side {
    #[inline]
    pub fn var(self) -> IntVar {
        IntVar(self.0 >> 1)
    }

    #[inline]
    pub fn is_mirrored(self) -> bool {
        self.0 & 1 == 1
    }

    /// What this side is when its variable is `value`, and the other way round.
    #[inline]
    pub fn image(self, value: i64) -> i64 {
        if self.is_mirrored() { !value } else { value }
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        Side(self.0 ^ 1)
    }
}

#[derive(Default)]
pub(super) struct Integers {
    /// By side.
    pub bounds: Vec<Bound>,
    /// By variable: where its value literals lie in `value_lits`. Empty if it has none.
    pub spans: Vec<(u32, u32)>,
    pub value_lits: Vec<(i64, Lit)>,
    pub nodes: Vec<OrderNode>,
    /// By literal; it ends after the last order literal.
    pub node_of: Vec<NodeRef>,
    /// The order literal that was the bound of each raised side before.
    pub log: Vec<NodeRef>,
    /// The sides whose listeners have yet to hear that they rose.
    pub raised: Vec<Side>,
    /// Order literals made during search, with their level. Backtracking recycles those that no
    /// clause kept.
    pub temporary: Vec<(NodeRef, u32)>,
    /// Those that a clause did keep, and how many were still in use at the last recycling.
    pub learnt: Vec<NodeRef>,
    pub learnt_in_use: usize,
    /// The recyclings that came with no fact learnt since the one before.
    pub stalls: usize,
    pub spare: Vec<NodeRef>,
    /// The length of `temporary` when the current round of propagation began.
    pub round_start: usize,
}

/// The lower bound of a side.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub value: i64,
    /// The true order literal that says so, or `NONE` if the variable has no chain and `value` is
    /// unused.
    pub node: NodeRef,
    pub is_announced: bool,
}

impl Integers {
    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.bounds);
        census.table(&mut self.spans);
        census.table(&mut self.value_lits);
        census.table(&mut self.nodes);
        census.table(&mut self.node_of);
        census.table(&mut self.log);
        census.table(&mut self.temporary);
        census.table(&mut self.learnt);
        census.table(&mut self.spare);
    }
}

impl Store {
    pub fn int_count(&self) -> usize {
        self.integers.spans.len()
    }

    #[inline]
    pub fn min(&self, x: IntVar) -> i64 {
        self.lower(x.plain())
    }

    #[inline]
    pub fn max(&self, x: IntVar) -> i64 {
        !self.lower(x.mirrored())
    }

    #[inline]
    pub fn lower(&self, side: Side) -> i64 {
        let bound = &self.integers.bounds[side.index()];
        if bound.node == NodeRef::NONE { self.now().first_value(side) } else { bound.value }
    }

    #[inline]
    pub fn upper(&self, side: Side) -> i64 {
        !self.lower(!side)
    }

    /// The value of `x`, if it has only one left.
    #[inline]
    pub fn fixed(&self, x: IntVar) -> Option<i64> {
        let min = self.min(x);
        (min == self.max(x)).then_some(min)
    }

    #[inline]
    pub fn has_values(&self, x: IntVar) -> bool {
        !self.value_lits(x).is_empty()
    }

    /// Each value that `x` began with and its literal, ascending. Empty without value literals.
    #[inline]
    pub fn value_lits(&self, x: IntVar) -> &[(i64, Lit)] {
        let (start, end) = self.integers.spans[x.index()];
        &self.integers.value_lits[start as usize..end as usize]
    }

    /// `[x = value]`, which is [`Lit::FALSE`] outside the domain. Needs value literals.
    #[inline]
    pub fn value_lit(&self, x: IntVar, value: i64) -> Lit {
        let lits = self.value_lits(x);
        match lits.get(value.wrapping_sub(lits[0].0) as usize) {
            Some(&(found, lit)) if found == value => lit,
            _ => lits.binary_search_by_key(&value, |pair| pair.0).map_or(Lit::FALSE, |i| lits[i].1),
        }
    }

    /// The values that `x` has left, ascending. Needs value literals.
    pub fn values(&self, x: IntVar) -> impl DoubleEndedIterator<Item = i64> {
        debug_assert!(self.has_values(x));
        self.value_lits(x).iter().filter(|pair| !self.is_false(pair.1)).map(|pair| pair.0)
    }

    /// Concludes `x ≥ value`.
    #[inline]
    pub fn set_min<'a>(
        &mut self,
        x: IntVar,
        value: i64,
        why: impl Into<Because<'a>>,
    ) -> Result<(), Conflict> {
        self.raise(x.plain(), value, why)
    }

    /// Concludes `x ≤ value`.
    #[inline]
    pub fn set_max<'a>(
        &mut self,
        x: IntVar,
        value: i64,
        why: impl Into<Because<'a>>,
    ) -> Result<(), Conflict> {
        self.raise(x.mirrored(), !value, why)
    }

    /// Concludes `side ≥ value`.
    #[inline]
    pub fn raise<'a>(
        &mut self,
        side: Side,
        value: i64,
        why: impl Into<Because<'a>>,
    ) -> Result<(), Conflict> {
        if value <= self.lower(side) {
            Ok(())
        } else if self.has_order_lits(side.var()) {
            self.raise_by_order_lit(side, value, why.into())
        } else {
            self.remove_below(side, value, why.into())
        }
    }

    /// Concludes `x = value`.
    pub fn fix<'a>(
        &mut self,
        x: IntVar,
        value: i64,
        why: impl Into<Because<'a>>,
    ) -> Result<(), Conflict> {
        let why = why.into();
        if self.has_values(x) {
            return self.imply(self.value_lit(x, value), why);
        }
        self.set_min(x, value, why)?;
        self.set_max(x, value, why)
    }

    #[inline]
    pub(super) fn has_order_lits(&self, x: IntVar) -> bool {
        self.integers.bounds[x.plain().index()].node != NodeRef::NONE
    }

    fn remove_below(&mut self, side: Side, value: i64, why: Because<'_>) -> Result<(), Conflict> {
        let reason = self.reason(why);
        for index in 0..self.value_lits(side.var()).len() {
            let (candidate, lit) = self.value_lits(side.var())[index];
            if side.image(candidate) < value {
                self.enqueue(!lit, reason)?;
            }
        }
        Ok(())
    }
}
