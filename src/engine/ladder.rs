//! Order literals, made on demand.
//!
//! The literals `[side ≥ v]` that exist form a linked list, the *ladder* of that side. The
//! negation of a rung is a rung of the mirrored side, so one link serves both directions. The
//! bottom rung is always true, and its negation is the top of the other ladder.
//!
//! Bounds at the root need no literal. One that search needs gets a temporary rung, which
//! backtracking recycles unless a learnt clause has kept it; so a large domain costs only what
//! is on the trail or was learnt (compare Feydy and Stuckey, "Lazy clause generation reengineered").

use std::ops::Not;

use super::integers::{Bound, Integers};
use super::store::Reason;
use super::{Because, Conflict, IntVar, Lit, Side, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RungRef(u32);

impl RungRef {
    pub const NONE: RungRef = RungRef(u32::MAX);
}

impl Not for RungRef {
    type Output = RungRef;

    fn not(self) -> RungRef {
        RungRef(self.0 ^ 1)
    }
}

/// `lit` means `side ≥ bound`.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub bound: i64,
    pub lit: Lit,
    pub side: Side,
    pub weaker: RungRef,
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
    pub fn rung(&self, rung: RungRef) -> &Rung {
        &self.rungs[rung.0 as usize]
    }

    #[inline]
    fn rung_mut(&mut self, rung: RungRef) -> &mut Rung {
        &mut self.rungs[rung.0 as usize]
    }

    #[inline]
    pub fn rung_of(&self, lit: Lit) -> Option<RungRef> {
        self.rung_of.get(lit.index()).copied().filter(|&rung| rung != RungRef::NONE)
    }

    #[inline]
    fn stronger(&self, rung: RungRef) -> RungRef {
        !self.rung(!rung).weaker
    }

    /// Gives `x` a ladder with no rungs between its bounds.
    pub fn start_ladder(&mut self, x: IntVar, min: i64, max: i64) {
        let bottom = self.push_pair(x.plain(), Lit::TRUE);
        let mirrored_bottom = self.push_pair(x.mirrored(), Lit::TRUE);
        for (rung, other, value) in
            [(bottom, mirrored_bottom, min), (mirrored_bottom, bottom, !max)]
        {
            self.rung_mut(rung).bound = value;
            self.rung_mut(!other).weaker = rung;
            let side = self.rung(rung).side;
            self.bounds[side.index()] = Bound { value, rung, is_announced: false };
        }
    }

    /// The last rung below `value`, and the next if it means `side ≥ value`. The value must lie
    /// above the lower bound and not above the upper.
    #[inline]
    pub fn locate(&self, side: Side, value: i64) -> (RungRef, Option<RungRef>) {
        self.locate_from(self.bounds[side.index()].rung, value).0
    }

    /// The same from any rung below `value`, and how many steps that took.
    #[inline]
    pub fn locate_from(&self, mut below: RungRef, value: i64) -> ((RungRef, Option<RungRef>), u32) {
        let (mut above, mut steps) = (self.stronger(below), 0);
        while self.rung(above).bound < value {
            (below, above, steps) = (above, self.stronger(above), steps + 1);
        }
        ((below, (!self.rung(!above).bound < value).then_some(above)), steps)
    }

    /// Adds a lasting rung above `below`: `lit` means at least `bound`, and otherwise at most
    /// `otherwise`. The two are further than one apart across a hole in the domain.
    pub fn insert(&mut self, below: RungRef, lit: Lit, bound: i64, otherwise: i64) -> RungRef {
        let rung = self.push_pair(self.rung(below).side, lit);
        self.link(rung, below, bound, otherwise);
        rung
    }

    /// Saves the rung of `lit` from backtracking if it is temporary, and says whether it was.
    #[inline]
    pub fn keep(&mut self, lit: Lit) -> bool {
        let is_temporary = |&rung: &RungRef| matches!(self.rung(rung).tenure, Tenure::Temporary(_));
        let Some(rung) = self.rung_of(lit).filter(is_temporary) else { return false };
        self.set_tenure(rung, Tenure::Learnt);
        self.learnt.push(rung);
        true
    }

    /// Makes the rung of `lit`, if it has one, last for good.
    pub fn pin(&mut self, lit: Lit) {
        if let Some(rung) = self.rung_of(lit) {
            self.set_tenure(rung, Tenure::Lasting);
        }
    }

    /// Whether only learnt clauses keep `lit` in being.
    #[inline]
    pub fn is_learnt(&self, lit: Lit) -> bool {
        self.rung_of(lit).is_some_and(|rung| self.rung(rung).tenure == Tenure::Learnt)
    }

    /// Whether a rung or its negation is the current bound of its side.
    pub fn is_stood_on(&self, rung: RungRef) -> bool {
        [rung, !rung].iter().any(|&half| self.bounds[self.rung(half).side.index()].rung == half)
    }

    /// Takes an open rung out of its ladder, to be used again.
    pub fn recycle(&mut self, rung: RungRef) {
        let (below, above) = (self.rung(rung).weaker, self.stronger(rung));
        self.rung_mut(above).weaker = below;
        self.rung_mut(!below).weaker = !above;
        self.spare.push(rung);
    }

    fn set_tenure(&mut self, rung: RungRef, tenure: Tenure) {
        self.rung_mut(rung).tenure = tenure;
        self.rung_mut(!rung).tenure = tenure;
    }

    pub fn mark(&self) -> u32 {
        self.log.len() as u32
    }

    #[inline]
    pub fn undo_to(&mut self, mark: u32, level: u32) {
        for rung in self.log.drain(mark as usize..).rev() {
            let Rung { bound, side, .. } = self.rungs[rung.0 as usize];
            self.bounds[side.index()] = Bound { value: bound, rung, is_announced: false };
        }
        self.raised.clear();
        while let Some((rung, _)) = self.temporary.pop_if(|(_, made_at)| *made_at > level) {
            if let Tenure::Temporary(_) = self.rung(rung).tenure {
                self.recycle(rung);
            }
        }
    }

    fn push_pair(&mut self, side: Side, lit: Lit) -> RungRef {
        let rung = RungRef(self.rungs.len() as u32);
        let half = |side, lit| Rung {
            bound: i64::MAX,
            lit,
            side,
            weaker: RungRef::NONE,
            tenure: Tenure::Lasting,
        };
        self.rungs.extend([half(side, lit), half(!side, !lit)]);
        if lit != Lit::TRUE {
            self.rung_of.resize(self.rung_of.len().max((lit.index() | 1) + 1), RungRef::NONE);
            self.rung_of[lit.index()] = rung;
            self.rung_of[(!lit).index()] = !rung;
        }
        rung
    }

    fn link(&mut self, rung: RungRef, below: RungRef, bound: i64, otherwise: i64) {
        let (side, above) = (self.rung(below).side, self.stronger(below));
        for (rung, side, bound, weaker, stronger) in
            [(rung, side, bound, below, above), (!rung, !side, !otherwise, !above, !below)]
        {
            *self.rung_mut(rung) = Rung { bound, side, weaker, ..*self.rung(rung) };
            self.rung_mut(stronger).weaker = rung;
        }
    }
}

