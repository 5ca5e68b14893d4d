//! Lowers the native constraints on graphs.

use super::Lowering;
use crate::engine::{IntVar, Lit};
use crate::model::graphs::Native;
use crate::model::{NodeId, Term};

/// What is gathered from the model's nodes, for [`finish`] to post.
#[derive(Default)]
pub struct State {}

/// Makes a condition hold, or fail if it is negatable, under `engine.condition()`.
pub fn require(_lowering: &mut Lowering<'_>, _id: NodeId, native: &Native, _holds: bool) {
    match *native {}
}

/// A literal that is exactly a condition, where there is a better one than [`require`] would give.
pub fn lit(_lowering: &mut Lowering<'_>, _id: NodeId, _native: &Native) -> Option<Lit> {
    None
}

/// A variable that equals a term. [`Lowering::new_int`] makes one with the right domain.
pub fn int(_lowering: &mut Lowering<'_>, _term: Term, native: &Native) -> IntVar {
    match *native {}
}

/// Runs once, after every constraint has been required.
pub fn finish(_lowering: &mut Lowering<'_>) {}
