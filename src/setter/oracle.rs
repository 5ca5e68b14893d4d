//! An incremental solver, queried about entries and rule instances under assumptions.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::{Code, Entries, Known};
use super::{Context, internal, stopped};
use crate::diagnostic::Result;
use crate::engine::{Budget, Engine, Lit, Outcome};
use crate::lower::{Encoding, Instances};
use crate::model::{Assignment, Constraint, Model, Node, Role};
use crate::solve::Optimum;
use crate::solve::Solver;
use crate::value::{Condition, NodeId};

/// Core minimisation ends once this many tests have run out of budget.
const MOST_UNDECIDED: usize = 4;

pub struct Oracle {
    pub solver: Solver,
    pub entries: Arc<Entries>,
    /// By entry, one for each of its nodes.
    encodings: Vec<[Encoding; 3]>,
    context: Context,
}

/// Whether the oracle is queried again after a core is minimised. If not, each decision about an
/// assumption becomes a unit clause, which is faster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reuse {
    Yes,
    No,
}

/// Which entries each condition reads. It ignores what only the types of the unknowns tie together.
pub struct Scopes {
    model: Arc<Model>,
    entries_at: FxHashMap<NodeId, Vec<usize>>,
    /// By rule instance.
    conditions: Vec<Vec<Condition>>,
}

impl Oracle {
    pub fn new(context: &Context, model: &Arc<Model>, instances: Instances) -> Result<Oracle> {
        let entries = Arc::new(Entries::of(model));
        let (model, proxies) = with_proxies(model, &entries);
        context.poll()?;
        let solver = Solver::new(model, instances, context.control.clone()).ok_or_else(stopped)?;
        let encoding = |node: NodeId| {
            let (unknowns, node) = (&solver.lowered.unknowns, *proxies.get(&node).unwrap_or(&node));
            match unknowns.binary_search_by_key(&node, |unknown| unknown.0) {
                Ok(position) => unknowns[position].1,
                Err(_) => Encoding::Constant(solver.model.bounds[node.index()].0),
            }
        };
        let encodings = entries.iter().map(|entry| entry.nodes().map(encoding)).collect();
        Ok(Oracle { solver, entries, encodings, context: context.clone() })
    }

    pub fn engine(&mut self) -> &mut Engine {
        self.solver.engine()
    }

    /// Whether there is a solution under the assumptions, or `None` if the budget runs out.
    pub fn test(&mut self, assumptions: &[Lit], budget: Budget) -> Result<Option<bool>> {
        self.context.poll()?;
        match self.solver.solve(assumptions, budget) {
            Outcome::Solved => Ok(Some(true)),
            Outcome::Exhausted => Ok(Some(false)),
            Outcome::OutOfBudget => Ok(None),
            Outcome::Stopped => Err(stopped()),
        }
    }

    /// Goes on from a solution to another that has not been seen, if there is one.
    pub fn next_solution(&mut self) -> Result<bool> {
        match self.solver.resume(Budget::UNLIMITED) {
            Outcome::Solved => Ok(true),
            Outcome::Exhausted => Ok(false),
            Outcome::OutOfBudget | Outcome::Stopped => Err(stopped()),
        }
    }

    pub fn holds(&mut self, assumptions: &[Lit]) -> Result<bool> {
        Ok(self.test(assumptions, Budget::UNLIMITED)? == Some(true))
    }

    /// Propagates the assumptions, with no search, and says whether they survive it. If they do,
    /// whatever the engine holds true follows from them.
    pub fn propagates(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.holds(&[assumptions, &[Lit::FALSE]].concat())?;
        Ok(self.engine().core() == [Lit::FALSE] && !assumptions.contains(&Lit::FALSE))
    }

    /// The solution that the engine is at, once it has passed the checker.
    pub fn solution(&self) -> Result<Assignment> {
        self.solver.solution().map_err(internal)?.ok_or_else(stopped)
    }

    /// The engine's current assignment, which may break rule instances that are switched off.
    pub fn assignment(&self) -> Result<Assignment> {
        self.solver.assignment().map_err(internal)?.ok_or_else(stopped)
    }

    /// A solution. With an objective it is a best one, and from now on no other counts.
    pub fn solve(&mut self) -> Result<Option<Assignment>> {
        let Some(gain) = self.solver.gain() else {
            return if self.holds(&[])? { self.solution().map(Some) } else { Ok(None) };
        };
        match self.solver.optimize(gain).map_err(internal)? {
            Optimum::Proved(best) => Ok(Some(best.solution)),
            Optimum::NoSolution => Ok(None),
            Optimum::Stopped(_) => Err(stopped()),
        }
    }

