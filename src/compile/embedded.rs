//! The files of `puzzles/` that are built in: the genres, and the library that every file sees.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::syntax::{self, tree, tree::StatementKind};

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

static TOKENS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/tokens.bin"));

/// One statement of the library, which `build.rs` finds so that only what is used gets parsed.
#[derive(Debug, Clone, Copy)]
pub struct LibraryItem {
    pub name: &'static str,
    pub is_function: bool,
    /// A position among the library's files.
    pub file: usize,
    /// The statement and the `##` lines above it.
    pub span: Span,
    /// Where its tokens start and end.
    tokens: [usize; 2],
}

impl LibraryItem {
    /// `file` is the source of its file.
    pub fn parse(&self, file: &Arc<Source>) -> Result<tree::File> {
        syntax::parse_packed(file, self.span, &TOKENS[self.tokens[0]..self.tokens[1]])
    }
}

/// A `format` statement of a genre, which `build.rs` finds so that a link needs no genre parsed but its own.
pub struct StatedFormat {
    pub genre: &'static str,
    site: &'static str,
    pub names: &'static [&'static str],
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

/// As [`syntax::parse_leniently`], and quicker for the text of a built-in genre.
pub(super) fn parse(source: &Arc<Source>) -> (tree::File, Vec<Diagnostic>) {
    let packed = genres().zip(GENRE_TOKENS).find(|((_, text), _)| *text == source.text);
    let parse = |(_, &[start, end]): (_, &[usize; 2])| {
        syntax::parse_packed(source, source.whole().span, &TOKENS[start..end]).ok()
    };
    packed.and_then(parse).map_or_else(|| syntax::parse_leniently(source), |it| (it, Vec::new()))
}

/// What each built-in genre says of itself, by name.
pub fn summaries() -> impl Iterator<Item = Summary> {
    genres().zip(FAMILIES).map(|((name, text), family)| {
        let file = parse(&Source::new(name, text)).0;
        let formats = FORMATS.iter().filter(|it| it.genre == name).flat_map(|it| it.names);
        let names_in_formats = formats.map(|&name| name.to_owned()).collect();
        let stated = file.statements.into_iter().find_map(|statement| match statement.kind {
            StatementKind::Puzzle(titles) => Some((titles, statement.doc)),
            _ => None,
        });
        let (titles, doc) = stated.unwrap_or_else(|| (vec![name.into()], String::new()));
        Summary { name, family, titles, doc, names_in_formats }
    })
}

/// The genres that have a format, by name.
pub fn stated_formats(site: &str) -> impl Iterator<Item = &'static StatedFormat> {
    FORMATS.iter().filter(move |stated| stated.site == site)
}

/// The file of the `def`s that a format's statements can call.
pub fn codec_library(site: &str) -> Arc<Source> {
    let text = CODECS.iter().find(|file| file.0 == site).map_or("", |file| file.1);
    Source::new(codec_library_name(site), text)
}

/// Each `def` in such a file.
pub fn codecs(library: &Source) -> impl Iterator<Item = &'static LibraryItem> + use<> {
    let file = CODECS.iter().position(|file| codec_library_name(file.0) == library.name);
    CODEC_ITEMS.iter().filter(move |it| Some(it.file) == file)
}

fn codec_library_name(site: &str) -> String {
    format!("lib/formats/{site}.puz")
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
