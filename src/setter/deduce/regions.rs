//! Reasoning about regions: how large they are, which marks they hold, and which cells they join.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::argument::Argument::{OneRegion, OutOfReach, Plain, TooSmall, TwoRegions};
use super::graph::{Flood, Graph, NONE, Pieces, Way};
use super::growth::{Measure, Sizes};
use super::network::{Network, Pace};
use super::notes::{Grounds, Notes, Outcome, Verdict, holds};
use super::rectangles;
use crate::model::regions::Native;
use crate::model::{Global, Model, Node};
use crate::value::{Condition, NodeId};

/// By vertex, the node of its region's area, if the rules ask for it.
pub type Areas = Arc<[Option<NodeId>]>;

/// Posts the native nodes of regions that are in use.
pub fn post(network: &mut Network, model: &Model, used: &[NodeId]) {
    let mut divisions = BTreeMap::<NodeId, Vec<NodeId>>::new();
    for &id in used {
        match native(model, id) {
            Some(Native::Which(conditions)) => {
                let (reads, conditions) =
                    (conditions.iter().map(|it| it.node()), conditions.clone());
                network.define(reads.chain([id]), move |notes| which(notes, id, &conditions));
            }
            _ => labels_of(model, id)
                .into_iter()
                .for_each(|it| divisions.entry(it).or_default().push(id)),
        }
    }
    for (labels, nodes) in divisions {
        if let Some(Native::Labels { subgraph, is_induced }) = native(model, labels) {
            post_division(
                network,
                model,
                &Arc::new(Graph::new(model, subgraph)),
                *is_induced,
                &nodes,
            );
        }
    }
}

fn native(model: &Model, id: NodeId) -> Option<&Native> {
    match model.node(id) {
        Node::Global(global) if let Global::Regions(native) = &**global => Some(native),
        _ => None,
    }
}

/// The table of labels that a node is about.
fn labels_of(model: &Model, id: NodeId) -> Option<NodeId> {
    match *native(model, id)? {
        Native::Area { totals, .. } => labels_of(model, totals),
        Native::Totals { labels, .. }
        | Native::Count { labels }
        | Native::Together { labels, .. }
        | Native::OneEach { labels, .. }
        | Native::Rectangular { labels, .. }
        | Native::Separated { labels, .. } => Some(labels),
        _ => None,
    }
}

fn post_division(
    network: &mut Network,
    model: &Model,
    graph: &Arc<Graph>,
    is_induced: bool,
    nodes: &[NodeId],
) {
    let natives = || nodes.iter().filter_map(|&id| Some((id, native(model, id)?)));
    let areas_of = |table: NodeId| -> Areas {
        let mut areas = vec![None; graph.len()];
        for (id, native) in natives() {
            if let Native::Area { totals, vertex } = *native
                && totals == table
            {
                areas[vertex as usize] = Some(id);
            }
        }
        areas.into()
    };
    let plain =
        natives().find(|it| matches!(it.1, Native::Totals { counted: None, weights: None, .. }));
    let areas = plain.map_or_else(|| vec![None; graph.len()].into(), |it| areas_of(it.0));
    let reads = || graph.nodes().chain(areas.iter().flatten().copied());
    // The vertices that are marked, if that is known from the start.
    let sources = |marks: &[Condition]| {
        let are_known = marks.iter().all(|mark| mark.known().is_some());
        are_known
            .then(|| Vec::from_iter((0..marks.len()).filter(|&it| marks[it] == Condition::TRUE)))
    };
    let mut pairs = Vec::new();
    for (id, native) in natives() {
        let (guard, own) = (Condition::new(id), Arc::clone(graph));
        match native {
            Native::Totals { counted, weights, .. } => {
                let weights = weights.clone();
                let (counted, sizes) = (counted.clone(), Sizes::Each(areas_of(id)));
                Measure { graph: own, is_induced, counted, weights, sizes }
                    .post(network, Condition::TRUE);
            }
            Native::OneEach { marks, .. } => {
                let counted = Some(marks.clone());
                Measure {
                    graph: Arc::clone(graph),
                    is_induced,
                    counted,
                    weights: None,
                    sizes: Sizes::One,
                }
                .post(network, guard);
                if let Some(sources) = sources(marks) {
                    let reach = Reach { graph: own, sources, areas: Arc::clone(&areas) };
                    network.add(guard, Pace::Global, reads(), move |notes| reach.check(notes));
                }
            }
            Native::Rectangular { cells, .. } => {
                rectangles::post_corners(network, guard, graph, cells, is_induced);
                for (marking, native) in natives().filter(|_| is_induced) {
                    if let Native::OneEach { marks, .. } = native
                        && let Some(sources) = sources(marks)
                    {
                        let guards = [guard, Condition::new(marking)];
                        rectangles::post_rooms(network, guards, (graph, cells), &sources, &areas);
                    }
                }
            }
            Native::Separated { .. } => {
                network.add(guard, Pace::Global, graph.nodes(), move |notes| separate(notes, &own));
            }
            Native::Count { .. } => {
                network.add(Condition::TRUE, Pace::Global, graph.nodes(), move |it| {
                    count(it, &own, id)
                });
            }
            Native::Together { ends, .. } => pairs.push((guard, ends.map(|end| end as usize))),
            _ => {}
        }
    }
    if !pairs.is_empty() {
        let reads = Vec::from_iter(graph.nodes().chain(pairs.iter().map(|pair| pair.0.node())));
        let graph = Arc::clone(graph);
        network.add(Condition::TRUE, Pace::Global, reads, move |it| together(it, &graph, &pairs));
    }
}

