//! Values as a caller gives and reads them.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value as Json;

use super::Error;
use super::input::to_json;
use crate::value::{self, Collection, Keys};

/// The value of a given or of a `find`.
///
/// Its serde form is the program's JSON. That has no types, so an array is read as a list and an object
/// as a table, which serve as a cell, a grid or a mark wherever a given's type asks for one.
///
/// ```
/// use puz::Value;
///
/// let clues = Value::grid([[Some(3), None], [None, Some(2)]]);
/// assert_eq!(clues.at(0, 0), Some(&Value::Int(3)));
/// assert_eq!(clues.at(0, 1), Some(&Value::Blank));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Json")]
#[non_exhaustive]
pub enum Value {
    /// No clue, or a hole in a board.
    Blank,
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A token, a member of an enum, or a compound clue as it is written.
    Text(String),
    /// A cell.
    Cell(Cell),
    /// A cell of a cubic board, with its layer, from 0.
    Cube(Cell, i32),
    /// The border or the link between two cells, which are in reading order.
    Edge(Cell, Cell),
    /// A list. A path and a piece are lists of cells.
    List(Vec<Value>),
    /// Rows of equal length. Regions are a grid of labels: 1, 2, 3… by first appearance. A cubic
    /// board is a list of these, and its edges are lists of two cubes.
    Grid(Vec<Vec<Value>>),
    /// Keys, such as edges or the members of an enum, each with its value.
    Table(Vec<(Value, Value)>),
}

/// A cell, counted from 0 at the top left. Beyond the frame of a board, a coordinate may be -1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Its row.
    pub row: i32,
    /// Its column.
    pub col: i32,
}

impl Value {
    /// A grid, from its rows.
    pub fn grid<Row>(rows: impl IntoIterator<Item = Row>) -> Value
    where
        Row: IntoIterator<Item: Into<Value>>,
    {
        Value::Grid(rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect())
    }

    /// The integer, if it is one.
    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(value) = self { Some(*value) } else { None }
    }

    /// The Boolean, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Bool(value) = self { Some(*value) } else { None }
    }

    /// The text, if it is one.
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// The cell, if it is one.
    pub fn as_cell(&self) -> Option<Cell> {
        if let Value::Cell(cell) = self { Some(*cell) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    /// An entry of a grid.
    pub fn at(&self, row: usize, col: usize) -> Option<&Value> {
        if let Value::Grid(rows) = self { rows.get(row)?.get(col) } else { None }
    }

    /// The value for a key of a table.
    pub fn get(&self, key: impl Into<Value>) -> Option<&Value> {
        let (Value::Table(entries), key) = (self, key.into()) else { return None };
        entries.iter().find(|(each, _)| *each == key).map(|(_, value)| value)
    }

    pub(super) fn of(value: &value::Value) -> Value {
        match value {
            value::Value::Blank => Value::Blank,
            value::Value::Bool(value) => Value::Bool(*value),
            value::Value::Int(value) => Value::Int(*value),
            value::Value::Cell(cell) if cell.has_layer() => {
                Value::Cube(Cell::of(*cell), cell.layer.into())
            }
            value::Value::Edge(edge) if edge.cells()[1].has_layer() => {
                Value::List(edge.cells().map(|cell| Value::of(&value::Value::Cell(cell))).into())
            }
            value::Value::Cell(cell) => Value::Cell(Cell::of(*cell)),
            value::Value::Edge(edge) => {
                let [first, second] = edge.cells().map(Cell::of);
                Value::Edge(first, second)
            }
            value::Value::Regions(regions) => Value::of_collection(&regions.labels()),
            value::Value::Collection(entries) => Value::of_collection(entries),
            _ => Value::Text(value.to_string()),
        }
    }

    fn of_collection(entries: &Collection) -> Value {
        if let Some(layout) = entries.layout() {
            let entry = |cell| entries.at(cell).map_or(Value::Blank, Value::of);
            let grid = |cells: &[Value]| {
                Value::Grid(cells.chunks(layout.size.width.max(1).into()).map(Vec::from).collect())
            };
            if layout.top_left.has_layer() && !entries.is_view() {
                let cells: Vec<Value> = layout.top_left.board.padded_cells().map(entry).collect();
                return Value::List(cells.chunks(layout.size.area()).map(grid).collect());
            }
            return grid(&layout.cells().map(entry).collect::<Vec<_>>());
        }
        if entries.is_view() || *entries.keys() == Keys::Positions {
            return Value::List(entries.items().iter().map(Value::of).collect());
        }
        Value::Table(
            entries.entries().map(|(key, item)| (Value::of(&key), Value::of(item))).collect(),
        )
    }
}

impl Cell {
    pub(super) fn of(cell: crate::board::Cell) -> Cell {
        Cell { row: cell.row.into(), col: cell.col.into() }
    }
}

/// As the rules write it: `r1c1` is the top left cell.
impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "r{}c{}", i64::from(self.row) + 1, i64::from(self.col) + 1)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_json(self).serialize(serializer)
    }
}

/// It is an error if a number is not an integer of 64 bits.
impl TryFrom<Json> for Value {
    type Error = Error;

    fn try_from(json: Json) -> Result<Value, Error> {
        Ok(match json {
            Json::Null => Value::Blank,
            Json::Bool(value) => Value::Bool(value),
            Json::Number(number) => {
                Value::Int((number.as_i64()).ok_or_else(|| {
                    Error::usage(format!("{number} is not an integer of 64 bits"))
                })?)
            }
            Json::String(text) => Value::Text(text),
            Json::Array(items) => {
                Value::List(items.into_iter().map(Value::try_from).collect::<Result<_, _>>()?)
            }
            Json::Object(members) => {
                let entry = |(key, item)| Ok((Value::Text(key), Value::try_from(item)?));
                Value::Table(members.into_iter().map(entry).collect::<Result<_, Error>>()?)
            }
        })
    }
}

macro_rules! conversions {
    ($($variant:ident from $($source:ty),*;)*) => {$($(
        impl From<$source> for Value {
            fn from(value: $source) -> Value {
                Value::$variant(value.into())
            }
        }
    )*)*};
}

conversions! {
    Bool from bool;
    Int from i8, i16, i32, i64, u8, u16, u32;
    Text from &str, String, char;
    Cell from Cell;
}

/// `None` is blank.
impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Blank, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Value {
        Vec::from(items).into()
    }
}
