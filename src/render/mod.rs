//! Answers as pictures. One [`Scene`] feeds the terminal, SVG, PNG and PDF.
//!
//! The types of a puzzle's things give marks (`looks`), and a `draw` block adds others. `compose`
//! puts them on boards. A painter gets each board as flat `panel`s: one for each layer, cut open
//! where it wraps round.

mod colour;
mod compose;
mod figure;
mod findings;
mod ground;
mod looks;
mod panel;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
mod scene;
mod span;
mod surroundings;
mod svg;
mod table;
mod terminal;
#[cfg(feature = "png")]
mod typeset;

pub use compose::{blanks, scene};
pub use figure::Ink;
pub use findings::{Finding, known_values};
#[cfg(feature = "pdf")]
pub use pdf::pdf;
#[cfg(feature = "png")]
pub use png::png;
pub use scene::{Scene, wrapped};
#[cfg(feature = "pdf")]
pub use svg::book::Book;
pub use svg::items::Role;
pub use svg::spots::{Place, itemised};
pub use svg::{document as svg, paint};
pub use terminal::{Terminal, symbol_glyph};
