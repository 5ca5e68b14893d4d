//! Answers as pictures. One [`Scene`] feeds the terminal, SVG and PNG.
//!
//! A scene is derived from the types of the givens and the finds, with the marks of a `draw` block
//! in place of whatever that block takes upon itself.

mod derive;
mod findings;
#[cfg(feature = "png")]
mod png;
mod scene;
mod surroundings;
mod svg;
mod table;
mod terminal;

pub use derive::{Find, Subject};
pub use findings::Finding;
#[cfg(feature = "png")]
pub use png::png;
pub use scene::{Board, Ink, Scene};
pub use svg::document as svg;
pub use terminal::Terminal;
