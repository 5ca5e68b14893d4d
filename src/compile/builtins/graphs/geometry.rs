//! The edges and corners of a board, and views of tables that are keyed by edges.

use std::sync::Arc;

use super::read::moves;
use crate::board::{Cell, Edge, EdgeKind};
use crate::compile::builtins::Call;
use crate::compile::builtins::call::is_surely;
use crate::compile::fault::Outcome;
use crate::model::Builder;
use crate::value::incidence::{Incidence, parts};
use crate::value::{Collection, Condition, Keys, Value};

pub fn link(call: &mut Call) -> Outcome<Value> {
    match (call.cell(0)?, call.cell(1)?) {
        (from, to) if from == to => Err(call.expected(1, "another cell")),
        (from, to) => Ok(Value::Edge(Edge::new(from, to, EdgeKind::Link))),
    }
}

pub fn links(call: &mut Call) -> Outcome<Value> {
    let (cells, presence): (Vec<Cell>, Vec<Condition>) = board(call, 0)?.into_iter().unzip();
    let mut links = Vec::new();
    for (a, b, is_move) in moves(call, &cells, 0, 1)? {
        let link = Edge::new(cells[a as usize], cells[b as usize], EdgeKind::Link);
        let has_ends = call.builder().and(presence[a as usize], presence[b as usize]);
        links.push((Value::Edge(link), call.builder().and(has_ends, is_move)));
    }
    call.keep_if(links)
}

pub fn borders(call: &mut Call) -> Outcome<Value> {
    let sides = sides_of_each(&board(call, 0)?);
    let borders = combined(call.builder(), sides, Builder::or);
    call.keep_if(borders.into_iter().map(|(side, present)| (Value::Edge(side), present)))
}

pub fn perimeter(call: &mut Call) -> Outcome<Value> {
    let sides = sides_of_each(&board(call, 0)?);
    let unshared = combined(call.builder(), sides, just_one);
    call.keep_if(unshared.into_iter().map(|(side, present)| (Value::Edge(side), present)))
}

pub fn corners(call: &mut Call) -> Outcome<Value> {
    let cells = match *call.value(0) {
        Value::Edge(edge) if edge.kind() == EdgeKind::Border => {
            return Ok(Value::list(edge.ends().into_iter().flatten().map(Value::Cell)));
        }
        _ => board(call, 0)?,
    };
    let of_cell = |(cell, present): (Cell, _)| cell.corners().map(move |corner| (corner, present));
    let mut corners: Vec<_> = cells.into_iter().flat_map(of_cell).collect();
    corners.sort_unstable();
    let corners = combined(call.builder(), corners, Builder::or);
    call.keep_if(corners.into_iter().map(|(corner, present)| (Value::Cell(corner), present)))
}

pub fn sides(call: &mut Call) -> Outcome<Value> {
    let (edges, mut found) = (edge_table(call, 0)?, Vec::new());
    for (cell, present) in board(call, 1)? {
        let positions = look_up(&edges, |incidence| incidence.with_part(&Value::Cell(cell)));
        found.extend(positions.into_iter().map(|position| (position, present)));
    }
    call.evaluator.spend(found.len())?;
    found.sort_unstable();
    let builder = call.builder();
    let mut unshared = combined(builder, found, just_one);
    unshared.iter_mut().for_each(|(at, parts)| *parts = builder.and(*parts, edges.presence(*at)));
    let (positions, presence): (Vec<_>, _) = unshared.into_iter().unzip();
    call.keep(edges.select(&positions).with_presence(presence))
}

pub fn edges_at(call: &mut Call) -> Outcome<Value> {
    let edges = edge_table(call, 0)?;
    let positions = positions_at(call, &edges, 1)?;
    call.keep(edges.select(&positions))
}

pub fn edges_over(call: &mut Call) -> Outcome<Value> {
    let (edges, cell) = (edge_table(call, 0)?, call.cell(1)?);
    let Keys::Listed(list) = edges.keys() else { return Ok(Value::Collection(edges)) };
    if !list.incidence().knows_cells_under() {
        let length = |key: &Value| {
            let [a, b] = key.as_edge()?.cells();
            Some(usize::from(a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))))
        };
        let length: Option<usize> = list.keys().iter().map(length).sum();
        let length = length.ok_or_else(|| call.expected(0, "links, or a table keyed by links"))?;
        call.evaluator.spend(length.saturating_mul(8))?;
    }
    call.keep(edges.select(&list.incidence().over(list.keys(), cell)))
}

