//! `generate`: new puzzles with exactly one solution.

use std::hash::{BuildHasher, RandomState};

use clap::{Args, ValueEnum};
use puz::{Picture, Puzzle, Symmetry, Terminal};

use super::words::counted;
use super::{captioned, run};
use crate::cli::arguments::{Format, Job};
use crate::cli::questions::partial;
use crate::cli::reply::{Json, Reply, stopped_status, why_stopped};
use crate::cli::status::{Failure, Outcome, Status};

/// The most puzzles that stand side by side in one image.
const MOST_IN_AN_IMAGE: u32 = 12;
/// The seeds that we choose have this many bits, so that any reader of JSON keeps them exact.
const SEED_BITS: u32 = 48;

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    job: Job,
    /// The same seed gives the same puzzle [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// What leaves the pattern of the clues as it is
    #[arg(long, value_name = "KIND", default_value = "none", ignore_case = true)]
    symmetry: Pattern,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pattern {
    None,
    #[value(aliases = ["180", "rotational"])]
    HalfTurn,
    #[value(alias = "90")]
    QuarterTurn,
    #[value(alias = "mirror")]
    LeftRight,
    TopBottom,
    Diagonal,
    Full,
}

impl Generate {
    pub fn run(&self) -> Outcome {
        if self.job.format().is_image() && self.count > MOST_IN_AN_IMAGE {
            let message = format!("one image holds at most {MOST_IN_AN_IMAGE} puzzles");
            return Err(Failure::usage(message, "use a smaller --count, or --format plain"));
        }
        let job = Job { is_draft: true, ..self.job.clone() };
        run(&job, "generate", &|draft, reply| self.make(draft, reply))
    }

    fn make(&self, draft: &Puzzle, reply: &mut Reply) -> Outcome {
        let first =
            self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> (64 - SEED_BITS));

        let mut image = Picture::default();
        for made in 0..self.count {
            let seed = nth_seed(first, made);
            let puzzle = match draft.generate(seed, self.symmetry.into()) {
                Ok(puzzle) => puzzle,
                Err(error) => return partial(error).and_then(|_| stopped(made, image, reply)),
            };
            let is_untold =
                self.seed.is_none() && !matches!(reply.format, Format::Pretty | Format::Json);
            if is_untold && made == 0 {
                reply.remark(format!("The seed is {first}."));
            }
            let picture = || shown(&puzzle).map(|picture| picture.title(format!("Seed {seed}")));
            match reply.format {
                Format::Json => {
                    reply.json(
                        Json::status("done").with("seed", seed).with("givens", puzzle.to_json()),
                    )?;
                }
                Format::Plain if made == 0 => reply.text(puzzle.to_plain()?)?,
                Format::Plain => reply.text(format!("\n{}", puzzle.to_plain()?))?,
                Format::Pretty => reply.picture(&picture()?)?,
                _ if self.count == 1 => image = shown(&puzzle)?,
                _ => image = image.beside(picture()?),
            }
        }
        if reply.format.is_image() {
            reply.picture(&image)?;
        }
        Ok(Status::Yes)
    }
}

/// A puzzle that has no picture is shown as its input.
fn shown(puzzle: &Puzzle) -> Outcome<Picture> {
    let picture = puzzle.picture()?;
    Ok(match picture.to_text(Terminal::new()).is_empty() {
        true => captioned(picture, puzzle.to_plain()?.lines().map(String::from)),
        false => picture,
    })
}

/// The puzzles that were made are whole, and there are fewer than were asked for.
fn stopped(made: u32, image: Picture, reply: &mut Reply) -> Outcome {
    let summary = format!("{} after {}.", why_stopped(), counted(made as usize, "puzzle"));
    match reply.format {
        _ if made == 0 => return reply.stopped(),
        Format::Json => reply.json(Json::status("stopped").with("count", made))?,
        Format::Plain => reply.remark(summary),
        _ => reply.picture(&image.caption(summary))?,
    }
    Ok(stopped_status())
}

/// The first is the seed itself. The rest are spread out, so that runs from nearby seeds share none.
fn nth_seed(first: u64, position: u32) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    first ^ (u64::from(position).wrapping_mul(GOLDEN_RATIO) >> (64 - SEED_BITS))
}

impl From<Pattern> for Symmetry {
    fn from(pattern: Pattern) -> Symmetry {
        match pattern {
            Pattern::None => Symmetry::None,
            Pattern::HalfTurn => Symmetry::HalfTurn,
            Pattern::QuarterTurn => Symmetry::QuarterTurn,
            Pattern::LeftRight => Symmetry::LeftRight,
            Pattern::TopBottom => Symmetry::TopBottom,
            Pattern::Diagonal => Symmetry::Diagonal,
            Pattern::Full => Symmetry::Full,
        }
    }
}
