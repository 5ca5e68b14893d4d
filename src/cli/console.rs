//! What the terminal can show, and messages on standard error.

use std::io::{self, Write};
use std::panic::PanicHookInfo;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use puz::Terminal;

use super::status::{Failure, Outcome, Status};

/// Text that goes to a file or a pipe is never cut to fit, but this decides its layout.
const WIDTH_WITHOUT_TERMINAL: usize = 160;

/// How to draw in a file.
pub fn file_terminal() -> Terminal {
    Terminal::new().width(WIDTH_WITHOUT_TERMINAL)
}

/// How to draw on standard output or standard error.
pub fn terminal(stream: &impl RawStream) -> Terminal {
    let measured = stream.is_terminal().then(terminal_size::terminal_size).flatten();
    let width = measured.map_or(WIDTH_WITHOUT_TERMINAL, |(width, _)| width.0.into());
    Terminal::new().colour(AutoStream::choice(stream) != ColorChoice::Never).width(width)
}

pub fn error_terminal() -> Terminal {
    terminal(&io::stderr())
}

/// Writes on standard error. If that is closed there is nobody to tell.
pub fn remark(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The text without any control code but line breaks and tabs.
pub fn harmless(text: String) -> String {
    let is_harmful = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
    if text.contains(is_harmful) {
        text.replace("\r\n", "\n").replace(is_harmful, "\u{fffd}")
    } else {
        text
    }
}

/// Writes all that a command has to say. It has its status even if nobody reads that.
pub fn print(text: String, status: Status) -> Outcome {
    match io::stdout().write_all(harmless(text).as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

/// Reports the failure that ended a run.
pub fn conclude(failure: Failure) -> Status {
    if let Failure::Closed(status) = failure {
        return status;
    }
    remark(&report(&failure));
    Status::Error
}

pub fn report(failure: &Failure) -> String {
    match failure {
        Failure::Puzzle(error) => {
            let reports = error.all().into_iter().map(|each| each.report(error_terminal()));
            reports.collect::<Vec<_>>().join("\n")
        }
        Failure::Usage(_, advice) => plain_report(&failure.to_string(), advice.as_deref()),
        Failure::Output(_) | Failure::Closed(_) => plain_report(&failure.to_string(), None),
    }
}

pub fn internal_error(fault: &PanicHookInfo) -> String {
    let place =
        fault.location().map_or(String::new(), |at| format!(" ({}:{})", at.file(), at.line()));
    let message = format!("internal error: {}{place}", fault.payload_as_str().unwrap_or("unknown"));
    plain_report(
        &message,
        Some("this is a bug in puz; please report it, with the rules and the input"),
    )
}

/// In the shape of the library's reports.
fn plain_report(message: &str, advice: Option<&str>) -> String {
    let advice = advice.map_or(String::new(), |advice| format!("  help: {advice}\n"));
    harmless(format!("  × {message}\n{advice}"))
}
