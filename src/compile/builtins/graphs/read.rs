//! Reads an argument as a graph. Every word that takes a `graph` and a `by` reads them here.
//!
//! An argument *chooses* some keys: a table of conditions its keys, and a list its members.
//!
//! | It chooses | `by` | Vertices | Edges |
//! | --- | --- | --- | --- |
//! | Links or pairs | None | The ends of chosen edges | Those chosen |
//! | Borders | None | The corners at the ends of chosen edges | Those chosen |
//! | Cells | None, or a function | Those chosen | Between neighbours, or cells one move apart |
//! | Anything | Edges or pairs | Those chosen | Those that `by` chooses between them |

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::Cell;
use crate::compile::builtins::Call;
use crate::compile::fault::{Fault, Outcome, cells_in};
use crate::model::{Builder, Node};
use crate::value::incidence::{ends, parts};
use crate::value::{Collection, Condition, Keys, Subgraph, Value};

/// The two vertices of each edge, and when it is chosen.
pub type Edges = Vec<(u32, u32, Condition)>;

pub struct Graph {
    /// The key of each vertex.
    pub keys: Vec<Value>,
    pub subgraph: Subgraph,
    vertices: FxHashMap<Value, u32>,
}

impl Graph {
    /// Reads the argument at `position`, whose `by` argument, passed or not, is at `by`.
    pub fn read(call: &mut Call, position: usize, by: usize) -> Outcome<Graph> {
        let chosen = chosen_keys(call, position)?;
        let is_edge = |(key, _): &(Value, Condition)| parts(key).is_some();
        if call.optional(by).is_none() && chosen.first().is_some_and(is_edge) {
            return Graph::touched_by(call, position, chosen);
        }
        let mut graph = Graph::with_room(chosen.len());
        for (key, condition) in chosen {
            let vertex = graph.vertex_or_new(key) as usize;
            let known = &mut graph.subgraph.vertices[vertex];
            *known = call.builder().or(*known, condition);
        }
        graph.subgraph.edges = match call.optional(by) {
            None | Some(Value::Function(_)) => {
                let cell = |key: &Value| key.as_cell().ok_or_else(|| not_a_graph(call, position));
                let cells = graph.keys.iter().map(cell).collect::<Outcome<Vec<_>>>()?;
                moves(call, &cells, position, by)?
            }
            Some(Value::Choice(_)) => return Err(call.expected(by, "edges")),
            Some(_) => graph.listed_edges(call, by)?,
        };
        Ok(graph)
    }

    /// Reads an argument that must choose edges.
    pub fn of_edges(call: &mut Call, position: usize) -> Outcome<Graph> {
        let chosen = chosen_keys(call, position)?;
        Graph::touched_by(call, position, chosen)
    }

    pub fn vertex(&self, key: &Value) -> Option<u32> {
        self.vertices.get(key).copied()
    }

    /// The vertex with this key. A new one is not chosen.
    pub fn vertex_or_new(&mut self, key: Value) -> u32 {
        *self.vertices.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.subgraph.vertices.push(Condition::FALSE);
            self.keys.len() as u32 - 1
        })
    }

    fn with_room(vertices: usize) -> Graph {
        Graph {
            keys: Vec::with_capacity(vertices),
            subgraph: Subgraph { vertices: Vec::with_capacity(vertices), edges: Vec::new() },
            vertices: FxHashMap::with_capacity_and_hasher(vertices, Default::default()),
        }
    }

    fn touched_by(
        call: &mut Call,
        position: usize,
        edges: Vec<(Value, Condition)>,
    ) -> Outcome<Graph> {
        let mut graph = Graph::with_room(edges.len() * 2 / 3);
        let mut meetings = Vec::with_capacity(2 * edges.len());
        for (key, chosen) in edges {
            let ends = ends(&key).ok_or_else(|| match key {
                Value::Edge(_) => call.blame(
                    position,
                    Fault::mistake("the faces of cubes make no line")
                        .help("draw the line through the cubes, on `links`"),
                ),
                _ => call.wrong_member(position, "edges", &key),
            })?;
            let [a, b] = ends.map(|end| graph.vertex_or_new(end));
            graph.subgraph.edges.push((a, b, chosen));
            meetings.extend([(a, chosen), (b, chosen)]);
        }
        meetings.sort_unstable();
        for meeting in meetings.chunk_by(|a, b| a.0 == b.0) {
            let is_touched = call.builder().any(meeting.iter().map(|each| each.1));
            graph.subgraph.vertices[meeting[0].0 as usize] = is_touched;
        }
        Ok(graph)
    }

    fn listed_edges(&self, call: &mut Call, by: usize) -> Outcome<Edges> {
        let mut edges = Vec::new();
        for (key, chosen) in chosen_keys(call, by)? {
            let [a, b] =
                parts(&key).ok_or_else(|| call.wrong_member(by, "edges or pairs", &key))?;
            edges.extend(self.vertex(&a).zip(self.vertex(&b)).map(|(a, b)| (a, b, chosen)));
        }
        Ok(edges)
    }
}

