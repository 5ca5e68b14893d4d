//! Order literals (the order encoding), made lazily.
//!
//! The literals `[side ≥ v]` that exist form a sorted linked list, the *chain* of that side, with
//! an [`OrderNode`] for each. The negation of one is in the chain of the mirrored side, so one link
//! serves both directions. The first of a chain is always true, and its negation ends the other
//! chain.
//!
//! Bounds at the root need no literal. One that search needs gets a temporary literal, which
//! backtracking recycles unless a learnt clause has kept it; so a large domain costs only what is
//! on the trail or was learnt (compare Feydy and Stuckey, "Lazy clause generation reengineered").

use std::ops::Not;

use super::integers::{Bound, Integers};
use super::store::Reason;
use super::{Because, Conflict, Hint, IntVar, Lit, Side, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeRef(u32);

impl NodeRef {
    pub const NONE: NodeRef = NodeRef(u32::MAX);
}

impl Not for NodeRef {
    type Output = NodeRef;

    fn not(self) -> NodeRef {
        NodeRef(self.0 ^ 1)
    }
}

/// `lit` means `side ≥ bound`.
#[derive(Clone, Copy)]
pub(super) struct OrderNode {
    pub bound: i64,
    pub lit: Lit,
    pub side: Side,
    pub weaker: NodeRef,
    tenure: Tenure,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tenure {
    /// Backtracking recycles it. This is its place in [`Integers::temporary`].
    Temporary(u32),
    /// It stays until there are too many such.
    Learnt,
    Lasting,
}

impl Integers {
    #[inline]
    pub fn node(&self, node: NodeRef) -> &OrderNode {
        &self.nodes[node.0 as usize]
    }

    #[inline]
    fn node_mut(&mut self, node: NodeRef) -> &mut OrderNode {
        &mut self.nodes[node.0 as usize]
    }

    #[inline]
    pub fn node_of(&self, lit: Lit) -> Option<NodeRef> {
        self.node_of.get(lit.index()).copied().filter(|&node| node != NodeRef::NONE)
    }

    #[inline]
    fn stronger(&self, node: NodeRef) -> NodeRef {
        !self.node(!node).weaker
    }

    /// Gives `x` a chain with no order literals between its bounds.
    pub fn start_chain(&mut self, x: IntVar, min: i64, max: i64) {
        let bottom = self.push_pair(x.plain(), Lit::TRUE);
        let mirrored_bottom = self.push_pair(x.mirrored(), Lit::TRUE);
        for (node, other, value) in
            [(bottom, mirrored_bottom, min), (mirrored_bottom, bottom, !max)]
        {
            self.node_mut(node).bound = value;
            self.node_mut(!other).weaker = node;
            let side = self.node(node).side;
            self.bounds[side.index()] = Bound { value, node, is_announced: false };
        }
    }

    /// The last order literal below `value`, and the next if it means `side ≥ value`. The value
    /// must lie above the lower bound and not above the upper.
    #[inline]
    pub fn locate(&self, side: Side, value: i64) -> (NodeRef, Option<NodeRef>) {
        self.locate_from(self.bounds[side.index()].node, value).0
    }

    /// The same from any order literal below `value`, and how many steps that took.
    #[inline]
    pub fn locate_from(&self, mut below: NodeRef, value: i64) -> ((NodeRef, Option<NodeRef>), u32) {
        let (mut above, mut steps) = (self.stronger(below), 0);
        while self.node(above).bound < value {
            (below, above, steps) = (above, self.stronger(above), steps + 1);
        }
        ((below, (!self.node(!above).bound < value).then_some(above)), steps)
    }

    /// Adds a lasting order literal above `below`: `lit` means at least `bound`, and otherwise at most
    /// `otherwise`. The two are further than one apart across a hole in the domain.
    pub fn insert(&mut self, below: NodeRef, lit: Lit, bound: i64, otherwise: i64) -> NodeRef {
        let node = self.push_pair(self.node(below).side, lit);
        self.link(node, below, bound, otherwise);
        node
    }

    /// Saves the order literal `lit` from backtracking if it is temporary, and says whether it was.
    #[inline]
    pub fn keep(&mut self, lit: Lit) -> bool {
        let is_temporary = |&node: &NodeRef| matches!(self.node(node).tenure, Tenure::Temporary(_));
        let Some(node) = self.node_of(lit).filter(is_temporary) else { return false };
        self.set_tenure(node, Tenure::Learnt);
        self.learnt.push(node);
        true
    }

    /// Makes `lit`, if it is an order literal, last for good.
    pub fn pin(&mut self, lit: Lit) {
        if let Some(node) = self.node_of(lit) {
            self.set_tenure(node, Tenure::Lasting);
        }
    }

    /// Whether `lit` exists only for learnt clauses.
    #[inline]
    pub fn is_learnt(&self, lit: Lit) -> bool {
        self.node_of(lit).is_some_and(|node| self.node(node).tenure == Tenure::Learnt)
    }

    /// Whether an order literal or its negation is the current bound of its side.
    pub fn is_current_bound(&self, node: NodeRef) -> bool {
        [node, !node].iter().any(|&half| self.bounds[self.node(half).side.index()].node == half)
    }

    /// Takes an open order literal out of its chain, to be used again.
    pub fn recycle(&mut self, node: NodeRef) {
        let (below, above) = (self.node(node).weaker, self.stronger(node));
        self.node_mut(above).weaker = below;
        self.node_mut(!below).weaker = !above;
        self.spare.push(node);
    }

    fn set_tenure(&mut self, node: NodeRef, tenure: Tenure) {
        self.node_mut(node).tenure = tenure;
        self.node_mut(!node).tenure = tenure;
    }

    pub fn mark(&self) -> u32 {
        self.log.len() as u32
    }

    #[inline]
    pub fn undo_to(&mut self, mark: u32, level: u32) {
        for node in self.log.drain(mark as usize..).rev() {
            let OrderNode { bound, side, .. } = self.nodes[node.0 as usize];
            self.bounds[side.index()] = Bound { value: bound, node, is_announced: false };
        }
        self.raised.clear();
        while let Some((node, _)) = self.temporary.pop_if(|(_, made_at)| *made_at > level) {
            if let Tenure::Temporary(_) = self.node(node).tenure {
                self.recycle(node);
            }
        }
    }

    fn push_pair(&mut self, side: Side, lit: Lit) -> NodeRef {
        let node = NodeRef(self.nodes.len() as u32);
        let half = |side, lit| OrderNode {
            bound: i64::MAX,
            lit,
            side,
            weaker: NodeRef::NONE,
            tenure: Tenure::Lasting,
        };
        self.nodes.extend([half(side, lit), half(!side, !lit)]);
        if lit != Lit::TRUE {
            self.node_of.resize(self.node_of.len().max((lit.index() | 1) + 1), NodeRef::NONE);
            self.node_of[lit.index()] = node;
            self.node_of[(!lit).index()] = !node;
        }
        node
    }

    fn link(&mut self, node: NodeRef, below: NodeRef, bound: i64, otherwise: i64) {
        let (side, above) = (self.node(below).side, self.stronger(below));
        for (node, side, bound, weaker, stronger) in
            [(node, side, bound, below, above), (!node, !side, !otherwise, !above, !below)]
        {
            *self.node_mut(node) = OrderNode { bound, side, weaker, ..*self.node(node) };
            self.node_mut(stronger).weaker = node;
        }
    }
}

impl Store {
    /// Raises a side that has a chain to `value`, which is above its lower bound.
    pub(super) fn raise_by_order_lit(
        &mut self,
        side: Side,
        value: i64,
        why: Because<'_>,
    ) -> Result<(), Conflict> {
        if value > self.upper(side) {
            let obstacle = self.now().witness(!side, !(value - 1));
            return self.imply(!obstacle, why);
        }
        let node = match self.integers.locate(side, value) {
            (_, Some(exact)) => exact,
            (below, None) if self.at_root() => {
                // An order literal that is true for good can stand for any bound that holds for good.
                self.integers.node_mut(below).bound = value;
                below
            }
            (below, None) if self.is_creeping(below) => {
                self.integers.node_mut(below).bound = value;
                self.integers.node_mut(!below).bound = !(value - 1);
                let var = self.integers.node(below).lit.var();
                self.origins[var.index()].reason = Reason::AllDecisions;
                self.integers.bounds[side.index()].value = value;
                self.announce(side);
                return Ok(());
            }
            (below, None) => self.insert_temporary(below, value),
        };
        self.imply(self.integers.node(node).lit, why)?;
        self.set_bound(node);
        Ok(())
    }

    /// As [`Store::raise`] for a side that has order literals, to a value within its bounds. Each
    /// literal on the way gets the hint, and so a reason of its own that asks for no more than it needs.
    #[inline]
    pub fn raise_by_steps(&mut self, side: Side, value: i64, hint: Hint) -> Result<(), Conflict> {
        if value <= self.lower(side) {
            return Ok(());
        }
        let mut node = self.integers.stronger(self.integers.bounds[side.index()].node);
        while self.integers.node(node).bound < value {
            self.imply(self.integers.node(node).lit, hint)?;
            node = self.integers.stronger(node);
        }
        self.raise_by_order_lit(side, value, hint.into())
    }

    /// The open literal `[side ≥ value]`. The caller must assign it on the current level.
    pub(super) fn temporary_lit(&mut self, side: Side, value: i64) -> Lit {
        let (below, exact) = self.integers.locate(side, value);
        let node = exact.unwrap_or_else(|| self.insert_temporary(below, value));
        self.integers.node(node).lit
    }

    /// Propagates an order literal that has become true: the weaker ones hold too, and the bound
    /// moves.
    #[inline]
    pub(super) fn propagate_order_lit(&mut self, node: NodeRef) -> Result<(), Conflict> {
        let OrderNode { lit, mut weaker, .. } = *self.integers.node(node);
        while !self.is_true(self.integers.node(weaker).lit) {
            self.enqueue(self.integers.node(weaker).lit, Reason::Binary(!lit))?;
            weaker = self.integers.node(weaker).weaker;
        }
        self.set_bound(node);
        Ok(())
    }

    #[inline]
    fn set_bound(&mut self, node: NodeRef) {
        let OrderNode { bound: value, side, .. } = *self.integers.node(node);
        let bound = &mut self.integers.bounds[side.index()];
        if value > bound.value {
            if !self.levels.is_empty() {
                self.integers.log.push(bound.node);
            }
            (bound.value, bound.node) = (value, node);
            self.announce(side);
        }
    }

    #[inline]
    fn announce(&mut self, side: Side) {
        if !std::mem::replace(&mut self.integers.bounds[side.index()].is_announced, true) {
            self.integers.raised.push(side);
        }
    }

    /// Bounds can creep for ever (`x < y`, `y < x`). A round of propagation that has made too many
    /// order literals raises the bound of one that it made instead. That only strengthens the
    /// reasons that they are in.
    fn is_creeping(&self, below: NodeRef) -> bool {
        let Integers { temporary, round_start, bounds, .. } = &self.integers;
        let node = self.integers.node(below);
        temporary.len() > round_start + self.techniques.round_order_lits
            && matches!(node.tenure, Tenure::Temporary(place) if place as usize >= *round_start)
            && bounds[node.side.index()].node == below
    }

    fn insert_temporary(&mut self, below: NodeRef, value: i64) -> NodeRef {
        let node = self.integers.spare.pop().unwrap_or_else(|| {
            let lit = self.new_var().lit(true);
            self.integers.push_pair(self.integers.node(below).side, lit)
        });
        let place = self.integers.temporary.len() as u32;
        self.integers.link(node, below, value, value - 1);
        self.integers.set_tenure(node, Tenure::Temporary(place));
        self.integers.temporary.push((node, self.levels.len() as u32));
        node
    }
}
