//! Answers as a front end shows them: in words and pictures, as plain text, and as JSON.
//!
//! [`Puzzle::ask`] turns a [`Question`] into [`Report`]s. The `puz` program adds only files, signals
//! and exit statuses to this.
//!
//! ```
//! use puz::report::{Conclusion, Question};
//!
//! let puzzle = puz::Rules::from_text("find x: 1..9\nrule { x > 7 }")?.puzzle(&puz::Input::new())?;
//! let report = puzzle.ask(&Question::Unique).next().expect("there is always a report")?;
//! assert_eq!(report.conclusion(), Conclusion::No);
//! assert!(report.to_plain()?.starts_with("several\n"));
//! assert!(report.to_json().starts_with(r#"{"status":"several","solutions":["#));
//! # Ok::<(), puz::Error>(())
//! ```

mod check;
mod convert;
mod count;
mod details;
mod draft;
mod generate;
mod grade;
mod hint;
mod question;
mod record;
mod request;
mod shards;
mod solve;
mod words;

use std::fmt;

pub use details::{Clues, Details, Entries, Grade, Reason, Rule, Solutions};
pub use hint::Level;
pub use question::{Question, Reports, Target};
pub use record::{Record, Status};
pub use request::Request;
pub use shards::{Shard, ShardSum};

use super::{Difficulty, Error, Picture, Puzzle, Terminal};

/// What a question has to say, or the next part of that.
pub struct Report {
    finding: Box<dyn Finding>,
    conclusion: Conclusion,
    cause: Cause,
    is_last: bool,
}

/// What an answer comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Conclusion {
    /// Solved, counted, unique, valid or done.
    Yes,
    /// No solution, not unique or invalid.
    No,
    /// Stopped before the answer was whole.
    Stopped,
}

/// Why work was stopped.
#[derive(Clone, Copy)]
enum Cause {
    TimeLimit,
    MemoryLimit,
    Interruption,
}

/// One kind of result, in each of its forms.
trait Finding: Send + Sync {
    fn record(&self) -> Option<Record>;

    fn plain(&self, cause: Cause) -> Result<String, Error>;

    fn picture(&self, view: View) -> Result<Picture, Error>;

    /// Lines that come before the picture in a terminal, and are too many for an image.
    fn preface(&self) -> String {
        String::new()
    }

    /// What the plain text leaves unsaid.
    fn aside(&self, _: Cause) -> Option<String> {
        None
    }

    fn is_empty(&self) -> bool {
        false
    }

    fn puzzle(&self) -> Option<&Puzzle> {
        None
    }

    fn difficulty(&self) -> Option<Difficulty> {
        None
    }

    /// Whether the rules' own plain text for it is an answer like any other.
    fn is_answered_in_plain(&self) -> bool {
        false
    }
}

/// What a picture depends on, beyond its finding.
#[derive(Clone, Copy)]
struct View {
    is_image: bool,
    cause: Cause,
}

impl Report {
    fn new(conclusion: Conclusion, finding: impl Finding + 'static) -> Report {
        Report { finding: Box::new(finding), conclusion, cause: Cause::TimeLimit, is_last: true }
    }

    /// For a question that was stopped with nothing to show.
    pub fn stopped() -> Report {
        Report::new(Conclusion::Stopped, NothingFound)
    }

    /// Its words blame any stop on an interruption, and not on the time limit.
    #[must_use]
    pub fn interrupted(self) -> Report {
        Report { cause: Cause::Interruption, ..self }
    }

    /// What the answer comes to.
    pub fn conclusion(&self) -> Conclusion {
        self.conclusion
    }

    /// As [`Report::conclusion`], but where the rules' `output … else` block speaks for a puzzle
    /// with no solution, that is an answer like any other.
    pub fn plain_conclusion(&self) -> Conclusion {
        if self.finding.is_answered_in_plain() { Conclusion::Yes } else { self.conclusion }
    }

    /// Whether it ends the answer. Only lists of solutions and of new puzzles have other reports.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// Whether it holds nothing that was found, as when a question is stopped early.
    pub fn is_empty(&self) -> bool {
        self.finding.is_empty()
    }

    /// The puzzle that it shows unsolved, as that of a new puzzle does.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.finding.puzzle()
    }

    /// The grade of a new puzzle, unless grading it is stopped. It is worked out when first asked for.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.finding.difficulty()
    }

    /// The report as data. The summary of a whole list of solutions has none.
    pub fn record(&self) -> Option<Record> {
        self.finding.record()
    }

    /// The record as a line of JSON, or else nothing.
    pub fn to_json(&self) -> String {
        self.record().map(|record| record.to_json()).unwrap_or_default()
    }

    /// Lines for a script to read. They may hold any text of the puzzle's, control codes included.
    pub fn to_plain(&self) -> Result<String, Error> {
        self.finding.plain(self.cause)
    }

    /// What a person should be told beside the plain text, which has no place for it.
    pub fn aside(&self) -> Option<String> {
        self.finding.aside(self.cause)
    }

    /// Pictures and sentences for a terminal.
    pub fn to_text(&self, terminal: Terminal) -> Result<String, Error> {
        let picture = self.finding.picture(View { is_image: false, cause: self.cause })?;
        Ok(self.finding.preface() + &picture.to_text(terminal))
    }

    /// A picture with its captions, for an image.
    pub fn picture(&self) -> Result<Picture, Error> {
        self.finding.picture(View { is_image: true, cause: self.cause })
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Report").field("conclusion", &self.conclusion).finish_non_exhaustive()
    }
}

impl Conclusion {
    fn yes_if(is_whole: bool) -> Conclusion {
        if is_whole { Conclusion::Yes } else { Conclusion::Stopped }
    }
}

/// The start of a sentence.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Cause::TimeLimit => "Stopped by the time limit",
            Cause::MemoryLimit => "Stopped by the memory limit",
            Cause::Interruption => "Interrupted",
        })
    }
}

struct NothingFound;

impl Finding for NothingFound {
    fn record(&self) -> Option<Record> {
        Status::Stopped.with(Details::Nothing {})
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok("stopped\n".into())
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        Ok(Picture::default().caption(format!("{} before an answer was found.", view.cause)))
    }

    fn is_empty(&self) -> bool {
        true
    }
}

/// An answer that is one word to a script, and one sentence to a person.
struct Remark {
    record: Record,
    sentence: &'static str,
    /// What an image shows above the sentence.
    puzzle: Puzzle,
}

impl Finding for Remark {
    fn record(&self) -> Option<Record> {
        Some(self.record.clone())
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(format!("{}\n", self.record.status()))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let picture = if view.is_image { self.puzzle.picture()? } else { Picture::default() };
        Ok(picture.caption(self.sentence))
    }
}

fn captioned(picture: Picture, lines: impl IntoIterator<Item = String>) -> Picture {
    lines.into_iter().fold(picture, Picture::caption)
}
