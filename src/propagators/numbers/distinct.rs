//! All-different for very many integers, by value elimination on bounds, in linear memory.
//!
//! A bound that lies on a taken value moves past the whole run of taken values, whose owners are the
//! reason. Moving every bound whenever a value is taken would make n² order literals. So a variable
//! is examined only when its own bounds change, or when it is the next that search will branch on.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::engine::{
    Conflict, Engine, Hint, IntVar, Lit, Past, Propagator, Side, Store, Trailed, Watcher,
};

pub struct Distinct {
    /// In the order of their making, which is that of branching.
    vars: Box<[IntVar]>,

    /// How many of `vars`, from the first, are known to be fixed.
    fixed: Trailed<usize>,
    /// How much of `taken` still stands. The rest is undone at the start of the next run.
    standing: Trailed<usize>,
    /// The values of the fixed variables, in the order taken.
    taken: Vec<i64>,
    /// By taken value: the place of its variable.
    owners: FxHashMap<i64, u32>,
    /// The maximal runs of taken values, from first value to last.
    runs: BTreeMap<i64, i64>,

    changed: Vec<u32>,
}

impl Distinct {
    pub fn post(engine: &mut Engine, vars: &[IntVar]) {
        let mut vars: Box<[IntVar]> = vars.into();
        vars.sort_unstable();
        let (fixed, standing) = (engine.trailed(0), engine.trailed(0));
        let (taken, owners, runs, changed) = Default::default();
        engine.post(Distinct { vars, fixed, standing, taken, owners, runs, changed });
    }

    fn run_around(&self, value: i64) -> Option<(i64, i64)> {
        let (&first, &last) = self.runs.range(..=value).next_back()?;
        (value <= last).then_some((first, last))
    }

    fn take(&mut self, value: i64, place: u32) {
        let below = value.checked_sub(1).and_then(|below| self.run_around(below));
        let above = value.checked_add(1).and_then(|above| self.runs.remove(&above));
        self.runs.insert(below.map_or(value, |run| run.0), above.unwrap_or(value));
        self.owners.insert(value, place);
        self.taken.push(value);
    }

    fn release(&mut self, value: i64) {
        let (first, last) = self.run_around(value).expect("a taken value lies in a run");
        if first < value {
            self.runs.insert(first, value - 1);
        } else {
            self.runs.remove(&first);
        }
        if value < last {
            self.runs.insert(value + 1, last);
        }
        self.owners.remove(&value);
    }

    /// A hint is twice a place, plus one for the upper bound.
    fn side(&self, Hint(hint): Hint) -> Side {
        let x = self.vars[hint as usize / 2];
        if hint % 2 == 0 { x.plain() } else { x.mirrored() }
    }

    fn examine(&mut self, store: &mut Store, place: u32) -> Result<(), Conflict> {
        let x = self.vars[place as usize];
        if self.owners.get(&store.min(x)) == Some(&place) {
            return Ok(());
        }
        for hint in [2 * place, 2 * place + 1].map(Hint) {
            let side = self.side(hint);
            if let Some((first, last)) = self.run_around(side.image(store.lower(side))) {
                match side.image(first).max(side.image(last)).checked_add(1) {
                    Some(free) => store.raise(side, free, hint)?,
                    None => return Err(store.conflict(hint)),
                }
            }
        }
        if let Some(value) = store.fixed(x) {
            self.take(value, place);
            store.set(self.standing, self.taken.len());
        }
        Ok(())
    }
}

impl Propagator for Distinct {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        (0..).zip(&self.vars).for_each(|(place, &x)| watch.bounds(x, place));
    }

    fn notify(&mut self, _store: &mut Store, place: u32) -> bool {
        self.changed.push(place);
        true
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while self.taken.len() > store.get(self.standing)
            && let Some(value) = self.taken.pop()
        {
            self.release(value);
        }
        while !store.should_yield(16)
            && let Some(place) = self.changed.pop()
        {
            self.examine(store, place)?;
        }
        let fixed = store.get(self.fixed);
        let Some(open) = self.vars[fixed..].iter().position(|&x| store.fixed(x).is_none()) else {
            return Ok(());
        };
        store.set(self.fixed, fixed + open);
        self.examine(store, (fixed + open) as u32)
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        let side = self.side(hint);
        let lower = past.lower(side);
        past.explain_lower(side, lower, reason);
        for value in (lower..=i64::MAX).map(|value| side.image(value)) {
            let owner = self.owners.get(&value).filter(|&&owner| owner != hint.0 / 2);
            match owner.map(|&owner| self.vars[owner as usize]) {
                Some(x) if (past.min(x), past.max(x)) == (value, value) => {
                    past.explain_value(x, value, reason);
                }
                _ => break,
            }
        }
    }

    fn cancel(&mut self) {
        self.changed.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Integers, check_propagator};

    #[test]
    fn agrees_with_comparing_every_pair() {
        let (top, bottom) = (i64::MAX - 2..=i64::MAX, i64::MIN..=i64::MIN + 2);
        for ranges in [
            vec![1..=4; 4],
            vec![1..=3; 4],
            vec![0..=5, 2..=3, 1..=4, 3..=3, 2..=6],
            vec![top; 3],
            vec![bottom; 3],
        ] {
            check_propagator(Integers(ranges), Distinct::post, |values| {
                (0..values.len()).all(|last| !values[..last].contains(&values[last]))
            });
        }
    }

    #[test]
    fn a_variable_does_not_differ_from_itself() {
        check_propagator(
            Integers(vec![1..=4; 2]),
            |engine, xs| Distinct::post(engine, &[xs[0], xs[1], xs[0]]),
            |_| false,
        );
    }
}
