//! The chosen vertices are connected through chosen vertices and edges. No vertices are connected.
//!
//! One depth-first pass (Hopcroft and Tarjan, 1973) from a chosen vertex, over all that is not
//! false, finds what cannot be reached, which becomes false, and the cut vertices and bridges that
//! lead to another chosen vertex, which become true.
//!
//! Each reason is two vertices and a minimal cut between them, taken next to the smaller side.

use super::graph::{Arc, Graph, Marks, NONE};
use crate::engine::{
    Conflict, Engine, Hint, Lit, Past, Priority, Propagator, Store, Trailed, Watcher,
};

/// The tag of a vertex or an edge that has become false. Any other is a vertex that is now chosen.
const LOST: u32 = u32::MAX - 1;

pub struct Connected {
    graph: Graph,

    /// The first vertex to be chosen.
    root: Trailed<u32>,
    /// How many of `claims` still stand.
    claim_count: Trailed<usize>,

    claims: Vec<Claim>,
    /// By vertex: when the pass reached it, from 1.
    order: Box<[u32]>,
    stack: Vec<Frame>,
    queue: Vec<u32>,
    near_side: Marks,
    far_side: Marks,
}

/// A conclusion, which holds because `near` and `far` would otherwise be cut apart.
#[derive(Clone, Copy)]
struct Claim {
    kind: Kind,
    /// On the side that seems smaller.
    near: u32,
    far: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    CutVertex(u32),
    Bridge(u32),
    /// This vertex, which is `near` or `far`, cannot be chosen.
    Stranded(u32),
}

/// A vertex on the pass's current path.
#[derive(Clone, Copy)]
struct Frame {
    vertex: u32,
    /// The edge by which it was reached.
    entry: u32,
    next_arc: u32,
    /// The earliest order that its subtree has an edge to.
    low: u32,
    /// A chosen vertex in its subtree.
    chosen: u32,
}

impl Connected {
    pub fn post(engine: &mut Engine, graph: Graph) {
        let connected = Connected {
            root: engine.trailed(NONE),
            claim_count: engine.trailed(0),
            claims: Vec::new(),
            order: vec![0; graph.vertices.len()].into(),
            stack: Vec::new(),
            queue: Vec::new(),
            near_side: Marks::new(&graph),
            far_side: Marks::new(&graph),
            graph,
        };
        engine.post(connected);
    }

    /// Numbers what the root can reach, claims its cuts, and returns how many vertices it missed.
    fn search(&mut self, store: &Store, root: u32) -> u32 {
        let Connected { graph, order, stack, claims, .. } = self;
        // A false vertex looks as if it had been reached too late to matter.
        let mut live = 0;
        for (order, &lit) in order.iter_mut().zip(&graph.vertices) {
            *order = if store.is_false(lit) { NONE } else { 0 };
            live += u32::from(*order == 0);
        }
        let enter = |vertex: u32, entry: u32, low: u32| Frame {
            vertex,
            entry,
            next_arc: graph.starts[vertex as usize],
            low,
            chosen: if store.is_true(graph.lit(vertex)) { vertex } else { NONE },
        };
        let (mut top, mut reached) = (enter(root, NONE, 1), 1);
        order[root as usize] = 1;
        loop {
            if top.next_arc < graph.starts[top.vertex as usize + 1] {
                let arc = graph.arcs[top.next_arc as usize];
                top.next_arc += 1;
                if store.is_false(arc.lit) || arc.edge == top.entry {
                } else if order[arc.to as usize] == 0 {
                    reached += 1;
                    order[arc.to as usize] = reached;
                    stack.push(std::mem::replace(&mut top, enter(arc.to, arc.edge, reached)));
                } else {
                    top.low = top.low.min(order[arc.to as usize]);
                }
                continue;
            }
            let Some(parent) = stack.pop() else { return live - reached };
            let child = std::mem::replace(&mut top, parent);
            top.low = top.low.min(child.low);
            top.chosen = top.chosen.min(child.chosen);
            let depth = order[top.vertex as usize];
            if child.low >= depth && child.chosen != NONE {
                let is_small = 2 * (reached - order[child.vertex as usize]) < live;
                let (near, far) =
                    if is_small { (child.chosen, root) } else { (root, child.chosen) };
                if store.is_open(graph.lit(top.vertex)) {
                    claims.push(Claim { kind: Kind::CutVertex(top.vertex), near, far });
                }
                if child.low > depth && store.is_open(graph.edges[child.entry as usize].2) {
                    claims.push(Claim { kind: Kind::Bridge(child.entry), near, far });
                }
            }
        }
    }

    /// Claims every vertex that the pass missed or, if some are chosen, only the earliest of those.
    fn claim_stranded(&mut self, store: &Store, root: u32, missed: u32, start: usize) {
        let stranded = || (0..).zip(&self.order).filter(|pair| *pair.1 == 0).map(|pair| pair.0);
        let is_small =
            missed < self.order.iter().filter(|&&order| order != NONE).count() as u32 / 2;
        let claim = |vertex| {
            let (near, far) = if is_small { (vertex, root) } else { (root, vertex) };
            Claim { kind: Kind::Stranded(vertex), near, far }
        };
        let chosen = stranded().filter(|&vertex| store.is_true(self.graph.lit(vertex)));
        match chosen.min_by_key(|&vertex| store.position(self.graph.lit(vertex))) {
            Some(vertex) => {
                self.claims.truncate(start);
                self.claims.push(claim(vertex));
            }
            None => self.claims.extend(stranded().map(claim)),
        }
    }

