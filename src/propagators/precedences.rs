//! Difference logic: any number of constraints `before + gap ≤ after`, each under a literal.
//!
//! They make a graph on the sides of integers, along which lower bounds pass. An arc and its mirror
//! image share a literal, which is false once the gap no longer fits. One run moves bounds by one
//! arc, so the engine sees a cycle creep as it would between separate constraints.

use crate::engine::{
    Conflict, Engine, Hint, Inequality, Lit, Past, Priority, Propagator, Relaxation, Side, Store,
    Watcher,
};

/// `before + gap ≤ after`, if the condition holds.
#[derive(Clone, Copy)]
pub struct Precedence {
    pub before: Side,
    pub gap: i64,
    pub after: Side,
    pub condition: Lit,
}

pub struct Precedences {
    /// Sorted by the side that they leave.
    arcs: Box<[Precedence]>,
    /// Where the arcs of each such side start, and where the last end.
    starts: Box<[u32]>,
    /// The tags that have been heard: a place in `starts` or, past those, in `arcs`.
    heard: Vec<u32>,
}

impl Precedence {
    /// No gap or bound may be further from 0 than this, so that their sums fit in 64 bits.
    pub const LARGEST: u64 = 1 << 61;

    /// The same constraint, on the mirror images.
    pub fn mirrored(self) -> Precedence {
        Precedence { before: !self.after, after: !self.before, ..self }
    }
}

impl Precedences {
    pub fn post(engine: &mut Engine, precedences: &[Precedence]) {
        if precedences.is_empty() || !engine.claim(2 * size_of_val(precedences)) {
            return;
        }
        let mut arcs: Box<[_]> = precedences.iter().flat_map(|&it| [it, it.mirrored()]).collect();
        arcs.sort_by_key(|arc| (arc.before.var(), arc.before.is_mirrored()));
        let is_start = |&at: &usize| at == 0 || arcs[at].before != arcs[at - 1].before;
        let starts = (0..arcs.len()).filter(is_start).chain([arcs.len()]);
        let starts = starts.map(|start| start as u32).collect();
        engine.post(Precedences { arcs, starts, heard: Vec::new() });
    }

    /// The hint is twice the arc's number, and one more if its literal is made false.
    #[inline]
    fn follow(&self, store: &mut Store, number: u32, lower: i64) -> Result<(), Conflict> {
        let Precedence { gap, after, condition, .. } = self.arcs[number as usize];
        if store.is_false(condition) {
            Ok(())
        } else if lower + gap > store.upper(after) {
            store.imply(!condition, Hint(2 * number + 1))
        } else if store.is_true(condition) {
            store.raise_by_steps(after, lower + gap, Hint(2 * number))
        } else {
            Ok(())
        }
    }
}

impl Propagator for Precedences {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for (tag, &start) in (0..).zip(&self.starts[..self.starts.len() - 1]) {
            watch.side(self.arcs[start as usize].before, tag);
        }
        for (tag, arc) in (self.starts.len() as u32..).zip(&self.arcs) {
            if arc.condition != Lit::TRUE {
                watch.lit(arc.condition, tag);
            }
        }
    }

    fn priority(&self) -> Priority {
        Priority::Fast
    }

    fn notify(&mut self, _store: &mut Store, tag: u32) -> bool {
        self.heard.push(tag);
        true
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for &tag in &self.heard {
            let numbers = match tag.checked_sub(self.starts.len() as u32) {
                Some(number) => number..number + 1,
                None => self.starts[tag as usize]..self.starts[tag as usize + 1],
            };
            if store.should_yield(numbers.len()) {
                return Ok(());
            }
            let lower = store.lower(self.arcs[numbers.start as usize].before);
            for number in numbers {
                self.follow(store, number, lower)?;
            }
        }
        self.heard.clear();
        Ok(())
    }

    fn explain(&mut self, past: Past<'_>, Hint(hint): Hint, reason: &mut Vec<Lit>) {
        let Precedence { before, gap, after, condition } = self.arcs[hint as usize / 2];
        if hint % 2 == 0 {
            let needed = past.first_ruled_out(!after).map(|mirrored| -mirrored - gap);
            past.explain_lower(before, needed.unwrap_or_else(|| past.lower(before)), reason);
            reason.push(condition);
        } else {
            let lower = past.explain_lower(before, !past.lower(!after) + 1 - gap, reason);
            past.explain_lower(!after, !(lower + gap - 1), reason);
        }
    }

    fn relax(&self, store: &Store, relaxation: &mut Relaxation<'_>) {
        for arc in self.arcs.iter().filter(|arc| store.is_true(arc.condition)) {
            if relaxation.has(arc.before.var()) {
                let terms = [(1, arc.before), (-1, arc.after)];
                relaxation.holds(Inequality::new(terms, (-arc.gap).into()));
            }
        }
    }

    fn cancel(&mut self) {
        self.heard.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Booleans, Integers, check_propagator};
    use crate::engine::{IntVar, Random};

    #[test]
    fn agrees_with_comparing() {
        let mut random = Random::new(5);
        for _ in 0..25 {
            // Sides and literals may repeat, and the last literal stands for none.
            let arcs = Vec::from_iter((0..1 + random.below(6)).map(|_| {
                ([0; 2].map(|_| random.below(6)), random.between(-3, 3), random.below(5))
            }));
            check_propagator(
                (Booleans(2), Integers(vec![-3..=2, -2..=4, -4..=0])),
                |engine, (lits, ints)| {
                    let side = |at: usize| [IntVar::plain, IntVar::mirrored][at % 2](ints[at / 2]);
                    let precedences = Vec::from_iter(arcs.iter().map(|&(ends, gap, lit)| {
                        let condition =
                            lits.get(lit / 2).map_or(Lit::TRUE, |it| it.is(lit % 2 == 0));
                        Precedence { before: side(ends[0]), gap, after: side(ends[1]), condition }
                    }));
                    Precedences::post(engine, &precedences);
                },
                |(truths, values)| {
                    let side = |at: usize| [values[at / 2], -1 - values[at / 2]][at % 2];
                    arcs.iter().all(|&(ends, gap, lit)| {
                        truths.get(lit / 2) == Some(&(lit % 2 == 1))
                            || side(ends[0]) + gap <= side(ends[1])
                    })
                },
            );
        }
    }
}