impl Store {
    /// Raises a side that has a ladder to `value`, which is above its lower bound.
    pub(super) fn climb(
        &mut self,
        side: Side,
        value: i64,
        why: Because<'_>,
    ) -> Result<(), Conflict> {
        if value > self.upper(side) {
            let obstacle = self.now().witness(!side, !(value - 1));
            return self.imply(!obstacle, why);
        }
        let rung = match self.integers.locate(side, value) {
            (_, Some(exact)) => exact,
            (below, None) if self.at_root() => {
                // A rung that is true for good can stand for any bound that holds for good.
                self.integers.rung_mut(below).bound = value;
                below
            }
            (below, None) if self.is_creeping(below) => {
                self.integers.rung_mut(below).bound = value;
                self.integers.rung_mut(!below).bound = !(value - 1);
                let var = self.integers.rung(below).lit.var();
                self.origins[var.index()].reason = Reason::AllDecisions;
                self.integers.bounds[side.index()].value = value;
                self.announce(side);
                return Ok(());
            }
            (below, None) => self.insert_temporary(below, value),
        };
        self.imply(self.integers.rung(rung).lit, why)?;
        self.stand_on(rung);
        Ok(())
    }

    /// The open literal `[side ≥ value]`. The caller must assign it on the current level.
    pub(super) fn temporary_lit(&mut self, side: Side, value: i64) -> Lit {
        let (below, exact) = self.integers.locate(side, value);
        let rung = exact.unwrap_or_else(|| self.insert_temporary(below, value));
        self.integers.rung(rung).lit
    }

    /// Follows up a rung that has become true: the weaker ones hold too, and the bound moves.
    #[inline]
    pub(super) fn propagate_rung(&mut self, rung: RungRef) -> Result<(), Conflict> {
        let Rung { lit, mut weaker, .. } = *self.integers.rung(rung);
        while !self.is_true(self.integers.rung(weaker).lit) {
            self.enqueue(self.integers.rung(weaker).lit, Reason::Binary(!lit))?;
            weaker = self.integers.rung(weaker).weaker;
        }
        self.stand_on(rung);
        Ok(())
    }

    #[inline]
    fn stand_on(&mut self, rung: RungRef) {
        let Rung { bound: value, side, .. } = *self.integers.rung(rung);
        let bound = &mut self.integers.bounds[side.index()];
        if value > bound.value {
            if !self.levels.is_empty() {
                self.integers.log.push(bound.rung);
            }
            (bound.value, bound.rung) = (value, rung);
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
    /// rungs moves its own true ones instead. That only strengthens the reasons that they are in.
    fn is_creeping(&self, below: RungRef) -> bool {
        let Integers { temporary, round_start, bounds, .. } = &self.integers;
        let rung = self.integers.rung(below);
        temporary.len() > round_start + self.techniques.round_order_lits
            && matches!(rung.tenure, Tenure::Temporary(place) if place as usize >= *round_start)
            && bounds[rung.side.index()].rung == below
    }

    fn insert_temporary(&mut self, below: RungRef, value: i64) -> RungRef {
        let rung = self.integers.spare.pop().unwrap_or_else(|| {
            let lit = self.new_var().lit(true);
            self.integers.push_pair(self.integers.rung(below).side, lit)
        });
        let place = self.integers.temporary.len() as u32;
        self.integers.link(rung, below, value, value - 1);
        self.integers.set_tenure(rung, Tenure::Temporary(place));
        self.integers.temporary.push((rung, self.levels.len() as u32));
        rung
    }
}
