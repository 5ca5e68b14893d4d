//! Counting with memoisation: a subproblem that has been counted is not searched again.
//!
//! Search sweeps the answers in the order declared. What is then left of a problem depends only on
//! the frontier of what has been decided, so it comes up again and again. It is known by a 128-bit
//! hash of the open variables, the bounds, the given clauses that are not yet true, and each
//! propagator's [`residue`](super::Propagator::residue). Learnt clauses are left out, since they
//! change no count.
//!
//! Hashing takes a pass over the problem, and the order may be a poor one. So the sweep runs on
//! credit, which it earns by the work that it saves. When that runs out it rests, and is later lent
//! more.

use rustc_hash::FxHashMap;

use super::{Engine, IntVar, Lit, Trailed, hash};

/// About 35 MB of them.
const MOST_ENTRIES: usize = 900_000;
/// A problem whose clauses are longer than this in all is not hashed.
const MOST_WORDS: usize = 1 << 20;
/// An entry, and its share of the table while that grows.
const ENTRY_BYTES: usize = 128;
/// So many items are hashed in the time of one propagation.
const ITEMS_PER_PROPAGATION: u64 = 8;
/// After so many conflicts without a solution, search goes by activity until it finds one.
const SWEEP_CONFLICTS: u64 = 100;
/// What is saved earns so many times as much credit, since savings grow as the table fills.
const HOPE: u64 = 10;
/// A rest lasts until the work done has grown so many times. This share of it is then lent.
const REST: u64 = 8;
const LENT_SHARE: u64 = 32;

pub(super) struct Memo {
    /// Copies of the long clauses that were given, the first so many of which may not be true.
    clauses: Vec<Box<[Lit]>>,
    open_clauses: Trailed<usize>,
    clause_bytes: usize,
    /// The integers that have order literals, likewise.
    ints: Vec<IntVar>,
    open_ints: Trailed<usize>,
    /// How much of the trail has been hashed, and the halves of that hash.
    hashed: Trailed<usize>,
    assigned: [Trailed<u64>; 2],

    counts: FxHashMap<u128, Tally>,
    /// The subproblems that search is in, outermost first.
    pending: Vec<Pending>,
    solutions: u64,
    most_solutions: u64,
    /// The propagations that have been saved, and how many more the sweep may cost.
    saved: u64,
    credit: u64,
    /// The count of propagations when the credit was last charged.
    charged: u64,
    /// The count of propagations at which it is tried again, if it is resting.
    rests_until: Option<u64>,
    /// The count of conflicts at which the sweep is left for a search by activity.
    sweep_until: u64,
}

#[derive(Clone, Copy)]
struct Tally {
    solutions: u64,
    /// The propagations, with those that were saved.
    work: u64,
}

struct Pending {
    level: u32,
    key: u128,
    before: Tally,
}

impl Memo {
    pub fn bytes(&self) -> usize {
        self.clause_bytes + self.counts.capacity() * size_of::<(u128, Tally)>()
    }

    /// The subproblems above a level are left unfinished.
    pub fn abandon(&mut self, level: u32) {
        while self.pending.pop_if(|pending| pending.level > level).is_some() {}
    }

    pub fn restart(&mut self) {
        self.pending.clear();
    }

    fn tally(&self, propagations: u64) -> Tally {
        Tally { solutions: self.solutions, work: propagations.saturating_add(self.saved) }
    }
}

