//! Shapes: sets of cells, wherever they lie.

use super::{Board, Cell, Lattice, Size};

/// Some cells up to translation. They are sorted, and lie as near to the origin as they can.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<Cell>);

impl Shape {
    /// The cells must not straddle the seam of a board that wraps.
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let lattice = match cells.first().map(|cell| cell.board.cell_lattice()) {
            None | Some(Lattice::Cylinder | Lattice::Torus) => Lattice::Square,
            Some(lattice) => lattice,
        };
        let layer = cells.iter().map(|cell| cell.layer).min().unwrap_or(0);
        let top = cells.iter().map(|cell| cell.row).min().unwrap_or(0);
        let mut left = cells.iter().map(|cell| cell.col).min().unwrap_or(0);
        if lattice == Lattice::Triangular {
            // An odd shift would turn every triangle over.
            left = left.saturating_sub((top ^ left) & 1);
        }
        for cell in &mut cells {
            *cell = Cell {
                row: cell.row.saturating_sub(top),
                col: cell.col.saturating_sub(left),
                layer: cell.layer.saturating_sub(layer),
                board: Board::unbounded(lattice),
            };
        }
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }

    /// The shape that a text draws, in which `.`, `-` and `_` are empty. Squares may stand a space apart.
    /// Hexagons stand a space apart, triangles are `^` and `v`, and an empty line parts two layers.
    pub fn drawn(lattice: Lattice, drawing: &str) -> Result<Shape, &'static str> {
        let mut places = Vec::new();
        let (mut layer, mut row) = (0, 0);
        for line in drawing.lines() {
            if lattice == Lattice::Cubic && line.trim().is_empty() {
                (layer, row) = (layer + i32::from(row > 0), 0);
                continue;
            }
            let characters = (0..).zip(line.chars()).filter(|each| !each.1.is_whitespace());
            places.extend(characters.map(|(x, character): (i32, _)| (layer, row, x, character)));
            row += 1;
        }
        let Some(&(_, first_row, first_x, _)) = places.first() else {
            return Ok(Shape(Vec::new()));
        };
        let slant = |row: i32| if lattice == Lattice::Hexagonal { row - first_row } else { 0 };
        let is_spaced = places.iter().all(|&(_, row, x, _)| (x - slant(row) - first_x) % 2 == 0);
        if lattice == Lattice::Hexagonal && !is_spaced {
            return Err(
                "hexagons are drawn a space apart, with each row between those of the last",
            );
        }
        let stride = if is_spaced && lattice != Lattice::Triangular { 2 } else { 1 };
        places.retain(|place| !matches!(place.3, '.' | '-' | '_'));
        let is_out_of_step =
            |&(_, row, x, mark): &(i32, i32, i32, char)| ((row + x) % 2 == 0) != (mark == 'v');
        let shift = i32::from(places.first().is_some_and(is_out_of_step));
        let is_odd =
            |place: &_| i32::from(is_out_of_step(place)) != shift || !matches!(place.3, '^' | 'v');
        if lattice == Lattice::Triangular && places.iter().any(is_odd) {
            return Err(
                "triangles are drawn as `^` and `v`, which take turns along a row and down a column",
            );
        }
        let shift = if lattice == Lattice::Triangular { shift } else { 0 };
        let cell = |&(layer, row, x, _): &(i32, i32, i32, char)| {
            let col = (x - slant(row) + shift).div_euclid(stride).try_into().ok()?;
            let cell = Board::unbounded(lattice).cell(row.try_into().ok()?, col);
            Some(Cell { layer: layer.try_into().ok()?, ..cell })
        };
        places
            .iter()
            .map(cell)
            .collect::<Option<Vec<_>>>()
            .map(Shape::of)
            .ok_or("the drawing is too large")
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The row and column of each cell.
    pub fn offsets(&self) -> impl ExactSizeIterator<Item = (i16, i16)> + Clone {
        self.0.iter().map(|cell| (cell.row, cell.col))
    }

    pub fn size(&self) -> Size {
        Size::around(self.0.iter().copied())
    }

    /// Its cells on a flat board of squares, with the corner of its bounding box at `top_left`.
    pub fn at(&self, top_left: Cell) -> impl Iterator<Item = Cell> {
        self.offsets().map(move |offset| top_left.shifted(offset))
    }

    /// Its cells on any board, with the first at `start`, if that is a cell of the same form.
    pub fn starting_at(&self, start: Cell) -> Option<impl Iterator<Item = Cell>> {
        let first = *self.0.first()?;
        let moved = move |cell: &Cell| Cell {
            layer: start.layer.saturating_add(cell.layer - first.layer),
            ..start.moved((cell.row - first.row, cell.col - first.col))
        };
        let is_triangle = start.board.cell_lattice() == Lattice::Triangular;
        (!is_triangle || first.points_down() == start.points_down())
            .then(|| self.0.iter().map(moved))
    }

    /// Its different forms under turns and mirror images, sorted. Without turns, the mirror images
    /// are left to right and top to bottom.
    pub fn forms(&self, turns: bool, flips: bool) -> Vec<Shape> {
        let lattice = self.0.first().map_or(Lattice::Square, |cell| cell.board.lattice);
        let motions =
            lattice.motions().into_iter().enumerate().filter(|&(position, motion)| {
                match (turns, flips) {
                    (true, _) => flips || !motion.is_flip(),
                    (false, true) => motion.keeps_axes(),
                    (false, false) => position == 0,
                }
            });
        let mut forms: Vec<Shape> = motions
            .map(|(_, motion)| Shape::of(self.0.iter().filter_map(|&cell| motion.cell(cell))))
            .collect();
        forms.sort();
        forms.dedup();
        forms
    }

    /// The shapes that one more cell beside it makes, each in its first form, some more than once.
    pub fn grown(&self) -> impl Iterator<Item = Shape> {
        let beside = self.0.iter().flat_map(|cell| cell.neighbors());
        beside.filter(|extra| !self.0.contains(extra)).map(|extra| {
            Shape::of(self.0.iter().copied().chain([extra])).forms(true, true).swap_remove(0)
        })
    }
}
