//! Linear inequality: a weighted sum of integers and literals is at most a limit. An empty sum is 0.
//!
//! The *slack* is the limit less the least that the sum can be. No part may grow by more than
//! that. The other parts' lower bounds are the reason, weakened as far as the slack allows.
//!
//! It watches its own condition, so that it can also conclude that the condition is false. All
//! arithmetic is in 128 bits; each part, and the literals' weights in all, must fit in 64.

use std::cmp::Reverse;

use crate::engine::{
    Conflict, Engine, Hint, Inequality, IntVar, Lit, Past, Priority, Propagator, Relaxation, Side,
    Store, Trailed, Watcher, hash,
};

/// The tag of an event that needs no counting. Any other is a place among the literals.
const OTHER: u32 = u32::MAX - 1;

pub struct Linear {
    terms: Box<[(u64, Side)]>,
    /// Heaviest first.
    lits: Box<[(u64, Lit)]>,
    limit: i128,
    condition: Lit,
    /// The weight of the true literals.
    load: Trailed<u64>,
}

impl Linear {
    /// Posts `terms + lits ≤ limit`.
    pub fn post(
        engine: &mut Engine,
        terms: impl IntoIterator<Item = (i128, IntVar)>,
        lits: impl IntoIterator<Item = (i128, Lit)>,
        mut limit: i128,
    ) {
        // All weights become positive: -w·x is w·!x + w, and -w·l is w·!l - w.
        let magnitude = |weight: i128| u64::try_from(weight.abs()).expect("a weight has 64 bits");
        let terms = terms.into_iter().filter(|term| term.0 != 0).map(|(weight, x)| {
            limit += weight.min(0);
            (magnitude(weight), if weight > 0 { x.plain() } else { x.mirrored() })
        });
        let terms = terms.collect();
        let lits = lits.into_iter().filter(|lit| lit.0 != 0).map(|(weight, lit)| {
            limit -= weight.min(0);
            (magnitude(weight), lit.is(weight > 0))
        });
        let mut lits: Box<[_]> = lits.collect();
        lits.sort_by_key(|&(weight, _)| Reverse(weight));
        let (condition, load) = (engine.condition(), engine.trailed(0));
        engine.always(|engine| engine.post(Linear { terms, lits, limit, condition, load }));
    }

    #[inline]
    fn slack(&self, store: &Store) -> i128 {
        let least =
            self.terms.iter().map(|&(w, side)| i128::from(w) * i128::from(store.lower(side)));
        self.limit - i128::from(store.get(self.load)) - least.sum::<i128>()
    }
}

