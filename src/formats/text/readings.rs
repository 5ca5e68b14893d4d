//! The ways in which a text can be taken, and the choice between them.
//!
//! The first reading takes every line as data. The others leave out a header, headings or empty margins. A reading fits
//! if the types, the `assert`s and the sizes from `--set` all accept it.

use super::fields::{fields, is_divider, is_void};
use super::format::Header;
use super::grid::Table;
use super::lines::{Lines, Text};
use super::margins::{self, Reading};
use super::{plain, square, title};
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::entries::Reach;
use crate::formats::gather::extents;
use crate::formats::lexicon::integer;
use crate::formats::{Instance, Reader};

/// Reads a text that holds one instance, with its title.
pub fn read(reader: &Reader, start: Text) -> Result<Instance> {
    let (format, mut text) = (&reader.format, start);
    let mut title = title::skip(format, &mut text);
    if text.current().is_none() && !format.givens.is_empty() {
        // Nothing but a title: more likely data that does not fit, and that error says more.
        (title, text) = (None, start);
    }
    let mut end = text.next + text.ahead().count();
    let is_remark = |line: Text| line.current().is_some_and(|it| it.starts_with('#'));
    while format.has_comments
        && end > text.next + 1
        && is_remark(text.at(end - 1))
        && title::is_title(format, text.at(end - 1))
    {
        end -= 1;
    }
    if title::count(format, text).is_some_and(|count| text.next + 1 + count == end)
        && square::starts_list(format, text.at(text.next + 1))
    {
        text.advance();
    }
    Ok(title::noted(read_data(reader, text.until(end), title.is_some())?, &text, title))
}

/// Reads a text that holds the data of one instance.
pub fn read_data(reader: &Reader, text: Text, follows_title: bool) -> Result<Instance> {
    let (format, header) = (&reader.format, reader.format.header(text));
    let is_stated = format.grids == 0 || (header == Header::Present && format.header > 0);
    let Some(first) = text.current().filter(|_| !is_stated) else {
        return plain::read(reader, text, true)
            .or_else(|error| without_header(reader, text, error));
    };
    if text.line(text.next + 1).is_none() {
        let square = Lines::of(text.source, [square::in_record(format, &text, first)?]);
        return plain::read(reader, square.text(), false);
    }
    let (gathering, grid) = (reader.gathering(), format.givens[format.header]);
    let mut lexicon = gathering.trial_lexicon(grid, &text);
    let table = Table::measure(text, &mut lexicon, Reach::Rest { twins: format.grids - 1 });
    let Some(table) = table.filter(|table| !table.is_folded) else {
        return plain::read(reader, text, header == Header::Padded);
    };
    check_is_one(reader, text, &table)?;
    let mut others = margins::readings(&table, text, &lexicon, format.grids, follows_title);
    if header == Header::Padded {
        let stated =
            fields(text.ahead().find(|it| !is_void(it, &lexicon)).unwrap_or(first), &lexicon);
        let width = extents(gathering.declarations, grid)[1];
        let mut sizes = format.givens.iter().zip(&stated).filter(|it| Some(*it.0) == width.size());
        let is_exact = sizes.any(|it| integer(it.1) == Some(stated.len() as i64 - width.plus()));
        let is_square = table.rows.len() == format.grids * table.width;
        // Sizes that are just those of the rows below are no accident, unless the row completes a square.
        if is_exact && !is_square {
            let as_row = |error| choose(reader, text, others).map_err(|_| error);
            return plain::read(reader, text, true).or_else(as_row);
        }
        let (rows, is_rival) = (text.ahead().collect(), is_exact || !is_square);
        others.push(Reading {
            how: "with its first line as the sizes",
            rows,
            has_header: true,
            is_rival,
        });
    }
    choose(reader, text, others)
}

