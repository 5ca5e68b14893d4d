//! Lowers loops, and the degrees of any line. An edge's literal says that it joins its ends.

use crate::engine::{Engine, Lit};
use crate::lower::{Lowering, Made};
use crate::model::Node;
use crate::propagators::graphs::{Connected, Graph, OneCycle};
use crate::value::Condition;

/// Up to this many edges at a vertex, its degree is spelt out in clauses.
pub const MOST_SPELT_EDGES: usize = 6;

pub fn require_loop(lowering: &mut Lowering<'_>, graph: Graph) {
    if is_lopsided(&lowering.engine, &graph) {
        return lowering.engine.add_clause([Lit::FALSE]);
    }
    lowering.engine.add_clause(graph.vertices.iter().copied());
    (0..graph.vertex_count()).for_each(|vertex| require_passage(lowering, &graph, vertex));
    // Without this, a split could be refuted only by trying every loop on one side of it.
    Connected::post_redundant(&mut lowering.engine, graph.clone());
    OneCycle::post(&mut lowering.engine, graph);
}

/// Whether every edge joins two colours, and more of one must be chosen than can be of the other.
/// A loop has as many of each, which a search takes exponentially long to find out.
fn is_lopsided(engine: &Engine, graph: &Graph) -> bool {
    let mut colours: Vec<Option<bool>> = vec![None; graph.vertices.len()];
    let (mut chosen, mut possible) = ([0; 2], [0; 2]);
    let mut pending = Vec::new();
    for start in 0..graph.vertex_count() {
        pending.push((start, colours[start as usize].unwrap_or(false)));
        while let Some((vertex, colour)) = pending.pop() {
            match colours[vertex as usize].replace(colour) {
                Some(earlier) if earlier == colour => continue,
                Some(_) => return false,
                None => pending.extend(graph.arcs(vertex).iter().map(|arc| (arc.to, !colour))),
            }
            chosen[usize::from(colour)] += usize::from(engine.is_true(graph.lit(vertex)));
            possible[usize::from(colour)] += usize::from(!engine.is_false(graph.lit(vertex)));
        }
    }
    chosen[0] > possible[1] || chosen[1] > possible[0]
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

/// A vertex that is chosen has two edges.
pub fn require_passage(lowering: &mut Lowering<'_>, graph: &Graph, vertex: u32) {
    if lowering.engine.is_interrupted() {
        return;
    }

    if graph.arcs(vertex).len() <= MOST_SPELT_EDGES {
        return spell_passage(&mut lowering.engine, graph, vertex);
    }
    let edges = edges_at(graph, vertex);
    lowering.require_count(&edges, 0, 2);
    lowering.under(graph.lit(vertex), |lowering| lowering.require_count(&edges, 2, usize::MAX));
}

/// As [`require_passage`], for a vertex with few edges.
pub fn spell_passage(engine: &mut Engine, graph: &Graph, vertex: u32) {
    let (arcs, chosen) = (graph.arcs(vertex), graph.lit(vertex));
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

pub fn edges_at(graph: &Graph, vertex: u32) -> Vec<Lit> {
    graph.arcs(vertex).iter().map(|arc| arc.lit).collect()
}
