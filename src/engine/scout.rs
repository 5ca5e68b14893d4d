//! When the exact-cover scout is sent out, and how the engine follows it.
//!
//! Without learning it leads every descent. With learning it gets a trip each time that the work
//! done has doubled, since a hard packing yields to its speed far sooner than to clauses.

use super::Engine;
use super::cover::{Scout, Step};
use super::decide::Choice;
use super::tuning::{LONGEST_EXPEDITION, PROPAGATIONS_PER_SCOUT_NODE, SCOUT_NODES_PER_CONFLICT};

#[derive(Default)]
pub(super) struct Scouting {
    pub scout: Option<Scout>,
    /// What is left of its last path, last first.
    pub route: Vec<Step>,
    /// The count of propagations at its last trip.
    pub since: u64,
    expeditions: u32,
}

impl Engine {
    /// Takes the next step of the scout's path, sending it out if need be. Returns false if it has
    /// nothing to say.
    pub(super) fn follow_scout(&mut self) -> bool {
        if self.scouting.route.is_empty() && self.is_flipping() && !self.send_scout() {
            self.give_up_branch();
            return true;
        }
        while let Some(Step { lit, is_forced }) = self.scouting.route.pop() {
            if self.is_open(lit) {
                self.decide(Choice::Lit(lit), is_forced);
                return true;
            } else if self.is_false(lit) {
                // Other constraints forbid this path. What they have left is worth a new trip.
                self.scouting.route.clear();
                return true;
            }
        }
        false
    }

    /// After a restart: lets the scout try the whole of what is being searched, if it is its turn.
    pub(super) fn consider_expedition(&mut self) {
        let effort = self.statistics.propagations - self.scouting.since;
        if effort >> self.scouting.expeditions.min(LONGEST_EXPEDITION)
            < self.techniques.first_lookahead
        {
            return;
        }
        self.answer_group_count();
        let Scouting { scout, route, since, expeditions } = &mut self.scouting;
        *since = self.statistics.propagations;
        *expeditions += 1;
        let Some(scout) = scout else { return };
        let most_nodes = effort / PROPAGATIONS_PER_SCOUT_NODE;
        let trip = scout.explore(&mut self.store, most_nodes, route);
        if !trip.is_hopeful {
            self.earn_credit();
            self.give_up_branch();
        } else if trip.nodes == most_nodes {
            route.clear();
        }
        self.poll();
    }

    /// Returns false if the scout finds that the current branch has no solution.
    fn send_scout(&mut self) -> bool {
        self.answer_group_count();
        let Scouting { scout, route, since, .. } = &mut self.scouting;
        *since = self.statistics.propagations;
        let Some(scout) = scout.as_mut().filter(|scout| scout.is_worthwhile()) else { return true };
        let most_nodes = self.store.techniques.lookahead_nodes;
        let trip = scout.explore(&mut self.store, most_nodes, route);
        let cost = trip.nodes / SCOUT_NODES_PER_CONFLICT;
        // The last of the credit is kept for following the path.
        self.search.credit -= cost.min(self.search.credit.saturating_sub(1));
        self.statistics.conflicts += cost;
        self.spend(cost as usize * self.limits.step_work);
        trip.is_hopeful
    }
}
