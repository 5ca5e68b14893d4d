//! Constraints on graphs whose vertices and edges are chosen by literals.

mod acyclic;
mod connected;
mod cycle;
mod graph;

pub use acyclic::Acyclic;
pub use connected::Connected;
pub use cycle::OneCycle;
pub use graph::Graph;
