//! New puzzles with exactly one solution.

use super::question::Step;
use super::record::{Details, Record, Status};
use super::words::counted;
use super::{Cause, Conclusion, Finding, Report, View, captioned};
use crate::api::{Error, Picture, Puzzle, Symmetry, Terminal};

/// Later seeds differ from the first only in so many bits, so that readers of JSON keep them exact.
pub const SEED_BITS: u32 = 48;

pub fn each(draft: Puzzle, first_seed: u64, count: u32, symmetry: Symmetry) -> Step {
    let mut made = 0;
    Box::new(move |stops| {
        let seed = nth_seed(first_seed, made);
        let puzzle = match draft.generate(seed, symmetry) {
            Ok(puzzle) => puzzle,
            Err(error) => return stops.partial(error).map(|_| stopped_after(made.into())),
        };
        made += 1;
        let finding = Made { puzzle, seed, is_first: made == 1, is_alone: count <= 1 };
        Ok(Report { is_last: made >= count, ..Report::new(Conclusion::Yes, finding) })
    })
}

pub fn stopped_after(made: u64) -> Report {
    if made == 0 { Report::stopped() } else { Report::new(Conclusion::Stopped, Shortfall { made }) }
}

/// The first is the seed itself. The rest are spread out, so that runs from nearby seeds share none.
fn nth_seed(first: u64, position: u32) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    first ^ (u64::from(position).wrapping_mul(GOLDEN_RATIO) >> (64 - SEED_BITS))
}

struct Made {
    puzzle: Puzzle,
    seed: u64,
    is_first: bool,
    is_alone: bool,
}

impl Finding for Made {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.puzzle)
    }

    fn record(&self) -> Option<Record> {
        Status::Done.with(Details::Givens {
            seed: Some(self.seed),
            givens: self.puzzle.json(),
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
        let is_titled = !(view.is_image && self.is_alone);
        Ok(if is_titled { picture.title(format!("Seed {}", self.seed)) } else { picture })
    }
}

/// The puzzles that were made are whole, and there are fewer than were asked for.
struct Shortfall {
    made: u64,
}

impl Finding for Shortfall {
    fn record(&self) -> Option<Record> {
        Status::Stopped.with(Details::Count { count: self.made.into(), shard: None })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(String::new())
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        Ok(captioned(Picture::default(), self.aside(view.cause)))
    }

    fn aside(&self, cause: Cause) -> Option<String> {
        Some(format!("{cause} after {}.", counted(self.made, "puzzle")))
    }
}
