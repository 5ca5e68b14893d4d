//! Stating a problem: Boolean variables, clauses, groups, and conditions on constraints.
//!
//! All of it happens at the root, so any search in progress is abandoned.

use super::clauses::Quality;
use super::store::Reason;
use super::{Engine, Lit};

impl Engine {
    /// A new variable. Search tries it false first.
    pub fn new_lit(&mut self) -> Lit {
        self.return_to_root();
        let var = self.store.new_var();
        self.adopt_new_vars();
        self.order.admit(var);
        var.lit(true)
    }

    pub fn new_lits(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.new_lit_unless_interrupted()).collect()
    }

    pub(super) fn new_lit_unless_interrupted(&mut self) -> Lit {
        if self.is_interrupted() { Lit::FALSE } else { self.new_lit() }
    }

    /// Runs `build` so that every clause, group and propagator that it adds need hold only when
    /// `condition` does, and any enclosing condition too. Integer variables are not affected.
    pub fn under<T>(&mut self, condition: Lit, build: impl FnOnce(&mut Engine) -> T) -> T {
        let outer = self.condition;
        let both = self.conjoin_condition(condition);
        self.condition = both;
        let result = build(self);
        self.condition = outer;
        result
    }

    /// Runs `build` free of any enclosing condition: for definitions that others may share.
    pub fn always<T>(&mut self, build: impl FnOnce(&mut Engine) -> T) -> T {
        let outer = self.replace_condition(Lit::TRUE);
        let result = build(self);
        self.condition = outer;
        result
    }

    /// The literal under which constraints are being added.
    pub fn condition(&self) -> Lit {
        self.condition
    }

    /// Sets the condition outright and returns the old one, for callers that cannot use a closure.
    pub fn replace_condition(&mut self, condition: Lit) -> Lit {
        std::mem::replace(&mut self.condition, condition)
    }

    /// A literal that is true when both `inner` and the current condition are.
    pub fn conjoin_condition(&mut self, inner: Lit) -> Lit {
        self.return_to_root();
        let outer = self.condition;
        if self.is_true(outer) || self.is_false(inner) || inner == outer {
            inner
        } else if self.is_true(inner) || self.is_false(outer) {
            outer
        } else {
            let both = self.new_lit();
            self.add_clause([!inner, both]);
            both
        }
    }

    /// At least one of the literals is true. An empty clause cannot hold.
    pub fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let lits = lits.into_iter();
        if !self.is_interrupted_after(1 + lits.size_hint().0) {
            self.add_clause_as(lits, Quality::GIVEN);
        }
    }

    pub(super) fn add_clause_as(&mut self, lits: impl IntoIterator<Item = Lit>, quality: Quality) {
        self.return_to_root();
        let mut clause = std::mem::take(&mut self.scratch);
        clause.clear();
        clause.extend(lits.into_iter().chain([!self.condition]).filter(|&lit| !self.is_false(lit)));
        self.add_open_clause(&mut clause, quality);
        self.scratch = clause;
    }

    /// At most one of the literals is true. One that is listed twice must be false.
    pub fn add_at_most_one(&mut self, lits: &[Lit]) {
        self.add_group(lits, false);
    }

    /// Exactly one of the literals is true. Enumeration branches on such groups.
    pub fn add_exactly_one(&mut self, lits: &[Lit]) {
        self.add_group(lits, true);
    }

    pub(super) fn add_fact(&mut self, lit: Lit) {
        self.is_refuted |= self.store.enqueue(lit, Reason::Fact).is_err();
    }

    /// Adds a clause that has no false literal.
    fn add_open_clause(&mut self, clause: &mut Vec<Lit>, quality: Quality) {
        if clause.iter().any(|&lit| self.is_true(lit)) {
            return;
        }
        clause.sort_unstable();
        clause.dedup();
        if clause.windows(2).any(|pair| pair[0] == !pair[1]) {
            return;
        }
        match **clause {
            [] => return self.is_refuted = true,
            [fact] => return self.add_fact(fact),
            [first, second] => self.clauses.add_binary(first, second),
            _ => drop(self.clauses.add_long(clause, quality)),
        }
        self.statistics.clauses += u64::from(!quality.is_learnt());
    }

    fn add_group(&mut self, lits: &[Lit], is_exact: bool) {
        if self.is_interrupted_after(lits.len()) {
            return;
        }
        self.return_to_root();
        let mut group = std::mem::take(&mut self.group_scratch);
        group.clear();
        group.extend(lits.iter().filter(|&&lit| !self.is_false(lit)));
        if let Some(chosen) = group.iter().position(|&lit| self.is_true(lit)) {
            group.swap_remove(chosen);
            group.iter().for_each(|&other| self.add_clause([!other]));
        } else if self.is_true(self.condition) && group.is_sorted_by(|a, b| a.var() < b.var()) {
            self.add_plain_group(&group, is_exact);
        } else {
            self.add_any_group(&mut group, is_exact);
        }
        self.group_scratch = group;
    }

    /// For open literals of different variables, with no condition: the usual case.
    pub(super) fn add_plain_group(&mut self, lits: &[Lit], is_exact: bool) {
        match *lits {
            [] => return self.is_refuted |= is_exact,
            [only] if is_exact => return self.add_fact(only),
            [_] => return,
            [first, second] => {
                self.clauses.add_binary(!first, !second);
                if is_exact {
                    self.clauses.add_binary(first, second);
                }
            }
            _ => {
                let group = self.clauses.add_group(lits);
                if is_exact {
                    self.answers.groups.push(group);
                    self.clauses.add_long(lits, Quality::GIVEN);
                }
            }
        }
        self.statistics.clauses += 1 + u64::from(is_exact);
    }

    fn add_any_group(&mut self, lits: &mut [Lit], is_exact: bool) {
        lits.sort_unstable();
        if self.is_true(self.condition) && lits.is_sorted_by(|a, b| a.var() < b.var()) {
            return self.add_plain_group(lits, is_exact);
        }
        self.add_sequential_group(lits);
        if is_exact {
            self.add_clause(lits.iter().copied());
        }
    }

    /// At most one, by clauses over "one of the earlier ones is true" (Sinz, 2005).
    fn add_sequential_group(&mut self, lits: &[Lit]) {
        let Some((&first, rest)) = lits.split_first() else { return };
        let mut earlier = first;
        for (index, &lit) in rest.iter().enumerate() {
            self.add_clause([!earlier, !lit]);
            if index + 1 < rest.len() {
                let so_far = self.new_lit_unless_interrupted();
                self.always(|engine| {
                    engine.add_clause([!earlier, so_far]);
                    engine.add_clause([!lit, so_far]);
                });
                earlier = so_far;
            }
        }
    }
}
