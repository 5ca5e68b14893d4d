//! Disequality across cut edges: two chosen vertices whose edge is not chosen have different values.
//!
//! It only checks values that are fixed, which suits wide variables that other constraints fix.

use super::gates::{Arc, Gates, Pending};
use crate::engine::{Conflict, Engine, Hint, IntVar, Lit, Past, Propagator, Store, Watcher, hash};

pub struct Contrast {
    gates: Gates,
    values: Box<[IntVar]>,
    pending: Pending,
    /// The ends and the gate of the edge that last failed.
    clash: (u32, u32, Lit),
}

impl Contrast {
    pub fn post(engine: &mut Engine, gates: Gates, values: Vec<IntVar>) {
        let (pending, values) = (Pending::new(&gates), values.into());
        engine.post(Contrast { gates, values, pending, clash: (0, 0, Lit::TRUE) });
    }

    fn value(&self, store: &Store, vertex: u32) -> Option<i64> {
        store.is_true(self.gates.lit(vertex)).then(|| store.fixed(self.values[vertex as usize]))?
    }
}

impl Propagator for Contrast {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for vertex in 0..self.gates.vertex_count() {
            watch.lit(self.gates.lit(vertex), vertex);
            watch.bounds(self.values[vertex as usize], vertex);
            for arc in self.gates.arcs(vertex).iter().filter(|arc| vertex < arc.to) {
                watch.lit(!arc.gate, vertex);
            }
        }
    }

    fn notify(&mut self, store: &mut Store, vertex: u32) -> bool {
        let is_ready = self.value(store, vertex).is_some();
        if is_ready {
            self.pending.push(vertex);
        }
        is_ready
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(vertex) = self.pending.pop() {
            for arc in self.gates.arcs(vertex) {
                if store.is_false(arc.gate)
                    && self.value(store, arc.to) == self.value(store, vertex)
                {
                    self.clash = (vertex, arc.to, arc.gate);
                    return Err(store.conflict(Hint::NONE));
                }
            }
        }
        Ok(())
    }

    /// The bounds at the ends of each edge that may yet be cut between equal values.
    fn residue(&mut self, store: &Store, work: &mut u64) -> Option<u128> {
        let Contrast { gates, values, .. } = &*self;
        *work += u64::from(gates.vertex_count());
        let bounds =
            |vertex: u32| (store.min(values[vertex as usize]), store.max(values[vertex as usize]));
        let ends = gates.possible_vertices(store).flat_map(|vertex| {
            let (min, max) = bounds(vertex);
            let may_clash = move |arc: &&Arc| {
                let may_be_cut = !store.is_true(arc.gate) && !store.is_false(gates.lit(arc.to));
                may_be_cut && min <= bounds(arc.to).1 && bounds(arc.to).0 <= max
            };
            let end = move |arc: &Arc| hash::pair(hash::of_range(vertex, (min, max)), arc.key());
            gates.arcs(vertex).iter().filter(may_clash).map(end)
        });
        Some(hash::in_any_order(ends))
    }

    fn explain(&mut self, past: Past<'_>, _: Hint, reason: &mut Vec<Lit>) {
        let (a, b, gate) = self.clash;
        reason.push(!gate);
        for vertex in [a, b] {
            let value = self.values[vertex as usize];
            reason.push(self.gates.lit(vertex));
            past.explain_value(value, past.min(value), reason);
        }
    }

    fn cancel(&mut self) {
        self.pending.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::super::gates::samples::*;
    use super::*;
    use crate::engine::testing::{Booleans, Integers, check_propagator};

    #[test]
    fn parted_neighbors_differ() {
        let edges: Edges = &[(0, 1), (2, 1)];
        check_propagator(
            (Booleans(5), Integers(vec![1..=3; 3])),
            |engine, (lits, ints)| {
                let gates = gates(engine, edges, &lits[..3], &lits[3..]);
                Contrast::post(engine, gates, ints.clone());
            },
            |(is, values)| {
                edges.iter().zip(&is[3..]).all(|(&(a, b), &is_joined)| {
                    let (a, b) = (a as usize, b as usize);
                    if is[a] && is[b] { is_joined || values[a] != values[b] } else { !is_joined }
                })
            },
        );
    }
}
