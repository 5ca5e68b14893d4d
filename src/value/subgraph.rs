//! A graph whose vertices and edges are each chosen or not.

use super::{Condition, NodeId};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Subgraph {
    /// Whether each vertex is chosen.
    pub vertices: Vec<Condition>,
    /// Each edge's ends, and whether it is chosen. An edge *joins* its ends when all three are
    /// chosen. Edges may be parallel, and may join a vertex to itself.
    pub edges: Vec<(u32, u32, Condition)>,
}

impl Subgraph {
    pub fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        self.vertices.iter().for_each(|vertex| visit(vertex.node()));
        self.edges.iter().for_each(|edge| visit(edge.2.node()));
    }

    pub fn is_known(&self) -> bool {
        let edges = self.edges.iter().map(|edge| &edge.2);
        self.vertices.iter().chain(edges).all(|chosen| chosen.known().is_some())
    }

    /// The component of each chosen vertex, numbered from 0 by first appearance.
    pub fn components(&self, holds: impl Fn(Condition) -> bool) -> Vec<Option<u32>> {
        let mut parents: Vec<u32> = (0..self.vertices.len() as u32).collect();
        let is_chosen = |vertex: u32| holds(self.vertices[vertex as usize]);
        for &(a, b, chosen) in &self.edges {
            if holds(chosen) && is_chosen(a) && is_chosen(b) {
                let (a, b) = (root(&mut parents, a), root(&mut parents, b));
                parents[a.max(b) as usize] = a.min(b);
            }
        }
        let mut labels: Vec<Option<u32>> = Vec::with_capacity(parents.len());
        let mut fresh = 0..;
        for vertex in 0..parents.len() as u32 {
            labels.push(match root(&mut parents, vertex) {
                _ if !is_chosen(vertex) => None,
                first if first == vertex => fresh.next(),
                first => labels[first as usize],
            });
        }
        labels
    }
}

fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
    while parents[vertex as usize] != vertex {
        parents[vertex as usize] = parents[parents[vertex as usize] as usize];
        vertex = parents[vertex as usize];
    }
    vertex
}