/// No two of the conditions hold.
fn which(notes: &mut Notes, position: NodeId, conditions: &[Condition]) -> Outcome {
    for (at, &condition) in (0..).zip(conditions) {
        let values = notes.values(position);
        match notes.truth(condition) {
            Some(truth) => {
                let verdict = if truth { Verdict::only(at) } else { Verdict::not(at) };
                notes.infer(Plain, [(position, verdict)], |it| it.conditions([condition]))?;
            }
            None if !values.contains(at) => {
                notes.infer(Plain, [holds(!condition)], |it| it.lacks(position, at, at))?;
            }
            None if values.fixed().is_some() => {
                notes.infer(Plain, [holds(condition)], |it| it.whole(position))?;
            }
            None => {}
        }
    }
    Ok(())
}

/// No wall stands within a region, so one between two pieces runs wherever they meet.
fn separate(notes: &mut Notes, graph: &Graph) -> Outcome {
    let pieces = graph.pieces(notes);
    let sides = |way: Way| {
        let (a, b) = (pieces.of[way.from], pieces.of[way.to]);
        (a.max(b) != NONE).then_some((a.min(b), a.max(b)))
    };
    let cite = |it: &mut Grounds, way: Way| {
        [way.from, way.to].into_iter().for_each(|end| graph.cite_piece(it, pieces.around(end)))
    };
    let walls = graph.edges().filter(|way| notes.is_false(way.edge));
    let walls: FxHashMap<_, Condition> = walls.map(|way| (sides(way), way.edge)).collect();
    for way in graph.edges() {
        match sides(way) {
            Some((a, b)) if a == b => {
                notes.infer(OneRegion, [holds(way.edge)], |it| cite(it, way))?
            }
            Some(_) if let Some(&wall) = walls.get(&sides(way)) => {
                notes.infer(TwoRegions, [holds(!way.edge)], |it| {
                    cite(it, way);
                    it.conditions([wall]);
                })?
            }
            _ => {}
        }
    }
    Ok(())
}

/// By vertex, a number that it shares with all that it may yet be joined to, or [`NONE`].
fn districts(notes: &Notes, graph: &Graph) -> Vec<usize> {
    let (mut districts, mut flood) = (vec![NONE; graph.len()], Flood::new(graph));
    for first in (0..graph.len()).filter(|&vertex| !notes.is_false(graph.vertices[vertex])) {
        if districts[first] == NONE {
            flood.spread((graph, notes), &[first], |_| false);
            flood.members.iter().for_each(|&member| districts[member] = first);
        }
    }
    districts
}

