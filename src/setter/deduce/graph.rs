//! A subgraph as far as it is known: what the reasoning about lines, graphs and regions shares.

use super::argument::Argument;
use super::notes::{Grounds, Notes, Outcome, Verdict, holds};
use crate::model::{Model, Node};
use crate::value::{Condition, NodeId, Subgraph};

pub const NONE: usize = usize::MAX;

pub struct Graph {
    pub vertices: Vec<Condition>,
    /// By vertex.
    pub ways: Vec<Vec<Way>>,
}

/// An edge, as seen from one of its ends.
#[derive(Clone, Copy)]
pub struct Way {
    /// A position among the edges.
    pub id: usize,
    pub from: usize,
    pub to: usize,
    pub edge: Condition,
    /// What the two ends must be for it to join them: `TRUE` where the edge implies that.
    pub near: Condition,
    pub far: Condition,
}

/// The chosen vertices, in the parts that are sure to be joined.
pub struct Pieces {
    /// By vertex, its piece, or [`NONE`].
    pub of: Vec<usize>,
    order: Vec<usize>,
    starts: Vec<usize>,
}

/// A set of vertices that is quick to empty.
pub struct Flood {
    pub members: Vec<usize>,
    is_member: Vec<bool>,
}

impl Graph {
    pub fn new(model: &Model, subgraph: &Subgraph) -> Graph {
        let mut ways = vec![Vec::new(); subgraph.vertices.len()];
        for (id, &(a, b, edge)) in subgraph.edges.iter().enumerate() {
            let unless_implied = |end: usize| {
                let end = subgraph.vertices[end];
                match model.node(end.node()) {
                    Node::All(parts) if end.is_negated() && parts.contains(&!edge) => {
                        Condition::TRUE
                    }
                    _ if end == edge => Condition::TRUE,
                    _ => end,
                }
            };
            for (from, to) in [(a as usize, b as usize), (b as usize, a as usize)] {
                let (near, far) = (unless_implied(from), unless_implied(to));
                ways[from].push(Way { id, from, to, edge, near, far });
            }
        }
        Graph { vertices: subgraph.vertices.clone(), ways }
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    /// Each edge once, but for those from a vertex to itself.
    pub fn edges(&self) -> impl Iterator<Item = Way> {
        self.ways.iter().flatten().copied().filter(|way| way.from < way.to)
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.vertices.iter().copied().chain(self.edges().map(|way| way.edge)).map(Condition::node)
    }

    /// Whether the way leads on from its start, if that is chosen.
    pub fn leads(&self, notes: &Notes, way: Way) -> Option<bool> {
        if notes.is_false(way.edge) || notes.is_false(self.vertices[way.to]) {
            Some(false)
        } else {
            (notes.is_true(way.edge) && notes.is_true(way.far)).then_some(true)
        }
    }

    pub fn is_shut(&self, notes: &Notes, way: Way) -> bool {
        self.leads(notes, way) == Some(false)
    }

    /// Why the way is shut, if it is.
    pub fn cite_wall(&self, grounds: &mut Grounds, way: Way) {
        let causes = [way.edge, self.vertices[way.to]];
        let cause = causes.into_iter().find(|&it| grounds.is_false(it));
        grounds.conditions(cause);
    }

    /// Why no way but the open ones leads out of these vertices.
    pub fn cite_walls(&self, grounds: &mut Grounds, members: &[usize]) {
        let mut inside = members.to_vec();
        inside.sort_unstable();
        let ways = members.iter().flat_map(|&member| &self.ways[member]);
        for &way in ways.filter(|way| inside.binary_search(&way.to).is_err()) {
            self.cite_wall(grounds, way);
        }
    }

    /// Why the vertex is chosen: by an edge, if one shows it.
    pub fn cite_vertex(&self, grounds: &mut Grounds, vertex: usize) {
        let own = self.vertices[vertex];
        let shows_it = |way: &&Way| way.near != own && grounds.is_true(way.edge);
        let cause = self.ways[vertex].iter().find(shows_it).map_or(own, |way| way.edge);
        grounds.conditions([cause]);
    }

    /// Why the vertices of a piece are chosen and joined.
    pub fn cite_piece(&self, grounds: &mut Grounds, members: &[usize]) {
        self.cite_vertex(grounds, members[0]);
        for &way in members.iter().flat_map(|&member| &self.ways[member]) {
            if self.leads(grounds, way) == Some(true) {
                grounds.conditions([way.edge, way.far]);
            }
        }
    }

    pub fn pieces(&self, notes: &Notes) -> Pieces {
        let (mut of, mut order, mut starts) = (vec![NONE; self.len()], Vec::new(), vec![0]);
        order.reserve(self.len());
        for first in (0..self.len()).filter(|&vertex| notes.is_true(self.vertices[vertex])) {
            if of[first] != NONE {
                continue;
            }
            let (piece, mut next) = (starts.len() - 1, order.len());
            of[first] = piece;
            order.push(first);
            while let Some(&member) = order.get(next) {
                next += 1;
                for way in &self.ways[member] {
                    if of[way.to] == NONE
                        && notes.is_true(way.edge)
                        && notes.is_true(self.vertices[way.to])
                    {
                        of[way.to] = piece;
                        order.push(way.to);
                    }
                }
            }
            starts.push(order.len());
        }
        Pieces { of, order, starts }
    }
}

impl Way {
    pub fn opened(self) -> [(NodeId, Verdict); 2] {
        [holds(self.edge), holds(self.far)]
    }

