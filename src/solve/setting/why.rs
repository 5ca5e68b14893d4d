//! A set of rule instances that cannot hold together, none of which can be left out.
//!
//! Of the many such sets, a reader wants a small one. So before any search the clues are tried
//! against each rule alone, and after it the instances nearest to the failure are tried first.

use std::sync::Arc;

use super::Context;
use super::inquiry::{Afterwards, Inquiry};
use crate::diagnostic::Result;
use crate::engine::Budget;
use crate::lower::Instances;
use crate::model::{Cell, Model};

/// The conflicts after which it is worth asking a faster engine whether there is a solution at all.
const PATIENCE: Budget = Budget(1000);
/// The most rules that the clues are tried against, one by one.
const MOST_RULES_TRIED: usize = 12;
const REORDERINGS: usize = 3;
/// A set this small is not worth trying to better.
const SMALL: usize = 2;

/// Leaves `found` empty if there is a solution. If stopped, a set that it holds cannot hold
/// together, but may have members to spare. The model names its instances.
pub fn why(context: &Context, model: &Arc<Model>, found: &mut Option<Vec<usize>>) -> Result<()> {
    let mut inquiry = Inquiry::new(context, model, Instances::Switched)?;
    contradiction(&mut inquiry, found, || {
        let mut plain = Inquiry::new(context, model, Instances::InForce)?;
        plain.holds(&[])
    })
}

/// As [`why`], for an engine that is fit for nothing else afterwards.
pub fn contradiction(
    inquiry: &mut Inquiry,
    found: &mut Option<Vec<usize>>,
    has_solution: impl FnOnce() -> Result<bool>,
) -> Result<()> {
    let (model, switches) = (inquiry.solver.model.clone(), inquiry.solver.lowered.switches.clone());
    let (clues, others): (Vec<usize>, Vec<usize>) =
        (0..switches.len()).partition(|&instance| !model.instances[instance].clues.is_empty());
    let mut order = [&clues[..], &others].concat();
    // The instance on the board at which the latest contradiction came to light.
    let mut culprit = None;
    let note_core = |inquiry: &Inquiry, mut items: Vec<usize>, found: &mut Option<Vec<usize>>| {
        inquiry.keep_core(&mut items, &switches);
        let last = items.iter().copied().rfind(|&at| !model.instances[at].cells.is_empty());
        if found.as_ref().is_none_or(|best| items.len() < best.len()) {
            *found = Some(items);
        }
        last
    };

    let span = |instance: usize| model.instances[instance].place.span;
    for rule in others.chunk_by(|&a, &b| span(a) == span(b)).take(MOST_RULES_TRIED) {
        let items = [&clues[..], rule].concat();
        if !inquiry.propagates(&inquiry.switches(&items))? {
            culprit = note_core(inquiry, items, found).or(culprit);
        }
    }
    if found.is_none() {
        let assumptions = inquiry.switches(&order);
        match inquiry.test(&assumptions, PATIENCE)? {
            Some(true) => return inquiry.solution().map(drop),
            None if has_solution()? || inquiry.holds(&assumptions)? => return Ok(()),
            _ => culprit = note_core(inquiry, order.clone(), found),
        }
    }
    for _ in 0..REORDERINGS {
        let is_small = found.as_ref().is_some_and(|best| best.len() <= SMALL);
        let Some(middle) = culprit.take().filter(|_| !is_small) else { break };
        let middle = model.instances[middle].cells[0];
        let distance = |cell: &Cell| {
            u32::from(cell.row.abs_diff(middle.row)) + u32::from(cell.col.abs_diff(middle.col))
        };
        order.sort_by_cached_key(|&at| model.instances[at].cells.iter().map(distance).min());
        if !inquiry.propagates(&inquiry.switches(&order))? {
            culprit = note_core(inquiry, order.clone(), found);
        }
    }

    let core = found.get_or_insert(order);
    let mut is_spare = vec![true; switches.len()];
    core.iter().for_each(|&instance| is_spare[instance] = false);
    for (&switch, _) in switches.iter().zip(is_spare).filter(|each| each.1) {
        inquiry.engine().add_clause([!switch]);
    }
    inquiry.shrink(&[], (core, &switches), Budget::UNLIMITED, Afterwards::Discarded)
}
