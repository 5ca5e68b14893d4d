//! A declarative puzzle solver. Load [`Rules`], supply the givens of a [`Puzzle`], ask it a
//! question, and read each [`Solution`].
//!
//! ```
//! use puz::{Rules, Uniqueness, Value};
//!
//! let rules = Rules::from_text(
//!     "given total, product: int
//!      find small, large: 1..99
//!      rule {
//!        small <= large
//!        small + large == total
//!        small * large == product
//!      }",
//! )?;
//! let Uniqueness::Unique(solution) = rules.read("17 52")?.uniqueness()? else { panic!() };
//! assert_eq!(solution.get("small"), Some(Value::Int(4)));
//! assert_eq!(solution.get("large"), Some(Value::Int(13)));
//! # Ok::<(), puz::Error>(())
//! ```
//!
//! The `cli` feature builds the `puz` program, and `png`, `pdf` and `spreadsheets` add those formats.
//! A game that embeds the solver can leave them out, with `default-features = false`.
#![warn(missing_docs)]

// A module imports only from those above it.
mod stack;

mod diagnostic;

mod syntax;

mod formatter;

mod board;

mod value;

mod model;

mod compile;

mod formats;

mod engine;

mod propagators;

mod lower;

mod flatzinc;

mod solve;

mod setter;

mod render;

mod api;

#[cfg(test)]
mod cross_check;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

pub use api::{
    Answer, Answers, Batch, Candidates, Cell, Declaration, Difficulty, Error, ErrorKind,
    Explanation, Export, Genre, Grade, Hint, Hints, Input, Location, Notice, Partial, Picture,
    Progress, Puzzle, Redundancy, RuleInstance, Rules, Solution, Solutions, SpareClues, Statistics,
    Symmetry, Terminal, Uniqueness, Value, Verdict, Word, report,
};
#[cfg(feature = "pdf")]
pub use api::{Book, BookPuzzle, Paper};
pub use api::{
    Entry, Label, Limits, Loader, Problem, Severity, analysis, field, format_rules, lint, scene,
};
