//! Lowers conditions, by the Plaisted-Greenbaum transformation and half reification.
//!
//! A condition that must hold gets no literal: a disjunction becomes a clause, and its last
//! compound part is required in turn, with the other parts as *guards*: literals that are added to
//! each of its clauses. One that does get a literal is tied to it only in the directions that its
//! polarity needs, unless both are cheap.

use super::facts::for_each_gap;
use super::{Lowering, Made};
use crate::engine::{IntVar, Lit};
use crate::model::Node;
use crate::stack::with_stack;
use crate::value::{Condition, NodeId, Term};

/// Guards are copied into every clause of what they guard, so more than this become one literal.
const MOST_GUARDS: usize = 4;

impl Lowering<'_> {
    /// The literal of a condition. For the operand of a native node it is exact.
    pub fn lit(&mut self, condition: Condition) -> Lit {
        let id = condition.node();
        let lit = match (self.made[id.index()], self.facts.truth(Condition::new(id))) {
            (_, Some(truth)) => Lit::from(truth),
            (Made::Lit(lit), _) => lit,
            _ if self.engine.is_interrupted() => Lit::TRUE,
            _ => {
                let lit = self.always(|lowering| lowering.define_lit(id));
                self.made[id.index()] = Made::Lit(lit);
                lit
            }
        };
        lit.is(!condition.is_negated())
    }

    pub fn lits(&mut self, conditions: impl IntoIterator<Item = Condition>) -> Vec<Lit> {
        conditions.into_iter().map(|condition| self.lit(condition)).collect()
    }

    /// A literal that is true exactly when all of `lits` are.
    pub fn all_of(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let mut open: Vec<Lit> =
            lits.into_iter().filter(|&lit| !self.engine.is_true(lit)).collect();
        open.dedup();
        match open[..] {
            _ if open.iter().any(|&lit| self.engine.is_false(lit)) => Lit::FALSE,
            [] => Lit::TRUE,
            [only] => only,
            _ if self.engine.is_interrupted() => Lit::FALSE,
            _ => self.engine.always(|engine| {
                let all = engine.new_lit();
                open.iter().for_each(|&lit| engine.add_clause([!all, lit]));
                engine.add_clause(open.iter().map(|&lit| !lit).chain([all]));
                all
            }),
        }
    }

    /// A literal that is true exactly when one or more of `lits` are.
    pub fn any_of(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all_of(lits.into_iter().map(|lit| !lit))
    }

    /// Makes a condition hold under `engine.condition()`.
    pub fn require(&mut self, condition: Condition) {
        self.with_guards(|lowering| lowering.ensure(condition));
    }

    /// Runs `build` with the engine's condition turned into a guard.
    pub(super) fn with_guards(&mut self, build: impl FnOnce(&mut Self)) {
        let condition = self.engine.condition();
        self.always(|lowering| lowering.unless(!condition, build));
    }

    /// Runs `build` with one more guard.
    pub(super) fn unless(&mut self, guard: Lit, build: impl FnOnce(&mut Self)) {
        if self.engine.is_false(guard) {
            build(self);
        } else if !self.engine.is_true(guard) {
            self.guards.push(guard);
            build(self);
            self.guards.pop();
        }
    }

    /// Runs `build` with the guards turned into the engine's condition.
    pub(super) fn with_guards_as_condition(&mut self, build: impl FnOnce(&mut Self)) {
        let guard = self.any_of(self.guards.clone());
        self.in_scope(!guard, build);
    }

    /// Adds a clause, with the guards.
    pub(super) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.engine.add_clause(lits.into_iter().chain(self.guards.iter().copied()));
    }

    /// Makes a condition hold by constraining its operands, whatever is known of the condition.
    pub(super) fn enforce(&mut self, condition: Condition) {
        let (id, holds) = (condition.node(), !condition.is_negated());
        let node = self.model.node(id);
        match node {
            _ if self.engine.is_interrupted() || self.enforce_as_pair(condition) => {}
            Node::All(parts) if holds => parts.iter().for_each(|&part| self.ensure(part)),
            Node::All(parts) => self.enforce_not_all(parts),
            Node::Helped(inner) => self.ensure(inner.negated_if(!holds)),
            &Node::Same(a, b) => self.enforce_same(a, b.negated_if(!holds)),
            &(Node::Equals(term, _) | Node::AtMost(term, _) | Node::Within(term, _)) => {
                match self.model.node(term.node()) {
                    Node::Linear(linear) if !self.deserves_variable(term) => {
                        self.enforce_linear(linear, node, holds);
                    }
                    _ => self.enforce_test(term, node, holds),
                }
            }
            Node::Global(global) => {
                self.with_guards_as_condition(|lowering| lowering.require_global(id, global, holds))
            }
            _ => unreachable!("{node:?} has a literal of its own"),
        }
    }

    /// Whether a condition says that two unknowns are equal, or opposite.
    pub(super) fn equates_unknowns(&self, condition: Condition) -> bool {
        let is_unknown = |id: NodeId| self.model.node(id).role().is_some();
        match *self.model.node(condition.node()) {
            Node::Same(a, b) => is_unknown(a.node()) && is_unknown(b.node()),
            Node::Equals(term, 0) if !condition.is_negated() => {
                match self.model.node(term.node()) {
                    Node::Linear(linear) => self.equated_unknowns(linear).is_some(),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// Makes a condition hold unless a guard does.
    fn ensure(&mut self, condition: Condition) {
        if self.is_compound(condition) {
            with_stack(|| self.enforce(condition));
        } else {
            let lit = self.lit(condition);
            self.clause([lit]);
        }
    }

    /// Whether a condition would need a new literal, which nothing else would use.
    fn is_compound(&self, condition: Condition) -> bool {
        let id = condition.node();
        let is_unshared = self.usage[id.index()].users <= 1
            && matches!(self.made[id.index()], Made::Nothing)
            && self.facts.truth(condition).is_none();
        is_unshared && !self.has_own_lit(id)
    }

    /// Whether a condition is an unknown, or a literal of an integer variable.
    fn has_own_lit(&self, id: NodeId) -> bool {
        match *self.model.node(id) {
            Node::UnknownBool(_) => true,
            Node::Equals(term, _) | Node::AtMost(term, _) => match self.model.node(term.node()) {
                Node::Linear(_) => self.deserves_variable(term),
                _ => self.pair_of(id).is_none(),
            },
            _ => false,
        }
    }

    fn enforce_not_all(&mut self, parts: &[Condition]) {
        if parts.iter().any(|&part| self.facts.truth(part) == Some(false)) {
            return;
        }
        let last = parts.iter().rposition(|&part| self.is_compound(part));
        let outer = self.guards.len();
        for (_, &part) in parts.iter().enumerate().filter(|&(place, _)| Some(place) != last) {
            let guard = self.lit(!part);
            if !self.engine.is_false(guard) {
                self.guards.push(guard);
            }
        }
        match last {
            _ if self.guards.iter().any(|&guard| self.engine.is_true(guard)) => {}
            None => self.clause([]),
            Some(last) if self.guards.len() <= MOST_GUARDS => self.ensure(!parts[last]),
            Some(last) => {
                let lit = self.lit(!parts[last]);
                self.clause([lit]);
            }
        }
        self.guards.truncate(outer);
    }

    fn enforce_same(&mut self, a: Condition, b: Condition) {
        // The later node cannot be an operand of the earlier, so it may take the earlier's literal.
        for (first, second) in [(a, b), (b, a)] {
            let is_unknown = matches!(self.model.node(second.node()), Node::UnknownBool(_));
            let is_free = |lowering: &Self| {
                matches!(lowering.made[second.node().index()], Made::Nothing)
                    && lowering.facts.truth(second).is_none()
            };
            let is_adoptable =
                is_unknown || (second == b && self.is_tied_by_enforcing(second.node()));
            if self.guards.is_empty() && is_adoptable && is_free(self) {
                let lit = self.lit(first).is(!second.is_negated());
                if is_free(self) {
                    self.made[second.node().index()] = Made::Lit(lit);
                    if !is_unknown {
                        self.tie(second.node(), lit);
                    }
                    return;
                }
            }
        }
        let (a, b) = (self.lit(a), self.lit(b));
        self.clause([!a, b]);
        self.clause([a, !b]);
    }

    fn is_tied_by_enforcing(&self, id: NodeId) -> bool {
        !self.has_own_lit(id) && !matches!(self.model.node(id), Node::Global(_))
    }

    /// Makes a test of a term come out as `holds`, through the term's variable.
    fn enforce_test(&mut self, term: Term, test: &Node, holds: bool) {
        let x = self.int(term);
        if let Node::Equals(_, value) = *test {
            let lit = self.engine.equals(x, value);
            return self.clause([lit.is(holds)]);
        }
        for_each_gap(test, holds, |low, high| self.avoid(x, low, high));
        if self.engine.has_values(x) && !self.guards.is_empty() {
            // This clause makes a guard true as soon as no allowed value is left.
            let mut allowed = self.engine.value_lits(x).to_vec();
            for_each_gap(test, holds, |low, high| {
                allowed.retain(|pair| !(low..=high).contains(&pair.0))
            });
            self.clause(allowed.iter().map(|pair| pair.1));
        }
    }

    /// Keeps `x` out of `low..=high`, unless a guard holds.
    pub(super) fn avoid(&mut self, x: IntVar, low: i64, high: i64) {
        let (min, max) = (self.engine.min(x), self.engine.max(x));
        let work = 1 + self.engine.value_lits(x).len();
        if high < min || low > max || self.engine.is_interrupted_after(work) {
        } else if self.engine.has_values(x) {
            for index in 0..self.engine.value_lits(x).len() {
                let (value, lit) = self.engine.value_lits(x)[index];
                if (low..=high).contains(&value) {
                    self.clause([!lit]);
                }
            }
        } else if self.guards.is_empty() && (low <= min) != (high >= max) {
            let (min, max) = if low <= min { (high + 1, max) } else { (min, low - 1) };
            self.engine.restrict(x, min, max);
        } else {
            let inside = [self.engine.at_least(x, low), self.engine.at_most(x, high)];
            self.clause(inside.map(|lit| !lit));
        }
    }

    fn define_lit(&mut self, id: NodeId) -> Lit {
        match self.model.node(id) {
            Node::UnknownBool(_) => return self.engine.new_lit(),
            Node::Helped(inner) => return self.lit(*inner),
            Node::All(parts) if self.pair_of(id).is_none() => {
                let parts = self.lits(parts.iter().copied());
                return self.all_of(parts);
            }
            &Node::Equals(term, value) if self.has_own_lit(id) => {
                let x = self.int(term);
                return self.engine.equals(x, value);
            }
            &Node::AtMost(term, limit) if self.has_own_lit(id) => {
                let x = self.int(term);
                return self.engine.at_most(x, limit);
            }
            Node::Global(global) => {
                if let Some(lit) = self.global_lit(id, global) {
                    return lit;
                }
            }
            _ => {}
        }
        // Search tries a new literal false first, and that should be the side that imposes no
        // constraint.
        let lit = self.engine.new_lit().is(self.usage[id.index()].polarity.positive);
        self.tie(id, lit);
        lit
    }

    /// Makes `lit` stand for a condition, in the directions that matter.
    fn tie(&mut self, id: NodeId, lit: Lit) {
        let polarity = self.usage[id.index()].polarity;
        for (is_needed, holds) in [(polarity.positive, true), (polarity.negative, false)] {
            if is_needed {
                let condition = Condition::new(id).negated_if(!holds);
                self.unless(lit.is(!holds), |lowering| lowering.enforce(condition));
            }
        }
    }
}
