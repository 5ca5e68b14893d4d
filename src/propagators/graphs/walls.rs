//! Decremental planar connectivity, by union-find on faces: finds the cut vertices of a plane graph
//! as they arise, without a pass over the graph.
//!
//! A false vertex merges the faces around it into one *wall*. A vertex is a cut vertex exactly when
//! one wall touches it in two places, and the shortest way through that wall is the reason. When two
//! walls merge, only the vertices along the smaller need a look. Every edge is always chosen here.

use std::collections::VecDeque;
use std::ops::Range;

use super::graph::{Arc, Graph, NONE};
use crate::engine::{Engine, Lit, Past, Store, TrailedArray};
use crate::propagators::marks::Marks;

/// A vertex that one wall touches after two of its arcs, given by their places among all arcs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pinch {
    pub vertex: u32,
    pub arcs: [u32; 2],
}

pub(super) struct Walls {
    /// The face that follows each arc, clockwise around its vertex.
    after_arc: Box<[u32]>,
    /// The vertices around each face, end to end, and where each face's start.
    rims: Box<[u32]>,
    rim_starts: Box<[u32]>,

    /// By face: the face that names its wall, and the next in a ring of that wall's faces.
    walls: TrailedArray<u32>,
    rings: TrailedArray<u32>,
    /// By the name of a wall: the total length of its faces' rims.
    weights: TrailedArray<u32>,
    /// By vertex: whether it has been built into a wall.
    is_built: TrailedArray<bool>,

    /// The vertices that may have become cut vertices.
    pub suspects: Vec<u32>,
    is_suspect: Marks,
    /// Faces, with the vertex and the face that led to each.
    frontier: VecDeque<(u32, u32, u32)>,
    trail: Box<[(u32, u32)]>,
    reached: Marks,
}

impl Walls {
    /// The arcs of each vertex go clockwise.
    pub fn new(engine: &mut Engine, graph: &Graph) -> Walls {
        let mut after_arc: Box<[u32]> = vec![NONE; graph.arcs.len()].into();
        let (mut rims, mut rim_starts) = (Vec::with_capacity(after_arc.len()), vec![0]);
        for start in 0..after_arc.len() {
            // Along an arc, the face that follows it comes just before the arc that leads back.
            let (mut place, face) = (start, rim_starts.len() as u32 - 1);
            while after_arc[place] == NONE {
                after_arc[place] = face;
                let Arc { to, edge, .. } = graph.arcs[place];
                let around = graph.places(to);
                let back = around.clone().find(|&back| graph.arcs[back].edge == edge);
                place = back.filter(|&back| back > around.start).unwrap_or(around.end) - 1;
                rims.push(to);
            }
            if rim_starts.last() != Some(&(rims.len() as u32)) {
                rim_starts.push(rims.len() as u32);
            }
        }
        let count = rim_starts.len() - 1;
        let weights = engine.trailed_array(rim_starts.windows(2).map(|rim| rim[1] - rim[0]));
        Walls {
            after_arc,
            rims: rims.into(),
            rim_starts: rim_starts.into(),
            walls: engine.trailed_array(0..count as u32),
            rings: engine.trailed_array(0..count as u32),
            weights,
            is_built: engine.trailed_array(graph.vertices.iter().map(|_| false)),
            suspects: Vec::new(),
            is_suspect: Marks::new(graph.vertices.len()),
            frontier: VecDeque::new(),
            trail: vec![(NONE, NONE); count].into(),
            reached: Marks::new(count),
        }
    }

    pub fn clear_suspects(&mut self) {
        self.suspects.clear();
        self.is_suspect.clear();
    }

    /// Builds a false vertex into a wall, and says whether that splits the graph.
    pub fn build(&mut self, store: &mut Store, graph: &Graph, vertex: u32) -> bool {
        store.set(self.is_built.at(vertex as usize), true);
        let is_standing = |to: u32| !store.get(self.is_built.at(to as usize));
        let mut gaps = graph.arcs(vertex).iter().filter(|arc| is_standing(arc.to)).count();
        let places = graph.places(vertex);
        for place in places.clone().skip(1) {
            let faces = [places.start, place].map(|place| self.after_arc[place]);
            gaps -= usize::from(self.merge(store, graph, faces));
        }
        gaps > 1
    }

