//! `--watch`: a job that runs again whenever one of its files is saved.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use super::arguments::Job;
use super::status::{Failure, Outcome, Status};
use super::{console, interrupt};

const POLL: Duration = Duration::from_millis(100);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// When a file was last written, and its size. Looking by name also sees an editor replace it.
type Stamp = Option<(SystemTime, u64)>;

/// The files that a job has read, as they were when it read them.
#[derive(Default)]
pub struct Watched(Mutex<Vec<(PathBuf, Stamp)>>);

/// A save also stops a run that is under way, since its answer would be out of date.
pub fn repeat(job: &Job, run: impl Fn(&Watched) -> Outcome) -> Outcome {
    if job.input.as_deref() == Some(Path::new("-")) {
        return Err(Failure::usage(
            "--watch cannot read standard input again",
            "put the input in a file",
        ));
    }
    let watched = Watched::default();
    job.input.iter().chain(&job.also_read).chain([&job.rules]).for_each(|path| watched.add(path));
    loop {
        if io::stderr().is_terminal() {
            console::remark(CLEAR_SCREEN);
        }
        watched.refresh();
        let is_over = AtomicBool::new(false);
        let outcome = thread::scope(|scope| {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    if watched.has_changed() {
                        return interrupt::abandon();
                    }
                    thread::sleep(POLL);
                }
            });
            let _guard = RaiseOnDrop(&is_over);
            run(&watched)
        });
        match outcome {
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => console::remark(&console::report(&failure)),
            Ok(_) => {}
        }
        interrupt::resume();
        if interrupt::is_raised() {
            return Ok(Status::Interrupted);
        }
        console::remark("Watching for changes. Ctrl-C ends it.\n");
        interrupt::idle(|| {
            while !watched.has_changed() {
                thread::sleep(POLL);
            }
            // An editor may save in several steps.
            thread::sleep(POLL / 2);
        });
    }
}

impl Watched {
    pub fn add(&self, path: &Path) {
        if let Ok(mut files) = self.0.lock()
            && files.iter().all(|(known, _)| known != path)
        {
            files.push((path.into(), stamp(path)));
        }
    }

    fn refresh(&self) {
        if let Ok(mut files) = self.0.lock() {
            files.iter_mut().for_each(|(path, seen)| *seen = stamp(path));
        }
    }

    fn has_changed(&self) -> bool {
        self.0.lock().is_ok_and(|files| files.iter().any(|(path, seen)| stamp(path) != *seen))
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Ends the thread that polls, even if the run unwinds.
struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
