//! One board with marks on it, and how marks make room for each other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::colour::Tints;
use super::ground::Ground;
use crate::board::{Cell, Direction, Point};
use crate::value::marks::{Colour, Mark, Pen};

/// Where text goes that finds its place taken, in order.
const CORNERS: [Direction; 4] =
    [Direction::NorthWest, Direction::NorthEast, Direction::SouthWest, Direction::SouthEast];

#[derive(Debug, Clone)]
pub struct Figure {
    pub title: Option<String>,
    pub ground: Ground,
    /// Each once, with later ones on top.
    pub marks: Vec<(Mark, Ink)>,
    /// The cells, edges and corners that a finding is about.
    pub highlights: Vec<Point>,
    /// Those that it rests on.
    pub grounds: Vec<Point>,
    /// Highlights in the margins: a side, and one of its lines.
    pub marked_lines: Vec<(Direction, usize)>,
    /// The points at which the puzzle prints something.
    pub printed: FxHashSet<Point>,
}

/// Whether a mark is printed with the puzzle or written in by whoever solves it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    /// It is printed.
    #[default]
    Given,
    /// It is written in.
    Answer,
}

/// A figure that is being drawn on.
pub struct Draft {
    pub ground: Ground,
    marks: Vec<(Mark, Ink)>,
    /// Where the mark that writes at each point, or in a corner there, comes among the marks.
    written: FxHashMap<(Point, Option<Direction>), usize>,
    tints: Tints,
}

impl Draft {
    pub fn new(ground: Ground) -> Self {
        let (marks, written, tints) = Default::default();
        Self { ground, marks, written, tints }
    }

    pub fn has_text(&self, at: Point) -> bool {
        self.written.contains_key(&(at, None))
    }

    pub fn add(&mut self, mark: Mark, ink: Ink) {
        let board = self.ground.board;
        let adopted = |cell: Cell| board.wrapped(Cell { board, ..cell });
        let mark = match mark {
            Mark::Frame(cells) => return self.ground.keep(cells.into_iter().map(adopted)),
            Mark::Write { at, text, corner } => {
                return self.write(board.wrapped_point(at), text, corner, ink);
            }
            Mark::Tints(parts) => {
                for part in parts {
                    let tint = self.tints.choose(&part);
                    part.into_iter().for_each(|cell| self.add(Mark::Shade(cell, tint), ink));
                }
                return;
            }
            Mark::Shade(cell, colour) => Mark::Shade(adopted(cell), colour),
            Mark::Stamp(at, stamp) => Mark::Stamp(board.wrapped_point(at), stamp),
            Mark::Outline(cells, border) => {
                let mut cells: Vec<Cell> = cells.into_iter().map(adopted).collect();
                cells.sort_unstable();
                Mark::Outline(cells, border)
            }
            Mark::Stroke { mut points, pen, colour } => {
                if !matches!(pen, Pen::Arrow | Pen::Route) && points.last() < points.first() {
                    points.reverse();
                }
                Mark::Stroke { points, pen, colour }
            }
            mark => mark,
        };
        self.marks.push((mark, ink));
    }

    /// Text in the middle of a cell sends what was there to a corner, and text in a corner takes
    /// the next that is free. Where there is no room, the two are written together.
    fn write(&mut self, at: Point, text: String, mut corner: Option<Direction>, ink: Ink) {
        if let Some(&earlier) = self.written.get(&(at, corner))
            && let (Mark::Write { text: there, corner: its_corner, .. }, _) =
                &mut self.marks[earlier]
        {
            if *there == text {
                return;
            }
            let free = CORNERS.into_iter().find(|&it| !self.written.contains_key(&(at, Some(it))));
            match free.filter(|_| self.ground.board.cell_at(at).is_some()) {
                None => return *there = format!("{there}/{text}"),
                free if corner.is_some() => corner = free,
                free => {
                    *its_corner = free;
                    self.written.insert((at, free), earlier);
                }
            }
        }
        self.written.insert((at, corner), self.marks.len());
        self.marks.push((Mark::Write { at, text, corner }, ink));
    }

