//! The parts of which a genre composes its puzz.link URLs and its game IDs. Each holds both directions.
//!
//! A `code` turns tokens into slots, by the `meaning` of their numbers; a `sheet` turns slots into a
//! given; and the `body` is a series of fields, each of which joins a code to some slots. A
//! `statement` puts them together, in `words`, as a `format`.

pub mod body;
pub mod code;
mod dots;
pub mod format;
mod mask;
mod meaning;
mod places;
mod regions;
mod series;
pub mod sheet;
mod sides;
pub mod statement;
pub mod words;
