//! Acyclicity, by union-find: the chosen edges close no cycle. The literals of the vertices play no
//! part.
//!
//! Each vertex knows its tree. When an edge joins two trees, the smaller is renamed, and its other
//! edges to the larger become false. The reason is the path that such an edge would close.

use super::graph::Graph;
use crate::engine::{
    Conflict, Engine, Hint, Lit, Past, Priority, Propagator, Store, TrailedArray, Watcher,
};
use crate::propagators::marks::Marks;

pub struct Acyclic {
    graph: Graph,

    /// By vertex: the vertex that names its tree, and the next in a ring of that tree's vertices.
    trees: TrailedArray<u32>,
    rings: TrailedArray<u32>,
    /// By the name of a tree.
    sizes: TrailedArray<u32>,

    /// The edges that have been chosen since the last run.
    fresh: Vec<u32>,
    /// Vertices that a search has reached, each with where in this list it came from, and how.
    queue: Vec<(u32, usize, Lit)>,
    seen: Marks,
}

impl Acyclic {
    pub fn post(engine: &mut Engine, graph: Graph) {
        for &(_, _, lit) in graph.edges.iter().filter(|edge| edge.0 == edge.1) {
            engine.add_clause([!lit]);
        }
        let vertices = 0..graph.vertex_count();
        let acyclic = Acyclic {
            trees: engine.trailed_array(vertices.clone()),
            rings: engine.trailed_array(vertices.clone()),
            sizes: engine.trailed_array(vertices.map(|_| 1)),
            fresh: Vec::new(),
            queue: Vec::new(),
            seen: Marks::new(graph.vertices.len()),
            graph,
        };
        engine.post(acyclic);
    }

    fn join(&self, store: &mut Store, edge: u32) -> Result<(), Conflict> {
        let tree = |store: &Store, vertex: u32| store.get(self.trees.at(vertex as usize));
        let size = |store: &Store, tree: u32| store.get(self.sizes.at(tree as usize));
        let (a, b, _) = self.graph.edges[edge as usize];
        let (a, b) = (tree(store, a), tree(store, b));
        debug_assert_ne!(a, b, "an edge within a tree was made false when the tree was formed");
        let (small, large) = if size(store, a) <= size(store, b) { (a, b) } else { (b, a) };
        let mut vertex = small;
        for _ in 0..size(store, small) {
            for arc in self.graph.arcs(vertex) {
                if arc.edge != edge && tree(store, arc.to) == large {
                    store.imply(!arc.lit, Hint(arc.edge))?;
                }
            }
            vertex = store.get(self.rings.at(vertex as usize));
        }
        for _ in 0..size(store, small) {
            store.set(self.trees.at(vertex as usize), large);
            vertex = store.get(self.rings.at(vertex as usize));
        }
        store.add(self.sizes.at(large as usize), size(store, small));
        let [first, second] = [small, large].map(|tree| self.rings.at(tree as usize));
        let (after_first, after_second) = (store.get(first), store.get(second));
        store.set(first, after_second);
        store.set(second, after_first);
        Ok(())
    }
}

impl Propagator for Acyclic {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for (edge, &(a, b, lit)) in (0..).zip(&self.graph.edges) {
            if a != b {
                watch.lit(lit, edge);
            }
        }
    }

    fn priority(&self) -> Priority {
        Priority::Fast
    }

    fn notify(&mut self, _store: &mut Store, edge: u32) -> bool {
        self.fresh.push(edge);
        true
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.fresh.iter().try_for_each(|&edge| self.join(store, edge))?;
        self.fresh.clear();
        Ok(())
    }

    fn explain(&mut self, past: Past<'_>, Hint(edge): Hint, reason: &mut Vec<Lit>) {
        let (start, goal, _) = self.graph.edges[edge as usize];
        self.seen.clear();
        self.seen.insert(start);
        self.queue.clear();
        self.queue.push((start, 0, Lit::TRUE));
        let mut place = 0;
        while self.queue[place].0 != goal {
            for arc in self.graph.arcs(self.queue[place].0) {
                if arc.edge != edge && past.is_true(arc.lit) && self.seen.insert(arc.to) {
                    self.queue.push((arc.to, place, arc.lit));
                }
            }
            place += 1;
        }
        while place > 0 {
            reason.push(self.queue[place].2);
            place = self.queue[place].1;
        }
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

    #[test]
    fn agrees_with_counting_trees() {
        for (count, edges) in GRAPHS {
            // With fewer literals than edges, the last edges share those of the first.
            for lit_count in [edges.len(), edges.len().saturating_sub(2).max(1)] {
                check_propagator(
                    Booleans(lit_count),
                    |engine, lits| {
                        let edges = edges.iter().zip(lits.iter().cycle());
                        let edges = edges.map(|(&(a, b), &lit)| (a, b, lit)).collect();
                        Acyclic::post(engine, Graph::new(vec![Lit::TRUE; count], edges));
                    },
                    |values| {
                        let edges = chosen(edges, &values.repeat(4));
                        let leaders = leaders(count, &edges);
                        (0..count).filter(|&v| leaders[v] == v).count() + edges.len() == count
                    },
                );
            }
        }
    }
}
