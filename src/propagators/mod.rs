//! Native constraints, one a file with its tests. They know only the engine.
//!
//! [`Propagator`](crate::engine::Propagator) states the contract.

pub mod graphs;
pub mod lines;
pub mod numbers;
pub mod regions;
