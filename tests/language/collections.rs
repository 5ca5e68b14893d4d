//! Lists, grids, views and members that may be absent.

use crate::common::{count, only_solution, solutions};

fn printed(lines: &str) -> String {
    let grid = "given g[_, _]: 1..9 | blank\ng = \"\"\"\n1 2 3\n4 . 6\n\"\"\"\n";
    only_solution(&format!("{grid}output {{\n{lines}\n}}"), "")
}

#[test]
fn loops_and_aggregates_skip_blanks() {
    assert_eq!(
        printed("print [x for x in g], sum(g), len(g), min(g), blank in g"),
        "1 2 3 4 6 16 5 1 false"
    );
    assert_eq!(printed("print [c for c, _ in g]"), "r1c1 r1c2 r1c3 r2c1 r2c3");
}

#[test]
fn a_blank_that_is_written_out_matches() {
    assert_eq!(printed("print g[r2c2] in [1, blank], g[r2c2] in [1]"), "true false");
}

#[test]
fn indexing_cells_and_print_see_blanks() {
    assert_eq!(printed("print g[r2c2] is blank, len(cells(g))\nprint g"), "true 6\n1 2 3\n4 - 6");
}

#[test]
fn a_view_keeps_its_cells_and_counts_from_0() {
    assert_eq!(printed("let v = g[[r2c3, r1c1]]\nprint v[0], v[r1c1], cells(v)"), "6 1 r2c3 r1c1");
    assert_eq!(printed("print columns(g)[2], rows(g)[0][1..], g[1, 2]"), "3 6 2 3 6");
    assert_eq!(printed("print [10, 20, 30, 40][1..2][0], [1, 2][1..0], [1, 2][0..<2]"), "20 1 2");
}

#[test]
fn views_stop_at_the_edge() {
    assert_eq!(
        printed(
            "print neighbors(g, r1c1)\nprint ray(g, r1c1, east)\nprint len(ray(g, r1c1, north))"
        ),
        "2 4\n2 3\n0"
    );
    assert_eq!(
        printed("print len(windows(g, 2, 2)), len(windows(g, 3, 1))\nprint windows(g, 2, 2)[1]"),
        "2 0\n2 3\n- 6"
    );
}

#[test]
fn some_cells_of_a_board_remember_it() {
    assert_eq!(
        printed("let twice[c in [c for c, x in g if x < 3]] = 2 * g[c]\nprint twice"),
        "2 4 -\n- - -"
    );
}

#[test]
fn any_keys_can_index() {
    assert_eq!(
        only_solution("find a[k in 1..3]: k..k\noutput { print a[3], a[[1, 2]], a[2..3][0] }", ""),
        "3 1 2 2"
    );
    let pairs = "enum Who { ann, bob }\nenum Pet { cat, dog }\nfind has[Who, Pet]: bool\n";
    assert_eq!(
        count(&format!("{pairs}rule {{ for w in Who {{ has[w, cat] iff not has[w, dog] }} }}"), ""),
        4
    );
    assert_eq!(count(&format!("{pairs}find w: Who\nrule {{ has[w, cat] }}"), ""), 16);
}

#[test]
fn unknowns_index_lists_and_grids() {
    assert_eq!(count("find a[3]: 0..2\nrule { for i in 0..2 { a[a[i]] == i } }", ""), 4);
    assert_eq!(
        solutions(
            "let g[r in 2, c in 2] = 2 * r + c\nfind r, c: 0..2\nrule { g[r, c] == 2 }\noutput { print r, c }",
            ""
        ),
        ["1 0"]
    );
    assert_eq!(
        solutions(
            "let a = [[1, 2], [3]]\nfind i, j: 0..1\nrule { a[i][j] > 1 }\noutput { print i, j }",
            ""
        ),
        ["0 1", "1 0"]
    );
}

#[test]
fn a_filter_on_unknowns_gives_members_that_may_be_absent() {
    let x = "find x[3]: 0..2\nlet positive = [v for v in x if v > 0]\n";
    let count = |rule: &str| count(&format!("{x}rule {{ {rule} }}"), "");
    assert_eq!(count("all_different(positive)"), 1 + 6 + 6);
    assert_eq!(count("product(positive) == 1"), 8);
    assert_eq!(count("min(positive) >= 1"), 26);
    assert_eq!(count("2 in positive"), 27 - 8);
    assert_eq!(count("for v in positive { v == 2 }"), 8);
    assert_eq!(count("sum([2 / v for v in x if v > 0]) == 2"), 3 + 3);
}

#[test]
fn a_range_may_have_unknown_ends() {
    assert_eq!(count("find lo, hi, x: 1..3\nrule { x in lo..hi }", ""), 10);
    assert_eq!(
        solutions(
            "let a = [1, 2, 4]\nfind i, j: 0..3\nrule { sum(a[i..j]) == 6 }\noutput { print i, j }",
            ""
        ),
        ["1 2"]
    );
}

#[test]
fn lists_compare_item_by_item() {
    assert_eq!(count("find a[2], b[2]: 1..2\nrule { a != b }", ""), 12);
    assert_eq!(count("find g[3, 2]: bool\nrule { all_different(rows(g)) }", ""), 4 * 3 * 2);
}

#[test]
fn sums_of_runs_are_right_however_many_there_are() {
    let expected = |holds: &dyn Fn(&[u32]) -> bool| {
        let lists = (0..3u32.pow(7))
            .map(|code| (0..7).map(|place| code / 3u32.pow(place) % 3).collect::<Vec<_>>());
        lists.filter(|list| holds(list)).count() as u64
    };
    let total = |run: &[u32]| run.iter().sum::<u32>();
    let few =
        expected(&|a| total(&a[..3]) == total(&a[2..6]) && total(a) <= 9 && total(&a[..2]) > 0);
    assert_eq!(
        count(
            "find a[7]: 0..2\nrule {\nsum(a[0..2]) == sum(a[2..5])\nsum(a) <= 9\nsum(a[0..1]) > 0\n}",
            ""
        ),
        few
    );
    let every = expected(&|a| (0..7).all(|i| (i..7).all(|j| total(&a[i..=j]) != 3)));
    for run in ["a[i..j]", "[a[k] for k in i..j]"] {
        let rules = format!(
            "find a[7]: 0..2\nrule {{ for i in 0..6 for j in i..6 {{ sum({run}) != 3 }} }}"
        );
        assert_eq!(count(&rules, ""), every);
    }
}

#[test]
fn a_run_whose_terms_cancel_sums_to_0() {
    let rules = "find x, y: 1..3\nlet a = [x, -x, y]\nrule { sum(a[0..1]) + 1 == sum(a[0..2]) }";
    assert_eq!(count(rules, ""), 3);
    assert_eq!(count("find x: 1..3\nrule { sum([x, -x, x][0..1]) == 0 }", ""), 3);
}
