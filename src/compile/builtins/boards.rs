//! Words that are the same on every lattice, and so let one rule serve any board.

use super::grids::{first_cell, presences, straight_lines};
use super::{Builtin, Call, Run};
use crate::board::{self, Cell, Rectangle, Size};
use crate::compile::fault::Outcome;
use crate::value::{Collection, Keys, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "lines(grid)",
        types: "(grid of T) -> list of view of T",
        doc: "The view of every straight line of cells: the rows and then the columns, or those of all three directions on a \
              hexagonal, triangular or cubic board. A line goes on across a hole.",
        example: "find g[2, 2]: bool\nrule { for line in lines(g) { count(line) == 1 } }\n# 2 solutions",
        run: Run::Remembered(lines),
    },
    Builtin {
        signature: "junctions(grid, whole: true)",
        types: "(grid of T, bool) -> list of view of T",
        doc: "The view of the cells that meet at each corner: a 2×2 square, three hexagons, six triangles or eight cubes. \
              With `whole: false`, also those that the grid has only two or more of, and that are no part of another.",
        example: "find g[2, 3]: bool\nrule { for pool in junctions(g) { count(pool) == 1 } }\n# 6 solutions",
        run: Run::Remembered(junctions),
    },
    Builtin {
        signature: "place(cells)",
        types: "(grid of T) -> grid of K",
        doc: "The cells of a view or a list, as a view of the board. A label shows that as its place: `row 3`, `r1c1 to r1c4`.",
        example: "find g[1, 3]: bool\nrule \"{run} is lit\" for run in [place([r1c1, r1c2])] { all(g[run]) }\n# 2 solutions",
        run: Run::Plain(|call| {
            let cells = call.grid(0)?.cells().unwrap_or_default();
            call.keep(Collection::of_keys(cells.into_iter().map(Value::Cell).collect()))
        }),
    },
    Builtin {
        signature: "is_plain(grid)",
        types: "(grid of T) -> bool",
        doc: "Whether its cells are squares that fill a rectangle, with no holes and no wrapping. An `implied rule` that argues \
              from the plane asks this first.",
        example: "board square(3, 3, wrap: \"both\")\nfind flat: bool\nrule { flat iff is_plain(board) }\n# 1 solution",
        run: Run::Plain(|call| {
            let cells = call.grid(0)?.cells().unwrap_or_default();
            let is_plain = |around: Rectangle| {
                around.top_left.board.is_flat_square() && around.size.area() == cells.len()
            };
            Ok(Value::Bool(Rectangle::around(cells.iter().copied()).is_some_and(is_plain)))
        }),
    },
    Builtin {
        signature: "directions()",
        types: "() -> list of text",
        doc: "The directions in which the lines of the board run, each way.",
        example: "board hexagonal(3, 3)\nfind way: directions()\n# 6 solutions",
        run: Run::Plain(|call| {
            let ways = any_cell(call).board.lattice.directions();
            Ok(Value::list(ways.iter().map(|way| Value::text(way.name()))))
        }),
    },
    Builtin {
        signature: "cell_sides()",
        types: "() -> int",
        doc: "How many sides a cell of the board has.",
        example: "board triangular(2, 3)\nfind fenced: 0..cell_sides()\n# 4 solutions",
        run: Run::Plain(|call| Ok(Value::Int(any_cell(call).sides().len() as i64))),
    },
    Builtin {
        signature: "cell_contacts()",
        types: "() -> int",
        doc: "How many cells touch a cell of the board, at a side or a corner.",
        example: "board triangular(2, 3)\nfind mines: 1..cell_contacts()\n# 12 solutions",
        run: Run::Plain(|call| Ok(Value::Int(any_cell(call).touching().len() as i64))),
    },
];

/// A cell of the board's lattice, which is known before its size is.
fn any_cell(call: &Call) -> Cell {
    board::Board::unbounded(call.lattice()).cell(0, 0)
}

fn lines(call: &mut Call) -> Outcome<Value> {
    let grid = call.maybe_absent_grid(0)?;
    if let Keys::Rectangle(whole) = *grid.keys()
        && whole.top_left.board.is_rectangle()
        && !grid.may_lack_members()
    {
        let Size { height, width } = whole.size;
        let strip = |offset, size| Rectangle { top_left: whole.top_left.shifted(offset), size };
        let rows = (0..height as i16).map(|row| strip((row, 0), Size { height: 1, width }));
        let columns = (0..width as i16).map(|col| strip((0, col), Size { height, width: 1 }));
        return call.keep_each(rows.chain(columns).map(|line| grid.select_rectangle(line)));
    }
    let mut views = Vec::new();
    for &axis in first_cell(&grid).map_or(&[][..], |cell| cell.board.cell_lattice().axes()) {
        views.extend(straight_lines(call, &grid, axis));
    }
    call.keep_each_if(views)
}

fn junctions(call: &mut Call) -> Outcome<Value> {
    let only_whole = call.flag(1, true)?;
    let grid = if only_whole { call.maybe_absent_grid(0)? } else { call.grid(0)? };
    call.evaluator.spend(8 * grid.len())?;
    if let Keys::Rectangle(whole) = *grid.keys()
        && whole.top_left.board.is_flat_square()
        && whole.size.height.min(whole.size.width) > 1
        && !grid.may_lack_members()
    {
        let inner = Size { height: whole.size.height - 1, width: whole.size.width - 1 };
        let square =
            |top_left| grid.select_rectangle(Rectangle { top_left, size: Size::new(2, 2) });
        return call.keep_each(Rectangle { size: inner, ..whole }.cells().map(square));
    }
    let mut corners: Vec<Cell> =
        grid.cells().unwrap_or_default().into_iter().flat_map(Cell::corners).collect();
    corners.sort_unstable();
    corners.dedup();
    let meeting = |corner: Cell| {
        let mut cells: Vec<Cell> =
            corner.corners().filter(|&cell| grid.at(cell).is_some()).collect();
        cells.sort_unstable();
        cells
    };
    let mut views = Vec::new();
    for corner in corners {
        let cells = meeting(corner);
        // Of two corners that have the same cells, the first stands for both.
        let covers = |other: Cell| {
            let theirs = meeting(other);
            cells.iter().all(|cell| theirs.contains(cell))
                && (theirs.len() > cells.len() || other < corner)
        };
        let is_whole = cells.len() == corner.corners().count();
        if is_whole || (!only_whole && cells.len() > 1 && !cells[0].corners().any(covers)) {
            let view = grid.select_cells(cells);
            let is_there = call.builder().all(presences(&view));
            views.push((view.with_presence(Vec::new()), is_there));
        }
    }
    call.keep_each_if(views)
}
