//! Maximum and minimum: an integer is the greatest, or the least, of one or more others. It works
//! on bounds.
//!
//! The least of some variables is the greatest of their mirror images, so one body serves both.

use crate::engine::{
    Conflict, Engine, Inequality, IntVar, Lit, Propagator, Relaxation, Side, Store, Watcher,
};

pub struct Maximum {
    result: Side,
    options: Box<[Side]>,
    reason: Vec<Lit>,
}

impl Maximum {
    pub fn post_max(engine: &mut Engine, result: IntVar, options: &[IntVar]) {
        let options = options.iter().map(|x| x.plain()).collect();
        engine.post(Maximum { result: result.plain(), options, reason: Vec::new() });
    }

    pub fn post_min(engine: &mut Engine, result: IntVar, options: &[IntVar]) {
        let options = options.iter().map(|x| x.mirrored()).collect();
        engine.post(Maximum { result: result.mirrored(), options, reason: Vec::new() });
    }

    /// `to` is at least what `from` is.
    fn follow(&mut self, store: &mut Store, from: Side, to: Side) -> Result<(), Conflict> {
        let value = store.lower(from);
        if value > store.lower(to) {
            self.reason.clear();
            store.now().explain_lower(from, value, &mut self.reason);
            store.raise(to, value, &self.reason)?;
        }
        Ok(())
    }
}

impl Propagator for Maximum {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        watch.bounds(self.result.var(), 0);
        self.options.iter().for_each(|option| watch.bounds(option.var(), 0));
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for place in 0..self.options.len() {
            self.follow(store, self.options[place], self.result)?;
            self.follow(store, !self.result, !self.options[place])?;
        }
        let Maximum { result, options, reason } = self;
        let highest = options.iter().map(|&option| store.upper(option)).fold(i64::MIN, i64::max);
        if highest < store.upper(*result) {
            reason.clear();
            for &option in options.iter() {
                store.now().explain_lower(!option, !highest, reason);
            }
            store.raise(!*result, !highest, &*reason)?;
        }
        // If only one option can reach the result, it must.
        let needed = store.lower(*result);
        let mut able = options.iter().filter(|&&option| store.upper(option) >= needed);
        if let (Some(&only), None) = (able.next(), able.next())
            && store.lower(only) < needed
        {
            reason.clear();
            store.now().explain_lower(*result, needed, reason);
            for &other in options.iter().filter(|&&other| other != only) {
                store.now().explain_lower(!other, !(needed - 1), reason);
            }
            store.raise(only, needed, &*reason)?;
        }
        Ok(())
    }

    fn relax(&self, _store: &Store, relaxation: &mut Relaxation<'_>) {
        let options = || self.options.iter().copied();
        options().for_each(|option| relaxation.holds(Inequality::ordered(option, self.result)));
        relaxation.one_holds(options().map(|option| Inequality::ordered(self.result, option)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Integers, check_propagator};

    #[test]
    fn agrees_with_max_and_min() {
        for places in [&[1][..], &[1, 2, 3], &[1, 1, 2], &[0, 3]] {
            let ranges = || Integers(vec![-3..=3, -2..=2, 0..=4, -4..=1]);
            let options = |xs: &[IntVar]| places.iter().map(|&i| xs[i]).collect::<Vec<_>>();
            check_propagator(
                ranges(),
                |engine, xs| Maximum::post_max(engine, xs[0], &options(xs)),
                |values| places.iter().map(|&i| values[i]).max() == Some(values[0]),
            );
            check_propagator(
                ranges(),
                |engine, xs| Maximum::post_min(engine, xs[0], &options(xs)),
                |values| places.iter().map(|&i| values[i]).min() == Some(values[0]),
            );
        }
    }
}
