//! The questions, and the reports that each gives.

use std::fmt;

use super::Level;
use super::{Cause, Report, check, convert, count, draft, generate, grade, hint, solve};
use crate::api::{Answer, Error, ErrorKind, Partial, Puzzle, Symmetry};

/// What can be asked of a puzzle. Each is a command of the `puz` program.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Question {
    /// One solution, or the best.
    Solve {
        /// Whether to spend a small, fixed effort on saying if it is the only one.
        glances: bool,
    },
    /// A report for each solution, and then a summary.
    Solutions {
        /// The most that are wanted.
        limit: Option<u64>,
    },
    /// The puzzle's own picture.
    Unsolved,
    /// How many solutions there are.
    Count {
        /// Whether turns and flips of a solution count as one.
        up_to_symmetry: bool,
    },
    /// Whether there is exactly one solution.
    Unique,
    /// The values that each unknown takes in some solution.
    Forced,
    /// Why there is no solution.
    Why,
    /// Whether an answer obeys the rules.
    Check {
        /// The answer.
        answer: Answer,
        /// Whether its blanks are open.
        is_partial: bool,
    },
    /// The clues that can go.
    Redundant,
    /// The simplest next deduction.
    Hint {
        /// What is known already.
        answer: Option<Answer>,
        /// Whether to walk on to the solution, and grade the puzzle.
        all: bool,
    },
    /// Part of the next deduction, so that the rest is left to the solver.
    Nudge {
        /// What is known already.
        answer: Option<Answer>,
        /// How much to tell.
        level: Level,
    },
    /// How hard it is for a person.
    Grade,
    /// A report for each new puzzle.
    Generate {
        /// The seed of the first.
        seed: u64,
        /// How many to make. One is made even for 0.
        count: u32,
        /// What leaves the pattern of the clues as it is.
        symmetry: Symmetry,
    },
    /// The puzzle in another format.
    Convert(Target),
}

/// What a puzzle can be converted to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// The rules' input format.
    Plain,
    /// JSON, in the plain text too.
    Json,
    /// A puzz.link URL.
    Puzzlink,
    /// A `.non` file of a nonogram's runs.
    Non,
    /// A game ID of Simon Tatham's collection.
    Tatham,
    /// A link to f-puzzles.
    #[serde(rename = "f-puzzles", alias = "fpuzzles")]
    FPuzzles,
    /// The same puzzle as a link to SudokuPad.
    SudokuPad,
    /// The model, in FlatZinc.
    Flatzinc,
}

/// The reports that answer a question, each as soon as it is known. A question that is stopped
/// ends with a report that says so. An error is the last item.
pub struct Reports {
    /// Past the memory limit, an error follows the report of what was found.
    error: Option<Error>,
    /// It outlives the last report, which so need not wait for a search to be freed.
    next: Step,
    has_ended: bool,
}

/// Works out the next report. It is not called again after the last.
pub(super) type Step = Box<dyn FnMut(&mut Stops) -> Result<Report, Error> + Send>;

/// Takes what was found out of an error that only cut the work short.
#[derive(Default)]
pub(super) struct Stops {
    past_memory_limit: Option<Error>,
}

impl Puzzle {
    /// Asks a question. The work is done as the reports are taken.
    pub fn ask(&self, question: &Question) -> Reports {
        let puzzle = self.clone();
        let next: Step = match question.clone() {
            Question::Solve { glances } => solve::one(puzzle, glances),
            Question::Solutions { limit } => solve::each(puzzle, limit.unwrap_or(u64::MAX)),
            Question::Unsolved => Box::new(move |_| Ok(convert::unsolved(&puzzle))),
            Question::Count { up_to_symmetry } => {
                Box::new(move |stops| count::count(&puzzle, up_to_symmetry, stops))
            }
            Question::Unique => Box::new(move |stops| solve::unique(&puzzle, stops)),
            Question::Forced => Box::new(move |stops| draft::forced(&puzzle, stops)),
            Question::Why => Box::new(move |stops| draft::why(&puzzle, stops)),
            Question::Check { answer, is_partial } => {
                Box::new(move |stops| check::check(&puzzle, &answer, is_partial, stops))
            }
            Question::Redundant => Box::new(move |stops| draft::redundant(&puzzle, stops)),
            Question::Hint { answer, all } => Box::new(move |stops| {
                hint::hint(&puzzle, answer.as_ref(), (!all).then_some(Level::Step), stops)
            }),
            Question::Nudge { answer, level } => {
                Box::new(move |stops| hint::hint(&puzzle, answer.as_ref(), Some(level), stops))
            }
            Question::Grade => Box::new(move |_| grade::grade(&puzzle)),
            Question::Generate { seed, count, symmetry } => {
                generate::each(puzzle, seed, count, symmetry)
            }
            Question::Convert(target) => Box::new(move |_| convert::convert(&puzzle, target)),
        };
        Reports { error: None, next, has_ended: false }
    }
}

impl Question {
    /// The last report, for a front end that stops after it has shown so many.
    pub fn stopped_after(&self, shown: u64) -> Report {
        match self {
            Question::Solutions { .. } if shown > 0 => solve::stopped_after(shown),
            Question::Count { .. } => count::stopped(),
            Question::Generate { .. } => generate::stopped_after(shown),
            _ => Report::stopped(),
        }
    }
}

impl Iterator for Reports {
    type Item = Result<Report, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::replace(&mut self.has_ended, true) {
            return self.error.take().map(Err);
        }
        let mut stops = Stops::default();
        let report = match (self.next)(&mut stops) {
            Ok(report) => report,
            Err(error) if error.kind() == ErrorKind::Stopped => Report::stopped(),
            Err(error) => return Some(Err(error)),
        };
        self.has_ended = report.is_last;
        Some(match stops.past_memory_limit {
            Some(error) if report.is_empty() => Err(error),
            Some(error) => {
                self.error = Some(error);
                Ok(Report { cause: Cause::MemoryLimit, ..report })
            }
            None => Ok(report),
        })
    }
}

impl fmt::Debug for Reports {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Reports").finish_non_exhaustive()
    }
}

impl Stops {
    /// What a stopped question had found. Any other error is passed on.
    pub fn partial(&mut self, error: Error) -> Result<Partial, Error> {
        match (error.kind(), error.partial().cloned()) {
            (ErrorKind::Stopped, found) => Ok(found.unwrap_or_default()),
            (ErrorKind::TooLarge, Some(found)) => {
                self.past_memory_limit = Some(error);
                Ok(found)
            }
            _ => Err(error),
        }
    }
}
