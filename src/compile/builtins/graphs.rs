//! The words for graphs.

use super::Builtin;

pub const WORDS: &[Builtin] = &[];
