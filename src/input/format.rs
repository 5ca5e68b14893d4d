//! The input format of some rules: which givens it holds, and which of them make its header.

use super::gather::{Gathering, extents};
use super::lexicon::{Lexicon, integer};
use super::lines::{Separator, Text, characters};
use super::schema::{Declaration, Extent};
use crate::diagnostic::Span;
use crate::model::limits::MAX_SIDE;

/// The givens that the input holds.
pub struct Format {
    pub givens: Vec<usize>,
    /// How many of the first are single integers.
    pub header: usize,
    /// Whether the header holds only the sizes of the grids that are all the rest.
    pub is_header_optional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Present,
    /// Followed by empty fields, as a spreadsheet's header is, but so is a sparse first row.
    Padded,
    Absent,
}

impl Format {
    pub fn new(gathering: &Gathering, givens: Vec<usize>) -> Self {
        let declarations = gathering.declarations;
        let is_integer = |&&given: &&usize| {
            declarations[given].extents.is_empty()
                && gathering
                    .schema
                    .ty(given, &gathering.known)
                    .ok()
                    .is_none_or(|ty| ty.holds_only_integers())
        };
        let header = givens.iter().take_while(is_integer).count();
        let (sizes, grids) = givens.split_at(header);
        let rows = |grid: usize| match extents(declarations, grid) {
            &[Extent::Given { given, .. }, _] => Some(given),
            _ => None,
        };
        let is_header_optional = grids.first().is_some_and(|&first| {
            let is_index = |&size: &usize| {
                extents(declarations, first)
                    .iter()
                    .any(|extent| matches!(*extent, Extent::Given { given, .. } if given == size))
            };
            header > 0
                && sizes.iter().all(is_index)
                && grids.iter().all(|&grid| rows(grid).is_some() && rows(grid) == rows(first))
        });
        Self { givens, header, is_header_optional }
    }

    /// The first given after the header.
    pub fn body(&self) -> Option<usize> {
        self.givens.get(self.header).copied()
    }

    /// Whether a line holds exactly the header's integers.
    pub fn header_at(&self, text: &Text, index: usize) -> Header {
        let Some(line) = text.line(index).filter(|_| self.header > 0) else {
            return Header::Absent;
        };
        let row = text.slice(line.span);
        if !row
            .bytes()
            .all(|byte| byte.is_ascii_digit() || !byte.is_ascii() || b" \t,;\"-+".contains(&byte))
        {
            return Header::Absent;
        }
        let fields = fields(text, line.span, &mut Lexicon::plain(), false);
        let (numbers, padding) = fields.split_at(self.header.min(fields.len()));
        let is_number = |token: &str| {
            integer(token).is_some()
                || (self.header > 1
                    && !token.is_empty()
                    && token.bytes().all(|byte| byte.is_ascii_digit()))
        };
        if numbers.len() < self.header
            || !numbers.iter().all(|&field| is_number(text.slice(field)))
            || padding.iter().any(|field| field.start < field.end)
        {
            return Header::Absent;
        }
        // One long run of digits is a row, or a whole square, if what follows it shows that it cannot be a size.
        let is_like_next = || {
            text.line(index + 1)
                .is_none_or(|next| text.slice(next.span).trim().len() == row.trim().len())
        };
        let is_no_size = || {
            row.starts_with('0') || integer(row.trim()).is_some_and(|size| size > MAX_SIDE as i64)
        };
        match padding {
            [] if self.is_header_optional
                && self.header == 1
                && row.trim().len() > 2
                && (is_like_next() || (is_no_size() && row.len() > 8)) =>
            {
                Header::Absent
            }
            [] => Header::Present,
            _ => Header::Padded,
        }
    }

    pub fn describe(&self, declarations: &[Declaration]) -> String {
        match &self.givens[..] {
            [] => "the rules supply every given, so they take no input".to_owned(),
            [only] => format!("the input holds only `{}`", declarations[*only].name),
            givens => format!("the input holds {}, in that order", names(declarations, givens)),
        }
    }
}

/// The fields of a line seen alone. With `may_split`, a lone token that is not a value gives its characters.
pub fn fields(text: &Text, line: Span, lexicon: &mut Lexicon, may_split: bool) -> Vec<Span> {
    let mut fields = Vec::new();
    Separator::of(text.slice(line), lexicon).split(&text.source.text, line, lexicon, &mut fields);
    match fields[..] {
        [only]
            if may_split
                && (integer(text.slice(only)).is_some() || !lexicon.fits(text.slice(only))) =>
        {
            characters(&text.source.text, only).collect()
        }
        _ => fields,
    }
}

/// "`a` is", or "`a` and `b` are"
pub fn names_are(declarations: &[Declaration], givens: &[usize]) -> String {
    format!("{} {}", names(declarations, givens), if givens.len() == 1 { "is" } else { "are" })
}

/// "`a`, `b` and `c`"
pub fn names(declarations: &[Declaration], givens: &[usize]) -> String {
    let names: Vec<_> =
        givens.iter().map(|&given| format!("`{}`", declarations[given].name)).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