    /// Concludes that it leads nowhere, if that comes down to one condition.
    pub fn shut(
        self,
        notes: &mut Notes,
        argument: Argument,
        grounds: impl FnOnce(&mut Grounds),
    ) -> Outcome {
        let parts = [(self.edge, self.far), (self.far, self.edge)];
        let Some((own, other)) = parts.into_iter().find(|it| notes.is_true(it.1)) else {
            return Ok(());
        };
        notes.infer(argument, [holds(!own)], |it| {
            grounds(it);
            it.conditions([other]);
        })
    }
}

impl Pieces {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn members(&self, piece: usize) -> &[usize] {
        &self.order[self.starts[piece]..self.starts[piece + 1]]
    }

    /// The piece that has a vertex, which is chosen.
    pub fn around(&self, vertex: usize) -> &[usize] {
        self.members(self.of[vertex])
    }
}

impl Flood {
    pub fn new(graph: &Graph) -> Flood {
        Flood { members: Vec::new(), is_member: vec![false; graph.len()] }
    }

    /// Starts again from some vertices, and takes in whatever the ways that are not shut lead to, until
    /// a new member `is_enough`. Says whether it came to an end first.
    pub fn spread(
        &mut self,
        board: (&Graph, &Notes),
        from: &[usize],
        is_enough: impl FnMut(usize) -> bool,
    ) -> bool {
        self.spread_around(board, from, |_| false, is_enough)
    }

    /// The same, but it takes in no vertex that `is_barred`.
    pub fn spread_around(
        &mut self,
        (graph, notes): (&Graph, &Notes),
        from: &[usize],
        is_barred: impl Fn(usize) -> bool,
        mut is_enough: impl FnMut(usize) -> bool,
    ) -> bool {
        self.members.drain(..).for_each(|member| self.is_member[member] = false);
        from.iter().for_each(|&member| self.is_member[member] = true);
        self.members.extend(from);
        let mut next = 0;
        while let Some(&member) = self.members.get(next) {
            next += 1;
            for &way in &graph.ways[member] {
                if !self.is_member[way.to] && !graph.is_shut(notes, way) && !is_barred(way.to) {
                    self.is_member[way.to] = true;
                    self.members.push(way.to);
                    if is_enough(way.to) {
                        return false;
                    }
                }
            }
        }
        true
    }
}
