//! Conflict analysis: the first-UIP clause, its minimisation, and cores of assumptions.
//!
//! A lazy reason is asked for only here, and is then kept for as long as its literal stands.

use std::collections::BinaryHeap;

use super::clauses::{Clauses, Quality};
use super::memory::Census;
use super::store::{Origin, Reason};
use super::tuning::{LONGEST_REASON_BUMPED, MOST_RECORD_BYTES};
use super::{Engine, Lit, Store, Var};

#[derive(Default)]
pub(super) struct Analysis {
    /// The false literals of the conflict.
    pub conflict: Vec<Lit>,
    /// The clause being learnt. Its first literal is the one to assert, and its second the latest
    /// of the others.
    pub learnt: Vec<Lit>,
    marks: Vec<Mark>,
    marked: Vec<Var>,
    /// The trail positions that are left to resolve in the block that is being shrunk.
    block: BinaryHeap<u32>,
    /// By level: when it was last counted for glue.
    level_stamps: Vec<u64>,
    stamp: u64,
    stack: Vec<(Lit, usize)>,
    explanation: Vec<Lit>,
    /// The literals up to this level are left out: those of the root, or those of the goal as well.
    ground: u32,
    /// By side: its highest bound in the clause being learnt, while that is looked for.
    strongest: Vec<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or resolved away.
    Seen,
    /// Implied by the clause's other literals.
    Redundant,
    /// Known not to be.
    Needed,
}

impl Engine {
    /// Spells out the conflict that propagation met, and returns the level at which it arose.
    pub(super) fn collect_conflict(&mut self) -> u32 {
        if self.at_root() {
            return 0;
        }
        let (lit, reason) = self.store.failure;
        let level = self.level();
        let reason = self.spell_out(reason, level, None);
        let Engine { store, clauses, analysis, .. } = self;
        analysis.conflict.clear();
        analysis.conflict.push(lit);
        analysis.conflict.extend_from_slice(antecedents(&reason, level, store, clauses));
        analysis.note_use(reason, store, clauses);
        analysis.conflict.iter().map(|&lit| store.origin(lit).level).max().unwrap_or(0)
    }

    /// Derives the clause to learn from a conflict on the current level, and returns its glue.
    /// `None` if the stop signal came, since explanations can take long.
    pub(super) fn analyze(&mut self) -> Option<u32> {
        let goal = self.goal();
        if self.resolve_to_first_uip(goal.is_some()).is_none() || self.minimize().is_none() {
            self.analysis.clear_marks();
            return None;
        }
        self.shrink();
        self.drop_weaker_bounds();
        if self.analysis.learnt.len() <= LONGEST_REASON_BUMPED {
            self.bump_reasons();
        }
        let Engine { store, analysis, .. } = self;
        analysis.clear_marks();
        let learnt = &mut analysis.learnt;
        learnt.extend(goal.filter(|_| analysis.ground > 0).map(|goal| !goal));
        if let Some(latest) = (1..learnt.len()).max_by_key(|&i| store.origin(learnt[i]).level) {
            learnt.swap(1, latest);
        }
        let learnt = std::mem::take(learnt);
        let glue = analysis.glue(&learnt, store);
        analysis.learnt = learnt;
        Some(glue)
    }

    /// The assumptions that make the assumption `failed` false, and itself. `None` if the stop
    /// signal came.
    pub(super) fn core_of(&mut self, failed: Lit) -> Option<Vec<Lit>> {
        let mut core = vec![failed];
        let mut pending = vec![failed];
        while let Some(lit) = pending.pop() {
            if self.origin(lit).level == 0 || !self.analysis.visit(lit.var()) {
                continue;
            }
            if self.origin(lit).reason == Reason::Decision {
                core.push(!lit);
            } else if self.ensure_explained(lit).is_some() {
                pending.extend_from_slice(self.explained(lit));
            } else {
                self.analysis.clear_marks();
                return None;
            }
        }
        self.analysis.clear_marks();
        Some(core)
    }

