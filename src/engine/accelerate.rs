//! Acceleration of slowly converging ("creeping") bounds, by a linear relaxation.
//!
//! Propagators in a cycle (`x < y`, `y < x + z`) can pass a bound round, one step at a time, across
//! a huge range. So a round of propagation that runs long notes which propagators move which
//! bounds, takes those constraints together as a [`Relaxation`], and moves each bound as far as
//! that shows it must go.

use super::propagate::Halt;
use super::relaxation::{Inequality, Relaxation};
use super::{Engine, IntVar, Lit, Side};

impl Engine {
    /// Watches up to `runs` more propagators run, and says whether it then moved a bound far.
    #[cold]
    pub(super) fn accelerate(&mut self, runs: usize) -> Result<bool, Halt> {
        let (mut movers, mut moved) = (Vec::new(), Vec::new());
        for _ in 0..runs {
            if !self.propagate_once()? {
                return Ok(false);
            }
            let is_far = |side: &&Side| self.room(**side) > self.techniques.shortest_acceleration;
            let raised = self.store.integers.raised.iter().filter(is_far);
            moved.extend(raised.clone().map(|side| side.0));
            movers.extend(raised.take(1).map(|_| self.store.running.0));
        }
        self.adopt_new_vars();
        self.propagate_clauses()?;
        let (movers, moved) = (repeated(movers), repeated(moved));
        let mut vars: Vec<IntVar> = moved.iter().map(|&side| Side(side).var()).collect();
        vars.dedup();
        let mut relaxation = Relaxation::new(&self.store, &vars);
        for id in movers {
            self.schedule.slots[id as usize].propagator.relax(&self.store, &mut relaxation);
        }
        let mut effort = runs * self.techniques.acceleration_effort;
        let farthest = |side| (side, self.farthest_bound(&relaxation, side, &mut effort));
        let mut bounds = moved.into_iter().map(Side).map(farthest);
        let Some((side, Some(bound))) = bounds.find(|(_, bound)| bound.is_some()) else {
            return Ok(false);
        };
        let is_far = bound.abs_diff(self.lower(side)) > runs as u64;
        let starts = self.store.levels.iter().map(|level| level.trail as usize);
        let decisions: Vec<Lit> = starts.filter_map(|at| self.trail.get(at).copied()).collect();
        self.store.running.1 = Lit::TRUE;
        self.store.raise(side, bound, &decisions)?;
        Ok(is_far)
    }

    /// A much higher lower bound for `side`, found by halving. It may be past the upper bound.
    fn farthest_bound(&self, relaxed: &Relaxation, side: Side, effort: &mut usize) -> Option<i64> {
        let mut exceeds = |value: i64| {
            *effort > 0 && relaxed.refutes(Inequality::new([(1, side)], value.into()), effort)
        };
        let (lower, upper) = (self.lower(side), self.upper(side));
        let (mut exceeded, mut open) =
            (lower.checked_add_unsigned(self.techniques.shortest_acceleration)?, upper);
        if exceeds(upper) {
            return Some(upper.saturating_add(1)).filter(|&bound| bound > lower);
        } else if !exceeds(exceeded) {
            return None;
        }
        while exceeded + 1 < open {
            let middle = exceeded.midpoint(open);
            *if exceeds(middle) { &mut exceeded } else { &mut open } = middle;
        }
        exceeded.checked_add(1)
    }

    fn room(&self, side: Side) -> u64 {
        self.upper(side).abs_diff(self.lower(side))
    }
}

/// Those that are listed more than once, ascending.
fn repeated(mut listed: Vec<u32>) -> Vec<u32> {
    listed.sort_unstable();
    listed.chunk_by(u32::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect()
}
