//! The geometry of boards: cells, edges, rectangles and shapes.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub height: u16,
    pub width: u16,
}

/// A cell, counted from 0. It may lie off its board. Cells are ordered as they are read.
#[derive(Debug, Clone, Copy)]
pub struct Cell {
    pub row: i16,
    pub col: i16,
    /// The board that it came from, or 0 by 0. This is how some cells of a board remember it, and
    /// it plays no part in comparisons.
    pub board: Size,
}

/// Two cells, in reading order. Its kind plays no part in comparisons, so the border between two
/// cells and the link across it are the same key.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    first: Cell,
    second: (i16, i16),
    pub kind: EdgeKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EdgeKind {
    /// The side that two cells share. On the board's frame, one of them lies off the board.
    Border,
    /// A line from centre to centre.
    Link,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    North,
    South,
    East,
    West,
}

/// A rectangle of cells, which remembers its board through its corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectangle {
    pub top_left: Cell,
    pub size: Size,
}

/// Some cells up to translation: sorted `(row, col)` offsets that touch row 0 and column 0.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<(i16, i16)>);

impl Size {
    pub fn new(height: usize, width: usize) -> Self {
        debug_assert!(height.max(width) <= i16::MAX as usize);
        Self { height: height as u16, width: width as u16 }
    }

    pub fn area(self) -> usize {
        usize::from(self.height) * usize::from(self.width)
    }

    pub fn cell(self, row: usize, col: usize) -> Cell {
        Cell { row: row as i16, col: col as i16, board: self }
    }

    pub fn whole(self) -> Rectangle {
        Rectangle { top_left: self.cell(0, 0), size: self }
    }

    /// The least board that holds the cells and the boards that they remember.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Size {
        cells.into_iter().fold(Size::default(), |size, cell| {
            let reach = |line: i16| (i32::from(line) + 1).clamp(0, i16::MAX.into()) as u16;
            let own = match cell.board.area() {
                0 => Size { height: reach(cell.row), width: reach(cell.col) },
                _ => cell.board,
            };
            Size { height: size.height.max(own.height), width: size.width.max(own.width) }
        })
    }
}

impl Cell {
    /// A cell of no particular board.
    pub fn new(row: i16, col: i16) -> Self {
        Self { row, col, board: Size::default() }
    }

    /// Saturates, which only ever happens far off any board.
    pub fn shifted(self, (down, across): (i16, i16)) -> Cell {
        Cell { row: self.row.saturating_add(down), col: self.col.saturating_add(across), ..self }
    }

    pub fn step(self, direction: Direction) -> Cell {
        self.shifted(direction.offset())
    }
}

impl Edge {
    pub fn new(a: Cell, b: Cell, kind: EdgeKind) -> Self {
        let (first, second) = if a <= b { (a, b) } else { (b, a) };
        let board = if a.board.area() > 0 { a.board } else { b.board };
        Self { first: Cell { board, ..first }, second: (second.row, second.col), kind }
    }

    pub fn cells(self) -> [Cell; 2] {
        [self.first, Cell { row: self.second.0, col: self.second.1, board: self.first.board }]
    }
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::North, Self::South, Self::East, Self::West];

    pub fn offset(self) -> (i16, i16) {
        [(-1, 0), (1, 0), (0, 1), (0, -1)][self as usize]
    }

    pub fn letter(self) -> &'static str {
        ["n", "s", "e", "w"][self as usize]
    }

    pub fn from_letter(letter: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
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
        (row < height && col < width).then_some(row * width + col)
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

impl Shape {
    pub fn new(offsets: impl IntoIterator<Item = (i16, i16)>) -> Self {
        let mut offsets: Vec<_> = offsets.into_iter().collect();
        let top = offsets.iter().map(|offset| offset.0).min().unwrap_or(0);
        let left = offsets.iter().map(|offset| offset.1).min().unwrap_or(0);
        for (row, col) in &mut offsets {
            (*row, *col) = (row.saturating_sub(top), col.saturating_sub(left));
        }
        offsets.sort_unstable();
        offsets.dedup();
        Self(offsets)
    }

    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(cells.into_iter().map(|cell| (cell.row, cell.col)))
    }

    pub fn offsets(&self) -> &[(i16, i16)] {
        &self.0
    }

    pub fn size(&self) -> Size {
        Size::around(self.0.iter().map(|&(row, col)| Cell::new(row, col)))
    }

    /// Its cells, with the corner of its bounding box at `top_left`.
    pub fn at(&self, top_left: Cell) -> impl Iterator<Item = Cell> {
        self.0.iter().map(move |&offset| top_left.shifted(offset))
    }

    /// Its different forms under quarter turns and mirror images, sorted. Without turns, the
    /// mirror images are left to right and top to bottom.
    pub fn forms(&self, turns: bool, flips: bool) -> Vec<Shape> {
        type Transform = fn((i16, i16)) -> (i16, i16);
        let transforms: [(bool, Transform); 8] = [
            (true, |(r, c)| (r, c)),
            (turns, |(r, c)| (c, -r)),
            (turns, |(r, c)| (-c, r)),
            (turns || flips, |(r, c)| (-r, -c)),
            (flips, |(r, c)| (r, -c)),
            (flips, |(r, c)| (-r, c)),
            (turns && flips, |(r, c)| (c, r)),
            (turns && flips, |(r, c)| (-c, -r)),
        ];
        let mut forms: Vec<_> = transforms
            .into_iter()
            .filter(|&(is_allowed, _)| is_allowed)
            .map(|(_, transform)| Shape::new(self.0.iter().copied().map(transform)))
            .collect();
        forms.sort();
        forms.dedup();
        forms
    }
}

impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        (self.row, self.col) == (other.row, other.col)
    }
}

impl Eq for Cell {}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.row, self.col).cmp(&(other.row, other.col))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.row, self.col).hash(state);
    }
}

impl PartialEq for Edge {
    fn eq(&self, other: &Self) -> bool {
        (self.first, self.second) == (other.first, other.second)
    }
}

impl Eq for Edge {}

impl Hash for Edge {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.first, self.second).hash(state);
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", i32::from(self.row) + 1, i32::from(self.col) + 1)
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells();
        write!(f, "{first}-{second}")
    }
}
