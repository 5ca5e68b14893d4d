//! Colouring by source: regions as the territories of *sources*.
//!
//! A source has a literal for each vertex within its reach, which says that the two lie together.
//! Clauses spread these literals along the edges, and a propagator keeps them joined to the
//! source. Search can then learn which cells a clue cannot have, whatever the way there.

use std::collections::BTreeMap;

use super::{Division, Graph};
use crate::engine::{Engine, Lit};
use crate::lower::Lowering;
use crate::propagators::regions::{Gates, Territory};

/// An area at a lone vertex gets a territory if it can be no larger than this.
const MOST_LONE_AREA: i64 = 32;
/// Marks get territories if these might together have no more vertices than this.
const MOST_OWNED: usize = 1 << 20;

const NONE: u32 = u32::MAX;

/// Posts the pairs, and those markings and areas that territories suit. The rest is left.
pub(super) fn post(
    lowering: &mut Lowering<'_>,
    graph: &Graph,
    division: &mut Division,
    has_every_area: bool,
) {
    let markings = take_known_markings(lowering, graph, division);
    let sources = sources(lowering, graph, division, &markings, has_every_area);
    if sources.is_empty() && markings.is_empty() {
        return;
    }
    let gates = Gates::new(graph.vertices.clone(), &graph.edges);
    let sure_marks = markings.iter().find(|marking| lowering.engine.is_true(marking.0));
    let claims = sure_marks.map(|marking| claims(lowering, &gates, &marking.1));
    let mut survey = Survey { places: vec![NONE; graph.vertices.len()], gates, claims };
    let mut territories = BTreeMap::new();
    for source in sources {
        if lowering.engine.is_interrupted() {
            return;
        }

        territories.insert(source, survey.post_territory(lowering, graph, division, source));
    }
    for ((a, b), together) in std::mem::take(&mut division.pairs) {
        let is_out_of_reach = |(source, other)| {
            territories.get(&source).is_some_and(|territory: &Vec<(u32, Lit)>| {
                territory.binary_search_by_key(&other, |member| member.0).is_err()
            })
        };
        if [(a, b), (b, a)].into_iter().any(is_out_of_reach) {
            lowering.engine.add_clause([!together]);
        }
    }
    if !has_every_area {
        division.areas.retain(|vertex, _| !territories.contains_key(vertex));
    }
    division.totals.retain(|_, totals| !totals.at.keys().all(|it| territories.contains_key(it)));
    for (condition, marks) in markings {
        if lowering.engine.is_interrupted() {
            return;
        }

        let mut owners: Vec<Vec<Lit>> =
            graph.vertices.iter().map(|&chosen| vec![!chosen]).collect();
        for &(vertex, is_owned) in marks.iter().flat_map(|mark| &territories[mark]) {
            owners[vertex as usize].push(is_owned);
        }
        lowering.engine.under(condition, |engine| {
            owners.iter().for_each(|owners| engine.add_exactly_one(owners));
        });
        // Clauses make two neighbours with one owner join, and every vertex has an owner.
        division.is_separated &= !lowering.engine.is_true(condition);
    }
}

/// The markings whose marks are known and not too many, each as its condition and its marks.
fn take_known_markings(
    lowering: &Lowering<'_>,
    graph: &Graph,
    division: &mut Division,
) -> Vec<(Lit, Vec<u32>)> {
    let engine = &lowering.engine;
    let mut known = Vec::new();
    division.markings.retain(|(condition, marks)| {
        let marked: Vec<u32> =
            (0..).zip(marks).filter(|mark| engine.is_true(*mark.1)).map(|mark| mark.0).collect();
        let reach = |mark: &u32| {
            let most = division.areas.get(mark).map_or(marks.len(), |&it| engine.max(it) as usize);
            (2 * most * most).min(graph.vertices.len())
        };
        let is_taken = marks.iter().all(|&mark| !engine.is_open(mark))
            && marked.iter().map(reach).sum::<usize>() <= MOST_OWNED;
        known.extend(is_taken.then_some((*condition, marked)));
        !is_taken
    });
    known
}

fn sources(
    lowering: &Lowering<'_>,
    graph: &Graph,
    division: &Division,
    markings: &[(Lit, Vec<u32>)],
    has_every_area: bool,
) -> Vec<u32> {
    let mut is_source = vec![false; graph.vertices.len()];
    markings
        .iter()
        .flat_map(|marking| &marking.1)
        .for_each(|&mark| is_source[mark as usize] = true);
    let totals = division.totals.values().filter(|it| 2 * it.at.len() < graph.vertices.len());
    let areas = division.areas.keys().filter(|_| !has_every_area);
    for &vertex in areas.chain(totals.flat_map(|totals| totals.at.keys())) {
        is_source[vertex as usize] |=
            most_vertices(&lowering.engine, division, vertex) <= MOST_LONE_AREA;
    }
    // A pair needs one source, and the end that is in more pairs serves more of them.
    let mut pair_counts = vec![0; graph.vertices.len()];
    let pairs = || division.pairs.keys().map(|&(a, b)| (a as usize, b as usize));
    pairs().flat_map(|(a, b)| [a, b]).for_each(|end| pair_counts[end] += 1);
    for (a, b) in pairs() {
        if !is_source[a] && !is_source[b] {
            is_source[if pair_counts[b] > pair_counts[a] { b } else { a }] = true;
        }
    }
    (0..).zip(is_source).filter(|each| each.1).map(|each| each.0).collect()
}

