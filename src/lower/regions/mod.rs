//! Lowers the native constraints on regions.
//!
//! What is asked of one division into regions is first gathered, and then encoded together, since
//! the best encoding depends on all of it:
//!
//! | File | Encoding | Chosen for |
//! | --- | --- | --- |
//! | `rectangles` | A literal for each rectangle that could be a region | Rectangles that clues make few |
//! | `owners` | A literal for each cell in reach of a source | One known mark each, pairs of cells, small areas |
//! | `sizes` | A subgraph for each small area, and one for the rest | An area at every cell |
//! | `congruence` | A propagator on the sides between squares | Regions of one shape |
//! | `totals` | Marks, or bounds on areas | Counts and sums over regions that amount to those |
//! | Here | One propagator on the whole subgraph | Anything else |

mod congruence;
mod owners;
mod rectangles;
mod sizes;
mod totals;

use std::collections::BTreeMap;

use totals::Totals;

use super::Lowering;
use crate::board::Cell;
use crate::engine::{IntVar, Lit};
use crate::model::regions::Native;
use crate::model::{Global, Node, Role};
use crate::propagators::regions::{Areas, Gates, Separated, Sizes};
use crate::value::{Condition, NodeId, Subgraph, Term};

/// An area with no more values than this may have a literal for each from the start.
const FEW_AREAS: i64 = 8;

/// What is gathered from the model's nodes, for [`finish`] to post.
#[derive(Default)]
pub struct State {
    /// By their table of labels.
    divisions: BTreeMap<NodeId, Division>,
}

/// What is asked of the components of one subgraph.
#[derive(Default)]
struct Division {
    /// Whether it must be a partition.
    is_separated: bool,
    /// The area of the region at some vertices.
    areas: BTreeMap<u32, IntVar>,
    /// The same where only some vertices count, or they have weights, by their table.
    totals: BTreeMap<NodeId, Totals>,
    /// Whether two vertices lie together. The lesser comes first.
    pairs: BTreeMap<(u32, u32), Lit>,
    /// Marks of which each region has one, each with the condition for that.
    markings: Vec<(Lit, Vec<Lit>)>,
    /// The cell of each vertex, if every region must be a rectangle, under no condition.
    rectangles: Option<Vec<Cell>>,
    likenesses: Option<congruence::Likenesses>,
}

/// A subgraph in literals. An edge's literal is [`Lit::TRUE`] if it is always there, and otherwise
/// says that it joins its ends.
struct Graph {
    vertices: Vec<Lit>,
    edges: Vec<(u32, u32, Lit)>,
    /// Whether every edge within a region joins its ends.
    is_induced: bool,
}

/// Makes a condition hold, or fail if it is negatable, under `engine.condition()`.
pub fn require(lowering: &mut Lowering<'_>, _id: NodeId, native: &Native, holds: bool) {
    let condition = lowering.engine.condition();
    match native {
        Native::Separated { labels, .. } => division(lowering, *labels).is_separated = true,
        Native::OneEach { labels, marks } => {
            let marks = lowering.lits(marks.iter().copied());
            division(lowering, *labels).markings.push((condition, marks));
        }
        Native::Rectangular { labels, cells } if holds && lowering.engine.is_true(condition) => {
            division(lowering, *labels).rectangles = Some(cells.to_vec());
        }
        Native::Rectangular { labels, cells } => {
            let mut division = take_division(lowering, *labels);
            let graph = Graph::lower(lowering, *labels);
            rectangles::require_locally(lowering, &graph, &mut division, cells, holds);
            lowering.regions.divisions.insert(*labels, division);
        }
        Native::SameShape { labels, cells, ends } => {
            let likenesses = &mut division(lowering, *labels).likenesses;
            let (_, pairs) = likenesses.get_or_insert_with(|| (cells.to_vec(), Vec::new()));
            pairs.push((condition, *ends));
        }
        Native::Together { labels, ends } => {
            let together = pair(lowering, *labels, *ends);
            lowering.engine.add_clause([together.is(holds)]);
        }
        _ => unreachable!("{native:?} is no condition"),
    }
}

