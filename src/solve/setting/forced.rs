//! The values that each entry takes in some solution.
//!
//! One engine is asked again and again for a solution in which some entry has a value that it has
//! not had before. Only the last search fails, so there is one proof, as there is for uniqueness.

use std::sync::Arc;

use super::Context;
use super::entries::{Code, Entries};
use super::inquiry::Inquiry;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::model::{Assignment, Model};

/// The most values of one entry that are listed.
const MOST_VALUES: usize = 10_000;
/// The conflicts allowed for a try at new values for all entries at once.
const GREEDY_BUDGET: Budget = Budget(100);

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
    let (entries, mut latest) = (Arc::clone(&inquiry.entries), first.clone());
    let values = vec![Vec::new(); entries.len()];
    let found = found.insert(Candidates { entries, values, first, second: None });
    let mut bearings = inquiry.bearings();

    inquiry.engine().settle();
    let is_new: Vec<Lit> = (0..found.entries.len())
        .map(|entry| if inquiry.is_fixed(entry) { Lit::FALSE } else { inquiry.engine().new_lit() })
        .collect();
    inquiry.engine().add_clause(is_new.iter().copied());
    let mut is_greedy = true;
    loop {
        for (entry, code) in found.entries.read(&latest) {
            let values = &mut found.values[entry];
            if values.len() < enough && !values.contains(&code) {
                values.push(code);
                let is_done = values.len() >= enough;
                let old = if is_done { [Lit::TRUE; 3] } else { inquiry.parts((entry, code)) };
                inquiry
                    .engine()
                    .add_clause(old.map(|lit| !lit).into_iter().chain([!is_new[entry]]));
            }
            if values.len() > MOST_VALUES {
                return Err(too_many(&inquiry.solver.model, &found.entries, entry));
            }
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
        (latest, bearings) = (inquiry.solution()?, inquiry.bearings());
        found.second.get_or_insert_with(|| latest.clone());
        inquiry.solver.progress.solutions += 1;
        inquiry.solver.report();
    }
}

fn too_many(model: &Model, entries: &Entries, entry: usize) -> Diagnostic {
    let (name, find) = (entries[entry].name(model), &model.unknowns[entries[entry].unknown]);
    Diagnostic::new(Kind::Limit, format!("{name} passes the limit of {MOST_VALUES} candidates"))
        .label(find.place.clone(), "this takes too many values to list")
}
