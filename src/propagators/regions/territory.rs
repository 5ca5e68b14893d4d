//! Rooted connected subgraph of a given size: the chosen vertices are all joined to vertex 0, the
//! *root*, and there are `size` of them.
//!
//! A vertex is dropped when the way to it takes more open vertices than the size has to spare.
//! One is taken when without it a chosen vertex would be cut off, or too few would be left.
//! A vertex that is too far is explained only by the obstacles that lie on a short enough way.
//!
//! Counting is left to the caller, who must make `size` the number of chosen vertices.

use std::collections::VecDeque;

use super::gates::{Arc, Flood, Gates};
use super::notes::{Notes, Supposing, View};
use crate::engine::{
    Conflict, Engine, Hint, IntVar, Lit, Past, Priority, Propagator, Store, Watcher,
};

const ROOT: u32 = 0;
const FAR: u32 = u32::MAX / 2;

pub struct Territory {
    gates: Gates,
    size: Option<IntVar>,

    notes: Notes<Note>,

    from_source: Distances,
    from_target: Distances,
    flood: Flood,
    visits: Box<[Visit]>,
    stack: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
enum Note {
    /// The target cannot be joined to the source, which is the root or is chosen.
    TooFar {
        source: u32,
        target: u32,
    },
    Needed(u32),
}

/// What a depth-first search knows of a vertex and its descendants (Hopcroft and Tarjan).
#[derive(Clone, Copy, Default)]
struct Visit {
    /// From 1; 0 if it has not been visited.
    order: u32,
    /// The least order that they have an arc to.
    low: u32,
    count: u32,
    has_chosen: bool,
    /// How many descendants only this vertex joins to the root, and whether any is chosen.
    dependents: u32,
    has_chosen_dependent: bool,
}

/// The least cost of a way to each vertex, where a vertex costs 0 or 1 and both ends count.
struct Distances {
    costs: Box<[u32]>,
    queue: VecDeque<u32>,
}

impl Distances {
    fn new(gates: &Gates) -> Distances {
        Distances { costs: vec![FAR; gates.vertex_count() as usize].into(), queue: VecDeque::new() }
    }

    #[inline]
    fn to(&self, vertex: u32) -> u32 {
        self.costs[vertex as usize]
    }

    fn start(&mut self, vertex: u32, is_free: bool, budget: u32) {
        self.costs.fill(FAR);
        self.offer(vertex, 0, is_free, budget);
    }

    /// Reaches a new vertex from one at a distance, if the budget allows.
    #[inline]
    fn offer(&mut self, vertex: u32, distance: u32, is_free: bool, budget: u32) {
        if is_free {
            self.costs[vertex as usize] = distance;
            self.queue.push_front(vertex);
        } else if distance < budget {
            self.costs[vertex as usize] = distance + 1;
            self.queue.push_back(vertex);
        }
    }

    fn measure(
        &mut self,
        gates: &Gates,
        view: impl View,
        source: u32,
        is_free: impl Fn(u32) -> bool,
        budget: u32,
    ) {
        self.start(source, is_free(source), budget);
        while let Some(vertex) = self.queue.pop_front() {
            for &arc in gates.arcs(vertex) {
                if self.to(arc.to) == FAR && gates.may_pass(view, arc) {
                    self.offer(arc.to, self.to(vertex), is_free(arc.to), budget);
                }
            }
        }
    }
}

impl Territory {
    pub fn post(engine: &mut Engine, gates: Gates, size: Option<IntVar>) {
        for vertex in 1..gates.vertex_count() {
            engine.add_clause([!gates.lit(vertex), gates.lit(ROOT)]);
        }
        let notes = Notes::new(engine);
        engine.post(Territory {
            size,
            notes,
            from_source: Distances::new(&gates),
            from_target: Distances::new(&gates),
            flood: Flood::new(&gates),
            visits: vec![Visit::default(); gates.vertex_count() as usize].into(),
            stack: Vec::new(),
            gates,
        });
    }

    fn lits(&self) -> impl Iterator<Item = Lit> {
        (0..self.gates.vertex_count()).map(|vertex| self.gates.lit(vertex))
    }

    /// How many more vertices than these may be chosen.
    fn spare(&self, max: impl Fn(IntVar) -> i64, taken: usize) -> u32 {
        let count = i64::from(self.gates.vertex_count());
        (self.size.map_or(count, max).min(count) - taken as i64).max(0) as u32
    }

