//! Places for clues, in the groups that a symmetry of the board exchanges.

use rustc_hash::FxHashMap;

use super::clues::{ClueGiven, Slot};
use super::entries::cells_of;
use super::minimize::Group;
use crate::board::Direction::{
    Down, East, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::board::{Board, Cell, Motion};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::value::{Clue, Frame, Value};

/// How a pattern of clues on a board maps onto itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    None,
    HalfTurn,
    QuarterTurn,
    LeftRight,
    TopBottom,
    Diagonal,
    Full,
}

impl Symmetry {
    /// The slots of some givens, in groups. One that is not on a board is a group alone. A place
    /// whose image is missing is in none; a mark whose image is missing is alone.
    pub(super) fn groups(self, frame: Option<&Frame>, givens: &[&ClueGiven]) -> Result<Vec<Group>> {
        let (mut groups, mut has_board) = (Vec::new(), false);
        for given in givens {
            let placed =
                given.slots.iter().filter_map(|slot| Some((cells_under(slot)?, slot.clue)));
            let placed: Vec<(Vec<Cell>, Clue)> = placed.collect();
            if self == Symmetry::None || placed.is_empty() {
                groups.extend(given.slots.iter().map(|slot| vec![slot.clue]));
                continue;
            }
            has_board = true;
            let own = Board::around(placed.iter().filter_map(|it| it.0.last().copied()));
            let motions = match frame {
                Some(frame) if given.has_marks() || [own, own.dual()].contains(&frame.board) => {
                    self.motions(frame.board, &frame.holes)?
                }
                _ => self.motions(own, &[])?,
            };
            let mut unplaced = FxHashMap::<&[Cell], Group>::default();
            placed.iter().for_each(|(cells, clue)| unplaced.entry(cells).or_default().push(*clue));
            for (cells, _) in &placed {
                let orbit = orbit(cells, &motions);
                let members: Vec<Group> =
                    orbit.iter().filter_map(|cells| unplaced.remove(&cells[..])).collect();
                if members.len() == orbit.len() {
                    groups.push(members.concat());
                } else if given.has_marks() {
                    groups.extend(members.concat().into_iter().map(|mark| vec![mark]));
                }
            }
        }
        if self != Symmetry::None && !has_board {
            let message = "a symmetric pattern needs clues that stand on a board";
            return Err(Diagnostic::new(Kind::Usage, message));
        }
        Ok(groups)
    }

    /// Motions of the board that generate the symmetry.
    fn motions(self, board: Board, holes: &[Cell]) -> Result<Vec<Motion>> {
        // A pattern is seen as it is printed, so shifts round a board that wraps do not count.
        let flat = if board.is_rectangle() { Board::square(board.size) } else { board };
        let flat = if board.is_corners() && !flat.is_corners() { flat.dual() } else { flat };
        let cells: Vec<Cell> = flat.cells().filter(|it| holes.binary_search(it).is_err()).collect();
        let (all, is_square) = (flat.symmetries(&cells), board.is_rectangle());
        let has_right_angles = is_square || board.lattice.directions().contains(&South);
        // The images of east and south-east settle a motion of the plane.
        let images = |symmetry: Symmetry| match symmetry {
            Symmetry::HalfTurn => [West, NorthWest],
            Symmetry::QuarterTurn => [South, SouthWest],
            Symmetry::LeftRight => [West, SouthWest],
            Symmetry::TopBottom => [East, NorthEast],
            Symmetry::Diagonal if has_right_angles => [South, SouthEast],
            Symmetry::Diagonal => [SouthEast, East],
            Symmetry::None | Symmetry::Full => [East, SouthEast],
        };
        let find = |symmetry: Symmetry| {
            let [east, south_east] = images(symmetry).map(Some);
            all.iter().copied().find(|motion| {
                [East, SouthEast, Down].map(|way| motion.direction(way, flat.lattice))
                    == [east, south_east, Some(Down)]
            })
        };
        let fitting = |symmetry: Symmetry| match symmetry {
            Symmetry::Full if is_square => {
                Some(vec![find(Symmetry::QuarterTurn)?, find(Symmetry::LeftRight)?])
            }
            Symmetry::Full => (all.len() > 1).then(|| all.clone()),
            _ => Some(vec![find(symmetry)?]),
        };
        fitting(self).ok_or_else(|| {
            let needs_square = matches!(self, Self::QuarterTurn | Self::Diagonal | Self::Full);
            let message = if is_square && needs_square && board.size.height != board.size.width {
                "this symmetry needs a square board".into()
            } else {
                let holes = if holes.is_empty() { "" } else { " with its holes" };
                format!("this symmetry does not fit this {} board{holes}", board.lattice.name())
            };
            let others = NAMES.iter().filter(|other| fitting(other.0).is_some());
            let others = Vec::from_iter(others.map(|other| other.1));
            Diagnostic::new(Kind::Usage, message).help(match others.is_empty() {
                true => "this board has no symmetry".into(),
                false => format!("these fit it: {}", others.join(", ")),
            })
        })
    }
}

const NAMES: [(Symmetry, &str); 6] = [
    (Symmetry::HalfTurn, "half-turn"),
    (Symmetry::QuarterTurn, "quarter-turn"),
    (Symmetry::LeftRight, "left-right"),
    (Symmetry::TopBottom, "top-bottom"),
    (Symmetry::Diagonal, "diagonal"),
    (Symmetry::Full, "full"),
];

/// The sorted cells of a slot's cell, corner or edge, or of its mark.
fn cells_under(slot: &Slot) -> Option<Vec<Cell>> {
    let mut cells: Vec<Cell> = match (cells_of(&slot.key), &slot.value) {
        (Some(cells), _) => cells.into(),
        (_, Value::Record(mark)) => {
            mark.span()?.items().iter().filter_map(Value::as_cell).collect()
        }
        _ => return None,
    };
    cells.sort_unstable();
    Some(cells)
}

fn orbit(start: &[Cell], motions: &[Motion]) -> Vec<Vec<Cell>> {
    let (mut orbit, mut next) = (vec![start.to_vec()], 0);
    while next < orbit.len() {
        for motion in motions {
            let mut image: Vec<Cell> =
                orbit[next].iter().filter_map(|&it| motion.cell(it)).collect();
            image.sort_unstable();
            if !orbit.contains(&image) {
                orbit.push(image);
            }
        }
        next += 1;
    }
    orbit
}
