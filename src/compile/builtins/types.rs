//! The basic types and constants.

use super::{Builtin, Call, Run};
use crate::compile::fault::Outcome;
use crate::value::marks::Colour;
use crate::value::{Alternative, Aspect, Look, Spelling, Type, Value};

pub struct Constant {
    pub name: &'static str,
    pub doc: &'static str,
    pub example: &'static str,
    pub value: fn() -> Value,
}

pub const CONSTANTS: &[Constant] = &[
    Constant {
        name: "int",
        doc: "The type of all integers. An unknown needs bounds instead, such as `0..100`.",
        example: "find x: 1..3 | \"?\"\nrule { x is int }\n# 3 solutions",
        value: || Type::new(Alternative::Integers(i64::MIN, i64::MAX)).into(),
    },
    Constant {
        name: "bool",
        doc: "The type of `true` and `false`.",
        example: "find lamp[3]: bool\n# 8 solutions",
        value: || Type::new(Alternative::Bool).into(),
    },
    Constant {
        name: "text",
        doc: "The type of any token of the input.",
        example: "given word: text = \"cat\"\nfind letter: letters(word)\n# 3 solutions",
        value: || Type::new(Alternative::Text).into(),
    },
    Constant {
        name: "cell",
        doc: "The type of cells, such as `r3c4`. A cell has the fields `row` and `col`, which count from 0.",
        example: "given start: cell = r2c3\nfind col: 0..start.col\n# 3 solutions",
        value: || Type::new(Alternative::Cell).into(),
    },
    Constant {
        name: "blank",
        doc: "An entry with nothing in it. Loops and aggregates skip blanks.",
        example: "find x[2]: 1..2 | blank\nrule { sum(x) == 2 }\n# 3 solutions",
        value: || Value::Blank,
    },
    Constant {
        name: "true",
        doc: "The condition that holds.",
        example: "find on: bool\nrule { on == true }\n# 1 solution",
        value: || Value::Bool(true),
    },
    Constant {
        name: "false",
        doc: "The condition that fails.",
        example: "find on: bool\nrule { on implies false }\n# 1 solution",
        value: || Value::Bool(false),
    },
    Constant {
        name: "shading",
        doc: "The type of a cell that is shaded or not: a condition that is written `x` or `-`, and drawn as a fill.",
        example: "board square(1, 2)\nfind shaded[board]: shading\nrule { any(shaded) }\n# 3 solutions",
        value: || shading().with(Aspect::Look(Look::Fill(Colour::Dark))).into(),
    },
    Constant {
        name: "line",
        doc: "The type of an edge that a line takes or not. It is written as the ways in which the line leaves each cell, \
              or each corner if the edges are borders: `ns`, `se`.",
        example: "board square(2, 3)\nfind track[links(board)]: line\nrule { loop(track) }\n# 3 solutions",
        value: || Type::new(Alternative::Bool).with(Aspect::Line).into(),
    },
    Constant {
        name: "boundary",
        doc: "The type of a border that a closed line takes or not. It is written as a shading of the cells inside.",
        example: "board square(1, 2)\nfind fence[borders(board)]: boundary\nrule { loop(fence) }\n# 3 solutions",
        value: || shading().with(Aspect::Boundary).into(),
    },
    Constant {
        name: "nothing",
        doc: "The look of a value that is not drawn.",
        example: "find lit[1, 2]: bool as nothing\n# 4 solutions",
        value: || Type::of_aspect(Aspect::Look(Look::Nothing)).into(),
    },
    Constant {
        name: "compass",
        doc: "After `as`: the values name directions, such as `\"n\"` and `\"se\"`, and so turn with the board.",
        example: "find way[1, 1]: (\"nw\" | \"ne\" | \"sw\" | \"se\") as compass\n# 4 solutions",
        value: || Type::of_aspect(Aspect::Compass).into(),
    },
    Constant {
        name: "echoed",
        doc: "After `as`, or as the type of a `let`: the values are printed in the grid of the answer, too.",
        example: "board square(1, 2)\ngiven walls[board]: \"#\" as echoed | blank = [[\"#\", blank]]\n\
                  find lit[blanks(walls)]: shading\n# 2 solutions",
        value: || Type::of_aspect(Aspect::Echoed).into(),
    },
];

pub const WORDS: &[Builtin] = &[Builtin {
    signature: "line(type)",
    types: "(type of T) -> type of list of T",
    doc: "The type of one input line of any number of values, read as a list. An empty one is written `0` or `-`.",
    example: "given runs: line(1..) = [2, 1]\nfind x: runs\n# 2 solutions",
    run: Run::Plain(line),
}];

fn shading() -> Type {
    let tokens =
        [(false, "-"), (true, "x")].map(|(value, token)| (Value::Bool(value), token.into()));
    Type::new(Alternative::Bool).with(Aspect::Spelling(Spelling::from(tokens)))
}

fn line(call: &mut Call) -> Outcome<Value> {
    let ty = call.evaluator.inner_type(call.value(0)).map_err(|fault| call.blame(0, fault))?;
    Ok(Type::new(Alternative::Line(ty)).into())
}
