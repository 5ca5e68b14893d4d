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

use crate::compile::builtins::Call;
use crate::compile::fault::{Fault, Outcome, cells_in};
use crate::model::graphs::{ends, parts};
use crate::model::{Builder, Cell, Collection, Condition, Keys, Node, Subgraph, Value};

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
                let pairs = moves(call, &cells, position, by)?;
                pairs.into_iter().map(|(a, b)| (a, b, Condition::TRUE)).collect()
            }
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
            let ends = ends(&key).ok_or_else(|| call.wrong_member(position, "edges", &key))?;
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

    fn listed_edges(&self, call: &mut Call, by: usize) -> Outcome<Vec<(u32, u32, Condition)>> {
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
    let collection = call.collection(position)?;
    let is_list = *collection.keys() == Keys::Positions;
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
                chosen.push((collection.key(entry.position), holds));
            }
            (None, member) if !is_list && *member != collection.key(entry.position) => {
                return Err(call
                    .wrong_member(position, "conditions", member)
                    .help("say which keys count, as in [c for c, x in g if x == 3]"));
            }
            (None, member) => {
                for (key, is_it) in possible_keys(call, position, member)? {
                    chosen.push((key, call.builder().and(entry.present, is_it)));
                }
            }
        }
    }
    Ok(chosen)
}

/// Each known value that a value may turn out to be, and when it does.
pub fn possible_keys(
    call: &mut Call,
    position: usize,
    value: &Value,
) -> Outcome<Vec<(Value, Condition)>> {
    let options = match value {
        _ if value.is_known() => return Ok(vec![(value.clone(), Condition::TRUE)]),
        Value::Choice(choice) if choice.options.is_known() => {
            let mut options = choice.options.items().to_vec();
            options.retain(|option| !option.is_blank());
            crate::compile::evaluate::keep_first_of_each(&mut options);
            options
        }
        Value::Number(number) => {
            let (min, max) = call.builder().bounds(number.term);
            call.evaluator.spend((max.abs_diff(min) as usize).saturating_mul(16))?;
            (min..=max).map(Value::Int).collect()
        }
        _ => return Err(call.blame(position, Fault::must_be_known("each vertex and edge"))),
    };
    let with_condition =
        |option| Ok((Value::clone(&option), call.evaluator.equal(value, &option)?));
    options.into_iter().map(with_condition).collect()
}

/// Every two of these cells that are one move apart, either way, as sorted positions. The function
/// at `by` gives the moves on the board at `board`; without it they go to neighbours.
pub fn moves(call: &mut Call, cells: &[Cell], board: usize, by: usize) -> Outcome<Vec<(u32, u32)>> {
    let positions: FxHashMap<Cell, u32> = cells.iter().copied().zip(0..).collect();
    let mut pairs = Vec::with_capacity(2 * cells.len());
    let mut add = |from: u32, to: Cell| {
        let to = positions.get(&to).filter(|&&to| to != from);
        pairs.extend(to.map(|&to| (from.min(to), from.max(to))));
    };
    if let Some(function) = call.optional(by) {
        let board = Value::Collection(whole_board(call, cells, board)?);
        for (from, &cell) in (0..).zip(cells) {
            let reached = call
                .evaluator
                .apply(function, &[board.clone(), Value::Cell(cell)], call.site)
                .and_then(|reached| known_cells(&reached));
            let reached = reached.map_err(|fault| call.blame(by, fault))?;
            call.evaluator.spend(reached.len())?;
            reached.into_iter().for_each(|to| add(from, to));
        }
    } else {
        for (from, &cell) in (0..).zip(cells) {
            [(0, 1), (1, 0)].into_iter().for_each(|offset| add(from, cell.shifted(offset)));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    Ok(pairs)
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

/// The grid that a function of moves is given: the argument itself, if that has all its members.
fn whole_board(call: &mut Call, cells: &[Cell], position: usize) -> Outcome<Arc<Collection>> {
    let argument = call.collection(position)?;
    if *argument.keys() != Keys::Positions && !argument.may_lack_members() {
        return Ok(argument);
    }
    let cells: Vec<Value> = cells.iter().copied().map(Value::Cell).collect();
    Ok(Arc::new(Collection::table(Keys::compact(cells.clone()), cells)))
}

pub fn known_cells(reached: &Value) -> Outcome<Vec<Cell>> {
    let cells = cells_in(reached);
    match reached {
        Value::Collection(collection) if collection.may_lack_members() => {
            Err(Fault::must_be_known("where a move leads"))
        }
        Value::Collection(collection) if collection.len() == cells.len() => Ok(cells),
        _ => Err(Fault::expected("this function to give cells", reached)),
    }
}

fn not_a_graph(call: &Call, position: usize) -> Fault {
    call.expected(position, "cells or edges, or conditions keyed by them")
        .help("for vertices that are not cells, list the pairs that are joined: `by: roads`")
}