impl Propagator for Linear {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.terms.iter().for_each(|&(_, side)| watch.side(side, OTHER));
        (0..).zip(&self.lits).for_each(|(place, &(_, lit))| watch.lit(lit, place));
        if self.condition != Lit::TRUE {
            watch.lit(self.condition, OTHER);
        }
    }

    fn priority(&self) -> Priority {
        if self.terms.len() <= 3 { Priority::Fast } else { Priority::Normal }
    }

    fn notify(&mut self, store: &mut Store, tag: u32) -> bool {
        if store.is_false(self.condition) {
            // The count may lapse: the condition was false no later than this literal was true.
            return false;
        }
        let Some(&(weight, _)) = self.lits.get(tag as usize) else { return true };
        let load = store.add(self.load, weight);
        !self.terms.is_empty() || i128::from(load) + i128::from(self.lits[0].0) > self.limit
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let slack = self.slack(store);
        if slack < 0 {
            return store.imply(!self.condition, Hint::NONE);
        }
        let (Ok(slack), true) = (u64::try_from(slack), store.is_true(self.condition)) else {
            return Ok(());
        };
        // Only upper bounds and open literals change here, so the slack stays a true bound.
        for (place, &(weight, side)) in (0..).zip(&self.terms) {
            let steps = if weight == 1 { slack } else { slack / weight };
            let lower = store.lower(side);
            if steps < store.upper(side).abs_diff(lower) {
                store.raise(!side, !lower.saturating_add_unsigned(steps), Hint(place))?;
            }
        }
        for (place, &(weight, lit)) in (self.terms.len() as u32..).zip(&self.lits) {
            if weight <= slack {
                break;
            } else if store.is_open(lit) {
                store.imply(!lit, Hint(place))?;
            }
        }
        Ok(())
    }

    fn relax(&self, store: &Store, relaxation: &mut Relaxation<'_>) {
        if store.is_true(self.condition) {
            let terms = self.terms.iter().map(|&(weight, side)| (weight.into(), side));
            relaxation.holds(Inequality::new(terms, self.limit - i128::from(store.get(self.load))));
        }
    }

    /// The slack, unless no completion can pass it.
    fn residue(&mut self, store: &Store, work: &mut u64) -> Option<u128> {
        *work += (4 + 2 * self.terms.len() + self.lits.len()) as u64;
        if store.is_false(self.condition) {
            return Some(0);
        }
        let width = |side: Side| i128::from(store.upper(side).abs_diff(store.lower(side)));
        let terms = self.terms.iter().map(|&(weight, side)| i128::from(weight) * width(side));
        let lits = self.lits.iter().filter(|it| store.is_open(it.1)).map(|it| i128::from(it.0));
        let slack = self.slack(store);
        Some(if terms.chain(lits).sum::<i128>() <= slack { 0 } else { hash::mix(slack as u128) })
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        let subject = hint.0 as usize;
        let first_lit = reason.len();
        let mut excess = -self.limit - 1;
        for &(weight, lit) in self.lits.iter().filter(|&&(_, lit)| past.is_true(lit)) {
            excess += i128::from(weight);
            reason.push(lit);
        }
        for (place, &(weight, side)) in self.terms.iter().enumerate() {
            let value =
                if place == subject { past.first_ruled_out(side) } else { Some(past.lower(side)) };
            // Without a value that was ruled out there is nothing to spare.
            excess += value.map_or(i128::MIN / 2, |value| i128::from(weight) * i128::from(value));
        }
        if let Some(&(weight, _)) = self.lits.get(subject.wrapping_sub(self.terms.len())) {
            excess += i128::from(weight);
        }
        // The sum would be over the limit with `excess` to spare: spend that on a weaker reason.
        let mut excess = u64::try_from(excess.max(0)).unwrap_or(u64::MAX);
        if excess > 0 {
            reason.truncate(first_lit);
            for &(weight, lit) in self.lits.iter().rev().filter(|&&(_, lit)| past.is_true(lit)) {
                if weight <= excess && !past.is_fact(lit) {
                    excess -= weight;
                } else {
                    reason.push(lit);
                }
            }
        }
        for (_, &(weight, side)) in self.terms.iter().enumerate().filter(|term| term.0 != subject) {
            let lower = past.lower(side);
            let needed = lower.saturating_sub_unsigned(excess / weight);
            excess -= lower.abs_diff(past.explain_lower(side, needed, reason)) * weight;
        }
        if hint != Hint::NONE {
            reason.push(self.condition);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;
    use crate::engine::testing::{Booleans, Integers, check_propagator};

    #[test]
    fn agrees_with_summing() {
        let mut random = Random::new(7);
        for _ in 0..30 {
            // Parts may repeat, with either sign.
            let mut parts = |most: usize, among: usize| -> Vec<(i128, usize)> {
                let count = random.below(most + 1);
                (0..count).map(|_| (random.between(-4, 4).into(), random.below(among))).collect()
            };
            let (terms, lits) = (parts(4, 3), parts(5, 3));
            let limit = random.between(-6, 6).into();
            check_propagator(
                (Booleans(3), Integers(vec![-2..=2, 0..=4, -3..=0])),
                |engine, (bools, ints)| {
                    let terms = terms.iter().map(|&(weight, i)| (weight, ints[i]));
                    Linear::post(engine, terms, lits.iter().map(|&(w, i)| (w, bools[i])), limit);
                },
                |(bools, ints)| {
                    let terms = terms.iter().map(|&(weight, i)| weight * i128::from(ints[i]));
                    let lits = lits.iter().map(|&(weight, i)| weight * i128::from(bools[i]));
                    terms.chain(lits).sum::<i128>() <= limit
                },
            );
        }
    }

    #[test]
    fn is_exact_at_the_ends_of_the_integers() {
        let (low, high) = (i64::MIN..=i64::MIN + 3, i64::MAX - 3..=i64::MAX);
        for (sign, limit) in [(1, (1 << 64) - 5), (-1, 4 - (1 << 64))] {
            check_propagator(
                Integers(vec![low.clone(), high.clone()]),
                |engine, xs| Linear::post(engine, [(-sign, xs[0]), (sign, xs[1])], [], limit),
                |values| sign * (i128::from(values[1]) - i128::from(values[0])) <= limit,
            );
        }
    }
}
