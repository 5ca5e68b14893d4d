//! The nodes of a model. Each is a total function of the unknowns: where the language leaves a
//! value undefined, the compiler guards it with a separate condition.

use super::{Assignment, graphs, lines, numbers, regions};
use crate::value::{Condition, Domain, NodeId, Term};

/// Solutions that differ only in helpers are one solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Answer,
    Helper,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Node {
    // Conditions.
    /// Node 0, and no other.
    True,
    UnknownBool(Role),
    /// Two or more conditions, sorted. A disjunction is the negation of one of these.
    All(Box<[Condition]>),
    /// Both hold or neither does.
    Same(Condition, Condition),
    /// With a [`Node::Linear`] term, this and `AtMost` are the linear constraints: `x != y` is the
    /// negation of `Equals(x - y, 0)`.
    Equals(Term, i64),
    AtMost(Term, i64),
    Within(Term, Domain),
    /// The condition itself, marked as having helpers of its own, which forbids negating it.
    Helped(Condition),

    // Terms.
    Constant(i64),
    /// The domain is not empty.
    UnknownInt(Role, Domain),
    Linear(Box<Linear>),
    /// The sum of two terms, as a link in a chain of prefix sums. It is never merged into the sums
    /// that use it, so that they share it.
    Subtotal(Term, Term),
    Product(Term, Term),
    /// Rounds down. The divisor is never 0, though its bounds may span it.
    Quotient(Term, Term),
    /// Has the sign of the divisor, which is never 0.
    Remainder(Term, Term),
    Abs(Term),
    Min(Box<[Term]>),
    Max(Box<[Term]>),
    /// The option at an index, from 0, whose bounds lie within the options.
    Element(Term, Box<[Term]>),
    /// An `Element` of constants.
    Lookup(Term, Box<[i64]>),

    /// A native condition, term or table.
    Global(Box<Global>),
}

/// A weighted sum of terms and of conditions, which count as 0 or 1. Each appears once, with a
/// weight that is not 0; no term is constant or itself linear, and no condition is negated.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    pub terms: Box<[(i64, Term)]>,
    pub conditions: Box<[(i64, Condition)]>,
    pub constant: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Global {
    Numbers(numbers::Native),
    Graphs(graphs::Native),
    Regions(regions::Native),
    Lines(lines::Native),
}

/// What a native node means, stated as directly as it can be. This is the judge of its propagator,
/// and shares no code with it.
pub trait Meaning {
    /// Visits every node that it reads. Any of them may be constant, and any may repeat.
    fn operands(&self, visit: &mut dyn FnMut(NodeId));

    /// Its value: 0 or 1 for a condition, and 0 for a table.
    fn evaluate(&self, values: &Assignment) -> i64;

    /// A table node does work that several nodes share, such as labelling components. They name
    /// it as an operand and read it with [`Assignment::table`].
    fn tabulate(&self, _values: &Assignment) -> Option<Vec<i64>> {
        None
    }

    /// Whether its lowering is exact where it must be false. If not, the compiler refuses to
    /// negate it, and lowering need only enforce it under a literal. Terms and tables are exact.
    fn is_negatable(&self) -> bool;
}

impl Node {
    pub fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        match self {
            Self::True | Self::UnknownBool(_) | Self::Constant(_) | Self::UnknownInt(..) => {}
            Self::All(conditions) => conditions.iter().for_each(|each| visit(each.node())),
            Self::Same(a, b) => [a, b].into_iter().for_each(|each| visit(each.node())),
            Self::Helped(condition) => visit(condition.node()),
            Self::Equals(term, _)
            | Self::AtMost(term, _)
            | Self::Within(term, _)
            | Self::Abs(term)
            | Self::Lookup(term, _) => visit(term.node()),
            Self::Linear(linear) => {
                linear.terms.iter().for_each(|(_, term)| visit(term.node()));
                linear.conditions.iter().for_each(|(_, condition)| visit(condition.node()));
            }
            Self::Subtotal(a, b)
            | Self::Product(a, b)
            | Self::Quotient(a, b)
            | Self::Remainder(a, b) => [a, b].into_iter().for_each(|term| visit(term.node())),
            Self::Min(terms) | Self::Max(terms) => terms.iter().for_each(|term| visit(term.node())),
            Self::Element(index, options) => {
                visit(index.node());
                options.iter().for_each(|term| visit(term.node()));
            }
            Self::Global(global) => global.meaning().operands(visit),
        }
    }

    /// Whether it is true or false. A native node does not say.
    pub fn is_condition(&self) -> bool {
        use Node::{All, AtMost, Equals, Helped, Same, True, UnknownBool, Within};
        matches!(
            self,
            True | UnknownBool(_)
                | All(_)
                | Same(..)
                | Equals(..)
                | AtMost(..)
                | Within(..)
                | Helped(_)
        )
    }

    /// The role of an unknown, and `None` for every other node.
    pub fn role(&self) -> Option<Role> {
        match self {
            Self::UnknownBool(role) | Self::UnknownInt(role, _) => Some(*role),
            _ => None,
        }
    }
}

impl Global {
    pub fn meaning(&self) -> &dyn Meaning {
        match self {
            Self::Numbers(native) => native,
            Self::Graphs(native) => native,
            Self::Regions(native) => native,
            Self::Lines(native) => native,
        }
    }
}
