//! The style that the rows of one grid share, and a row as cells.

use super::fields::{BARS, Separator, characters, is_space, is_void, length, looks_ruled};
use crate::formats::lexicon::Lexicon;
use crate::value::Alternative;

pub struct Style {
    pub separator: Separator,
    /// Whether a field is a run of cells, as in `408 000 002` or `53.|.7.|...`.
    is_grouped: bool,
}

impl Style {
    pub fn of<'t>(
        lines: impl Iterator<Item = &'t str> + Clone,
        lexicon: &mut Lexicon,
        width: Option<usize>,
    ) -> Self {
        let is_filled = |line: &&str| !is_void(line, lexicon) && !looks_ruled(line);
        let rows: Vec<_> = lines.clone().filter(is_filled).collect();
        // A row need not show a separator that the type also spells: only its quotes do.
        let telling = rows.iter().find(|row| row.contains('"')).or(rows.first()).copied();
        let separator = match telling.or(lines.clone().next()) {
            Some(_) if is_tabbed(lines, width) => Separator::Mark('\t'),
            Some(line) => Separator::of(line.trim(), lexicon),
            None => Separator::Spaces,
        };
        let is_grouped = separator == Separator::Spaces && is_grouped(&rows, lexicon, width);
        Self { separator, is_grouped }
    }

    /// Cuts a line in the way that gives `width` cells, if there is one.
    pub fn cut<'t>(&self, line: &'t str, lexicon: &Lexicon, width: Option<usize>) -> Vec<&'t str> {
        let mut fields = self.separator.split(line, lexicon);
        if self.separator == Separator::Spaces {
            return match table_cells(line, lexicon) {
                _ if Some(fields.len()) == width => fields,
                Some(cells) => cells,
                None if fields.len() == 1 || self.is_grouped => {
                    fields.into_iter().flat_map(characters).collect()
                }
                None => fields,
            };
        }
        let least = width.unwrap_or(if lexicon.admits_blank { usize::MAX } else { 0 });
        while fields.len() > least && fields.pop_if(|field| field.is_empty()).is_some() {}
        let is_row = Some(fields.len()) == width && (lexicon.admits_blank || !fields.contains(&""));
        if self.separator == Separator::Mark('\t') && !is_row {
            // Tabs may also indent, or line the columns up.
            let words = Separator::Spaces.split(line, lexicon);
            if width.map_or(!lexicon.admits_blank, |width| words.len() == width) {
                return words;
            }
        }
        fields
    }

    pub fn is_row(&self, line: &str, lexicon: &mut Lexicon, width: usize) -> bool {
        let cells = self.cut(line, lexicon, Some(width));
        cells.len() == width && cells.iter().all(|cell| lexicon.fits(cell))
    }

    /// Whether a line holds only separators, and cannot be a row of blanks.
    pub fn is_padding(&self, line: &str, lexicon: &Lexicon) -> bool {
        let is_own = matches!(self.separator, Separator::Mark(mark) if line.contains(mark));
        let takes_empty = lexicon.admits_blank || lexicon.has(&Alternative::Bool);
        is_void(line, lexicon) && !(is_own && takes_empty)
    }

    /// Whether a line looks ruled, and cannot be a row, even a short one or one with a slip.
    pub fn is_ruling(&self, line: &str, lexicon: &mut Lexicon, width: usize) -> bool {
        if !looks_ruled(line) || line.matches('.').count() * 2 > line.trim().len() {
            return false;
        }
        let cells = self.cut(line, lexicon, Some(width));
        cells.len() > width || 2 * cells.iter().filter(|it| lexicon.fits(it)).count() <= cells.len()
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
    let Some(first) = rows.clone().next().filter(|row| row.contains('\t')) else { return false };
    rows.clone().all(|row| !row.trim().contains([' ', ',', ';']) && tabs(row) == tabs(first))
        && match width {
            Some(width) => {
                width > 1 && tabs(first) + 1 >= width && rows.any(|row| row.trim().len() != width)
            }
            None => rows.any(|row| indent(row) != indent(first) || row.trim().is_empty()),
        }
}

/// Whether the fields are equal runs of characters that cannot be the cells themselves.
fn is_grouped(rows: &[&str], lexicon: &mut Lexicon, width: Option<usize>) -> bool {
    let Some(first) = rows.first().filter(|row| rows.len() > 1 || row.contains(BARS)) else {
        return false;
    };
    let groups = Separator::Spaces.split(first, lexicon);
    let [group, _, ..] = groups[..] else { return false };
    if length(group) < 2 || groups.iter().any(|other| length(other) != length(group)) {
        return false;
    }
    let cells = groups.len() * length(group);
    let is_barred = first.split(BARS).all(|part| !part.trim().contains(is_space));
    let mut has_misfit = || {
        let mut is_values = |row: &&str| {
            Separator::Spaces.split(row, lexicon).iter().all(|field| lexicon.fits(field))
        };
        !rows.iter().all(&mut is_values)
    };
    match width {
        Some(width) => cells == width && (is_barred || has_misfit()),
        None => (is_barred || rows.len().is_multiple_of(cells)) && has_misfit(),
    }
}

/// The cells of a row such as `| 1 |   | 3 |`, in which bars stand around every cell and some cell is empty.
fn table_cells<'t>(line: &'t str, lexicon: &Lexicon) -> Option<Vec<&'t str>> {
    let row = line.strip_prefix(BARS)?.strip_suffix(BARS).filter(|_| !lexicon.spells('|'))?;
    // Two bars in a row are one thick one.
    let cells = row.split(BARS).filter(|cell| !cell.is_empty());
    let cells: Vec<_> = cells.map(|cell| cell.trim_matches(is_space)).collect();
    (cells.contains(&"") && !cells.iter().any(|cell| cell.contains(is_space))).then_some(cells)
}
