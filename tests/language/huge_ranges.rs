//! Searches over huge ranges end, and rules that pass a bound round in a circle end at once.

use crate::common::{count, puzzle};

fn count_with(rule: &str) -> u64 {
    count(&format!("find x, y, z: 0..1000000000000\nfind k: -2..2\nrule {{\n{rule}\n}}"), "")
}

#[test]
fn a_circle_of_bounds_with_no_end_has_no_solution() {
    for rule in [
        "x + y < z and z < x",
        "x < y or k > 2 * z + 1\ny < x or k > 2 * z + 1\nk != 2",
        "x == 2 * y and x == 2 * z + 1",
        "x mod 4 == 1 and x mod 6 == 2",
        "max(x, y) < z and z <= min(x + 1, y)",
        "max(x, y) > x and max(x, y) > y",
        "abs(x - 7) > x + 7",
        "[x, y][k] > z and x <= z and y <= z",
        "x div k > x",
        "x * k > 2 * x",
        "x mod y >= y",
    ] {
        assert_eq!(count_with(rule), 0, "{rule}");
    }
    assert_eq!(count("find x, y: 1..30000\nrule { x * x == 2 * y * y }", ""), 0);
}

#[test]
fn a_circle_of_bounds_keeps_the_solutions_at_its_end() {
    // x < y <= 5 leaves 15 pairs.
    assert_eq!(count_with("x < y and y == z and z <= max(x, 5) and k == 0"), 15);
    // The inequality holds up to y = 1000000.
    let tail = "y == x - 1 and y * 1000001 <= x * 1000000 and y >= 999990 and z == 0 and k == 0";
    assert_eq!(count_with(tail), 11);
}

#[test]
fn threads_finish_a_long_search_on_bounds_alone() {
    let rules =
        "find x: 9..2500\nfind y: 1..300\nrule { all_different(x + y, max(x + y, 7), x - y) }";
    assert_eq!(puzzle(rules, "").with_threads(2).solve().unwrap(), None);
}

#[test]
fn many_tests_of_one_unknown_may_come_in_any_order() {
    // 100003 is prime, so the multiples of 7919 are each of 1 to 100002 once.
    let rules = "find x: 0..2000000000\nfind b: bool
        rule { for i in 1..100002 { x != 1000 * (i * 7919 mod 100003) or b } }
        rule { x mod 50001000 == 0 }";
    // Of 40 values of x, two force b.
    assert_eq!(count(rules, ""), 78);
}
