//! Spare clues and new puzzles, against counting.

use puz::{ErrorKind, Input, Puzzle, Redundancy, Rules, SpareClues, Symmetry, Value};

use crate::common;

/// The header does not bind the clues, so no rule instance is a clue's own.
const UNBOUND: &str = r#"
given height, width: 1..
given clues[height, width]: 0..3 | blank
find lit[clues]: bool
rule { for c, n in clues { count(king_moves(lit, c)) == n and not lit[c] } }
"#;

/// A cell without a clue must be lit, so taking a clue away also adds a demand.
const BLANKS_ARE_LIT: &str = r#"
given clues[1, 4]: 0..1 | blank
find lit[clues]: 0..1
rule "{c} is given" for c, n in clues { lit[c] == n }
rule "{c} is lit" for c in cells(clues) if clues[c] is blank { lit[c] == 1 }
"#;

const GRADED: &str = r#"
use latin-square
given marks[height, width]: "even" | "small" | blank
rule "{c} is {mark}" for c, mark in marks { if mark == "even" { digit[c] mod 2 == 0 } else { digit[c] < 3 } }
"#;

fn rules(text: &str) -> Rules {
    Rules::genre(text).or_else(|_| Rules::from_text(text)).unwrap()
}

fn sized(rules: &Rules, height: u32, width: u32) -> Puzzle {
    rules.draft(&Input::new().set("height", height).set("width", width)).unwrap()
}

fn spare(puzzle: &Puzzle) -> SpareClues {
    match puzzle.redundancy().unwrap() {
        Redundancy::Unique(spare) => spare,
        other => panic!("expected one solution, found {other:?}"),
    }
}

/// The places of a given's clues.
fn clue_cells(puzzle: &Puzzle, given: &str) -> Vec<(usize, usize)> {
    let Some(Value::Grid(rows)) = puzzle.given(given) else { panic!("{given} is no grid") };
    let cells = (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |col| (row, col)));
    cells.filter(|&(row, col)| rows[row][col] != Value::Blank).collect()
}

fn without(rules: &Rules, puzzle: &Puzzle, given: &str, cells: &[(usize, usize)]) -> Puzzle {
    let mut json: serde_json::Value = serde_json::from_str(&puzzle.to_json()).unwrap();
    cells.iter().for_each(|&(row, col)| json[given][row][col] = serde_json::Value::Null);
    rules.read(&json.to_string()).unwrap()
}

/// Up to two.
fn solution_count(puzzle: &Puzzle) -> usize {
    puzzle.solutions().take(2).map(Result::unwrap).count()
}

#[test]
fn generated_puzzles_are_unique_and_have_no_clue_to_spare() {
    let kinds = [
        ("sudoku", "clues", 4),
        ("binairo", "clues", 4),
        ("skyscrapers", "clues", 3),
        ("hidato", "clues", 3),
        ("minesweeper", "clues", 4),
        ("slitherlink", "clues", 3),
        ("masyu", "pearls", 4),
        ("kuromasu", "clues", 4),
        ("cave", "clues", 3),
        ("yin-yang", "stones", 4),
        ("slant", "clues", 3),
        (UNBOUND, "clues", 2),
        (GRADED, "marks", 3),
    ];
    for (seed, (text, given, side)) in (0..).zip(kinds) {
        let rules = rules(text);
        let made = sized(&rules, side, side).generate(seed, Symmetry::None).unwrap();
        let puzzle = rules.read(&made.to_plain().unwrap()).unwrap();
        assert_eq!(solution_count(&puzzle), 1, "{text}");
        for cell in clue_cells(&puzzle, given) {
            assert_eq!(solution_count(&without(&rules, &puzzle, given, &[cell])), 2, "{text}");
        }
    }
}

#[test]
fn symmetric_puzzles_have_no_group_to_spare() {
    type Image = fn((usize, usize)) -> (usize, usize);
    let kinds: [(Symmetry, &[Image]); 6] = [
        (Symmetry::HalfTurn, &[|(r, c)| (3 - r, 3 - c)]),
        (
            Symmetry::QuarterTurn,
            &[|(r, c)| (c, 3 - r), |(r, c)| (3 - r, 3 - c), |(r, c)| (3 - c, r)],
        ),
        (Symmetry::LeftRight, &[|(r, c)| (r, 3 - c)]),
        (Symmetry::TopBottom, &[|(r, c)| (3 - r, c)]),
        (Symmetry::Diagonal, &[|(r, c)| (c, r)]),
        (
            Symmetry::Full,
            &[
                |(r, c)| (c, 3 - r),
                |(r, c)| (3 - r, 3 - c),
                |(r, c)| (3 - c, r),
                |(r, c)| (r, 3 - c),
                |(r, c)| (3 - r, c),
                |(r, c)| (c, r),
                |(r, c)| (3 - c, 3 - r),
            ],
        ),
    ];
    let rules = rules("sudoku");
    for (symmetry, images) in kinds {
        let puzzle = sized(&rules, 4, 4).generate(5, symmetry).unwrap();
        assert_eq!(solution_count(&puzzle), 1);
        let cells = clue_cells(&puzzle, "clues");
        for &cell in &cells {
            let group: Vec<_> = images.iter().map(|image| image(cell)).chain([cell]).collect();
            assert!(group.iter().all(|member| cells.contains(member)), "{symmetry:?}");
            assert_eq!(
                solution_count(&without(&rules, &puzzle, "clues", &group)),
                2,
                "{symmetry:?}"
            );
        }
    }
}