/// A literal that is exactly a condition, where there is a better one than [`require`] would give.
pub fn lit(lowering: &mut Lowering<'_>, _id: NodeId, native: &Native) -> Option<Lit> {
    let Native::Together { labels, ends } = native else { return None };
    Some(pair(lowering, *labels, *ends))
}

/// A variable that equals a term.
pub fn int(lowering: &mut Lowering<'_>, term: Term, native: &Native) -> IntVar {
    match native {
        Native::Which(conditions) => {
            let mut lits = lowering.lits(conditions.iter().copied());
            lits.push(!lowering.any_of(lits.clone()));
            lowering.engine.add_exactly_one(&lits);
            lowering.engine.int_from_lits((0..).zip(lits))
        }
        Native::Area { totals, vertex } => new_area(lowering, term, *totals, *vertex),
        Native::Count { labels } => new_count(lowering, term, *labels),
        _ => unreachable!("{native:?} is no term"),
    }
}

/// Runs once, after every constraint has been required.
pub fn finish(lowering: &mut Lowering<'_>) {
    while let Some((labels, division)) = lowering.regions.divisions.pop_last() {
        // What the clues fix at once decides the encodings.
        if lowering.engine.settle() && !lowering.engine.is_interrupted_after(usize::MAX) {
            post(lowering, labels, division);
        }
    }
}

fn post(lowering: &mut Lowering<'_>, labels: NodeId, mut division: Division) {
    if let Some(likenesses) = division.likenesses.take() {
        let graph = Graph::lower(lowering, labels);
        congruence::post(lowering, &graph, &mut division, likenesses);
    }
    let subgraph = subgraph(lowering, labels).0;
    let has_every_area = (0..).zip(&subgraph.vertices).all(|(vertex, &chosen)| {
        division.areas.contains_key(&vertex) || lowering.facts.truth(chosen) == Some(false)
    });
    if has_every_area && sizes::post_for_equal_areas(lowering, subgraph, &division.areas) {
        division.areas.clear();
        if division.is_empty() {
            return;
        }
    }
    let graph = Graph::lower(lowering, labels);
    totals::find_markings(lowering, &graph, &mut division);
    if let Some(cells) = division.rectangles.take()
        && !rectangles::post_as_cover(
            lowering,
            &graph,
            &mut division,
            &cells,
            is_answer(lowering, subgraph),
        )
    {
        rectangles::require_locally(lowering, &graph, &mut division, &cells, true);
    }
    owners::post(lowering, &graph, &mut division, has_every_area);
    // Beside a sum, areas that are only bounded from above are not worth telling apart.
    let is_only_bounded = !division.totals.is_empty()
        && division.areas.values().all(|&area| lowering.engine.min(area) <= 1);
    if has_every_area && !division.areas.is_empty() && !is_only_bounded {
        sizes::post(lowering, &graph, &std::mem::take(&mut division.areas));
    }
    if division.is_empty() {
        return;
    }
    let (engine, gates) = (&mut lowering.engine, Gates::new(graph.vertices, &graph.edges));
    let each = |areas: &BTreeMap<u32, IntVar>| {
        Sizes::Each((0..gates.vertex_count()).map(|vertex| areas.get(&vertex).copied()).collect())
    };
    if !division.areas.is_empty() {
        Areas::post(engine, gates.clone(), None, each(&division.areas));
    }
    for Totals { counted, at } in division.totals.into_values() {
        if engine.is_interrupted() {
            return;
        }

        Areas::post(engine, gates.clone(), Some(counted), each(&at));
    }
    for (condition, marks) in division.markings {
        if engine.is_interrupted() {
            return;
        }

        engine.under(condition, |engine| {
            Areas::post(engine, gates.clone(), Some(each_once(marks)), Sizes::All(1))
        });
    }
    if division.is_separated {
        Separated::post(engine, gates);
    }
}

