//! The element constraint: an integer equals whichever of some options is chosen. It works on bounds.
//!
//! Each option has a literal, and other constraints must make exactly one of those true.

use crate::engine::{
    Conflict, Engine, Inequality, IntVar, Lit, Propagator, Relaxation, Side, Store, Watcher,
};

pub struct Element {
    result: IntVar,
    options: Box<[(Lit, IntVar)]>,
    reason: Vec<Lit>,
}

impl Element {
    pub fn post(engine: &mut Engine, result: IntVar, options: Vec<(Lit, IntVar)>) {
        engine.post(Element { result, options: options.into(), reason: Vec::new() });
    }

    /// The reasoning about lower bounds, of the variables or of their mirror images.
    fn narrow(&mut self, store: &mut Store, side: fn(IntVar) -> Side) -> Result<(), Conflict> {
        let Element { result, options, reason } = self;
        let result = side(*result);
        let mut least = i64::MAX;
        for &(is_chosen, option) in options.iter() {
            let (option, needed) = (side(option), store.lower(result));
            if store.is_false(is_chosen) {
                continue;
            }
            reason.clear();
            if store.upper(option) < needed {
                store.now().explain_lower(!option, !(needed - 1), reason);
                store.now().explain_lower(result, needed, reason);
                store.imply(!is_chosen, &*reason)?;
                continue;
            } else if store.is_true(is_chosen) && store.lower(option) < needed {
                reason.push(is_chosen);
                store.now().explain_lower(result, needed, reason);
                store.raise(option, needed, &*reason)?;
            }
            least = least.min(store.lower(option));
        }
        if least > store.lower(result) {
            reason.clear();
            for &(is_chosen, option) in options.iter() {
                if store.is_false(is_chosen) {
                    reason.push(!is_chosen);
                } else {
                    store.now().explain_lower(side(option), least, reason);
                }
            }
            store.raise(result, least, &*reason)?;
        }
        Ok(())
    }
}

impl Propagator for Element {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        watch.bounds(self.result, 0);
        for &(is_chosen, option) in &self.options {
            watch.either(is_chosen, 0);
            watch.bounds(option, 0);
        }
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.narrow(store, IntVar::plain)?;
        self.narrow(store, IntVar::mirrored)
    }

    fn relax(&self, store: &Store, relaxation: &mut Relaxation<'_>) {
        for side in [IntVar::plain, IntVar::mirrored] {
            let left = self.options.iter().filter(|option| !store.is_false(option.0));
            relaxation
                .one_holds(left.map(|&(_, x)| Inequality::ordered(side(x), side(self.result))));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Integers, check_propagator};

    #[test]
    fn agrees_with_indexing() {
        for places in [[2, 3, 4], [2, 2, 3], [0, 1, 4]] {
            check_propagator(
                Integers(vec![-2..=3, 0..=2, -3..=0, 0..=2, 2..=4]),
                |engine, xs| {
                    engine.ensure_values(xs[1]);
                    let option =
                        |(index, place): (i64, usize)| (engine.value_lit(xs[1], index), xs[place]);
                    let options = (0..).zip(places).map(option).collect();
                    Element::post(engine, xs[0], options);
                },
                |values| values[0] == values[places[values[1] as usize]],
            );
        }
    }
}
