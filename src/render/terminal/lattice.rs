//! A board as a terminal can show it: a spot for every cell, side and corner.

use crate::model::marks::{Border, CENTRE, Colour, Compass, Mark, Pen, Point, Ruling, Symbol};
use crate::model::{Cell, Direction};
use crate::render::scene::{boundary, side_ends};
use crate::render::{Board, Ink};

use super::one_line;

pub struct Lattice {
    origin: Point,
    pub width: usize,
    spots: Vec<Spot>,
    /// Whether any mark lies between cells, so that the lines between them cannot be left out.
    pub needs_lines: bool,
}

#[derive(Clone, Default)]
pub struct Spot {
    /// The lines that leave it, in the order of [`Direction::CARDINAL`].
    pub arms: [Weight; 4],
    pub line_ink: Ink,
    pub is_dashed: bool,
    /// What stands for a line that arms cannot show, or for an empty place.
    pub sign: Option<char>,
    pub text: String,
    pub text_ink: Ink,
    /// The texts below and above a cell's diagonal.
    pub halves: Option<Box<[String; 2]>>,
    pub symbol: Option<(Symbol, Option<Colour>, Compass)>,
    pub shade: Option<Colour>,
    pub is_highlighted: bool,
    /// Whether the text belongs to the cell below, and so starts at the left.
    pub is_heading: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    #[default]
    None,
    Light,
    Heavy,
    Double,
}

impl Lattice {
    pub fn new(board: &Board) -> Self {
        let (origin, end) = (board.top_left(), board.bottom_right());
        let (height, width) = ((end.y - origin.y + 1) as usize, (end.x - origin.x + 1) as usize);
        let spots = vec![Spot::default(); height * width];
        let mut lattice = Self { origin, width, spots, needs_lines: false };
        let marks = || board.marks.iter().map(|(mark, _)| mark);
        let has_track = marks().any(|mark| {
            matches!(mark, Mark::Stroke { points, pen: Pen::Bold | Pen::Double, .. }
                if points.first().is_some_and(|point| point.is_centre()))
        });
        let has_cages = marks().any(|mark| matches!(mark, Mark::Outline(_, Border::Dashed)));
        lattice.rule(board, has_track, has_cages);
        lattice.needs_lines = board.cells().len() < board.window.size.area();
        // Bold borders go first, so that a cage can tell where it shares one.
        for (mark, ink) in &board.marks {
            if let Mark::Outline(cells, Border::Bold) = mark {
                let weight = if has_track { Weight::Light } else { Weight::Heavy };
                lattice.outline(cells, weight, *ink, has_cages);
            }
        }
        board.marks.iter().for_each(|(mark, ink)| lattice.add(mark, *ink));
        for &point in &board.highlights {
            lattice.change(point, |spot| spot.is_highlighted = true);
        }
        lattice
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Spot]> {
        self.spots.chunks(self.width)
    }

