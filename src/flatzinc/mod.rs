//! A model as standard FlatZinc, for a second opinion from any MiniZinc solver.
//!
//! Each native node is spelt out in basic ones, by its definition and with no regard for speed.
//! This shares nothing with the propagators or with the rest of lowering.

mod components;
mod narrow;
mod natives;
mod write;

use crate::engine::Stop;
use crate::model::{Builder, Constraint, Model, Node, Overflow, Role};
use crate::value::{Condition, Domain, NodeId, Term};
use natives::{Speller, Spelt};

/// The largest integer that every solver holds. Past it Gecode may call a model unsatisfiable.
const LARGEST: i64 = i32::MAX as i64 - 1;

#[derive(Debug)]
pub enum Failure {
    /// The model cannot do without a number past [`LARGEST`].
    Overflow,
    Stopped,
}

impl From<Overflow> for Failure {
    fn from(_: Overflow) -> Failure {
        Failure::Overflow
    }
}

pub fn flatzinc(model: &Model, stop: &Stop) -> Result<String, Failure> {
    let plain = without_natives(model, stop)?;
    match write::write(&plain, stop) {
        Err(Failure::Overflow) => {}
        written => return written,
    }
    match narrow::narrowed(&plain, stop) {
        Some(bounds) => write::write(&Model { bounds, ..plain }, stop),
        None => Ok("constraint bool_eq(false, true);\nsolve satisfy;\n".into()),
    }
}

/// A model with the same solutions, in which each native node is a helper that equals its spelling.
pub fn without_natives(model: &Model, stop: &Stop) -> Result<Model, Failure> {
    let mut speller = Speller::new(Builder::resume(model), stop);
    let mut replacements = Vec::new();
    for ((id, node), polarity) in (0..).map(NodeId).zip(&model.nodes).zip(model.polarities()) {
        let Node::Global(global) = node else { continue };
        speller.poll()?;
        let (min, max) = model.bounds[id.index()];
        let spelt = if polarity.is_used() { speller.spell(id, global)? } else { Spelt::Table };
        let (replacement, link) = match spelt {
            Spelt::Table => (Node::Constant(min), Condition::TRUE),
            Spelt::Condition(holds) => {
                (Node::UnknownBool(Role::Helper), speller.builder.same(Condition::new(id), holds))
            }
            Spelt::Term(term) => (
                Node::UnknownInt(Role::Helper, Domain::range(min, max)),
                speller.builder.terms_equal(Term(id), term)?,
            ),
        };
        speller.demands.push(link);
        replacements.push((id, replacement));
    }
    let Model { mut nodes, bounds, .. } = speller.builder.finish();
    replacements.into_iter().for_each(|(id, node)| nodes[id.index()] = node);
    let mut plain = Model { nodes, bounds, ..model.clone() };
    plain.constraints.extend(
        speller.demands.into_iter().map(|condition| Constraint { condition, instance: None }),
    );
    Ok(plain)
}