    /// The next way in which one wall touches a vertex twice, after `previous`.
    pub fn next_pinch(&self, store: &Store, graph: &Graph, previous: Pinch) -> Option<Pinch> {
        let Pinch { vertex, arcs: [mut first, mut second] } = previous;
        let end = graph.places(vertex).end as u32;
        let is_live = |place: u32| !store.is_false(graph.lit(graph.arcs[place as usize].to));
        let wall = |place: u32| store.get(self.walls.at(self.after_arc[place as usize] as usize));
        while first < end {
            if is_live(first) {
                let own = wall(first);
                if let Some(second) = (second + 1..end).find(|&at| wall(at) == own && is_live(at)) {
                    return Some(Pinch { vertex, arcs: [first, second] });
                }
            }
            first += 1;
            second = first;
        }
        None
    }

    /// Lists the false vertices that close a curve through a pinch: the fewest that are not facts.
    pub fn explain(&mut self, past: Past<'_>, graph: &Graph, pinch: Pinch, reason: &mut Vec<Lit>) {
        let places = graph.places(pinch.vertex);
        // The faces after an arc, as far as the next arc that is live.
        let gap = |start: u32| {
            let later = (start as usize + 1..places.end).chain(places.start..start as usize);
            let dead = later.take_while(|&place| past.is_false(graph.lit(graph.arcs[place].to)));
            dead.chain([start as usize]).map(|place| self.after_arc[place])
        };
        self.reached.clear();
        self.frontier.clear();
        self.frontier.extend(gap(pinch.arcs[0]).map(|face| (face, NONE, NONE)));
        let mut face = loop {
            let (face, through, from) = self.frontier.pop_front().expect("one wall has both gaps");
            if !self.reached.insert(face) {
                continue;
            }
            self.trail[face as usize] = (through, from);
            if gap(pinch.arcs[1]).any(|goal| goal == face) {
                break face;
            }
            for &vertex in &self.rims[self.rim(face)] {
                let lit = graph.lit(vertex);
                if vertex == through || !past.is_false(lit) {
                    continue;
                }
                for &next in &self.after_arc[graph.places(vertex)] {
                    match past.is_fact(!lit) {
                        _ if self.reached.has(next) => {}
                        true => self.frontier.push_front((next, vertex, face)),
                        false => self.frontier.push_back((next, vertex, face)),
                    }
                }
            }
        };
        while let (through, from) = self.trail[face as usize]
            && through != NONE
        {
            reason.push(!graph.lit(through));
            face = from;
        }
    }

    /// Makes one wall of those of two faces, and says whether they were two.
    fn merge(&mut self, store: &mut Store, graph: &Graph, faces: [u32; 2]) -> bool {
        let [a, b] = faces.map(|face| store.get(self.walls.at(face as usize)));
        if a == b {
            return false;
        }
        let [weight_a, weight_b] = [a, b].map(|wall| store.get(self.weights.at(wall as usize)));
        let (small, large) = if weight_a < weight_b { (a, b) } else { (b, a) };
        let mut face = small;
        loop {
            store.set(self.walls.at(face as usize), large);
            for &vertex in &self.rims[self.rim(face)] {
                if store.is_open(graph.lit(vertex)) && self.is_suspect.insert(vertex) {
                    self.suspects.push(vertex);
                }
            }
            face = store.get(self.rings.at(face as usize));
            if face == small {
                break;
            }
        }
        store.set(self.weights.at(large as usize), weight_a + weight_b);
        let [first, second] = [small, large].map(|wall| self.rings.at(wall as usize));
        let (after_first, after_second) = (store.get(first), store.get(second));
        store.set(first, after_second);
        store.set(second, after_first);
        true
    }

    fn rim(&self, face: u32) -> Range<usize> {
        self.rim_starts[face as usize] as usize..self.rim_starts[face as usize + 1] as usize
    }
}
