//! What a setter's question has found, marked on the scene of an unfinished answer.

use unicode_width::UnicodeWidthStr;

use super::scene::side_ends;
use super::{Board, Ink, Scene};
use crate::model::Cell;
use crate::model::marks::{Mark, Pen, Point, Symbol};

/// Pencil marks that take more columns than this do not fit in a cell.
const WIDEST_NOTES: usize = 9;

/// Something to show in a cell, or on the edge between two.
pub enum Finding {
    /// It may be any of these. An empty list says only that it is open.
    Open(Vec<String>),
    /// It is known to be empty.
    Empty,
    /// The two cells lie in different regions.
    Parted,
}

impl Scene {
    /// Marks the board of the find with this name. `cells` is one cell twice, or those of an edge.
    /// Returns whether the board now tells all of the finding.
    pub fn mark(&mut self, find: &str, cells: [Cell; 2], finding: Finding) -> bool {
        let Some((board, at)) = self.locate(find, cells) else { return false };
        let (mark, is_whole) = match finding {
            Finding::Open(values) => {
                let gaps = values.iter().any(|value| value.width() > 1).then_some(values.len());
                let width = values.iter().map(|value| value.width()).sum::<usize>();
                let fits =
                    (1..=WIDEST_NOTES).contains(&(width + gaps.map_or(0, |count| count - 1)));
                let is_whole = values.is_empty() || (fits && at.is_centre());
                match at.is_centre() {
                    true if fits => (Mark::Notes(at.cell(), values), is_whole),
                    true => (Mark::Notes(at.cell(), vec!["?".into()]), is_whole),
                    false => (Mark::write(at, "?"), is_whole),
                }
            }
            Finding::Empty if board.has_content(at) => return true,
            Finding::Empty if at.is_centre() => (Mark::stamp(at, Symbol::Dot), true),
            Finding::Empty => (Mark::stamp(at, Symbol::Cross), true),
            Finding::Parted if at.is_centre() || at.is_corner() => return false,
            Finding::Parted => (Mark::stroke(side_ends(at), Pen::Bold), true),
        };
        board.marks.push((mark, Ink::Answer));
        is_whole
    }

    /// Highlights a cell or an edge of the find or given with this name. Returns whether it is shown.
    pub fn highlight(&mut self, name: &str, cells: [Cell; 2]) -> bool {
        let Some((board, at)) = self.locate(name, cells) else { return false };
        if !board.highlights.contains(&at) {
            board.highlights.push(at);
        }
        true
    }

    fn locate(&mut self, name: &str, cells: [Cell; 2]) -> Option<(&mut Board, Point)> {
        let own = self.boards.iter().position(|board| board.title.as_deref() == Some(name));
        let board = self.boards.get_mut(own.unwrap_or(0))?;
        let [first, second] = cells.map(Point::centre);
        let at = match cells[0].board.is_corners() {
            true => first.halfway_to(second).moved((-1, -1)),
            false => first.halfway_to(second),
        };
        board.shows(at).then_some((board, at))
    }
}

impl Board {
    /// Whether the puzzle prints something at a point.
    fn has_content(&self, point: Point) -> bool {
        let printed = self.marks.iter().take_while(|(_, ink)| *ink == Ink::Given);
        printed.into_iter().any(|(mark, _)| match mark {
            Mark::Write { at, .. } | Mark::Stamp { at, .. } => *at == point,
            Mark::Shade(cell, _) => Point::centre(*cell) == point,
            _ => false,
        })
    }
}
