//! Lowers the native constraints on regions.

use super::Lowering;
use crate::engine::{IntVar, Lit};
use crate::model::regions::Native;
use crate::model::{NodeId, Term};

/// What is gathered from the model's nodes, for [`finish`] to post.
#[derive(Default)]
pub struct State {}

/// Makes a condition hold, or fail if it is negatable, under `engine.condition()`.
pub fn require(_lowering: &mut Lowering<'_>, _id: NodeId, _native: &Native, _holds: bool) {}

/// A literal that is exactly a condition, where there is a better one than [`require`] would give.
pub fn lit(_lowering: &mut Lowering<'_>, _id: NodeId, _native: &Native) -> Option<Lit> {
    None
}

/// A variable that equals a term. [`Lowering::new_int`] makes one with the right domain.
pub fn int(lowering: &mut Lowering<'_>, _term: Term, native: &Native) -> IntVar {
    let Native::Which(conditions) = native;
    let mut lits = lowering.lits(conditions.iter().copied());
    lits.push(!lowering.any_of(lits.clone()));
    lowering.engine.add_exactly_one(&lits);
    lowering.engine.int_from_lits((0..).zip(lits))
}

/// Runs once, after every constraint has been required.
pub fn finish(_lowering: &mut Lowering<'_>) {}
