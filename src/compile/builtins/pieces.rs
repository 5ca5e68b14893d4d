//! Shapes, and one piece laid on a board.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Builtin, Call, Run};
use crate::board::{Board, Cell, Lattice, Shape, Size};
use crate::compile::fault::{Fault, Outcome};
use crate::model::numbers::Native;
use crate::model::{Global, Overflow};
use crate::value::limits::MAX_POLYOMINO;
use crate::value::{Collection, Condition, Domain, Keys, Piece, Shared, UnknownKind, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "placement(board, shapes, turns: true, flips: true)",
        types: "(grid of any, text | collection of any, bool, bool) -> type of list of cell",
        doc: "The type of one piece, of any of the shapes, that lies wholly on the board: a list of cells, or a grid \
              whose blanks are holes. The piece is the collection of the cells that it covers. `sum`, `count`, `in` and \
              `disjoint` stay cheap on a board of any size.",
        example: "let board[2, 3] = 0\nfind piece: placement(board, polyominoes(3))\nrule { r1c1 in piece }\n# 4 solutions",
        run: Run::Unknown(UnknownKind::Placement, placement),
    },
    Builtin {
        signature: "polyominoes(size, flat: false)",
        types: "(int, bool) -> list of list of cell",
        doc: "Every shape of so many cells joined by their sides, each once whatever its turns and flips. \
              On other boards these are the polyhexes, polyiamonds or polycubes; `flat` keeps to one layer. \
              A shape is a list of cells.",
        example: "find which: keys(polyominoes(5))\n# 12 solutions",
        run: Run::Plain(polyominoes),
    },
    Builtin {
        signature: "shape(drawing)",
        types: "(text | collection of any) -> list of cell",
        doc: "The shape that a text draws, in which `.`, `-`, `_` and spaces are empty and any other character is a cell. \
              Hexagons stand a space apart, triangles are `^` and `v`, and an empty line parts two layers of cubes. \
              Where a shape is wanted, such a text serves as it is, and so do the cells of a grid that are not blank.",
        example: "let board[2, 3] = 0\nlet tee = shape(\"\"\"\n  ###\n  .#.\n\"\"\")\nfind piece: placement(board, [tee])\n# 2 solutions",
        run: Run::Plain(|call| {
            if let Value::Choice(_) = call.value(0) {
                return Err(call.expected(0, "a shape"));
            }
            let shape =
                one_shape(call.value(0), call.lattice()).map_err(|fault| call.blame(0, fault))?;
            call.keep(listed(&shape))
        }),
    },
    Builtin {
        signature: "forms(shapes, turns: true, flips: true)",
        types: "(text | collection of any, bool, bool) -> list of list of cell",
        doc: "The different ways in which the shapes can lie, as shapes.",
        example: "find which: keys(forms(polyominoes(4)))\n# 19 solutions",
        run: Run::Plain(|call| {
            let forms = forms(call, 0)?;
            call.keep_each(forms.iter().map(listed))
        }),
    },
];

/// An argument that is one shape or a list of them.
pub fn shapes(call: &mut Call, position: usize) -> Outcome<Vec<Shape>> {
    let (value, lattice) = (call.value(position), call.lattice());
    let shapes = match value {
        Value::Choice(_) => return Err(call.expected(position, "shapes")),
        _ if !value.is_known() => return Err(call.blame(position, Fault::must_be_known("a shape"))),
        Value::Collection(list)
            if list.layout().is_none()
                && list.items().iter().all(|item| item.as_cell().is_none()) =>
        {
            list.items().iter().map(|shape| one_shape(shape, lattice)).collect()
        }
        _ => one_shape(value, lattice).map(|shape| vec![shape]),
    };
    call.evaluator.spend(value.as_collection().map_or(0, |list| list.weight()))?;
    shapes.map_err(|fault| call.blame(position, fault))
}

