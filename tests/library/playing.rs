//! A player's entries, and what the player is told of them.

use puz::scene::Role;
use puz::{Answer, ErrorKind, Input, Puzzle, Rules, Uniqueness, Value, Verdict};

use crate::common::puzzle;

fn entries<const N: usize>(named: [(&str, Value); N]) -> Answer {
    Answer::from_entries(named)
}

fn broken(puzzle: &Puzzle, answer: &Answer) -> Vec<String> {
    let explanation = puzzle.broken_by(answer).unwrap();
    explanation.iter().flat_map(|it| it.rules()).map(|rule| rule.label.clone()).collect()
}

fn shapes(puzzle: &Puzzle, answer: &Answer, role: Role) -> usize {
    let scene = puzzle.sketch(Some(answer)).unwrap().scene();
    scene.shapes.iter().filter(|shape| shape.role == role).count()
}

#[test]
fn the_entries_of_each_unique_example_solve_it() {
    for name in Rules::genres() {
        let example = Rules::genre(name).unwrap().puzzle(&Input::new()).unwrap();
        // The classics with no clues take long, and have several solutions.
        if !example.save().contains('[') {
            continue;
        }
        let Uniqueness::Unique(solution) = example.uniqueness().unwrap() else { continue };
        let printed = example.printed_entries().unwrap();
        let candidates = example.candidates().unwrap().unwrap();
        let written = Vec::from_iter(candidates.entries().filter(|it| !printed.contains(&it.0)));
        let answer = Answer::from_entries(written.iter().map(|it| (&*it.0, it.1[0].clone())));
        assert_eq!(example.solved_by(&answer).unwrap(), Some(solution), "{name}");
        assert_eq!(broken(&example, &answer), [""; 0], "{name}");
        assert_eq!(example.solved_by(&entries([])).unwrap(), None, "{name}");
    }
}

#[test]
fn any_solution_counts_and_what_is_left_open_is_empty() {
    let one = puzzle("board square(1, 3)\nfind x[board]: shading\nrule { count(x) == 1 }", "");
    let is_solved = |answer| one.solved_by(&answer).unwrap().is_some();
    assert!(is_solved(entries([("x[r1c1]", true.into())])));
    assert!(is_solved(entries([("x[r1c1]", false.into()), ("x[r1c3]", true.into())])));
    assert!(!is_solved(entries([("x[r1c1]", true.into()), ("x[r1c3]", true.into())])));
    assert!(!is_solved(entries([("x[r1c1]", false.into()), ("x[r1c2]", false.into())])));
}

#[test]
fn a_rule_is_broken_only_by_what_is_on_the_board() {
    let sudoku = puzzle("sudoku", "1.3....2.1..4...");
    assert!(sudoku.printed_entries().unwrap().contains(&"digit[r1c3]".into()));
    assert_eq!(broken(&sudoku, &entries([("digit[r1c4]", 1.into())])).len(), 1);
    assert!(broken(&sudoku, &entries([("digit[r1c4]", 7.into())]))[0].contains("does not fit"));

    let astray = entries([("digit[r1c2]", 4.into())]);
    assert_eq!(broken(&sudoku, &astray), [""; 0]);
    assert!(matches!(sudoku.check_partial(&astray).unwrap(), Verdict::Invalid(_)));
}

#[test]
fn what_a_clue_states_is_known_though_its_rule_says_more() {
    let kuromasu = puzzle("kuromasu", "1 4\n3 3 - -");
    assert_eq!(broken(&kuromasu, &entries([("shaded[r1c4]", true.into())])), [""; 0]);
    assert_eq!(broken(&kuromasu, &entries([("shaded[r1c3]", true.into())])).len(), 2);
}

#[test]
fn pencil_marks_and_lone_walls_are_drawn() {
    let sudoku = puzzle("sudoku", "1.3....2.1..4...");
    assert_eq!(shapes(&sudoku, &entries([]), Role::Notes), 0);
    assert!(shapes(&sudoku, &entries([("digit[r1c2]", [2, 4].into())]), Role::Notes) > 0);

    let rules = "board square(2, 2)\nfind rooms: partition(board)";
    let (rooms, wall) = (puzzle(rules, ""), entries([("rooms[r1c1-r1c2]", false.into())]));
    assert_ne!(rooms.sketch(Some(&wall)).unwrap().to_svg(), rooms.sketch(None).unwrap().to_svg());
    assert_eq!(rooms.solved_by(&wall).unwrap(), None, "a wall must part two regions");
}

#[test]
fn entries_that_an_answer_cannot_have_are_errors() {
    let sudoku = puzzle("sudoku", "1.3....2.1..4...");
    let kind = |answer| sudoku.solved_by(&answer).unwrap_err().kind();
    assert_eq!(kind(entries([("digit[r9c9]", 1.into())])), ErrorKind::Input);
    assert_eq!(kind(Answer::from_text("1234").unwrap()), ErrorKind::Usage);
}

#[test]
fn a_picture_gives_its_boards_and_its_lines_apart() {
    let rules = "board square(1, 2)\ngiven total: int\nfind x[board]: shading";
    let picture = puzzle(rules, "5").picture().unwrap();
    assert_eq!(picture.lines(), ["total = 5"]);
    assert!(!picture.boards().to_svg().contains("total"));
}
