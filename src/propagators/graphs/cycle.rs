//! Undirected subtour elimination: if the chosen edges close a cycle, no vertex off that cycle is
//! chosen.
//!
//! It relies on other constraints to keep every degree at most 2, and to choose the ends of each
//! chosen edge. So the edges make paths, and each end of a path knows the other. An edge between the
//! two is false while a vertex elsewhere is chosen; the reason is the path and that vertex.

use super::graph::{Graph, NONE};
use crate::engine::{
    Conflict, Engine, Hint, Lit, Past, Priority, Propagator, Store, Trailed, TrailedArray, Watcher,
};
use crate::propagators::marks::Marks;

/// Marks the tag of a vertex, as against an edge.
const VERTEX: u32 = 1 << 31;

pub struct OneCycle {
    graph: Graph,

    /// By vertex, while it is an end: the other end, and how many vertices their path has. A vertex
    /// with no edge is its own path.
    mates: TrailedArray<u32>,
    lengths: TrailedArray<u32>,
    chosen_count: Trailed<usize>,

    /// The chosen vertices in order, up to `chosen_count`.
    chosen: Box<[u32]>,
    /// By vertex: its first and second edge. They are written as they come, so need no undoing.
    slots: Box<[[u32; 2]]>,
    fresh: Vec<u32>,
    on_path: Marks,
    reason: Vec<Lit>,
}

impl OneCycle {
    pub fn post(engine: &mut Engine, graph: Graph) {
        let count = graph.vertices.len();
        let cycle = OneCycle {
            mates: engine.trailed_array(0..count as u32),
            lengths: engine.trailed_array((0..count).map(|_| 1)),
            chosen_count: engine.trailed(0),
            chosen: vec![NONE; count].into(),
            slots: vec![[NONE; 2]; count].into(),
            fresh: Vec::new(),
            on_path: Marks::new(graph.vertices.len()),
            reason: Vec::new(),
            graph,
        };
        engine.post(cycle);
    }

    /// Adds an edge to the paths. Returns the ends of the longer path that it makes.
    fn extend(&mut self, store: &mut Store, edge: u32) -> Result<Option<[u32; 2]>, Conflict> {
        let (a, b, _) = self.graph.edges[edge as usize];
        let [far_a, far_b] = [a, b].map(|end| store.get(self.mates.at(end as usize)));
        if far_a == NONE || far_b == NONE {
            // A third edge at a vertex, which the degrees are about to refuse.
            return Ok(None);
        } else if far_a == b {
            return self.close(store, edge).map(|()| None);
        }
        let length = [a, b].iter().map(|&end| store.get(self.lengths.at(end as usize))).sum();
        for (end, far, other) in [(a, far_a, far_b), (b, far_b, far_a)] {
            self.slots[end as usize][usize::from(end != far)] = edge;
            if end != far {
                store.set(self.mates.at(end as usize), NONE);
            }
            store.set(self.mates.at(far as usize), other);
            store.set(self.lengths.at(far as usize), length);
        }
        Ok(Some([far_a, far_b]))
    }

    /// Rules out every vertex off the cycle that an edge has closed.
    fn close(&mut self, store: &mut Store, edge: u32) -> Result<(), Conflict> {
        let mut reason = std::mem::take(&mut self.reason);
        reason.clear();
        reason.push(self.graph.edges[edge as usize].2);
        self.trace(edge, &mut reason);
        let cycle = store.record(&reason);
        self.reason = reason;
        // The earliest chosen vertex makes the best conflict.
        let chosen = self.chosen[..store.get(self.chosen_count)].iter().copied();
        chosen
            .chain(0..self.graph.vertex_count())
            .filter(|&vertex| !self.on_path.has(vertex))
            .try_for_each(|vertex| store.imply(!self.graph.lit(vertex), cycle))
    }

