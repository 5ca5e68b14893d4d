//! Grids: measuring them in the text, and reading them.

use super::fields::{Separator, is_void, length, looks_ruled};
use super::lines::Text;
use super::rows::Style;
use super::{list, square};
use crate::board::Board;
use crate::compile::Layout;
use crate::diagnostic::Result;
use crate::formats::entries::{Entries, Reach, counted};
use crate::formats::lexicon::{BLANKS, Lexicon};
use crate::value::{Alternative, Value};

/// The rows of one or more grids, as found in the text.
pub struct Table<'t> {
    /// There is at least one.
    pub rows: Vec<&'t str>,
    pub width: usize,
    pub style: Style,
    /// Whether each line is a whole square.
    pub is_folded: bool,
}

impl<'t> Table<'t> {
    /// Finds the grids that come next. `None` if there are no rows.
    pub fn measure(mut text: Text<'t>, lexicon: &mut Lexicon, reach: Reach) -> Option<Self> {
        lexicon.admit_stand_ins();
        if reach == Reach::Part {
            let is_end = |&index: &usize| text.follows_gap(index) || text.line(index).is_none();
            text = text.until((text.next + 1..).find(is_end)?);
        }
        let style = Style::of(text.ahead(), lexicon, None);
        let lines: Vec<_> = text.ahead().filter(|line| !style.is_padding(line, lexicon)).collect();
        if let Some(side) = square::side(lines.first()?, lexicon)
            && lines.len() == reach.grids()
        {
            return Some(Self { rows: lines, width: side, style, is_folded: true });
        }
        let width_of = |line: &&str| style.cut(line, lexicon, None).len();
        let plain = lines.iter().filter(|line| !looks_ruled(line));
        let width = match plain.take(3).map(width_of).collect::<Vec<_>>()[..] {
            // If the next two rows agree, it is the first that gets the error.
            [_, second, third] if second == third && reach != Reach::Part => second,
            [first, ..] => first,
            // Every line looks ruled, so the likeliest row is one that the type can spell.
            [] => width_of(
                lines
                    .iter()
                    .min_by_key(|line| (line.contains('+') && !lexicon.spells('+'), line.len()))?,
            ),
        };
        let mut rows = Vec::new();
        for line in lines {
            if style.is_ruling(line, lexicon, width) {
                continue;
            }
            if reach == Reach::Part && !rows.is_empty() && !style.is_row(line, lexicon, width) {
                break;
            }
            rows.push(line);
        }
        (!rows.is_empty() && width > 0).then_some(Self { rows, width, style, is_folded: false })
    }

    /// The height of each of `grids` grids that together have `extra` rows more than that.
    pub fn height(&self, text: &Text, grids: usize, extra: i64) -> Result<usize> {
        let lines = self.rows.len() * if self.is_folded { self.width } else { 1 };
        let rows = usize::try_from(lines as i64 - extra).unwrap_or(0);
        // A spreadsheet may have an empty row between two grids.
        if rows % grids > self.rows.iter().filter(|row| is_void(row, &Lexicon::plain())).count() {
            let found = counted(lines, "row");
            let message = format!("{found} cannot be shared among {grids} grids of one size");
            let error = text.error(self.whole(text), message, &found);
            return Err(error.help("look for a missing row, or an extra one"));
        }
        Ok(rows / grids)
    }