    /// Of the vertices in the queue, the one that was chosen first.
    fn witness(&self, past: Past<'_>) -> Lit {
        let lits = self.queue.iter().map(|&vertex| self.graph.lit(vertex));
        let chosen = lits.filter(|&lit| past.is_true(lit)).min_by_key(|&lit| past.position(lit));
        chosen.expect("each side of a claim has a chosen vertex")
    }
}

impl Propagator for Connected {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for (vertex, &lit) in (0..).zip(&self.graph.vertices) {
            watch.lit(lit, vertex);
            watch.lit(!lit, LOST);
        }
        self.graph.edges.iter().for_each(|edge| watch.lit(!edge.2, LOST));
    }

    fn priority(&self) -> Priority {
        Priority::Last
    }

    fn notify(&mut self, store: &mut Store, tag: u32) -> bool {
        if tag == LOST {
            return store.get(self.root) != NONE;
        } else if store.get(self.root) == NONE {
            store.set(self.root, tag);
            return true;
        }
        // A vertex that is joined to one chosen before it needs nothing that that one did not.
        let earlier = store.now().before(self.graph.lit(tag));
        let mut arcs = self.graph.arcs(tag).iter();
        !arcs.any(|arc| store.is_true(arc.lit) && earlier.is_true(self.graph.lit(arc.to)))
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (root, start) = (store.get(self.root), store.get(self.claim_count));
        if root == NONE {
            return Ok(());
        }
        self.claims.truncate(start);
        let missed = self.search(store, root);
        if missed > 0 {
            self.claim_stranded(store, root, missed, start);
        }
        if self.claims.len() > start {
            store.set(self.claim_count, self.claims.len());
        }
        for (index, claim) in self.claims.iter().enumerate().skip(start) {
            let lit = match claim.kind {
                Kind::CutVertex(vertex) => self.graph.lit(vertex),
                Kind::Bridge(edge) => self.graph.edges[edge as usize].2,
                Kind::Stranded(vertex) => !self.graph.lit(vertex),
            };
            store.imply(lit, Hint(index as u32))?;
        }
        Ok(())
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        let Claim { kind, near, far } = self.claims[hint.0 as usize];
        let is_gate = |arc: &Arc| kind == Kind::CutVertex(arc.to) || kind == Kind::Bridge(arc.edge);

        self.near_side.clear();
        self.near_side.insert(near);
        self.queue.clear();
        self.queue.push(near);
        let mut done = 0;
        while let Some(&vertex) = self.queue.get(done) {
            done += 1;
            for arc in self.graph.arcs(vertex) {
                let is_shut = past.is_false(arc.lit) || past.is_false(self.graph.lit(arc.to));
                if !is_shut && !is_gate(arc) && self.near_side.insert(arc.to) {
                    self.queue.push(arc.to);
                }
            }
        }
        if kind != Kind::Stranded(near) {
            reason.push(self.witness(past));
        }

        // Only those parts of the near side's boundary matter that could be reached from afar.
        self.far_side.clear();
        self.far_side.insert(far);
        self.queue.clear();
        self.queue.push(far);
        let mut done = 0;
        while let Some(&vertex) = self.queue.get(done) {
            done += 1;
            let (arcs, lit) = (self.graph.arcs(vertex), self.graph.lit(vertex));
            let leads_near = |arc: &Arc| self.near_side.has(arc.to) && !past.is_false(arc.lit);
            if vertex != far && past.is_false(lit) && arcs.iter().any(leads_near) {
                reason.push(!lit);
                continue;
            }
            for arc in arcs.iter().filter(|arc| !is_gate(arc) && !past.is_fact(!arc.lit)) {
                if self.near_side.has(arc.to) {
                    reason.push(!arc.lit);
                } else if !past.is_fact(!self.graph.lit(arc.to)) && self.far_side.insert(arc.to) {
                    self.queue.push(arc.to);
                }
            }
        }
        if kind != Kind::Stranded(far) {
            reason.push(self.witness(past));
        }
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
    fn agrees_with_flooding_on_a_grid_whose_cells_share_literals() {
        let across = (0..16).filter(|cell| cell % 4 < 3).map(|cell| (cell, cell + 1));
        let edges: Vec<(u32, u32)> = across.chain((0..12).map(|cell| (cell, cell + 4))).collect();
        let source = |cell: usize| (cell * 7 % 11, cell < 13);
        check_propagator(
            Booleans(11),
            |engine, lits| {
                let vertices = (0..16).map(source).map(|(place, sign)| lits[place].is(sign));
                let edges = edges.iter().map(|&(a, b)| (a, b, Lit::TRUE));
                Connected::post(engine, Graph::new(vertices.collect(), edges.collect()));
            },
            |values| {
                let vertices = (0..16).map(source).map(|(place, sign)| values[place] == sign);
                is_connected(&vertices.collect::<Vec<_>>(), &edges)
            },
        );
    }
}
