//! Failed-literal probing, now and then at the root.
//!
//! A literal that leads to a conflict by propagation alone is false, and what both it and its
//! negation lead to is true. Search would meet these only one by one.

use super::decide::Choice;
use super::propagate::Halt;
use super::tuning::{MOST_PROBING_HALVINGS, PROPAGATIONS_PER_PROBED_FACT};
use super::{Engine, IntVar, Lit, Var};

#[derive(Default)]
pub(super) struct Probing {
    last_var: u32,
    rounds: u64,
    /// The counts of conflicts and of propagations after the last round.
    conflicts: u64,
    propagations: u64,
    /// How many rounds in a row have found nothing. Each halves the effort of the next.
    failures: u32,
}

impl Engine {
    pub(super) fn is_probing_due(&self) -> bool {
        let Probing { rounds, conflicts, .. } = self.probing;
        self.statistics.conflicts - conflicts >= self.techniques.first_probing * (rounds + 1)
            && self.techniques.probing
            && self.search.floor == 0
            && self.search.assumptions.is_empty()
            && !self.is_flipping()
            && !self.restarts.is_refuting
    }

    /// It may do half the work that search has done since the last round, and more while that pays.
    pub(super) fn probe(&mut self) {
        let effort = (self.statistics.propagations - self.probing.propagations) / 2;
        let mut limit = self.statistics.propagations + (effort >> self.probing.failures);
        let (count, mut idle, mut implied) = (self.var_count() as u32, 0, Vec::new());
        self.probing.failures = (self.probing.failures + 1).min(MOST_PROBING_HALVINGS);
        while idle < count
            && self.statistics.propagations < limit
            && self.settle()
            && !self.meter.is_stopped()
        {
            self.probing.last_var = (self.probing.last_var + 1) % count;
            let (lit, facts) = (Var(self.probing.last_var).lit(true), self.trail.len());
            if self.is_open(lit) && self.integers.node_of(lit).is_none() {
                self.probe_both_ways(lit, &mut implied);
            }
            idle += 1;
            if self.trail.len() > facts {
                (idle, self.probing.failures) = (0, 0);
                limit += PROPAGATIONS_PER_PROBED_FACT;
            }
        }
        self.probing.rounds += 1;
        self.probing.conflicts = self.statistics.conflicts;
        self.probing.propagations = self.statistics.propagations;
    }

    fn probe_both_ways(&mut self, lit: Lit, implied: &mut Vec<Lit>) {
        let facts = self.trail.len();
        for side in [lit, !lit] {
            self.decide(Choice::Lit(side), false);
            match self.propagate() {
                Err(Halt::Stopped) => return self.retreat(),
                Err(Halt::Conflict) => return self.resolve_conflict(),
                Ok(()) if side == lit => self.store.trail[facts..].clone_into(implied),
                // An order literal may be recycled, and so mean something else the second time.
                Ok(()) => {
                    implied.retain(|&it| self.is_true(it) && self.integers.node_of(it).is_none())
                }
            }
            self.retreat();
        }
        implied.iter().for_each(|&lit| self.add_fact(lit));
    }

    /// The bounds that propagation gives `x` if `lit` holds. `None` if it shows that `lit` cannot.
    pub fn bounds_given(&mut self, lit: Lit, x: IntVar) -> Option<(i64, i64)> {
        if !self.settle() || self.is_false(lit) {
            return None;
        } else if self.meter.is_stopped() {
            return Some((self.min(x), self.max(x)));
        }
        self.decide(Choice::Lit(lit), false);
        let is_refuted = matches!(self.propagate(), Err(Halt::Conflict));
        let bounds = (self.min(x), self.max(x));
        self.retreat();
        (!is_refuted).then_some(bounds)
    }

    /// Returns to the root from a probe, which has left the saved phases alone.
    fn retreat(&mut self) {
        self.store.undo_to(0, |_| {});
        self.forget_levels(0);
    }
}
