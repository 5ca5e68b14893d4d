//! The kinds of argument by which a rule leads from what is known to something new.

use std::sync::Arc;

use crate::board::Cell;
use crate::model::Pattern;
use crate::value::NodeId;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Argument {
    /// The rule says so, and that needs no further words.
    Plain,
    /// Only one candidate is left.
    LastValue,
    /// Every way to fill the places of one rule was tried, and there are so many.
    Ways(usize),
    /// No short argument was found, but a search shows it.
    Search,

    // Numbers.
    /// Another place has the value.
    Taken,
    /// The value must go somewhere, and has one place left.
    LastPlace(NodeId, i64),
    NoPlace(NodeId, i64),
    /// The sets of different numbers that can make a total.
    Combinations(Arc<[Vec<i64>]>),
    /// A number is more moves away than its difference allows.
    TooFar,
    Confined(Arc<Confinement>),
    /// What all the ways to lay out a line agree on.
    Layouts,

    // Lines.
    GoesOn,
    DeadEnd,
    Branch,
    ClosesEarly,
    /// The loop is closed, so there is no more of it.
    Closed,
    Cycle,
    WrongEnds,
    /// Some of the cells that would be cut off, and how many there are.
    CutOff(Vec<Cell>, usize),

    // Regions.
    Full,
    TooLarge,
    TooSmall,
    OneExit,
    TwoMarks,
    NoMark,
    OutOfReach,
    OneRegion,
    TwoRegions,
    Corner,
    /// The first and the last cell of the one rectangle that is left for a mark.
    Rectangle(Cell, Cell),
    /// So many rectangles fit around a cell's mark.
    Rectangles(Cell, usize),
    /// Only the rectangle of the mark in the first cell can cover the second.
    OnlyRectangle(Cell, Cell),
    NoRectangle(Cell),
}

/// Some needs that use up some limits.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Confinement {
    pub pattern: Pattern,
    /// Its name, if the rules give it one.
    pub name: Option<String>,
    /// The rule instances that have the needs.
    pub needing: Vec<usize>,
    /// How many of the candidates are needed.
    pub needed: usize,
    /// Each an entry's node, with a value.
    pub candidates: Vec<(NodeId, i64)>,
}

impl Argument {
    /// Whether a person crosses out such candidates without a thought.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(self, Argument::Taken | Argument::TooFar)
    }
}
