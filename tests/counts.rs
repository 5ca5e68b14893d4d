//! How many solutions each genre has on tiny boards. The cases are data: see `tests/counts/README.md`.

mod common;

use std::fs;
use std::path::Path;

#[test]
fn every_count_agrees() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/counts");
    let mut failures = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|ending| ending == "txt") {
            let genre = path.file_stem().unwrap().to_str().unwrap();
            let text = fs::read_to_string(&path).unwrap();
            let cases: Vec<_> = text.split("\n== ").skip(1).collect();
            assert!(!cases.is_empty(), "{genre} has no cases");
            failures.extend(cases.into_iter().filter_map(|case| failure(genre, case)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn failure(genre: &str, case: &str) -> Option<String> {
    let (heading, input) = case.split_once('\n').unwrap_or((case, ""));
    let mut words = heading.split_whitespace();
    let expected: u64 = words.next().unwrap().parse().unwrap();
    let settings: Vec<_> = words.map(|word| word.split_once('=').unwrap()).collect();
    match common::try_puzzle(genre, input.trim(), &settings).and_then(|puzzle| puzzle.count()) {
        Ok(count) if count == expected => None,
        Ok(count) => Some(format!("{genre} has {count} solutions, not {case}")),
        Err(error) => Some(format!("{genre} says \"{error}\", not {case}")),
    }
}
