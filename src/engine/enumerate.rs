//! Enumeration in constant memory, projected on the answer variables.
//!
//! After a solution the decisions are rewritten, if need be, to be on answer variables only, and
//! the last one is flipped; no blocking clause is needed (Gebser, Kaufmann and Schaub, "Solution
//! enumeration for projected Boolean search problems").
//!
//! Where solutions are plentiful, learnt clauses may cost more than they prune. While `pace` finds
//! that so, each solution has some more conflicts handled by flipping alone, with first-fail branching.

use super::clauses::GroupRef;
use super::cover::CoverSearch;
use super::decide::Choice;
use super::memory::Census;
use super::propagate::Halt;
use super::tuning::{FLIPS_PER_SOLUTION, MOST_FLIPS};
use super::{Engine, IntVar, Lit, Trailed};

pub(super) struct Answers {
    lits: Vec<Lit>,
    /// The answer integers that have no value literals.
    ints: Vec<IntVar>,
    /// By variable; it ends after the last answer.
    is_answer: Vec<bool>,
    /// The exactly-one groups. Once they are sorted out, those of answers alone come first.
    pub groups: Vec<GroupRef>,
    answer_groups: Option<usize>,
    /// How many of `lits` are known to be assigned.
    assigned: Trailed<usize>,
    /// How many of `ints` are known to be fixed.
    fixed: Trailed<usize>,
    /// By integer: whether it is among `ints`. It ends after the last that is.
    is_answer_int: Vec<bool>,
    /// Choices that lead to the solution that is being left, last first.
    path: Vec<Choice>,
}

impl Answers {
    pub fn new(assigned: Trailed<usize>, fixed: Trailed<usize>) -> Answers {
        let (lits, ints, is_answer, is_answer_int, groups, path) = Default::default();
        Answers {
            lits,
            ints,
            is_answer,
            groups,
            answer_groups: None,
            assigned,
            fixed,
            is_answer_int,
            path,
        }
    }

    pub fn are_all_wide(&self) -> bool {
        self.lits.is_empty() && !self.ints.is_empty()
    }

    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.lits);
        census.table(&mut self.ints);
        census.table(&mut self.is_answer);
        census.table(&mut self.groups);
        census.table(&mut self.path);
    }

    fn contains(&self, lit: Lit) -> bool {
        self.is_answer.get(lit.var().index()).is_some_and(|&is_answer| is_answer)
    }
}

impl Engine {
    /// Makes `lit` part of the answer: solutions that differ in it are different solutions.
    ///
    /// Marking a literal that the answer determines changes no count, and lets enumeration branch
    /// on it.
    pub fn mark_answer(&mut self, lit: Lit) {
        if self.is_fact(lit) || self.is_fact(!lit) || self.answers.contains(lit) {
            return;
        }
        let (answers, index) = (&mut self.answers, lit.var().index());
        answers.is_answer.resize(answers.is_answer.len().max(index + 1), false);
        answers.is_answer[index] = true;
        answers.lits.push(lit);
        answers.answer_groups = None;
    }

    /// Makes `x` part of the answer.
    pub fn mark_answer_int(&mut self, x: IntVar) {
        if !self.has_values(x) {
            let Answers { ints, is_answer_int, .. } = &mut self.answers;
            ints.push(x);
            is_answer_int.resize(is_answer_int.len().max(x.index() + 1), false);
            is_answer_int[x.index()] = true;
        }
        self.spend(self.value_lits(x).len());
        for index in 0..self.value_lits(x).len() {
            self.mark_answer(self.value_lits(x)[index].1);
        }
    }

    /// Moves on from the current solution. If stopped, it can be called again.
    pub(super) fn leave_solution(&mut self) -> Result<(), Halt> {
        if self.answers.path.is_empty() {
            self.wake_sweep();
        }
        let assumed = self.search.assumptions.len();
        let in_order = self.swept_levels().map(|swept| swept.max(self.search.floor as usize));
        let is_misplaced = |&level: &usize| {
            in_order.is_some_and(|in_order| level >= in_order)
                || !self.is_on_answer(self.search.branches[level].choice)
        };
        if let Some(level) = (assumed..self.search.branches.len()).find(is_misplaced) {
            self.trace_path(level as u32);
            self.backtrack(level as u32);
        }
        while let Some(&choice) = self.answers.path.last() {
            // No conflict can arise on the way to a solution.
            self.propagate()?;
            self.answers.path.pop();
            if self.truth_of(choice).is_none() {
                self.enter_subproblem();
                self.decide(choice, false);
            }
        }
        if !self.note_solutions(1) {
            self.keep_pace(1);
            if !self.pace.is_learning {
                self.extend_flip_budget();
            }
        }
        self.flip(self.level());
        Ok(())
    }

