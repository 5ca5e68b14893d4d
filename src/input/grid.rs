//! Grids: finding their separator, measuring them, and reading their rows.

use super::entries::{Entries, Reach, counted};
use super::lexicon::{BLANKS, Lexicon};
use super::lines::{Separator, Text, characters, is_space, is_void, looks_ruled, trim};
use super::list;
use super::schema::Layout;
use crate::diagnostic::{Diagnostic, Kind, Result, Span};
use crate::model::limits::{MAX_ENTRIES, MAX_SIDE};
use crate::model::{Alternative, Size, Value};

/// The rows of one or more grids, as found in the text.
pub struct Measure {
    pub rows: usize,
    pub width: usize,
    /// How many of the rows are a spreadsheet's empty ones.
    pub void_rows: usize,
    /// How many rows at the top and at the bottom, and columns at the right, have only empty fields.
    pub margins: Margins,
    /// Whether each line is a whole square.
    pub is_folded: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Margins {
    pub top: usize,
    pub bottom: usize,
    pub right: usize,
}

/// Cuts the lines of one grid into fields.
struct Rows<'a> {
    text: &'a str,
    separator: Separator,
    fields: Vec<Span>,
}

pub fn read(
    entries: &mut Entries,
    text: &mut Text,
    height: Option<usize>,
    width: Option<usize>,
    reach: Reach,
) -> Result<()> {
    let (height, width) = match (height, width) {
        (Some(height), Some(width)) => (height, width),
        _ => {
            let grids = if let Reach::Rest { twins } = reach { twins + 1 } else { 1 };
            let measure = measure(text, &mut entries.lexicon, grids, reach)
                .ok_or_else(|| list::ends_before(entries, text))?;
            let height = height.map_or_else(|| measure.height(text, grids, 0), Ok)?;
            (height, width.unwrap_or(measure.width))
        }
    };
    entries.layout = Layout::Grid(Some(height), Some(width));
    if height.max(width) > MAX_SIDE || height * width > MAX_ENTRIES {
        let message = format!(
            "`{}` is {height} by {width}, past the limit of {MAX_SIDE} a side or {MAX_ENTRIES} cells",
            entries.name
        );
        return Err(Diagnostic::new(Kind::Limit, message)
            .label(text.source.at(text.current().unwrap_or(text.end())), "starts here"));
    }
    entries.reserve(text);
    let mut rows = Rows::new(text, &entries.lexicon, height, Some(width));
    while entries.values.len() < height * width {
        let Some(line) = text.current() else {
            return Err(too_few_rows(entries, text, height, width));
        };
        if !rows.read_quickly(entries, line, width) {
            rows.read(entries, text, line, height, width)?;
        }
        text.advance();
    }
    Ok(())
}

/// Reads entries whose keys are some cells of a board: as the whole board with blanks in its holes, or else as a list.
pub fn read_with_holes(entries: &mut Entries, text: &mut Text, board: Size) -> Result<()> {
    let Layout::Keyed(keys, count) = entries.layout.clone() else {
        unreachable!("only keyed entries have a board")
    };
    let (height, width) = (usize::from(board.height), usize::from(board.width));
    let mut ty = entries.lexicon.ty.clone();
    ty.alternatives.push(Alternative::Exactly(Value::Blank));
    let mut whole = Entries::new(entries.name, Lexicon::new(ty), Layout::Single);
    let mut after = text.clone();
    if let Err(error) = read(&mut whole, &mut after, Some(height), Some(width), Reach::Part) {
        let has_a_row = whole.values.len() >= width;
        return list::read(entries, text, Some(count), Reach::Part)
            .map_err(|other| if has_a_row { error } else { other });
    }
    *text = after;
    for (cell, &span) in board.whole().cells().zip(&whole.spans) {
        let token = text.slice(span);
        if keys.position(&Value::Cell(cell)).is_none()
            && !token.is_empty()
            && !BLANKS.contains(&token)
        {
            let message = format!("`{}` has no entry at {cell}", entries.name);
            return Err(text.error(span, message, "must be blank").help("write `-` there"));
        }
    }
    let cells =
        (0..count).filter_map(|position| board.whole().position(keys.get(position).as_cell()?));
    cells
        .into_iter()
        .try_for_each(|position| entries.push_field(text.source, whole.spans[position]))
}

