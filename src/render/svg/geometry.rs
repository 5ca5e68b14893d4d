//! Places on the page, and the paths through them.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::board::{Cell, Lattice, Point};
use crate::render::figure::boundary;

/// Across and down.
pub type Place = (f64, f64);

/// From the centre of a square to its sides.
pub const HALF: f64 = 20.0;
/// How far a dashed outline lies inside its cells.
const INSET: f64 = 3.5;

/// Where the points of a board lie on the page.
#[derive(Clone, Copy)]
pub struct Projection {
    pub lattice: Lattice,
    /// Where the origin lies.
    pub origin: Place,
}

impl Projection {
    pub fn at(self, point: Point) -> Place {
        // A hexagon has no corners to spare, so it is drawn larger.
        let radius = if self.lattice == Lattice::Hexagonal { 1.2 * HALF } else { HALF };
        rounded(moved(self.origin, self.lattice.position(point), radius))
    }

    pub fn path(self, points: impl IntoIterator<Item = Point>) -> String {
        path(points.into_iter().map(|point| self.at(point)))
    }

    /// A line just inside some cells. It stops short of an outer corner and runs past an inner one.
    pub fn inset(self, cells: &[Cell], is_shown: impl Fn(Point) -> bool) -> String {
        let sides = boundary(cells);
        let normal = |&[from, to]: &[Point; 2]| normal(self.at(from), self.at(to));
        let mut meeting: FxHashMap<(Point, usize), Vec<Place>> = FxHashMap::default();
        for side in &sides {
            (0..2).for_each(|end| meeting.entry((side[end], end)).or_default().push(normal(side)));
        }
        let inside = |side: &[Point; 2]| {
            let own = normal(side);
            path([0, 1].map(|end| {
                // Where two parts meet at a corner, the sharper turn keeps to this one.
                let turn = |it: &&Place| (own.0 * it.1 - own.1 * it.0) * (end as f64 - 0.5);
                let others = meeting.get(&(side[end], 1 - end)).into_iter().flatten();
                let other = *others.max_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap_or(&own);
                let reach = INSET / (1.0 + own.0 * other.0 + own.1 * other.1).max(0.25);
                moved(self.at(side[end]), (own.0 + other.0, own.1 + other.1), reach)
            }))
        };
        sides.iter().filter(|side| side.iter().all(|&end| is_shown(end))).map(inside).collect()
    }
}

pub fn moved((x, y): Place, (across, down): Place, times: f64) -> Place {
    (x + times * across, y + times * down)
}

/// A share of the way from one place to another.
pub fn between(from: Place, to: Place, share: f64) -> Place {
    moved(from, (to.0 - from.0, to.1 - from.1), share)
}

pub fn rounded((x, y): Place) -> Place {
    ((x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0)
}

/// A step of length 1 to the right of the way from one place to another.
pub fn normal(from: Place, to: Place) -> Place {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let length = across.hypot(down).max(f64::EPSILON);
    (-down / length, across / length)
}

pub fn path(places: impl IntoIterator<Item = Place>) -> String {
    let mut path = String::new();
    for (x, y) in places.into_iter().map(rounded) {
        let _ = write!(path, "{}{x} {y}", if path.is_empty() { 'M' } else { 'L' });
    }
    path
}

/// A rectangle that reaches so far across and down from its middle.
pub fn rectangle(middle: Place, (across, down): Place) -> String {
    let corners = [(-across, -down), (across, -down), (across, down), (-across, down)];
    path(corners.map(|corner| moved(middle, corner, 1.0))) + "z"
}

/// An arrowhead on a step, this share of the step back from its end.
pub fn head(from: Place, to: Place, back: f64) -> String {
    const LENGTH: f64 = 5.0;
    let (tip, (x, y)) = (between(to, from, back), normal(from, to));
    path([moved(tip, (x - y, x + y), LENGTH), tip, moved(tip, (-x - y, x - y), LENGTH)])
}
