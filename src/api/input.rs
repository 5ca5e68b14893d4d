//! Supplying givens.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::{Error, Puzzle, Rules, Value};
use crate::diagnostic::{Kind, Source};
use crate::formats::{self, Override, Reader};

/// The givens of a puzzle: a text, single values, or both. They are checked against the rules by
/// [`Rules::puzzle`].
///
/// ```
/// use puz::{Input, Rules, Value};
///
/// let paper = Value::grid([[1, 9, 1, 1], [9, 9, 9, 1]]);
/// let puzzle = Rules::genre("tetromino")?.puzzle(&Input::new().set("paper", paper))?;
/// assert_eq!(puzzle.solve()?.and_then(|best| best.objective()), Some(36));
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Input {
    pub(super) text: Option<Arc<Source>>,
    pub(super) overrides: Vec<Override>,
}

/// The puzzles of [`Rules::batch`]. After a bad one it goes on with the next.
pub struct Batch<'a, R> {
    pub(super) rules: &'a Rules,
    pub(super) reader: Reader<'a>,
    pub(super) instances: formats::Batch<R>,
    pub(super) taken: i64,
}

impl Input {
    /// No text. Unless values are set, the rules' own serve, or else their `example`.
    pub fn new() -> Input {
        Input::default()
    }

    /// The text of a file, in any input format: UTF-8, UTF-16 with a byte order mark, or a spreadsheet.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Input, Error> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Input::from_reader(name, file)
    }

    /// As [`Input::from_file`], from any bytes. Errors call the text `name`.
    pub fn from_reader(name: impl Into<String>, text: impl Read) -> Result<Input, Error> {
        Ok(Input { text: Some(read_source(name.into(), text, Kind::Input)?), ..Input::new() })
    }

    /// Changes a setting, or supplies any other given. A size that a grid implies need not be set.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl Into<Value>) -> Input {
        self.overrides.push(Override::json(name, &to_json(&value.into())));
        self
    }

    /// As [`Input::set`], with the value written as it would be in an input.
    #[must_use]
    pub fn set_text(mut self, name: &str, text: &str) -> Input {
        self.overrides.push(Override::text(name, text));
        self
    }
}

impl<R: Read> Batch<'_, R> {
    /// Takes the first line for the number of puzzles, even if it could be data.
    #[must_use]
    pub fn with_leading_count(self) -> Self {
        Batch { instances: self.instances.with_leading_count(), ..self }
    }
}

impl<R: Read> Iterator for Batch<'_, R> {
    type Item = Result<Puzzle, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let instance = self.instances.next(&self.reader)?.map_err(Error::new);
        self.taken += 1;
        Some(instance.map(|it| Puzzle::new(self.rules.clone(), it).with_case(self.taken)))
    }
}

/// Reads no further than it takes to know that the text is too large.
pub(super) fn read_source(name: String, text: impl Read, kind: Kind) -> Result<Arc<Source>, Error> {
    let mut bytes = Vec::with_capacity(8 << 10);
    let read = text.take(Source::MAX_SIZE as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| unreadable(&name, &error))?;
    formats::decode(name, &bytes, kind).map_err(Error::new)
}

pub(super) fn unreadable(name: &str, error: &io::Error) -> Error {
    let reason = error.to_string().to_lowercase();
    Error::usage(format!("cannot read {name}: {}", reason.split(" (os error").next().unwrap_or("")))
}

/// The reader checks JSON against a given's type, so values take that way in.
pub(super) fn to_json(value: &Value) -> Json {
    let list = |items: &[Value]| items.iter().map(to_json).collect::<Json>();
    let key = |key: &Value| match key {
        Value::Text(text) => text.clone(),
        Value::Cell(cell) => cell.to_string(),
        Value::Cube(cell, layer) => format!("{cell}l{}", i64::from(*layer) + 1),
        Value::List(ends) if let [Value::Cube(a, above), Value::Cube(b, below)] = ends[..] => {
            format!("{a}l{}-{b}l{}", above + 1, below + 1)
        }
        Value::Edge(first, second) => format!("{}-{}", first.min(second), first.max(second)),
        _ => to_json(key).to_string(),
    };
    match value {
        Value::Blank => Json::Null,
        Value::Bool(value) => json!(value),
        Value::Int(value) => json!(value),
        Value::Text(text) => json!(text),
        Value::Cell(cell) => json!([cell.row, cell.col]),
        Value::Cube(cell, layer) => json!([cell.row, cell.col, layer]),
        Value::Edge(first, second) => json!([[first.row, first.col], [second.row, second.col]]),
        Value::List(items) => list(items),
        Value::Grid(rows) => rows.iter().map(|row| list(row)).collect(),
        Value::Table(entries) => {
            entries.iter().map(|(each, item)| (key(each), to_json(item))).collect()
        }
    }
}
