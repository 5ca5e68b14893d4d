//! Negated graph constraints: makes a condition on a graph fail, by asking for a witness made of
//! helper literals.
//!
//! In these graphs an edge's literal says that it joins its ends.

use crate::engine::Lit;
use crate::lower::Lowering;
use crate::propagators::graphs::Graph;

/// The vertices fall on two sides that no edge joins, and each side has one that is chosen.
pub fn require_split(lowering: &mut Lowering<'_>, graph: &Graph) {
    let sides = lowering.engine.new_lits(graph.vertices.len());
    for &(a, b, joins) in &graph.edges {
        let (a, b) = (sides[a as usize], sides[b as usize]);
        lowering.engine.add_clause([!joins, !a, b]);
        lowering.engine.add_clause([!joins, a, !b]);
    }
    // The first chosen vertex is on the false side, which spares the search a mirror image.
    let mut is_any_earlier = Lit::FALSE;
    for (&chosen, &side) in graph.vertices.iter().zip(&sides) {
        lowering.engine.add_clause([!side, chosen]);
        lowering.engine.add_clause([!side, is_any_earlier]);
        is_any_earlier = lowering.any_of([is_any_earlier, chosen]);
    }
    lowering.engine.add_clause(sides);
}

/// Some edges are picked, and none of them ends alone at a vertex.
pub fn require_cycle(lowering: &mut Lowering<'_>, graph: &Graph) {
    let picked = lowering.engine.new_lits(graph.edges.len());
    for (edge, &(a, b, joins)) in (0..).zip(&graph.edges) {
        let lit = picked[edge as usize];
        if lowering.engine.is_interrupted() {
            return;
        }

        lowering.engine.add_clause([!lit, joins]);
        for end in [a, b].into_iter().filter(|_| a != b) {
            let others = graph.arcs(end).iter().filter(|arc| arc.edge != edge);
            lowering.engine.add_clause(others.map(|arc| picked[arc.edge as usize]).chain([!lit]));
        }
    }
    lowering.engine.add_clause(picked);
}

/// The graph is empty, or split, or has a vertex with too few edges or too many.
pub fn require_no_loop(lowering: &mut Lowering<'_>, graph: &Graph) {
    let is_split = lowering.engine.new_lit();
    lowering.under(is_split, |lowering| require_split(lowering, graph));
    let mut faults = vec![is_split, !lowering.any_of(graph.vertices.iter().copied())];
    for vertex in 0..graph.vertex_count() {
        if lowering.engine.is_interrupted() {
            return;
        }

        let edges: Vec<Lit> = graph.arcs(vertex).iter().map(|arc| arc.lit).collect();
        for (min, max) in [(0, 1), (3, usize::MAX)] {
            let fault = lowering.engine.new_lit();
            lowering.engine.add_clause([!fault, graph.lit(vertex)]);
            lowering.under(fault, |lowering| lowering.require_count(&edges, min, max));
            faults.push(fault);
        }
    }
    lowering.engine.add_clause(faults);
}
