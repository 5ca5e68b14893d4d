//! A whole square grid on one line, as lists of puzzles have them.

use super::fields::{is_space, length, looks_ruled};
use super::format::Format;
use super::lines::Text;
use crate::diagnostic::Result;
use crate::formats::lexicon::{BLANKS, Lexicon, STAND_INS};
use crate::value::Alternative;

/// A field of a list is a puzzle only if it is about as long as a 4 by 4 one.
const SHORTEST: usize = 15;
const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', ':', '"'];

/// The side of the square that a line spells, if it has n² characters and no separator.
pub fn side(line: &str, lexicon: &Lexicon) -> Option<usize> {
    let (line, separators) = (line.trim(), [' ', ',', ';', '|', '"']);
    let side = length(line).isqrt();
    let separates = |c| if separators.contains(&c) { !lexicon.spells(c) } else { is_space(c) };
    (side > 1 && side * side == length(line) && !line.contains(separates)).then_some(side)
}

/// The longest fields of a line that are runs of cells: a puzzle, and perhaps its solution.
pub fn runs<'t>(format: &Format, line: &'t str) -> Vec<&'t str> {
    if format.grids == 0 || line.len() < SHORTEST || line.starts_with("# ") {
        return Vec::new();
    }
    let mut runs: Vec<_> = line.split(SEPARATORS).filter(|it| it.len() >= SHORTEST).collect();
    runs.retain(|run| {
        let mut lexicon = format.lexicon();
        let is_value = lexicon.has(&Alternative::Text) || (*run != line && lexicon.fits(run));
        !is_value && !looks_ruled(run) && lexicon.mostly_fits(run)
    });
    let longest = runs.iter().map(|run| length(run)).max();
    runs.retain(|run| Some(length(run)) == longest);
    runs
}

/// The puzzle on a line, which may have other fields too, such as an id, a rating or the solution.
pub fn in_record<'t>(format: &Format, text: &Text, line: &'t str) -> Result<&'t str> {
    if format.grids != 1 || !line.trim().contains(SEPARATORS) {
        return Ok(line);
    }
    let runs = runs(format, line);
    let has_blanks = |run: &&&str| BLANKS.iter().chain(&STAND_INS).any(|blank| run.contains(blank));
    let mut puzzles = runs.iter().filter(has_blanks);
    match (puzzles.next(), puzzles.next()) {
        (Some(first), Some(second)) => Err(text
            .error(second, "this line has two unfinished grids", "this may be the puzzle")
            .label(text.source.place_of(first), "and so may this")
            .help("put one puzzle on a line")),
        (puzzle, _) => Ok(puzzle.or(runs.first()).unwrap_or(&line)),
    }
}

/// Whether a line is a whole instance, and cannot well be one row.
///
/// A row of single characters cannot reach `1..width` beyond 9, and few grids of any type are 81 wide.
pub fn is_instance(format: &Format, line: &str) -> bool {
    runs(format, line).first().is_some_and(|run| {
        let is_square = side(run, &Lexicon::plain()).is_some();
        let is_record = format.grids == 1 && run.len() < line.trim().len();
        let is_too_wide =
            if format.is_lettered { length(run) > 36 } else { is_square || length(run) > 30 };
        is_record || length(run) == 81 || (format.is_scaled && is_too_wide)
    })
}

/// Whether each line from here on is an instance. Long lines that have already come to make a square are one grid.
pub fn starts_list(format: &Format, text: Text) -> bool {
    let Some(line) = text.current().filter(|_| format.grids > 0) else { return false };
    let is_end = |&index: &usize| text.follows_gap(index) || text.peek(index).is_none();
    is_instance(format, line)
        || (line.len() >= 49
            && side(line, &Lexicon::plain()).is_some()
            && (text.next + 1..).take(line.len()).find(is_end) != Some(text.next + line.len()))
}