/// The sum of a known grid's weights under a piece, if that is what the first argument views.
pub fn total_under(
    call: &mut Call,
    weight: impl Fn(&Value) -> Option<i64>,
) -> Outcome<Option<Value>> {
    let Value::Piece(view) = call.value(0) else { return Ok(None) };
    let (piece, Some(grid)) = &**view else { return Ok(None) };
    let board = piece.board.whole();
    call.evaluator.spend(board.size.area())?;
    let (mut has_other, mut least, mut most) = (grid.may_lack_members(), 0, 0);
    let mut weigh = |item: &Value| {
        let weight = weight(item);
        has_other |= weight.is_none() && !item.is_blank();
        let weight = weight.unwrap_or(0);
        (least, most) = (weight.min(least), weight.max(most));
        weight
    };
    let weights: Arc<[i64]> = match grid.keys() {
        Keys::Rectangle(rectangle) if *rectangle == board => {
            grid.items().iter().map(weigh).collect()
        }
        _ => board.cells().map(|cell| grid.at(cell).map_or(0, &mut weigh)).collect(),
    };
    if has_other {
        return Ok(None);
    }
    let most_cells = piece.forms.iter().map(|form| form.offsets().len() as i64).max().unwrap_or(0);
    let [min, max] =
        [least, most].map(|weight: i64| weight.checked_mul(most_cells).ok_or(Overflow));
    let total =
        Global::Numbers(Native::PieceSum { piece: piece.clone(), weights: Shared(weights) });
    let total = call.builder().global_term(total, min?, max?);
    Ok(Some(call.number_value(total, Condition::TRUE)))
}

/// On any lattice, a piece is a choice among all the ways in which it can lie.
fn listed_placement(call: &mut Call) -> Outcome<Value> {
    let (cells, presence): (Vec<Cell>, Vec<Condition>) = call.board_cells(0)?.into_iter().unzip();
    let keys = Keys::compact(cells.iter().copied().map(Value::Cell).collect());
    let forms = forms(call, 1)?;
    let ways = placements(call, &forms, &cells, &keys)?;
    if ways.is_empty() {
        call.require(Condition::FALSE);
        return Ok(Value::list([]));
    }
    let covered = |way: &[u32]| Value::list(way.iter().map(|&at| Value::Cell(cells[at as usize])));
    let options = Arc::new(Collection::list(ways.iter().map(|way| covered(way)).collect()));
    let positions = Domain::range(0, ways.len() as i64 - 1);
    let piece = call.evaluator.unknown_choice(&options, &positions, call.role);
    if let Value::Choice(choice) = &piece {
        let fits =
            ways.iter().map(|way| call.builder().all(way.iter().map(|&at| presence[at as usize])));
        let fits = fits.collect();
        let fits = call.evaluator.select(choice.selector, fits);
        call.require(fits);
    }
    Ok(piece)
}

/// The positions among some sorted cells, ascending, of each way in which one of the forms can lie.
pub fn placements(
    call: &mut Call,
    forms: &[Shape],
    cells: &[Cell],
    keys: &Keys,
) -> Outcome<Vec<Box<[u32]>>> {
    let mut ways: Vec<Box<[u32]>> = Vec::new();
    for form in forms {
        call.evaluator.spend(cells.len().saturating_mul(form.cells().len()))?;
        let vertex = |cell| keys.position(&Value::Cell(cell)).map(|position| position as u32);
        ways.extend(
            cells.iter().filter_map(|&first| form.starting_at(first)?.map(vertex).collect()),
        );
    }
    // Round a board that wraps, a piece may meet itself, or lie alike from two starts.
    if cells.first().is_some_and(|cell| cell.board.lattice.wraps()[1]) {
        ways.iter_mut().for_each(|way| way.sort_unstable());
        ways.retain(|way| way.windows(2).all(|pair| pair[0] != pair[1]));
        ways.sort_unstable();
        ways.dedup();
    }
    Ok(ways)
}

fn placement(call: &mut Call) -> Outcome<Value> {
    if call.lattice() != Lattice::Square {
        return listed_placement(call);
    }
    let Room { size: board, holes, unsure } = board(call)?;
    let mut forms = forms(call, 1)?;
    forms.retain(|form| form.size().height <= board.height && form.size().width <= board.width);
    if forms.is_empty() {
        call.require(Condition::FALSE);
        return Ok(Value::list([]));
    }
    let room = |side: fn(Size) -> u16| {
        forms.iter().map(|form| i64::from(side(board) - side(form.size()))).max().unwrap_or(0)
    };
    let (role, builder) = (call.role, call.builder());
    let [form, top, left] =
        [forms.len() as i64 - 1, room(|size| size.height), room(|size| size.width)].map(|last| {
            builder.unknown_int(role, &Domain::range(0, last)).expect("some form fits")
        });
    let piece = Piece { board, forms: Shared(forms.into()), form, top, left };
    let fits =
        builder.global_condition(Global::Numbers(Native::Fits { piece: piece.clone(), holes }));
    call.require(fits);
    let ways: usize = piece.forms.iter().map(|form| form.offsets().len()).sum();
    for (cell, present) in unsure {
        call.evaluator.spend(8 * ways)?;
        let is_covered = piece.covers(call.builder(), cell);
        let is_allowed = call.builder().implies(is_covered, present);
        call.require(is_allowed);
    }
    Ok(Value::Piece(Arc::new((piece, None))))
}

