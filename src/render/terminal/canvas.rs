//! A panel as rows of spots. Squares have one for every cell, side and corner, which box-drawing
//! characters join. Hexagons and triangles have one for every character.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_width::UnicodeWidthStr;

use super::spot::{Site, Spot, Weight};
use super::{glyphs, one_line, token_text};
use crate::board::{Cell, Direction, Lattice, Point};
use crate::render::figure::{Ink, boundary};
use crate::render::ground::widened;
use crate::render::panel::{Panel, Stroke, Text, is_leap};
use crate::value::marks::{Border, Colour, Pen, Ruling, Stamp, Symbol};

pub struct Canvas<'a> {
    panel: &'a Panel,
    /// How many columns of spots a unit across takes.
    stretch: i32,
    /// The row and the column of the first spot.
    origin: (i32, i32),
    pub width: usize,
    spots: Vec<Spot>,
    /// Whether any mark lies between cells, so that the lines between them cannot be left out.
    pub needs_lines: bool,
}

/// How a line is drawn.
#[derive(Clone, Copy)]
struct Nib {
    weight: Weight,
    ink: Ink,
    colour: Option<Colour>,
}

/// Longer text in a hexagon or a triangle runs over its sides.
const MAX_STRETCH: i32 = 12;

const LIGHT: Nib = Nib { weight: Weight::Light, ink: Ink::Given, colour: None };

impl<'a> Canvas<'a> {
    pub fn new(panel: &'a Panel) -> Self {
        if panel.is_upright() {
            return Self::stretched(panel, 1);
        }
        // A cell is 4 units across. Text in a triangle has only 3 of them.
        let (least, room) =
            if panel.board.lattice == Lattice::Triangular { (2, 3) } else { (1, 4) };
        let canvas = Self::stretched(panel, least);
        let widest = canvas.spots.iter().map(|spot| spot.content().width()).max().unwrap_or(0);
        match (widest + 1).div_ceil(room) as i32 {
            stretch if stretch > least => Self::stretched(panel, stretch.min(MAX_STRETCH)),
            _ => canvas,
        }
    }

    fn stretched(panel: &'a Panel, stretch: i32) -> Self {
        let spots = Vec::new();
        let mut canvas =
            Self { panel, stretch, origin: (0, 0), width: 0, spots, needs_lines: false };
        let [mut from, mut to] = panel.extent;
        if panel.is_upright() {
            // It starts and ends with a line between cells.
            let corner = panel.board.cell(0, 0).rim(Direction::NorthWest);
            from = corner + (from - corner) / 2 * 2;
            to = corner - (corner - to) / 2 * 2;
        } else {
            let outside = panel.margins.iter().filter_map(|margin| margin.start.step(margin.side));
            [from, to] = outside.flat_map(Cell::outline).fold([from, to], widened);
            (from.x, to.x) = (from.x - 2, to.x + 2);
        }
        let (first, last) = (canvas.locate(from), canvas.locate(to));
        (canvas.origin, canvas.width) = (first, (last.1 - first.1 + 1) as usize);
        canvas.spots = vec![Spot::default(); (last.0 - first.0 + 1) as usize * canvas.width];
        canvas.draw();
        canvas
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Spot]> {
        self.spots.chunks(self.width)
    }

    /// The row and the column of a point's spot.
    pub fn locate(&self, at: Point) -> (i32, i32) {
        let row = match self.panel.board.lattice {
            Lattice::Hexagonal => (at.y + 1).div_euclid(3),
            Lattice::Triangular => (2 * at.y + 1).div_euclid(3),
            _ => at.y,
        };
        (row - self.origin.0, at.x * self.stretch - self.origin.1)
    }

