//! The language, as docs/language.md describes it.

#[path = "../common/mod.rs"]
mod common;

mod absent;
mod boards;
mod collections;
mod counting;
mod errors;
mod founding;
mod game_ids;
mod huge_ranges;
mod hybrids;
mod input;
mod layout;
mod limits;
mod links;
mod lint;
mod meaning;
mod recovery;
mod released;
mod resources;
mod statements;
mod variant_sudoku;
