//! Conditions on a whole graph.

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::rim;
use super::plane::Plane;
use super::read::{Graph, chosen_keys, joins, merged, possible_keys};
use crate::board::{Board, Cell, Rectangle, Size};
use crate::compile::builtins::Call;
use crate::compile::evaluate::may_be_collection;
use crate::compile::fault::{Fault, Outcome};
use crate::model::graphs::Native;
use crate::model::{Builder, Global};
use crate::value::incidence::parts;
use crate::value::{Condition, Keys, Subgraph, Value};

pub fn connected(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::read(call, 0, 1)?;
    Ok(native(call, in_one_piece(graph)).into())
}

pub fn connected_to(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::read(call, 0, 2)?;
    let anchors = match call.value(1) {
        Value::Collection(_) | Value::Type(_) | Value::Piece(_) => chosen_keys(call, 1)?,
        anchor @ Value::Choice(_) if may_be_collection(anchor) => {
            return Err(call.expected(1, "anchors"));
        }
        anchor => possible_keys(call, 1, anchor)?,
    };
    let graph = with_hub(graph, anchors);
    Ok(native(call, Native::Connected { graph, cells: Box::default() }).into())
}

pub fn connected_to_outside(call: &mut Call) -> Outcome<Value> {
    let (graph, table) = (Graph::read(call, 0, 1)?, call.maybe_absent_table(0)?);
    let cells: Option<Vec<Cell>> = graph.keys.iter().map(Value::as_cell).collect();
    let cells = cells.ok_or_else(|| call.expected(0, "cells, or a grid of conditions"))?;
    let board = Board::around(cells.iter().copied());
    let is_off_board = |cell: Cell| !board.contains(cell);
    let is_on_frame = |cell: &Cell| cell.neighbors().any(is_off_board);
    let exposed = if *table.keys() != Keys::Positions && table.cells().is_some() {
        let grid = call.maybe_absent_grid(0)?;
        rim(call.builder(), &grid)
    } else {
        let sure = cells.iter().zip(&graph.subgraph.vertices);
        let sure =
            sure.filter(|&(cell, &chosen)| chosen == Condition::TRUE || !cell.board.is_empty());
        if Size::around(sure.map(|each| *each.0)) != board.bounds() {
            return Err(call
                .blame(0, Fault::must_be_known("the edge of the board"))
                .help("take the cells from a grid, as in [c for c in cells(g) if …]"));
        }
        cells.iter().filter(|cell| is_on_frame(cell)).map(|&cell| (cell, Condition::TRUE)).collect()
    };
    if board.is_flat_square()
        && exposed.iter().all(|each| is_on_frame(&each.0))
        && !cells.into_iter().any(is_off_board)
    {
        call.evaluator.spend(8 * usize::from(board.size.height + board.size.width))?;
        return Ok(native(call, in_one_piece(with_frame(graph, board.whole()))).into());
    }
    let anchors = exposed.into_iter().map(|(cell, is_exposed)| (Value::Cell(cell), is_exposed));
    let graph = with_hub(graph, anchors);
    Ok(native(call, Native::Connected { graph, cells: Box::default() }).into())
}

pub fn acyclic(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::read(call, 0, 1)?.subgraph;
    Ok(native(call, Native::Acyclic(graph)).into())
}

pub fn tree(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::read(call, 0, 1)?;
    let parts = [Native::Acyclic(graph.subgraph.clone()), in_one_piece(graph)];
    let parts = parts.map(|part| native(call, part));
    Ok(call.builder().all(parts).into())
}

pub fn one_loop(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::read(call, 0, 1)?;
    let is_planar = |plane: &Plane| !plane.wraps();
    let crossings = Plane::of(call, &graph)?.filter(is_planar).map(|plane| plane.crossings());
    let crossings = crossings.unwrap_or_default();
    Ok(native(call, Native::Loop { graph: graph.subgraph, crossings }).into())
}

/// Its edges are the vertices of a graph that must be connected. Two of them are joined where they
/// meet alone, or run straight on.
pub fn crossing_loop(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::of_edges(call, 0)?;
    let cells: Option<Vec<Cell>> = graph.keys.iter().map(Value::as_cell).collect();
    let cells = cells.ok_or_else(|| call.expected(0, "links or borders"))?;
    let edges = merged(call.builder(), graph.subgraph.edges);
    call.evaluator.spend(32 * edges.len())?;
    let mut meetings = vec![Vec::new(); cells.len()];
    for (edge, &(a, b, _)) in (0..).zip(&edges) {
        meetings[a as usize].push((edge, cells[b as usize]));
        meetings[b as usize].push((edge, cells[a as usize]));
    }
    let vertices: Vec<Condition> = edges.iter().map(|edge| edge.2).collect();
    let (builder, mut arcs) = (call.builder(), Vec::new());
    let mut parts = vec![builder.any(vertices.iter().copied())];
    for (cell, meeting) in cells.iter().zip(meetings) {
        let degree =
            builder.count(meeting.iter().map(|&(edge, _): &(u32, _)| vertices[edge as usize]));
        let is_bend = builder.equals(degree, 2);
        for &(edge, from) in &meeting {
            let onward =
                meeting.iter().find(|other| cell.is_between(from, other.1)).map(|other| other.0);
            let goes_on =
                builder.or(is_bend, onward.map_or(Condition::FALSE, |it| vertices[it as usize]));
            parts.push(builder.implies(vertices[edge as usize], goes_on));
            let joins = |other| if Some(other) == onward { Condition::TRUE } else { is_bend };
            arcs.extend(
                meeting.iter().filter(|it| it.0 > edge).map(|it| (edge, it.0, joins(it.0))),
            );
        }
    }
    let graph = Subgraph { vertices, edges: arcs };
    parts.push(native(call, Native::Connected { graph, cells: Box::default() }));
    Ok(call.builder().all(parts).into())
}