    fn draw(&mut self) {
        let panel = self.panel;
        let has_track = panel.strokes.iter().any(|stroke| {
            matches!(stroke.pen, Pen::Bold | Pen::Double)
                && stroke.points.iter().any(|&point| panel.is_centre(point))
        });
        let has_cages = panel.outlines.iter().any(|outline| outline.1 == Border::Dashed);
        let has_thread = panel.strokes.iter().any(|stroke| {
            let is_straight = |step: &[Point]| step[0].y == step[1].y || step[0].x == step[1].x;
            weight_of(stroke) == Weight::Light
                && panel.is_centre(stroke.points[0])
                && stroke.points.windows(2).any(is_straight)
        });
        self.rule(has_track || has_cages || has_thread);
        let places = (self.width / 2) * (self.rows().len() / 2);
        self.needs_lines = panel.cells.len() < places;
        if self.needs_lines || !panel.is_upright() {
            self.cross_out_holes();
        }
        // Bold borders go first, so that a cage can tell where it shares one.
        for style in [Border::Bold, Border::Dashed] {
            for (cells, _, ink) in panel.outlines.iter().filter(|outline| outline.1 == style) {
                let is_heavy = style == Border::Bold && !has_track;
                let weight = if is_heavy { Weight::Heavy } else { Weight::Light };
                for [a, b] in boundary(cells) {
                    self.line([a, b], Nib { weight, ink: *ink, colour: None });
                    self.change((a + b) / 2, |it| {
                        it.is_dashed = has_cages && style == Border::Bold
                    });
                }
            }
        }
        panel.shades.iter().for_each(|&(cell, colour)| self.shade(cell, colour));
        panel.texts.iter().for_each(|text| self.write(text));
        for &(at, stamp, ink) in &panel.stamps {
            self.change(at, |spot| {
                spot.stamp = Some(stamp);
                spot.text_ink = if spot.text.is_empty() { ink } else { spot.text_ink };
            });
        }
        let mut taken = FxHashMap::default();
        panel.strokes.iter().for_each(|stroke| self.stroke(stroke, &mut taken));
        for (at, texts) in &panel.notes {
            let is_terse = texts.iter().all(|text| text.chars().count() == 1);
            let text = format!("{{{}}}", texts.join(if is_terse { "" } else { "," }));
            self.write(&Text { at: *at, text, corner: None, ink: Ink::Answer });
        }
        for passage in &panel.passages {
            self.change(passage.at, |spot| {
                let own = &mut spot.asides.get_or_insert_default().passages;
                let own = &mut own[usize::from(passage.is_onward)];
                let text = own.replace(['«', '»'], "") + &one_line(&passage.text);
                *own = if passage.is_onward { format!("»{text}") } else { format!("{text}«") };
                spot.text_ink = if spot.text.is_empty() { passage.ink } else { spot.text_ink };
            });
        }
        let grounds = panel.grounds.iter().map(|point| (point, true));
        for (&point, is_ground) in
            grounds.chain(panel.highlights.iter().map(|point| (point, false)))
        {
            let is_corner = panel.board.dual().cell_at(point).is_some();
            self.change(point, |spot| {
                (spot.is_highlighted, spot.is_ground) = (!is_ground, is_ground);
                spot.site = if is_corner { Site::Corner } else { spot.site };
            });
        }
        if !panel.is_upright() {
            self.slanted_margins();
        }
    }

    /// Lines between the cells are left out where other lines would be lost among them.
    fn rule(&mut self, is_crowded: bool) {
        let Panel { cells, ruling, outlines, strokes, .. } = self.panel;
        let has_lines = !outlines.is_empty() || !strokes.is_empty();
        // No character is a bold diagonal.
        let is_faint = *ruling == Some(Ruling::Dashed) || !self.panel.is_upright();
        let is_lined = !(is_crowded || (is_faint && has_lines));
        let has_empty_centres = self.panel.board.lattice == Lattice::Triangular;
        for cell in cells {
            match ruling {
                None => {}
                Some(Ruling::Dots) => cell.outline().for_each(|corner| self.dot(corner)),
                _ if is_lined => cell.borders().for_each(|(ends, _)| self.line(ends, LIGHT)),
                _ if has_empty_centres => cell.outline().for_each(|corner| self.dot(corner)),
                _ => self.dot(cell.centre()),
            }
        }
        if matches!(ruling, Some(Ruling::Solid | Ruling::Dashed)) {
            boundary(cells).into_iter().for_each(|ends| self.line(ends, LIGHT));
        }
        for [a, b] in self.panel.seams().into_iter().filter(|_| *ruling != Some(Ruling::Dots)) {
            self.line([a, b], LIGHT);
            [a, (a + b) / 2, b].into_iter().for_each(|at| self.change(at, |it| it.is_seam = true));
        }
    }

    /// A hole with cells all round it would look like an empty cell.
    fn cross_out_holes(&mut self) {
        let present: FxHashSet<Cell> = self.panel.cells.iter().copied().collect();
        let beside = |cell: Cell| cell.borders().filter_map(|side| side.1);
        for hole in self.panel.cells.iter().flat_map(|&cell| beside(cell)) {
            if !present.contains(&hole) && beside(hole).all(|cell| present.contains(&cell)) {
                self.change(hole.centre(), |spot| spot.sign = Some('╳'));
            }
        }
    }

    fn dot(&mut self, at: Point) {
        self.change(at, |spot| spot.sign = Some('·'));
    }

