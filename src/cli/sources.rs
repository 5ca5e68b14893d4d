//! Opening what a job reads: its rules, its input and an answer.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use puz::{Answer, ErrorKind, Input, Rules};

use super::arguments::{Arguments, Job};
use super::status::{Failure, Outcome, reason};
use super::watchdog::Watchdog;
use super::{destination, format};

/// How far into an input to look for a sign of its genre.
const MOST_LINES_BEFORE_A_GENRE: usize = 200;
const LONGEST_LINE: u64 = 1 << 20;

pub struct Sources {
    pub rules: Rules,
    pub input: Input,
    /// The text of a batch, which is read as it is needed.
    pub batch: Option<Stream>,
    pub answer: Option<Answer>,
}

pub struct Stream {
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
}

/// `note` is told of the rules files, as far as they are known.
pub fn load(job: &Job, watchdog: &Arc<Watchdog>, note: &dyn Fn(&Path)) -> Outcome<Sources> {
    let linked = job.rules.to_str().map_or(Ok(None), Rules::for_link)?;
    let (linked, opened) = match linked {
        None if job.input.is_none() => open_without_rules(&job.rules, watchdog)?.unzip(),
        linked => (linked, None),
    };
    let input_path = match (&linked, &job.input) {
        (Some(_), Some(_)) => {
            return Err(Failure::usage("a link is its own input", "leave out the input file"));
        }
        (Some(_), None) => Some(&job.rules),
        (None, input) => input.as_ref(),
    };
    if is_rules_file(&job.rules) {
        watchdog.before_reading(&job.rules);
    }
    let rules =
        linked.map_or_else(|| watchdog.guard(Instant::now(), || load_rules(&job.rules)), Ok);
    let rules = rules.map_err(|error| {
        if job.watch {
            error.location().iter().for_each(|at| note(Path::new(&at.file)));
        }
        misspelling(job, &error).unwrap_or(error.into())
    })?;
    rules.files().for_each(note);
    if let Some(output) = &job.output {
        destination::refuse_overwriting(output, rules.files())?;
    }
    let (mut input, mut batch) = (Input::new(), None);
    let opened = opened.map(Ok).or_else(|| input_path.map(|path| open(path, watchdog)));
    match opened.transpose()? {
        Some(opened) if job.is_batch() => batch = Some(opened),
        Some(Stream { name, bytes }) => input = Input::from_reader(name, bytes)?,
        None if job.is_batch() => {
            let advice = "name a file, or - for standard input";
            return Err(Failure::usage("--batch needs an input", advice));
        }
        None => {}
    }
    let input = job.set.iter().fold(input, |input, (name, text)| input.set_text(name, text));
    let answer = job.answer.as_deref().map(|path| open(path, watchdog)).transpose()?;
    let answer = answer.map(|Stream { name, bytes }| Answer::from_reader(name, bytes));
    Ok(Sources { rules, input, batch, answer: answer.transpose()? })
}

pub fn load_rules(rules: &Path) -> Result<Rules, puz::Error> {
    match rules.to_str() {
        Some(name) if !is_rules_file(rules) => Rules::genre(name),
        _ => Rules::from_file(rules),
    }
}

/// Any other name is a built-in genre's.
pub fn is_rules_file(rules: &Path) -> bool {
    format::ending(rules) == "puz" || rules.to_string_lossy().contains(std::path::is_separator)
}

fn misspelling(job: &Job, error: &puz::Error) -> Option<Failure> {
    let is_unknown = !is_rules_file(&job.rules) && error.kind() == ErrorKind::Usage;
    let word = job.rules.to_str().filter(|_| is_unknown)?;
    Some(Failure::usage(
        format!("there is no command or built-in genre called `{word}`"),
        format!("did you mean `{}`?", Arguments::meant(word)?),
    ))
}

/// An input that stands where the rules would, if its start names a built-in genre as a link does.
fn open_without_rules(path: &Path, watchdog: &Arc<Watchdog>) -> Outcome<Option<(Rules, Stream)>> {
    let is_input = path == Path::new("-") || (path.is_file() && format::ending(path) != "puz");
    if !is_input || path.to_str().is_some_and(|name| Rules::genre(name).is_ok()) {
        return Ok(None);
    }
    let Stream { name, bytes } = open(path, watchdog)?;
    let (mut rest, mut head) = (BufReader::new(bytes), Vec::new());
    // A program may wait for an answer after one line, so no more is read than it takes to tell.
    for _ in 0..MOST_LINES_BEFORE_A_GENRE {
        let read = rest.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut head);
        if !matches!(read, Ok(1..)) {
            break;
        }
        let text = String::from_utf8_lossy(&head);
        let text = text
            .trim_start_matches(|sign: char| sign.is_whitespace() || "\u{feff}[".contains(sign));
        let last = text.lines().next_back().unwrap_or_default();
        if let Some(rules) =
            Rules::for_link(text)?.map_or_else(|| Rules::for_link(last), |it| Ok(Some(it)))?
        {
            return Ok(Some((
                rules,
                Stream { name, bytes: Box::new(io::Cursor::new(head).chain(rest)) },
            )));
        }
    }
    let advice = format!("name the rules first: `puz GENRE {}`", path.display());
    match is_rules_file(path) {
        true => Ok(None),
        false => Err(Failure::usage(format!("{name} does not say which genre it is"), advice)),
    }
}

/// A link stands for its own text.
fn open(path: &Path, watchdog: &Arc<Watchdog>) -> Outcome<Stream> {
    if path == Path::new("-") {
        return Ok(Stream { name: "standard input".into(), bytes: Box::new(watchdog.stdin()) });
    }
    let name = path.display().to_string();
    watchdog.before_reading(path);
    match File::open(path) {
        Ok(file) => Ok(Stream { name, bytes: Box::new(file) }),
        Err(_) if !matches!(Rules::for_link(&name), Ok(None)) => {
            Ok(Stream { name: "link".into(), bytes: Box::new(io::Cursor::new(name)) })
        }
        Err(error) => Err(Failure::Usage(format!("cannot read {name}: {}", reason(&error)), None)),
    }
}
