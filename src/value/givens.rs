//! The data of one instance.

use std::sync::Arc;

use super::Value;
use crate::diagnostic::{Place, Source, Span};

/// The value of one `given`, and where it was read.
#[derive(Debug, Clone)]
pub struct Given {
    pub name: String,
    pub value: Value,
    /// Whether its type admits blank, which makes its other entries clues. False of a decoration.
    pub admits_blank: bool,
    /// Which of its type's other spellings it was read in.
    pub alphabet: Option<usize>,
    /// The text that it was read from, if any.
    pub source: Option<Arc<Source>>,
    /// The span of each entry in `source`, or the one span of a single value.
    pub spans: Vec<Span>,
}

/// An entry that is not blank, of a given that admits blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clue {
    /// A position among the givens.
    pub given: u32,
    /// A position among that given's entries.
    pub entry: u32,
}

impl Given {
    /// Where an entry was read. A single value is entry 0.
    pub fn place(&self, entry: usize) -> Option<Place> {
        Some(self.source.as_ref()?.at(*self.spans.get(entry)?))
    }

    /// An entry as the rules would write it: `clues[r1c2]`.
    pub fn entry_name(&self, entry: usize) -> String {
        match &self.value {
            Value::Collection(entries) => format!("{}[{}]", self.name, entries.key(entry)),
            _ => self.name.clone(),
        }
    }
}