/// Counts the rows of the `grids` grids that come next, and the width of the first. `None` if there are none.
pub fn measure(text: &Text, lexicon: &mut Lexicon, grids: usize, reach: Reach) -> Option<Measure> {
    let mut text = text.clone();
    if reach == Reach::Part {
        let gap = text.ahead().skip(1).find(|(_, line)| line.follows_gap);
        text.limit = gap.map_or(text.limit, |(index, _)| index);
    }
    let lines = || {
        text.rest
            .into_iter()
            .chain(text.ahead().skip(usize::from(text.rest.is_some())).map(|(_, line)| line.span))
    };
    let span = lines().next()?.to(lines().last()?);
    let side = lines().next().and_then(|line| folded_side(text.slice(line), lexicon));
    if let Some(side) = side.filter(|_| lines().count() == grids) {
        return Some(Measure {
            rows: grids * side,
            width: side,
            void_rows: 0,
            margins: Margins::default(),
            is_folded: true,
            span,
        });
    }
    let mut rows = Rows::new(&text, lexicon, usize::MAX, None);
    let first = lines().filter(|&line| !rows.is_padding(line, lexicon));
    let first = first.clone().find(|&line| !looks_ruled(text.slice(line))).or_else(|| {
        // Every line looks ruled, so the likeliest row is one that the type can spell.
        first.clone().min_by_key(|&line| {
            (text.slice(line).contains('+') && !lexicon.spells(b'+'), text.slice(line).len())
        })
    })?;
    rows.cut(first, lexicon, None);
    let margins = Margins {
        right: if rows.separator == Separator::Spaces { 0 } else { rows.fields.len() },
        ..Margins::default()
    };
    let mut measure = Measure {
        rows: 0,
        width: rows.fields.len(),
        void_rows: 0,
        margins,
        is_folded: false,
        span,
    };
    for line in lines() {
        if rows.is_padding(line, lexicon) || rows.is_ruling(line, lexicon, measure.width) {
            continue;
        }
        if reach == Reach::Part && measure.rows > 0 && !rows.is_row(line, lexicon, measure.width) {
            break;
        }
        measure.rows += 1;
        let is_void = is_void(text.slice(line), lexicon);
        measure.void_rows += usize::from(is_void);
        measure.margins.top += usize::from(measure.void_rows == measure.rows);
        measure.margins.bottom = if is_void { measure.margins.bottom + 1 } else { 0 };
        if measure.margins.right > 0 {
            rows.cut(line, lexicon, Some(measure.width));
            let filled = rows
                .fields
                .iter()
                .rposition(|field| field.start < field.end)
                .map_or(0, |last| last + 1);
            measure.margins.right = measure.margins.right.min(measure.width.saturating_sub(filled));
        }
    }
    Some(measure)
}

/// The side of the square that a line spells, if it has n² characters and no separator.
pub fn folded_side(line: &str, lexicon: &Lexicon) -> Option<usize> {
    let line = line.trim();
    let is_separator = |byte: u8| {
        byte == b'\t' || (matches!(byte, b' ' | b',' | b';' | b'|' | b'"') && !lexicon.spells(byte))
    };
    let length = if line.is_ascii() {
        line.len()
    } else {
        characters(line, Span::new(0, line.len())).count()
    };
    let side = length.isqrt();
    (side > 1
        && side * side == length
        && !line.bytes().any(is_separator)
        && (line.is_ascii() || !line.contains(is_space)))
    .then_some(side)
}

impl Measure {
    /// The height of each of `grids` grids that together have `extra` rows more than that.
    pub fn height(&self, text: &Text, grids: usize, extra: i64) -> Result<usize> {
        let rows = usize::try_from(self.rows as i64 - extra).unwrap_or(0);
        // A spreadsheet may have an empty row between two grids.
        if rows % grids > self.void_rows {
            let message = format!(
                "{} cannot be shared among {grids} grids of one size",
                counted(self.rows, "row")
            );
            return Err(text
                .error(self.span, message, counted(self.rows, "row"))
                .help("look for a missing row, or an extra one"));
        }
        Ok(rows / grids)
    }
}

