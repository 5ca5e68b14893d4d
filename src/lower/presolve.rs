//! Presolve: works out the [`Facts`] before any variable is made.
//!
//! Demands flow down from the constraints, until they fix an unknown or narrow a domain; then
//! values flow up again. A few rounds fold the clues in, and the engine does the rest.

use super::facts::{Facts, for_each_gap};
use super::numbers;
use crate::engine::{Meter, Stop};
use crate::model::{Global, Linear, Model, Node};
use crate::value::{Condition, Domain, NodeId, Term};

const ROUNDS: usize = 3;
/// The units of work that a node counts as.
const NODE_WORK: usize = 16;
/// A factor of a known product is cut down to its divisors if it has at most this many values.
const MOST_TRIED_DIVISORS: u64 = 1 << 16;

impl<'a> Facts<'a> {
    /// `None` if the stop signal came first.
    pub(super) fn presolve(
        model: &'a Model,
        constraints: impl Iterator<Item = Condition>,
        stop: &Stop,
    ) -> Option<Self> {
        let mut facts = Facts::new(model, Meter::new(stop.clone()))?;
        constraints.for_each(|condition| facts.demand(condition));
        for _ in 0..ROUNDS {
            let mut next = 0;
            while let Some(&condition) = facts.required.get(next) {
                facts.push_down(condition);
                if facts.meter.spend(NODE_WORK) {
                    return None;
                }
                next += 1;
            }
            if facts.is_refuted || !std::mem::take(&mut facts.has_changed) {
                break;
            }
            for (id, node) in (0..).map(NodeId).zip(&model.nodes) {
                facts.pull_up(id, node);
                if facts.meter.spend(NODE_WORK) {
                    return None;
                }
            }
            facts.drop_settled();
        }
        facts.drop_settled();
        Some(facts)
    }

    fn demand(&mut self, condition: Condition) {
        if let Some(truth) = self.truth(condition) {
            self.is_refuted |= !truth;
            return;
        }
        let (id, holds) = (condition.node(), !condition.is_negated());
        if let Node::UnknownBool(_) = self.model.node(id) {
            self.bounds[id.index()] = (holds.into(), holds.into());
            self.has_changed = true;
        } else {
            self.demanded[id.index()] = Some(holds);
            self.required.push(condition);
        }
    }

    /// Forgets the demands that their operands now meet.
    fn drop_settled(&mut self) {
        let mut required = self.take_required();
        required.retain(|&condition| {
            let truth = self.derived(condition);
            self.is_refuted |= truth == Some(false);
            let is_handed_down = match self.model.node(condition.node()) {
                Node::All(_) => !condition.is_negated(),
                node => matches!(node, Node::Helped(_)),
            };
            truth.is_none() && !is_handed_down
        });
        self.required = required;
    }

    fn push_down(&mut self, condition: Condition) {
        let holds = !condition.is_negated();
        let node = self.model.node(condition.node());
        match node {
            Node::All(parts) if holds => parts.iter().for_each(|&part| self.demand(part)),
            Node::All(parts) => {
                let mut open = parts.iter().filter(|&&part| self.truth(part) != Some(true));
                if let (Some(&only), None) = (open.next(), open.next()) {
                    self.demand(!only);
                }
            }
            Node::Helped(inner) => self.demand(inner.negated_if(!holds)),
            &Node::Same(a, b) => {
                for (known, other) in [(a, b), (b, a)] {
                    if let Some(truth) = self.truth(known) {
                        self.demand(other.negated_if(truth != holds));
                    }
                }
            }
            &(Node::Equals(term, _) | Node::AtMost(term, _) | Node::Within(term, _)) => {
                for_each_gap(node, holds, |low, high| match self.model.node(term.node()) {
                    Node::Linear(linear) => self.exclude_from_sum(linear, low, high),
                    _ => self.exclude(term, low, high),
                });
                if let (&Node::Equals(_, product), true) = (node, holds && self.is_narrowed(term)) {
                    self.keep_divisors(term, product);
                }
            }
            Node::Global(global) => {
                if let (Global::Numbers(native), true) = (&**global, holds) {
                    numbers::presolve(self, native);
                }
            }
            _ => {}
        }
    }

