//! Branching heuristic: which variable to branch on, and which way: activity (VSIDS) in a heap, and
//! saved and target phases.

use super::memory::Census;
use super::{Lit, Store, Var};

/// The place of a variable that is not in the heap but returns to it when unassigned.
const OUTSIDE: u32 = u32::MAX;
/// The place of a variable that is never branched on: a temporary order literal.
const BARRED: u32 = u32::MAX - 1;

const RESCALE_ABOVE: f64 = 1e100;

pub(super) struct Order {
    /// A binary max-heap by activity. It holds every open variable, and perhaps others.
    heap: Vec<Var>,
    places: Vec<u32>,
    activity: Vec<f64>,
    increment: f64,
    phases: Vec<bool>,
    /// The phases on the longest trail that has lately had no conflict, and its length.
    targets: Vec<Option<bool>>,
    target_length: usize,
}

impl Order {
    pub fn new() -> Order {
        let (heap, places, activity, phases, targets) = Default::default();
        Order { heap, places, activity, increment: 1.0, phases, targets, target_length: 0 }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.heap);
        census.table(&mut self.places);
        census.table(&mut self.activity);
        census.table(&mut self.phases);
        census.table(&mut self.targets);
    }

    /// Makes room for more variables, which are barred until they are admitted.
    pub fn grow_to(&mut self, var_count: usize) {
        self.places.resize(var_count, BARRED);
        self.activity.resize(var_count, 0.0);
        self.phases.resize(var_count, false);
        self.targets.resize(var_count, None);
    }

    #[inline]
    pub fn admit(&mut self, var: Var) {
        if self.places[var.index()] >= BARRED {
            self.heap.push(var);
            self.sift_up(var, self.heap.len() - 1);
        }
    }

    /// Notes that `lit` is no longer true.
    #[inline]
    pub fn release(&mut self, lit: Lit) {
        self.set_phase(lit);
        if self.places[lit.var().index()] == OUTSIDE {
            self.admit(lit.var());
        }
    }

    #[inline]
    pub fn set_phase(&mut self, lit: Lit) {
        self.phases[lit.var().index()] = lit.is_positive();
    }

    /// Makes a trail that has no conflict the target, if it is the longest since the last reset
    /// (Biere and Fleury, "Chasing target phases").
    pub fn offer_target(&mut self, trail: &[Lit]) {
        if trail.len() > self.target_length {
            self.target_length = trail.len();
            trail.iter().for_each(|lit| self.targets[lit.var().index()] = Some(lit.is_positive()));
        }
    }

    pub fn reset_target(&mut self) {
        self.target_length = 0;
    }

    /// The literal or its negation, whichever the target has.
    #[inline]
    pub fn as_in_target(&self, lit: Lit) -> Lit {
        self.targets[lit.var().index()].map_or(lit, |phase| lit.var().lit(phase))
    }

    pub fn is_more_active(&self, one: Var, other: Var) -> bool {
        self.activity[one.index()] > self.activity[other.index()]
    }

    /// The most active open variable, in its phase.
    pub fn pick(&mut self, store: &Store) -> Option<Lit> {
        if store.is_fully_assigned() {
            // Spare the heap from being emptied and filled again.
            return None;
        }
        loop {
            let var = *self.heap.first()?;
            let lit = var.lit(self.phases[var.index()]);
            if store.is_open(lit) {
                return Some(lit);
            }
            self.places[var.index()] = OUTSIDE;
            let last = self.heap.pop()?;
            if last != var {
                self.sift_down(last, 0);
            }
        }
    }

    #[inline]
    pub fn bump(&mut self, var: Var) {
        self.bump_by(var, 1.0);
    }

    /// Raises a variable's activity as if it had been in `conflicts` recent conflicts.
    #[inline]
    pub fn bump_by(&mut self, var: Var, conflicts: f64) {
        self.activity[var.index()] += conflicts * self.increment;
        let place = self.places[var.index()];
        if place < BARRED {
            self.sift_up(var, place as usize);
        }
    }

    /// Makes all earlier bumps count for `factor` of what they did.
    pub fn decay(&mut self, factor: f64) {
        self.increment /= factor;
        if self.increment > RESCALE_ABOVE {
            self.activity.iter_mut().for_each(|activity| *activity /= RESCALE_ABOVE);
            self.increment /= RESCALE_ABOVE;
        }
    }

    /// Forgets all activity and phases for random ones, which the first conflict outweighs.
    #[cfg(test)]
    pub fn shuffle(&mut self, random: &mut super::Random) {
        self.increment = 1.0;
        self.phases.fill_with(|| random.coin());
        self.activity.fill_with(|| random.below(1 << 20) as f64 / f64::from(1 << 20));
        self.rebuild_heap();
    }

    /// Stops branching on some variables, and forgets their activity.
    pub fn bar(&mut self, is_barred: impl Fn(Var) -> bool) {
        self.heap.retain(|&var| !is_barred(var));
        for var in (0..self.places.len() as u32).map(Var).filter(|&var| is_barred(var)) {
            (self.places[var.index()], self.activity[var.index()]) = (BARRED, 0.0);
        }
        self.rebuild_heap();
    }

    fn rebuild_heap(&mut self) {
        for place in (0..self.heap.len()).rev() {
            self.sift_down(self.heap[place], place);
        }
    }

    #[inline]
    fn sift_up(&mut self, var: Var, mut place: usize) {
        let activity = self.activity[var.index()];
        while place > 0 {
            let parent = self.heap[(place - 1) / 2];
            if self.activity[parent.index()] >= activity {
                break;
            }
            self.put(parent, place);
            place = (place - 1) / 2;
        }
        self.put(var, place);
    }

    fn sift_down(&mut self, var: Var, mut place: usize) {
        let activity = self.activity[var.index()];
        loop {
            let mut child = 2 * place + 1;
            let Some(left) = self.heap.get(child) else { break };
            let mut best = self.activity[left.index()];
            if let Some(right) = self.heap.get(child + 1) {
                let other = self.activity[right.index()];
                child += usize::from(other > best);
                best = if other > best { other } else { best };
            }
            if best <= activity {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(var, place);
    }

    #[inline]
    fn put(&mut self, var: Var, place: usize) {
        self.heap[place] = var;
        self.places[var.index()] = place as u32;
    }
}
