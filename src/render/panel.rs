//! A board as a painter gets it: one layer, cut open where it wraps round, with room for every mark.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::figure::{Figure, Ink};
use super::ground::{is_within, starts, widened};
use super::surroundings::Surroundings;
use super::terminal::symbol_glyph;
use crate::board::{Board, Cell, Direction, Point};
use crate::value::marks::{Border, Colour, Mark, Pen, Ruling, Stamp, Token};

#[derive(Default)]
pub struct Panel {
    pub title: Option<String>,
    pub board: Board,
    pub layer: i32,
    /// The top left and the bottom right of all but the margins.
    pub extent: [Point; 2],
    pub cells: Vec<Cell>,
    pub ruling: Option<Ruling>,
    pub shades: Vec<(Cell, Colour)>,
    /// The ink of each cell's last shade.
    pub shade_inks: FxHashMap<Cell, Ink>,
    pub outlines: Vec<(Vec<Cell>, Border, Ink)>,
    pub strokes: Vec<Stroke>,
    pub stamps: Vec<(Point, Stamp, Ink)>,
    pub texts: Vec<Text>,
    pub notes: Vec<(Point, Vec<String>)>,
    pub passages: Vec<Passage>,
    pub margins: Vec<Margin>,
    pub highlights: Vec<Point>,
    pub grounds: Vec<Point>,
}

/// A line, or as much of it as lies in one piece.
pub struct Stroke {
    pub points: Vec<Point>,
    pub pen: Pen,
    pub colour: Option<Colour>,
    pub ink: Ink,
    /// Whether the whole line starts here, and whether it ends here.
    pub has_ends: [bool; 2],
    /// Whether some step of a route is to a cell that the last does not touch.
    pub leaps: bool,
}

pub struct Text {
    pub at: Point,
    pub text: String,
    pub corner: Option<Direction>,
    pub ink: Ink,
}

/// What lies between a cell and the layer before or after.
pub struct Passage {
    pub at: Point,
    pub is_onward: bool,
    /// Empty for a line that goes there.
    pub text: String,
    pub colour: Option<Colour>,
    pub ink: Ink,
}

/// The clues of one line of the board.
pub struct Margin {
    pub side: Direction,
    /// The line's first cell.
    pub start: Cell,
    /// In reading order.
    pub tokens: Vec<(Token, Ink)>,
    pub is_highlighted: bool,
}

impl Panel {
    pub fn is_centre(&self, point: Point) -> bool {
        self.board.cell_at(point).is_some()
    }

    pub fn shows(&self, point: Point) -> bool {
        is_within(self.extent, point)
    }

    /// Whether its cells stand in rows and columns that meet at right angles.
    pub fn is_upright(&self) -> bool {
        self.board.lattice.directions().contains(&Direction::North)
    }

    /// The sides at which the board goes on from its other end.
    pub fn seams(&self) -> Vec<[Point; 2]> {
        let cells = self.cells.iter().filter(|_| self.board.lap() != Point::default());
        let seams = |cell: &Cell| {
            let centre = cell.centre();
            cell.borders().filter_map(move |([a, b], beyond)| {
                (beyond?.centre() != a + b - centre).then_some([a, b])
            })
        };
        cells.flat_map(seams).collect()
    }

    /// Makes room for a point, and for the whole of a cell whose centre it is.
    fn reach(&mut self, at: Point) {
        match self.board.cell_at(at) {
            Some(cell) if self.board.contains(cell) => {}
            Some(cell) => self.extent = cell.outline().fold(self.extent, widened),
            None => self.extent = widened(self.extent, at),
        }
    }
}

/// Whether two points are the centres of cells that do not touch.
pub fn is_leap(board: Board, from: Point, to: Point) -> bool {
    let cells = board.cell_at(from).zip(board.cell_at(to));
    cells.is_some_and(|(from, to)| from != to && !from.touching().contains(&to))
}

