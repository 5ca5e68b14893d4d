//! Views of a grid. Each stops at the board's edge and leaves out cells that the grid lacks.

use std::sync::Arc;

use super::{Builtin, Call, Run, lists};
use crate::compile::fault::{Fault, Outcome};
use crate::model::limits::MAX_SIDE;
use crate::model::{Cell, Collection, Keys, Rectangle, Size, Value};

pub const SIDES: &[(i16, i16)] = &[(-1, 0), (0, -1), (0, 1), (1, 0)];
pub const KING: &[(i16, i16)] =
    &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const KNIGHT: &[(i16, i16)] =
    &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "cell(row, col)",
        doc: "The cell in that row and column, counted from 0. It may lie off the board.",
        example: "find g[2, 2]: bool\nrule { g[cell(0, 1)] and not g[r1c1] }\n# 4 solutions",
        run: Run::Plain(cell),
    },
    Builtin {
        signature: "cells(grid)",
        doc: "The cells of a grid or a view, blank or not, in order.",
        example: "let board[2, 3] = blank\nfind king: cells(board)\n# 6 solutions",
        run: Run::Remembered(cells),
    },
    Builtin {
        signature: "height(grid)",
        doc: "How many rows a grid, a view or a list of cells spans.",
        example: "let board[2, 3] = 0\nfind row: 1..height(board)\n# 2 solutions",
        run: Run::Plain(|call| Ok(Value::Int(extent(call)?.1.size.height.into()))),
    },
    Builtin {
        signature: "width(grid)",
        doc: "How many columns a grid, a view or a list of cells spans.",
        example: "let board[2, 3] = 0\nfind column: 1..width(board)\n# 3 solutions",
        run: Run::Plain(|call| Ok(Value::Int(extent(call)?.1.size.width.into()))),
    },
    Builtin {
        signature: "rows(grid)",
        doc: "The view of each row, from the top.",
        example: "find g[2, 3]: bool\nrule { for row in rows(g) { count(row) == 1 } }\n# 9 solutions",
        run: Run::Remembered(|call| strips(call, |size| Size { height: 1, ..size })),
    },
    Builtin {
        signature: "columns(grid)",
        doc: "The view of each column, from the left.",
        example: "find g[2, 3]: bool\nrule { for column in columns(g) { count(column) == 1 } }\n# 8 solutions",
        run: Run::Remembered(|call| strips(call, |size| Size { width: 1, ..size })),
    },
    Builtin {
        signature: "diagonals(grid)",
        doc: "The view of each diagonal that falls to the right, from the bottom left corner to the top right.",
        example: "find g[2, 2]: bool\nrule { for line in diagonals(g) { count(line) == 1 } }\n# 2 solutions",
        run: Run::Remembered(|call| slopes(call, |cell| i32::from(cell.col) - i32::from(cell.row))),
    },
    Builtin {
        signature: "antidiagonals(grid)",
        doc: "The view of each diagonal that falls to the left, from the top left corner to the bottom right.",
        example: "find g[2, 3]: bool\nrule { for line in antidiagonals(g) { count(line) == 1 } }\n# 4 solutions",
        run: Run::Remembered(|call| slopes(call, |cell| i32::from(cell.col) + i32::from(cell.row))),
    },
    Builtin {
        signature: "windows(grid, height, width)",
        doc: "The view of every rectangle of that size whose cells the grid all has. They overlap.",
        example: "find g[2, 3]: bool\nrule { for square in windows(g, 2, 2) { count(square) == 1 } }\n# 6 solutions",
        run: Run::Plain(|call| rectangles(call, |_| Size::new(1, 1))),
    },
    Builtin {
        signature: "blocks(grid, height, width)",
        doc: "The grid cut into rectangles of that size, from its top left corner. Those that it has only in part are left out.",
        example: "find g[2, 4]: bool\nrule { for box in blocks(g, 2, 2) { count(box) == 1 } }\n# 16 solutions",
        run: Run::Plain(|call| rectangles(call, |size| size)),
    },
    Builtin {
        signature: "rectangle(grid, corner, height, width)",
        doc: "The view of the rectangle of that size whose top left cell is `corner`.",
        example: "find g[2, 3]: bool\nrule { all(rectangle(g, r1c2, 2, 2)) }\n# 4 solutions",
        run: Run::Plain(rectangle),
    },
    Builtin {
        signature: "neighbors(grid, cell)",
        doc: "The view of the cells that share a side with this one.",
        example: "find g[2, 2]: bool\nrule { all(neighbors(g, r1c1)) }\n# 4 solutions",
        run: Run::Plain(|call| around(call, SIDES)),
    },
    Builtin {
        signature: "king_moves(grid, cell)",
        doc: "The view of the cells that touch this one, at a side or a corner.",
        example: "find g[2, 2]: bool\nrule { all(king_moves(g, r1c1)) }\n# 2 solutions",
        run: Run::Plain(|call| around(call, KING)),
    },
    Builtin {
        signature: "knight_moves(grid, cell)",
        doc: "The view of the cells a knight's move away.",
        example: "find g[2, 3]: bool\nrule { all(knight_moves(g, r1c1)) }\n# 32 solutions",
        run: Run::Plain(|call| around(call, KNIGHT)),
    },
    Builtin {
        signature: "step(cell, direction)",
        doc: "The next cell in a direction, which may lie off the board. A direction here may also be \
              `\"ne\"`, `\"nw\"`, `\"se\"` or `\"sw\"`, or a list `[down, across]`.",
        example: "find g[1, 2]: bool\nrule { g[step(r1c1, east)] }\n# 2 solutions",
        run: Run::Plain(|call| Ok(Value::Cell(call.cell(0)?.shifted(offset(call, 1)?)))),
    },
    Builtin {
        signature: "ray(grid, cell, direction)",
        doc: "The view from beyond a cell, step by step, until the next cell is one that the grid lacks. \
              The directions are those of `step`.",
        example: "find g[1, 3]: bool\nrule { all(ray(g, r1c1, east)) }\n# 2 solutions",
        run: Run::Plain(ray),
    },
    Builtin {
        signature: "stretches(grid)",
        doc: "The view of every longest unbroken run of the grid's cells: those along rows, then those along \
              columns. On a board with holes, these are the runs between walls.",
        example: "find x[[r1c1, r1c2, r1c4]]: 1..2\nrule { for run in stretches(x) { all_different(run) } }\n# 4 solutions",
        run: Run::Remembered(stretches),
    },
];

