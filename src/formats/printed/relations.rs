//! Tokens that have a meaning only beside each other: labels, and the two sides of a boundary.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::is_blank;
use super::{Claim, Reading};
use crate::board::{Cell, Edge, EdgeKind};
use crate::compile::printer::template::{Group, position_among_finds};
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::model::{Builder, Model};
use crate::value::{Collection, Condition, Value};

/// A token of a [`Group`] that is not open.
pub struct Member<'t> {
    pub position: usize,
    pub token: &'t str,
    pub place: Place,
    pub cell: Option<Cell>,
}

pub fn read(
    builder: &mut Builder,
    model: &Model,
    group: &Group,
    members: &[Member],
    reading: &mut Reading,
) -> Result<()> {
    match group {
        Group::Regions(regions) => {
            let mut labels = vec![Value::Blank; regions.subgraph.vertices.len()];
            for member in members.iter().filter(|member| !is_blank(member.token)) {
                labels[member.position] = Value::text(member.token);
            }
            let labels = Collection::table(regions.keys.clone(), labels).numbered();
            reading
                .regions
                .extend(position_among_finds(model, regions).map(|find| (find, labels.into())));
        }
        Group::Classes(values) => classes(builder, values, members, reading),
        Group::Inside { borders, cells, token } => {
            let is_inside = |member: &Member| member.token.to_lowercase() == token.to_lowercase();
            let sides: Vec<_> =
                members.iter().map(|it| (cells[it.position], is_inside(it), it)).collect();
            inside(builder, borders, &sides, &mut reading.claims)?
        }
    }
    Ok(())
}

impl Member<'_> {
    fn claim(&self, condition: Condition, is_direct: bool) -> Claim {
        Claim { condition, place: self.place.clone(), cell: self.cell, is_direct }
    }
}

/// Each value equals the first that has its label, and each first differs from those before.
fn classes(builder: &mut Builder, values: &Collection, members: &[Member], reading: &mut Reading) {
    let mut firsts: FxHashMap<&str, FxHashMap<Value, Condition>> = FxHashMap::default();
    let mut is_taken = FxHashMap::from_iter([(Value::Blank, Condition::TRUE)]);
    for member in members {
        let (value, mut own) = (&values.items()[member.position], FxHashMap::default());
        possibilities(builder, value, Condition::TRUE, &mut own);
        let when = |all: &FxHashMap<Value, Condition>, value: &Value| {
            all.get(value).copied().unwrap_or(Condition::FALSE)
        };
        let mut parts = Vec::new();
        if is_blank(member.token) {
            parts.push(when(&own, &Value::Blank));
        } else if let Some(first) = firsts.get(member.token) {
            for value in own.keys().chain(first.keys()) {
                parts.push(builder.same(when(&own, value), when(first, value)));
            }
        } else {
            for (value, &holds) in &own {
                let was_taken = when(&is_taken, value);
                parts.push(!builder.and(holds, was_taken));
                is_taken.insert(value.clone(), builder.or(was_taken, holds));
            }
            firsts.insert(member.token, own);
        }
        reading.claims.push(member.claim(builder.all(parts), false));
        reading.labelled.extend(match value {
            Value::Choice(choice) => Some(choice.selector.node()),
            Value::Number(number) => Some(number.term.node()),
            _ => value.as_condition().map(Condition::node),
        });
    }
}

/// Adds each known value that a value may have, with the condition that it does and `when`.
fn possibilities(
    builder: &mut Builder,
    value: &Value,
    when: Condition,
    all: &mut FxHashMap<Value, Condition>,
) {
    let options: Vec<(Value, Condition)> = match value {
        Value::Condition(holds) => {
            [false, true].map(|it| (Value::Bool(it), holds.negated_if(!it))).into()
        }
        Value::Number(number) => {
            let domain = builder.domain(number.term);
            domain.values().map(|it| (Value::Int(it), builder.equals(number.term, it))).collect()
        }
        Value::Choice(choice) => {
            let options = (0..).zip(choice.options.items());
            options
                .map(|(at, option)| (option.clone(), builder.equals(choice.selector, at)))
                .collect()
        }
        _ => {
            let so_far = all.entry(value.clone()).or_insert(Condition::FALSE);
            return *so_far = builder.or(*so_far, when);
        }
    };
    for (option, holds) in options {
        let when = builder.and(when, holds);
        possibilities(builder, &option, when, all);
    }
}

/// A border is fenced where the shading changes. Cells that no written ones join to the outside also
/// have a number of fences between them and it, odd or even.
fn inside(
    builder: &mut Builder,
    borders: &Collection,
    sides: &[(Cell, bool, &Member)],
    claims: &mut Vec<Claim>,
) -> Result<()> {
    let written: FxHashMap<Cell, bool> = sides.iter().map(|side| (side.0, side.1)).collect();
    let fence = |a: Cell, b: Cell| {
        let border = borders.get(&Value::Edge(Edge::new(a, b, EdgeKind::Border)));
        border.and_then(Value::as_condition).unwrap_or(Condition::FALSE)
    };
    let is_off = |cell: &Cell| !cell.board.contains(*cell);
    let mut seen = FxHashSet::default();
    for &(cell, is_inside, member) in sides {
        for next in cell.neighbors().filter(|next| *next < cell || is_off(next)) {
            let Some(other) = written.get(&next).copied().or(is_off(&next).then_some(false)) else {
                continue;
            };
            let holds = fence(cell, next).negated_if(other == is_inside);
            if holds == Condition::FALSE {
                let message = format!(
                    "no line can run along this side of {cell}, so the shading cannot change there"
                );
                return Err(
                    Diagnostic::new(Kind::Input, message).label(member.place.clone(), "here")
                );
            }
            claims.push(member.claim(holds, true));
        }
        let (mut patch, mut is_anchored) = (vec![cell], !seen.insert(cell));
        while let Some(from) = patch.pop() {
            is_anchored |= from.neighbors().any(|next| is_off(&next));
            patch.extend(
                from.neighbors().filter(|next| written.contains_key(next) && seen.insert(*next)),
            );
        }
        if !is_anchored {
            let (mut is_odd, mut from) = (Condition::FALSE, cell);
            while let Some(next) = from.neighbors().next().filter(|_| !is_off(&from)) {
                (is_odd, from) = (builder.same(is_odd, !fence(from, next)), next);
            }
            claims.push(member.claim(is_odd.negated_if(!is_inside), false));
        }
    }
    Ok(())
}
