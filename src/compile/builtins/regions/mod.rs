//! The words for regions that are part of the answer: how to make them, and what to ask of them.

mod divide;
mod forms;
mod measure;
mod tilings;

use std::sync::Arc;

use super::{Builtin, Call, Run};
use crate::board::Cell;
use crate::compile::fault::{Fault, Outcome};
use crate::model::Global;
use crate::model::regions::Native;
use crate::value::{NodeId, Regions, UnknownKind, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "partition(board, by: neighbors)",
        types: "(collection of any, function | collection of any) -> type of regions",
        doc: "The type of a division into connected regions, which have no labels. It divides every cell of a grid, \
              blank or not, or the members of a list. `by` says which of them are adjacent, as for `connected`. \
              An empty board has one partition.",
        example: "let board[2, 2] = 0\nfind rooms: partition(board)\n# 12 solutions",
        run: Run::Unknown(UnknownKind::Partition, divide::partition),
    },
    Builtin {
        signature: "components(graph, by: neighbors)",
        types: "(collection of any, function | collection of any) -> regions",
        doc: "The regions into which a graph falls, where `graph` and `by` are as for `connected`. In a table of values \
              other than conditions, adjacent keys with equal values lie together, and blanks lie in no region. \
              Name the result with `let`, so that all the rules share it.",
        example: "find colour[1, 4]: 1..2\nlet patches = components(colour)\nrule { region_count(patches) == 2 }\n# 6 solutions",
        run: Run::Remembered(divide::components),
    },
    Builtin {
        signature: "tiling(board, shapes, each: 0.., gaps: false, turns: true, flips: true)",
        types: "(grid of any, text | collection of any, int | collection of any | blank, bool, bool, bool) -> type of regions",
        doc: "The type of a covering of the board by pieces of these shapes, which do not overlap. The board is a list \
              of cells, or a grid whose blanks are holes. `each` is how often a shape is used: a number, a range, or a \
              list with one of these for each shape. With `gaps`, cells may stay uncovered. Pieces of one shape have no \
              order, even if the shape is listed twice. The pieces are regions, and an empty board has one tiling.",
        example: "let board[2, 3] = 0\nfind dominoes: tiling(board, polyominoes(2))\n# 3 solutions",
        run: Run::Unknown(UnknownKind::Tiling, tilings::tiling),
    },
    Builtin {
        signature: "shape_at(tiling, cell)",
        types: "(regions, cell) -> any",
        doc: "Which shape lies on a cell: its key among the tiling's shapes, which in a list is its position. \
              It is blank where the cell is not covered.",
        example: "let board[1, 4] = 0\nfind pieces: tiling(board, [\"#\", \"##\"])\nrule { shape_at(pieces, r1c1) == 1 }\n# 2 solutions",
        run: Run::Plain(tilings::shape_at),
    },
    Builtin {
        signature: "covered(regions)",
        types: "(regions) -> collection of bool",
        doc: "For each cell, or other key, whether it lies in one of the regions.",
        example: "let board[1, 4] = 0\nfind ship: tiling(board, \"##\", each: 1, gaps: true)\nrule { covered(ship)[r1c2] }\n# 2 solutions",
        run: Run::Plain(measure::covered),
    },
    Builtin {
        signature: "area(regions, cell, counting: all)",
        types: "(regions, any, collection of any) -> int",
        doc: "How many cells the region at a cell has, or 0 if the cell lies in none. With `counting`, a list of cells or \
              a grid of conditions, only those cells count.",
        example: "find land[2, 2]: bool\nrule { area(components(land), r1c1) == 3 }\n# 3 solutions",
        run: Run::Plain(measure::area),
    },
    Builtin {
        signature: "same_region(regions, cell, other)",
        types: "(regions, any, any) -> bool",
        doc: "Both cells lie in one region. It is false if either lies in none.",
        example: "let board[2, 2] = 0\nfind rooms: partition(board)\nrule { same_region(rooms, r1c1, r2c2) }\n# 3 solutions",
        run: Run::Plain(measure::same_region),
    },
    Builtin {
        signature: "region(regions, cell)",
        types: "(regions | grid of any, any) -> collection of any",
        doc: "The cells of the region at a cell, or none if it lies in no region. Index a grid by it to say anything of \
              the values there: `sum(digit[region(rooms, c)])`. Its `len`, and a `sum` or `count` of known values over it, \
              are solved as fast as `area`. It lists the whole board for each cell, so it is slower to compile.",
        example: "let price[i in 1, j in 3] = j + 1\nfind lots: partition(price)\nrule { sum(price[region(lots, r1c2)]) >= 5 }\n# 2 solutions",
        run: Run::Plain(measure::region),
    },
    Builtin {
        signature: "region_count(regions)",
        types: "(regions) -> int",
        doc: "How many regions there are: 0 if nothing lies in one.",
        example: "find land[1, 4]: bool\nrule { region_count(components(land)) == 2 }\n# 5 solutions",
        run: Run::Plain(measure::region_count),
    },
    Builtin {
        signature: "one_each(regions, marks)",
        types: "(regions, collection of any) -> bool",
        doc: "Every region holds exactly one of the marks, and every mark lies in a region. The marks are a list of cells \
              or a grid of conditions. It holds with no regions and no marks.",
        example: "let board[1, 4] = 0\nfind rooms: partition(board)\nrule { one_each(rooms, [r1c1, r1c4]) }\n# 3 solutions",
        run: Run::Plain(measure::one_each),
    },
    Builtin {
        signature: "rectangular(regions)",
        types: "(regions) -> bool",
        doc: "Every region is a filled rectangle. It holds if there are none.",
        example: "let board[2, 2] = 0\nfind rooms: partition(board)\nrule { rectangular(rooms) }\n# 8 solutions",
        run: Run::Plain(forms::rectangular),
    },
    Builtin {
        signature: "shaped(regions, shapes, turns: true, flips: true)",
        types: "(regions, text | collection of any, bool, bool) -> bool",
        doc: "Every region has one of the shapes. It holds if there are no regions.",
        example: "find dark[1, 5]: bool\nrule { shaped(components(dark), \"##\") }\n# 6 solutions",
        run: Run::Plain(forms::shaped),
    },
    Builtin {
        signature: "same_shape(regions, cell, other)",
        types: "(regions, cell, cell) -> bool",
        doc: "The regions at two cells have one shape, however it is turned or flipped. It is false if either cell lies \
              in none. The regions are squares that are joined by their sides. It cannot be negated.",
        example: "let board[1, 4] = 0\nfind rooms: partition(board)\nrule { same_shape(rooms, r1c1, r1c4) }\n# 4 solutions",
        run: Run::Plain(forms::same_shape),
    },
    Builtin {
        signature: "numbered(labels)",
        types: "(regions | collection of any) -> collection of (int | blank)",
        doc: "Known regions, or a table of known values, with 1, 2, 3… in their place, by first appearance. Blanks stay.",
        example: "let owner = [\"b\", \"a\", \"b\"]\nfind x: numbered(owner)\nrule { x == numbered(owner)[2] }\n# 1 solution",
        run: Run::Plain(divide::numbered),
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

/// An argument that is one of the keys that the regions divide, or a cell that lies outside them.
fn vertex(call: &Call, regions: &Regions, position: usize) -> Outcome<Option<u32>> {
    match call.value(position) {
        key if key.is_known() => {
            vertex_of(regions, key).map_err(|fault| call.blame(position, fault))
        }
        _ => Err(call.expected(position, "a cell")),
    }
}

/// A filter may have left a cell out, so any cell of the board is in order.
fn vertex_of(regions: &Regions, key: &Value) -> Outcome<Option<u32>> {
    let first = regions.subgraph.vertices.first().map(|_| regions.keys.get(0));
    let is_on_board = |cell: Cell| match first.as_ref().map(Value::as_cell) {
        Some(Some(own)) => [own, cell].iter().any(|it| it.board.contains(cell)),
        Some(None) => false,
        None => true,
    };
    match regions.vertex(key) {
        None if !key.as_cell().is_some_and(is_on_board) => Err(Fault::undefined(format!(
            "{} is not part of what these regions divide",
            key.quoted()
        ))),
        vertex => Ok(vertex),
    }
}

/// The table that says which region each vertex lies in.
fn labels(call: &mut Call, regions: &Regions) -> NodeId {
    let (subgraph, is_induced) = (regions.subgraph.clone(), regions.is_induced);
    call.builder().global_table(Global::Regions(Native::Labels { subgraph, is_induced }))
}
