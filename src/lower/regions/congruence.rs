//! Regions of one shape. One propagator serves all the pairs of a division.

use super::{Division, Graph};
use crate::board::Cell;
use crate::engine::Lit;
use crate::lower::Lowering;
use crate::propagators::regions::{Congruent, Likeness, STEPS, Square};

/// The cell of each vertex, and the pairs whose regions are congruent, each with its condition.
pub(super) type Likenesses = (Vec<Cell>, Vec<(Lit, [u32; 2])>);

pub(super) fn post(
    lowering: &mut Lowering<'_>,
    graph: &Graph,
    division: &mut Division,
    (cells, pairs): Likenesses,
) {
    let joins: Vec<Lit> = graph.edges.iter().map(|&edge| graph.joins(lowering, edge)).collect();
    let mut square = |(vertex, cell): (u32, &Cell)| {
        let side = |step| match cells.binary_search(&cell.shifted(step)) {
            Ok(next) => {
                let next = next as u32;
                (next, graph.together(lowering, division, &joins, [vertex, next]))
            }
            Err(_) => (vertex, Lit::FALSE),
        };
        Square { place: (cell.row, cell.col), sides: STEPS.map(side) }
    };
    let squares = (0..).zip(&cells).map(&mut square).collect();
    let likeness = |(condition, ends): (Lit, [u32; 2])| {
        for end in ends {
            lowering.engine.add_clause([!condition, graph.vertices[end as usize]]);
        }
        let areas = ends.iter().filter_map(|end| division.areas.get(end).copied()).collect();
        Likeness { condition, ends, areas }
    };
    let pairs = pairs.into_iter().map(likeness).collect();
    Congruent::post(&mut lowering.engine, squares, pairs);
}