    /// Drops what is too far from a source. Returns how many vertices are left, and the farthest
    /// chosen one.
    fn drop_far(&mut self, store: &mut Store, source: u32) -> Result<(u32, u32), Conflict> {
        let taken = self.lits().filter(|&lit| store.is_true(lit)).count();
        let budget = self.spare(|size| store.max(size), taken);
        let is_free = |vertex| store.is_true(self.gates.lit(vertex));
        self.from_source.measure(&self.gates, &*store, source, is_free, budget);
        let (mut left, mut farthest) = (0, (0, source));
        for target in 0..self.gates.vertex_count() {
            let (lit, distance) = (self.gates.lit(target), self.from_source.to(target));
            if distance != FAR {
                left += 1;
                if distance > farthest.0 && store.is_true(lit) {
                    farthest = (distance, target);
                }
            } else if !store.is_false(lit) {
                let hint = self.notes.add(store, Note::TooFar { source, target });
                store.imply(!lit, hint)?;
            }
        }
        Ok((left, farthest.1))
    }

    /// Takes the cut vertices that are needed, of the vertices that are `left`.
    fn take_needed(&mut self, store: &mut Store, left: u32) -> Result<(), Conflict> {
        let Territory { gates, notes, visits, stack, .. } = self;
        let min = self.size.map_or(0, |size| store.min(size));
        visits.fill(Visit::default());
        visits[ROOT as usize] = Visit { order: 1, low: 1, ..Visit::default() };
        let mut visited = 1;
        stack.clear();
        stack.push((ROOT, 0));
        while let Some((vertex, next)) = stack.last_mut() {
            let vertex = *vertex;
            if let Some(&arc) = gates.arcs(vertex).get(*next as usize) {
                *next += 1;
                match visits[arc.to as usize].order {
                    _ if !gates.may_pass(&*store, arc) => {}
                    0 => {
                        visited += 1;
                        let has_chosen = store.is_true(gates.lit(arc.to));
                        let (order, low) = (visited, visited);
                        visits[arc.to as usize] =
                            Visit { order, low, count: 1, has_chosen, ..Visit::default() };
                        stack.push((arc.to, 0));
                    }
                    order => visits[vertex as usize].low = visits[vertex as usize].low.min(order),
                }
                continue;
            }
            stack.pop();
            let Some(&(parent, _)) = stack.last() else { break };
            let own = visits[vertex as usize];
            let is_needed =
                own.has_chosen_dependent || i64::from(left) - i64::from(own.dependents) <= min;
            if is_needed && !store.is_true(gates.lit(vertex)) {
                let hint = notes.add(store, Note::Needed(vertex));
                store.imply(gates.lit(vertex), hint)?;
            }
            let parent = &mut visits[parent as usize];
            parent.low = parent.low.min(own.low);
            parent.count += own.count;
            parent.has_chosen |= own.has_chosen;
            if own.low >= parent.order {
                parent.dependents += own.count;
                parent.has_chosen_dependent |= own.has_chosen;
            }
        }
        Ok(())
    }

    /// Cites why no way between two vertices is short enough.
    fn cite_distance(
        &mut self,
        view: Supposing<'_>,
        (source, target): (u32, u32),
        reason: &mut Vec<Lit>,
    ) {
        // The chosen vertices are cited only if the target is in reach without them.
        let mut budget = self.spare(|size| view.past.max(size), 0);
        self.from_source.measure(&self.gates, view, source, |_| false, budget);
        let counts_chosen = self.from_source.to(target) != FAR;
        if let Some(size) = self.size {
            view.past.explain_max(size, view.past.max(size), reason);
        }
        if counts_chosen {
            let chosen = || self.lits().filter(|&lit| view.holds(lit));
            chosen().for_each(|lit| view.cite(lit, reason));
            budget = self.spare(|size| view.past.max(size), chosen().count());
        }
        let Territory { gates, from_source, from_target, .. } = self;
        let is_free = |vertex| counts_chosen && view.holds(gates.lit(vertex));
        if counts_chosen {
            from_source.measure(gates, view, source, is_free, budget);
        }
        // Back from the target, straight through every obstacle that no short way would reach.
        let is_cut = |arc: Arc| gates.has_own_gate(arc) && view.fails(arc.gate);
        from_target.start(target, is_free(target), budget);
        while let Some(vertex) = from_target.queue.pop_front() {
            let distance = from_target.to(vertex);
            let is_short = |arc: Arc| from_source.to(arc.to) + distance <= budget;
            let arcs = gates.arcs(vertex);
            if view.fails(gates.lit(vertex)) && arcs.iter().any(|&arc| is_short(arc)) {
                view.cite(!gates.lit(vertex), reason);
                continue;
            }
            for &arc in arcs {
                if is_cut(arc) && is_short(arc) {
                    view.cite(!arc.gate, reason);
                } else if from_target.to(arc.to) == FAR {
                    from_target.offer(arc.to, distance, is_free(arc.to), budget);
                }
            }
        }
    }
}

impl Propagator for Territory {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for vertex in 0..self.gates.vertex_count() {
            watch.either(self.gates.lit(vertex), 0);
            for &arc in self.gates.arcs(vertex).iter().filter(|&&arc| self.gates.has_own_gate(arc))
            {
                watch.lit(!arc.gate, 0);
            }
        }
        if let Some(size) = self.size {
            watch.bounds(size, 0);
        }
    }

