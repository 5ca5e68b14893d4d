//! Reasoning about loops, paths, trees and connected sets.

use std::sync::Arc;

use super::argument::Argument::{
    self, Branch, Closed, ClosesEarly, Cycle, DeadEnd, GoesOn, WrongEnds,
};
use super::graph::{Flood, Graph, NONE, Pieces, Way};
use super::network::{Network, Pace};
use super::notes::{Grounds, Notes, Outcome, holds};
use crate::board::Cell;
use crate::model::Model;
use crate::model::graphs::Native;
use crate::value::{Condition, NodeId};

/// A part that would be cut off is easy to see if nothing in it is open, or if it is a pocket this small.
const LARGEST_EASY_POCKET: usize = 2;
/// So many of its cells are named.
const MOST_NAMED: usize = 4;

/// `cell_of` gives the cell that a condition is about.
pub fn post(
    network: &mut Network,
    (model, id): (&Model, NodeId),
    native: &Native,
    cell_of: &dyn Fn(NodeId) -> Option<Cell>,
) {
    let (guard, graph) = (Condition::new(id), Arc::new(Graph::new(model, native.graph())));
    let mut connect = |pace: Pace, cells: &[Cell]| {
        let place = |(vertex, chosen): (usize, &Condition)| {
            let listed = cells.get(vertex).copied().filter(|cell| cell.board.contains(*cell));
            listed.or_else(|| cell_of(chosen.node()))
        };
        let cells = graph.vertices.iter().enumerate().map(place).collect();
        let whole = Whole { graph: Arc::clone(&graph), cells, is_easy: pace != Pace::Medium };
        network.add(guard, pace, graph.nodes(), move |notes| whole.keep_together(notes));
    };
    let (own, mut pairs) = (Arc::clone(&graph), vec![NONE; graph.len()]);
    match native {
        Native::Connected { cells, .. } => {
            return [Pace::Global, Pace::Medium].into_iter().for_each(|pace| connect(pace, cells));
        }
        Native::Acyclic(_) => {
            return network.add(guard, Pace::Global, graph.nodes(), move |it| acyclic(it, &own));
        }
        Native::Loop { .. } => {
            connect(Pace::Medium, &[]);
            network.add(guard, Pace::Global, graph.nodes(), move |notes| one_loop(notes, &own));
        }
        Native::Paths { ends, .. } => {
            for (pair, ends) in ends.iter().enumerate() {
                ends.iter().for_each(|&end| pairs[end as usize] = pair);
            }
            let pairs = pairs.clone();
            network.add(guard, Pace::Global, graph.nodes(), move |it| paths(it, &own, &pairs));
        }
    }
    for (vertex, ways) in graph.ways.iter().enumerate() {
        let around = ways.iter().flat_map(|way| [way.edge, graph.vertices[way.to]]);
        let reads = around.chain([graph.vertices[vertex]]).map(Condition::node);
        let (graph, is_end) = (Arc::clone(&graph), pairs[vertex] != NONE);
        network.add(guard, Pace::Local, reads, move |notes| passage(notes, &graph, vertex, is_end));
    }
}

/// A line that comes to a vertex has two ways there, or one if it ends there.
fn passage(notes: &mut Notes, graph: &Graph, vertex: usize, is_end: bool) -> Outcome {
    let (chosen, wanted) = (graph.vertices[vertex], if is_end { 1 } else { 2 });
    let ways = || graph.ways[vertex].iter().copied();
    let count = |leads| ways().filter(|&way| graph.leads(notes, way) == leads).count();
    let (sure, open) = (count(Some(true)), count(None));
    let walls = |it: &mut Grounds| ways().for_each(|way| graph.cite_wall(it, way));
    let lines = |it: &mut Grounds| graph.cite_piece(it, &[vertex]);
    notes.infer(Argument::Plain, is_end.then(|| holds(chosen)), |_| {})?;
    if sure + open < wanted {
        return notes.infer(DeadEnd, [holds(!chosen)], walls);
    } else if sure > wanted {
        return notes.infer(Branch, [holds(!chosen)], lines);
    } else if !notes.is_true(chosen) || open == 0 {
        return Ok(());
    }
    let open_ways = Vec::from_iter(ways().filter(|&way| graph.leads(notes, way).is_none()));
    if sure == wanted {
        open_ways.into_iter().try_for_each(|way| way.shut(notes, Branch, lines))
    } else if sure + open == wanted {
        notes.infer(GoesOn, open_ways.into_iter().flat_map(Way::opened), |it| {
            graph.cite_vertex(it, vertex);
            walls(it);
        })
    } else {
        Ok(())
    }
}

