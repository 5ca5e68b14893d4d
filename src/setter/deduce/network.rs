//! The reasoners of a model's nodes, each run when what it reads has changed.

use std::collections::VecDeque;

use super::notes::{Halt, Notes, Outcome, Voice};
use crate::engine::Stop;
use crate::model::Difficulty;
use crate::value::{Condition, NodeId};

/// The work between two looks at the stop signal.
const WORK_PER_POLL: u64 = 1 << 14;

pub struct Network {
    units: Vec<Unit>,
    /// By node.
    watchers: Vec<Vec<u32>>,
    /// By pace.
    queues: [VecDeque<u32>; 3],
    /// How many events the watchers have heard.
    heard: usize,
    stop: Stop,
    effort_left: u64,
}

/// A unit runs only when none of an earlier pace is waiting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Local,
    /// It looks over the whole board.
    Global,
    /// It is more than an easy puzzle needs, and runs only on request.
    Medium,
}

struct Unit {
    run: Box<dyn FnMut(&mut Notes) -> Outcome + Send>,
    guard: Condition,
    pace: Pace,
    work: u64,
    is_queued: bool,
}

impl Network {
    pub fn new(nodes: usize, stop: Stop, effort: u64) -> Network {
        let (units, queues) = Default::default();
        let watchers = vec![Vec::new(); nodes];
        Network { units, watchers, queues, heard: 0, stop, effort_left: effort }
    }

    /// Adds a unit whose reasoning holds by definition.
    pub fn define(
        &mut self,
        reads: impl IntoIterator<Item = NodeId>,
        run: impl FnMut(&mut Notes) -> Outcome + Send + 'static,
    ) {
        self.add(Condition::TRUE, Pace::Local, reads, run);
    }

    /// Adds a unit whose reasoning holds if the guard does.
    pub fn add(
        &mut self,
        guard: Condition,
        pace: Pace,
        reads: impl IntoIterator<Item = NodeId>,
        run: impl FnMut(&mut Notes) -> Outcome + Send + 'static,
    ) {
        let (unit, mut work) = (self.units.len() as u32, 0);
        for node in reads.into_iter().chain([guard.node()]) {
            work += 1;
            if node != Condition::TRUE.node() {
                self.watchers[node.index()].push(unit);
            }
        }
        let work = if pace == Pace::Local { 1 + work / 8 } else { 1 + work / 2 };
        self.units.push(Unit { run: Box::new(run), guard, pace, work, is_queued: true });
        self.queues[pace as usize].push_back(unit);
    }

    /// Runs the easy units until they have no more to say.
    pub fn propagate(&mut self, notes: &mut Notes) -> Outcome {
        loop {
            self.listen(notes);
            let Some(unit) = self.queues[..2].iter_mut().find_map(VecDeque::pop_front) else {
                return Ok(());
            };
            self.run(unit, notes)?;
        }
    }

    /// Runs medium units until one has something to say, and says whether any had.
    pub fn try_harder(&mut self, notes: &mut Notes) -> Outcome<bool> {
        let said = notes.inferences.len();
        while notes.inferences.len() == said
            && let Some(unit) = self.queues[Pace::Medium as usize].pop_front()
        {
            self.run(unit, notes)?;
        }
        Ok(notes.inferences.len() > said)
    }

    /// For notes that have returned to a moment when no easy unit was waiting. If medium units were,
    /// they are kept.
    pub fn rewind(&mut self, notes: &Notes, keeps_medium: bool) {
        self.heard = notes.events.len();
        for queue in &mut self.queues[..if keeps_medium { 2 } else { 3 }] {
            queue.drain(..).for_each(|unit| self.units[unit as usize].is_queued = false);
        }
    }

    /// Counts work, in units of about a tenth of a microsecond.
    pub fn spend(&mut self, work: u64) -> Outcome {
        let before = self.effort_left;
        self.effort_left = before.checked_sub(work).ok_or(Halt::OutOfEffort)?;
        let is_time = before / WORK_PER_POLL != self.effort_left / WORK_PER_POLL;
        if is_time && self.stop.is_due() { Err(Halt::Stopped) } else { Ok(()) }
    }

    fn listen(&mut self, notes: &Notes) {
        for event in &notes.events[self.heard..] {
            for &watcher in &self.watchers[event.conclusion.node.index()] {
                let unit = &mut self.units[watcher as usize];
                if !std::mem::replace(&mut unit.is_queued, true) {
                    self.queues[unit.pace as usize].push_back(watcher);
                }
            }
        }
        self.heard = notes.events.len();
    }

    fn run(&mut self, unit: u32, notes: &mut Notes) -> Outcome {
        let Unit { run, guard, pace, work, is_queued } = &mut self.units[unit as usize];
        let (guard, work) = (*guard, *work);
        *is_queued = false;
        let grade = if *pace == Pace::Medium { Difficulty::Medium } else { Difficulty::Easy };
        notes.voice = Voice { guard, grade, rule: None, repeats: *pace != Pace::Local };
        match if notes.is_false(guard) { Ok(()) } else { run(notes) } {
            Ok(()) | Err(Halt::Refuted) => self.spend(work),
            halt => halt,
        }
    }
}
