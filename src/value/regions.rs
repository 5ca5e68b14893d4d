//! Regions and tilings as values.

use std::hash::{Hash, Hasher};

use super::{Collection, Condition, Keys, Shared, Subgraph, Value};

/// Keys, such as cells, divided into connected regions: the components of a subgraph.
#[derive(Debug, Clone)]
pub struct Regions {
    /// The key of each vertex.
    pub keys: Keys,
    /// Its edges are sorted, each with its lesser end first.
    pub subgraph: Shared<Subgraph>,
    /// Whether every edge within a region is sure to be chosen, so that one edge says whether its
    /// ends lie together.
    pub is_induced: bool,
    /// The pieces, if it is a tiling.
    pub tiling: Option<Shared<Tiling>>,
    /// Where the keys come from members that may be absent: when each is there.
    pub presence: Option<Box<[Condition]>>,
    /// Whether it depends on no unknown. Every call of a word on the regions asks, so it is kept.
    pub is_known: bool,
}

/// Known regions are equal when they divide the same keys alike.
impl PartialEq for Regions {
    fn eq(&self, other: &Self) -> bool {
        let are_known = || self.is_known && other.is_known;
        self.keys == other.keys
            && (self.subgraph == other.subgraph || are_known() && self.labels() == other.labels())
    }
}

impl Eq for Regions {}

impl Hash for Regions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.subgraph.vertices.len().hash(state);
    }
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
}

impl Regions {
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
