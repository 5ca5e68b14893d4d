//! Connectivity: the chosen vertices are connected through chosen vertices and edges. An empty set
//! counts as connected.
//!
//! What cannot be reached from a chosen vertex becomes false, and the cut vertices and bridges
//! between two chosen vertices become true. Two methods find these. [`Cuts`] passes over the whole
//! graph, and works for any. On a plane graph [`Walls`] finds each cut vertex as it arises, and the
//! pass runs only when the graph splits, or a vertex is chosen in a *pocket*: a part that had no
//! chosen vertex, behind a cut vertex.

use super::cuts::{Cut, Cuts};
use super::graph::{Graph, NONE};
use super::walls::{Pinch, Walls};
use crate::engine::{
    Conflict, Engine, Hint, Lit, Past, Priority, Propagator, Store, Trailed, TrailedArray, Watcher,
};
use crate::propagators::marks::Marks;

/// Marks the tag of a vertex that has become false, and is the tag of any such edge.
const LOST: u32 = 1 << 31;

pub struct Connected {
    graph: Graph,

    /// The first vertex to be chosen.
    root: Trailed<u32>,
    claims: Claims,
    plane: Option<Plane>,

    needs_pass: bool,
    /// How many vertices and edges are to be lost between passes, and how many more before the next.
    patience: usize,
    wait: usize,
    cuts: Cuts,
}

/// The grounds for each conclusion that still stands. A hint is a place among them.
struct Claims {
    count: Trailed<usize>,
    list: Vec<Claim>,
}

#[derive(Clone, Copy)]
enum Claim {
    Cut(Cut),
    /// With a chosen vertex on each side.
    Pinch(Pinch, [u32; 2]),
}

struct Plane {
    walls: Walls,
    /// By vertex.
    in_pocket: TrailedArray<bool>,
    /// Whether every pocket has been marked.
    knows_pockets: Trailed<bool>,

    /// The vertices that have become false since the last run.
    lost: Vec<u32>,
    /// Whether the root has been chosen since the last run.
    is_newly_rooted: bool,
    queue: Vec<u32>,
    seen: Marks,
}

impl Connected {
    pub fn post(engine: &mut Engine, graph: Graph) {
        Connected::post_with(engine, graph, None, 0);
    }

    /// For a graph that other constraints keep connected. It may miss a split for a while, since it
    /// spends only constant time for each vertex or edge that is lost.
    pub fn post_redundant(engine: &mut Engine, graph: Graph) {
        let patience = graph.vertices.len() + graph.edges.len();
        Connected::post_with(engine, graph, None, patience);
    }

    /// For a graph that is drawn with no crossings, and whose edges are always chosen. Around a
    /// vertex, `turn(from, to)` rises clockwise.
    pub fn post_plane(engine: &mut Engine, mut graph: Graph, turn: impl Fn(u32, u32) -> u8) {
        graph.sort_arcs(turn);
        let plane = Plane {
            walls: Walls::new(engine, &graph),
            in_pocket: engine.trailed_array(graph.vertices.iter().map(|_| false)),
            knows_pockets: engine.trailed(true),
            lost: Vec::new(),
            is_newly_rooted: false,
            queue: Vec::new(),
            seen: Marks::new(graph.vertices.len()),
        };
        Connected::post_with(engine, graph, Some(plane), 0);
    }

    fn post_with(engine: &mut Engine, graph: Graph, plane: Option<Plane>, patience: usize) {
        let connected = Connected {
            root: engine.trailed(NONE),
            claims: Claims { count: engine.trailed(0), list: Vec::new() },
            plane,
            needs_pass: false,
            patience,
            wait: patience,
            cuts: Cuts::new(graph.vertices.len()),
            graph,
        };
        engine.post(connected);
    }

    /// Whether choosing this vertex may force something that was not forced before.
    fn may_force(&self, store: &Store, vertex: u32) -> bool {
        let is_in_the_open = |plane: &Plane| {
            store.get(plane.knows_pockets) && !store.get(plane.in_pocket.at(vertex as usize))
        };
        let earlier = store.now().before(self.graph.lit(vertex));
        let mut arcs = self.graph.arcs(vertex).iter();
        !self.plane.as_ref().is_some_and(is_in_the_open)
            && !arcs.any(|arc| store.is_true(arc.lit) && earlier.is_true(self.graph.lit(arc.to)))
    }
}

