//! Making decisions, and hints that steer them.

use super::store::Reason;
use super::{Engine, IntVar, Lit, Random, Side, Var};

/// One side of a split of the search space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Lit(Lit),
    /// The side is at least the value. Its literal may not exist until the choice is made.
    AtLeast(Side, i64),
}

impl Choice {
    pub fn opposite(self) -> Choice {
        match self {
            Choice::Lit(lit) => Choice::Lit(!lit),
            Choice::AtLeast(side, value) => Choice::AtLeast(!side, !(value - 1)),
        }
    }
}

/// A decision that is in force.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub choice: Choice,
    /// Whether its opposite has been searched already.
    pub is_flipped: bool,
}

/// How to branch on an integer whose literals do not fix it.
#[derive(Clone, Copy, Default)]
pub(super) struct Target {
    /// The value to get near.
    pub value: i64,
    /// Decisions made on it in this search. The first two try the value itself. If those were
    /// undone, later ones halve the domain.
    attempts: u8,
}

impl Engine {
    /// Sets the saved phase, so that `lit` is tried before its negation.
    pub fn prefer(&mut self, lit: Lit) {
        self.order.set_phase(lit);
    }

    /// Tries values of `x` near `value` first.
    pub fn prefer_value(&mut self, x: IntVar, value: i64) {
        self.targets[x.index()].value = value;
        if self.has_values(x) {
            self.prefer(self.value_lit(x, value));
        }
    }

    /// Branches on `lit` as if it had been in this many recent conflicts. A weight below 1 only
    /// breaks ties at the start.
    pub fn prioritize(&mut self, lit: Lit, weight: f64) {
        self.order.bump_by(lit.var(), weight);
    }

    /// Makes these the first decisions of later searches, so that each holds unless it cannot with
    /// the assumptions and the earlier ones that do. This abandons the search.
    pub fn set_wishes(&mut self, wishes: &[Lit]) {
        self.return_to_root();
        self.wishes.clear();
        self.wishes.extend_from_slice(wishes);
        self.store.set(self.settled_wishes, 0);
    }

    /// Decides the first wish that is still open, if there is one.
    #[inline]
    pub(super) fn follow_wish(&mut self) -> bool {
        let settled = self.get(self.settled_wishes);
        if settled == self.wishes.len() {
            return false;
        }
        let open = self.wishes[settled..].iter().position(|&wish| self.is_open(wish));
        self.store.set(self.settled_wishes, open.map_or(self.wishes.len(), |open| settled + open));
        if let Some(open) = open {
            self.decide(Choice::Lit(self.wishes[settled + open]), false);
        }
        open.is_some()
    }

    /// Replaces the order and direction of branching with random ones.
    #[cfg(test)]
    pub fn randomize(&mut self, seed: u64) {
        self.return_to_root();
        let mut random = Random::new(seed);
        self.order.shuffle(&mut random);
        for index in 0..self.int_count() {
            let x = IntVar(index as u32);
            let (min, max) = (self.min(x), self.max(x));
            self.targets[index].value = random.between(min, max.max(min));
        }
    }

    /// Breaks ties in the order of branching at random, and keeps the hints.
    pub fn perturb(&mut self, seed: u64) {
        let mut random = Random::new(seed);
        for var in (0..self.var_count() as u32).map(Var) {
            self.order.bump_by(var, random.below(1 << 10) as f64 / f64::from(1 << 20));
        }
        self.restarts.stagger(seed);
    }

    pub(super) fn reset_targets(&mut self) {
        self.targets.iter_mut().for_each(|target| target.attempts = 0);
    }

    /// The next decision by activity, or `None` if everything is fixed.
    pub(super) fn pick_by_activity(&mut self) -> Option<Choice> {
        if let Some(lit) = self.open_hunch() {
            return Some(Choice::Lit(lit));
        } else if let Some(lit) = self.order.pick(&self.store) {
            let lit = if self.restarts.is_stable() { self.order.as_in_target(lit) } else { lit };
            return Some(Choice::Lit(self.as_in_incumbent(self.as_guided(lit))));
        }
        let fixed = self.get(self.fixed_wide_ints);
        let open = self.wide_ints[fixed..].iter().position(|&x| self.fixed(x).is_none())?;
        self.store.set(self.fixed_wide_ints, fixed + open);
        Some(self.split(self.wide_ints[fixed + open]))
    }

    /// A choice that narrows `x`, which is not fixed.
    pub(super) fn split(&mut self, x: IntVar) -> Choice {
        let (min, max) = (self.min(x), self.max(x));
        let target = &mut self.targets[x.index()];
        target.attempts = target.attempts.saturating_add(1);
        let value = target.value.clamp(min, max);
        let below_middle = min.saturating_add_unsigned(max.abs_diff(min) / 2);
        match target.attempts {
            ..=2 if value > min => Choice::AtLeast(x.plain(), value),
            ..=2 => Choice::AtLeast(x.mirrored(), !value),
            _ if value > below_middle => Choice::AtLeast(x.plain(), below_middle + 1),
            _ => Choice::AtLeast(x.mirrored(), !below_middle),
        }
    }

    /// Whether a choice holds already, or cannot.
    pub(super) fn truth_of(&self, choice: Choice) -> Option<bool> {
        match choice {
            Choice::Lit(lit) => (!self.is_open(lit)).then(|| self.is_true(lit)),
            Choice::AtLeast(side, value) if value <= self.lower(side) => Some(true),
            Choice::AtLeast(side, value) => (value > self.upper(side)).then_some(false),
        }
    }

    /// Opens a level with a choice that is not false. If it holds already, the level is empty.
    pub(super) fn decide(&mut self, choice: Choice, is_flipped: bool) {
        self.store.open_level();
        self.search.branches.push(Branch { choice, is_flipped });
        if self.truth_of(choice).is_none() {
            self.statistics.decisions += 1;
            let lit = match choice {
                Choice::Lit(lit) => lit,
                Choice::AtLeast(side, value) => self.store.temporary_lit(side, value),
            };
            self.store.assign(lit, Reason::Decision);
        }
    }
}
