//! f-puzzles, the exchange format of variant Sudoku: a JSON object, packed with lz-string, in a URL.
//!
//! This knows the shapes of the object's entries. Which keys there are, and which given each fills,
//! is for a `format f-puzzles` statement to say.

mod drawings;
mod grid;
mod object;
mod packing;
mod read;
mod statement;
mod url;
mod write;

pub use drawings::{Entry, Palette, entries_of};
pub use statement::Format;
pub use url::Site;
pub use write::{Additions, write};

use super::Reader;
use super::importers::Importer;
use super::schema::Schema;
use crate::compile::stated_formats;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::value::{Given, Value};

pub const NAME: &str = "f-puzzles";

pub(super) const IMPORTER: Importer = Importer {
    name: NAME,
    recognizes: url::is_one,
    genre: |_: &Place| genre(),
    read: read::read,
    check: |statement, givens| statement::parse(statement, givens, USUAL_SIZE).map(drop),
};

/// A size at which to work out a statement, where the puzzle's own makes no difference.
const USUAL_SIZE: i64 = 9;

/// The built-in genre that has the format.
pub fn genre() -> Result<&'static str> {
    let found = stated_formats(NAME).next();
    let error = || Diagnostic::new(Kind::Internal, "no built-in genre has the format f-puzzles");
    found.map(|stated| stated.genre).ok_or_else(error)
}

/// Whether a line of a batch is a link. To rules of another kind it may be a title.
pub(super) fn is_line(reader: &Reader, line: &str) -> bool {
    reader.schema.format(NAME).is_some() && !line.starts_with('{') && url::is_one(line)
}

/// The format of some rules, for a grid of this size.
pub fn format(schema: &dyn Schema, size: i64) -> Result<Format> {
    match schema.format(NAME) {
        Some(statement) => statement::parse(statement, schema.declarations(), size),
        None => Err(Diagnostic::new(Kind::Input, "these rules do not read f-puzzles")
            .help(format!("leave them out, or start them with `use {}`", genre()?))),
    }
}

/// A sentence on what the puzzle has that may stand for further rules: free text, or drawings.
pub fn caveat(schema: &dyn Schema, givens: &[Given]) -> Option<String> {
    let format = format(schema, USUAL_SIZE).ok()?;
    let has_text =
        format.text(statement::RULES).is_some_and(|it| !givens[it.given].value.is_blank());
    let has_drawings = format.drawings.iter().any(|(_, given)| !items(&givens[*given]).is_empty());
    let places = match (has_text, has_drawings) {
        (true, true) => "rules text and its drawings",
        (true, false) => "rules text",
        (false, true) => "drawings",
        (false, false) => return None,
    };
    Some(format!(
        "The puzzle's {places} may hold rules that no key states, and that were not applied."
    ))
}

fn items(given: &Given) -> &[Value] {
    given.value.as_collection().map_or(&[], |list| list.items())
}

/// The region, from 0, of a cell that states none: its box, which is as near to square as it can be.
fn usual_region(position: usize, size: usize) -> usize {
    let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
    position / size / height * height + position % size / (size / height)
}
