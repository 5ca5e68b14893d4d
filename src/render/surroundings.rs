//! Room around a board for the marks that lie off it.
//!
//! A painter knows only a window with holes in it. So the window is widened to hold every mark, and
//! what it gains is holes.

use std::borrow::Cow;

use super::{Board, Ink};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::marks::{Mark, Point};
use crate::model::{Cell, Direction, Rectangle, Size};

/// A mark is at most so many rows or columns beyond the board, or beyond the mark before it.
const LONGEST_STEP: i32 = 8;
/// The cells of the margins, together.
const MAX_ADDED_CELLS: usize = 1_000_000;

/// The rows and the columns that marks take up off a board.
pub struct Surroundings {
    rows: Axis,
    columns: Axis,
}

/// The rows, or the columns.
struct Axis {
    /// How many the board has.
    count: i32,
    /// Each that is off the board and has a mark, in order, and where it is drawn.
    outside: Vec<(i32, i32)>,
}

impl Board {
    /// The board as it is painted, with a window that holds the marks that lie off it.
    pub fn with_surroundings(&self) -> Cow<'_, Board> {
        let around = self.surroundings();
        if around.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut marks: Vec<_> =
            self.marks.iter().map(|(mark, ink)| (around.moved(mark), *ink)).collect();
        if !marks.iter().any(|(mark, _)| matches!(mark, Mark::Frame(_))) {
            marks.push((Mark::Frame(self.cells()), Ink::Given));
        }
        let highlights = self.highlights.iter().map(|&point| around.point(point)).collect();
        Cow::Owned(Board { title: self.title.clone(), window: around.window(), marks, highlights })
    }

    pub fn surroundings(&self) -> Surroundings {
        let points = self.marks.iter().flat_map(|(mark, _)| mark.points());
        Surroundings::new(
            self.window.top_left.board.bounds(),
            points.chain(self.highlights.clone()),
        )
    }
}

impl Surroundings {
    pub fn new(board: Size, points: impl Iterator<Item = Point>) -> Self {
        let (height, width) = (i32::from(board.height), i32::from(board.width));
        let is_off =
            |at: &Point| !(0..=2 * height).contains(&at.y) || !(0..=2 * width).contains(&at.x);
        let (down, across) = points.filter(is_off).map(|at| (at.y, at.x)).unzip();
        Self { rows: Axis::new(height, down), columns: Axis::new(width, across) }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.outside.is_empty() && self.columns.outside.is_empty()
    }

    /// Whether some mark is drawn nearer to the board than it lies.
    pub fn is_shortened(&self) -> bool {
        self.rows.outside.iter().chain(&self.columns.outside).any(|(line, drawn)| line != drawn)
    }

    pub fn check_size(&self) -> Result<()> {
        let [height, width] = [&self.rows, &self.columns].map(|axis| axis.span().len());
        let added = height * width - self.rows.count as usize * self.columns.count as usize;
        if added > MAX_ADDED_CELLS || height.max(width) > i16::MAX as usize {
            let message = format!(
                "the marks off the board pass the limit of {MAX_ADDED_CELLS} cells of margin, \
                 or of {} rows or columns in all",
                i16::MAX
            );
            return Err(Diagnostic::new(Kind::Limit, message));
        }
        Ok(())
    }

    fn window(&self) -> Rectangle {
        let (rows, columns) = (self.rows.span(), self.columns.span());
        Rectangle {
            top_left: Cell::new(rows.start as i16, columns.start as i16),
            size: Size { height: rows.len() as u16, width: columns.len() as u16 },
        }
    }

    fn point(&self, at: Point) -> Point {
        Point { y: self.rows.moved(at.y), x: self.columns.moved(at.x) }
    }

    fn moved(&self, mark: &Mark) -> Mark {
        let move_cell = |cell: &mut Cell| *cell = self.point(Point::centre(*cell)).cell();
        let mut mark = mark.clone();
        match &mut mark {
            Mark::Frame(cells) | Mark::Outline(cells, _) => cells.iter_mut().for_each(move_cell),
            Mark::Shade(cell, _) | Mark::Notes(cell, _) => move_cell(cell),
            Mark::Write { at, .. } | Mark::Stamp { at, .. } => *at = self.point(*at),
            Mark::Stroke { points, .. } => points.iter_mut().for_each(|at| *at = self.point(*at)),
            Mark::Margin { side, line, .. } => {
                let is_column = matches!(side, Direction::North | Direction::South);
                *line = if is_column { &self.columns } else { &self.rows }.drawn(*line);
            }
            Mark::Ruling(_) | Mark::Caption(_) => {}
        }
        mark
    }
}

impl Axis {
    /// `places` are in half cells, as in a [`Point`].
    fn new(count: i32, places: Vec<i32>) -> Self {
        let mut lines: Vec<i32> = places.into_iter().map(line_of).collect();
        lines.sort_unstable();
        lines.dedup();
        let outwards = |last: &mut (i32, i32), &line: &i32| {
            *last = (line, last.1 + (line - last.0).clamp(-LONGEST_STEP, LONGEST_STEP));
            Some(*last)
        };
        let mut outside: Vec<_> =
            lines.iter().rev().filter(|&&line| line < 0).scan((0, 0), outwards).collect();
        outside.reverse();
        let beyond = lines.iter().filter(|&&line| line >= count);
        outside.extend(beyond.scan((count - 1, count - 1), outwards));
        Self { count, outside }
    }

    fn span(&self) -> std::ops::Range<i32> {
        let first = self.outside.first().map_or(0, |(_, drawn)| 0.min(*drawn));
        first..self.outside.last().map_or(self.count, |(_, drawn)| self.count.max(drawn + 1))
    }

    fn drawn(&self, line: i32) -> i32 {
        let found = self.outside.binary_search_by_key(&line, |(line, _)| *line);
        found.map_or(line, |position| self.outside[position].1)
    }

    fn moved(&self, place: i32) -> i32 {
        place + 2 * (self.drawn(line_of(place)) - line_of(place))
    }
}

/// The row or column that a place lies in or, between two, the one nearer to the board.
fn line_of(place: i32) -> i32 {
    if place > 0 { (place - 1) / 2 } else { place.div_euclid(2) }
}