impl Propagator for Connected {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for (vertex, &lit) in (0..).zip(&self.graph.vertices) {
            watch.lit(lit, vertex);
            watch.lit(!lit, vertex | LOST);
        }
        self.graph.edges.iter().for_each(|edge| watch.lit(!edge.2, LOST));
    }

    fn priority(&self) -> Priority {
        if self.plane.is_some() { Priority::Slow } else { Priority::Last }
    }

    fn notify(&mut self, store: &mut Store, tag: u32) -> bool {
        let is_rooted = store.get(self.root) != NONE;
        match (&mut self.plane, tag & LOST != 0) {
            (Some(plane), true) => {
                plane.lost.push(tag & !LOST);
                return true;
            }
            (None, true) => {
                self.wait = self.wait.saturating_sub(1);
                self.needs_pass |= is_rooted && self.wait == 0;
            }
            _ if is_rooted && self.wait > 0 => {}
            _ if is_rooted => self.needs_pass = self.needs_pass || self.may_force(store, tag),
            (plane, _) => {
                store.set(self.root, tag);
                plane.iter_mut().for_each(|plane| plane.is_newly_rooted = true);
                self.needs_pass = self.wait == 0;
            }
        }
        self.needs_pass
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Connected { graph, claims, plane, cuts, .. } = self;
        let is_split = plane.as_mut().is_some_and(|plane| plane.build_walls(store, graph));
        let root = store.get(self.root);
        if root == NONE {
            return Ok(());
        }
        if std::mem::take(&mut self.needs_pass) || is_split {
            claims.conclude_cuts(store, graph, cuts, root)?;
            self.wait = self.patience;
        }
        if let Some(plane) = plane
            && !plane.settle_suspects(store, graph, claims)?
        {
            store.set(plane.knows_pockets, false);
            claims.conclude_cuts(store, graph, cuts, root)?;
        }
        Ok(())
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        match (self.claims.list[hint.0 as usize], &mut self.plane) {
            (Claim::Cut(cut), _) => self.cuts.explain(past, &self.graph, cut, reason),
            (Claim::Pinch(pinch, witnesses), Some(plane)) => {
                reason.extend(witnesses.map(|vertex| self.graph.lit(vertex)));
                plane.walls.explain(past, &self.graph, pinch, reason);
            }
            (Claim::Pinch(..), None) => unreachable!("only walls pinch"),
        }
    }

    fn cancel(&mut self) {
        self.needs_pass = false;
        if let Some(plane) = &mut self.plane {
            plane.lost.clear();
            plane.is_newly_rooted = false;
        }
    }
}

impl Claims {
    fn conclude_cuts(
        &mut self,
        store: &mut Store,
        graph: &Graph,
        cuts: &mut Cuts,
        root: u32,
    ) -> Result<(), Conflict> {
        let mut found = cuts.find(store, graph, root).iter();
        found.try_for_each(|&cut| self.conclude(store, cut.conclusion(graph), Claim::Cut(cut)))
    }

    fn conclude(&mut self, store: &mut Store, lit: Lit, claim: Claim) -> Result<(), Conflict> {
        let place = store.add(self.count, 1) - 1;
        self.list.truncate(place);
        self.list.push(claim);
        store.imply(lit, Hint(place as u32))
    }
}

impl Plane {
    /// Brings the walls up to date, and says whether they have split the graph.
    fn build_walls(&mut self, store: &mut Store, graph: &Graph) -> bool {
        self.walls.clear_suspects();
        let mut is_split = false;
        for vertex in self.lost.drain(..) {
            is_split |= self.walls.build(store, graph, vertex);
        }
        if std::mem::take(&mut self.is_newly_rooted) {
            self.walls.suspects.clear();
            self.walls.suspects.extend(0..graph.vertex_count());
        }
        is_split
    }