/// Reads boards that are no rectangles, if they are all that follows their sizes, and those are left out.
fn without_header(reader: &Reader, text: Text, error: Diagnostic) -> Result<Instance> {
    let (format, declarations) = (&reader.format, reader.schema.declarations());
    let (sizes, boards) = format.givens.split_at(format.header);
    if sizes.is_empty()
        || boards.is_empty()
        || boards.iter().any(|&it| declarations[it].board_sizes != sizes)
    {
        return Err(error);
    }
    let has_header = format.header_at(&text, text.next) != Header::Absent;
    match plain::read(reader, text, false) {
        // Rows as narrow as a header say nothing of whether the first is one.
        Ok(read)
            if has_header
                && read.givens[sizes[sizes.len() - 1]].value.as_int()
                    <= Some(sizes.len() as i64) =>
        {
            Err(error)
        }
        read => read.map_err(|other| if has_header { error } else { other }),
    }
}

fn choose(reader: &Reader, text: Text, others: Vec<Reading>) -> Result<Instance> {
    let whole = plain::read(reader, text, false);
    let fits = |read: &Instance| others.is_empty() || reader.schema.accepts(&read.givens);
    let is_whole = whole.as_ref().is_ok_and(fits);
    let mut fitting = others.iter().filter(|it| it.is_rival || !is_whole).filter_map(|other| {
        let lines = Lines::of(text.source, other.rows.iter().copied());
        Some((plain::read(reader, lines.text(), other.has_header).ok().filter(fits)?, other.how))
    });
    let (read, how) = match whole {
        Ok(whole) if is_whole => (whole, "as it stands"),
        _ => match fitting.next() {
            Some(other) => other,
            None => return whole,
        },
    };
    if let Some(other) = fitting.find(|(other, _)| !other.has_values(&read.givens)) {
        return Err(ambiguity(reader, text, [(read, how), other]));
    }
    Ok(match others.iter().any(|other| other.how == margins::CROPPED) {
        _ if !is_whole => read.noted(format!("the grid is read {how}")),
        true => {
            read.noted("the empty rows or columns at the edge of the grid are read as blank cells")
        }
        false => read,
    })
}

fn ambiguity(reader: &Reader, text: Text, readings: [(Instance, &str); 2]) -> Diagnostic {
    let (sizes, grids) = reader.format.givens.split_at(reader.format.header);
    let [(one, first), (other, second)] = readings.map(|(read, how)| {
        let layout = read.givens[grids[0]].value.as_collection().and_then(|grid| grid.layout());
        let size = layout.map(|it| format!("{} by {}", it.size.height, it.size.width));
        let sizes = sizes.iter().map(|&size| &read.givens[size]);
        let options: Vec<_> = sizes.map(|it| format!("--set {}={}", it.name, it.value)).collect();
        (format!("{} {how}", size.unwrap_or_default()), options.join(" "))
    });
    let message = format!("this grid is either {one}, or {other}");
    text.error(text.current().unwrap_or(text.end()), message, "starts here").help(
        match first == second {
            true => "delete what is not data; if it all is, write the grid as JSON".to_owned(),
            false => format!("say which, with `{first}` or `{second}`"),
        },
    )
}

/// Refuses rows that could as well be several puzzles, unless a size is set.
fn check_is_one(reader: &Reader, text: Text, table: &Table) -> Result<()> {
    let (format, rows) = (&reader.format, table.rows.len());
    let starts =
        |&index: &usize| text.follows_gap(index) || text.above(index).is_some_and(is_divider);
    let blocks = 1 + (text.next + 1..text.next + text.ahead().count()).filter(starts).count();
    let (count, is_several) = match square::starts_list(format, text) {
        true => (rows, format.header > 0 || table.width == 81),
        false => (blocks, blocks > format.grids && table.width > 2 && rows == blocks * table.width),
    };
    let is_set = format.givens[..format.header].iter().any(|&it| reader.replacements[it].is_some());
    if !is_several || is_set {
        return Ok(());
    }
    let message = format!("the input holds either {count} grids, or one grid of {rows} rows");
    let one = if format.header > 0 { "start with a line of its sizes" } else { "write it as JSON" };
    let help = format!("for several puzzles, add `--batch`; for one grid, {one}");
    Err(text.error(table.rows[0], message, "starts here").help(help))
}
