//! The entries of one given as they are read, each with its span.

use std::sync::Arc;

use super::lexicon::{Lexicon, Misfit, STAND_INS};
use super::text::lines::Text;
use super::text::{grid, list, ragged};
use crate::board::{Board, Cell, Size};
use crate::compile::Layout;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};
use crate::value::limits::{MAX_ENTRIES, MAX_SIDE};
use crate::value::{Aspect, Collection, Keys, Value};

pub struct Entries<'a> {
    pub name: &'a str,
    pub lexicon: Lexicon,
    /// A `_` is filled in once it is measured.
    pub layout: Layout,
    /// Where the count of each index was stated.
    pub counts_from: [Option<Place>; 2],
    /// Whether their index speaks of the board, so that edges are written where they lie.
    pub is_on_board: bool,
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

impl Reach {
    pub fn grids(self) -> usize {
        if let Self::Rest { twins } = self { twins + 1 } else { 1 }
    }
}

impl<'a> Entries<'a> {
    pub fn new(name: &'a str, lexicon: Lexicon, layout: Layout) -> Self {
        let layout = match layout {
            Layout::Keyed(Keys::Positions, count) => Layout::List(Some(count)),
            Layout::Keyed(Keys::Rectangle(whole), _)
                if whole == whole.size.whole() && whole.top_left.board.is_rectangle() =>
            {
                Layout::Grid(Some(whole.size.height.into()), Some(whole.size.width.into()))
            }
            other => other,
        };
        let (values, spans) = (Vec::new(), Vec::new());
        Self { name, lexicon, layout, counts_from: [None, None], is_on_board: false, values, spans }
    }

    /// Reads them all, leaving `text` just after them.
    pub fn read(&mut self, text: &mut Text, reach: Reach) -> Result<()> {
        match self.layout {
            Layout::Grid(height, width) if self.lexicon.is_line => {
                self.layout = Layout::Grid(Some(height.unwrap_or(0)), Some(width.unwrap_or(0)));
                list::read_lines(self, text, reach)
            }
            _ if self.takes_lines() => list::read_lines(self, text, reach),
            Layout::Single => list::read_single(self, text),
            Layout::Grid(..) => grid::read(self, text, reach),
            _ if let Some(rows) = self.rows() => ragged::read(self, text, &rows),
            _ if let Some(board) = self.board() => grid::read_with_holes(self, text, board),
            _ => list::read(self, text, reach),
        }
    }

    /// How many lines they usually take, if that is known.
    pub fn lines(&self) -> Option<usize> {
        match self.layout {
            _ if self.takes_lines() => self.count(),
            Layout::Grid(height, _) => height,
            _ => Some(self.rows().map_or(1, |rows| rows.len())),
        }
    }

    /// Whether each entry is a line of text.
    pub fn takes_lines(&self) -> bool {
        self.lexicon.is_line || self.lexicon.ty.has(&Aspect::Span)
    }

    /// Their rows, if they are the cells of a board that is no rectangle, or edges of any board.
    pub fn rows(&self) -> Option<ragged::Rows> {
        let Layout::Keyed(keys, count @ 1..) = &self.layout else { return None };
        if let Some(board) = self.board() {
            let position = |cell| keys.position(&Value::Cell(cell));
            let rows = board.rows().map(|row| row.map(position).collect());
            return (!board.is_rectangle()).then(|| rows.collect());
        }
        let middle = |position| Some((keys.get(position).as_edge()?.middle(), position));
        let mut edges: Vec<_> =
            (0..*count).map(middle).collect::<Option<_>>().filter(|_| self.is_on_board)?;
        edges.sort_unstable();
        let rows = edges.chunk_by(|a, b| (a.0.z, a.0.y) == (b.0.z, b.0.y));
        Some(rows.map(|row| row.iter().map(|edge| Some(edge.1)).collect()).collect())
    }

    /// Makes them a grid of this size, which starts at the place.
    pub fn set_size(
        &mut self,
        height: usize,
        width: usize,
        place: impl Fn() -> Place,
    ) -> Result<()> {
        self.layout = Layout::Grid(Some(height), Some(width));
        if height.max(width) <= MAX_SIDE && height * width <= MAX_ENTRIES {
            return Ok(());
        }
        let limit = format!("the limit of {MAX_SIDE} a side or {MAX_ENTRIES} cells");
        let message = format!("`{}` is {height} by {width}, past {limit}", self.name);
        Err(Diagnostic::new(Kind::Limit, message).label(place(), "too large"))
    }

    pub fn check_limit(&self, text: &Text, line: &str) -> Result<()> {
        if self.values.len() <= MAX_ENTRIES {
            return Ok(());
        }
        let message = format!("`{}` passes the limit of {MAX_ENTRIES} entries", self.name);
        Err(Diagnostic::new(Kind::Limit, message).label(text.source.place_of(line), "here"))
    }

    pub fn check_count(&self, text: &Text, noun: &str) -> Result<()> {
        match self.count().filter(|&count| self.values.len() < count) {
            Some(count) => Err(self.too_few(text, self.values.len(), count, noun)),
            None => Ok(()),
        }
    }

