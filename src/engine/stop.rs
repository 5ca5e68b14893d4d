//! Termination: a deadline, cancellation flags, a callback and a memory limit, and the polling of them.

use std::fmt;
use std::sync::Arc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use web_time::Instant;

use super::tuning::POLL_INTERVAL;

/// Below this many bytes in all, the system is not asked whether it has more.
const FIRST_PROBE: usize = 16 << 20;

/// What ends work early. By default, nothing. Clones share one count of memory.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    deadline: Option<Instant>,
    flags: Vec<Arc<AtomicBool>>,
    callback: Option<Arc<Callback>>,
    memory: Option<Arc<Memory>>,
}

/// It is not asked again once it has said to stop.
struct Callback {
    should_stop: Box<dyn Fn() -> bool + Send + Sync>,
    has_stopped: AtomicBool,
}

/// Why there was not enough memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// The limit, of so many bytes, was reached.
    Limit(usize),
    /// The system would give no more, though the limit allowed it.
    System(usize),
}

#[derive(Debug, Default)]
struct Memory {
    limit: usize,
    /// The bytes of the model, which all engines share.
    model: AtomicUsize,
    /// The bytes that all meters hold.
    held: AtomicUsize,
    /// How far the total may grow before the system is asked again.
    probed: AtomicUsize,
    shortage: OnceLock<Shortage>,
}

/// One worker's use of a [`Stop`]. It looks at it only now and then, and holds that worker's share
/// of the memory until it is dropped.
#[derive(Debug, Default)]
pub struct Meter {
    stop: Stop,
    held: usize,
    work_to_poll: usize,
    is_stopped: bool,
}

impl Stop {
    /// Also stops at `deadline`.
    pub fn at(mut self, deadline: Instant) -> Stop {
        self.deadline = Some(self.deadline.map_or(deadline, |earlier| earlier.min(deadline)));
        self
    }

    /// Also stops once `flag` is true.
    pub fn on(mut self, flag: Arc<AtomicBool>) -> Stop {
        self.flags.push(flag);
        self
    }

    /// Also stops once `should_stop` says so. It replaces any earlier callback.
    pub fn when(self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Stop {
        let callback = Callback { should_stop: Box::new(should_stop), has_stopped: false.into() };
        Stop { callback: Some(Arc::new(callback)), ..self }
    }

    /// Starts a new count of memory, and also stops once that passes `limit` bytes.
    pub fn within(self, limit: usize) -> Stop {
        let memory = Memory { limit, probed: FIRST_PROBE.into(), ..Memory::default() };
        Stop { memory: Some(Arc::new(memory)), ..self }
    }

    pub fn is_due(&self) -> bool {
        self.flags.iter().any(|flag| flag.load(Relaxed))
            || self.shortage().is_some()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.callback.as_ref().is_some_and(|callback| callback.poll())
    }

    /// As [`Stop::is_due`], now that the model takes so many bytes.
    pub fn is_due_with_model(&self, bytes: usize) -> bool {
        if let Some(memory) = &self.memory {
            memory.model.store(bytes, Relaxed);
            memory.check();
        }
        self.is_due()
    }

    pub fn shortage(&self) -> Option<Shortage> {
        self.memory.as_ref()?.shortage.get().copied()
    }

    /// The bytes that are left under the limit.
    pub fn room(&self) -> usize {
        self.memory.as_ref().map_or(usize::MAX, |memory| memory.limit.saturating_sub(memory.used()))
    }
}

impl Callback {
    fn poll(&self) -> bool {
        if !self.has_stopped.load(Relaxed) && (self.should_stop)() {
            self.has_stopped.store(true, Relaxed);
        }
        self.has_stopped.load(Relaxed)
    }
}

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Callback").finish_non_exhaustive()
    }
}

impl Memory {
    fn used(&self) -> usize {
        self.model.load(Relaxed).saturating_add(self.held.load(Relaxed))
    }

    fn check(&self) {
        let used = self.used();
        if used > self.limit {
            self.shortage.get_or_init(|| Shortage::Limit(self.limit));
        } else if used > self.probed.load(Relaxed) {
            // A failed allocation aborts the process, so one that may fail is tried first. It is
            // never written to, and so costs only a system call.
            let mut probe = Vec::<u8>::new();
            if probe.try_reserve_exact(FIRST_PROBE + used / 4).is_err() {
                self.shortage.get_or_init(|| Shortage::System(self.limit));
            }
            std::hint::black_box(probe);
            self.probed.store(used + used / 16, Relaxed);
        }
    }
}

impl Meter {
    pub fn new(stop: Stop) -> Meter {
        Meter { stop, held: 0, work_to_poll: 0, is_stopped: false }
    }

    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Counts some work, in units of a few nanoseconds, and says whether to stop.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        if self.work_to_poll > work {
            self.work_to_poll -= work;
            return false;
        }
        self.poll()
    }

    /// Whether to stop. Once it has said so, it always does.
    #[cold]
    pub fn poll(&mut self) -> bool {
        self.is_stopped = self.is_stopped || self.stop.is_due();
        self.work_to_poll = if self.is_stopped { 0 } else { POLL_INTERVAL };
        self.is_stopped
    }

    /// What the last poll found.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn held(&self) -> usize {
        self.held
    }

    /// Sets this worker's share of the memory.
    pub fn hold(&mut self, bytes: usize) {
        // So that the shares of many workers cannot overflow.
        let bytes = bytes.min(usize::MAX / 2);
        let before = std::mem::replace(&mut self.held, bytes);
        if let Some(memory) = self.stop.memory.as_ref().filter(|_| bytes != before) {
            memory.held.fetch_add(bytes.wrapping_sub(before), Relaxed);
            if bytes > before {
                memory.check();
            }
        }
    }

    /// Reports that the system refused an allocation.
    pub(super) fn note_refusal(&self) {
        if let Some(memory) = &self.stop.memory {
            memory.shortage.get_or_init(|| Shortage::System(memory.limit));
        }
    }

    /// The part of the room that is this worker's: as large as its part of the memory in use.
    pub(super) fn own_room(&self) -> usize {
        let Some(memory) = &self.stop.memory else { return usize::MAX };
        let all = memory.held.load(Relaxed).max(1);
        (self.stop.room() as u128 * self.held as u128 / all as u128) as usize
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.hold(0);
    }
}
