//! Finds where a statement or a line ends when it does not parse. Its brackets cannot be trusted, so this goes by
//! indentation and first words.

use pest::Parser;

use super::PestPair as Pair;
use super::fault::{STATEMENT_WORDS, intended_keyword};
use super::tree::{Broken, Name};
use super::{Grammar, Rule};
use crate::diagnostic::{Source, Span};

/// The statements that can also be lines of a block.
const ALSO_LINES: [&str; 4] = ["let", "aux", "assert", "rule"];

pub struct Skimmer<'a> {
    source: &'a Source,
    end: u32,
}

/// The tokens of one line of the text, of which there is at least one.
struct Row<'a> {
    indent: usize,
    tokens: Vec<Pair<'a>>,
}

impl<'a> Skimmer<'a> {
    pub fn new(source: &'a Source, end: u32) -> Self {
        Self { source, end }
    }

    /// The statement that starts at a byte, up to its last token.
    pub fn statement(&self, start: u32) -> Span {
        let mut rows = self.rows(start).peekable();
        let Some(first) = rows.next() else { return Span { start, end: self.end } };
        // A block that is not indented may hold lines that look like statements.
        let is_flat = matches!(first.text(first.tokens.len() - 1), "{" | "(" | "[")
            && rows.peek().is_some_and(|second| second.indent <= first.indent);
        let (mut depth, mut end, mut end_if_unclosed) = (first.depth(), self.end_of(&first), None);
        for row in rows {
            let is_only_statement = STATEMENT_WORDS.contains(&row.text(0))
                && !ALSO_LINES.contains(&row.text(0))
                && !matches!(row.text(1), "[" | "(" | "." | "=");
            let is_outside = row.indent <= first.indent;
            if is_only_statement && (is_outside || depth == 0) {
                break;
            }
            if is_outside && row.may_start_statement() {
                if !is_flat || depth <= 0 {
                    break;
                }
                end_if_unclosed.get_or_insert(end);
            }
            (depth, end) = (depth + row.depth(), self.end_of(&row));
            end_if_unclosed.take_if(|_| depth <= 0);
        }
        Span { start, end: end_if_unclosed.unwrap_or(end) }
    }

    /// The line of a block that starts at a byte, if nothing stands to its left.
    pub fn block_line(&self, start: u32) -> Option<Span> {
        if !self.left_of(start).trim().is_empty() {
            return None;
        }
        let mut rows = self.rows(start);
        let first = rows.next()?;
        let goes_on = |row: &Row| {
            let is_rest = matches!(row.text(0), "}" | ")" | "]" | "{" | "then" | "else");
            row.indent > first.indent || row.indent == first.indent && is_rest
        };
        let last = rows.take_while(goes_on).last();
        Some(Span { start, end: self.end_of(last.as_ref().unwrap_or(&first)) })
    }

    /// The lines of a statement above those of its block, whether or not they end with its `{`.
    pub fn header(&self, statement: Span) -> Option<Span> {
        let rows = || Skimmer::new(self.source, statement.end).rows(statement.start);
        let mut left = self.open_braces(statement);
        let last = rows().find(|row| {
            left -= row.opened(&["{"], &["}"]);
            left == -1
        })?;
        Some(Span { end: self.end_of(&last), ..statement })
    }

    /// How many more braces it opens than it closes.
    pub fn open_braces(&self, span: Span) -> isize {
        let rows = Skimmer::new(self.source, span.end).rows(span.start);
        rows.map(|row| row.opened(&["{"], &["}"])).sum()
    }

    pub fn broken(&self, span: Span) -> Broken {
        let names = self.tokens(span).filter(|token| token.as_rule() == Rule::name);
        let name = |token: Pair| Name {
            text: token.as_str().to_owned(),
            span: self.source.span_of(token.as_str()),
        };
        let keyword = self.rows(span.start).next().and_then(|row| row.keyword());
        Broken { keyword, words: names.map(name).collect(), ..Broken::default() }
    }

    fn tokens(&self, span: Span) -> impl Iterator<Item = Pair<'a>> {
        Skimmer::new(self.source, span.end).rows(span.start).flat_map(|row| row.tokens)
    }

    fn rows(&self, start: u32) -> impl Iterator<Item = Row<'a>> + use<'a> {
        let mut rest = Some(self.source.slice(Span { start, end: self.end }));
        let mut margin = self.left_of(start).trim_start_matches('\u{feff}').len();
        let rows = std::iter::from_fn(move || {
            let text = rest?;
            let row = Grammar::parse(Rule::row, text).ok()?.next()?;
            rest = text.get(row.as_str().len() + 1..);
            let tokens: Vec<_> = row.into_inner().collect();
            let indent = tokens.first().map_or(0, |first| first.as_span().start());
            Some(Row { indent: std::mem::take(&mut margin) + indent, tokens })
        });
        rows.filter(|row| !row.tokens.is_empty())
    }

    fn left_of(&self, at: u32) -> &'a str {
        self.source.text[..at as usize].rsplit('\n').next().unwrap_or_default()
    }

    fn end_of(&self, row: &Row) -> u32 {
        self.source.span_of(row.text(row.tokens.len() - 1)).end
    }
}

impl<'a> Row<'a> {
    fn text(&self, token: usize) -> &'a str {
        self.tokens.get(token).map_or("", Pair::as_str)
    }

    /// How many more brackets it opens than it closes.
    fn depth(&self) -> isize {
        self.opened(&["(", "[", "{"], &[")", "]", "}"])
    }

    fn opened(&self, openers: &[&str], closers: &[&str]) -> isize {
        let count =
            |kind: &[&str]| self.tokens.iter().filter(|it| kind.contains(&it.as_str())).count();
        count(openers) as isize - count(closers) as isize
    }

    /// Whether it starts with `name =` or `genre.name =`.
    fn is_supply(&self) -> bool {
        let sign = if self.text(1) == "." { 3 } else { 1 };
        self.tokens[0].as_rule() == Rule::name
            && (self.text(sign), self.text(sign + 1) == "=") == ("=", false)
    }

    fn keyword(&self) -> Option<&'static str> {
        intended_keyword(self.text(0)).filter(|_| !self.is_supply())
    }

    fn may_start_statement(&self) -> bool {
        let goes_on = matches!(self.text(0), "for" | "if" | "then" | "else" | "print");
        self.is_supply() || self.keyword().is_some() && !goes_on
    }
}
