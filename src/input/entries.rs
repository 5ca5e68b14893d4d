//! The entries of one given as they are read, each with its span.

use std::sync::Arc;

use super::lexicon::{Lexicon, Misfit};
use super::lines::Text;
use super::schema::Layout;
use super::{grid, list};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};
use crate::model::{Collection, Keys, Size, Value};

pub struct Entries<'a> {
    pub name: &'a str,
    pub lexicon: Lexicon,
    /// A `_` is filled in once it is measured.
    pub layout: Layout,
    /// Where the count of each index was stated.
    pub counts_from: [Option<Place>; 2],
    pub values: Vec<Value>,
    pub spans: Vec<Span>,
}

/// Where a given stops when its size is `_`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// It shares the rest of the text with this many more grids of its size.
    Rest { twins: usize },
    /// Something else follows it.
    Part,
}

impl<'a> Entries<'a> {
    pub fn new(name: &'a str, lexicon: Lexicon, layout: Layout) -> Self {
        let layout = match layout {
            Layout::Keyed(Keys::Positions, count) => Layout::List(Some(count)),
            Layout::Keyed(Keys::Rectangle(whole), _) if whole == whole.size.whole() => {
                Layout::Grid(Some(whole.size.height.into()), Some(whole.size.width.into()))
            }
            other => other,
        };
        Self {
            name,
            lexicon,
            layout,
            counts_from: [None, None],
            values: Vec::new(),
            spans: Vec::new(),
        }
    }

    /// Reads them all, leaving `text` just after them.
    pub fn read(&mut self, text: &mut Text, reach: Reach) -> Result<()> {
        match self.layout {
            Layout::Single if self.lexicon.is_line => list::read_lines(self, text, Some(1), reach),
            Layout::Single => list::read_single(self, text),
            Layout::Grid(height, width) if self.lexicon.is_line => {
                self.layout = Layout::Grid(Some(height.unwrap_or(0)), Some(width.unwrap_or(0)));
                list::read_lines(self, text, self.count(), reach)
            }
            Layout::Grid(height, width) => grid::read(self, text, height, width, reach),
            _ if self.lexicon.is_line => list::read_lines(self, text, self.count(), reach),
            _ if let Some(board) = self.board() => grid::read_with_holes(self, text, board),
            _ => list::read(self, text, self.count(), reach),
        }
    }

    /// How many there must be, if that is known.
    pub fn count(&self) -> Option<usize> {
        match self.layout {
            Layout::Single => Some(1),
            Layout::List(count) => count,
            Layout::Grid(height, width) => Some(height? * width?),
            Layout::Keyed(_, count) => Some(count),
        }
    }

    /// The board, if the keys are some of its cells.
    pub fn board(&self) -> Option<Size> {
        let Layout::Keyed(keys, count @ 1..) = &self.layout else { return None };
        let cells: Vec<_> =
            (0..*count).map(|position| keys.get(position).as_cell()).collect::<Option<_>>()?;
        cells.iter().all(|cell| cell.row >= 0 && cell.col >= 0).then(|| Size::around(cells))
    }

    /// Makes room, but never for more than the text could hold.
    pub fn reserve(&mut self, text: &Text) {
        let count = self.count().unwrap_or(0).min(text.bytes_left());
        self.values.reserve(count);
        self.spans.reserve(count);
    }

    #[inline]
    pub fn push(&mut self, value: Value, span: Span) {
        self.values.push(value);
        self.spans.push(span);
    }

    /// Adds a value for each character of a text that starts at byte `start`, as far as they are ASCII and fit. It
    /// tells how many that is.
    pub fn push_bytes(&mut self, text: &str, start: u32) -> usize {
        let values = self.lexicon.read_bytes(text);
        let count = values.len();
        self.values.extend(values);
        self.spans
            .extend((start..start + count as u32).map(|start| Span { start, end: start + 1 }));
        count
    }

    pub fn truncate(&mut self, count: usize) {
        self.values.truncate(count);
        self.spans.truncate(count);
    }

    /// Adds the value of a field.
    pub fn push_field(&mut self, source: &Arc<Source>, span: Span) -> Result<()> {
        let value = self
            .lexicon
            .read_field(source.slice(span))
            .map_err(|misfit| self.misfit(source.at(span), misfit))?;
        self.push(value, span);
        Ok(())
    }

    /// The next entry as the rules would write it: `clues[r1c2]`.
    pub fn next_name(&self) -> String {
        let position = self.values.len();
        match &self.layout {
            Layout::Grid(_, Some(width @ 1..)) => {
                format!("{}[r{}c{}]", self.name, position / width + 1, position % width + 1)
            }
            Layout::Keyed(keys, count) if position < *count => {
                format!("{}[{}]", self.name, keys.get(position))
            }
            Layout::List(_) => format!("{}[{position}]", self.name),
            _ => self.name.to_owned(),
        }
    }

    /// The error for a token that cannot be the next entry.
    pub fn misfit(&mut self, place: Place, misfit: Misfit) -> Diagnostic {
        let entry = self.next_name();
        let (message, help) = self.lexicon.complaint(place.text(), misfit, &entry);
        Diagnostic::new(Kind::Input, message).label(place, "here").help(help)
    }

    /// Adds where the count of an index came from to an error about that count.
    pub fn with_count(&self, error: Diagnostic, index: usize) -> Diagnostic {
        match &self.counts_from[index] {
            Some(place) => error.label(place.clone(), "the size comes from here"),
            None => error,
        }
    }

    /// A warning if a grid spells blank in two ways, since one of them may have been meant as a value.
    pub fn mixed_blanks(&self, source: &Arc<Source>) -> Option<Diagnostic> {
        if !self.lexicon.admits_blank || !matches!(self.layout, Layout::Grid(..)) {
            return None;
        }
        let mut blanks = self
            .values
            .iter()
            .zip(&self.spans)
            .filter(|(value, _)| value.is_blank())
            .map(|(_, &span)| span);
        let spelling =
            |span: Span| source.text.as_bytes()[span.start as usize..span.end as usize].first();
        let first = blanks.next()?;
        let other = blanks.find(|&span| spelling(span) != spelling(first))?;
        let shown = |span| match source.slice(span) {
            "" => "an empty field".to_owned(),
            token => format!("`{token}`"),
        };
        let message = format!(
            "`{}` has both {} and {}, and each is read as blank",
            self.name,
            shown(first),
            shown(other)
        );
        let warning = Diagnostic::new(Kind::Warning, message)
            .label(source.at(other), "blank")
            .label(source.at(first), "blank");
        Some(warning.help(format!(
            "if one was meant as a value, note that the type is {}",
            self.lexicon.ty
        )))
    }

    pub fn into_value(mut self) -> (Value, Vec<Span>) {
        let value = match self.layout {
            Layout::Single => self.values.pop().unwrap_or(Value::Blank),
            Layout::List(_) => Collection::list(self.values).into(),
            Layout::Grid(height, width) => {
                Collection::grid(Size::new(height.unwrap_or(0), width.unwrap_or(0)), self.values)
                    .into()
            }
            Layout::Keyed(keys, _) => Collection::table(keys, self.values).into(),
        };
        (value, self.spans)
    }
}

/// A number with its noun: "1 row", "2 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
