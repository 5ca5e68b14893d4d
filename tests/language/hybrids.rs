//! Two genres on one board, dropped rules, shared rules and hidden clues.

use crate::common::{count, error, only_solution, puzzle, source_and_error};

#[test]
fn two_genres_share_the_board_and_the_grid_of_the_answer() {
    let rules =
        "use masyu\nuse minesweeper\nrule for c in board { not (mine[c] and visits(track, c)) }";
    let input = "3 3\nb - -\n- - -\n- - b\n-\n- 1 -\n- - -\n- - -";
    assert_eq!(only_solution(rules, input), "3 3\nse ew sw\nns x ns\nne ew nw");
}

#[test]
fn clashing_names_are_told_apart() {
    let rules = "use nurikabe\nuse kuromasu\nrule { sea == shaded }";
    let both = puzzle(rules, "1 3\n2 - -\n- 2 -");
    assert_eq!(both.count().unwrap(), 1);
    assert!(both.given("nurikabe.clues").is_some() && both.given("kuromasu.clues").is_some());
    assert_eq!(count(&format!("{rules}\nkuromasu.clues = nurikabe.clues"), "1 3\n2 - -"), 1);
    insta::assert_snapshot!(source_and_error(&format!("{rules}\nrule {{ len(clues) > 0 }}"), ""));
}

#[test]
fn a_rule_is_dropped_by_its_label_or_its_word() {
    let blank = "2 2\n- -\n- -";
    assert_eq!(count("use kuromasu", blank), 5);
    assert_eq!(count("use kuromasu\ndrop rule \"The white cells are connected\"", blank), 7);
    assert_eq!(count("use kuromasu\ndrop rule never_adjacent", blank), 14);
    insta::assert_snapshot!(source_and_error(
        "use kuromasu\ndrop rule \"The white cells connect\"",
        ""
    ));
}

#[test]
fn a_rule_that_two_genres_have_needs_its_genre() {
    let rules = "use kuromasu\nuse hitori\ndrop rule never_adjacent";
    assert!(error(rules, "").contains("`from kuromasu` or `from hitori`"));
    assert_eq!(count(&format!("{rules} from hitori"), "2 2\n- -\n- -\n- -\n- -"), 5 * 14);
}

#[test]
fn what_was_implied_goes_with_a_dropped_rule() {
    let rules = "use yin-yang\ndrop rule \"The black cells are connected\"\ndrop rule \"The white cells are connected\"";
    assert_eq!(count(rules, "2 2\n- -\n- -"), 14);
}

#[test]
fn an_implied_rule_is_never_blamed() {
    let rules = "find a, b, c: 1..2\nrule \"rise\" { a < b }\nrule \"rise again\" { b < c }\nimplied rule \"far\" { c - a >= 2 }";
    assert_eq!(labels(rules, ""), ["rise", "rise again"]);
}

#[test]
fn shared_rules_keep_their_labels_and_name_their_places() {
    assert_eq!(
        labels("use latin-square", "1 - 1\n- - -\n- - -"),
        ["r1c1 is given as 1", "r1c3 is given as 1", "Row 1 repeats no digit"]
    );
    assert_eq!(labels("use norinori", "1 2\na b"), ["The region at r1c1 has two shaded cells"]);
    assert_eq!(labels("use nonogram", "1 2\n0\n2\n1"), ["Column 2 has the runs 2"]);
}

#[test]
fn a_loop_skips_a_hidden_clue_only_if_it_needs_the_value() {
    let with = |rule: &str| {
        count(
            &format!("given clues[3]: clue(0..1) = [1, \"?\", blank]\nfind x[3]: 0..1\n{rule}"),
            "",
        )
    };
    assert_eq!(with("rule for i, n in clues { x[i] == n }"), 4);
    assert_eq!(with("rule for i, _ in clues { x[i] == 1 }"), 2);
    assert_eq!(with("rule \"{n}\" for i, n in clues { x[i] == 1 }"), 2);
    assert_eq!(with("rule for i, n in clues { x[i] == (if n is int then n else 0) }"), 2);
    assert_eq!(with("rule for i, n in clues if n == \"?\" { x[i] == 1 }"), 4);
}

#[test]
fn genres_with_different_boards_need_one_to_share() {
    assert!(error("use hex-slitherlink\nuse nurikabe", "").contains("different boards"));
}

fn labels(rules: &str, input: &str) -> Vec<String> {
    let why = puzzle(rules, input).contradiction().unwrap().expect("there is no solution");
    why.rules().iter().map(|rule| rule.label.clone()).collect()
}
