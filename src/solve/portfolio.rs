//! A parallel portfolio: several threads on one hard search.
//!
//! The first thread goes on exactly as it would alone, so that a race is never the slower. Its rivals
//! each branch differently, and take in the short clauses of all. The first engine to finish becomes
//! the solver's. An easy search starts no thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use super::solver::Solver;
use crate::engine::{Budget, Lit, Outcome, Side};

/// A lower bound that one search must reach.
pub type Goal = Option<(Side, i64)>;

type Parcel = Arc<[Box<[Lit]>]>;

/// What the threads of one race have in common.
struct Race {
    goal: Goal,
    is_over: Arc<AtomicBool>,
    /// Those of the rivals, whose seats count from 1.
    mailboxes: Vec<Sender<Parcel>>,
}

impl Solver {
    /// Looks for one solution that reaches the goal, with all the threads allowed.
    pub fn race(&mut self, goal: Goal) -> Outcome {
        let (threads, head_start) =
            (self.control.threads, Budget(self.control.techniques.conflicts_before_threads));
        let assumptions = self.assumptions_for(goal);
        let outcome =
            self.solve(&assumptions, if threads > 1 { head_start } else { Budget::UNLIMITED });
        if outcome != Outcome::OutOfBudget {
            return outcome;
        }
        let mut rivals = std::mem::take(&mut self.rivals);
        rivals.resize_with(threads - 1, || None);
        let (mailboxes, inboxes): (Vec<_>, Vec<_>) = (1..threads).map(|_| channel()).unzip();
        let race = &Race { goal, is_over: Arc::default(), mailboxes };
        let recipe = &self.recipe();
        let outcomes: Vec<Outcome> = std::thread::scope(|scope| {
            let running = (1..).zip(&mut rivals).zip(inboxes).map(|((seat, rival), inbox)| {
                scope.spawn(move || {
                    if rival.is_none() {
                        *rival = recipe.build();
                        rival.as_mut()?.engine().perturb(seat as u64);
                    }
                    let rival = rival.as_mut()?;
                    recipe.update(rival);
                    Some(rival.run(race, seat, Some(&inbox)))
                })
            });
            let running: Vec<_> = running.collect();
            let own = self.run(race, 0, None);
            let others = running
                .into_iter()
                .map(|thread| super::joined(thread.join()).unwrap_or(Outcome::Stopped));
            std::iter::once(own).chain(others).collect()
        });
        let winner = outcomes.iter().position(|&outcome| outcome != Outcome::Stopped).unwrap_or(0);
        if let Some(Some(rival)) = rivals.get_mut(winner.wrapping_sub(1)) {
            std::mem::swap(&mut self.lowered, &mut rival.lowered);
        }
        self.rivals = rivals;
        outcomes[winner]
    }

    pub fn assumptions_for(&mut self, goal: Goal) -> Vec<Lit> {
        let Some((gain, value)) = goal else { return Vec::new() };
        self.engine().aim_at(gain);
        vec![self.engine().order_lit(gain, value)]
    }

    fn run(&mut self, race: &Race, seat: usize, inbox: Option<&Receiver<Parcel>>) -> Outcome {
        let (stop, common_vars) = (self.control.stop.clone(), self.common_vars);
        self.engine().set_stop(stop.clone().on(Arc::clone(&race.is_over)));
        self.engine().export_over(common_vars);
        let outcome = loop {
            if let Some(inbox) = inbox {
                for parcel in inbox.try_iter() {
                    parcel.iter().for_each(|clause| self.engine().import(clause));
                }
                let assumptions = self.assumptions_for(race.goal);
                self.engine().begin_learning(&assumptions);
            }
            match self.resume(Budget(self.control.techniques.conflicts_per_exchange)) {
                Outcome::OutOfBudget => self.report(),
                outcome => break outcome,
            }
            let parcel: Parcel = self.engine().take_exports().into();
            for (_, mailbox) in (1..).zip(&race.mailboxes).filter(|other| other.0 != seat) {
                // A thread that has finished has no use for it.
                mailbox.send(Arc::clone(&parcel)).ok();
            }
        };
        race.is_over.store(true, Ordering::Relaxed);
        self.engine().export_over(0);
        self.engine().set_stop(stop);
        outcome
    }
}
