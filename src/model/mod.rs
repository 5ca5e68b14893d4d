//! Unknowns and constraints as plain data, and a direct checker.
//!
//! A [`Model`] is a list of [`Node`]s, each a total function of earlier ones, and the conditions
//! among them that must hold. Native constraints come in families ([`numbers`], [`graphs`],
//! [`regions`], [`lines`]), each of which states its own [`Meaning`].

mod assignment;
mod build;
pub mod graphs;
pub mod lines;
mod node;
pub mod numbers;
mod piece;
mod polarity;
pub mod regions;
mod resolve;
mod technique;

pub use assignment::{Assignment, floor_division};
pub use build::{Addend, Builder, Overflow, Sum};
pub use node::{Global, Linear, Meaning, Node, Role};
pub use polarity::Polarity;
pub use technique::{Difficulty, Lemma, Pattern, Technique};

use crate::board::Cell;
use crate::diagnostic::Place;
use crate::value::{Clue, Condition, NodeId, Term, UnknownKind, Value};

#[derive(Debug, Clone)]
pub struct Model {
    /// Operands come before the nodes that use them. Some nodes are used by nothing.
    pub nodes: Vec<Node>,
    /// The least and greatest value of each node, under any values of the unknowns.
    pub bounds: Vec<(i64, i64)>,
    pub constraints: Vec<Constraint>,
    /// Empty unless the model was compiled to name its rule instances.
    pub instances: Vec<RuleInstance>,
    /// The top-level `find`s and `aux`es, in order.
    pub unknowns: Vec<Unknown>,
    pub objective: Option<Objective>,
    /// For hints. They are empty unless instances are named.
    pub techniques: Vec<Technique>,
    pub lemmas: Vec<Lemma>,
}

#[derive(Debug, Clone, Copy)]
pub struct Constraint {
    pub condition: Condition,
    /// A position in [`Model::instances`]. It is `None` for what an unknown's type demands, such as
    /// the steps of a path, and wherever instances are not named.
    pub instance: Option<u32>,
}

/// One pass of a rule's header.
#[derive(Debug, Clone)]
pub struct RuleInstance {
    pub label: String,
    /// The rule's label, or the line if it has none.
    pub place: Place,
    /// The clues that the header binds.
    pub clues: Vec<Clue>,
    /// The cells that the header binds.
    pub cells: Vec<Cell>,
}

/// A declared `find` or `aux`.
#[derive(Debug, Clone)]
pub struct Unknown {
    pub name: String,
    pub role: Role,
    pub kind: UnknownKind,
    /// Whether it was declared with an index, which makes `value` a collection of `kind`.
    pub is_indexed: bool,
    /// [`Value::resolve`] makes a known value of it.
    pub value: Value,
    pub place: Place,
}

#[derive(Debug, Clone, Copy)]
pub struct Objective {
    pub term: Term,
    pub is_maximized: bool,
}

impl Model {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    /// The unknowns that make up the answer.
    pub fn finds(&self) -> impl Iterator<Item = &Unknown> {
        self.unknowns.iter().filter(|unknown| unknown.role == Role::Answer)
    }
}