/// A path is a loop through one more vertex, which is joined to its two ends.
pub fn one_path(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::read(call, 0, 3)?;
    let mut given = Vec::new();
    for position in [1, 2] {
        if let Some(end) = call.optional(position) {
            given.push(possible_keys(call, position, end)?);
        }
    }
    let mut parts = Vec::new();
    let spokes = if given.len() == 2 {
        given.concat()
    } else {
        let spokes = loose_ends(call.builder(), &graph);
        let is_end: FxHashMap<&Value, Condition> =
            spokes.iter().rev().map(|(key, is_end)| (key, *is_end)).collect();
        for options in given {
            let fit = |(key, is_it): (Value, Condition)| {
                Some(call.builder().and(is_it, *is_end.get(&key)?))
            };
            let fits: Vec<Condition> = options.into_iter().filter_map(fit).collect();
            parts.push(call.builder().any(fits));
        }
        spokes
    };
    let graph = with_hub(graph, spokes);
    parts.push(native(call, Native::Loop { graph, crossings: Box::default() }));
    Ok(call.builder().all(parts).into())
}

pub fn paths(call: &mut Call) -> Outcome<Value> {
    let mut graph = Graph::read(call, 0, 2)?;
    let (mut ends, mut seen) = (Vec::new(), FxHashSet::default());
    for pair in call.list(1)?.items().iter().filter(|pair| !pair.is_blank()) {
        let keys = parts(pair).ok_or_else(|| call.wrong_member(1, "known pairs of ends", pair))?;
        if let Some(twice) = keys.iter().find(|&key| !seen.insert(key.clone())) {
            let fault = Fault::undefined(format!("{} is listed twice as an end", twice.quoted()));
            return Err(call.blame(1, fault.help("paths share no vertex")));
        }
        ends.push(keys.map(|key| graph.vertex_or_new(key)));
    }
    // Each path has its own clauses at every edge.
    call.evaluator.spend(ends.len().saturating_mul(graph.subgraph.edges.len() * 32))?;
    let (cells, ends) = (flat_squares(&graph), ends.into());
    Ok(native(call, Native::Paths { graph: graph.subgraph, ends, cells }).into())
}

fn native(call: &mut Call, native: Native) -> Condition {
    call.global(Global::Graphs(native))
}

fn in_one_piece(graph: Graph) -> Native {
    Native::Connected { cells: flat_squares(&graph), graph: graph.subgraph }
}

/// The cell of each vertex, if they are all squares of a board that does not wrap.
fn flat_squares(graph: &Graph) -> Box<[Cell]> {
    let square = |key: &Value| key.as_cell().filter(|cell| cell.board.is_flat_square());
    graph.keys.iter().map(square).collect::<Option<_>>().unwrap_or_default()
}

/// The graph with a ring of chosen cells around its board. Unlike a hub, that keeps it on a grid.
fn with_frame(mut graph: Graph, board: Rectangle) -> Graph {
    let (height, width) = (board.size.height as i16, board.size.width as i16);
    let across = (-1..=width).flat_map(|col| [Cell::new(-1, col), Cell::new(height, col)]);
    let down = (0..height).flat_map(|row| [Cell::new(row, -1), Cell::new(row, width)]);
    for cell in across.chain(down) {
        let vertex = graph.vertex_or_new(Value::Cell(cell));
        graph.subgraph.vertices[vertex as usize] = Condition::TRUE;
        for next in cell.neighbors() {
            let neighbor = graph.vertex(&Value::Cell(next));
            graph.subgraph.edges.extend(neighbor.map(|other| (other, vertex, Condition::TRUE)));
        }
    }
    graph
}

/// The graph with one more vertex, which is joined to each of these keys when its condition holds.
fn with_hub(graph: Graph, spokes: impl IntoIterator<Item = (Value, Condition)>) -> Subgraph {
    let hub = graph.keys.len() as u32;
    let spoke = |(key, is_joined)| Some((graph.vertex(&key)?, hub, is_joined));
    let spokes: Vec<_> = spokes.into_iter().filter_map(spoke).collect();
    let mut subgraph = graph.subgraph;
    subgraph.vertices.push(Condition::TRUE);
    subgraph.edges.extend(spokes);
    subgraph
}

/// Each vertex twice: with whether it has at most one edge, and with whether it has none.
fn loose_ends(builder: &mut Builder, graph: &Graph) -> Vec<(Value, Condition)> {
    let Subgraph { vertices, edges } = &graph.subgraph;
    let mut meetings = vec![Vec::new(); vertices.len()];
    for &edge in edges {
        let joins = joins(builder, vertices, edge);
        [edge.0, edge.1].into_iter().for_each(|end| meetings[end as usize].push(joins));
    }
    let mut ends = Vec::new();
    for ((key, &chosen), meeting) in graph.keys.iter().zip(vertices).zip(meetings) {
        let (has_edge, degree) = (builder.any(meeting.clone()), builder.count(meeting));
        let has_few = builder.at_most(degree, 1);
        ends.extend([has_few, !has_edge].map(|test| (key.clone(), builder.and(chosen, test))));
    }
    ends
}
