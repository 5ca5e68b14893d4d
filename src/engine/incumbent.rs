//! What search does differently in branch and bound.
//!
//! Decisions follow the best solution so far, since better ones tend to lie near it (Demirović, Chu
//! and Stuckey, "Solution-based phase saving for CP"). And a learnt clause names the bound to beat
//! in place of all that follows from it, so it is as short as if that bound were a fact.

use super::memory::Census;
use super::{Engine, IntVar, Lit, Side, Var};

#[derive(Default)]
pub(super) struct Incumbent {
    /// The side that is to be made large.
    gain: Option<Side>,
    /// The best solution, by variable and by integer. Empty until there is one.
    phases: Vec<bool>,
    values: Vec<i64>,
}

impl Incumbent {
    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.phases);
        census.table(&mut self.values);
    }
}

impl Engine {
    /// Says that later searches will assume ever higher bounds on `gain`.
    pub fn aim_at(&mut self, gain: Side) {
        self.incumbent.gain = Some(gain);
    }

    /// Has later searches look near the solution that the engine is at.
    pub fn keep_incumbent(&mut self) {
        let Engine { store, incumbent: Incumbent { phases, values, .. }, .. } = self;
        phases.clear();
        phases.extend((0..store.var_count() as u32).map(|var| store.is_true(Var(var).lit(true))));
        values.clear();
        values.extend((0..store.int_count() as u32).map(|x| store.min(IntVar(x))));
    }

    /// The literal or its negation, whichever the best solution has.
    #[inline]
    pub(super) fn as_in_incumbent(&self, lit: Lit) -> Lit {
        let Incumbent { gain, phases, values } = &self.incumbent;
        if phases.is_empty() {
            return lit;
        }
        // An order literal may have been made since, or recycled, so it goes by its meaning.
        match self.integers.node_of(lit).map(|node| self.integers.node(node)) {
            None => phases.get(lit.var().index()).map_or(lit, |&phase| lit.var().lit(phase)),
            Some(node) if gain.map(Side::var) == Some(node.side.var()) => lit,
            Some(node) => values
                .get(node.side.var().index())
                .map_or(lit, |&value| lit.is(node.side.image(value) >= node.bound)),
        }
    }

    /// The bound to beat, if it is the first decision and there are others.
    pub(super) fn goal(&self) -> Option<Lit> {
        let (Some(gain), &[goal]) = (self.incumbent.gain, &self.search.assumptions[..]) else {
            return None;
        };
        let side = self.integers.node(self.integers.node_of(goal)?).side;
        (side == gain && self.level() > 1 && self.origin(goal).level == 1).then_some(goal)
    }
}
