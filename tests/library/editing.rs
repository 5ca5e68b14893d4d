//! A puzzle that is being set.

use puz::field::{Field, Form, Index, Role, Values};
use puz::{Answer, Cell, ErrorKind, Input, Puzzle, Rules, Value};
use serde_json::{Value as Json, json};

fn restored(rules: &str, saved: Json) -> Puzzle {
    Rules::from_text(rules).unwrap().restore(&saved.to_string()).unwrap()
}

fn givens(puzzle: &Puzzle) -> Json {
    serde_json::to_value(puzzle).unwrap()
}

fn value(json: Json) -> Value {
    Value::try_from(json).unwrap()
}

#[test]
fn a_mark_that_may_lie_outside_the_board_is_kept_there() {
    let mark = json!([{"cells": [[-1, 0]], "total": 3, "towards": "se"}]);
    let puzzle = restored("board square(2, 2)\ngiven sums[_]: LittleKiller", json!({"sums": mark}));
    assert_eq!(givens(&puzzle)["sums"], mark);
}

/// Enters each example on an empty board, as an editor would: by the keys that its fields list.
#[test]
fn every_example_can_be_entered_one_entry_at_a_time() {
    for name in Rules::genres() {
        let rules = Rules::genre(name).unwrap();
        let example = rules.puzzle(&Input::new()).unwrap();
        let (fields, wanted) = (example.fields().unwrap(), givens(&example));
        let mut saved: serde_json::Map<_, _> = serde_json::from_str(&example.save()).unwrap();
        assert_eq!(givens(&rules.restore(&example.save()).unwrap()), wanted, "{name}");

        let is_entered = |it: &&Field| it.index != Index::Single && saved.contains_key(&it.name);
        let fields = Vec::from_iter(fields.iter().filter(is_entered));
        for field in &fields {
            // The size of a grid such as `[_, _]` is that of its value.
            match saved[&field.name].as_array_mut().filter(|_| field.index == Index::Cells) {
                Some(rows) => rows.iter_mut().for_each(|row| {
                    row.as_array_mut().unwrap().fill(Json::Null);
                }),
                None if field.index == Index::Free => saved[&field.name] = json!([]),
                None => saved[&field.name] = Json::Null,
            }
        }
        let mut puzzle = rules.restore(&Json::from(saved).to_string()).unwrap();
        puzzle.sketch(None).unwrap_or_else(|error| panic!("{name}: {error:?}"));
        puzzle.fields().unwrap_or_else(|error| panic!("{name}: {error:?}"));
        for (field, key) in fields.iter().flat_map(|it| it.keys.iter().map(move |key| (it, key))) {
            let whole = &wanted[&field.name];
            let item = match key {
                Value::Cell(at) => &whole[at.row as usize][at.col as usize],
                Value::Cube(at, layer) => &whole[*layer as usize][at.row as usize][at.col as usize],
                Value::Int(at) if whole.is_array() => &whole[*at as usize],
                Value::Edge(first, second) => &whole[format!("{first}-{second}")],
                Value::Text(text) => &whole[text],
                _ => panic!("{name} has the key {key:?}"),
            };
            if !item.is_null() {
                let outcome = puzzle.set_entry(&field.name, key.clone(), value(item.clone()));
                outcome.unwrap_or_else(|error| panic!("{name}: {error:?}"));
            }
        }
        assert_eq!(givens(&puzzle), wanted, "{name}");
    }
}

#[test]
fn a_smaller_board_keeps_what_fits_and_says_what_it_lost() {
    let rules = "board square
                 given clues[board]: 1..width | blank
                 given above[outside(north)]: clue(0..)
                 given cages[_]: Cage = []
                 given half: 0.. = width div 2";
    let mut puzzle = restored(
        rules,
        json!({
            "height": 2, "width": 4, "clues": [[1, 4, null, 2], [null, 2, null, null]],
            "above": [7, null, null, null], "cages": ["r1c1 r1c2 = 3", "r2c2 r2c3 = 4"],
        }),
    );
    assert!(puzzle.notes().is_empty());
    puzzle.set([("height", 3), ("width", 2)]).unwrap();
    let cage = json!({ "cells": [[0, 0], [0, 1]], "total": 3 });
    let kept = json!({
        "height": 3, "width": 2, "clues": [[1, null], [null, 2], [null, null]],
        "above": [7, null], "cages": [cage], "half": 1,
    });
    assert_eq!((givens(&puzzle), puzzle.notes().len()), (kept, 2));
}

