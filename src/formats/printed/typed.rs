//! The template of the plain text that follows from the types, section by section as it is written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::{Board, Cell};
use crate::compile::printer::template::{Atom, Group, Template};
use crate::compile::printer::typed::{Section, enclosed, layer, sections};
use crate::model::Builder;
use crate::value::{
    Alternative, Aspect, Collection, Condition, Sheet, Thing, ThingKind, Type, Value,
};

pub fn template(builder: &mut Builder, sheet: &Sheet) -> Template {
    let mut template = Template::default();
    for size in sheet.frame.iter().flat_map(|frame| &frame.header) {
        template.text(&format!("{size} "), Condition::TRUE);
    }
    for Section { board, things } in sections(sheet) {
        template.end_line();
        let Some(board) = board else {
            template.value(builder, &things[0].value, &things[0].ty, Condition::TRUE);
            continue;
        };
        let mut atoms: FxHashMap<Cell, Vec<Atom>> = FxHashMap::default();
        for (cell, atom) in things.iter().flat_map(|thing| atoms_of(&mut template, thing, board)) {
            atoms.entry(cell).or_default().push(atom);
        }
        for row in board.rows() {
            row.for_each(|cell| template.cell(cell, atoms.remove(&cell).unwrap_or_default()));
            template.end_line();
        }
    }
    template
}

/// Whether the text holds nothing but the values of the `find`s, in rectangles and lists.
pub fn is_finds(sheet: &Sheet) -> bool {
    let is_bare = |thing: &Thing| {
        matches!(thing.kind, ThingKind::Find(_))
            && thing.ty.spellings().next().is_none()
            && !thing.ty.has(&Aspect::Regions)
            && !thing.ty.has(&Aspect::Line)
    };
    sections(sheet).iter().all(|section| {
        matches!(section.things[..], [only] if is_bare(only))
            && section.board.is_none_or(Board::is_rectangle)
    })
}

/// The sheet with every `find` of steps as a line, unless the plain text has them so already.
pub fn with_exits(sheet: &Sheet, has_output: bool) -> Option<Sheet> {
    let (mut sheet, mut differs) = (sheet.clone(), false);
    for thing in sheet.things.iter_mut().filter(|thing| is_steps(thing)) {
        differs |= has_output || !thing.ty.has(&Aspect::Line);
        thing.ty = Arc::new(Type::new(Alternative::Bool).with(Aspect::Line));
    }
    differs.then_some(sheet)
}

/// Whether it is a `find` of conditions on edges, each between two neighbouring vertices.
pub fn is_steps(thing: &Thing) -> bool {
    let is_step = |(key, item): (Value, &Value)| {
        let ends = key.as_edge().and_then(|edge| edge.ends());
        item.as_condition().is_some() && ends.is_some_and(|[a, b]| a.neighbors().any(|it| it == b))
    };
    matches!(thing.kind, ThingKind::Find(_))
        && thing.value.as_collection().is_some_and(|it| !it.is_empty() && it.entries().all(is_step))
}

/// The condition of each edge, by its ends in reading order.
pub fn steps(edges: &Collection) -> FxHashMap<[Cell; 2], Condition> {
    let step = |(key, item): (Value, &Value)| Some((key.as_edge()?.ends()?, item.as_condition()?));
    edges.entries().filter_map(step).collect()
}

/// What it writes in each cell, as [`layer`] has it for known values.
fn atoms_of(template: &mut Template, thing: &Thing, board: Board) -> Vec<(Cell, Atom)> {
    if !matches!(thing.kind, ThingKind::Find(_)) && thing.value.is_known() {
        return layer(thing, board).into_iter().map(|it| (it.0, Atom::Echo(it.1))).collect();
    }
    let mut members = |group: Group, cells: Vec<Cell>| {
        let group = template.add_group(group);
        (0..).zip(cells).map(|(position, cell)| (cell, Atom::Member(group, position))).collect()
    };
    let entries = match &thing.value {
        Value::Regions(regions) => {
            let keys = (0..regions.subgraph.vertices.len()).map(|vertex| regions.keys.get(vertex));
            let cells = keys.filter_map(|key| key.as_cell()).collect();
            return members(Group::Regions(Arc::clone(regions)), cells);
        }
        Value::Collection(entries) => entries,
        _ => return Vec::new(),
    };
    match entries.cells() {
        Some(cells) if thing.ty.has(&Aspect::Regions) => {
            members(Group::Classes(Arc::clone(entries)), cells)
        }
        Some(cells) => {
            let atom = |item: &Value| Atom::Value(item.clone(), Arc::clone(&thing.ty));
            cells.into_iter().zip(entries.items().iter().map(atom)).collect()
        }
        None if thing.ty.has(&Aspect::Boundary) && enclosed(entries).is_some() => {
            let (cells, token) =
                (Vec::from_iter(board.cells()), thing.ty.spell(&Value::Bool(true)));
            members(
                Group::Inside { borders: Arc::clone(entries), cells: cells.clone(), token },
                cells,
            )
        }
        None => {
            let steps = steps(entries);
            let exits = |cell: Cell| {
                let step = |next: Cell| steps.get(&[cell.min(next), cell.max(next)]).copied();
                let ways =
                    cell.exits().map(|(way, next)| (way, step(next).unwrap_or(Condition::FALSE)));
                (cell, Atom::Exits(ways.collect()))
            };
            board.cells().map(exits).collect()
        }
    }
}
