//! Results as data: the keys of `--format json`, in their order.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value as Json;

use super::shards::Shard;
use crate::api::{Candidates, Entry, Explanation, RuleInstance, Solution};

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

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub(super) enum Details {
    Nothing {},
    Message {
        message: String,
    },
    Solutions(Solutions),
    Several {
        #[serde(flatten)]
        solutions: Solutions,
        #[serde(skip_serializing_if = "Option::is_none")]
        caveat: Option<String>,
    },
    Count {
        count: u128,
        #[serde(flatten)]
        shard: Option<Shard>,
    },
    Candidates {
        candidates: Candidates,
    },
    Reason(Reason),
    Broken {
        #[serde(flatten)]
        reason: Reason,
        entries: Entries,
    },
    Ranked {
        objective: i64,
        best: i64,
        optimal: bool,
    },
    Unranked {
        valid: bool,
        objective: i64,
    },
    Spare {
        each: Clues,
        #[serde(skip_serializing_if = "Option::is_none")]
        together: Option<Clues>,
    },
    Hint {
        entries: Entries,
        #[serde(flatten)]
        reason: Reason,
        known: Entries,
        simplest: bool,
        candidates: Entries,
        marks: Entries,
        look: String,
        technique: Option<String>,
        difficulty: String,
        reasons: Vec<String>,
    },
    Nudge {
        look: String,
        #[serde(flatten)]
        rule: Option<Rule>,
    },
    Graded {
        difficulty: String,
        score: f64,
    },
    NoHint {
        rules: [String; 0],
        clues: [String; 0],
    },
    Walk {
        steps: Vec<Record>,
        #[serde(flatten)]
        grade: Option<Grade>,
    },
    Givens {
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        difficulty: Option<String>,
        givens: Json,
        #[serde(skip_serializing_if = "Option::is_none")]
        variant: Option<String>,
    },
    Link {
        link: String,
    },
    Non {
        non: String,
    },
    Flatzinc {
        flatzinc: String,
    },
}

/// Solutions, and the objective that they share.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Solutions {
    solutions: Vec<Solution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<i64>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub(super) struct Reason {
    rules: Vec<String>,
    places: Vec<Option<String>>,
    clues: Clues,
}

/// What a hint tells of its rules, short of the step.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Rule {
    #[serde(flatten)]
    pub reason: Reason,
    pub technique: Option<String>,
    pub difficulty: String,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Grade {
    pub difficulty: String,
    pub hardest: usize,
    #[serde(flatten)]
    pub solution: Solutions,
}

/// Entries of an answer. Their serde form is an object, from each name to its value.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entries(pub Vec<Entry>);

/// Entries of the givens. Their serde form is the list of their names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Clues(pub Vec<Entry>);

impl Serialize for Entries {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // An entry that comes twice is one key.
        Json::from_iter(self.0.iter().map(|it| (it.name(), it.json()))).serialize(serializer)
    }
}

impl Serialize for Clues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Entry::name))
    }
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

impl Solutions {
    pub fn of<'a>(solutions: impl IntoIterator<Item = &'a Solution>) -> Self {
        let mut solutions = solutions.into_iter().peekable();
        let objective = solutions.peek().and_then(|first| first.objective());
        Self { solutions: solutions.cloned().collect(), objective }
    }
}

impl Reason {
    pub fn of(reason: &Explanation) -> Self {
        let place = |rule: &RuleInstance| {
            rule.location.as_ref().map(|at| format!("{}:{}:{}", at.file, at.line, at.column))
        };
        Self {
            rules: reason.rules().iter().map(|rule| rule.label.clone()).collect(),
            places: reason.rules().iter().map(place).collect(),
            clues: Clues(reason.cited().into()),
        }
    }
}
