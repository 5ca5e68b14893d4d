//! What can be drawn on a board. A `draw` block makes marks, and so do the types of the values.

use rustc_hash::FxHashMap;

use super::Value;
use crate::board::{Cell, Direction, Point};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The cells of the board. Any others are holes.
    Frame(Vec<Cell>),
    Ruling(Ruling),
    Shade(Cell, Colour),
    /// A pale colour for each of some sets of cells, which only helps the eye.
    Tints(Vec<Vec<Cell>>),
    /// Text at a point or, made small, in a corner of the cell there.
    Write {
        at: Point,
        text: String,
        corner: Option<Direction>,
    },
    /// What a cell may yet hold.
    Notes(Cell, Vec<String>),
    Stamp(Point, Stamp),
    Stroke {
        points: Vec<Point>,
        pen: Pen,
        colour: Option<Colour>,
    },
    /// A line around some cells.
    Outline(Vec<Cell>, Border),
    /// Clues beside the board, in reading order, at one of the lines that start on a side.
    Margin {
        side: Direction,
        line: usize,
        tokens: Vec<Token>,
    },
    /// A line of text below the board.
    Caption(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub symbol: Symbol,
    pub colour: Option<Colour>,
    pub towards: Option<Direction>,
}

/// One clue in a margin.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Token {
    pub text: String,
    pub stamp: Option<Stamp>,
    pub fill: Option<Colour>,
}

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
    Rgb([u8; 3]),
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
    /// Hollow, and wide enough to hold text.
    Capsule,
}

/// Where the symbols and the label of a mark that spans cells are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor {
    First,
    Ends,
    Middle,
    Each,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Border {
    Bold,
    /// Just inside the cells.
    Dashed,
}

impl Mark {
    pub fn write(at: Point, text: impl Into<String>) -> Mark {
        Mark::Write { at, text: text.into(), corner: None }
    }

    pub fn stamp(at: Point, symbol: Symbol) -> Mark {
        Mark::Stamp(at, Stamp { symbol, colour: None, towards: None })
    }

    pub fn stroke(points: impl IntoIterator<Item = Point>, pen: Pen) -> Mark {
        Mark::Stroke { points: points.into_iter().collect(), pen, colour: None }
    }

    /// Where it lies. A margin has no place until the board is known.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        use std::slice::from_ref;
        let (cells, parts, points): (&[Cell], &[Vec<Cell>], &[Point]) = match self {
            Mark::Frame(cells) | Mark::Outline(cells, _) => (cells, &[], &[]),
            Mark::Shade(cell, _) | Mark::Notes(cell, _) => (from_ref(cell), &[], &[]),
            Mark::Tints(parts) => (&[], parts, &[]),
            Mark::Write { at, .. } | Mark::Stamp(at, _) => (&[], &[], from_ref(at)),
            Mark::Stroke { points, .. } => (&[], &[], points),
            Mark::Ruling(_) | Mark::Margin { .. } | Mark::Caption(_) => (&[], &[], &[]),
        };
        let centres = cells.iter().chain(parts.iter().flatten()).map(|cell| cell.centre());
        centres.chain(points.iter().copied())
    }
}

impl Token {
    /// One for a clue, or one for each of a line of clues. An empty line is a 0.
    pub fn each(clue: &Value, token: impl Fn(&Value) -> Token) -> Vec<Token> {
        match clue {
            Value::Collection(runs) if runs.is_empty() => vec![Token::of(&Value::Int(0))],
            Value::Collection(runs) => runs.items().iter().map(token).collect(),
            _ => vec![token(clue)],
        }
    }

    pub fn of(clue: &Value) -> Token {
        Token { text: clue.to_string(), ..Token::default() }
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
