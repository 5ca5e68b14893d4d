//! What a puzzle is made of, with the types that say what each part is.

use std::sync::Arc;

use super::{Type, Value};
use crate::board::{Board, Cell, Direction};

/// A puzzle with some or all of an answer: all that it takes to print it or draw it.
#[derive(Debug, Clone, Default)]
pub struct Sheet {
    /// What the `board` statement made, if there is one.
    pub frame: Option<Frame>,
    /// The givens, the `let`s that have a type, and the `find`s, each in order.
    pub things: Vec<Thing>,
}

#[derive(Debug, Clone)]
pub struct Frame {
    pub board: Board,
    /// Sorted.
    pub holes: Vec<Cell>,
    /// The sizes that start the input and the plain output: none, if the rules state them.
    pub header: Vec<i64>,
}

#[derive(Debug, Clone)]
pub struct Thing {
    pub name: String,
    pub kind: ThingKind,
    /// The type of its entries. It is empty for a structured unknown.
    pub ty: Arc<Type>,
    /// Known, and blank wherever the answer is not.
    pub value: Value,
    pub is_indexed: bool,
    /// Whether it is declared with the board, or over it.
    pub is_of_board: bool,
    /// The side of the board that it lies on, if its index is `outside(…)`.
    pub side: Option<Direction>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ThingKind {
    Given {
        is_setting: bool,
    },
    /// One of the board's sizes.
    Size,
    Derived,
    Find(UnknownKind),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnknownKind {
    /// One of the values of a type.
    Plain,
    /// A list of cells, in the order visited.
    Path,
    /// A list of cells, in reading order.
    Placement,
    Tiling,
    Partition,
}