    /// The false literals that made `lit`'s variable take its value.
    pub(super) fn explained(&mut self, lit: Lit) -> &[Lit] {
        self.ensure_explained(lit);
        let origin = self.store.origin(lit);
        antecedents(&origin.reason, origin.level, &self.store, &self.clauses)
    }

    fn resolve_to_first_uip(&mut self, has_goal: bool) -> Option<()> {
        let level = self.level();
        self.analysis.ground = 0;
        self.analysis.learnt.clear();
        self.analysis.learnt.push(Lit::FALSE);
        let conflict = std::mem::take(&mut self.analysis.conflict);
        let mut unresolved = 0;
        let mut position = self.store.trail.len();
        let mut pivot = None;
        loop {
            let Engine { store, clauses, analysis, order, .. } = self;
            let lits = match pivot {
                None => &conflict,
                Some(pivot) => antecedents(&store.origin(pivot).reason, level, store, clauses),
            };
            for &lit in lits {
                let lit_level = store.origin(lit).level;
                if has_goal && lit_level == 1 {
                    analysis.ground = 1;
                } else if lit_level > 0 && analysis.visit(lit.var()) {
                    order.bump(lit.var());
                    if lit_level == level {
                        unresolved += 1;
                    } else {
                        analysis.learnt.push(lit);
                    }
                }
            }
            let is_seen = |lit: &Lit| analysis.marks[lit.var().index()] == Mark::Seen;
            position =
                store.trail[..position].iter().rposition(is_seen).expect("one is unresolved");
            let lit = store.trail[position];
            unresolved -= 1;
            if unresolved == 0 {
                analysis.learnt[0] = !lit;
                analysis.conflict = conflict;
                return Some(());
            }
            analysis.note_use(store.origin(lit).reason, store, clauses);
            self.ensure_explained(lit)?;
            pivot = Some(lit);
        }
    }

    /// Drops the literals that the others imply (Sörensson and Biere, "Minimizing learned clauses").
    fn minimize(&mut self) -> Option<()> {
        let mut learnt = std::mem::take(&mut self.analysis.learnt);
        // This stamps the clause's levels. Nothing on another level can be implied by the clause.
        self.analysis.glue(&learnt[1..], &self.store);
        let asserted = learnt[0];
        learnt.retain(|&lit| {
            lit == asserted || self.store.meter.is_stopped() || !self.is_redundant(lit)
        });
        self.analysis.learnt = learnt;
        (!self.store.meter.is_stopped()).then_some(())
    }

    /// Replaces the literals of each level by one that implies them all by binary clauses
    /// (compare Fleury and Biere, "Efficient all-UIP learned clause minimization").
    fn shrink(&mut self) {
        let mut learnt = std::mem::take(&mut self.analysis.learnt);
        learnt[1..].sort_unstable_by_key(|&lit| self.position(lit));
        let (mut start, mut kept) = (1, 1);
        while let Some(&first) = learnt.get(start) {
            let level = self.origin(first).level;
            let size = learnt[start..].partition_point(|&lit| self.origin(lit).level == level);
            let block = start..start + size;
            if size > 1
                && let Some(uip) = self.block_uip(&learnt[block.clone()], level)
            {
                learnt[kept] = !uip;
                kept += 1;
            } else {
                learnt.copy_within(block, kept);
                kept += size;
            }
            start += size;
        }
        learnt.truncate(kept);
        self.analysis.learnt = learnt;
    }

    fn block_uip(&mut self, lits: &[Lit], level: u32) -> Option<Lit> {
        let (store, block) = (&self.store, &mut self.analysis.block);
        block.clear();
        block.extend(lits.iter().map(|&lit| store.position(lit)));
        loop {
            let latest = block.pop()?;
            while block.peek() == Some(&latest) {
                block.pop();
            }
            let lit = store.trail[latest as usize];
            match store.origin(lit).reason {
                _ if block.is_empty() => return Some(lit),
                Reason::Binary(cause) if store.origin(cause).level == level => {
                    block.push(store.position(cause))
                }
                _ => return None,
            }
        }
    }

