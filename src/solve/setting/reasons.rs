//! The fewest rule instances that force an entry, by implicit hitting sets (as in Gamba, Bogaerts
//! and Guns, "Efficiently explaining CSPs with unsatisfiable subset optimization").
//!
//! A *witness* is an assignment that has the known entries and differs from the solution. Whatever
//! forces an entry where it differs must include an instance that it breaks. So sets that meet
//! every witness are tried, smallest first; the engine either confirms one, or gives a new witness.
//! Witnesses serve all the entries where they differ, until one of those becomes known.

use std::sync::Arc;

use super::entries::Known;
use super::inquiry::{Afterwards, Inquiry};
use super::{Context, disagreement};
use crate::diagnostic::Result;
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::model::{Assignment, Model};

/// The work that one deduction may take before a reason that may not be the smallest will do. A
/// test costs the size of the model, and a look at a witness costs 1.
const WORK: usize = 4_000_000;
/// However large the model, there is work for this many tests of each open entry.
const TESTS_AN_ENTRY: usize = 4;
/// The conflicts allowed for one test.
const TEST_BUDGET: Budget = Budget(1000);
/// When the work has run out: how many entries are proved, and how many of the proofs are shrunk.
const PROOFS: usize = 40;
const PROOFS_SHRUNK: usize = 4;

pub struct Reasoner {
    /// The known entries are facts in it.
    pub inquiry: Inquiry,
    /// Every entry with its value in a solution.
    truth: Vec<Known>,
    /// By entry, the literal that it has its true value.
    is_true: Vec<Lit>,
    /// That solution, with every instance switched off.
    bearings: Vec<Lit>,
    /// The best value of the objective. That it is reached counts as one more instance, the last.
    best: Option<i64>,
    witnesses: Vec<Witness>,
    /// By entry, the witnesses that differ there and still stand.
    witnesses_at: Vec<Vec<usize>>,
    /// By entry: no fewer instances force it.
    floors: Vec<usize>,
    /// The least that any floor can be: 0 if the types of the unknowns demand anything.
    ground: usize,
    /// By instance, where it stands in the search.
    standings: Vec<Standing>,
    work_left: usize,
    /// Whether a test has run out of budget, so that a floor may be too high.
    is_in_doubt: bool,
}

pub struct Reason {
    pub entry: usize,
    pub instances: Vec<usize>,
    /// Whether no open entry is forced by fewer.
    pub is_smallest: bool,
}

#[derive(Default)]
struct Witness {
    differs: Vec<usize>,
    breaks: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Free,
    Chosen,
    Barred,
}

impl Reasoner {
    pub fn new(context: &Context, model: &Arc<Model>, solution: &Assignment) -> Result<Reasoner> {
        let best = model.objective.map(|objective| solution.value(objective.term));
        let mut inquiry = switched(context, model, best)?;
        let truth = inquiry.entries.read(solution);
        let (is_true, switches) = (inquiry.are(&truth), inquiry.solver.lowered.switches.clone());
        if !inquiry.holds(&[&is_true[..], &switches].concat())? {
            return Err(disagreement());
        }
        let mut bearings = inquiry.bearings();
        bearings.extend(switches.iter().map(|&switch| !switch));
        let ground = model.constraints.iter().all(|each| each.instance.is_some()).into();
        Ok(Reasoner {
            witnesses: Vec::new(),
            witnesses_at: vec![Vec::new(); truth.len()],
            floors: vec![ground; truth.len()],
            standings: vec![Standing::Free; switches.len()],
            work_left: 0,
            is_in_doubt: false,
            inquiry,
            truth,
            is_true,
            bearings,
            best,
            ground,
        })
    }

    /// Takes an entry's true value as known.
    pub fn learn(&mut self, entry: usize) {
        self.inquiry.solver.engine().add_clause([self.is_true[entry]]);
        for fallen in std::mem::take(&mut self.witnesses_at[entry]) {
            for other in std::mem::take(&mut self.witnesses[fallen]).differs {
                self.witnesses_at[other].retain(|&witness| witness != fallen);
                self.floors[other] = self.ground;
            }
        }
    }

