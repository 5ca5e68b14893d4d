//! Tabulation: lowers a relation between two small integers, however it is written, to clauses over
//! their value literals: `abs(x - y) == 1`, or `x == 2 * y or y == 2 * x`.
//!
//! Each value must have a partner (Gent's support encoding), which is as strong as can be.

use super::Lowering;
use crate::engine::Lit;
use crate::model::Node;
use crate::propagators::Operator;
use crate::value::{Condition, NodeId, Term};

/// The most nodes that a relation may be written with.
const MOST_NODES: usize = 24;
/// The most pairs of values that are tried.
const MOST_PAIRS: u64 = 1024;

/// What a walk through a condition has met so far.
struct Walk {
    leaves: [Option<Term>; 2],
    nodes: usize,
    /// Whether some term depends on both leaves.
    is_coupled: bool,
}

impl Lowering<'_> {
    /// The two integers that a condition relates, if it is worth tabulating.
    pub(super) fn pair_of(&self, id: NodeId) -> Option<[Term; 2]> {
        match *self.model.node(id) {
            Node::All(ref parts) if parts.len() <= MOST_NODES => {}
            Node::Within(..) => {}
            // Plain linear constraints have encodings of their own.
            Node::Equals(term, _) | Node::AtMost(term, _) => match self.model.node(term.node()) {
                Node::Linear(linear) if linear.terms.iter().all(|part| self.is_leaf(part.1)) => {
                    return None;
                }
                _ if self.is_leaf(term) => return None,
                _ => {}
            },
            _ => return None,
        }
        let mut walk = Walk { leaves: [None; 2], nodes: 0, is_coupled: false };
        self.walk(id, &mut walk)?;
        let pair = [walk.leaves[0]?, walk.leaves[1]?];
        let pairs = self.facts.size(pair[0]).saturating_mul(self.facts.size(pair[1]));
        (walk.is_coupled && pairs <= MOST_PAIRS).then_some(pair)
    }

    /// Makes a condition hold, if it is such a relation.
    pub(super) fn enforce_as_pair(&mut self, condition: Condition) -> bool {
        let Some(pair) = self.pair_of(condition.node()) else { return false };
        let [xs, ys] = pair.map(|term| {
            let x = self.values(term);
            let mut lits = self.engine.value_lits(x).to_vec();
            lits.retain(|&(value, _)| self.facts.contains(term, value));
            lits
        });
        let cells =
            xs.iter().flat_map(|x| ys.iter().map(move |y| [(pair[0], x.0), (pair[1], y.0)]));
        let table: Vec<bool> = cells.map(|leaves| self.holds_at(condition, leaves)).collect();
        let forbidden = table.iter().filter(|&&is_allowed| !is_allowed).count();
        if forbidden <= 2 * xs.len().max(ys.len()) {
            for cell in (0..table.len()).filter(|&cell| !table[cell]) {
                self.clause([!xs[cell / ys.len()].1, !ys[cell % ys.len()].1]);
            }
        } else {
            self.support(&xs, &ys, |row, column| table[row * ys.len() + column]);
            self.support(&ys, &xs, |column, row| table[row * ys.len() + column]);
        }
        true
    }

    /// Each of `values` needs one of the `partners` that it is allowed.
    pub(super) fn support(
        &mut self,
        values: &[(i64, Lit)],
        partners: &[(i64, Lit)],
        is_allowed: impl Fn(usize, usize) -> bool,
    ) {
        for (place, &(_, lit)) in values.iter().enumerate() {
            let allowed = (0..partners.len()).filter(|&partner| is_allowed(place, partner));
            if allowed.clone().count() < partners.len() {
                self.clause(allowed.map(|partner| partners[partner].1).chain([!lit]));
            }
        }
    }

    fn is_leaf(&self, term: Term) -> bool {
        matches!(
            self.model.node(term.node()),
            Node::UnknownInt(..)
                | Node::Subtotal(..)
                | Node::Element(..)
                | Node::Lookup(..)
                | Node::Global(_)
        )
    }

    /// A bit for each leaf that a node depends on, or `None` if the walk has met too much.
    fn walk(&self, id: NodeId, walk: &mut Walk) -> Option<u8> {
        walk.nodes += 1;
        if walk.nodes > MOST_NODES {
            return None;
        } else if self.facts.fixed(Term(id)).is_some() {
            return Some(0);
        }
        match self.model.node(id) {
            Node::All(parts) => {
                parts.iter().try_fold(0, |all, part| Some(all | self.walk_test(*part, walk)?))
            }
            Node::Equals(term, _) | Node::AtMost(term, _) | Node::Within(term, _) => {
                let leaves = self.walk(term.node(), walk)?;
                walk.is_coupled |= leaves == 0b11;
                Some(leaves)
            }
            Node::Linear(linear) if !linear.conditions.is_empty() => None,
            _ if self.is_leaf(Term(id)) => {
                let place = walk
                    .leaves
                    .iter()
                    .position(|leaf| leaf.is_none_or(|leaf| leaf.node() == id))?;
                walk.leaves[place] = Some(Term(id));
                Some(1 << place)
            }
            node => {
                let mut leaves = Some(0);
                node.operands(&mut |operand| {
                    leaves = leaves.and_then(|all| Some(all | self.walk(operand, walk)?))
                });
                leaves
            }
        }
    }

    fn walk_test(&self, condition: Condition, walk: &mut Walk) -> Option<u8> {
        match self.model.node(condition.node()) {
            Node::All(_) | Node::Equals(..) | Node::AtMost(..) | Node::Within(..) => {
                self.walk(condition.node(), walk)
            }
            _ => None,
        }
    }

    fn holds_at(&self, condition: Condition, leaves: [(Term, i64); 2]) -> bool {
        let value = |term: &Term| self.value_at(*term, leaves);
        let holds = match self.model.node(condition.node()) {
            _ if let Some(truth) = self.facts.derived(condition) => return truth,
            Node::All(parts) => parts.iter().all(|&part| self.holds_at(part, leaves)),
            Node::Equals(term, expected) => value(term) == i128::from(*expected),
            Node::AtMost(term, limit) => value(term) <= i128::from(*limit),
            Node::Within(term, domain) => {
                i64::try_from(value(term)).is_ok_and(|v| domain.contains(v))
            }
            node => unreachable!("the walk lets no {node:?} through"),
        };
        holds != condition.is_negated()
    }

    fn value_at(&self, term: Term, leaves: [(Term, i64); 2]) -> i128 {
        let value = |term: &Term| self.value_at(*term, leaves);
        // The leaves are taken as independent, so a divisor may be 0 here though in no solution.
        let apply = |operator: Operator, a, b| operator.apply(value(a), value(b)).unwrap_or(0);
        let leaf = leaves.iter().find(|leaf| leaf.0 == term).map(|leaf| leaf.1);
        match self.model.node(term.node()) {
            _ if let Some(known) = leaf.or(self.facts.fixed(term)) => known.into(),
            Node::Linear(linear) => {
                let parts =
                    linear.terms.iter().map(|(weight, term)| i128::from(*weight) * value(term));
                parts.sum::<i128>() + i128::from(linear.constant)
            }
            Node::Product(a, b) => apply(Operator::Product, a, b),
            Node::Quotient(a, b) => apply(Operator::Quotient, a, b),
            Node::Remainder(a, b) => apply(Operator::Remainder, a, b),
            Node::Abs(term) => value(term).abs(),
            Node::Min(terms) => terms.iter().map(value).fold(i128::MAX, i128::min),
            Node::Max(terms) => terms.iter().map(value).fold(i128::MIN, i128::max),
            node => unreachable!("the walk lets no {node:?} through"),
        }
    }
}