    /// The error for an input that ends too soon.
    pub fn too_few(&self, text: &Text, found: usize, wanted: usize, noun: &str) -> Diagnostic {
        let (name, wanted) = (self.name, counted(wanted, noun));
        let message = match found {
            0 => format!("the input ends before `{name}`"),
            _ => format!("`{name}` needs {wanted}, but the input ends after {found}"),
        };
        self.with_count(text.error(text.end(), message, "ends here"), 0)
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
    pub fn board(&self) -> Option<Board> {
        let Layout::Keyed(keys, count @ 1..) = &self.layout else { return None };
        let cells: Vec<_> =
            (0..*count).map(|position| keys.get(position).as_cell()).collect::<Option<_>>()?;
        cells.iter().all(|cell| cell.row >= 0 && cell.col >= 0).then(|| Board::around(cells))
    }

    /// Picks the entries out of the items of their whole board: its cells, or all within its bounds.
    /// The item in a hole must be one of the `blanks`.
    pub fn pick(&self, board: Board, items: &[Place], blanks: &[&str]) -> Result<Vec<Place>> {
        let Layout::Keyed(keys, count) = &self.layout else { return Ok(items.to_vec()) };
        let is_padded = items.len() == board.layers() * board.bounds().area();
        let cells: Vec<Cell> =
            if is_padded { board.padded_cells().collect() } else { board.cells().collect() };
        let mut picked = vec![None; *count];
        for (cell, item) in cells.into_iter().zip(items) {
            match keys.position(&Value::Cell(cell)) {
                Some(position) => picked[position] = Some(item.clone()),
                None if blanks.contains(&item.text()) => {}
                None => {
                    let message = format!("`{}` has no entry at {cell}", self.name);
                    let error =
                        Diagnostic::new(Kind::Input, message).label(item.clone(), "must be blank");
                    return Err(error.help(format!("write `{}` there", blanks[0])));
                }
            }
        }
        Ok(picked.into_iter().flatten().collect())
    }

    /// Makes room, but never for more than the text could hold.
    pub fn reserve(&mut self, text: &Text) {
        let count = self.count().unwrap_or(0).min(text.source.text.len());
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

    /// Adds the tokens between single spaces, and tells whether they all fit. Plain numbers go past the lexicon.
    pub fn push_words(&mut self, row: &str, start: u32) -> bool {
        let (bytes, (min, max)) = (row.as_bytes(), self.lexicon.numbers);
        let mut at = 0;
        while at < bytes.len() {
            let (first, is_negative) = (at, bytes[at] == b'-');
            at += usize::from(is_negative);
            let (digits_start, mut number) = (at, 0_i64);
            while let Some(digit @ 0..=9) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')) {
                number = number.wrapping_mul(10).wrapping_add(digit.into());
                at += 1;
            }
            let number = if is_negative { number.wrapping_neg() } else { number };
            let is_number = (1..=18).contains(&(at - digits_start))
                && bytes.get(at).is_none_or(|&next| next == b' ');
            let span = |end: usize| Span { start: start + first as u32, end: start + end as u32 };
            if is_number && min <= number && number <= max {
                self.push(Value::Int(number), span(at));
            } else {
                at += bytes[at..].iter().take_while(|&&byte| byte != b' ').count();
                match self.lexicon.read(&row[first..at]) {
                    Ok(value) if first < at => self.push(value, span(at)),
                    _ => return false,
                }
            }
            at += 1;
        }
        true
    }

    pub fn truncate(&mut self, count: usize) {
        self.values.truncate(count);
        self.spans.truncate(count);
    }

    /// Adds the value of a field.
    pub fn push_field(&mut self, source: &Arc<Source>, field: &str) -> Result<()> {
        let reading = self.lexicon.read_field(field);
        let value = reading.map_err(|misfit| self.misfit(source.place_of(field), misfit))?;
        self.push(value, source.span_of(field));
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
    pub fn check_blanks(&mut self, source: &Arc<Source>) -> Result<Option<Diagnostic>> {
        if !self.lexicon.admits_blank
            || !(matches!(self.layout, Layout::Grid(..))
                || self.is_on_board && self.board().is_some())
        {
            return Ok(None);
        }
        let token = |position: usize| source.slice(self.spans[position]);
        let spelling = |position: usize| {
            let span = self.spans[position];
            source.text.as_bytes()[span.start as usize..span.end as usize].first()
        };
        let blanks = (0..self.values.len()).filter(|&position| self.values[position].is_blank());
        let Some(first) = blanks.clone().next() else { return Ok(None) };
        let Some(other) = blanks.clone().find(|&it| spelling(it) != spelling(first)) else {
            return Ok(None);
        };
        if let Some(stray) = blanks.clone().find(|&it| STAND_INS.contains(&token(it))) {
            let place = source.place_of(token(stray));
            self.truncate(stray);
            return Err(self.misfit(place, Misfit::Unknown));
        }
        let [one, two] = [first, other].map(|position| match token(position) {
            "" => "an empty field".to_owned(),
            token => format!("`{token}`"),
        });
        let message =
            format!("`{}` has both {one} and {two}, and each is read as blank", self.name);
        let warning = Diagnostic::new(Kind::Warning, message)
            .label(source.place_of(token(other)), "blank")
            .label(source.place_of(token(first)), "blank");
        let ty = &self.lexicon.ty;
        Ok(Some(warning.help(format!("if one was meant as a value, note that the type is {ty}"))))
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
