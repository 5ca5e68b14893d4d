//! The rows of a grid: finding their separator, cutting them into fields, and telling them from decoration.

use super::entries::{Entries, counted};
use super::lexicon::Lexicon;
use super::lines::{BARS, Separator, Text, characters, is_space, is_void, looks_ruled, trim};
use crate::diagnostic::{Result, Span};
use crate::model::{Alternative, Value};

/// Cuts the lines of one grid into fields.
pub struct Rows<'a> {
    text: &'a str,
    pub separator: Separator,
    pub fields: Vec<Span>,
}

impl<'a> Rows<'a> {
    /// Finds the separator of the grid that comes next.
    pub fn new(text: &Text<'a>, lexicon: &Lexicon, height: usize, width: Option<usize>) -> Self {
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
    pub fn read_quickly(&self, entries: &mut Entries, line: Span, width: usize) -> bool {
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

    pub fn read(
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
            _ if found == height && row == 1 && entries.counts_from[0].is_some() => {
                "the number of rows comes first, and then the number of columns".to_owned()
            }
            Some(blank) if found < width => {
                format!("every cell needs a value; a blank is written `{blank}`")
            }
            _ => "every row needs one value for each column".to_owned(),
        };
        Err(entries.with_count(error, 1).help(help))
    }

    /// The row to take the width from: the first, unless the next two agree on another, so that the odd one gets the error.
    pub fn typical(
        &mut self,
        first: Span,
        lines: impl Iterator<Item = Span>,
        lexicon: &mut Lexicon,
    ) -> Span {
        let plain: Vec<_> = lines
            .filter(|&line| {
                line.start > first.start
                    && !looks_ruled(self.slice(line))
                    && !is_void(self.slice(line), lexicon)
            })
            .take(2)
            .collect();
        let mut width = |line: Span| {
            self.cut(line, lexicon, None);
            self.fields.len()
        };
        match plain[..] {
            [second, third]
                if width(second) == width(third)
                    && width(first) != width(second)
                    && self.separator == Separator::Spaces =>
            {
                second
            }
            _ => first,
        }
    }

    /// Cuts a line into `fields`, in the way that gives `width` of them if there is one.
    pub fn cut(&mut self, line: Span, lexicon: &mut Lexicon, width: Option<usize>) {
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
            && let Some(cells) = self.table_cells(line, lexicon)
        {
            self.fields = cells;
        } else if Some(self.fields.len()) != width
            && (self.fields.len() == 1 || self.is_boxed(lexicon, width))
        {
            self.fields =
                self.fields.iter().flat_map(|&field| characters(self.text, field)).collect();
        }
    }

    /// The cells of a row such as `| 1 |   | 3 |`, in which bars stand around every cell and some cell is empty.
    fn table_cells(&self, line: Span, lexicon: &Lexicon) -> Option<Vec<Span>> {
        let row = self
            .slice(line)
            .strip_prefix(BARS)
            .filter(|row| row.ends_with(BARS) && !lexicon.spells(b'|'))?;
        let mut start = line.end as usize - row.len();
        let mut cells = Vec::new();
        for cell in row.split_inclusive(BARS) {
            let inside = cell.trim_end_matches(BARS);
            // Two bars in a row are one thick one.
            cells.extend(
                (!inside.is_empty())
                    .then(|| trim(self.text, Span::new(start, start + inside.len()), is_space)),
            );
            start += cell.len();
        }
        let is_table = cells.iter().any(|cell| cell.start == cell.end)
            && cells.iter().all(|&cell| !self.slice(cell).contains(is_space));
        is_table.then_some(cells)
    }

    /// Whether the fields are equal runs of characters between bars, as in `53.|.7.|...`.
    fn is_boxed(&self, lexicon: &mut Lexicon, width: Option<usize>) -> bool {
        let is_barred = |pair: &[Span]| {
            self.slice(Span { start: pair[0].end, end: pair[1].start }).contains(BARS)
        };
        let is_even = |pair: &[Span]| self.slice(pair[0]).len() == self.slice(pair[1]).len();
        self.fields.windows(2).all(|pair| is_barred(pair) && is_even(pair))
            && (width.is_some()
                || !self.fields.iter().all(|&field| lexicon.fits(self.slice(field))))
    }

    pub fn is_row(&mut self, line: Span, lexicon: &mut Lexicon, width: usize) -> bool {
        self.cut(line, lexicon, Some(width));
        self.fields.len() == width
            && self.fields.iter().all(|&field| lexicon.fits(self.slice(field)))
    }

    /// Whether a line holds only separators, and cannot be a row of blanks.
    pub fn is_padding(&self, line: Span, lexicon: &Lexicon) -> bool {
        let is_own = matches!(self.separator, Separator::Mark(mark) if self.slice(line).contains(char::from(mark)));
        let takes_empty =
            lexicon.admits_blank || lexicon.ty.alternatives.contains(&Alternative::Bool);
        is_void(self.slice(line), lexicon) && !(is_own && takes_empty)
    }

    /// Whether a line is decoration: it looks ruled, and it fails as a row.
    pub fn is_ruling(&mut self, line: Span, lexicon: &mut Lexicon, width: usize) -> bool {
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
        let span = |end: usize| Span { start: start + first as u32, end: start + end as u32 };
        if is_number && min <= number && number <= max {
            entries.push(Value::Int(number), span(at));
        } else {
            at += bytes[at..].iter().take_while(|&&byte| byte != b' ').count();
            match entries.lexicon.read(&row[first..at]) {
                Ok(value) if first < at => entries.push(value, span(at)),
                _ => return false,
            }
        }
        at += 1;
    }
    true
}
