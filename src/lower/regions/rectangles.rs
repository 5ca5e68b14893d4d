//! Regions that are rectangles: an exact cover, or local clauses.
//!
//! Where marks and areas leave few rectangles, each gets a literal and together they must cover
//! the chosen cells exactly. Otherwise it is enough that no region has an inner corner.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Division, Graph};
use crate::board::{Cell, Rectangle, Size};
use crate::engine::{Engine, IntVar, Lit};
use crate::lower::Lowering;
use crate::value::NodeId;

/// Exact cover is chosen if, on average, a cell lies in no more rectangles than this.
const MOST_PER_CELL: usize = 400;
/// The search for them is given up after this many steps a cell.
const MOST_STEPS_PER_CELL: usize = 20_000;
/// The most tables of totals that they are held against.
const MOST_TOTALS: usize = 8;

/// A sum over the cells of a rectangle, such as its area or its marks. No cell adds less than 0.
type Measure = Vec<Demand>;

/// What a cell, or a block of cells, adds to a measure and asks of it.
#[derive(Clone, Copy)]
struct Demand {
    total: i64,
    min: i64,
    max: i64,
}

impl Demand {
    const NONE: Demand = Demand { total: 0, min: 0, max: i64::MAX };

    fn and(self, other: Demand) -> Demand {
        Demand {
            total: self.total + other.total,
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }
}

/// Posts the exact cover, and says so, if it suits. It then stands for the areas, for one marking,
/// for the pairs, for the totals of known weights, and for being a partition.
/// If the answer fixes the regions, enumeration may branch on rectangles.
pub(super) fn post_as_cover(
    lowering: &mut Lowering<'_>,
    graph: &Graph,
    division: &mut Division,
    cells: &[Cell],
    is_answer: bool,
) -> bool {
    let engine = &lowering.engine;
    let is_sure = |(condition, marks): &(Lit, Vec<Lit>)| {
        engine.is_true(*condition) && marks.iter().all(|&mark| !engine.is_open(mark))
    };
    let marking = division.markings.iter().position(is_sure);
    // With neither marks nor areas, the rectangles among chosen cells are best left to local clauses.
    if marking.is_none()
        && division.areas.is_empty()
        && division.totals.is_empty()
        && !division.is_separated
    {
        return false;
    }
    // The weights of each sum that the cover stands for, and its variables. The area is first.
    let mut sums = vec![(vec![1; cells.len()], &division.areas)];
    let known = division
        .totals
        .iter()
        .filter_map(|(&table, it)| Some((table, (it.known_weights(engine)?, &it.at))));
    let (tables, totals): (Vec<NodeId>, Vec<_>) = known.take(MOST_TOTALS).unzip();
    sums.extend(totals);
    let measure = |(weights, at): &(Vec<i64>, &BTreeMap<u32, IntVar>)| {
        let demand = |(vertex, &total): (u32, &i64)| match at.get(&vertex) {
            _ if engine.is_false(graph.vertices[vertex as usize]) => {
                Demand { total: 1, min: 0, max: 0 }
            }
            Some(&sum) => Demand { total, min: engine.min(sum), max: engine.max(sum) },
            None => Demand { total, ..Demand::NONE },
        };
        (0..).zip(weights).map(demand).collect()
    };
    let mut measures: Vec<Measure> = sums.iter().map(measure).collect();
    if let Some(marking) = marking {
        let marks = &division.markings[marking].1;
        let mark = |&mark: &Lit| Demand { total: engine.is_true(mark).into(), min: 1, max: 1 };
        let marked = measures[0].iter().zip(marks).filter(|it| engine.is_true(*it.1));
        let largest = marked.map(|it| it.0.max).max().unwrap_or(0);
        measures[0].iter_mut().for_each(|area| area.max = area.max.min(largest));
        measures.push(marks.iter().map(mark).collect());
    }
    let engine = &mut lowering.engine;
    let found = is_plain_grid(graph, cells).then(|| candidates(cells, &measures, engine));
    let Some(Some(candidates)) = found else { return false };

    let mut of_vertex: Vec<Vec<Lit>> = graph.vertices.iter().map(|&chosen| vec![!chosen]).collect();
    let joins: Vec<Lit> = graph.edges.iter().map(|&edge| graph.joins(lowering, edge)).collect();
    let mut of_edge: Vec<Vec<Lit>> = joins.iter().map(|&joins| vec![!joins]).collect();
    let mut of_pair: FxHashMap<(u32, u32), Vec<Lit>> =
        division.pairs.iter().map(|(&ends, &together)| (ends, vec![!together])).collect();
    let engine = &mut lowering.engine;
    for rectangle in candidates {
        // A cell and its two edges each list the rectangle, in lists with room to grow.
        if !engine.claim(rectangle.size.area() * 6 * size_of::<Lit>()) {
            return true;
        }
        let is_region = engine.new_lit();
        engine.prefer(is_region);
        if is_answer {
            engine.mark_answer(is_region);
        }
        let members = Vec::from_iter(rectangle.cells().filter_map(|cell| vertex_at(cells, cell)));
        for (weights, at) in &sums {
            let total = members.iter().map(|&vertex| weights[vertex as usize]).sum();
            for &sum in members.iter().filter_map(|vertex| at.get(vertex)) {
                let has_total = engine.equals(sum, total);
                engine.add_clause([!is_region, has_total]);
            }
        }
        for (place, &vertex) in members.iter().enumerate() {
            of_vertex[vertex as usize].push(is_region);
            for &earlier in members[..place].iter().filter(|_| !division.pairs.is_empty()) {
                if let Some(ways) = of_pair.get_mut(&(earlier, vertex)) {
                    engine.add_clause([!is_region, !ways[0]]);
                    ways.push(is_region);
                }
            }
            let first = graph.edges.partition_point(|edge| edge.0 < vertex);
            for edge in (first..graph.edges.len()).take_while(|&it| graph.edges[it].0 == vertex) {
                if rectangle.position(cells[graph.edges[edge].1 as usize]).is_some() {
                    of_edge[edge].push(is_region);
                    engine.add_clause([!is_region, joins[edge]]);
                }
            }
        }
    }
    of_vertex.iter().for_each(|ways| engine.add_exactly_one(ways));
    of_edge.into_iter().for_each(|ways| engine.add_clause(ways));
    std::mem::take(&mut division.pairs)
        .keys()
        .for_each(|ends| engine.add_clause(of_pair[ends].iter().copied()));
    division.totals.retain(|table, _| !tables.contains(table));
    division.areas.clear();
    division.is_separated = false;
    if let Some(marking) = marking {
        division.markings.remove(marking);
    }
    true
}

/// Makes every region a rectangle, or not every one, under `engine.condition()`.
///
/// Two cells that lie together with a third, one beside it and one above or below, lie together
/// with the fourth of their square. An edge that is no side brings the corners of its box in.
pub(super) fn require_locally(
    lowering: &mut Lowering<'_>,
    graph: &Graph,
    division: &mut Division,
    cells: &[Cell],
    holds: bool,
) {
    let joins: Vec<Lit> = graph.edges.iter().map(|&edge| graph.joins(lowering, edge)).collect();
    let boxes = graph
        .edges
        .iter()
        .filter_map(|edge| Rectangle::around([edge.0, edge.1].map(|end| cells[end as usize])));
    let clause_count =
        boxes.fold(4 * cells.len(), |all, around| all.saturating_add(around.size.area()));
    if !lowering.engine.has_room_for(clause_count.saturating_mul(size_of::<[Lit; 3]>())) {
        return;
    }
    let mut together = |from: u32, to: Cell| {
        if lowering.engine.is_interrupted_after(8) {
            return Lit::FALSE;
        }
        let Some(to) = vertex_at(cells, to) else { return Lit::FALSE };
        graph.together(lowering, division, &joins, [from, to])
    };
    let mut clauses = Vec::new();
    for (vertex, &cell) in (0..).zip(cells) {
        for (down, across) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let (beside, other) = (cell.shifted((0, across)), cell.shifted((down, 0)));
            if let Some(next) = vertex_at(cells, beside) {
                let fourth = together(next, cell.shifted((down, across)));
                clauses.push([!together(vertex, beside), !together(vertex, other), fourth]);
            }
        }
    }
    for (&(a, b, _), &joins) in graph.edges.iter().zip(&joins) {
        let ends = [a, b].map(|end| cells[end as usize]);
        let around = Rectangle::around(ends).filter(|around| around.size.area() > 2);
        for cell in around.into_iter().flat_map(Rectangle::cells) {
            clauses.push([!joins, Lit::FALSE, together(a, cell)]);
        }
    }
    if holds {
        clauses.into_iter().for_each(|clause| lowering.engine.add_clause(clause));
    } else {
        let breaches: Vec<Lit> =
            clauses.into_iter().map(|clause| !lowering.any_of(clause)).collect();
        lowering.engine.add_clause(breaches);
    }
}

