//! Input text as lines, and a line as fields.

use std::cell::Cell;
use std::sync::Arc;

use super::lexicon::Lexicon;
use crate::diagnostic::{Diagnostic, Kind, Place, Source, Span};

/// What is drawn between columns.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// A line that is not empty.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    /// Trimmed, but for tabs, which may stand for empty fields.
    pub span: Span,
    /// Whether an empty line comes just before it.
    pub follows_gap: bool,
}

/// A position in some lines.
#[derive(Clone)]
pub struct Text<'a> {
    pub source: &'a Arc<Source>,
    lines: &'a [Line],
    /// The first line that is not used up.
    pub next: usize,
    /// What is left of that line, if it has been begun.
    pub rest: Option<Span>,
    /// The first line that is no part of this instance.
    pub limit: usize,
    /// Where the text ends, if it has no lines.
    end: Span,
    /// Set by a look beyond the last line, which tells a batch to read more and try again.
    ran_out: &'a Cell<bool>,
}

/// Some lines, which a [`Text`] borrows.
pub struct Lines {
    pub source: Arc<Source>,
    pub lines: Vec<Line>,
    end: Span,
    pub ran_out: Cell<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// Runs of spaces, tabs and bars.
    Spaces,
    /// A tab, `;` or `,`: two in a row have an empty field between them.
    Mark(u8),
}

impl Lines {
    pub fn new(place: &Place) -> Self {
        let (mut lines, mut start, mut follows_gap) =
            (Vec::new(), place.span.start as usize, false);
        for line in place.text().split('\n') {
            let span = trim(&place.source.text, Span::new(start, start + line.len()), |c| {
                c != '\t' && is_space(c)
            });
            start += line.len() + 1;
            if span.start < span.end {
                lines.push(Line { span, follows_gap });
            }
            follows_gap = span.start == span.end;
        }
        let end = Span { start: place.span.end, ..place.span };
        Self { source: Arc::clone(&place.source), lines, end, ran_out: Cell::new(false) }
    }

    pub fn text(&self) -> Text<'_> {
        let Self { source, lines, end, ran_out } = self;
        Text { source, lines, next: 0, rest: None, limit: usize::MAX, end: *end, ran_out }
    }
}

impl<'a> Text<'a> {
    pub fn line(&self, index: usize) -> Option<Line> {
        if index >= self.limit {
            return None;
        }
        self.ran_out.set(self.ran_out.get() || index >= self.lines.len());
        self.lines.get(index).copied()
    }

    /// The lines that are not used up, with their numbers.
    pub fn ahead(&self) -> impl Iterator<Item = (usize, Line)> + Clone {
        (self.next..).map_while(|index| Some((index, self.line(index)?)))
    }

    /// What is left of the next line.
    pub fn current(&self) -> Option<Span> {
        self.rest.or_else(|| Some(self.line(self.next)?.span))
    }

    pub fn advance(&mut self) {
        self.next += 1;
        self.rest = None;
    }

    /// Passes over lines that hold only separators, as a spreadsheet's empty rows do.
    pub fn skip_void(&mut self, lexicon: &Lexicon) {
        while self.current().is_some_and(|line| is_void(self.slice(line), lexicon)) {
            self.advance();
        }
    }

    pub fn slice(&self, span: Span) -> &'a str {
        self.source.slice(span)
    }

    /// The end of the last line read.
    pub fn end(&self) -> Span {
        let last = self.lines[..self.next.min(self.lines.len())].last();
        last.map_or(self.end, |line| Span { start: line.span.end, ..line.span })
    }

    /// How many bytes are left, which bounds how many entries can be.
    pub fn bytes_left(&self) -> usize {
        self.current().map_or(0, |line| (self.end.end - line.start) as usize)
    }

    pub fn error(
        &self,
        span: Span,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(Kind::Input, message).label(self.source.at(span), label)
    }
}

impl Separator {
    /// The separator of one line. A tab counts only between two fields, since one at an end may be an indent.
    pub fn of(line: &str, lexicon: &Lexicon) -> Self {
        let inside = if is_void(line, lexicon) { line } else { line.trim() };
        if inside.contains('\t') {
            return Self::Mark(b'\t');
        }
        // A spreadsheet quotes a cell that holds its separator, so beside a quote a mark cannot be data.
        let is_beside_quote = |mark: char| {
            !lexicon.spells(b'"')
                && line.contains('"')
                && line
                    .split('"')
                    .step_by(2)
                    .any(|outside| outside.starts_with(mark) || outside.ends_with(mark))
        };
        let is_outside_quotes = |mark: char| {
            line.contains(mark)
                && (lexicon.spells(b'"')
                    || line.split('"').step_by(2).any(|outside| outside.contains(mark)))
        };
        let separates = |&mark: &u8| {
            if lexicon.spells(mark) {
                is_beside_quote(mark.into())
            } else {
                is_outside_quotes(mark.into())
            }
        };
        [b';', b','].into_iter().find(separates).map_or(Self::Spaces, Self::Mark)
    }

