//! The parts and ends of edges, and the edges at each.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Value;
use crate::board::{Cell, Edge, EdgeKind};

/// The two things that an edge, or a list of two known values, is made of.
pub fn parts(edge: &Value) -> Option<[Value; 2]> {
    match edge {
        Value::Edge(edge) => Some(edge.cells().map(Value::Cell)),
        Value::Collection(pair) if pair.is_known() => {
            <&[Value; 2]>::try_from(pair.items()).ok().cloned()
        }
        _ => None,
    }
}

/// The two vertices that an edge runs between. They are its parts, but a border's are corners.
pub fn ends(edge: &Value) -> Option<[Value; 2]> {
    match edge {
        Value::Edge(edge) => Some(edge.ends()?.map(Value::Cell)),
        _ => parts(edge),
    }
}

/// Where in a list of edges each cell, corner or other key comes.
#[derive(Debug, Default)]
pub struct Incidence {
    by_part: Index,
    /// Empty unless there are borders, since only their ends are not their parts.
    by_end: Index,
    /// Made on demand, since long links make it large.
    by_cell_under: OnceLock<Index>,
}

/// The positions of each key, as a chain from the last through the earlier ones.
#[derive(Debug, Default)]
struct Index {
    lasts: FxHashMap<Value, u32>,
    /// A position, and the place in this list of the one before it.
    chain: Vec<(u32, u32)>,
}

impl Incidence {
    pub fn new(edges: &[Value]) -> Incidence {
        let is_border = |edge: &Value| edge.as_edge().is_some_and(|e| e.kind() == EdgeKind::Border);
        let with_ends = if edges.iter().any(is_border) { edges } else { &[] };
        Incidence {
            by_part: Index::new(edges, |edge| parts(edge).into_iter().flatten()),
            by_end: Index::new(with_ends, |edge| ends(edge).into_iter().flatten()),
            by_cell_under: OnceLock::new(),
        }
    }

    /// The positions of the edges that have this among their [`parts`].
    pub fn with_part(&self, part: &Value) -> Vec<usize> {
        self.by_part.get(part)
    }

    /// The positions of the edges that have this among their [`ends`].
    pub fn with_end(&self, end: &Value) -> Vec<usize> {
        if self.by_end.chain.is_empty() { self.by_part.get(end) } else { self.by_end.get(end) }
    }

    /// The positions of the links that pass over the centre of a cell. `edges` are those that it
    /// was made from.
    pub fn over(&self, edges: &[Value], cell: Cell) -> Vec<usize> {
        let under =
            |edge: &Value| edge.as_edge().into_iter().flat_map(Edge::cells_under).map(Value::Cell);
        self.by_cell_under.get_or_init(|| Index::new(edges, under)).get(&Value::Cell(cell))
    }

    pub fn knows_cells_under(&self) -> bool {
        self.by_cell_under.get().is_some()
    }
}

impl Index {
    const END: u32 = u32::MAX;

    fn new<K: Iterator<Item = Value>>(edges: &[Value], keys_of: impl Fn(&Value) -> K) -> Index {
        let mut index = Index::default();
        for (position, edge) in (0..).zip(edges) {
            for key in keys_of(edge) {
                if index.chain.is_empty() {
                    index.lasts.reserve(edges.len() * 2 / 3);
                }
                let earlier = index.lasts.insert(key, index.chain.len() as u32);
                index.chain.push((position, earlier.unwrap_or(Index::END)));
            }
        }
        index
    }

    fn get(&self, key: &Value) -> Vec<usize> {
        let (mut positions, mut place) = (Vec::new(), *self.lasts.get(key).unwrap_or(&Index::END));
        while let Some(&(position, earlier)) = self.chain.get(place as usize) {
            positions.push(position as usize);
            place = earlier;
        }
        positions.reverse();
        positions
    }
}