    /// Allows some more conflicts without learning.
    pub(super) fn extend_flip_budget(&mut self) {
        self.search.flip_budget = (self.search.flip_budget + FLIPS_PER_SOLUTION).min(MOST_FLIPS);
    }

    /// Forgets a solution that was being left.
    pub(super) fn clear_path(&mut self) {
        self.answers.path.clear();
    }

    /// First-fail: a literal of the exactly-one group with the fewest left, or else any open answer.
    pub(super) fn pick_tightest_answer(&mut self) -> Option<Choice> {
        self.pick_from_groups().map(Choice::Lit).or_else(|| self.pick_next_answer())
    }

    /// The first open answer, in the order declared.
    pub(super) fn pick_next_answer(&mut self) -> Option<Choice> {
        let (assigned, lits) = (self.get(self.answers.assigned), &self.answers.lits);
        if let Some(skipped) = lits[assigned..].iter().position(|&lit| self.is_open(lit)) {
            self.store.set(self.answers.assigned, assigned + skipped);
            return Some(Choice::Lit(lits[assigned + skipped]));
        }
        // Bounds pass best along the order in which the integers were declared.
        let fixed = self.get(self.answers.fixed);
        let skipped = self.answers.ints[fixed..].iter().position(|&x| self.fixed(x).is_none())?;
        if skipped > 0 {
            self.store.set(self.answers.fixed, fixed + skipped);
        }
        Some(self.split(self.answers.ints[fixed + skipped]))
    }

    /// Roughly how many bits of the answer are open.
    pub(super) fn open_answer_bits(&self) -> usize {
        let width =
            |&x: &IntVar| (u64::BITS - self.max(x).abs_diff(self.min(x)).leading_zeros()) as usize;
        let lits = self.answers.lits.iter().filter(|&&lit| self.is_open(lit));
        lits.count() + self.answers.ints.iter().map(width).sum::<usize>()
    }

    fn pick_from_groups(&mut self) -> Option<Lit> {
        let count = self.answer_group_count();
        let mut best = (usize::MAX, None);
        for &group in &self.answers.groups[..count] {
            let lits = self.clauses.group(group);
            let open = lits.iter().filter(|&&lit| self.is_open(lit)).count();
            if open > 0 && open < best.0 {
                best = (open, Some(lits));
                if open <= 2 {
                    break;
                }
            }
        }
        best.1?.iter().copied().find(|&lit| self.is_open(lit))
    }

    #[inline]
    pub(super) fn answer_group_count(&mut self) -> usize {
        self.answers.answer_groups.unwrap_or_else(|| self.sort_out_groups())
    }

    fn sort_out_groups(&mut self) -> usize {
        let is_answer = |&lit: &Lit| self.answers.contains(lit) || self.is_fact(!lit);
        let (mut groups, others): (Vec<_>, Vec<_>) = self
            .answers
            .groups
            .iter()
            .partition(|&&group| self.clauses.group(group).iter().all(is_answer));
        let count = groups.len();
        if self.techniques.cover_lookahead {
            self.lookahead.cover_search = CoverSearch::new(&groups, &self.clauses, &self.store);
        }
        groups.extend(others);
        (self.answers.groups, self.answers.answer_groups) = (groups, Some(count));
        count
    }

    pub(super) fn is_on_answer(&self, choice: Choice) -> bool {
        match choice {
            Choice::Lit(lit) => self.answers.contains(lit),
            Choice::AtLeast(side, _) => {
                self.answers.is_answer_int.get(side.var().index()) == Some(&true)
            }
        }
    }

    /// Notes the answers of the current solution that were open on `level`.
    fn trace_path(&mut self, level: u32) {
        let is_sweeping = self.swept_levels().is_some();
        let Engine { store, answers: Answers { lits, ints, path, .. }, .. } = self;
        for &x in ints.iter().rev() {
            let value = store.min(x);
            path.extend([Choice::AtLeast(x.mirrored(), !value), Choice::AtLeast(x.plain(), value)]);
        }
        let later = lits.iter().rev().filter(|&&lit| store.origin(lit).level > level);
        if is_sweeping {
            return path.extend(later.map(|&lit| Choice::Lit(lit.is(store.is_true(lit)))));
        }
        // True literals are decided first, since each tends to settle many false ones.
        path.extend(
            later.clone().filter(|&&lit| store.is_false(lit)).map(|&lit| Choice::Lit(!lit)),
        );
        path.extend(later.filter(|&&lit| store.is_true(lit)).map(|&lit| Choice::Lit(lit)));
    }
}
