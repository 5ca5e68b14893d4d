//! The words for regions.

use super::Builtin;

pub const WORDS: &[Builtin] = &[];