    /// The value of an entry in the solution that the engine is at.
    pub fn code(&self, entry: usize) -> Code {
        self.encodings[entry].map(|encoding| self.solver.read(encoding))
    }

    /// Whether the engine has left an entry only one value.
    pub fn is_fixed(&self, entry: usize) -> bool {
        let engine = &self.solver.lowered.engine;
        self.encodings[entry].iter().all(|&encoding| match encoding {
            Encoding::Lit(lit) => !engine.is_open(lit),
            Encoding::Int(x) => engine.fixed(x).is_some(),
            Encoding::Constant(_) => true,
        })
    }

    pub fn encodings(&self, entry: usize) -> [Encoding; 3] {
        self.encodings[entry]
    }

    /// Literals that are all true exactly when the entry has the value.
    pub fn parts(&mut self, (entry, code): Known) -> [Lit; 3] {
        let encodings = self.encodings[entry];
        std::array::from_fn(|part| self.solver.has_value(encodings[part], code[part]))
    }

    /// A literal that is true exactly when the entry has the value.
    pub fn is(&mut self, known: Known) -> Lit {
        match self.parts(known) {
            [only, Lit::TRUE, Lit::TRUE] => only,
            parts => {
                let engine = self.engine();
                let all = engine.new_lit();
                parts.into_iter().for_each(|part| engine.add_clause([!all, part]));
                engine.add_clause(parts.into_iter().map(|part| !part).chain([all]));
                all
            }
        }
    }

    pub fn are(&mut self, known: &[Known]) -> Vec<Lit> {
        known.iter().map(|&known| self.is(known)).collect()
    }

    /// Fixes the entries to their values permanently.
    pub fn fix(&mut self, known: &[Known]) {
        for lit in self.are(known) {
            self.engine().add_clause([lit]);
        }
    }

    /// A literal that, if assumed, makes at least one of the entries differ from its value.
    pub fn differs(&mut self, known: &[Known]) -> Lit {
        let (same, differs) = (self.are(known), self.engine().new_lit());
        self.engine().add_clause(same.into_iter().map(|lit| !lit).chain([!differs]));
        differs
    }

    /// The solution that the engine is at, for [`Oracle::set_phases`].
    pub fn phases(&self) -> Vec<Lit> {
        self.solver.lowered.engine.trail().to_vec()
    }

    /// Makes the next search start from these values.
    pub fn set_phases(&mut self, phases: &[Lit]) {
        let engine = self.engine();
        engine.return_to_root();
        phases.iter().for_each(|&lit| engine.prefer(lit));
    }

    pub fn switches(&self, instances: &[usize]) -> Vec<Lit> {
        instances.iter().map(|&instance| self.solver.lowered.switches[instance]).collect()
    }

    /// After an unsatisfiable query, keeps the items whose assumption, `lits[item]`, is in the core.
    pub fn keep_core(&self, items: &mut Vec<usize>, lits: &[Lit]) {
        let mut core: FxHashSet<Lit> = self.solver.lowered.engine.core().iter().copied().collect();
        items.retain(|&item| core.remove(&lits[item]));
    }

    /// Deletion-based minimisation of `items`, which are unsatisfiable with `background`. It returns
    /// the items that stay only because their tests ran out of budget, or were never run. If it is
    /// stopped, `items` is still a core.
    pub fn shrink(
        &mut self,
        background: &[Lit],
        (items, lits): (&mut Vec<usize>, &[Lit]),
        budget: Budget,
        reuse: Reuse,
    ) -> Result<Vec<usize>> {
        let mut undecided = Vec::new();
        let (mut needed, mut untested) = (Vec::new(), items.clone());
        while undecided.len() < MOST_UNDECIDED
            && let Some(item) = untested.pop()
        {
            let kept = if reuse == Reuse::Yes { &needed[..] } else { &[] };
            let assumed = kept.iter().chain(&untested).map(|&item: &usize| lits[item]);
            let assumptions: Vec<Lit> = background.iter().copied().chain(assumed).collect();
            self.set_phases(&[!lits[item]]);
            let holds = self.test(&assumptions, budget)?;
            undecided.extend(holds.is_none().then_some(item));
            let settled = if holds == Some(false) {
                let before = untested.clone();
                self.keep_core(&mut untested, lits);
                *items = [&needed[..], &untested].concat();
                let kept: FxHashSet<usize> = untested.iter().copied().collect();
                let dropped = before.into_iter().filter(|item| !kept.contains(item)).chain([item]);
                dropped.map(|item| !lits[item]).collect()
            } else {
                needed.push(item);
                vec![lits[item]]
            };
            match reuse {
                Reuse::Yes => self.set_phases(&settled),
                Reuse::No => {
                    settled.into_iter().for_each(|lit| self.engine().add_clause([lit]));
                }
            }
        }
        items.sort_unstable();
        Ok([untested, undecided].concat())
    }

