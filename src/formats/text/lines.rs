//! Input text as lines, without the empty ones and the comments.

use std::cell::Cell;
use std::sync::Arc;

use super::fields::{is_space, is_void};
use crate::diagnostic::{Diagnostic, Kind, Place, Source, Span};
use crate::formats::lexicon::Lexicon;

/// Some lines, which a [`Text`] borrows.
pub struct Lines {
    pub source: Arc<Source>,
    /// Trimmed, but for tabs, which may stand for empty fields.
    pub spans: Vec<Span>,
    /// Whether an empty line or a comment comes before each line, and after the last.
    gaps: Vec<bool>,
    /// Set by a look beyond the last line, which tells a batch to read more and try again.
    pub ran_out: Cell<bool>,
    /// Whether more can be read without waiting, so that even a peek asks for it.
    pub is_more_ready: bool,
}

/// A position in some lines.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub source: &'a Arc<Source>,
    pub lines: &'a Lines,
    /// The first line that is not used up.
    pub next: usize,
    /// What is left of that line, if it has been begun.
    pub rest: Option<&'a str>,
    /// The first line that is no part of this instance.
    pub limit: usize,
}

impl Lines {
    pub fn new(place: &Place, has_comments: bool) -> Self {
        let lines = place.text().split_inclusive('\n');
        Self::of(
            &place.source,
            lines.map(|line| if has_comments { uncommented(line) } else { line }),
        )
    }

    /// The lines must be slices of the source.
    pub fn of<'a>(source: &Arc<Source>, lines: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut spans, mut gaps) = (Vec::new(), vec![false]);
        for line in lines {
            let line = line.trim_matches(|c| c != '\t' && is_space(c));
            if line.is_empty() {
                gaps[spans.len()] = true;
            } else {
                spans.push(source.span_of(line));
                gaps.push(false);
            }
        }
        let source = Arc::clone(source);
        Self { source, spans, gaps, ran_out: Cell::new(false), is_more_ready: false }
    }

    pub fn text(&self) -> Text<'_> {
        Text { source: &self.source, lines: self, next: 0, rest: None, limit: usize::MAX }
    }
}

/// A comment is `#`, a space, and text with a word in it. Without the word, `# . .` could be a row.
pub fn uncommented(line: &str) -> &str {
    let opens = |at: usize| {
        let (before, after) = (&line[..at], line[at..].trim_start_matches('#'));
        let is_apart = (at == 0 || before.ends_with([' ', '\t'])) && after.starts_with([' ', '\t']);
        let is_tag = before.ends_with(' ') && after.starts_with(char::is_lowercase);
        (is_apart || is_tag) && before.matches('"').count() % 2 == 0 && !after.contains(" . ")
    };
    let has_word = |text: &str| text.split(|c| !is_letter(c)).any(|run| run.chars().count() > 1);
    let start = line.find('#').filter(|&at| opens(at) && has_word(&line[at..]));
    start.map_or(line, |at| line[..at].trim_end_matches(' '))
}

/// A byte that could not be decoded most likely was one.
pub fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
}

impl<'a> Text<'a> {
    pub fn line(&self, index: usize) -> Option<&'a str> {
        if (self.lines.spans.len()..self.limit).contains(&index) {
            self.lines.ran_out.set(true);
        }
        self.peek(index)
    }

    /// A line, if a batch need not wait for it.
    pub fn peek(&self, index: usize) -> Option<&'a str> {
        if self.lines.is_more_ready && (self.lines.spans.len()..self.limit).contains(&index) {
            self.lines.ran_out.set(true);
        }
        let span = self.lines.spans.get(index).filter(|_| index < self.limit)?;
        Some(self.source.slice(*span))
    }

    /// The line before, if nothing stands between the two.
    pub fn above(&self, index: usize) -> Option<&'a str> {
        self.peek(index.checked_sub(1).filter(|_| !self.follows_gap(index))?)
    }

    pub fn follows_gap(&self, index: usize) -> bool {
        self.lines.gaps.get(index) == Some(&true)
    }

    /// What is left of the next line.
    pub fn current(&self) -> Option<&'a str> {
        self.rest.or_else(|| self.line(self.next))
    }

    /// The lines that are not used up, as far as they can be peeked at.
    pub fn ahead(self) -> impl Iterator<Item = &'a str> + Clone {
        self.current().into_iter().chain((self.next + 1..).map_while(move |index| self.peek(index)))
    }

    pub fn at(self, next: usize) -> Self {
        Self { next, rest: None, ..self }
    }

    pub fn until(self, limit: usize) -> Self {
        Self { limit: limit.min(self.limit), ..self }
    }

    pub fn advance(&mut self) {
        *self = self.at(self.next + 1);
    }

    pub fn skip_while(&mut self, mut is_skipped: impl FnMut(&str) -> bool) {
        while self.current().is_some_and(&mut is_skipped) {
            self.advance();
        }
    }

    /// Passes over lines that hold only separators, as a spreadsheet's empty rows do.
    pub fn skip_void(&mut self, lexicon: &Lexicon) {
        self.skip_while(|line| is_void(line, lexicon));
    }

    /// The end of the last line read.
    pub fn end(&self) -> &'a str {
        let last = self.lines.spans.iter().take(self.next).next_back();
        let end = last.map_or(self.source.text.len(), |line| line.end as usize);
        &self.source.text[end..end]
    }

    /// From the start of one slice to the end of another.
    pub fn between(&self, first: &str, last: &str) -> &'a str {
        self.source.slice(self.source.span_of(first).to(self.source.span_of(last)))
    }

    pub fn error(&self, part: &str, message: impl Into<String>, label: &str) -> Diagnostic {
        Diagnostic::new(Kind::Input, message).label(self.source.place_of(part), label)
    }
}
