//! The sheets that hold marks on the lattice of half cells: centres, sides and corners.

use super::sheet::{Axes, Board, Edges, Found, Grid, Layout};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::value::{Given, Value};

/// Each mark is kept in the cell above and left of it: as 0 at its
/// centre, 1 on its right, 2 below it, or 3 at that corner.
#[derive(Debug)]
pub struct Offsets;

impl Layout for Offsets {
    fn slot_count(&self, board: &Board) -> usize {
        Grid::HALF_CELLS.slot_count(board)
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let ([_, width], mut cells) = (board.sides(), vec![Value::Blank; board.size.area()]);
        for point in (0..slots.len()).filter(|&point| !slots[point].is_blank()) {
            let (y, x) = (point / (2 * width - 1), point % (2 * width - 1));
            let (cell, offset) = (&mut cells[y / 2 * width + x / 2], 2 * (y % 2) + x % 2);
            if cell.is_blank() {
                *cell = Value::Int(offset as i64);
            } else {
                *cell = Value::text(format!("{cell},{offset}"));
                let message = format!(
                    "the {} has two dots on the cell r{}c{}",
                    board.noun,
                    y / 2 + 1,
                    x / 2 + 1
                );
                found.flaw.get_or_insert(Diagnostic::new(Kind::Input, message));
            }
        }
        Grid::CELLS.read(&cells, given, board, found)
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let [height, width] = board.sides();
        let mut points = vec![(Value::Blank, 0); self.slot_count(board)];
        let cells = Grid::CELLS.write(given, givens, board)?;
        for (offsets, cell) in cells.into_iter().filter(|(offsets, _)| !offsets.is_blank()) {
            for offset in offsets.to_string().split(',') {
                let offset = offset.parse().ok().filter(|&offset: &usize| offset < 4);
                let (y, x) = offset
                    .map(|offset| {
                        (2 * (cell / width) + offset / 2, 2 * (cell % width) + offset % 2)
                    })
                    .filter(|&(y, x)| y < 2 * height - 1 && x < 2 * width - 1)
                    .ok_or_else(|| board.cannot_hold(&givens[given], cell))?;
                points[y * (2 * width - 1) + x] = (Value::Bool(true), cell);
            }
        }
        Ok(points)
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        Grid::CELLS.measure(value)
    }
}

/// A grid has the marks in cells, and this table of edges those between them. Corners have none.
#[derive(Debug)]
pub struct CellsAndSides(pub usize);

impl CellsAndSides {
    /// The point that lies halfway between two cells.
    fn point((one, other): (usize, usize), board: &Board) -> usize {
        let [_, width] = board.sides();
        (one / width + other / width) * (2 * width - 1) + one % width + other % width
    }
}

impl Layout for CellsAndSides {
    fn slot_count(&self, board: &Board) -> usize {
        Grid::HALF_CELLS.slot_count(board)
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let mut points = slots.to_vec();
        let mut take =
            |pair| std::mem::replace(&mut points[Self::point(pair, board)], Value::Blank);
        let cells: Vec<_> = (0..board.size.area()).map(|cell| take((cell, cell))).collect();
        let sides: Vec<_> = board.neighbors().map(take).collect();
        if points.iter().any(|point| !point.is_blank()) {
            let message =
                format!("the {} has a dot on a corner, where these rules have none", board.noun);
            return Err(Diagnostic::new(Kind::Input, message));
        }
        Grid::CELLS.read(&cells, given, board, found)?;
        Edges.read(&sides, self.0, board, found)
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let mut points = vec![(Value::Blank, usize::MAX); self.slot_count(board)];
        for (mark, cell) in Grid::CELLS.write(given, givens, board)? {
            points[Self::point((cell, cell), board)] = (mark, cell);
        }
        for (pair, (mark, _)) in board.neighbors().zip(Edges.write(self.0, givens, board)?) {
            points[Self::point(pair, board)].0 = mark;
        }
        Ok(points)
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        Grid::CELLS.measure(value)
    }
}
