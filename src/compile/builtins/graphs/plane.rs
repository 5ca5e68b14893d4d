//! What lines drawn on a board enclose.

use super::geometry::edge_table;
use super::read::{Graph, joins};
use crate::board::{Board, Cell, Edge, EdgeKind, Lattice, Rectangle};
use crate::compile::builtins::Call;
use crate::compile::fault::Outcome;
use crate::value::{Collection, Condition, Keys, Value};

pub fn inside(call: &mut Call) -> Outcome<Value> {
    edge_table(call, 0)?;
    let graph = Graph::of_edges(call, 0)?;
    let flat = [Lattice::Square, Lattice::Cylinder, Lattice::Hexagonal, Lattice::Triangular];
    call.needs_lattice(graph.keys.first().and_then(Value::as_cell).as_ref(), &flat)?;
    let plane = Plane::of(call, &graph)?;
    let plane = plane.ok_or_else(|| call.expected(0, "borders, or links between neighbours"))?;
    // Over the whole board, so that the result does not depend on which edges are listed.
    let vertices = graph.keys.iter().filter_map(Value::as_cell);
    let board = match plane.extent.top_left.board {
        own if !own.is_empty() || graph.keys.is_empty() => own,
        own if own.is_corners() => Board::square(Board::around(vertices).bounds()).dual(),
        _ => Board::around(vertices.map(|corner| Cell::new(corner.row - 1, corner.col - 1))),
    };
    call.evaluator.spend(board.bounds().area())?;
    let items = board.cells().map(|face| plane.is_inside(face).into()).collect();
    call.keep(Collection::table(Keys::compact(board.cells().map(Value::Cell).collect()), items))
}

/// A graph whose edges are steps between neighbours. They part faces, which are the cells of the
/// dual of the vertices' board.
pub struct Plane {
    extent: Rectangle,
    /// By face: whether an odd number of edges lie between it and the outside, by way of each
    /// face's first side.
    inside: Vec<Condition>,
    /// By face, and then by each of its sides: whether that is an edge.
    sides: Vec<[Condition; MOST_SIDES]>,
}

const MOST_SIDES: usize = 6;

impl Plane {
    pub fn of(call: &mut Call, graph: &Graph) -> Outcome<Option<Plane>> {
        let cells: Option<Vec<Cell>> = graph.keys.iter().map(Value::as_cell).collect();
        let Some(cells) = cells else { return Ok(None) };
        let faces = |&(a, b, _): &(u32, u32, Condition)| {
            Edge::new(cells[a as usize], cells[b as usize], EdgeKind::Link).faces()
        };
        let faces: Option<Vec<[Cell; 2]>> = graph.subgraph.edges.iter().map(faces).collect();
        let is_flat = |cell: &Cell| !matches!(cell.board.lattice, Lattice::Torus | Lattice::Cubic);
        let Some(faces) = faces.filter(|_| cells.iter().all(is_flat)) else { return Ok(None) };
        let board = cells.first().map_or(Board::default(), |cell| cell.board.dual());
        let last = board.bounds().area().checked_sub(1).map(|last| board.whole().cell_at(last));
        let extent = Rectangle::around(faces.iter().flatten().copied().chain(last));
        let extent = extent.unwrap_or(board.whole());
        call.evaluator.spend(extent.size.area())?;
        let builder = call.builder();
        let mut sides = vec![[Condition::FALSE; MOST_SIDES]; extent.size.area()];
        for (&edge, [a, b]) in graph.subgraph.edges.iter().zip(faces) {
            let joins = joins(builder, &graph.subgraph.vertices, edge);
            for (face, other) in [(a, b), (b, a)] {
                let side = face.neighbors().position(|next| next == other);
                let Some((at, side)) = extent.position(face).zip(side) else { return Ok(None) };
                sides[at][side] = builder.same(sides[at][side], !joins);
            }
        }
        let mut plane = Plane { extent, inside: Vec::with_capacity(sides.len()), sides };
        for (at, face) in extent.cells().enumerate() {
            let before = face.neighbors().next().map_or(Condition::FALSE, |it| plane.is_inside(it));
            plane.inside.push(builder.same(plane.sides[at][0], !before));
        }
        Ok(Some(plane))
    }

    /// A loop that goes round a cylinder has no inside.
    pub fn wraps(&self) -> bool {
        self.extent.top_left.board.lattice == Lattice::Cylinder
    }

    fn is_inside(&self, face: Cell) -> Condition {
        let inside = self.extent.position(face).and_then(|at| self.inside.get(at));
        inside.copied().unwrap_or(Condition::FALSE)
    }

    /// What a closed line adds to the definition of `inside`: it changes across every other side
    /// too, and nothing beyond the edges is inside.
    pub fn crossings(&self) -> Box<[[Condition; 3]]> {
        let mut crossings = Vec::new();
        for (face, sides) in self.extent.cells().zip(&self.sides) {
            for (next, &side) in face.neighbors().zip(sides).skip(1) {
                if next < face || self.extent.position(next).is_none() {
                    crossings.push([side, self.is_inside(face), self.is_inside(next)]);
                }
            }
        }
        crossings.retain(|three| *three != [Condition::FALSE; 3]);
        crossings.into()
    }
}