impl<'a> Rows<'a> {
    /// Finds the separator of the grid that comes next.
    fn new(text: &Text<'a>, lexicon: &Lexicon, height: usize, width: Option<usize>) -> Self {
        let lines = text
            .current()
            .into_iter()
            .chain(text.ahead().skip(1).map(|(_, line)| line.span))
            .take(height);
        let whole = lines
            .clone()
            .next()
            .zip(lines.clone().last())
            .map_or("", |(first, last)| text.slice(first.to(last)));
        let lines = lines.map(|line| text.slice(line));
        let mut filled = lines.clone().filter(|line| !is_void(line, lexicon) && !looks_ruled(line));
        let separator = if whole.contains('\t') && is_tabbed(lines.clone(), width) {
            Separator::Mark(b'\t')
        } else {
            // A row need not show a separator that the type also spells: only its quotes do.
            let quoted = if whole.contains('"') {
                filled.clone().find(|line| line.contains('"'))
            } else {
                None
            };
            let line = quoted.or_else(|| filled.next()).or_else(|| lines.clone().next());
            line.map_or(Separator::Spaces, |line| Separator::of(line.trim(), lexicon))
        };
        Self { text: &text.source.text, separator, fields: Vec::new() }
    }

    fn slice(&self, span: Span) -> &'a str {
        &self.text[span.start as usize..span.end as usize]
    }

    /// Reads a row in one of the two forms that large and numerous grids take, or else leaves `entries` alone.
    fn read_quickly(&self, entries: &mut Entries, line: Span, width: usize) -> bool {
        let (row, before) = (self.slice(line), entries.values.len());
        let is_whole = before == 0 && width > 1 && Some(row.len()) == entries.count();
        // Any token fits `text`, so nothing would show that a quote or a bar had been taken for a value.
        let is_read = self.separator == Separator::Spaces
            && !entries.lexicon.spells(b' ')
            && !entries.lexicon.ty.alternatives.contains(&Alternative::Text)
            && if (row.len() == width || is_whole) && row.is_ascii() && !row.contains(' ') {
                entries.push_bytes(row, line.start) == row.len()
            } else {
                read_words(entries, row, line.start) && entries.values.len() == before + width
            };
        if !is_read {
            entries.truncate(before);
        }
        is_read
    }

    fn read(
        &mut self,
        entries: &mut Entries,
        text: &Text,
        line: Span,
        height: usize,
        width: usize,
    ) -> Result<()> {
        if self.is_padding(line, &entries.lexicon)
            || self.is_ruling(line, &mut entries.lexicon, width)
        {
            return Ok(());
        }
        self.cut(line, &mut entries.lexicon, Some(width));
        let found = self.fields.len();
        if found == width || (found == height * width && entries.values.is_empty()) {
            return self
                .fields
                .iter()
                .try_for_each(|&field| entries.push_field(text.source, field));
        }
        let row = entries.values.len() / width + 1;
        let message = format!(
            "row {row} of `{}` has {}, but the grid is {width} wide",
            entries.name,
            counted(found, "value")
        );
        let mut error =
            text.error(trim(self.text, line, is_space), message, counted(found, "value"));
        if let (None, Some(first), 2..) = (&entries.counts_from[1], entries.spans.first(), row) {
            error = error
                .label(text.source.at(first.to(entries.spans[width - 1])), counted(width, "value"));
        }
        let own = Separator::of(self.slice(line), &entries.lexicon);
        let help = match entries.lexicon.blank() {
            _ if own != self.separator => {
                "separate the values in the same way in every row".to_owned()
            }
            _ if found == height && row == 1 => {
                "the number of rows comes first, and then the number of columns".to_owned()
            }
            Some(blank) if found < width => {
                format!("every cell needs a value; a blank is written `{blank}`")
            }
            _ => "every row needs one value for each column".to_owned(),
        };
        Err(entries.with_count(error, 1).help(help))
    }

    /// Cuts a line into `fields`, in the way that gives `width` of them if there is one.
    fn cut(&mut self, line: Span, lexicon: &mut Lexicon, width: Option<usize>) {
        self.separator.split(self.text, line, lexicon, &mut self.fields);
        let is_empty = |field: &Span| field.start == field.end;
        if self.separator != Separator::Spaces {
            let least = width.unwrap_or(if lexicon.admits_blank { usize::MAX } else { 0 });
            while self.fields.len() > least && self.fields.last().is_some_and(is_empty) {
                self.fields.pop();
            }
            let is_row = Some(self.fields.len()) == width
                && (lexicon.admits_blank || !self.fields.iter().any(is_empty));
            if self.separator == Separator::Mark(b'\t') && !is_row {
                // Tabs may also indent, or line the columns up.
                let mut words = Vec::new();
                Separator::Spaces.split(self.text, line, lexicon, &mut words);
                if width.map_or(!lexicon.admits_blank, |width| words.len() == width) {
                    self.fields = words;
                }
            }
        } else if Some(self.fields.len()) != width
            && (self.fields.len() == 1 || self.is_boxed(lexicon, width))
        {
            self.fields =
                self.fields.iter().flat_map(|&field| characters(self.text, field)).collect();
        }
    }

    /// Whether the fields are equal runs of characters between bars, as in `53.|.7.|...`.
    fn is_boxed(&self, lexicon: &mut Lexicon, width: Option<usize>) -> bool {
        let is_barred = |pair: &[Span]| {
            self.slice(Span { start: pair[0].end, end: pair[1].start })
                .contains(['|', '│', '┃', '║'])
        };
        let is_even = |pair: &[Span]| self.slice(pair[0]).len() == self.slice(pair[1]).len();
        self.fields.windows(2).all(|pair| is_barred(pair) && is_even(pair))
            && (width.is_some()
                || !self.fields.iter().all(|&field| lexicon.fits(self.slice(field))))
    }

    fn is_row(&mut self, line: Span, lexicon: &mut Lexicon, width: usize) -> bool {
        self.cut(line, lexicon, Some(width));
        self.fields.len() == width
            && self.fields.iter().all(|&field| lexicon.fits(self.slice(field)))
    }

    /// Whether a line holds only separators, and cannot be a row of blanks.
    fn is_padding(&self, line: Span, lexicon: &Lexicon) -> bool {
        let is_own = matches!(self.separator, Separator::Mark(mark) if self.slice(line).contains(char::from(mark)));
        let takes_empty =
            lexicon.admits_blank || lexicon.ty.alternatives.contains(&Alternative::Bool);
        is_void(self.slice(line), lexicon) && !(is_own && takes_empty)
    }

    /// Whether a line is decoration: it looks ruled, and it fails as a row.
    fn is_ruling(&mut self, line: Span, lexicon: &mut Lexicon, width: usize) -> bool {
        let row = self.slice(line).trim();
        if !looks_ruled(row) {
            return false;
        }
        // Nothing but values, and too few of them: a short row, which must not vanish.
        let is_short = row.chars().count() < width
            && row.matches(|_| true).all(|character| lexicon.fits(character));
        let is_dotted = row.matches('.').count() * 2 > row.len();
        !is_short && !is_dotted && !self.is_row(line, lexicon, width)
    }
}

