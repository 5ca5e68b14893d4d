//! `--watch`: a job that runs again whenever one of its files is saved.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use notify_debouncer_mini::notify::RecursiveMode;
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, new_debouncer};

use super::arguments::Job;
use super::status::{Failure, Outcome};
use super::{console, signals};

/// An editor may save in several steps.
const SETTLING_TIME: Duration = Duration::from_millis(50);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// `run` names the other files that it reads. A save also stops a run that is under way, since its
/// answer would be out of date.
pub fn repeat(job: &Job, run: impl Fn(&dyn Fn(&Path)) -> Outcome) -> Outcome {
    let (files, (sender, saves)) = (Arc::<Mutex<HashSet<PathBuf>>>::default(), mpsc::channel());
    let watched = Arc::clone(&files);
    let debouncer = new_debouncer(SETTLING_TIME, move |events: DebounceEventResult| {
        let is_save = match (events, watched.lock()) {
            (Ok(DebouncedEventBatch::Events(events)), Ok(files)) => {
                events.iter().any(|event| files.contains(&event.path))
            }
            (events, _) => events.is_ok(),
        };
        if is_save {
            signals::abandon();
            let _ = sender.send(());
        }
    });
    let refused = |error| Failure::Usage(format!("cannot watch for changes: {error}"), None);
    let debouncer = RefCell::new(debouncer.map_err(refused)?);
    // An editor may put a new file in the old one's place, so it is the folder that is watched.
    let watch = |path: &Path| {
        let named = || {
            let folder = path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
            Some(folder.join(path.file_name()?))
        };
        for file in named().into_iter().chain(path.canonicalize()) {
            if files.lock().is_ok_and(|mut files| files.insert(file.clone()))
                && let Some(folder) = file.parent()
                && let Err(error) =
                    debouncer.borrow_mut().watcher().watch(folder, RecursiveMode::NonRecursive)
            {
                console::remark(&console::report(&refused(error)));
            }
        }
    };
    loop {
        if io::stderr().is_terminal() {
            console::remark(CLEAR_SCREEN);
        }
        job.files_read().for_each(watch);
        match run(&watch) {
            Err(failure) if failure.is_of_output() => return Err(failure),
            Err(failure) => console::remark(&console::report(&failure)),
            Ok(_) => {}
        }
        signals::set_fatal(true);
        if let Some(status) = signals::received() {
            return Ok(status);
        }
        console::remark("Watching for changes. Ctrl-C ends it.\n");
        let _ = saves.recv();
        saves.try_iter().for_each(drop);
        signals::resume();
        signals::set_fatal(false);
    }
}
