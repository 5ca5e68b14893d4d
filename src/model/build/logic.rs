//! Conditions: connectives, and tests of one term.

use super::Builder;
use crate::model::Node;
use crate::value::{Condition, Domain, Term};

/// A conjunction this short is merged into one that holds it. A longer one is worth sharing.
const MERGED_CONJUNCTS: usize = 4;

impl Builder {
    pub fn all(&mut self, conditions: impl IntoIterator<Item = Condition>) -> Condition {
        let mut parts = std::mem::take(&mut self.scratch);
        parts.clear();
        for condition in conditions {
            match self.node(condition.node()) {
                _ if condition == Condition::TRUE => {}
                Node::All(inner) if !condition.is_negated() && inner.len() <= MERGED_CONJUNCTS => {
                    parts.extend_from_slice(inner);
                }
                _ => parts.push(condition),
            }
        }
        parts.sort_unstable();
        parts.dedup();
        let result = match parts[..] {
            [] => Condition::TRUE,
            [only] | [only @ Condition::FALSE, ..] => only,
            _ if parts.windows(2).any(|pair| pair[0] == !pair[1]) => Condition::FALSE,
            _ => self.condition(Node::All(parts.as_slice().into())),
        };
        self.scratch = parts;
        result
    }

    pub fn any(&mut self, conditions: impl IntoIterator<Item = Condition>) -> Condition {
        !self.all(conditions.into_iter().map(|condition| !condition))
    }

    pub fn and(&mut self, a: Condition, b: Condition) -> Condition {
        match (a, b) {
            (Condition::TRUE, other) | (other, Condition::TRUE) => other,
            _ => self.all([a, b]),
        }
    }

    pub fn or(&mut self, a: Condition, b: Condition) -> Condition {
        !self.and(!a, !b)
    }

    pub fn implies(&mut self, premise: Condition, conclusion: Condition) -> Condition {
        self.or(!premise, conclusion)
    }

    pub fn same(&mut self, a: Condition, b: Condition) -> Condition {
        let is_negated = a.is_negated() != b.is_negated();
        let [a, b] = [a.node().min(b.node()), a.node().max(b.node())].map(Condition::new);
        let same = match a {
            _ if a == b => Condition::TRUE,
            Condition::TRUE => b,
            _ => self.condition(Node::Same(a, b)),
        };
        same.negated_if(is_negated)
    }

    pub fn if_else(&mut self, test: Condition, then: Condition, otherwise: Condition) -> Condition {
        match (then, otherwise) {
            _ if then == otherwise => then,
            _ if then == !otherwise => self.same(test, then),
            (Condition::FALSE, _) => self.and(!test, otherwise),
            (_, Condition::FALSE) => self.and(test, then),
            _ => {
                let branches = [self.implies(test, then), self.implies(!test, otherwise)];
                self.all(branches)
            }
        }
    }

    /// Marks a condition as having helpers of its own.
    pub fn helped(&mut self, condition: Condition) -> Condition {
        if condition.known().is_some() {
            condition
        } else {
            self.condition(Node::Helped(condition))
        }
    }

    pub fn equals(&mut self, term: Term, value: i64) -> Condition {
        let (min, max) = self.bounds(term);
        match self.node(term.node()) {
            _ if value < min || value > max => Condition::FALSE,
            _ if min == max => Condition::TRUE,
            Node::UnknownInt(_, domain) if !domain.contains(value) => Condition::FALSE,
            _ if let Some(sole) = self.as_indicator(term) => sole.negated_if(value == 0),
            Node::Lookup(..) => self.within(term, &Domain::range(value, value)),
            Node::Linear(_) => self.linear_equals(term, value),
            _ => self.plain_equals(term, value),
        }
    }

    pub fn at_most(&mut self, term: Term, limit: i64) -> Condition {
        let (min, max) = self.bounds(term);
        match self.node(term.node()) {
            _ if limit < min => Condition::FALSE,
            _ if limit >= max => Condition::TRUE,
            _ if let Some(sole) = self.as_indicator(term) => !sole,
            Node::Linear(_) => self.linear_at_most(term, limit),
            _ => self.condition(Node::AtMost(term, limit)),
        }
    }

    pub fn at_least(&mut self, term: Term, limit: i64) -> Condition {
        limit.checked_sub(1).map_or(Condition::TRUE, |below| !self.at_most(term, below))
    }

    pub fn within(&mut self, term: Term, allowed: &Domain) -> Condition {
        if let Node::Lookup(index, table) = self.node(term.node()) {
            let fitting = (0..).zip(table).filter(|&(_, &value)| allowed.contains(value));
            return self
                .within(*index, &Domain::from_values(fitting.map(|(position, _)| position)));
        }
        let possible = self.domain(term);
        let inside = possible.intersection(allowed);
        let outside = possible.intersection(&allowed.complement());
        match (inside.bounds(), outside.bounds()) {
            (None, _) => Condition::FALSE,
            (_, None) => Condition::TRUE,
            (Some((min, max)), _) if min == max => self.equals(term, min),
            (_, Some((min, max))) if min == max => !self.equals(term, min),
            (Some((_, max)), Some((first_outside, _))) if max < first_outside => {
                self.at_most(term, max)
            }
            (Some((min, _)), Some((_, last_outside))) if min > last_outside => {
                self.at_least(term, min)
            }
            _ => self.condition(Node::Within(term, inside)),
        }
    }

    /// For a value within the term's bounds. With only two values, one test serves for both.
    pub(super) fn plain_equals(&mut self, term: Term, value: i64) -> Condition {
        let (min, max) = self.bounds(term);
        let is_unknown = self.node(term.node()).role().is_some();
        if is_unknown && min + 1 == max {
            return self.condition(Node::AtMost(term, min)).negated_if(value == max);
        }
        self.condition(Node::Equals(term, value))
    }
}