/// Whether every part of a subgraph is known, or is an unknown of the answer.
fn is_answer(lowering: &Lowering<'_>, Subgraph { vertices, edges }: &Subgraph) -> bool {
    vertices.iter().chain(edges.iter().map(|edge| &edge.2)).all(|part| {
        part.known().is_some() || lowering.model.node(part.node()).role() == Some(Role::Answer)
    })
}

fn each_once(marks: Vec<Lit>) -> Vec<(Lit, i64)> {
    marks.into_iter().map(|mark| (mark, 1)).collect()
}

fn new_area(lowering: &mut Lowering<'_>, term: Term, totals: NodeId, vertex: u32) -> IntVar {
    let Native::Totals { labels, counted, weights } = native(lowering, totals) else {
        unreachable!("an area reads a table of totals");
    };
    let chosen = lowering.lit(subgraph(lowering, *labels).0.vertices[vertex as usize]);
    // Most areas up to the board's own never come up, so literals for them are made on demand.
    let (min, max) = lowering.facts.bounds(term);
    let area = match max - min {
        ..FEW_AREAS => lowering.new_int(term),
        _ => lowering.engine.new_int(min, max),
    };
    if counted.is_none() || chosen != Lit::TRUE {
        let is_positive = lowering.engine.at_least(area, 1);
        lowering.engine.add_clause([chosen, !is_positive]);
        if counted.is_none() {
            lowering.engine.add_clause([!chosen, is_positive]);
        }
    }
    if counted.is_none() && weights.is_none() {
        division(lowering, *labels).areas.insert(vertex, area);
        return area;
    }
    if !division(lowering, *labels).totals.contains_key(&totals) {
        let count = subgraph(lowering, *labels).0.vertices.len();
        let addend = |at: usize| {
            let counts = counted.as_ref().map_or(Lit::TRUE, |counted| lowering.lit(counted[at]));
            (counts, weights.as_ref().map_or(1, |weights| weights[at]))
        };
        let counted = (0..count).map(addend).collect();
        division(lowering, *labels).totals.entry(totals).or_default().counted = counted;
    }
    division(lowering, *labels).totals.entry(totals).or_default().at.insert(vertex, area);
    area
}

/// Counts regions by their leaders: one in each, with no earlier neighbour in it.
fn new_count(lowering: &mut Lowering<'_>, term: Term, labels: NodeId) -> IntVar {
    let graph = Graph::lower(lowering, labels);
    let leaders = lowering.engine.new_lits(graph.vertices.len());
    for (&leads, &chosen) in leaders.iter().zip(&graph.vertices) {
        lowering.engine.add_clause([!leads, chosen]);
    }
    for &(earlier, later, edge) in &graph.edges {
        lowering.engine.add_clause([!leaders[later as usize], !graph.gate(edge, earlier)]);
    }
    let count = lowering.new_int(term);
    let counted: Vec<(i64, Lit)> = leaders.iter().map(|&leads| (1, leads)).collect();
    lowering.require_sum(&[(-1, count)], &counted, 0, 0);
    Areas::post(
        &mut lowering.engine,
        Gates::new(graph.vertices, &graph.edges),
        Some(each_once(leaders)),
        Sizes::All(1),
    );
    count
}

fn pair(lowering: &mut Lowering<'_>, labels: NodeId, [a, b]: [u32; 2]) -> Lit {
    let mut division = take_division(lowering, labels);
    let together = division.pair(lowering, a, b);
    lowering.regions.divisions.insert(labels, division);
    together
}

fn division<'l>(lowering: &'l mut Lowering<'_>, labels: NodeId) -> &'l mut Division {
    let division = take_division(lowering, labels);
    lowering.regions.divisions.entry(labels).or_insert(division)
}

