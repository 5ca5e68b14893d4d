//! Restart policy: glue-based and Luby restarts, in turns.
//!
//! Periods of *focused* search, which restarts as soon as learnt clauses get worse and is good at
//! refuting, alternate with *stable* ones, which restart rarely and are good at finding solutions
//! (Oh, "Between SAT and UNSAT").

use super::tuning::{
    DECAY_GROWTH, FIRST_DECAY, FIRST_PERIOD_CONFLICTS, FOCUSED_DECAY, LONG_WINDOW, LUBY_UNIT,
    RECENT_WINDOW, RESTART_GAP, RESTART_MARGIN, STABLE_DECAY,
};

#[derive(Default)]
pub(super) struct Restarts {
    /// Whether no solution is expected, so that search stays focused.
    pub is_refuting: bool,
    conflicts: u64,
    since_restart: u64,
    periods: u32,
    period_start: u64,
    recent_glue: f64,
    long_glue: f64,
    stable_restarts: u64,
}

impl Restarts {
    pub fn on_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        self.since_restart += 1;
        // Until a window is full, its average is the plain mean.
        let seen = self.conflicts as f64;
        self.recent_glue += (f64::from(glue) - self.recent_glue) / seen.min(RECENT_WINDOW);
        self.long_glue += (f64::from(glue) - self.long_glue) / seen.min(LONG_WINDOW);
    }

    /// Whether to restart now. The caller must then do so.
    pub fn take_due(&mut self) -> bool {
        if self.since_restart < RESTART_GAP {
            return false;
        }
        let is_due =
            if self.conflicts - self.period_start >= FIRST_PERIOD_CONFLICTS << (self.periods / 2) {
                self.periods += 1;
                self.period_start = self.conflicts;
                self.stable_restarts = 0;
                true
            } else if self.is_stable() {
                let is_due = self.since_restart >= LUBY_UNIT * luby(self.stable_restarts + 1);
                self.stable_restarts += u64::from(is_due);
                is_due
            } else {
                self.recent_glue > RESTART_MARGIN * self.long_glue
            };
        if is_due {
            self.since_restart = 0;
        }
        is_due
    }

    /// Starts with stable search if `seed` is odd.
    pub fn stagger(&mut self, seed: u64) {
        self.periods += (seed % 2) as u32;
    }

    pub fn decay(&self) -> f64 {
        let grown = FIRST_DECAY + self.conflicts as f64 * DECAY_GROWTH;
        if self.is_stable() { STABLE_DECAY } else { grown.min(FOCUSED_DECAY) }
    }

    pub fn is_stable(&self) -> bool {
        self.periods % 2 == 1 && !self.is_refuting
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, …, counted from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn luby_repeats_itself_and_then_doubles() {
        let start: Vec<u64> = (1..=15).map(super::luby).collect();
        assert_eq!(start, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
