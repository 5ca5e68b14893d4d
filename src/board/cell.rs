//! A cell, and the cells and corners around it.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Board, Direction, Lattice, Point};

/// A cell, counted from 0. It may lie off its board. Cells are ordered as they are read.
#[derive(Debug, Clone, Copy)]
pub struct Cell {
    pub row: i16,
    pub col: i16,
    pub layer: i8,
    /// The board that it came from. It gives the cell its shape, and plays no part in comparisons.
    pub board: Board,
}

impl Cell {
    /// A square cell of no particular board.
    pub fn new(row: i16, col: i16) -> Self {
        Board::default().cell(row, col)
    }

    /// So many rows and columns on. It saturates, which only ever happens far off any board.
    #[inline]
    pub fn shifted(self, (down, across): (i16, i16)) -> Cell {
        Cell { row: self.row.saturating_add(down), col: self.col.saturating_add(across), ..self }
    }

    /// As [`Cell::shifted`], and round a board that wraps.
    #[inline]
    pub fn moved(self, offset: (i16, i16)) -> Cell {
        let cell = self.shifted(offset);
        if self.board.is_flat_square() { cell } else { self.board.wrapped(cell) }
    }

    /// The cells that share a side with it, on the board or off it, each with its direction.
    #[inline]
    pub fn exits(self) -> impl Iterator<Item = (Direction, Cell)> {
        self.sides().iter().filter_map(move |&side| Some((side, self.step(side)?)))
    }

    /// The cells that share a side with it, on the board or off it.
    #[inline]
    pub fn neighbors(self) -> impl Iterator<Item = Cell> {
        self.exits().map(|(_, cell)| cell)
    }

    /// The cells that share a corner with it, on the board or off it, in reading order.
    pub fn touching(self) -> Vec<Cell> {
        if self.board.is_flat_square() {
            let around = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
            return around.map(|offset| self.shifted(offset)).into();
        }
        let mut cells: Vec<Cell> = self.corners().flat_map(Cell::corners).collect();
        cells.retain(|&cell| cell != self);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The cells that touch it, on the board or off it, clockwise from the top left. A cube has no ring.
    pub fn ring(self) -> Option<Vec<Cell>> {
        if self.board.lattice == Lattice::Cubic {
            return None;
        }
        // On an endless lattice, so that nothing wraps round until the order is settled.
        let flat = if self.board.is_rectangle() { Cell::new(self.row, self.col) } else { self };
        let (mut ring, centre) = (flat.touching(), flat.centre());
        let first = ring[0].centre() - centre;
        let cross = |a: Point, b: Point| a.x * b.y - a.y * b.x;
        let is_late =
            |way: Point| cross(first, way) < 0 || (cross(first, way) == 0 && way != first);
        ring.sort_by(|a, b| {
            let (a, b) = (a.centre() - centre, b.centre() - centre);
            is_late(a).cmp(&is_late(b)).then(0.cmp(&cross(a, b)))
        });
        Some(
            ring.into_iter()
                .map(|cell| self.board.wrapped(Cell { board: self.board, ..cell }))
                .collect(),
        )
    }

    /// Its corners, clockwise, as cells of the dual board. Of a corner, the cells that meet there.
    pub fn corners(self) -> impl Iterator<Item = Cell> {
        let dual = self.board.dual();
        self.polygon().filter_map(move |point| dual.cell_at(point))
    }

    /// The cells beyond it, step by step, until a board that wraps leads back to it.
    pub fn ray(self, direction: Direction) -> impl Iterator<Item = Cell> {
        let next = move |cell: &Cell| cell.step(direction).filter(|next| next != cell);
        std::iter::successors(next(&self), next).take_while(move |&cell| cell != self)
    }

    /// The first of some cells that is fewest rows and columns away.
    pub fn nearest(self, others: &[Cell]) -> Option<Cell> {
        let distance = |other: &Cell| {
            u32::from(other.row.abs_diff(self.row)) + u32::from(other.col.abs_diff(self.col))
        };
        others.iter().copied().min_by_key(distance)
    }

    /// Whether it takes a layer to say which cell it is.
    pub fn has_layer(self) -> bool {
        self.board.lattice == Lattice::Cubic || self.layer != 0
    }

    /// For a triangle.
    pub(super) fn points_down(self) -> bool {
        (self.row ^ self.col) & 1 == 0
    }

    #[inline]
    fn key(self) -> (i8, i16, i16) {
        (self.layer, self.row, self.col)
    }
}

impl PartialEq for Cell {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Cell {}

impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Cell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [layer, row, col] = [self.layer.into(), self.row, self.col].map(|part| part as u16);
        state.write_u64(u64::from(layer) << 32 | u64::from(row) << 16 | u64::from(col));
    }
}

/// `r3c4`, or on a cubic board `r3c4l2`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", i32::from(self.row) + 1, i32::from(self.col) + 1)?;
        if self.has_layer() {
            write!(f, "l{}", i32::from(self.layer) + 1)?;
        }
        Ok(())
    }
}