    /// An outline cannot show which cells of two layers belong together, so a letter does.
    fn letter_regions(&mut self) {
        let mut seen = FxHashSet::default();
        let regions = self.marks.iter().filter_map(|(mark, ink)| match mark {
            Mark::Outline(cells, _) if seen.insert(mark) => Some((cells.clone(), *ink)),
            _ => None,
        });
        for (position, (cells, ink)) in regions.collect::<Vec<_>>().into_iter().enumerate() {
            let letter = char::from(b'A' + (position % 26) as u8).to_string();
            let name = if position < 26 { letter } else { format!("{letter}{}", position / 26) };
            for at in cells.into_iter().map(Cell::centre) {
                let is_aside = ink == Ink::Given || self.has_text(at);
                self.write(at, name.clone(), is_aside.then_some(CORNERS[0]), ink);
            }
        }
    }

    /// Of a mark that comes twice, the later stays, in the ink of the earlier.
    pub fn finish(mut self, title: Option<String>) -> Figure {
        if self.ground.board.layers() > 1 {
            self.letter_regions();
        }
        let (mut earlier, mut printed) = (FxHashMap::default(), FxHashSet::default());
        let mut inks: Vec<Option<Ink>> = Vec::with_capacity(self.marks.len());
        for (position, (mark, ink)) in self.marks.iter().enumerate() {
            let is_text = matches!(mark, Mark::Write { .. });
            let twin = if is_text { None } else { earlier.insert(mark, position) };
            let ink = twin.and_then(|twin| inks[twin].take()).unwrap_or(*ink);
            inks.push(Some(ink));
            if ink == Ink::Given && (is_text || matches!(mark, Mark::Stamp(..) | Mark::Shade(..))) {
                printed.extend(mark.points());
            }
        }
        let marks = self.marks.into_iter().zip(inks);
        let marks = marks.filter_map(|((mark, _), ink)| Some((mark, ink?))).collect();
        let (highlights, grounds, marked_lines) = Default::default();
        Figure { title, ground: self.ground, marks, highlights, grounds, marked_lines, printed }
    }
}

impl Figure {
    pub fn highlight_differences(&mut self, other: &mut Figure) {
        let (mine, theirs) = (self.details(), other.details());
        let (mut points, mut lines) = (Vec::new(), Vec::new());
        for (at, mark) in mine.symmetric_difference(&theirs) {
            match *mark {
                Mark::Margin { side, line, .. } => lines.push((side, line)),
                _ => points.push(*at),
            }
        }
        points.sort_unstable();
        points.dedup();
        for figure in [self, other] {
            figure.highlights.extend(&points);
            figure.marked_lines.extend(&lines);
        }
    }

    /// The answer's marks, cut into pieces that each lie at one point.
    fn details(&self) -> FxHashSet<(Point, Mark)> {
        let (board, mut details) = (self.ground.board, FxHashSet::default());
        for (mark, _) in self.marks.iter().filter(|(_, ink)| *ink == Ink::Answer) {
            match mark {
                Mark::Shade(_, Colour::Tint(_)) => {}
                Mark::Stroke { points, pen: Pen::Route, .. } => {
                    let steps = points.windows(2).map(|step| step.to_vec());
                    details.extend(steps.map(|step| (step[1], Mark::stroke(step, Pen::Route))));
                }
                Mark::Stroke { points, pen, colour } => {
                    details.extend(points.windows(2).map(|step| {
                        let (from, to) = (step[0].min(step[1]), step[0].max(step[1]));
                        let piece = Mark::Stroke { points: vec![from], pen: *pen, colour: *colour };
                        (board.midway(from, to), piece)
                    }));
                }
                Mark::Outline(cells, border) => {
                    let piece = Mark::Outline(Vec::new(), *border);
                    let middles = boundary(cells).into_iter().map(|[a, b]| board.midway(a, b));
                    details.extend(middles.map(|at| (at, piece.clone())));
                }
                _ => _ = details.insert((mark.points().next().unwrap_or_default(), mark.clone())),
            }
        }
        details
    }
}

/// The sides that part these cells from all others of their layer. Each runs clockwise.
pub fn boundary(cells: &[Cell]) -> Vec<[Point; 2]> {
    let members: FxHashSet<Cell> = cells.iter().copied().collect();
    let sides = cells.iter().flat_map(|cell| cell.borders());
    sides.filter(|side| !side.1.is_some_and(|it| members.contains(&it))).map(|it| it.0).collect()
}
