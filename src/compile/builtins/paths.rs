//! Ways through a board: a list of unknown cells, a numbering of them all, or each one's successor.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graphs::read::moves_from;
use super::{Builtin, Call, Run};
use crate::board::Cell;
use crate::compile::evaluate::Entry;
use crate::compile::fault::{Fault, Outcome};
use crate::model::Global;
use crate::model::numbers::{Native, Tour};
use crate::value::{Collection, Condition, Domain, Shared, Term, UnknownKind, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "path(board, length, moves: neighbors)",
        types: "(grid of any, int, function) -> type of list of cell",
        doc: "The type of a list of `length` different cells, each one move from the last. The board is a list of \
              cells, or a grid whose blanks are holes. `moves` is `neighbors`, `king_moves`, `knight_moves` or any \
              function of a grid and a cell that gives cells. A path and its reverse are two paths.",
        example: "let board[2, 2] = 0\nfind route: path(board, length: 3, moves: king_moves)\n# 24 solutions",
        run: Run::Unknown(UnknownKind::Path, path),
    },
    Builtin {
        signature: "alternates(list, classes...)",
        types: "(collection of any, collection of any) -> bool",
        doc: "The list's first item is in the first class, its second in the second, and so on, round and round. \
              A class is a collection or a type. True of an empty list.",
        example: "find x[3]: 1..5\nrule { alternates(x, [1, 3, 5], [2, 4]) }\n# 18 solutions",
        run: Run::Plain(alternates),
    },
    Builtin {
        signature: "tour(grid, moves: neighbors, closed: false)",
        types: "(grid of int, function, bool) -> bool",
        doc: "The grid holds 1, 2, 3… once each, and each number is one move from the one before. If the tour is \
              `closed`, 1 is also one move from the last. Blanks are holes, and `moves` is as for `path`. True of no \
              cells. It cannot be negated.",
        example: "find order[2, 3]: 1..6\nrule { tour(order) }\n# 16 solutions",
        run: Run::Plain(tour),
    },
    Builtin {
        signature: "circuit(next)",
        types: "(collection of any) -> bool",
        doc: "Each member is the key of the next, and following them makes one round through all the keys. The keys \
              of a list are its positions, from 0. True of no members. It cannot be negated.",
        example: "find next[4]: 0..3\nrule { circuit(next) }\n# 6 solutions",
        run: Run::Plain(circuit),
    },
];

fn path(call: &mut Call) -> Outcome<Value> {
    let (cells, presence): (Vec<Cell>, Vec<Condition>) = call.board_cells(0)?.into_iter().unzip();
    let length = call.int_in(1, 0..=i64::MAX)? as usize;
    call.evaluator.count_unknowns(length)?;
    let options = Arc::new(Collection::list(cells.iter().copied().map(Value::Cell).collect()));
    let positions = Domain::range(0, cells.len() as i64 - 1);
    let role = call.role;
    let steps: Vec<_> =
        (0..length).map(|_| call.evaluator.unknown_choice(&options, &positions, role)).collect();
    if presence.iter().any(|&present| present != Condition::TRUE) {
        call.evaluator.spend(length.saturating_mul(cells.len()))?;
        for selector in steps.iter().filter_map(selector) {
            let is_on_board = call.evaluator.select(selector, presence.clone());
            call.require(is_on_board);
        }
    }
    if length > cells.len() {
        call.require(Condition::FALSE);
    } else if length > 1 {
        let selectors: Box<[Term]> = steps.iter().filter_map(selector).collect();
        let moves = Shared(Arc::<[i64]>::from(moves(call, &cells, 2)?));
        for pair in selectors.windows(2) {
            call.evaluator.spend(moves.len())?;
            let is_move = call.builder().global_condition(Global::Numbers(Native::Table {
                terms: pair.into(),
                rows: moves.clone(),
            }));
            call.require(is_move);
        }
        let never_returns =
            call.builder().global_condition(Global::Numbers(Native::AllDifferent(selectors)));
        call.require(never_returns);
    }
    call.keep(Collection::list(steps))
}

fn selector(step: &Value) -> Option<Term> {
    if let Value::Choice(choice) = step { Some(choice.selector) } else { None }
}

/// The keys and members of the first argument, whose holes must be known.
fn fixed_entries(call: &mut Call, table: &Collection) -> Outcome<Vec<(Value, Value)>> {
    let entries = call.evaluator.entries(table)?;
    let entry = |entry: Entry| match entry.present {
        Condition::TRUE => Ok((table.key(entry.position), entry.value)),
        _ => Err(call.cannot_take_absent(0).label("which entries are blank depends on unknowns")),
    };
    entries.into_iter().map(entry).collect()
}