impl Engine {
    /// Lets later searches pass over solutions, and only add them to [`Engine::recalled`], until
    /// there are `most_solutions` in all. No constraint may be added afterwards.
    pub fn memoise(&mut self, most_solutions: u64) {
        if !self.techniques.memoisation || self.clauses.arena.len() > MOST_WORDS || !self.settle() {
            return;
        }
        // This sets up the lookahead, if there is one.
        self.answer_group_count();
        let is_given = |&clause: &_| !self.clauses.quality(clause).is_learnt();
        let clauses = self.clauses.iter().filter(is_given).map(|it| self.clauses.lits(it).into());
        let clauses: Vec<Box<[Lit]>> = clauses.collect();
        let ints = (0..self.int_count() as u32).map(IntVar).filter(|&x| self.has_order_lits(x));
        let ints = Vec::from_iter(ints);
        self.memo = Some(Box::new(Memo {
            open_clauses: self.trailed(clauses.len()),
            clause_bytes: clauses.iter().map(|it| size_of_val(it) + size_of_val(&**it)).sum(),
            clauses,
            open_ints: self.trailed(ints.len()),
            ints,
            hashed: self.trailed(self.trail.len()),
            assigned: [self.trailed(0), self.trailed(0)],
            counts: FxHashMap::default(),
            pending: Vec::new(),
            solutions: 0,
            most_solutions,
            saved: 0,
            credit: 0,
            charged: 0,
            rests_until: Some(0),
            sweep_until: 0,
        }));
    }

    /// How many solutions search has passed over.
    pub fn recalled(&self) -> u64 {
        self.search.recalled
    }

    /// How many of the decisions were made by the sweep, unless it is resting.
    pub(super) fn swept_levels(&self) -> Option<usize> {
        let memo = self.memo.as_ref().filter(|memo| memo.rests_until.is_none())?;
        Some(memo.pending.last().map_or(0, |pending| pending.level as usize + 1))
    }

    /// Recalls the count of what is left, or else decides the next answer. False if the sweep has
    /// no step to take.
    #[inline]
    pub(super) fn sweep(&mut self) -> bool {
        let is_due = |memo: &Memo| self.statistics.conflicts < memo.sweep_until;
        self.memo.as_deref().is_some_and(is_due) && self.take_sweeping_step()
    }

    fn take_sweeping_step(&mut self) -> bool {
        let branches = &self.search.branches[self.search.assumptions.len()..];
        if !branches.iter().all(|branch| self.is_on_answer(branch.choice)) {
            return false;
        }
        let Some(choice) = self.pick_next_answer() else { return false };
        let Some((key, memo)) = self.enter_subproblem().zip(self.memo.as_deref_mut()) else {
            return false;
        };
        let Some(&Tally { solutions, work }) = memo.counts.get(&key) else {
            self.decide(choice, false);
            return true;
        };
        if memo.solutions + solutions > memo.most_solutions {
            self.memo = None;
            return false;
        }
        memo.saved = memo.saved.saturating_add(work);
        memo.credit = memo.credit.saturating_add(work.saturating_mul(HOPE));
        self.search.recalled += solutions;
        if solutions > 0 {
            self.note_solutions(solutions);
        }
        self.give_up_branch();
        true
    }

    /// Starts to count what is left, and gives its key, unless the sweep is resting.
    pub(super) fn enter_subproblem(&mut self) -> Option<u128> {
        let mut memo = self.memo.take_if(|memo| memo.rests_until.is_none())?;
        let mut items = 0;
        let key = self.key(&mut memo, &mut items)?;
        self.spend(items as usize);
        let before = memo.tally(self.statistics.propagations);
        memo.pending.push(Pending { level: self.level(), key, before });
        let searched = self.statistics.propagations - memo.charged;
        memo.charged = self.statistics.propagations;
        memo.credit = memo.credit.saturating_sub(1 + searched + items / ITEMS_PER_PROPAGATION);
        if memo.credit == 0 {
            let work = self.statistics.propagations + self.techniques.memoisation_credit;
            (memo.rests_until, memo.sweep_until) = (Some(REST * work), 0);
            if !self.pace.is_learning {
                self.forget_all();
                self.extend_flip_budget();
            }
        }
        self.memo = Some(memo);
        Some(key)
    }

    /// At a solution: ends a rest that has been long enough.
    pub(super) fn wake_sweep(&mut self) {
        let work = self.statistics.propagations;
        // The first solution fixes the top of the tree for good, and the sweep's order suits no cover.
        let is_early = self.lookahead.cover_search.is_some() && self.search.floor == 0;
        if let Some(memo) = self.memo.as_mut().filter(|_| !is_early)
            && memo.rests_until.take_if(|until| *until <= work).is_some()
        {
            memo.credit = self.store.techniques.memoisation_credit.max(work / LENT_SHARE);
            memo.charged = work;
        }
    }

