//! Input on other boards, in other spellings, and of marks that span cells.

use puz::{Input, Rules};
use serde_json::{Value as Json, json};

use crate::common::{count, error, only_solution, puzzle};

fn clues(rules: &str, input: &str) -> Json {
    let read = puzzle(rules, input);
    let givens: Json = serde_json::from_str(&read.to_json()).unwrap();
    // Whatever is read can be written, and read again.
    for text in [read.to_plain().unwrap(), read.to_json()] {
        assert_eq!(puzzle(rules, &text).to_json(), read.to_json(), "{text}");
    }
    givens["clues"].clone()
}

fn on(board: &str) -> String {
    format!("board {board}\ngiven clues[board]: clue(1..)\nfind x: 1..1")
}

#[test]
fn hexagons_are_read_row_by_row() {
    let expected = json!([[null, 1, null], [null, 22, null], [null, "?", null]]);
    for input in [
        "3 3\n 1 -\n- 22 -\n - ?",
        " 1 -\n- 22 -\n - ?",
        "1,,\n,22,\n,?,",
        "1,-,,\n-,22,-,\n-,?,,",
        r#"{"clues": [[1, null], [null, 22, null], [null, "?"]]}"#,
    ] {
        assert_eq!(clues(&on("hexagonal"), input), expected, "{input}");
    }
    assert_eq!(clues(&on("hexagonal"), "3 3\n- - -\n- -")[0], json!([null, 3, 3]));
    assert!(
        error(&on("hexagonal"), "3 3\n1 -\n- -\n- -")
            .contains("row 2 of `clues` has 2 values, but needs 3")
    );
}

#[test]
fn triangles_and_cubes_are_read_with_or_without_their_sizes() {
    for header in ["", "2 3\n"] {
        assert_eq!(
            clues(&on("triangular"), &format!("{header}  12\n1 2 3")),
            json!([[null, 12, null], [1, 2, 3]])
        );
    }
    for header in ["", "2 1 4\n"] {
        let layers = json!([[[1, 2, null, 4]], [[null, null, 3, null]]]);
        assert_eq!(clues(&on("cubic"), &format!("{header}1 2 - 4\n\n- - 3 -")), layers);
    }
}

#[test]
fn a_size_that_the_shape_cannot_have_is_refused() {
    assert!(error(&on("triangular"), "2 4\n1 2\n1 2 3 4").contains("odd number"));
    assert!(error(&on("square(wrap: \"both\")"), "2 3\n1 2 3\n1 2 3").contains("3 cells or more"));
}

#[test]
fn edges_are_written_where_they_lie() {
    let rules = "board square\ngiven clues[links(board)]: clue(1..)\nfind x: 1..1";
    let expected = json!({"r1c1-r1c2": 1, "r1c1-r2c1": 2, "r1c2-r2c2": 3, "r2c1-r2c2": 4});
    assert_eq!(clues(rules, "2 2\n 1\n2 3\n 4"), expected);
}

#[test]
fn a_large_sudoku_is_answered_in_the_letters_that_it_came_in() {
    for alphabet in ["ABCDEFGHIJKLMNOP", "123456789ABCDEFG", "0123456789ABCDEF"] {
        let letter = |row: usize, col: usize| &alphabet[(4 * row + row / 4 + col) % 16..][..1];
        let grid = |token: &dyn Fn(usize, usize) -> &'static str, joiner: &str| {
            let row = |row| (0..16).map(|col| token(row, col)).collect::<Vec<_>>().join(joiner);
            (0..16).map(row).collect::<Vec<_>>().join("\n")
        };
        for joiner in ["", " "] {
            let input = grid(&|row, col| if row == col { "." } else { letter(row, col) }, joiner);
            assert_eq!(only_solution("sudoku", &input), format!("16 16\n{}", grid(&letter, " ")));
        }
    }
}

#[test]
fn a_list_of_small_sudokus_is_not_taken_for_one_in_letters() {
    assert!(error("sudoku", &"1.3....2.1..4...\n".repeat(16)).contains("either 16 grids"));
}

#[test]
fn numberlink_takes_letters_or_zero_as_labels() {
    for input in ["A.A\nB.B\nC.C", "0.0\n1.1\n2.2", "1.1\nA.A\na.a", "3 3\n1 0 1\n2 0 2\n3 0 3"] {
        assert_eq!(only_solution("numberlink", input), "3 3\ne ew w\ne ew w\ne ew w", "{input}");
    }
    let rules = Rules::genre("numberlink").unwrap();
    let batch =
        rules.batch("batch", "A.A\nB.B\nC.C\n\n1.1\n2.2\n3.3\n".as_bytes(), &Input::new()).unwrap();
    assert_eq!(batch.map(|each| each.unwrap().count().unwrap()).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn kakuro_takes_its_usual_backslash() {
    for input in [
        "3 3\n- 3\\ 4\\\n\\3 0 0\n\\4 0 0",
        ",3\\,4\\\n\\3,0,0\n\\4,0,0",
        "- 3, 4,\n,3 0 0\n,4 0 0",
    ] {
        assert_eq!(only_solution("kakuro", input), "3 3\n- - -\n- 2 1\n- 1 3", "{input}");
    }
}

#[test]
fn a_rules_file_spells_its_own_values() {
    let rules = "type Hex = 1..3 as [\"0\", \"1\", \"z\"]\ngiven clues[_]: Hex\nfind top: Hex\nrule { top == max(clues) }";
    assert_eq!(clues(rules, "0 1 Z"), json!([1, 2, 3]));
    assert_eq!(only_solution(rules, "0 1"), "1");
    assert!(error(rules, "3").contains("written 0 1 z"));
}

#[test]
fn marks_are_lines_of_cells() {
    let rules = "board square
        given clues[_]: Cage
        given tubes[_]: Thermometer
        find digit[board]: 1..3
        rule for cage in clues { sum(digit[cage]) == cage.total }
        rule for tube in tubes { thermometer(digit[tube]) }";
    let input = "1 3\nr1c1 r1c2 = 3\nR1C3=3\n\nr1c2, r1c1";
    assert_eq!(only_solution(rules, input), "1 3\n2 1 3");
    assert_eq!(clues(rules, input)[0], json!({"cells": [[0, 0], [0, 1]], "total": 3}));
    assert_eq!(count(rules, "1 2\n-\n\nr1c1 r1c2"), 3);
    assert!(error(rules, "1 3\nr1c1 r1c2\n\n-").contains("lacks its `total`"));
    assert!(error(rules, "1 3\nr1c1 r2c1 = 3\n\n-").contains("r2c1, which is off the board"));
}
