//! Whether a batch starts with its number of instances, as a contest's input does.
//!
//! A lone integer could also start the first instance. Both readings are tried on the lines that
//! have come, and it is a count only if it fails as data.

use super::{Attempt, Progress};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::formats::Reader;
use crate::formats::lexicon::{Lexicon, integer};
use crate::formats::text::format::Header;
use crate::formats::text::lines::Text;
use crate::formats::text::title;

/// So many instances settle it.
const MOST_TRIED: usize = 32;

/// How far one reading gets.
struct Trial {
    instances: usize,
    has_failed: bool,
    /// Whether it used all the lines that have come.
    is_at_end: bool,
}

/// The count that the next line must hold.
pub fn stated(mut text: Text) -> Result<usize> {
    text.skip_void(&Lexicon::plain());
    let line = text.current().unwrap_or(text.end());
    let count = integer(line.trim().trim_end_matches([',', ';'])).and_then(|it| it.try_into().ok());
    count.ok_or_else(|| text.error(line, "the input must start with its number of cases", "here"))
}

/// Whether the first line is a count, and a warning if it could as well be one.
pub fn decide(reader: &Reader, mut text: Text, is_exhausted: bool) -> (bool, Option<Diagnostic>) {
    let (format, ran_out) = (&reader.format, &text.lines.ran_out);
    let (start, was_short) = (text, ran_out.get());
    title::skip(format, &mut text);
    let count = stated(text).ok().filter(|&count| count > 0);
    let Some((count, line)) = count.zip(text.current()) else {
        ran_out.set(was_short);
        return (false, None);
    };
    if format.header > 1 && format.header_at(&text, text.next + 1) == Header::Present {
        return (true, None);
    }
    let was_short = ran_out.take();
    let [data, counted] = [false, true].map(|it| trial(reader, start, it, is_exhausted));
    ran_out.set(was_short);
    let is_exact = counted.instances == count && counted.is_at_end;
    if !data.has_failed {
        let message = "the first line is read as data, though it could be the number of cases";
        let warning = Diagnostic::new(Kind::Warning, message)
            .label(text.source.place_of(line), format!("{count} would follow"))
            .help("if it is, add `--cases`");
        return (false, is_exact.then_some(warning));
    }
    // Where an instance is one number, a bad first one is likelier than a wrong count.
    let is_long = counted.instances == MOST_TRIED && count >= MOST_TRIED;
    if format.givens.len() == 1 && format.header == 1 {
        return (is_exact || (is_long && data.instances == 0), None);
    }
    if counted.instances == 0 && !counted.has_failed {
        ran_out.set(true);
    }
    let gets_further = counted.instances > data.instances || is_exact;
    (counted.instances <= count && gets_further, None)
}

fn trial(reader: &Reader, text: Text, is_counted: bool, is_exhausted: bool) -> Trial {
    let progress = Progress { is_counted, ..Progress::default() };
    let mut attempt = Attempt { reader, text, progress, queue: Vec::new() };
    let mut trial = Trial { instances: 0, has_failed: false, is_at_end: false };
    while trial.instances < MOST_TRIED && !trial.is_at_end && !trial.has_failed {
        let outcome = attempt.read();
        // An error that points at some text stands, whatever may yet come.
        let error = outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
        let is_sure =
            error.and_then(|it| it.labels.first()).is_some_and(|it| !it.place.text().is_empty());
        if text.lines.ran_out.take() && !is_exhausted && !is_sure {
            break;
        }
        let Some(outcome) = outcome else { break };
        trial.has_failed = outcome.is_err();
        trial.instances += usize::from(outcome.is_ok());
        attempt.progress.instances += 1;
        trial.is_at_end = outcome.is_ok() && attempt.text.next >= text.lines.spans.len();
    }
    trial
}
