//! Compass directions, and where each leads on each lattice.

use super::{Cell, Lattice, Point};
use Direction::{Down, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, Up, West};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    North,
    South,
    East,
    West,
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
    /// To the layer before.
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Direction; 10] =
        [North, South, East, West, NorthWest, NorthEast, SouthWest, SouthEast, Up, Down];
    pub const CARDINAL: [Direction; 4] = [North, South, East, West];

    /// As the rules and the input spell it.
    pub fn name(self) -> &'static str {
        ["n", "s", "e", "w", "nw", "ne", "sw", "se", "u", "d"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name() == name)
    }

    pub fn opposite(self) -> Direction {
        [South, North, West, East, SouthEast, SouthWest, NorthEast, NorthWest, Down, Up]
            [self as usize]
    }

    /// Down the page and across it, each -1, 0 or 1.
    pub fn offset(self) -> (i16, i16) {
        [(-1, 0), (1, 0), (0, 1), (0, -1), (-1, -1), (-1, 1), (1, -1), (1, 1), (0, 0), (0, 0)]
            [self as usize]
    }
}

impl Lattice {
    /// The directions in which straight lines of cells run.
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Lattice::Hexagonal | Lattice::Triangular => {
                &[NorthWest, NorthEast, SouthWest, SouthEast, East, West]
            }
            Lattice::Cubic => &[North, South, East, West, Up, Down],
            _ => &Direction::CARDINAL,
        }
    }

    /// One of each two opposite [`directions`](Lattice::directions): the one that is read along.
    pub fn axes(self) -> &'static [Direction] {
        match self {
            Lattice::Hexagonal | Lattice::Triangular => &[East, SouthEast, SouthWest],
            Lattice::Cubic => &[East, South, Down],
            _ => &[East, South],
        }
    }

    /// A step that way, in the units of a [`Point`], for motions to act on.
    pub(super) fn vector(self, direction: Direction) -> Point {
        let (down, across) = direction.offset();
        let (y, x) = (i32::from(down), i32::from(across));
        match (self, direction) {
            (_, Up | Down) => Point { z: if direction == Up { -2 } else { 2 }, y, x },
            (Lattice::Hexagonal | Lattice::Triangular, _) => {
                Point { z: 0, y: 6 * y, x: if y == 0 { 4 * x } else { 2 * x } }
            }
            _ => Point { z: 0, y: 2 * y, x: 2 * x },
        }
    }
}

impl Cell {
    /// The directions of the cells that share a side with it, in their reading order.
    pub fn sides(self) -> &'static [Direction] {
        match self.board.cell_lattice() {
            Lattice::Hexagonal => &[NorthWest, NorthEast, West, East, SouthWest, SouthEast],
            Lattice::Triangular if self.points_down() => &[North, West, East],
            Lattice::Triangular => &[West, East, South],
            Lattice::Cubic => &[Up, North, West, East, South, Down],
            _ => &[North, West, East, South],
        }
    }

    /// The next cell that way, on the board or off it, if the lattice has that direction. A line of
    /// triangles is a strip, so two directions lead to each neighbour.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Cell> {
        match direction {
            Up | Down => self.step_on_any_board(direction),
            _ if self.board.is_flat_square() => Some(self.shifted(direction.offset())),
            _ => self.step_on_any_board(direction),
        }
    }

    #[inline(never)]
    fn step_on_any_board(self, direction: Direction) -> Option<Cell> {
        let (down, across) = direction.offset();
        let offset = match (self.board.cell_lattice(), direction) {
            (Lattice::Cubic, Up | Down) => {
                let rise = if direction == Up { -1 } else { 1 };
                return Some(Cell { layer: self.layer.saturating_add(rise), ..self });
            }
            (_, Up | Down) | (Lattice::Hexagonal, North | South) => return None,
            (Lattice::Hexagonal, NorthWest | SouthEast) => (down, 0),
            (Lattice::Triangular, NorthWest | NorthEast | SouthWest | SouthEast) => {
                if self.points_down() == (down < 0) { (down, 0) } else { (0, across) }
            }
            _ => (down, across),
        };
        Some(self.moved(offset))
    }
}
