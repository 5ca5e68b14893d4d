//! Errors and warnings, each with a place in the text and perhaps a fix.

use std::sync::Arc;

use serde::Serialize;

use super::{Analysis, Edit, words};
use crate::api::{Location, Problem, Severity};
use crate::diagnostic::{self, Place, Source, Span};

/// A [`Problem`] as an editor shows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What to underline, always in the text itself. For an error in another file, it is the `use` that leads there.
    pub location: Location,
    /// What is wrong.
    #[serde(flatten)]
    pub problem: Problem,
    /// The edit that its "did you mean" suggests.
    pub fix: Option<Edit>,
}

impl Analysis {
    /// Every error, or else every warning of `puz lint`. Those that only running can show come from [`Analysis::trial`].
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let placed = self.findings.iter().filter_map(|finding| {
            let used = finding.labels.first().and_then(|it| self.use_of(&it.place.source));
            Diagnostic::of(finding, &self.source.at(used.unwrap_or_default()))
        });
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by_key(|it| (it.location.line, it.location.column));
        placed
    }

    /// The first statement that takes in a file, directly or not.
    fn use_of(&self, wanted: &Arc<Source>) -> Option<Span> {
        // A file comes after those that it uses, and the main one last.
        let mut leads_there = Vec::new();
        for (source, file) in &self.names.files {
            let found = file.statements.iter().find(|statement| {
                let used = self.file_used_by(source, statement);
                used.is_some_and(|used| leads_there.get(used) == Some(&true))
            });
            if Arc::ptr_eq(source, &self.source) {
                return found.map(|statement| statement.span);
            }
            leads_there.push(found.is_some() || Arc::ptr_eq(source, wanted));
        }
        None
    }
}

impl Diagnostic {
    /// An error that has no label in the text of `fallback` is shown there. Such a warning is another file's affair.
    pub(super) fn of(finding: &diagnostic::Diagnostic, fallback: &Place) -> Option<Diagnostic> {
        let is_own = |place: &&Place| Arc::ptr_eq(&place.source, &fallback.source);
        let places = || finding.labels.iter().map(|label| &label.place);
        let (own, problem) = (places().find(is_own), Problem::of(finding));
        if own.is_none() && !finding.labels.is_empty() && problem.severity != Severity::Error {
            return None;
        }
        let blamed = places().next().filter(is_own);
        let fix = blamed.zip(finding.help.as_ref()).and_then(|(place, help)| fix(place, help));
        Some(Diagnostic { location: Location::of(own.unwrap_or(fallback)), problem, fix })
    }
}

/// The place may be more than the misspelt word: `c.rwo`, or `symbol("cirlce")`.
fn fix(place: &Place, help: &str) -> Option<Edit> {
    let meant = help.rsplit_once("did you mean ")?.1.strip_suffix('?')?.trim_matches('`');
    let (text, bare) = (place.text(), meant.trim_matches('"'));
    let parts: Vec<&str> = match meant.starts_with('"') {
        true => text.split('"').skip(1).step_by(2).collect(),
        false => words(text).chain([text.trim_matches('"')]).collect(),
    };
    let wrong = parts.into_iter().min_by_key(|part| strsim::osa_distance(part, bare))?;
    let location = Location::of(&place.source.place_of(wrong));
    (wrong != bare).then(|| Edit { location, text: bare.into() })
}
