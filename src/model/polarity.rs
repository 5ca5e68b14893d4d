//! Which way the constraints push each node.

use super::{Model, Node};
use crate::value::{Condition, NodeId};

/// A node is `positive` if some constraint may need it true (or large), and `negative` if one may
/// need it false (or small). A node that nothing uses is neither.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Polarity {
    pub positive: bool,
    pub negative: bool,
}

impl Polarity {
    pub const POSITIVE: Polarity = Polarity { positive: true, negative: false };
    pub const BOTH: Polarity = Polarity { positive: true, negative: true };

    pub fn is_used(self) -> bool {
        self.positive || self.negative
    }

    pub fn flipped_if(self, flip: bool) -> Polarity {
        if flip { Polarity { positive: self.negative, negative: self.positive } } else { self }
    }
}

struct Polarities(Vec<Polarity>);

impl Polarities {
    fn node(&mut self, node: NodeId, polarity: Polarity) {
        let known = &mut self.0[node.index()];
        known.positive |= polarity.positive;
        known.negative |= polarity.negative;
    }

    fn condition(&mut self, condition: Condition, polarity: Polarity) {
        self.node(condition.node(), polarity.flipped_if(condition.is_negated()));
    }
}

impl Model {
    /// The polarity of each node. The objective is both, since it must be exact.
    pub fn polarities(&self) -> Vec<Polarity> {
        let mut pushed = Polarities(vec![Polarity::default(); self.nodes.len()]);
        for constraint in &self.constraints {
            pushed.condition(constraint.condition, Polarity::POSITIVE);
        }
        if let Some(objective) = self.objective {
            pushed.node(objective.term.node(), Polarity::BOTH);
        }
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let own = pushed.0[index];
            match node {
                _ if !own.is_used() => {}
                Node::All(conditions) => conditions.iter().for_each(|&c| pushed.condition(c, own)),
                Node::Helped(condition) => pushed.condition(*condition, own),
                Node::AtMost(term, _) => pushed.node(term.node(), own.flipped_if(true)),
                Node::Linear(linear) => {
                    for &(weight, term) in &linear.terms {
                        pushed.node(term.node(), own.flipped_if(weight < 0));
                    }
                    for &(weight, condition) in &linear.conditions {
                        pushed.condition(condition, own.flipped_if(weight < 0));
                    }
                }
                _ => node.operands(&mut |operand| pushed.node(operand, Polarity::BOTH)),
            }
        }
        pushed.0
    }
}
