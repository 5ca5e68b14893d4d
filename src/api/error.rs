//! Errors and warnings.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme};
use serde::Serialize;

use super::{Candidates, Explanation, Problem, Solution, SpareClues, Terminal};
use crate::diagnostic::{Diagnostic, Kind, Place, Span};
use crate::solve::{Shortage, Stop};

/// Why rules could not be loaded, givens read, or a question answered.
///
/// It prints as one line. [`Error::report`] also shows the place in the text, and advice.
///
/// ```
/// let error = puz::Rules::from_text("find x: 1..9\nrule { y > 2 }").unwrap_err();
/// assert_eq!(error.kind(), puz::ErrorKind::Rules);
/// assert_eq!(error.location().map(|at| (at.line, at.column)), Some((2, 8)));
/// ```
#[derive(Clone)]
pub struct Error {
    pub(super) diagnostic: Diagnostic,
    partial: Option<Box<Partial>>,
}

/// Whose fault an [`Error`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules are wrong.
    Rules,
    /// The givens are wrong.
    Input,
    /// The request is wrong: a file that cannot be read, an unknown genre, a question that these
    /// rules cannot answer.
    Usage,
    /// The puzzle passes a stated limit on size or memory. If a search passed the limit on memory,
    /// [`Error::partial`] has what was found.
    TooLarge,
    /// The time ran out, or the work was cancelled. [`Error::partial`] has what was found.
    Stopped,
    /// A bug in this library.
    Internal,
}

/// What a question had found when it was stopped. It comes inside an error so that it cannot be
/// taken for the whole answer.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Partial {
    /// There are at least so many solutions.
    pub count: u64,
    /// The first solution found or, with an objective, the best so far.
    pub solution: Option<Solution>,
    /// Values that are possible. There may be more.
    pub candidates: Option<Candidates>,
    /// Rule instances that cannot hold together. Some may not be needed for that.
    pub contradiction: Option<Explanation>,
    /// Clues that can each go alone. There may be more, and none are known to go together.
    pub spare_clues: Option<SpareClues>,
    /// Why no new puzzle had been made yet, as in "no hard puzzle was found; the nearest was easy".
    pub shortfall: Option<String>,
}

/// A range of a text.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The name of the text, which for a file is its path.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The line on which it ends.
    pub end_line: usize,
    /// The column just after it.
    pub end_column: usize,
}

/// Something worth telling a user that is not an error: a likely mistake, or a guess that was made.
#[derive(Clone)]
pub struct Notice(pub(super) Diagnostic);

impl Error {
    pub(super) fn usage(message: impl Into<String>) -> Self {
        Self::new(Diagnostic::new(Kind::Usage, message))
    }

