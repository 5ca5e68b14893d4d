//! One run of a job: it loads the sources, asks about each instance, and ends the output.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use puz::report::{Question, Target};
use puz::{Answer, ErrorKind, Location, Puzzle};

use super::arguments::Job;
use super::format::Format;
use super::output::Output;
use super::reply::{Reply, Sink};
use super::sources::{self, Sources, Stream};
use super::status::{Failure, Outcome, Status};
use super::watchdog::Watchdog;
use super::{batch, console, signals, watch};

/// Gives the question for an instance, with the job's answer if it has one.
pub type Ask<'a> = &'a (dyn Fn(Option<Answer>) -> Question + Sync);

/// A puzzle, with the answer that the question is about.
pub type Case = Result<(Puzzle, Option<Answer>), puz::Error>;

pub fn run(job: &Job, ask: Ask) -> Outcome {
    job.check()?;
    match job.watch {
        true => watch::repeat(job, |note| run_once(job, ask, note)),
        false => run_once(job, ask, &|_| {}),
    }
}

pub struct Runner<'a> {
    pub job: &'a Job,
    pub watchdog: &'a Arc<Watchdog>,
    ask: Ask<'a>,
    /// Where the rules have been warned of, so that a batch says each thing once.
    warned: Mutex<HashSet<Option<Location>>>,
}

/// The program's own output and standard error.
pub struct Streams<'a> {
    job: &'a Job,
    watchdog: &'a Arc<Watchdog>,
}

fn run_once(job: &Job, ask: Ask, note: &dyn Fn(&Path)) -> Outcome {
    let started = Instant::now();
    let watchdog = &Watchdog::new(Output::open(
        job,
        (job.answer.is_none() || job.is_draft).then(|| ask(None)),
    )?);
    let (output, mut streams) = (&watchdog.output, Streams { job, watchdog });
    if let Some(limit) = job.time_limit.filter(|_| !job.is_batch() && !job.watch) {
        watchdog.end_at(started + limit, Status::Stopped);
    }
    let has_threads = job.watch || job.thread_count() > 1 || output.meter.is_shown();
    if has_threads || job.output.is_some() || job.format().is_image() {
        watchdog.start();
    }
    let mut answer_all = || {
        let Sources { rules, input, batch, answer } =
            watchdog.idle(|| sources::load(job, watchdog, note))?;
        for warning in rules.warnings() {
            streams.remark(warning.report(console::error_terminal()));
        }
        let runner = Runner { job, watchdog, ask, warned: Mutex::default() };
        if let Some(Stream { name, bytes }) = batch {
            let puzzles = rules.batch(&name, bytes, &input)?;
            let puzzles = if job.cases { puzzles.with_leading_count() } else { puzzles };
            return batch::run(&runner, runner.with_answers(puzzles, answer), &mut streams);
        }
        let read = || match output.question {
            _ if job.is_draft
                && let Some(answer) = &answer =>
            {
                rules.draft_for(&input, answer)
            }
            _ if job.is_draft => rules.draft(&input),
            Some(Question::Convert(Target::Json | Target::Puzzlink)) => rules.copy(&input),
            _ => rules.puzzle(&input),
        };
        let puzzle = watchdog.idle(|| watchdog.guard(started, read));
        runner.answer(puzzle.map(|puzzle| (puzzle, answer)), started, &mut streams)
    };
    let outcome =
        answer_all().or_else(|failure| output.writer.fail(failure, job.is_batch(), &mut streams));
    output.meter.finish();
    let mut written = output.lock();
    outcome.inspect_err(|_| written.discard())?;
    let least = signals::received().filter(|_| job.is_batch()).unwrap_or(Status::Yes);
    let (status, remarks) = output.finish(&mut written, least)?;
    console::remark(&remarks);
    if written.is_closed { Err(Failure::Closed(status)) } else { Ok(status) }
}

