//! Past a limit, the refusal names it and points at the cause.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use puz::ErrorKind;

use crate::common::{only_solution, puzzle, source_and_error};

#[test]
fn each_limit_is_named() {
    let cases = [
        ("grid_side", "find g[1000000, 1000000]: bool"),
        ("entries", "find g[20000, 20000]: bool"),
        ("unknowns", "find g[2000, 2000]: bool"),
        ("steps", "find x: bool\nrule { for i in 1..100000000000 { x } }"),
        ("recursion", "def up(n) = up(n + 1)\nfind x: 0..up(0)"),
        ("polyominoes", "let b[9, 9] = 0\nfind p: placement(b, polyominoes(40))"),
        (
            "nesting",
            "def wrapped(x, n) = if n == 0 then x else wrapped([x], n - 1)\nlet deep = wrapped(1, 999)",
        ),
        (
            "doubling",
            "def doubled(x, n) = if n == 0 then x else doubled([x, x], n - 1)\nlet huge = doubled(1, 99)",
        ),
        ("spread", "find x: 0..1000000\nrule { cell(x, 0) == r1c1 }"),
    ];
    for (name, rules) in cases {
        insta::assert_snapshot!(name, source_and_error(rules, ""));
    }
}

#[test]
fn deep_recursion_below_the_limit_works() {
    assert_eq!(
        only_solution(
            "def total(n) = if n == 0 then 0 else n + total(n - 1)\noutput { print total(4000) }",
            ""
        ),
        "8002000"
    );
}

#[test]
fn compiling_can_be_cancelled() {
    let endless = puzzle("rule { for i in 1..10000 for j in 1..10000 { i + j > 0 } }", "");
    let error = endless.with_cancellation(Arc::new(AtomicBool::new(true))).count().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
}
