//! Input, as docs/input.md describes it.

mod batches;
mod boards;
mod doubts;
mod errors;
mod forms;
mod nonograms;
#[cfg(feature = "spreadsheets")]
mod spreadsheets;

use puz::{Error, Input, Puzzle, Rules};
use serde_json::Value as Json;

const GRID: &str = "given height, width: 1..\ngiven clues[height, width]: 0..4 | \"?\" | blank";
const DIGITS: &str = "given height, width: 1..\ngiven clues[height, width]: 1..width | blank";
const SQUARE: &str = "given n: 1..\ngiven clues[n, n]: 1..n | blank";
const SIGNS: &str = "given target: int\ngiven terms: 1..\ngiven board[_, _]: 1..9 | \"+\" | \"-\"";
const LIST: &str =
    "given n: 1..\ngiven signs[n * (n + 1) / 2]: \"-\" | \"0\" | \"+\"\ngiven bound: 0.. = 10";
const SUMS: &str = "given height, width: 1..\ngiven board[height, width]: 0 | \"{down: 1.. | blank},{across: 1.. | blank}\" | blank";
const LINES: &str =
    "given height, width: 1..\ngiven columns[width]: line(1..)\ngiven rows[height]: line(1..)";
const TOTALS: &str = "given height, width: 1..\ngiven above[width], beside[height]: 0.. | blank\ngiven forest[height, width]: \"x\" | blank";
const REGIONS: &str =
    "given height, width: 1..\ngiven clues[height, width]: 1.. | blank\ngiven regions[clues]: 1..";

/// `rules` is the name of a built-in genre, or else the text of some rules.
fn load(rules: &str) -> Rules {
    if rules.contains(' ') { Rules::from_text(rules) } else { Rules::genre(rules) }.unwrap()
}

fn instance(rules: &str, input: Option<&str>, settings: &[(&str, &str)]) -> Result<Puzzle, Error> {
    let input =
        input.map_or(Ok(Input::new()), |text| Input::from_reader("input.txt", text.as_bytes()))?;
    load(rules)
        .puzzle(&settings.iter().fold(input, |input, (name, value)| input.set_text(name, value)))
}

/// The givens with `;` between them, `/` between rows and `-` for blank. Or else the error.
fn summary(puzzle: Result<Puzzle, Error>) -> String {
    fn shown(value: &Json) -> String {
        match value {
            Json::Null => "-".to_owned(),
            Json::String(text) => text.clone(),
            Json::Array(items) => {
                let separator = if items.iter().any(Json::is_array) { "/" } else { " " };
                items.iter().map(shown).collect::<Vec<_>>().join(separator)
            }
            Json::Object(members) => members.values().map(shown).collect::<Vec<_>>().join("; "),
            _ => value.to_string(),
        }
    }
    match puzzle {
        Ok(puzzle) => shown(&serde_json::from_str(&puzzle.to_json()).unwrap()),
        Err(error) => format!("error: {error}"),
    }
}

#[track_caller]
fn check(rules: &str, inputs: &[&str], expected: &str) {
    let results = inputs.iter().map(|input| (input, summary(instance(rules, Some(input), &[]))));
    let wrong: Vec<_> = results.filter(|(_, read)| read != expected).collect();
    assert!(wrong.is_empty(), "expected {expected}, but: {wrong:#?}");
}
