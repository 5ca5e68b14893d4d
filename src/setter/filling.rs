//! An answer that carries over to other givens, even if those change what there is to find.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entries::{Code, Entries, Known, Part};
use super::oracle::Oracle;
use crate::board::{Cell, Point};
use crate::model::Model;
use crate::value::Value;

/// The value of each entry of an answer.
#[derive(Debug, Clone, Default)]
pub struct Filling(FxHashMap<Spot, Value>);

/// Names an entry by its place on the board, or else by its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    unknown: usize,
    position: Option<usize>,
    step: Option<usize>,
    pub cells: Option<[Cell; 2]>,
}

/// The spot of each entry of one model.
pub struct Spots {
    model: Arc<Model>,
    entries: Arc<Entries>,
    spots: Vec<Spot>,
}

impl Filling {
    pub fn of(model: &Arc<Model>, known: Vec<Known>) -> Filling {
        Spots::new(Arc::clone(model), Arc::new(Entries::of(model))).filling(known)
    }

    /// The entries that stand in one cell.
    pub fn in_cells(&self) -> impl Iterator<Item = (Cell, &Value)> {
        self.0.iter().filter_map(|(spot, value)| Some((spot.cell()?, value)))
    }
}

impl Spots {
    pub fn of(oracle: &Oracle) -> Spots {
        Spots::new(Arc::clone(&oracle.solver.model), Arc::clone(&oracle.entries))
    }

    fn new(model: Arc<Model>, entries: Arc<Entries>) -> Spots {
        let spots = entries.iter().map(|entry| {
            let cells = entry.cells(&model);
            let position = entry.position.filter(|_| cells.is_none() || entry.part != Part::Whole);
            let step = match entry.part {
                Part::Step(step) => Some(step),
                Part::Joint(a, b) if cells.is_none() => Some((a as usize + 1) << 16 | b as usize),
                Part::Cover(vertex) if cells.is_none() => Some(vertex as usize),
                _ => None,
            };
            Spot { unknown: entry.unknown, position, step, cells }
        });
        Spots { spots: spots.collect(), model, entries }
    }

    pub fn filling(&self, known: impl IntoIterator<Item = Known>) -> Filling {
        let value = |(at, code): Known| (self.spots[at], self.entries[at].value(code));
        Filling(known.into_iter().map(value).collect())
    }

    /// The value that a filling has for an entry, if it has one that the entry can take.
    pub fn code(&self, filling: &Filling, entry: usize) -> Option<Code> {
        self.entries[entry].code_of(&self.model, filling.0.get(&self.spots[entry])?)
    }

    /// Every entry with its value, if the filling has them all. It may have others too.
    pub fn known(&self, filling: &Filling) -> Option<Vec<Known>> {
        (0..self.len()).map(|entry| Some((entry, self.code(filling, entry)?))).collect()
    }

    /// As [`Spots::known`], if the filling has no other entries.
    pub fn whole(&self, filling: &Filling) -> Option<Vec<Known>> {
        self.known(filling).filter(|_| filling.0.len() == self.len())
    }

    /// The names of the entries in which two fillings differ: their cells, if they have just one.
    pub fn differences(&self, a: &Filling, b: &Filling) -> Vec<String> {
        let differing = (0..self.len()).filter(|&at| self.code(a, at) != self.code(b, at));
        let name = |at: usize| match self.spots[at].cell() {
            Some(cell) => cell.to_string(),
            None => self.entries[at].name(&self.model),
        };
        differing.map(name).collect()
    }
}

impl std::ops::Deref for Spots {
    type Target = [Spot];

    fn deref(&self) -> &[Spot] {
        &self.spots
    }
}

impl Spot {
    pub fn cell(&self) -> Option<Cell> {
        self.cells.filter(|[cell, other]| cell == other).map(|cells| cells[0])
    }

    pub fn point(&self) -> Option<Point> {
        self.cells.map(middle)
    }
}

/// Twice the point between two cells, which may be the same.
pub fn middle([a, b]: [Cell; 2]) -> Point {
    a.centre() + b.centre()
}
