//! Lowers the native constraints on numbers.

use super::{Facts, Lowering};
use crate::engine::{IntVar, Lit};
use crate::model::numbers::Native;
use crate::model::{NodeId, Term};

/// What is gathered from the model's nodes, for [`finish`] to post.
#[derive(Default)]
pub struct State {}

/// Makes a condition hold, or fail if it is negatable, under `engine.condition()`.
pub fn require(_lowering: &mut Lowering<'_>, _id: NodeId, native: &Native, _holds: bool) {
    unimplemented!("{native:?}")
}

/// A literal that is exactly a condition, where there is a better one than [`require`] would give.
pub fn lit(_lowering: &mut Lowering<'_>, _id: NodeId, _native: &Native) -> Option<Lit> {
    None
}

/// A variable that equals a term. [`Lowering::new_int`] makes one with the right domain.
pub fn int(_lowering: &mut Lowering<'_>, _term: Term, native: &Native) -> IntVar {
    unimplemented!("{native:?}")
}

/// Runs once, after every constraint has been required.
pub fn finish(_lowering: &mut Lowering<'_>) {}

/// Narrows the terms of a condition that must hold, before any variable is made.
pub fn presolve(facts: &mut Facts<'_>, native: &Native) {
    if let Native::AllDifferent(terms) = native {
        for (place, &term) in terms.iter().enumerate() {
            if let Some(value) = facts.fixed(term) {
                let others = terms[..place].iter().chain(&terms[place + 1..]);
                others.for_each(|&other| facts.exclude(other, value, value));
            }
        }
    }
}
