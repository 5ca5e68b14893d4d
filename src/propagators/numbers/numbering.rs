//! Position variables of a path: along each chosen arc of a directed graph, the vertices' numbers
//! go up by one.
//!
//! It acts only on numbers that are fixed. Passing bounds along would move those of a whole path
//! each time that it grew.

use super::Arc;
use crate::engine::{Conflict, Engine, IntVar, Lit, Propagator, Store, Watcher};

pub struct Numbering {
    numbers: Box<[IntVar]>,
    /// By vertex: for each arc at it, whether that is chosen, the other end's number, and by how
    /// much that is greater.
    steps: Box<[Vec<(Lit, IntVar, i64)>]>,
    fresh: Vec<u32>,
    reason: Vec<Lit>,
}

impl Numbering {
    pub fn post(engine: &mut Engine, numbers: &[IntVar], arcs: &[Arc]) {
        let mut steps: Box<[_]> = vec![Vec::new(); numbers.len()].into();
        for &(from, to, lit) in arcs {
            steps[from as usize].push((lit, numbers[to as usize], 1));
            steps[to as usize].push((lit, numbers[from as usize], -1));
        }
        let (numbers, fresh, reason) = (numbers.into(), Vec::new(), Vec::new());
        engine.post(Numbering { numbers, steps, fresh, reason });
    }
}

impl Propagator for Numbering {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for (vertex, (&x, steps)) in (0..).zip(self.numbers.iter().zip(&self.steps)) {
            watch.bounds(x, vertex);
            steps.iter().for_each(|step| watch.lit(step.0, vertex));
        }
    }

    fn notify(&mut self, store: &mut Store, tag: u32) -> bool {
        let is_fixed = store.fixed(self.numbers[tag as usize]).is_some();
        self.fresh.extend(is_fixed.then_some(tag));
        is_fixed
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Numbering { numbers, steps, fresh, reason } = self;
        while let Some(vertex) = fresh.pop() {
            let x = numbers[vertex as usize];
            let value = store.min(x);
            for &(lit, other, rise) in &steps[vertex as usize] {
                if store.is_true(lit) {
                    reason.clear();
                    reason.push(lit);
                    store.now().explain_value(x, value, reason);
                    match value.checked_add(rise) {
                        Some(next) => store.fix(other, next, &*reason)?,
                        None => return Err(store.conflict(&*reason)),
                    }
                }
            }
        }
        Ok(())
    }

    fn cancel(&mut self) {
        self.fresh.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Booleans, Integers, check_propagator};

    #[test]
    fn agrees_with_subtracting() {
        let ends = [(0, 1), (1, 2), (2, 0), (1, 0), (2, 2)];
        for range in [1..=4, i64::MAX - 2..=i64::MAX] {
            check_propagator(
                (Booleans(ends.len()), Integers(vec![range; 3])),
                |engine, (lits, numbers)| {
                    let arcs = ends.iter().zip(lits).map(|(&(from, to), &lit)| (from, to, lit));
                    Numbering::post(engine, numbers, &arcs.collect::<Vec<_>>());
                },
                |(chosen, numbers)| {
                    let rises =
                        ends.map(|(from, to)| numbers[to as usize] - numbers[from as usize]);
                    chosen.iter().zip(rises).all(|(&is_chosen, rise)| !is_chosen || rise == 1)
                },
            );
        }
    }
}
