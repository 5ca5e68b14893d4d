//! Deductions, one at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::explanation::entries_to_json;
use super::sketch::{Shown, Sketch};
use super::{Answer, Explanation, Question};
use crate::api::{Error, Picture, Puzzle, Solution, Value};
use crate::setter::Deductions;
use crate::value;

/// The deductions of [`Puzzle::hints`], each found when it is asked for. They end when nothing more
/// is forced, or with an error.
pub struct Hints {
    // Before the question, whose statistics count the engines that have been dropped.
    deductions: Deductions,
    question: Question,
    has_failed: bool,
}

/// Entries that follow from some rule instances and from entries that are known already.
#[derive(Debug, Clone)]
pub struct Hint {
    deduced: Vec<(String, value::Value)>,
    reason: Explanation,
    is_simplest: bool,
}

/// How many rule instances a deduction needs at once. A puzzle is as hard as its hardest hint.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// Up to 3.
    Easy,
    /// 4 or 5.
    Medium,
    /// From 6 to 9.
    Hard,
    /// 10 or more.
    Fiendish,
}

impl Puzzle {
    /// The simplest deduction, then the simplest after that, and so on, from the clues or from an
    /// unfinished answer. It is `None` if no solution has that answer's entries.
    ///
    /// ```
    /// let rules = puz::Rules::from_text(
    ///     r#"find x, y: 1..9
    ///        rule "y is one more" { y == x + 1 }
    ///        rule "x is a root of 16" { x * x == 16 }"#,
    /// )?;
    /// let mut hints = rules.puzzle(&puz::Input::new())?.hints(None)?.expect("there is a solution");
    /// let first = hints.next().expect("x is forced")?;
    /// assert!(first.deduced().eq([("x", puz::Value::Int(4))]));
    /// assert_eq!(first.reason().rules()[0].label, "x is a root of 16");
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn hints(&self, answer: Option<&Answer>) -> Result<Option<Hints>, Error> {
        let mut question = Question::named(self)?;
        let stated = answer.map(|answer| question.take_answer(answer, true)).transpose()?;
        let Question { context, model, instance, .. } = &question;
        let clues = question.recompiler().clue_sheet(&instance.givens);
        let values = stated.map(|stated| stated.values);
        let deductions =
            clues.and_then(|it| Deductions::start(context, model, &it, values.as_deref()));
        Ok(deductions.map_err(|error| question.error(error))?.map(|deductions| Hints {
            deductions,
            question,
            has_failed: false,
        }))
    }
}

impl Hints {
    /// The solution that they lead to, or `None` if there are several and they stop short.
    pub fn solution(&self) -> Option<Solution> {
        let (Question { instance, model, .. }, (values, is_only)) =
            (&self.question, &self.deductions.solution);
        is_only.then(|| Solution::new(instance, model, values))
    }

    /// The board with all that is known so far.
    pub fn picture(&self) -> Result<Picture, Error> {
        self.reached().picture()
    }

    pub(in crate::api) fn reached(&self) -> Sketch {
        Sketch::new(&self.question, Shown::Known(self.deductions.known[..].into()))
    }
}

impl Iterator for Hints {
    type Item = Result<Hint, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = if self.has_failed { None } else { self.deductions.step().transpose() }?;
        self.has_failed = step.is_err();
        let (entries, shown) =
            (&self.deductions.entries, Shown::Known(self.deductions.known[..].into()));
        Some(step.map_err(|error| self.question.error(error)).map(|step| {
            let mut reason = Explanation::new(&self.question, shown, &step.instances);
            let bound = reason.sketch.marked_clues.len();
            reason.add_clues(&self.question, &step.printed);
            // A clue that is only a known entry would be taken for one that is deduced.
            reason.sketch.marked_clues.truncate(bound);
            reason.add_known(entries, &step.premises);
            reason.sketch.marked_entries = step.deduced.iter().map(|known| known.0).collect();
            let named = step.deduced.iter().map(|&(entry, code)| {
                (entries[entry].name(&self.question.model), entries[entry].value(code))
            });
            Hint { deduced: named.collect(), reason, is_simplest: step.is_simplest }
        }))
    }
}

impl FusedIterator for Hints {}

impl fmt::Debug for Hints {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Hints").finish_non_exhaustive()
    }
}

impl Hint {
    /// The [entries](crate::Candidates) that it settles, with their values.
    pub fn deduced(&self) -> impl Iterator<Item = (&str, Value)> {
        self.deduced.iter().map(|(name, value)| (name.as_str(), Value::of(value)))
    }

    /// Those entries as a JSON object.
    pub(in crate::api) fn deduced_json(&self) -> serde_json::Value {
        entries_to_json(&self.deduced)
    }

    /// The rule instances and the known entries from which they follow. Its picture marks the
    /// instances' clues, and what is deduced.
    pub fn reason(&self) -> &Explanation {
        &self.reason
    }

    /// Whether it is proved that no deduction needs fewer rule instances. That search has a fixed
    /// effort, after which the best that was found serves.
    pub fn is_simplest(&self) -> bool {
        self.is_simplest
    }

    /// Its grade, by the number of its rule instances.
    pub fn difficulty(&self) -> Difficulty {
        match self.reason.rules().len() {
            0..=3 => Difficulty::Easy,
            4..=5 => Difficulty::Medium,
            6..=9 => Difficulty::Hard,
            _ => Difficulty::Fiendish,
        }
    }
}

/// In lower case.
impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["easy", "medium", "hard", "fiendish"][*self as usize])
    }
}
