//! The answers to a batch, which follow one another in one text with nothing between them.

use std::sync::Arc;

use super::{Answer, Question, Verdict};
use crate::api::{Error, ErrorKind, Puzzle};
use crate::diagnostic::{Diagnostic, Kind, Source};
use crate::formats::printed::{Forms, answer_ends, starts_answer};

/// Where `output` cannot say how many lines it prints, an answer is looked for among so many.
const MOST_LINES_TRIED: usize = 64;

/// A text that holds an answer for each puzzle of a batch, in order.
///
/// ```
/// use puz::{Answer, Rules, Verdict};
///
/// let rules = Rules::from_text("given n: 1..\nfind x: 1..9\nrule { x * x == n }")?;
/// let mut answers = Answer::from_text("2\n4\n")?.for_each_puzzle();
/// for (n, is_right) in [("4", true), ("9", false)] {
///     let puzzle = rules.read(n)?;
///     let verdict = puzzle.check(&answers.next_for(&puzzle, false)?)?;
///     assert_eq!(matches!(verdict, Verdict::Valid(_)), is_right);
/// }
/// answers.finish()?;
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Answers {
    source: Arc<Source>,
    /// The offset and the line of what is not used up.
    next: (usize, usize),
    /// Whether it is unknown where the next answer starts.
    is_lost: bool,
}

impl Answer {
    /// Takes this text for the answers to a batch.
    pub fn for_each_puzzle(self) -> Answers {
        Answers { next: (0, self.0.first_line), source: self.0, is_lost: false }
    }
}

impl Answers {
    /// The next answer. Only its puzzle can tell where it ends. If it `is_partial`, blanks are open.
    pub fn next_for(&mut self, puzzle: &Puzzle, is_partial: bool) -> Result<Answer, Error> {
        self.reach_next()?;
        let (end, answer) = self.find(puzzle, is_partial).inspect_err(|_| self.skip())?;
        self.advance(end);
        Ok(answer)
    }

    /// Passes over the answer to a puzzle that could not be read.
    pub fn skip(&mut self) {
        if self.reach_next().is_ok() {
            match answer_ends(self.rest(), 0).evident {
                Some(end) => self.advance(end),
                None => self.is_lost = true,
            }
        }
    }

    /// It is an error if answers are left over.
    pub fn finish(mut self) -> Result<(), Error> {
        match self.reach_next() {
            Ok(()) => Err(self.error("there are more answers than puzzles", "left over")),
            Err(_) => Ok(()),
        }
    }

    fn reach_next(&mut self) -> Result<(), Error> {
        let gap = self.rest().split_inclusive('\n').take_while(|line| !starts_answer(line));
        self.advance(gap.map(str::len).sum());
        if self.is_lost {
            let error = self.error("it is not known where this answer starts", "after this one");
            return Err(error.help("mend the error above, or put an empty line after each answer"));
        }
        match self.rest().is_empty() {
            true => Err(self.error("there are fewer answers than puzzles", "they end here")),
            false => Ok(()),
        }
    }

    /// Where the next answer ends, and the answer.
    fn find(&self, puzzle: &Puzzle, is_partial: bool) -> Result<(usize, Answer), Error> {
        let question = Question::named(puzzle)?;
        let templates = question.instance.print(|printer| printer.templates(&question.model))?;
        let height = Forms::new(&question.model, templates).height();
        let ends = answer_ends(self.rest(), height.map_or(MOST_LINES_TRIED, |it| it.0));
        // Text that also reads as the `find`s in order is, in a batch, what the rules print.
        let read = |end: usize| {
            let mut answers = ["", "plain\n"].into_iter().map(|lead| self.after(lead, end));
            Some((end, answers.find(|it| question.read_answer(it, is_partial).is_ok())?))
        };
        let unread = |end: usize| (end, self.after("", end));
        if let Some(found) = ends.evident.and_then(read) {
            return Ok(found);
        }
        let denial = puzzle.denial()?;
        let as_long = answer_ends(self.rest(), denial.lines().count()).of_lines.pop();
        if let Some(found) = as_long.map(unread).filter(|it| it.1.has_words_of(&denial)) {
            return Ok(found);
        }
        let mut readable = ends.of_lines.iter().rev().copied().filter_map(read);
        let Some(longest) = readable.next() else {
            let whole = height.and(ends.of_lines.last()).or(ends.of_lines.first());
            return Ok(unread(ends.evident.or(whole.copied()).unwrap_or(self.rest().len())));
        };
        if height.is_some_and(|(_, is_fixed)| is_fixed) {
            return Ok(longest);
        }
        // The first lines of the next answer may read as the last of this one.
        for found in std::iter::once(longest.clone()).chain(readable) {
            match puzzle.judge(&found.1, is_partial) {
                Ok(Verdict::Valid(_)) => return Ok(found),
                Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
                _ => {}
            }
        }
        Ok(longest)
    }

    fn rest(&self) -> &str {
        &self.source.text[self.next.0..]
    }

    /// The text up to `end`, below any line that says what form it is in.
    fn after(&self, lead: &str, end: usize) -> Answer {
        let (name, text) = (self.source.name.clone(), format!("{lead}{}", &self.rest()[..end]));
        let first_line = self.next.1.saturating_sub(lead.lines().count());
        Answer(Arc::new(Source { name, text, first_line }))
    }

    fn advance(&mut self, length: usize) {
        let lines = self.rest()[..length].matches('\n').count();
        self.next = (self.next.0 + length, self.next.1 + lines);
    }

    fn error(&self, message: &str, label: &str) -> Error {
        let line = self.rest().lines().next().unwrap_or(self.rest());
        Error::new(Diagnostic::new(Kind::Input, message).label(self.source.place_of(line), label))
    }
}
