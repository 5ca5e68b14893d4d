//! The public face of the crate. No type of another module appears in its signatures.

pub mod analysis;
mod background;
#[cfg(feature = "pdf")]
mod book;
mod edit;
mod entry;
mod error;
mod export;
mod f_puzzles;
pub mod field;
mod format;
mod genre;
mod input;
mod limits;
mod lint;
mod loader;
mod manual;
mod picture;
mod problem;
mod puzzle;
mod questions;
pub mod report;
mod rules;
pub mod scene;
mod setting;
mod solution;
mod statistics;
mod value;

#[cfg(feature = "pdf")]
pub use book::{Book, BookPuzzle, Paper};
pub use entry::Entry;
pub use error::{Error, ErrorKind, Location, Notice, Partial};
pub use f_puzzles::Export;
pub use format::format_rules;
pub use genre::Genre;
pub use input::{Batch, Input};
pub use limits::Limits;
pub use lint::lint;
pub use loader::Loader;
pub use manual::{Declaration, Word};
pub use picture::{Picture, Terminal};
pub use problem::{Label, Problem, Severity};
pub use puzzle::Puzzle;
pub use questions::{Solutions, Uniqueness};
pub use rules::Rules;
pub use setting::{
    Answer, Answers, Candidates, Difficulty, Explanation, Grade, Hint, Hints, Redundancy,
    RuleInstance, SpareClues, Symmetry, Verdict,
};
pub use solution::Solution;
pub use statistics::{Progress, Statistics};
pub use value::{Cell, Value};
