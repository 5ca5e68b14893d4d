//! Conditions on a whole graph, and the inside of a loop.

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::{edge_table, rim};
use super::read::{Graph, chosen_keys, possible_keys};
use crate::compile::builtins::Call;
use crate::compile::fault::{Fault, Outcome};
use crate::model::graphs::{Native, parts};
use crate::model::{
    Builder, Cell, Collection, Condition, EdgeKind, Global, Keys, Node, Rectangle, Size, Subgraph,
    Value,
};

pub fn connected(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::read(call, 0, 1)?;
    Ok(native(call, in_one_piece(graph)).into())
}

pub fn connected_to(call: &mut Call) -> Outcome<Value> {
    let graph = Graph::read(call, 0, 2)?;
    let anchors = match call.value(1) {
        Value::Collection(_) | Value::Type(_) | Value::Piece(_) => chosen_keys(call, 1)?,
        anchor => possible_keys(call, 1, anchor)?,
    };
    let graph = with_hub(graph, anchors);
    Ok(native(call, Native::Connected { graph, cells: Box::default() }).into())
}

pub fn connected_to_outside(call: &mut Call) -> Outcome<Value> {
    let (graph, grid) = (Graph::read(call, 0, 1)?, call.collection(0)?);
    let cells: Option<Vec<Cell>> = graph.keys.iter().map(Value::as_cell).collect();
    let cells = cells.ok_or_else(|| call.expected(0, "cells, or a grid of conditions"))?;
    let exposed: Vec<Cell> = match grid.cells().filter(|_| *grid.keys() != Keys::Positions) {
        Some(board) => rim(&board).collect(),
        None => {
            let Size { height, width } = Size::around(cells.iter().copied());
            let is_inner = |line: i16, lines: u16| line > 0 && (line as u16) + 1 < lines;
            let is_exposed =
                |cell: &Cell| !is_inner(cell.row, height) || !is_inner(cell.col, width);
            cells.into_iter().filter(is_exposed).collect()
        }
    };
    let anchors = exposed.into_iter().map(|cell| (Value::Cell(cell), Condition::TRUE));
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
    let crossings = match Plane::of(call, &graph)? {
        Some(plane) => plane.crossings(),
        None => Box::default(),
    };
    Ok(native(call, Native::Loop { graph: graph.subgraph, crossings }).into())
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
    for pair in call.whole_collection(1)?.items().iter().filter(|pair| !pair.is_blank()) {
        let keys = parts(pair).ok_or_else(|| call.wrong_member(1, "known pairs of ends", pair))?;
        if let Some(twice) = keys.iter().find(|&key| !seen.insert(key.clone())) {
            let fault = Fault::undefined(format!("{} is listed twice as an end", twice.quoted()));
            return Err(call.blame(1, fault.help("paths share no vertex")));
        }
        ends.push(keys.map(|key| graph.vertex_or_new(key)));
    }
    Ok(native(call, Native::Paths { graph: graph.subgraph, ends: ends.into() }).into())
}

pub fn inside(call: &mut Call) -> Outcome<Value> {
    let edges = edge_table(call, 0)?;
    let graph = Graph::of_edges(call, 0)?;
    let plane = Plane::of(call, &graph)?
        .ok_or_else(|| call.expected(0, "borders, or links between neighbours"))?;
    let is_border =
        |(key, _): (Value, _)| key.as_edge().is_some_and(|e| e.kind == EdgeKind::Border);
    // Borders run between corners and enclose cells; links run between cells and enclose corners.
    let (growth, shift) = if edges.entries().any(is_border) { (-1, 0) } else { (1, -1) };
    let Size { height, width } = plane.board();
    let [height, width] = [height, width].map(|side| side.saturating_add_signed(growth));
    let board = Size { height, width };
    call.evaluator.spend(board.area())?;
    let squares = board.whole().cells().map(|key| plane.is_inside(key.shifted((shift, shift))));
    call.keep(Collection::grid(board, squares.map(Value::from).collect()))
}

