//! Vertex-disjoint paths: lowers paths between pairs of ends. An edge's literal says that it joins
//! its ends.
//!
//! Each chosen vertex takes the colour of one pair, and edges join equal colours. Most of the search
//! then goes into paths that meander, so a [`NestedProof`] tries to rule those out. A path that
//! runs next to itself has a shortcut, which leaves a vertex unused. So if no paths at all,
//! whatever the other rules say, can leave a vertex unused, then every solution uses all and has no
//! shortcut. That is far easier to refute, since only paths without shortcuts need be tried.

use super::lines::{MOST_SPELT_EDGES, edges_at, require_passage, spell_passage};
use crate::engine::{Engine, Lit};
use crate::lower::Lowering;
use crate::propagators::graphs::{Acyclic, Graph, NestedProof};

/// By vertex, and then by pair of ends: whether it is on their path.
type Colours = Vec<Vec<Lit>>;

pub fn require_paths(lowering: &mut Lowering<'_>, graph: Graph, ends: &[[u32; 2]]) {
    for vertex in inner_vertices(&graph, ends) {
        require_passage(lowering, &graph, vertex);
    }
    let engine = &mut lowering.engine;
    let Some(colours) = add_colours(engine, &graph, ends) else { return };
    if engine.techniques.shortcut_proof && is_simple_and_sparse(&graph) {
        let (layout, ends) = (graph.clone(), ends.to_vec());
        let pace = graph.edges.iter().map(|edge| edge.2).collect();
        let has_no_shortcut = NestedProof::post(engine, pace, move |second| {
            require_unused_vertex(second, &layout, &ends)
        });
        engine.under(has_no_shortcut, |engine| {
            reachable(&graph).for_each(|vertex| engine.add_clause([graph.lit(vertex)]));
            forbid_shortcuts(engine, &graph, &colours);
        });
    }
}

/// Everything but the degrees of the vertices that are not ends. `None` if interrupted.
fn add_colours(engine: &mut Engine, graph: &Graph, ends: &[[u32; 2]]) -> Option<Colours> {
    if !engine.claim(graph.vertices.len().saturating_mul(ends.len() * size_of::<Lit>())) {
        return None;
    }
    let mut colours = vec![Vec::new(); graph.vertices.len()];
    for (own, pair) in ends.iter().enumerate() {
        if engine.is_interrupted_after(ends.len()) {
            return None;
        }
        for &end in pair {
            engine.add_exactly_one(&edges_at(graph, end));
            colours[end as usize] =
                (0..ends.len()).map(|colour| Lit::from(colour == own)).collect();
        }
    }
    for vertex in inner_vertices(graph, ends) {
        let lits = engine.new_lits(ends.len());
        if engine.is_interrupted() {
            return None;
        }
        engine.add_exactly_one(&[&lits[..], &[!graph.lit(vertex)]].concat());
        colours[vertex as usize] = lits;
    }
    for &(a, b, joins) in &graph.edges {
        if engine.is_interrupted() {
            return None;
        }
        for (&a, &b) in colours[a as usize].iter().zip(&colours[b as usize]) {
            engine.add_clause([!joins, !a, b]);
            engine.add_clause([!joins, a, !b]);
        }
    }
    Acyclic::post(engine, graph.clone());
    Some(colours)
}

/// Neighbours on the same path are joined.
fn forbid_shortcuts(engine: &mut Engine, graph: &Graph, colours: &Colours) {
    for &(a, b, joins) in &graph.edges {
        if engine.is_interrupted() {
            return;
        }

        for (&a, &b) in colours[a as usize].iter().zip(&colours[b as usize]) {
            engine.add_clause([joins, !a, !b]);
        }
        // The shortest such case, three sides of a square, needs no colours.
        for before in graph.arcs(a).iter().filter(|arc| arc.to != b) {
            for after in graph.arcs(b).iter().filter(|arc| arc.to != a) {
                if edge_between(graph, before.to, after.to).is_some() {
                    engine.add_clause([!before.lit, !joins, !after.lit]);
                }
            }
        }
    }
}

/// States that paths leave a vertex unused. If any do, so do the shortest, and among those the ones
/// whose vertices have the highest numbers; so no detour through an unused vertex improves on them.
fn require_unused_vertex(engine: &mut Engine, layout: &Graph, ends: &[[u32; 2]]) {
    let edges = layout.edges.iter().map(|&(a, b, _)| (a, b, engine.new_lit())).collect();
    let graph = Graph::new(engine.new_lits(layout.vertices.len()), edges);
    for &(a, b, joins) in &graph.edges {
        [a, b].into_iter().for_each(|end| engine.add_clause([!joins, graph.lit(end)]));
    }
    inner_vertices(&graph, ends).for_each(|vertex| spell_passage(engine, &graph, vertex));
    let Some(colours) = add_colours(engine, &graph, ends) else { return };
    forbid_shortcuts(engine, &graph, &colours);
    engine.add_clause(reachable(&graph).map(|vertex| !graph.lit(vertex)));
    for spare in inner_vertices(&graph, ends) {
        if engine.is_interrupted() {
            return;
        }

        let arcs = graph.arcs(spare);
        for (place, a) in arcs.iter().enumerate() {
            for b in arcs[..place].iter().filter(|b| edge_between(&graph, a.to, b.to).is_none()) {
                forbid_detour(engine, &graph, &colours, [a.to, spare, b.to]);
            }
        }
    }
}

