//! Resource limits: counts the engine's memory, and polls the stop signal.
//!
//! The engine's tables are counted by their capacity, and propagators by an estimate. A large table
//! is grown here before it is full, by no more than the limit allows, so that it never doubles past
//! the limit and a refusal by the system is an error and not an abort.

use super::tuning::{
    LARGE_ENGINE, LARGE_TABLE, LEARNT_SHARE, MOST_RECORD_BYTES, ORDER_LIT_BYTES,
    SMALLEST_LEARNT_BYTES, STEP_WORK,
};
use super::{Engine, Meter, Stop, Store};

pub(super) struct Limits {
    pub work_to_poll: usize,
    /// What one step of search counts as. A step may pass over the whole problem.
    pub step_work: usize,
    /// Bytes outside the tables: those of propagators, and what was claimed.
    pub claimed: usize,
    /// The bytes of learnt clauses, and the learnt order literals, that there is room for.
    pub learnt_bytes: usize,
    pub learnt_order_lits: usize,
    /// Whether a constraint may have been left out because of the stop signal.
    pub is_incomplete: bool,
}

/// One count of the tables.
pub(super) struct Census<'a> {
    meter: &'a mut Meter,
    bytes: usize,
}

impl Limits {
    pub fn new() -> Limits {
        Limits {
            work_to_poll: 0,
            step_work: STEP_WORK,
            claimed: 0,
            learnt_bytes: usize::MAX,
            learnt_order_lits: usize::MAX,
            is_incomplete: false,
        }
    }
}

impl Engine {
    pub fn set_stop(&mut self, stop: Stop) {
        let held = self.store.meter.held();
        self.store.meter = Meter::new(stop);
        self.store.meter.hold(held);
        self.limits.work_to_poll = 0;
    }

    /// Whether to give up stating the problem. Every long loop that states it should ask.
    ///
    /// Once it is true, the engine ignores new constraints, and every search ends as stopped.
    #[inline]
    pub fn is_interrupted(&mut self) -> bool {
        self.is_interrupted_after(1)
    }

    /// As [`Engine::is_interrupted`], after work on so many items.
    #[inline]
    pub fn is_interrupted_after(&mut self, work: usize) -> bool {
        let is_stopped = self.spend(work);
        if is_stopped {
            self.limits.is_incomplete = true;
        }
        is_stopped
    }

    /// Counts memory that is about to be allocated outside the engine's tables, for as long as the
    /// engine lasts. If it returns false, stating the problem is interrupted.
    #[must_use]
    pub fn claim(&mut self, bytes: usize) -> bool {
        self.limits.claimed = self.limits.claimed.saturating_add(bytes);
        !self.is_interrupted_after(1 + bytes / 64)
    }

    /// As [`Engine::claim`], for memory that is soon freed, or counted in the tables.
    #[must_use]
    pub fn has_room_for(&mut self, bytes: usize) -> bool {
        let before = self.limits.claimed;
        let has_room = self.claim(bytes);
        self.limits.claimed = before;
        has_room
    }

    /// Counts some work, and says whether to stop.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> bool {
        if self.limits.work_to_poll > work {
            self.limits.work_to_poll -= work;
            return false;
        }
        self.poll()
    }

    #[cold]
    pub(super) fn poll(&mut self) -> bool {
        if !self.store.meter.is_stopped() {
            self.measure();
        }
        let is_stopped = self.store.meter.poll();
        self.limits.work_to_poll = if is_stopped { 0 } else { self.techniques.poll_interval };
        is_stopped
    }

    fn measure(&mut self) {
        if self.store.record_bytes > self.limits.learnt_bytes.min(MOST_RECORD_BYTES) {
            self.store.free_idle_records();
        }
        let mut meter = std::mem::take(&mut self.store.meter);
        let census = &mut Census { meter: &mut meter, bytes: 0 };
        self.store.count(census);
        self.clauses.count(census);
        self.schedule.count(census);
        self.order.count(census);
        self.analysis.count(census);
        self.answers.count(census);
        self.incumbent.count(census);
        self.advice.count(census);
        census.table(&mut self.targets);
        census.table(&mut self.wide_ints);
        census.table(&mut self.search.branches);
        census.add(
            self.lookahead.cover_search.as_ref().map_or(0, |cover_search| cover_search.bytes()),
        );
        census.add(self.memo.as_ref().map_or(0, |memo| memo.bytes()));
        census.add(32 * (self.lone_value_lits.capacity() + self.chain_index.len()));
        let bytes = census.bytes.saturating_add(self.limits.claimed);
        meter.hold(bytes);

        let share = (meter.own_room() / LEARNT_SHARE).max(SMALLEST_LEARNT_BYTES);
        self.limits.learnt_bytes = share;
        self.limits.learnt_order_lits = share / ORDER_LIT_BYTES;
        let scale = bytes / (LARGE_ENGINE / (self.techniques.poll_interval / STEP_WORK).max(1));
        self.limits.step_work = STEP_WORK * scale.max(1);
        self.store.meter = meter;
    }
}

impl Drop for Engine {
    /// Freeing a large engine takes long, so one that was stopped is freed on another thread.
    fn drop(&mut self) {
        if self.store.meter.is_stopped() && self.memory() > LARGE_ENGINE {
            self.store.meter = Meter::default();
            let whole = std::mem::replace(self, Engine::new(self.techniques));
            drop(std::thread::Builder::new().spawn(move || drop(whole)));
        }
    }
}

impl Store {
    /// For a propagator whose run may take more than a pass over its variables: counts work on so
    /// many items, and says whether the stop signal has come. It must then return `Ok`, and keep its
    /// list of events, since it is run again if search goes on.
    #[inline]
    pub fn should_yield(&mut self, work: usize) -> bool {
        let is_stopped = self.meter.spend(work);
        self.has_yielded |= is_stopped;
        is_stopped
    }

    pub fn stop(&self) -> &Stop {
        self.meter.stop()
    }

    /// The bytes that the engine held at its last poll.
    pub fn memory(&self) -> usize {
        self.meter.held()
    }
}

impl Census<'_> {
    #[inline]
    pub fn add(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    #[inline]
    pub fn table<T>(&mut self, table: &mut Vec<T>) {
        let capacity = table.capacity();
        if capacity * size_of::<T>() >= LARGE_TABLE && capacity - table.len() < capacity / 16 {
            self.grow(table);
        }
        self.bytes += table.capacity() * size_of::<T>();
    }

    /// Doubles a table while there is plenty of room, and otherwise adds an eighth.
    #[cold]
    fn grow<T>(&mut self, table: &mut Vec<T>) {
        let (old, held) = (table.capacity(), self.meter.held());
        let new = old + (self.meter.stop().room() / 16 / size_of::<T>()).clamp(old / 8, old);
        // The old block and the new are both held while it is copied.
        self.meter.hold(held.saturating_add(new.saturating_mul(size_of::<T>())));
        if !self.meter.poll() && table.try_reserve_exact(new - table.len()).is_err() {
            self.meter.note_refusal();
        }
        self.meter.hold(held + (table.capacity() - old) * size_of::<T>());
    }
}
