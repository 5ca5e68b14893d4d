//! The search loop: conflict-driven clause learning, and chronological backtracking.
//!
//! A conflict is met in one of two ways. *Learning* derives a clause and jumps back. *Flipping*
//! takes the other side of the latest decision that has one left, as plain backtracking does;
//! enumeration moves on from a solution in the same way. A flipped decision is the only record that
//! its first side is done, so nothing jumps back or restarts below the latest one, the *floor*.

use super::clauses::Quality;
use super::decide::{Branch, Choice};
use super::propagate::Halt;
use super::store::Reason;
use super::tuning::{MOST_FLIPS, TARGET_LIFETIME};
use super::{Engine, Lit, Var};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every variable is fixed. Read the solution from the engine before changing anything.
    Solved,
    /// There is no solution, or no further one, under the assumptions.
    Exhausted,
    /// The conflicts allowed are used up. [`Engine::resume`] goes on.
    OutOfBudget,
    /// The stop signal came.
    Stopped,
}

/// The most conflicts that one call may meet.
#[derive(Clone, Copy, Debug)]
pub struct Budget(pub u64);

impl Budget {
    pub const UNLIMITED: Budget = Budget(u64::MAX);
}

#[derive(Default)]
pub(super) struct Search {
    /// The first levels are theirs, one each.
    pub assumptions: Vec<Lit>,
    /// The decision of each level.
    pub branches: Vec<Branch>,
    pub floor: u32,
    /// How many more conflicts are met by flipping before learning starts. Each solution adds some.
    pub flip_budget: u64,
    pub is_exhausted: bool,
    /// The solutions that `memo` has passed over, in all searches.
    pub recalled: u64,
    /// Whether the current assignment is a solution that has been reported.
    is_at_solution: bool,
    /// Unit clauses learnt above the floor, to be asserted at the root when search gets there.
    late_facts: Vec<Lit>,
    /// Whether one has been learnt, at any level, since order literals were last recycled.
    pub has_new_fact: bool,
    core: Vec<Lit>,
    /// Whether the problem had no clause, and no literal but order literals, when it was first searched.
    pub has_only_bounds: Option<bool>,
}

impl Engine {
    /// Looks for a solution in which the `assumptions` are true. What is learnt holds without them.
    #[cfg(test)]
    pub fn solve(&mut self, assumptions: &[Lit], budget: Budget) -> Outcome {
        self.begin(assumptions);
        self.resume(budget)
    }

    /// Sets up a search under `assumptions`, for [`Engine::resume`] to run. What is learnt holds
    /// without them.
    pub fn begin(&mut self, assumptions: &[Lit]) {
        self.return_to_root();
        self.reset_targets();
        self.clear_path();
        self.lookahead.path.clear();
        self.memo.iter_mut().for_each(|memo| memo.restart());
        // Where there are only bounds to reason on, learnt clauses seldom repay their cost, and
        // plain backtracking goes first. Many assumptions ask for a core, which needs learning.
        let has_only_bounds = self.search.has_only_bounds.unwrap_or_else(|| {
            let is_bound = |var| self.integers.node_of(Var(var).lit(true)).is_some();
            self.statistics.clauses == 0
                && self.answers.are_all_wide()
                && (1..self.var_count() as u32).all(is_bound)
        });
        let (search, is_plain) = (&mut self.search, has_only_bounds && assumptions.len() <= 1);
        search.has_only_bounds = Some(has_only_bounds);
        search.assumptions.clear();
        search.assumptions.extend_from_slice(assumptions);
        search.core.clear();
        search.flip_budget = if is_plain { MOST_FLIPS } else { 0 };
        search.is_exhausted = false;
    }

    /// As [`Engine::begin`], for a search that may soon be begun again, and so must learn.
    pub fn begin_learning(&mut self, assumptions: &[Lit]) {
        self.begin(assumptions);
        self.search.flip_budget = 0;
    }

    /// Has every search keep to what refutes best, since no solution is expected.
    pub fn expect_refutation(&mut self) {
        self.restarts.is_refuting = true;
    }

    /// Has every search begin by learning, even if there are only bounds to reason on.
    pub fn learn_from_the_start(&mut self) {
        self.search.has_only_bounds = Some(false);
    }

