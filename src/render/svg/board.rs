//! One board, layer by layer, as a puzzle magazine would print it.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Attributes, BLACK, BLUE, Canvas, FROM_THE_LEFT, WHITE, paint, symbols, text_width};
use crate::model::marks::{Border, CENTRE, Colour, Compass, Mark, Pen, Point, Ruling, Symbol};
use crate::model::{Cell, Direction};
use crate::render::scene::{boundary, side_ends};
use crate::render::{Board, Ink};

/// Half the side of a cell.
pub const HALF: f64 = 20.0;
const TEXT_SIZE: f64 = 24.0;
const SMALL_TEXT_SIZE: f64 = 11.5;
const MARGIN_TEXT_SIZE: f64 = 20.0;
/// How far a dashed outline lies inside its cells.
const INSET: f64 = 3.5;
const ROUND: Attributes = &[("stroke-linecap", "round"), ("stroke-linejoin", "round")];
const SQUARE: Attributes = &[("stroke-linecap", "square")];
/// Chess pieces and the like, which a font draws small.
const DINGBATS: std::ops::RangeInclusive<char> = '\u{2600}'..='\u{27bf}';
const RED: &str = "#e0261b";

/// Draws the board with its margins from this corner. Gives the width and height that it took.
pub fn draw(canvas: &mut Canvas, board: &Board, (left, top): (f64, f64)) -> (f64, f64) {
    let margins = Direction::CARDINAL.map(|side| Margin::new(board, side));
    let overhang = match board.marks.iter().any(|(mark, _)| overhangs(board, mark)) {
        true => HALF * 0.6,
        false => 0.0,
    };
    let [above, below, after, before] = margins.each_ref().map(|margin| margin.depth.max(overhang));
    let mut painter = Painter::new(canvas, board, (left + before, top + above));
    painter.shades();
    painter.strokes(&[Pen::Tube, Pen::Route]);
    painter.stamps(|symbol, _| symbol == Symbol::Triangle);
    painter.ruling();
    painter.outlines();
    painter.strokes(&[Pen::Thin, Pen::Arrow]);
    painter.stamps(|symbol, has_text| symbol != Symbol::Triangle && !has_text);
    painter.strokes(&[Pen::Bold, Pen::Double]);
    painter.stamps(|symbol, has_text| symbol != Symbol::Triangle && has_text);
    painter.texts();
    painter.highlights();
    margins.iter().for_each(|margin| painter.margin(margin));
    let (right, bottom) = painter.at(board.bottom_right());
    (right + after - left, bottom + below - top)
}

fn overhangs(board: &Board, mark: &Mark) -> bool {
    let (Mark::Stamp { at, .. } | Mark::Write { at, .. }) = mark else { return false };
    [board.top_left(), board.bottom_right()].iter().any(|end| at.y == end.y || at.x == end.x)
}

struct Margin<'a> {
    side: Direction,
    lines: Vec<Vec<&'a str>>,
    /// From one text to the next, away from the board.
    pitch: f64,
    depth: f64,
}

impl<'a> Margin<'a> {
    fn new(board: &'a Board, side: Direction) -> Self {
        let lines = board.margin(side);
        let widest = lines.iter().flatten().map(|text| text_width(text, MARGIN_TEXT_SIZE));
        let pitch = match side {
            Direction::North | Direction::South => 26.0,
            _ => widest.fold(16.0, f64::max).ceil() + 10.0,
        };
        let count = lines.iter().map(Vec::len).max().unwrap_or(0);
        let depth = if count == 0 { 0.0 } else { count as f64 * pitch + 4.0 };
        Self { side, lines, pitch, depth }
    }
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    board: &'a Board,
    /// Where the window's corner lies on the page.
    corner: (f64, f64),
    /// The colour behind each point that has one.
    backgrounds: FxHashMap<Point, Colour>,
    written: FxHashSet<Point>,
    stamped: FxHashMap<Point, (Symbol, Compass)>,
    /// Whether cells may have text in their top left corners, which other text must keep clear of.
    has_headings: bool,
}

