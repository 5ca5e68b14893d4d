//! A picture as plain data: boards with marks on them, and lines of text.

use rustc_hash::FxHashSet;

use crate::model::marks::{Colour, Mark, Pen, Point, Ruling};
use crate::model::{Cell, Direction, Rectangle};

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub title: Option<String>,
    pub boards: Vec<Board>,
    /// What has no place on a board. Columns are aligned with spaces.
    pub lines: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Board {
    pub title: Option<String>,
    /// The cells that are shown: of a huge board, only those around the answer.
    pub window: Rectangle,
    pub marks: Vec<(Mark, Ink)>,
    /// The cells, edges and corners that a finding is about.
    pub highlights: Vec<Point>,
}

/// Whether a mark is printed with the puzzle or written in by whoever solves it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Given,
    Answer,
}

impl Scene {
    /// Highlights, in both scenes, every place where they differ.
    pub fn highlight_differences(&mut self, other: &mut Scene) {
        for (mine, theirs) in self.boards.iter_mut().zip(&mut other.boards) {
            let (my_details, their_details) = (mine.details(), theirs.details());
            let mut points: Vec<Point> =
                my_details.symmetric_difference(&their_details).map(|detail| detail.0).collect();
            points.sort_unstable();
            points.dedup();
            mine.highlights.extend(&points);
            theirs.highlights.extend(points);
        }
        if self.lines.len() == other.lines.len() {
            for (mine, theirs) in self.lines.iter_mut().zip(&mut other.lines) {
                if mine != theirs {
                    mine.push_str("  ◂");
                    theirs.push_str("  ◂");
                }
            }
        }
    }
}

impl Board {
    pub fn ruling(&self) -> Ruling {
        let ruling = |(mark, _): &(Mark, Ink)| match mark {
            Mark::Ruling(ruling) => Some(*ruling),
            _ => None,
        };
        self.marks.iter().rev().find_map(ruling).unwrap_or(Ruling::Solid)
    }

    /// The cells of the window that are not holes, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let frame = self.marks.iter().rev().find_map(|(mark, _)| match mark {
            Mark::Frame(cells) => Some(cells.iter().collect::<FxHashSet<_>>()),
            _ => None,
        });
        let is_present = |cell: &Cell| frame.as_ref().is_none_or(|frame| frame.contains(cell));
        self.window.cells().filter(is_present).collect()
    }

    pub fn top_left(&self) -> Point {
        Point::centre(self.window.top_left).moved((-1, -1))
    }

    pub fn bottom_right(&self) -> Point {
        let size = self.window.size;
        self.top_left().moved((2 * i32::from(size.height), 2 * i32::from(size.width)))
    }

    pub fn shows(&self, point: Point) -> bool {
        let (from, to) = (self.top_left(), self.bottom_right());
        (from.y..=to.y).contains(&point.y) && (from.x..=to.x).contains(&point.x)
    }

    /// The texts on one side, for each row or column of the window.
    pub fn margin(&self, wanted: Direction) -> Vec<Vec<&str>> {
        let Rectangle { top_left, size } = self.window;
        let (first, count) = match wanted {
            Direction::North | Direction::South => (top_left.col, size.width),
            _ => (top_left.row, size.height),
        };
        let mut lines = vec![Vec::new(); count.into()];
        for (mark, _) in &self.marks {
            if let Mark::Margin { side, line, texts } = mark
                && *side == wanted
                && let Ok(position) = usize::try_from(line - i32::from(first))
                && let Some(line) = lines.get_mut(position)
            {
                line.extend(texts.iter().map(String::as_str));
            }
        }
        lines
    }

    /// The answer's marks, cut into pieces that each lie at one point.
    fn details(&self) -> FxHashSet<(Point, Mark)> {
        let mut details = FxHashSet::default();
        for (mark, _) in self.marks.iter().filter(|(_, ink)| *ink == Ink::Answer) {
            match mark {
                Mark::Shade(_, Colour::Tint(_)) => {}
                Mark::Shade(cell, _) | Mark::Notes(cell, _) => {
                    details.insert((Point::centre(*cell), mark.clone()));
                }
                Mark::Write { at, .. } | Mark::Stamp { at, .. } => {
                    details.insert((*at, mark.clone()));
                }
                Mark::Stroke { points, pen: Pen::Route, .. } => {
                    let steps = points.windows(2).map(|step| step.to_vec());
                    details.extend(steps.map(|step| (step[1], Mark::stroke(step, Pen::Route))));
                }
                Mark::Stroke { points, pen, .. } => {
                    let middles = points.windows(2).map(|step| step[0].halfway_to(step[1]));
                    let slopes = points.windows(2).map(|step| step[0].min(step[1]));
                    let pieces = middles.zip(slopes);
                    details.extend(pieces.map(|(at, from)| (at, Mark::stroke([from], *pen))));
                }
                Mark::Outline(cells, border) => {
                    let piece = |at| (at, Mark::Outline(Vec::new(), *border));
                    details.extend(boundary(cells).into_iter().map(piece));
                }
                Mark::Frame(_) | Mark::Ruling(_) | Mark::Margin { .. } | Mark::Caption(_) => {}
            }
        }
        details
    }
}

/// The middles of the sides that part these cells from all others.
pub fn boundary(cells: &[Cell]) -> Vec<Point> {
    let members: FxHashSet<Cell> = cells.iter().copied().collect();
    let mut sides = Vec::new();
    for &cell in cells {
        for next in cell.neighbors() {
            if !members.contains(&next) {
                sides.push(Point::centre(cell).halfway_to(Point::centre(next)));
            }
        }
    }
    sides
}

/// The corners at the ends of the side whose middle this is.
pub fn side_ends(middle: Point) -> [Point; 2] {
    let (down, across) = (middle.y & 1, middle.x & 1);
    [middle.moved((-down, -across)), middle.moved((down, across))]
}
