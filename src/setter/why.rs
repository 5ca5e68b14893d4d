//! A minimal unsatisfiable subset (MUS) of the rule instances.
//!
//! Of the many such sets, a reader wants a small one. So before any search the clues are tried
//! against each rule alone, and after it the instances nearest to the failure are tried first.
//!
//! One engine, with a switch for each instance, does what it can within a budget. But a rule that
//! may be switched off has a weaker encoding, so what is left goes to a fresh engine for each test.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Context;
use super::entries::Known;
use super::oracle::{Oracle, Reuse};
use crate::board::Cell;
use crate::diagnostic::Result;
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::model::Model;

/// The conflicts allowed at first for one test, beyond what the contradiction itself took.
const BASE_BUDGET: u64 = 100;
/// The switched engine may take this many times the conflicts of a fresh one.
const SWITCHED_BUDGET_FACTOR: u64 = 10;
/// In an engine with more variables, a test costs more than building one for a few instances.
const MOST_VARIABLES: usize = 20_000;
/// The most rules that the clues are tried against, one by one.
const MOST_RULES_TRIED: usize = 12;
const REORDERINGS: usize = 3;
/// A set this small is not worth improving.
const SMALL: usize = 2;

/// Leaves `found` empty if some solution has the `known` entries. If stopped, a set that it holds
/// cannot hold together, but may have members to spare. The model names its instances.
pub fn why(
    context: &Context,
    model: &Arc<Model>,
    known: &[Known],
    found: &mut Option<Vec<usize>>,
) -> Result<()> {
    let mut oracle = Oracle::new(context, model, Instances::Switched)?;
    oracle.fix(known);
    let switches = oracle.solver.lowered.switches.clone();
    let mut search = Search { model, oracle, switches, found, conflict_cell: None };
    let fresh = Fresh { context, model, known };
    let (clues, others): (Vec<usize>, Vec<usize>) =
        (0..model.instances.len()).partition(|&at| !model.instances[at].clues.is_empty());
    let mut order = [&clues[..], &others].concat();

    let span = |instance: usize| model.instances[instance].place.span;
    for rule in others.chunk_by(|&a, &b| span(a) == span(b)).take(MOST_RULES_TRIED) {
        search.propagate(&[&clues[..], rule].concat())?;
    }
    if search.found.is_none() {
        let assumptions = search.oracle.switches(&order);
        match search.oracle.test(&assumptions, Budget(BASE_BUDGET))? {
            Some(true) => return search.oracle.solution().map(drop),
            Some(false) => {}
            None => {
                let (holds, conflicts) = fresh.test(&order, Budget::UNLIMITED)?;
                if holds == Some(true) {
                    return Ok(());
                }
                let all = search.found.insert(order.clone());
                if search
                    .oracle
                    .test(&assumptions, Budget(SWITCHED_BUDGET_FACTOR * conflicts))?
                    .is_none()
                {
                    return fresh.shrink(all, vec![order], BASE_BUDGET + 2 * conflicts);
                }
            }
        }
        search.note_core(&order);
    }
    search.look_near_the_failure(&mut order)?;

    let Search { mut oracle, switches, found, .. } = search;
    let core = found.get_or_insert(order);
    let budget = BASE_BUDGET + 2 * oracle.engine().statistics().conflicts;
    let mut untested = core.clone();
    if oracle.engine().var_count() <= MOST_VARIABLES {
        let members: FxHashSet<usize> = core.iter().copied().collect();
        for spare in (0..switches.len()).filter(|instance| !members.contains(instance)) {
            oracle.engine().add_clause([!switches[spare]]);
        }
        untested = oracle.shrink(&[], (core, &switches), Budget(budget), Reuse::No)?;
    }
    fresh.shrink(core, untested.into_iter().rev().map(|at| vec![at]).collect(), budget)
}

/// The search for a first set, in the engine with switches.
struct Search<'a> {
    model: &'a Model,
    oracle: Oracle,
    switches: Vec<Lit>,
    /// The smallest so far.
    found: &'a mut Option<Vec<usize>>,
    /// The cell of the last instance in the latest core.
    conflict_cell: Option<Cell>,
}

impl Search<'_> {
    fn propagate(&mut self, instances: &[usize]) -> Result<()> {
        if !self.oracle.propagates(&self.oracle.switches(instances))? {
            self.note_core(instances);
        }
        Ok(())
    }

    fn note_core(&mut self, assumed: &[usize]) {
        let mut core = assumed.to_vec();
        self.oracle.keep_core(&mut core, &self.switches);
        self.conflict_cell =
            core.iter().rev().find_map(|&at| self.model.instances[at].cells.first().copied());
        if self.found.as_ref().is_none_or(|best| core.len() < best.len()) {
            *self.found = Some(core);
        }
    }

    fn look_near_the_failure(&mut self, order: &mut [usize]) -> Result<()> {
        for _ in 0..REORDERINGS {
            let is_small = self.found.as_ref().is_some_and(|best| best.len() <= SMALL);
            let Some(middle) = self.conflict_cell.take().filter(|_| !is_small) else { break };
            let distance = |cell: &Cell| {
                let offset = cell.centre() - middle.centre();
                offset.z.abs() + offset.y.abs() + offset.x.abs()
            };
            order.sort_by_cached_key(|&at| {
                self.model.instances[at].cells.iter().map(distance).min()
            });
            self.propagate(order)?;
        }
        Ok(())
    }
}

/// Tests in engines that each have only some of the instances.
struct Fresh<'a> {
    context: &'a Context,
    model: &'a Model,
    known: &'a [Known],
}

impl Fresh<'_> {
    /// Whether the instances can hold, unless the budget runs out, and the conflicts that it took.
    fn test(&self, instances: &[usize], budget: Budget) -> Result<(Option<bool>, u64)> {
        let members: FxHashSet<usize> = instances.iter().copied().collect();
        let mut constraints = self.model.constraints.clone();
        constraints.retain(|each| each.instance.is_none_or(|at| members.contains(&(at as usize))));
        let Model { nodes, bounds, unknowns, .. } = self.model;
        let (nodes, bounds, unknowns) = (nodes.clone(), bounds.clone(), unknowns.clone());
        let model = Model {
            nodes,
            bounds,
            constraints,
            unknowns,
            ..crate::model::Builder::default().finish()
        };
        let mut oracle = Oracle::new(self.context, &Arc::new(model), Instances::InForce)?;
        oracle.fix(self.known);
        let holds = oracle.test(&[], budget)?;
        if holds == Some(true) {
            oracle.solution()?;
        }
        Ok((holds, oracle.engine().statistics().conflicts))
    }

    /// Drops what it can of the `untested` parts of a core. A part that cannot go whole is halved. A
    /// test that is hard waits for a larger budget, by which time the core is smaller.
    fn shrink(
        &self,
        core: &mut Vec<usize>,
        mut untested: Vec<Vec<usize>>,
        mut budget: u64,
    ) -> Result<()> {
        while !untested.is_empty() {
            let mut hard = Vec::new();
            while let Some(mut part) = untested.pop() {
                let members: FxHashSet<usize> = part.iter().copied().collect();
                let rest: Vec<usize> =
                    core.iter().copied().filter(|at| !members.contains(at)).collect();
                match self.test(&rest, Budget(budget))?.0 {
                    Some(false) => *core = rest,
                    _ if part.len() > 1 => untested.extend([part.split_off(part.len() / 2), part]),
                    Some(true) => {}
                    None => hard.push(part),
                }
            }
            (untested, budget) = (hard, budget.saturating_mul(4));
        }
        core.sort_unstable();
        Ok(())
    }
}
