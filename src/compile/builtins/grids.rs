//! Views of a grid. Each stops at the board's edge and leaves out cells that the grid lacks.
//!
//! A cell that may be absent is lacking where it is absent, so these words serve a region too.

use std::sync::Arc;

use super::call::is_surely_cell;
use super::{Builtin, Call, Run, lists};
use crate::compile::fault::{Fault, Outcome};
use crate::model::limits::MAX_SIDE;
use crate::model::{Builder, Cell, Collection, Condition, Keys, Rectangle, Size, Value};

pub const SIDES: &[(i16, i16)] = &[(-1, 0), (0, -1), (0, 1), (1, 0)];
pub const KING: &[(i16, i16)] =
    &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const KNIGHT: &[(i16, i16)] =
    &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
/// Room for this many cells spares most rays from growing their list.
const USUAL_RAYS: usize = 32;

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
        doc: "How many rows a grid, a view or a list of cells spans. The cells may be unknown, as those of a \
              `region`, a piece or a path are. It is 0 for none.",
        example: "let board[2, 3] = 0\nfind row: 1..height(board)\n# 2 solutions",
        run: Run::Plain(|call| span(call, Axis::Rows)),
    },
    Builtin {
        signature: "width(grid)",
        doc: "How many columns a grid, a view or a list of cells spans. The cells may be unknown, as for `height`.",
        example: "let board[2, 2] = 0\nfind rooms: partition(board)\nrule { width(region(rooms, r1c1)) == 1 }\n# 6 solutions",
        run: Run::Plain(|call| span(call, Axis::Columns)),
    },
    Builtin {
        signature: "rows(grid)",
        doc: "The view of each row, from the top.",
        example: "find g[2, 3]: bool\nrule { for row in rows(g) { count(row) == 1 } }\n# 9 solutions",
        run: Run::Remembered(|call| strips(call, Axis::Rows)),
    },
    Builtin {
        signature: "columns(grid)",
        doc: "The view of each column, from the left.",
        example: "find g[2, 3]: bool\nrule { for column in columns(g) { count(column) == 1 } }\n# 8 solutions",
        run: Run::Remembered(|call| strips(call, Axis::Columns)),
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
        run: Run::Plain(|call| {
            // Where the blocks start depends on which cells there are.
            call.grid(0)?;
            rectangles(call, |size| size)
        }),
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Rows,
    Columns,
}

fn cell(call: &mut Call) -> Outcome<Value> {
    let limit = MAX_SIDE as i64;
    Ok(Value::Cell(Cell::new(
        call.int_in(0, -limit..=limit)? as i16,
        call.int_in(1, -limit..=limit)? as i16,
    )))
}

fn cells(call: &mut Call) -> Outcome<Value> {
    let collection = call.maybe_absent(0)?;
    match collection.keys() {
        Keys::Positions if collection.items().iter().all(is_surely_cell) => {
            call.evaluator.spend(collection.len())?;
            Ok(Value::Collection(collection))
        }
        Keys::Listed(list) if list.keys().first().is_none_or(is_surely_cell) => lists::keys(call),
        Keys::Rectangle(_) => lists::keys(call),
        _ => Err(call.expected(0, "a grid")),
    }
}

/// The first argument as a grid, and the rectangle that all it may have lies in.
fn extent(call: &mut Call) -> Outcome<(Arc<Collection>, Rectangle)> {
    let grid = call.maybe_absent_grid(0)?;
    let extent = match grid.keys() {
        Keys::Rectangle(rectangle) => Some(*rectangle),
        _ => layout(call, &grid).or_else(|| Rectangle::around(grid.cells()?)),
    };
    let extent = extent.unwrap_or(Size::default().whole());
    if !matches!(grid.keys(), Keys::Rectangle(_)) {
        call.evaluator.spend(extent.size.area())?;
    }
    Ok((grid, extent))
}

