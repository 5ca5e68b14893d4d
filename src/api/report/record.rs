//! Results as data, whose serde form is `--format json`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::details::{Details, Grade, Rule, Solutions};
use crate::api::{Entry, Solution};

/// One result, for any serde format: its `status`, and the other keys that apply.
#[derive(Debug, Clone, Serialize)]
pub struct Record {
    status: Status,
    #[serde(flatten)]
    details: Details,
}

/// The first key of every [`Record`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is a solution.
    Solved,
    /// The solution is proved best.
    Optimal,
    /// The count is whole.
    Counted,
    /// There is exactly one solution.
    Unique,
    /// There are two or more.
    Several,
    /// There is none.
    None,
    /// The answer obeys the rules.
    Valid,
    /// It does not.
    Invalid,
    /// The result is partial.
    Stopped,
    /// There is no result.
    Error,
    /// There is a result, and no other word fits it.
    Done,
}

impl Record {
    pub(super) fn new(status: Status, details: Details) -> Record {
        Record { status, details }
    }

    /// What stands in the place of a result that could not be had.
    pub fn error(message: impl Into<String>) -> Record {
        Record::new(Status::Error, Details::Message { message: message.into() })
    }

    /// Its first key.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Its other keys.
    pub fn details(&self) -> &Details {
        &self.details
    }

    /// Those under its key `solutions`.
    pub fn solutions(&self) -> &[Solution] {
        match &self.details {
            Details::Solutions(it)
            | Details::Several { solutions: it, .. }
            | Details::Walk { grade: Some(Grade { solution: it, .. }), .. } => &it.solutions,
            _ => &[],
        }
    }

    /// Each entry and clue that it names, in the order of its keys. For a candidate's entry, the value
    /// is a list.
    pub fn entries(&self) -> Vec<Entry> {
        match &self.details {
            Details::Candidates { candidates } => candidates.listed(),
            Details::Reason(reason) | Details::Nudge { rule: Some(Rule { reason, .. }), .. } => {
                reason.clues.0.clone()
            }
            Details::Broken { reason, entries } => [&reason.clues.0[..], &entries.0].concat(),
            Details::Spare { each, .. } => each.0.clone(),
            Details::Hint { entries, reason, known, candidates, marks, .. } => {
                [&entries.0[..], &reason.clues.0, &known.0, &candidates.0, &marks.0].concat()
            }
            Details::Walk { steps, .. } => steps.iter().flat_map(Record::entries).collect(),
            _ => Vec::new(),
        }
    }

    /// One line, with its line break, and with no other control code.
    pub fn to_json(&self) -> String {
        let mut line = serde_json::to_string(self).expect("the keys of a record are texts");
        // JSON lets a string hold the control codes from 127 up as they are.
        while let Some(code) = line.chars().find(|character| character.is_control()) {
            line = line.replace(code, &format!("\\u{:04x}", u32::from(code)));
        }
        line + "\n"
    }
}

impl Status {
    pub(super) fn with(self, details: Details) -> Option<Record> {
        Some(Record::new(self, details))
    }

    pub(super) fn with_solutions<'a>(
        self,
        solutions: impl IntoIterator<Item = &'a Solution>,
    ) -> Option<Record> {
        self.with(Details::Solutions(Solutions::of(solutions)))
    }
}

/// The word that JSON and plain text have for it.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
