//! What the program knows without a puzzle: its genres.

use std::fmt::Write;

use puz::Rules;

use super::status::Outcome;

/// Each genre's name, and the first sentence of its description.
pub fn list() -> Outcome<String> {
    let width = Rules::genres().map(str::len).max().unwrap_or(0);
    let mut text = String::new();
    for name in Rules::genres() {
        let description = Rules::genre(name)?.description().replace('\n', " ");
        let sentence = description.split_inclusive(". ").next().unwrap_or_default();
        let _ = writeln!(text, "{}", format!("{name:width$}  {sentence}").trim_end());
    }
    Ok(text)
}
