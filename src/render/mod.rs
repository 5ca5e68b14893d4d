//! Answers as pictures. One [`Scene`] feeds the terminal, SVG and PNG.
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
#[cfg(feature = "png")]
mod png;
mod scene;
mod surroundings;
mod svg;
mod table;
mod terminal;

pub use compose::{blanks, scene};
pub use findings::{Finding, known_values};
#[cfg(feature = "png")]
pub use png::png;
pub use scene::Scene;
pub use svg::document as svg;
pub use terminal::Terminal;
