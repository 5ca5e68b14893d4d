//! Words and lines as a setter types them.

use crate::common::{count, error, only_solution};

fn on_a_small_sudoku(rule: &str) -> String {
    format!("use sudoku\nheight = 4\nwidth = 4\nclues = blank\nrule {{ {rule} }}")
}

#[test]
fn letter_case_does_not_matter() {
    for word in ["CAT", "Cat", "cat"] {
        assert_eq!(only_solution("word-hunt", &format!("{word}\nC x\na T")), "r1c1 r2c1 r2c2");
    }
    assert_eq!(only_solution("cryptarithm", "Send + More = money"), "9567 + 1085 = 10652");
    assert_eq!(count("cryptarithm", "É + é = B"), 4);
}

#[test]
fn a_line_that_comes_to_a_cell_again_has_it_once() {
    let solutions = |rule: &str| count(&on_a_small_sudoku(rule), "");
    // Half of the 288 grids have a 1 or a 4 in the fourth cell of the box.
    assert_eq!(solutions("renban(digit[[r1c1, r1c2, r2c2, r1c1]])"), 144);
    assert_eq!(solutions("renban(digit[[r1c1, r1c2, r2c2, r1c2]])"), 144);
    // Of the 24 ways to fill a box, 4 have 1 + 2 = 3 or 1 + 3 = 4 in these cells.
    assert_eq!(solutions("arrow(digit[r1c1], digit[[r1c2, r2c2, r1c2]])"), 48);
    // Six of the 12 pairs of different digits are 2 or more apart.
    assert_eq!(solutions("whisper(digit[[r1c1, r1c1, r1c2]], gap: 2)"), 144);
    assert_eq!(solutions("whisper(digit[[r1c1, r1c2, r2c2, r1c1]], gap: 2)"), 0);
    assert_eq!(solutions("len(stretches(digit[[r1c1, r1c2, r1c1]])) == 3"), 288);
    let closed = on_a_small_sudoku("thermometer(digit[[r1c1, r1c2, r2c2, r1c1]])");
    assert!(error(&closed, "").contains("cannot come back"));
}

#[test]
fn a_ring_may_end_with_its_first_cell() {
    for rule in ["has_runs(ring, [2], ring: true)", "2 in runs(ring, ring: true)"] {
        let rules = format!(
            "find g[2, 2]: bool\nlet ring = g[[r1c1, r1c2, r2c2, r2c1, r1c1]]\nrule {{ {rule} }}"
        );
        assert_eq!(count(&rules, ""), 4, "{rule}");
    }
}

#[test]
fn members_of_a_line_may_be_absent() {
    let rules = |rule: &str| format!("find g[1, 2]: 1..3\nrule {{ {rule} }}");
    let large = "g[[c for c in [r1c1, r1c2, r1c1] if g[c] > 1]]";
    assert_eq!(count(&rules(&format!("sum(once_each({large})) == 3")), ""), 2);
    // Only 2 2, 3 2 and 3 3 fail.
    assert_eq!(count(&rules("thermometer([x for x in g if x > 1])"), ""), 6);
}
