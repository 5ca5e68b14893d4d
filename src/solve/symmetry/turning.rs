//! What a motion makes of a known value, as its type says.
//!
//! A value is hashed by what it looks like after the motion. So its image need not be looked up, and
//! one that the type does not have matches no solution.

use crate::board::{Cell, Direction, Lattice, Motion};
use crate::engine::hash;
use crate::value::{Alternative, Aspect, Keys, Look, Type, UnknownKind, Value};

/// The hash of a place or a direction that does not exist.
const NOWHERE: u128 = 0;

#[derive(Clone, Copy)]
pub struct Turn {
    pub motion: Motion,
    pub lattice: Lattice,
}

impl Turn {
    /// The hash of the value's image.
    pub fn value(self, value: &Value, ty: &Type) -> u128 {
        compose(value, UnknownKind::Plain, &|atom| match atom {
            Value::Cell(cell) => self.cell(*cell),
            Value::Edge(edge) => self.motion.edge(*edge).map_or(NOWHERE, hash::of),
            Value::Record(record) => {
                let fields = record.pattern.fields().zip(&record.fields);
                let fields = fields.map(|((_, ty), field)| self.value(field, ty));
                hash::in_order(fields.chain([hash::of(&record.pattern)]))
            }
            _ if let Some(direction) = direction_of(atom, ty) => self.direction(direction),
            _ if is_pointed(atom, ty) => {
                hash::in_any_order(ty.looks(atom).map(|look| self.look(look)))
            }
            _ => unmoved(atom),
        })
    }

    pub fn cell(self, cell: Cell) -> u128 {
        self.motion.cell(cell).map_or(NOWHERE, |image| hash::of((image, image.board.is_corners())))
    }

    pub fn direction(self, direction: Direction) -> u128 {
        self.motion
            .direction(direction, self.lattice)
            .map_or(NOWHERE, |image| hash::of(image.name()))
    }

    /// A direction and its opposite are one axis.
    pub fn axis(self, direction: Direction) -> u128 {
        hash::in_any_order([direction, direction.opposite()].map(|way| self.direction(way)))
    }

    fn look(self, look: &Look) -> u128 {
        let mut look = look.clone();
        let ways = match &mut look {
            Look::Pen { towards, .. } => [towards.take().map(|way| self.axis(way)), None],
            Look::Symbol { towards, on, .. } => {
                [towards.take(), on.take()].map(|way| way.map(|way| self.direction(way)))
            }
            _ => [None; 2],
        };
        hash::of((look, ways))
    }
}

/// The hash of a value that no motion changes.
pub fn unmoved(value: &Value) -> u128 {
    match *value {
        Value::Bool(truth) => hash::mix(truth.into()),
        Value::Int(number) => hash::mix(u128::from(number as u64) | 1 << 100),
        _ => hash::of(value),
    }
}

/// The hash of a known value, from those of its parts that are not collections.
pub fn compose(value: &Value, kind: UnknownKind, atom: &dyn Fn(&Value) -> u128) -> u128 {
    let Value::Collection(list) = value else { return atom(value) };
    let part = |part: &Value| compose(part, kind, atom);
    match kind {
        // The cells of a piece are listed in reading order, which a motion does not keep.
        UnknownKind::Placement => hash::in_any_order(list.items().iter().map(part)),
        _ if kind == UnknownKind::Path || *list.keys() == Keys::Positions => {
            hash::in_order(list.items().iter().map(part))
        }
        _ => {
            hash::in_any_order(list.entries().map(|(key, item)| hash::pair(part(&key), part(item))))
        }
    }
}

/// A symbol in the value of which the type does not say whether it turns.
pub fn unexplained<'v>(value: &'v Value, ty: &Type) -> Option<&'v Value> {
    let has_look = ty.looks(value).any(|look| !matches!(look, Look::Ruling(_)));
    match value {
        _ if has_look || direction_of(value, ty).is_some() => None,
        Value::Text(_) | Value::Member(_) => Some(value),
        Value::Record(record) => {
            let mut fields = record.pattern.fields().zip(&record.fields);
            fields.find_map(|((_, ty), field)| unexplained(field, ty))
        }
        _ => None,
    }
}

/// The values that have a look to themselves.
pub fn singled_out(ty: &Type) -> impl Iterator<Item = Value> {
    let looks = ty.aspects.iter().filter(|applied| matches!(applied.aspect, Aspect::Look(_)));
    looks.filter_map(|applied| match applied.to[..] {
        [Alternative::Exactly(ref value)] => Some(value.clone()),
        [Alternative::Integers(min, max)] if min == max => Some(Value::Int(min)),
        _ => None,
    })
}

fn direction_of(value: &Value, ty: &Type) -> Option<Direction> {
    let name = if let Value::Member(member) = value { &member.name } else { value.as_text()? };
    Direction::named(name).filter(|_| ty.aspects_of(value).any(|it| *it == Aspect::Compass))
}

/// Whether its look has a direction. A look that a number or a condition shares with others is only
/// an ornament.
fn is_pointed(value: &Value, ty: &Type) -> bool {
    let points = |look: &Look| match look {
        Look::Pen { towards, .. } => towards.is_some(),
        Look::Symbol { towards, on, .. } => towards.or(*on).is_some(),
        _ => false,
    };
    let is_symbol = matches!(value, Value::Text(_) | Value::Member(_));
    ty.looks(value).any(points) && (is_symbol || singled_out(ty).any(|each| each == *value))
}
