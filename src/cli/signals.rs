//! Ctrl-C and SIGTERM. Each asks the work to stop, so that what was found can be printed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::status::Status;

const SIGNALS: [(i32, Status); 2] = [(SIGINT, Status::Interrupted), (SIGTERM, Status::Terminated)];

#[derive(Default)]
struct Flags {
    /// The latest signal's number, or 0.
    received: Arc<AtomicUsize>,
    should_stop: Arc<AtomicBool>,
    is_fatal: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags::default();
    // Where no handler can be set, a signal simply ends the program.
    for (signal, status) in SIGNALS {
        let code = status.code().into();
        let _ = flag::register_conditional_shutdown(signal, code, Arc::clone(&flags.is_fatal));
        let _ = flag::register_usize(signal, Arc::clone(&flags.received), signal as usize);
        let _ = flag::register(signal, Arc::clone(&flags.should_stop));
    }
    flags
});

/// The flag that tells the work to stop.
pub fn flag() -> Arc<AtomicBool> {
    Arc::clone(&FLAGS.should_stop)
}

pub fn should_stop() -> bool {
    FLAGS.should_stop.load(Ordering::Relaxed)
}

/// Stops the work because nobody wants its answer any more.
pub fn abandon() {
    FLAGS.should_stop.store(true, Ordering::Relaxed);
}

/// Undoes [`abandon`], but not a signal.
pub fn resume() {
    FLAGS.should_stop.store(received().is_some(), Ordering::Relaxed);
}

/// The status of the signal that has come, if one has.
pub fn received() -> Option<Status> {
    let number = FLAGS.received.load(Ordering::Relaxed);
    SIGNALS.into_iter().find(|(signal, _)| *signal as usize == number).map(|(_, status)| status)
}

/// The status of work that was cut short.
pub fn stopped_status() -> Status {
    received().unwrap_or(Status::Stopped)
}

/// Whether a signal ends the program at once, with nothing more written.
pub fn set_fatal(is_fatal: bool) {
    FLAGS.is_fatal.store(is_fatal, Ordering::SeqCst);
}