/// The layout of the first argument, unless it is only a list of cells.
fn layout(call: &Call, grid: &Collection) -> Option<Rectangle> {
    let is_keyed = call.value(0).as_collection().is_some_and(|it| *it.keys() != Keys::Positions);
    grid.layout().filter(|_| is_keyed)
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

/// The view of each row or column of the extent, and when it lies between cells that are there.
fn lines(call: &mut Call, axis: Axis) -> Outcome<Vec<(Collection, Condition)>> {
    let (grid, extent) = extent(call)?;
    let size = match axis {
        Axis::Rows => Size { height: 1, ..extent.size },
        Axis::Columns => Size { width: 1, ..extent.size },
    };
    let views: Vec<_> =
        corners(extent, size, size).map(|part| grid.select_rectangle(part)).collect();
    if !grid.may_lack_members() {
        return Ok(views.into_iter().map(|view| (view, Condition::TRUE)).collect());
    }
    let builder = call.builder();
    let mut is_used: Vec<_> = views.iter().map(|view| builder.any(presences(view))).collect();
    if layout(call, &grid).is_some() {
        // A grid with holes spans its whole board.
        is_used = vec![call.builder().any(is_used); views.len()];
    }
    let builder = call.builder();
    let mut has_begun = is_used.clone();
    for line in 1..views.len() {
        has_begun[line] = builder.or(has_begun[line - 1], has_begun[line]);
    }
    for line in (1..views.len()).rev() {
        is_used[line - 1] = builder.or(is_used[line - 1], is_used[line]);
    }
    let is_spanned =
        has_begun.into_iter().zip(is_used).map(|(before, after)| builder.and(before, after));
    Ok(views.into_iter().zip(is_spanned).collect())
}

fn span(call: &mut Call, axis: Axis) -> Outcome<Value> {
    let (grid, Rectangle { size, .. }) = extent(call)?;
    if !grid.may_lack_members() {
        return Ok(Value::Int(if axis == Axis::Rows { size.height } else { size.width }.into()));
    }
    let lines = lines(call, axis)?;
    let span = call.builder().count(lines.into_iter().map(|line| line.1));
    Ok(call.evaluator.integer(span))
}

fn strips(call: &mut Call, axis: Axis) -> Outcome<Value> {
    let lines = lines(call, axis)?;
    call.keep_each_if(lines)
}

fn presences(view: &Collection) -> impl Iterator<Item = Condition> {
    (0..view.len()).map(|position| view.presence(position))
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
    let whole = |view: Collection| {
        let is_whole = call.builder().all(presences(&view));
        (view.with_presence(Vec::new()), is_whole)
    };
    let views: Vec<_> = views.filter(|view| view.len() == size.area()).map(whole).collect();
    call.keep_each_if(views)
}

fn rectangle(call: &mut Call) -> Outcome<Value> {
    let (grid, part) =
        (call.maybe_absent_grid(0)?, Rectangle { top_left: call.cell(1)?, size: size(call, 2)? });
    call.evaluator.spend(part.size.area())?;
    call.keep(grid.select_rectangle(part))
}

fn slopes(call: &mut Call, line_of: fn(Cell) -> i32) -> Outcome<Value> {
    let grid = call.maybe_absent_grid(0)?;
    let mut cells = grid.cells().unwrap_or_default();
    cells.sort_by_key(|&cell| (line_of(cell), cell));
    let line = |cells: &[Cell]| {
        let view = grid.select_cells(cells.iter().copied());
        let has_cell = call.builder().any(presences(&view));
        (view, has_cell)
    };
    let lines: Vec<_> = cells.chunk_by(|&a, &b| line_of(a) == line_of(b)).map(line).collect();
    call.keep_each_if(lines)
}

fn around(call: &mut Call, offsets: &[(i16, i16)]) -> Outcome<Value> {
    let (grid, centre) = (call.maybe_absent_grid(0)?, call.cell(1)?);
    call.keep(grid.select_cells(offsets.iter().map(|&offset| centre.shifted(offset))))
}

fn ray(call: &mut Call) -> Outcome<Value> {
    let (grid, start, offset) = (call.maybe_absent_grid(0)?, call.cell(1)?, offset(call, 2)?);
    let view = rays(call.builder(), &grid, [(start.shifted(offset), offset)]);
    call.keep(view)
}

fn stretches(call: &mut Call) -> Outcome<Value> {
    let grid = call.maybe_absent_grid(0)?;
    let mut cells = grid.cells().unwrap_or_default();
    let has = |cell| grid.position_of_cell(cell).map_or(Condition::FALSE, |at| grid.presence(at));
    let mut views = Vec::new();
    for (down, across) in [(0, 1), (1, 0)] {
        cells.sort_by_key(
            |cell| if down == 0 { (cell.row, cell.col) } else { (cell.col, cell.row) },
        );
        for &cell in &cells {
            let is_start = call.builder().and(has(cell), !has(cell.shifted((-down, -across))));
            if is_start != Condition::FALSE {
                let view = rays(call.builder(), &grid, [(cell, (down, across))]);
                call.evaluator.spend(view.len())?;
                views.push((view, is_start));
            }
        }
    }
    call.keep_each_if(views)
}

/// The view of some cells and those beyond each, step by step, as far as the grid has them.
pub fn rays(
    builder: &mut Builder,
    grid: &Collection,
    starts: impl IntoIterator<Item = (Cell, (i16, i16))>,
) -> Collection {
    let (mut positions, mut presence) = (Vec::with_capacity(USUAL_RAYS), Vec::new());
    for (start, offset) in starts {
        let cells = std::iter::successors(Some(start), |&cell| {
            Some(cell.shifted(offset)).filter(|&next| next != cell)
        });
        let mut is_unbroken = Condition::TRUE;
        for position in cells.map_while(|cell| grid.position_of_cell(cell)) {
            positions.push(position);
            if grid.may_lack_members() {
                is_unbroken = builder.and(is_unbroken, grid.presence(position));
                presence.push(is_unbroken);
            }
        }
    }
    grid.select(&positions).with_presence(presence)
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
    offset.ok_or_else(|| match call.value(position) {
        Value::Collection(list) if !list.is_known() => call
            .must_be_known(position)
            .help("choose among whole directions, as in [[1, 2], [2, 1]][k]"),
        _ => call.expected(position, "a direction, such as north, \"se\" or [1, 2]"),
    })
}
