//! Native constraints on regions, and regions as values.

use std::sync::Arc;

use super::{Assignment, Collection, Condition, Keys, Meaning, NodeId, Shared, Subgraph, Value};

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

/// Keys, such as cells, divided into connected regions: the components of a subgraph.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Regions {
    /// The key of each vertex.
    pub keys: Keys,
    pub subgraph: Shared<Subgraph>,
}

impl Regions {
    pub fn is_known(&self) -> bool {
        let mut is_known = true;
        self.subgraph.operands(&mut |node| is_known &= node == Condition::TRUE.node());
        is_known
    }

    pub fn resolve(&self, values: &Assignment) -> Regions {
        let subgraph = Shared(Arc::new(self.subgraph.resolve(values)));
        Regions { keys: self.keys.clone(), subgraph }
    }

    /// For known regions: each key's label, 1, 2, 3… by first appearance, or blank outside them.
    pub fn labels(&self) -> Collection {
        let components = self.subgraph.components(|condition| condition == Condition::TRUE);
        let label = |component: Option<u32>| match component {
            Some(component) => Value::Int(i64::from(component) + 1),
            None => Value::Blank,
        };
        Collection::table(self.keys.clone(), components.into_iter().map(label).collect())
    }
}
