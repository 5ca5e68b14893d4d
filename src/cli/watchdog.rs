//! Ends a run that does not stop by itself after a signal or its time limit.
//!
//! The library looks for a stop while it compiles and searches. Reading, a blocked pipe, painting and
//! freeing memory do not. So a thread waits a moment for the work to stop, and then writes the last
//! reply in its place and ends the program.
//!
//! A second thread slows start-up and every allocation, by 2 to 4%. So it is started only once a run
//! shows that it may not be brief. Until then, a signal in one of those phases is simply fatal.

use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::output::Output;
use super::status::Status;
use super::{console, signals};

/// How long work has to stop and print what it found. With the rest, a stop takes under 0.5 s.
pub const GRACE: Duration = Duration::from_millis(320);
const TICK: Duration = Duration::from_millis(10);
/// How long the last words may wait for a pipe, and for a disk.
const PIPE_PATIENCE: Duration = Duration::from_millis(50);
const DISK_PATIENCE: Duration = Duration::from_secs(10);

/// A run that is older than this, or reads more than so many bytes, is not brief.
const BRIEF: Duration = Duration::from_millis(50);
const BRIEF_INPUT: u64 = 4 << 20;
/// A pipe that is ready takes so many bytes without blocking.
const PIPE_CHUNK: usize = 4096;

pub struct Watchdog {
    pub output: Output,
    thread: Once,
    /// When the program ends, and with at least what status.
    deadline: Mutex<Option<(Instant, Status)>>,
    /// Whether the work has nothing to print, so that it needs little grace.
    is_idle: AtomicBool,
}

impl Watchdog {
    pub fn new(output: Output) -> Arc<Self> {
        let (deadline, is_idle) = Default::default();
        Arc::new(Self { output, thread: Once::new(), deadline, is_idle })
    }

    pub fn start(self: &Arc<Self>) {
        self.thread.call_once(|| {
            let watchdog = Arc::downgrade(self);
            let mut signalled = None;
            // Without a thread, only the library's own stops hold.
            let _ = thread::Builder::new().spawn(move || {
                while watchdog.upgrade().map(|it| it.look(&mut signalled)).is_some() {
                    thread::sleep(TICK);
                }
            });
            signals::set_fatal(false);
        });
    }

    /// Ends the program soon after this moment, unless an earlier one is set.
    pub fn end_at(self: &Arc<Self>, moment: Instant, status: Status) {
        self.deadline
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get_or_insert((moment, status));
        self.start();
    }

    /// Starts if the work that began at `started` has not been brief.
    pub fn check(self: &Arc<Self>, started: Instant) {
        if !self.thread.is_completed() && (started.elapsed() > BRIEF || signals::should_stop()) {
            self.start();
        }
    }

    /// Runs work that does not look for a stop.
    pub fn guard<T>(self: &Arc<Self>, started: Instant, work: impl FnOnce() -> T) -> T {
        self.check(started);
        signals::set_fatal(!self.thread.is_completed());
        let result = work();
        signals::set_fatal(false);
        result
    }

    /// Waits or reads, with nothing found that is yet to be written.
    pub fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.is_idle.store(true, Ordering::Relaxed);
        let result = wait();
        self.is_idle.store(false, Ordering::Relaxed);
        result
    }

    pub fn before_reading(self: &Arc<Self>, path: &Path) {
        if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > BRIEF_INPUT) {
            self.start();
        }
    }

    pub fn before_printing(self: &Arc<Self>, length: usize) {
        if !self.thread.is_completed() && (length > PIPE_CHUNK || !ready::to_write()) {
            self.start();
        }
    }

    pub fn stdin(self: &Arc<Self>) -> impl Read + Send + use<> {
        GuardedStdin { watchdog: Arc::clone(self), length: 0 }
    }

    fn look(self: &Arc<Self>, signalled: &mut Option<(Instant, Status)>) {
        let now = Instant::now();
        *signalled = signalled.or(signals::received().map(|status| (now, status)));
        let deadline = *self.deadline.lock().unwrap_or_else(PoisonError::into_inner);
        let is_idle = self.is_idle.load(Ordering::Relaxed);
        let is_over = |&&(moment, status): &&(Instant, Status)| {
            now >= moment + if is_idle && status.is_stop() { BRIEF } else { GRACE }
        };
        if let Some(&(_, status)) = signalled.iter().chain(&deadline).find(is_over) {
            self.end(signals::received().unwrap_or(status));
        }
    }

    /// The last words have a thread of their own, since they may block as the work has.
    pub fn end(self: &Arc<Self>, least: Status) -> ! {
        let ((sender, statuses), watchdog) = (mpsc::channel(), Arc::clone(self));
        let _ = thread::Builder::new().spawn(move || {
            let output = &watchdog.output;
            output.meter.finish();
            let mut written = output.lock();
            let (status, remarks) = output.cut_short(&mut written, least);
            // The work must write no more.
            std::mem::forget(written);
            let _ = sender.send(status);
            console::remark(&remarks);
        });
        let patience = if self.output.file.is_some() { DISK_PATIENCE } else { PIPE_PATIENCE };
        let status = statuses.recv_timeout(patience).map_or(least, |status| {
            // The channel closes once the remarks are written.
            let _ = statuses.recv_timeout(PIPE_PATIENCE);
            status
        });
        signal_hook::low_level::exit(status.code().into())
    }
}

struct GuardedStdin {
    watchdog: Arc<Watchdog>,
    length: u64,
}

impl Read for GuardedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_watched = self.watchdog.thread.is_completed();
        if !is_watched && (self.length > BRIEF_INPUT || !ready::to_read()) {
            self.watchdog.start();
        }
        io::stdin().read(buffer).inspect(|&length| self.length += length as u64)
    }
}

/// Whether standard input, or standard output, is ready within a brief time.
#[cfg(unix)]
mod ready {
    use std::os::fd::AsFd;

    use rustix::event::{PollFd, PollFlags, poll};

    pub fn to_read() -> bool {
        is_ready(&std::io::stdin(), PollFlags::IN)
    }

    pub fn to_write() -> bool {
        is_ready(&std::io::stdout(), PollFlags::OUT)
    }

    fn is_ready(stream: &impl AsFd, wanted: PollFlags) -> bool {
        let timeout = super::BRIEF.try_into().unwrap_or_default();
        poll(&mut [PollFd::new(stream, wanted)], Some(&timeout)) == Ok(1)
    }
}

#[cfg(not(unix))]
mod ready {
    pub fn to_read() -> bool {
        false
    }

    pub fn to_write() -> bool {
        false
    }
}