    /// Drops each bound that a higher one on the same side implies, whichever was drawn first.
    fn drop_weaker_bounds(&mut self) {
        let (integers, Analysis { learnt, strongest, .. }) =
            (&self.store.integers, &mut self.analysis);
        let bound = |lit: Lit| integers.node_of(!lit).map(|node| integers.node(node));
        strongest.resize(integers.bounds.len(), i64::MIN);
        for node in learnt.iter().filter_map(|&lit| bound(lit)) {
            strongest[node.side.index()] = node.bound.max(strongest[node.side.index()]);
        }
        let asserted = learnt[0];
        learnt.retain(|&lit| {
            lit == asserted
                || bound(lit).is_none_or(|node| node.bound == strongest[node.side.index()])
        });
        for node in learnt.iter().filter_map(|&lit| bound(lit)) {
            strongest[node.side.index()] = i64::MIN;
        }
    }

    /// Also bumps what lies just behind the clause (Liang and others, "Learning rate based
    /// branching").
    fn bump_reasons(&mut self) {
        let Engine { store, clauses, analysis, order, .. } = self;
        for place in 1..analysis.learnt.len() {
            // Minimisation has spelled out those reasons that it could afford.
            let Origin { level, reason, .. } = store.origin(analysis.learnt[place]);
            if *reason == Reason::Decision || reason.is_lazy() {
                continue;
            }
            for &lit in antecedents(reason, *level, store, clauses) {
                if store.origin(lit).level > analysis.ground
                    && analysis.marks[lit.var().index()] != Mark::Seen
                {
                    analysis.settle(lit.var(), Mark::Seen);
                    analysis.marks[lit.var().index()] = Mark::Seen;
                    order.bump(lit.var());
                }
            }
        }
    }

    fn is_redundant(&mut self, lit: Lit) -> bool {
        if self.origin(lit).reason == Reason::Decision {
            return false;
        }
        self.analysis.stack.push((lit, 0));
        while let Some((current, done)) = self.analysis.stack.pop() {
            if self.is_too_costly(current) || self.ensure_explained(current).is_none() {
                self.analysis.stack.clear();
                return false;
            }
            let Engine { store, clauses, analysis, .. } = self;
            let origin = store.origin(current);
            let lits = antecedents(&origin.reason, origin.level, store, clauses);
            let is_unsettled = |&lit: &Lit| {
                !matches!(analysis.marks[lit.var().index()], Mark::Seen | Mark::Redundant)
                    && store.origin(lit).level > analysis.ground
            };
            let Some(skipped) = lits[done..].iter().position(is_unsettled) else {
                analysis.settle(current.var(), Mark::Redundant);
                continue;
            };
            let next = lits[done + skipped];
            let Origin { level, reason, .. } = *store.origin(next);
            analysis.stack.push((current, done + skipped + 1));
            if reason == Reason::Decision
                || analysis.marks[next.var().index()] == Mark::Needed
                || analysis.level_stamps[level as usize] != analysis.stamp
            {
                while let Some((failed, _)) = analysis.stack.pop() {
                    analysis.settle(failed.var(), Mark::Needed);
                }
                return false;
            }
            analysis.stack.push((next, 0));
        }
        true
    }

    /// Whether to do without a lazy reason that is optional. Those of n literals can take n² memory.
    #[inline]
    fn is_too_costly(&self, lit: Lit) -> bool {
        self.store.record_bytes > MOST_RECORD_BYTES && self.origin(lit).reason.is_lazy()
    }

    /// The reason is spelt out in any case, but `None` says that the stop signal has come.
    #[inline]
    fn ensure_explained(&mut self, lit: Lit) -> Option<()> {
        let Origin { level, reason, .. } = *self.origin(lit);
        if reason.is_lazy() {
            self.store.origins[lit.var().index()].reason = self.spell_out(reason, level, Some(lit));
            if self.spend(self.limits.step_work) {
                return None;
            }
        }
        Some(())
    }

