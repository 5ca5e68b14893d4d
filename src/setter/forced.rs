//! The values that each entry takes in some solution. The entries with one value are the backbone.
//!
//! One engine is asked again and again for a solution in which some entry has a value that it has
//! not had before. Only the last search fails, so there is one proof, as there is for uniqueness.

use std::sync::Arc;

use super::Context;
use super::entries::{Code, Entries, Known};
use super::oracle::Oracle;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::model::{Assignment, Model};
use crate::value::UnknownKind;

/// The most values of one entry that are listed.
const MOST_VALUES: usize = 10_000;
/// The conflicts allowed for a try at new values for all entries at once.
const GREEDY_BUDGET: Budget = Budget(100);
/// A tiling is easy if its first solution takes at most this many conflicts.
const EASY_PACKING: u64 = 20;
/// How many solutions of a hard tiling are enumerated before new values are asked for.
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
    let mut oracle = Oracle::new(context, model, Instances::InForce)?;
    explore(&mut oracle, usize::MAX, found)
}

/// As [`forced`], but it looks no further at an entry that has shown `enough` values.
pub fn explore(oracle: &mut Oracle, enough: usize, found: &mut Option<Candidates>) -> Result<()> {
    let Some(first) = oracle.solve()? else { return Ok(()) };
    let entries = Arc::clone(&oracle.entries);
    let mut new_values = entries.read(&first);
    let values = new_values.iter().map(|known| vec![known.1]).collect();
    let found = found.insert(Candidates { entries, values, first, second: None });
    let mut phases = oracle.phases();
    if is_hard_packing(oracle) {
        for _ in 0..MOST_ENUMERATED {
            if !oracle.next_solution()? {
                return Ok(());
            }
            found.record(oracle, enough, &mut new_values)?;
        }
    }

    oracle.engine().settle();
    let is_new: Vec<Lit> = (0..found.entries.len())
        .map(|entry| if oracle.is_fixed(entry) { Lit::FALSE } else { oracle.engine().new_lit() })
        .collect();
    oracle.engine().add_clause(is_new.iter().copied());
    let mut is_greedy = true;
    loop {
        for (entry, code) in new_values.drain(..) {
            let is_done = found.values[entry].len() >= enough;
            let old = if is_done { [Lit::TRUE; 3] } else { oracle.parts((entry, code)) };
            oracle.engine().add_clause(old.map(|lit| !lit).into_iter().chain([!is_new[entry]]));
        }
        let mut outcome = None;
        if is_greedy {
            oracle.set_phases(&is_new);
            outcome = oracle.test(&[], GREEDY_BUDGET)?;
            is_greedy = outcome.is_some();
        }
        if outcome.is_none() {
            // Where solutions are hard to find, the next is most likely to be near the last.
            oracle.set_phases(&phases);
            oracle.set_phases(&Vec::from_iter(is_new.iter().map(|&lit| !lit)));
            outcome = Some(oracle.holds(&[])?);
        }
        if outcome == Some(false) {
            return Ok(());
        }
        phases = oracle.phases();
        found.record(oracle, enough, &mut new_values)?;
    }
}

impl Candidates {
    /// Adds the new values of the solution that the engine is at, here and to `new_values`.
    fn record(
        &mut self,
        oracle: &mut Oracle,
        enough: usize,
        new_values: &mut Vec<Known>,
    ) -> Result<()> {
        oracle.solver.progress.solutions += 1;
        let is_new = |(entry, values): (usize, &Vec<Code>)| {
            values.len() < enough && !values.contains(&oracle.code(entry))
        };
        if !self.values.iter().enumerate().any(is_new) {
            return Ok(());
        }
        let solution = oracle.solution()?;
        for (entry, code) in self.entries.read(&solution) {
            let values = &mut self.values[entry];
            if values.len() < enough && !values.contains(&code) {
                values.push(code);
                new_values.push((entry, code));
            }
            if values.len() > MOST_VALUES {
                return Err(too_many(&oracle.solver.model, &self.entries, entry));
            }
        }
        self.second.get_or_insert(solution);
        oracle.solver.report();
        Ok(())
    }
}

/// Whether the first solution was a tiling that was hard to find. The engine lists such solutions
/// far faster than it finds one with a given entry.
fn is_hard_packing(oracle: &Oracle) -> bool {
    let model = &oracle.solver.model;
    model.objective.is_none()
        && model.finds().any(|find| find.kind == UnknownKind::Tiling)
        && oracle.solver.statistics().conflicts > EASY_PACKING
}

fn too_many(model: &Model, entries: &Entries, entry: usize) -> Diagnostic {
    let (name, find) = (entries[entry].name(model), &model.unknowns[entries[entry].unknown]);
    Diagnostic::new(Kind::Limit, format!("{name} passes the limit of {MOST_VALUES} candidates"))
        .label(find.place.clone(), "this takes too many values to list")
}
