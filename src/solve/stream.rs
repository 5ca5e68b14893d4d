//! Solutions from threads that enumerate in the background, a bounded number ahead.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

use super::parts::Parts;
use super::solver::Solver;
use super::{Control, Fault, Statistics, Step};
use crate::engine::Outcome;

/// The solutions that may wait to be taken.
const BACKLOG: usize = 64;

pub struct Stream {
    /// Dropped before the threads are joined, so that none waits to send.
    receiver: Option<Receiver<Result<Step, Fault>>>,
    threads: Vec<JoinHandle<Statistics>>,
    is_abandoned: Arc<AtomicBool>,
    is_stopped: bool,
    /// The work of the threads that have ended.
    pub work: Statistics,
}

impl Stream {
    /// Enumerates what is left to `solver`.
    pub fn new(solver: &Solver) -> Stream {
        let is_abandoned = Arc::default();
        let stop = solver.control.stop.clone().on(Arc::clone(&is_abandoned));
        let parts = Parts::new(solver, Control { stop, ..solver.control.clone() });
        let (sender, receiver) = sync_channel(BACKLOG);
        let best = solver.progress.best;
        let threads =
            parts.iter().flat_map(|parts| (0..parts.threads()).map(move |thread| (parts, thread)));
        let threads = threads.map(|(parts, thread)| {
            let (parts, sender) = (Arc::clone(parts), sender.clone());
            std::thread::spawn(move || supply(&parts, thread, best, &sender))
        });
        let (threads, work) = (threads.collect(), Statistics::default());
        Stream {
            receiver: Some(receiver),
            threads,
            is_abandoned,
            is_stopped: parts.is_none(),
            work,
        }
    }

    pub fn next_solution(&mut self) -> Result<Step, Fault> {
        while let Some(Ok(step)) = self.receiver.as_ref().map(Receiver::recv) {
            match step {
                Ok(Step::Stopped(_)) => self.is_stopped = true,
                step => return step,
            }
        }
        for thread in self.threads.drain(..) {
            self.work.add_work(super::joined(thread.join()));
        }
        Ok(if self.is_stopped { Step::Stopped(None) } else { Step::Exhausted })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
        self.receiver = None;
        // Nobody is left to hear how they ended.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

fn supply(
    parts: &Arc<Parts>,
    thread: usize,
    best: Option<i64>,
    sender: &SyncSender<Result<Step, Fault>>,
) -> Statistics {
    let mut walker = parts.walker(thread, best);
    loop {
        let step = match walker.as_mut().map(|walker| (walker.advance(), &mut walker.solver)) {
            Some((Outcome::Exhausted, _)) => break,
            Some((Outcome::Solved, solver)) => {
                solver.progress.solutions += 1;
                solver.solution().map(|checked| checked.map_or(Step::Stopped(None), Step::Solution))
            }
            _ => Ok(Step::Stopped(None)),
        };
        let is_last = !matches!(step, Ok(Step::Solution(_)));
        if sender.send(step).is_err() || is_last {
            break;
        }
    }
    walker.map(|walker| walker.solver.statistics()).unwrap_or_default()
}
