//! What a binding to another language relies on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use puz::report::{Details, Request};
use puz::{ErrorKind, Input, Loader, Rules};
use serde_json::{Value as Json, json};

use super::common;

fn asked(rules: &str, request: Json) -> Result<Vec<Json>, puz::Error> {
    let reports = common::puzzle(rules, "").request(&Request::from_json(&request.to_string())?);
    reports.filter_map(|it| it.map(|it| it.record().map(|it| json!(it))).transpose()).collect()
}

#[test]
fn a_question_is_read_from_its_serde_form() {
    let rules = "find x: 1..9\nrule \"x is large\" { x > 7 }";
    let first = |request| asked(rules, request).unwrap().remove(0);
    assert_eq!(first(json!({ "question": "count" })), json!({ "status": "counted", "count": 2 }));
    assert_eq!(first(json!({ "question": "forced" }))["candidates"], json!({ "x": [8, 9] }));
    assert_eq!(first(json!({ "question": "check", "answer": { "x": 9 } }))["status"], "valid");
    assert_eq!(
        first(json!({ "question": "check", "answer": "3" }))["rules"],
        json!(["x is large"])
    );
    assert_eq!(asked(rules, json!({ "question": "solutions", "limit": null })).unwrap().len(), 2);
    let endless = asked("find bits[80]: bool", json!({ "question": "count", "time_limit": 0.01 }));
    assert_eq!(endless.unwrap()[0]["status"], "stopped");
    for (request, said) in [
        (json!({ "question": "unique", "limit": 1 }), "unknown option `limit`"),
        (json!({ "question": "guess" }), "unknown name `guess`"),
        (json!({ "question": "check" }), "missing option `answer`"),
        (json!({ "question": "count", "time_limit": -1 }), "number of seconds"),
        (json!({ "question": "generate", "symmetry": "round" }), "`half-turn`"),
    ] {
        let error = asked(rules, request).unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.to_string().contains(said), "{error}");
    }
}

#[test]
fn a_request_says_what_is_wanted_of_a_new_puzzle() {
    let solved = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n";
    let wanted = json!({ "question": "generate", "seed": 1, "clues": 9, "answer": solved, "difficulty": "easy" });
    let request = Request::from_json(&wanted.to_string()).unwrap();
    let draft = request.draft(&Rules::genre("sudoku").unwrap(), &Input::new()).unwrap();
    let record = draft.request(&request).next().unwrap().unwrap().record().unwrap();
    let Details::Givens { givens, difficulty, .. } = record.details() else { panic!("{record:?}") };
    assert_eq!(*difficulty, Some(puz::Difficulty::Easy));
    assert_eq!(json!(givens)["clues"].to_string().matches("null").count(), 16 - 9);
    assert_eq!(givens.solve().unwrap().unwrap().to_plain().unwrap(), format!("4 4\n{solved}"));
}

#[test]
fn an_error_has_its_ranges_in_characters() {
    let error = Rules::from_text("find size: 1..9\nrule \"é世\" { sise > 2 }").unwrap_err();
    let data = json!(error);
    assert_eq!((&data["status"], &data["kind"]), (&json!("error"), &json!("rules")));
    let (problem, label) = (&data["problems"][0], &data["problems"][0]["labels"][0]);
    let range =
        ["line", "column", "end_line", "end_column"].map(|key| label[key].as_u64().unwrap());
    assert_eq!(range, [2, 13, 2, 17]);
    assert_eq!(
        (&problem["severity"], &problem["help"]),
        (&json!("error"), &json!("did you mean `size`?"))
    );
}

#[test]
fn a_callback_stops_a_search_on_its_own_thread() {
    let polls = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&polls);
    let puzzle = common::puzzle("find bits[80]: bool\nrule { count(bits) == 40 }", "");
    // It says so only once, as a check for signals does.
    let puzzle = puzzle.with_stop_callback(move || counter.fetch_add(1, Relaxed) == 20);
    assert_eq!(puzzle.count().unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(polls.load(Relaxed), 21);
    assert!(puzzle.with_stop_callback(|| false).solve().unwrap().is_some());
}

#[test]
fn a_provider_serves_each_used_file_once() {
    let asked = std::cell::RefCell::new(Vec::new());
    let loader = Loader::new().files(|path| {
        asked.borrow_mut().push(path.to_owned());
        let text = match path {
            "lib/odd.puz" => "use \"../digit.puz\"\nrule { x mod 2 == 1 }",
            "digit.puz" => "find x: 1..9",
            "back.puz" => "use \"./main.puz\"",
            _ => return None,
        };
        Some(text.to_owned())
    });
    let rules = loader.text("main.puz", "use \"./digit.puz\"\nuse \"lib/odd.puz\"").unwrap();
    assert_eq!(rules.puzzle(&Input::new()).unwrap().count().unwrap(), 5);
    assert_eq!(*asked.borrow(), ["digit.puz", "lib/odd.puz"]);
    let said = |text| format!("{:?}", loader.text("main.puz", text).unwrap_err());
    assert!(said("use \"lost.puz\"").contains("there is no file lost.puz"));
    assert!(said("use \"back.puz\"").contains("in a circle"));
}
