//! What may stand around a grid and look like a part of it: a spreadsheet's empty rows and columns, and headings.

use super::fields::{Separator, is_void};
use super::grid::Table;
use super::lines::Text;
use super::title::is_foreign;
use crate::formats::lexicon::{Lexicon, integer};
use crate::value::Alternative;

pub const CROPPED: &str = "without the empty rows or columns at its edge";

/// A way to read a grid in which some of the text is not cells.
pub struct Reading<'t> {
    pub how: &'static str,
    pub rows: Vec<&'t str>,
    pub has_header: bool,
    /// Whether it is as likely as the text as it stands. If not, it serves only where that does not fit.
    pub is_rival: bool,
}

pub fn readings<'t>(
    table: &Table<'t>,
    text: Text,
    lexicon: &Lexicon,
    grids: usize,
    follows_title: bool,
) -> Vec<Reading<'t>> {
    let margins = without_margins(table, lexicon, grids, follows_title);
    margins.into_iter().chain(without_headings(table, text, lexicon, grids)).collect()
}

fn without_margins<'t>(
    table: &Table<'t>,
    lexicon: &Lexicon,
    grids: usize,
    follows_title: bool,
) -> Option<Reading<'t>> {
    let (separator @ Separator::Mark(mark), rows) = (table.style.separator, &table.rows) else {
        return None;
    };
    let last_filled =
        |row: &&str| separator.split(row, lexicon).iter().rposition(|it| !it.is_empty());
    let right = table.width.saturating_sub(rows.iter().filter_map(last_filled).max()? + 1);
    let is_empty = |row: &&&str| is_void(row, lexicon);
    let top = if follows_title { rows.iter().take_while(is_empty).count() } else { 0 };
    let below = rows.iter().rev().take_while(is_empty).count();
    let square = (0..=below).find_map(|bottom| {
        let surplus = table.width.checked_sub((rows.len() - top - bottom) / grids)?;
        (surplus <= right && top + bottom + surplus > 0).then_some((bottom, surplus))
    });
    let is_square = rows.len() == grids * table.width;
    let (bottom, right) = square.unwrap_or((0, if top > 0 { 0 } else { right }));
    // One empty row at the bottom is a row: programs that pad a sheet add more, or a column.

    let is_rival = top > 0 || (square.is_some() && !is_square && (bottom > 1 || right > 0));
    let cropped =
        rows[top..rows.len() - bottom].iter().filter_map(|row| row.rsplitn(right + 1, mark).last());

    (top + bottom + right > 0 || below > 1).then(|| Reading {
        how: CROPPED,
        rows: cropped.collect(),
        has_header: false,
        is_rival,
    })
}

/// A first row may name the columns, and a first column may number the rows.
fn without_headings<'t>(
    table: &Table<'t>,
    text: Text,
    lexicon: &Lexicon,
    grids: usize,
) -> Option<Reading<'t>> {
    let (rows, width) = (&table.rows[..], table.width);
    let mark = if let Separator::Mark(mark) = table.style.separator { mark } else { ' ' };
    let unlabelled = |rows: &[&'t str]| {
        let parts: Option<(Vec<_>, Vec<_>)> = rows.iter().map(|row| row.split_once(mark)).collect();
        parts.filter(|(labels, _)| is_sequence(labels)).map(|(_, rest)| rest)
    };
    let top = table.style.cut(rows[0], lexicon, Some(width));
    let has_top = is_sequence(&top) || is_sequence(top.get(1..)?);
    let (rows, is_rival) = if let Some(rest) = unlabelled(&rows[1..]).filter(|_| has_top) {
        (rest, true)
    } else if let Some(rest) = unlabelled(rows) {
        (rest, rows.len() == grids * (width - 1))
    } else {
        // Labels of regions come again, and headings do not.
        let mut second = table.style.cut(rows.get(1)?, lexicon, None);
        second.dedup();
        let is_labels = lexicon.has(&Alternative::Text) && second.len() < width;
        let is_foreign = is_labels && is_foreign(&top, text.at(text.next + 1), lexicon);
        let is_rival = is_foreign || rows.len() - 1 == grids * width;
        (is_foreign || is_sequence(&top)).then(|| (rows[1..].to_vec(), is_rival))?
    };
    Some(Reading { how: "without its headings", rows, has_header: false, is_rival })
}

/// Whether the labels run `1 2 3`, `0 1 2`, `c1 c2 c3` or `A B C`.
fn is_sequence(labels: &[&str]) -> bool {
    let rank = |label: &&str| {
        let label = label.trim_matches([' ', '"', ':', '|']);
        let is_letters = label.len() < 3 && label.chars().all(|c| c.is_ascii_alphabetic());
        let column = || label.bytes().fold(0, |rank, letter| 26 * rank + i64::from(letter & 31));
        let number = || integer(label.trim_start_matches(|c: char| !c.is_ascii_digit()));
        if is_letters && !label.is_empty() { Some(column()) } else { number() }
    };
    let counts_from =
        |first: i64| labels.iter().zip(first..).all(|(label, it)| rank(label) == Some(it));
    labels.len() > 1 && (counts_from(0) || counts_from(1))
}