    /// Fills the spots that lie inside a cell.
    fn shade(&mut self, cell: Cell, colour: Colour) {
        self.change(cell.centre(), |spot| spot.shade = Some(colour));
        if self.panel.is_upright() {
            return;
        }
        let sides: Vec<_> = cell.borders().map(|side| side.0.map(|at| self.locate(at))).collect();
        let ((row, column), reach) = (self.locate(cell.centre()), 2 * self.stretch);
        for y in row - 2..=row + 2 {
            for x in column - reach..=column + reach {
                let is_inside =
                    |[a, b]: &[(i32, i32); 2]| (b.1 - a.1) * (y - a.0) > (b.0 - a.0) * (x - a.1);
                if sides.iter().all(is_inside) {
                    self.change_spot((y, x), |spot| spot.shade = Some(colour));
                }
            }
        }
    }

    fn write(&mut self, Text { at, text, corner, ink }: &Text) {
        let is_heading = *corner == Some(Direction::NorthWest) && self.panel.is_upright();
        let at = if is_heading { Point { y: at.y - 1, ..*at } } else { *at };
        self.change(at, |spot| match corner.filter(|_| !is_heading) {
            Some(side) if Direction::CARDINAL.contains(&side) => {
                spot.text.push(['↑', '↓', '→', '←'][side as usize]);
                spot.text += &one_line(text);
                spot.text_ink = *ink;
            }
            Some(corner) => {
                let position = (corner as usize).saturating_sub(Direction::NorthWest as usize);
                spot.asides.get_or_insert_default().corners[position % 4] = one_line(text);
            }
            None => {
                // A clue stays beside the pencil marks of its cell.
                spot.text += &one_line(text);
                (spot.text_ink, spot.is_heading) = (*ink, is_heading);
            }
        });
    }

    /// Each clue stands where its line would have one more cell, with an arrow along the line.
    fn slanted_margins(&mut self) {
        for margin in &self.panel.margins {
            let texts = margin.tokens.iter().map(|(token, _)| token_text(token));
            let text = texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(",");
            let Some(outside) = margin.start.step(margin.side).filter(|_| !text.is_empty()) else {
                continue;
            };
            let text = if margin.is_highlighted { format!("[{text}]") } else { text };
            let inwards = margin.side.opposite().offset();
            let arrow = glyphs::arrow(inwards);
            self.change(outside.centre(), |spot| {
                let gap = if spot.text.is_empty() { "" } else { " " };
                spot.text = match inwards.1 > 0 {
                    true => format!("{}{gap}{text}{arrow}", spot.text),
                    false => format!("{arrow}{text}{gap}{}", spot.text),
                };
                spot.text_ink = margin.tokens[0].1;
            });
        }
    }

    /// `taken` has the steps of earlier strokes.
    fn stroke(&mut self, stroke: &Stroke, taken: &mut FxHashMap<[Point; 2], (Pen, Ink)>) {
        let Stroke { ref points, pen, colour, ink, .. } = *stroke;
        let (panel, nib) = (self.panel, Nib { weight: weight_of(stroke), ink, colour });
        for step in points.windows(2) {
            let (way, mut middle) = (step[1] - step[0], (step[0] + step[1]) / 2);
            if middle == step[0] || middle == step[1] {
                middle = if panel.is_centre(step[0]) { step[1] } else { step[0] };
            }
            // A tube of the answer fills one of the puzzle.
            let earlier = taken.insert([step[0].min(step[1]), step[0].max(step[1])], (pen, ink));
            let is_shared =
                earlier.is_some_and(|it| (it.0, pen) != (Pen::Tube, Pen::Tube) || it.1 == ink);
            let is_straight = way.y == 0 || way.x == 0;
            let has_text = |at: Point| self.spot(at).is_some_and(|spot| !spot.text.is_empty());
            let leaps = (stroke.leaps || !is_straight) && is_leap(panel.board, step[0], step[1]);
            match pen {
                // A route that leaps is numbered instead, and a tour has its numbers.
                Pen::Route | Pen::Thin
                    if leaps && points.len() > 2 && (stroke.leaps || has_text(step[0])) => {}
                Pen::Arrow | Pen::Route => {
                    let arrow = glyphs::arrow((way.y.signum() as i16, way.x.signum() as i16));
                    self.cross(self.locate(middle), arrow, nib);
                    self.needs_lines = true;
                }
                _ => {
                    self.line([step[0], step[1]], nib);
                    if is_shared {
                        self.change(middle, |spot| spot.stroke = Some(('≡', Weight::Heavy)));
                    }
                }
            }
        }
        if pen == Pen::Route && stroke.has_ends[0] {
            let ring = Stamp { symbol: Symbol::Circle, colour: None, towards: None };
            self.change(points[0], |spot| spot.stamp = Some(ring));
        }
    }