    /// A track through the centres, or a cage, would be lost among the lines between cells.
    fn rule(&mut self, board: &Board, has_track: bool, has_cages: bool) {
        let (cells, ruling) = (board.cells(), board.ruling());
        let has_lines = board
            .marks
            .iter()
            .any(|(mark, _)| matches!(mark, Mark::Outline(..) | Mark::Stroke { .. }));
        let is_lined = !(has_track || has_cages || (ruling == Ruling::Dashed && has_lines));
        for centre in cells.iter().copied().map(Point::centre) {
            match ruling {
                Ruling::None => {}
                Ruling::Dots => {
                    for corner in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                        self.change(centre.moved(corner), |spot| spot.sign = Some('·'));
                    }
                }
                _ if is_lined => {
                    for side in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                        self.line(side_ends(centre.moved(side)), Weight::Light, Ink::Given);
                    }
                }
                _ => self.change(centre, |spot| spot.sign = Some('·')),
            }
        }
        if matches!(ruling, Ruling::Solid | Ruling::Dashed) {
            self.outline(&cells, Weight::Light, Ink::Given, false);
        }
    }

    fn add(&mut self, mark: &Mark, ink: Ink) {
        let mut write = |at: Point, text: &str, is_heading: bool| {
            self.change(at, |spot| {
                (spot.text, spot.text_ink, spot.is_heading) = (one_line(text), ink, is_heading);
            });
        };
        match mark {
            Mark::Write { at, text, towards } if *towards == CENTRE || !at.is_centre() => {
                write(*at, text, false);
            }
            Mark::Write { at, text, towards: (-1, -1 | 0) } => write(at.moved((-1, 0)), text, true),
            Mark::Write { at, text, towards } => self.change(*at, |spot| {
                let is_above = towards.1 > towards.0;
                spot.halves.get_or_insert_default()[usize::from(is_above)] = one_line(text);
            }),
            Mark::Notes(cell, texts) => {
                let is_terse = texts.iter().all(|text| text.chars().count() == 1);
                let joined = texts.join(if is_terse { "" } else { "," });
                write(Point::centre(*cell), &format!("{{{joined}}}"), false);
            }
            Mark::Shade(cell, colour) => {
                self.change(Point::centre(*cell), |spot| spot.shade = Some(*colour));
            }
            Mark::Stamp { at, symbol, colour, towards } => self.change(*at, |spot| {
                spot.symbol = Some((*symbol, *colour, *towards));
                spot.text_ink = if spot.text.is_empty() { ink } else { spot.text_ink };
            }),
            Mark::Stroke { points, pen: Pen::Tube, colour: Some(Colour::Light) } => {
                self.stroke(points, Pen::Thin, ink)
            }
            Mark::Stroke { points, pen, .. } => self.stroke(points, *pen, ink),
            Mark::Outline(cells, Border::Dashed) => self.outline(cells, Weight::Light, ink, false),
            Mark::Outline(_, Border::Bold)
            | Mark::Frame(_)
            | Mark::Ruling(_)
            | Mark::Margin { .. }
            | Mark::Caption(_) => {}
        }
    }

    fn outline(&mut self, cells: &[Cell], weight: Weight, ink: Ink, is_dashed: bool) {
        for side in boundary(cells) {
            self.line(side_ends(side), weight, ink);
            self.change(side, |spot| spot.is_dashed = is_dashed);
        }
    }

    fn stroke(&mut self, points: &[Point], pen: Pen, ink: Ink) {
        for step in points.windows(2) {
            let (down, across) = (step[1].y - step[0].y, step[1].x - step[0].x);
            let (way, middle) = ((down.signum(), across.signum()), step[0].halfway_to(step[1]));
            let is_short = down.abs().max(across.abs()) == 2 && (down | across) & 1 == 0;
            let sign = match pen {
                // A route that leaps is numbered instead.
                Pen::Route if !is_short && points.len() > 2 => continue,
                Pen::Arrow | Pen::Route => super::glyphs::arrow(way),
                _ if down == 0 || across == 0 => {
                    let weight = match pen {
                        Pen::Thin => Weight::Light,
                        Pen::Double | Pen::Tube => Weight::Double,
                        _ => Weight::Heavy,
                    };
                    self.line([step[0], step[1]], weight, ink);
                    continue;
                }
                _ if way.0 == way.1 => '╲',
                _ => '╱',
            };
            self.change(middle, |spot| {
                if !is_short && !spot.text.is_empty() {
                    return;
                }
                let is_crossed = spot.text.starts_with(['╲', '╱', '↖', '↗', '↙', '↘'])
                    && !spot.text.starts_with(sign);
                (spot.text, spot.text_ink) = (if is_crossed { '╳' } else { sign }.into(), ink);
            });
        }
        if let (Pen::Route, Some(&start)) = (pen, points.first()) {
            self.change(start, |spot| spot.symbol = Some((Symbol::Circle, None, CENTRE)));
        }
    }

    /// A line along a row or a column of spots.
    fn line(&mut self, ends: [Point; 2], weight: Weight, ink: Ink) {
        let (mut from, to) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let (step, out, back) = match from.y == to.y {
            true => ((0, 1), Direction::East, Direction::West),
            false => ((1, 0), Direction::South, Direction::North),
        };
        while from != to {
            for (point, arm) in [(from, out), (from.moved(step), back)] {
                self.change(point, |spot| {
                    if weight >= spot.arms[arm as usize] {
                        spot.arms[arm as usize] = weight;
                        spot.line_ink = if ink == Ink::Answer { ink } else { spot.line_ink };
                    }
                });
            }
            from = from.moved(step);
        }
    }

    /// Changes a spot, if it is in the window.
    fn change(&mut self, point: Point, change: impl FnOnce(&mut Spot)) {
        if let Ok(row) = usize::try_from(point.y - self.origin.y)
            && let Ok(column) = usize::try_from(point.x - self.origin.x)
            && column < self.width
            && let Some(spot) = self.spots.get_mut(row * self.width + column)
        {
            self.needs_lines |= !point.is_centre();
            change(spot);
        }
    }
}
