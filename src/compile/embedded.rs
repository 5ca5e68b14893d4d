//! The files of `puzzles/` that are built in: the genres, and the library that every file sees.

use std::sync::Arc;

use crate::diagnostic::{Source, Span};

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// One statement of the library, found without parsing so that only what is used gets parsed.
#[derive(Debug, Clone, Copy)]
pub(super) struct LibraryItem {
    pub name: &'static str,
    pub is_function: bool,
    /// A position among the library's files.
    pub file: usize,
    /// The statement and the `##` lines above it.
    pub span: Span,
}

/// The name and text of each built-in genre, by name.
pub fn genres() -> impl Iterator<Item = (&'static str, &'static str)> {
    GENRES.iter().copied()
}

pub fn genre(name: &str) -> Option<Arc<Source>> {
    let (name, text) = genres().find(|&(each, _)| each == name)?;
    Some(Source::new(name, text))
}

/// The name and text of a file of the library.
pub(super) fn library_file(file: usize) -> (&'static str, &'static str) {
    LIBRARY[file]
}

/// Each statement of the library starts a line with `def`, `let` or `type`, below its `##` lines.
pub(super) fn library_items() -> Vec<LibraryItem> {
    let mut items: Vec<LibraryItem> = Vec::new();
    for (file, (_, text)) in LIBRARY.iter().enumerate() {
        let (mut offset, mut doc_start) = (0, None);
        for line in text.split_inclusive('\n') {
            let declared =
                ["def ", "let ", "type "].iter().find_map(|word| line.strip_prefix(word));
            if let Some(rest) = declared {
                let span = Span::new(doc_start.unwrap_or(offset), text.len());
                if let Some(previous) = items.last_mut().filter(|previous| previous.file == file) {
                    previous.span.end = span.start;
                }
                let name = rest.split(['(', '[', ' ']).next().unwrap_or(rest);
                items.push(LibraryItem { name, is_function: line.starts_with("def "), file, span });
            }
            doc_start = if line.starts_with("##") { doc_start.or(Some(offset)) } else { None };
            offset += line.len();
        }
    }
    items
}
