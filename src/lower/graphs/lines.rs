//! Lowers loops and paths. In these graphs an edge's literal says that it joins its ends.

use crate::engine::Lit;
use crate::lower::{Lowering, Made};
use crate::model::{Condition, Node};
use crate::propagators::graphs::{Acyclic, Connected, Graph, OneCycle};

/// Up to this many edges at a vertex, its degree is spelt out in clauses.
const MOST_SPELT_EDGES: usize = 6;

pub fn require_loop(lowering: &mut Lowering<'_>, graph: Graph) {
    lowering.engine.add_clause(graph.vertices.iter().copied());
    (0..graph.vertex_count()).for_each(|vertex| require_passage(lowering, &graph, vertex));
    // Without this, a split could be refuted only by trying every loop on one side of it.
    Connected::post_redundant(&mut lowering.engine, graph.clone());
    OneCycle::post(&mut lowering.engine, graph);
}

/// If some rule asks what is inside a loop, lets that spread across every edge. For the loop alone
/// it costs about as much as it saves.
pub fn require_crossings(lowering: &mut Lowering<'_>, crossings: &[[Condition; 3]]) {
    let is_asked = |&[_, inside, _]: &[Condition; 3]| {
        matches!(lowering.model.node(inside.node()), Node::Same(..))
            && !matches!(lowering.made[inside.node().index()], Made::Nothing)
    };
    if !crossings.iter().any(is_asked) {
        return;
    }
    for crossing in crossings {
        let [a, b, c] = crossing.map(|condition| lowering.lit(condition));
        for clause in [[!a, !b, !c], [!a, b, c], [a, !b, c], [a, b, !c]] {
            lowering.engine.add_clause(clause);
        }
    }
}

/// Each chosen vertex takes the colour of one pair of ends, and edges join equal colours.
pub fn require_paths(lowering: &mut Lowering<'_>, graph: Graph, ends: &[[u32; 2]]) {
    let mut end_colours = vec![None; graph.vertices.len()];
    for (colour, pair) in ends.iter().enumerate() {
        pair.iter().for_each(|&end| end_colours[end as usize] = Some(colour));
    }
    let mut colours: Vec<Vec<Lit>> = Vec::with_capacity(end_colours.len());
    for (vertex, own) in (0..).zip(end_colours) {
        if let Some(own) = own {
            lowering.engine.add_exactly_one(&edges_at(&graph, vertex));
            colours.push((0..ends.len()).map(|colour| Lit::from(colour == own)).collect());
        } else {
            require_passage(lowering, &graph, vertex);
            let lits = lowering.engine.new_lits(ends.len());
            lowering.engine.add_exactly_one(&[&lits[..], &[!graph.lit(vertex)]].concat());
            colours.push(lits);
        }
    }
    for &(a, b, joins) in &graph.edges {
        for (&a, &b) in colours[a as usize].iter().zip(&colours[b as usize]) {
            lowering.engine.add_clause([!joins, !a, b]);
            lowering.engine.add_clause([!joins, a, !b]);
        }
    }
    Acyclic::post(&mut lowering.engine, graph);
}

/// A vertex that is chosen has two edges.
fn require_passage(lowering: &mut Lowering<'_>, graph: &Graph, vertex: u32) {
    let (arcs, chosen) = (graph.arcs(vertex), graph.lit(vertex));
    if arcs.len() > MOST_SPELT_EDGES {
        let edges = edges_at(graph, vertex);
        lowering.require_count(&edges, 0, 2);
        return lowering.under(chosen, |lowering| lowering.require_count(&edges, 2, usize::MAX));
    }
    let engine = &mut lowering.engine;
    if arcs.is_empty() {
        engine.add_clause([!chosen]);
    }
    for (first, arc) in arcs.iter().enumerate() {
        let others = arcs[..first].iter().chain(&arcs[first + 1..]);
        engine.add_clause(others.map(|other| other.lit).chain([!chosen]));
        for (second, other) in arcs[..first].iter().enumerate() {
            for third in &arcs[..second] {
                engine.add_clause([!arc.lit, !other.lit, !third.lit]);
            }
        }
    }
}

fn edges_at(graph: &Graph, vertex: u32) -> Vec<Lit> {
    graph.arcs(vertex).iter().map(|arc| arc.lit).collect()
}