/// How many ways are sure to lead on from a vertex.
fn degree(notes: &Notes, graph: &Graph, vertex: usize) -> usize {
    graph.ways[vertex].iter().filter(|&&way| graph.leads(notes, way) == Some(true)).count()
}

/// Whether a piece has as many edges as vertices.
fn has_cycle(notes: &Notes, graph: &Graph, pieces: &Pieces, piece: usize) -> bool {
    let ways = pieces.members(piece).iter().flat_map(|&member| &graph.ways[member]);
    let inner = ways.filter(|way| pieces.of[way.to] == piece && notes.is_true(way.edge));
    inner.count() >= 2 * pieces.members(piece).len()
}

fn one_loop(notes: &mut Notes, graph: &Graph) -> Outcome {
    let pieces = graph.pieces(notes);
    for piece in 0..pieces.len() {
        let members = pieces.members(piece);
        let other = (pieces.len() > 1).then(|| pieces.members(usize::from(piece == 0))[0]);
        let grounds = |it: &mut Grounds| {
            graph.cite_piece(it, members);
            other.into_iter().for_each(|other| graph.cite_vertex(it, other));
        };
        if has_cycle(notes, graph, &pieces, piece) {
            if other.is_some() {
                return notes.fail(ClosesEarly, grounds);
            }
            let outside = (0..graph.len()).filter(|&vertex| pieces.of[vertex] == NONE);
            return notes.infer(
                Closed,
                outside.map(|vertex| holds(!graph.vertices[vertex])),
                grounds,
            );
        }
        for &member in members.iter().filter(|_| other.is_some()) {
            for &way in graph.ways[member].iter().filter(|way| pieces.of[way.to] == piece) {
                let are_ends = || [way.from, way.to].map(|end| degree(notes, graph, end)) == [1, 1];
                if way.from < way.to && graph.leads(notes, way).is_none() && are_ends() {
                    way.shut(notes, ClosesEarly, grounds)?;
                }
            }
        }
    }
    Ok(())
}

/// `pairs` has, for each vertex that is an end, the number of its path.
fn paths(notes: &mut Notes, graph: &Graph, pairs: &[usize]) -> Outcome {
    acyclic(notes, graph)?;
    let pieces = graph.pieces(notes);
    let mut labels = vec![NONE; pieces.len()];
    for (vertex, &pair) in pairs.iter().enumerate().filter(|it| *it.1 != NONE) {
        let Some(label) = labels.get_mut(pieces.of[vertex]) else { continue };
        if ![NONE, pair].contains(&std::mem::replace(label, pair)) {
            return notes.fail(WrongEnds, |it| graph.cite_piece(it, pieces.around(vertex)));
        }
    }
    let label = |vertex: usize| labels.get(pieces.of[vertex]).filter(|&&label| label != NONE);
    for way in graph.edges() {
        if label(way.from).zip(label(way.to)).is_some_and(|(a, b)| a != b) {
            way.shut(notes, WrongEnds, |it| {
                [way.from, way.to]
                    .into_iter()
                    .for_each(|end| graph.cite_piece(it, pieces.around(end)))
            })?;
        }
    }
    let mut flood = Flood::new(graph);
    for (start, &pair) in pairs.iter().enumerate().filter(|it| *it.1 != NONE) {
        if flood.spread((graph, notes), &[start], |vertex| pairs[vertex] == pair) {
            let cut_off = Argument::CutOff(Vec::new(), flood.members.len());
            return notes.fail(cut_off, |it| graph.cite_walls(it, &flood.members));
        }
    }
    Ok(())
}

