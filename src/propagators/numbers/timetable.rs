//! The cumulative constraint, by time-tabling: the tasks that run at any moment need no more than a
//! capacity, which is not negative.
//!
//! A task surely runs from its latest start to its earliest end. Those *compulsory parts* make a
//! profile, and a task that does not fit on top of a step of it starts later. The tasks of that step
//! are the reason (Schutt and others, "Explaining the cumulative propagator").

use std::ops::Range;

use super::task::Task;
use crate::engine::{Conflict, Engine, IntVar, Lit, Priority, Propagator, Store, Watcher};

pub struct Timetable {
    /// Forwards, and with time reversed.
    tasks: [Box<[Task]>; 2],
    capacity: IntVar,
    /// By task.
    parts: Vec<Load>,
    /// The steps that have a height, in order of time.
    profile: Vec<Load>,
    changes: Vec<(i64, i64)>,
    reason: Vec<Lit>,
}

#[derive(Clone, Copy)]
struct Load {
    from: i64,
    until: i64,
    height: i64,
}

impl Load {
    fn covers(self, times: &Range<i64>) -> bool {
        self.height > 0 && self.from <= times.start && times.end <= self.until
    }
}

impl Timetable {
    pub fn post(engine: &mut Engine, tasks: &[Task], capacity: IntVar) {
        let tasks = [tasks.into(), tasks.iter().map(|task| task.reversed()).collect()];
        let (parts, profile, changes, reason) = Default::default();
        engine.post(Timetable { tasks, capacity, parts, profile, changes, reason });
    }

    fn build_profile(&mut self, store: &Store) {
        let Timetable { tasks, parts, profile, changes, .. } = self;
        parts.clear();
        parts.extend(tasks[0].iter().map(|task| Load {
            from: task.start.latest(store),
            until: task.end.earliest(store),
            height: store.min(task.need),
        }));
        changes.clear();
        for part in parts.iter().filter(|part| part.from < part.until && part.height > 0) {
            changes.extend([(part.from, part.height), (part.until, -part.height)]);
        }
        changes.sort_unstable_by_key(|change| change.0);
        profile.clear();
        let mut height = 0;
        for pair in changes.windows(2) {
            height += pair[0].1;
            if pair[0].0 < pair[1].0 && height > 0 {
                profile.push(Load { from: pair[0].0, until: pair[1].0, height });
            }
        }
    }

    fn reverse_profile(&mut self) {
        self.profile.reverse();
        for load in self.parts.iter_mut().chain(&mut self.profile) {
            (load.from, load.until) = (-load.until, -load.from);
        }
    }

    /// Starts a reason with tasks that need `height` between them throughout `times`.
    fn explain_load(&mut self, store: &Store, way: usize, times: Range<i64>, mut height: i64) {
        let Timetable { tasks, parts, reason, .. } = self;
        reason.clear();
        for (task, part) in tasks[way].iter().zip(parts.iter()) {
            if height > 0 && part.covers(&times) {
                task.start.explain_not_after(store.now(), times.start, reason);
                task.end.explain_not_before(store.now(), times.end, reason);
                store.now().explain_min(task.need, part.height.min(height), reason);
                height -= part.height;
            }
        }
    }

    /// The capacity is at least the highest step, and what any one task needs.
    fn raise_capacity(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let too_much = store.max(self.capacity) + 1;
        if let Some(&peak) = self.profile.iter().max_by_key(|step| step.height)
            && peak.height > store.min(self.capacity)
        {
            let (time, height) = (peak.from.midpoint(peak.until - 1), peak.height.min(too_much));
            self.explain_load(store, 0, time..time + 1, height);
            store.set_min(self.capacity, height, &self.reason)?;
        }
        for task in &self.tasks[0] {
            let need = store.min(task.need).min(too_much);
            if need > store.min(self.capacity) && store.min(task.length) > 0 {
                self.reason.clear();
                store.now().explain_min(task.need, need, &mut self.reason);
                store.now().explain_min(task.length, 1, &mut self.reason);
                store.set_min(self.capacity, need, &self.reason)?;
            }
        }
        Ok(())
    }

    fn delay(&mut self, store: &mut Store, way: usize, place: usize) -> Result<(), Conflict> {
        let (task, own) = (self.tasks[way][place], self.parts[place]);
        let (length, capacity) = (store.min(task.length), store.max(self.capacity));
        let mut start = task.start.earliest(store);
        if length == 0 || own.height == 0 || start == own.from {
            return Ok(());
        }
        for next in self.profile.partition_point(|step| step.until <= start)..self.profile.len() {
            let step = self.profile[next];
            if step.from >= start + length {
                break;
            }
            let times = (start + length).min(step.until) - 1..step.until;
            if step.height + own.height > capacity && !own.covers(&times) {
                self.explain_load(store, way, times.clone(), capacity + 1 - own.height);
                let (now, reason) = (store.now(), &mut self.reason);
                task.start.explain_not_before(now, times.start + 1 - length, reason);
                now.explain_min(task.length, length, reason);
                now.explain_min(task.need, own.height, reason);
                now.explain_max(self.capacity, capacity, reason);
                task.start.delay(store, step.until, reason)?;
                start = step.until;
                if store.should_yield(self.parts.len()) {
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Timetable {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.tasks[0].iter().for_each(|task| task.subscribe(watch));
        watch.side(self.capacity.mirrored(), 0);
    }

    fn priority(&self) -> Priority {
        Priority::Slow
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.build_profile(store);
        self.raise_capacity(store)?;
        for way in 0..2 {
            for place in 0..self.parts.len() {
                if store.should_yield(1 + self.profile.len()) {
                    return Ok(());
                }
                self.delay(store, way, place)?;
            }
            self.reverse_profile();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::task::testing::check_schedules;
    use super::*;

    #[test]
    fn agrees_with_adding_up_each_moment() {
        check_schedules(false, Timetable::post);
    }
}
