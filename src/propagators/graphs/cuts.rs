//! Articulation points and bridges: finds everything that connectivity forces, in one pass over any
//! graph.
//!
//! A depth-first search (Hopcroft and Tarjan, 1973) from a chosen vertex, over all that is not false,
//! finds what cannot be reached, and the cut vertices and bridges that lead to another chosen vertex.
//! Each reason is two vertices and a minimal cut between them, taken next to the smaller side.

use super::graph::{Arc, Graph, NONE};
use crate::engine::{Lit, Past, Store};
use crate::propagators::marks::Marks;

pub(super) struct Cuts {
    /// By vertex: when the pass reached it, from 1.
    order: Box<[u32]>,
    stack: Vec<Frame>,
    found: Vec<Cut>,
    queue: Vec<u32>,
    near_side: Marks,
    far_side: Marks,
}

/// A conclusion, which holds because `near` and `far` would otherwise be cut apart.
#[derive(Clone, Copy)]
pub(super) struct Cut {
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

impl Cut {
    pub fn conclusion(self, graph: &Graph) -> Lit {
        match self.kind {
            Kind::CutVertex(vertex) => graph.lit(vertex),
            Kind::Bridge(edge) => graph.edges[edge as usize].2,
            Kind::Stranded(vertex) => !graph.lit(vertex),
        }
    }
}

impl Cuts {
    pub fn new(vertices: usize) -> Cuts {
        Cuts {
            order: vec![0; vertices].into(),
            stack: Vec::new(),
            found: Vec::new(),
            queue: Vec::new(),
            near_side: Marks::new(vertices),
            far_side: Marks::new(vertices),
        }
    }

    /// All that follows from the assignment, given one chosen vertex.
    pub fn find(&mut self, store: &Store, graph: &Graph, root: u32) -> &[Cut] {
        self.found.clear();
        let missed = self.search(store, graph, root);
        if missed > 0 {
            self.find_stranded(store, graph, root, missed);
        }
        &self.found
    }

    pub fn explain(&mut self, past: Past<'_>, graph: &Graph, cut: Cut, reason: &mut Vec<Lit>) {
        let Cut { kind, near, far } = cut;
        let is_gate = |arc: &Arc| kind == Kind::CutVertex(arc.to) || kind == Kind::Bridge(arc.edge);

        self.near_side.clear();
        self.near_side.insert(near);
        self.queue.clear();
        self.queue.push(near);
        let mut done = 0;
        while let Some(&vertex) = self.queue.get(done) {
            done += 1;
            for arc in graph.arcs(vertex) {
                let is_shut = past.is_false(arc.lit) || past.is_false(graph.lit(arc.to));
                if !is_shut && !is_gate(arc) && self.near_side.insert(arc.to) {
                    self.queue.push(arc.to);
                }
            }
        }
        if kind != Kind::Stranded(near) {
            reason.push(self.witness(past, graph));
        }

        // A small side's whole boundary is nearly minimal, and spares a walk over all the rest.
        if (2 * self.queue.len()).pow(2) <= graph.vertices.len() {
            let arcs = self.queue.iter().flat_map(|&vertex| graph.arcs(vertex));
            for arc in arcs.filter(|arc| !is_gate(arc) && !self.near_side.has(arc.to)) {
                let is_walled = past.is_false(graph.lit(arc.to)) && !past.is_fact(!arc.lit);
                reason.push(if is_walled { !graph.lit(arc.to) } else { !arc.lit });
            }
            return reason.extend((kind != Kind::Stranded(far)).then(|| graph.lit(far)));
        }

        // Only those parts of the near side's boundary matter that could be reached from afar.
        self.far_side.clear();
        self.far_side.insert(far);
        self.queue.clear();
        self.queue.push(far);
        let mut done = 0;
        while let Some(&vertex) = self.queue.get(done) {
            done += 1;
            let (arcs, lit) = (graph.arcs(vertex), graph.lit(vertex));
            let leads_near = |arc: &Arc| self.near_side.has(arc.to) && !past.is_false(arc.lit);
            if vertex != far && past.is_false(lit) && arcs.iter().any(leads_near) {
                reason.push(!lit);
                continue;
            }
            for arc in arcs.iter().filter(|arc| !is_gate(arc) && !past.is_fact(!arc.lit)) {
                if self.near_side.has(arc.to) {
                    reason.push(!arc.lit);
                } else if !past.is_fact(!graph.lit(arc.to)) && self.far_side.insert(arc.to) {
                    self.queue.push(arc.to);
                }
            }
        }
        if kind != Kind::Stranded(far) {
            reason.push(self.witness(past, graph));
        }
    }

    /// Numbers what the root can reach, finds its cuts, and returns how many vertices it missed.
    fn search(&mut self, store: &Store, graph: &Graph, root: u32) -> usize {
        let Cuts { order, stack, found, .. } = self;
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
            let Some(parent) = stack.pop() else { return (live - reached) as usize };
            let child = std::mem::replace(&mut top, parent);
            top.low = top.low.min(child.low);
            top.chosen = top.chosen.min(child.chosen);
            let depth = order[top.vertex as usize];
            if child.low >= depth && child.chosen != NONE {
                let is_small = 2 * (reached - order[child.vertex as usize]) < live;
                let (near, far) =
                    if is_small { (child.chosen, root) } else { (root, child.chosen) };
                if store.is_open(graph.lit(top.vertex)) {
                    found.push(Cut { kind: Kind::CutVertex(top.vertex), near, far });
                }
                if child.low > depth && store.is_open(graph.edges[child.entry as usize].2) {
                    found.push(Cut { kind: Kind::Bridge(child.entry), near, far });
                }
            }
        }
    }

    /// Adds every vertex that the pass missed or, if some are chosen, only the earliest of those.
    fn find_stranded(&mut self, store: &Store, graph: &Graph, root: u32, missed: usize) {
        let stranded = || (0..).zip(&self.order).filter(|pair| *pair.1 == 0).map(|pair| pair.0);
        let is_small = 2 * missed <= self.order.iter().filter(|&&order| order != NONE).count();
        let cut = |vertex| {
            let (near, far) = if is_small { (vertex, root) } else { (root, vertex) };
            Cut { kind: Kind::Stranded(vertex), near, far }
        };
        let chosen = stranded().filter(|&vertex| store.is_true(graph.lit(vertex)));
        match chosen.min_by_key(|&vertex| store.position(graph.lit(vertex))) {
            Some(vertex) => {
                self.found.clear();
                self.found.push(cut(vertex));
            }
            None => self.found.extend(stranded().map(cut)),
        }
    }

    /// Of the vertices in the queue, the one that was chosen first.
    fn witness(&self, past: Past<'_>, graph: &Graph) -> Lit {
        let lits = self.queue.iter().map(|&vertex| graph.lit(vertex));
        let chosen = lits.filter(|&lit| past.is_true(lit)).min_by_key(|&lit| past.position(lit));
        chosen.expect("each side of a cut has a chosen vertex")
    }
}
