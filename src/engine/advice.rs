//! Advice from work beside the search. Unlike a new constraint, it abandons no search.

use super::memory::Census;
use super::store::Reason;
use super::{Conflict, Engine, Lit};

#[derive(Default)]
pub(super) struct Advice {
    granted: Vec<Lit>,
    hunches: Vec<Lit>,
    /// By variable: the way to decide it.
    guide: Vec<Option<bool>>,
    /// The count of conflicts at which the guide lapses.
    guide_end: u64,
    pub wants_restart: bool,
}

impl Advice {
    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.guide);
    }
}

impl Engine {
    /// Makes `lit` hold from now on. It must rule out no answer.
    pub fn grant(&mut self, lit: Lit) {
        self.advice.granted.push(lit);
    }

    /// While search learns, it tries these few literals before any other, in order.
    pub fn try_first(&mut self, hunches: &[Lit]) {
        hunches.clone_into(&mut self.advice.hunches);
    }

    /// For so many conflicts, search decides the variables of `lits` as they say.
    pub fn guide(&mut self, lits: impl IntoIterator<Item = Lit>, conflicts: u64) {
        let Engine { advice, store, statistics, .. } = self;
        advice.guide.clear();
        advice.guide.resize(store.var_count(), None);
        lits.into_iter().for_each(|lit| advice.guide[lit.var().index()] = Some(lit.is_positive()));
        advice.guide_end = statistics.conflicts.saturating_add(conflicts);
        advice.wants_restart = true;
    }

    #[inline]
    pub(super) fn assert_granted(&mut self) -> Result<(), Conflict> {
        let Engine { advice, store, .. } = self;
        advice.granted.iter().try_for_each(|&lit| store.enqueue(lit, Reason::Fact))
    }

    #[inline]
    pub(super) fn open_hunch(&self) -> Option<Lit> {
        self.advice.hunches.iter().copied().find(|&lit| self.is_open(lit))
    }

    /// The literal or its negation, whichever the guide has.
    #[inline]
    pub(super) fn as_guided(&self, lit: Lit) -> Lit {
        match self.advice.guide.get(lit.var().index()) {
            Some(&Some(way)) if self.statistics.conflicts < self.advice.guide_end => {
                lit.var().lit(way)
            }
            _ => lit,
        }
    }
}
