//! The questions on every kind of board, and on every kind of clue.

use puz::{Answer, ErrorKind, Input, Puzzle, Redundancy, Rules, Symmetry, Uniqueness};

use crate::common;

const MINES: &str = r#"given clues[board]: clue(0..)
find mine[board]: shading
rule "The {n} at {c} counts its neighbours" for c, n in clues {
  not mine[c]
  count(neighbors(mine, c)) == n
}"#;

const CAGES: &str = r#"board square(2, 2)
given cages[_]: span("{total: clue(1..)}")
find digit[board]: 1..2
rule { latin_square(digit) }
rule "{cage[0]} starts a cage" for cage in cages if cage.total is int { sum(digit[cage]) == cage.total }"#;

fn blank(rules: &str) -> Puzzle {
    Rules::from_text(rules).unwrap().draft(&Input::new()).unwrap()
}

#[track_caller]
fn spare(puzzle: &Puzzle) -> (usize, Vec<String>) {
    match puzzle.redundancy().unwrap() {
        Redundancy::Unique(spare) => (spare.clue_count(), spare.each().to_vec()),
        other => panic!("expected one solution, found {other:?}"),
    }
}

#[test]
fn a_generated_puzzle_on_any_board_passes_the_other_questions() {
    for board in
        ["hexagonal(3, 3)", "triangular(3, 5)", "cubic(2, 2, 2)", "square(3, 3, wrap: \"both\")"]
    {
        let rules = format!("board {board}\n{MINES}");
        let made = blank(&rules).generate(1, Symmetry::None).unwrap();
        let puzzle = common::puzzle(&rules, &made.to_plain().unwrap());
        assert_eq!(puzzle.count().unwrap(), 1, "{board}");
        assert!(spare(&puzzle).1.is_empty() && puzzle.contradiction().unwrap().is_none());
        let candidates = puzzle.candidates().unwrap().unwrap();
        assert!(candidates.entries().all(|(_, values)| values.len() == 1));
        let hints = puzzle.hints(None).unwrap().unwrap();
        let deduced: usize = hints.map(|hint| hint.unwrap().deduced().count()).sum();
        assert!(0 < deduced && deduced <= candidates.entries().count(), "{board}");
    }
}

#[test]
fn a_hole_is_no_clue_and_is_neither_removed_nor_made_up() {
    let rules = format!("board square(holes: \"#\")\n{MINES}");
    assert_eq!(spare(&common::puzzle(&rules, "1 4\n1 - 1 #")).0, 2);
    for seed in 0..3 {
        let made =
            common::puzzle(&rules, "3 3\n- - -\n- # -\n- - -").generate(seed, Symmetry::HalfTurn);
        let text = made.unwrap().to_plain().unwrap();
        let tokens: Vec<&str> = text.split_whitespace().skip(2).collect();
        assert!((0..9).all(|at| (tokens[at] == "#") == (at == 4)), "{text}");
        assert_eq!(common::count(&rules, &text), 1);
    }
    let error =
        common::puzzle(&rules, "2 2\n- -\n- #").generate(1, Symmetry::HalfTurn).unwrap_err();
    assert!(error.kind() == ErrorKind::Usage && error.to_string().contains("holes"), "{error}");
}

#[test]
fn a_pattern_follows_the_motions_of_its_board() {
    let rules = "board hexagonal(3, 3)\ngiven clues[board]: clue(1..2)\nfind digit[board]: 1..2\n\
                 rule { givens_stay(digit, clues) }\nrule { for n in neighbors(digit, r2c2) { n == digit[r2c1] } }";
    // The middle needs a clue, and so does one orbit of the ring.
    for (symmetry, clues) in [(Symmetry::None, 2), (Symmetry::HalfTurn, 3), (Symmetry::Full, 7)] {
        assert_eq!(spare(&blank(rules).generate(1, symmetry).unwrap()).0, clues);
    }
    let error = blank(rules).generate(1, Symmetry::QuarterTurn).unwrap_err();
    assert!(error.to_string().contains("does not fit this hexagonal board"), "{error}");
}

#[test]
fn clues_on_edges_at_corners_and_outside_are_made_and_blamed() {
    for (index, header, body) in [
        ("links(board)", "k, n in clues", "count(lit[k]) == n"),
        (
            "corners(board)",
            "k, n in clues",
            "count([lit[c] for c in board if k.row - c.row in 0..1 and k.col - c.col in 0..1]) == n",
        ),
        ("outside(north)", "k, n in facing(clues)", "count(lit[k]) == n"),
    ] {
        let rules = format!(
            "board square(2, 2)\ngiven clues[{index}]: clue(0..5)\nfind lit[board]: bool\nrule for {header} {{ {body} }}"
        );
        let made = blank(&rules).generate(2, Symmetry::None).unwrap();
        let (clue_count, each) = spare(&made);
        assert!(clue_count > 0 && each.is_empty() && made.count().unwrap() == 1, "{index}");
        let why =
            common::puzzle(&format!("{rules}\nclues = 5"), "").contradiction().unwrap().unwrap();
        assert_eq!(why.clues().len(), 1, "{index}");
    }
}

