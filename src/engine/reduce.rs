//! Clause database reduction: forgetting learnt clauses, which keeps propagation quick and memory
//! bounded.
//!
//! A clause is safe for some reductions after each use, and for more the lower its glue. The worse
//! half of the rest goes. Near the memory limit no clause is safe.

use std::cmp::Reverse;

use super::Engine;
use super::clauses::{ClauseRef, Quality};
use super::store::Reason;
use super::tuning::{FIRST_REDUCTION, LONGEST_REDUCTION, REDUCTION_GROWTH};

pub(super) struct Reductions {
    interval: u64,
    learnt_since: u64,
    /// Whether memory has been short. From then on, even a binary clause may be forgotten.
    pub has_shed: bool,
}

impl Reductions {
    pub fn new() -> Reductions {
        Reductions { interval: FIRST_REDUCTION, learnt_since: 0, has_shed: false }
    }

    /// Counts a learnt clause, and says whether it is time to reduce.
    pub fn take_due(&mut self) -> bool {
        self.learnt_since += 1;
        let is_due = self.learnt_since >= self.interval;
        if is_due {
            self.learnt_since = 0;
            self.interval = (self.interval + REDUCTION_GROWTH).min(LONGEST_REDUCTION);
        }
        is_due
    }
}

impl Engine {
    pub(super) fn reduce(&mut self) {
        let mut doomed = Vec::new();
        for clause in self.clauses.iter().collect::<Vec<_>>() {
            let quality = self.clauses.quality(clause);
            if quality.lifetime > 0 {
                self.clauses
                    .set_quality(clause, Quality { lifetime: quality.lifetime - 1, ..quality });
            } else if quality.is_learnt() {
                doomed.push(clause);
            }
        }
        self.forget_worse_half(doomed);
    }

    /// Forgets half of all the learnt clauses, to stay within the memory limit.
    pub(super) fn shed(&mut self) {
        self.reductions.has_shed = true;
        let is_learnt = |&clause: &ClauseRef| self.clauses.quality(clause).is_learnt();
        self.forget_worse_half(self.clauses.iter().filter(is_learnt).collect());
        // Reasons cannot go. Without this they could have every conflict shed again.
        self.clauses.learnt_bytes = self.clauses.learnt_bytes.min(self.limits.learnt_bytes / 4 * 3);
    }

    /// Forgets every long clause that was learnt, since plain backtracking is only slowed by them.
    pub(super) fn forget_all(&mut self) {
        let is_learnt = |&clause: &ClauseRef| self.clauses.quality(clause).is_learnt();
        self.compact(&Vec::from_iter(self.clauses.iter().filter(is_learnt)));
    }

    fn forget_worse_half(&mut self, mut doomed: Vec<ClauseRef>) {
        let clauses = &self.clauses;
        doomed.sort_by_key(|&clause| {
            Reverse((clauses.quality(clause).glue, clauses.lits(clause).len()))
        });
        doomed.truncate(doomed.len() / 2);
        doomed.sort_unstable_by_key(|clause| clause.0);
        self.compact(&doomed);
    }

    /// Closes up the arena without the doomed clauses and those that are true for good, and
    /// rebuilds the watches. A clause that is a reason stays.
    pub(super) fn compact(&mut self, doomed: &[ClauseRef]) {
        let Engine { store, clauses, .. } = self;
        let mut doomed = doomed.iter().peekable();
        let mut end = 0;
        clauses.watches.clear();
        clauses.learnt_bytes = 0;
        for clause in clauses.iter().collect::<Vec<_>>() {
            let is_doomed = doomed.next_if_eq(&&clause).is_some();
            let moved = ClauseRef(end as u32);
            let first = clauses.lits(clause)[0];
            let origin = store.origin(first);
            if store.is_true(first) && origin.level > 0 && origin.reason == Reason::Clause(clause) {
                store.origins[first.var().index()].reason = Reason::Clause(moved);
            } else if is_doomed || clauses.lits(clause).iter().any(|&lit| store.is_fact(lit)) {
                continue;
            }
            let span = clauses.span(clause);
            clauses.arena.copy_within(span.clone(), end);
            end += span.len();
            clauses.watch(moved);
        }
        clauses.arena.truncate(end);
    }
}
