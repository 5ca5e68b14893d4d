//! How a label names the place of some cells.

use super::{Collection, Purpose, Value};
use crate::board::{Cell, Direction, Rectangle};

impl Value {
    /// As a rule's label shows it. A view of unknowns, or of the board itself, is its place.
    pub fn in_label(&self) -> String {
        self.as_collection().and_then(|view| view.place()).unwrap_or_else(|| self.to_string())
    }
}

impl Collection {
    fn place(&self) -> Option<String> {
        let is_own_keys = || self.entries().all(|(key, item)| key == *item);
        if !self.is_view() || self.may_lack_members() || (self.is_known() && !is_own_keys()) {
            return None;
        }
        let cells = self.cells()?;
        let (&first, &last) = (cells.iter().min()?, cells.iter().max()?);
        let around = Rectangle::around(cells.iter().copied())?.size;
        let is_whole_line = |way: Direction| {
            let line = first.board.cells().filter(|cell| cell.line(way) == first.line(way));
            cells.iter().all(|cell| cell.line(way) == first.line(way))
                && line.count() == cells.len()
        };
        let is_run = |&way: &Direction| {
            let run = std::iter::once(cells[0]).chain(cells[0].ray(way));
            run.take(cells.len()).eq(cells.iter().copied())
        };
        let has_layers = first.board.layers() > 1;
        let layer =
            if has_layers { format!(" of layer {}", first.layer + 1) } else { String::new() };
        Some(match cells.len() {
            _ if self.purpose() == Purpose::Region => format!("the region at {first}"),
            _ if around.height == 1 && is_whole_line(Direction::East) => {
                format!("row {}{layer}", first.row + 1)
            }
            _ if (first.board.is_rectangle() || has_layers)
                && around.width == 1
                && is_whole_line(Direction::South) =>
            {
                format!("column {}{layer}", first.col + 1)
            }
            1 => first.to_string(),
            _ if Direction::ALL.iter().any(is_run) => {
                format!("{} to {}", cells[0], cells[cells.len() - 1])
            }
            count
                if first.board.is_rectangle()
                    && count == around.area()
                    && first.layer == last.layer =>
            {
                format!("the {}×{} block at {first}", around.height, around.width)
            }
            ..=6 => cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", "),
            _ => format!("the region at {first}"),
        })
    }
}
