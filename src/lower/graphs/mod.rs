//! Lowers the native constraints on graphs.

mod denial;
mod lines;
mod paths;
mod sides;
mod slack;

use super::Lowering;
use crate::board::Cell;
use crate::engine::{IntVar, Lit};
use crate::model::Node;
use crate::model::graphs::Native;
use crate::propagators::graphs::{Acyclic, Connected, Graph};
use crate::value::{Condition, NodeId, Subgraph, Term};

const CLOCKWISE: [(i16, i16); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// What is gathered from the model's nodes, for [`finish`] to post.
#[derive(Default)]
pub struct State {
    /// The crossings of each loop, with the condition under which it is one.
    crossings: Vec<(Lit, Box<[[Condition; 3]]>)>,
}

/// Makes a condition hold, or fail if it is negatable, under `engine.condition()`.
pub fn require(lowering: &mut Lowering<'_>, _id: NodeId, native: &Native, holds: bool) {
    if let (Native::Connected { graph, cells }, true) = (native, holds) {
        return require_connected(lowering, graph, cells);
    }
    let graph = as_joined(lowering, native.graph());
    match (native, holds) {
        (Native::Acyclic(_), true) => Acyclic::post(&mut lowering.engine, graph),
        (Native::Loop { crossings, .. }, true) => {
            lowering.graphs.crossings.push((lowering.engine.condition(), crossings.clone()));
            lines::require_loop(lowering, graph);
        }
        (Native::Paths { ends, cells, .. }, _) => {
            paths::require_paths(lowering, graph, ends, cells)
        }
        (Native::Connected { .. }, _) => denial::require_split(lowering, &graph),
        (Native::Acyclic(_), false) => denial::require_cycle(lowering, &graph),
        (Native::Loop { .. }, false) => denial::require_no_loop(lowering, &graph),
    }
}

/// A literal that is exactly a condition, where there is a better one than [`require`] would give.
pub fn lit(_lowering: &mut Lowering<'_>, _id: NodeId, _native: &Native) -> Option<Lit> {
    None
}

pub fn int(_lowering: &mut Lowering<'_>, _term: Term, native: &Native) -> IntVar {
    unreachable!("{native:?} is a condition")
}

/// Runs once, after every constraint has been required.
pub fn finish(lowering: &mut Lowering<'_>) {
    for (condition, crossings) in std::mem::take(&mut lowering.graphs.crossings) {
        lowering.under(condition, |lowering| lines::require_crossings(lowering, &crossings));
    }
}

fn require_connected(lowering: &mut Lowering<'_>, graph: &Subgraph, cells: &[Cell]) {
    let graph = with_edges(lowering, graph, |lowering, (_, _, chosen)| lowering.lit(chosen));
    let turn = |from: u32, to: u32| {
        let (from, to) = (cells.get(from as usize)?, cells[to as usize]);
        CLOCKWISE.iter().position(|&offset| from.shifted(offset) == to)
    };
    // Plane, as long as no two arcs of a vertex go the same way.
    let is_plane = |vertex: u32| {
        let mut is_taken = [false; CLOCKWISE.len()];
        graph.arcs(vertex).iter().all(|arc| {
            let is_new = |turn: usize| !std::mem::replace(&mut is_taken[turn], true);
            arc.lit == Lit::TRUE && turn(vertex, arc.to).is_some_and(is_new)
        })
    };
    if (0..graph.vertex_count()).all(is_plane) {
        Connected::post_plane(&mut lowering.engine, graph, |a, b| turn(a, b).unwrap_or(0) as u8);
    } else {
        Connected::post(&mut lowering.engine, graph);
    }
}

/// The graph in which an edge's literal says that it and both its ends are chosen.
fn as_joined(lowering: &mut Lowering<'_>, graph: &Subgraph) -> Graph {
    with_edges(lowering, graph, |lowering, (a, b, chosen)| {
        let needed = [a, b].map(|end| graph.vertices[end as usize]).map(|end| {
            let is_implied = implies(lowering, chosen, end);
            if is_implied { Lit::TRUE } else { lowering.lit(end) }
        });
        match (lowering.lit(chosen), needed) {
            (lit, [Lit::TRUE, Lit::TRUE]) => lit,
            (lit, [a, b]) => lowering.all_of([lit, a, b]),
        }
    })
}

/// Leaves out the edges that are known not to join their ends.
fn with_edges(
    lowering: &mut Lowering<'_>,
    graph: &Subgraph,
    lit_of: impl Fn(&mut Lowering<'_>, (u32, u32, Condition)) -> Lit,
) -> Graph {
    let vertices = lowering.lits(graph.vertices.iter().copied());
    let mut edges = Vec::with_capacity(graph.edges.len());
    for &edge @ (a, b, _) in &graph.edges {
        let lit = lit_of(lowering, edge);
        let parts = [lit, vertices[a as usize], vertices[b as usize]];
        if !parts.iter().any(|&part| lowering.engine.is_false(part)) {
            edges.push((a, b, lit));
        }
    }
    Graph::new(vertices, edges)
}

/// Whether `conclusion` is `premise`, or a disjunction that lists it.
fn implies(lowering: &Lowering<'_>, premise: Condition, conclusion: Condition) -> bool {
    match lowering.model.node(conclusion.node()) {
        Node::All(parts) if conclusion.is_negated() && parts.binary_search(&!premise).is_ok() => {
            true
        }
        _ => premise == conclusion,
    }
}
