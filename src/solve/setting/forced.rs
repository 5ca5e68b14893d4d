//! The values that each entry takes in some solution.
//!
//! One engine is asked again and again for a solution in which some entry has a value that it has
//! not had before. Only the last search fails, so there is one proof, as there is for uniqueness.

use std::sync::Arc;

use super::Context;
use super::entries::{Code, Entries, Known};
use super::inquiry::Inquiry;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::model::{Assignment, Model, UnknownKind};

/// The most values of one entry that are listed.
const MOST_VALUES: usize = 10_000;
/// The conflicts allowed for a try at new values for all entries at once.
const GREEDY_BUDGET: Budget = Budget(100);
/// The most conflicts of a tiling that is easy, and the most solutions of a hard one that are listed.
const EASY_PACKING: u64 = 20;
const MOST_ENUMERATED: usize = 20_000;

#[derive(Debug)]
pub struct Candidates {
    pub entries: Arc<Entries>,
    /// By entry, in the order found.
    pub values: Vec<Vec<Code>>,
    pub first: Assignment,
    /// Another solution, if there is one.
    pub second: Option<Assignment>,
}

/// Leaves `found` empty if there is no solution.
pub fn forced(context: &Context, model: &Arc<Model>, found: &mut Option<Candidates>) -> Result<()> {
    let mut inquiry = Inquiry::new(context, model, Instances::InForce)?;
    explore(&mut inquiry, usize::MAX, found)
}

/// As [`forced`], but it looks no further at an entry that has shown `enough` values.
pub fn explore(inquiry: &mut Inquiry, enough: usize, found: &mut Option<Candidates>) -> Result<()> {
    let Some(first) = inquiry.solve()? else { return Ok(()) };
    let entries = Arc::clone(&inquiry.entries);
    let mut news = entries.read(&first);
    let values = news.iter().map(|known| vec![known.1]).collect();
    let found = found.insert(Candidates { entries, values, first, second: None });
    let mut bearings = inquiry.bearings();
    if is_hard_packing(inquiry) {
        for _ in 0..MOST_ENUMERATED {
            if !inquiry.next_solution()? {
                return Ok(());
            }
            found.take_in(inquiry, enough, &mut news)?;
        }
    }

    inquiry.engine().settle();
    let is_new: Vec<Lit> = (0..found.entries.len())
        .map(|entry| if inquiry.is_fixed(entry) { Lit::FALSE } else { inquiry.engine().new_lit() })
        .collect();
    inquiry.engine().add_clause(is_new.iter().copied());
    let mut is_greedy = true;
    loop {
        for (entry, code) in news.drain(..) {
            let is_done = found.values[entry].len() >= enough;
            let old = if is_done { [Lit::TRUE; 3] } else { inquiry.parts((entry, code)) };
            inquiry.engine().add_clause(old.map(|lit| !lit).into_iter().chain([!is_new[entry]]));
        }
        let mut outcome = None;
        if is_greedy {
            inquiry.steer(&is_new);
            outcome = inquiry.test(&[], GREEDY_BUDGET)?;
            is_greedy = outcome.is_some();
        }
        if outcome.is_none() {
            // Where solutions are hard to find, the next is most likely to be near the last.
            inquiry.steer(&bearings);
            inquiry.steer(&Vec::from_iter(is_new.iter().map(|&lit| !lit)));
            outcome = Some(inquiry.holds(&[])?);
        }
        if outcome == Some(false) {
            return Ok(());
        }
        bearings = inquiry.bearings();
        found.take_in(inquiry, enough, &mut news)?;
    }
}

impl Candidates {
    /// Adds the new values of the solution that the engine is at, here and to `news`.
    fn take_in(
        &mut self,
        inquiry: &mut Inquiry,
        enough: usize,
        news: &mut Vec<Known>,
    ) -> Result<()> {
        inquiry.solver.progress.solutions += 1;
        let is_new = |(entry, values): (usize, &Vec<Code>)| {
            values.len() < enough && !values.contains(&inquiry.code(entry))
        };
        if !self.values.iter().enumerate().any(is_new) {
            return Ok(());
        }
        let solution = inquiry.solution()?;
        for (entry, code) in self.entries.read(&solution) {
            let values = &mut self.values[entry];
            if values.len() < enough && !values.contains(&code) {
                values.push(code);
                news.push((entry, code));
            }
            if values.len() > MOST_VALUES {
                return Err(too_many(&inquiry.solver.model, &self.entries, entry));
            }
        }
        self.second.get_or_insert(solution);
        inquiry.solver.report();
        Ok(())
    }
}

/// Whether the first solution was a tiling that took some finding. The engine lists such solutions
/// far faster than it finds one with a given entry.
fn is_hard_packing(inquiry: &Inquiry) -> bool {
    let model = &inquiry.solver.model;
    model.objective.is_none()
        && model.finds().any(|find| find.kind == UnknownKind::Tiling)
        && inquiry.solver.statistics().conflicts > EASY_PACKING
}

fn too_many(model: &Model, entries: &Entries, entry: usize) -> Diagnostic {
    let (name, find) = (entries[entry].name(model), &model.unknowns[entries[entry].unknown]);
    Diagnostic::new(Kind::Limit, format!("{name} passes the limit of {MOST_VALUES} candidates"))
        .label(find.place.clone(), "this takes too many values to list")
}
