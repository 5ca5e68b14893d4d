//! Adjacency arrays: a graph whose vertices and edges are chosen by literals, laid out for fast
//! traversal.

use std::ops::Range;

use crate::engine::Lit;

/// No vertex, or no edge.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub struct Graph {
    pub vertices: Box<[Lit]>,
    /// Edges may be parallel, and may join a vertex to itself.
    pub edges: Box<[(u32, u32, Lit)]>,
    /// Where the arcs of each vertex start, and where the last ones end.
    pub(super) starts: Box<[u32]>,
    pub(super) arcs: Box<[Arc]>,
}

/// An edge, as seen from one of its ends.
#[derive(Clone, Copy)]
pub struct Arc {
    pub to: u32,
    pub edge: u32,
    pub lit: Lit,
}

impl Graph {
    pub fn new(vertices: Vec<Lit>, edges: Vec<(u32, u32, Lit)>) -> Graph {
        let mut starts = vec![0; vertices.len() + 1];
        for &(a, b, _) in &edges {
            starts[a as usize] += 1;
            starts[b as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut arcs = vec![Arc { to: NONE, edge: NONE, lit: Lit::FALSE }; 2 * edges.len()];
        for (edge, &(a, b, lit)) in (0..edges.len() as u32).zip(&edges).rev() {
            for (from, to) in [(a, b), (b, a)] {
                starts[from as usize] -= 1;
                arcs[starts[from as usize] as usize] = Arc { to, edge, lit };
            }
        }
        let (vertices, edges) = (vertices.into(), edges.into());
        Graph { vertices, edges, starts: starts.into(), arcs: arcs.into() }
    }

    #[inline]
    pub fn arcs(&self, vertex: u32) -> &[Arc] {
        &self.arcs[self.places(vertex)]
    }

    /// Where the arcs of a vertex lie among all arcs.
    #[inline]
    pub(super) fn places(&self, vertex: u32) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    /// Orders the arcs of each vertex by `key(from, to)`.
    pub(super) fn sort_arcs(&mut self, key: impl Fn(u32, u32) -> u8) {
        for vertex in 0..self.vertex_count() {
            let places = self.places(vertex);
            self.arcs[places].sort_unstable_by_key(|arc| key(vertex, arc.to));
        }
    }

    #[inline]
    pub fn lit(&self, vertex: u32) -> Lit {
        self.vertices[vertex as usize]
    }

    pub fn vertex_count(&self) -> u32 {
        self.vertices.len() as u32
    }
}

#[cfg(test)]
pub(super) mod samples {
    /// Small graphs as a number of vertices and their edges: a 2×3 grid, a complete graph, two
    /// triangles and a bridge, parallel edges and a self-loop, and separate parts.
    pub const GRAPHS: [(usize, &[(u32, u32)]); 6] = [
        (6, &[(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]),
        (4, &[(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]),
        (6, &[(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)]),
        (4, &[(0, 1), (1, 0), (1, 2), (2, 2), (2, 3), (3, 2)]),
        (5, &[(0, 1), (2, 3)]),
        (0, &[]),
    ];

    /// The least vertex that each can reach along these edges.
    pub fn leaders(vertices: usize, edges: &[(u32, u32)]) -> Vec<usize> {
        let mut leaders: Vec<usize> = (0..vertices).collect();
        for &(a, b) in edges.iter().cycle().take(vertices * edges.len()) {
            let least = leaders[a as usize].min(leaders[b as usize]);
            (leaders[a as usize], leaders[b as usize]) = (least, least);
        }
        leaders
    }

    pub fn chosen(edges: &[(u32, u32)], values: &[bool]) -> Vec<(u32, u32)> {
        edges.iter().zip(values).filter(|pair| *pair.1).map(|pair| *pair.0).collect()
    }
}