fn vertex_at(cells: &[Cell], cell: Cell) -> Option<u32> {
    cells.binary_search(&cell).ok().map(|vertex| vertex as u32)
}

/// Whether the edges are the sides between cells, and say just which cells lie together.
fn is_plain_grid(graph: &Graph, cells: &[Cell]) -> bool {
    let sides = (0..).zip(cells).flat_map(|(vertex, cell)| {
        let next = [(0, 1), (1, 0)].map(|offset| vertex_at(cells, cell.shifted(offset)));
        next.into_iter().flatten().map(move |next| (vertex, next))
    });
    graph.is_induced && sides.eq(graph.edges.iter().map(|edge| (edge.0, edge.1)))
}

/// Every rectangle that meets its cells' demands, unless they are too many.
fn candidates(cells: &[Cell], measures: &[Measure], engine: &mut Engine) -> Option<Vec<Rectangle>> {
    let (mut room, mut steps) = (MOST_PER_CELL * cells.len(), MOST_STEPS_PER_CELL * cells.len());
    let (mut found, mut columns, mut row) = (Vec::new(), Vec::new(), Vec::new());
    let board_width = Rectangle::around(cells.iter().copied()).map_or(0, |board| board.size.width);
    for &top_left in cells {
        // What the first so many cells of the rows so far ask, for each width that is still open and each measure.
        columns.clear();
        columns.resize(usize::from(board_width) * measures.len(), Demand::NONE);
        for height in 1.. {
            let start = vertex_at(cells, top_left.shifted((height as i16 - 1, 0)));
            let Some(start) = start.map(|start| start as usize) else { break };
            row.clear();
            row.resize(measures.len(), Demand::NONE);
            let mut width = 0;
            for block in columns.chunks_mut(measures.len()) {
                if cells.get(start + width) != Some(&cells[start].shifted((0, width as i16))) {
                    break;
                }
                for ((block, row), measure) in block.iter_mut().zip(&mut row).zip(measures) {
                    *row = row.and(measure[start + width]);
                    *block = block.and(*row);
                }
                if block.iter().any(|demand| demand.total > demand.max) {
                    break;
                }
                width += 1;
                if block.iter().all(|demand| demand.total >= demand.min) {
                    found.push(Rectangle { top_left, size: Size::new(height, width) });
                    room = room.checked_sub(height * width)?;
                }
            }
            steps = steps.checked_sub(width)?;
            if engine.is_interrupted_after(1 + width) {
                return None;
            }
            columns.truncate(width * measures.len());
            if width == 0 {
                break;
            }
        }
    }
    Some(found)
}
