//! The direct checker: it works out every node from the values of the unknowns, by definition.

use rustc_hash::FxHashMap;

use super::{Constraint, Model, Node};
use crate::value::{Condition, NodeId, Term};

/// A value for every node of a model.
#[derive(Debug, Clone, Default)]
pub struct Assignment {
    pub(super) values: Vec<i64>,
    pub(super) tables: FxHashMap<NodeId, Vec<i64>>,
}

impl Assignment {
    pub fn holds(&self, condition: Condition) -> bool {
        (self.values[condition.node().index()] != 0) != condition.is_negated()
    }

    pub fn value(&self, term: Term) -> i64 {
        self.values[term.node().index()]
    }

    /// The value of any node; a condition's is 0 or 1.
    pub fn of(&self, node: NodeId) -> i64 {
        self.values[node.index()]
    }

    pub fn table(&self, node: NodeId) -> &[i64] {
        &self.tables[&node]
    }

    /// Changes one node, and none that depend on it.
    pub fn assign(&mut self, node: NodeId, value: i64) {
        self.values[node.index()] = value;
    }

    /// Works a node out again from its operands. It is no unknown, and no table.
    pub fn work_out(&mut self, model: &Model, node: NodeId) -> i64 {
        self.values[node.index()] = self.evaluate(model.node(node));
        self.of(node)
    }

    /// The value of a node that is not an unknown. Its bounds rule out overflow.
    fn evaluate(&self, node: &Node) -> i64 {
        let values =
            |terms: &[Term]| terms.iter().map(|&term| self.value(term)).collect::<Vec<_>>();
        match node {
            Node::UnknownBool(_) | Node::UnknownInt(..) => unreachable!("unknowns are assigned"),
            Node::True => 1,
            Node::All(conditions) => conditions.iter().all(|&each| self.holds(each)).into(),
            Node::Same(a, b) => (self.holds(*a) == self.holds(*b)).into(),
            Node::Equals(term, value) => (self.value(*term) == *value).into(),
            Node::AtMost(term, value) => (self.value(*term) <= *value).into(),
            Node::Within(term, domain) => domain.contains(self.value(*term)).into(),
            Node::Helped(condition) => self.holds(*condition).into(),
            Node::Constant(value) => *value,
            Node::Linear(linear) => {
                // The total fits in 64 bits, so wrapping on the way there is exact.
                let terms =
                    linear.terms.iter().map(|&(weight, t)| weight.wrapping_mul(self.value(t)));
                let counted = linear.conditions.iter().filter(|&&(_, each)| self.holds(each));
                terms
                    .chain(counted.map(|&(weight, _)| weight))
                    .fold(linear.constant, i64::wrapping_add)
            }
            Node::Subtotal(a, b) => self.value(*a) + self.value(*b),
            Node::Product(a, b) => self.value(*a) * self.value(*b),
            Node::Quotient(a, b) => floor_division(self.value(*a), self.value(*b)).0 as i64,
            Node::Remainder(a, b) => floor_division(self.value(*a), self.value(*b)).1,
            Node::Abs(term) => self.value(*term).abs(),
            Node::Min(terms) => values(terms).into_iter().fold(i64::MAX, i64::min),
            Node::Max(terms) => values(terms).into_iter().fold(i64::MIN, i64::max),
            Node::Element(index, options) => self.value(options[self.value(*index) as usize]),
            Node::Lookup(index, table) => table[self.value(*index) as usize],
            Node::Global(global) => global.meaning().evaluate(self),
        }
    }
}

impl Model {
    /// Each node at its lower bound, whether or not those agree: a start for [`Assignment::work_out`].
    pub fn lower_bounds(&self) -> Assignment {
        Assignment { values: self.bounds.iter().map(|it| it.0).collect(), ..Assignment::default() }
    }

    /// Works out every node, asking for the value of each unknown in turn (0 or 1 for a Boolean).
    /// A value outside its unknown's domain gives that unknown as the error.
    pub fn evaluate(&self, unknown: impl FnMut(NodeId) -> i64) -> Result<Assignment, NodeId> {
        self.evaluate_until(unknown, |_| false).map(|whole| whole.expect("it was never stopped"))
    }

    /// As [`Model::evaluate`], or `None` if `should_stop` says so before some node.
    pub fn evaluate_until(
        &self,
        mut unknown: impl FnMut(NodeId) -> i64,
        mut should_stop: impl FnMut(&Node) -> bool,
    ) -> Result<Option<Assignment>, NodeId> {
        let mut assignment = Assignment::default();
        assignment.values.reserve_exact(self.nodes.len());
        for (id, node) in (0..).map(NodeId).zip(&self.nodes) {
            if should_stop(node) {
                return Ok(None);
            }
            let value = match node {
                Node::UnknownBool(_) => Some(unknown(id)).filter(|value| (0..=1).contains(value)),
                Node::UnknownInt(_, domain) => Some(unknown(id)).filter(|&v| domain.contains(v)),
                Node::Global(global) => {
                    let table = global.meaning().tabulate(&assignment);
                    assignment.tables.extend(table.map(|table| (id, table)));
                    Some(assignment.evaluate(node))
                }
                _ => Some(assignment.evaluate(node)),
            };
            assignment.values.push(value.ok_or(id)?);
        }
        Ok(Some(assignment))
    }

    /// The constraints that the assignment breaks. It is a solution if there are none.
    pub fn broken(&self, assignment: &Assignment) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().filter(|constraint| !assignment.holds(constraint.condition))
    }
}

/// The quotient, rounded down, and the remainder. The divisor is not 0.
pub fn floor_division(dividend: i64, divisor: i64) -> (i128, i64) {
    if divisor > 0 {
        return (dividend.div_euclid(divisor).into(), dividend.rem_euclid(divisor));
    }
    let (dividend, divisor) = (i128::from(dividend), i128::from(divisor));
    let quotient = (dividend * divisor.signum()).div_euclid(divisor.abs());
    (quotient, (dividend - quotient * divisor) as i64)
}