fn count(notes: &mut Notes, graph: &Graph, total: NodeId) -> Outcome {
    let (pieces, districts) = (graph.pieces(notes), districts(notes, graph));
    let mut settled = Vec::from_iter((0..pieces.len()).map(|it| districts[pieces.members(it)[0]]));
    settled.sort_unstable();
    settled.dedup();
    let open = graph.vertices.iter().filter(|&&it| notes.truth(it).is_none()).count();
    let verdict = Verdict::within(settled.len() as i64, (pieces.len() + open) as i64);
    notes.infer(Plain, [(total, verdict)], |it| it.wholes(graph.nodes()))
}

fn together(notes: &mut Notes, graph: &Graph, pairs: &[(Condition, [usize; 2])]) -> Outcome {
    let (pieces, districts) = (graph.pieces(notes), districts(notes, graph));
    for &(is_together, [a, b]) in pairs {
        let ends = [a, b].map(|end| graph.vertices[end]);
        if let Some(&absent) = ends.iter().find(|&&end| notes.is_false(end)) {
            notes.infer(Plain, [holds(!is_together)], |it| it.conditions([absent]))?;
        } else if districts[a] != districts[b] {
            notes.infer(TwoRegions, [holds(!is_together)], |it| {
                let side = |end: usize| {
                    Vec::from_iter((0..graph.len()).filter(|&it| districts[it] == districts[end]))
                };
                graph.cite_walls(it, &std::cmp::min_by_key(side(a), side(b), Vec::len));
            })?;
        } else if pieces.of[a].max(pieces.of[b]) == NONE {
            let chosen = ends.into_iter().filter(|_| notes.is_true(is_together)).map(holds);
            notes.infer(Plain, Vec::from_iter(chosen), |it| it.conditions([is_together]))?;
        } else if pieces.of[a] == pieces.of[b] {
            notes.infer(OneRegion, [holds(is_together)], |it| {
                graph.cite_piece(it, pieces.around(a))
            })?;
        } else if notes.is_false(is_together) {
            let ways = pieces.around(a).iter().flat_map(|&member| &graph.ways[member]);
            for way in ways.filter(|way| pieces.of[way.to] == pieces.of[b]) {
                way.shut(notes, TwoRegions, |it| {
                    [a, b].into_iter().for_each(|end| graph.cite_piece(it, pieces.around(end)));
                    it.conditions([is_together]);
                })?;
            }
        }
    }
    Ok(())
}

/// Regions that each hold one of the `sources`.
struct Reach {
    graph: Arc<Graph>,
    sources: Vec<usize>,
    areas: Areas,
}

/// Which source's region a vertex would join, if it were chosen.
struct Claims {
    pieces: Pieces,
    /// By vertex: up to two sources, each with the edge that leads to its piece.
    by: Vec<[(usize, Condition); 2]>,
}

impl Reach {
    /// Each region has room to grow, and a vertex that none can reach is in none.
    fn check(&self, notes: &mut Notes) -> Outcome {
        let graph = &*self.graph;
        if !self.sources.iter().all(|&source| notes.is_true(graph.vertices[source])) {
            return Ok(());
        }
        let claims = self.claims(notes);
        let (mut is_reached, mut stamps) = (vec![false; graph.len()], vec![NONE; graph.len()]);
        for &source in &self.sources {
            let territory = self.territory(notes, &claims, source, &mut stamps, &mut |_| {});
            territory.iter().for_each(|&vertex| is_reached[vertex] = true);
            if let Some(area) = self.areas[source]
                && notes.values(area).min > territory.len() as i64
            {
                return notes.fail(TooSmall, |it| {
                    it.bound(area, 1);
                    self.cite_territory(it, &claims, source);
                });
            }
        }
        for vertex in (0..graph.len()).filter(|&vertex| !is_reached[vertex]) {
            let conclusion = holds(!graph.vertices[vertex]);
            notes.infer(OutOfReach, [conclusion], |it| self.cite_distance(it, &claims, vertex))?;
        }
        Ok(())
    }

