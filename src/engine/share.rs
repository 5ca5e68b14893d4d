//! Clause sharing: passing short learnt clauses between engines that were built by the same calls.

use super::clauses::Quality;
use super::tuning::{SHARED_GLUE, SHARED_LENGTH};
use super::{Engine, Lit};

#[derive(Default)]
pub(super) struct Outbox {
    /// The variables below this mean the same to every engine. 0 while nothing is shared.
    common_vars: usize,
    clauses: Vec<Box<[Lit]>>,
}

impl Outbox {
    pub fn offer(&mut self, learnt: &[Lit], glue: u32) {
        if glue <= SHARED_GLUE
            && learnt.len() <= SHARED_LENGTH
            && learnt.iter().all(|lit| lit.var().index() < self.common_vars)
        {
            self.clauses.push(learnt.into());
        }
    }
}

impl Engine {
    /// Collects short learnt clauses over the first `common_vars` variables. 0 turns that off.
    pub fn export_over(&mut self, common_vars: usize) {
        self.outbox = Outbox { common_vars, clauses: Vec::new() };
    }

    pub fn take_exports(&mut self) -> Vec<Box<[Lit]>> {
        std::mem::take(&mut self.outbox.clauses)
    }

    /// Adds a clause that another engine has learnt, and that this one may forget.
    pub fn import(&mut self, clause: &[Lit]) {
        self.add_clause_as(clause.iter().copied(), Quality::fresh(SHARED_GLUE));
    }
}
