//! The propagator queue: posting propagators, telling them of events, and queueing them by priority.

use std::collections::VecDeque;
use std::ops::Range;

use super::lists::Lists;
use super::memory::Census;
use super::propagator::Event;
use super::tuning::SUBSCRIPTION_BYTES;
use super::{Conflict, Engine, Lit, Priority, Propagator, Store, Trailed, Watcher};

/// The tag by which a conditional propagator hears that its condition has become true.
const ENABLED: u32 = u32::MAX;

pub(super) struct Schedule {
    pub slots: Vec<Slot>,
    by_lit: Lists<Listener>,
    by_side: Lists<Listener>,
    /// The subscriptions of conditional propagators, to be replayed when they wake.
    subscriptions: Vec<(Event, u32)>,
    queues: [VecDeque<u32>; Priority::Last as usize + 1],
    /// How much of the trail the propagators have heard.
    pub heard: usize,
}

pub(super) struct Slot {
    pub propagator: Box<dyn Propagator>,
    pub condition: Lit,
    /// Whether a conditional propagator has heard that its condition is true.
    awake: Option<Trailed<bool>>,
    subscriptions: Range<u32>,
    priority: Priority,
    is_queued: bool,
}

#[derive(Clone, Copy)]
struct Listener {
    propagator: u32,
    tag: u32,
}

impl Engine {
    /// Adds a native constraint, under the current condition.
    pub fn post(&mut self, propagator: impl Propagator + 'static) {
        self.post_boxed(Box::new(propagator));
    }

    fn post_boxed(&mut self, propagator: Box<dyn Propagator>) {
        self.return_to_root();
        let condition = self.condition;
        if self.is_false(condition) || self.is_refuted || !self.claim(size_of_val(&*propagator)) {
            return;
        }
        self.statistics.propagators += 1;
        let id = self.schedule.slots.len() as u32;
        let awake = self.is_open(condition).then(|| self.trailed(false));
        let start = self.schedule.subscriptions.len() as u32;
        if awake.is_some() {
            // First in the list, so that the propagator is awake if it watches its own condition.
            self.schedule.add_listener(Event::True(condition), id, ENABLED);
        }
        propagator.subscribe(&mut Watcher { engine: self, propagator: id });
        let schedule = &mut self.schedule;
        schedule.slots.push(Slot {
            priority: propagator.priority(),
            propagator,
            condition: if awake.is_some() { condition } else { Lit::TRUE },
            awake,
            subscriptions: start..schedule.subscriptions.len() as u32,
            is_queued: false,
        });
        if awake.is_none() {
            schedule.catch_up(id, &mut self.store);
            schedule.subscriptions.truncate(start as usize);
        }
    }

    pub(super) fn listen(&mut self, propagator: u32, event: Event, tag: u32) {
        debug_assert_ne!(tag, ENABLED, "this tag is the engine's");
        if !self.claim(SUBSCRIPTION_BYTES) {
            return;
        }
        if let Event::True(lit) = event
            && self.is_false(lit)
        {
            return;
        }
        self.schedule.subscriptions.push((event, tag));
        self.schedule.add_listener(event, propagator, tag);
    }
}

impl Schedule {
    pub fn new() -> Schedule {
        Schedule {
            slots: Vec::new(),
            by_lit: Lists::new(),
            by_side: Lists::new(),
            subscriptions: Vec::new(),
            queues: Default::default(),
            heard: 0,
        }
    }

    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.slots);
        census.table(&mut self.subscriptions);
        self.by_lit.count(census);
        self.by_side.count(census);
    }

    /// Tells the listeners of all that has happened since the last call.
    #[inline]
    pub fn notify(&mut self, store: &mut Store) {
        if self.slots.is_empty() {
            self.heard = store.trail.len();
        }
        while let Some(lit) = store.trail.get(self.heard) {
            for index in self.by_lit.range_or_empty(lit.index()) {
                self.tell(self.by_lit.pool[index], store);
            }
            self.heard += 1;
        }
        for place in 0..store.integers.raised.len() {
            let side = store.integers.raised[place];
            store.integers.bounds[side.index()].is_announced = false;
            for index in self.by_side.range_or_empty(side.index()) {
                self.tell(self.by_side.pool[index], store);
            }
        }
        store.integers.raised.clear();
    }

    /// Runs the most urgent propagator, if any is waiting.
    #[inline]
    pub fn run_next(&mut self, store: &mut Store) -> Option<Result<(), Conflict>> {
        let id = self.queues.iter_mut().find_map(VecDeque::pop_front)?;
        let slot = &mut self.slots[id as usize];
        slot.is_queued = false;
        store.running = (id, slot.condition);
        let result = slot.propagator.propagate(store).inspect_err(|_| slot.propagator.cancel());
        if store.has_yielded {
            store.has_yielded = false;
            self.enqueue(id);
        }
        Some(result)
    }

    /// Drops the runs that are waiting.
    #[inline]
    pub fn cancel(&mut self) {
        for queue in &mut self.queues {
            while let Some(id) = queue.pop_front() {
                let slot = &mut self.slots[id as usize];
                slot.is_queued = false;
                slot.propagator.cancel();
            }
        }
    }

    fn add_listener(&mut self, event: Event, propagator: u32, tag: u32) {
        let (lists, list) = match event {
            Event::True(lit) => (&mut self.by_lit, lit.index()),
            Event::Raised(side) => (&mut self.by_side, side.index()),
        };
        lists.grow_to(list + 1);
        lists.push(list, Listener { propagator, tag });
    }

    #[inline]
    fn tell(&mut self, Listener { propagator, tag }: Listener, store: &mut Store) {
        let slot = &mut self.slots[propagator as usize];
        if let Some(awake) = slot.awake {
            if tag == ENABLED {
                store.set(awake, true);
                return self.catch_up(propagator, store);
            } else if !store.get(awake) {
                return;
            }
        }
        if slot.propagator.notify(store, tag) {
            self.enqueue(propagator);
        }
    }

    /// Tells a propagator that has just woken of the events that came before, and queues it.
    fn catch_up(&mut self, id: u32, store: &mut Store) {
        let slot = &mut self.slots[id as usize];
        for index in slot.subscriptions.clone() {
            let (event, tag) = self.subscriptions[index as usize];
            let was_missed = match event {
                Event::True(lit) => store.is_true(lit) && store.position(lit) < self.heard as u32,
                Event::Raised(_) => true,
            };
            if was_missed {
                slot.propagator.notify(store, tag);
            }
        }
        self.enqueue(id);
    }

    #[inline]
    fn enqueue(&mut self, id: u32) {
        let slot = &mut self.slots[id as usize];
        if !std::mem::replace(&mut slot.is_queued, true) {
            self.queues[slot.priority as usize].push_back(id);
        }
    }
}
