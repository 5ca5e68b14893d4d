//! Ctrl-C. While there is work under way it asks the work to stop, so that what was found can be
//! printed. While the program only reads its input it ends the program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

struct Flags {
    is_raised: Arc<AtomicBool>,
    should_stop: Arc<AtomicBool>,
    is_idle: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let (is_raised, should_stop, is_idle): (Arc<_>, Arc<_>, Arc<_>) = Default::default();
    // Where no handler can be set, Ctrl-C simply ends the program.
    let _ = flag::register_conditional_shutdown(SIGINT, 130, Arc::clone(&is_idle));
    let _ = flag::register(SIGINT, Arc::clone(&is_raised));
    let _ = flag::register(SIGINT, Arc::clone(&should_stop));
    Flags { is_raised, should_stop, is_idle }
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

/// Undoes [`abandon`], but not Ctrl-C.
pub fn resume() {
    FLAGS.should_stop.store(is_raised(), Ordering::Relaxed);
}

pub fn is_raised() -> bool {
    FLAGS.is_raised.load(Ordering::Relaxed)
}

/// Waits for something, with nothing found that Ctrl-C could lose.
pub fn idle<T>(wait: impl FnOnce() -> T) -> T {
    FLAGS.is_idle.store(true, Ordering::SeqCst);
    let result = wait();
    FLAGS.is_idle.store(false, Ordering::SeqCst);
    result
}
