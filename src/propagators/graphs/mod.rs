//! Constraints on graphs whose vertices and edges are chosen by literals.

mod acyclic;
mod connected;
mod cuts;
mod cycle;
mod graph;
mod walls;

pub use acyclic::Acyclic;
pub use connected::Connected;
pub use cycle::OneCycle;
pub use graph::Graph;
