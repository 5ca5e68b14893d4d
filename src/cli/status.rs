//! How a run ends.

use std::process::ExitCode;
use std::{fmt, io};

/// From best to worst: a batch ends with the worst of its instances.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes,
    /// Yes so far, but the pipe closed before the rest of a batch was answered.
    Unanswered,
    No,
    Stopped,
    Error,
    Interrupted,
    Terminated,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Status::Yes => 0,
            Status::No => 1,
            Status::Error => 2,
            Status::Stopped => 3,
            Status::Interrupted => 130,
            Status::Unanswered => 141,
            Status::Terminated => 143,
        }
    }

    pub fn is_stop(self) -> bool {
        matches!(self, Status::Stopped | Status::Interrupted | Status::Terminated)
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        status.code().into()
    }
}

/// Why a question got no answer.
#[derive(Debug)]
pub enum Failure {
    Puzzle(puz::Error),
    /// A message, and advice if there is any.
    Usage(String, Option<String>),
    /// The result could not be written.
    Output(io::Error),
    /// The reader of a pipe has seen all they want. The run has this status so far.
    Closed(Status),
}

pub type Outcome<T = Status> = Result<T, Failure>;

impl Failure {
    pub fn usage(message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::Usage(message.into(), Some(advice.into()))
    }

    /// Whether nothing more can be written.
    pub fn is_of_output(&self) -> bool {
        matches!(self, Self::Output(_) | Self::Closed(_))
    }
}

impl From<puz::Error> for Failure {
    fn from(error: puz::Error) -> Self {
        Self::Puzzle(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Puzzle(error) => error.fmt(f),
            Self::Usage(message, _) => f.write_str(message),
            Self::Output(error) => write!(f, "cannot write the result: {}", reason(error)),
            Self::Closed(_) => f.write_str("the pipe is closed"),
        }
    }
}

/// What the system says, without its error number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}