#[test]
fn supplied_givens_stay() {
    for genre in ["jigsaw-sudoku", "suguru"] {
        let (rules, example) = (rules(genre), common::puzzle(genre, ""));
        let regions = example.given("regions").unwrap();
        let draft = rules.draft(&Input::new().set("regions", regions.clone())).unwrap();
        let puzzle = draft.generate(1, Symmetry::None).unwrap();
        assert_eq!((puzzle.given("regions"), solution_count(&puzzle)), (Some(regions), 1));
    }
    let begun = common::puzzle("sudoku", "1234 .... .... ....".replace(' ', "\n").as_str());
    let made = begun.generate(1, Symmetry::None).unwrap();
    assert!(made.to_plain().unwrap().contains("1 2 3 4\n") && solution_count(&made) == 1);
}

#[test]
fn a_hidden_clue_is_filled_in_if_nothing_else_will_do() {
    let text = "given sums[2]: 1.. | \"?\" | blank\nfind a, b: 1..9\nassert len([n for n in sums]) == 2\n\
                rule \"{n}\" for i, n in sums if n is int { a + i * b == n }";
    let made = common::puzzle(text, "? ?").generate(3, Symmetry::None).unwrap();
    assert_eq!(solution_count(&made), 1);
}

#[test]
fn with_an_objective_the_best_solution_is_the_only_one() {
    let text = "given n: 1..\ngiven clues[n]: 0..1 | blank\nfind x[n]: 0..1\n\
                rule { sum(x) <= 2 }\nrule \"{i}\" for i, v in clues { x[i] == v }\nmaximize sum(x)";
    let puzzle =
        rules(text).draft(&Input::new().set("n", 5)).unwrap().generate(1, Symmetry::None).unwrap();
    assert_eq!(solution_count(&puzzle), 1);
    assert_eq!(spare(&puzzle).each(), [""; 0]);
}

#[test]
fn a_random_loop_fills_its_board() {
    for seed in 0..3 {
        let puzzle = sized(&rules("slitherlink"), 5, 5).generate(seed, Symmetry::None).unwrap();
        let Some(Value::Table(fence)) = puzzle.solve().unwrap().unwrap().get("fence") else {
            panic!()
        };
        // The longest has 36 sides.
        assert!(fence.iter().filter(|side| side.1 == Value::Bool(true)).count() >= 18);
    }
}

#[test]
fn a_seed_gives_one_puzzle_and_another_seed_another() {
    let made =
        |seed| sized(&rules("sudoku"), 6, 6).generate(seed, Symmetry::None).unwrap().to_json();
    assert_eq!(made(1), made(1));
    assert_ne!(made(1), made(2));
}

#[test]
fn rules_that_cannot_be_generated_say_why() {
    for (text, input, reason) in [
        ("find x: 1..2", "", "has no blank"),
        (
            "given a[2]: 1..2 | blank\nfind x: 1..2\nrule { x > len([n for n in a]) + 1 }",
            "- -",
            "only one solution",
        ),
        (
            "given a[2]: 1..2 | blank\nfind x: 1..2\nrule { x > 2 or len(a) > 9 }",
            "- -",
            "has no solution",
        ),
        ("given a[2]: text | blank\nfind x: 1..2\nrule { x > len(a) - 9 }", "- -", "free text"),
        (
            "given a[2]: 1..2 | blank\nfind x, y: 1..2\nrule \"{n}\" for n in a { x == n }",
            "- -",
            "single out",
        ),
    ] {
        let error = common::puzzle(text, input).generate(1, Symmetry::None).unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.to_string().contains(reason), "{error}");
    }
    let error = sized(&rules("binairo"), 4, 6).generate(1, Symmetry::Diagonal).unwrap_err();
    assert!(error.to_string().contains("square"));
}

#[test]
fn clues_that_can_go_alone_may_not_go_together() {
    let (rules, puzzle) = (rules("sudoku"), common::puzzle("sudoku", "12.4..1.2....3.."));
    let name = |&(row, col): &(usize, usize)| format!("clues[r{}c{}]", row + 1, col + 1);
    let can_go =
        |cells: &[(usize, usize)]| solution_count(&without(&rules, &puzzle, "clues", cells)) == 1;
    let (spare, cells) = (spare(&puzzle), clue_cells(&puzzle, "clues"));
    let each: Vec<_> = cells.iter().copied().filter(|&cell| can_go(&[cell])).collect();
    assert_eq!(spare.each(), Vec::from_iter(each.iter().map(name)));
    assert!(each.contains(&(0, 0)) && each.contains(&(0, 1)) && !can_go(&[(0, 0), (0, 1)]));

    let (together, others): (Vec<_>, Vec<_>) =
        each.iter().partition(|cell| spare.together().contains(&name(cell)));
    assert!(can_go(&together));
    assert!(others.iter().all(|&other| !can_go(&[&together[..], &[other]].concat())));
}

#[test]
fn a_clue_cannot_go_if_that_changes_other_rules_and_so_the_solution() {
    let spare_lamps = spare(&common::puzzle(BLANKS_ARE_LIT, "1 0 1 0"));
    assert_eq!(spare_lamps.each(), ["clues[r1c1]", "clues[r1c3]"]);
    assert_eq!(spare_lamps.together(), spare_lamps.each());
    // Without its own rule an island's size would follow, but without its clue there is no island.
    assert_eq!(spare(&common::puzzle("nurikabe", "1 3\n1 - 1")).each(), [""; 0]);
}
