//! Constraints on numbers: all-different, tables and their like.