    pub fn whole(&self, text: &Text<'t>) -> &'t str {
        text.between(self.rows[0], self.rows[self.rows.len() - 1])
    }
}

pub fn read(entries: &mut Entries, text: &mut Text, reach: Reach) -> Result<()> {
    let (height, width) = match entries.layout {
        Layout::Grid(Some(height), Some(width)) => (height, width),
        Layout::Grid(height, width) => {
            let table = Table::measure(*text, &mut entries.lexicon, reach);
            let table = table.ok_or_else(|| entries.too_few(text, 0, 1, "row"))?;
            let height = height.map_or_else(|| table.height(text, reach.grids(), 0), Ok)?;
            (height, width.unwrap_or(table.width))
        }
        _ => unreachable!("only a grid is read as one"),
    };
    entries
        .set_size(height, width, || text.source.place_of(text.current().unwrap_or(text.end())))?;
    entries.lexicon.admit_stand_ins();
    entries.reserve(text);
    let style = Style::of(text.ahead().take(height), &mut entries.lexicon, Some(width));
    while entries.values.len() < height * width {
        let found = entries.values.len() / width;
        let line = text.current().ok_or_else(|| entries.too_few(text, found, height, "row"))?;
        let is_read = style.separator == Separator::Spaces
            && read_quickly(entries, line, text.source.span_of(line).start, width);
        if !is_read
            && !style.is_padding(line, &entries.lexicon)
            && !style.is_ruling(line, &mut entries.lexicon, width)
        {
            read_row(entries, text, &style, line, [height, width])?;
        }
        text.advance();
    }
    Ok(())
}

/// Reads a row in one of the two forms that large and numerous grids take, or else leaves `entries` alone.
fn read_quickly(entries: &mut Entries, row: &str, start: u32, width: usize) -> bool {
    // Any token fits `text`, so nothing would show that a quote or a bar had been taken for a value.
    if entries.lexicon.spells(' ') || entries.lexicon.has(&Alternative::Text) {
        return false;
    }
    let before = entries.values.len();
    let is_whole = before == 0 && width > 1 && Some(row.len()) == entries.count();
    let is_read = if (row.len() == width || is_whole) && row.is_ascii() && !row.contains(' ') {
        entries.push_bytes(row, start) == row.len()
    } else {
        entries.push_words(row, start) && entries.values.len() == before + width
    };
    if !is_read {
        entries.truncate(before);
    }
    is_read
}

fn read_row(
    entries: &mut Entries,
    text: &Text,
    style: &Style,
    line: &str,
    [height, width]: [usize; 2],
) -> Result<()> {
    let cells = style.cut(line, &entries.lexicon, Some(width));
    let (found, row) = (cells.len(), entries.values.len() / width + 1);
    if found == width || (found == height * width && row == 1) {
        return cells.iter().try_for_each(|cell| entries.push_field(text.source, cell));
    }
    let (name, values) = (entries.name, counted(found, "value"));
    let message = format!("row {row} of `{name}` has {values}, but the grid is {width} wide");
    let mut error = text.error(line.trim(), message, &values);
    if entries.counts_from[1].is_none() && row > 1 {
        let first_row = entries.spans[0].to(entries.spans[width - 1]);
        error = error.label(text.source.at(first_row), counted(width, "value"));
    }
    let is_one_run = found == length(line.trim());
    Err(entries.with_count(error, 1).help(match entries.lexicon.blank() {
        _ if Separator::of(line, &entries.lexicon) != style.separator && !is_one_run => {
            "separate the values in the same way in every row".to_owned()
        }
        _ if found < 4 && row == 1 && entries.counts_from[0].is_none() => {
            "a first line is a row, unless it holds exactly the sizes".to_owned()
        }
        _ if found == height && row == 1 && entries.counts_from[0].is_some() => {
            "the number of rows comes first, and then the number of columns".to_owned()
        }
        Some(blank) if found < width => {
            format!("every cell needs a value; a blank is written `{blank}`")
        }
        _ => "every row needs one value for each column".to_owned(),
    }))
}

/// Reads entries whose keys are some cells of a board: as the whole board with blanks in its holes, or else as a list.
pub fn read_with_holes(entries: &mut Entries, text: &mut Text, board: Board) -> Result<()> {
    let size = board.bounds();
    let layout = Layout::Grid(Some(size.height.into()), Some(size.width.into()));
    let mut ty = entries.lexicon.ty.clone();
    ty.alternatives.push(Alternative::Exactly(Value::Blank));
    let (mut whole, start) = (Entries::new(entries.name, Lexicon::new(ty), layout), *text);
    if let Err(error) = read(&mut whole, text, Reach::Part) {
        *text = start;
        let has_a_row = whole.values.len() >= size.width.into();
        return list::read(entries, text, Reach::Part)
            .map_err(|it| if has_a_row { error } else { it });
    }
    let items: Vec<_> = whole.spans.iter().map(|&span| text.source.at(span)).collect();
    let picked = entries.pick(board, &items, &[&BLANKS[..], &[""]].concat())?;
    picked.iter().try_for_each(|item| entries.push_field(text.source, item.text()))
}