    /// Counts some solutions, and says whether the sweep goes on from them.
    pub(super) fn note_solutions(&mut self, solutions: u64) -> bool {
        let Some(memo) = &mut self.memo else { return false };
        memo.solutions += solutions;
        let is_sweeping = memo.rests_until.is_none();
        if is_sweeping {
            memo.sweep_until = self.statistics.conflicts + SWEEP_CONFLICTS;
            self.search.flip_budget = 0;
            self.pace.pause();
        }
        is_sweeping
    }

    /// The subproblems above a level have been searched to the end.
    pub(super) fn finish_subproblems(&mut self, level: u32) {
        let Some(memo) = &mut self.memo else { return };
        let now = memo.tally(self.statistics.propagations);
        while let Some(Pending { key, before, .. }) = memo.pending.pop_if(|it| it.level > level) {
            let (solutions, work) = (now.solutions - before.solutions, now.work - before.work);
            if memo.counts.try_reserve(1).is_ok() {
                memo.counts.insert(key, Tally { solutions, work });
            }
        }
        let most = MOST_ENTRIES.min(self.limits.learnt_bytes / ENTRY_BYTES);
        if memo.counts.len() > most {
            let mut works = Vec::from_iter(memo.counts.values().map(|tally| tally.work));
            let median = *works.select_nth_unstable(most / 2).1;
            // Removing them in place would leave tombstones, and those make the table grow.
            let kept = Vec::from_iter(memo.counts.drain().filter(|it| it.1.work > median));
            memo.counts.extend(kept);
        }
    }

    /// It counts the items that it reads. `None` if some propagator has no residue.
    fn key(&mut self, memo: &mut Memo, items: &mut u64) -> Option<u128> {
        let Engine { store, schedule, .. } = self;
        let [high, low] = memo.assigned.map(|half| u128::from(store.get(half)));
        let fresh = &store.trail[store.get(memo.hashed)..];
        // Order literals come and go, and the bounds say all that they do.
        let fresh = fresh.iter().filter(|&&lit| store.integers.node_of(lit).is_none());
        let assigned = fresh.map(|lit| hash::mix(lit.var().index() as u128));
        let assigned = assigned.fold(high << 64 | low, u128::wrapping_add);
        store.set(memo.hashed, store.trail.len());
        store.set(memo.assigned[0], (assigned >> 64) as u64);
        store.set(memo.assigned[1], assigned as u64);

        let (clauses, ints) = (store.get(memo.open_clauses), store.get(memo.open_ints));
        *items += (4 * clauses + 2 * ints) as u64;
        let is_open = |clause: &[Lit]| !clause.iter().any(|&lit| store.is_true(lit));
        let clauses = to_front(&mut memo.clauses[..clauses], |clause| is_open(clause));
        let ints = to_front(&mut memo.ints[..ints], |&x| store.fixed(x).is_none());
        store.set(memo.open_clauses, clauses.len());
        store.set(memo.open_ints, ints.len());
        let clauses = hash::in_any_order(clauses.iter().map(|it| hash::mix(it.as_ptr() as u128)));
        let bounds = |&x: &IntVar| hash::of_range(x.0, (store.min(x), store.max(x)));
        let ints = hash::in_any_order(ints.iter().map(bounds));

        let mut key = hash::in_order([assigned, clauses, ints]);
        for slot in &mut schedule.slots {
            let residue = slot.propagator.residue(store, items)?;
            let residue = if store.is_false(slot.condition) { 0 } else { hash::mix(residue) };
            key = hash::pair(key, residue);
        }
        Some(key)
    }
}

/// Moves the items that pass a test to the front, and gives those.
fn to_front<T>(items: &mut [T], test: impl Fn(&T) -> bool) -> &[T] {
    let mut kept = 0;
    for place in 0..items.len() {
        if test(&items[place]) {
            items.swap(kept, place);
            kept += 1;
        }
    }
    &items[..kept]
}
