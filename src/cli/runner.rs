//! What surrounds every question: loading rules, reading instances, and reporting on each.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use puz::{ErrorKind, Input, Location, Puzzle, Rules, Terminal};

use super::arguments::{Arguments, Format, Job};
use super::destination::Destination;
use super::progress::Meter;
use super::reply::{Json, Reply, Sink, why_stopped};
use super::status::{Failure, Outcome, Status, reason};
use super::watch::Watched;
use super::{batch, console, interrupt, watch};

pub type Question<'a> = &'a (dyn Fn(&Puzzle, &mut Reply) -> Outcome + Sync);

pub fn run(job: &Job, question: Question) -> Outcome {
    if job.format().is_image() && job.is_batch() {
        let advice = "draw the instances one at a time, or use --format pretty";
        return Err(Failure::usage("a batch does not fit in one image", advice));
    }
    if job.format() == Format::Png && job.output.is_none() && io::stdout().is_terminal() {
        return Err(Failure::usage("a terminal cannot show a PNG file", "add -o picture.png"));
    }
    match job.watch {
        true => watch::repeat(job, |watched| run_once(job, question, watched)),
        false => run_once(job, question, &Watched::default()),
    }
}

/// One run of a job.
pub struct Runner<'a> {
    pub job: &'a Job,
    question: Question<'a>,
    terminal: Terminal,
    pub meter: Meter,
    /// Where the rules have been warned of, so that a batch says each thing once.
    warned: Mutex<HashSet<Option<Location>>>,
}

fn run_once(job: &Job, question: Question, watched: &Watched) -> Outcome {
    let (started, stdout) = (Instant::now(), io::stdout());
    let terminal =
        if job.output.is_none() { console::terminal(&stdout) } else { console::file_terminal() };
    let loaded = interrupt::idle(|| load(job, watched));
    let destination = Destination::open(job.output.as_deref()).map_err(|error| {
        let path = job.output.clone().unwrap_or_default();
        Failure::Usage(format!("cannot write {}: {}", path.display(), reason(&error)), None)
    })?;
    let runner =
        Runner { job, question, terminal, meter: Meter::start(), warned: Mutex::default() };
    let mut sink = Streams { destination, meter: &runner.meter };
    let mut has_results = false;
    let answer_all = || {
        let (rules, input, stream) = loaded?;
        for warning in rules.warnings() {
            sink.remark(warning.report(console::error_terminal()));
        }
        let Some(Stream { name, bytes }) = stream else {
            let read = || if job.is_draft { rules.draft(&input) } else { rules.puzzle(&input) };
            return runner.answer(interrupt::idle(read), started, &mut sink);
        };
        let puzzles = rules.batch(&name, bytes, &input)?;
        has_results = true;
        batch::run(&runner, puzzles, &mut sink)
    };
    let outcome = answer_all().or_else(|failure| runner.fail(failure, &mut sink));
    runner.meter.finish();
    let status = outcome?;
    // A run that has only an error to show leaves an earlier file as it was.
    if status != Status::Error || job.output.is_none() || has_results {
        sink.destination.finish()?;
    }
    Ok(status)
}

impl Runner<'_> {
    /// Asks the question of one instance. Only a failure to write is passed on.
    pub fn answer(
        &self,
        puzzle: Result<Puzzle, puz::Error>,
        started: Instant,
        sink: &mut dyn Sink,
    ) -> Outcome {
        let puzzle = match puzzle {
            Ok(puzzle) => self.with_effort(puzzle, started),
            Err(error) => return self.fail(error.into(), sink),
        };
        puzzle.notes().iter().for_each(|note| sink.remark(note.report(console::error_terminal())));
        let mut reply =
            Reply { format: self.job.format(), terminal: self.terminal, sink, has_begun: false };
        let outcome = match (self.question)(&puzzle, &mut reply) {
            Err(Failure::Puzzle(error)) if error.kind() == ErrorKind::Stopped => reply.stopped(),
            outcome => outcome,
        };
        for warning in puzzle.warnings() {
            let report = warning.report(console::error_terminal());
            if self.warned.lock().is_ok_and(|mut warned| warned.insert(warning.location())) {
                sink.remark(report);
            }
        }
        if self.job.output.is_some() && matches!(outcome, Ok(Status::Stopped | Status::Interrupted))
        {
            sink.remark(format!("{}: the result is partial.\n", why_stopped()));
        }
        if self.job.stats {
            sink.remark(format!(
                "{}total time    {:.1?}\n",
                puzzle.statistics(),
                started.elapsed()
            ));
        }
        if !self.job.is_batch() && !self.job.watch {
            // The program is about to end, and freeing a large model takes time.
            std::mem::forget(puzzle);
        }
        outcome.or_else(|failure| self.fail(failure, sink))
    }

    fn with_effort(&self, mut puzzle: Puzzle, started: Instant) -> Puzzle {
        let job = self.job;
        puzzle = puzzle.with_cancellation(interrupt::flag());
        if let Some(limit) = job.time_limit {
            puzzle = puzzle.with_deadline(started + limit);
        }
        if !job.is_batch() {
            puzzle = puzzle.with_threads(job.thread_count());
            if let Some((part, parts)) = job.shard {
                puzzle = puzzle.with_shard(part, parts);
            }
        }
        if self.meter.is_shown() && !(job.is_batch() && job.thread_count() > 1) {
            let meter = self.meter.clone();
            puzzle = puzzle.with_progress(move |progress| meter.searched(progress));
        }
        puzzle
    }

    /// Reports an error, and leaves a result in its place wherever a script will look for one.
    fn fail(&self, failure: Failure, sink: &mut dyn Sink) -> Outcome {
        if matches!(failure, Failure::Output(_)) {
            return Err(failure);
        }
        sink.remark(console::report(&failure));
        let mut reply =
            Reply { format: self.job.format(), terminal: self.terminal, sink, has_begun: false };
        match reply.format {
            Format::Json => {
                reply.json(Json::status("error").with_text("message", &failure.to_string()))?
            }
            Format::Plain | Format::Pretty if self.job.is_batch() => reply.line("error")?,
            _ => {}
        }
        Ok(Status::Error)
    }
}

