//! Exact-cover lookahead: when the search of `cover` runs, and how the engine follows its path.
//!
//! While search does not learn, the lookahead runs before every descent. While it learns, the
//! lookahead runs each time that the work done has doubled, since it solves a hard packing far
//! sooner than clause learning does.

use super::Engine;
use super::cover::{CoverSearch, Step};
use super::decide::Choice;
use super::tuning::{
    LOOKAHEAD_NODES_PER_CONFLICT, MOST_LOOKAHEAD_DOUBLINGS, PROPAGATIONS_PER_LOOKAHEAD_NODE,
};

#[derive(Default)]
pub(super) struct Lookahead {
    pub cover_search: Option<CoverSearch>,
    /// What is left of its last path, last first.
    pub path: Vec<Step>,
    /// The count of propagations at its last run.
    pub since: u64,
    restart_runs: u32,
}

impl Engine {
    /// Takes the next step of the lookahead's path, running it first if need be. Returns false if
    /// there is no such step.
    pub(super) fn follow_lookahead(&mut self) -> bool {
        if self.lookahead.path.is_empty() && self.is_flipping() && !self.look_ahead() {
            self.give_up_branch();
            return true;
        }
        while let Some(Step { lit, is_forced }) = self.lookahead.path.pop() {
            if self.is_open(lit) {
                self.decide(Choice::Lit(lit), is_forced);
                return true;
            } else if self.is_false(lit) {
                // Other constraints forbid this path. The next step looks ahead again.
                self.lookahead.path.clear();
                return true;
            }
        }
        false
    }

    /// Whether enough work has been done since the lookahead last ran on the whole problem.
    pub(super) fn is_lookahead_due(&self) -> bool {
        let Lookahead { since, restart_runs, .. } = self.lookahead;
        (self.statistics.propagations - since) >> restart_runs.min(MOST_LOOKAHEAD_DOUBLINGS)
            >= self.techniques.first_lookahead
    }

    pub(super) fn look_ahead_after_restart(&mut self) {
        let effort = self.statistics.propagations - self.lookahead.since;
        self.answer_group_count();
        let Lookahead { cover_search, path, since, restart_runs } = &mut self.lookahead;
        *since = self.statistics.propagations;
        *restart_runs += 1;
        let Some(cover_search) = cover_search else { return };
        let most_nodes = effort / PROPAGATIONS_PER_LOOKAHEAD_NODE;
        let exploration = cover_search.explore(&mut self.store, most_nodes, path);
        if !exploration.may_have_cover {
            self.extend_flip_budget();
            self.give_up_branch();
        } else if exploration.nodes == most_nodes {
            path.clear();
        }
        self.poll();
    }

    /// Returns false if the lookahead finds that the current branch has no solution.
    fn look_ahead(&mut self) -> bool {
        self.answer_group_count();
        let Lookahead { cover_search, path, since, .. } = &mut self.lookahead;
        *since = self.statistics.propagations;
        let Some(cover_search) =
            cover_search.as_mut().filter(|cover_search| cover_search.is_worthwhile())
        else {
            return true;
        };
        let most_nodes = self.store.techniques.lookahead_nodes;
        let exploration = cover_search.explore(&mut self.store, most_nodes, path);
        let cost = exploration.nodes / LOOKAHEAD_NODES_PER_CONFLICT;
        // The last of the flip budget is kept for following the path.
        self.search.flip_budget -= cost.min(self.search.flip_budget.saturating_sub(1));
        self.statistics.conflicts += cost;
        self.pace.extra_work += exploration.nodes;
        self.spend(cost as usize * self.limits.step_work);
        exploration.may_have_cover
    }
}
