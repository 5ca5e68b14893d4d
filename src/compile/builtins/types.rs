//! The basic types and constants.

use super::{Builtin, Call, Run};
use crate::compile::fault::Outcome;
use crate::model::{Alternative, Type, Value};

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
];

pub const WORDS: &[Builtin] = &[Builtin {
    signature: "line(type)",
    doc: "The type of one input line of any number of values, read as a list. An empty one is written `0` or `-`.",
    example: "given runs: line(1..) = [2, 1]\nfind x: runs\n# 2 solutions",
    run: Run::Plain(line),
}];

fn line(call: &mut Call) -> Outcome<Value> {
    let ty = call.evaluator.inner_type(call.value(0)).map_err(|fault| call.blame(0, fault))?;
    Ok(Type::new(Alternative::Line(ty)).into())
}
