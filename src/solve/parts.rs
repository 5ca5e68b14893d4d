//! Cube and conquer: enumeration in disjoint parts, for threads and shards.
//!
//! The parts depend only on the model and the number of shards, so shards need no coordination.
//! Each takes every so-manyth part, and its threads take the next of those as they come free.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::solver::{Recipe, Solver};
use super::{Control, Progress, Shard};
use crate::engine::{Budget, Outcome, Part};

/// Enough parts that the largest is a small share of the work.
const PARTS_EACH: usize = 128;
const MOST_PARTS: usize = 1 << 16;

pub struct Parts {
    recipe: Recipe,
    control: Control,
    parts: Vec<Part>,
    next: AtomicUsize,
    /// By thread, as last reported.
    found: Arc<[AtomicU64]>,
}

/// One thread's way through the parts.
pub struct Walker {
    pub solver: Solver,
    parts: Arc<Parts>,
    is_in_part: bool,
}

impl Control {
    pub(super) fn is_divided(&self) -> bool {
        self.threads > 1 || self.shard.is_some()
    }
}

impl Parts {
    /// Divides what is left to `solver`. `None` if the stop signal came first.
    pub fn new(solver: &Solver, control: Control) -> Option<Arc<Parts>> {
        let recipe = Recipe { stop: control.stop.clone(), ..solver.recipe() };
        let Shard { index, count } = control.shard.unwrap_or(Shard { index: 0, count: 1 });
        let sharers = if count > 1 { count } else { control.threads.max(1) };
        // A fresh engine, since what `solver` has learnt may depend on the timing of threads.
        let parts =
            recipe.build()?.engine().divide(sharers.saturating_mul(PARTS_EACH).min(MOST_PARTS))?;
        let parts = parts.into_iter().skip(index).step_by(count).collect();
        let found = (0..control.threads.max(1)).map(|_| AtomicU64::new(0)).collect();
        Some(Arc::new(Parts { recipe, control, parts, next: AtomicUsize::new(0), found }))
    }

    /// How many threads are worth starting.
    pub fn threads(&self) -> usize {
        self.found.len().min(self.parts.len())
    }

    /// `None` if the stop signal came first.
    pub fn walker(self: &Arc<Parts>, thread: usize, best: Option<i64>) -> Option<Walker> {
        let mut solver = self.recipe.build()?;
        if let Some(listener) = self.control.progress.clone() {
            let found = Arc::clone(&self.found);
            solver.control.progress = Some(Arc::new(move |own: Progress| {
                found[thread].store(own.solutions, Ordering::Relaxed);
                let solutions = found.iter().map(|count| count.load(Ordering::Relaxed)).sum();
                listener(Progress { solutions, best });
            }));
        }
        Some(Walker { solver, parts: Arc::clone(self), is_in_part: false })
    }
}

impl Walker {
    /// Goes on to the next solution, in this part or a later one.
    pub fn advance(&mut self) -> Outcome {
        loop {
            if !self.is_in_part {
                let next = self.parts.next.fetch_add(1, Ordering::Relaxed);
                let Some(part) = self.parts.parts.get(next) else { return Outcome::Exhausted };
                self.solver.engine().begin_part(part);
                self.is_in_part = true;
            }
            match self.solver.resume(Budget::UNLIMITED) {
                Outcome::Exhausted => self.is_in_part = false,
                outcome => return outcome,
            }
        }
    }
}
