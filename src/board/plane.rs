//! A layer of a board as it lies on a page: the sides of cells, true lengths, and the seam.

use super::{Board, Cell, Direction, Edge, EdgeKind, Lattice, Point};

impl Lattice {
    /// How far across and down a point lies, where the sides of a cell are 1 from its centre.
    pub fn position(self, point: Point) -> (f64, f64) {
        let root = 3.0_f64.sqrt();
        let (across, down) = match self {
            Lattice::Hexagonal => (0.5, 0.5 / root),
            Lattice::Triangular => (0.5 * root, 0.5),
            _ => (1.0, 1.0),
        };
        (across * f64::from(point.x), down * f64::from(point.y))
    }

    /// A step of length 1 across and down the page. One to another layer has no length.
    pub fn bearing(self, direction: Direction) -> (f64, f64) {
        let (across, down) = self.position(self.vector(direction));
        let length = across.hypot(down).max(1.0);
        (across / length, down / length)
    }

    /// The least shifts, straight along each axis, that carry it onto itself.
    pub fn period(self) -> Point {
        match self {
            Lattice::Hexagonal | Lattice::Triangular => Point { z: 2, y: 12, x: 4 },
            _ => Point { z: 2, y: 2, x: 2 },
        }
    }
}

impl Board {
    /// How far it is round the board, along each axis that wraps. The others have 0.
    pub fn lap(self) -> Point {
        let [down, across] = self.lattice.wraps();
        let length = |wraps: bool, count: u16| if wraps { 2 * i32::from(count) } else { 0 };
        Point { z: 0, y: length(down, self.size.height), x: length(across, self.size.width) }
    }

    /// The point that this one stands for where the board wraps round.
    pub fn wrapped_point(self, point: Point) -> Point {
        let (lap, wrap) = (self.lap(), |at: i32, lap| at.checked_rem_euclid(lap).unwrap_or(at));
        Point { y: wrap(point.y, lap.y), x: wrap(point.x, lap.x), ..point }
    }

    /// The shortest step from one point to another, which may cross the seam.
    pub fn way(self, from: Point, to: Point) -> Point {
        let (lap, step) = (self.lap(), self.wrapped_point(to) - self.wrapped_point(from));
        let shorten = |step: i32, lap: i32| match 2 * step.abs() > lap {
            true => step - step.signum() * lap,
            false => step,
        };
        Point { y: shorten(step.y, lap.y), x: shorten(step.x, lap.x), ..step }
    }

    pub fn midway(self, from: Point, to: Point) -> Point {
        self.wrapped_point(from + self.way(from, to) / 2)
    }
}

impl Cell {
    /// The points at its corners, clockwise, in the plane of its centre.
    pub fn outline(self) -> impl Iterator<Item = Point> {
        let z = self.centre().z;
        self.polygon().filter(move |point| point.z <= z).map(move |point| Point { z, ..point })
    }

    /// The ends of each side of its outline, clockwise, and the cell beyond that side.
    pub fn borders(self) -> impl Iterator<Item = ([Point; 2], Option<Cell>)> {
        let (centre, next) = (self.centre(), self.outline().skip(1).chain(self.outline()));
        self.outline().zip(next).map(move |(a, b)| ([a, b], self.board.cell_at(a + b - centre)))
    }

    /// The middle of its side that way or, if it has none there, its corner.
    pub fn rim(self, direction: Direction) -> Point {
        let (centre, lattice) = (self.centre(), self.board.lattice);
        if matches!(direction, Direction::Up | Direction::Down) {
            return centre + lattice.vector(direction) / 2;
        }
        let (across, down) = lattice.bearing(direction);
        let nearness = |point: &Point| {
            let (x, y) = lattice.position(*point - centre);
            (1000.0 * (x * across + y * down) / x.hypot(y)).round() as i32
        };
        // Of two that are as near, the last is taken.
        let middles = self.borders().map(|([a, b], _)| (a + b) / 2);
        self.outline().chain(middles).max_by_key(nearness).unwrap_or(centre)
    }
}

impl Edge {
    /// The ends of the line that shows it. The face between two layers is one point, twice.
    pub fn line(self) -> [Point; 2] {
        let [first, second] = self.cells();
        let centres = [first.centre(), second.centre()];
        match self.kind() {
            EdgeKind::Link => centres,
            EdgeKind::Border if first.layer != second.layer => [self.middle(); 2],
            EdgeKind::Border => {
                first.borders().find(|side| side.1 == Some(second)).map_or(centres, |side| side.0)
            }
        }
    }
}