/// Where a piece can lie.
struct Room {
    size: Size,
    /// Which cells are surely holes, if any are.
    holes: Option<Shared<[bool]>>,
    /// The cells that may be holes, each with when it is not.
    unsure: Vec<(Cell, Condition)>,
}

fn board(call: &mut Call) -> Outcome<Room> {
    let grid = call.maybe_absent(0)?;
    if let Keys::Rectangle(rectangle) = grid.keys()
        && *rectangle == rectangle.top_left.board.whole()
        && !grid.may_lack_members()
        && !grid.items().iter().any(|item| matches!(item, Value::Blank | Value::Choice(_)))
    {
        return Ok(Room { size: rectangle.size, holes: None, unsure: Vec::new() });
    }
    let mut cells = call.board_cells(0)?;
    let board = Size::around(cells.iter().map(|each| each.0));
    crate::compile::evaluate::check_entries(board.area())?;
    let mut holes = vec![true; board.area()];
    for &(cell, _) in &cells {
        let position = board
            .whole()
            .position(cell)
            .ok_or_else(|| call.blame(0, Fault::undefined(format!("{cell} is off the board"))))?;
        holes[position] = false;
    }
    cells.retain(|each| each.1 != Condition::TRUE);
    Ok(Room {
        size: board,
        holes: holes.contains(&true).then(|| Shared(holes.into())),
        unsure: cells,
    })
}

/// The forms of the shapes at a position, which `turns` and `flips` follow.
fn forms(call: &mut Call, position: usize) -> Outcome<Vec<Shape>> {
    let (turns, flips) = (call.flag(position + 1, true)?, call.flag(position + 2, true)?);
    let mut seen = BTreeSet::new();
    let forms = shapes(call, position)?.into_iter().flat_map(|shape| shape.forms(turns, flips));
    Ok(forms.filter(|form| seen.insert(form.clone())).collect())
}

fn one_shape(value: &Value, lattice: Lattice) -> Outcome<Shape> {
    let cells = match value {
        Value::Text(drawing) => {
            Some(Shape::drawn(lattice, drawing).map_err(Fault::mistake)?.cells().to_vec())
        }
        _ if !value.is_known() => return Err(Fault::must_be_known("a shape")),
        Value::Collection(grid) if grid.layout().is_some() => grid
            .entries()
            .filter(|(_, item)| !matches!(item, Value::Blank | Value::Bool(false)))
            .map(|(key, _)| key.as_cell())
            .collect(),
        Value::Collection(list) => list.items().iter().map(Value::as_cell).collect(),
        _ => None,
    };
    let cells: Vec<Cell> = cells
        .ok_or_else(|| Fault::expected("a shape: a drawing in text, or a list of cells", value))?;
    if cells.is_empty() {
        Err(Fault::undefined("a shape needs at least one cell"))
    } else {
        Ok(Shape::of(cells))
    }
}

pub fn listed(shape: &Shape) -> Collection {
    let own = |&cell: &Cell| match cell.board.is_flat_square() {
        true => Value::Cell(Cell { board: Board::square(shape.size()), ..cell }),
        false => Value::Cell(cell),
    };
    Collection::list(shape.cells().iter().map(own).collect())
}

fn polyominoes(call: &mut Call) -> Outcome<Value> {
    let size = call.int_in(0, 1..=i64::MAX)?;
    if size > MAX_POLYOMINO {
        return Err(call.blame(
            0,
            Fault::limit(format!("`polyominoes` has a limit of {MAX_POLYOMINO} cells")),
        ));
    }
    let is_layer = call.flag(1, false)? && call.lattice() == Lattice::Cubic;
    let lattice = if is_layer { Lattice::Square } else { call.lattice() };
    let mut shapes = BTreeSet::from([Shape::of([Board::unbounded(lattice).cell(0, 0)])]);
    for cells in 1..size as usize {
        let mut grown = BTreeSet::new();
        for shape in &shapes {
            call.evaluator.spend(64 * cells)?;
            grown.extend(shape.grown());
        }
        shapes = grown;
    }
    let board = Board::unbounded(call.lattice());
    let on_board =
        |shape: &Shape| Shape::of(shape.cells().iter().map(|&cell| Cell { board, ..cell }));
    call.keep_each(shapes.iter().map(|shape| listed(&on_board(shape))))
}
