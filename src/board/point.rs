//! Where things lie, in whole numbers: centres, corners and the middles of sides.

use std::ops::{Add, Div, Mul, Sub};

use super::{Board, Cell, Lattice};

/// A place on a board, from its top left. Squares and cubes are 2 units long, so that their centres
/// are odd. Hexagons and triangles are 4 units across, and their rows 6 units apart. A flat board
/// lies where the first layer of a cubic one would.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub z: i32,
    pub y: i32,
    pub x: i32,
}

impl Cell {
    pub fn centre(self) -> Point {
        let (row, col) = (i32::from(self.row), i32::from(self.col));
        let (y, x) = match self.board.cell_lattice() {
            Lattice::Hexagonal => (6 * row, 4 * col + 2 * row),
            Lattice::Triangular => (6 * row + if self.points_down() { 2 } else { 4 }, 2 * col),
            _ => (2 * row, 2 * col),
        };
        self.board.origin() + Point { z: 2 * i32::from(self.layer), y, x }
    }

    /// The points at its corners, clockwise. A cube has those of its upper face, then of its lower.
    pub fn polygon(self) -> impl Iterator<Item = Point> {
        let around: &[(i32, i32)] = match self.board.cell_lattice() {
            Lattice::Hexagonal => &[(-2, -2), (-4, 0), (-2, 2), (2, 2), (4, 0), (2, -2)],
            Lattice::Triangular if self.points_down() => &[(-2, -2), (-2, 2), (4, 0)],
            Lattice::Triangular => &[(-4, 0), (2, 2), (2, -2)],
            _ => &[(-1, -1), (-1, 1), (1, 1), (1, -1)],
        };
        let faces: &[i32] = if self.board.lattice == Lattice::Cubic { &[-1, 1] } else { &[0] };
        let centre = self.centre();
        faces
            .iter()
            .flat_map(move |&z| around.iter().map(move |&(y, x)| centre + Point { z, y, x }))
    }
}

impl Board {
    /// The cell, on the board or off it, whose centre is this point.
    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let Point { z, y, x } = point - self.origin();
        let (row, col) = match self.cell_lattice() {
            Lattice::Hexagonal => (y.div_euclid(6), (x - y / 3).div_euclid(4)),
            Lattice::Triangular => (y.div_euclid(6), x.div_euclid(2)),
            _ => (y.div_euclid(2), x.div_euclid(2)),
        };
        let (row, col) = (row.try_into().ok()?, col.try_into().ok()?);
        let cell = Cell { row, col, layer: z.div_euclid(2).try_into().ok()?, board: self };
        (cell.centre() == point).then(|| self.wrapped(cell))
    }

    /// What is added to each centre, so that no cell or corner has a negative row or column.
    fn origin(self) -> Point {
        let (z, y, x) = match (self.lattice, self.is_corners()) {
            (Lattice::Hexagonal, false) => (1, 6, 6),
            (Lattice::Hexagonal, true) | (Lattice::Triangular, false) => (1, 0, 2),
            (Lattice::Triangular, true) => (1, 0, -4 * i32::from(self.size.height.div_ceil(2))),
            (Lattice::Cubic, true) => (0, 0, 0),
            (_, true) => (1, 0, 0),
            (_, false) => (1, 1, 1),
        };
        Point { z, y, x }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point { z: self.z + other.z, y: self.y + other.y, x: self.x + other.x }
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point { z: self.z - other.z, y: self.y - other.y, x: self.x - other.x }
    }
}

impl Mul<i32> for Point {
    type Output = Point;

    fn mul(self, factor: i32) -> Point {
        Point { z: self.z * factor, y: self.y * factor, x: self.x * factor }
    }
}

impl Div<i32> for Point {
    type Output = Point;

    fn div(self, divisor: i32) -> Point {
        let [z, y, x] = [self.z, self.y, self.x].map(|part| part.div_euclid(divisor));
        Point { z, y, x }
    }
}
