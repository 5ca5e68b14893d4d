//! Room around a board for the marks that lie off it. One that is far off is brought nearer.

use super::figure::Figure;
use super::ground::{extent, is_within};
use crate::board::Point;
use crate::diagnostic::{Diagnostic, Kind, Result};

/// A mark is at most so many rows or columns beyond the board, or beyond the mark before it.
const LONGEST_STEP: i32 = 8;
/// The cells of the margins, together.
const MAX_ADDED_CELLS: usize = 1_000_000;

/// The rows and the columns that marks take up off a board.
pub struct Surroundings {
    /// The top left and the bottom right of the board, or of its window.
    pub extent: [Point; 2],
    rows: Axis,
    columns: Axis,
}

/// The rows, or the columns.
struct Axis {
    /// Where the first starts, and how far it is to the next, in the units of a [`Point`].
    start: i32,
    pitch: i32,
    /// How many the board has.
    count: i32,
    /// Each that is off the board and has a mark, in order, and where it is drawn.
    outside: Vec<(i32, i32)>,
}

impl Figure {
    /// A window has none: what lies outside it is not shown.
    pub fn surroundings(&self) -> Surroundings {
        let (board, extent @ [from, to]) = (self.ground.board, extent(self.ground.places()));
        let points = self.marks.iter().flat_map(|(mark, _)| mark.points());
        let cells = self.ground.cells.iter().map(|cell| cell.centre());
        let points =
            points.chain(cells).chain(self.highlights.iter().chain(&self.grounds).copied());
        let is_off = |at: &Point| self.ground.window.is_none() && !is_within(extent, *at);
        let (down, across) =
            points.map(|at| board.wrapped_point(at)).filter(is_off).map(|at| (at.y, at.x)).unzip();
        let period = board.lattice.period();
        Surroundings {
            extent,
            rows: Axis::new([from.y, to.y], period.y, down),
            columns: Axis::new([from.x, to.x], period.x, across),
        }
    }
}

impl Surroundings {
    /// Whether some mark is drawn nearer to the board than it lies.
    pub fn is_shortened(&self) -> bool {
        self.rows.outside.iter().chain(&self.columns.outside).any(|(line, drawn)| line != drawn)
    }

    pub fn check_size(&self) -> Result<()> {
        let [height, width] = [&self.rows, &self.columns].map(|axis| axis.span().len());
        let added = height * width - self.rows.count as usize * self.columns.count as usize;
        if added > MAX_ADDED_CELLS || (added > 0 && height.max(width) > i16::MAX as usize) {
            let message = format!(
                "the marks off the board pass the limit of {MAX_ADDED_CELLS} cells of margin, \
                 or of {} rows or columns in all",
                i16::MAX
            );
            return Err(Diagnostic::new(Kind::Limit, message));
        }
        Ok(())
    }

    /// Where a point is drawn.
    pub fn point(&self, at: Point) -> Point {
        Point { y: self.rows.moved(at.y), x: self.columns.moved(at.x), ..at }
    }
}

impl Axis {
    fn new([start, end]: [i32; 2], pitch: i32, places: Vec<i32>) -> Self {
        let count = (end - start + pitch - 1) / pitch;
        let axis = Self { start, pitch, count, outside: Vec::new() };
        let mut lines: Vec<i32> = places.into_iter().map(|place| axis.line_of(place)).collect();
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
        Self { outside, ..axis }
    }

    fn span(&self) -> std::ops::Range<i32> {
        let first = self.outside.first().map_or(0, |(_, drawn)| 0.min(*drawn));
        first..self.outside.last().map_or(self.count, |(_, drawn)| self.count.max(drawn + 1))
    }

    fn moved(&self, place: i32) -> i32 {
        let line = self.line_of(place);
        let found = self.outside.binary_search_by_key(&line, |(line, _)| *line);
        found.map_or(place, |position| place + self.pitch * (self.outside[position].1 - line))
    }

    /// The row or column that a place lies in or, between two, the one nearer to the board.
    fn line_of(&self, place: i32) -> i32 {
        let place = place - self.start;
        if place > 0 { (place - 1) / self.pitch } else { place.div_euclid(self.pitch) }
    }
}
