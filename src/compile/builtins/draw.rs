//! The words for draw.

use super::Builtin;

pub const WORDS: &[Builtin] = &[];
