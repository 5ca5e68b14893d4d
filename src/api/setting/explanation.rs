//! Rule instances as a reason, and the reason why there is no solution.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::Question;
use super::sketch::{Shown, Sketch};
use super::telling::OBJECTIVE;
use crate::api::{Entry, Error, Location, Partial, Picture, Puzzle, Value};
use crate::setter::{self, Entries, Known};
use crate::value::{self, Clue};

/// Why a puzzle has no solution, an answer is wrong, or a hint is right.
#[derive(Debug, Clone)]
pub struct Explanation {
    pub(super) rules: Vec<RuleInstance>,
    clues: Vec<String>,
    cited: Vec<Entry>,
    entries: Vec<Entry>,
    pub(super) sketch: Box<Sketch>,
}

/// One pass of a rule's header, or a demand of an unknown's type or of the objective.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleInstance {
    /// The rule's label with its holes filled or, if it has none, its text.
    pub label: String,
    /// Where the rule, or the unknown, is written.
    pub location: Option<Location>,
}

impl Puzzle {
    /// If there is no solution: rule instances that cannot hold together, but can if any one is
    /// left out. There are none if the types of the unknowns cannot be met, whatever the rules.
    ///
    /// ```
    /// let rules = puz::Rules::from_text(
    ///     r#"find x: 1..9
    ///        rule "x is large" { x > 6 }
    ///        rule "x is odd" { x mod 2 == 1 }
    ///        rule "x is small" { x < 4 }"#,
    /// )?;
    /// let why = rules.puzzle(&puz::Input::new())?.contradiction()?.expect("there is no solution");
    /// assert!(why.rules().iter().map(|rule| &rule.label).eq(["x is large", "x is small"]));
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn contradiction(&self) -> Result<Option<Explanation>, Error> {
        let (question, mut found) = (Question::named(self)?, None);
        let outcome = setter::why(&question.context, &question.model, &[], &mut found);
        let contradiction = found.map(|found| Explanation::new(&question, Shown::Nothing, &found));
        match outcome {
            Ok(()) => Ok(contradiction),
            Err(error) => {
                Err(question.with_partial(error, Partial { contradiction, ..Partial::default() }))
            }
        }
    }
}

impl Explanation {
    /// The rule instances, in the order of the rules.
    pub fn rules(&self) -> &[RuleInstance] {
        &self.rules
    }

    /// The clues that take part, as the rules would write them: `clues[r1c2]`.
    pub fn clues(&self) -> &[String] {
        &self.clues
    }

    /// The [entries](crate::Candidates) of an answer that take part, with their values.
    pub fn entries(&self) -> impl Iterator<Item = (&str, Value)> {
        self.entries.iter().map(|entry| (entry.name(), entry.value()))
    }

    /// Its [`clues`](Explanation::clues), each with its given, key and value.
    pub fn cited(&self) -> &[Entry] {
        &self.cited
    }

    /// Its [`entries`](Explanation::entries), each with its `find` and keys.
    pub fn known(&self) -> &[Entry] {
        &self.entries
    }

    /// The board, with the clues and the entries that take part marked.
    pub fn picture(&self) -> Result<Picture, Error> {
        self.sketch.picture()
    }

    /// This and others about the same answer, as one.
    #[must_use]
    pub(in crate::api) fn merged_with(mut self, others: &[Explanation]) -> Explanation {
        for other in others {
            self.rules.extend_from_slice(&other.rules);
            self.clues.extend_from_slice(&other.clues);
            self.cited.extend_from_slice(&other.cited);
            self.entries.extend_from_slice(&other.entries);
            self.sketch.marked_entries.extend(&other.sketch.marked_entries);
            self.sketch.marked_clues.extend(&other.sketch.marked_clues);
            self.sketch.marked_cells.extend(&other.sketch.marked_cells);
        }
        keep_firsts(&mut self.clues, String::clone);
        keep_firsts(&mut self.cited, |clue| clue.name().to_owned());
        keep_firsts(&mut self.entries, |entry| entry.name().to_owned());
        self
    }

    /// A position past the model's instances stands for the objective.
    pub(super) fn new(question: &Question, shown: Shown, instances: &[usize]) -> Explanation {
        let sketch = Box::new(Sketch::new(question, shown));
        let (rules, clues, cited, entries) = Default::default();
        let mut explanation = Explanation { rules, clues, cited, entries, sketch };
        for instance in instances.iter().map(|&instance| question.model.instances.get(instance)) {
            let label = instance.map_or(OBJECTIVE, |it| &it.label).into();
            let location = instance.map(|instance| Location::of(&instance.place));
            explanation.rules.push(RuleInstance { label, location });
            if let Some(instance) = instance {
                explanation.add_clues(question, &instance.clues);
                explanation.sketch.marked_cells.extend(&instance.cells);
            }
        }
        explanation
    }

    pub(super) fn add_clues(&mut self, question: &Question, clues: &[Clue]) {
        for &clue in clues {
            if !self.sketch.marked_clues.contains(&clue) {
                self.sketch.marked_clues.push(clue);
                let cited = self.cited.push_mut(Entry::of_clue(&question.instance, clue));
                self.clues.push(cited.name().into());
            }
        }
    }

    pub(super) fn add_entry(&mut self, entries: &Entries, entry: usize, value: value::Value) {
        self.entries.push(Entry::of_answer(&self.sketch.model, &entries[entry], value));
        self.sketch.marked_entries.push(entry);
    }

    pub(super) fn add_known(&mut self, entries: &Entries, known: &[Known]) {
        for &(entry, code) in known {
            self.add_entry(entries, entry, entries[entry].value(code));
        }
    }
}

fn keep_firsts<T, K: Hash + Eq>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let mut seen = FxHashSet::default();
    items.retain(|item| seen.insert(key(item)));
}
