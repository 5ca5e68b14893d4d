//! What can be drawn on a board. A `draw` block makes marks, and so do the types of the values.

use super::{Cell, Direction, Edge};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The cells of the board. Any others are holes.
    Frame(Vec<Cell>),
    Ruling(Ruling),
    Shade(Cell, Colour),
    /// Text at a point or, made small, `towards` a corner of the cell there.
    Write {
        at: Point,
        text: String,
        towards: Compass,
    },
    /// What a cell may yet hold.
    Notes(Cell, Vec<String>),
    Stamp {
        at: Point,
        symbol: Symbol,
        colour: Option<Colour>,
        towards: Compass,
    },
    Stroke {
        points: Vec<Point>,
        pen: Pen,
        colour: Option<Colour>,
    },
    /// A line around some cells.
    Outline(Vec<Cell>, Border),
    /// Texts beside the board, in reading order, in line with one row or column.
    Margin {
        side: Direction,
        line: i32,
        texts: Vec<String>,
    },
}

/// A place in half cells from the board's top left corner: both are odd at the centre of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub y: i32,
    pub x: i32,
}

/// A step down and across, each -1, 0 or 1.
pub type Compass = (i32, i32);

pub const CENTRE: Compass = (0, 0);

pub const COMPASS: [(&str, Compass); 8] = [
    ("n", (-1, 0)),
    ("s", (1, 0)),
    ("e", (0, 1)),
    ("w", (0, -1)),
    ("nw", (-1, -1)),
    ("ne", (-1, 1)),
    ("sw", (1, -1)),
    ("se", (1, 1)),
];

/// How the cells are told apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ruling {
    Solid,
    Dashed,
    /// A dot at every corner.
    Dots,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    Black,
    Dark,
    Grey,
    Light,
    White,
    Red,
    Yellow,
    Green,
    Blue,
    /// One of a cycle of pale tints, which only helps the eye and carries no meaning.
    Tint(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Symbol {
    Circle,
    Dot,
    Square,
    Diamond,
    Star,
    Cross,
    Tree,
    Tent,
    Mine,
    Wave,
    /// Half of the cell, cut along a diagonal.
    Triangle,
    /// A square with one side rounded.
    Cap,
    Arrow,
    Chevron,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pen {
    Bold,
    Thin,
    Double,
    /// Wide, and under everything but shading.
    Tube,
    /// Thin, with a head at its end.
    Arrow,
    /// A tube that shows where it starts and which way it runs.
    Route,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Border {
    Bold,
    /// Just inside the cells.
    Dashed,
}

impl Point {
    pub fn centre(cell: Cell) -> Point {
        Point { y: 2 * i32::from(cell.row) + 1, x: 2 * i32::from(cell.col) + 1 }
    }

    pub fn middle(edge: Edge) -> Point {
        let [first, second] = edge.cells().map(Point::centre);
        first.halfway_to(second)
    }

    /// The ends of the line that an edge stands for: two centres, or two corners.
    pub fn ends(edge: Edge) -> [Point; 2] {
        let [first, second] = edge.cells().map(Point::centre);
        let (down, across) = (second.y - first.y, second.x - first.x);
        if edge.kind == super::EdgeKind::Link || down.abs() + across.abs() != 2 {
            return [first, second];
        }
        let middle = first.halfway_to(second);
        [middle.moved((-across / 2, -down / 2)), middle.moved((across / 2, down / 2))]
    }

    pub fn moved(self, (down, across): Compass) -> Point {
        Point { y: self.y + down, x: self.x + across }
    }

    pub fn halfway_to(self, other: Point) -> Point {
        Point { y: (self.y + other.y).div_euclid(2), x: (self.x + other.x).div_euclid(2) }
    }

    pub fn is_centre(self) -> bool {
        self.y & self.x & 1 == 1
    }

    pub fn is_corner(self) -> bool {
        (self.y | self.x) & 1 == 0
    }

    /// The cell that it lies in or, on a line between cells, the one below and to the right.
    pub fn cell(self) -> Cell {
        Cell::new(self.y.div_euclid(2) as i16, self.x.div_euclid(2) as i16)
    }
}

impl Mark {
    pub fn write(at: Point, text: impl Into<String>) -> Mark {
        Mark::Write { at, text: text.into(), towards: CENTRE }
    }

    pub fn stamp(at: Point, symbol: Symbol) -> Mark {
        Mark::Stamp { at, symbol, colour: None, towards: CENTRE }
    }

    pub fn stroke(points: impl IntoIterator<Item = Point>, pen: Pen) -> Mark {
        Mark::Stroke { points: points.into_iter().collect(), pen, colour: None }
    }
}
