//! The files of `puzzles/` that are built in: the genres, and the library that every file sees.

use std::sync::Arc;

use super::format_statements;
use crate::diagnostic::{Source, Span};
use crate::syntax::{self, tree::StatementKind};

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// One statement of the library, which `build.rs` finds so that only what is used gets parsed.
#[derive(Debug, Clone, Copy)]
pub(super) struct LibraryItem {
    pub name: &'static str,
    pub is_function: bool,
    /// A position among the library's files.
    pub file: usize,
    /// The statement and the `##` lines above it.
    pub span: Span,
}

pub struct Summary {
    pub name: &'static str,
    pub family: &'static str,
    /// There is at least one.
    pub titles: Vec<String>,
    pub doc: String,
    pub names_in_formats: Vec<String>,
}

/// The name and text of each built-in genre, by name.
pub fn genres() -> impl Iterator<Item = (&'static str, &'static str)> {
    GENRES.iter().copied()
}

pub fn genre(name: &str) -> Option<Arc<Source>> {
    let (name, text) = genres().find(|&(each, _)| each == name)?;
    Some(Source::new(name, text))
}

/// What each built-in genre says of itself, by name.
pub fn summaries() -> impl Iterator<Item = Summary> {
    genres().zip(FAMILIES).map(|((name, text), family)| {
        let file = syntax::parse(&Source::new(name, text)).expect("the tests load every genre");
        let formats = format_statements(&file).flat_map(|(_, names, _)| names);
        let names_in_formats = formats.map(|name| name.text.clone()).collect();
        let stated = file.statements.into_iter().find_map(|statement| match statement.kind {
            StatementKind::Puzzle(titles) => Some((titles, statement.doc)),
            _ => None,
        });
        let (titles, doc) = stated.unwrap_or_else(|| (vec![name.into()], String::new()));
        Summary { name, family, titles, doc, names_in_formats }
    })
}

/// The name and text of each file of the library.
pub fn library_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    LIBRARY.iter().copied()
}

/// The name and text of a file of the library.
pub(super) fn library_file(file: usize) -> (&'static str, &'static str) {
    LIBRARY[file]
}

pub(super) fn library_items() -> &'static [LibraryItem] {
    LIBRARY_ITEMS
}