fn cell(call: &mut Call) -> Outcome<Value> {
    let limit = MAX_SIDE as i64;
    Ok(Value::Cell(Cell::new(
        call.int_in(0, -limit..=limit)? as i16,
        call.int_in(1, -limit..=limit)? as i16,
    )))
}

fn cells(call: &mut Call) -> Outcome<Value> {
    let (collection, _) = (call.collection(0)?, call.grid(0)?);
    if *collection.keys() == Keys::Positions {
        Ok(Value::Collection(collection))
    } else {
        lists::keys(call)
    }
}

/// The first argument as a grid, and the rectangle that it lies in.
fn extent(call: &mut Call) -> Outcome<(Arc<Collection>, Rectangle)> {
    let grid = call.grid(0)?;
    let is_list = call.value(0).as_collection().is_some_and(|list| *list.keys() == Keys::Positions);
    let extent = match grid.keys() {
        Keys::Rectangle(rectangle) => Some(*rectangle),
        _ => grid.layout().filter(|_| !is_list).or_else(|| Rectangle::around(grid.cells()?)),
    };
    let extent = extent.unwrap_or(Size::default().whole());
    if !matches!(grid.keys(), Keys::Rectangle(_)) {
        call.evaluator.spend(extent.size.area())?;
    }
    Ok((grid, extent))
}

/// The corners of the rectangles of a size that fit within an extent, a stride apart.
fn corners(extent: Rectangle, size: Size, stride: Size) -> impl Iterator<Item = Rectangle> {
    let starts = |room: u16, length: u16, stride: u16| {
        (0..(i32::from(room) - i32::from(length) + 1).min(room.into()) as i16)
            .step_by(usize::from(stride).max(1))
    };
    starts(extent.size.height, size.height, stride.height).flat_map(move |row| {
        starts(extent.size.width, size.width, stride.width)
            .map(move |col| Rectangle { top_left: extent.top_left.shifted((row, col)), size })
    })
}

