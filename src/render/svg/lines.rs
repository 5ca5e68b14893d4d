//! The lines of a panel: its ruling, its outlines and its strokes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::{Place, head, moved, normal, path};
use super::items::{Role, Tie};
use super::panel::Painter;
use super::{Attributes, BLACK, BLUE, Canvas, GREY, ROUND, WHITE, paint};
use crate::board::Point;
use crate::render::figure::{Ink, boundary};
use crate::render::panel::Stroke;
use crate::value::marks::{Border, Colour, Pen, Ruling};

const DASHES: Attributes = &[("stroke-dasharray", "4 4"), ("stroke-dashoffset", "2")];

/// A side or a step, whichever way it runs.
fn undirected([a, b]: [Point; 2]) -> [Point; 2] {
    [a.min(b), a.max(b)]
}

impl Painter<'_> {
    /// Those that are shown, each once.
    fn shown(&self, sides: impl IntoIterator<Item = [Point; 2]>) -> Vec<[Point; 2]> {
        let mut sides: Vec<_> = sides.into_iter().map(undirected).collect();
        sides.sort_unstable();
        sides.dedup();
        sides.retain(|ends| ends.iter().all(|&end| self.panel.shows(end)));
        sides
    }

    fn sides(&self, sides: impl IntoIterator<Item = [Point; 2]>) -> String {
        self.shown(sides).into_iter().map(|ends| self.page.path(ends)).collect()
    }

    fn walls(&mut self, sides: impl IntoIterator<Item = [Point; 2]>, colour: &str, width: f64) {
        let cap = if self.panel.is_upright() { "square" } else { "round" };
        let (ink, page) = (if colour == BLUE { Ink::Answer } else { Ink::Given }, self.page);
        let walls = self.shown(sides).into_iter().map(|it| (ink, [Tie::Step(it)], page.path(it)));
        let draw = |it: &mut Canvas, path: &str| {
            it.stroke(path, colour, width, &[("stroke-linecap", cap)])
        };
        self.canvas.together(Role::Wall, walls, draw);
    }

    pub fn ruling(&mut self) {
        self.canvas.about(Role::Grid, Ink::Given, []);
        let Some(ruling) = self.panel.ruling else { return };
        let cells = &self.panel.cells;
        let all = || cells.iter().flat_map(|cell| cell.borders()).map(|side| side.0);
        if ruling != Ruling::Dots {
            let more = if ruling == Ruling::Dashed { DASHES } else { &[] };
            return self.canvas.stroke(&self.sides(all()), GREY, 1.0, more);
        }
        // Dots alone do not show hexagons or triangles at a glance.
        if !self.panel.is_upright() {
            self.canvas.stroke(&self.sides(all()), &paint(Colour::Light), 1.0, &[]);
        }
        let mut corners: Vec<Point> = cells.iter().flat_map(|cell| cell.outline()).collect();
        corners.sort_unstable();
        corners.dedup();
        let dots: String = corners.iter().map(|&dot| self.page.path([dot]) + "h.01").collect();
        self.canvas.stroke(&dots, BLACK, 5.0, ROUND);
    }

    /// The frame, the seams, and the lines around regions.
    pub fn outlines(&mut self) {
        let panel = self.panel;
        self.canvas.stroke(&self.sides(panel.seams()), GREY, 2.5, DASHES);
        self.walls(self.bold_sides(Ink::Answer), BLUE, 3.0);
        let is_framed = matches!(panel.ruling, Some(Ruling::Solid | Ruling::Dashed));
        let frame = if is_framed { boundary(&panel.cells) } else { Vec::new() };
        self.walls(frame.into_iter().chain(self.bold_sides(Ink::Given)), BLACK, 3.0);
        for (ink, colour) in [(Ink::Given, BLACK), (Ink::Answer, BLUE)] {
            let cages = panel.outlines.iter().filter(|it| (it.1, it.2) == (Border::Dashed, ink));
            let page = self.page;
            let cages = cages.map(|(cells, ..)| {
                let ties = cells.iter().map(|cell| Tie::At(cell.centre()));
                (ink, ties, page.inset(cells, |at| panel.shows(at)))
            });
            let dashes = [("stroke-dasharray", "3 2")];
            self.canvas
                .together(Role::Cage, cages, |it, path| it.stroke(path, colour, 1.0, &dashes));
        }
    }

    /// Where the answer runs along a given wall, it shows on both sides of that wall.
    pub fn shared_walls(&mut self) {
        let given: FxHashSet<_> = self.bold_sides(Ink::Given).into_iter().map(undirected).collect();
        if given.is_empty() {
            return;
        }
        let frame: FxHashSet<_> = boundary(&self.panel.cells).into_iter().map(undirected).collect();
        let outlined = self.bold_sides(Ink::Answer).into_iter().map(undirected);
        let outlined: Vec<_> =
            outlined.filter(|side| given.contains(side) && !frame.contains(side)).collect();
        self.walls(outlined.clone(), BLUE, 7.0);
        let mut shared = outlined;
        for stroke in self.panel.strokes.iter().filter(|stroke| stroke.pen == Pen::Bold) {
            let along: Vec<_> = steps(stroke).filter(|step| given.contains(step)).collect();
            self.canvas.about(Role::Line, stroke.ink, along.iter().copied().map(Tie::Step));
            self.canvas.stroke(&self.sides(along.clone()), &self.colour_of(stroke), 7.0, ROUND);
            shared.extend(along);
        }
        self.walls(shared, BLACK, 2.0);
    }

    fn bold_sides(&self, ink: Ink) -> Vec<[Point; 2]> {
        let bold = self.panel.outlines.iter().filter(|it| (it.1, it.2) == (Border::Bold, ink));
        bold.flat_map(|outline| boundary(&outline.0)).collect()
    }

    fn colour_of(&self, stroke: &Stroke) -> String {
        let middle = (stroke.points[0] + stroke.points[stroke.points.len() - 1]) / 2;
        match (stroke.colour, stroke.pen) {
            (Some(colour), _) => paint(colour),
            (None, Pen::Tube) => paint(Colour::Grey),
            (None, Pen::Route) => paint(Colour::Blue),
            (None, Pen::Arrow) => GREY.into(),
            (None, _) => self.ink(middle, stroke.ink).into(),
        }
    }

    /// Strokes that share a step run side by side there. A thin one shows on top of a wide one, and
    /// a tube of the answer inside one of the puzzle.
    pub fn strokes(&mut self, pens: &[Pen]) {
        let coat =
            |stroke: &Stroke| matches!(stroke.pen, Pen::Tube | Pen::Route).then_some(stroke.ink);
        let strokes = || self.panel.strokes.iter().enumerate();
        let mut sharing: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (position, stroke) in strokes() {
            for step in steps(stroke) {
                sharing.entry((coat(stroke), step)).or_default().push(position);
            }
        }
        sharing.values_mut().for_each(Vec::dedup);
        let mut lines = Vec::new();
        for (position, stroke) in strokes().filter(|(_, stroke)| pens.contains(&stroke.pen)) {
            let sharers = |step| &sharing[&(coat(stroke), step)];
            let most = steps(stroke).map(|step| sharers(step).len()).max().unwrap_or(1);
            let is_inside = coat(stroke) == Some(Ink::Answer)
                && steps(stroke).any(|step| sharing.contains_key(&(Some(Ink::Given), step)));
            let road = if is_inside { 10.0 } else { 18.0 };
            let lane = if coat(stroke).is_some() { road / most as f64 } else { 6.0 };
            let mut places = Vec::new();
            for (ends, step) in stroke.points.windows(2).zip(steps(stroke)) {
                let others = sharers(step);
                let own = others.partition_point(|&other| other < position) as f64;
                let aside = lane * (own - (others.len() - 1) as f64 / 2.0);
                let right = normal(self.page.at(step[0]), self.page.at(step[1]));
                places.extend([0, 1].map(|end| moved(self.page.at(ends[end]), right, aside)));
            }
            places.extend(places.is_empty().then(|| self.page.at(stroke.points[0])));
            places.dedup();
            lines.push((stroke, places, (most > 1 || is_inside).then_some(0.9 * lane)));
        }
        lines.into_iter().for_each(|(stroke, places, room)| self.stroke(stroke, &places, room));
    }

    /// `room` is the width of its lane, if it has to keep to one.
    fn stroke(&mut self, stroke: &Stroke, places: &[Place], room: Option<f64>) {
        let ties = steps(stroke).map(Tie::Step).chain(stroke.points.iter().copied().map(Tie::At));
        self.canvas.about(Role::Line, stroke.ink, ties);
        let colour = &self.colour_of(stroke);
        let mut line = path(places.iter().copied());
        if places.len() == 1 {
            line += "h.01";
        }
        match stroke.pen {
            Pen::Bold => self.canvas.stroke(&line, colour, 4.5, ROUND),
            Pen::Thin => self.canvas.stroke(&line, colour, 1.2, &[]),
            Pen::Double => {
                self.canvas.stroke(&line, colour, 13.0, &[]);
                self.canvas.stroke(&line, WHITE, 4.5, &[("stroke-linecap", "square")]);
            }
            Pen::Tube => self.canvas.stroke(&line, colour, room.unwrap_or(14.0), ROUND),
            Pen::Capsule => {
                self.canvas.stroke(&line, colour, 33.8, ROUND);
                self.canvas.stroke(&line, WHITE, 30.2, ROUND);
            }
            Pen::Arrow => {
                if let (&[.., from, to], true) = (places, stroke.has_ends[1]) {
                    line += &head(from, to, 0.0);
                }
                self.canvas.stroke(&line, colour, 2.5, ROUND);
            }
            Pen::Route => {
                let (width, radius) =
                    if stroke.leaps { (3.0, 14.0) } else { (room.unwrap_or(18.0), 16.0) };
                self.canvas.stroke(&line, colour, width, ROUND);
                if stroke.has_ends[0] {
                    self.canvas.disc(self.page.at(stroke.points[0]), radius, colour);
                }
                // A head stands just past the middle of a step, clear of the text at its end.
                let head = |step: &[Place]| {
                    let length = (step[1].0 - step[0].0).hypot(step[1].1 - step[0].1);
                    (length > 30.0).then(|| head(step[0], step[1], 17.5 / length))
                };
                let heads: String =
                    places.windows(2).filter(|_| !stroke.leaps).filter_map(head).collect();
                self.canvas.stroke(&heads, BLUE, 2.0, ROUND);
            }
        }
    }
}

fn steps(stroke: &Stroke) -> impl Iterator<Item = [Point; 2]> {
    stroke.points.windows(2).map(|step| undirected([step[0], step[1]]))
}
