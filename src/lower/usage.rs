//! Use counts and polarities: how each node of a model is used, which decides how it is best encoded.

use crate::model::{Model, Node, Polarity};

#[derive(Clone, Copy)]
pub struct Usage {
    pub polarity: Polarity,
    /// How many nodes and constraints use it, up to 255.
    pub users: u8,
    /// How many of them ask which value it has, and not merely how large it is, up to 255.
    pub value_users: u8,
    /// Whether an encoding has asked for all its value literals.
    pub wants_values: bool,
}

pub fn survey(model: &Model) -> Vec<Usage> {
    let blank = |polarity| Usage { polarity, users: 0, value_users: 0, wants_values: false };
    let mut usage: Vec<Usage> = model.polarities().into_iter().map(blank).collect();
    let raise = |count: &mut u8, by: u8| *count = count.saturating_add(by);
    for constraint in &model.constraints {
        raise(&mut usage[constraint.condition.node().index()].users, 1);
    }
    for (index, node) in model.nodes.iter().enumerate() {
        if !usage[index].polarity.is_used() {
            continue;
        }
        node.operands(&mut |operand| raise(&mut usage[operand.index()].users, 1));
        match node {
            Node::Equals(term, _) | Node::Within(term, _) => {
                raise(&mut usage[term.node().index()].value_users, 1);
            }
            Node::Lookup(index, _) | Node::Element(index, _) => {
                raise(&mut usage[index.node().index()].value_users, u8::MAX);
            }
            _ => {}
        }
    }
    usage
}
