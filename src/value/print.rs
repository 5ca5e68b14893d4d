//! Values as text: as `print` shows them, and as an error quotes them.

use std::fmt;

use super::{Collection, PatternPart, Value};
use crate::board::{Board, Cell};

/// A quoted list is cut short after this many items.
const QUOTED_ITEMS: usize = 8;

impl Value {
    /// As the rules would write it, cut short if it is long.
    pub fn quoted(&self) -> String {
        match self {
            Value::Blank => "blank".into(),
            Value::Text(_) | Value::Record(_) => {
                format!("{:?}", self.to_string()).replace("\\'", "'")
            }
            Value::Collection(collection) => {
                let shown = collection.items().iter().take(QUOTED_ITEMS).map(Value::quoted);
                let more = (collection.len() > QUOTED_ITEMS).then(|| "…".to_string());
                format!("[{}]", shown.chain(more).collect::<Vec<_>>().join(", "))
            }
            Value::Regions(_) => "regions".into(),
            _ => self.to_string(),
        }
    }

    /// Whether it prints as several lines.
    pub fn is_tall(&self) -> bool {
        match self {
            Value::Collection(collection) => collection.layout().is_some(),
            Value::Regions(_) => true,
            _ => false,
        }
    }
}

/// As `print` shows it. An unknown value is `?`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Blank => f.write_str("-"),
            Value::Bool(value) => value.fmt(f),
            Value::Int(value) => value.fmt(f),
            Value::Text(text) => f.write_str(text),
            Value::Cell(cell) => cell.fmt(f),
            Value::Edge(edge) => edge.fmt(f),
            Value::Member(member) => f.write_str(&member.name),
            Value::Type(ty) => ty.fmt(f),
            Value::Function(_) => f.write_str("function"),
            Value::Collection(collection) => collection.fmt(f),
            Value::Regions(regions) if regions.is_known => regions.labels().fmt(f),
            Value::Record(record) => {
                let mut fields = record.fields.iter();
                record.pattern.parts.iter().try_for_each(|part| match part {
                    PatternPart::Literal(text) => f.write_str(text),
                    PatternPart::Field { .. } => match fields.next() {
                        None | Some(Value::Blank) => Ok(()),
                        Some(field) => field.fmt(f),
                    },
                })
            }
            Value::Regions(_)
            | Value::Condition(_)
            | Value::Number(_)
            | Value::Choice(_)
            | Value::Piece(_) => f.write_str("?"),
        }
    }
}

/// A grid is one row a line. A list is joined with spaces, but grids in it stand apart.
impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(layout) = self.layout() else {
            return self.items().iter().enumerate().try_for_each(
                |(position, item)| match position {
                    0 => item.fmt(f),
                    _ => write!(f, "{}{item}", if item.is_tall() { "\n" } else { " " }),
                },
            );
        };
        if !layout.top_left.board.is_rectangle() && !self.is_view() {
            let item = |cell| self.at(cell).unwrap_or(&Value::Blank);
            let write_item = |cell, text: &mut String| *text += &item(cell).to_string();
            return f.write_str(&grid_text(layout.top_left.board, write_item));
        }
        for cell in layout.cells() {
            match cell {
                _ if cell == layout.top_left => {}
                _ if cell.col == layout.top_left.col => f.write_str("\n")?,
                _ => f.write_str(" ")?,
            }
            self.at(cell).unwrap_or(&Value::Blank).fmt(f)?;
        }
        Ok(())
    }
}

/// A token for each cell of a board, one row a line. Rows are indented as they lie, and an empty
/// line parts two layers.
pub fn grid_text(board: Board, mut write_token: impl FnMut(Cell, &mut String)) -> String {
    let starts = || board.rows().filter_map(|mut row| row.next());
    let margin = starts().map(|cell| cell.centre().x).min().unwrap_or(0);
    let mut text = String::new();
    for (start, row) in starts().zip(board.rows()) {
        if !text.is_empty() {
            text.push_str(if start.row == 0 { "\n\n" } else { "\n" });
        }
        // A token and a space take as much room as a cell.
        let pitch = start.shifted((0, 1)).centre().x - start.centre().x;
        text.extend(std::iter::repeat_n(' ', (2 * (start.centre().x - margin) / pitch) as usize));
        for cell in row {
            text.extend((cell != start).then_some(' '));
            write_token(cell, &mut text);
        }
    }
    text
}
