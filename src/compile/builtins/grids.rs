//! Views of a grid. Each stops at the board's edge and leaves out cells that the grid lacks.
//!
//! A cell that may be absent is lacking where it is absent, so these words serve a region too.

use std::sync::Arc;

use super::call::is_surely_cell;
use super::{Builtin, Call, Run, lists};
use crate::board::{self, Cell, Direction, Lattice, Rectangle, Size};
use crate::compile::fault::{Fault, Outcome};
use crate::model::Builder;
use crate::value::limits::MAX_SIDE;
use crate::value::{Collection, Condition, Keys, Value};

const SQUARES: &[Lattice] = &[Lattice::Square, Lattice::Cylinder, Lattice::Torus];
const KNIGHT: &[(i16, i16)] =
    &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
/// Room for this many cells spares most rays from growing their list.
const USUAL_RAYS: usize = 32;

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "cell(row, col)",
        types: "(int, int) -> cell",
        doc: "The cell in that row and column, counted from 0. It may lie off the board.",
        example: "find g[2, 2]: bool\nrule { g[cell(0, 1)] and not g[r1c1] }\n# 4 solutions",
        run: Run::Plain(cell),
    },
    Builtin {
        signature: "cells(grid)",
        types: "(grid of T) -> list of K",
        doc: "The cells of a grid or a view, blank or not, in order.",
        example: "let board[2, 3] = blank\nfind king: cells(board)\n# 6 solutions",
        run: Run::Remembered(cells),
    },
    Builtin {
        signature: "height(grid)",
        types: "(grid of T) -> int",
        doc: "How many rows a grid, a view or a list of cells spans. The cells may be unknown, as those of a \
              `region`, a piece or a path are. It is 0 for none.",
        example: "let board[2, 3] = 0\nfind row: 1..height(board)\n# 2 solutions",
        run: Run::Plain(|call| span(call, Axis::Rows)),
    },
    Builtin {
        signature: "width(grid)",
        types: "(grid of T) -> int",
        doc: "How many columns a grid, a view or a list of cells spans. The cells may be unknown, as for `height`.",
        example: "let board[2, 2] = 0\nfind rooms: partition(board)\nrule { width(region(rooms, r1c1)) == 1 }\n# 6 solutions",
        run: Run::Plain(|call| span(call, Axis::Columns)),
    },
    Builtin {
        signature: "rows(grid)",
        types: "(grid of T) -> list of view of T",
        doc: "The view of each row, from the top.",
        example: "find g[2, 3]: bool\nrule { for row in rows(g) { count(row) == 1 } }\n# 9 solutions",
        run: Run::Remembered(|call| strips(call, Axis::Rows)),
    },
    Builtin {
        signature: "columns(grid)",
        types: "(grid of T) -> list of view of T",
        doc: "The view of each column, from the left. Those of hexagons and triangles fall to the right.",
        example: "find g[2, 3]: bool\nrule { for column in columns(g) { count(column) == 1 } }\n# 8 solutions",
        run: Run::Remembered(|call| strips(call, Axis::Columns)),
    },
    Builtin {
        signature: "diagonals(grid)",
        types: "(grid of T) -> list of view of T",
        doc: "The view of each diagonal that falls to the right, from the bottom left corner to the top right.",
        example: "find g[2, 2]: bool\nrule { for line in diagonals(g) { count(line) == 1 } }\n# 2 solutions",
        run: Run::Remembered(|call| slopes(call, Direction::SouthEast)),
    },
    Builtin {
        signature: "antidiagonals(grid)",
        types: "(grid of T) -> list of view of T",
        doc: "The view of each diagonal that falls to the left, from the top left corner to the bottom right.",
        example: "find g[2, 3]: bool\nrule { for line in antidiagonals(g) { count(line) == 1 } }\n# 4 solutions",
        run: Run::Remembered(|call| slopes(call, Direction::SouthWest)),
    },
    Builtin {
        signature: "windows(grid, height, width)",
        types: "(grid of T, int, int) -> list of view of T",
        doc: "The view of every rectangle of that size whose cells the grid all has. They overlap.",
        example: "find g[2, 3]: bool\nrule { for square in windows(g, 2, 2) { count(square) == 1 } }\n# 6 solutions",
        run: Run::Plain(|call| rectangles(call, |_| Size::new(1, 1))),
    },
    Builtin {
        signature: "blocks(grid, height, width)",
        types: "(grid of T, int, int) -> list of view of T",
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
        types: "(grid of T, cell, int, int) -> view of T",
        doc: "The view of the rectangle of that size whose top left cell is `corner`.",
        example: "find g[2, 3]: bool\nrule { all(rectangle(g, r1c2, 2, 2)) }\n# 4 solutions",
        run: Run::Plain(rectangle),
    },
    Builtin {
        signature: "neighbors(grid, cell)",
        types: "(grid of T, cell) -> view of T",
        doc: "The view of the cells that share a side with this one.",
        example: "find g[2, 2]: bool\nrule { all(neighbors(g, r1c1)) }\n# 4 solutions",
        run: Run::Plain(|call| around(call, Cell::neighbors)),
    },
    Builtin {
        signature: "king_moves(grid, cell)",
        types: "(grid of T, cell) -> view of T",
        doc: "The view of the cells that touch this one, at a side or a corner.",
        example: "find g[2, 2]: bool\nrule { all(king_moves(g, r1c1)) }\n# 2 solutions",
        run: Run::Plain(|call| around(call, Cell::touching)),
    },
    Builtin {
        signature: "knight_moves(grid, cell)",
        types: "(grid of T, cell) -> view of T",
        doc: "The view of the cells a knight's move away.",
        example: "find g[2, 3]: bool\nrule { all(knight_moves(g, r1c1)) }\n# 32 solutions",
        run: Run::Plain(|call| {
            call.needs_lattice(Some(&call.cell(1)?), SQUARES)?;
            around(call, |cell| {
                let mut reached: Vec<Cell> = KNIGHT.iter().map(|&leap| cell.moved(leap)).collect();
                reached.sort_unstable();
                reached.dedup();
                reached
            })
        }),
    },
    Builtin {
        signature: "step(cell, direction)",
        types: "(cell, text | collection of int) -> cell",
        doc: "The next cell in a direction, which may lie off the board. A direction here may also be \
              `\"ne\"`, `\"nw\"`, `\"se\"` or `\"sw\"`, or a list `[down, across]`; on a cubic board, `\"u\"` or `\"d\"`.",
        example: "find g[1, 2]: bool\nrule { g[step(r1c1, east)] }\n# 2 solutions",
        run: Run::Plain(|call| {
            let from = call.cell(0)?;
            Ok(Value::Cell(Step::read(call, 1, from)?.from(from)))
        }),
    },
    Builtin {
        signature: "ray(grid, cell, direction)",
        types: "(grid of T, cell, text | collection of int) -> view of T",
        doc: "The view from beyond a cell, step by step, until the next cell is one that the grid lacks. \
              The directions are those of `step`.",
        example: "find g[1, 3]: bool\nrule { all(ray(g, r1c1, east)) }\n# 2 solutions",
        run: Run::Plain(ray),
    },
    Builtin {
        signature: "stretches(grid)",
        types: "(grid of T) -> list of view of T",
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
    Ok(Value::Cell(
        call.evaluator
            .loose_board()?
            .cell(call.int_in(0, -limit..=limit)? as i16, call.int_in(1, -limit..=limit)? as i16),
    ))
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
    if let Some(first) = first_cell(&grid).filter(|cell| !cell.board.is_rectangle()) {
        let lattice = first.board.cell_lattice();
        return Ok(straight_lines(call, &grid, lattice.axes()[usize::from(axis == Axis::Columns)]));
    }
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
    if !grid.may_lack_members() && first_cell(&grid).is_none_or(|cell| cell.board.is_rectangle()) {
        return Ok(Value::Int(if axis == Axis::Rows { size.height } else { size.width }.into()));
    }
    call.needs_lattice(first_cell(&grid).as_ref(), &[Lattice::Square])?;
    let lines = lines(call, axis)?;
    let span = call.builder().count(lines.into_iter().map(|line| line.1));
    Ok(call.evaluator.integer(span))
}

