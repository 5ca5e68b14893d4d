//! A picture as plain data: boards with marks on them, and lines of text.

use std::borrow::Cow;

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::figure::Figure;
use crate::value::Thing;

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub title: Option<String>,
    pub boards: Vec<Figure>,
    /// What has no place on a board. Columns are aligned with spaces.
    pub lines: Vec<String>,
    /// What it shows, for findings to be marked on.
    pub(super) things: Vec<Thing>,
}

impl Scene {
    /// Highlights, in both scenes, every place where they differ.
    pub fn highlight_differences(&mut self, other: &mut Scene) {
        for (mine, theirs) in self.boards.iter_mut().zip(&mut other.boards) {
            mine.highlight_differences(theirs);
        }
        if self.lines.len() == other.lines.len() {
            for (mine, theirs) in self.lines.iter_mut().zip(&mut other.lines) {
                if mine != theirs {
                    mine.push_str("  ◂");
                    theirs.push_str("  ◂");
                }
            }
        }
    }
}

/// Some text in lines of at most so many columns. A longer word is cut only if `cuts_words`.
pub fn wrapped(text: &str, columns: usize, cuts_words: bool) -> Vec<Cow<'_, str>> {
    let options = Options::new(columns.max(1))
        .break_words(cuts_words)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options)
}
