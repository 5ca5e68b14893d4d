//! The words for lines.

use super::Builtin;

pub const WORDS: &[Builtin] = &[];