    /// Replaces `fields` with those of a line, without their quotes.
    pub fn split(self, text: &str, line: Span, lexicon: &Lexicon, fields: &mut Vec<Span>) {
        fields.clear();
        let (mut at, end) = (line.start as usize, line.end as usize);
        let is_padding = |c: char| is_space(c) || (BARS.contains(&c) && !lexicon.spells(b'|'));
        let ends_field = |c: char| match self {
            Self::Spaces => is_padding(c) && !(c == ' ' && lexicon.spells(b' ')),
            Self::Mark(mark) => c == char::from(mark),
        };
        let from =
            |start: usize, length: Option<usize>| length.map_or(end, |length| start + length);
        loop {
            let start = from(
                at,
                text[at..end].find(|c| !is_padding(c) || (self != Self::Spaces && ends_field(c))),
            );
            if start == end && self == Self::Spaces {
                return;
            }
            let quoted = text[start..end]
                .strip_prefix('"')
                .filter(|_| !lexicon.spells(b'"'))
                .and_then(|rest| rest.find('"'));
            let mut scan = quoted.map_or(start, |length| start + length + 2);
            // A token may be megabytes long, and none of these bytes can end it.
            scan += text.as_bytes()[scan..end]
                .iter()
                .take_while(|byte| matches!(byte, b'!'..=b'+' | b'-'..=b':' | b'<'..=b'{'))
                .count();
            let stop = from(scan, text[scan..end].find(ends_field));
            let field = trim(text, Span::new(start, stop), is_padding);
            fields.push(match quoted {
                Some(length) if field.end as usize == start + length + 2 => {
                    trim(text, Span::new(start + 1, start + 1 + length), is_space)
                }
                _ => field,
            });
            if stop == end {
                return;
            }
            at = stop + usize::from(self != Self::Spaces);
        }
    }
}

/// The span of each character of a token. An accent stays with its letter.
pub fn characters(text: &str, token: Span) -> impl Iterator<Item = Span> {
    let (mut at, end) = (token.start as usize, token.end as usize);
    let is_plain = text[at..end].is_ascii();
    std::iter::from_fn(move || {
        let start = at;
        at += if is_plain {
            usize::from(at < end)
        } else {
            let mut rest = text[at..end].chars();
            let is_mark = |&c: &char| unicode_width::UnicodeWidthChar::width(c) == Some(0);
            rest.next().into_iter().chain(rest.take_while(is_mark)).map(char::len_utf8).sum()
        };
        (start < at).then(|| Span::new(start, at))
    })
}

/// Whether a line holds nothing but separators.
pub fn is_void(line: &str, lexicon: &Lexicon) -> bool {
    line.bytes().all(|byte| {
        matches!(byte, b' ' | b'\t')
            || (matches!(byte, b',' | b';' | b'"') && !lexicon.spells(byte))
    })
}

/// Whether a line is drawn like `+---+` or `------+------`. A row of spaced dashes is not.
pub fn looks_ruled(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '_' | '─' | '━' | '═' | '—');
    let is_joint = |c: char| matches!(c, '+' | '┌'..='╋' | '╒'..='╰');
    line.chars().all(|c| {
        is_stroke(c)
            || is_joint(c)
            || is_space(c)
            || matches!(c, '|' | '│' | '║' | ':' | '*' | '.' | '\'')
    }) && (line.chars().zip(line.chars().skip(1)).any(|(a, b)| is_stroke(a) && a == b)
        || (line.contains(is_joint) && line.contains(is_stroke)))
}

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

pub fn trim(text: &str, span: Span, is_trimmed: impl Fn(char) -> bool) -> Span {
    let whole = &text[span.start as usize..span.end as usize];
    let rest = whole.trim_start_matches(&is_trimmed);
    let start = span.end as usize - rest.len();
    Span::new(start, start + rest.trim_end_matches(&is_trimmed).len())
}
