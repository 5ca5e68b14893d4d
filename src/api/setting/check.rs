//! Judging an answer.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::sketch::Shown;
use super::{Explanation, Question, RuleInstance};
use crate::api::input::{read_source, unreadable};
use crate::api::{Error, Location, Puzzle, Solution};
use crate::diagnostic::{Kind, Source};
use crate::setter::{self, Audit, Breach, Entries};
use crate::value::Value;

/// Someone's answer: a solution as plain text or as JSON, or the `find`s in order, written as input is.
#[derive(Debug, Clone)]
pub struct Answer(pub(super) Arc<Source>);

/// Whether an answer obeys the rules.
#[derive(Debug, Clone)]
pub enum Verdict {
    /// It is this solution or, if it is unfinished, can be completed to it. It may not be a best one.
    Valid(Solution),
    /// It does not, for each of these reasons. There is at least one.
    Invalid(Vec<Explanation>),
}

impl Answer {
    pub(in crate::api) fn source(&self) -> &Arc<Source> {
        &self.0
    }

    /// An answer from its text.
    pub fn from_text(text: &str) -> Result<Answer, Error> {
        Answer::from_reader("answer", text.as_bytes())
    }

    /// The text of a file, in any usual encoding.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Answer, Error> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Answer::from_reader(name, file)
    }

    /// As [`Answer::from_file`], from any bytes. Errors call the text `name`.
    pub fn from_reader(name: impl Into<String>, text: impl Read) -> Result<Answer, Error> {
        read_source(name.into(), text, Kind::Input).map(Answer)
    }

    /// Whether it has a sign that can only mean an open entry.
    pub(super) fn has_open_marks(&self) -> bool {
        self.0.text.split_whitespace().any(|token| [".", "_"].contains(&token))
    }

    pub(in crate::api) fn has_words_of(&self, text: &str) -> bool {
        !text.trim().is_empty() && self.0.text.split_whitespace().eq(text.split_whitespace())
    }
}

impl Puzzle {
    /// Whether a whole answer obeys the rules. If not, each explanation has a rule instance that it
    /// breaks, or several that share helpers, and the entries that do so.
    ///
    /// ```
    /// use puz::{Answer, Verdict};
    ///
    /// let guess = puz::Rules::genre("guess")?.read("4 \n -+0++++--+")?;
    /// assert!(matches!(guess.check(&Answer::from_text("-2 5 -3 1")?)?, Verdict::Valid(_)));
    /// assert!(matches!(guess.check(&Answer::from_text("-2 5 -3 9")?)?, Verdict::Invalid(_)));
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn check(&self, answer: &Answer) -> Result<Verdict, Error> {
        self.judge(answer, false)
    }

    /// Whether an unfinished answer, in which a blank says nothing, can be completed. If not, the
    /// explanation has entries without which it can, and rule instances that it contradicts. It has
    /// no entries if the puzzle has no solution.
    pub fn check_partial(&self, answer: &Answer) -> Result<Verdict, Error> {
        self.judge(answer, true)
    }

    /// What `plain` prints if there is no solution.
    pub(in crate::api) fn denial(&self) -> Result<String, Error> {
        Ok(self.plain_without_solution()?.unwrap_or_else(|| "none\n".into()))
    }

    pub(super) fn judge(&self, answer: &Answer, is_partial: bool) -> Result<Verdict, Error> {
        let mut question = Question::named(self)?;
        let stated = question.take_answer(answer, is_partial)?;
        let (model, values): (_, Arc<[Value]>) = (&question.model, stated.values[..].into());
        let audit = match stated.is_partial {
            true => setter::check_partial(&question.context, &stated),
            false => setter::check(&question.context, model, &values),
        };
        let breaches = match audit.map_err(|error| question.error(error))? {
            Audit::Sound(found) => {
                return Ok(Verdict::Valid(Solution::new(&self.instance, model, &found)));
            }
            Audit::Unsound(breaches) => breaches,
        };
        let entries = Entries::of(model);
        let explain = |breach: Breach| {
            let shown = Shown::Written(Arc::clone(&values));
            let mut explanation = Explanation::new(&question, shown, &breach.instances);
            explanation.rules.extend(breach.misfit.map(|(unknown, label)| RuleInstance {
                label,
                location: Some(Location::of(&model.unknowns[unknown].place)),
            }));
            if explanation.rules.is_empty() && stated.is_partial && !is_partial {
                let label = "No values of the `find`s are printed like this".into();
                explanation.rules.push(RuleInstance { label, location: None });
            }
            explanation.add_known(&entries, &breach.entries);
            if let Some((entry, value)) = breach.stray {
                explanation.add_entry(&entries, entry, value);
            }
            if is_partial && explanation.entries().next().is_some() {
                // The entries to blame would be lost among the clues of a long reason.
                explanation.sketch.marked_clues.clear();
            }
            explanation
        };
        Ok(Verdict::Invalid(breaches.into_iter().map(explain).collect()))
    }
}
