//! The first sheet of an `.xlsx` or `.ods` file, as the text of its CSV.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};

use crate::diagnostic::{Diagnostic, Kind, Result, Source};
use crate::value::limits::MAX_ENTRIES;

const MAX_UNPACKED: u64 = Source::MAX_SIZE as u64;

/// The cells that hold something, by row and column, and how many rows and columns are in use.
#[derive(Default)]
struct Sheet {
    cells: BTreeMap<(u32, u32), Data>,
    size: (u32, u32),
}

pub fn csv(name: &str, bytes: &[u8]) -> Result<String> {
    let Sheet { cells, size: (height, width) } = first_sheet(name, bytes)?;
    let mut text = String::new();
    for row in 0..height {
        for column in 0..width {
            let cell = cells.get(&(row, column)).unwrap_or(&Data::Empty);
            if matches!(cell, Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_)) {
                let message = format!("{} is a date or a time", cell_name(name, row, column));
                return Err(Diagnostic::new(Kind::Input, message).help(
                    "a spreadsheet turns `1-2`, `1/2` and `1:2` into those: format the cell as text, and type it again",
                ));
            }
            let field = cell.to_string();
            text += &match field.contains([',', '"', '\n', '\r']) {
                true => format!("\"{}\"", field.replace('"', "\"\"")),
                false => field,
            };
            text.push(if column + 1 < width { ',' } else { '\n' });
        }
    }
    Ok(text)
}

fn first_sheet(name: &str, bytes: &[u8]) -> Result<Sheet> {
    let damaged = |why: &dyn Display| {
        Diagnostic::new(Kind::Input, format!("cannot read {name} as a spreadsheet: {why}"))
            .help("save it as .xlsx, .ods or CSV")
    };
    if unpacked_size(bytes).map_err(|why| damaged(&why))? > MAX_UNPACKED {
        let message = format!("{name} unpacks to more than the limit of {} MB", MAX_UNPACKED >> 20);
        return Err(Diagnostic::new(Kind::Limit, message));
    }
    let mut book =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|why| damaged(&why))?;
    let is_shown = |it: &&calamine::Sheet| {
        it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet
    };
    let first = book.sheets_metadata().iter().find(is_shown).map(|sheet| sheet.name.clone());
    let (first, mut sheet) = (first.ok_or_else(|| damaged(&"it has no sheet"))?, Sheet::default());
    // Read cell by cell, since the empty ones that have borders tell how far a grid goes.
    if let Sheets::Xlsx(book) = &mut book {
        let mut cells = book.worksheet_cells_reader(&first).map_err(|why| damaged(&why))?;
        let stated = cells.dimensions().end;
        while let Some(cell) = cells.next_cell_with_formula().map_err(|why| damaged(&why))? {
            let ((row, column), value) = (cell.pos, Data::from(cell.value));
            if cell.formula.is_some() && value == Data::Empty {
                let message =
                    format!("{} is a formula with no result", cell_name(name, row, column));
                return Err(Diagnostic::new(Kind::Input, message)
                    .help("open the file in a spreadsheet program, and save it"));
            }
            sheet.put(name, cell.pos, value)?;
        }
        // Some programs state the largest size that a sheet can have.
        if !sheet.cells.is_empty() && is_within_limit(sheet.size_with(stated)) {
            sheet.size = sheet.size_with(stated);
        }
    } else {
        let range = book.worksheet_range(&first).map_err(|why| damaged(&why))?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.put(name, (top + row as u32, left + column as u32), value.clone())?;
        }
    }
    Ok(sheet)
}

/// Measured only as far as the limit, since the sizes that an archive states may be false.
fn unpacked_size(bytes: &[u8]) -> zip::result::ZipResult<u64> {
    let (mut archive, mut size) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    for part in 0..archive.len() {
        let left = (MAX_UNPACKED + 1).saturating_sub(size);
        size += io::copy(&mut archive.by_index(part)?.take(left), &mut io::sink())?;
    }
    Ok(size)
}

impl Sheet {
    fn put(&mut self, name: &str, (row, column): (u32, u32), value: Data) -> Result<()> {
        self.size = self.size_with((row, column));
        if !is_within_limit(self.size) {
            let cell = cell_name(name, row, column);
            let message = format!("{cell} takes the sheet past the limit of {MAX_ENTRIES} cells");
            return Err(Diagnostic::new(Kind::Limit, message));
        }
        self.cells.extend((value != Data::Empty).then_some(((row, column), value)));
        Ok(())
    }

    fn size_with(&self, (row, column): (u32, u32)) -> (u32, u32) {
        (self.size.0.max(row.saturating_add(1)), self.size.1.max(column.saturating_add(1)))
    }
}

fn is_within_limit((height, width): (u32, u32)) -> bool {
    u64::from(height) * u64::from(width) <= MAX_ENTRIES as u64
}

/// As a spreadsheet names it: "cell AB12 of grid.xlsx".
fn cell_name(file: &str, row: u32, column: u32) -> String {
    let rests = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = rests.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    format!("cell {}{} of {file}", String::from_iter(letters.iter().rev()), u64::from(row) + 1)
}
