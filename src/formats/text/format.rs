//! The input format of some rules: which givens it holds, and which of them make its header.

use super::fields::fields;
use super::lines::Text;
use super::square;
use crate::compile::{Declaration, Extent};
use crate::formats::gather::{Gathering, extents};
use crate::formats::lexicon::{Lexicon, integer};
use crate::value::Type;

/// The givens that the input holds.
#[derive(Clone)]
pub struct Format {
    pub givens: Vec<usize>,
    /// How many of the first are single integers.
    pub header: usize,
    /// How many grids of one size follow, if they are all the rest and a header holds only their sizes. Else 0.
    pub grids: usize,
    /// Whether there is no header, and the height of those grids is `_`.
    is_free: bool,
    /// The type of the first given after the header, on a board of middling size.
    ty: Type,
    /// Whether that type grows with the board, as `1..width` does.
    pub is_scaled: bool,
    /// Whether it is read in another alphabet, whose single characters go past 9.
    pub is_lettered: bool,
    /// They are off where `#` and a word could be two values of a list.
    pub has_comments: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Present,
    /// Followed by empty fields, as a spreadsheet's header is, but so is a sparse first row.
    Padded,
    Absent,
}

impl Format {
    /// A size at which a type shows all that it may hold.
    pub const MIDDLING: usize = 99;

    pub fn new(gathering: &Gathering, givens: Vec<usize>) -> Self {
        let (declarations, known) = (gathering.declarations, &gathering.known);
        let is_integer = |&&given: &&usize| {
            declarations[given].extents.is_empty()
                && gathering.schema.ty(given, known).ok().is_none_or(|ty| ty.holds_only_integers())
        };
        let header = givens.iter().take_while(is_integer).count();
        let (sizes, body) = givens.split_at(header);
        let indices = body.first().map_or(&[][..], |&first| extents(declarations, first));
        let is_twin = |&other: &usize| match (indices, extents(declarations, other)) {
            ([rows, _], [other, _]) if header > 0 => {
                rows.size().is_some() && rows.size() == other.size()
            }
            ([_, _], other) => std::ptr::eq(indices, other),
            _ => false,
        };
        let is_size = |&size: &usize| indices.iter().any(|index| index.size() == Some(size));
        let grids =
            if body.iter().all(is_twin) && sizes.iter().all(is_size) { body.len() } else { 0 };
        let first = body.first().or(sizes.first());
        let ty =
            |size| first.map(|&it| gathering.lexicon_with_sizes(it, size).ty).unwrap_or_default();
        let (ty, small) = (ty(Self::MIDDLING), ty(4));
        let has_comments = body.iter().all(|&given| gathering.has_comments(given));
        let is_free = header == 0 && grids > 0 && indices[0] == Extent::Free;
        let is_lettered = gathering.alphabet.is_some();
        Self {
            is_free,
            is_lettered,
            is_scaled: ty != small,
            givens,
            header,
            grids,
            ty,
            has_comments,
        }
    }

    /// The first given after the header.
    pub fn body(&self) -> Option<usize> {
        self.givens.get(self.header).copied()
    }

    /// The tokens that the data may start with.
    pub fn lexicon(&self) -> Lexicon {
        let mut lexicon = Lexicon::new(self.ty.clone());
        lexicon.admit_stand_ins();
        lexicon
    }

    /// Whether the next line that is not void holds exactly the header's integers, or the first of them alone.
    pub fn header(&self, mut text: Text) -> Header {
        text.skip_void(&Lexicon::plain());
        let is_short =
            |index| text.line(index).is_some_and(|it| it.len() < 3 && integer(it).is_some());
        match self.header_at(&text, text.next) {
            _ if self.is_free => Header::Absent,
            _ if self.header == 0 || self.grids == 0 => Header::Present,
            Header::Absent if (text.next..text.next + self.header).all(is_short) => Header::Present,
            header => header,
        }
    }

    /// Whether a line holds exactly the header's integers.
    pub fn header_at(&self, text: &Text, index: usize) -> Header {
        let is_numeric = |c: char| c.is_ascii_digit() || !c.is_ascii() || " \t,;\"-+.".contains(c);
        let is_long_run = |line: &str| line.len() > 20 && !line.contains([' ', '\t', ',', ';']);
        let line = text.line(index).filter(|line| self.header > 0 && !is_long_run(line));
        let Some(line) = line.filter(|line| line.chars().all(is_numeric)) else {
            return Header::Absent;
        };
        let fields = fields(line, &Lexicon::plain());
        let is_number = |token: &&str| {
            let token = token.strip_suffix(".0").unwrap_or(token);
            integer(token).is_some() || (!token.is_empty() && token.chars().all(char::is_numeric))
        };
        // Equal runs of digits are a row, if the line above or below is just as long.
        let is_as_long = |other: &str| other.trim().len() == line.trim().len();
        let is_row = |runs: &[&str]| {
            runs.iter().all(|run| run.len() == runs[0].len() && run.len() * runs.len() > 2)
                && (text.above(index).is_some_and(is_as_long)
                    || text.line(index + 1).map_or(runs.len() == 1, is_as_long))
        };
        match fields.split_at_checked(self.header) {
            Some((numbers, _)) if !numbers.iter().all(is_number) => Header::Absent,
            _ if !square::runs(self, line).is_empty() => Header::Absent,
            Some((runs, [])) if self.grids > 0 && is_row(runs) => Header::Absent,
            Some((_, [])) => Header::Present,
            Some((_, padding)) if padding.iter().all(|field| field.is_empty()) => Header::Padded,
            _ => Header::Absent,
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

/// "`a`, `b` and `c`"
pub fn names(declarations: &[Declaration], givens: &[usize]) -> String {
    let names: Vec<_> =
        givens.iter().map(|&given| format!("`{}`", declarations[given].name)).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
