//! The keys of `--format json` that follow the status, in their order.

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::Record;
use super::shards::Shard;
use crate::api::{Candidates, Difficulty, Entry, Explanation, Location, Puzzle, Solution};

/// What a [`Record`] has besides its status. Each field is the JSON key of its name, or else holds such keys.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/command-line.md and docs/questions.md describe each key")]
pub enum Details {
    /// The status says it all.
    #[non_exhaustive]
    Nothing {},
    /// Why there is no result.
    #[non_exhaustive]
    Message { message: String },
    /// What was found. The list is empty if there is no solution.
    Solutions(Solutions),
    /// Two solutions, and what may be the cause.
    #[non_exhaustive]
    Several {
        #[serde(flatten)]
        solutions: Solutions,
        #[serde(skip_serializing_if = "Option::is_none")]
        caveat: Option<String>,
    },
    /// How many solutions, or new puzzles, there are.
    #[non_exhaustive]
    Count {
        count: u128,
        #[serde(flatten)]
        shard: Option<Shard>,
    },
    /// What is forced, and what is open.
    #[non_exhaustive]
    Candidates { candidates: Candidates },
    /// Why there is no solution.
    Reason(Reason),
    /// The rules that an answer breaks, and the entries that do so.
    #[non_exhaustive]
    Broken {
        #[serde(flatten)]
        reason: Reason,
        entries: Entries,
    },
    /// A valid answer's objective, beside the best.
    #[non_exhaustive]
    Ranked { objective: i64, best: i64, optimal: bool },
    /// The same, where the search for the best was stopped.
    #[non_exhaustive]
    Unranked { valid: bool, objective: i64 },
    /// The clues that can go.
    #[non_exhaustive]
    Spare {
        each: Clues,
        #[serde(skip_serializing_if = "Option::is_none")]
        together: Option<Clues>,
    },
    /// One step. The values of `candidates` and `marks` are lists.
    #[non_exhaustive]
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
        difficulty: Difficulty,
        reasons: Vec<String>,
    },
    /// A hint that keeps its conclusion back.
    #[non_exhaustive]
    Nudge {
        look: String,
        #[serde(flatten)]
        rule: Option<Rule>,
    },
    /// How hard the puzzle is.
    #[non_exhaustive]
    Graded { difficulty: Difficulty, score: f64 },
    /// Nothing is left to deduce.
    #[non_exhaustive]
    NoHint { rules: [String; 0], clues: [String; 0] },
    /// Every step, and their grade if they reach the solution.
    #[non_exhaustive]
    Walk {
        steps: Vec<Record>,
        #[serde(flatten)]
        grade: Option<Grade>,
    },
    /// A puzzle, new or converted.
    #[non_exhaustive]
    Givens {
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        difficulty: Option<Difficulty>,
        givens: Puzzle,
        #[serde(skip_serializing_if = "Option::is_none")]
        variant: Option<String>,
    },
    /// A URL or a game ID.
    #[non_exhaustive]
    Link { link: String },
    /// The text of a `.non` file.
    #[non_exhaustive]
    Non { non: String },
    /// The model.
    #[non_exhaustive]
    Flatzinc { flatzinc: String },
}

/// Solutions, and the objective that they share.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Solutions {
    /// At most two.
    pub solutions: Vec<Solution>,
    /// Its value, if the rules have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<i64>,
}

/// Some rule instances, and the clues that take part in them.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// Their labels.
    pub rules: Vec<String>,
    /// Where each is written. In JSON that is `file:line:column`.
    #[serde(serialize_with = "places")]
    pub places: Vec<Option<Location>>,
    /// The clues.
    pub clues: Clues,
}

/// What a hint tells of its rules, short of the step.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Rule {
    /// The rules to use.
    #[serde(flatten)]
    pub reason: Reason,
    /// The name that the rules give to the argument.
    pub technique: Option<String>,
    /// That of the step.
    pub difficulty: Difficulty,
}

/// What the steps to a solution come to.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// That of the hardest step.
    pub difficulty: Difficulty,
    /// The most rule instances that a step needs.
    pub hardest: usize,
    /// The one that they reach.
    #[serde(flatten)]
    pub solution: Solutions,
}

/// Entries of an answer. Their serde form is an object, from each name to its value.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entries(pub Vec<Entry>);

/// Entries of the givens. Their serde form is the list of their names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Clues(pub Vec<Entry>);

impl Solutions {
    pub(super) fn of<'a>(solutions: impl IntoIterator<Item = &'a Solution>) -> Self {
        let solutions = Vec::from_iter(solutions.into_iter().cloned());
        Self { objective: solutions.first().and_then(Solution::objective), solutions }
    }
}

impl Reason {
    pub(super) fn of(reason: &Explanation) -> Self {
        let rules = reason.rules().iter().map(|rule| (rule.label.clone(), rule.location.clone()));
        let (rules, places) = rules.unzip();
        Self { rules, places, clues: Clues(reason.cited().into()) }
    }
}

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

fn places<S: Serializer>(places: &[Option<Location>], serializer: S) -> Result<S::Ok, S::Error> {
    let written = |at: &Location| format!("{}:{}:{}", at.file, at.line, at.column);
    serializer.collect_seq(places.iter().map(|place| place.as_ref().map(written)))
}
