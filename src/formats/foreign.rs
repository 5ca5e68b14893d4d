//! What other programs wrap round a grid: a Markdown fence, or the sections of an `.sdk` file.

use super::text::lines::Text;
use crate::diagnostic::{Place, Result};

/// The text inside a Markdown code fence, as it is pasted from a chat or a web page.
pub fn unfenced(place: &Place) -> Option<Place> {
    let (_, rest) = place.text().trim_start().strip_prefix("```")?.split_once('\n')?;
    Some(place.source.place_of(rest.trim_end().strip_suffix("```")?))
}

/// Whether a line opens a section of an `.sdk` file, as `[State]` does.
pub fn is_section(line: &str) -> bool {
    let name = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    name.is_some_and(|name| name.len() > 2 && name.chars().all(char::is_alphabetic))
}

/// The text after the next `[Puzzle]` of an `.sdk` file, if a section opens here. Others hold a player's progress.
pub fn puzzle_section(mut text: Text) -> Option<Text> {
    text.skip_while(|line| line.starts_with('#'));
    text.current().filter(|line| is_section(line))?;
    text.skip_while(|line| !line.trim().eq_ignore_ascii_case("[puzzle]"));
    Some(text.at(text.next + 1))
}

/// The `[Puzzle]` section of an `.sdk` file, or all of any other text.
pub fn only_puzzle_section(whole: Text) -> Result<Text> {
    let Some(text) = puzzle_section(whole).filter(|it| it.current().is_some()) else {
        return Ok(whole);
    };
    let mut rest = text;
    rest.skip_while(|line| !is_section(line));
    match puzzle_section(rest).and_then(|another| another.current()) {
        Some(line) => Err(super::several(text.source.place_of(line))),
        None => Ok(text.until(rest.next)),
    }
}
