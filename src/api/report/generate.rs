//! New puzzles with exactly one solution.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::details::Details;
use super::question::Step;
use super::record::{Record, Status};
use super::words::counted;
use super::{Cause, Conclusion, Finding, Report, View, captioned};
use crate::api::{Difficulty, Error, ErrorKind, Picture, Puzzle, Symmetry, Terminal};

/// Later seeds differ from the first only in so many bits, so that readers of JSON keep them exact.
pub const SEED_BITS: u32 = 48;
/// Once a puzzle has been made, so many seeds in a row may fail before the run does.
const MOST_SKIPPED: u32 = 3;

pub fn each(draft: Puzzle, first_seed: u64, count: u32, symmetry: Symmetry) -> Step {
    let (mut made, mut position, mut skipped) = (0, 0, 0);
    let make =
        move |draft: &Puzzle, position| draft.generate(nth_seed(first_seed, position), symmetry);
    let (mut workers, mut stop) = (None::<Workers>, None);
    Box::new(move |stops| {
        loop {
            let workers = workers.get_or_insert_with(|| Workers::start(&draft, count, make));
            let outcome = match stop.take() {
                // What other threads had finished is kept.
                Some(error) => match workers.finished() {
                    Some((at, puzzle)) => {
                        (position, stop) = (at, Some(error));
                        Ok(puzzle)
                    }
                    None => {
                        let reason = stops.partial(error)?.shortfall;
                        return Ok(shortfall(made.into(), reason));
                    }
                },
                None => workers.take(position).unwrap_or_else(|| make(&draft, position)),
            };
            let seed = nth_seed(first_seed, position);
            position += 1;
            match outcome {
                Ok(puzzle) => {
                    (made, skipped) = (made + 1, 0);
                    // It must not heed the flag that ends the workers.
                    let puzzle = draft.with_givens(puzzle.instance.givens.to_vec());
                    let grade = OnceLock::new();
                    let finding =
                        Made { puzzle, grade, seed, is_first: made == 1, is_alone: count <= 1 };
                    return Ok(Report {
                        is_last: made >= count,
                        ..Report::new(Conclusion::Yes, finding)
                    });
                }
                Err(error)
                    if error.kind() == ErrorKind::Usage && made > 0 && skipped < MOST_SKIPPED =>
                {
                    skipped += 1
                }
                Err(error) if error.partial().is_some() || error.kind() == ErrorKind::Stopped => {
                    stop = Some(error)
                }
                Err(error) => return Err(error),
            }
        }
    })
}

pub fn stopped_after(made: u64) -> Report {
    shortfall(made, None)
}

fn shortfall(made: u64, reason: Option<String>) -> Report {
    match (made, reason) {
        (0, None) => Report::stopped(),
        (made, reason) => Report::new(Conclusion::Stopped, Shortfall { made, reason }),
    }
}

/// Threads that make the puzzles of the first seeds, in any order.
struct Workers {
    results: Receiver<(u32, Result<Puzzle, Error>)>,
    waiting: BTreeMap<u32, Result<Puzzle, Error>>,
    is_ended: Arc<AtomicBool>,
}

impl Workers {
    /// None is started where one thread will do.
    fn start(
        draft: &Puzzle,
        count: u32,
        make: impl Fn(&Puzzle, u32) -> Result<Puzzle, Error> + Copy + Send + 'static,
    ) -> Workers {
        let threads = draft.threads.min(count as usize);
        let ((sender, results), next) = (sync_channel(threads), Arc::new(AtomicU32::new(0)));
        let is_ended = Arc::new(AtomicBool::new(false));
        for _ in 0..if threads > 1 { threads } else { 0 } {
            let draft = draft.clone().with_cancellation(Arc::clone(&is_ended));
            let (sender, next) = (sender.clone(), Arc::clone(&next));
            // What a thread that cannot start would have made is left to the others.
            let _ = thread::Builder::new().stack_size(8 << 20).spawn(move || {
                let take = |position: u32| (position < count).then_some(position + 1);
                while let Ok(position) = next.fetch_update(Relaxed, Relaxed, take) {
                    let made = make(&draft, position);
                    let is_stopped = made.as_ref().is_err_and(|it| it.kind() != ErrorKind::Usage);
                    if sender.send((position, made)).is_err() || is_stopped {
                        break;
                    }
                }
            });
        }
        Workers { results, waiting: BTreeMap::new(), is_ended }
    }

    /// Waits for the outcome at a position. It is `None` if no thread took that.
    fn take(&mut self, position: u32) -> Option<Result<Puzzle, Error>> {
        while !self.waiting.contains_key(&position) {
            let (at, outcome) = self.results.recv().ok()?;
            self.waiting.insert(at, outcome);
        }
        self.waiting.remove(&position)
    }

    /// Ends the work, and gives the next of the puzzles that had been finished.
    fn finished(&mut self) -> Option<(u32, Puzzle)> {
        self.is_ended.store(true, Relaxed);
        self.waiting.extend(self.results.iter());
        std::iter::from_fn(|| self.waiting.pop_first())
            .find_map(|(at, made)| Some((at, made.ok()?)))
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.is_ended.store(true, Relaxed);
    }
}

/// The first is the seed itself. The rest are spread out, so that runs from nearby seeds share none.
fn nth_seed(first: u64, position: u32) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    first ^ (u64::from(position).wrapping_mul(GOLDEN_RATIO) >> (64 - SEED_BITS))
}

struct Made {
    puzzle: Puzzle,
    /// It is worked out only for a format that shows it.
    grade: OnceLock<Option<Difficulty>>,
    seed: u64,
    is_first: bool,
    is_alone: bool,
}

impl Finding for Made {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.puzzle)
    }

    fn difficulty(&self) -> Option<Difficulty> {
        *self.grade.get_or_init(|| Some(self.puzzle.grade().ok()??.difficulty()))
    }

    fn record(&self) -> Option<Record> {
        Status::Done.with(Details::Givens {
            seed: Some(self.seed),
            difficulty: self.difficulty(),
            givens: self.puzzle.clone(),
            variant: None,
        })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(format!("{}{}", if self.is_first { "" } else { "\n" }, self.puzzle.to_plain()?))
    }

    /// A puzzle that has no picture is shown as its input.
    fn picture(&self, view: View) -> Result<Picture, Error> {
        let mut picture = self.puzzle.picture()?;
        if picture.to_text(Terminal::new()).is_empty() {
            picture = captioned(picture, self.puzzle.to_plain()?.lines().map(String::from));
        }
        if view.is_image && self.is_alone {
            return Ok(picture);
        }
        let grade = self.difficulty().map(|it| format!(", {it}")).unwrap_or_default();
        Ok(picture.title(format!("Seed {}{grade}", self.seed)))
    }
}

/// The puzzles that were made are whole, and there are fewer than were asked for.
struct Shortfall {
    made: u64,
    /// How near the next had come.
    reason: Option<String>,
}

impl Finding for Shortfall {
    fn record(&self) -> Option<Record> {
        Status::Stopped.with(match self.made {
            0 => Details::Nothing {},
            made => Details::Count { count: made.into(), shard: None },
        })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(if self.made == 0 { "stopped\n" } else { "" }.into())
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        Ok(captioned(Picture::default(), self.aside(view.cause)))
    }

    fn aside(&self, cause: Cause) -> Option<String> {
        let reason = self.reason.as_ref().map(|it| format!(" So far {it}.")).unwrap_or_default();
        Some(format!("{cause} after {}.{reason}", counted(self.made, "puzzle")))
    }

    fn is_empty(&self) -> bool {
        self.made == 0
    }
}
