//! Native constraints on regions, and regions as values.

use std::sync::Arc;

use super::{Assignment, Collection, Condition, Keys, Meaning, NodeId, Shared, Subgraph, Value};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Native {
    /// The position of the condition that holds, or their number if none does. They speak of
    /// different tiles on one cell, so lowering may demand that no two hold.
    Which(Box<[Condition]>),
}

impl Meaning for Native {
    fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        let Self::Which(conditions) = self;
        conditions.iter().for_each(|each| visit(each.node()));
    }

    fn evaluate(&self, values: &Assignment) -> i64 {
        let Self::Which(conditions) = self;
        conditions.iter().take_while(|&&each| !values.holds(each)).count() as i64
    }

    fn is_negatable(&self) -> bool {
        true
    }
}

/// Keys, such as cells, divided into connected regions: the components of a subgraph.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Regions {
    /// The key of each vertex.
    pub keys: Keys,
    pub subgraph: Shared<Subgraph>,
    /// The pieces, if it is a tiling.
    pub tiling: Option<Shared<Tiling>>,
}

/// Every way to lay one piece on a board.
#[derive(Debug)]
pub struct Tiling {
    /// What each shape is called.
    pub names: Vec<Value>,
    pub tiles: Vec<Tile>,
    /// For each vertex, the positions of the tiles that cover it.
    pub covering: Vec<Vec<u32>>,
}

#[derive(Debug, Clone)]
pub struct Tile {
    /// A position in [`Tiling::names`].
    pub shape: u32,
    /// Ascending.
    pub vertices: Box<[u32]>,
    pub is_laid: Condition,
}

impl Tiling {
    pub fn new(names: Vec<Value>, tiles: Vec<Tile>, vertex_count: usize) -> Tiling {
        let mut covering = vec![Vec::new(); vertex_count];
        for (position, tile) in (0..).zip(&tiles) {
            tile.vertices.iter().for_each(|&vertex| covering[vertex as usize].push(position));
        }
        Tiling { names, tiles, covering }
    }

    pub fn tiles_on(&self, vertex: u32) -> impl Iterator<Item = &Tile> {
        self.covering[vertex as usize].iter().map(|&position| &self.tiles[position as usize])
    }

    /// The tiles that are laid.
    fn resolve(&self, values: &Assignment) -> Tiling {
        let laid = self.tiles.iter().filter(|tile| values.holds(tile.is_laid));
        let laid = laid.map(|tile| Tile { is_laid: Condition::TRUE, ..tile.clone() });
        Tiling::new(self.names.clone(), laid.collect(), self.covering.len())
    }
}

impl Regions {
    pub fn is_known(&self) -> bool {
        let mut is_known = true;
        self.subgraph.operands(&mut |node| is_known &= node == Condition::TRUE.node());
        let mut tiles = self.tiling.iter().flat_map(|tiling| &tiling.tiles);
        is_known && tiles.all(|tile| tile.is_laid.known().is_some())
    }

    pub fn resolve(&self, values: &Assignment) -> Regions {
        let subgraph = Shared(Arc::new(self.subgraph.resolve(values)));
        let tiling = self.tiling.as_ref().map(|tiling| Shared(Arc::new(tiling.resolve(values))));
        Regions { keys: self.keys.clone(), subgraph, tiling }
    }

    /// The vertex that has this key.
    pub fn vertex(&self, key: &Value) -> Option<u32> {
        let position = match self.keys {
            Keys::Positions => usize::try_from(key.as_int()?).ok()?,
            _ => self.keys.position(key)?,
        };
        (position < self.subgraph.vertices.len()).then_some(position as u32)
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