    /// Goes on to the next solution that differs from the earlier ones in an answer variable (see
    /// [`Engine::mark_answer`]). Memory does not grow with their number. Adding a variable or a
    /// constraint abandons the search.
    pub fn resume(&mut self, budget: Budget) -> Outcome {
        let last_conflict = self.statistics.conflicts.saturating_add(budget.0);
        if self.limits.is_incomplete {
            return Outcome::Stopped;
        }
        if self.search.is_at_solution {
            if self.leave_solution().is_err() {
                return Outcome::Stopped;
            }
            self.search.is_at_solution = false;
        }
        while !self.is_refuted && !self.search.is_exhausted {
            match self.propagate() {
                Err(Halt::Stopped) => return Outcome::Stopped,
                Err(Halt::Conflict) => self.resolve_conflict(),
                Ok(()) if self.statistics.conflicts > last_conflict => return Outcome::OutOfBudget,
                Ok(()) if self.take_restart_due() => self.restart(),
                Ok(()) if self.has_assumptions_left() => self.assume_next(),
                Ok(()) if self.follow_wish() => {}
                Ok(()) if self.sweep() => {}
                Ok(()) if self.follow_lookahead() => {}
                Ok(()) => {
                    let Some(choice) = self.pick() else {
                        self.search.is_at_solution = true;
                        return Outcome::Solved;
                    };
                    self.decide(choice, false);
                }
            }
        }
        Outcome::Exhausted
    }

    /// After a search that found no solution: assumptions that cannot all hold. Not always minimal.
    pub fn core(&self) -> &[Lit] {
        &self.search.core
    }

    /// Propagates at the root. Returns false if that shows that there is no solution.
    pub fn settle(&mut self) -> bool {
        self.return_to_root();
        if !self.is_refuted && matches!(self.propagate(), Err(Halt::Conflict)) {
            self.is_refuted = true;
        }
        !self.is_refuted
    }

    /// Abandons the search, if there is one.
    #[inline]
    pub fn return_to_root(&mut self) {
        self.search.is_at_solution = false;
        if !self.at_root() {
            self.search.floor = 0;
            self.backtrack(0);
            for lit in std::mem::take(&mut self.search.late_facts) {
                self.add_fact(lit);
            }
        }
    }

    pub(super) fn backtrack(&mut self, level: u32) {
        if level >= self.level() {
            return;
        }
        self.adopt_new_vars();
        let order = &mut self.order;
        self.store.undo_to(level, |lit| order.release(lit));
        self.forget_levels(level);
    }

    #[inline]
    pub(super) fn forget_levels(&mut self, level: u32) {
        self.search.branches.truncate(level as usize);
        self.memo.iter_mut().for_each(|memo| memo.abandon(level));
        self.lookahead.path.clear();
        self.schedule.cancel();
        self.propagated = self.store.trail.len();
        self.schedule.heard = self.store.trail.len();
    }

    /// Takes the other side of the latest decision up to `level` that has one left.
    pub(super) fn flip(&mut self, level: u32) {
        let assumed = self.search.assumptions.len();
        let branches = &self.search.branches[..level as usize];
        let Some(latest) = (assumed..branches.len()).rfind(|&i| !branches[i].is_flipped) else {
            self.search.is_exhausted = true;
            self.search.core.clone_from(&self.search.assumptions);
            return;
        };
        let opposite = branches[latest].choice.opposite();
        self.finish_subproblems(latest as u32);
        self.backtrack(latest as u32);
        self.decide(opposite, true);
        self.search.floor = self.level();
    }

    /// Meets a dead end without learning.
    pub(super) fn give_up_branch(&mut self) {
        self.statistics.conflicts += 1;
        self.search.flip_budget = self.search.flip_budget.saturating_sub(1);
        self.keep_pace(0);
        self.flip(self.level());
    }

    /// Whether conflicts are met by plain backtracking at present.
    pub(super) fn is_flipping(&self) -> bool {
        !self.is_learning || self.search.flip_budget > 0
    }

    fn pick(&mut self) -> Option<Choice> {
        let answer = if self.is_flipping() { self.pick_tightest_answer() } else { None };
        answer.or_else(|| self.pick_by_activity())
    }

