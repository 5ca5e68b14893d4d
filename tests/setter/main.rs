//! A setter's questions, as docs/questions.md and docs/setting.md describe them.

mod answers;
mod boards;
mod clues;
#[cfg(feature = "cli")]
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod generating;
mod hints;
mod properties;
mod random;
mod symmetry;