fn tour(call: &mut Call) -> Outcome<Value> {
    let grid = call.grid(0)?;
    let cells = fixed_entries(call, &grid)?.into_iter().filter_map(|entry| entry.0.as_cell());
    let (terms, defined) = call.terms(0)?;
    if grid.len() < call.list(0)?.len() {
        return Err(call.blame(0, Fault::mistake("a tour cannot number one cell twice")));
    }
    let mut numbered: Vec<(Cell, Term)> = cells.zip(terms).collect();
    numbered.sort_unstable();
    let (cells, numbers): (Vec<Cell>, Vec<Term>) = numbered.into_iter().unzip();
    let (moves, is_closed) =
        (Shared(Arc::<[i64]>::from(moves(call, &cells, 1)?)), call.flag(2, false)?);
    if cells.is_empty() {
        return Ok(Value::Bool(true));
    }
    call.evaluator.spend(moves.len())?;
    let tour = Tour { numbers: numbers.into(), moves, is_closed };
    let holds = call.global(Global::Numbers(Native::Tour(tour)));
    Ok(call.builder().and(defined, holds).into())
}

fn circuit(call: &mut Call) -> Outcome<Value> {
    let table = call.collection(0)?;
    let entries = fixed_entries(call, &table)?;
    let vertices: FxHashMap<&Value, u32> = entries.iter().map(|entry| &entry.0).zip(0..).collect();
    let mut arcs = Vec::new();
    for (from, (_, next)) in (0..).zip(&entries) {
        let targets: Vec<&Value> = match next {
            Value::Choice(choice) if choice.options.is_known() => {
                choice.options.items().iter().collect()
            }
            _ => entries.iter().map(|entry| &entry.0).collect(),
        };
        call.evaluator.spend(targets.len())?;
        for (target, &to) in targets.iter().filter_map(|&key| Some((key, vertices.get(key)?))) {
            let is_next = call.evaluator.equal(next, target)?;
            arcs.extend((is_next != Condition::FALSE).then_some((from, to, is_next)));
        }
    }
    if entries.is_empty() {
        return Ok(Value::Bool(true));
    }
    arcs.sort_unstable();
    arcs.dedup();
    let circuit = Native::Circuit { vertices: entries.len(), arcs: arcs.into() };
    Ok(call.global(Global::Numbers(circuit)).into())
}

/// Every move that the function at a position allows, as two places among the sorted cells, end to
/// end.
fn moves(call: &mut Call, cells: &[Cell], position: usize) -> Outcome<Vec<i64>> {
    let board = call.maybe_absent_grid(0)?;
    let mut rows = Vec::new();
    for (from, &cell) in (0..).zip(cells) {
        let mut reached = match call.optional(position) {
            None => cell.neighbors().collect(),
            Some(_) => {
                let reached = moves_from(call, position, &board, cell)?;
                if reached.iter().any(|each| each.1 != Condition::TRUE) {
                    return Err(call.blame(position, Fault::must_be_known("where a move leads")));
                }
                reached.into_iter().map(|each| each.0).collect::<Vec<_>>()
            }
        };
        reached.sort_unstable();
        reached.dedup();
        rows.extend(
            reached
                .iter()
                .filter_map(|cell| cells.binary_search(cell).ok())
                .flat_map(|to| [from, to as i64]),
        );
    }
    Ok(rows)
}

fn alternates(call: &mut Call) -> Outcome<Value> {
    let (list, classes) = (call.list(0)?, call.list(1)?);
    let is_class = |class: &Value| {
        matches!(class, Value::Collection(_) | Value::Type(_) | Value::Piece(_) | Value::Choice(_))
    };
    if let Some(odd) = classes.items().iter().find(|class| !is_class(class)) {
        return Err(call.wrong_member(1, "two or more collections or types", odd));
    }
    if classes.is_empty() {
        return Err(call.blame(1, Fault::undefined("`alternates` needs at least one class")));
    }
    let turns = list.items().iter().zip(classes.items().iter().cycle());
    let parts = turns
        .map(|(item, class)| call.evaluator.is_in(item, class))
        .collect::<Outcome<Vec<_>>>()?;
    Ok(call.builder().all(parts).into())
}
