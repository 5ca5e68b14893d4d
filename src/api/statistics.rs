//! How a question is going, and what it took.

use std::fmt;
use std::time::Duration;

use crate::solve;

/// How far a search has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The solutions found so far.
    pub solutions: u64,
    /// The best value of the objective so far.
    pub best: Option<i64>,
}

/// The size of a search and the work that it took. It prints as a table.
///
/// The figures are for tuning rules, and may differ from one version to the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Boolean variables in the engine.
    pub variables: u64,
    /// Integer variables in the engine.
    pub integers: u64,
    /// Clauses that state the rules.
    pub clauses: u64,
    /// Constraints that have an algorithm of their own.
    pub propagators: u64,
    /// Guesses made.
    pub decisions: u64,
    /// Values deduced.
    pub propagations: u64,
    /// Dead ends met.
    pub conflicts: u64,
    /// Times that the search began afresh, keeping what it had learnt.
    pub restarts: u64,
    /// The time taken to apply the rules to the givens.
    pub compile_time: Duration,
    /// The time taken to set the engine up and to search.
    pub search_time: Duration,
}

impl Statistics {
    pub(super) fn searched(&mut self, search: solve::Statistics, search_time: Duration) {
        *self = Statistics {
            variables: search.variables,
            integers: search.integers,
            clauses: search.clauses,
            propagators: search.propagators,
            decisions: search.decisions,
            propagations: search.propagations,
            conflicts: search.conflicts,
            restarts: search.restarts,
            compile_time: self.compile_time,
            search_time,
        };
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, figure) in [
            ("variables", self.variables),
            ("integers", self.integers),
            ("clauses", self.clauses),
            ("propagators", self.propagators),
            ("decisions", self.decisions),
            ("propagations", self.propagations),
            ("conflicts", self.conflicts),
            ("restarts", self.restarts),
        ] {
            writeln!(f, "{name:14}{figure}")?;
        }
        writeln!(f, "compile time  {:.1?}", self.compile_time)?;
        writeln!(f, "search time   {:.1?}", self.search_time)
    }
}
