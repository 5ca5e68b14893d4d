//! Constraints on lines: runs and automata.
