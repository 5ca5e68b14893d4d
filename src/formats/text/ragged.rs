//! Givens whose rows differ in length: the cells of hexagonal, triangular and cubic boards, and edges.

use super::lines::Text;
use super::rows::Style;
use crate::diagnostic::Result;
use crate::formats::entries::{Entries, counted};
use crate::formats::lexicon::{BLANKS, Lexicon};
use crate::value::Value;

/// For each row of the text, the position among the entries of each of its tokens, or `None` in a hole.
pub type Rows = Vec<Vec<Option<usize>>>;

pub fn read(entries: &mut Entries, text: &mut Text, rows: &Rows) -> Result<()> {
    entries.lexicon.admit_stand_ins();
    let style = Style::of(text.ahead().take(rows.len()), &mut entries.lexicon, None);
    let mut tokens = vec![""; entries.count().unwrap_or(0)];
    for (number, row) in rows.iter().enumerate() {
        text.skip_while(|line| style.is_padding(line, &entries.lexicon));
        let line =
            text.current().ok_or_else(|| entries.too_few(text, number, rows.len(), "row"))?;
        let cells = style.cut(line, &entries.lexicon, Some(row.len()));
        if cells.len() != row.len() {
            let (name, found) = (entries.name, counted(cells.len(), "value"));
            let message =
                format!("row {} of `{name}` has {found}, but needs {}", number + 1, row.len());
            let lengths = rows.iter().take(12).map(|row| row.len().to_string()).collect::<Vec<_>>();
            let more = if rows.len() > lengths.len() { "…" } else { "" };
            let help = format!("on this board its rows have {}{more} values", lengths.join(", "));
            return Err(text.error(line.trim(), message, &found).help(help));
        }
        for (&position, cell) in row.iter().zip(cells) {
            match position {
                Some(position) => tokens[position] = cell,
                None if cell.is_empty() || BLANKS.contains(&cell) => {}
                None => {
                    let message = format!("`{}` has no entry here", entries.name);
                    return Err(text.error(cell, message, "must be blank").help("write `-` there"));
                }
            }
        }
        text.advance();
    }
    tokens.into_iter().try_for_each(|token| entries.push_field(text.source, token))
}

/// The layers, rows and longest row of each of so many boards that fill a text. Empty lines part
/// the layers, and the boards too if there are several.
pub fn measure(text: Text, lexicon: &mut Lexicon, boards: usize, has_layers: bool) -> [usize; 3] {
    lexicon.admit_stand_ins();
    let style = Style::of(text.ahead(), lexicon, None);
    let rows = text.ahead().filter(|line| !style.is_padding(line, lexicon));
    // A row of one cell shows no separator, so its characters may be one token.
    let is_spaced = rows.clone().any(|row| style.separator.split(row, lexicon).len() > 1);
    // Where blanks are written out, empty fields at the end of a row are no cells.
    let mut fields = rows.clone().flat_map(|row| style.cut(row, lexicon, None));
    let has_written_blanks =
        fields.any(|field| matches!(field, "-" | ".") && !field.contains(|it| lexicon.spells(it)));
    let width = |row| match style.separator.split(row, lexicon).len() {
        1 if is_spaced => 1,
        _ if has_written_blanks => style.cut(row, lexicon, Some(0)).len(),
        _ => style.cut(row, lexicon, None).len(),
    };
    let (count, width) = (rows.clone().count(), rows.map(width).max().unwrap_or(0));
    let gaps = (text.next + 1..text.next + text.ahead().count()).filter(|&it| text.follows_gap(it));
    let layers = if has_layers { ((1 + gaps.count()) / boards).max(1) } else { 1 };
    [layers, count / boards / layers, width]
}

/// The lines of text of some entries.
pub fn write<E>(
    rows: &Rows,
    values: &[Value],
    mut row: impl FnMut(Vec<Option<&Value>>) -> std::result::Result<String, E>,
) -> std::result::Result<Vec<String>, E> {
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let line = |positions: &Vec<Option<usize>>| {
        let text = row(positions.iter().map(|at| at.map(|at| &values[at])).collect())?;
        Ok(" ".repeat(longest - positions.len()) + &text)
    };
    rows.iter().map(line).collect()
}
