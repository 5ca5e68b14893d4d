//! Types, which are sets of values.

use std::fmt;
use std::sync::Arc;

use super::{Applied, Domain, Value};

/// A union of alternatives, in the order written.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Type {
    pub alternatives: Vec<Alternative>,
    pub aspects: Vec<Applied>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Alternative {
    /// Inclusive. `i64::MIN` and `i64::MAX` stand for an open end.
    Integers(i64, i64),
    Bool,
    /// Any token.
    Text,
    Cell,
    /// One known value: `"+"`, `0`, `blank`, a member of an enum, a cell.
    Exactly(Value),
    Pattern(Arc<Pattern>),
    /// One input line of any number of values, read as a list.
    Line(Type),
}

/// A compound token, such as `"{count: 0..}{towards: Direction}"`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub parts: Vec<PatternPart>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum PatternPart {
    Literal(String),
    Field { name: String, ty: Type },
}

impl Type {
    pub fn new(alternative: Alternative) -> Self {
        Self::union([alternative])
    }

    pub fn union(alternatives: impl IntoIterator<Item = Alternative>) -> Self {
        Self { alternatives: alternatives.into_iter().collect(), aspects: Vec::new() }
    }

    /// Whether it holds a known value.
    pub fn contains(&self, value: &Value) -> bool {
        self.alternatives.iter().any(|alternative| alternative.contains(value))
    }

    pub fn admits_blank(&self) -> bool {
        self.contains(&Value::Blank)
    }

    /// Its ends, if it is a single range.
    pub fn as_range(&self) -> Option<(i64, i64)> {
        match self.alternatives[..] {
            [Alternative::Integers(min, max)] => Some((min, max)),
            _ => None,
        }
    }

    /// The integers that it holds.
    pub fn integers(&self) -> Domain {
        Domain::from_ranges(self.alternatives.iter().filter_map(Alternative::as_range))
    }

    pub fn holds_only_integers(&self) -> bool {
        self.alternatives.iter().all(|alternative| alternative.as_range().is_some())
    }
}

impl Alternative {
    pub fn contains(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Integers(min, max), Value::Int(value)) => (min..=max).contains(&value),
            (Self::Bool, Value::Bool(_))
            | (Self::Text, Value::Text(_))
            | (Self::Cell, Value::Cell(_)) => true,
            (Self::Exactly(only), _) => only == value,
            (Self::Pattern(pattern), Value::Record(record)) => {
                pattern.is_spelt_like(&record.pattern)
                    && pattern
                        .fields()
                        .zip(&record.fields)
                        .all(|((_, ty), field)| ty.contains(field))
            }
            (Self::Line(ty), Value::Collection(line)) => {
                line.items().iter().all(|x| ty.contains(x))
            }
            _ => false,
        }
    }

    fn as_range(&self) -> Option<(i64, i64)> {
        match *self {
            Self::Integers(min, max) => Some((min, max)),
            Self::Exactly(Value::Int(value)) => Some((value, value)),
            _ => None,
        }
    }
}

impl Pattern {
    /// The first field of a mark that spans cells.
    pub const CELLS: &str = "cells";

    pub fn fields(&self) -> impl Iterator<Item = (&str, &Type)> {
        self.parts.iter().filter_map(|part| match part {
            PatternPart::Literal(_) => None,
            PatternPart::Field { name, ty } => Some((name.as_str(), ty)),
        })
    }

    /// Whether the two differ at most in the types of their fields.
    pub fn is_spelt_like(&self, other: &Pattern) -> bool {
        self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(|pair| match pair {
                (PatternPart::Field { name: a, .. }, PatternPart::Field { name: b, .. }) => a == b,
                (a, b) => a == b,
            })
    }
}

/// As the rules would write it, cut short if it is long.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 12;
        if self.alternatives.is_empty() {
            return f.write_str("[]");
        }
        for (position, alternative) in self.alternatives.iter().take(SHOWN).enumerate() {
            write!(f, "{}{alternative}", if position == 0 { "" } else { " | " })?;
        }
        f.write_str(if self.alternatives.len() > SHOWN { " | …" } else { "" })
    }
}

impl fmt::Display for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integers(i64::MIN, i64::MAX) => f.write_str("int"),
            Self::Integers(min, i64::MAX) => write!(f, "{min}.."),
            Self::Integers(min, max) => write!(f, "{min}..{max}"),
            Self::Bool => f.write_str("bool"),
            Self::Text => f.write_str("text"),
            Self::Cell => f.write_str("cell"),
            Self::Exactly(value) => f.write_str(&value.quoted()),
            Self::Line(ty) => write!(f, "line({ty})"),
            Self::Pattern(pattern) => {
                f.write_str("\"")?;
                for part in &pattern.parts {
                    match part {
                        PatternPart::Literal(text) => f.write_str(text)?,
                        PatternPart::Field { name, ty } => write!(f, "{{{name}: {ty}}}")?,
                    }
                }
                f.write_str("\"")
            }
        }
    }
}
