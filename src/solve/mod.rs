//! The questions that can be asked of a model.
//!
//! Solutions that differ only in helpers are one solution. With an objective, *solution* means best
//! solution. Every solution that leaves this module has passed the model's checker.

mod count;
mod optimize;
mod parts;
mod portfolio;
mod search;
mod solver;
mod stream;
mod symmetry;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

pub use crate::engine::{Shortage, Stop, Techniques};
pub use count::count;
pub use optimize::Optimum;
pub use search::{Effort, Search, Step};
pub use solver::Solver;
pub use symmetry::{FindType, Symmetries};

/// How much effort a question gets, and who hears how it is going.
#[derive(Clone, Default)]
pub struct Control {
    pub stop: Stop,
    /// Called every few milliseconds of a long search.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// 0 and 1 both mean the calling thread alone.
    pub threads: usize,
    pub shard: Option<Shard>,
    pub techniques: Techniques,
}

/// One of several disjoint parts of the solutions, which together are all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub solutions: u64,
    /// The best value of the objective so far.
    pub best: Option<i64>,
}

/// The size of what was searched, and the work that it took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub variables: u64,
    pub integers: u64,
    pub clauses: u64,
    pub propagators: u64,
    pub decisions: u64,
    pub propagations: u64,
    pub conflicts: u64,
    pub restarts: u64,
}

impl Statistics {
    /// Adds the work of another engine on the same model.
    pub fn add_work(&mut self, other: Statistics) {
        self.decisions += other.decisions;
        self.propagations += other.propagations;
        self.conflicts += other.conflicts;
        self.restarts += other.restarts;
    }
}

/// The engine found a solution that the checker rejects. That is a bug of ours.
#[derive(Clone, Debug)]
pub struct Fault(pub String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the solver found an answer that fails its own check: {}", self.0)
    }
}

impl std::error::Error for Fault {}

/// What a thread returned. If it panicked, so does this one.
fn joined<T>(result: std::thread::Result<T>) -> T {
    result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