    /// Where `low..=high` cuts off an end of a sum, demands the conditions that would overshoot.
    fn exclude_from_sum(&mut self, linear: &Linear, low: i64, high: i64) {
        if linear.conditions.is_empty() {
            return;
        }
        let (min, max) = self.sum_bounds(linear);
        let (slack, is_ceiling) = match (low <= min, high >= max) {
            (false, true) => (low.abs_diff(min) - 1, true),
            (true, false) => (max.abs_diff(high) - 1, false),
            _ => return,
        };
        for &(weight, condition) in &linear.conditions {
            if weight.unsigned_abs() > slack && self.truth(condition).is_none() {
                self.demand(condition.negated_if((weight > 0) == is_ceiling));
            }
        }
    }

    /// The factors of a product, and theirs in turn, divide it.
    fn keep_divisors(&mut self, term: Term, product: i64) {
        let mut pending = vec![term];
        // The limit only guards against a product that shares its factors many times over.
        for _ in 0..64 {
            let (Some(factor), true) = (pending.pop(), product != 0) else { return };
            if let Node::Product(a, b) = *self.model.node(factor.node()) {
                pending.extend([a, b]);
            }
            let size = product.checked_abs().unwrap_or(i64::MAX);
            if let Some(above) = size.checked_add(1) {
                self.exclude(factor, above, i64::MAX);
                self.exclude(factor, i64::MIN, -above);
            }
            if self.size(factor) <= MOST_TRIED_DIVISORS
                && !self.meter.spend(self.size(factor) as usize)
            {
                let divides = |&value: &i64| value != 0 && product.wrapping_rem(value) == 0;
                let divisors: Vec<i64> = self.values(factor).filter(divides).collect();
                let test = Node::Within(factor, Domain::from_values(divisors));
                for_each_gap(&test, true, |low, high| self.exclude(factor, low, high));
            }
        }
    }

    fn pull_up(&mut self, id: NodeId, node: &Node) {
        let of_truth = |truth: Option<bool>| truth.map_or((0, 1), |is| (is.into(), is.into()));
        let bounds = match node {
            _ if self.fixed(Term(id)).is_some() => return,
            Node::All(parts) => parts.iter().fold((1, 1), |(min, max), &part| {
                let part = of_truth(self.truth(part));
                (min & part.0, max & part.1)
            }),
            Node::Same(a, b) => of_truth(self.truth(*a).zip(self.truth(*b)).map(|(a, b)| a == b)),
            Node::Helped(inner) => of_truth(self.truth(*inner)),
            &(Node::Equals(term, _) | Node::AtMost(term, _) | Node::Within(term, _)) => {
                let is_certain = |&holds: &bool| {
                    let mut is_clear = true;
                    for_each_gap(node, holds, |low, high| is_clear &= !self.meets(term, low, high));
                    is_clear
                };
                of_truth([true, false].into_iter().find(is_certain))
            }
            Node::Linear(linear) => self.sum_bounds(linear),
            Node::Subtotal(a, b) => {
                let (a, b) = (self.bounds(*a), self.bounds(*b));
                (a.0 + b.0, a.1 + b.1)
            }
            Node::Lookup(index, table) => match self.fixed(*index) {
                Some(index) => (table[index as usize], table[index as usize]),
                None => return,
            },
            _ => return,
        };
        self.confine(Term(id), bounds);
    }

    /// They lie within the model's bounds for the sum, so wrapping on the way there is exact.
    fn sum_bounds(&self, linear: &Linear) -> (i64, i64) {
        let terms = linear.terms.iter().map(|&(weight, term)| (weight, self.bounds(term)));
        let conditions = linear.conditions.iter().map(|&(weight, condition)| {
            (weight, self.truth(condition).map_or((0, 1), |is| (is.into(), is.into())))
        });
        terms.chain(conditions).fold((linear.constant, linear.constant), |sum, (weight, part)| {
            let (a, b) = (weight * part.0, weight * part.1);
            (sum.0.wrapping_add(a.min(b)), sum.1.wrapping_add(a.max(b)))
        })
    }
}
