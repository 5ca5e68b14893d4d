//! Propagators for lines.

mod runs;

pub use runs::{post_runs, run_states};