    fn line(&mut self, ends: [Point; 2], nib: Nib) {
        let (from, to) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let (first, last, way) = (self.locate(from), self.locate(to), to - from);
        let (rise, is_upright) = (last.0 - first.0, self.panel.is_upright());
        self.needs_lines = true;
        if way.y == 0 || way.x == 0 {
            let (step, out, back) = match way.y {
                0 => ((0, 1), Direction::East, Direction::West),
                _ => ((1, 0), Direction::South, Direction::North),
            };
            let length = rise + last.1 - first.1;
            let places = (0..=length).map(|n| (n, (first.0 + n * step.0, first.1 + n * step.1)));
            for (n, place) in places.filter(|&(n, _)| is_upright || (0 < n && n < length)) {
                let arms = [(out, n < length), (back, n > 0)];
                for (arm, _) in arms.into_iter().filter(|arm| arm.1) {
                    self.change_spot(place, |spot| {
                        if nib.weight >= spot.arms[arm as usize] {
                            spot.arms[arm as usize] = nib.weight;
                            nib.mark(spot);
                        }
                    });
                }
            }
        } else {
            let is_faint = nib.weight == Weight::Light && !is_upright;
            let sign = [['╱', '╲'], ['/', '\\']][usize::from(is_faint)][usize::from(way.x > 0)];
            if rise < 2 || (is_upright && way.y != way.x.abs()) {
                self.cross(self.locate((from + to) / 2), sign, nib);
            } else {
                let column = |n: i32| first.1 + (last.1 - first.1) * n / rise;
                (1..rise).for_each(|n| self.cross((first.0 + n, column(n)), sign, nib));
            }
        }
        for end in ends.into_iter().filter(|_| !is_upright) {
            let sign = match self.panel.board.lattice {
                _ if self.panel.is_centre(end) => '•',
                Lattice::Triangular => '·',
                _ => ' ',
            };
            self.change(end, |spot| spot.sign = Some(sign));
        }
    }

    /// Puts a diagonal or an arrow at a spot. Two that slope different ways make a cross.
    fn cross(&mut self, place: (i32, i32), sign: char, nib: Nib) {
        let slope = |sign: char| match sign {
            '╲' | '\\' | '↖' | '↘' => 1,
            '╱' | '/' | '↗' | '↙' => -1,
            _ => 0,
        };
        self.change_spot(place, |spot| {
            let (there, weight) = spot.stroke.unwrap_or((sign, Weight::None));
            let sign = match there {
                _ if there == '╳' || slope(there) * slope(sign) < 0 => '╳',
                _ if weight > nib.weight => there,
                _ => sign,
            };
            spot.stroke = Some((sign, weight.max(nib.weight)));
            nib.mark(spot);
        });
    }

    fn position(&self, (row, column): (i32, i32)) -> Option<usize> {
        let column = usize::try_from(column).ok().filter(|&column| column < self.width)?;
        Some(usize::try_from(row).ok()? * self.width + column).filter(|&it| it < self.spots.len())
    }

    fn spot(&self, at: Point) -> Option<&Spot> {
        Some(&self.spots[self.position(self.locate(at))?])
    }

    /// Changes the spot of a point, if it is shown.
    fn change(&mut self, at: Point, change: impl FnOnce(&mut Spot)) {
        let is_centre = self.panel.is_centre(at);
        self.needs_lines |= !is_centre;
        self.change_spot(self.locate(at), |spot| {
            spot.site = if is_centre { Site::Cell } else { spot.site };
            change(spot);
        });
    }

    fn change_spot(&mut self, place: (i32, i32), change: impl FnOnce(&mut Spot)) {
        if let Some(position) = self.position(place) {
            change(&mut self.spots[position]);
        }
    }
}

fn weight_of(stroke: &Stroke) -> Weight {
    match stroke.pen {
        Pen::Thin => Weight::Light,
        Pen::Tube if stroke.colour == Some(Colour::Light) => Weight::Light,
        Pen::Double | Pen::Tube => Weight::Double,
        _ => Weight::Heavy,
    }
}

impl Nib {
    fn mark(self, spot: &mut Spot) {
        spot.line_ink = if self.ink == Ink::Answer { self.ink } else { spot.line_ink };
        spot.line_colour = self.colour.or(spot.line_colour);
    }
}
