//! A task of a schedule, as its propagators see it. With time reversed it is a task again, so code
//! that moves starts later also moves ends earlier.

use crate::engine::{Conflict, IntVar, Lit, Past, Side, Store, Watcher};

/// `side + offset`.
#[derive(Clone, Copy)]
pub struct Time {
    pub side: Side,
    pub offset: i64,
}

/// It needs so much of a resource from its start until just before its end. Other constraints must
/// make those differ by its length. Neither length nor need is negative, and no time, or sum of
/// lengths or of needs, is further from 0 than 2⁶⁰.
#[derive(Clone, Copy)]
pub struct Task {
    pub start: Time,
    pub end: Time,
    pub length: IntVar,
    pub need: IntVar,
}

impl Time {
    #[inline]
    pub fn earliest(self, store: &Store) -> i64 {
        store.lower(self.side) + self.offset
    }

    #[inline]
    pub fn latest(self, store: &Store) -> i64 {
        store.upper(self.side) + self.offset
    }

    pub(super) fn delay(self, store: &mut Store, to: i64, why: &[Lit]) -> Result<(), Conflict> {
        store.raise(self.side, to - self.offset, why)
    }

    pub(super) fn explain_not_before(self, past: Past<'_>, time: i64, reason: &mut Vec<Lit>) {
        past.explain_lower(self.side, time - self.offset, reason);
    }

    pub(super) fn explain_not_after(self, past: Past<'_>, time: i64, reason: &mut Vec<Lit>) {
        past.explain_lower(!self.side, !(time - self.offset), reason);
    }

    fn negated(self) -> Time {
        Time { side: !self.side, offset: 1 - self.offset }
    }
}

impl Task {
    pub(super) fn reversed(self) -> Task {
        Task { start: self.end.negated(), end: self.start.negated(), ..self }
    }

    pub(super) fn subscribe(self, watch: &mut Watcher<'_>) {
        watch.bounds(self.start.side.var(), 0);
        if self.end.side != self.start.side {
            watch.bounds(self.end.side.var(), 0);
        }
        watch.side(self.length.plain(), 0);
        watch.side(self.need.plain(), 0);
    }
}

/// Random schedules, for the tests of both propagators.
#[cfg(test)]
pub(super) mod testing {
    use super::*;
    use crate::engine::testing::{Integers, check_propagator};
    use crate::engine::{Engine, Random};
    use crate::propagators::Linear;

    /// The last task's length and need vary, and so does the capacity. If the tasks are to exclude
    /// each other, the needs and the capacity are 1.
    pub fn check_schedules(is_exclusive: bool, post: impl Fn(&mut Engine, &[Task], IntVar)) {
        let mut random = Random::new(11);
        for _ in 0..12 {
            let most = if is_exclusive { 1 } else { 2 };
            let known = [0; 3].map(|_| (random.between(1, 2), random.between(1, most)));
            let mut ranges = Vec::from_iter((0..4).map(|_| {
                let first = random.between(-1, 1);
                first..=first + random.between(1, 3) + i64::from(is_exclusive)
            }));
            ranges.extend([random.between(0, 1)..=2, 1..=most, most..=2 * most - 1]);
            check_propagator(
                Integers(ranges),
                |engine, xs| {
                    let at = |x: IntVar, offset| Time { side: x.plain(), offset };
                    let mut tasks = Vec::new();
                    for (&x, (time, need)) in xs.iter().zip(known) {
                        let [length, need] = [time, need].map(|it| engine.new_int(it, it));
                        tasks.push(Task { start: at(x, 0), end: at(x, time), length, need });
                    }
                    let end = engine.new_int(-1, 7);
                    for sign in [1, -1] {
                        let terms = [(sign, xs[3]), (sign, xs[4]), (-sign, end)];
                        engine.always(|engine| Linear::post(engine, terms, [], 0));
                    }
                    let (length, need) = (xs[4], xs[5]);
                    tasks.push(Task { start: at(xs[3], 0), end: at(end, 0), length, need });
                    post(engine, &tasks, xs[6]);
                },
                |values| {
                    (-1..8).all(|time| {
                        let tasks =
                            values.iter().zip(known.into_iter().chain([(values[4], values[5])]));
                        let running =
                            tasks.filter(|&(&start, it)| (start..start + it.0).contains(&time));
                        running.map(|(_, it)| it.1).sum::<i64>() <= values[6]
                    })
                },
            );
        }
    }
}