fn strips(call: &mut Call, axis: Axis) -> Outcome<Value> {
    let lines = lines(call, axis)?;
    call.keep_each_if(lines)
}

pub fn presences(view: &Collection) -> impl Iterator<Item = Condition> {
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
    call.needs_lattice(first_cell(&grid).as_ref(), SQUARES)?;
    // Windows go on round a board that wraps, if they fit on it with room to spare.
    let wraps = extent.top_left.board.lattice.wraps().map(|it| it && stride(size).area() == 1);
    let whole = extent.top_left.board.bounds();
    let reach = |wraps: bool, own: u16, board: u16, window: u16| {
        if wraps && own == board && window < board { own + window - 1 } else { own }
    };
    let height = reach(wraps[0], extent.size.height, whole.height, size.height);
    let width = reach(wraps[1], extent.size.width, whole.width, size.width);
    let extent = Rectangle { size: Size { height, width }, ..extent };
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
    call.needs_lattice(Some(&part.top_left), &[SQUARES, &[Lattice::Cubic]].concat())?;
    call.evaluator.spend(part.size.area())?;
    call.keep(grid.select_rectangle(part))
}

fn slopes(call: &mut Call, direction: Direction) -> Outcome<Value> {
    let grid = call.maybe_absent_grid(0)?;
    let lines = straight_lines(call, &grid, direction);
    call.keep_each_if(lines)
}

