//! Rectangles of rows and columns, which index the cells of one layer.

use super::{Board, Cell};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub height: u16,
    pub width: u16,
}

/// A rectangle of cells, which remembers its board through its corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectangle {
    pub top_left: Cell,
    pub size: Size,
}

impl Size {
    pub fn new(height: usize, width: usize) -> Self {
        debug_assert!(height.max(width) <= i16::MAX as usize);
        Self { height: height as u16, width: width as u16 }
    }

    pub fn area(self) -> usize {
        usize::from(self.height) * usize::from(self.width)
    }

    /// A cell of the square board of this size.
    pub fn cell(self, row: usize, col: usize) -> Cell {
        Board::square(self).cell(row as i16, col as i16)
    }

    /// The square board of this size.
    pub fn whole(self) -> Rectangle {
        Rectangle { top_left: self.cell(0, 0), size: self }
    }

    /// The least bounds that hold the cells and the boards that they remember.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Size {
        cells.into_iter().fold(Size::default(), |size, cell| {
            let reach = |line: i16| (i32::from(line) + 1).clamp(0, i16::MAX.into()) as u16;
            let own = match cell.board.is_empty() {
                true => Size { height: reach(cell.row), width: reach(cell.col) },
                false => cell.board.bounds(),
            };
            Size { height: size.height.max(own.height), width: size.width.max(own.width) }
        })
    }
}

impl Rectangle {
    pub fn cell_at(self, position: usize) -> Cell {
        let width = usize::from(self.size.width);
        self.top_left.shifted(((position / width) as i16, (position % width) as i16))
    }

    /// Where the cell comes in reading order, if it lies inside.
    pub fn position(self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(i32::from(cell.row) - i32::from(self.top_left.row)).ok()?;
        let col = usize::try_from(i32::from(cell.col) - i32::from(self.top_left.col)).ok()?;
        let (height, width) = (usize::from(self.size.height), usize::from(self.size.width));
        (row < height && col < width && cell.layer == self.top_left.layer)
            .then_some(row * width + col)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.size.height as i16).flat_map(move |row| {
            (0..self.size.width as i16).map(move |col| self.top_left.shifted((row, col)))
        })
    }

    /// The least rectangle that holds the cells, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Rectangle> {
        let mut cells = cells.into_iter();
        let mut top_left = cells.next()?;
        let (mut bottom, mut right) = (top_left.row, top_left.col);
        for cell in cells {
            top_left.row = top_left.row.min(cell.row);
            top_left.col = top_left.col.min(cell.col);
            (bottom, right) = (bottom.max(cell.row), right.max(cell.col));
        }
        let span = |low: i16, high: i16| high.abs_diff(low).saturating_add(1).min(i16::MAX as u16);
        let size = Size { height: span(top_left.row, bottom), width: span(top_left.col, right) };
        Some(Rectangle { top_left, size })
    }
}
