//! The public face of the crate. No type of another module appears in its signatures.
//!
//! What is `#[doc(hidden)]` serves the `puz` program alone, and is no promise to anyone else.

mod background;
#[cfg(feature = "pdf")]
mod book;
mod error;
mod export;
mod genre;
mod input;
mod manual;
mod picture;
mod puzzle;
mod questions;
pub mod report;
mod rules;
mod setting;
mod solution;
mod statistics;
mod value;

#[cfg(feature = "pdf")]
pub use book::{Book, BookPuzzle, Paper};
pub use error::{Error, ErrorKind, Location, Notice, Partial};
pub use genre::Genre;
pub use input::{Batch, Input};
pub use manual::{Declaration, Word};
pub use picture::{Picture, Terminal};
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
