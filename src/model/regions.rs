//! Native constraints on regions.

use super::{Assignment, Meaning};
use crate::board::{Cell, Rectangle, Shape};
use crate::value::{Condition, NodeId, Shared, Subgraph};

/// The label of a vertex that is in no region.
const OUTSIDE: i64 = -1;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Native {
    // Tables, by vertex.
    /// The number of its region, from 0. For `is_induced`, see [`crate::value::Regions`].
    Labels { subgraph: Shared<Subgraph>, is_induced: bool },
    /// How many vertices of its region are counted, which by default is all; 0 outside regions.
    /// Each counts for its weight, which is positive, if they have weights.
    Totals { labels: NodeId, counted: Option<Box<[Condition]>>, weights: Option<Box<[i64]>> },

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
    /// Two vertices lie in congruent regions, when the vertices are these squares. Every edge is a side.
    SameShape { labels: NodeId, cells: Shared<[Cell]>, ends: [u32; 2] },
    /// Every edge within a region is chosen. This is what a partition's type demands of unknowns
    /// that serve nothing else, so lowering may demand it outright.
    Separated { labels: NodeId, subgraph: Shared<Subgraph> },
}

impl Meaning for Native {
    fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        let (table, conditions) = match self {
            Self::Labels { subgraph, .. } => return subgraph.operands(visit),
            Self::Totals { labels, counted, .. } => (Some(labels), counted.as_deref()),
            Self::OneEach { labels, marks } => (Some(labels), Some(&**marks)),
            Self::Which(conditions) => (None, Some(&**conditions)),
            Self::Separated { labels, subgraph } => {
                subgraph.operands(visit);
                (Some(labels), None)
            }
            Self::Area { totals: table, .. }
            | Self::Count { labels: table }
            | Self::Together { labels: table, .. }
            | Self::SameShape { labels: table, .. }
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
            Self::SameShape { labels, cells, ends } => {
                let labels = values.table(*labels);
                let [one, other] = ends.map(|end| {
                    let label = Some(labels[end as usize]).filter(|&label| label != OUTSIDE)?;
                    let region = cells.iter().zip(labels).filter(|each| *each.1 == label);
                    Some(Shape::of(region.map(|each| *each.0)).forms(true, true))
                });
                (one.is_some() && one == other).into()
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
            Self::Totals { labels, counted, weights } => {
                let labels = values.table(*labels);
                let is_counted =
                    |vertex: usize| counted.as_ref().is_none_or(|each| values.holds(each[vertex]));
                let weight = |&vertex: &usize| weights.as_ref().map_or(1, |each| each[vertex]);
                let mut totals = vec![0; labels.len()];
                for region in members(labels) {
                    let total =
                        region.iter().filter(|&&vertex| is_counted(vertex)).map(weight).sum();
                    region.into_iter().for_each(|vertex| totals[vertex] = total);
                }
                Some(totals)
            }
            _ => None,
        }
    }

    fn is_negatable(&self) -> bool {
        !matches!(self, Self::OneEach { .. } | Self::SameShape { .. } | Self::Separated { .. })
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
