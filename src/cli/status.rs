//! How a run ends.

use std::process::ExitCode;
use std::{fmt, io};

/// From best to worst: a batch ends with the worst of its instances.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes,
    No,
    Stopped,
    Error,
    Interrupted,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Yes => 0,
            Status::No => 1,
            Status::Error => 2,
            Status::Stopped => 3,
            Status::Interrupted => 130,
        })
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
}

pub type Outcome<T = Status> = Result<T, Failure>;

impl Failure {
    pub fn usage(message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::Usage(message.into(), Some(advice.into()))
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
        }
    }
}

/// What the system says, without its error number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}
