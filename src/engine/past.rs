//! The assignment as it was, which is what a lazy explanation may look at.

use super::{IntVar, Lit, Side, Store};

/// A read-only view that hides every assignment from some point of the trail on.
///
/// The `explain_…` methods push literals that were true then, and that together imply a fact.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    store: &'a Store,
    end: u32,
}

impl Store {
    /// A view that hides nothing, for building a reason on the spot.
    #[inline]
    pub fn now(&self) -> Past<'_> {
        Past { store: self, end: self.trail.len() as u32 }
    }
}

impl<'a> Past<'a> {
    /// The literal that is being explained, or `None` for a conflict.
    pub fn conclusion(self) -> Option<Lit> {
        self.store.trail.get(self.end as usize).copied()
    }

    /// If the conclusion is an upper bound on `side`: the least value that it rules out.
    pub fn first_ruled_out(self, side: Side) -> Option<i64> {
        let integers = &self.store.integers;
        let node = integers.node(integers.node_of(!self.conclusion()?)?);
        (node.side == side).then_some(node.bound)
    }

    /// The view from just before the assigned literal `lit`.
    #[inline]
    pub fn before(self, lit: Lit) -> Past<'a> {
        Past { end: self.end.min(self.store.position(lit)), ..self }
    }

    #[inline]
    pub fn is_true(self, lit: Lit) -> bool {
        self.store.is_true(lit) && self.store.position(lit) < self.end
    }

    #[inline]
    pub fn is_false(self, lit: Lit) -> bool {
        self.is_true(!lit)
    }

    #[inline]
    pub fn is_open(self, lit: Lit) -> bool {
        self.store.is_open(lit) || self.store.position(lit) >= self.end
    }

    /// Whether `lit` is true at the root, so that it costs a reason nothing.
    #[inline]
    pub fn is_fact(self, lit: Lit) -> bool {
        self.store.is_fact(lit)
    }

    /// The place on the trail of an assigned literal: lower is earlier.
    #[inline]
    pub fn position(self, lit: Lit) -> u32 {
        self.store.position(lit)
    }

    /// See [`Store::value_lits`].
    #[inline]
    pub fn value_lits(self, x: IntVar) -> &'a [(i64, Lit)] {
        self.store.value_lits(x)
    }

    /// See [`Store::value_lit`].
    #[inline]
    pub fn value_lit(self, x: IntVar, value: i64) -> Lit {
        self.store.value_lit(x, value)
    }

    #[inline]
    pub fn min(self, x: IntVar) -> i64 {
        self.lower(x.plain())
    }

    #[inline]
    pub fn max(self, x: IntVar) -> i64 {
        !self.lower(x.mirrored())
    }

    /// The lower bound then. It may be tighter than the one that the propagator saw.
    pub fn lower(self, side: Side) -> i64 {
        if !self.store.has_order_lits(side.var()) {
            return self.first_value(side);
        }
        let integers = &self.store.integers;
        let mut node = integers.node(integers.bounds[side.index()].node);
        while !self.is_true(node.lit) {
            node = integers.node(node.weaker);
        }
        node.bound
    }

    /// Explains `x ≥ value`.
    #[inline]
    pub fn explain_min(self, x: IntVar, value: i64, reason: &mut Vec<Lit>) {
        self.explain_lower(x.plain(), value, reason);
    }

    /// Explains `x ≤ value`.
    #[inline]
    pub fn explain_max(self, x: IntVar, value: i64, reason: &mut Vec<Lit>) {
        self.explain_lower(x.mirrored(), !value, reason);
    }

    /// Explains `x = value`.
    pub fn explain_value(self, x: IntVar, value: i64, reason: &mut Vec<Lit>) {
        if self.store.has_values(x) && self.is_true(self.value_lit(x, value)) {
            reason.push(self.value_lit(x, value));
        } else {
            self.explain_min(x, value, reason);
            self.explain_max(x, value, reason);
        }
    }

    /// Explains `side ≥ value` as weakly as it can. Returns the bound that the literals do imply,
    /// which may be higher.
    pub fn explain_lower(self, side: Side, value: i64, reason: &mut Vec<Lit>) -> i64 {
        if self.store.has_order_lits(side.var()) {
            let (lit, bound) = self.weakest_node(side, value);
            reason.push(lit);
            return bound;
        }
        let lits = self.value_lits(side.var()).iter();
        reason.extend(lits.filter(|pair| side.image(pair.0) < value).map(|pair| !pair.1));
        value
    }

    /// The weakest true order literal that implies `side ≥ value`.
    pub(super) fn witness(self, side: Side, value: i64) -> Lit {
        self.weakest_node(side, value).0
    }

    fn weakest_node(self, side: Side, value: i64) -> (Lit, i64) {
        let integers = &self.store.integers;
        let mut node = integers.node(integers.bounds[side.index()].node);
        let mut weakest = None;
        while node.bound >= value {
            if self.is_true(node.lit) {
                weakest = Some((node.lit, node.bound));
                if self.is_fact(node.lit) {
                    break;
                }
            }
            node = integers.node(node.weaker);
        }
        weakest.expect("a bound in a reason must have held")
    }

    /// The lower bound by value literals. If a propagator has just removed them all, the last
    /// value stands in until the clauses notice.
    pub(super) fn first_value(self, side: Side) -> i64 {
        let lits = self.value_lits(side.var());
        let is_left = |pair: &&(i64, Lit)| !self.is_false(pair.1);
        if side.is_mirrored() {
            !lits.iter().rfind(is_left).unwrap_or(&lits[0]).0
        } else {
            lits.iter().find(is_left).unwrap_or(&lits[lits.len() - 1]).0
        }
    }
}
