//! What form regions have: rectangles, given shapes, or that of another.

use std::collections::BTreeSet;

use super::measure::together;
use super::{labels, regions, vertex};
use crate::board::{Cell, Lattice, Shape};
use crate::compile::builtins::{Call, pieces};
use crate::compile::fault::{Fault, Outcome};
use crate::model::Global;
use crate::model::regions::Native;
use crate::value::{Condition, Regions, Shared, Subgraph, Tiling, Value};

pub fn rectangular(call: &mut Call) -> Outcome<Value> {
    let regions = regions(call)?;
    let cells = cells(call, regions)?;
    call.needs_lattice(cells.first(), &[Lattice::Square])?;
    if let Some(tiling) = &regions.tiling {
        return only_tiles(call, tiling, &cells, |shape| {
            shape.size().area() == shape.offsets().len()
        });
    }
    let (labels, cells) = (labels(call, regions), Shared(cells.into()));
    Ok(call.global(Global::Regions(Native::Rectangular { labels, cells })).into())
}

pub fn same_shape(call: &mut Call) -> Outcome<Value> {
    let regions = regions(call)?;
    let cells = cells(call, regions)?;
    call.needs_lattice(cells.first(), &[Lattice::Square])?;
    let is_side = |&(a, b, _): &(u32, u32, Condition)| {
        [(0, 1), (1, 0)].iter().any(|&step| cells[a as usize].shifted(step) == cells[b as usize])
    };
    if !regions.subgraph.edges.iter().all(is_side) {
        let fault = Fault::mistake("`same_shape` compares regions that are joined by their sides");
        return Err(call.blame(0, fault.label("these may be joined in other ways")));
    }
    let (Some(a), Some(b)) = (vertex(call, regions, 1)?, vertex(call, regions, 2)?) else {
        return Ok(Value::Bool(false));
    };
    let (labels, cells) = (labels(call, regions), Shared(cells.into()));
    Ok(call.global(Global::Regions(Native::SameShape { labels, cells, ends: [a, b] })).into())
}

/// Every chosen cell lies under a form that is a whole region.
pub fn shaped(call: &mut Call) -> Outcome<Value> {
    let regions = regions(call)?;
    let cells = cells(call, regions)?;
    let (turns, flips) = (call.flag(2, true)?, call.flag(3, true)?);
    let shapes = pieces::shapes(call, 1)?;
    let forms: BTreeSet<Shape> =
        shapes.iter().flat_map(|shape| shape.forms(turns, flips)).collect();
    // A piece that lies across the seam of a board has no shape to compare.
    if let Some(tiling) = regions.tiling.as_ref().filter(|_| !call.lattice().wraps()[1]) {
        return only_tiles(call, tiling, &cells, |shape| forms.contains(shape));
    }
    let Subgraph { vertices, edges } = &*regions.subgraph;
    let mut edges_at = vec![Vec::new(); vertices.len()];
    let mut joins = Vec::with_capacity(edges.len());
    for (edge, &(a, b, chosen)) in edges.iter().enumerate() {
        edges_at[a as usize].push((edge, b));
        edges_at[b as usize].push((edge, a));
        joins.push(call.builder().all([vertices[a as usize], vertices[b as usize], chosen]));
    }
    // What a chosen vertex needs, and what an edge that joins does. The second only helps search.
    let mut of_vertex: Vec<Vec<Condition>> = vertices.iter().map(|&chosen| vec![!chosen]).collect();
    let mut of_edge: Vec<Vec<Condition>> = joins.iter().map(|&joins| vec![!joins]).collect();
    let mut sizes = BTreeSet::new();
    for form in &forms {
        for members in pieces::placements(call, std::slice::from_ref(form), &cells, &regions.keys)?
        {
            call.evaluator.spend(16 * members.len())?;
            let mut parts = vec![vertices[members[0] as usize]];
            let mut inner =
                Subgraph { vertices: vec![Condition::TRUE; members.len()], edges: vec![] };
            let mut inner_edges = Vec::new();
            for (place, &member) in (0..).zip(&members) {
                for &(edge, other) in &edges_at[member as usize] {
                    match members.binary_search(&other) {
                        Ok(_) if other < member => {}
                        Ok(other_place) => {
                            inner.edges.push((place, other_place as u32, Condition::TRUE));
                            inner_edges.push(edge);
                            parts.push(together(call, regions, member, other)?);
                        }
                        // Where one end is chosen, this says as much, and more plainly.
                        Err(_) if edges[edge].2 == Condition::TRUE => {
                            parts.push(!vertices[other as usize]);
                        }
                        Err(_) => parts.push(!joins[edge]),
                    }
                }
            }
            if inner.components(|_| true).iter().all(|&part| part == Some(0)) {
                let is_region = call.builder().all(parts);
                sizes.insert(members.len() as i64);
                members.iter().for_each(|&member| of_vertex[member as usize].push(is_region));
                inner_edges.into_iter().for_each(|edge| of_edge[edge].push(is_region));
            }
        }
    }
    let needs = of_vertex.into_iter().chain(of_edge).map(|ways| call.builder().any(ways));
    let mut needs: Vec<Condition> = needs.collect();
    // This too only helps search: whatever else is asked of a region need look no further.
    if let (Some(&least), Some(&most), None) = (sizes.first(), sizes.last(), &regions.tiling) {
        let labels = labels(call, regions);
        for (vertex, &chosen) in (0..).zip(vertices).filter(|it| *it.1 != Condition::FALSE) {
            let builder = call.builder();
            let area = builder.region_total(labels, vertex, None, None);
            let is_enough = builder.at_least(area, least);
            needs.extend([builder.at_most(area, most), builder.implies(chosen, is_enough)]);
        }
    }
    Ok(call.builder().all(needs).into())
}

/// No tile is laid but those whose shape is allowed.
fn only_tiles(
    call: &mut Call,
    tiling: &Tiling,
    cells: &[Cell],
    is_allowed: impl Fn(&Shape) -> bool,
) -> Outcome<Value> {
    call.evaluator.spend(tiling.covering.iter().map(Vec::len).sum())?;
    let barred = tiling.tiles.iter().filter(|tile| {
        !is_allowed(&Shape::of(tile.vertices.iter().map(|&vertex| cells[vertex as usize])))
    });
    Ok(call.builder().all(barred.map(|tile| !tile.is_laid)).into())
}

/// The cell of each vertex, which is in reading order.
fn cells(call: &mut Call, regions: &Regions) -> Outcome<Vec<Cell>> {
    let count = regions.subgraph.vertices.len();
    call.evaluator.spend(count)?;
    let cells = (0..count).map(|vertex| regions.keys.get(vertex).as_cell());
    cells.collect::<Option<_>>().ok_or_else(|| {
        let fault = Fault::mistake("only regions of cells have a shape");
        call.blame(0, fault.label("these regions are not made of cells"))
    })
}
