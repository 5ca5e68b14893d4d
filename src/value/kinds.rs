//! Values, known and unknown.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Collection, Condition, Pattern, Piece, Regions, Term, Type};
use crate::board::{Cell, Edge};

/// `==` on values is sameness of what is written: on known values it is the language's equality.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Blank,
    Bool(bool),
    Int(i64),
    Text(Arc<String>),
    Cell(Cell),
    Edge(Edge),
    Member(Arc<Member>),
    Record(Arc<Record>),
    Type(Arc<Type>),
    /// A function passed by name. Only the compiler knows what the number means.
    Function(u32),

    // Known or not, by their contents.
    Collection(Arc<Collection>),
    Regions(Arc<Regions>),

    // Unknown.
    /// Never a constant.
    Condition(Condition),
    Number(Number),
    Choice(Arc<Choice>),
    /// The cells under a piece or, with a grid, the view of that grid through the piece.
    Piece(Arc<(Piece, Option<Arc<Collection>>)>),
}

const _: () = assert!(size_of::<Value>() <= 16);

/// A member of an enum.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Member {
    pub position: u32,
    pub name: String,
    pub enum_name: String,
}

/// A compound token, read into the fields of its pattern.
#[derive(Debug, Clone)]
pub struct Record {
    pub pattern: Arc<Pattern>,
    pub fields: Vec<Value>,
}

/// An integer that depends on unknowns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Number {
    pub term: Term,
    /// Where this fails, so does the nearest condition around the number.
    pub defined: Condition,
}

/// One of some options, which are not all integers and not all Booleans.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Choice {
    /// A position in `options`.
    pub selector: Term,
    pub defined: Condition,
    /// A list. Options may repeat, and may be unknown themselves.
    pub options: Arc<Collection>,
}

impl Value {
    pub fn text(text: impl Into<String>) -> Value {
        Value::Text(Arc::new(text.into()))
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
        Collection::list(items.into_iter().collect()).into()
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(value) = self { Some(*value) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_cell(&self) -> Option<Cell> {
        if let Value::Cell(cell) = self { Some(*cell) } else { None }
    }

    pub fn as_edge(&self) -> Option<Edge> {
        if let Value::Edge(edge) = self { Some(*edge) } else { None }
    }

    pub fn as_collection(&self) -> Option<&Arc<Collection>> {
        if let Value::Collection(collection) = self { Some(collection) } else { None }
    }

    /// A Boolean, known or not.
    pub fn as_condition(&self) -> Option<Condition> {
        match self {
            Value::Bool(holds) => Some(Condition::constant(*holds)),
            Value::Condition(condition) => Some(*condition),
            _ => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Value::Blank)
    }

    pub fn is_known(&self) -> bool {
        match self {
            Value::Condition(_) | Value::Number(_) | Value::Choice(_) | Value::Piece(_) => false,
            Value::Collection(collection) => collection.is_known(),
            Value::Regions(regions) => regions.is_known,
            Value::Record(record) => record.fields.iter().all(Value::is_known),
            _ => true,
        }
    }
}

impl From<Condition> for Value {
    fn from(condition: Condition) -> Value {
        condition.known().map_or(Value::Condition(condition), Value::Bool)
    }
}

impl From<Collection> for Value {
    fn from(collection: Collection) -> Value {
        Value::Collection(Arc::new(collection))
    }
}

impl From<Type> for Value {
    fn from(ty: Type) -> Value {
        Value::Type(Arc::new(ty))
    }
}

impl Record {
    /// Its cells, if it is a mark that spans some.
    pub fn span(&self) -> Option<&Arc<Collection>> {
        self.field(Pattern::CELLS)?.as_collection()
    }

    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.get(self.pattern.fields().position(|(field, _)| field == name)?)
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.fields == other.fields && self.pattern.is_spelt_like(&other.pattern)
    }
}

impl Eq for Record {}

impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fields.hash(state);
    }
}