/// The positions of the edges that end at the vertex which is this argument.
pub fn positions_at(call: &Call, edges: &Collection, vertex: usize) -> Outcome<Vec<usize>> {
    let has_cells = !edges.is_empty() && edges.key(0).as_edge().is_some();
    match call.value(vertex) {
        key if has_cells && key.as_cell().is_none() => Err(call.expected(vertex, "a cell")),
        key if !key.is_known() => Err(call.expected(vertex, "a known vertex")),
        key => Ok(look_up(edges, |incidence| incidence.with_end(key))),
    }
}

/// A collection whose keys are edges or pairs. A list of them serves as the table of themselves.
/// The caller must heed `presence`.
pub fn edge_table(call: &mut Call, position: usize) -> Outcome<Arc<Collection>> {
    let edges = call.maybe_absent_table(position)?;
    let is_edge = |value: &Value| parts(value).is_some();
    match edges.keys() {
        Keys::Listed(list) if list.keys().first().is_none_or(is_edge) => Ok(edges),
        Keys::Positions if edges.items().iter().all(|item| is_surely(item, is_edge)) => {
            call.keyed_by(position, &edges, edges.items())
        }
        _ => Err(call.expected(position, "edges, or a table keyed by edges")),
    }
}

/// The cells of a grid that may share a side with a cell that it lacks, and when they do.
pub fn rim(builder: &mut Builder, grid: &Collection) -> Vec<(Cell, Condition)> {
    let has = |cell| grid.position_of_cell(cell).map_or(Condition::FALSE, |at| grid.presence(at));
    let is_exposed = |cell: Cell| (cell, builder.any(cell.neighbors().map(|next| !has(next))));
    let cells = grid.cells().unwrap_or_default().into_iter();
    cells.map(is_exposed).filter(|each| each.1 != Condition::FALSE).collect()
}

/// The positions that a lookup finds in a table of edges.
fn look_up(edges: &Collection, find: impl FnOnce(&Incidence) -> Vec<usize>) -> Vec<usize> {
    if let Keys::Listed(list) = edges.keys() { find(list.incidence()) } else { Vec::new() }
}

/// One cell, or the cells of a grid, blank or not, or of a list: each once, in reading order, with
/// when it is there.
fn board(call: &mut Call, position: usize) -> Outcome<Vec<(Cell, Condition)>> {
    if let Value::Cell(_) | Value::Choice(_) = call.value(position) {
        return Ok(vec![(call.cell(position)?, Condition::TRUE)]);
    }
    let grid = call.maybe_absent_grid(position)?;
    let cells = grid.cells().ok_or_else(|| call.expected(position, "a grid"))?;
    let mut cells: Vec<_> = (0..).zip(cells).map(|(at, cell)| (cell, grid.presence(at))).collect();
    call.evaluator.spend(cells.len())?;
    cells.sort_unstable();
    Ok(cells)
}

/// The four sides of each cell, sorted, so that one which two of them share comes twice in a row.
fn sides_of_each(cells: &[(Cell, Condition)]) -> Vec<(Edge, Condition)> {
    let of_cell = |&(cell, present): &(Cell, Condition)| {
        cell.neighbors().map(move |next| (Edge::new(cell, next, EdgeKind::Border), present))
    };
    let mut sides: Vec<_> = cells.iter().flat_map(of_cell).collect();
    sides.sort_unstable_by_key(|side| side.0.cells());
    sides
}

/// Makes one of the equal things that come in a row, and drops it if it is then never there.
fn combined<T: PartialEq>(
    builder: &mut Builder,
    mut things: Vec<(T, Condition)>,
    combine: fn(&mut Builder, Condition, Condition) -> Condition,
) -> Vec<(T, Condition)> {
    things.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        if is_same {
            kept.1 = combine(builder, kept.1, later.1);
        }
        is_same
    });
    things.retain(|thing| thing.1 != Condition::FALSE);
    things
}

fn just_one(builder: &mut Builder, a: Condition, b: Condition) -> Condition {
    builder.same(a, !b)
}
