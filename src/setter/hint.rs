//! Step-wise explanation of a solution, by the simplest deduction each time.
//!
//! A deduction gives entries their values. It rests on some rule instances and on entries that are
//! known already; it keeps no pencil marks, so each step can be followed on its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entries::{Entries, Entry, Known, cells_of};
use super::explain::{self, Explainer, Reason};
use super::forced::explore;
use super::oracle::{Oracle, Scopes};
use super::{ClueSheet, Context, disagreement};
use crate::board::Cell;
use crate::diagnostic::{Result, Span};
use crate::engine::Budget;
use crate::lower::Instances;
use crate::model::{Assignment, Model, Node};
use crate::value::{Clue, Value};

/// Up to this many open entries that a reason reads are each tested for following from it too.
const MOST_TESTED: usize = 24;
/// The conflicts allowed to show that a known entry plays no part in a deduction.
const PREMISE_BUDGET: Budget = Budget(100);

pub struct Deductions {
    pub entries: Arc<Entries>,
    /// In the order in which they became known.
    pub known: Vec<Known>,
    /// A solution, and whether it is the only one that has the known entries.
    pub solution: (Assignment, bool),
    model: Arc<Model>,
    /// The entries that are forced and not yet known. Those after the latest deduction come first.
    open: Vec<usize>,
    /// The entries that a clue states outright.
    printed: FxHashMap<usize, Clue>,
    explainer: Explainer,
    /// It holds no entry as a fact, so it can tell which known entries a deduction needs.
    premise_oracle: Oracle,
    scopes: Scopes,
    latest: Vec<usize>,
}

#[derive(Debug)]
pub struct Deduction {
    pub deduced: Vec<Known>,
    /// A position past the model's instances stands for the objective having its best value.
    pub instances: Vec<usize>,
    /// The known entries that it needs.
    pub premises: Vec<Known>,
    /// The clues that state some of those.
    pub printed: Vec<Clue>,
    /// Whether it is proved that no deduction needs fewer instances.
    pub is_simplest: bool,
}

impl Deductions {
    /// `None` if no solution has the entries of the unfinished answer. The model names its instances.
    pub fn start(
        context: &Context,
        model: &Arc<Model>,
        clues: &ClueSheet,
        answer: Option<&[Value]>,
    ) -> Result<Option<Deductions>> {
        let mut plain = Oracle::new(context, model, Instances::InForce)?;
        let entries = Arc::clone(&plain.entries);
        let stated = answer.map(|answer| entries.stated(model, answer, true)).unwrap_or_default();
        // The optimum is found first, since the answer may have ruled it out.
        if !stated.misfits.is_empty() || (model.objective.is_some() && plain.solve()?.is_none()) {
            return Ok(None);
        }
        plain.fix(&stated.known);
        let mut found = None;
        explore(&mut plain, 2, &mut found)?;
        let Some(found) = found else { return Ok(None) };

        let scopes = Scopes::new(model, &entries);
        let printed = printed_entries(model, &entries, &scopes, clues);
        let is_constant = |entry: &Entry| {
            entry.nodes().map(|node| model.bounds[node.index()]).iter().all(|(min, max)| min == max)
        };
        let mut is_known: Vec<bool> = entries.iter().map(is_constant).collect();
        printed.keys().for_each(|&entry| is_known[entry] = true);
        stated.known.iter().for_each(|known| is_known[known.0] = true);
        let mut known = entries.read(&found.first);
        known.retain(|known| is_known[known.0]);
        let is_open = |&entry: &usize| !is_known[entry] && found.values[entry].len() == 1;

        let mut explainer = Explainer::new(context, model, &found.first)?;
        known.iter().for_each(|known| explainer.learn(known.0));
        let best = model.objective.map(|objective| found.first.value(objective.term));
        Ok(Some(Deductions {
            open: (0..entries.len()).filter(is_open).collect(),
            premise_oracle: explain::switched(context, model, best)?,
            solution: (found.first, found.second.is_none()),
            model: Arc::clone(model),
            latest: Vec::new(),
            entries,
            known,
            printed,
            explainer,
            scopes,
        }))
    }