    /// Turns a lazy reason into literals, recorded on `level`.
    fn spell_out(&mut self, reason: Reason, level: u32, conclusion: Option<Lit>) -> Reason {
        let Engine { store, schedule, analysis: Analysis { explanation, .. }, .. } = self;
        let past = conclusion.map_or(store.now(), |lit| store.now().before(lit));
        explanation.clear();
        let condition = match reason {
            Reason::Lazy { propagator, hint } => {
                let slot = &mut schedule.slots[propagator as usize];
                slot.propagator.explain(past, hint, explanation);
                slot.condition
            }
            Reason::AllDecisions => {
                let starts = store.levels[..level as usize].iter();
                explanation.extend(starts.map(|start| store.trail[start.trail as usize]));
                Lit::TRUE
            }
            _ => return reason,
        };
        debug_assert!(
            explanation.iter().all(|&lit| past.is_true(lit)),
            "a reason must be true before its conclusion"
        );
        Reason::Recorded(store.record_at(level, explanation, condition))
    }
}

/// The false literals of a reason that has been spelled out.
#[inline]
fn antecedents<'a>(
    reason: &'a Reason,
    level: u32,
    store: &'a Store,
    clauses: &'a Clauses,
) -> &'a [Lit] {
    match reason {
        Reason::Binary(other) => std::slice::from_ref(other),
        Reason::Clause(clause) => &clauses.lits(*clause)[1..],
        Reason::Recorded(offset) => store.recorded(level, *offset),
        Reason::Fact => &[],
        Reason::Decision | Reason::Lazy { .. } | Reason::AllDecisions => {
            unreachable!("{reason:?} has no literals")
        }
    }
}

impl Analysis {
    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.marks);
        census.table(&mut self.marked);
        census.table(&mut self.level_stamps);
        census.table(&mut self.strongest);
    }

    pub fn grow_to(&mut self, var_count: usize) {
        self.marks.resize(var_count, Mark::None);
    }

    /// Marks a variable as seen, and says whether that is new.
    #[inline]
    fn visit(&mut self, var: Var) -> bool {
        let is_new = self.marks[var.index()] == Mark::None;
        self.settle(var, Mark::Seen);
        is_new
    }

    #[inline]
    fn settle(&mut self, var: Var, mark: Mark) {
        if self.marks[var.index()] == Mark::None {
            self.marks[var.index()] = mark;
            self.marked.push(var);
        }
    }

    fn clear_marks(&mut self) {
        for var in self.marked.drain(..) {
            self.marks[var.index()] = Mark::None;
        }
    }

    /// The number of levels among assigned literals (Audemard and Simon's literal block distance).
    fn glue(&mut self, lits: &[Lit], store: &Store) -> u32 {
        self.stamp += 1;
        if self.level_stamps.len() <= store.levels.len() {
            self.level_stamps.resize(store.levels.len() + 1, 0);
        }
        let mut glue = 0;
        for &lit in lits {
            let stamp = &mut self.level_stamps[store.origin(lit).level as usize];
            glue += u32::from(std::mem::replace(stamp, self.stamp) != self.stamp);
        }
        glue
    }

    /// A learnt clause that takes part in a conflict earns a new lifetime, and perhaps a lower glue.
    #[inline]
    fn note_use(&mut self, reason: Reason, store: &Store, clauses: &mut Clauses) {
        if let Reason::Clause(clause) = reason
            && clauses.quality(clause).is_learnt()
        {
            let mut glue = clauses.quality(clause).glue;
            if glue > 2 {
                glue = glue.min(self.glue(clauses.lits(clause), store));
            }
            let fresh = Quality::fresh(glue);
            clauses.set_quality(clause, Quality { lifetime: fresh.lifetime.max(1), ..fresh });
        }
    }
}
