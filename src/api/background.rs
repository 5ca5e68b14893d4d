//! Runs work on another thread, so that a stop need not wait for it.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::solve::Stop;

/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;
const WAIT: Duration = Duration::from_millis(10);

/// The result of `work`, or `None` as soon as the stop signal comes. The work must poll that signal
/// too: it is left to notice it, and to free its memory, in its own time.
pub fn run<T: Send + 'static>(
    stop: &Stop,
    work: impl FnOnce() -> T + Clone + Send + 'static,
) -> Option<T> {
    let ((sender, receiver), copy) = (channel(), work.clone());
    let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
    let Ok(thread) = builder.spawn(move || drop(sender.send(copy()))) else {
        return Some(work());
    };
    while !stop.is_due() {
        match receiver.recv_timeout(WAIT) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(thread.join().expect_err("it sent no result"))
            }
        }
    }
    None
}