/// Each key that an argument may choose, and when it does. A key may come more than once.
pub fn chosen_keys(call: &mut Call, position: usize) -> Outcome<Vec<(Value, Condition)>> {
    let collection = call.maybe_absent(position)?;
    let is_list = *collection.keys() == Keys::Positions;
    // The keys of a filtered list are running counts, which a list of cells never needs.
    let mut keys = Vec::new();
    let mut chosen = Vec::with_capacity(collection.len());
    for entry in call.entries(position)? {
        let condition = match entry.value.as_condition() {
            None if is_list && entry.value.is_known() => None,
            None => call.evaluator.condition(&entry.value).ok(),
            plain => plain,
        };
        match (condition, &entry.value) {
            (Some(holds), _) => {
                let holds = call.builder().and(entry.present, holds);
                if keys.is_empty() {
                    keys = call.evaluator.keys_of(&collection)?;
                }
                match &keys[entry.position] {
                    key if key.is_known() => chosen.push((key.clone(), holds)),
                    key => {
                        call.needs_defined(key, entry.present);
                        for (key, is_it) in possible_keys(call, position, key)? {
                            chosen.push((key, call.builder().and(holds, is_it)));
                        }
                    }
                }
            }
            (None, member) if !is_list && *member != collection.key(entry.position) => {
                return Err(call
                    .wrong_member(position, "conditions", member)
                    .help("say which keys count, as in [c for c, x in g if x == 3]"));
            }
            (None, member) => {
                call.needs_defined(member, entry.present);
                for (key, is_it) in possible_keys(call, position, member)? {
                    chosen.push((key, call.builder().and(entry.present, is_it)));
                }
            }
        }
    }
    Ok(chosen)
}

/// Each known value other than blank that a value may turn out to be, and when it does.
pub fn possible_keys(
    call: &mut Call,
    position: usize,
    value: &Value,
) -> Outcome<Vec<(Value, Condition)>> {
    let mut keys = call.possible_values(position, value)?;
    keys.retain(|key| !key.0.is_blank());
    Ok(keys)
}

/// Every two of these cells that may be one move apart, either way, as sorted positions, and when
/// they are if both are there. The function at `by` gives the moves on the board at `board`;
/// without it they go to neighbours.
pub fn moves(call: &mut Call, cells: &[Cell], board: usize, by: usize) -> Outcome<Edges> {
    let positions: FxHashMap<Cell, u32> = cells.iter().copied().zip(0..).collect();
    let mut edges = Vec::with_capacity(2 * cells.len());
    let mut add = |from: u32, to: Cell, when: Condition| {
        let to = positions.get(&to).filter(|&&to| to != from);
        edges.extend(to.map(|&to| (from.min(to), from.max(to), when)));
    };
    if call.optional(by).is_some() {
        let board = board_of_moves(call, board)?;
        for (from, &cell) in (0..).zip(cells) {
            let reached = moves_from(call, by, &board, cell)?;
            call.evaluator.spend(reached.len())?;
            reached.into_iter().for_each(|(to, when)| add(from, to, when));
        }
    } else {
        for (from, &cell) in (0..).zip(cells) {
            for next in cell.neighbors().filter(|&next| next > cell) {
                add(from, next, Condition::TRUE);
            }
        }
    }
    Ok(merged(call.builder(), edges))
}

/// The edges sorted, with those between the same two vertices made one.
pub fn merged(builder: &mut Builder, mut edges: Edges) -> Edges {
    edges.sort_unstable();
    edges.dedup_by(|later, kept| {
        let is_same = (later.0, later.1) == (kept.0, kept.1);
        if is_same {
            kept.2 = builder.or(kept.2, later.2);
        }
        is_same
    });
    edges
}

/// Whether an edge and both its ends are chosen.
pub fn joins(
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

/// The grid that a function of moves is given: the argument itself, or the table of its cells.
fn board_of_moves(call: &mut Call, position: usize) -> Outcome<Arc<Collection>> {
    if let Value::Cell(_) = call.value(position) {
        return Err(call.expected(position, "a grid or a list of cells"));
    }
    if *call.maybe_absent(position)?.keys() != Keys::Positions {
        return call.maybe_absent_grid(position);
    }
    let (cells, presence): (Vec<_>, _) = chosen_keys(call, position)?.into_iter().unzip();
    let table = Collection::table(Keys::compact(cells.clone()), cells).with_presence(presence);
    call.evaluator.without_repeats(Arc::new(table))
}

/// The cells that the function at `by` gives, each with when it does if the board has that cell.
pub fn moves_from(
    call: &mut Call,
    by: usize,
    board: &Arc<Collection>,
    from: Cell,
) -> Outcome<Vec<(Cell, Condition)>> {
    let reached = &call.apply(by, &[Value::Collection(board.clone()), Value::Cell(from)])?;
    let cells = cells_in(reached);
    match reached {
        Value::Collection(view) if view.len() == cells.len() => {
            let when =
                |(position, cell)| match (view.presence(position), board.position_of_cell(cell)) {
                    (present, Some(at)) if present == board.presence(at) => (cell, Condition::TRUE),
                    (present, _) => (cell, present),
                };
            Ok(cells.into_iter().enumerate().map(when).collect())
        }
        _ => Err(call.blame(by, Fault::expected("this function to give known cells", reached))),
    }
}

fn not_a_graph(call: &Call, position: usize) -> Fault {
    call.expected(position, "cells or edges, or conditions keyed by them")
        .help("for vertices that are not cells, list the pairs that are joined: `by: roads`")
}
