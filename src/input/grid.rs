//! Grids: measuring them in the text, and reading them.

use super::entries::{Entries, Reach, counted};
use super::lexicon::{BLANKS, Lexicon};
use super::lines::{Separator, Text, characters, is_space, is_void, looks_ruled};
use super::list;
use super::rows::Rows;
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
    let first = if reach == Reach::Part { first } else { rows.typical(first, lines(), lexicon) };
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
    (measure.rows > 0 && measure.width > 0).then_some(measure)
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
