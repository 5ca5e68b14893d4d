//! Regions that are rectangles: an exact cover, or local clauses.
//!
//! Where marks and areas leave few rectangles, each gets a literal and together they must cover
//! the chosen cells exactly. Otherwise it is enough that no region has an inner corner.

use super::{Division, Graph};
use crate::board::{Cell, Rectangle, Size};
use crate::engine::{Engine, Lit};
use crate::lower::Lowering;

/// Exact cover is chosen if, on average, a cell lies in no more rectangles than this.
const MOST_PER_CELL: usize = 400;
/// The search for them is given up after this many steps a cell.
const MOST_STEPS_PER_CELL: usize = 20_000;

/// What a cell, or a block of cells, asks of the rectangle around it.
#[derive(Clone, Copy)]
struct Demand {
    marks: usize,
    min_area: i64,
    max_area: i64,
}

impl Demand {
    const NONE: Demand = Demand { marks: 0, min_area: 0, max_area: i64::MAX };

    fn and(self, other: Demand) -> Demand {
        Demand {
            marks: self.marks + other.marks,
            min_area: self.min_area.max(other.min_area),
            max_area: self.max_area.min(other.max_area),
        }
    }
}

/// Posts the exact cover, and says so, if it suits. It then stands for the areas, for one marking,
/// and for being a partition.
pub(super) fn post_as_cover(
    lowering: &mut Lowering<'_>,
    graph: &Graph,
    division: &mut Division,
    cells: &[Cell],
) -> bool {
    let engine = &lowering.engine;
    let is_sure = |(condition, marks): &(Lit, Vec<Lit>)| {
        engine.is_true(*condition) && marks.iter().all(|&mark| !engine.is_open(mark))
    };
    let marking = division.markings.iter().position(is_sure);
    // With neither marks nor areas, the rectangles among chosen cells are best left to local clauses.
    if marking.is_none() && division.areas.is_empty() && !division.is_separated {
        return false;
    }
    let demand = |vertex: u32| {
        let marks = marking.map(|marking| division.markings[marking].1[vertex as usize]);
        let (min_area, max_area) = match division.areas.get(&vertex) {
            _ if engine.is_false(graph.vertices[vertex as usize]) => (0, 0),
            Some(&area) => (engine.min(area), engine.max(area)),
            None => (0, i64::MAX),
        };
        Demand { marks: marks.is_some_and(|mark| engine.is_true(mark)).into(), min_area, max_area }
    };
    let demands: Vec<Demand> = (0..cells.len() as u32).map(demand).collect();
    let engine = &mut lowering.engine;
    let found =
        is_plain_grid(graph, cells).then(|| candidates(cells, &demands, marking.is_some(), engine));
    let Some(Some(candidates)) = found else { return false };

    let mut of_vertex: Vec<Vec<Lit>> = graph.vertices.iter().map(|&chosen| vec![!chosen]).collect();
    let joins: Vec<Lit> = graph.edges.iter().map(|&edge| graph.joins(lowering, edge)).collect();
    let mut of_edge: Vec<Vec<Lit>> = joins.iter().map(|&joins| vec![!joins]).collect();
    let engine = &mut lowering.engine;
    for rectangle in candidates {
        // A cell and its two edges each list the rectangle, in lists with room to grow.
        if !engine.claim(rectangle.size.area() * 6 * size_of::<Lit>()) {
            return true;
        }
        let is_region = engine.new_lit();
        engine.prefer(is_region);
        for vertex in rectangle.cells().filter_map(|cell| vertex_at(cells, cell)) {
            of_vertex[vertex as usize].push(is_region);
            if let Some(&area) = division.areas.get(&vertex) {
                let has_area = engine.equals(area, rectangle.size.area() as i64);
                engine.add_clause([!is_region, has_area]);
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
fn candidates(
    cells: &[Cell],
    demands: &[Demand],
    needs_mark: bool,
    engine: &mut Engine,
) -> Option<Vec<Rectangle>> {
    let marked = demands.iter().filter(|demand| demand.marks > 0 || !needs_mark);
    let largest = marked.map(|demand| demand.max_area).max().unwrap_or(0);
    let (mut room, mut steps) = (MOST_PER_CELL * cells.len(), MOST_STEPS_PER_CELL * cells.len());
    let (mut found, mut columns) = (Vec::new(), Vec::new());
    let board_width = Rectangle::around(cells.iter().copied()).map_or(0, |board| board.size.width);
    for &top_left in cells {
        // What the first so many cells of the rows so far ask, for each width that is still open.
        columns.clear();
        columns.resize(board_width.into(), Demand::NONE);
        for height in 1.. {
            let start = vertex_at(cells, top_left.shifted((height as i16 - 1, 0)));
            let Some(start) = start.map(|start| start as usize) else { break };
            let (mut row, mut width) = (Demand::NONE, 0);
            while width < columns.len()
                && cells.get(start + width) == Some(&cells[start].shifted((0, width as i16)))
            {
                row = row.and(demands[start + width]);
                let (block, area) = (columns[width].and(row), (height * (width + 1)) as i64);
                if block.marks > 1 || area > block.max_area.min(largest) {
                    break;
                }
                columns[width] = block;
                width += 1;
                if area >= block.min_area && (block.marks == 1 || !needs_mark) {
                    found.push(Rectangle { top_left, size: Size::new(height, width) });
                    room = room.checked_sub(area as usize)?;
                }
            }
            steps = steps.checked_sub(width)?;
            if engine.is_interrupted_after(1 + width) {
                return None;
            }
            columns.truncate(width);
            if width == 0 {
                break;
            }
        }
    }
    Some(found)
}