impl Runner<'_> {
    /// Asks the question of one instance. Only a failure to write is passed on.
    pub fn answer(&self, case: Case, started: Instant, sink: &mut dyn Sink) -> Outcome<()> {
        let (job, writer) = (self.job, &self.watchdog.output.writer);
        let (puzzle, question) = match case {
            Ok((puzzle, answer)) => (self.with_effort(puzzle, started), (self.ask)(answer)),
            Err(error) => return writer.fail(error.into(), job.is_batch(), sink),
        };
        puzzle.notes().iter().for_each(|note| sink.remark(note.report(console::error_terminal())));
        let outcome = self.report(&puzzle, &question, started, sink);
        for warning in puzzle.warnings() {
            let report = warning.report(console::error_terminal());
            if self.warned.lock().is_ok_and(|mut warned| warned.insert(warning.location())) {
                sink.remark(report);
            }
        }
        if job.stats {
            let total = started.elapsed();
            sink.remark(format!("{}total time    {total:.1?}\n", puzzle.statistics()));
        }
        self.release(puzzle);
        outcome.or_else(|failure| writer.fail(failure, job.is_batch(), sink))
    }

    /// Gives each puzzle of a batch its part of the answers.
    fn with_answers(
        &self,
        mut puzzles: impl Iterator<Item = Result<Puzzle, puz::Error>> + Send,
        text: Option<Answer>,
    ) -> impl Iterator<Item = Case> + Send {
        let question = text.clone().map(|text| (self.ask)(Some(text)));
        let is_partial = matches!(question, Some(Question::Check { is_partial: true, .. }));
        let mut answers = text.map(Answer::for_each_puzzle);
        std::iter::from_fn(move || match (puzzles.next(), &mut answers) {
            (None, answers) => answers.take()?.finish().err().map(Err),
            (Some(puzzle), None) => Some(puzzle.map(|puzzle| (puzzle, None))),
            (Some(puzzle), Some(answers)) => {
                Some(puzzle.inspect_err(|_| answers.skip()).and_then(|puzzle| {
                    let limited = self.with_effort(puzzle.clone(), Instant::now());
                    Ok((puzzle, Some(answers.next_for(&limited, is_partial)?)))
                }))
            }
        })
    }

    fn report(
        &self,
        puzzle: &Puzzle,
        question: &Question,
        started: Instant,
        sink: &mut dyn Sink,
    ) -> Outcome<()> {
        let watchdog = self.watchdog;
        let (mut writer, mut reports) = (watchdog.output.writer.clone(), puzzle.ask(question));
        let mut has_ended = false;
        let tell_progress = |made| {
            if let Question::Generate { count: count @ 2.., .. } = question {
                watchdog.output.meter.made(made, *count);
            }
        };
        tell_progress(0);
        for (made, report) in (1..).zip(&mut reports) {
            tell_progress(made);
            let report = match report {
                // What was found within the memory limit is this instance's result.
                Err(error) if has_ended => {
                    sink.remark(console::report(&error.into()));
                    return sink.reply(Reply::filler(String::new(), Status::Error));
                }
                report => report?,
            };
            if let Question::Generate { seed, .. } = question
                && self.job.should_tell_seed
                && writer.shown == 0
                && !report.is_empty()
            {
                sink.remark(format!("The seed is {seed}.\n"));
            }
            has_ended = report.is_last();
            watchdog.check(started);
            let written = match writer.format {
                Format::Pretty if has_ended && writer.shown == 0 && !self.job.is_batch() => {
                    watchdog.guard(started, || writer.write(report, sink))
                }
                Format::Pretty => {
                    watchdog.start();
                    writer.write(report, sink)
                }
                _ => writer.write(report, sink),
            };
            match written {
                Err(Failure::Puzzle(error)) if error.kind() == ErrorKind::Stopped => {
                    writer.write(question.stopped_after(writer.shown), sink)?;
                    break;
                }
                Err(Failure::Closed(_)) if !self.job.is_batch() => break,
                written => written?,
            }
        }
        self.release(reports);
        Ok(())
    }

    /// Freeing a large model takes time, which a program that is about to end can save.
    fn release<T>(&self, value: T) {
        if !self.job.is_batch() && !self.job.watch {
            std::mem::forget(value);
        }
    }

    fn with_effort(&self, mut puzzle: Puzzle, started: Instant) -> Puzzle {
        let (job, meter) = (self.job, &self.watchdog.output.meter);
        puzzle = puzzle.with_cancellation(signals::flag());
        if let Some(limit) = job.time_limit {
            puzzle = puzzle.with_deadline(started + limit);
        }
        puzzle = job.difficulty.into_iter().fold(puzzle, Puzzle::with_difficulty);
        puzzle = job.clues.clone().into_iter().fold(puzzle, Puzzle::with_clues);
        if let Some(bytes) = job.memory_limit {
            puzzle = puzzle.with_memory_limit(bytes);
        }
        if !job.is_batch() {
            puzzle = puzzle.with_threads(job.thread_count());
            if let Some((part, parts)) = job.shard {
                puzzle = puzzle.with_shard(part, parts);
            }
        }
        if meter.is_shown() && !(job.is_batch() && job.thread_count() > 1) {
            let meter = meter.clone();
            puzzle = puzzle.with_progress(move |progress| meter.searched(progress));
        }
        puzzle
    }
}

impl Sink for Streams<'_> {
    fn reply(&mut self, reply: Reply) -> Outcome<()> {
        let (output, is_last) = (&self.watchdog.output, reply.is_last);
        self.watchdog.before_printing(reply.bytes.len());
        let mut written = output.lock();
        output.meter.around(|| written.reply(reply))?;
        match written.is_closed {
            // The instances that are left may yet change the verdict, so they have a moment.
            true if self.job.is_batch() => {
                let has_verdict = !matches!(
                    output.question,
                    Some(Question::Count { .. } | Question::Convert(_) | Question::Generate { .. })
                );
                let status = if has_verdict { Status::Unanswered } else { Status::Yes };
                self.watchdog.end_at(Instant::now(), status);
                Ok(())
            }
            true if !is_last => Err(Failure::Closed(written.worst)),
            _ => Ok(()),
        }
    }

    fn remark(&mut self, text: String) {
        self.watchdog.output.meter.around(|| console::remark(&text));
    }
}
