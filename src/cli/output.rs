//! What a run has written, and so how it ends. The work and the watchdog share it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use puz::Book;
use puz::report::{Question, Report};

use super::arguments::Job;
use super::console;
use super::destination::Destination;
use super::progress::Meter;
use super::reply::{Reply, Sink, Writer};
use super::signals;
use super::status::{Failure, Outcome, Status, reason};

pub struct Output {
    pub meter: Meter,
    /// What each instance starts with.
    pub writer: Writer,
    /// It has the words for a stop. Those about an answer have none of their own, and are left out.
    pub question: Option<Question>,
    /// The file that a run replaces, if it has something to show.
    pub file: Option<PathBuf>,
    is_batch: bool,
    written: Mutex<Written>,
}

pub struct Written {
    destination: Destination,
    book: Option<Book>,
    /// Of all the replies.
    pub worst: Status,
    has_findings: bool,
    /// How many findings the current instance has had, if it still lacks its last reply.
    unfinished: Option<u64>,
    /// Whether the reader of a pipe has gone.
    pub is_closed: bool,
    /// They wait until the results are safe, since standard error may block.
    remarks: String,
}

impl Output {
    pub fn open(job: &Job, question: Option<Question>) -> Outcome<Output> {
        let destination = Destination::open(job.output.as_deref()).map_err(|error| {
            let path = job.output.clone().unwrap_or_default();
            Failure::Usage(format!("cannot write {}: {}", path.display(), reason(&error)), None)
        })?;
        let terminal = match job.output {
            Some(_) => console::file_terminal(),
            None => console::terminal(&std::io::stdout()),
        };
        Ok(Output {
            meter: Meter::start(),
            writer: Writer::new(job.format(), job.book.is_some(), terminal),
            question,
            file: job.output.clone().filter(|_| matches!(destination, Destination::File { .. })),
            is_batch: job.is_batch(),
            written: Mutex::new(Written {
                destination,
                book: job.book.clone(),
                worst: Status::Yes,
                has_findings: false,
                unfinished: (!job.is_batch()).then_some(0),
                is_closed: false,
                remarks: String::new(),
            }),
        })
    }

    pub fn lock(&self) -> MutexGuard<'_, Written> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Speaks for an instance whose work did not stop in time, if it still lacks its last reply.
    pub fn give_up(&self, written: &mut Written) -> Outcome<()> {
        let Some(shown) = written.unfinished else { return Ok(()) };
        let mut writer = self.writer.clone();
        writer.shown = shown;
        let last =
            self.question.as_ref().map_or_else(Report::stopped, |it| it.stopped_after(shown));
        writer.write(last, written)
    }

    /// As [`Output::finish`], for work that is still going on.
    pub fn cut_short(&self, written: &mut Written, least: Status) -> (Status, String) {
        let is_answered = !self.is_batch && written.unfinished.is_none();
        let is_unread = written.is_closed || (self.file.is_some() && !written.has_findings);
        let given_up = if is_unread { Ok(()) } else { self.give_up(written) };
        let least = if is_answered { Status::Yes } else { least };
        given_up.and_then(|()| self.finish(written, least)).unwrap_or_else(|failure| {
            written.discard();
            (Status::Error, console::report(&failure))
        })
    }

    /// Keeps the file, unless the run was stopped or failed with nothing to show. Gives the status,
    /// which is at least `least`, and what to say on standard error.
    pub fn finish(&self, written: &mut Written, least: Status) -> Outcome<(Status, String)> {
        let status = written.worst.max(least);
        let has_failed = status == Status::Error && !self.is_batch && written.book.is_none();
        let is_kept = status <= Status::No || (written.has_findings && !has_failed);
        if is_kept {
            if let Some(book) = written.book.take() {
                written.destination.write(&book.to_pdf()?)?;
            }
            written.destination.keep()?
        } else {
            written.destination.discard()
        }
        let mut remarks = std::mem::take(&mut written.remarks);
        if self.is_batch && least >= Status::Interrupted {
            remarks += "Interrupted: any later instances were not answered.\n";
        }
        if let Some(file) = self.file.as_ref().filter(|_| status.is_stop()) {
            let why =
                if signals::should_stop() { "Interrupted" } else { "Stopped by the time limit" };
            remarks += &match is_kept {
                true => format!("{why}: the result is partial.\n"),
                false => {
                    format!("{why} with nothing to show: {} was not written.\n", file.display())
                }
            };
        }
        Ok((status, console::harmless(remarks)))
    }
}

impl Written {
    pub fn discard(&mut self) {
        self.destination.discard();
    }
}

impl Sink for Written {
    /// A closed pipe is no error: the reply still counts towards the status.
    fn reply(&mut self, reply: Reply) -> Outcome<()> {
        self.worst = self.worst.max(reply.status);
        self.has_findings |= reply.is_finding;
        if let Some((book, puzzle)) = self.book.as_mut().zip(reply.puzzle) {
            book.push(puzzle);
        }
        let shown = self.unfinished.unwrap_or(0) + u64::from(reply.is_finding);
        self.unfinished = (!reply.is_last).then_some(shown);
        match self.is_closed || reply.bytes.is_empty() {
            true => Ok(()),
            false => self.destination.write(&reply.bytes).or_else(|error| {
                self.is_closed = error.kind() == ErrorKind::BrokenPipe;
                if self.is_closed { Ok(()) } else { Err(error.into()) }
            }),
        }
    }

    fn remark(&mut self, text: String) {
        self.remarks += &text;
    }
}
