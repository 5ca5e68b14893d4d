//! Steps that a person can follow, one at a time, and the grade that they come to.

use std::fmt;
use std::iter::FusedIterator;

use super::phrases::Phrases;
use super::sketch::{Shown, Sketch};
use super::telling::{Teller, told};
use super::{Answer, Explanation, Question};
use crate::api::{Entry, Error, Picture, Puzzle, Solution, Uniqueness, Value, Verdict};
pub use crate::model::Difficulty;
use crate::setter::claims::Stated;
use crate::setter::{self, Argument, Deductions, Note, Step};
use crate::value;

/// An entry's candidates are listed if there are no more than this.
const MOST_CANDIDATES: u64 = 1000;

/// The steps of [`Puzzle::hints`], each found when it is asked for. They end when nothing more is
/// forced, or with an error.
pub struct Hints {
    // Before the question, whose statistics count the engines that have been dropped.
    deductions: Deductions,
    phrases: Phrases,
    question: Question,
    has_failed: bool,
}

/// One step. It settles some entries or crosses out candidates, by some rule instances and by what is
/// known already.
#[derive(Debug, Clone)]
pub struct Hint {
    /// Each entry with its value, or with the list of its candidates.
    deduced: Vec<Entry>,
    narrowed: Vec<Entry>,
    marks: Vec<Entry>,
    reason: Explanation,
    /// The board before it, with the place to look at marked.
    before: Box<Sketch>,
    place: String,
    conclusion: String,
    sentences: Vec<String>,
    technique: Option<String>,
    difficulty: Difficulty,
    is_simplest: bool,
}

/// How hard a puzzle is for a person.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grade(setter::Grade);

impl Puzzle {
    /// The simplest step, then the simplest after that, and so on, from the clues or from an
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
        // In a whole answer `-` is a cell with nothing in it, and in an unfinished one it is open.
        let is_whole =
            |it: &Answer| !it.has_open_marks() && matches!(self.check(it), Ok(Verdict::Valid(_)));
        let stated =
            answer.map(|answer| question.take_answer(answer, !is_whole(answer))).transpose()?;
        let Some(deductions) = question.deductions(stated.as_ref(), &self.uniqueness()?)? else {
            return Ok(None);
        };
        let phrases = Phrases::new(&question, &deductions.entries)?;
        Ok(Some(Hints { deductions, phrases, question, has_failed: false }))
    }

    /// How hard it is, or `None` if it does not have exactly one solution. This is far quicker than
    /// taking all the [`hints`](Puzzle::hints).
    ///
    /// ```
    /// let puzzle = puz::Rules::genre("sudoku")?.read("1.3....2.1..4...")?;
    /// assert_eq!(puzzle.grade()?.expect("it is unique").difficulty(), puz::Difficulty::Easy);
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn grade(&self) -> Result<Option<Grade>, Error> {
        let only @ Uniqueness::Unique(_) = self.uniqueness()? else { return Ok(None) };
        let question = Question::named(self)?;
        let graded =
            question.deductions(None, &only)?.map(|deductions| deductions.grade().map(Grade));
        graded.transpose().map_err(|error| question.error(error))
    }
}

impl Question {
    /// The model that names its instances lacks the implied rules, and may be far slower to search.
    fn deductions(
        &self,
        stated: Option<&Stated>,
        found: &Uniqueness,
    ) -> Result<Option<Deductions>, Error> {
        let only = match found {
            Uniqueness::None => return Ok(None),
            Uniqueness::Unique(only) => {
                Some(Vec::from_iter(only.unknowns.iter().cloned().map(setter::labelled)))
            }
            Uniqueness::Several(..) => None,
        };
        let deductions = Deductions::start(
            &self.context,
            &self.model,
            &self.instance.givens,
            stated,
            only.as_deref(),
        );
        deductions.map_err(|error| self.error(error))
    }
}

impl Grade {
    /// The easiest grade of step that reaches the solution.
    pub fn difficulty(self) -> Difficulty {
        self.0.difficulty
    }

