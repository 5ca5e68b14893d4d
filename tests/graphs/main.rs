//! Edges, graphs and their genres, against brute force and known sequences.

mod brute;
#[path = "../common/mod.rs"]
mod common;
mod genres;
mod words;
