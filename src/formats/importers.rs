//! The table of outside formats that name their own genre. Each hands the reader typed values.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Instance, Reader, f_puzzles, link, nonogram, tatham};
use crate::compile::{Declaration, FormatStatement};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, nearest};

pub struct Importer {
    /// What a `format` statement calls it.
    pub name: &'static str,
    /// Whether a text is meant to be in this format. It is asked of every input, so it must be quick.
    pub recognizes: fn(&str) -> bool,
    /// The built-in genre that reads a text.
    pub genre: fn(&Place) -> Result<&'static str>,
    pub read: fn(&Reader, &Place) -> Result<Instance>,
    /// Finds the mistakes in a user's statement, without waiting for a puzzle.
    pub check: fn(&FormatStatement, &[Declaration]) -> Result<()>,
}

/// The first that recognizes a text reads it.
const IMPORTERS: &[Importer] =
    &[nonogram::WEBPBN, f_puzzles::IMPORTER, tatham::IMPORTER, link::IMPORTER, nonogram::NON];

pub fn importer_of(text: &str) -> Option<&'static Importer> {
    IMPORTERS.iter().find(|importer| (importer.recognizes)(text))
}

/// The files of the `def`s that `format` statements can call. Each is named for its format.
pub fn codec_libraries() -> [&'static Arc<Source>; 2] {
    [&link::LIBRARY, &tatham::LIBRARY]
}

pub(super) fn check(statement: &FormatStatement, givens: &[Declaration]) -> Result<()> {
    let site = &statement.site;
    if let Some(importer) = IMPORTERS.iter().find(|importer| importer.name == site.text) {
        return (importer.check)(statement, givens);
    }
    let names: BTreeSet<_> = IMPORTERS.iter().map(|importer| importer.name).collect();
    let names = || names.iter().copied();
    let help = match nearest(&site.text, names()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("the formats are {}", names().collect::<Vec<_>>().join(", ")),
    };
    let error = Diagnostic::new(Kind::Rules, format!("there is no format called `{}`", site.text));
    Err(error.label(statement.source.at(site.span), "here").help(help))
}