    /// The next deduction, or `None` if nothing more is forced.
    pub fn step(&mut self) -> Result<Option<Deduction>> {
        if self.open.is_empty() {
            return Ok(None);
        }
        // Preferring the rules of the last step keeps similar steps together.
        let rule = |instance: usize| -> Option<Span> {
            Some(self.model.instances.get(instance)?.place.span)
        };
        let latest_rules: Vec<_> = self.latest.iter().map(|&instance| rule(instance)).collect();
        let is_preferred = |instance: usize| latest_rules.contains(&rule(instance));
        let Reason { entry, instances, is_smallest } =
            self.explainer.simplest(&self.open, (latest_rules.len(), &is_preferred))?;

        let scope = self.scopes.of(&instances);
        let is_near = |other: &&usize| scope.is_empty() || scope.binary_search(other).is_ok();
        let mut near: Vec<usize> = self.open.iter().filter(is_near).copied().collect();
        near.retain(|&other| other != entry);
        let mut forced =
            self.explainer.consequences(&instances, &near, near.len() <= MOST_TESTED)?;
        forced.push(entry);
        forced.sort_unstable();
        let with_value = |&entry: &usize| (entry, self.entries[entry].code(&self.solution.0));
        let deduced: Vec<Known> = forced.iter().map(with_value).collect();

        let differs = self.premise_oracle.differs(&deduced);
        let background = [&[differs], &self.premise_oracle.switches(&instances)[..]].concat();
        let premises = self.premise_oracle.conflicting_entries(
            &background,
            &self.known,
            &scope,
            PREMISE_BUDGET,
        )?;
        let mut premises = premises.ok_or_else(disagreement)?;
        premises.sort_unstable();
        self.premise_oracle.engine().add_clause([!differs]);
        let printed = premises.iter().filter_map(|known| self.printed.get(&known.0).copied());
        let printed = printed.collect();

        let after = self.open.iter().position(|&other| other == entry).unwrap_or(0);
        self.open.rotate_left(after);
        self.open.retain(|other| forced.binary_search(other).is_err());
        forced.into_iter().for_each(|entry| self.explainer.learn(entry));
        self.known.extend(&deduced);
        self.latest.clone_from(&instances);
        Ok(Some(Deduction { deduced, instances, premises, printed, is_simplest: is_smallest }))
    }
}

/// The entries that a rule simply gives a value, where a clue stands. Nobody deduces those.
fn printed_entries(
    model: &Model,
    entries: &Entries,
    scopes: &Scopes,
    sheet: &ClueSheet,
) -> FxHashMap<usize, Clue> {
    // A corner and a cell with the same numbers are equal.
    let place = |cells: [Cell; 2]| (cells, cells[0].board.is_corners());
    let mut clues = FxHashMap::<_, Vec<Clue>>::default();
    for slot in sheet.clues() {
        if let Some(cells) = cells_of(&slot.key) {
            clues.entry(place(cells)).or_default().push(slot.clue);
        }
    }
    let mut printed = FxHashMap::default();
    for constraint in &model.constraints {
        let Some(instance) = constraint.instance else { continue };
        let condition = constraint.condition;
        let node = match *model.node(condition.node()) {
            Node::UnknownBool(_) => condition.node(),
            Node::Equals(term, _) if !condition.is_negated() => term.node(),
            Node::Equals(term, _) | Node::AtMost(term, _) => {
                let (min, max) = model.bounds[term.node().index()];
                if max.abs_diff(min) == 1 { term.node() } else { continue }
            }
            _ => continue,
        };
        let bound = &model.instances[instance as usize].clues;
        for &entry in scopes.at(node) {
            let here = entries[entry].cells(model).and_then(|cells| clues.get(&place(cells)));
            let clue = here.into_iter().flatten().find(|it| bound.is_empty() || bound.contains(it));
            let is_whole = entries[entry].nodes()[1] == entries[entry].nodes()[2];
            printed.extend(clue.filter(|_| is_whole).map(|&clue| (entry, clue)));
        }
    }
    printed
}