/// How large the region at a vertex can be, by its area and its totals.
fn most_vertices(engine: &Engine, division: &Division, vertex: u32) -> i64 {
    let by_area = division.areas.get(&vertex).map_or(i64::MAX, |&area| engine.max(area));
    let by_totals = division.totals.values().filter_map(|it| it.most_vertices(engine, vertex));
    by_totals.fold(by_area, i64::min)
}

/// For marks that are sure to lie apart: the one that alone can own each vertex, if there is one.
/// That is a mark's own vertex, and any neighbour that would join it if it were chosen.
fn claims(lowering: &Lowering<'_>, gates: &Gates, marks: &[u32]) -> Vec<u32> {
    let mut claims = vec![NONE; gates.vertex_count() as usize];
    for &mark in marks.iter().filter(|&&mark| lowering.engine.is_true(gates.lit(mark))) {
        for &arc in gates.arcs(mark).iter().filter(|&&arc| !gates.has_own_gate(arc)) {
            claims[arc.to as usize] = mark;
        }
    }
    marks.iter().for_each(|&mark| claims[mark as usize] = mark);
    claims
}

/// What marking out territories needs.
struct Survey {
    gates: Gates,
    claims: Option<Vec<u32>>,
    /// The place of each vertex in the territory at hand.
    places: Vec<u32>,
}

impl Survey {
    /// Returns the vertices in reach, ascending, each with the literal that puts it in the region.
    fn post_territory(
        &mut self,
        lowering: &mut Lowering<'_>,
        graph: &Graph,
        division: &Division,
        source: u32,
    ) -> Vec<(u32, Lit)> {
        let area = division.areas.get(&source).copied();
        let most = most_vertices(&lowering.engine, division, source);
        let members = self.reach(lowering, source, most);
        let area = area
            .or_else(|| (most < members.len() as i64).then(|| lowering.engine.new_int(0, most)));
        let engine = &mut lowering.engine;
        // The territory is kept until all are posted. An interruption is noticed before the next.
        let _ = engine.claim(members.len() * size_of::<(u32, Lit)>());
        let mut lits = vec![self.gates.lit(source)];
        for &member in &members[1..] {
            let pair = division.pairs.get(&(source.min(member), source.max(member)));
            lits.push(pair.copied().unwrap_or_else(|| engine.new_lit()));
            engine.add_clause([!lits[lits.len() - 1], self.gates.lit(member)]);
        }
        let mut edges = Vec::new();
        for (place, (&member, &is_in)) in (0..).zip(members.iter().zip(&lits)) {
            for &arc in self.gates.arcs(member) {
                let far_place = self.places[arc.to as usize];
                let is_far_in = lits.get(far_place as usize).copied().unwrap_or(Lit::FALSE);
                engine.add_clause([!is_in, !arc.gate, is_far_in]);
                if place < far_place && far_place != NONE {
                    let edge = if self.gates.has_own_gate(arc) { arc.gate } else { Lit::TRUE };
                    if graph.is_induced {
                        engine.add_clause([!is_in, !is_far_in, edge]);
                    }
                    edges.push((place, far_place, edge));
                }
            }
        }
        Territory::post(engine, Gates::new(lits.clone(), &edges), area);
        if let Some(area) = area {
            let counted: Vec<(i64, Lit)> = lits.iter().map(|&lit| (1, lit)).collect();
            lowering.require_sum(&[(-1, area)], &counted, 0, 0);
        }
        for totals in division.totals.values() {
            let Some(&total) = totals.at.get(&source) else { continue };
            let addends = members.iter().zip(&lits).map(|(&member, &is_in)| {
                let (counts, weight) = totals.counted[member as usize];
                (weight, lowering.all_of([is_in, counts]))
            });
            let addends = Vec::from_iter(addends);
            lowering.require_sum(&[(-1, total)], &addends, 0, 0);
        }
        members.iter().for_each(|&member| self.places[member as usize] = NONE);
        let mut territory: Vec<(u32, Lit)> = members.into_iter().zip(lits).collect();
        territory.sort_unstable();
        territory
    }

    /// The vertices that a region of at most `area` could hold, nearest first. Notes their places.
    fn reach(&mut self, lowering: &Lowering<'_>, source: u32, area: i64) -> Vec<u32> {
        let claims = self.claims.as_ref().filter(|claims| claims[source as usize] == source);
        let is_free =
            |vertex: u32| claims.is_none_or(|it| [NONE, source].contains(&it[vertex as usize]));
        let mut members = vec![source];
        self.places[source as usize] = 0;
        let (mut layer, mut distance) = (0..1, 1);
        while !layer.is_empty() && distance < area {
            for place in layer.clone() {
                for arc in self.gates.arcs(members[place]) {
                    let is_shut = [arc.gate, self.gates.lit(arc.to)]
                        .iter()
                        .any(|&lit| lowering.engine.is_false(lit));
                    if self.places[arc.to as usize] == NONE && !is_shut && is_free(arc.to) {
                        self.places[arc.to as usize] = members.len() as u32;
                        members.push(arc.to);
                    }
                }
            }
            (layer, distance) = (layer.end..members.len(), distance + 1);
        }
        members
    }
}
