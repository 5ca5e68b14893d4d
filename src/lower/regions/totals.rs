//! Counts and sums over regions, and what they say of the regions themselves.

use std::collections::BTreeMap;

use super::{Division, Graph};
use crate::engine::{Engine, IntVar, Lit};
use crate::lower::Lowering;

#[derive(Default)]
pub(super) struct Totals {
    /// By vertex: when it counts, and for how much.
    pub counted: Vec<(Lit, i64)>,
    /// The total of the region at some vertices.
    pub at: BTreeMap<u32, IntVar>,
}

impl Totals {
    /// What each vertex adds, if that is known.
    pub fn known_weights(&self, engine: &Engine) -> Option<Vec<i64>> {
        let weight = |&(counts, weight): &(Lit, i64)| {
            (!engine.is_open(counts)).then(|| weight * i64::from(engine.is_true(counts)))
        };
        self.counted.iter().map(weight).collect()
    }

    /// The most vertices that the region at a vertex can have, as far as its total shows.
    pub fn most_vertices(&self, engine: &Engine, vertex: u32) -> Option<i64> {
        let mut room = engine.max(*self.at.get(&vertex)?);
        let least = |&(counts, weight): &(Lit, i64)| weight * i64::from(engine.is_true(counts));
        let mut weights = Vec::from_iter(self.counted.iter().map(least));
        weights.sort_unstable();
        let fitting = weights.into_iter().take_while(|weight| {
            room -= weight;
            room >= 0
        });
        Some(fitting.count() as i64)
    }
}

/// A count that is 1 at every chosen vertex says that each region has one mark.
pub(super) fn find_markings(lowering: &mut Lowering<'_>, graph: &Graph, division: &mut Division) {
    let is_one_everywhere = |engine: &mut Engine, totals: &Totals| {
        totals.counted.iter().all(|it| it.1 == 1)
            && (0..).zip(&graph.vertices).all(|(vertex, &chosen)| match totals.at.get(&vertex) {
                Some(&total) => engine.bounds_given(chosen, total).is_none_or(|it| it == (1, 1)),
                None => engine.is_false(chosen),
            })
    };
    let found = division.totals.extract_if(.., |_, it| is_one_everywhere(&mut lowering.engine, it));
    for (_, Totals { counted, at }) in Vec::from_iter(found) {
        let marks = counted.iter().zip(&graph.vertices);
        let marks = marks.map(|(&(counts, _), &chosen)| lowering.all_of([counts, chosen]));
        division.markings.push((Lit::TRUE, marks.collect()));
        for (vertex, total) in at {
            let has_one = lowering.engine.equals(total, 1);
            lowering.engine.add_clause([!graph.vertices[vertex as usize], has_one]);
        }
    }
}
