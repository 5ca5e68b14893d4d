//! The fewest rule instances that force an entry, by implicit hitting sets (as in Gamba, Bogaerts
//! and Guns, "Efficiently explaining CSPs with unsatisfiable subset optimization").
//!
//! A *counterexample* is an assignment that has the known entries and differs from the solution. Whatever
//! forces an entry where it differs must include an instance that it breaks. So sets that hit
//! every counterexample are tried, smallest first; the engine either confirms one, or gives a new counterexample.
//! Counterexamples serve all the entries where they differ, until one of those becomes known.

use std::sync::Arc;

use super::entries::Known;
use super::oracle::{Oracle, Reuse};
use super::{Context, disagreement};
use crate::diagnostic::Result;
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::model::{Assignment, Model};

/// The work that one deduction may take before a reason that may not be the smallest will do. A
/// test costs the size of the model, and a look at a counterexample costs 1.
const WORK: usize = 4_000_000;
/// However large the model, there is work for this many tests of each open entry.
const TESTS_PER_ENTRY: usize = 4;
/// The conflicts allowed for one test.
const TEST_BUDGET: Budget = Budget(1000);
/// When the work has run out: how many entries are proved, and how many of the proofs are shrunk.
const PROOFS: usize = 40;
const PROOFS_SHRUNK: usize = 4;

pub struct Explainer {
    /// The known entries are facts in it.
    pub oracle: Oracle,
    /// Every entry with its value in a solution.
    truth: Vec<Known>,
    /// By entry, the literal that it has its true value.
    is_true: Vec<Lit>,
    /// That solution, with every instance switched off.
    phases: Vec<Lit>,
    /// The best value of the objective. That it is reached counts as one more instance, the last.
    best: Option<i64>,
    counterexamples: Vec<Counterexample>,
    /// By entry, the counterexamples that differ there and agree with all known entries.
    counterexamples_at: Vec<Vec<usize>>,
    /// By entry, a lower bound on the number of instances that force it.
    lower_bounds: Vec<usize>,
    /// The least possible bound: 0 if the types of the unknowns demand anything.
    least_size: usize,
    /// By instance, its state in the search for a hitting set.
    statuses: Vec<Status>,
    work_left: usize,
    /// Whether a test has run out of budget, so that a lower bound may be too high.
    has_timed_out: bool,
}

pub struct Reason {
    pub entry: usize,
    pub instances: Vec<usize>,
    /// Whether no open entry is forced by fewer.
    pub is_smallest: bool,
}

#[derive(Default)]
struct Counterexample {
    differs: Vec<usize>,
    breaks: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Free,
    Chosen,
    Barred,
}

impl Explainer {
    pub fn new(context: &Context, model: &Arc<Model>, solution: &Assignment) -> Result<Explainer> {
        let best = model.objective.map(|objective| solution.value(objective.term));
        let mut oracle = switched(context, model, best)?;
        let truth = oracle.entries.read(solution);
        let (is_true, switches) = (oracle.are(&truth), oracle.solver.lowered.switches.clone());
        if !oracle.holds(&[&is_true[..], &switches].concat())? {
            return Err(disagreement());
        }
        let mut phases = oracle.phases();
        phases.extend(switches.iter().map(|&switch| !switch));
        let least_size = model.constraints.iter().all(|each| each.instance.is_some()).into();
        Ok(Explainer {
            counterexamples: Vec::new(),
            counterexamples_at: vec![Vec::new(); truth.len()],
            lower_bounds: vec![least_size; truth.len()],
            statuses: vec![Status::Free; switches.len()],
            work_left: 0,
            has_timed_out: false,
            oracle,
            truth,
            is_true,
            phases,
            best,
            least_size,
        })
    }

    /// Takes an entry's true value as known.
    pub fn learn(&mut self, entry: usize) {
        self.oracle.solver.engine().add_clause([self.is_true[entry]]);
        for refuted in std::mem::take(&mut self.counterexamples_at[entry]) {
            for other in std::mem::take(&mut self.counterexamples[refuted]).differs {
                self.counterexamples_at[other].retain(|&counterexample| counterexample != refuted);
                self.lower_bounds[other] = self.least_size;
            }
        }
    }

