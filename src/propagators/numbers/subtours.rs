//! Subtour elimination for a circuit: the chosen arcs of a directed graph close no cycle that
//! misses a vertex.
//!
//! Other constraints must choose at most one arc out of each vertex, and one into it. So the arcs
//! make paths, whose ends know each other. The arc from a path's end back to its start is false,
//! and the path is the reason.

use crate::engine::{
    Conflict, Engine, Hint, Lit, Past, Priority, Propagator, Store, TrailedArray, Watcher,
};

/// From a vertex, to a vertex, and whether it is chosen.
pub type Arc = (u32, u32, Lit);

pub struct NoSubtours {
    /// Sorted.
    arcs: Box<[Arc]>,
    /// By vertex, while it is an end: the other end, and how many vertices their path has.
    mates: TrailedArray<u32>,
    lengths: TrailedArray<usize>,
    /// By vertex: the chosen arc out of it. They are written as they come, so need no undoing.
    exits: Box<[u32]>,
    fresh: Vec<u32>,
}

impl NoSubtours {
    pub fn post(engine: &mut Engine, vertices: usize, mut arcs: Vec<Arc>) {
        arcs.sort_unstable();
        for &(_, _, lit) in arcs.iter().filter(|arc| arc.0 == arc.1 && vertices > 1) {
            engine.add_clause([!lit]);
        }
        let mates = engine.trailed_array(0..vertices as u32);
        let lengths = engine.trailed_array((0..vertices).map(|_| 1));
        let (arcs, exits) = (arcs.into(), vec![0; vertices].into());
        engine.post(NoSubtours { arcs, mates, lengths, exits, fresh: Vec::new() });
    }

    fn join(&mut self, store: &mut Store, number: u32) -> Result<(), Conflict> {
        let (from, to, _) = self.arcs[number as usize];
        let [start, end] = [from, to].map(|at| store.get(self.mates.at(at as usize)));
        if start == to {
            // Had this path missed a vertex, the arc would have been made false.
            return Ok(());
        }
        let length = [from, to].iter().map(|&at| store.get(self.lengths.at(at as usize))).sum();
        self.exits[from as usize] = number;
        for (at, mate) in [(start, end), (end, start)] {
            store.set(self.mates.at(at as usize), mate);
            store.set(self.lengths.at(at as usize), length);
        }
        let first = self.arcs.partition_point(|arc| (arc.0, arc.1) < (end, start));
        let closes =
            |each: &(u32, &Arc)| (each.1.0, each.1.1) == (end, start) && length < self.exits.len();
        for (number, arc) in (first as u32..).zip(&self.arcs[first..]).take_while(closes) {
            store.imply(!arc.2, Hint(number))?;
        }
        Ok(())
    }
}

impl Propagator for NoSubtours {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        (0..).zip(&self.arcs).for_each(|(number, arc)| watch.lit(arc.2, number));
    }

    fn priority(&self) -> Priority {
        Priority::Fast
    }

    fn notify(&mut self, _store: &mut Store, tag: u32) -> bool {
        self.fresh.push(tag);
        true
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(number) = self.fresh.pop() {
            self.join(store, number)?;
        }
        Ok(())
    }

    fn explain(&mut self, _past: Past<'_>, Hint(number): Hint, reason: &mut Vec<Lit>) {
        let (end, mut at, _) = self.arcs[number as usize];
        while at != end {
            let (_, next, lit) = self.arcs[self.exits[at as usize] as usize];
            reason.push(lit);
            at = next;
        }
    }

    fn cancel(&mut self) {
        self.fresh.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Integers, check_propagator};

    #[test]
    fn agrees_with_following_the_arcs() {
        for size in 1..=5 {
            check_propagator(
                Integers(vec![0..=size - 1; size as usize]),
                |engine, next| {
                    next.iter().for_each(|&x| engine.ensure_values(x));
                    let mut arcs = Vec::new();
                    for to in 0..size {
                        let lits: Vec<Lit> =
                            next.iter().map(|&x| engine.value_lit(x, to)).collect();
                        engine.add_exactly_one(&lits);
                        arcs.extend((0..).zip(lits).map(|(from, lit)| (from, to as u32, lit)));
                    }
                    NoSubtours::post(engine, next.len(), arcs);
                },
                |next| {
                    let walk = std::iter::successors(Some(next[0]), |&at| Some(next[at as usize]));
                    walk.take(next.len()).position(|at| at == 0) == Some(next.len() - 1)
                },
            );
        }
    }
}