/// The first time, this lowers the subgraph's conditions, before the other families are finished.
/// An equality of two unknowns can wait, and may never be needed.
fn take_division(lowering: &mut Lowering<'_>, labels: NodeId) -> Division {
    lowering.regions.divisions.remove(&labels).unwrap_or_else(|| {
        let Subgraph { vertices, edges } = subgraph(lowering, labels).0;
        for condition in vertices.iter().copied().chain(edges.iter().map(|edge| edge.2)) {
            if equated_unknowns(lowering, condition).is_none() {
                lowering.lit(condition);
            }
        }
        Division::default()
    })
}

/// The two unknowns that a condition says are equal.
fn equated_unknowns(lowering: &Lowering<'_>, condition: Condition) -> Option<[Term; 2]> {
    let model = lowering.model;
    let (&Node::Equals(term, 0), false) = (model.node(condition.node()), condition.is_negated())
    else {
        return None;
    };
    let Node::Linear(linear) = model.node(term.node()) else { return None };
    let (x, y) = lowering.equated_unknowns(linear)?;
    [x, y].iter().all(|term| model.node(term.node()).role().is_some()).then_some([x, y])
}

fn native<'a>(lowering: &Lowering<'a>, id: NodeId) -> &'a Native {
    match lowering.model.node(id) {
        Node::Global(global) if let Global::Regions(native) = &**global => native,
        node => unreachable!("{node:?} is no table of regions"),
    }
}

/// The subgraph of a table of labels, and whether it is induced.
fn subgraph<'a>(lowering: &Lowering<'a>, labels: NodeId) -> (&'a Subgraph, bool) {
    match native(lowering, labels) {
        Native::Labels { subgraph, is_induced } => (subgraph, *is_induced),
        native => unreachable!("{native:?} is no table of labels"),
    }
}

impl Division {
    fn is_empty(&self) -> bool {
        let has_numbers = !self.areas.is_empty() || !self.totals.is_empty();
        let has_conditions = !self.pairs.is_empty() || !self.markings.is_empty();
        !(has_numbers || has_conditions || self.is_separated || self.rectangles.is_some())
    }

    /// The literal that says that two different vertices lie together.
    fn pair(&mut self, lowering: &mut Lowering<'_>, a: u32, b: u32) -> Lit {
        *self.pairs.entry((a.min(b), a.max(b))).or_insert_with(|| {
            // An interruption is noticed by whoever asks for the pairs.
            let _ = lowering.engine.claim(2 * size_of::<((u32, u32), Lit)>());
            lowering.engine.new_lit()
        })
    }
}

impl Graph {
    fn lower(lowering: &mut Lowering<'_>, labels: NodeId) -> Graph {
        let (subgraph, is_induced) = subgraph(lowering, labels);
        let vertices = lowering.lits(subgraph.vertices.iter().copied());
        let edges = subgraph.edges.iter().map(|&(a, b, chosen)| match lowering.lit(chosen) {
            Lit::TRUE => (a, b, Lit::TRUE),
            chosen => (a, b, lowering.all_of([vertices[a as usize], vertices[b as usize], chosen])),
        });
        Graph { edges: edges.collect(), vertices, is_induced }
    }

    /// The literal that says, of a chosen vertex, that this edge joins it to its far end.
    fn gate(&self, edge: Lit, far_end: u32) -> Lit {
        if edge == Lit::TRUE { self.vertices[far_end as usize] } else { edge }
    }

    /// The literal that says that two vertices lie together. `joins` has that of each edge.
    fn together(
        &self,
        lowering: &mut Lowering<'_>,
        division: &mut Division,
        joins: &[Lit],
        [a, b]: [u32; 2],
    ) -> Lit {
        match self.edges.binary_search_by_key(&(a.min(b), a.max(b)), |edge| (edge.0, edge.1)) {
            Ok(edge) if self.is_induced => joins[edge],
            _ if a == b => self.vertices[a as usize],
            _ => division.pair(lowering, a, b),
        }
    }

    /// The literal that says that an edge joins its ends.
    fn joins(&self, lowering: &mut Lowering<'_>, (a, b, edge): (u32, u32, Lit)) -> Lit {
        lowering.all_of([self.gate(edge, a), self.gate(edge, b)])
    }
}