    /// A smallest reason for any of the `open` entries, which the rules must force. Earlier entries
    /// win ties, but first come reasons of `preferred.0` instances that `preferred.1` all accepts.
    pub fn simplest(
        &mut self,
        open: &[usize],
        preferred: (usize, &dyn Fn(usize) -> bool),
    ) -> Result<Reason> {
        self.work_left = WORK.max(TESTS_PER_ENTRY * open.len() * self.test_cost());
        let mut size = self.least_size;
        while self.work_left > 0 && size <= self.statuses.len() {
            for is_preferred in [true, false].into_iter().filter(|&is| !is || size == preferred.0) {
                for (instance, status) in self.statuses.iter_mut().enumerate() {
                    let is_free = !is_preferred || preferred.1(instance);
                    *status = if is_free { Status::Free } else { Status::Barred };
                }
                for &entry in open {
                    if self.lower_bounds[entry] > size || self.work_left == 0 {
                        continue;
                    }
                    let mut chosen = Vec::new();
                    if self.extend(entry, &mut chosen, size)? {
                        return self.confirmed(entry, chosen);
                    }
                    if !is_preferred && self.work_left > 0 {
                        self.lower_bounds[entry] = size + 1;
                    }
                }
            }
            size += usize::from(self.work_left > 0);
        }
        let (entry, instances) = self.any_reason(open)?;
        Ok(Reason { entry, is_smallest: !self.has_timed_out && instances.len() <= size, instances })
    }

    /// Those of the entries that the instances force, as far as propagation shows and, if
    /// `is_thorough`, a test of each.
    pub fn consequences(
        &mut self,
        instances: &[usize],
        entries: &[usize],
        is_thorough: bool,
    ) -> Result<Vec<usize>> {
        self.oracle.propagates(&self.oracle.switches(instances))?;
        let is_plain =
            |&entry: &usize| self.oracle.solver.lowered.engine.is_true(self.is_true[entry]);
        let (mut forced, others): (Vec<usize>, Vec<usize>) =
            entries.iter().partition(|e| is_plain(e));
        for entry in others.into_iter().filter(|_| is_thorough) {
            let escapes = |&counterexample: &usize| {
                self.counterexamples[counterexample]
                    .breaks
                    .iter()
                    .all(|broken| !instances.contains(broken))
            };
            if !self.counterexamples_at[entry].iter().any(escapes)
                && self.forces(instances, entry)? == Some(true)
            {
                forced.push(entry);
            }
        }
        Ok(forced)
    }

    fn confirmed(&mut self, entry: usize, mut instances: Vec<usize>) -> Result<Reason> {
        if self.has_timed_out {
            self.shrink(entry, &mut instances)?;
        }
        instances.sort_unstable();
        Ok(Reason { entry, instances, is_smallest: !self.has_timed_out })
    }

    /// Looks for a way to add instances to those chosen, up to `size` in all, that forces the entry.
    fn extend(&mut self, entry: usize, chosen: &mut Vec<usize>, size: usize) -> Result<bool> {
        while self.work_left > 0 {
            let Some(options) = self.options(entry, size - chosen.len()) else {
                self.work_left = self.work_left.saturating_sub(self.test_cost());
                match self.forces(chosen, entry)? {
                    Some(true) => return Ok(true),
                    Some(false) => continue,
                    None => self.has_timed_out = true,
                }
                break;
            };
            for &instance in &options {
                self.statuses[instance] = Status::Chosen;
                chosen.push(instance);
                if self.extend(entry, chosen, size)? {
                    return Ok(true);
                }
                chosen.pop();
                self.statuses[instance] = Status::Barred;
            }
            options.into_iter().for_each(|instance| self.statuses[instance] = Status::Free);
            break;
        }
        Ok(false)
    }

    /// The fewest instances of which one must be chosen next, or none if there is not `room` to hit
    /// every counterexample. `None` if every counterexample is hit already.
    fn options(&mut self, entry: usize, room: usize) -> Option<Vec<usize>> {
        self.work_left = self.work_left.saturating_sub(1 + self.counterexamples_at[entry].len());
        let statuses = &self.statuses;
        let mut tightest: Option<(usize, &Counterexample)> = None;
        // Counterexamples that share no option each need an instance of their own.
        let (mut apart, mut taken) = (0, Vec::new());
        for counterexample in self.counterexamples_at[entry]
            .iter()
            .map(|&counterexample| &self.counterexamples[counterexample])
        {
            if counterexample.breaks.iter().any(|&broken| statuses[broken] == Status::Chosen) {
                continue;
            }
            let free =
                || counterexample.breaks.iter().filter(|&&each| statuses[each] == Status::Free);
            if free().all(|instance| !taken.contains(instance)) {
                apart += 1;
                taken.extend(free());
            }
            let count = free().count();
            if apart > room || count == 0 {
                return Some(Vec::new());
            }
            if tightest.is_none_or(|(least, _)| count < least) {
                tightest = Some((count, counterexample));
            }
        }
        let breaks = tightest?.1.breaks.iter().copied();
        Some(breaks.filter(|&instance| statuses[instance] == Status::Free).collect())
    }

