//! From unknown values and a solution to known values.

use std::sync::Arc;

use super::Assignment;
use crate::value::{
    Collection, Condition, Keys, Record, Regions, Shared, Subgraph, Tile, Tiling, Value,
};

impl Value {
    /// What it comes to in a solution. An undefined value is blank, and absent members are gone.
    pub fn resolve(&self, values: &Assignment) -> Value {
        match self {
            Value::Condition(condition) => Value::Bool(values.holds(*condition)),
            Value::Number(number) if values.holds(number.defined) => {
                Value::Int(values.value(number.term))
            }
            Value::Choice(choice) if values.holds(choice.defined) => {
                choice.options.items()[values.value(choice.selector) as usize].resolve(values)
            }
            Value::Number(_) | Value::Choice(_) => Value::Blank,
            Value::Piece(piece) => match &**piece {
                (piece, None) => Value::list(piece.cells(values).map(Value::Cell)),
                (piece, Some(grid)) => {
                    grid.select_cells(piece.cells(values)).resolve(values).into()
                }
            },
            Value::Regions(regions) => Value::Regions(Arc::new(regions.resolve(values))),
            Value::Collection(collection) if !collection.is_known() => {
                collection.resolve(values).into()
            }
            Value::Record(record) if !self.is_known() => {
                let fields = record.fields.iter().map(|field| field.resolve(values)).collect();
                Value::Record(Arc::new(Record { pattern: Arc::clone(&record.pattern), fields }))
            }
            _ => self.clone(),
        }
    }
}

impl Collection {
    fn resolve(&self, values: &Assignment) -> Collection {
        let resolved = self.items().iter().map(|item| item.resolve(values)).collect();
        if !self.may_lack_members() && self.keys().are_known() {
            return self.with_items(resolved);
        }
        let members: Vec<usize> =
            (0..self.len()).filter(|&position| values.holds(self.presence(position))).collect();
        let keys = match self.keys() {
            Keys::Listed(list) => {
                Keys::listed(list.keys().iter().map(|key| key.resolve(values)).collect())
            }
            keys => keys.clone(),
        };
        Collection::table(keys, resolved).select(&members)
    }
}

impl Regions {
    pub fn resolve(&self, values: &Assignment) -> Regions {
        let subgraph = Shared(Arc::new(self.subgraph.resolve(values)));
        let tiling = self.tiling.as_ref().map(|tiling| Shared(Arc::new(tiling.resolve(values))));
        let known = |&present: &Condition| Condition::constant(values.holds(present));
        let presence = self.presence.as_ref().map(|presence| presence.iter().map(known).collect());
        Regions {
            keys: self.keys.clone(),
            subgraph,
            is_induced: self.is_induced,
            tiling,
            presence,
            is_known: true,
        }
    }
}

impl Tiling {
    /// The tiles that are laid.
    fn resolve(&self, values: &Assignment) -> Tiling {
        let laid = self.tiles.iter().filter(|tile| values.holds(tile.is_laid));
        let laid = laid.map(|tile| Tile { is_laid: Condition::TRUE, ..tile.clone() });
        Tiling::new(self.names.clone(), laid.collect(), self.covering.len())
    }
}

impl Subgraph {
    /// The same graph with every condition replaced by its value.
    pub fn resolve(&self, values: &Assignment) -> Subgraph {
        let known = |condition| Condition::constant(values.holds(condition));
        Subgraph {
            vertices: self.vertices.iter().copied().map(known).collect(),
            edges: self.edges.iter().map(|&(a, b, chosen)| (a, b, known(chosen))).collect(),
        }
    }
}