/// Whether tabs separate the fields of these rows, and do not only indent or trail them.
fn is_tabbed<'a>(mut rows: impl Iterator<Item = &'a str> + Clone, width: Option<usize>) -> bool {
    if rows.clone().any(|row| row.trim().contains('\t')) {
        return true;
    }
    // No row has two values, which in a sparse grid is no accident.
    let tabs = |row: &str| row.matches('\t').count();
    let indent = |row: &str| row.len() - row.trim_start().len();
    let Some(first) = rows.clone().next() else { return false };
    rows.clone().all(|row| !row.trim().contains([' ', ',', ';']) && tabs(row) == tabs(first))
        && match width {
            Some(width) => {
                width > 1 && tabs(first) + 1 >= width && rows.any(|row| row.trim().len() != width)
            }
            None => rows.any(|row| indent(row) != indent(first) || row.trim().is_empty()),
        }
}

/// Reads tokens between single spaces. Plain numbers go past the lexicon.
fn read_words(entries: &mut Entries, row: &str, start: u32) -> bool {
    let (bytes, (min, max)) = (row.as_bytes(), entries.lexicon.numbers);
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
        let value = if is_number && min <= number && number <= max {
            Value::Int(number)
        } else {
            at += bytes[at..].iter().take_while(|&&byte| byte != b' ').count();
            match entries.lexicon.read(&row[first..at]) {
                Ok(value) if first < at => value,
                _ => return false,
            }
        };
        entries.push(value, Span { start: start + first as u32, end: start + at as u32 });
        at += 1;
    }
    true
}

fn too_few_rows(entries: &Entries, text: &Text, height: usize, width: usize) -> Diagnostic {
    let found = entries.values.len() / width;
    let message = match found {
        0 => format!(
            "the input ends before `{}`, which needs {}",
            entries.name,
            counted(height, "row")
        ),
        _ => format!(
            "`{}` needs {}, but the input ends after {found}",
            entries.name,
            counted(height, "row")
        ),
    };
    entries.with_count(text.error(text.end(), message, "ends here"), 0)
}
