//! What was written for format version 1 still works. `tests/released/v1` holds that release's
//! genres, and in `results.jsonl` what that release printed for the example of each.

use std::path::Path;

use puz::{Input, Puzzle, Rules, Uniqueness};
use serde_json::{Value as Json, from_str};

fn cases() -> impl Iterator<Item = (Json, Rules)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v1");
    let results = std::fs::read_to_string(folder.join("results.jsonl")).unwrap();
    let cases: Vec<Json> = results.lines().map(|line| from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 54);
    cases.into_iter().map(move |case| {
        let file = folder.join(case["genre"].as_str().unwrap()).with_extension("puz");
        (case, Rules::from_file(file).unwrap())
    })
}

/// A later release may add givens, but keeps each that there was.
#[track_caller]
fn assert_as_released(puzzle: &Puzzle, case: &Json) {
    let genre = &case["genre"];
    let givens: Json = from_str(&puzzle.to_json()).unwrap();
    for (name, value) in case["givens"].as_object().unwrap() {
        assert_eq!(&givens[name], value, "{genre}: {name}");
    }
    assert_eq!(puzzle.to_plain().unwrap(), case["input"], "{genre}");
    match puzzle.uniqueness().unwrap() {
        Uniqueness::Unique(only) => {
            assert_eq!(only.to_plain().unwrap(), case["plain"], "{genre}");
            assert_eq!(from_str::<Json>(&only.to_json()).unwrap(), case["solution"], "{genre}");
            only.picture().unwrap();
        }
        Uniqueness::Several(..) => assert_eq!(case["status"], "several", "{genre}"),
        Uniqueness::None => panic!("{genre} has no solution"),
    }
}

#[test]
fn released_rules_files_give_the_same_results() {
    for (case, rules) in cases() {
        assert_as_released(&rules.puzzle(&Input::new()).unwrap(), &case);
    }
}

#[test]
fn built_in_genres_read_released_text_and_json() {
    // That was one fixed puzzle, which took no input. CHANGELOG.md has the upgrade.
    for (case, _) in cases().filter(|(case, _)| case["genre"] != "variant-sudoku") {
        let rules = Rules::genre(case["genre"].as_str().unwrap()).unwrap();
        let text = case["input"].as_str().unwrap();
        let puzzle =
            if text.trim().is_empty() { rules.puzzle(&Input::new()) } else { rules.read(text) };
        assert_as_released(&puzzle.unwrap(), &case);
        let from_json = rules.read(&case["givens"].to_string()).unwrap();
        assert_eq!(from_json.to_plain().unwrap(), text);
    }
}

#[test]
fn a_file_that_adds_an_unknown_to_a_genre_still_prints_the_genres_answer() {
    let rules = "use latin-square\nfind odd[clues]: bool\nrule for c in cells(odd) { odd[c] iff digit[c] == 1 }";
    assert_eq!(crate::common::only_solution(rules, "2 2\n1 -\n- -"), "2 2\n1 2\n2 1");
}

#[test]
fn the_words_of_new_statements_are_still_names() {
    let rules = "given board, drop, implied: int = 2\nlet as = 3\nlet rule = 1\nfind x: rule..as\nrule { x >= board }";
    assert_eq!(crate::common::count(rules, ""), 2);
}
