//! The documentation that is built in: of the language's words, and of some rules' givens.

use serde::Serialize;

use super::Rules;
use crate::compile;

/// A documented word of the language: a statement, a type, a constant or a function.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Word {
    /// The word itself.
    pub name: String,
    /// The heading under which the reference lists it.
    pub topic: String,
    /// How it is written: `windows(grid, height, width)`.
    pub signature: String,
    /// The same with the types of its parameters and its result, if it is a built-in function.
    pub typed: Option<String>,
    /// What it means.
    pub description: String,
    /// Whole rules that use it.
    pub example: String,
}

/// A `given` of some rules, as it is written. [`Puzzle::fields`](super::Puzzle::fields) has its type.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Declaration {
    /// Its name.
    pub name: String,
    /// The statement that declares it, which may declare others too.
    pub statement: String,
    /// The `##` lines above that statement.
    pub description: String,
    /// Whether it is read from the input, rather than supplied by the rules.
    #[serde(rename = "input")]
    pub is_input: bool,
    /// Whether it has a default, as a size that a `board` line states does.
    #[serde(rename = "setting")]
    pub is_setting: bool,
    /// The `type` and `enum` statements that it needs, but for those of the library.
    pub types: Vec<String>,
}

impl Word {
    /// Every word, with those of one topic together.
    pub fn all() -> Vec<Word> {
        let public = |word: compile::Word| Word {
            name: word.name,
            topic: word.topic,
            signature: word.signature,
            typed: word.typed,
            description: word.doc,
            example: word.example,
        };
        compile::reference().into_iter().map(public).collect()
    }
}

impl Rules {
    /// The givens, in order. Those that are input make up the input format.
    pub fn givens(&self) -> Vec<Declaration> {
        let describe = |given: compile::WrittenGiven| Declaration {
            name: given.declared.name.clone(),
            statement: given.statement,
            description: given.doc,
            is_setting: given.declared.is_setting
                || given.is_size && given.declared.supply.is_some(),
            is_input: given.declared.supply.is_none(),
            types: given.types,
        };
        self.program.written_givens().into_iter().map(describe).collect()
    }

    /// The text of the `example`, without its indentation.
    pub fn example(&self) -> Option<String> {
        let lines =
            || self.program.example().into_iter().flat_map(|example| example.text().lines());
        let filled = || lines().filter(|line| !line.trim().is_empty());
        let indent = filled().map(|line| line.len() - line.trim_start_matches(' ').len()).min()?;
        Some(filled().flat_map(|line| [&line[indent..], "\n"]).collect())
    }
}