    /// A smallest reason for any of the `open` entries, which the rules must force. Earlier entries
    /// win ties, but first come reasons of `habit.0` instances that `habit.1` all accepts.
    pub fn simplest(
        &mut self,
        open: &[usize],
        habit: (usize, &dyn Fn(usize) -> bool),
    ) -> Result<Reason> {
        self.work_left = WORK.max(TESTS_AN_ENTRY * open.len() * self.test_cost());
        let mut size = self.ground;
        while self.work_left > 0 && size <= self.standings.len() {
            for is_habit in [true, false].into_iter().filter(|&is| !is || size == habit.0) {
                for (instance, standing) in self.standings.iter_mut().enumerate() {
                    let is_free = !is_habit || habit.1(instance);
                    *standing = if is_free { Standing::Free } else { Standing::Barred };
                }
                for &entry in open {
                    if self.floors[entry] > size || self.work_left == 0 {
                        continue;
                    }
                    let mut chosen = Vec::new();
                    if self.extend(entry, &mut chosen, size)? {
                        return self.confirmed(entry, chosen);
                    }
                    if !is_habit && self.work_left > 0 {
                        self.floors[entry] = size + 1;
                    }
                }
            }
            size += usize::from(self.work_left > 0);
        }
        let (entry, instances) = self.any_reason(open)?;
        Ok(Reason { entry, is_smallest: !self.is_in_doubt && instances.len() <= size, instances })
    }

    /// Those of the entries that the instances force, as far as propagation shows and, if
    /// `is_thorough`, a test of each.
    pub fn consequences(
        &mut self,
        instances: &[usize],
        entries: &[usize],
        is_thorough: bool,
    ) -> Result<Vec<usize>> {
        self.inquiry.propagates(&self.inquiry.switches(instances))?;
        let is_plain =
            |&entry: &usize| self.inquiry.solver.lowered.engine.is_true(self.is_true[entry]);
        let (mut forced, others): (Vec<usize>, Vec<usize>) =
            entries.iter().partition(|e| is_plain(e));
        for entry in others.into_iter().filter(|_| is_thorough) {
            let escapes = |&witness: &usize| {
                self.witnesses[witness].breaks.iter().all(|broken| !instances.contains(broken))
            };
            if !self.witnesses_at[entry].iter().any(escapes)
                && self.forces(instances, entry)? == Some(true)
            {
                forced.push(entry);
            }
        }
        Ok(forced)
    }

    fn confirmed(&mut self, entry: usize, mut instances: Vec<usize>) -> Result<Reason> {
        if self.is_in_doubt {
            self.shrink(entry, &mut instances)?;
        }
        instances.sort_unstable();
        Ok(Reason { entry, instances, is_smallest: !self.is_in_doubt })
    }

    /// Looks for a way to add instances to those chosen, up to `size` in all, that forces the entry.
    fn extend(&mut self, entry: usize, chosen: &mut Vec<usize>, size: usize) -> Result<bool> {
        while self.work_left > 0 {
            let Some(options) = self.options(entry, size - chosen.len()) else {
                self.work_left = self.work_left.saturating_sub(self.test_cost());
                match self.forces(chosen, entry)? {
                    Some(true) => return Ok(true),
                    Some(false) => continue,
                    None => self.is_in_doubt = true,
                }
                break;
            };
            for &instance in &options {
                self.standings[instance] = Standing::Chosen;
                chosen.push(instance);
                if self.extend(entry, chosen, size)? {
                    return Ok(true);
                }
                chosen.pop();
                self.standings[instance] = Standing::Barred;
            }
            options.into_iter().for_each(|instance| self.standings[instance] = Standing::Free);
            break;
        }
        Ok(false)
    }

    /// The fewest instances of which one must be chosen next, or none if there is not `room` to meet
    /// every witness. `None` if every witness is met already.
    fn options(&mut self, entry: usize, room: usize) -> Option<Vec<usize>> {
        self.work_left = self.work_left.saturating_sub(1 + self.witnesses_at[entry].len());
        let standings = &self.standings;
        let mut tightest: Option<(usize, &Witness)> = None;
        // Witnesses that share no option each need an instance of their own.
        let (mut apart, mut taken) = (0, Vec::new());
        for witness in self.witnesses_at[entry].iter().map(|&witness| &self.witnesses[witness]) {
            if witness.breaks.iter().any(|&broken| standings[broken] == Standing::Chosen) {
                continue;
            }
            let free = || witness.breaks.iter().filter(|&&each| standings[each] == Standing::Free);
            if free().all(|instance| !taken.contains(instance)) {
                apart += 1;
                taken.extend(free());
            }
            let count = free().count();
            if apart > room || count == 0 {
                return Some(Vec::new());
            }
            if tightest.is_none_or(|(least, _)| count < least) {
                tightest = Some((count, witness));
            }
        }
        let breaks = tightest?.1.breaks.iter().copied();
        Some(breaks.filter(|&instance| standings[instance] == Standing::Free).collect())
    }

