//! Vertex-disjoint paths: lowers paths between pairs of ends. An edge's literal says that it joins
//! its ends.
//!
//! Each chosen vertex takes the colour of one pair, and edges join equal colours. Most of the search
//! would then go into paths that meander. So it first tries paths that never run next to themselves,
//! and then those that do so once, while a [`SlackProof`] tries to rule out all but the first kind.

use super::lines::{MOST_SPELT_EDGES, edges_at, require_passage};
use super::slack::SlackProof;
use crate::board::Cell;
use crate::engine::{Engine, Lit};
use crate::lower::Lowering;
use crate::propagators::graphs::{Acyclic, Graph};

/// By vertex, and then by pair of ends: whether it is on their path.
pub type Colours = Vec<Vec<Lit>>;

pub fn require_paths(lowering: &mut Lowering<'_>, graph: Graph, ends: &[[u32; 2]], cells: &[Cell]) {
    for vertex in inner_vertices(&graph, ends) {
        require_passage(lowering, &graph, vertex);
    }
    let engine = &mut lowering.engine;
    let Some(colours) = add_colours(engine, &graph, ends) else { return };
    if engine.techniques.shortcut_proof && is_simple_and_sparse(&graph) {
        let [is_tight, is_nearly_tight] = [(); 2].map(|()| engine.new_lit());
        let shortcuts = engine.new_lits(graph.edges.len());
        mark_shortcuts(engine, &graph, &colours, &shortcuts);
        engine.under(is_nearly_tight, |engine| engine.add_at_most_one(&shortcuts));
        engine.under(is_tight, |engine| {
            reachable(&graph).for_each(|vertex| engine.add_clause([graph.lit(vertex)]));
            shortcuts.iter().for_each(|&shortcut| engine.add_clause([!shortcut]));
        });
        engine.try_first(&[is_tight, is_nearly_tight]);
        let proof = SlackProof::new(graph, &colours, ends, cells, is_tight);
        lowering.assistants.push(Box::new(proof));
    }
}

/// Everything but the degrees of the vertices that are not ends. `None` if interrupted.
pub fn add_colours(engine: &mut Engine, graph: &Graph, ends: &[[u32; 2]]) -> Option<Colours> {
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

/// Makes the literal of a shortcut true for each edge that is unused between neighbours on one path.
pub fn mark_shortcuts(engine: &mut Engine, graph: &Graph, colours: &Colours, shortcuts: &[Lit]) {
    for (&(a, b, joins), &is_shortcut) in graph.edges.iter().zip(shortcuts) {
        if engine.is_interrupted() {
            return;
        }
        for (&a, &b) in colours[a as usize].iter().zip(&colours[b as usize]) {
            engine.add_clause([joins, !a, !b, is_shortcut]);
        }
        // The shortest such case, three sides of a square, needs no colours.
        for before in graph.arcs(a).iter().filter(|arc| arc.to != b) {
            for after in graph.arcs(b).iter().filter(|arc| arc.to != a) {
                if let Some(across) = graph.arcs(before.to).iter().find(|arc| arc.to == after.to) {
                    let is_shortcut = shortcuts[across.edge as usize];
                    engine.add_clause([!before.lit, !joins, !after.lit, is_shortcut]);
                }
            }
        }
    }
}

pub fn inner_vertices(graph: &Graph, ends: &[[u32; 2]]) -> impl Iterator<Item = u32> + use<> {
    let mut is_end = vec![false; graph.vertices.len()];
    ends.iter().flatten().for_each(|&end| is_end[end as usize] = true);
    (0..graph.vertex_count()).filter(move |&vertex| !is_end[vertex as usize])
}

pub fn reachable(graph: &Graph) -> impl Iterator<Item = u32> {
    (0..graph.vertex_count()).filter(|&vertex| !graph.arcs(vertex).is_empty())
}

/// Whether no vertex has many edges, or two to the same vertex.
fn is_simple_and_sparse(graph: &Graph) -> bool {
    (0..graph.vertex_count()).map(|vertex| graph.arcs(vertex)).all(|arcs| {
        let is_first = |place: usize| arcs[..place].iter().all(|arc| arc.to != arcs[place].to);
        arcs.len() <= MOST_SPELT_EDGES && (0..arcs.len()).all(is_first)
    })
}