    /// A finer measure: from 1 up to 2 for an easy puzzle, and so on up to 5. Within a grade it rises
    /// with the number of the hardest steps.
    pub fn score(self) -> f64 {
        self.0.score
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

    /// `before` is the board as it was.
    fn hint(&self, step: Step, mut before: Sketch) -> Hint {
        let (Hints { deductions, phrases, question, .. }, model) = (self, &*self.question.model);
        let entries = &deductions.entries;
        let mut rules =
            Vec::from_iter(step.links.iter().flat_map(|link| link.rules.iter().copied()));
        rules.sort_unstable();
        rules.dedup();
        let mut reason =
            Explanation::new(question, Shown::Known(deductions.known[..].into()), &rules);
        let bound = reason.sketch.marked_clues.clone();
        reason.add_clues(question, &step.printed);
        reason
            .add_known(entries, &Vec::from_iter(step.premises.iter().filter_map(|it| it.known())));

        let sketch = &mut reason.sketch;
        sketch.marked_entries = step.follows.iter().map(|note| note.entry()).collect();
        (sketch.marked_clues, sketch.ground_clues) = (Vec::new(), bound);
        for link in &step.links {
            let passing = link.follows.iter().copied().filter(|_| step.supposed.is_some());
            sketch.grounds.extend(told(link).into_iter().chain(passing).map(Note::entry));
            if let Argument::Confined(confinement) = &link.argument {
                sketch.grounds.extend(
                    confinement.candidates.iter().filter_map(|it| deductions.entry_at(it.0)),
                );
            }
        }
        sketch.marks = sketch
            .grounds
            .iter()
            .chain(&sketch.marked_entries)
            .filter_map(|&it| deductions.marks(it))
            .collect();
        before.marked_entries.clone_from(&sketch.marked_entries);
        before.ground_clues.clone_from(&sketch.ground_clues);

        let named = |note: &Note| {
            let entry = &entries[note.entry()];
            let value = match *note {
                Note::Is((_, code)) => entry.value(code),
                Note::Among { left, .. } if left.size() > MOST_CANDIDATES => return None,
                Note::Among { left, .. } => {
                    value::Value::list(left.iter().map(|it| entry.value(Note::code(it))))
                }
            };
            Some(Entry::of_answer(model, entry, value))
        };
        let of_kind = |notes: &[Note], is_settled: bool| {
            Vec::from_iter(
                notes.iter().filter(|it| it.known().is_some() == is_settled).filter_map(named),
            )
        };
        let teller = Teller { model, phrases, deductions };
        Hint {
            deduced: of_kind(&step.follows, true),
            narrowed: of_kind(&step.follows, false),
            marks: of_kind(&step.premises, false),
            reason,
            before: Box::new(before),
            place: teller.place(&step),
            conclusion: teller.conclusion(&step),
            sentences: teller.sentences(&step),
            technique: step.technique,
            difficulty: step.difficulty,
            is_simplest: step.is_simplest,
        }
    }
}

impl Iterator for Hints {
    type Item = Result<Hint, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let before = self.reached();
        let step = if self.has_failed { None } else { self.deductions.step().transpose() }?;
        self.has_failed = step.is_err();
        Some(step.map(|step| self.hint(step, before)).map_err(|error| self.question.error(error)))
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
        self.deduced.iter().map(|entry| (entry.name(), entry.value()))
    }

    /// Those entries, each with its `find` and keys.
    pub fn settled(&self) -> &[Entry] {
        &self.deduced
    }

    /// The entries that only lose candidates, each with those that it has left.
    pub fn narrowed(&self) -> impl Iterator<Item = (&str, Vec<Value>)> {
        lists(&self.narrowed)
    }

    /// The rule instances and the known entries that it rests on. Its picture marks those, and what
    /// follows.
    pub fn reason(&self) -> &Explanation {
        &self.reason
    }

    /// The pencil marks that it rests on too: entries, each with values among which its own is known to be.
    pub fn marks(&self) -> impl Iterator<Item = (&str, Vec<Value>)> {
        lists(&self.marks)
    }

    /// Where to look, in words: `r4c8`.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The board before the step, with the place to look at marked.
    pub fn place_picture(&self) -> Result<Picture, Error> {
        self.before.picture()
    }

    /// The name that the rules give to its argument, if any.
    pub fn technique(&self) -> Option<&str> {
        self.technique.as_deref()
    }

    /// What follows, in words: `r4c8 is 2`.
    pub fn conclusion(&self) -> &str {
        &self.conclusion
    }

    /// Its reasons in order, as sentences about the board.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }

    /// Whether every easier argument was tried first. A later step that is no harder than an earlier one
    /// may have skipped that search.
    pub fn is_simplest(&self) -> bool {
        self.is_simplest
    }

    /// What a person must do to take it.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// What it narrows and the marks that it rests on. Each value is a list of candidates.
    pub(in crate::api) fn pencilled(&self) -> [Vec<Entry>; 2] {
        [self.narrowed.clone(), self.marks.clone()]
    }
}

fn lists(entries: &[Entry]) -> impl Iterator<Item = (&str, Vec<Value>)> {
    entries.iter().map(|entry| (entry.name(), entry.candidates()))
}
