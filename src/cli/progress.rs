//! A line on the terminal that shows how a long run is going.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A shorter run shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(120);

/// It costs nothing unless standard error is a terminal.
#[derive(Clone)]
pub struct Meter(Option<Arc<Shown>>);

struct Shown {
    bar: ProgressBar,
    figures: Mutex<Figures>,
}

#[derive(Default)]
struct Figures {
    instances: u64,
    /// How many new puzzles there are, of how many.
    made: Option<(u64, u32)>,
    solutions: u64,
    best: Option<i64>,
}

impl Meter {
    pub fn start() -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let shown = Arc::new(Shown { bar: ProgressBar::hidden(), figures: Mutex::default() });
        let ticker = Arc::clone(&shown);
        // Without a thread there is no progress, and no other harm.
        let _ = thread::Builder::new().spawn(move || ticker.tick_until_finished());
        Self(Some(shown))
    }

    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }

    pub fn searched(&self, progress: puz::Progress) {
        self.change(|figures| {
            (figures.solutions, figures.best) = (progress.solutions, progress.best)
        });
    }

    pub fn made(&self, count: u64, wanted: u32) {
        self.change(|figures| figures.made = Some((count, wanted)));
    }

    pub fn finished_instance(&self) {
        self.change(|figures| {
            *figures = Figures { instances: figures.instances + 1, ..Figures::default() }
        });
    }

    /// Takes the line off the screen while something else is written.
    pub fn around<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(shown) => shown.bar.suspend(write),
            None => write(),
        }
    }

    pub fn finish(&self) {
        if let Some(shown) = &self.0 {
            shown.bar.finish_and_clear();
        }
    }

    fn change(&self, change: impl FnOnce(&mut Figures)) {
        if let Some(Ok(mut figures)) = self.0.as_ref().map(|shown| shown.figures.lock()) {
            change(&mut figures);
        }
    }
}

impl Shown {
    fn tick_until_finished(&self) {
        thread::sleep(DELAY);
        if let Ok(style) = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}") {
            self.bar.set_style(style);
        }
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        while !self.bar.is_finished() {
            let message = self.figures.lock().map(|figures| figures.describe());
            self.bar.set_message(message.unwrap_or_default());
            self.bar.tick();
            thread::sleep(TICK);
        }
    }
}

impl Figures {
    fn describe(&self) -> String {
        let parts = [
            self.made.map(|(count, wanted)| format!("puzzles made: {count} of {wanted}")),
            (self.instances > 0).then(|| format!("instances done: {}", HumanCount(self.instances))),
            (self.solutions > 0)
                .then(|| format!("solutions so far: {}", HumanCount(self.solutions))),
            self.best.map(|best| format!("best so far: {best}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { "searching".into() } else { parts.join(", ") }
    }
}
