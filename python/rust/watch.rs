//! Work that leaves the GIL to other threads, and still hears Ctrl-C.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So the thread that called
//! takes the GIL now and then to ask. It does that from the search's stop callback, which costs a short
//! question nothing. But a search on several threads may leave it waiting, so that runs beside it.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::{raise, usage};

/// Taking the GIL from a busy thread takes 5 ms, so this keeps the loss under a tenth.
const INTERVAL: Duration = Duration::from_millis(50);
/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

/// What can stop one question.
#[derive(Clone, Default)]
pub struct Watch(Arc<State>);

#[derive(Default)]
struct State {
    /// A `threading.Event`.
    cancel: Option<Py<PyAny>>,
    is_stopped: AtomicBool,
    /// What a signal handler raised.
    raised: Mutex<Option<PyErr>>,
}

thread_local! {
    /// The work that Python waits for on this thread, and when to look next.
    static CALLER: RefCell<Option<(Watch, Instant)>> = const { RefCell::new(None) };
}

/// Runs work on a copy of the puzzle that Ctrl-C stops.
pub fn watched<T: Send>(
    py: Python<'_>,
    puzzle: &puz::Puzzle,
    work: impl FnOnce(puz::Puzzle) -> Result<T, puz::Error> + Send,
) -> PyResult<T> {
    let watch = Watch::default();
    let puzzle = watch.over(puzzle);
    watch.run(py, || work(puzzle))?.map_err(raise)
}

impl Watch {
    pub fn new(cancel: Option<Py<PyAny>>) -> Watch {
        Watch(Arc::new(State { cancel, ..State::default() }))
    }

    /// A copy of the puzzle that this can stop.
    pub fn over(&self, puzzle: &puz::Puzzle) -> puz::Puzzle {
        let watch = self.clone();
        puzzle.clone().with_stop_callback(move || {
            look_if_due();
            watch.0.is_stopped.load(Relaxed)
        })
    }

    /// For work that stays on this thread.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        if self.0.cancel.is_some() {
            self.look(py);
        }
        // A signal handler may ask a question of its own.
        let outer = CALLER.replace(Some((self.clone(), Instant::now() + INTERVAL)));
        let result = py.detach(work);
        CALLER.set(outer);
        self.0.raised.lock().ok().and_then(|mut it| it.take()).map_or(Ok(result), Err)
    }

    /// For work that starts threads.
    pub fn run_beside<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        let wait = || {
            thread::scope(|scope| {
                let (running, ended) = channel::<()>();
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let worker = builder.spawn_scoped(scope, move || {
                    let _running = running;
                    work()
                })?;
                while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    look_if_due();
                }
                Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        };
        let result: std::io::Result<T> = self.run(py, wait)?;
        result.map_err(|error| usage(format!("cannot start a thread: {error}")))
    }

    fn look(&self, py: Python<'_>) {
        let is_set = |event: &Py<PyAny>| event.bind(py).call_method0("is_set")?.is_truthy();
        match py.check_signals().and_then(|()| self.0.cancel.as_ref().map_or(Ok(false), is_set)) {
            Ok(false) => return,
            Ok(true) => {}
            Err(error) => {
                if let Ok(mut raised) = self.0.raised.lock() {
                    *raised = Some(error);
                }
            }
        }
        self.0.is_stopped.store(true, Relaxed);
    }
}

fn look_if_due() {
    let Some((watch, _)) = CALLER.with_borrow_mut(|it| it.take_if(|it| Instant::now() >= it.1))
    else {
        return;
    };
    // A daemon thread may outlive the interpreter.
    if Python::try_attach(|py| watch.look(py)).is_none() {
        watch.0.is_stopped.store(true, Relaxed);
    }
    if !watch.0.is_stopped.load(Relaxed) {
        CALLER.set(Some((watch, Instant::now() + INTERVAL)));
    }
}