/// The text of a batch, which is read as it is needed.
struct Stream {
    name: String,
    bytes: Box<dyn Read + Send>,
}

fn load(job: &Job, watched: &Watched) -> Outcome<(Rules, Input, Option<Stream>)> {
    let linked = job.rules.to_str().map_or(Ok(None), Rules::for_link)?;
    let input_path = match (&linked, &job.input) {
        (Some(_), Some(_)) => {
            return Err(Failure::usage("a link is its own input", "leave out the input file"));
        }
        (Some(_), None) => Some(&job.rules),
        (None, input) => input.as_ref(),
    };
    let rules = linked.map_or_else(|| load_rules(&job.rules), Ok);
    match &rules {
        _ if !job.watch => {}
        Ok(rules) => rules.files().iter().for_each(|file| watched.add(file)),
        Err(error) => error.location().iter().for_each(|at| watched.add(Path::new(&at.file))),
    }
    let rules = rules.map_err(|error| {
        let word = job
            .rules
            .to_str()
            .filter(|_| !is_rules_file(&job.rules) && error.kind() == ErrorKind::Usage);
        match word.and_then(|word| Some((word, Arguments::meant(word)?))) {
            Some((word, meant)) => Failure::usage(
                format!("there is no command or built-in genre called `{word}`"),
                format!("did you mean `{meant}`?"),
            ),
            None => error.into(),
        }
    })?;
    let (mut input, mut stream) = (Input::new(), None);
    match input_path.map(|path| open(path)).transpose()? {
        Some(opened) if job.is_batch() => stream = Some(opened),
        Some(Stream { name, bytes }) => input = Input::from_reader(name, bytes)?,
        None if job.is_batch() => {
            let advice = "name a file, or - for standard input";
            return Err(Failure::usage("--batch needs an input", advice));
        }
        None => {}
    }
    let input = job.set.iter().fold(input, |input, (name, text)| input.set_text(name, text));
    Ok((rules, input, stream))
}

pub fn load_rules(rules: &Path) -> Result<Rules, puz::Error> {
    match rules.to_str() {
        Some(name) if !is_rules_file(rules) => Rules::genre(name),
        _ => Rules::from_file(rules),
    }
}

/// Any other name is a built-in genre's.
fn is_rules_file(rules: &Path) -> bool {
    rules.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("puz"))
        || rules.to_string_lossy().contains(std::path::is_separator)
}

/// A link stands for its own text.
fn open(path: &Path) -> Outcome<Stream> {
    if path == Path::new("-") {
        return Ok(Stream { name: "standard input".into(), bytes: Box::new(io::stdin()) });
    }
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok(Stream { name, bytes: Box::new(file) }),
        Err(_) if !matches!(Rules::for_link(&name), Ok(None)) => {
            Ok(Stream { name: "link".into(), bytes: Box::new(io::Cursor::new(name)) })
        }
        Err(error) => Err(Failure::Usage(format!("cannot read {name}: {}", reason(&error)), None)),
    }
}

/// The program's own output and standard error.
struct Streams<'a> {
    destination: Destination,
    meter: &'a Meter,
}

impl Sink for Streams<'_> {
    fn result(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        self.meter.around(|| self.destination.write(&bytes))
    }

    fn remark(&mut self, text: String) {
        self.meter.around(|| console::remark(&text));
    }
}