    /// Whether the instances force the entry, if the budget tells. If not, there is a new witness.
    fn forces(&mut self, instances: &[usize], entry: usize) -> Result<Option<bool>> {
        let assumptions = [&[!self.is_true[entry]], &self.inquiry.switches(instances)[..]].concat();
        self.inquiry.steer(&self.bearings);
        let escapes = self.inquiry.test(&assumptions, TEST_BUDGET)?;
        if escapes == Some(true) {
            let witness = self.witness()?;
            let is_excluded = witness.breaks.iter().any(|broken| instances.contains(broken));
            if is_excluded || !witness.differs.contains(&entry) {
                return Err(disagreement());
            }
            witness.differs.iter().for_each(|&at| self.witnesses_at[at].push(self.witnesses.len()));
            self.witnesses.push(witness);
        }
        Ok(escapes.map(|escapes| !escapes))
    }

    /// Where the engine is.
    fn witness(&self) -> Result<Witness> {
        let (values, model) = (self.inquiry.assignment()?, &self.inquiry.solver.model);
        let instances = model.broken(&values).filter_map(|constraint| constraint.instance);
        let mut breaks: Vec<usize> = instances.map(|instance| instance as usize).collect();
        breaks.dedup();
        let falls_short = model.objective.zip(self.best).is_some_and(|(objective, best)| {
            let value = values.value(objective.term);
            if objective.is_maximized { value < best } else { value > best }
        });
        breaks.extend(falls_short.then_some(model.instances.len()));
        let differs = self.truth.iter().filter(|&&(entry, code)| self.inquiry.code(entry) != code);
        Ok(Witness { differs: differs.map(|known| known.0).collect(), breaks })
    }

    /// The best of a few reasons that have no instance to spare.
    fn any_reason(&mut self, open: &[usize]) -> Result<(usize, Vec<usize>)> {
        let switches = self.inquiry.solver.lowered.switches.clone();
        let mut likely = open.to_vec();
        likely.sort_by_key(|&entry| self.floors[entry]);
        let (mut proofs, mut budget) = (Vec::new(), Budget(TEST_BUDGET.0 / 10));
        while proofs.is_empty() {
            for &entry in likely.iter().step_by(likely.len().div_ceil(PROOFS)) {
                let assumptions = [&[!self.is_true[entry]], &switches[..]].concat();
                match self.inquiry.test(&assumptions, budget)? {
                    Some(true) => return Err(disagreement()),
                    Some(false) => {
                        let mut instances = Vec::from_iter(0..switches.len());
                        self.inquiry.keep_core(&mut instances, &switches);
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
            (self.inquiry.solver.lowered.switches.clone(), !self.is_true[entry]);
        self.inquiry.steer(&self.bearings);
        self.inquiry
            .shrink(&[denial], (instances, &switches), TEST_BUDGET, Afterwards::Reused)
            .map(drop)
    }

    fn test_cost(&self) -> usize {
        self.inquiry.solver.model.nodes.len() + self.bearings.len()
    }
}

/// An engine with a switch for each instance, and one more for an objective reaching its `best`.
pub fn switched(context: &Context, model: &Arc<Model>, best: Option<i64>) -> Result<Inquiry> {
    let mut inquiry = Inquiry::new(context, model, Instances::Switched)?;
    if let Some((gain, best)) = inquiry.solver.gain().zip(best) {
        let engine = inquiry.engine();
        let (switch, is_reached) = (engine.new_lit(), engine.order_lit(gain, gain.image(best)));
        engine.add_clause([!switch, is_reached]);
        inquiry.solver.lowered.switches.push(switch);
    }
    Ok(inquiry)
}
