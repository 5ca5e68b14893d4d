//! Members that may be absent, and views through unknown keys.

use crate::common::{count, error};

const MATS: &str = "let g[2, 3] = 0\nfind mats: partition(g)\n";

#[test]
fn a_region_has_a_width_and_a_height() {
    let rule = |rule: &str| count(&format!("{MATS}rule {{ {rule} }}"), "");
    assert_eq!(rule("width(region(mats, r1c1)) == 1"), 36);
    for size in 1..=3 {
        let reaches = |far: &str| format!("any([{far} == {size} - 1 for c in region(mats, r1c1)])");
        let within = |far: &str| format!("all([{far} < {size} for c in region(mats, r1c1)])");
        for (word, far) in [("width", "c.col"), ("height", "c.row")] {
            let spelt_out = rule(&format!("{} and {}", reaches(far), within(far)));
            assert_eq!(rule(&format!("{word}(region(mats, r1c1)) == {size}")), spelt_out);
        }
    }
}

#[test]
fn a_piece_and_a_path_have_a_width() {
    let board = "let g[2, 3] = 0\n";
    let piece = "find p: placement(g, polyominoes(3))\nrule { width(p) == 3 }";
    assert_eq!(count(&format!("{board}{piece}"), ""), 2);
    let path = "find p: path(g, length: 3)\nrule { height(p) == 1 }";
    assert_eq!(count(&format!("{board}{path}"), ""), 4);
}

#[test]
fn a_region_has_a_perimeter() {
    // Ten sides go round what spans the board and has no notch: the whole, the four that lack a
    // corner, and the four Ls, two Ts and two Zs.
    let shaded = "find on[2, 3]: bool\nlet lit = [c for c, is_on in on if is_on]\n";
    let rule = "rule { connected(lit) and len(perimeter(lit)) == 10 }";
    assert_eq!(count(&format!("{shaded}{rule}"), ""), 1 + 4 + 8);
}

#[test]
fn positions_count_the_members_that_are_there() {
    let rules = "find on[3]: bool\nlet there = [v for v in 0..2 if on[v]]\nrule { RULE }";
    let rule = |rule| count(&rules.replace("RULE", rule), "");
    assert_eq!(rule("there[0] == 1"), 2);
    assert_eq!(rule("last(there) == 1"), 2);
    assert_eq!(rule("for i, v in there { i == v }"), 4);
    assert_eq!(rule("2 in keys(there)"), 1);
    assert_eq!(rule("there == [0, 2]"), 1);
    assert_eq!(rule("any([pair[1] - pair[0] == 2 for pair in consecutive(there)])"), 1);
}

#[test]
fn a_view_through_unknown_cells_has_them_as_keys() {
    let rules = "let g[1, 3] = 0\nfind p: path(g, length: 2)\nrule { r1c1 in keys(g[p]) }";
    assert_eq!(count(rules, ""), 2);
}

#[test]
fn a_ray_stops_at_an_absent_cell() {
    let rules = "find on[1, 3]: bool
        let lit = [c for c, is_on in on if is_on]
        rule { len(ray(lit, r1c1, east)) == 0 }";
    assert_eq!(count(rules, ""), 4);
}

#[test]
fn pieces_and_paths_keep_off_unknown_holes() {
    let holes = "find g[1, 3]: 0..0 | blank\n";
    assert_eq!(count(&format!("{holes}find p: placement(g, \"##\")"), ""), 2 * 2);
    assert_eq!(count(&format!("{holes}find p: path(g, length: 2)"), ""), 4 * 2);
    // No cells, or either two that lie side by side.
    assert_eq!(count(&format!("{holes}find t: tiling(g, \"##\")"), ""), 3);
}

#[test]
fn an_unknown_clue_may_be_a_sign() {
    // "?" fits the 6 lines with one run, and 1 the 3 with a single cell.
    let rules = "find on[3]: bool\nfind clue: 1..1 | \"?\"\nrule { has_runs(on, [clue]) }";
    assert_eq!(count(rules, ""), 6 + 3);
}

#[test]
fn a_word_that_cannot_heed_absence_says_so() {
    let report = error(&format!("{MATS}rule {{ len(blocks(region(mats, r1c1), 1, 2)) == 1 }}"), "");
    assert!(report.contains("`blocks` cannot take members that may be absent"), "{report}");
    // Within a choice too, where an undefined value would only make the condition false.
    let report = error("find c: [r1c1, r1c2]\nfind x: 0..1\nrule { step(c, [x, 1]) == r1c2 }", "");
    assert!(report.contains("must be known before solving"), "{report}");
}