#[test]
fn a_change_that_does_not_fit_is_refused_and_changes_nothing() {
    let rules = "board square\ngiven clues[board]: 1..3 | blank\ngiven cages[_]: Cage = []";
    let mut puzzle = restored(rules, json!({ "height": 1, "width": 2, "clues": {"r1c2": 3} }));
    for (given, key, item, said) in [
        ("clues", json!([0, 0]), json!(4), "out of range"),
        ("clues", json!([1, 0]), json!(1), "there is no `clues[r2c1]`"),
        ("clue", json!([0, 0]), json!(1), "no given called `clue`"),
        ("height", json!(0), json!(1), "one value"),
        ("cages", json!(0), json!("r1c2 r1c3 = 3"), "off the board"),
        ("cages", json!(1), json!("r1c2 = 3"), "there is no `cages[1]`"),
    ] {
        let error = puzzle.set_entry(given, value(key), value(item)).unwrap_err();
        assert!(error.to_string().contains(said), "{error}");
    }
    assert!(puzzle.set([("width", 0)]).is_err() && puzzle.set([("depth", 1)]).is_err());
    assert!(puzzle.set([("clues", Value::grid([[1, 2, 3]]))]).is_err());
    assert_eq!(puzzle.save(), r#"{"height":1,"width":2,"clues":[[null,3]]}"#);
}

#[test]
fn marks_are_added_at_the_end_and_erased_by_a_blank() {
    let rules = "board square(1, 2)\ngiven cages[_]: Cage = []\nfind digit[board]: 1..3
                 rule for cage in cages { sum(digit[cage]) == cage.total }";
    let mut puzzle = restored(rules, json!({}));
    puzzle.set_entry("cages", 0, "r1c1 = 1").unwrap();
    puzzle.set_entry("cages", 1, value(json!({ "cells": [[0, 0], [0, 1]], "total": 4 }))).unwrap();
    assert_eq!(puzzle.count().unwrap(), 1);
    puzzle.set_entry("cages", 0, Value::Blank).unwrap();
    assert_eq!(puzzle.count().unwrap(), 3);
}

#[test]
fn an_unfinished_puzzle_is_drawn_but_answers_no_question() {
    let rules = "board square(1, 3, holes: \"#\")\ngiven rooms: regions(board)
                 given clues[board]: clue(0..)\nfind lit[board]: shading
                 rule for room in rooms { count(lit[room]) == 1 }";
    let mut puzzle = restored(rules, json!({ "rooms": [["a", "a"]] }));
    let error = puzzle.count().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert_eq!(error.to_string(), "`rooms[r1c3]` has no value yet");
    let answer = Answer::from_text(r#"{"lit": {"r1c2": true}}"#).unwrap();
    assert!(
        puzzle.sketch(Some(&answer)).unwrap().to_svg() != puzzle.sketch(None).unwrap().to_svg()
    );

    puzzle.set_entry("clues", Cell { row: 0, col: 2 }, "#").unwrap();
    assert_eq!(puzzle.count().unwrap(), 2);
    puzzle.set_entry("rooms", "r1c3", "a").unwrap();
    assert_eq!(puzzle.count().unwrap(), 3);
}

#[test]
fn clues_pass_to_changed_rules_and_a_new_given_is_blank() {
    let saved = Rules::genre("sudoku").unwrap().read("1.3....2.1..4...").unwrap().save();
    let rules = "use sudoku\ngiven even[board]: \"e\" | blank
                 rule for c, _ in even { digit[c] mod 2 == 0 }";
    let mut puzzle = Rules::from_text(rules).unwrap().restore(&saved).unwrap();
    assert_eq!(puzzle.count().unwrap(), 1);
    puzzle.set_entry("even", "r1c1", "e").unwrap();
    assert_eq!(puzzle.count().unwrap(), 0);
}

#[test]
fn fields_say_where_each_thing_lies_and_what_it_may_be() {
    let rules = r#"board hexagonal(3, 3)
        ## Pearls.
        given pearls[board]: "w" as symbol("circle", "white") | clue(1..) = blank
        given dots[corners(board)]: bool as ["-", "o"] = false
        given beside[outside(east)]: "{run: 1..9}{ink: "a" | "b"}" | blank = blank
        given cages[_]: Cage = []
        find wall[borders(board)]: line
        find size[c in board]: 1..c.col + 1
        find rooms: partition(board)"#;
    let fields = restored(rules, json!({})).fields().unwrap();
    let summary = fields.iter().map(|it| (&*it.name, it.role, it.index, it.form, it.keys.len()));
    assert_eq!(
        Vec::from_iter(summary),
        [
            ("height", Role::Size, Index::Single, Form::Values, 0),
            ("width", Role::Size, Index::Single, Form::Values, 0),
            ("pearls", Role::Setting, Index::Cells, Form::Values, 7),
            ("dots", Role::Setting, Index::Corners, Form::Values, 24),
            ("beside", Role::Setting, Index::Margin, Form::Values, 3),
            ("cages", Role::Setting, Index::Free, Form::Marks, 0),
            ("wall", Role::Find, Index::Borders, Form::Values, 30),
            ("size", Role::Find, Index::Cells, Form::Values, 7),
            ("rooms", Role::Find, Index::Cells, Form::Regions, 7),
        ]
    );
    assert_eq!((&*fields[2].description, fields[4].side), ("Pearls.", Some("e")));
    let circle = json!({ "kind": "symbol", "name": "circle", "colour": "#ffffff" });
    assert_eq!(
        json!(fields[2].alternatives),
        json!([
            { "kind": "value", "value": "w", "looks": [circle], "spellings": ["w"] },
            { "kind": "integers", "min": 1, "max": null, "looks": [], "spellings": [] },
            { "kind": "hidden", "value": "?", "looks": [], "spellings": ["?"] },
            { "kind": "value", "value": null, "looks": [], "spellings": ["-"] },
        ])
    );
    assert_eq!(json!(fields[4].alternatives)[0]["parts"][1]["name"], "ink");
    assert_eq!(json!(fields[5].alternatives)[0]["parts"][0]["name"], "total");
    assert_eq!(fields[7].alternatives[0].values, Values::Integers { min: Some(1), max: Some(3) });
}
