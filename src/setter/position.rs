//! What a player is told after each move, without being told anything of the solution.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Context;
use super::check::Breach;
use super::entries::{Entries, Known};
use super::hint::printed_entries;
use super::oracle::{Oracle, Scopes};
use crate::diagnostic::Result;
use crate::engine::Budget;
use crate::lower::Instances;
use crate::model::{Assignment, Model};
use crate::value::Given;

/// More would not help a player.
const MOST_BREACHES: usize = 20;
/// The conflicts allowed to show that one entry plays no part.
const NARROWING_BUDGET: Budget = Budget(50);

/// The entries that the clues state, ascending. The model names its instances.
pub fn printed(model: &Model, entries: &Entries, givens: &[Given]) -> Vec<Known> {
    let mut entries_at = FxHashMap::<_, Vec<usize>>::default();
    for (position, entry) in entries.iter().enumerate() {
        for node in entry.variables(model) {
            entries_at.entry(node).or_default().push(position);
        }
    }
    let printed = printed_entries(model, entries, &entries_at, givens);
    let mut printed = Vec::from_iter(printed.into_iter().map(|(entry, (_, code))| (entry, code)));
    printed.sort_unstable();
    printed
}

/// A solution that has these entries, best or not.
pub fn completion(
    context: &Context,
    model: &Arc<Model>,
    known: &[Known],
) -> Result<Option<Assignment>> {
    let mut oracle = Oracle::new(context, model, Instances::InForce)?;
    oracle.fix(known);
    oracle.solve()
}

/// The rule instances that each contradict the written and the printed entries, with no search and no
/// help from another. A breach with no instance is against the types of the unknowns.
pub fn evident_breaches(
    context: &Context,
    model: &Arc<Model>,
    givens: &[Given],
    written: &[Known],
) -> Result<Vec<Breach>> {
    let mut oracle = Oracle::new(context, model, Instances::Switched)?;
    let entries = Arc::clone(&oracle.entries);
    let (scopes, printed) = (Scopes::new(model, &entries), printed(model, &entries, givens));
    let scopes = Vec::from_iter((0..model.instances.len()).map(|instance| scopes.of(&[instance])));

    let is_unwritten = |stated: &Known| written.iter().all(|(entry, _)| *entry != stated.0);
    let known =
        Vec::from_iter(written.iter().copied().chain(printed.into_iter().filter(is_unwritten)));
    let (facts, mut breaches) = (oracle.are(&known), Vec::new());
    let is_played = |instance: &usize| {
        written.iter().any(|(entry, _)| scopes[*instance].binary_search(entry).is_ok())
    };
    for instance in std::iter::once(None).chain((0..scopes.len()).filter(is_played).map(Some)) {
        let switch = oracle.switches(instance.as_slice());
        if oracle.propagates(&[&facts[..], &switch].concat())? {
            continue;
        }
        let entries = oracle.conflicting_entries(&switch, &known, &[], NARROWING_BUDGET)?;
        let (instances, entries) = (Vec::from_iter(instance), entries.unwrap_or_default());
        breaches.push(Breach { instances, entries, ..Breach::default() });
        if instance.is_none() || breaches.len() == MOST_BREACHES {
            break;
        }
    }
    Ok(breaches)
}
