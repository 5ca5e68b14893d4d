//! Constraints on graphs whose vertices and edges are chosen by literals.

mod acyclic;
mod connected;
mod cuts;
mod cycle;
mod graph;
mod nested_proof;
mod walls;

pub use acyclic::Acyclic;
pub use connected::Connected;
pub use cycle::OneCycle;
pub use graph::Graph;
pub use nested_proof::NestedProof;
