//! Every kind of error in the meaning of the rules. A snapshot holds each source above its report.

use crate::common::source_and_error;

fn reports(sources: &[&str]) -> String {
    let report = |source: &&str| {
        let (rules, input) = source.split_once("\n--- input\n").unwrap_or((source, ""));
        source_and_error(rules, input)
    };
    sources.iter().map(report).collect::<Vec<_>>().join("\n==========\n")
}

#[test]
fn names() {
    insta::assert_snapshot!(reports(&[
        "find digit[3]: 1..3\nrule { all_different(digits) }",
        "find digit[3]: 1..3\nrule { all_diferent(digit) }",
        "find digit[3]: 1..3\nrule { distinct(digit) }",
        "find digit[3]: 1..3\nrule { digit(0) == 1 }",
        "find x: 1..3\nrule { x == quux }",
        "find x: 1..3\nlet x = 2",
        "def f(a, a) = a",
        "let a = b + 1\nlet b = a\nfind x: 0..a",
        "find x: 1..3\nx = 2",
        "given size: int\nsise = 2",
        "use quentto",
        "find x: 1..3\ngiven n: 1..x",
        "find x: 1..3\nmaximize x\nminimize x",
        "use guess\nfind a: bool",
    ]));
}

#[test]
fn calls() {
    insta::assert_snapshot!(reports(&[
        "let b[2, 2] = 0\nfind p: path(b)",
        "let b[2, 2] = 0\nfind p: path(b, lenght: 2)",
        "let b[2, 2] = 0\nfind p: path(b, length: 2, king_moves)",
        "def f(a) = a\nlet x = f(1, 2)",
        "def f(a) = a\nlet x = f(1, a: 2)",
        "let b[2, 2] = 0\nlet r = ray(b, r1c1, \"up\")",
        "let r = rows([1, 2])",
        "let b[2, 2] = 0\nfind n: 1..2\nfind p: path(b, n)",
        "let b[2, 2] = 0\nrule { len(path(b, 2)) == 2 }",
        "def half(n) = n / 2\nlet halves = [half(n) for n in 2..3]",
        "find a[3]: -1..1\nrule { prefix_signs(a, [\"+\"]) }",
        "let b[2, 2] = 0\nfind p: placement(b, \"...\")",
    ]));
}

#[test]
fn lines() {
    insta::assert_snapshot!(reports(&[
        "find a, b: 1..3\nrule {\n  a == 3\n  - b\n}",
        "find a[2]: bool\nrule { a }",
        "find a: 1..3\nrule { print a }",
        "find a: 1..3\noutput { a }",
        "find a[2]: bool\nrule for i in 0..1 if a[i] { i == 0 }",
        "find a: 1..3\nassert a > 1, \"too small\"",
        "find a: 1..3\noutput { print objective }",
        "def is_even(n) {\n  aux half: 0..9\n  2 * half == n\n}\nfind a: 1..9\nrule { not is_even(a) }",
    ]));
}

#[test]
fn values() {
    insta::assert_snapshot!(reports(&[
        "find a[2]: bool\nrule { sum(a) == 1 }",
        "find a[2]: bool\nrule { a[0] + a[1] == 1 }",
        "find a: bool\nrule { a == 1 }",
        "find a[2]: 1..3\nrule { count(a) == 1 }",
        "find a: 1..3\nrule { a == 1..2 }",
        "find a: 1..3\nrule { a in 2 }",
        "find a: 1..3\nrule { for i in 3 { a != i } }",
        "find a: int",
        "find a[_]: bool",
        "find a[-1]: bool",
        "let x = 1 div 0",
        "let x = 9223372036854775807 + 1",
        "find a[30]: 1..9\nrule { product(a) == 1 }",
        "let x = r1c1.column",
        "given board[2]: 1..9 | \"+\"\nrule { for x in board { x + 1 > 0 } }\n--- input\n3 +",
    ]));
}

#[test]
fn indices() {
    insta::assert_snapshot!(reports(&[
        "find a[3]: bool\nrule { for i in 0..2 { a[i] implies not a[i + 1] } }",
        "find g[2, 2]: bool\nrule for c in cells(g) { g[step(c, east)] }",
        "find g[2, 2]: bool\nrule { g[0] }",
        "enum Pet { cat, dog }\nfind age[Pet]: 1..9\nrule { age[0] == 1 }",
        "find a[3]: bool\nrule { all(a[0, 1]) }",
    ]));
}

#[test]
fn assertions_point_at_the_input() {
    insta::assert_snapshot!(reports(&[
        "given height, width: 1..\nassert height == width, \"the board must be square\"\n--- input\n2 3",
        "given g[_, _]: int\nassert x mod 2 == 0, \"{c} holds an odd number\" for c, x in g\n--- input\n2 4 6\n8 5 2",
        "given g[_, _]: text\nassert len(r) == 3, \"a region has {len(r)} cells\" for r in groups(g)\n--- input\na a b\na c c",
    ]));
}
