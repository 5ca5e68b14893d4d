//! Errors and notices as data, for a front end that shows them in its own way.

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::report::Status;
use super::{Error, Location, Notice};
use crate::diagnostic::{Diagnostic, Kind};

/// One thing that is wrong or worth telling, with the places that it is about.
///
/// ```
/// let error = puz::Rules::from_text("find size: 1..9\nrule { sise > 2 }").unwrap_err();
/// let problem = &error.problems()[0];
/// let at = &problem.labels[0].location;
/// assert_eq!((at.line, at.column, at.end_column), (2, 8, 12));
/// assert_eq!(problem.help.as_deref(), Some("did you mean `size`?"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// One line.
    pub message: String,
    /// The first is the main one. They may lie in different texts.
    pub labels: Vec<Label>,
    /// What to do about it.
    pub help: Option<String>,
}

/// How much a [`Problem`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// How something was understood.
    Note,
    /// A likely mistake.
    Warning,
    /// It stops the work.
    Error,
}

/// A range of a text, with a remark on it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Label {
    /// The range.
    #[serde(flatten)]
    pub location: Location,
    /// The remark, which may be empty.
    pub text: String,
}

impl Problem {
    pub(super) fn of(diagnostic: &Diagnostic) -> Problem {
        let labels = diagnostic.labels.iter();
        Problem {
            severity: match diagnostic.kind {
                Kind::Note => Severity::Note,
                Kind::Warning => Severity::Warning,
                _ => Severity::Error,
            },
            message: diagnostic.to_string(),
            labels: labels
                .map(|it| Label { location: Location::of(&it.place), text: it.text.clone() })
                .collect(),
            help: diagnostic.help.clone(),
        }
    }
}

impl Notice {
    /// It as data, which is also its serde form.
    pub fn problem(&self) -> Problem {
        Problem::of(&self.0)
    }
}

impl Serialize for Notice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.problem().serialize(serializer)
    }
}

/// The `status` and `message` that the program prints as JSON, and then its `kind` and `problems`.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("status", &Status::Error)?;
        map.serialize_entry("message", &self.to_string())?;
        map.serialize_entry("kind", &self.kind())?;
        map.serialize_entry("problems", &self.problems())?;
        map.end()
    }
}