fn acyclic(notes: &mut Notes, graph: &Graph) -> Outcome {
    let pieces = graph.pieces(notes);
    if let Some(piece) = (0..pieces.len()).find(|&it| has_cycle(notes, graph, &pieces, it)) {
        let mut ways = pieces.members(piece).iter().flat_map(|&member| &graph.ways[member]);
        let is_on_cycle = |way: &&Way| {
            graph.leads(notes, **way) == Some(true) && route(notes, graph, **way).is_some()
        };
        let Some(&way) = ways.find(is_on_cycle) else { return Ok(()) };
        return notes.fail(Cycle, |it| {
            cite_route(it, graph, way);
            it.conditions([way.edge]);
        });
    }
    for (vertex, ways) in graph.ways.iter().enumerate() {
        for (at, &way) in ways.iter().enumerate().filter(|it| pieces.of[it.1.to] != NONE) {
            let is_beside = |other: &&Way| pieces.of[other.to] == pieces.of[way.to];
            match notes.truth(graph.vertices[vertex]) {
                Some(true)
                    if pieces.of[vertex] == pieces.of[way.to]
                        && vertex < way.to
                        && notes.truth(way.edge).is_none() =>
                {
                    way.shut(notes, Cycle, |it| cite_route(it, graph, way))?;
                }
                None if notes.is_true(way.edge) => {
                    let mut others = ways[..at].iter().filter(is_beside);
                    let Some(&other) = others.find(|it| notes.is_true(it.edge)) else { continue };
                    notes.infer(Cycle, [holds(!graph.vertices[vertex])], |it| {
                        cite_route(it, graph, Way { from: other.to, ..way });
                        it.conditions([way.edge, other.edge]);
                    })?;
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// The shortest sure route between the ends of a way, other than the way itself.
fn route(notes: &Notes, graph: &Graph, avoided: Way) -> Option<Vec<Way>> {
    let (mut arrivals, mut reached) = (vec![None; graph.len()], vec![avoided.from]);
    let mut next = 0;
    while let from = *reached.get(next)?
        && from != avoided.to
    {
        next += 1;
        for &way in graph.ways[from].iter().filter(|way| way.id != avoided.id) {
            let is_new = way.to != avoided.from && arrivals[way.to].is_none();
            if is_new && graph.leads(notes, way) == Some(true) {
                arrivals[way.to] = Some(way);
                reached.push(way.to);
            }
        }
    }
    Some(std::iter::successors(arrivals[avoided.to], |way| arrivals[way.from]).collect())
}

fn cite_route(grounds: &mut Grounds, graph: &Graph, avoided: Way) {
    let ways = route(grounds, graph, avoided).unwrap_or_default();
    grounds.conditions(ways.iter().flat_map(|way| [way.edge, way.near, way.far]));
    if ways.is_empty() {
        graph.cite_vertex(grounds, avoided.to);
    }
}

/// A graph whose chosen vertices must be connected.
struct Whole {
    graph: Arc<Graph>,
    /// By vertex.
    cells: Vec<Option<Cell>>,
    /// Whether it sees only small parts.
    is_easy: bool,
}

impl Whole {
    fn keep_together(&self, notes: &mut Notes) -> Outcome {
        let graph = &*self.graph;
        let Some(root) = graph.vertices.iter().position(|&it| notes.is_true(it)) else {
            return Ok(());
        };
        let (order, necks) = self.search(notes, root);
        let mut is_seen = vec![false; graph.len()];
        order.iter().for_each(|&vertex| is_seen[vertex] = true);
        let mut pocket = Flood::new(graph);
        for first in 0..graph.len() {
            if is_seen[first] || notes.is_false(graph.vertices[first]) {
                continue;
            }
            pocket.spread((graph, notes), &[first], |_| false);
            let members = &pocket.members;
            members.iter().for_each(|&vertex| is_seen[vertex] = true);
            match self.chosen_among(notes, members) {
                Some(other) => {
                    let side = if members.len() <= order.len() { members } else { &order };
                    self.cut_off(notes, side, [root, other], [Condition::FALSE])?;
                }
                None => {
                    let left_out = members.iter().map(|&vertex| !graph.vertices[vertex]);
                    self.cut_off(notes, members, [root; 2], left_out)?;
                }
            }
        }
        for (way, beyond, needed) in necks {
            let Some(other) = self.chosen_among(notes, &order[beyond.clone()]) else { continue };
            let mut side = order[beyond.clone()].to_vec();
            if 2 * side.len() > order.len() {
                side = [&order[..beyond.start], &order[beyond.end..]].concat();
                side.retain(|&vertex| needed == way.edge || vertex != way.from);
            }
            self.cut_off(notes, &side, [root, other], [needed])?;
        }
        Ok(())
    }

    /// The vertices that the root can reach, depth first (Hopcroft and Tarjan). With them, the ways
    /// beyond which a stretch of that order hangs on one open condition.
    fn search(&self, notes: &Notes, root: usize) -> (Vec<usize>, Vec<Neck>) {
        let graph = &*self.graph;
        let (mut order, mut places, mut necks) = (vec![root], vec![NONE; graph.len()], Vec::new());
        places[root] = 0;
        // How each vertex was reached, its ways that are left, and the earliest place that they lead to.
        let mut path = vec![(None::<Way>, graph.ways[root].iter(), 0)];
        while let Some((arrival, ways, earliest)) = path.last_mut() {
            match ways.next().copied() {
                Some(way)
                    if graph.is_shut(notes, way) || arrival.is_some_and(|it| it.id == way.id) => {}
                Some(way) if places[way.to] != NONE => *earliest = places[way.to].min(*earliest),
                Some(way) => {
                    places[way.to] = order.len();
                    path.push((Some(way), graph.ways[way.to].iter(), order.len()));
                    order.push(way.to);
                }
                None => {
                    let (Some(way), earliest) = (*arrival, *earliest) else { break };
                    path.pop();
                    path.last_mut().into_iter().for_each(|above| above.2 = earliest.min(above.2));
                    let (here, beyond) = (places[way.from], places[way.to]..order.len());
                    let needs =
                        [(graph.vertices[way.from], earliest >= here), (way.edge, earliest > here)];
                    let open = needs.into_iter().filter(|it| it.1 && notes.truth(it.0).is_none());
                    necks.extend(open.map(|(needed, _)| (way, beyond.clone(), needed)));
                }
            }
        }
        (order, necks)
    }

    fn chosen_among(&self, notes: &Notes, vertices: &[usize]) -> Option<usize> {
        vertices.iter().copied().find(|&vertex| notes.is_true(self.graph.vertices[vertex]))
    }

    /// Concludes what is `needed` so that the side is not cut off. It has one of the `chosen`.
    fn cut_off(
        &self,
        notes: &mut Notes,
        side: &[usize],
        chosen: [usize; 2],
        needed: impl IntoIterator<Item = Condition>,
    ) -> Outcome {
        let graph = &*self.graph;
        let is_open = |it: &Condition| notes.truth(*it).is_none();
        let mut edges = side.iter().flat_map(|&it| &graph.ways[it]).map(|way| way.edge);
        let mut open = side.iter().map(|&vertex| graph.vertices[vertex]).filter(is_open);
        let most_open = if chosen[0] == chosen[1] { LARGEST_EASY_POCKET } else { 0 };
        let is_plain = open.nth(most_open).is_none() && !edges.any(|it| is_open(&it));
        if self.is_easy && !is_plain {
            return Ok(());
        }
        let mut cells: Vec<Cell> = side.iter().filter_map(|&vertex| self.cells[vertex]).collect();
        cells.sort_unstable();
        let count = cells.len();
        cells.truncate(MOST_NAMED);
        notes.infer(Argument::CutOff(cells, count), needed.into_iter().map(holds), |it| {
            chosen.into_iter().for_each(|vertex| graph.cite_vertex(it, vertex));
            graph.cite_walls(it, side);
        })
    }
}

type Neck = (Way, std::ops::Range<usize>, Condition);
