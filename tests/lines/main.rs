//! Runs, automata and sight, and the genres that use them.

#[path = "../common/mod.rs"]
mod common;
mod genres;
mod words;
