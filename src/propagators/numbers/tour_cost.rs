//! The Held-Karp bound: the arcs of a circuit cost no more than a total. Other constraints must make
//! the chosen arcs a circuit.
//!
//! A circuit is an arborescence with one arc back to its root, in which one arc leaves each vertex.
//! That last demand is relaxed by a penalty on each vertex, which subgradient steps adjust. Whatever
//! the penalties, a circuit costs at least the bound plus the reduced costs of its arcs. So an arc
//! that is too dear is false, and the false arcs of negative reduced cost are the reason.

use super::Arc;
use super::arborescence::{Arborescence, Priced};
use crate::engine::{
    Conflict, Engine, IntVar, Lit, Priority, Propagator, Store, TrailedArray, Watcher,
};

/// Costs are multiplied by this, so that penalties can be fractions of them.
const SCALE: i64 = 1 << 10;
const LARGEST_PENALTY: i64 = 1 << 44;
/// The steps of the first run, and of later ones, which start from the penalties on their branch.
const FIRST_ASCENT: Ascent = Ascent { steps: 1000, patience: 20, halvings: 0..8 };
const LATER_ASCENT: Ascent = Ascent { steps: 12, patience: 3, halvings: 1..5 };

struct Ascent {
    steps: usize,
    /// Steps halve in length after so many that do not raise the bound.
    patience: usize,
    halvings: std::ops::Range<u32>,
}

pub struct TourCost {
    arcs: Vec<(Priced, Lit)>,
    total: IntVar,
    /// No step aims to raise the bound by more than this, however loose the total is.
    longest_aim: i64,
    saved_penalties: TrailedArray<i64>,
    has_run: bool,
    penalties: Vec<i64>,
    /// By vertex: the arcs of the arborescence that leave it, less one.
    surplus: Vec<i64>,
    /// The true arc out of each vertex, and then that into each.
    chosen: Vec<Option<Lit>>,
    possible: Vec<(Priced, Lit)>,
    tree: Arborescence,
    reason: Vec<Lit>,
}

impl TourCost {
    pub const LARGEST_COST: u64 = 1 << 32;
    pub const MOST_VERTICES: usize = 1 << 10;

    /// There are two or more vertices, and the total lies within what so many arcs can cost.
    pub fn post(engine: &mut Engine, vertices: usize, arcs: &[(Arc, i64)], total: IntVar) {
        let priced = |&((from, to, lit), cost): &(Arc, i64)| {
            (from != to).then_some((Priced { from, to, cost: cost * SCALE }, lit))
        };
        let mut arcs: Vec<_> = arcs.iter().filter_map(priced).collect();
        arcs.sort_by_key(|(arc, _)| (arc.from, arc.cost));
        let spreads = arcs.chunk_by(|a, b| a.0.from == b.0.from);
        let spreads = spreads.map(|out| out[out.len() / 2].0.cost - out[0].0.cost);
        let longest_aim = SCALE + spreads.sum::<i64>() / vertices as i64;
        if !engine.claim(3 * size_of_val(&arcs[..])) {
            return;
        }
        let saved_penalties = engine.trailed_array((0..vertices).map(|_| 0));
        let (has_run, possible, tree, reason) = Default::default();
        engine.post(TourCost {
            arcs,
            total,
            longest_aim,
            saved_penalties,
            has_run,
            penalties: vec![0; vertices],
            surplus: vec![0; vertices],
            chosen: vec![None; 2 * vertices],
            possible,
            tree,
            reason,
        });
    }

    /// The bound under the present penalties, or else a set of vertices that cannot be entered.
    fn bound(&mut self) -> Result<i64, u32> {
        let arcs = self.possible.iter().map(|&(arc, _)| penalized(arc, &self.penalties));
        Ok(self.tree.solve(self.penalties.len(), arcs)? - self.penalties.iter().sum::<i64>())
    }

    fn restore_penalties(&mut self, store: &Store) {
        for (vertex, penalty) in self.penalties.iter_mut().enumerate() {
            *penalty = store.get(self.saved_penalties.at(vertex));
        }
    }

    /// Looks for penalties that take the bound past `most`, and leaves the tree at the best.
    fn ascend(&mut self, store: &mut Store, most: i64) -> Result<i64, u32> {
        let Ascent { steps, patience, mut halvings } =
            if std::mem::replace(&mut self.has_run, true) { LATER_ASCENT } else { FIRST_ASCENT };
        self.restore_penalties(store);
        let (mut best, mut failures) = (i64::MIN, 0);
        for step in 0..steps {
            let bound = self.bound()?;
            if bound <= best {
                failures += 1;
            } else {
                (best, failures) = (bound, 0);
                for (vertex, &penalty) in self.penalties.iter().enumerate().filter(|_| step > 0) {
                    store.set(self.saved_penalties.at(vertex), penalty);
                }
            }
            self.surplus.fill(-1);
            self.tree.for_each_tail(|vertex| self.surplus[vertex] += 1);
            let norm: i64 = self.surplus.iter().map(|surplus| surplus * surplus).sum();
            if bound > most || norm == 0 {
                return Ok(bound);
            } else if failures == patience {
                (halvings.start, failures) = (halvings.start + 1, 0);
            }
            if halvings.is_empty() || store.should_yield(8 * self.possible.len()) {
                break;
            }
            let aim = (most + SCALE - bound).min(self.longest_aim);
            let stride = ((2 * aim) >> halvings.start) / norm + 1;
            for (penalty, surplus) in self.penalties.iter_mut().zip(&self.surplus) {
                *penalty = (*penalty + stride * surplus).clamp(-LARGEST_PENALTY, LARGEST_PENALTY);
            }
        }
        self.restore_penalties(store);
        self.bound()
    }