impl<'a> Painter<'a> {
    fn new(canvas: &'a mut Canvas, board: &'a Board, corner: (f64, f64)) -> Self {
        let (backgrounds, written, stamped) = Default::default();
        let mut painter =
            Self { canvas, board, corner, backgrounds, written, stamped, has_headings: false };
        let has_rooms =
            board.marks.iter().any(|(mark, _)| matches!(mark, Mark::Outline(_, Border::Bold)));
        for (mark, _) in &board.marks {
            match mark {
                // A dark cell would hide a bold border.
                Mark::Shade(cell, Colour::Dark) if has_rooms => {
                    _ = painter.backgrounds.insert(Point::centre(*cell), Colour::Grey)
                }
                Mark::Write { towards: (-1, -1), .. } => painter.has_headings = true,
                Mark::Shade(cell, colour) => {
                    _ = painter.backgrounds.insert(Point::centre(*cell), *colour)
                }
                Mark::Write { at, towards: CENTRE, .. } => _ = painter.written.insert(*at),
                Mark::Stamp { at, symbol, towards, .. } => {
                    _ = painter.stamped.insert(*at, (*symbol, *towards))
                }
                _ => {}
            }
        }
        painter
    }

    fn at(&self, point: Point) -> (f64, f64) {
        let origin = self.board.top_left();
        let (across, down) = (f64::from(point.x - origin.x), f64::from(point.y - origin.y));
        (self.corner.0 + across * HALF, self.corner.1 + down * HALF)
    }

    fn is_dark(&self, point: Point) -> bool {
        matches!(self.backgrounds.get(&point), Some(Colour::Black | Colour::Dark))
    }