/// If `spare` is unused and `a` and `b` share a path, a vertex higher than `spare` is between them.
fn forbid_detour(engine: &mut Engine, graph: &Graph, colours: &Colours, [a, spare, b]: [u32; 3]) {
    let mut higher = Vec::new();
    for first in graph.arcs(a) {
        match edge_between(graph, first.to, b) {
            Some(second) if first.to < spare => {
                engine.add_clause([graph.lit(spare), !first.lit, !second]);
            }
            Some(_) if first.to > spare => higher.push(first.to),
            _ => {}
        }
    }
    for (colour, &a_has_it) in colours[a as usize].iter().enumerate() {
        let has_it = |vertex: u32| colours[vertex as usize][colour];
        let guards = higher.iter().map(|&between| has_it(between));
        engine.add_clause(guards.chain([graph.lit(spare), !a_has_it, !has_it(b)]));
    }
}

fn inner_vertices(graph: &Graph, ends: &[[u32; 2]]) -> impl Iterator<Item = u32> + use<> {
    let mut is_end = vec![false; graph.vertices.len()];
    ends.iter().flatten().for_each(|&end| is_end[end as usize] = true);
    (0..graph.vertex_count()).filter(move |&vertex| !is_end[vertex as usize])
}

fn reachable(graph: &Graph) -> impl Iterator<Item = u32> {
    (0..graph.vertex_count()).filter(|&vertex| !graph.arcs(vertex).is_empty())
}

fn edge_between(graph: &Graph, a: u32, b: u32) -> Option<Lit> {
    graph.arcs(a).iter().find(|arc| arc.to == b).map(|arc| arc.lit)
}

/// Whether no vertex has many edges, or two to the same vertex.
fn is_simple_and_sparse(graph: &Graph) -> bool {
    (0..graph.vertex_count()).map(|vertex| graph.arcs(vertex)).all(|arcs| {
        let is_first = |place: usize| arcs[..place].iter().all(|arc| arc.to != arcs[place].to);
        arcs.len() <= MOST_SPELT_EDGES && (0..arcs.len()).all(is_first)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Budget, Outcome, Random};

    /// Whether the first path, now at `at`, and those after it can be finished with a vertex to spare.
    fn has_slack(graph: &Graph, ends: &[[u32; 2]], at: u32, used: u32) -> bool {
        match ends {
            [[_, goal]] if at == *goal => used.count_ones() < graph.vertex_count(),
            [[_, goal], rest @ ..] if at == *goal => has_slack(graph, rest, rest[0][0], used),
            _ => graph.arcs(at).iter().any(|arc| {
                (arc.to == ends[0][1] || used >> arc.to & 1 == 0)
                    && has_slack(graph, ends, arc.to, used | 1 << arc.to)
            }),
        }
    }

    #[test]
    fn tight_paths_leave_a_vertex_unused_whenever_any_do() {
        let (mut random, mut outcomes) = (Random::new(1), [0; 2]);
        for round in 0..300 {
            // A 4×4 grid, with some diagonals in later rounds.
            let across = (0..16).filter(|cell| cell % 4 < 3).map(|cell| (cell, cell + 1));
            let diagonals = [(0, 5), (6, 11), (9, 14)].into_iter().take(round / 75);
            let edges = across.chain((0..12).map(|cell| (cell, cell + 4))).chain(diagonals);
            let edges = edges.map(|(a, b)| (a, b, Lit::TRUE)).collect();
            let layout = Graph::new(vec![Lit::TRUE; 16], edges);
            let mut cells: Vec<u32> = (0..16).collect();
            random.shuffle(&mut cells);
            let ends = &cells.as_chunks::<2>().0[..2 + round % 3];
            let used = ends.iter().flatten().map(|end| 1 << end).sum();

            let mut engine = Engine::new(Default::default());
            require_unused_vertex(&mut engine, &layout, ends);
            let is_found = engine.solve(&[], Budget::UNLIMITED) == Outcome::Solved;
            assert_eq!(is_found, has_slack(&layout, ends, ends[0][0], used), "{ends:?}");
            outcomes[usize::from(is_found)] += 1;
        }
        assert!(outcomes.iter().all(|&times| times > 30), "{outcomes:?}");
    }
}
