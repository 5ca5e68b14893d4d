//! Unit and constraint propagation: propagation to a fixed point: clauses until they settle, then
//! one propagator, and again.

use super::clauses::{Clauses, Consequence, HEADER, LEN, RESUME, Watch};
use super::store::{Reason, Truth};
use super::tuning::{LATEST_ACCELERATION, LITS_PER_POLL};
use super::{Conflict, Engine, Lit, Store};

/// Why propagation ended short of a fixed point.
pub(super) enum Halt {
    Conflict,
    /// The stop signal came. Propagation can be taken up again.
    Stopped,
}

impl From<Conflict> for Halt {
    fn from(_: Conflict) -> Halt {
        Halt::Conflict
    }
}

impl Engine {
    pub(super) fn propagate(&mut self) -> Result<(), Halt> {
        self.store.integers.round_start = self.store.integers.temporary.len();
        self.assert_granted()?;
        let mut patience = self.techniques.first_acceleration;
        loop {
            for _ in 0..patience {
                if !self.propagate_once()? {
                    return Ok(());
                }
            }
            if self.techniques.acceleration && !self.accelerate(patience / 2)? {
                patience = LATEST_ACCELERATION.min(2 * patience);
            }
        }
    }

    /// Settles the clauses and runs one propagator. False if none was waiting.
    #[inline(always)]
    pub(super) fn propagate_once(&mut self) -> Result<bool, Halt> {
        self.adopt_new_vars();
        self.propagate_clauses()?;
        self.schedule.notify(&mut self.store);
        if self.spend(self.limits.step_work) {
            return Err(Halt::Stopped);
        }
        Ok(self.schedule.run_next(&mut self.store).transpose()?.is_some())
    }

    #[inline]
    pub(super) fn propagate_clauses(&mut self) -> Result<(), Halt> {
        while !self.propagate_some_clauses()? {
            if self.poll() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }

    /// Returns whether the clauses have settled.
    fn propagate_some_clauses(&mut self) -> Result<bool, Conflict> {
        let Engine { store, clauses, propagated, statistics, .. } = self;
        while let Some(&lit) = store.trail.get(*propagated) {
            *propagated += 1;
            statistics.propagations += 1;
            if let Some(node) = store.integers.node_of(lit) {
                store.propagate_order_lit(node)?;
            }
            clauses.propagate_implications(lit, store)?;
            clauses.propagate_watches(lit, store)?;
            if propagated.is_multiple_of(LITS_PER_POLL) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Clauses {
    #[inline]
    fn propagate_implications(&self, lit: Lit, store: &mut Store) -> Result<(), Conflict> {
        let reason = Reason::Binary(!lit);
        for implication in self.implications.get(lit.index()) {
            match implication.consequence() {
                Consequence::Lit(implied) => store.enqueue(implied, reason)?,
                Consequence::Group(group) => {
                    for &other in self.group(group) {
                        if !store.is_false(other) && other != lit {
                            store.enqueue(!other, reason)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Visits the long clauses that watch `!lit`. Each finds another literal to watch, or implies
    /// its other watched one.
    #[inline]
    fn propagate_watches(&mut self, lit: Lit, store: &mut Store) -> Result<(), Conflict> {
        let Clauses { arena, watches, moved, .. } = self;
        let list = watches.get_mut(lit.index());
        let (mut kept, mut result) = (0, Ok(()));
        for next in 0..list.len() {
            let watch = list[next];
            list[kept] = watch;
            kept += 1;
            if store.is_true(watch.blocker) {
                continue;
            }
            let (header, rest) = arena[watch.clause.0 as usize..].split_at_mut(HEADER);
            let lits = &mut rest[..header[LEN].index()];
            let other = Lit(lits[0].0 ^ lits[1].0 ^ (!lit).0);
            if store.is_true(other) {
                list[kept - 1].blocker = other;
                continue;
            }
            let (resume, truth) = (header[RESUME].index(), &store.truth[..]);
            let usable =
                |lits: &[Lit]| lits.iter().position(|lit| truth[lit.index()] != Truth::False);
            let found = usable(&lits[resume..]).map(|place| resume + place);
            if let Some(place) = found.or_else(|| usable(&lits[2..resume]).map(|place| 2 + place)) {
                header[RESUME] = Lit(place as u32);
                let replacement = lits[place];
                if store.is_true(replacement) {
                    list[kept - 1].blocker = replacement;
                } else {
                    (lits[0], lits[1], lits[place]) = (other, replacement, !lit);
                    moved.push((!replacement, Watch { blocker: other, ..watch }));
                    kept -= 1;
                }
                continue;
            }
            (lits[0], lits[1]) = (other, !lit);
            result = store.enqueue(other, Reason::Clause(watch.clause));
            if result.is_err() {
                list.copy_within(next + 1.., kept);
                kept += list.len() - next - 1;
                break;
            }
        }
        watches.truncate(lit.index(), kept);
        moved.drain(..).for_each(|(lit, watch)| watches.push(lit.index(), watch));
        result
    }
}
