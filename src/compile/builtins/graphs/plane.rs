//! What lines drawn on a grid enclose.

use super::geometry::edge_table;
use super::read::{Graph, joins};
use crate::compile::builtins::Call;
use crate::compile::fault::Outcome;
use crate::model::{Cell, Collection, Condition, EdgeKind, Rectangle, Size, Value};

pub fn inside(call: &mut Call) -> Outcome<Value> {
    let edges = edge_table(call, 0)?;
    let graph = Graph::of_edges(call, 0)?;
    // Over the whole board, so that the result does not depend on which edges are listed.
    let whole = Size::around(graph.keys.iter().filter_map(Value::as_cell)).whole();
    let plane = Plane::over(
        call,
        &graph,
        whole.size.area().checked_sub(1).map(|last| whole.cell_at(last)),
    )?
    .ok_or_else(|| call.expected(0, "borders, or links between neighbours"))?;
    let is_border =
        |(key, _): (Value, _)| key.as_edge().is_some_and(|e| e.kind == EdgeKind::Border);
    // Borders run between corners and enclose cells; links run between cells and enclose corners.
    let (growth, shift) = if edges.entries().any(is_border) { (-1, 0) } else { (1, -1) };
    let Size { height, width } = plane.board();
    let [height, width] = [height, width].map(|side| side.saturating_add_signed(growth));
    let board = Size { height, width };
    call.evaluator.spend(board.area())?;
    let squares = board.whole().cells().map(|key| plane.is_inside(key.shifted((shift, shift))));
    call.keep(Collection::grid(board, squares.map(Value::from).collect()))
}

/// A graph whose edges are unit steps between cells. They enclose squares, each named by the vertex
/// at its top left.
pub struct Plane {
    extent: Rectangle,
    /// By square: whether an odd number of edges lie straight above it.
    inside: Vec<Condition>,
    /// By square: whether its left side is an edge.
    left_sides: Vec<Condition>,
}

impl Plane {
    pub fn of(call: &mut Call, graph: &Graph) -> Outcome<Option<Plane>> {
        Plane::over(call, graph, None)
    }

    /// The plane reaches at least as far as `corner`.
    fn over(call: &mut Call, graph: &Graph, corner: Option<Cell>) -> Outcome<Option<Plane>> {
        let cells: Option<Vec<Cell>> = graph.keys.iter().map(Value::as_cell).collect();
        let Some(cells) = cells else { return Ok(None) };
        let extent = Rectangle::around(cells.iter().copied().chain(corner))
            .unwrap_or(Size::default().whole());
        call.evaluator.spend(extent.size.area())?;
        let builder = call.builder();
        let mut inside = vec![Condition::FALSE; extent.size.area()];
        let mut left_sides = inside.clone();
        for &edge in &graph.subgraph.edges {
            let (a, b) = (cells[edge.0 as usize], cells[edge.1 as usize]);
            let sides = match (a.row.abs_diff(b.row), a.col.abs_diff(b.col)) {
                (0, 1) => &mut inside,
                (1, 0) => &mut left_sides,
                _ => return Ok(None),
            };
            let Some(square) = extent.position(a.min(b)) else { return Ok(None) };
            let joins = joins(builder, &graph.subgraph.vertices, edge);
            sides[square] = builder.same(sides[square], !joins);
        }
        let width = usize::from(extent.size.width);
        for square in width..inside.len() {
            inside[square] = builder.same(inside[square], !inside[square - width]);
        }
        Ok(Some(Plane { extent, inside, left_sides }))
    }

    fn is_inside(&self, square: Cell) -> Condition {
        self.extent.position(square).map_or(Condition::FALSE, |at| self.inside[at])
    }

    /// What a closed line adds to the definition of `inside`: it changes across each left side too,
    /// and nothing below the lowest edges is inside.
    pub fn crossings(&self) -> Box<[[Condition; 3]]> {
        let crossing = |(square, &side): (Cell, &Condition)| {
            let is_lowest = self.extent.position(square.shifted((1, 0))).is_none();
            match is_lowest {
                true => [Condition::FALSE, self.is_inside(square), Condition::FALSE],
                false => [side, self.is_inside(square), self.is_inside(square.shifted((0, -1)))],
            }
        };
        self.extent.cells().zip(&self.left_sides).map(crossing).collect()
    }

    /// The board of the vertices.
    fn board(&self) -> Size {
        let last = self.extent.size.area().checked_sub(1);
        Size::around(last.map(|last| self.extent.cell_at(last)))
    }
}