    fn priority(&self) -> Priority {
        Priority::Slow
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if store.is_false(self.gates.lit(ROOT)) {
            return Ok(());
        }
        let (mut left, farthest) = self.drop_far(store, ROOT)?;
        if farthest != ROOT && self.size.is_some() {
            left = self.drop_far(store, farthest)?.0;
        }
        if store.is_true(self.gates.lit(ROOT)) { self.take_needed(store, left) } else { Ok(()) }
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        match self.notes.get(hint) {
            Note::TooFar { source, target } => {
                if source != ROOT {
                    reason.push(self.gates.lit(source));
                }
                let view = Supposing { past, supposed: Lit::TRUE };
                self.cite_distance(view, (source, target), reason);
            }
            Note::Needed(vertex) => {
                let (view, start) =
                    (Supposing { past, supposed: !self.gates.lit(vertex) }, reason.len());
                self.flood.cite_enclosure(&self.gates, view, ROOT, reason);
                let is_cut_off =
                    |&other: &u32| !self.flood.has(other) && past.is_true(self.gates.lit(other));
                let cut_off = (0..self.gates.vertex_count()).filter(is_cut_off);
                match cut_off.min_by_key(|&other| past.position(self.gates.lit(other))) {
                    Some(target) => {
                        reason.truncate(start);
                        reason.push(self.gates.lit(target));
                        self.cite_distance(view, (ROOT, target), reason);
                    }
                    None => {
                        let size = self.size.expect("it was needed for the size");
                        past.explain_min(size, self.flood.found.len() as i64 + 1, reason);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::gates::samples::*;
    use super::*;
    use crate::engine::testing::{Booleans, Integers, check_propagator};
    use crate::propagators::Linear;

    fn is_one_region(edges: Edges, vertices: &[bool], chosen: &[bool]) -> bool {
        leaders(edges, vertices, chosen).is_some_and(|all| all.iter().flatten().all(|&it| it == 0))
    }

    #[test]
    fn every_chosen_vertex_is_joined_to_the_root() {
        for (edges, vertices, chosen) in [(THREE_BY_THREE, 9, 0), (TANGLE, 4, 6)] {
            check_propagator(
                Booleans(vertices + chosen),
                |engine, lits| {
                    let gates = gates(engine, edges, &lits[..vertices], &lits[vertices..]);
                    Territory::post(engine, gates, None);
                },
                |values| is_one_region(edges, &values[..vertices], &values[vertices..]),
            );
        }
    }

    #[test]
    fn the_size_limits_the_reach() {
        let cases = [
            (THREE_BY_THREE, 9, 0, 4..=4),
            (THREE_BY_THREE, 9, 0, 5..=7),
            (TWO_BY_THREE, 6, 0, 0..=4),
            (TANGLE, 4, 6, 2..=3),
        ];
        for (edges, vertices, chosen, sizes) in cases {
            check_propagator(
                (Booleans(vertices + chosen), Integers(vec![sizes])),
                |engine, (lits, ints)| {
                    let gates = gates(engine, edges, &lits[..vertices], &lits[vertices..]);
                    for sign in [1, -1] {
                        let counted = lits[..vertices].iter().map(|&lit| (sign, lit));
                        Linear::post(engine, [(-sign, ints[0])], counted, 0);
                    }
                    Territory::post(engine, gates, Some(ints[0]));
                },
                |(values, ints)| {
                    is_one_region(edges, &values[..vertices], &values[vertices..])
                        && values[..vertices].iter().filter(|&&it| it).count() as i64 == ints[0]
                },
            );
        }
    }
}
