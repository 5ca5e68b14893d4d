//! Adjacency arrays and flood fill: a subgraph laid out for flooding, and the floods.

use super::notes::{Supposing, View};
use crate::engine::{Lit, Store};
use crate::propagators::marks::Marks;

/// A graph in which one literal, a *gate*, says whether a chosen vertex is joined to a neighbour.
#[derive(Clone)]
pub struct Gates {
    vertices: Box<[Lit]>,
    starts: Box<[u32]>,
    arcs: Box<[Arc]>,
}

#[derive(Clone, Copy)]
pub struct Arc {
    pub to: u32,
    /// The edge's literal or, for an edge that is always there, that of the far vertex.
    pub gate: Lit,
}

impl Arc {
    /// Tells it from the other arcs of its vertex.
    #[inline]
    pub fn key(self) -> u128 {
        u128::from(self.to) << 32 | self.gate.index() as u128
    }
}

impl Gates {
    /// An edge's literal is [`Lit::TRUE`] if it joins its ends whenever both are chosen. For any
    /// other, clauses must see to it that when it holds, both ends are chosen or neither is.
    pub fn new(vertices: Vec<Lit>, edges: &[(u32, u32, Lit)]) -> Gates {
        let can_join = |&&(a, b, _): &&(u32, u32, Lit)| {
            a != b && ![vertices[a as usize], vertices[b as usize]].contains(&Lit::FALSE)
        };
        let mut starts = vec![0; vertices.len() + 1];
        for &(a, b, _) in edges.iter().filter(can_join) {
            starts[a as usize] += 1;
            starts[b as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut arcs = vec![Arc { to: 0, gate: Lit::FALSE }; starts[vertices.len()] as usize];
        for &(a, b, lit) in edges.iter().rev().filter(can_join) {
            for (from, to) in [(a, b), (b, a)] {
                let gate = if lit == Lit::TRUE { vertices[to as usize] } else { lit };
                starts[from as usize] -= 1;
                arcs[starts[from as usize] as usize] = Arc { to, gate };
            }
        }
        Gates { vertices: vertices.into(), starts: starts.into(), arcs: arcs.into() }
    }

    pub fn vertex_count(&self) -> u32 {
        self.vertices.len() as u32
    }

    /// Those that are chosen, or may be.
    pub fn possible_vertices(&self, store: &Store) -> impl Iterator<Item = u32> {
        (0..).zip(&self.vertices).filter(|it| !store.is_false(*it.1)).map(|it| it.0)
    }

    #[inline]
    pub fn lit(&self, vertex: u32) -> Lit {
        self.vertices[vertex as usize]
    }

    #[inline]
    pub fn arcs(&self, vertex: u32) -> &[Arc] {
        &self.arcs[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// Whether an arc has a literal other than its far vertex's.
    #[inline]
    pub fn has_own_gate(&self, arc: Arc) -> bool {
        arc.gate != self.lit(arc.to)
    }

    /// The far vertex is tested too, since the clauses may not yet have seen the gate open.
    #[inline]
    pub(super) fn must_pass(&self, store: &Store, arc: Arc) -> bool {
        store.is_true(arc.gate) && store.is_true(self.lit(arc.to))
    }

    #[inline]
    pub(super) fn may_pass(&self, view: impl View, arc: Arc) -> bool {
        !view.fails(arc.gate) && !view.fails(self.lit(arc.to))
    }
}

/// A breadth-first search, which keeps what it found until the next.
pub(super) struct Flood {
    pub marks: Marks,
    /// In the order found.
    pub found: Vec<u32>,
    /// For each vertex found: the one before it, and the gate between.
    entries: Box<[(u32, Lit)]>,
}

impl Flood {
    pub fn new(gates: &Gates) -> Flood {
        let entries = vec![(0, Lit::TRUE); gates.vertices.len()].into();
        Flood { marks: Marks::new(gates.vertices.len()), found: Vec::new(), entries }
    }

    #[inline]
    pub fn has(&self, vertex: u32) -> bool {
        self.marks.has(vertex)
    }

    /// Spreads along the arcs that pass, until a vertex `is_enough`. Says whether one was.
    #[inline]
    pub fn spread(
        &mut self,
        gates: &Gates,
        start: u32,
        passes: impl Fn(Arc) -> bool,
        mut is_enough: impl FnMut(u32) -> bool,
    ) -> bool {
        self.marks.clear();
        self.marks.insert(start);
        self.found.clear();
        self.found.push(start);
        self.entries[start as usize] = (start, Lit::TRUE);
        if is_enough(start) {
            return true;
        }
        let mut next = 0;
        while let Some(&vertex) = self.found.get(next) {
            next += 1;
            for &arc in gates.arcs(vertex) {
                if passes(arc) && self.marks.insert(arc.to) {
                    self.found.push(arc.to);
                    self.entries[arc.to as usize] = (vertex, arc.gate);
                    if is_enough(arc.to) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Cites the gates on the way from the start to a vertex, but for those cited already.
    pub fn cite_way(&mut self, view: Supposing<'_>, mut vertex: u32, reason: &mut Vec<Lit>) {
        loop {
            let (before, gate) =
                std::mem::replace(&mut self.entries[vertex as usize], (vertex, Lit::TRUE));
            if before == vertex {
                return;
            }
            view.cite(gate, reason);
            vertex = before;
        }
    }

    /// Cites the gates on a shortest way between two vertices that are joined.
    pub fn cite_path(
        &mut self,
        gates: &Gates,
        view: Supposing<'_>,
        (from, to): (u32, u32),
        reason: &mut Vec<Lit>,
    ) {
        let is_found = self.spread(gates, from, |arc| view.holds(arc.gate), |vertex| vertex == to);
        debug_assert!(is_found);
        self.cite_way(view, to, reason);
    }

    /// Floods all that may be joined to a vertex, and cites what shuts it in.
    pub fn cite_enclosure(
        &mut self,
        gates: &Gates,
        view: Supposing<'_>,
        start: u32,
        reason: &mut Vec<Lit>,
    ) {
        self.spread(gates, start, |arc| gates.may_pass(view, arc), |_| false);
        let arcs = self.found.iter().flat_map(|&vertex| gates.arcs(vertex));
        for arc in arcs.filter(|arc| !self.has(arc.to)) {
            let far = gates.lit(arc.to);
            let is_gate_better = view.past.is_fact(!arc.gate) || !view.fails(far);
            view.cite(if is_gate_better { !arc.gate } else { !far }, reason);
        }
    }
}

/// The vertices near which something has changed, each once.
pub(super) struct Pending {
    vertices: Vec<u32>,
    is_listed: Box<[bool]>,
}

impl Pending {
    pub fn new(gates: &Gates) -> Pending {
        Pending { vertices: Vec::new(), is_listed: vec![false; gates.vertices.len()].into() }
    }

    #[inline]
    pub fn push(&mut self, vertex: u32) {
        if !std::mem::replace(&mut self.is_listed[vertex as usize], true) {
            self.vertices.push(vertex);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.vertices.pop().inspect(|&vertex| self.is_listed[vertex as usize] = false)
    }

    pub fn is_empty(&self) -> bool {
        self.vertices.is_empty()
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

#[cfg(test)]
pub(super) mod samples {
    use super::*;
    use crate::engine::Engine;

    pub type Edges = &'static [(u32, u32)];

    pub const TWO_BY_THREE: Edges = &[(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)];
    #[rustfmt::skip]
    pub const THREE_BY_THREE: Edges = &[
        (0, 1), (1, 2), (3, 4), (4, 5), (6, 7), (7, 8),
        (0, 3), (3, 6), (1, 4), (4, 7), (2, 5), (5, 8),
    ];
    /// A triangle with a doubled side, a tail and a self-loop.
    pub const TANGLE: Edges = &[(0, 1), (1, 0), (1, 2), (2, 0), (2, 3), (3, 3)];

    /// A graph whose vertices and edges are chosen by literals, or always where there are none.
    pub fn gates(engine: &mut Engine, edges: Edges, vertices: &[Lit], chosen: &[Lit]) -> Gates {
        let count = vertex_count(edges);
        let vertices = if vertices.is_empty() { vec![Lit::TRUE; count] } else { vertices.to_vec() };
        for (&(a, b), &lit) in edges.iter().zip(chosen) {
            engine.add_clause([!lit, vertices[a as usize]]);
            engine.add_clause([!lit, vertices[b as usize]]);
        }
        let chosen = chosen.iter().copied().chain(std::iter::repeat(Lit::TRUE));
        let edges: Vec<_> = edges.iter().zip(chosen).map(|(&(a, b), lit)| (a, b, lit)).collect();
        Gates::new(vertices, &edges)
    }

    /// For each chosen vertex, the least one of its region. `None` if an edge lacks an end.
    pub fn leaders(edges: Edges, vertices: &[bool], chosen: &[bool]) -> Option<Vec<Option<usize>>> {
        let is_chosen = |vertex: usize| vertices.is_empty() || vertices[vertex];
        let count = vertex_count(edges);
        let mut leaders: Vec<_> = (0..count).map(|each| is_chosen(each).then_some(each)).collect();
        for (edge, &(a, b)) in edges.iter().enumerate().cycle().take(count * edges.len()) {
            let (a, b) = (a as usize, b as usize);
            match (chosen.get(edge), is_chosen(a) && is_chosen(b)) {
                (Some(true), false) => return None,
                (Some(true) | None, true) => {
                    let least = leaders[a].min(leaders[b]);
                    (leaders[a], leaders[b]) = (least, least);
                }
                _ => {}
            }
        }
        Some(leaders)
    }

    fn vertex_count(edges: Edges) -> usize {
        edges.iter().map(|&(a, b)| a.max(b) as usize + 1).max().unwrap_or(0)
    }
}