impl Figure {
    /// One for each layer.
    pub fn panels(&self) -> Vec<Panel> {
        let (board, around) = (self.ground.board, self.surroundings());
        let (panels, starts, margins) = Default::default();
        let mut cutter = Cutter { figure: self, around, panels, starts, margins };
        (0..board.layers() as i32).for_each(|layer| _ = cutter.layer(layer));
        for &cell in &self.ground.cells {
            cutter.cell(cell).into_iter().for_each(|(panel, cell)| panel.cells.push(cell));
        }
        self.marks.iter().for_each(|(mark, ink)| cutter.add(mark, *ink));
        for &point in &self.highlights {
            let rises: &[i32] = if is_between_layers(board, point) { &[-1, 1] } else { &[0] };
            for &rise in rises {
                cutter.put(Point { z: point.z + rise, ..point }, |it, at| it.highlights.push(at));
            }
        }
        for &point in self.grounds.iter().filter(|point| !self.highlights.contains(point)) {
            cutter.put(point, |it, at| it.grounds.push(at));
        }
        let ruling = self.marks.iter().rev().find_map(|(mark, _)| match mark {
            Mark::Ruling(ruling) => Some(*ruling),
            _ => None,
        });
        let (count, is_layered) = (board.layers() as i32, cutter.panels.len() > 1);
        let finished = |(layer, mut panel): (i32, Panel)| {
            panel.title = is_layered.then(|| match layer {
                -1 => "Above layer 1".into(),
                _ if layer == count => format!("Below layer {count}"),
                _ => format!("Layer {}", layer + 1),
            });
            panel.ruling = ruling.filter(|&ruling| ruling != Ruling::None);
            if !(0..count).contains(&layer) {
                let first = self.ground.places().take_while(|cell| cell.layer == 0);
                panel.cells = first.map(|cell| Cell { layer: layer as i8, ..cell }).collect();
                panel.ruling = Some(Ruling::Dashed);
            }
            panel
        };
        cutter.panels.into_iter().map(finished).collect()
    }

    pub fn has_passages(&self) -> bool {
        self.marks.iter().any(|(mark, _)| match mark {
            Mark::Stroke { points, .. } if points.iter().any(|at| at.z != points[0].z) => true,
            _ => mark.points().any(|at| is_between_layers(self.ground.board, at)),
        })
    }
}

fn is_between_layers(board: Board, at: Point) -> bool {
    (at.z - board.cell(0, 0).centre().z) % board.lattice.period().z != 0
}

/// Shares out a figure's marks among its panels.
struct Cutter<'a> {
    figure: &'a Figure,
    around: Surroundings,
    panels: BTreeMap<i32, Panel>,
    /// The first cell of each line that starts on a side.
    starts: FxHashMap<Direction, Vec<Cell>>,
    /// Where the margin of each line comes among those of its panel.
    margins: FxHashMap<(Direction, usize), usize>,
}