    /// A minimal unsatisfiable subset of the items, whose assumptions are `lits[item]`, or `None` if
    /// they can all hold with `background`.
    pub fn minimal_core(
        &mut self,
        background: &[Lit],
        (items, lits): (&[usize], &[Lit]),
        budget: Budget,
    ) -> Result<Option<Vec<usize>>> {
        let assumed = items.iter().map(|&item| lits[item]);
        if self.holds(&background.iter().copied().chain(assumed).collect::<Vec<_>>())? {
            return Ok(None);
        }
        let mut core = items.to_vec();
        self.keep_core(&mut core, lits);
        self.shrink(background, (&mut core, lits), budget, Reuse::Yes)?;
        Ok(Some(core))
    }

    /// A minimal set of the known entries that contradicts `background`, if there is one. The entries
    /// in `scope` are tried first.
    pub fn conflicting_entries(
        &mut self,
        background: &[Lit],
        known: &[Known],
        scope: &[usize],
        budget: Budget,
    ) -> Result<Option<Vec<Known>>> {
        let near: Vec<Known> =
            known.iter().copied().filter(|known| scope.binary_search(&known.0).is_ok()).collect();
        let widenings = [Some(&near[..]).filter(|near| near.len() < known.len()), Some(known)];
        for suspects in widenings.into_iter().flatten() {
            let (items, lits) = (Vec::from_iter(0..suspects.len()), self.are(suspects));
            if let Some(blamed) = self.minimal_core(background, (&items, &lits), budget)? {
                return Ok(Some(blamed.into_iter().map(|item| suspects[item]).collect()));
            }
        }
        Ok(None)
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        self.context.record(self.solver.statistics());
    }
}

impl Scopes {
    pub fn new(model: &Arc<Model>, entries: &Entries) -> Scopes {
        let mut entries_at = FxHashMap::<NodeId, Vec<usize>>::default();
        for (index, entry) in entries.iter().enumerate() {
            for node in entry.nodes().into_iter().filter(|&node| node != Condition::TRUE.node()) {
                entries_at.entry(node).or_default().push(index);
            }
        }
        let mut conditions = vec![Vec::new(); model.instances.len()];
        for Constraint { condition, instance } in &model.constraints {
            instance.iter().for_each(|&instance| conditions[instance as usize].push(*condition));
        }
        Scopes { model: Arc::clone(model), entries_at, conditions }
    }

    /// The entries that are this node, or have it as a part.
    pub fn at(&self, node: NodeId) -> &[usize] {
        self.entries_at.get(&node).map_or(&[], Vec::as_slice)
    }

    /// The entries that some rule instances read, ascending.
    pub fn of(&self, instances: &[usize]) -> Vec<usize> {
        let conditions = instances.iter().filter_map(|&each| self.conditions.get(each)).flatten();
        let mut pending: Vec<NodeId> = conditions.map(|condition| condition.node()).collect();
        let (mut seen, mut entries) = (FxHashSet::default(), Vec::new());
        while let Some(node) = pending.pop() {
            if seen.insert(node) {
                entries.extend(self.at(node));
                self.model.node(node).operands(&mut |operand| pending.push(operand));
            }
        }
        entries.sort_unstable();
        entries.dedup();
        entries
    }
}

/// The model with a helper that equals each entry that is not an unknown itself, so that lowering
/// gives it a literal, and those helpers by the nodes that they stand for.
fn with_proxies(model: &Arc<Model>, entries: &Entries) -> (Arc<Model>, FxHashMap<NodeId, NodeId>) {
    let (mut extended, mut proxies) = (Arc::clone(model), FxHashMap::default());
    for node in entries.iter().flat_map(|entry| entry.nodes()) {
        let (min, max) = model.bounds[node.index()];
        if min == max || model.node(node).role().is_some() || proxies.contains_key(&node) {
            continue;
        }
        let model = Arc::make_mut(&mut extended);
        let [helper, same] = [0, 1].map(|offset| NodeId(model.nodes.len() as u32 + offset));
        let tie = Node::Same(Condition::new(node), Condition::new(helper));
        model.nodes.extend([Node::UnknownBool(Role::Helper), tie]);
        model.bounds.extend([(0, 1); 2]);
        model.constraints.push(Constraint { condition: Condition::new(same), instance: None });
        proxies.insert(node, helper);
    }
    (extended, proxies)
}
