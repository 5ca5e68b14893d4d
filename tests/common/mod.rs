//! Helpers for the integration tests, all through the public API.
//!
//! `rules` is the name of a built-in genre or else the text of some rules. An empty `input` stands
//! for none, so that the rules' own values or their example serve.
#![allow(dead_code, reason = "each test file uses only some of the helpers")]

use puz::{Error, Input, Puzzle, Rules, Terminal, Uniqueness};

pub fn try_puzzle(rules: &str, input: &str, settings: &[(&str, &str)]) -> Result<Puzzle, Error> {
    let is_genre = Rules::genres().any(|name| name == rules);
    let rules = if is_genre { Rules::genre(rules)? } else { Rules::from_text(rules)? };
    let text = if input.is_empty() {
        Input::new()
    } else {
        Input::from_reader("input", input.as_bytes())?
    };
    rules.puzzle(&settings.iter().fold(text, |input, (name, value)| input.set_text(name, value)))
}

#[track_caller]
pub fn puzzle(rules: &str, input: &str) -> Puzzle {
    try_puzzle(rules, input, &[]).unwrap()
}

/// With no input, and settings as `--set` gives them.
#[track_caller]
pub fn puzzle_with(rules: &str, settings: &[(&str, &str)]) -> Puzzle {
    try_puzzle(rules, "", settings).unwrap()
}

#[track_caller]
pub fn count(rules: &str, input: &str) -> u64 {
    puzzle(rules, input).count().unwrap()
}

/// The plain text of a solution, without its last line break.
#[track_caller]
pub fn solve(rules: &str, input: &str) -> Option<String> {
    Some(plain(&puzzle(rules, input).solve().unwrap()?))
}

/// The plain text of every solution, sorted.
#[track_caller]
pub fn solutions(rules: &str, input: &str) -> Vec<String> {
    let mut all: Vec<_> =
        puzzle(rules, input).solutions().map(|each| plain(&each.unwrap())).collect();
    all.sort();
    all
}

/// The plain text of the only solution.
#[track_caller]
pub fn only_solution(rules: &str, input: &str) -> String {
    match puzzle(rules, input).uniqueness().unwrap() {
        Uniqueness::Unique(only) => plain(&only),
        other => panic!("expected one solution, found {other:?}"),
    }
}

/// The best value of the objective.
#[track_caller]
pub fn optimum(rules: &str, input: &str) -> Option<i64> {
    puzzle(rules, input).solve().unwrap()?.objective()
}

/// The report of the error that loading, reading, solving or printing must give.
#[track_caller]
pub fn error(rules: &str, input: &str) -> String {
    let printed =
        || try_puzzle(rules, input, &[])?.solve()?.map(|found| found.to_plain()).transpose();
    printed().expect_err("expected an error").report(Terminal::new())
}

/// The rules and the input above the error's report, so that a snapshot can be judged alone.
#[track_caller]
pub fn source_and_error(rules: &str, input: &str) -> String {
    let shown =
        if input.is_empty() { String::new() } else { format!("--- input\n{}\n", input.trim_end()) };
    format!("{}\n{shown}--- error\n{}", rules.trim_end(), error(rules, input))
}

#[track_caller]
fn plain(solution: &puz::Solution) -> String {
    solution.to_plain().unwrap().trim_end_matches('\n').to_string()
}
