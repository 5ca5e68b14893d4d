//! Counts up to symmetry, against Burnside's lemma by hand and known figures.

use puz::ErrorKind;

use crate::common;

#[track_caller]
fn classes(rules: &str) -> u64 {
    common::puzzle(rules, "").count_up_to_symmetry().unwrap()
}

#[test]
fn shadings_of_each_lattice() {
    for (board, place, expected) in [
        ("square(2, 2)", "board", 6),
        ("square(1, 1)", "corners(board)", 6),
        ("square(1, 1)", "borders(board)", 6),
        // There are 13 bracelets of six beads in two colours.
        ("hexagonal(3, 3)", "board", 2 * 13),
        ("hexagonal(1, 1)", "borders(board)", 13),
        ("hexagonal(1, 1)", "corners(board)", 13),
        ("hexagonal(2, 2, shape: \"rhombus\")", "board", (16 + 4 + 8 + 8) / 4),
        ("triangular(2, 3)", "board", 2 * 4),
        ("triangular(2, 3, shape: \"hexagon\")", "board", 13),
        ("cubic(2, 2, 2)", "board", 22),
        ("square(1, 6, wrap: \"across\")", "board", 13),
        // OEIS A255016.
        ("square(3, 3, wrap: \"both\")", "board", 26),
    ] {
        let rules = format!("board {board}\nfind lit[{place}]: bool");
        assert_eq!(classes(&rules), expected, "{rules}");
    }
}

#[test]
fn holes_take_part() {
    let rules = "board square(holes: \"#\")\ngiven clues[board]: clue(0..1)\nfind lit[board]: bool";
    let classes = |input| common::puzzle(rules, input).count_up_to_symmetry().unwrap();
    assert_eq!(classes("3 3\n- - -\n- # -\n- - -"), (256 + 2 * 4 + 16 + 4 * 32) / 8);
    assert_eq!(classes("2 2\n- -\n- #"), (8 + 4) / 2);
}

#[test]
fn a_value_turns_as_its_type_says() {
    for (find, expected) in [
        ("way[1, 2]: Direction", (16 + 4 + 4 + 4) / 4),
        ("arrow[1, 1]: \"{n: 1..2}{way: Direction}\"", 2),
        ("arm[cells(board), Direction]: bool", 6),
        ("arm[cells(board), directions()]: bool", 6),
        ("mirror[1, 1]: bool as [pen(towards: \"ne\"), pen(towards: \"se\")]", 1),
        ("bar[1, 1]: \"I\" as pen(towards: \"s\") | \"H\" as pen(towards: \"w\")", 1),
        (
            "dart[1, 1]: \"<\" as symbol(\"arrow\", towards: \"w\") | \">\" as symbol(\"arrow\", towards: \"e\")",
            1,
        ),
        ("letter[2, 2]: (\"n\" | \"e\") as label()", 6),
        ("stone[2, 2]: Stone", 6),
        ("sail[2, 2]: shading as symbol(\"triangle\", towards: \"ne\")", 6),
    ] {
        let board = if find.contains("board") { "board square(1, 1)\n" } else { "" };
        assert_eq!(classes(&format!("{board}find {find}")), expected, "{find}");
    }
}

#[test]
fn diagonals_turn_with_the_board() {
    for (side, expected) in [("1", 1), ("2", 5), ("3", 61)] {
        let puzzle = common::puzzle_with("slant", &[("height", side), ("width", side)]);
        assert_eq!(puzzle.count_up_to_symmetry().unwrap(), expected);
    }
}

#[test]
fn a_symbol_that_the_rules_do_not_explain_is_refused() {
    for rules in [
        "find way[2, 2]: \"n\" | \"s\" | \"e\" | \"w\"",
        "find token[2, 2]: \"{n: 1..2}{side: \"l\" | \"r\"}\"",
        "find dart[2, 2]: (\"a\" | \"b\") as symbol(\"arrow\", towards: \"n\")",
    ] {
        let error = common::puzzle(rules, "").count_up_to_symmetry().unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.to_string().contains("turns"), "{error}");
    }
}

#[test]
fn what_is_found_outside_moves_with_its_line() {
    let two = "board square(2, 2)\nfind a[outside(north)], b[outside(west)]: bool";
    assert_eq!(classes(two), 6);
    let four = format!("{two}\nfind c[outside(south)], d[outside(east)]: bool");
    assert_eq!(classes(&four), (256 + 2 * 4 + 5 * 16) / 8);
}

#[test]
fn pieces_and_regions() {
    for (rules, expected) in [
        ("board square(4, 4)\nfind t: tiling(board, polyominoes(2))", 9),
        ("board cubic(2, 2, 2)\nfind t: tiling(board, polyominoes(2))", 2),
        // The single square lies in a corner, in two ways, or in the middle, in one.
        ("board square(3, 3)\nfind t: tiling(board, [\"#\", \"##\"], each: [1, 4])", 2 + 1),
        ("board hexagonal(3, 3)\nfind p: placement(board, polyominoes(2))", 2),
        ("board square(2, 2)\nfind r: partition(board)", 5),
        ("board square(2, 2)\nfind route: path(board, length: 3)", 1),
    ] {
        assert_eq!(classes(rules), expected, "{rules}");
    }
}

/// A second `find` that no motion changes keeps the search from leaving images out.
#[test]
fn breaking_the_symmetry_of_a_tiling_changes_no_count() {
    for board in [
        "square(3, 3)",
        "square(3, 4)",
        "square(3, 3, wrap: \"across\")",
        "hexagonal(3, 3)",
        "triangular(3, 5)",
        "cubic(2, 2, 2)",
    ] {
        for rule in ["", "rule { same_region(t, cells(board)[1], cells(board)[2]) }"] {
            let pieces = "flatten(polyominoes(1), polyominoes(2))";
            for each in ["[1.., 1]", "[1, 0..]", "[0.., 2]"] {
                let rules =
                    format!("board {board}\nfind t: tiling(board, {pieces}, each: {each})\n{rule}");
                assert_eq!(classes(&rules), classes(&format!("{rules}\nfind x: 1..1")), "{rules}");
            }
        }
    }
}

#[test]
fn known_counts() {
    for (genre, all, expected) in [("magic-hexagon", 12, 1), ("soma", 11_520, 240)] {
        let puzzle = common::puzzle(genre, "");
        assert_eq!(
            (puzzle.count().unwrap(), puzzle.count_up_to_symmetry().unwrap()),
            (all, expected)
        );
    }
    assert_eq!(classes("hexiamonds"), 156);
}

#[test]
fn the_stated_sizes_of_a_box_can_be_set() {
    let sizes = [("depth", "2"), ("height", "3"), ("width", "10")];
    assert_eq!(common::puzzle_with("pentomino-box", &sizes).count_up_to_symmetry().unwrap(), 12);
}
