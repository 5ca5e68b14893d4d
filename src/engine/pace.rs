//! Whether enumeration learns: a two-armed bandit.
//!
//! Plain backtracking counts queens several times faster than learning does, and learning counts
//! regions and paths fifty times faster. So the leading mode has a long stint, the other a short
//! one, and the one that found more solutions for its work leads next.

use super::Engine;

/// The leader's stint is so many times the other's. Both double while the lead is kept.
const LEAD: u64 = 12;
const MOST_DOUBLINGS: u32 = 4;
/// What a propagation costs, when search does not learn and when it does.
const COSTS: [u64; 2] = [2, 3];

#[derive(Default)]
pub(super) struct Pace {
    pub is_learning: bool,
    /// The propagations that the exact-cover lookahead was worth.
    pub extra_work: u64,
    /// The work done when this stint began, and the solutions since. `None` before any.
    stint: Option<(u64, u64)>,
    /// During a challenge: the leader's solutions, and their cost.
    record: Option<(u64, u64)>,
    rounds: u32,
    doublings: u32,
}

impl Pace {
    /// Work that is done in another way is no part of a stint.
    pub fn pause(&mut self) {
        self.stint = None;
    }
}

impl Engine {
    /// Counts a solution, or none, and changes the mode if its stint is over.
    #[inline]
    pub(super) fn keep_pace(&mut self, solutions: u64) {
        let pace = &mut self.pace;
        let work = self.statistics.propagations + pace.extra_work;
        if pace.stint.is_none() && solutions == 0 {
            return;
        }
        let (start, found) = pace.stint.get_or_insert((work, 0));
        *found += solutions;
        let share = if pace.record.is_none() && pace.rounds > 0 { LEAD } else { 1 };
        if work - *start >= (share * self.store.techniques.first_stint) << pace.doublings {
            let result = (*found, (work - *start) * COSTS[usize::from(pace.is_learning)]);
            pace.stint = Some((work, 0));
            self.end_stint(result);
        }
    }

    #[cold]
    fn end_stint(&mut self, (found, cost): (u64, u64)) {
        let pace = &mut self.pace;
        match pace.record.take() {
            None => pace.record = Some((found, cost)),
            Some((record, record_cost)) => {
                pace.rounds += 1;
                if u128::from(found) * u128::from(record_cost)
                    > u128::from(record) * u128::from(cost)
                {
                    pace.doublings = pace.doublings.saturating_sub(1);
                    return;
                }
                pace.doublings = (pace.doublings + 1).min(MOST_DOUBLINGS);
            }
        }
        pace.is_learning ^= true;
        if pace.is_learning {
            self.search.flip_budget = 0;
        } else if pace.record.is_none() {
            self.forget_all();
        }
    }
}
