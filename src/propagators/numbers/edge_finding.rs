//! Overload checking and edge finding: reasoning on the work that must fit in a window of time. It
//! only strengthens other constraints, which keep the tasks within the capacity.
//!
//! The tasks that lie wholly in a window must fit in it. Where they run one at a time and one more
//! would not fit as well, that one comes after them all (Carlier and Pinson; this is Nuijten's
//! quadratic sweep). The reason is the widest window that would still be too short.

use super::task::Task;
use crate::engine::{Conflict, Engine, IntVar, Lit, Priority, Propagator, Store, Watcher};

/// After a run that finds nothing, it sits out one more chance to run than before, up to so many.
const LONGEST_REST: u32 = 32;

pub struct EdgeFinding {
    /// Forwards, and with time reversed. Each list stays nearly sorted by earliest start.
    spans: [Vec<Span>; 2],
    /// `None` if the tasks run one at a time, whatever they need.
    capacity: Option<IntVar>,
    rest: u32,
    rest_left: u32,
    has_found: bool,
    /// By place among the spans.
    tails: Vec<Tail>,
    reason: Vec<Lit>,
}

#[derive(Clone, Copy)]
struct Span {
    task: Task,
    earliest: i64,
    deadline: i64,
    work: i64,
}

/// The tasks from some place on that are due by a deadline.
#[derive(Clone, Copy)]
struct Tail {
    work: i64,
    /// How soon they can all be done, and the place of the first task of the run that shows it.
    done: i64,
    critical: usize,
}

impl EdgeFinding {
    /// The work of all the tasks, and the capacity times any time, must be within 2⁶⁰ of 0.
    pub fn post(engine: &mut Engine, tasks: &[Task], capacity: Option<IntVar>) {
        let span = |task| Span { task, earliest: 0, deadline: 0, work: 0 };
        let spans = [|task| task, Task::reversed]
            .map(|turn| tasks.iter().map(|&task| span(turn(task))).collect());
        let (rest, rest_left, has_found, tails, reason) = Default::default();
        engine.post(EdgeFinding { spans, capacity, rest, rest_left, has_found, tails, reason });
    }

    fn sweep(&mut self, store: &mut Store, way: usize) -> Result<(), Conflict> {
        for Span { task, earliest, deadline, work } in &mut self.spans[way] {
            (*earliest, *deadline) = (task.start.earliest(store), task.end.latest(store));
            *work = store.min(task.length) * self.capacity.map_or(1, |_| store.min(task.need));
        }
        self.spans[way].sort_by_key(|span| span.earliest);
        let count = self.spans[way].len();
        self.tails.resize(count, Tail { work: 0, done: 0, critical: 0 });
        for place in 0..count {
            if store.should_yield(count) {
                break;
            }
            let deadline = self.spans[way][place].deadline;
            self.check_load(store, way, deadline)?;
            if self.capacity.is_none() {
                self.find_edges(store, way, deadline)?;
            }
        }
        Ok(())
    }

    /// Works out the tails for a deadline, and fails if one of them cannot meet it.
    fn check_load(&mut self, store: &mut Store, way: usize, deadline: i64) -> Result<(), Conflict> {
        let rate = self.capacity.map_or(1, |capacity| store.max(capacity));
        let mut tail = Tail { work: 0, done: i64::MIN, critical: 0 };
        for (place, span) in self.spans[way].iter().enumerate().rev() {
            if span.deadline <= deadline && span.work > 0 {
                tail.work += span.work;
                let done = rate * span.earliest + tail.work;
                if done > rate * deadline {
                    let end = (done - 1).checked_div_euclid(rate).unwrap_or(deadline);
                    self.explain_window(store, way, [place; 2], deadline, end);
                    return Err(store.conflict(&self.reason));
                } else if done > tail.done {
                    (tail.done, tail.critical) = (done, place);
                }
            }
            self.tails[place] = tail;
        }
        Ok(())
    }

