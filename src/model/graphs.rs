//! Native constraints on graphs.

use super::{Assignment, Meaning, NodeId};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Native {}

impl Meaning for Native {
    fn operands(&self, _visit: &mut dyn FnMut(NodeId)) {
        match *self {}
    }

    fn evaluate(&self, _values: &Assignment) -> i64 {
        match *self {}
    }

    fn is_negatable(&self) -> bool {
        match *self {}
    }
}
