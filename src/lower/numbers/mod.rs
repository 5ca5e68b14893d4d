//! Lowers the native constraints on numbers.

mod different;
mod distinct_sums;
mod moves;
mod placement;
mod prefix_signs;
mod rerouting;
mod schedules;
mod table;
mod tour_costs;
mod tours;
mod window;

pub use distinct_sums::combine;

use super::{Facts, Lowering};
use crate::engine::{IntVar, Lit};
use crate::model::numbers::Native;
use crate::value::{NodeId, Term};

/// What is gathered from the model's nodes, for [`finish`] to post.
#[derive(Default)]
pub struct State {
    pieces: placement::Pieces,
    circuits: Vec<tour_costs::Circuit>,
    /// Room that every all-different uses in turn.
    takers: Vec<different::Taker>,
}

/// Makes a condition hold, or fail if it is negatable, under `engine.condition()`.
pub fn require<'a>(lowering: &mut Lowering<'a>, _id: NodeId, native: &'a Native, holds: bool) {
    match native {
        Native::AllDifferent(terms) if holds => different::require(lowering, terms),
        Native::AllDifferent(terms) => different::forbid(lowering, terms),
        Native::Table { terms, rows } if holds => table::require(lowering, terms, rows),
        Native::Table { terms, rows } => table::forbid(lowering, terms, rows),
        Native::PrefixSigns { terms, signs } => prefix_signs::require(lowering, terms, signs),
        Native::Circuit { vertices, arcs } => tours::require_circuit(lowering, *vertices, arcs),
        Native::Cumulative { tasks, capacity } => schedules::require(lowering, tasks, *capacity),
        Native::Tour(tour) => tours::require(lowering, tour),
        Native::Fits { piece, holes } => placement::require_fit(lowering, piece, holes),
        Native::PieceSum { .. } => unreachable!("a term is no condition"),
    }
}

/// A literal that is exactly a condition, where there is a better one than [`require`] would give.
pub fn lit(_lowering: &mut Lowering<'_>, _id: NodeId, _native: &Native) -> Option<Lit> {
    None
}

/// A variable that equals a term. [`Lowering::new_int`] makes one with the right domain.
pub fn int(lowering: &mut Lowering<'_>, term: Term, native: &Native) -> IntVar {
    match native {
        Native::PieceSum { piece, weights } => placement::total(lowering, term, piece, weights),
        _ => unreachable!("a condition is no term"),
    }
}

/// Runs once, after every constraint has been required.
pub fn finish(lowering: &mut Lowering<'_>) {
    tour_costs::finish(lowering);
    placement::finish(lowering);
}

/// Narrows the terms of a condition that must hold, before any variable is made.
pub fn presolve(facts: &mut Facts<'_>, native: &Native) {
    match native {
        Native::AllDifferent(terms) => different::presolve(facts, terms),
        Native::Table { terms, rows } => table::presolve(facts, terms, rows),
        Native::Tour(tour) => tours::presolve(facts, tour),
        _ => {}
    }
}
