//! Bounds-consistent all-different: integers are all different, by their bounds alone. An empty
//! list satisfies it.
//!
//! A *Hall interval* holds as many variables as values, so every other variable stays out. Taken
//! by upper bound, each variable gets the least value still free; a block of taken values that
//! reaches the current upper bound is a Hall interval (Puget, 1998). Its variables are the reason.

use super::taken::{Bits, Block, Blocks, Taken};
use crate::engine::{Conflict, Engine, IntVar, Lit, Priority, Propagator, Side, Store, Watcher};

const SPANS_PER_POLL: usize = 1024;

pub struct HallIntervals {
    /// The variables, and their mirror images. Each list stays nearly sorted between runs.
    spans: [Vec<Span>; 2],
    /// How many bounds are to move between runs, and how many more before the next.
    patience: usize,
    wait: usize,
    blocks: Blocks,
    inside: Vec<Span>,
    reason: Vec<Lit>,
}

#[derive(Clone, Copy)]
struct Span {
    side: Side,
    min: i64,
    max: i64,
}

impl HallIntervals {
    pub fn post(engine: &mut Engine, vars: &[IntVar]) {
        Self::post_with(engine, vars, 0);
    }

    /// For very many integers that another constraint keeps different. It runs only after as many
    /// events as there are integers, and above the root it only fails, so it makes no order literals.
    pub fn post_redundant(engine: &mut Engine, vars: &[IntVar]) {
        Self::post_with(engine, vars, vars.len());
    }

    fn post_with(engine: &mut Engine, vars: &[IntVar], patience: usize) {
        let spans = [IntVar::plain, IntVar::mirrored]
            .map(|side| vars.iter().map(|&x| Span { side: side(x), min: 0, max: 0 }).collect());
        let (blocks, inside, reason) = Default::default();
        engine.post(HallIntervals { spans, patience, wait: 0, blocks, inside, reason });
    }

    /// Raises the lower bounds in one of the two lists.
    fn raise(&mut self, store: &mut Store, list: usize) -> Result<(), Conflict> {
        let spans = &mut self.spans[list];
        let mut least = i64::MAX;
        for span in spans.iter_mut() {
            (span.min, span.max) = (store.lower(span.side), store.upper(span.side));
            least = least.min(span.min);
        }
        sort_by_max(spans);
        if spans.last().is_some_and(|last| last.max.abs_diff(least) <= Bits::WIDEST) {
            return self.sweep(store, list, &mut Bits::new(least));
        }
        let mut blocks = std::mem::take(&mut self.blocks);
        blocks.clear();
        let result = self.sweep(store, list, &mut blocks);
        self.blocks = blocks;
        result
    }

    fn sweep(
        &mut self,
        store: &mut Store,
        list: usize,
        taken: &mut impl Taken,
    ) -> Result<(), Conflict> {
        for place in 0..self.spans[list].len() {
            if place % SPANS_PER_POLL == SPANS_PER_POLL - 1 && store.should_yield(usize::MAX) {
                break;
            }
            let Span { side, min, max } = self.spans[list][place];
            match taken.take(min, max) {
                Ok(None) => {}
                Ok(Some(_)) if self.patience > 0 && !store.at_root() => {}
                Ok(Some(hall)) => {
                    self.explain_hall(store, list, place, hall);
                    store.raise(side, hall.1 + 1, &self.reason)?;
                }
                Err(full) => {
                    self.explain_hall(store, list, place, full);
                    store.now().explain_lower(!side, !max, &mut self.reason);
                    return Err(store.conflict(&self.reason));
                }
            }
        }
        Ok(())
    }

    /// Gives as the reason the shortest Hall interval that ends with the `block` and holds the lower
    /// bound of the span at `place`.
    fn explain_hall(&mut self, store: &Store, list: usize, place: usize, block: Block) {
        let HallIntervals { spans, inside, reason, .. } = self;
        reason.clear();
        if store.at_root() {
            return;
        }
        let (earlier, subject, end) = (&spans[list][..place], spans[list][place], block.1);
        let first = earlier.partition_point(|span| span.max < block.0);
        inside.clear();
        inside.extend(earlier[first..].iter().take_while(|span| span.max <= end));
        inside.sort_unstable_by_key(|span| !span.min);
        let is_full = |&last: &usize| {
            inside[last].min <= subject.min && end.abs_diff(inside[last].min) <= last as u64
        };
        let last = (0..inside.len()).find(is_full).expect("the block is a Hall interval");
        let (start, now) = (inside[last].min, store.now());
        for span in &inside[..=last] {
            now.explain_lower(span.side, start, reason);
            now.explain_lower(!span.side, !end, reason);
        }
        now.explain_lower(subject.side, start, reason);
    }
}

impl Propagator for HallIntervals {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.spans[0].iter().for_each(|span| watch.bounds(span.side.var(), 0));
    }

    fn priority(&self) -> Priority {
        Priority::Slow
    }

    fn notify(&mut self, _store: &mut Store, _tag: u32) -> bool {
        self.wait = self.wait.saturating_sub(1);
        self.wait == 0
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.wait = self.patience;
        self.raise(store, 0)?;
        self.raise(store, 1)
    }
}

/// By insertion, which is the fastest way for a short list that is nearly sorted.
fn sort_by_max(spans: &mut [Span]) {
    if spans.len() > 128 {
        return spans.sort_by_key(|span| span.max);
    }
    for next in 1..spans.len() {
        let (span, mut place) = (spans[next], next);
        while place > 0 && spans[place - 1].max > span.max {
            spans[place] = spans[place - 1];
            place -= 1;
        }
        spans[place] = span;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;
    use crate::engine::testing::{Integers, check_propagator};

    fn check(ranges: Vec<std::ops::RangeInclusive<i64>>) {
        check_propagator(Integers(ranges), HallIntervals::post, |values| {
            (0..values.len()).all(|place| !values[..place].contains(&values[place]))
        });
    }

    #[test]
    fn agrees_with_comparing_every_pair() {
        let mut random = Random::new(3);
        for count in [0, 1, 2, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5] {
            let range = |_| {
                let min = random.between(-2, 1);
                min..=min + random.between(0, 4)
            };
            check((0..count).map(range).collect());
        }
    }

    #[test]
    fn is_exact_at_the_ends_of_the_integers() {
        check(vec![i64::MAX - 2..=i64::MAX; 3]);
        check(vec![i64::MIN..=i64::MIN + 2; 4]);
    }

    #[test]
    fn pushes_a_bound_past_a_full_interval() {
        let mut engine = Engine::new(Default::default());
        let vars = [(3, 4), (3, 4), (3, 900), (-7, 4)].map(|(min, max)| engine.new_int(min, max));
        HallIntervals::post(&mut engine, &vars);
        assert!(engine.settle());
        assert_eq!((engine.min(vars[2]), engine.max(vars[3])), (5, 2));
    }
}
