//! Sums over the members of a region, as one native term.
//!
//! A rule may list a region cell by cell, and add up what is there. As it stands that takes a
//! literal for every pair of cells, which tells search nothing of the region's size.

use super::Builder;
use crate::model::regions::Native;
use crate::model::{Global, Node};
use crate::value::{Condition, NodeId, Term};

/// Fewer pairs than this are left as they are.
const FEWEST_PAIRS: usize = 3;
/// So that no total overflows.
const HEAVIEST: i64 = 1 << 32;

/// It adds its weight to a sum when it is present and it is counted.
#[derive(Clone, Copy)]
pub struct Addend {
    pub present: Condition,
    pub counted: Condition,
    pub weight: i64,
}

impl Builder {
    /// Takes the weight from the addends that are present just when a vertex lies in one region,
    /// and gives their sum, if there are enough of them.
    pub fn take_region_total(&mut self, addends: &mut [Addend]) -> Option<Term> {
        let pairs = addends.iter().filter_map(|addend| self.as_together(addend.present));
        let mut pairs = Vec::from_iter(pairs.take(FEWEST_PAIRS));
        let (labels, ends) = pairs.pop().filter(|_| pairs.len() + 1 == FEWEST_PAIRS)?;
        let is_in_all = |end: &u32| pairs.iter().all(|it| it.0 == labels && it.1.contains(end));
        let vertex = ends.into_iter().find(is_in_all)?;
        let Some(Native::Labels { subgraph, is_induced }) = self.as_regions(labels) else {
            return None;
        };
        let (subgraph, is_induced) = (subgraph.clone(), *is_induced);
        let chosen = |vertex: u32| subgraph.vertices[vertex as usize];
        // The vertex itself and its neighbours are with it by plainer conditions.
        let mut near = vec![(chosen(vertex), vertex)];
        for &(a, b, edge) in &subgraph.edges {
            if is_induced && [a, b].contains(&vertex) {
                near.push((self.all([chosen(a), chosen(b), edge]), a ^ b ^ vertex));
            }
        }
        let count = subgraph.vertices.len();
        let (mut counted, mut weights) = (vec![Condition::FALSE; count], vec![1; count]);
        for addend in addends.iter_mut().filter(|it| (1..=HEAVIEST).contains(&it.weight)) {
            let far = self
                .as_together(addend.present)
                .filter(|it| it.0 == labels && it.1.contains(&vertex));
            let near = near.iter().filter(|it| it.0 == addend.present).map(|it| it.1);
            let mut members = far.map(|(_, [a, b])| a ^ b ^ vertex).into_iter().chain(near);
            if let Some(member) = members.find(|&it| counted[it as usize] == Condition::FALSE) {
                counted[member as usize] = addend.counted;
                weights[member as usize] = std::mem::take(&mut addend.weight);
            }
        }
        let is_whole = (0..)
            .zip(&counted)
            .all(|(at, &it)| it == Condition::TRUE || chosen(at) == Condition::FALSE);
        let weights = weights.iter().any(|&weight| weight > 1).then(|| weights.into());
        Some(self.region_total(labels, vertex, (!is_whole).then(|| counted.into()), weights))
    }

    /// An entry of a table of [`Native::Totals`].
    pub fn region_total(
        &mut self,
        labels: NodeId,
        vertex: u32,
        counted: Option<Box<[Condition]>>,
        weights: Option<Box<[i64]>>,
    ) -> Term {
        let Some(Native::Labels { subgraph, .. }) = self.as_regions(labels) else {
            unreachable!("totals read a table of labels")
        };
        let weight = |at: usize| weights.as_ref().map_or(1, |weights| weights[at]);
        let may_count = |&at: &usize| counted.as_ref().is_none_or(|it| it[at] != Condition::FALSE);
        let max = (0..subgraph.vertices.len()).filter(may_count).map(weight).sum();
        let is_sure = counted.is_none() && subgraph.vertices[vertex as usize] == Condition::TRUE;
        let min = if is_sure { weight(vertex as usize) } else { 0 };
        let totals =
            self.global_table(Global::Regions(Native::Totals { labels, counted, weights }));
        self.global_term(Global::Regions(Native::Area { totals, vertex }), min, max)
    }

    fn as_regions(&self, id: NodeId) -> Option<&Native> {
        match self.node(id) {
            Node::Global(global) if let Global::Regions(native) = &**global => Some(native),
            _ => None,
        }
    }

    fn as_together(&self, condition: Condition) -> Option<(NodeId, [u32; 2])> {
        match *self.as_regions(condition.node())? {
            Native::Together { labels, ends } if !condition.is_negated() => Some((labels, ends)),
            _ => None,
        }
    }
}
