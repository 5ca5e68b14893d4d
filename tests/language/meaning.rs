//! Arithmetic, logic and undefined values.

use crate::common::{count, error, only_solution, optimum, solutions};

fn value(expression: &str) -> String {
    only_solution(&format!("output {{ print {expression} }}"), "")
}

#[test]
fn operators_bind_as_documented() {
    assert_eq!(value("2 + 3 * 4, -2 * 3, 10 - 3 - 2, 100 / 10 / 5, 7 mod 4 * 2"), "14 -6 5 2 6");
    assert_eq!(
        value("not 1 == 2, true or false and false, false implies false implies false"),
        "true true true"
    );
    assert_eq!(
        value("1 < 2 <= 2, 3 > 2 > 2, 4 in 1..2 | 4, 3 in 1..<3, 9 is 1.."),
        "true false true false true"
    );
    assert_eq!(value("if 1 > 2 then 1 else 2 + 3"), "5");
}

#[test]
fn division_rounds_down_for_constants_and_unknowns_alike() {
    assert_eq!(value("-3 div 2"), "-2");
    for (a, b, quotient, remainder) in
        [(-3, 2, -2, 1), (7, 2, 3, 1), (7, -2, -4, -1), (-7, -2, 3, -1), (6, -3, -2, 0)]
    {
        let expected = format!("{quotient} {remainder}");
        assert_eq!(value(&format!("({a}) div ({b}), ({a}) mod ({b})")), expected);
        let rules = format!(
            "find q, r: -9..9\naux x, y: -9..9\nrule {{\nx == {a}\ny == {b}\nq == x div y\nr == x mod y\n}}\noutput {{ print q, r }}"
        );
        assert_eq!(only_solution(&rules, ""), expected);
    }
}

#[test]
fn an_undefined_value_makes_the_nearest_condition_false() {
    assert_eq!(solutions("find x: -1..3\nrule { 6 / x >= 2 }", ""), ["1", "2", "3"]);
    assert_eq!(solutions("find x: -1..4\nrule { 6 / x != 3 }", ""), ["-1", "1", "3"]);
    assert_eq!(solutions("find x: -1..4\nrule { not 6 / x == 3 }", ""), ["-1", "0", "1", "3", "4"]);
    assert_eq!(solutions("find x: 0..2\nrule { x == 0 or 2 div x == 1 }", ""), ["0", "2"]);
    let list = "let a = [5, 6]\nfind i: -1..2\n";
    assert_eq!(solutions(&format!("{list}rule {{ a[i] not in [5] }}"), ""), ["1"]);
    assert_eq!(solutions(&format!("{list}rule {{ not a[i] in [5] }}"), ""), ["-1", "1", "2"]);
}

#[test]
fn a_named_undefined_value_fails_only_where_it_is_used() {
    assert_eq!(count("find x: 0..2\nlet half = 2 / x\nrule { x == 0 or half == 1 }", ""), 2);
    assert_eq!(count("find x: 0..2\nrule { (if x == 0 then 7 else 2 / x) >= 2 }", ""), 2);
}

#[test]
fn an_unknown_with_one_value_is_still_an_unknown() {
    assert_eq!(count("find x: 2..2\nrule { 7 / x == 3 }", ""), 0);
    assert_eq!(count("let a = [1]\nfind i: 3..3\nrule { not a[abs(i)] == 1 }", ""), 1);
}

#[test]
fn a_known_condition_skips_what_it_rules_out() {
    let rules = "find a[3]: bool\nrule { for i in 0..2 { i < 2 and a[i] implies not a[i + 1] } }";
    assert_eq!(count(rules, ""), 5);
    assert_eq!(value("true or 1 / 0 == 1, if false then 1 / 0 else 4"), "true 4");
}

#[test]
fn an_index_out_of_range_names_the_loop_variable() {
    let report = error("find a[3]: bool\nrule { for i in 0..2 { a[i] implies not a[i + 1] } }", "");
    assert!(report.contains("with i = 2"), "{report}");
}

#[test]
fn a_large_product_is_exact() {
    assert_eq!(count("find x[10]: 8..9\nrule { product(x) == 3486784401 }", ""), 1);
}

