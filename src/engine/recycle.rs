//! Garbage collection of the order literals that learnt clauses have kept.
//!
//! A long search over wide domains would otherwise grow by some literals with every conflict. When
//! there are too many, they go, together with the clauses that mention them.

use super::{Engine, Lit};

impl Engine {
    #[inline]
    pub(super) fn has_order_lits_to_recycle(&self) -> bool {
        let first = self.techniques.first_learnt_order_lits;
        let allowed =
            (first + first / 8 * self.integers.stalls).min(self.techniques.most_learnt_order_lits);
        self.integers.learnt.len()
            >= self.integers.learnt_in_use + allowed.min(self.limits.learnt_order_lits)
    }

    /// Propagation must be at a fixed point.
    pub(super) fn recycle_order_lits(&mut self) {
        if !self.has_order_lits_to_recycle() {
            return;
        }
        let mut is_recycled = vec![false; self.order.len()];
        for node in std::mem::take(&mut self.store.integers.learnt) {
            let lit = self.integers.node(node).lit;
            let is_idle =
                self.is_open(lit) || (self.at_root() && !self.integers.is_current_bound(node));
            match self.integers.is_learnt(lit) {
                true if is_idle => is_recycled[lit.var().index()] = true,
                true => self.store.integers.learnt.push(node),
                false => continue,
            }
            if is_idle {
                self.store.retract(lit);
                self.store.integers.recycle(node);
            }
        }
        self.store.integers.learnt_in_use = self.integers.learnt.len();
        self.store.integers.stalls += usize::from(!std::mem::take(&mut self.search.has_new_fact));
        let mentions = |lits: &[Lit]| lits.iter().any(|lit| is_recycled[lit.var().index()]);
        let doomed: Vec<_> =
            self.clauses.iter().filter(|&clause| mentions(self.clauses.lits(clause))).collect();
        self.compact(&doomed);
        self.order.bar(|var| is_recycled[var.index()]);
    }
}
