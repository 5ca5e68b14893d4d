//! A reason for an entry by search, for when no argument that a person would use leads on: the rule
//! instances and the known entries of an unsatisfiable core.

use std::sync::Arc;

use super::entries::Known;
use super::oracle::{Oracle, Reuse};
use super::{Context, disagreement};
use crate::diagnostic::Result;
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::model::{Assignment, Model};

/// So many entries are tried, and the one with the smallest core is taken.
const MOST_TRIED: usize = 8;
/// The conflicts allowed for each at first, and for each test while a core is shrunk.
const BUDGET: Budget = Budget(100);
/// A core with more parts than this is not shrunk.
const MOST_SHRUNK: usize = 150;

pub struct Explainer {
    /// It has a switch for each instance, and one more for an objective having its best value.
    oracle: Oracle,
    /// By entry, the literal that it has its value in the solution.
    is_right: Vec<Lit>,
}

impl Explainer {
    pub fn new(context: &Context, model: &Arc<Model>, solution: &Assignment) -> Result<Explainer> {
        let mut oracle = Oracle::new(context, model, Instances::Switched)?;
        if let Some((gain, objective)) = oracle.solver.gain().zip(model.objective) {
            let (engine, best) = (oracle.engine(), solution.value(objective.term));
            let (switch, is_reached) = (engine.new_lit(), engine.order_lit(gain, gain.image(best)));
            engine.add_clause([!switch, is_reached]);
            oracle.solver.lowered.switches.push(switch);
        }
        let is_right = oracle.are(&oracle.entries.read(solution));
        Ok(Explainer { oracle, is_right })
    }

    /// One of the `open` entries, which must be forced, with instances and known entries that force it.
    pub fn reason(
        &mut self,
        open: &[usize],
        known: &[Known],
    ) -> Result<(usize, Vec<usize>, Vec<Known>)> {
        let mut lits = Vec::from_iter(known.iter().map(|known| self.is_right[known.0]));
        lits.extend(&self.oracle.solver.lowered.switches);
        let (mut cores, mut budget) = (Vec::new(), BUDGET);
        while cores.is_empty() {
            for &entry in open.iter().take(MOST_TRIED) {
                match self.oracle.test(&[&lits[..], &[!self.is_right[entry]]].concat(), budget)? {
                    Some(true) => return Err(disagreement()),
                    Some(false) => {
                        let mut core = Vec::from_iter(0..lits.len());
                        self.oracle.keep_core(&mut core, &lits);
                        cores.push((entry, core));
                    }
                    None => {}
                }
            }
            budget.0 = budget.0.saturating_mul(4);
        }
        let (entry, mut core) =
            cores.into_iter().min_by_key(|it| it.1.len()).expect("there is one");
        if core.len() <= MOST_SHRUNK {
            self.oracle.shrink(&[!self.is_right[entry]], (&mut core, &lits), BUDGET, Reuse::Yes)?;
        }
        let (premises, rules) = core.split_at(core.partition_point(|&item| item < known.len()));
        let rules = rules.iter().map(|item| item - known.len()).collect();
        Ok((entry, rules, premises.iter().map(|&item| known[item]).collect()))
    }
}
