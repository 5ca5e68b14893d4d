//! Integers are all different, by their bounds alone. No integers are.
//!
//! A *Hall interval* holds as many variables as values, so every other variable stays out. Taken
//! by upper bound, each variable gets the least value still free; a block of taken values that
//! reaches the current upper bound is a Hall interval (Puget, 1998). Its variables are the reason.

use crate::engine::{Conflict, Engine, IntVar, Lit, Priority, Propagator, Side, Store, Watcher};

pub struct HallIntervals {
    /// The variables, and their mirror images. Each list stays nearly sorted between runs.
    spans: [Vec<Span>; 2],
    /// The maximal blocks of taken values, and the Hall intervals, both ascending.
    blocks: Vec<(i64, i64)>,
    halls: Vec<(i64, i64)>,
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
        let spans = [IntVar::plain, IntVar::mirrored]
            .map(|side| vars.iter().map(|&x| Span { side: side(x), min: 0, max: 0 }).collect());
        let (blocks, halls, inside, reason) = Default::default();
        engine.post(HallIntervals { spans, blocks, halls, inside, reason });
    }

    /// Raises the lower bounds in one of the two lists.
    fn raise(&mut self, store: &mut Store, list: usize) -> Result<(), Conflict> {
        for span in &mut self.spans[list] {
            (span.min, span.max) = (store.lower(span.side), store.upper(span.side));
        }
        self.spans[list].sort_by_key(|span| span.max);
        self.blocks.clear();
        self.halls.clear();
        for place in 0..self.spans[list].len() {
            let Span { side, min, max } = self.spans[list][place];
            let Some(block) = take(&mut self.blocks, min, max) else {
                let start = self.blocks[self.blocks.partition_point(|block| block.1 < min)].0;
                self.explain_hall(store, list, place, (start, max));
                store.now().explain_lower(!side, !max, &mut self.reason);
                return Err(store.conflict(&self.reason));
            };
            let hall = self.halls.get(self.halls.partition_point(|hall| hall.1 < min));
            if let Some(&(start, end)) = hall.filter(|hall| hall.0 <= min) {
                self.explain_hall(store, list, place, (start, end));
                store.raise(side, end + 1, &self.reason)?;
            }
            if block.1 == max {
                self.halls.truncate(self.halls.partition_point(|hall| hall.1 < block.0));
                self.halls.push(block);
            }
        }
        Ok(())
    }

    /// Gives as the reason the shortest Hall interval that ends with the `block` and holds the lower
    /// bound of the span at `place`.
    fn explain_hall(&mut self, store: &Store, list: usize, place: usize, block: (i64, i64)) {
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

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.raise(store, 0)?;
        self.raise(store, 1)
    }
}

/// Takes the least free value in `min..=max`, if there is one, and returns the block that has it.
fn take(blocks: &mut Vec<(i64, i64)>, min: i64, max: i64) -> Option<(i64, i64)> {
    let place = blocks.partition_point(|block| block.1 < min.saturating_sub(1));
    match blocks.get_mut(place) {
        Some(block) if block.0 <= min && block.1 >= max => return None,
        Some(block) if block.0 <= min => block.1 += 1,
        _ => blocks.insert(place, (min, min)),
    }
    if blocks.get(place + 1).is_some_and(|next| next.0 - 1 == blocks[place].1) {
        blocks[place].1 = blocks.remove(place + 1).1;
    }
    Some(blocks[place])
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
        let mut engine = Engine::new();
        let vars = [(3, 4), (3, 4), (3, 900), (-7, 4)].map(|(min, max)| engine.new_int(min, max));
        HallIntervals::post(&mut engine, &vars);
        assert!(engine.settle());
        assert_eq!((engine.min(vars[2]), engine.max(vars[3])), (5, 2));
    }
}