    /// Starts a reason with why each false arc that `matters` is false.
    fn explain_absent(&mut self, store: &Store, mut matters: impl FnMut(&Self, Priced) -> bool) {
        let vertices = self.penalties.len();
        let mut reason = std::mem::take(&mut self.reason);
        reason.clear();
        for &(arc, lit) in &self.arcs {
            if store.is_false(lit) && !store.is_fact(!lit) && matters(self, arc) {
                let rival =
                    self.chosen[arc.from as usize].or(self.chosen[vertices + arc.to as usize]);
                reason.push(rival.unwrap_or(!lit));
            }
        }
        reason.dedup();
        self.reason = reason;
    }

    /// Starts a reason why every circuit costs at least the bound, less `slack`.
    fn explain_bound(&mut self, store: &Store, mut slack: i64) {
        self.explain_absent(store, |this, arc| {
            let saving = (-this.reduced_cost(arc)).max(0);
            let matters = saving > slack;
            slack -= if matters { 0 } else { saving };
            matters
        });
    }

    fn reduced_cost(&self, arc: Priced) -> i64 {
        self.tree.reduced_cost(penalized(arc, &self.penalties))
    }
}

fn penalized(arc: Priced, penalties: &[i64]) -> Priced {
    Priced { cost: arc.cost + penalties[arc.from as usize], ..arc }
}

impl Propagator for TourCost {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.arcs.iter().for_each(|&(_, lit)| watch.lit(!lit, 0));
        watch.side(self.total.mirrored(), 0);
    }

    fn priority(&self) -> Priority {
        Priority::Last
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.possible.clear();
        self.possible.extend(self.arcs.iter().filter(|arc| !store.is_false(arc.1)));
        self.chosen.fill(None);
        for &(arc, lit) in self.possible.iter().filter(|arc| store.is_true(arc.1)) {
            self.chosen[arc.from as usize] = Some(lit);
            self.chosen[self.penalties.len() + arc.to as usize] = Some(lit);
        }
        let most = store.max(self.total);
        let bound = match self.ascend(store, most * SCALE) {
            Ok(bound) => bound,
            Err(shut) => {
                self.explain_absent(store, |this, arc| {
                    this.tree.entered_by(arc.from, arc.to).any(|set| set == shut)
                });
                return Err(store.conflict(&self.reason));
            }
        };
        let room = most * SCALE - bound;
        if room < 0 {
            self.explain_bound(store, -room - 1);
            store.now().explain_max(self.total, most, &mut self.reason);
            return Err(store.conflict(&self.reason));
        } else if store.at_root() {
            store.set_min(self.total, (bound + SCALE - 1).div_euclid(SCALE), &[])?;
        }
        let mut possible = std::mem::take(&mut self.possible);
        possible.retain(|&(arc, _)| self.reduced_cost(arc) > room);
        self.possible = possible;
        if self.possible.is_empty() {
            return Ok(());
        }
        self.explain_bound(store, 0);
        store.now().explain_max(self.total, most, &mut self.reason);
        let reason = store.record(&self.reason);
        self.possible.iter().try_for_each(|&(_, lit)| store.imply(!lit, reason))
    }
}

#[cfg(test)]
mod tests {
    use super::super::NoSubtours;
    use super::*;
    use crate::engine::Random;
    use crate::engine::testing::{Integers, check_propagator};

    #[test]
    fn agrees_with_adding_up_the_round() {
        let mut random = Random::new(9);
        for size in [2, 3, 4, 4, 4, 5] {
            let costs = Vec::from_iter((0..size * size).map(|_| random.between(-2, 4)));
            let mut ranges = vec![0..=size - 1; size as usize];
            ranges.push(size - 3..=size);
            check_propagator(
                Integers(ranges),
                |engine, xs| {
                    let (&total, next) = xs.split_last().unwrap();
                    next.iter().for_each(|&x| engine.ensure_values(x));
                    let mut arcs = Vec::new();
                    for to in 0..size {
                        let lits = Vec::from_iter(next.iter().map(|&x| engine.value_lit(x, to)));
                        engine.add_exactly_one(&lits);
                        arcs.extend((0..).zip(lits).map(|(from, lit)| (from, to as u32, lit)));
                    }
                    let priced = Vec::from_iter(arcs.iter().copied().zip(costs.iter().copied()));
                    NoSubtours::post(engine, next.len(), arcs);
                    TourCost::post(engine, next.len(), &priced, total);
                },
                |values| {
                    let (&total, next) = values.split_last().unwrap();
                    let walk = std::iter::successors(Some(next[0]), |&at| Some(next[at as usize]));
                    let paid = (0..).zip(next).map(|(from, to)| costs[(to * size + from) as usize]);
                    walk.take(next.len()).position(|at| at == 0) == Some(next.len() - 1)
                        && paid.sum::<i64>() <= total
                },
            );
        }
    }
}
