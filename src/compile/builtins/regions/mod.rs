//! The words for regions that are part of the answer: how to make them, and what to ask of them.

mod tilings;

use std::sync::Arc;

use super::{Builtin, Call, Run};
use crate::compile::fault::{Fault, Outcome};
use crate::model::{Collection, Regions, UnknownKind, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "tiling(board, shapes, each: 0.., gaps: false, turns: true, flips: true)",
        doc: "The type of a covering of the board by pieces of these shapes, which do not overlap. The board is a list \
              of cells, or a grid whose blanks are holes. `each` is how often a shape is used: a number, a range, or a \
              list with one of these for each shape. With `gaps`, cells may stay uncovered. Pieces of one shape have no \
              order, even if the shape is listed twice. The pieces are regions, and an empty board has one tiling.",
        example: "let board[2, 3] = 0\nfind dominoes: tiling(board, polyominoes(2))\n# 3 solutions",
        run: Run::Unknown(UnknownKind::Tiling, tilings::tiling),
    },
    Builtin {
        signature: "shape_at(tiling, cell)",
        doc: "Which shape lies on a cell: its key among the tiling's shapes, which in a list is its position. \
              It is blank where the cell is not covered.",
        example: "let board[1, 4] = 0\nfind pieces: tiling(board, [\"#\", \"##\"])\nrule { shape_at(pieces, r1c1) == 1 }\n# 2 solutions",
        run: Run::Plain(tilings::shape_at),
    },
    Builtin {
        signature: "covered(regions)",
        doc: "For each cell, or other key, whether it lies in one of the regions.",
        example: "let board[1, 4] = 0\nfind ship: tiling(board, \"##\", each: 1, gaps: true)\nrule { covered(ship)[r1c2] }\n# 2 solutions",
        run: Run::Plain(|call| {
            let regions = regions(call)?;
            let is_chosen = regions.subgraph.vertices.iter().map(|&chosen| chosen.into());
            call.keep(Collection::table(regions.keys.clone(), is_chosen.collect()))
        }),
    },
];

/// The first argument.
fn regions<'c>(call: &Call<'c, '_>) -> Outcome<&'c Arc<Regions>> {
    match call.value(0) {
        Value::Regions(regions) => Ok(regions),
        Value::Choice(_) => Err(call.expected(0, "regions")),
        other => Err(call.blame(
            0,
            Fault::expected("regions", other)
                .help("`partition`, `tiling` and `components` make regions"),
        )),
    }
}

/// An argument that is one of the keys that the regions divide.
fn vertex(call: &Call, regions: &Regions, position: usize) -> Outcome<u32> {
    let key = call.value(position);
    if !key.is_known() {
        return Err(call.expected(position, "a cell"));
    }
    regions.vertex(key).ok_or_else(|| call.blame(position, not_among(key)))
}

fn not_among(key: &Value) -> Fault {
    Fault::undefined(format!("{} is not part of what these regions divide", key.quoted()))
}