fn strips(call: &mut Call, strip: fn(Size) -> Size) -> Outcome<Value> {
    let (grid, extent) = extent(call)?;
    let size = strip(extent.size);
    call.keep_each(corners(extent, size, size).map(|part| grid.select_rectangle(part)))
}

fn size(call: &Call, position: usize) -> Outcome<Size> {
    let side = |position| {
        Ok::<_, Fault>(call.int_in(position, 1..=i64::MAX)?.min(MAX_SIDE as i64 + 1) as usize)
    };
    Ok(Size::new(side(position)?, side(position + 1)?))
}

fn rectangles(call: &mut Call, stride: fn(Size) -> Size) -> Outcome<Value> {
    let ((grid, extent), size) = (extent(call)?, size(call, 1)?);
    call.evaluator
        .spend(corners(extent, size, stride(size)).count().saturating_mul(size.area()))?;
    let views = corners(extent, size, stride(size)).map(|part| grid.select_rectangle(part));
    call.keep_each(views.filter(|view| view.len() == size.area()))
}

fn rectangle(call: &mut Call) -> Outcome<Value> {
    let (grid, part) = (call.grid(0)?, Rectangle { top_left: call.cell(1)?, size: size(call, 2)? });
    call.evaluator.spend(part.size.area())?;
    call.keep(grid.select_rectangle(part))
}

fn slopes(call: &mut Call, line_of: fn(Cell) -> i32) -> Outcome<Value> {
    let grid = call.grid(0)?;
    let mut cells = grid.cells().unwrap_or_default();
    cells.sort_by_key(|&cell| (line_of(cell), cell));
    call.keep_each(
        cells
            .chunk_by(|&a, &b| line_of(a) == line_of(b))
            .map(|line| grid.select_cells(line.iter().copied())),
    )
}

fn around(call: &mut Call, offsets: &[(i16, i16)]) -> Outcome<Value> {
    let (grid, centre) = (call.grid(0)?, call.cell(1)?);
    call.keep(grid.select_cells(offsets.iter().map(|&offset| centre.shifted(offset))))
}

fn ray(call: &mut Call) -> Outcome<Value> {
    let (grid, start, offset) = (call.grid(0)?, call.cell(1)?, offset(call, 2)?);
    call.keep(grid.select(&onward(&grid, start.shifted(offset), offset)))
}

fn stretches(call: &mut Call) -> Outcome<Value> {
    let grid = call.grid(0)?;
    let mut cells = grid.cells().unwrap_or_default();
    let mut views = Vec::new();
    for (down, across) in [(0, 1), (1, 0)] {
        cells.sort_by_key(
            |cell| if down == 0 { (cell.row, cell.col) } else { (cell.col, cell.row) },
        );
        cells.dedup();
        let starts = cells.iter().filter(|cell| grid.at(cell.shifted((-down, -across))).is_none());
        views.extend(starts.map(|&start| grid.select(&onward(&grid, start, (down, across)))));
    }
    call.keep_each(views)
}

/// The positions of a cell and those beyond it, as far as the grid has them.
fn onward(grid: &Collection, start: Cell, offset: (i16, i16)) -> Vec<usize> {
    let cells = std::iter::successors(Some(start), |&cell| {
        Some(cell.shifted(offset)).filter(|&next| next != cell)
    });
    cells.map_while(|cell| grid.position_of_cell(cell)).collect()
}

/// A compass direction, or `[down, across]`.
pub fn offset(call: &Call, position: usize) -> Outcome<(i16, i16)> {
    let offset = match call.value(position) {
        Value::Text(text) => crate::model::marks::COMPASS
            .iter()
            .find(|each| each.0 == **text)
            .map(|(_, step)| (step.0 as i16, step.1 as i16)),
        Value::Collection(list) if let [Value::Int(down), Value::Int(across)] = *list.items() => {
            i16::try_from(down)
                .ok()
                .zip(i16::try_from(across).ok())
                .filter(|&offset| offset != (0, 0))
        }
        _ => None,
    };
    offset.ok_or_else(|| call.expected(position, "a direction, such as north, \"se\" or [1, 2]"))
}
