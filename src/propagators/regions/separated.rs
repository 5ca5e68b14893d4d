//! Graph partition (multicut): the chosen edges divide the vertices into regions, and every edge
//! within a region is chosen. So each partition into connected regions has just one set of chosen
//! edges.
//!
//! Every vertex is chosen. The reason for any conclusion is a cycle that would have exactly one
//! edge missing.

use super::gates::{Flood, Gates, Pending};
use super::notes::{Notes, Supposing};
use crate::engine::{Conflict, Engine, Hint, Lit, Past, Priority, Propagator, Store, Watcher};
use crate::propagators::marks::Marks;

pub struct Separated {
    gates: Gates,
    notes: Notes<Cycle>,
    pending: Pending,
    region: Flood,
    neighbor: Flood,
    examined: Marks,
    compared: Marks,
}

/// Supposing a literal, the ends of an edge that is missing are joined.
#[derive(Clone, Copy)]
struct Cycle {
    supposed: Lit,
    ends: (u32, u32),
    missing: Lit,
}

impl Separated {
    pub fn post(engine: &mut Engine, gates: Gates) {
        let notes = Notes::new(engine);
        engine.post(Separated {
            notes,
            pending: Pending::new(&gates),
            region: Flood::new(&gates),
            neighbor: Flood::new(&gates),
            examined: Marks::new(gates.vertex_count() as usize),
            compared: Marks::new(gates.vertex_count() as usize),
            gates,
        });
    }

    fn examine(&mut self, store: &mut Store, start: u32) -> Result<(), Conflict> {
        let Separated { gates, notes, region, neighbor, examined, compared, .. } = self;
        region.spread(gates, start, |arc| store.is_true(arc.gate), |_| false);
        compared.clear();
        for &vertex in &region.found {
            examined.insert(vertex);
            for arc in gates.arcs(vertex) {
                let cycle =
                    Cycle { supposed: !arc.gate, ends: (vertex, arc.to), missing: arc.gate };
                if store.is_true(arc.gate) {
                } else if region.has(arc.to) {
                    let hint = notes.add(store, cycle);
                    store.imply(arc.gate, hint)?;
                } else if store.is_false(arc.gate) && !compared.has(arc.to) {
                    neighbor.spread(gates, arc.to, |arc| store.is_true(arc.gate), |_| false);
                    for &other in &neighbor.found {
                        compared.insert(other);
                        for back in gates.arcs(other) {
                            if region.has(back.to) && store.is_open(back.gate) {
                                let hint = notes.add(store, Cycle { supposed: back.gate, ..cycle });
                                store.imply(!back.gate, hint)?;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Separated {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for vertex in 0..self.gates.vertex_count() {
            for arc in self.gates.arcs(vertex).iter().filter(|arc| vertex < arc.to) {
                watch.either(arc.gate, vertex);
            }
        }
    }

    fn priority(&self) -> Priority {
        Priority::Slow
    }

    fn notify(&mut self, _: &mut Store, vertex: u32) -> bool {
        self.pending.push(vertex);
        true
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.examined.clear();
        while let Some(vertex) = self.pending.pop() {
            if !self.examined.has(vertex) {
                self.examine(store, vertex)?;
                if store.should_yield(self.region.found.len() + self.neighbor.found.len()) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        let Cycle { supposed, ends, missing } = self.notes.get(hint);
        let view = Supposing { past, supposed };
        view.cite(!missing, reason);
        self.region.cite_path(&self.gates, view, ends, reason);
    }

    fn cancel(&mut self) {
        self.pending.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::super::gates::samples::*;
    use super::*;
    use crate::engine::testing::{Booleans, check_propagator};

    #[test]
    fn no_edge_is_missing_within_a_region() {
        let complete: Edges = &[(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3), (3, 4), (4, 0)];
        for edges in [TWO_BY_THREE, &TANGLE[..5], complete] {
            check_propagator(
                Booleans(edges.len()),
                |engine, lits| {
                    let gates = gates(engine, edges, &[], lits);
                    Separated::post(engine, gates);
                },
                |chosen| {
                    let leaders = leaders(edges, &[], chosen).unwrap();
                    let is_within =
                        |&(a, b): &(u32, u32)| leaders[a as usize] == leaders[b as usize];
                    edges.iter().map(is_within).eq(chosen.iter().copied())
                },
            );
        }
    }
}