    fn find_edges(&mut self, store: &mut Store, way: usize, deadline: i64) -> Result<(), Conflict> {
        // Of the tails that start before the task at hand: the one that is done last, and when.
        let mut longest = (i64::MIN, 0);
        for place in 0..self.tails.len() {
            let Span { task, earliest, deadline: own_deadline, work } = self.spans[way][place];
            let from_here = (earliest + self.tails[place].work, place);
            if own_deadline <= deadline {
                longest = if work > 0 { longest.max(from_here) } else { longest };
                continue;
            }
            let (done, first) = longest.max(from_here);
            let tail = self.tails[first];
            if work > 0 && done + work > deadline && tail.done > task.start.earliest(store) {
                self.explain_window(store, way, [first, tail.critical], deadline, done + work - 1);
                let (now, reason) = (store.now(), &mut self.reason);
                task.start.explain_not_before(now, self.spans[way][first].earliest, reason);
                now.explain_min(task.length, work, reason);
                task.start.delay(store, tail.done, reason)?;
                if store.should_yield(self.tails.len()) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Starts a reason with the tasks from `first` on that are due by the deadline. They end by `end`
    /// and start no sooner than `first` may, or than `critical` may if they are no earlier in the list.
    fn explain_window(
        &mut self,
        store: &Store,
        way: usize,
        [first, critical]: [usize; 2],
        deadline: i64,
        end: i64,
    ) {
        let (spans, reason, now) = (&self.spans[way], &mut self.reason, store.now());
        self.has_found = true;
        reason.clear();
        for (place, &Span { task, deadline: own, work, .. }) in spans.iter().enumerate().skip(first)
        {
            if own <= deadline && work > 0 {
                let start = spans[if place < critical { first } else { critical }].earliest;
                task.start.explain_not_before(now, start, reason);
                task.end.explain_not_after(now, end, reason);
                now.explain_min(task.length, store.min(task.length), reason);
                now.explain_min(task.need, store.min(task.need), reason);
            }
        }
        if let Some(capacity) = self.capacity {
            now.explain_max(capacity, store.max(capacity), reason);
        }
    }
}

impl Propagator for EdgeFinding {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.spans[0].iter().for_each(|span| span.task.subscribe(watch));
        self.capacity.iter().for_each(|capacity| watch.side(capacity.mirrored(), 0));
    }

    fn priority(&self) -> Priority {
        Priority::Last
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.rest_left > 0 && !store.at_root() {
            self.rest_left -= 1;
            return Ok(());
        }
        let ways = if self.capacity.is_none() { 2 } else { 1 };
        let result = (0..ways).try_for_each(|way| self.sweep(store, way));
        let has_found = std::mem::take(&mut self.has_found);
        self.rest = if has_found { 0 } else { LONGEST_REST.min(self.rest + 1) };
        self.rest_left = self.rest;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::super::task::testing::check_schedules;
    use super::super::{Time, Timetable};
    use super::*;

    #[test]
    fn loses_no_schedule() {
        for is_exclusive in [true, false] {
            check_schedules(is_exclusive, |engine, tasks, capacity| {
                EdgeFinding::post(engine, tasks, (!is_exclusive).then_some(capacity));
                Timetable::post(engine, tasks, capacity);
            });
        }
    }

    #[test]
    fn puts_a_task_after_those_that_it_cannot_join() {
        let mut engine = Engine::new(Default::default());
        let tasks = [(0, 30, 4), (1, 7, 3), (1, 7, 4)].map(|(first, last, time)| {
            let (side, length) = (engine.new_int(first, last).plain(), engine.new_int(time, time));
            let [start, end] = [0, time].map(|offset| Time { side, offset });
            Task { start, end, length, need: length }
        });
        engine.restrict(tasks[2].start.side.var(), 1, 6);
        EdgeFinding::post(&mut engine, &tasks, None);
        assert!(engine.settle());
        assert_eq!(tasks[0].start.earliest(&engine), 8);
    }
}
