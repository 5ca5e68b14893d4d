//! What can be drawn on a board. A `draw` block makes marks, and so do the types of the values.

use rustc_hash::FxHashMap;

use super::{Cell, Collection, Direction, Edge, EdgeKind, Value};

/// How many tints there are before they repeat.
pub const TINTS: u8 = 8;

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
    /// A line of text below the board.
    Caption(String),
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
        if edge.kind() == EdgeKind::Link || down.abs() + across.abs() != 2 {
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

    /// The cells that a board would need, to hold it.
    pub fn cells(&self) -> Vec<Cell> {
        let line = |place: i32| ((place - 1) / 2).clamp(0, i16::MAX.into()) as i16;
        match self {
            Mark::Frame(cells) | Mark::Outline(cells, _) => cells.clone(),
            Mark::Shade(cell, _) | Mark::Notes(cell, _) => vec![*cell],
            _ => self.points().iter().map(|at| Cell::new(line(at.y), line(at.x))).collect(),
        }
    }

    /// Where it lies. A margin's texts lie on the frame, at the start of their row or column.
    pub fn points(&self) -> Vec<Point> {
        match self {
            Mark::Frame(cells) | Mark::Outline(cells, _) => {
                cells.iter().copied().map(Point::centre).collect()
            }
            Mark::Shade(cell, _) | Mark::Notes(cell, _) => vec![Point::centre(*cell)],
            Mark::Write { at, .. } | Mark::Stamp { at, .. } => vec![*at],
            Mark::Stroke { points, .. } => points.clone(),
            Mark::Margin { side, line, texts } if !texts.is_empty() => match side {
                Direction::North | Direction::South => vec![Point { y: 0, x: 2 * line + 1 }],
                _ => vec![Point { y: 2 * line + 1, x: 0 }],
            },
            Mark::Ruling(_) | Mark::Margin { .. } | Mark::Caption(_) => Vec::new(),
        }
    }

    /// One item of `clues`, or the items of one line of them, beside each row or column.
    pub fn margin(side: Direction, clues: &Collection) -> impl Iterator<Item = Mark> {
        (0..).zip(clues.items()).map(move |(line, clue)| {
            let texts = match clue {
                Value::Blank => Vec::new(),
                Value::Collection(runs) if runs.is_empty() => vec!["0".into()],
                Value::Collection(runs) => runs.items().iter().map(Value::to_string).collect(),
                _ => vec![clue.to_string()],
            };
            Mark::Margin { side, line, texts }
        })
    }

    /// A tint for each part, unlike those of its neighbours while there are tints to spare.
    pub fn tints(parts: &[Vec<Cell>]) -> Vec<Mark> {
        let mut tints: FxHashMap<Cell, u8> = FxHashMap::default();
        let mut marks = Vec::new();
        for (part, first_choice) in parts.iter().zip((0..TINTS).cycle()) {
            let around = part.iter().flat_map(|cell| cell.neighbors());
            let taken: Vec<u8> = around.filter_map(|cell| tints.get(&cell).copied()).collect();
            let mut choices = (0..TINTS).map(|step| (first_choice + step) % TINTS);
            let tint = choices.find(|tint| !taken.contains(tint)).unwrap_or(first_choice);
            tints.extend(part.iter().map(|&cell| (cell, tint)));
            marks.extend(part.iter().map(|&cell| Mark::Shade(cell, Colour::Tint(tint))));
        }
        marks
    }
}

impl Pen {
    /// The pen for an edge that is taken so many times, if that is once or twice.
    pub fn repeated(self, times: &Value) -> Option<Pen> {
        match times {
            Value::Bool(true) | Value::Int(1) => Some(self),
            Value::Int(2) => Some(Pen::Double),
            _ => None,
        }
    }
}

impl Value {
    /// The sets of cells that a known value divides a board into. It may be regions, a grid of
    /// labels or of Booleans, some cells or a view of them, or a list of any of these.
    pub fn parts(&self) -> Vec<Vec<Cell>> {
        let entries = match self {
            Value::Cell(cell) => return vec![vec![*cell]],
            Value::Regions(regions) => return Value::from(regions.labels()).parts(),
            Value::Collection(entries) if !entries.is_empty() => entries,
            _ => return Vec::new(),
        };
        if entries.items().iter().any(|item| item.as_collection().is_some()) {
            return entries.items().iter().flat_map(Value::parts).collect();
        }
        let Some(cells) = entries.cells() else {
            return vec![entries.items().iter().filter_map(Value::as_cell).collect()];
        };
        if entries.is_view() {
            let is_in = |(_, item): &(Cell, &Value)| **item != Value::Bool(false);
            return vec![
                cells
                    .into_iter()
                    .zip(entries.items())
                    .filter(is_in)
                    .map(|(cell, _)| cell)
                    .collect(),
            ];
        }
        let mut positions = FxHashMap::default();
        let mut parts: Vec<Vec<Cell>> = Vec::new();
        for (cell, label) in cells.into_iter().zip(entries.items()) {
            if !matches!(label, Value::Blank | Value::Bool(false)) {
                let position = *positions.entry(label).or_insert(parts.len());
                parts.resize_with(parts.len().max(position + 1), Vec::new);
                parts[position].push(cell);
            }
        }
        parts
    }
}