    // Not `From`, which would put a private type in the public interface.
    pub(super) fn new(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, partial: None }
    }

    pub(super) fn stopped(count: u64, solution: Option<Solution>) -> Self {
        Self::stopped_with(Partial { count, solution, ..Partial::default() })
    }

    pub(super) fn stopped_with(partial: Partial) -> Self {
        Self { partial: Some(Box::new(partial)), ..Self::interrupted() }
    }

    /// For work that was stopped before it could find anything.
    pub(super) fn interrupted() -> Self {
        Self::new(Diagnostic::new(Kind::Stopped, "stopped before the answer was complete"))
    }

    /// Work that stopped for want of memory was too large.
    pub(super) fn under(self, stop: &Stop) -> Self {
        let (message, help) = match stop.shortage().filter(|_| self.kind() == ErrorKind::Stopped) {
            None => return self,
            Some(Shortage::Limit(limit)) => (
                format!("the puzzle passes the memory limit of {}", bytes_text(limit)),
                "raise the limit with `--memory-limit`, or in a program with `Puzzle::with_memory_limit`",
            ),
            Some(Shortage::System(limit)) => (
                format!(
                    "the system has no more memory to give, short of the memory limit of {}",
                    bytes_text(limit)
                ),
                "allow the process more (see `ulimit -v`); a lower `--memory-limit` makes a long search use less",
            ),
        };
        Self { diagnostic: Diagnostic::new(Kind::Limit, message).help(help), ..self }
    }

    pub(super) fn internal(fault: impl fmt::Display) -> Self {
        Self::new(Diagnostic::new(Kind::Internal, format!("internal error: {fault}")))
            .help("this is a bug in puz; please report it, with the rules and the input")
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        match self.diagnostic.kind {
            Kind::Rules => ErrorKind::Rules,
            Kind::Input => ErrorKind::Input,
            Kind::Usage => ErrorKind::Usage,
            Kind::Limit => ErrorKind::TooLarge,
            Kind::Stopped => ErrorKind::Stopped,
            Kind::Internal | Kind::Warning | Kind::Note => ErrorKind::Internal,
        }
    }

    /// The main place that it points at.
    pub fn location(&self) -> Option<Location> {
        location(&self.diagnostic)
    }

    /// Each thing that is wrong, with its ranges, labels and help. There is at least one.
    pub fn problems(&self) -> Vec<Problem> {
        self.diagnostic.all().iter().map(Problem::of).collect()
    }

    /// Every error that the same run found, this one among them, in the order of the text.
    ///
    /// ```
    /// let error = puz::Rules::from_text("find x 1..9\nrule { x > y }").unwrap_err();
    /// let lines: Vec<_> = error.all().iter().map(|each| each.location().unwrap().line).collect();
    /// assert_eq!(lines, [1, 2]);
    /// ```
    pub fn all(&self) -> Vec<Error> {
        let alone = |diagnostic| Self { diagnostic, partial: self.partial.clone() };
        self.diagnostic.all().into_iter().map(alone).collect()
    }

    /// What had been found, if a search was stopped or ran out of memory.
    pub fn partial(&self) -> Option<&Partial> {
        self.partial.as_deref()
    }

    /// The message, the lines that it points at and any advice, for a person to read.
    pub fn report(&self, terminal: Terminal) -> String {
        report(&self.diagnostic, terminal)
    }
}

impl Notice {
    /// The main place that it points at.
    pub fn location(&self) -> Option<Location> {
        location(&self.0)
    }

    /// The message, the lines that it points at and any advice, for a person to read.
    pub fn report(&self, terminal: Terminal) -> String {
        report(&self.0, terminal)
    }
}

/// In the largest unit that gives a whole number.
fn bytes_text(bytes: usize) -> String {
    let units = [
        (1 << 30, "GiB"),
        (1_000_000_000, "GB"),
        (1 << 20, "MiB"),
        (1_000_000, "MB"),
        (1 << 10, "KiB"),
    ];
    let unit = units.into_iter().find(|&(size, _)| bytes >= size && bytes.is_multiple_of(size));
    let (size, name) = unit.unwrap_or((1, "bytes"));
    format!("{} {name}", bytes / size)
}

fn location(diagnostic: &Diagnostic) -> Option<Location> {
    Some(Location::of(&diagnostic.labels.first()?.place))
}

impl Location {
    pub(super) fn of(place: &Place) -> Location {
        let (line, column) = place.line_and_column();
        let end = place.source.at(Span { start: place.span.end, ..place.span });
        let (end_line, end_column) = end.line_and_column();
        Location { file: place.source.name.clone(), line, column, end_line, end_column }
    }
}

pub(super) fn report(diagnostic: &Diagnostic, terminal: Terminal) -> String {
    let theme = match terminal.0.has_colour {
        true => GraphicalTheme::unicode(),
        false => GraphicalTheme::unicode_nocolor(),
    };
    let handler = GraphicalReportHandler::new_themed(theme).with_width(terminal.0.width.max(40));
    let mut report = String::new();
    if handler.with_break_words(false).render_report(&mut report, diagnostic).is_err() {
        report = diagnostic.to_string();
    }
    report.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

/// The whole report, since this is what `unwrap` and `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}\n{}", self.kind(), self.report(Terminal::new()))
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Notice").field(&self.0.message).finish()
    }
}
