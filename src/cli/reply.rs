//! What a question writes about one instance, in the format that was asked for.

use std::fmt::{Display, Write};
use std::io;

use puz::{Picture, Solution, Terminal};

use super::arguments::Format;
use super::status::{Outcome, Status};
use super::{console, interrupt};

/// Takes results, and remarks for standard error.
pub trait Sink {
    fn result(&mut self, bytes: Vec<u8>) -> io::Result<()>;
    fn remark(&mut self, text: String);
}

pub struct Reply<'a> {
    pub format: Format,
    pub terminal: Terminal,
    pub sink: &'a mut dyn Sink,
    /// Whether a picture has been shown, so that the next needs a line to set it apart.
    pub has_begun: bool,
}

impl Reply<'_> {
    /// Text that already ends its lines. It may be a stranger's, so it loses its control codes.
    pub fn text(&mut self, text: String) -> Outcome<()> {
        Ok(self.sink.result(console::harmless(text).into_bytes())?)
    }

    pub fn line(&mut self, line: impl Display) -> Outcome<()> {
        self.text(format!("{line}\n"))
    }

    pub fn json(&mut self, object: Json) -> Outcome<()> {
        // JSON lets a string hold the control codes above 127 as they are.
        let mut line = String::with_capacity(object.0.len() + 2);
        for character in object.into_text().chars() {
            match character.is_control() {
                true => line += &format!("\\u{:04x}", u32::from(character)),
                false => line.push(character),
            }
        }
        self.text(line + "\n")
    }

    /// For `pretty`, `svg` and `png`.
    pub fn picture(&mut self, picture: &Picture) -> Outcome<()> {
        match self.format {
            Format::Svg => self.text(picture.to_svg()),
            Format::Png => Ok(self.sink.result(png(picture)?)?),
            _ => {
                let gap = if std::mem::replace(&mut self.has_begun, true) { "\n" } else { "" };
                Ok(self
                    .sink
                    .result((gap.to_string() + &picture.to_text(self.terminal)).into_bytes())?)
            }
        }
    }

    /// A line for standard error.
    pub fn remark(&mut self, line: impl Display) {
        self.sink.remark(console::harmless(format!("{line}\n")));
    }

    /// The reply to a question that was stopped with nothing to show.
    pub fn stopped(&mut self) -> Outcome {
        match self.format {
            Format::Json => self.json(Json::status("stopped"))?,
            Format::Plain => self.line("stopped")?,
            _ => self.picture(
                &Picture::default()
                    .caption(format!("{} before an answer was found.", why_stopped())),
            )?,
        }
        Ok(stopped_status())
    }
}

/// One line of `--format json`.
pub struct Json(String);

impl Json {
    pub fn status(status: &str) -> Self {
        Self(format!("{{\"status\":\"{status}\""))
    }

    /// `value` prints as JSON.
    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        let _ = write!(self.0, ",\"{key}\":{value}");
        self
    }

    pub fn into_text(self) -> String {
        self.0 + "}"
    }

    pub fn with_text(self, key: &str, text: &str) -> Self {
        self.with(key, serde_json::Value::from(text))
    }

    /// The solutions, and the objective that they share.
    pub fn with_solutions(self, solutions: &[Solution]) -> Self {
        let objects: Vec<String> = solutions.iter().map(Solution::to_json).collect();
        let json = self.with("solutions", format_args!("[{}]", objects.join(",")));
        match solutions.first().and_then(Solution::objective) {
            Some(objective) => json.with("objective", objective),
            None => json,
        }
    }
}

pub fn stopped_status() -> Status {
    if interrupt::is_raised() { Status::Interrupted } else { Status::Stopped }
}

/// The start of a sentence.
pub fn why_stopped() -> &'static str {
    if interrupt::should_stop() { "Interrupted" } else { "Stopped by the time limit" }
}

#[cfg(feature = "png")]
fn png(picture: &Picture) -> Outcome<Vec<u8>> {
    Ok(picture.to_png()?)
}

#[cfg(not(feature = "png"))]
fn png(_: &Picture) -> Outcome<Vec<u8>> {
    let advice = "use --format svg, or build it with the `png` feature";
    Err(super::status::Failure::usage("this build of puz cannot write PNG", advice))
}