impl Cutter<'_> {
    fn board(&self) -> Board {
        self.figure.ground.board
    }

    fn layer(&mut self, layer: i32) -> &mut Panel {
        let (board, extent) = (self.board(), self.around.extent);
        self.panels.entry(layer).or_insert_with(|| Panel {
            board,
            layer,
            extent,
            ..Panel::default()
        })
    }

    /// The panel of a point that is drawn here, with room made for it unless there is a window.
    fn panel(&mut self, at: Point) -> &mut Panel {
        let (board, is_whole) = (self.board(), self.figure.ground.window.is_none());
        let depth = at.z - board.cell(0, 0).centre().z;
        let panel = self.layer(depth.div_euclid(board.lattice.period().z));
        if is_whole {
            panel.reach(at);
        }
        panel
    }

    /// A cell's panel, and the cell that it is drawn in.
    fn cell(&mut self, cell: Cell) -> Option<(&mut Panel, Cell)> {
        let cell = self.board().cell_at(self.around.point(cell.centre()))?;
        let is_shown = self.figure.ground.window.is_none_or(|it| it.position(cell).is_some());
        is_shown.then(|| (self.panel(cell.centre()), cell))
    }

    /// Adds something at each place where a point is shown. One on a seam is on both sides.
    fn put(&mut self, at: Point, mut add: impl FnMut(&mut Panel, Point)) {
        let at = self.around.point(self.board().wrapped_point(at));
        for shift in shifts(self.board(), 0) {
            if shift == Point::default() || self.is_unwrapped(at + shift) {
                let panel = self.panel(at + shift);
                if panel.shows(at + shift) {
                    add(panel, at + shift);
                }
            }
        }
    }

    /// Whether a point lies within the board along each axis that wraps.
    fn is_unwrapped(&self, at: Point) -> bool {
        let lap = self.board().lap();
        [(at.y, lap.y), (at.x, lap.x)].iter().all(|&(at, lap)| lap == 0 || (0..=lap).contains(&at))
    }

    fn add(&mut self, mark: &Mark, ink: Ink) {
        let board = self.board();
        match mark {
            Mark::Shade(cell, colour) => {
                if let Some((panel, cell)) = self.cell(*cell) {
                    panel.shades.push((cell, *colour));
                    panel.shade_inks.insert(cell, ink);
                }
            }
            Mark::Write { at, text, .. } if is_between_layers(board, *at) => {
                self.between_layers(*at, text.clone(), ink);
            }
            Mark::Stamp(at, stamp) if is_between_layers(board, *at) => {
                self.between_layers(*at, symbol_glyph(*stamp).into(), ink);
            }
            Mark::Stroke { points, .. }
                if !points.is_empty() && points.iter().all(|at| is_between_layers(board, *at)) =>
            {
                self.between_layers(points[0], "|".into(), ink);
            }
            Mark::Write { at, text, corner } => self.put(*at, |panel, at| {
                let corner = corner.filter(|_| panel.is_centre(at));
                panel.texts.push(Text { at, text: text.clone(), corner, ink });
            }),
            Mark::Stamp(at, stamp) => self.put(*at, |it, at| it.stamps.push((at, *stamp, ink))),
            Mark::Notes(cell, texts) => {
                self.put(cell.centre(), |panel, at| panel.notes.push((at, texts.clone())));
            }
            Mark::Stroke { points, pen, colour } => self.stroke(points, *pen, *colour, ink),
            Mark::Outline(cells, border) => {
                for layer in cells.chunk_by(|a, b| a.layer == b.layer) {
                    let moved = |cell: &Cell| board.cell_at(self.around.point(cell.centre()));
                    let cells: Vec<Cell> = layer.iter().filter_map(moved).collect();
                    cells.iter().for_each(|cell| _ = self.panel(cell.centre()));
                    self.layer(layer[0].layer.into()).outlines.push((cells, *border, ink));
                }
            }
            Mark::Margin { side, line, tokens } => self.margin(*side, *line, tokens, ink),
            Mark::Frame(_) | Mark::Tints(_) | Mark::Ruling(_) | Mark::Caption(_) => {}
        }
    }

    /// It is shown in the layer before, if there is one.
    fn between_layers(&mut self, at: Point, text: String, ink: Ink) {
        let is_onward = at.z > self.board().cell(0, 0).centre().z;
        self.put(Point { z: at.z + if is_onward { -1 } else { 1 }, ..at }, |panel, at| {
            panel.passages.push(Passage { at, is_onward, text: text.clone(), colour: None, ink });
        });
    }

    fn stroke(&mut self, points: &[Point], pen: Pen, colour: Option<Colour>, ink: Ink) {
        let board = self.board();
        let leaps = pen == Pen::Route && points.windows(2).any(|it| is_leap(board, it[0], it[1]));
        let points: Vec<Point> =
            points.iter().map(|&at| self.around.point(board.wrapped_point(at))).collect();
        let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return };
        let mut pieces: Vec<Vec<Point>> = Vec::new();
        if points.get(1).is_none_or(|next| next.z != first.z || *next == first) {
            pieces.push(vec![first]);
        }
        for step in points.windows(2).filter(|step| step[0] != step[1]) {
            if step[0].z != step[1].z {
                for (at, other) in [(step[0], step[1]), (step[1], step[0])] {
                    let (is_onward, text) = (other.z > at.z, String::new());
                    if !is_between_layers(board, at) {
                        self.panel(at).passages.push(Passage { at, is_onward, text, colour, ink });
                    }
                }
                continue;
            }
            let way = board.way(step[0], step[1]);
            for [from, to] in shifts(board, -1).filter_map(|it| clipped(board, step[0] + it, way)) {
                // A step along a seam is drawn on both sides, so two pieces may be growing.
                match pieces.iter_mut().rev().take(2).find(|piece| piece.last() == Some(&from)) {
                    Some(piece) => piece.push(to),
                    None => pieces.push(vec![from, to]),
                }
            }
        }
        for points in pieces.into_iter().filter(|piece| !is_between_layers(board, piece[0])) {
            points.iter().for_each(|&at| _ = self.panel(at));
            let has_ends = [points[0] == first, points.last() == Some(&last)];
            let panel = self.panel(points[0]);
            if points.iter().any(|&at| panel.shows(at)) {
                panel.strokes.push(Stroke { points, pen, colour, ink, has_ends, leaps });
            }
        }
    }

    fn margin(&mut self, side: Direction, line: usize, tokens: &[Token], ink: Ink) {
        let board = self.board();
        let starts = self.starts.entry(side).or_insert_with(|| starts(board, side));
        let Some(&last) = starts.last() else { return };
        // A list that is too long for its side runs on past the board.
        let beyond = i16::try_from(line.saturating_sub(starts.len() - 1)).unwrap_or(i16::MAX);
        let is_row = matches!(side, Direction::East | Direction::West);
        let past = last.shifted(if is_row { (beyond, 0) } else { (0, beyond) });
        let start = starts.get(line).copied().unwrap_or(past);
        let is_highlighted = self.figure.marked_lines.contains(&(side, line));
        if let Some(cell) = start.step(side).filter(|cell| cell.layer != start.layer) {
            let texts: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
            self.add(&Mark::write(cell.centre(), texts.join(" ")), ink);
            for token in tokens {
                let stamp = token.stamp.map(|stamp| Mark::Stamp(cell.centre(), stamp));
                let fill = token.fill.map(|colour| Mark::Shade(cell, colour));
                stamp.iter().chain(&fill).for_each(|mark| self.add(mark, ink));
            }
            if is_highlighted {
                self.put(cell.centre(), |panel, at| panel.highlights.push(at));
            }
            return;
        }
        let known = self.margins.get(&(side, line)).copied();
        let is_whole = self.figure.ground.window.is_none();
        let panel = self.layer(start.layer.into());
        if is_whole {
            panel.extent = start.outline().fold(panel.extent, widened);
        }
        let position = known.unwrap_or(panel.margins.len());
        if known.is_none() {
            // Of a window, the lines that run through it.
            let (at, [from, _]) = (start.centre(), panel.extent);
            let facing = if is_row { Point { x: from.x, ..at } } else { Point { y: from.y, ..at } };
            if !panel.shows(if panel.is_upright() { facing } else { at }) {
                return;
            }
            panel.margins.push(Margin { side, start, tokens: Vec::new(), is_highlighted });
        }
        panel.margins[position].tokens.extend(tokens.iter().map(|token| (token.clone(), ink)));
        self.margins.insert((side, line), position);
    }
}