#[test]
fn marks_are_clues() {
    let input = |marks: &[&str]| serde_json::json!({ "cages": marks }).to_string();
    let puzzle = common::puzzle(CAGES, &input(&["r1c1 r1c2 = 3", "r1c1 r2c2 = 2"]));
    assert_eq!(spare(&puzzle), (2, vec!["cages[0]".to_owned()]));
    let thinned = puzzle.generate(1, Symmetry::None).unwrap();
    assert_eq!(thinned.to_plain().unwrap().trim(), "r1c1 r2c2 = 2");

    let hidden = common::puzzle(CAGES, &input(&["r1c1 r1c2 = ?", "r1c1 r2c2 = ?"]));
    let text = hidden.generate(1, Symmetry::None).unwrap().to_plain().unwrap();
    assert!(["r1c1 r2c2 = 2", "r1c1 r2c2 = 4"].contains(&text.trim()), "{text}");

    let broken = common::puzzle(CAGES, &input(&["r1c1 r1c2 = 3", "r1c1 r2c2 = 3"]));
    assert!(broken.contradiction().unwrap().unwrap().clues().contains(&"cages[1]".to_owned()));
}

#[test]
fn an_implied_rule_is_never_blamed_and_keeps_no_clue() {
    let rules = "board square(1, 2)\ngiven clues[board]: clue(1..2)\nfind digit[board]: 1..2\n\
                 implied rule \"Implied\" for c, n in clues { count([d == n for d in digit]) == 1 }\n\
                 rule { givens_stay(digit, clues) }\nrule \"They differ\" { all_different(digit) }";
    assert_eq!(spare(&common::puzzle(rules, "1 2")).1, ["clues[r1c1]", "clues[r1c2]"]);
    let why = common::puzzle(rules, "1 1").contradiction().unwrap().unwrap();
    assert!(why.rules().len() == 3 && why.rules().iter().all(|rule| rule.label != "Implied"));
    assert_eq!(spare(&blank(rules).generate(1, Symmetry::None).unwrap()), (1, vec![]));
}

#[test]
fn a_hybrid_tells_its_clues_apart() {
    let rules = Rules::from_text("use latin-square\nuse minesweeper\ntotal = blank").unwrap();
    let blank = rules.draft(&Input::new().set("height", 2).set("width", 2)).unwrap();
    let made = blank.generate(1, Symmetry::None).unwrap();
    assert!(made.count().unwrap() == 1 && spare(&made).1.is_empty());
    // The one given digit is stated, whatever other clue shares its cell.
    let steps = made.hints(None).unwrap().unwrap().map(Result::unwrap);
    let digits = steps.map(|it| it.deduced().filter(|it| it.0.starts_with("digit")).count());
    assert_eq!(digits.sum::<usize>(), 3);
}

#[test]
fn a_piece_among_hexagons_is_one_entry_in_any_order() {
    let rules = "board hexagonal(3, 3)\nfind piece: placement(board, polyominoes(2))\nrule { r2c2 in piece }";
    let puzzle = common::puzzle(rules, "");
    assert_eq!(puzzle.candidates().unwrap().unwrap().get("piece").unwrap().len(), 6);
    let answer = Answer::from_text(r#"{"piece": ["r2c3", "r2c2"]}"#).unwrap();
    assert!(matches!(puzzle.check(&answer).unwrap(), puz::Verdict::Valid(..)));
}

#[test]
fn a_placeholder_is_found_by_trying_it_and_not_by_its_spelling() {
    for token in ["?", "untold"] {
        let rules = format!(
            "given sums[2]: 1.. | \"{token}\" | blank\nfind a, b: 1..9\nassert len([n for n in sums]) == 2\n\
             rule \"{{n}}\" for i, n in sums if n is int {{ a + i * b == n }}"
        );
        let made = common::puzzle(&rules, &format!("{token} {token}")).generate(3, Symmetry::None);
        assert_eq!(made.unwrap().count().unwrap(), 1);
    }
}

#[test]
fn a_killer_sudoku_is_made_from_its_cages() {
    let input = "4 4\n? . ? ?\n? ? . .\n. ? . ?\n? . ? .\na a b c\nd e b c\nd f f g\nh h i g";
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/v1/killer-sudoku.puz");
    for rules in [Rules::genre("killer-sudoku"), Rules::from_file(released)] {
        let made = rules.unwrap().read(input).unwrap().generate(1, Symmetry::None).unwrap();
        assert!(matches!(made.uniqueness().unwrap(), Uniqueness::Unique(_)));
    }
}
