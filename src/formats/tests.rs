//! What the public API does not show of the reader. The forms of input are tried in `tests/language/input`.

use super::*;
use crate::compile::{Options, Program};

const GRID: &str = "given height, width: 1..\ngiven clues[height, width]: 0..4 | \"?\" | blank";
pub fn program(rules: &str) -> schema::Readable {
    Program::load(Source::new("rules.puz", rules), &|_, _| Err("no files".to_owned()))
        .and_then(schema::Readable::new)
        .unwrap_or_else(|error| panic!("{}", error.shown()))
}

fn instance(rules: &str, input: Option<&str>) -> Result<Instance> {
    let program = program(rules);
    let reader = Reader::new(&program, &[])?;
    input.map_or_else(|| reader.read_own(), |input| reader.read(&Source::new("input.txt", input)))
}

/// The givens as `print` shows them, with `/` between rows and `;` between givens.
fn summary(instance: Result<Instance>) -> String {
    let shown = |given: &Given| match given.value.as_collection() {
        Some(lines) if lines.depth() > 1 => given.value.quoted(),
        _ => given.value.to_string().replace('\n', "/"),
    };
    instance.map_or_else(
        |error| format!("error: {error}"),
        |instance| instance.givens.iter().map(shown).collect::<Vec<_>>().join("; "),
    )
}

#[test]
fn compound_tokens_are_read_into_fields() {
    let fields = |ty: &str, token: &str| match &instance(&format!("given x: {ty}"), Some(token))
        .unwrap()
        .givens[0]
        .value
    {
        Value::Record(record) => Value::list(record.fields.clone()).quoted(),
        other => other.quoted(),
    };
    assert_eq!(fields("\"{a: 1..}.{b: 1..}\"", "2.10"), "[2, 10]");
    assert_eq!(fields("\"{n: 0..}{way: Direction}\"", "12N"), "[12, \"n\"]");
    assert_eq!(fields("\"{n: 1..}{op: \"+\" | \"-\" | blank}\"", "12"), "[12, blank]");
    assert_eq!(fields("1..9 | \"{n: 1..9 | blank}x\"", "x"), "[blank]");
    assert_eq!(fields("text | blank", "-"), "blank");
    assert_eq!(fields("\"a\" | \"A\"", "A"), "\"A\"");
    assert_eq!(fields("cell", "r2c3"), "r2c3");
}

#[test]
fn every_entry_keeps_its_span() {
    let givens = instance(GRID, Some("2 3\n0 1 ?\n\n234")).unwrap().givens;
    let tokens: Vec<_> =
        (0..6).map(|entry| givens[2].place(entry).unwrap().text().to_owned()).collect();
    assert_eq!(tokens.concat(), "01?234");
    assert_eq!(givens[2].place(4).unwrap().line_and_column(), (4, 2));
}

#[test]
fn answers_follow_the_finds() {
    let rules = "given board[_, _]: \"#\" | blank\nfind digit[[c for c, _ in board]]: 1..4\nfind lit[board]: bool\nfind route: path(board, length: 2)";
    let read = |rules: &str, answer: &str, is_partial: bool| {
        let givens = instance(rules, rules.contains("board").then_some("#.#\n###")).unwrap().givens;
        let options = Options { names_instances: false, should_stop: &|_| false };
        let (model, _) = program(rules).compile(&givens, options).unwrap();
        summary(read_answer(&model, &Source::new("answer", answer), is_partial))
    };
    let json = r#"{"digit": [[1, null, 2], [3, 4, 9]], "lit": [[true, false, false], [false, false, true]], "route": [[0, 0], [1, 0]]}"#;
    let result = format!(r#"{{"status": "solved", "solutions": [{json}]}}"#);
    for answer in [
        "1 - 2\n3 4 9\nx - -\n- - x\nr1c1 r2c1",
        "unique\n2 3\n1.2\n349\n100\n001\nr1c1\nr2c1",
        json,
        &result,
    ] {
        assert_eq!(
            read(rules, answer, false),
            "1 - 2/3 4 9; true false false/false false true; r1c1 r2c1",
            "{answer}"
        );
    }
    assert_eq!(
        read(rules, "1 - 0\n. . .\nx 0 .\n. . .", true),
        "1 - -/- - -; true false -/- - -; "
    );
    assert_eq!(read(rules, r#"{"route": [[0, 0]]}"#, true), "- - -/- - -; - - -/- - -; r1c1");
    assert_eq!(read(rules, "1 - -\n3 4 1", false), "error: `digit[r1c3]` cannot be blank");
    assert_eq!(read("find a[3]: 1..5\nfind b: \"up\" | \"down\"", "125 UP", false), "1 2 5; up");
}
