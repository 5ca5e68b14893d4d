//! Component sizes, by class: an area at every vertex.
//!
//! The vertices of each small area form a subgraph of their own, in which every region has that
//! size. A region then sees only the cells that could join it, and reasons speak of those. One
//! more subgraph holds all the larger areas, so that none is ruled out.

use std::collections::{BTreeMap, BTreeSet};

use super::Graph;
use crate::engine::{IntVar, Lit};
use crate::lower::{Lowering, Made};
use crate::model::Role;
use crate::propagators::regions::{Areas, Contrast, Gates, Sizes};
use crate::value::{Condition, Subgraph, Term};

/// If no area is larger than this, each has a subgraph.
const FEW_AREAS: i64 = 16;
/// Otherwise those up to this have one, and so many larger ones that are clues.
const SMALL_AREAS: i64 = 6;
const MOST_LARGE_CLUES: usize = 24;

/// Which vertices have each listed area, and which have another.
struct Classes {
    listed: Vec<(i64, Vec<Lit>)>,
    others: Vec<Lit>,
}

pub(super) fn post(lowering: &mut Lowering<'_>, graph: &Graph, areas: &BTreeMap<u32, IntVar>) {
    let areas = by_vertex(lowering, areas, graph.vertices.len());
    let Some(Classes { listed, others }) = Classes::new(lowering, &areas) else { return };
    let each = Sizes::Each(areas.into_iter().map(Some).collect());
    let listed = listed.into_iter().map(|(size, members)| (Sizes::All(size), members));
    for (sizes, members) in listed.chain([(each, others)]) {
        if lowering.engine.is_interrupted() {
            return;
        }

        if members.iter().all(|&member| lowering.engine.is_false(member)) {
            continue;
        }
        for &(a, b, edge) in &graph.edges {
            for (from, to) in [(a, b), (b, a)] {
                let [has_from, has_to] = [from, to].map(|end| members[end as usize]);
                lowering.engine.add_clause([!has_from, !graph.gate(edge, to), has_to]);
            }
        }
        Areas::post(&mut lowering.engine, Gates::new(members, &graph.edges), None, sizes);
    }
}

/// Posts the areas, and says so, if neighbours are joined exactly when their areas are equal. Then
/// the edges need no literals, but between vertices whose areas are not listed.
pub(super) fn post_for_equal_areas(
    lowering: &mut Lowering<'_>,
    subgraph: &Subgraph,
    areas: &BTreeMap<u32, IntVar>,
) -> bool {
    let var = |term: Term| match lowering.made[term.node().index()] {
        Made::Int(var) => Some(var),
        _ => None,
    };
    let equates_areas = |&(a, b, chosen): &(u32, u32, Condition)| {
        let ends = [a, b].map(|end| areas.get(&end).copied());
        let equated = super::equated_unknowns(lowering, chosen).map(|terms| terms.map(var));
        !ends.contains(&None) && (equated == Some(ends) || equated == Some([ends[1], ends[0]]))
    };
    if !subgraph.edges.iter().all(equates_areas) {
        return false;
    }
    let mut is_answer = vec![false; subgraph.vertices.len()];
    for &(a, b, chosen) in &subgraph.edges {
        let mut terms = super::equated_unknowns(lowering, chosen).into_iter().flatten();
        if terms.all(|term| lowering.model.node(term.node()).role() == Some(Role::Answer)) {
            [is_answer[a as usize], is_answer[b as usize]] = [true; 2];
        }
    }
    let areas = by_vertex(lowering, areas, subgraph.vertices.len());
    let Some(Classes { listed, others }) = Classes::new(lowering, &areas) else { return true };
    let mut edges: Vec<_> = subgraph.edges.iter().map(|&(a, b, _)| (a, b, Lit::TRUE)).collect();
    let engine = &mut lowering.engine;
    for (size, members) in &listed {
        if engine.is_interrupted() {
            return true;
        }
        let size = *size;
        Areas::post(engine, Gates::new(members.clone(), &edges), None, Sizes::All(size));
    }
    edges.retain(|&(a, b, _)| [a, b].iter().all(|&end| !engine.is_false(others[end as usize])));
    for (a, b, joins) in &mut edges {
        *joins = engine.new_lit();
        [*a, *b].into_iter().for_each(|end| engine.add_clause([!*joins, others[end as usize]]));
    }
    let gates = Gates::new(others, &edges);
    // A count can then trace a large region by its edges, and need not guess its area.
    for vertex in (0..gates.vertex_count()).filter(|&vertex| is_answer[vertex as usize]) {
        engine.mark_answer(gates.lit(vertex));
        listed.iter().for_each(|(_, members)| engine.mark_answer(members[vertex as usize]));
        let earlier = gates.arcs(vertex).iter().filter(|arc| arc.to < vertex);
        let earlier = earlier.filter(|arc| is_answer[arc.to as usize]);
        earlier.for_each(|arc| engine.mark_answer(arc.gate));
    }
    Areas::post(
        engine,
        gates.clone(),
        None,
        Sizes::Each(areas.iter().copied().map(Some).collect()),
    );
    Contrast::post(engine, gates, areas);
    true
}

/// A vertex that has no variable is never chosen.
fn by_vertex(
    lowering: &mut Lowering<'_>,
    areas: &BTreeMap<u32, IntVar>,
    count: usize,
) -> Vec<IntVar> {
    let none = lowering.constant(0);
    (0..count as u32).map(|vertex| areas.get(&vertex).copied().unwrap_or(none)).collect()
}

impl Classes {
    /// `None` if interrupted.
    fn new(lowering: &mut Lowering<'_>, areas: &[IntVar]) -> Option<Classes> {
        let clues: BTreeSet<i64> =
            areas.iter().filter_map(|&area| lowering.engine.fixed(area)).collect();
        let largest = areas.iter().map(|&area| lowering.engine.max(area)).max().unwrap_or(0);
        let small = if largest <= FEW_AREAS { largest } else { SMALL_AREAS };
        let large = clues.range(small + 1..).take(MOST_LARGE_CLUES).copied();
        let mut listed: Vec<(i64, Vec<Lit>)> =
            (1..=small).chain(large).map(|size| (size, Vec::with_capacity(areas.len()))).collect();
        let mut others = Vec::with_capacity(areas.len());
        for &area in areas {
            if lowering.engine.is_interrupted() {
                return None;
            }
            let mut conditions = Vec::new();
            // Downwards, each new order literal is found right above the lower bound.
            for (size, members) in listed.iter_mut().rev() {
                let has_size = match lowering.engine.equals(area, *size) {
                    lit if lowering.engine.is_false(lit) => Lit::FALSE,
                    lit => lit,
                };
                members.push(has_size);
                conditions.extend((*size > small).then_some(!has_size));
            }
            conditions.push(lowering.engine.at_least(area, small + 1));
            others.push(lowering.all_of(conditions));
        }
        Some(Classes { listed, others })
    }
}
