//! Bounds propagation: bounds that hold in every solution, where those of the model are too wide to
//! write.

use crate::engine::Stop;
use crate::model::{Model, Node};
use crate::value::{Condition, NodeId, Term};

/// Any bounds that are reached are true ones, so there is no need to wait for a fixed point.
const ROUNDS: usize = 64;

type Range = (i128, i128);

/// The bounds of each node, or `None` if they show that there is no solution.
pub fn narrowed(model: &Model, stop: &Stop) -> Option<Vec<(i64, i64)>> {
    let mut bounds = Bounds(model.bounds.clone());
    let mut required: Vec<Condition> =
        model.constraints.iter().map(|constraint| constraint.condition).collect();
    let mut is_seen = vec![false; model.nodes.len()];
    while let Some(condition) = required.pop() {
        if std::mem::replace(&mut is_seen[condition.node().index()], true) {
            continue;
        }
        let (term, (min, max)) = match (model.node(condition.node()), condition.is_negated()) {
            (Node::All(parts), false) => {
                required.extend(parts);
                continue;
            }
            (Node::Helped(inner), false) => {
                required.push(*inner);
                continue;
            }
            (&Node::Equals(term, value), false) => (term, (value, value)),
            (&Node::AtMost(term, value), false) => (term, (i64::MIN, value)),
            (&Node::AtMost(term, value), true) => (term, (value.saturating_add(1), i64::MAX)),
            (Node::Within(term, domain), false) => {
                (*term, (domain.ranges().first()?.0, domain.ranges().last()?.1))
            }
            _ => continue,
        };
        bounds.limit(term, (min.into(), max.into()))?;
    }
    for _ in 0..ROUNDS {
        let before = bounds.0.clone();
        let mut nodes = (0..).map(NodeId).zip(&model.nodes);
        nodes.try_for_each(|(id, node)| bounds.revise(Term(id), node))?;
        if bounds.0 == before || stop.is_due() {
            break;
        }
    }
    Some(bounds.0)
}

struct Bounds(Vec<(i64, i64)>);

impl Bounds {
    fn of(&self, term: Term) -> Range {
        let (min, max) = self.0[term.node().index()];
        (min.into(), max.into())
    }

    fn limit(&mut self, term: Term, (min, max): Range) -> Option<()> {
        let (min, max) = (min.max(self.of(term).0), max.min(self.of(term).1));
        (min <= max).then(|| self.0[term.node().index()] = (min as i64, max as i64))
    }

    /// Narrows a node by its operands, and them by it.
    fn revise(&mut self, own: Term, node: &Node) -> Option<()> {
        let size = |(min, max): Range| min.abs().max(max.abs());
        let up_to = |size: i128| (-size, size);
        match *node {
            Node::Linear(ref linear) => {
                let weights = linear.conditions.iter().map(|&(weight, _)| i128::from(weight));
                let constant = i128::from(linear.constant);
                let rest = weights.fold((constant, constant), |(min, max), weight| {
                    (min + weight.min(0), max + weight.max(0))
                });
                self.sum(own, &linear.terms, rest)
            }
            Node::Subtotal(a, b) => self.sum(own, &[(1, a), (1, b)], (0, 0)),
            Node::Product(a, b) => {
                self.limit(own, product(self.of(a), self.of(b)))?;
                let (min, max) = self.of(own);
                if min > 0 || max < 0 {
                    self.limit(a, up_to(size((min, max))))?;
                    self.limit(b, up_to(size((min, max))))?;
                }
                Some(())
            }
            Node::Quotient(dividend, _) => self.limit(own, up_to(size(self.of(dividend)))),
            Node::Remainder(_, divisor) => self.limit(own, up_to(size(self.of(divisor)))),
            Node::Abs(term) => {
                self.limit(own, up_to(size(self.of(term))))?;
                self.limit(term, up_to(self.of(own).1))
            }
            Node::Min(ref terms) | Node::Max(ref terms) | Node::Element(_, ref terms) => {
                let ranges = terms.iter().map(|&term| self.of(term));
                self.limit(own, ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?)?;
                let each = match node {
                    Node::Min(_) => (self.of(own).0, i128::MAX),
                    Node::Max(_) => (i128::MIN, self.of(own).1),
                    _ => return Some(()),
                };
                terms.iter().try_for_each(|&term| self.limit(term, each))
            }
            _ => Some(()),
        }
    }

    fn sum(&mut self, own: Term, terms: &[(i64, Term)], rest: Range) -> Option<()> {
        let part =
            |&(weight, term): &(i64, Term)| product((weight.into(), weight.into()), self.of(term));
        let parts: Vec<_> = terms.iter().map(part).collect();
        let (min, max) = parts.iter().fold(rest, |sum, part| (sum.0 + part.0, sum.1 + part.1));
        self.limit(own, (min, max))?;
        let (least, most) = self.of(own);
        terms.iter().zip(parts).try_for_each(|(&(weight, term), part)| {
            let (low, high) = (least - (max - part.1), most - (min - part.0));
            let (low, high) = if weight < 0 { (-high, -low) } else { (low, high) };
            let weight = i128::from(weight).abs();
            self.limit(term, (-(-low).div_euclid(weight), high.div_euclid(weight)))
        })
    }
}

fn product(a: Range, b: Range) -> Range {
    let corners = [a.0 * b.0, a.0 * b.1, a.1 * b.0, a.1 * b.1];
    corners
        .into_iter()
        .fold((i128::MAX, i128::MIN), |(min, max), each| (min.min(each), max.max(each)))
}