    /// Chooses each suspect that is a cut vertex between chosen vertices, and marks the pockets
    /// behind the others. It gives up, and says so, once it has cost more than a few passes would.
    fn settle_suspects(
        &mut self,
        store: &mut Store,
        graph: &Graph,
        claims: &mut Claims,
    ) -> Result<bool, Conflict> {
        let mut effort = 0;
        for index in 0..self.walls.suspects.len() {
            let vertex = self.walls.suspects[index];
            let (lit, places) = (graph.lit(vertex), graph.places(vertex));
            let mut pinch = Pinch { vertex, arcs: [places.start as u32; 2] };
            while store.is_open(lit)
                && let Some(next) = self.walls.next_pinch(store, graph, pinch)
            {
                pinch = next;
                let between = pinch.arcs[0] as usize + 1..=pinch.arcs[1] as usize;
                let witnesses = [true, false].map(|is_between| {
                    let side = places.clone().filter(|at| between.contains(at) == is_between);
                    let witness = self.find_chosen(store, graph, vertex, side);
                    effort += self.queue.len();
                    witness
                });
                if let [Some(a), Some(b)] = witnesses {
                    claims.conclude(store, lit, Claim::Pinch(pinch, [a, b]))?;
                } else if effort > 4 * graph.vertices.len() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The nearest chosen vertex beyond some arcs of a cut vertex. If there is none, all that lies
    /// there is marked as a pocket.
    fn find_chosen(
        &mut self,
        store: &mut Store,
        graph: &Graph,
        gate: u32,
        arcs: impl Iterator<Item = usize>,
    ) -> Option<u32> {
        self.seen.clear();
        self.seen.insert(gate);
        self.queue.clear();
        let mut reach = |queue: &mut Vec<u32>, vertex: u32| {
            if !store.is_false(graph.lit(vertex)) && self.seen.insert(vertex) {
                queue.push(vertex);
            }
        };
        arcs.for_each(|place| reach(&mut self.queue, graph.arcs[place].to));
        let mut done = 0;
        while let Some(&vertex) = self.queue.get(done) {
            if store.is_true(graph.lit(vertex)) {
                return Some(vertex);
            }
            graph.arcs(vertex).iter().for_each(|arc| reach(&mut self.queue, arc.to));
            done += 1;
        }
        for &vertex in &self.queue {
            if !store.get(self.in_pocket.at(vertex as usize)) {
                store.set(self.in_pocket.at(vertex as usize), true);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::super::graph::samples::{GRAPHS, chosen, leaders};
    use super::*;
    use crate::engine::testing::{Booleans, check_propagator};

    fn is_connected(vertices: &[bool], edges: &[(u32, u32)]) -> bool {
        let mut edges = edges.to_vec();
        edges.retain(|&(a, b)| vertices[a as usize] && vertices[b as usize]);
        let leaders = leaders(vertices.len(), &edges);
        (0..vertices.len()).filter(|&v| vertices[v] && leaders[v] == v).count() <= 1
    }

    #[test]
    fn agrees_with_flooding_when_vertices_and_edges_are_open() {
        for (count, edges) in GRAPHS {
            // Some edges are always there, to keep the number of assignments down.
            let open = edges.len().min(10 - count);
            check_propagator(
                Booleans(count + open),
                |engine, lits| {
                    let lit = |edge| lits.get(count + edge).copied().unwrap_or(Lit::TRUE);
                    let edges = edges.iter().enumerate().map(|(edge, &(a, b))| (a, b, lit(edge)));
                    Connected::post(engine, Graph::new(lits[..count].to_vec(), edges.collect()));
                },
                |values| {
                    let present = [&values[count..], &[true; 8]].concat();
                    is_connected(&values[..count], &chosen(edges, &present))
                },
            );
        }
    }

    #[test]
    fn agrees_with_flooding_on_grids_drawn_or_not() {
        // A letter is a literal, and a capital its negation; `+` is chosen and `.` is not.
        for rows in [
            &["abcd", "efgh", "ijk+"][..],
            &["abcd", "efgh", "ijka", "BfCE"],
            &["+a+b+", "cd.ef", "+g+h+", "i+j+k"],
            &["abc.d", "e.f.g", "hij.."],
            &["abcdefg"],
        ] {
            let (width, cells) = (rows[0].len() as u32, rows.concat().into_bytes());
            let all = 0..cells.len() as u32;
            let across = all.clone().filter(|cell| cell % width > 0).map(|cell| (cell - 1, cell));
            let down = all.skip(width as usize).map(|cell| (cell - width, cell));
            let edges: Vec<(u32, u32)> = across.chain(down).collect();
            let place = |cell: u8| usize::from(cell.to_ascii_lowercase() - b'a');
            let letters = cells.iter().filter(|cell| cell.is_ascii_alphabetic());
            let count = letters.map(|&cell| place(cell) + 1).max().unwrap();
            for is_drawn in [true, false] {
                check_propagator(
                    Booleans(count),
                    |engine, lits| {
                        let lit = |&cell: &u8| match cell {
                            b'+' | b'.' => Lit::from(cell == b'+'),
                            _ => lits[place(cell)].is(cell.is_ascii_lowercase()),
                        };
                        let edges = edges.iter().map(|&(a, b)| (a, b, Lit::TRUE)).collect();
                        let graph = Graph::new(cells.iter().map(lit).collect(), edges);
                        let turn = |from: u32, to: u32| match to.abs_diff(from) == width {
                            true => 2 * u8::from(to > from),
                            false => 1 + 2 * u8::from(to < from),
                        };
                        match is_drawn {
                            true => Connected::post_plane(engine, graph, turn),
                            false => Connected::post(engine, graph),
                        }
                    },
                    |values| {
                        let holds = |&cell: &u8| match cell {
                            b'+' | b'.' => cell == b'+',
                            _ => values[place(cell)] == cell.is_ascii_lowercase(),
                        };
                        is_connected(&cells.iter().map(holds).collect::<Vec<_>>(), &edges)
                    },
                );
            }
        }
    }
}