fn native(call: &mut Call, native: Native) -> Condition {
    call.global(Global::Graphs(native))
}

fn in_one_piece(graph: Graph) -> Native {
    let cells: Option<_> = graph.keys.iter().map(Value::as_cell).collect();
    Native::Connected { graph: graph.subgraph, cells: cells.unwrap_or_default() }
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

/// Whether an edge and both its ends are chosen.
fn joins(
    builder: &mut Builder,
    vertices: &[Condition],
    (a, b, chosen): (u32, u32, Condition),
) -> Condition {
    let ends = [a, b].map(|end| vertices[end as usize]);
    let needed =
        ends.map(|end| if is_implied(builder, end, chosen) { Condition::TRUE } else { end });
    let both = builder.and(needed[0], needed[1]);
    builder.and(chosen, both)
}

/// Whether a vertex is plainly chosen with an edge: it is defined as that or some other being so.
fn is_implied(builder: &Builder, vertex: Condition, edge: Condition) -> bool {
    let is_among = |parts: &[Condition]| parts.binary_search(&!edge).is_ok();
    vertex == edge
        || vertex.is_negated()
            && matches!(builder.node(vertex.node()), Node::All(parts) if is_among(parts))
}

/// A graph whose edges are unit steps between cells. They enclose squares, each named by the vertex
/// at its top left.
struct Plane {
    extent: Rectangle,
    /// By square: whether an odd number of edges lie straight above it.
    inside: Vec<Condition>,
    /// By square: whether its left side is an edge.
    left_sides: Vec<Condition>,
}

impl Plane {
    fn of(call: &mut Call, graph: &Graph) -> Outcome<Option<Plane>> {
        let cells: Option<Vec<Cell>> = graph.keys.iter().map(Value::as_cell).collect();
        let Some(cells) = cells else { return Ok(None) };
        let extent = Rectangle::around(cells.iter().copied()).unwrap_or(Size::default().whole());
        call.evaluator.spend(extent.size.area())?;
        let builder = call.builder();
        let mut inside = vec![Condition::FALSE; extent.size.area()];
        let mut left_sides = inside.clone();
        for &edge in &graph.subgraph.edges {
            let (a, b) = (cells[edge.0 as usize], cells[edge.1 as usize]);
            let sides = match (a.row.abs_diff(b.row), a.col.abs_diff(b.col)) {
                (0, 1) => &mut inside,
                (1, 0) => &mut left_sides,
                _ => return Ok(None),
            };
            let Some(square) = extent.position(a.min(b)) else { return Ok(None) };
            let joins = joins(builder, &graph.subgraph.vertices, edge);
            sides[square] = builder.same(sides[square], !joins);
        }
        let width = usize::from(extent.size.width);
        for square in width..inside.len() {
            inside[square] = builder.same(inside[square], !inside[square - width]);
        }
        Ok(Some(Plane { extent, inside, left_sides }))
    }

    fn is_inside(&self, square: Cell) -> Condition {
        self.extent.position(square).map_or(Condition::FALSE, |at| self.inside[at])
    }

    /// What a closed line adds to the definition of `inside`: it changes across each left side too,
    /// and nothing below the lowest edges is inside.
    fn crossings(&self) -> Box<[[Condition; 3]]> {
        let crossing = |(square, &side): (Cell, &Condition)| {
            let is_lowest = self.extent.position(square.shifted((1, 0))).is_none();
            match is_lowest {
                true => [Condition::FALSE, self.is_inside(square), Condition::FALSE],
                false => [side, self.is_inside(square), self.is_inside(square.shifted((0, -1)))],
            }
        };
        self.extent.cells().zip(&self.left_sides).map(crossing).collect()
    }

    /// The board of the vertices.
    fn board(&self) -> Size {
        let last = self.extent.size.area().checked_sub(1);
        Size::around(last.map(|last| self.extent.cell_at(last)))
    }
}
