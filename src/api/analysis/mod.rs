//! What an editor needs to know of some rules, however unfinished they are.
//!
//! An [`Analysis`] is of one text, and is made again after each edit. It uses no files and no threads. Each result has a
//! serde form. `puz lsp` is a thin layer over it.
//!
//! ```
//! use puz::analysis::Position;
//!
//! let analysis = puz::Loader::new().analyse("mine.puz", "find size: 1..9\nrule { sise > 2 }");
//! let fix = analysis.diagnostics()[0].fix.clone().unwrap();
//! assert_eq!((fix.location.line, fix.location.column, &*fix.text), (2, 8, "size"));
//!
//! let offered = analysis.completions(Position { line: 2, column: 10 }).unwrap();
//! assert_eq!(offered.items[0].label, "size");
//! ```

mod built_in;
mod completion;
mod diagnostics;
mod example;
mod hover;
mod meaning;
mod outline;
mod references;
mod signature;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use built_in::built_in_text;
pub use completion::{Completion, Completions};
pub use diagnostics::Diagnostic;
pub use example::{Trial, TrialOutcome, Verdict};
pub use hover::Hover;
pub use outline::{Symbol, SymbolKind};
pub use references::Reference;
pub use signature::Signature;

use super::loader::joined;
use super::{Error, Loader, Location, Rules, format_rules};
use crate::compile::{Checked, Names, Program};
use crate::diagnostic::{self, Kind, Source, Span};
use crate::formats::{decode, schema};
use crate::syntax::cursor::Cursor;
use crate::syntax::tree::{self, StatementKind};

/// All that is known of one text of rules. [`Loader::analyse`] makes it.
pub struct Analysis {
    source: Arc<Source>,
    names: Names,
    checked: Checked,
    /// Every error, or else every warning.
    findings: Vec<diagnostic::Diagnostic>,
    /// If there is no error.
    rules: Option<Rules>,
}

/// A cursor, counted as a [`Location`] is. One that is past the end of its line, or of the text, is at that end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1. A byte order mark does not count.
    pub column: usize,
}

/// A change to a text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// What goes.
    pub location: Location,
    /// What takes its place. Its lines end in `\n`.
    pub text: String,
}

impl Loader<'_> {
    /// Studies rules that may have errors. `name` is as for [`Loader::text`].
    pub fn analyse(&self, name: &str, text: &str) -> Analysis {
        let (source, unreadable) = match decode(name, text.as_bytes(), Kind::Rules) {
            Ok(source) => (source, None),
            Err(error) => (Source::new(name, ""), Some(error)),
        };
        let ((program, names), used) =
            self.with_files(&source, |read| Program::study(Arc::clone(&source), read));
        let checked = program.check();
        let (findings, rules) = match unreadable {
            Some(error) => (vec![error], None),
            None => {
                let findings = schema::lint(&program, &checked);
                let rules = Rules::of(program, Arc::clone(&source), self.limits).ok();
                (findings, rules.map(|rules| Rules { used, ..rules }))
            }
        };
        Analysis { source, names, checked, findings, rules }
    }
}

impl Analysis {
    /// The text of a file that a [`Location`] names: this one, one that it uses, or one that is built in.
    /// Its lines end in `\n`.
    pub fn text_of(&self, file: &str) -> Option<&str> {
        let found = self.sources().rfind(|source| source.name == file);
        found.map(|source| &*source.text).or_else(|| built_in_text(file))
    }

    /// The edit that lays the text out as `puz fmt` does, if that changes it. It is an error if it does not parse.
    pub fn format(&self) -> Result<Option<Edit>, Error> {
        let text = format_rules(&self.source.name, &self.source.text)?;
        let location = Location::of(&self.source.whole());
        Ok((text != self.source.text).then_some(Edit { location, text }))
    }

    /// The analysis of the same files, each with another text.
    fn with_texts(&self, text: impl Fn(&Arc<Source>) -> String) -> Analysis {
        let files = |path: &str| self.sources().find(|source| source.name == path).map(&text);
        Loader::new().files(files).analyse(&self.source.name, &text(&self.source))
    }

    fn sources(&self) -> impl DoubleEndedIterator<Item = &Arc<Source>> {
        self.names.files.iter().map(|(source, _)| source)
    }

    fn tree(&self) -> &tree::File {
        &self.names.files.last().expect("the main file is always there").1
    }

    fn location(&self, span: Span) -> Location {
        Location::of(&self.source.at(span))
    }

    fn offset(&self, Position { line, column }: Position) -> u32 {
        let Some(line) = self.source.text.split('\n').nth(line.saturating_sub(1)) else {
            return self.source.whole().span.end;
        };
        let at = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |it| it.0);
        self.source.span_of(&line[at..]).start
    }

    fn cursor(&self, offset: u32) -> Cursor {
        Cursor::new(&self.source, self.tree(), offset)
    }

    /// The position among the files of the one that a statement of `user` takes in.
    fn file_used_by(&self, user: &Source, statement: &tree::Statement) -> Option<usize> {
        let name = match &statement.kind {
            StatementKind::UseBuiltIn(genre) => genre.text.clone(),
            StatementKind::UseFile(path) => joined(&user.name, &path.text),
            _ => return None,
        };
        self.sources().position(|source| source.name == name)
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Analysis").field("name", &self.source.name).finish_non_exhaustive()
    }
}

fn touches(span: Span, offset: u32) -> bool {
    (span.start..=span.end).contains(&offset)
}

/// The runs of a text that could be names.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_break = |it: char| it.is_whitespace() || it.is_ascii_punctuation() && it != '_';
    text.split(is_break).filter(|word| !word.is_empty())
}
