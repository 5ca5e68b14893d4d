//! The words of the language that are written in Rust. This one table feeds name lookup,
//! suggestions, `puz doc` and the reference. The other words are in `puzzles/lib/`.

mod aggregates;
mod aspects;
mod boards;
mod call;
mod draw;
mod graphs;
mod grids;
mod lines;
mod lists;
mod numbers;
mod paths;
mod pieces;
mod regions;
mod schedules;
#[cfg(test)]
mod tests;
mod types;

pub use call::Call;
pub use types::CONSTANTS;

use super::fault::Outcome;
use crate::value::{UnknownKind, Value};

pub const TOPICS: &[(&str, &[Builtin])] = &[
    ("Types and constants", types::WORDS),
    ("Boards", boards::WORDS),
    ("Boards", aspects::TYPES),
    ("Looks", aspects::LOOKS),
    ("Aggregates", aggregates::WORDS),
    ("Lists", lists::WORDS),
    ("Grids", grids::WORDS),
    ("Numbers", numbers::WORDS),
    ("Numbers", schedules::WORDS),
    ("Paths", paths::WORDS),
    ("Pieces", pieces::WORDS),
    ("Graphs", graphs::WORDS),
    ("Regions", regions::WORDS),
    ("Lines", lines::WORDS),
    ("Drawing", draw::WORDS),
];

pub struct Builtin {
    /// The name and parameters are read from this. A parameter that shows a default, as in
    /// `turns: true`, is optional, and one such as `values...` takes several arguments as a list.
    pub signature: &'static str,
    /// The type of each parameter and of the result, as `check/signature.rs` reads them. They may be
    /// wider than what it takes, and must not be narrower.
    pub types: &'static str,
    pub doc: &'static str,
    /// Whole rules that use it, and end in a comment such as `# 6 solutions`, which is tested.
    pub example: &'static str,
    pub run: Run,
}

pub type Implementation = fn(&mut Call<'_, '_>) -> Outcome<Value>;

#[derive(Clone, Copy)]
pub enum Run {
    Plain(Implementation),
    /// Its result for a large collection is kept, so a rule may call it in a loop.
    Remembered(Implementation),
    /// The type of a structured unknown. It runs once for each unknown that is declared.
    Unknown(UnknownKind, Implementation),
}

impl Builtin {
    pub fn name(&self) -> &'static str {
        self.signature.split_once('(').map_or(self.signature, |(name, _)| name)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &'static str> + use<> {
        let list = self.signature.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')'));
        list.unwrap_or_default().split(", ").filter(|parameter| !parameter.is_empty())
    }

    /// Those of the parameters, and that of the result.
    pub fn types(&self) -> (impl Iterator<Item = &'static str> + use<>, &'static str) {
        let (list, result) = self.types[1..].split_once(") -> ").unwrap_or_default();
        (list.split(", ").filter(|ty| !ty.is_empty()), result)
    }

    /// Such as `windows(grid: grid of T, height: int, width: int) -> list of view of T`.
    pub fn typed_signature(&self) -> String {
        let (types, result) = self.types();
        let typed =
            self.parameters().zip(types).map(|(parameter, ty)| match parameter.split_once(": ") {
                Some((name, default)) => format!("{name}: {ty} = {default}"),
                None => format!("{parameter}: {ty}"),
            });
        format!("{}({}) -> {result}", self.name(), Vec::from_iter(typed).join(", "))
    }
}

impl Run {
    pub fn function(self) -> Implementation {
        let (Run::Plain(function) | Run::Remembered(function) | Run::Unknown(_, function)) = self;
        function
    }
}

/// A builtin's number is its topic's, times this, plus its place in that topic.
const TOPIC_SIZE: usize = 256;

pub fn all() -> impl Iterator<Item = &'static Builtin> {
    TOPICS.iter().flat_map(|(_, words)| *words)
}

pub fn find(name: &str) -> Option<usize> {
    let is_named = |word: &Builtin| {
        word.signature.strip_prefix(name).is_some_and(|rest| rest.starts_with('('))
    };
    (0..)
        .zip(TOPICS)
        .find_map(|(topic, (_, words))| Some(topic * TOPIC_SIZE + words.iter().position(is_named)?))
}

pub fn get(number: usize) -> &'static Builtin {
    &TOPICS[number / TOPIC_SIZE].1[number % TOPIC_SIZE]
}

pub fn constant(name: &str) -> Option<Value> {
    CONSTANTS.iter().find(|constant| constant.name == name).map(|constant| (constant.value)())
}