    /// The colour of something drawn at a point.
    fn ink(&self, point: Point, ink: Ink) -> &'static str {
        match ink {
            _ if self.is_dark(point) => WHITE,
            Ink::Given => BLACK,
            Ink::Answer => BLUE,
        }
    }

    fn path(&self, points: &[Point]) -> String {
        let mut path = String::new();
        for (position, &point) in points.iter().enumerate() {
            let (x, y) = self.at(point);
            let _ = write!(path, "{}{x} {y}", if position == 0 { 'M' } else { 'L' });
        }
        path
    }

    /// The sides with these middles, each once.
    fn sides(&self, mut middles: Vec<Point>) -> String {
        middles.sort_unstable();
        middles.dedup();
        middles.retain(|&middle| self.board.shows(middle));
        middles.into_iter().map(|middle| self.path(&side_ends(middle))).collect()
    }

    fn square(&self, centre: Point, half: f64) -> String {
        let ((x, y), side) = (self.at(centre), 2.0 * half);
        format!("M{} {}h{side}v{side}h-{side}z", x - half, y - half)
    }

    fn shades(&mut self) {
        let mut paths: Vec<(Colour, String)> = Vec::new();
        for centre in self.board.window.cells().map(Point::centre) {
            let Some(&colour) = self.backgrounds.get(&centre) else { continue };
            let square = self.square(centre, HALF);
            match paths.iter_mut().find(|(other, _)| *other == colour) {
                Some((_, path)) => path.push_str(&square),
                None => paths.push((colour, square)),
            }
        }
        paths.iter().for_each(|(colour, path)| self.canvas.fill(path, paint(*colour)));
    }

    fn ruling(&mut self) {
        let (cells, ruling) = (self.board.cells(), self.board.ruling());
        let around = |steps: [Compass; 4]| {
            let centres = cells.iter().copied().map(Point::centre);
            centres.flat_map(|centre| steps.map(|step| centre.moved(step))).collect::<Vec<_>>()
        };
        match ruling {
            Ruling::None => {}
            Ruling::Dots => {
                let mut corners = around([(-1, -1), (-1, 1), (1, -1), (1, 1)]);
                corners.sort_unstable();
                corners.dedup();
                let dots: String = corners.iter().map(|&dot| self.path(&[dot]) + "h.01").collect();
                self.canvas.stroke(&dots, BLACK, 5.0, ROUND);
            }
            Ruling::Solid | Ruling::Dashed => {
                let lines = self.sides(around([(-1, 0), (1, 0), (0, -1), (0, 1)]));
                let dashes: Attributes = &[("stroke-dasharray", "4 4"), ("stroke-dashoffset", "2")];
                let more = if ruling == Ruling::Dashed { dashes } else { &[] };
                self.canvas.stroke(&lines, "#8a8f98", 1.0, more);
                self.canvas.stroke(&self.sides(boundary(&cells)), BLACK, 3.0, SQUARE);
            }
        }
    }

    fn outlines(&mut self) {
        let (mut bold, mut dashed) = (Vec::new(), String::new());
        for (mark, _) in &self.board.marks {
            match mark {
                Mark::Outline(cells, Border::Bold) => bold.extend(boundary(cells)),
                Mark::Outline(cells, Border::Dashed) => dashed += &self.inset(cells),
                _ => {}
            }
        }
        self.canvas.stroke(&self.sides(bold), BLACK, 3.0, SQUARE);
        self.canvas.stroke(&dashed, BLACK, 1.0, &[("stroke-dasharray", "3 2")]);
    }

    /// A line just inside some cells. It stops short of an outer corner and runs past an inner one.
    fn inset(&self, cells: &[Cell]) -> String {
        let centres: FxHashSet<Point> = cells.iter().copied().map(Point::centre).collect();
        let mut path = String::new();
        for centre in cells.iter().copied().map(Point::centre).filter(|&at| self.board.shows(at)) {
            let has =
                |(down, across): Compass| centres.contains(&centre.moved((2 * down, 2 * across)));
            for out in [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter(|&out| !has(out)) {
                for (command, along) in [('M', (out.1, out.0)), ('L', (-out.1, -out.0))] {
                    let reach = match (has(along), has((along.0 + out.0, along.1 + out.1))) {
                        (false, _) => HALF - INSET,
                        (true, false) => HALF,
                        (true, true) => HALF + INSET,
                    };
                    let offset = |out: i32, along: i32| {
                        f64::from(out) * (HALF - INSET) + f64::from(along) * reach
                    };
                    let (x, y) = self.at(centre);
                    let _ = write!(
                        path,
                        "{command}{} {}",
                        x + offset(out.1, along.1),
                        y + offset(out.0, along.0)
                    );
                }
            }
        }
        path
    }

    fn strokes(&mut self, pens: &[Pen]) {
        for (mark, ink) in &self.board.marks {
            let Mark::Stroke { points, pen, colour } = mark else { continue };
            if !pens.contains(pen) || !points.iter().any(|&point| self.board.shows(point)) {
                continue;
            }
            let (first, last) = (points[0], points[points.len() - 1]);
            let colour = colour.map(paint).unwrap_or(match pen {
                Pen::Tube => paint(Colour::Grey),
                Pen::Route => paint(Colour::Blue),
                Pen::Arrow => "#8a8f98",
                _ => self.ink(first.halfway_to(last), *ink),
            });
            let path = self.path(points);
            match pen {
                Pen::Bold => self.canvas.stroke(&path, colour, 4.5, ROUND),
                Pen::Thin => self.canvas.stroke(&path, colour, 1.2, &[]),
                Pen::Double => {
                    self.canvas.stroke(&path, colour, 13.0, &[]);
                    self.canvas.stroke(&path, WHITE, 4.5, SQUARE);
                }
                Pen::Tube => self.canvas.stroke(&path, colour, 14.0, ROUND),
                Pen::Arrow => {
                    self.canvas.stroke(&(path + &self.head(points, 0.0)), colour, 2.5, ROUND)
                }
                Pen::Route => {
                    let is_leaping = points.windows(2).any(|step| {
                        step[0].x.abs_diff(step[1].x).max(step[0].y.abs_diff(step[1].y)) > 2
                    });
                    let (width, radius) = if is_leaping { (3.0, 14.0) } else { (18.0, 16.0) };
                    self.canvas.stroke(&path, colour, width, ROUND);
                    self.canvas.disc(self.at(first), radius, colour);
                    let steps = points.windows(2).filter(|_| !is_leaping);
                    let heads: String = steps
                        .map(|step| {
                            self.head(
                                step,
                                if step[0].x == step[1].x || step[0].y == step[1].y {
                                    0.45
                                } else {
                                    0.3
                                },
                            )
                        })
                        .collect();
                    self.canvas.stroke(&heads, BLUE, 2.0, ROUND);
                }
            }
        }
    }

    /// An arrowhead on the last step, this share of the step back from its end.
    fn head(&self, points: &[Point], back: f64) -> String {
        const LENGTH: f64 = 5.0;
        let [.., from, to] = *points else { return String::new() };
        let (from, to) = (self.at(from), self.at(to));
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let (x, y) = (to.0 - back * across, to.1 - back * down);
        let scale = LENGTH / across.hypot(down).max(1.0);
        let (across, down) = (across * scale, down * scale);
        let [first, second] =
            [1.0, -1.0].map(|side| (x - across + side * down, y - down - side * across));
        format!("M{:.1} {:.1}L{x:.1} {y:.1}L{:.1} {:.1}", first.0, first.1, second.0, second.1)
    }

    /// `is_wanted` is told the symbol, and whether it shares its point with text.
    fn stamps(&mut self, is_wanted: fn(Symbol, bool) -> bool) {
        for (mark, ink) in &self.board.marks {
            let &Mark::Stamp { at, symbol, colour, towards } = mark else { continue };
            let has_text = self.written.contains(&at);
            if !self.board.shows(at) || !is_wanted(symbol, has_text) {
                continue;
            }
            let line = self.ink(at, *ink);
            let stamp = symbols::Stamp { symbol, colour, towards, line, has_text };
            let place = self.at(at);
            stamp.draw(self.canvas, place, at.is_centre());
            if has_text && matches!(symbol, Symbol::Circle | Symbol::Square | Symbol::Diamond) {
                self.backgrounds.insert(at, colour.unwrap_or(Colour::White));
            }
        }
    }

    fn texts(&mut self) {
        let mut crossed = FxHashSet::default();
        for (mark, _) in &self.board.marks {
            if let Mark::Stroke { points, pen: Pen::Bold | Pen::Double, .. } = mark {
                crossed.extend(points.iter().copied());
            }
        }
        for (mark, ink) in &self.board.marks {
            match mark {
                Mark::Write { at, .. } if !self.board.shows(*at) => {}
                Mark::Write { at, text, towards } if *towards == CENTRE || !at.is_centre() => {
                    let is_over_line = crossed.contains(at) || !at.is_centre();
                    if is_over_line && !self.stamped.contains_key(at) {
                        let radius = if at.is_centre() { 14.0 } else { 8.0 };
                        self.canvas.disc(self.at(*at), radius, self.background(*at));
                    }
                    self.centred_text(*at, text, *ink);
                }
                Mark::Write { at, text, towards } => self.small_text(*at, text, *towards, *ink),
                Mark::Notes(cell, texts) => self.notes(Point::centre(*cell), texts),
                _ => {}
            }
        }
    }

    fn background(&self, at: Point) -> &'static str {
        self.backgrounds.get(&at).copied().map_or(WHITE, paint)
    }

    fn centred_text(&mut self, at: Point, text: &str, ink: Ink) {
        let (mut x, mut y) = self.at(at);
        let (size, room) = match self.stamped.get(&at) {
            _ if !at.is_centre() => (15.0, 18.0),
            Some((Symbol::Arrow, (_, 0))) => {
                x -= 5.0;
                (21.0, 24.0)
            }
            Some((Symbol::Arrow, _)) => {
                y += 5.0;
                (21.0, 30.0)
            }
            Some(_) => (21.0, 25.0),
            None if self.has_headings => {
                y += 2.5;
                (21.0, 27.0)
            }
            None if text.starts_with(|sign| DINGBATS.contains(&sign)) => (32.0, 29.0),
            None => (TEXT_SIZE, 28.0),
        };
        let size = size * (room / text_width(text, size)).min(1.0).powf(0.85);
        self.canvas.text((x, y), text, size, self.ink(at, ink));
    }

    fn small_text(&mut self, at: Point, text: &str, (down, across): Compass, ink: Ink) {
        let ((x, y), colour) = (self.at(at), self.ink(at, ink));
        if (down, across) != (-1, -1) {
            let place = (x + f64::from(across) * 8.5, y + f64::from(down) * 9.5);
            return self.canvas.text(place, text, 14.0, colour);
        }
        // The patch hides the dashed outline under the text.
        let (left, top, width) =
            (x - HALF + 2.0, y - HALF + 2.0, text_width(text, SMALL_TEXT_SIZE));
        let patch =
            format!("M{left} {top}h{:.1}v11.5H{left}z", (width + 2.0).min(2.0 * HALF - 4.0));
        self.canvas.fill(&patch, self.background(at));
        let size = SMALL_TEXT_SIZE * (35.0 / width).min(1.0);
        self.canvas.anchored_text((left + 1.0, top + 6.0), text, size, colour, FROM_THE_LEFT);
    }

    /// Pencil marks, in rows that together make a square.
    fn notes(&mut self, at: Point, texts: &[String]) {
        if !self.board.shows(at) {
            return;
        }
        let columns = (1..).find(|columns| columns * columns >= texts.len()).unwrap_or(1).max(2);
        let (rows, pitch) = (texts.len().div_ceil(columns), 34.0 / columns.max(3) as f64);
        let (x, y) = self.at(at);
        for (row, texts) in texts.chunks(columns).enumerate() {
            let line = texts.join(" ");
            let size = pitch.min(35.0 / text_width(&line, 0.8));
            let place = (x, y + (row as f64 - (rows - 1) as f64 / 2.0) * pitch);
            self.canvas.text(place, &line, size, self.ink(at, Ink::Answer));
        }
    }

    fn highlights(&mut self) {
        for &point in self.board.highlights.iter().filter(|&&point| self.board.shows(point)) {
            let path = self.square(point, if point.is_centre() { HALF - 2.5 } else { 8.0 });
            let wash = [("d", &*path), ("fill", RED), ("fill-opacity", ".16")];
            self.canvas.element("path", &wash, &[("stroke", RED), ("stroke-width", "2")]);
        }
    }

    fn margin(&mut self, margin: &Margin) {
        let (near, far) = (self.at(self.board.top_left()), self.at(self.board.bottom_right()));
        for (line, texts) in margin.lines.iter().enumerate() {
            let along = (2 * line + 1) as f64 * HALF;
            for (position, text) in texts.iter().enumerate() {
                let after = (position as f64 + 0.5) * margin.pitch + 4.0;
                let before = ((texts.len() - position) as f64 - 0.5) * margin.pitch + 4.0;
                let place = match margin.side {
                    Direction::North => (near.0 + along, near.1 - before),
                    Direction::South => (near.0 + along, far.1 + after),
                    Direction::West => (near.0 - before, near.1 + along),
                    _ => (far.0 + after, near.1 + along),
                };
                self.canvas.text(place, text, MARGIN_TEXT_SIZE, BLACK);
            }
        }
    }
}