    /// Marks the path between the ends of an edge, and lists its literals.
    fn trace(&mut self, closing: u32, lits: &mut Vec<Lit>) {
        let (mut vertex, goal, _) = self.graph.edges[closing as usize];
        self.on_path.clear();
        self.on_path.insert(vertex);
        let mut edge = self.slots[vertex as usize][0];
        while vertex != goal {
            let (a, b, lit) = self.graph.edges[edge as usize];
            lits.push(lit);
            vertex ^= a ^ b;
            self.on_path.insert(vertex);
            let [first, second] = self.slots[vertex as usize];
            edge = if first == edge { second } else { first };
        }
    }
}

impl Propagator for OneCycle {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        (0..).zip(&self.graph.vertices).for_each(|(vertex, &lit)| watch.lit(lit, vertex | VERTEX));
        (0..).zip(&self.graph.edges).for_each(|(edge, &(_, _, lit))| watch.lit(lit, edge));
    }

    fn priority(&self) -> Priority {
        Priority::Fast
    }

    fn notify(&mut self, store: &mut Store, tag: u32) -> bool {
        if tag & VERTEX == 0 {
            self.fresh.push(tag);
        } else {
            self.chosen[store.add(self.chosen_count, 1) - 1] = tag & !VERTEX;
        }
        tag & VERTEX == 0
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for index in 0..self.fresh.len() {
            let Some([start, end]) = self.extend(store, self.fresh[index])? else { continue };
            if (store.get(self.lengths.at(start as usize)) as usize) < store.get(self.chosen_count)
            {
                let own = self.slots[start as usize][0];
                for arc in self.graph.arcs(start) {
                    if arc.to == end && arc.edge != own {
                        store.imply(!arc.lit, Hint(arc.edge))?;
                    }
                }
            }
        }
        self.fresh.clear();
        Ok(())
    }

    fn explain(&mut self, _past: Past<'_>, Hint(edge): Hint, reason: &mut Vec<Lit>) {
        self.trace(edge, reason);
        let elsewhere = self.chosen.iter().find(|&&vertex| !self.on_path.has(vertex));
        reason.push(self.graph.lit(*elsewhere.expect("more were chosen than the path has")));
    }

    fn cancel(&mut self) {
        self.fresh.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::super::graph::samples::{GRAPHS, chosen, leaders};
    use super::*;
    use crate::engine::testing::{Booleans, check_propagator};

    /// Posts what the propagator relies on, for degrees up to 4.
    fn post_degrees(engine: &mut Engine, graph: &Graph) {
        for vertex in 0..graph.vertex_count() {
            let arcs = graph.arcs(vertex);
            arcs.iter().for_each(|arc| engine.add_clause([!arc.lit, graph.lit(vertex)]));
            for subset in (0..1u32 << arcs.len()).filter(|subset| subset.count_ones() == 3) {
                let three = (0..arcs.len()).filter(|arc| subset >> arc & 1 == 1);
                engine.add_clause(three.map(|arc| !arcs[arc].lit));
            }
        }
    }

    #[test]
    fn a_closed_cycle_is_all_there_is() {
        for (count, edges) in GRAPHS {
            check_propagator(
                Booleans(count + edges.len()),
                |engine, lits| {
                    let edges = edges.iter().zip(&lits[count..]).map(|(&(a, b), &lit)| (a, b, lit));
                    let graph = Graph::new(lits[..count].to_vec(), edges.collect());
                    post_degrees(engine, &graph);
                    OneCycle::post(engine, graph);
                },
                |values| {
                    let edges = chosen(edges, &values[count..]);
                    let leaders = leaders(count, &edges);
                    let ends = || edges.iter().flat_map(|&(a, b)| [a as usize, b as usize]);
                    let degree = |vertex| ends().filter(|&end| end == vertex).count();
                    let is_cycle = |v: usize| {
                        (0..count).all(|other| leaders[other] != leaders[v] || degree(other) == 2)
                    };
                    let is_all = |v: usize| {
                        (0..count).all(|other| leaders[other] == leaders[v] || !values[other])
                    };
                    ends().all(|end| values[end] && degree(end) <= 2)
                        && (0..count).all(|v| !is_cycle(v) || is_all(v))
                },
            );
        }
    }
}