/// The shifts by whole laps of a board, from `least` laps up to one, starting with none.
fn shifts(board: Board, least: i32) -> impl Iterator<Item = Point> {
    let lap = board.lap();
    let laps = move |length: i32| {
        let count = if length == 0 { 1 } else { (2 - least) as usize };
        [0, length, -length].into_iter().take(count)
    };
    laps(lap.y).flat_map(move |y| laps(lap.x).map(move |x| Point { z: 0, y, x }))
}

/// The part of a step that lies within the board along each axis that wraps.
fn clipped(board: Board, from: Point, way: Point) -> Option<[Point; 2]> {
    let (lap, mut enters, mut leaves) = (board.lap(), 0.0_f64, 1.0_f64);
    for (at, step, lap) in [(from.y, way.y, lap.y), (from.x, way.x, lap.x)] {
        if lap != 0 && step != 0 {
            let [a, b] = [0, lap].map(|end| f64::from(end - at) / f64::from(step));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if lap != 0 && !(0..=lap).contains(&at) {
            return None;
        }
    }
    let along = |share: f64| {
        let [y, x] = [way.y, way.x].map(|step| (f64::from(step) * share).round() as i32);
        from + Point { z: 0, y, x }
    };
    (enters < leaves).then(|| [along(enters), along(leaves)])
}