/// The view of each line of a grid's cells that runs in a direction, and when it has any.
pub fn straight_lines(
    call: &mut Call,
    grid: &Collection,
    way: Direction,
) -> Vec<(Collection, Condition)> {
    let line = |cells: Vec<Cell>| {
        let view = grid.select_cells(cells);
        let has_cell = call.builder().any(presences(&view));
        (view, has_cell)
    };
    board::lines(grid.cells().unwrap_or_default(), way).into_iter().map(line).collect()
}

pub fn first_cell(grid: &Collection) -> Option<Cell> {
    (!grid.is_empty()).then(|| grid.key(0).as_cell()).flatten()
}

fn around<C: IntoIterator<Item = Cell>>(
    call: &mut Call,
    reach: impl Fn(Cell) -> C,
) -> Outcome<Value> {
    let (grid, centre) = (call.maybe_absent_grid(0)?, call.cell(1)?);
    call.keep(grid.select_cells(reach(centre)))
}

fn ray(call: &mut Call) -> Outcome<Value> {
    let (grid, start) = (call.maybe_absent_grid(0)?, call.cell(1)?);
    let beyond = Step::read(call, 2, start)?.beyond(start);
    let view = rays(call.builder(), &grid, [beyond]);
    call.keep(view)
}

fn stretches(call: &mut Call) -> Outcome<Value> {
    let grid = call.maybe_absent_grid(0)?;
    let has = |cell| grid.position_of_cell(cell).map_or(Condition::FALSE, |at| grid.presence(at));
    let mut views = Vec::new();
    for &axis in first_cell(&grid).map_or(&[][..], |cell| cell.board.cell_lattice().axes()) {
        for line in board::lines(grid.cells().unwrap_or_default(), axis) {
            // A line that goes right round the board starts at its first cell.
            let mut is_ring = match line[0].board.is_flat_square() {
                true => Condition::FALSE,
                false => {
                    let ring = line[0].ray(axis).take(line.len()).map(has).collect::<Vec<_>>();
                    call.builder().all(ring)
                }
            };
            for &cell in &line {
                let is_broken = !cell.step(axis.opposite()).map_or(Condition::FALSE, has);
                let is_first =
                    call.builder().or(is_broken, std::mem::replace(&mut is_ring, Condition::FALSE));
                let is_start = call.builder().and(has(cell), is_first);
                if is_start != Condition::FALSE {
                    let view =
                        rays(call.builder(), &grid, [std::iter::once(cell).chain(cell.ray(axis))]);
                    call.evaluator.spend(view.len())?;
                    views.push((view, is_start));
                }
            }
        }
    }
    call.keep_each_if(views)
}

/// The view of the cells of some rays, each as far as the grid has them.
pub fn rays(
    builder: &mut Builder,
    grid: &Collection,
    rays: impl IntoIterator<Item = impl Iterator<Item = Cell>>,
) -> Collection {
    let (mut positions, mut presence) = (Vec::with_capacity(USUAL_RAYS), Vec::new());
    for cells in rays {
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
#[derive(Clone, Copy)]
pub enum Step {
    Towards(Direction),
    By((i16, i16)),
}

impl Step {
    /// An argument that is a step which the lattice of this cell has.
    pub fn read(call: &Call, position: usize, from: Cell) -> Outcome<Step> {
        let step = match call.value(position) {
            Value::Text(text) => Direction::named(text).map(Step::Towards),
            Value::Collection(list)
                if let [Value::Int(down), Value::Int(across)] = *list.items() =>
            {
                let offset = i16::try_from(down).ok().zip(i16::try_from(across).ok());
                offset.filter(|&offset| offset != (0, 0)).map(Step::By)
            }
            _ => None,
        };
        match (step, call.value(position)) {
            (Some(Step::Towards(way)), _) if from.step(way).is_none() => {
                let lattice = from.board.cell_lattice();
                let names: Vec<_> = lattice.directions().iter().map(|way| way.name()).collect();
                let message =
                    format!("a {} board has no direction \"{}\"", lattice.name(), way.name());
                let help =
                    format!("it has {}; `directions()` lists those of any board", names.join(", "));
                Err(call.blame(position, Fault::mistake(message).help(help)))
            }
            (Some(step), _) => Ok(step),
            (None, Value::Collection(list)) if !list.is_known() => Err(call
                .must_be_known(position)
                .help("choose among whole directions, as in [[1, 2], [2, 1]][k]")),
            (None, _) => {
                Err(call.expected(position, "a direction, such as north, \"se\" or [1, 2]"))
            }
        }
    }

    pub fn from(self, cell: Cell) -> Cell {
        match self {
            Step::Towards(way) => cell.step(way).unwrap_or(cell),
            Step::By(offset) => cell.moved(offset),
        }
    }

    /// The cells beyond one, until a board that wraps leads back to it.
    pub fn beyond(self, start: Cell) -> impl Iterator<Item = Cell> {
        let next =
            move |&cell: &Cell| Some(self.from(cell)).filter(|&next| next != cell && next != start);
        std::iter::successors(next(&start), next)
    }
}
