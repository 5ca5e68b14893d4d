//! The edges and corners of a board, and views of tables that are keyed by edges.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::read::moves;
use crate::compile::builtins::Call;
use crate::compile::builtins::grids::SIDES;
use crate::compile::fault::Outcome;
use crate::model::graphs::{Incidence, border_ends, cells_under, corner, parts};
use crate::model::{Cell, Collection, Edge, EdgeKind, Keys, Value};

pub fn link(call: &mut Call) -> Outcome<Value> {
    match (call.cell(0)?, call.cell(1)?) {
        (from, to) if from == to => Err(call.expected(1, "another cell")),
        (from, to) => Ok(Value::Edge(Edge::new(from, to, EdgeKind::Link))),
    }
}

pub fn links(call: &mut Call) -> Outcome<Value> {
    let cells = board(call, 0)?;
    let link = |(a, b): (u32, u32)| Edge::new(cells[a as usize], cells[b as usize], EdgeKind::Link);
    let links = moves(call, &cells, 0, 1)?.into_iter().map(link);
    call.keep(Collection::list(links.map(Value::Edge).collect()))
}

pub fn borders(call: &mut Call) -> Outcome<Value> {
    let mut borders = sides_of_each(&board(call, 0)?);
    borders.dedup();
    call.keep(Collection::list(borders.into_iter().map(Value::Edge).collect()))
}

pub fn perimeter(call: &mut Call) -> Outcome<Value> {
    let sides = sides_of_each(&board(call, 0)?);
    let unshared = sides.chunk_by(Edge::eq).filter(|same| same.len() == 1);
    call.keep(Collection::list(unshared.map(|same| Value::Edge(same[0])).collect()))
}

pub fn corners(call: &mut Call) -> Outcome<Value> {
    let cells = match *call.value(0) {
        Value::Edge(edge) if edge.kind == EdgeKind::Border => {
            return Ok(Value::list(border_ends(edge).map(Value::Cell)));
        }
        _ => board(call, 0)?,
    };
    let of_cell = |cell| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|by| corner(cell).shifted(by));
    let mut corners: Vec<Cell> = cells.into_iter().flat_map(of_cell).collect();
    corners.sort_unstable();
    corners.dedup();
    call.keep(Collection::list(corners.into_iter().map(Value::Cell).collect()))
}

pub fn sides(call: &mut Call) -> Outcome<Value> {
    let edges = edge_table(call, 0)?;
    let region = board(call, 1)?;
    let mut positions = look_up(&edges, |incidence| match region[..] {
        [cell] => incidence.with_part(&Value::Cell(cell)),
        _ => region.iter().flat_map(|&cell| incidence.with_part(&Value::Cell(cell))).collect(),
    });
    call.evaluator.spend(positions.len())?;
    if region.len() > 1 {
        positions.sort_unstable();
        let unshared = positions.chunk_by(usize::eq).filter(|same| same.len() == 1);
        positions = unshared.map(|same| same[0]).collect();
    }
    call.keep(edges.select(&positions))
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
        let length = |key: &Value| Some(cells_under(key.as_edge()?).len());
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
        key if !key.is_known() => Err(call.expected(vertex, "a vertex")),
        key => Ok(look_up(edges, |incidence| incidence.with_end(key))),
    }
}

/// A collection whose keys are edges or pairs. A list of them serves as the table of themselves.
pub fn edge_table(call: &mut Call, position: usize) -> Outcome<Arc<Collection>> {
    let edges = call.collection(position)?;
    let is_edge = |value: &Value| parts(value).is_some();
    match edges.keys() {
        Keys::Listed(list) if list.keys().first().is_none_or(is_edge) => Ok(edges),
        Keys::Positions if edges.items().iter().all(is_edge) => {
            call.evaluator.spend(edges.len())?;
            let items = edges.items().to_vec();
            let presence = (0..items.len()).map(|at| edges.presence(at)).collect();
            let table = Collection::table(Keys::listed(items.clone()), items);
            Ok(Arc::new(table.with_presence(presence)))
        }
        _ => Err(call.expected(position, "edges, or a table keyed by edges")),
    }
}

/// The cells that share a side with a cell that is not among them.
pub fn rim(cells: &[Cell]) -> impl Iterator<Item = Cell> {
    let all: FxHashSet<Cell> = cells.iter().copied().collect();
    let is_exposed = move |cell: &Cell| SIDES.iter().any(|&by| !all.contains(&cell.shifted(by)));
    cells.iter().copied().filter(is_exposed)
}

/// The positions that a lookup finds in a table of edges.
fn look_up(edges: &Collection, find: impl FnOnce(&Incidence) -> Vec<usize>) -> Vec<usize> {
    if let Keys::Listed(list) = edges.keys() { find(list.incidence()) } else { Vec::new() }
}

/// One cell, or the cells of a grid, blank or not, or of a list: each once, in reading order.
fn board(call: &mut Call, position: usize) -> Outcome<Vec<Cell>> {
    if let Value::Cell(_) | Value::Choice(_) = call.value(position) {
        return Ok(vec![call.cell(position)?]);
    }
    call.whole_collection(position)?;
    let cells = call.grid(position)?.cells();
    let mut cells = cells.ok_or_else(|| call.expected(position, "a grid"))?;
    call.evaluator.spend(cells.len())?;
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// The four sides of each cell, sorted, so that one which two of them share comes twice in a row.
fn sides_of_each(cells: &[Cell]) -> Vec<Edge> {
    let of_cell = |&cell: &Cell| {
        SIDES.iter().map(move |&offset| Edge::new(cell, cell.shifted(offset), EdgeKind::Border))
    };
    let mut sides: Vec<Edge> = cells.iter().flat_map(of_cell).collect();
    sides.sort_unstable_by_key(|side| side.cells());
    sides
}
