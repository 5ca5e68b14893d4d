//! Input text to entries.
//!
//! `lines` and `fields` cut the text up. `format`, `title`, `square` and `margins` say what a line is. `plain` reads the
//! givens in order, through `grid` and `list`, and `readings` decides between the ways in which a text can be taken.
//!
//! A line that could be data is never dropped, and where two readings fit, the error names both.

pub mod fields;
pub mod format;
pub mod grid;
pub mod lines;
pub mod list;
mod margins;
pub mod plain;
pub mod ragged;
pub mod readings;
pub mod rows;
pub mod square;
pub mod title;
