//! Native constraints on regions, and regions as values.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{
    Assignment, Cell, Collection, Condition, Keys, Meaning, NodeId, Rectangle, Shared, Subgraph,
    Value,
};

/// The label of a vertex that is in no region.
const OUTSIDE: i64 = -1;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Native {
    // Tables, by vertex.
    /// The number of its region, from 0. For `is_induced`, see [`Regions`].
    Labels { subgraph: Shared<Subgraph>, is_induced: bool },
    /// How many vertices of its region are counted, which by default is all; 0 outside regions.
    Totals { labels: NodeId, counted: Option<Box<[Condition]>> },

    // Terms.
    /// An entry of a `Totals`.
    Area { totals: NodeId, vertex: u32 },
    /// How many regions there are.
    Count { labels: NodeId },
    /// The position of the condition that holds, or their number if none does. They speak of
    /// different tiles on one cell, so lowering may demand that no two hold.
    Which(Box<[Condition]>),

    // Conditions.
    /// Two vertices lie in one region.
    Together { labels: NodeId, ends: [u32; 2] },
    /// Each region has exactly one marked vertex.
    OneEach { labels: NodeId, marks: Box<[Condition]> },
    /// Each region fills a rectangle, when the vertices are these cells.
    Rectangular { labels: NodeId, cells: Shared<[Cell]> },
    /// Every edge within a region is chosen. This is what a partition's type demands of unknowns
    /// that serve nothing else, so lowering may demand it outright.
    Separated { labels: NodeId, subgraph: Shared<Subgraph> },
}

impl Meaning for Native {
    fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        let (table, conditions) = match self {
            Self::Labels { subgraph, .. } => return subgraph.operands(visit),
            Self::Totals { labels, counted } => (Some(labels), counted.as_deref()),
            Self::OneEach { labels, marks } => (Some(labels), Some(&**marks)),
            Self::Which(conditions) => (None, Some(&**conditions)),
            Self::Separated { labels, subgraph } => {
                subgraph.operands(visit);
                (Some(labels), None)
            }
            Self::Area { totals: table, .. }
            | Self::Count { labels: table }
            | Self::Together { labels: table, .. }
            | Self::Rectangular { labels: table, .. } => (Some(table), None),
        };
        table.into_iter().for_each(|&table| visit(table));
        conditions.into_iter().flatten().for_each(|each| visit(each.node()));
    }

    fn evaluate(&self, values: &Assignment) -> i64 {
        match self {
            Self::Labels { .. } | Self::Totals { .. } => 0,
            Self::Area { totals, vertex } => values.table(*totals)[*vertex as usize],
            Self::Count { labels } => members(values.table(*labels)).len() as i64,
            Self::Which(conditions) => {
                conditions.iter().take_while(|&&each| !values.holds(each)).count() as i64
            }
            Self::Together { labels, ends } => {
                let [a, b] = ends.map(|end| values.table(*labels)[end as usize]);
                (a == b && a != OUTSIDE).into()
            }
            Self::OneEach { labels, marks } => {
                let marked = |region: &[usize]| {
                    region.iter().filter(|&&vertex| values.holds(marks[vertex])).count()
                };
                members(values.table(*labels)).iter().all(|region| marked(region) == 1).into()
            }
            Self::Rectangular { labels, cells } => {
                let is_rectangle = |region: &Vec<usize>| {
                    let around = Rectangle::around(region.iter().map(|&vertex| cells[vertex]));
                    around.is_some_and(|rectangle| rectangle.size.area() == region.len())
                };
                members(values.table(*labels)).iter().all(is_rectangle).into()
            }
            Self::Separated { labels, subgraph } => {
                let label = |vertex: u32| values.table(*labels)[vertex as usize];
                let mut edges = subgraph.edges.iter();
                edges.all(|&(a, b, chosen)| values.holds(chosen) == (label(a) == label(b))).into()
            }
        }
    }

    fn tabulate(&self, values: &Assignment) -> Option<Vec<i64>> {
        match self {
            Self::Labels { subgraph, .. } => {
                let components = subgraph.components(|condition| values.holds(condition));
                Some(components.into_iter().map(|each| each.map_or(OUTSIDE, i64::from)).collect())
            }
            Self::Totals { labels, counted } => {
                let labels = values.table(*labels);
                let is_counted =
                    |vertex: usize| counted.as_ref().is_none_or(|each| values.holds(each[vertex]));
                let mut totals = vec![0; labels.len()];
                for region in members(labels) {
                    let total = region.iter().filter(|&&vertex| is_counted(vertex)).count();
                    region.into_iter().for_each(|vertex| totals[vertex] = total as i64);
                }
                Some(totals)
            }
            _ => None,
        }
    }

    fn is_negatable(&self) -> bool {
        !matches!(self, Self::OneEach { .. } | Self::Separated { .. })
    }
}

/// The vertices of each region.
fn members(labels: &[i64]) -> Vec<Vec<usize>> {
    let mut regions = Vec::new();
    for (vertex, &label) in labels.iter().enumerate().filter(|each| *each.1 != OUTSIDE) {
        regions.resize(regions.len().max(label as usize + 1), Vec::new());
        regions[label as usize].push(vertex);
    }
    regions
}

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

    /// The tiles that are laid.
    fn resolve(&self, values: &Assignment) -> Tiling {
        let laid = self.tiles.iter().filter(|tile| values.holds(tile.is_laid));
        let laid = laid.map(|tile| Tile { is_laid: Condition::TRUE, ..tile.clone() });
        Tiling::new(self.names.clone(), laid.collect(), self.covering.len())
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
