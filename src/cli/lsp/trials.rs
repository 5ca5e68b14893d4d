//! Runs each document's example in the background.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use puz::Location;
use puz::analysis::{Trial, TrialOutcome};

use super::{Event, Server};

/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

/// A thread that runs one document's trials in turn, so that typing cannot pile them up. It ends when this is dropped.
pub struct Worker(Sender<Job>);

struct Job {
    trial: Trial,
    serial: u64,
    is_cancelled: Arc<AtomicBool>,
}

/// The trial of one text. Dropping it cancels that.
pub struct Progress {
    /// Where the verdict belongs.
    pub location: Option<Location>,
    /// There is none while it runs.
    pub outcome: Option<TrialOutcome>,
    is_cancelled: Arc<AtomicBool>,
}

impl Worker {
    pub(super) fn new(events: Sender<Event>) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        // If there is no thread to be had, no job can be sent, and that is noticed then.
        _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            for job in jobs.iter().filter(|job| !job.is_cancelled.load(Ordering::Relaxed)) {
                let run = || job.trial.run(|puzzle| puzzle.with_cancellation(job.is_cancelled));
                let outcome = panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_default();
                _ = events.send(Event::Tried(job.serial, outcome));
            }
        });
        Self(sender)
    }

    pub fn start(&self, trial: Option<Trial>, serial: u64) -> Progress {
        let (location, flag) = (trial.as_ref().and_then(Trial::location), Arc::default());
        let job = trial.map(|trial| Job { trial, serial, is_cancelled: Arc::clone(&flag) });
        let is_running = job.is_some_and(|job| self.0.send(job).is_ok());
        Progress {
            location,
            outcome: (!is_running).then(TrialOutcome::default),
            is_cancelled: flag,
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Server {
    /// The outcome for a text that has changed since belongs to no study, and is dropped.
    pub(super) fn conclude_trial(&mut self, serial: u64, outcome: TrialOutcome) {
        self.refresh();
        let mut studies =
            self.documents.iter_mut().filter_map(|(name, it)| Some((name, it.study.as_mut()?)));
        let Some((name, study)) = studies.find(|it| it.1.serial == serial) else { return };
        let (name, has_news) = (name.clone(), !outcome.diagnostics.is_empty());
        study.trial.outcome = Some(outcome);
        if has_news {
            self.publish(&name);
        }
        self.update_lens(&name);
    }
}
