//! Native constraints, one a file with its tests. They know only the engine.
//!
//! [`Propagator`](crate::engine::Propagator) states the contract.

mod arithmetic;
mod element;
pub mod graphs;
mod linear;
pub mod lines;
mod marks;
mod maximum;
pub mod numbers;
mod precedences;
pub mod regions;

pub use arithmetic::{Arithmetic, Operator};
pub use element::Element;
pub use linear::Linear;
pub use maximum::Maximum;
pub use precedences::{Precedence, Precedences};
