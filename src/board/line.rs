//! Straight lines of cells.

use super::Direction::{
    Down, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, Up, West,
};
use super::edge::greatest_common_divisor;
use super::{Board, Cell, Direction, Lattice};

impl Cell {
    /// Whether a line from one cell to another runs straight through the centre of this one.
    pub fn is_between(self, from: Cell, to: Cell) -> bool {
        let beyond = self.board.cell_at(self.centre() * 2 - from.centre());
        let [here, there] = [self.centre() - from.centre(), to.centre() - self.centre()]
            .map(|it| [it.z, it.y, it.x]);
        let is_parallel =
            (0..3).all(|i| here[i] * there[(i + 1) % 3] == there[i] * here[(i + 1) % 3]);
        match self.board.lattice.wraps()[1] {
            true => beyond == Some(to) && from != to,
            false => is_parallel && (0..3).map(|i| here[i] * there[i]).sum::<i32>() > 0,
        }
    }

    /// Which of the lines that run that way it lies on. They are numbered from the top or the left.
    pub fn line(self, direction: Direction) -> (i32, i32) {
        let (layer, row, col) = (i32::from(self.layer), i32::from(self.row), i32::from(self.col));
        match (self.board.cell_lattice(), direction) {
            (_, Up | Down) => (row, col),
            (_, East | West) => (layer, row),
            (_, North | South) | (Lattice::Hexagonal, NorthWest | SouthEast) => (layer, col),
            (Lattice::Triangular, NorthWest | SouthEast) => (layer, (col - row).div_euclid(2)),
            (Lattice::Triangular, NorthEast | SouthWest) => (layer, (col + row + 1).div_euclid(2)),
            (_, NorthWest | SouthEast) => (layer, self.board.round_trip(col - row)),
            (_, NorthEast | SouthWest) => (layer, self.board.round_trip(col + row)),
        }
    }
}

impl Board {
    /// The diagonal that this one runs into first, where the board wraps round.
    fn round_trip(self, diagonal: i32) -> i32 {
        let [down, across] = self.lattice.wraps();
        let lap = |wraps: bool, count: u16| if wraps { count.into() } else { 0 };
        let period =
            greatest_common_divisor(lap(down, self.size.height), lap(across, self.size.width));
        diagonal.checked_rem_euclid(period).unwrap_or(diagonal)
    }
}

/// Some cells, sorted into the lines that run in a direction. A line goes on across a gap.
pub fn lines(mut cells: Vec<Cell>, direction: Direction) -> Vec<Vec<Cell>> {
    cells.sort_by_cached_key(|cell| {
        let (at, way) = (cell.centre(), cell.board.cell_lattice().vector(direction));
        let across = if cell.board.is_rectangle() && way.y != 0 { 0 } else { at.x * way.x };
        (cell.line(direction), at.z * way.z + at.y * way.y + across)
    });
    cells.chunk_by(|a, b| a.line(direction) == b.line(direction)).map(<[Cell]>::to_vec).collect()
}

/// The ways in which a line leaves a cell, as one token: `ns`, or between hexagons `nw-e`.
pub fn spell_exits(mut exits: Vec<Direction>) -> Option<String> {
    let is_slanted = |way: &Direction| way.name().len() > 1;
    exits.sort_unstable_by_key(|way| (!is_slanted(way), *way));
    let joiner = if exits.iter().any(is_slanted) { "-" } else { "" };
    (!exits.is_empty()).then(|| exits.iter().map(|way| way.name()).collect::<Vec<_>>().join(joiner))
}