    fn claims(&self, notes: &Notes) -> Claims {
        let (graph, pieces) = (&*self.graph, self.graph.pieces(notes));
        let mut by = vec![[(NONE, Condition::TRUE); 2]; graph.len()];
        for &source in &self.sources {
            let members = pieces.around(source).iter();
            let ways =
                members.clone().flat_map(|&it| &graph.ways[it]).filter(|it| notes.is_true(it.edge));
            let own = members.map(|&member| (member, Condition::TRUE));
            for (vertex, edge) in own.chain(ways.map(|way| (way.to, way.edge))) {
                if by[vertex][0].0 != source {
                    by[vertex] = [(source, edge), by[vertex][0]];
                }
            }
        }
        Claims { pieces, by }
    }

    /// The vertices that a source's region could hold. `blocked` is shown each way that ends it.
    fn territory(
        &self,
        notes: &Notes,
        claims: &Claims,
        source: usize,
        stamps: &mut [usize],
        blocked: &mut dyn FnMut(Way),
    ) -> Vec<usize> {
        let mut members = claims.pieces.around(source).to_vec();
        members.iter().for_each(|&member| stamps[member] = source);
        let most = self.areas[source].map_or(i64::MAX, |area| notes.values(area).max);
        let (mut layer, mut size) = (0..members.len(), members.len() as i64);
        while !layer.is_empty() && size < most {
            for at in layer.clone() {
                for &way in &self.graph.ways[members[at]] {
                    let is_claimed =
                        || claims.by[way.to].iter().any(|it| ![NONE, source].contains(&it.0));
                    if stamps[way.to] == source {
                    } else if self.graph.is_shut(notes, way) || is_claimed() {
                        blocked(way);
                    } else {
                        stamps[way.to] = source;
                        members.push(way.to);
                    }
                }
            }
            (layer, size) = (layer.end..members.len(), size + 1);
        }
        members
    }

    fn cite_territory(&self, grounds: &mut Grounds, claims: &Claims, source: usize) {
        let (graph, mut ends) = (&*self.graph, Vec::new());
        self.territory(grounds, claims, source, &mut vec![NONE; graph.len()], &mut |it| {
            ends.push(it)
        });
        graph.cite_piece(grounds, claims.pieces.around(source));
        self.areas[source].into_iter().for_each(|area| grounds.bound(area, -1));
        for way in ends {
            match claims.by[way.to].iter().find(|it| ![NONE, source].contains(&it.0)) {
                Some(&(rival, edge)) if !graph.is_shut(grounds, way) => {
                    graph.cite_piece(grounds, claims.pieces.around(rival));
                    grounds.conditions([edge]);
                }
                _ => graph.cite_wall(grounds, way),
            }
        }
    }

    /// Why no source reaches a vertex: walls shut it in, or each source is too far or is hemmed in.
    fn cite_distance(&self, grounds: &mut Grounds, claims: &Claims, vertex: usize) {
        let (graph, mut pocket) = (&*self.graph, Flood::new(&self.graph));
        if pocket.spread((graph, grounds), &[vertex], |it| self.sources.binary_search(&it).is_ok())
        {
            return graph.cite_walls(grounds, &pocket.members);
        }
        let (mut distances, mut reached, mut next) = (vec![i64::MAX; graph.len()], vec![vertex], 0);
        distances[vertex] = 0;
        while let Some(&from) = reached.get(next) {
            next += 1;
            for way in &graph.ways[from] {
                if distances[way.to] == i64::MAX {
                    distances[way.to] = distances[from] + 1;
                    reached.push(way.to);
                }
            }
        }
        for &source in &self.sources {
            match self.areas[source] {
                Some(area) if grounds.values(area).max <= distances[source] => {
                    grounds.bound(area, -1)
                }
                _ => self.cite_territory(grounds, claims, source),
            }
        }
    }
}