    fn has_assumptions_left(&self) -> bool {
        self.search.branches.len() < self.search.assumptions.len()
    }

    fn assume_next(&mut self) {
        let lit = self.search.assumptions[self.search.branches.len()];
        if self.is_false(lit) {
            // If the stop signal came, the next round of propagation reports it.
            if let Some(core) = self.core_of(lit) {
                self.search.core = core;
                self.search.is_exhausted = true;
            }
        } else {
            self.decide(Choice::Lit(lit), false);
        }
    }

    fn take_restart_due(&mut self) -> bool {
        self.advice.wants_restart || self.restarts.take_due() || self.has_order_lits_to_recycle()
    }

    fn restart(&mut self) {
        self.statistics.restarts += 1;
        let level = self.search.floor.max(self.search.assumptions.len() as u32);
        let is_whole = std::mem::take(&mut self.advice.wants_restart)
            || self.has_order_lits_to_recycle()
            || self.is_lookahead_due()
            || self.is_probing_due();
        let kept = if is_whole { 0 } else { self.levels_to_reuse(level) };
        self.backtrack(level + kept);
        self.recycle_order_lits();
        if self.is_probing_due() {
            self.probe();
        } else if self.is_lookahead_due() && !self.has_assumptions_left() {
            self.look_ahead_after_restart();
        }
    }

    /// How many decisions above a level search would only make again (van der Tak, Ramos and Heule).
    fn levels_to_reuse(&mut self, level: u32) -> u32 {
        let Some(next) = self.order.pick(&self.store) else { return 0 };
        let is_earlier = |branch: &&Branch| matches!(branch.choice, Choice::Lit(lit) if self.order.is_more_active(lit.var(), next.var()));
        self.search.branches.iter().skip(level as usize).take_while(is_earlier).count() as u32
    }

    pub(super) fn resolve_conflict(&mut self) {
        if self.is_flipping() && !self.at_root() {
            return self.give_up_branch();
        }
        self.statistics.conflicts += 1;
        self.adopt_new_vars();
        if self.statistics.conflicts.is_multiple_of(TARGET_LIFETIME) {
            self.order.reset_target();
        }
        if let Some(last) = self.store.levels.last().filter(|_| self.restarts.is_stable()) {
            self.order.offer_target(&self.store.trail[..last.trail as usize]);
        }
        // A propagator may notice a conflict some levels after it arose.
        let level = self.collect_conflict();
        if level == 0 {
            self.is_refuted = true;
        } else if level <= self.search.floor {
            self.flip(level);
        } else {
            self.backtrack(level);
            self.learn();
        }
    }

    fn learn(&mut self) {
        let Some(glue) = self.analyze() else {
            // The stop signal came. If search goes on, it meets this conflict afresh.
            return self.backtrack(self.level() - 1);
        };
        let learnt = std::mem::take(&mut self.analysis.learnt);
        for &lit in &learnt {
            if self.store.integers.keep(lit) {
                self.order.admit(lit.var());
            }
        }
        let level = learnt.get(1).map_or(0, |&lit| self.origin(lit).level);
        self.backtrack(level.max(self.search.floor));
        let reason = match *learnt {
            [fact] => {
                self.search.has_new_fact = true;
                if !self.at_root() {
                    self.store.integers.pin(fact);
                    self.search.late_facts.push(fact);
                }
                Reason::Fact
            }
            // A binary clause stays for good, so one that may have to go is stored as a long one.
            [first, second]
                if !self.reductions.has_shed
                    && !learnt.iter().any(|&lit| self.integers.is_learnt(lit)) =>
            {
                self.clauses.add_binary(first, second);
                Reason::Binary(second)
            }
            _ => Reason::Clause(self.clauses.add_long(&learnt, Quality::fresh(glue))),
        };
        self.store.assign(learnt[0], reason);
        self.outbox.offer(&learnt, glue);
        self.analysis.learnt = learnt;
        self.restarts.on_conflict(glue);
        self.order.decay(self.restarts.decay());
        if self.clauses.learnt_bytes > self.limits.learnt_bytes {
            self.shed();
        } else if self.reductions.take_due() {
            self.reduce();
        }
    }
}
