//! Constraints on graphs: connectivity, loops and paths.
