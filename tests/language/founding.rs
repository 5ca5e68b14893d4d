//! Paths, prefix signs and placements, alone and beside other rules.

use crate::common::{count, only_solution, optimum, solutions, solve};

const SHEET: &str = "given paper[_, _]: int | blank\n";

#[test]
fn quento_finds_a_swipe_or_says_that_there_is_none() {
    let board = "7-2\n+5+\n4-9\n";
    assert_eq!(
        solutions("quento", &format!("14 2\n{board}")),
        ["1\n1 1\n1 2\n2 2", "1\n2 2\n1 2\n1 1"]
    );
    assert_eq!(solve("quento", &format!("15 2\n{board}")), None);
}

#[test]
fn paths_are_counted_by_their_moves() {
    let paths = |size: &str, arguments: &str| {
        count(&format!("let b[{size}] = 0\nfind p: path(b, {arguments})"), "")
    };
    // The Hamiltonian paths of the 3 by 3 grid and king graphs, in both directions.
    assert_eq!(paths("3, 3", "length: 9"), 40);
    assert_eq!(paths("3, 3", "length: 9, moves: king_moves"), 784);
    assert_eq!(paths("3, 4", "length: 12, moves: knight_moves"), 16);
    assert_eq!(
        [0, 1, 2, 5].map(|length| paths("2, 2", &format!("length: {length}"))),
        [1, 4, 8, 0]
    );
}

#[test]
fn a_path_takes_any_function_as_its_moves_and_avoids_holes() {
    let rules = format!(
        "{SHEET}def onward(g, c) = [step(c, south), step(c, east)]\nfind p: path(paper, length: 5, moves: onward)"
    );
    assert_eq!(count(&rules, "1 1 1\n1 1 1\n1 1 1"), 6);
    assert_eq!(count(&rules, "1 1 1\n1 . 1\n1 1 1"), 2);
}

#[test]
fn three_classes_take_turns() {
    let rules = format!(
        "{SHEET}find p: path(paper, length: 4)\nrule {{ alternates(paper[p], [1], [2], [3]) }}"
    );
    assert_eq!(solutions(&rules, "1 2 9\n9 3 1"), ["r1c1 r1c2 r2c2 r2c3"]);
}

#[test]
fn a_word_is_traced_through_touching_letters() {
    assert_eq!(only_solution("word-hunt", "CAT\nC X X\nX A X\nX X T"), "r1c1 r2c2 r3c3");
    assert_eq!(solve("word-hunt", "TAT\nC X X\nX A X\nX X T"), None);
}

#[test]
fn spelled_out_signs_give_the_same_solutions() {
    let spelled_out = include_str!("../../benches/models/guess-spelled-out.puz");
    assert_eq!(count("guess", "4\n-+0++++--+"), 120);
    for input in ["4\n-+0++++--+", "3\n000000", "2\n+-+", "3\n++0--+", "1\n-"] {
        assert_eq!(solutions("guess", input), solutions(spelled_out, input), "{input}");
    }
}

#[test]
fn prefix_signs_combine_with_other_rules() {
    let rules = "find a[2]: -5..5\nrule { prefix_signs(a, [\"+\", \"+\", \"-\"]) }\nrule { a[0] * a[1] == -6 }";
    assert_eq!(solutions(rules, ""), ["3 -2"]);
}

#[test]
fn turns_and_flips_can_be_switched_off() {
    let ways = |options: &str| {
        count(&format!("let b[3, 3] = 0\nfind p: placement(b, \"#.\\n#.\\n##\"{options})"), "")
    };
    assert_eq!(
        ["", ", flips: false", ", turns: false", ", turns: false, flips: false"].map(ways),
        [16, 8, 8, 2]
    );
}

#[test]
fn the_best_piece_may_be_a_tee_or_lie_on_negative_weights() {
    assert_eq!(optimum("tetromino", "4 4\n1 1 1 1\n1 9 9 9\n1 1 9 1\n1 1 1 1"), Some(36));
    assert_eq!(optimum("tetromino", "2 3\n-1 -2 -9\n-3 -4 -9"), Some(-10));
    assert_eq!(optimum("tetromino", "1 3\n1 2 3"), None);
}

#[test]
fn a_piece_obeys_further_rules() {
    let best = |rest: &str| {
        optimum(
            &format!("{SHEET}find a: placement(paper, polyominoes(2))\n{rest}"),
            "9 8 1\n7 . 2\n-5 3 4",
        )
    };
    assert_eq!(best("maximize sum(paper[a])"), Some(17));
    assert_eq!(best("minimize sum(paper[a])"), Some(-2));
    assert_eq!(best("rule { r1c2 not in a }\nmaximize sum(paper[a])"), Some(16));
    assert_eq!(best("rule { r2c3 in a }\nmaximize sum(paper[a])"), Some(6));
    assert_eq!(best("rule { for x in paper[a] { x < 5 } }\nmaximize min(paper[a])"), Some(3));
    assert_eq!(
        best(
            "find b: placement(paper, polyominoes(2))\nrule { disjoint(a, b) }\nmaximize sum(paper[a]) + sum(paper[b])"
        ),
        Some(25)
    );
}

#[test]
fn the_polyominoes_are_all_there() {
    let counts = only_solution("output { print [len(polyominoes(n)) for n in 1..8] }", "");
    assert_eq!(counts, "1 1 2 5 12 35 108 369");
}
