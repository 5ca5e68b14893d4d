//! Strengthens an all-different of at most 64 values to domain consistency (Régin, 1994).
//!
//! A *Hall set* is some variables that have only as many values between them. No other variable
//! can have one of those, and the reason is that the set has lost all the rest. The sets are read
//! off a matching, with a machine word for each domain.
//!
//! At-most-one groups must enforce the constraint itself. So this is free to run only when a
//! variable is fixed, and ever more rarely while it finds nothing.

use super::bits;
use crate::engine::{Conflict, Engine, Lit, Priority, Propagator, Store, Watcher};

/// The most runs that are skipped after a fruitless one.
const LONGEST_REST: u32 = 63;
const UNMATCHED: usize = usize::MAX;

/// A variable's values, numbered from 0, and their literals.
type Options = Box<[(u8, Lit)]>;

pub struct HallSets {
    options: Box<[Options]>,
    /// By variable: its value in the last matching, which backtracking leaves valid.
    matched: Box<[usize]>,
    rest: u32,
    rest_left: u32,
    domains: Box<[u64]>,
    /// By value: its variable in the matching.
    owners: [usize; 64],
    reason: Vec<Lit>,
}

impl HallSets {
    pub const MOST_VALUES: usize = 64;

    pub fn post(engine: &mut Engine, options: Box<[Options]>) {
        engine.post(HallSets {
            matched: vec![UNMATCHED; options.len()].into(),
            domains: vec![0; options.len()].into(),
            options,
            rest: 0,
            rest_left: 0,
            owners: [UNMATCHED; 64],
            reason: Vec::new(),
        });
    }

    /// Matches every variable, and returns the values used.
    fn match_all(&mut self, store: &mut Store) -> Result<u64, Conflict> {
        let mut used = 0;
        for (var, options) in self.options.iter().enumerate() {
            let left = options.iter().map(|&(value, lit)| u64::from(!store.is_false(lit)) << value);
            self.domains[var] = left.fold(0, |all, bit| all | bit);
            match self.matched[var] {
                UNMATCHED => {}
                value if self.domains[var] >> value & 1 == 0 => self.matched[var] = UNMATCHED,
                value => used |= 1 << value,
            }
        }
        for var in 0..self.options.len() {
            let mut seen = 0;
            if self.matched[var] == UNMATCHED && !self.augment(var, &mut used, &mut seen) {
                self.explain_set(store, seen, Some(var));
                return Err(store.conflict(&self.reason));
            }
        }
        Ok(used)
    }

    fn augment(&mut self, var: usize, used: &mut u64, seen: &mut u64) -> bool {
        let fresh = self.domains[var] & !*seen;
        *seen |= fresh;
        let found = bits(fresh & !*used)
            .next()
            .or_else(|| bits(fresh).find(|&value| self.augment(self.owners[value], used, seen)));
        let Some(value) = found else { return false };
        (self.matched[var], self.owners[value]) = (value, var);
        *used |= 1 << value;
        true
    }

    /// The reason that the owners of `values`, and one more variable, have no other values.
    fn explain_set(&mut self, store: &Store, values: u64, extra: Option<usize>) {
        self.reason.clear();
        for var in bits(values).map(|value| self.owners[value]).chain(extra) {
            let outside = self.options[var].iter().filter(|option| values >> option.0 & 1 == 0);
            self.reason.extend(outside.map(|option| !option.1).filter(|&lit| !store.is_fact(lit)));
        }
    }

    /// Returns whether it removed anything.
    fn prune(&mut self, store: &mut Store) -> Result<bool, Conflict> {
        let used = self.match_all(store)?;
        let is_open = |&value: &usize| !self.domains[self.owners[value]].is_power_of_two();
        let open = bits(used).filter(is_open).fold(0, |all, value| all | 1 << value);
        // The values that each value's owner could move to, directly or by displacing others.
        let mut reach = [0; 64];
        bits(open).for_each(|value| reach[value] = self.domains[self.owners[value]]);
        for through in bits(open) {
            for value in bits(open) {
                reach[value] |= reach[through] * (reach[value] >> through & 1);
            }
        }
        let (mut done, mut is_fruitful) = (0, false);
        for value in bits(open) {
            let set = reach[value];
            if done >> value & 1 == 1 || set & !used != 0 {
                continue;
            }
            let core =
                bits(set).filter(|&other| reach[other] == set).fold(0, |all, v| all | 1 << v);
            done |= core;
            let mut why = None;
            for outside in bits(open & !set) {
                let var = self.owners[outside];
                if self.domains[var] & core == 0 {
                    continue;
                }
                let why = *why.get_or_insert_with(|| {
                    self.explain_set(store, set, None);
                    store.record(&self.reason)
                });
                for &(_, lit) in self.options[var].iter().filter(|each| core >> each.0 & 1 == 1) {
                    store.imply(!lit, why)?;
                }
                is_fruitful = true;
            }
        }
        Ok(is_fruitful)
    }
}

impl Propagator for HallSets {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.options.iter().flatten().for_each(|&(_, lit)| watch.lit(lit, 0));
    }

    fn priority(&self) -> Priority {
        Priority::Slow
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.rest_left > 0 && !store.at_root() {
            self.rest_left -= 1;
            return Ok(());
        }
        let result = self.prune(store);
        let is_fruitless = matches!(result, Ok(false));
        self.rest = if is_fruitless { (2 * self.rest + 1).min(LONGEST_REST) } else { 0 };
        self.rest_left = self.rest;
        result.map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Integers, check_propagator};
    use crate::engine::{IntVar, Random};

    fn post(engine: &mut Engine, vars: &[IntVar]) {
        vars.iter().for_each(|&x| engine.ensure_values(x));
        for value in 0..8 {
            let lits: Vec<Lit> = vars.iter().map(|&x| engine.value_lit(x, value)).collect();
            engine.add_at_most_one(&lits);
        }
        let options = |&x| engine.value_lits(x).iter().map(|&(v, lit)| (v as u8, lit)).collect();
        let options = vars.iter().map(options).collect();
        HallSets::post(engine, options);
    }

    #[test]
    fn agrees_with_comparing_every_pair() {
        let mut random = Random::new(5);
        for count in [1, 3, 4, 4, 5, 5, 5, 5, 5, 6] {
            let range = |_| {
                let min = random.between(0, 2);
                min..=min + random.between(1, 3)
            };
            check_propagator(Integers((0..count).map(range).collect()), post, |values| {
                (0..values.len()).all(|place| !values[..place].contains(&values[place]))
            });
        }
    }

    #[test]
    fn a_pair_keeps_its_values_from_the_others() {
        let mut engine = Engine::new(Default::default());
        let domains: [&[i64]; 3] = [&[1, 5], &[1, 5], &[0, 1, 3, 5]];
        let vars = domains.map(|values| engine.new_int_among(values.iter().copied()));
        post(&mut engine, &vars);
        assert!(engine.settle());
        assert_eq!(engine.values(vars[2]).collect::<Vec<_>>(), [0, 3]);
    }
}
