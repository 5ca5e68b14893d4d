//! What the rules say about how a person solves them. None of it changes the solutions.

use std::fmt;

use crate::board::Cell;
use crate::value::Condition;

/// What a person must do to take a step. A puzzle is as hard as the hardest step that it needs.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Apply one rule to what is written.
    Easy,
    /// Put two or three things together, or look a few moves ahead.
    Medium,
    /// See a large pattern, or follow a chain of about a dozen moves.
    Hard,
    /// Follow a long chain, or search.
    Fiendish,
}

/// A name and a grade for a pattern among the candidates.
#[derive(Debug, Clone)]
pub struct Technique {
    pub name: Option<String>,
    pub grade: Difficulty,
    pub pattern: Pattern,
    pub size: usize,
    /// The groups of cells, each sorted, whose rules may have the needs, and the limits.
    pub from: Option<Vec<Vec<Cell>>>,
    pub to: Option<Vec<Vec<Cell>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// So many places of a rule have only as many values among them.
    FewValues,
    /// So many values that a rule needs have only as many places.
    FewPlaces,
    /// What so many rules need uses up what others allow.
    Overlap,
}

/// One instance of a technique that states conditions. The rules are said to imply them.
#[derive(Debug, Clone)]
pub struct Lemma {
    /// The position of its statement among the techniques.
    pub statement: usize,
    /// A position in [`Model::instances`](super::Model::instances), which no constraint has.
    pub instance: usize,
    pub grade: Difficulty,
    pub conditions: Vec<Condition>,
}

impl Difficulty {
    pub(crate) const ALL: [Difficulty; 4] =
        [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Fiendish];
}

impl Technique {
    /// Whether it is the last value of a place, or the last place of a value.
    pub fn is_single(&self) -> bool {
        self.size == 1 && self.pattern != Pattern::Overlap
    }
}

/// In lower case.
impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["easy", "medium", "hard", "fiendish"][*self as usize])
    }
}