    /// Whether the instances force the entry, unless the budget runs out. If not, there is a new counterexample.
    fn forces(&mut self, instances: &[usize], entry: usize) -> Result<Option<bool>> {
        let assumptions = [&[!self.is_true[entry]], &self.oracle.switches(instances)[..]].concat();
        self.oracle.set_phases(&self.phases);
        let escapes = self.oracle.test(&assumptions, TEST_BUDGET)?;
        if escapes == Some(true) {
            let counterexample = self.counterexample()?;
            let is_excluded = counterexample.breaks.iter().any(|broken| instances.contains(broken));
            if is_excluded || !counterexample.differs.contains(&entry) {
                return Err(disagreement());
            }
            counterexample
                .differs
                .iter()
                .for_each(|&at| self.counterexamples_at[at].push(self.counterexamples.len()));
            self.counterexamples.push(counterexample);
        }
        Ok(escapes.map(|escapes| !escapes))
    }

    /// The engine's current assignment, as a counterexample.
    fn counterexample(&self) -> Result<Counterexample> {
        let (values, model) = (self.oracle.assignment()?, &self.oracle.solver.model);
        let instances = model.broken(&values).filter_map(|constraint| constraint.instance);
        let mut breaks: Vec<usize> = instances.map(|instance| instance as usize).collect();
        breaks.dedup();
        let falls_short = model.objective.zip(self.best).is_some_and(|(objective, best)| {
            let value = values.value(objective.term);
            if objective.is_maximized { value < best } else { value > best }
        });
        breaks.extend(falls_short.then_some(model.instances.len()));
        let differs = self.truth.iter().filter(|&&(entry, code)| self.oracle.code(entry) != code);
        Ok(Counterexample { differs: differs.map(|known| known.0).collect(), breaks })
    }

    /// The smallest of a few minimal reasons, for when the search for a minimum runs out of work.
    fn any_reason(&mut self, open: &[usize]) -> Result<(usize, Vec<usize>)> {
        let switches = self.oracle.solver.lowered.switches.clone();
        let mut likely = open.to_vec();
        likely.sort_by_key(|&entry| self.lower_bounds[entry]);
        let (mut proofs, mut budget) = (Vec::new(), Budget(TEST_BUDGET.0 / 10));
        while proofs.is_empty() {
            for &entry in likely.iter().step_by(likely.len().div_ceil(PROOFS)) {
                let assumptions = [&[!self.is_true[entry]], &switches[..]].concat();
                match self.oracle.test(&assumptions, budget)? {
                    Some(true) => return Err(disagreement()),
                    Some(false) => {
                        let mut instances = Vec::from_iter(0..switches.len());
                        self.oracle.keep_core(&mut instances, &switches);
                        proofs.push((entry, instances));
                    }
                    None => {}
                }
            }
            budget.0 = budget.0.saturating_mul(4);
        }
        proofs.sort_by_key(|proof| proof.1.len());
        proofs.truncate(PROOFS_SHRUNK);
        for (entry, instances) in &mut proofs {
            self.shrink(*entry, instances)?;
        }
        Ok(proofs.into_iter().min_by_key(|proof| proof.1.len()).expect("there is a proof"))
    }

    fn shrink(&mut self, entry: usize, instances: &mut Vec<usize>) -> Result<()> {
        let (switches, denial) =
            (self.oracle.solver.lowered.switches.clone(), !self.is_true[entry]);
        self.oracle.set_phases(&self.phases);
        self.oracle.shrink(&[denial], (instances, &switches), TEST_BUDGET, Reuse::Yes).map(drop)
    }

    fn test_cost(&self) -> usize {
        self.oracle.solver.model.nodes.len() + self.phases.len()
    }
}

/// An engine with a switch for each instance, and one more for an objective reaching its `best`.
pub fn switched(context: &Context, model: &Arc<Model>, best: Option<i64>) -> Result<Oracle> {
    let mut oracle = Oracle::new(context, model, Instances::Switched)?;
    if let Some((gain, best)) = oracle.solver.gain().zip(best) {
        let engine = oracle.engine();
        let (switch, is_reached) = (engine.new_lit(), engine.order_lit(gain, gain.image(best)));
        engine.add_clause([!switch, is_reached]);
        oracle.solver.lowered.switches.push(switch);
    }
    Ok(oracle)
}