#[test]
fn large_domains_are_solved_without_listing_them() {
    let rules = "find x, y: 0..1000000000000\nrule {\nx + y == 1000000000001\nx - y == 7\n}\noutput { print x, y }";
    assert_eq!(only_solution(rules, ""), "500000000004 499999999997");
    assert_eq!(
        optimum("find x: 0..3000000000\nrule { x * x <= 1000000000000000000 }\nmaximize x", ""),
        Some(1_000_000_000)
    );
}

#[test]
fn helpers_do_not_multiply_solutions() {
    assert_eq!(count("find x: 1..2\naux y: 1..3\nrule { x <= y }", ""), 2);
}

#[test]
fn uniqueness_is_judged_on_the_whole_answer() {
    let puzzle = crate::common::puzzle("find used: bool\nfind n: 1..2\nrule { used }", "");
    assert!(matches!(puzzle.uniqueness().unwrap(), puz::Uniqueness::Several(..)));
}

#[test]
fn a_def_with_a_helper_may_stand_under_or_and_implies() {
    let square = "def is_square(n) {\naux root: 0..9\nroot * root == n\n}\nfind x: 1..10\n";
    assert_eq!(
        solutions(&format!("{square}rule {{ is_square(x) or x == 2 }}"), ""),
        ["1", "2", "4", "9"]
    );
    assert_eq!(count(&format!("{square}rule {{ x > 3 implies is_square(x) }}"), ""), 5);
    for negation in [
        "not is_square(x)",
        "is_square(x) implies x > 3",
        "is_square(x) iff x > 3",
        "count([is_square(x)]) == 0",
    ] {
        assert!(error(&format!("{square}rule {{ {negation} }}"), "").contains("cannot be negated"));
    }
}

#[test]
fn a_global_condition_may_stand_under_or() {
    // Six orders, and the two others that start with 1, 1.
    assert_eq!(
        count("find x[3]: 1..3\nrule { all_different(x) or x[0] + x[1] == 2 and x[2] > 1 }", ""),
        8
    );
}

#[test]
fn with_an_objective_only_the_best_are_solutions() {
    assert_eq!(
        solutions(
            "find a, b: 0..3\nrule { a + b <= 4 }\nmaximize a + b\noutput { print a, b, objective }",
            ""
        ),
        ["1 3 4", "2 2 4", "3 1 4"]
    );
    assert_eq!(optimum("find x: -3..3\nminimize 6 / x", ""), Some(-6));
}

#[test]
fn unknowns_range_over_symbols_cells_and_enums() {
    assert_eq!(solutions("find x: 1..2 | \"?\" | blank\nrule { x != 1 }", ""), ["-", "2", "?"]);
    assert_eq!(solutions("find x: 1..2 | \"?\"\nrule { x + 1 != 2 }", ""), ["2"]);
    assert_eq!(
        solutions("let g[2, 2] = 0\nfind c: cells(g)\nrule { c.row == 1 and c > r2c1 }", ""),
        ["r2c2"]
    );
    assert_eq!(count("enum Size { small, medium, large }\nfind a, b: Size\nrule { a < b }", ""), 3);
    assert_eq!(
        count(
            "find a: 1..3 | \"x\"\nfind b: \"x\" | \"y\" | 3\nfind n: 3..4\nrule { all_different(a, b, n) }",
            ""
        ),
        10 + 5
    );
}

#[test]
fn an_empty_type_has_no_solution() {
    assert_eq!(count("find x: 1..0", ""), 0);
    assert_eq!(count("find x[0]: 1..0", ""), 1);
    assert_eq!(count("def never() { aux y: [] }\nfind x: bool\nrule { x or never() }", ""), 1);
}

#[test]
fn a_builtin_takes_an_unknown_cell() {
    // A corner has two neighbors, and the other four lamps are free.
    let rules = "find lamp[2, 3]: bool\nfind c: cells(lamp)\nrule {\nlen(neighbors(lamp, c)) == 2\nall(neighbors(lamp, c))\n}";
    assert_eq!(count(rules, ""), 4 * 16);
}
