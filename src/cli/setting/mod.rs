//! A setter's commands: `forced`, `why`, `check`, `redundant`, `hint` and `generate`.

mod check;
mod draft;
mod generate;
mod hint;
mod words;

use std::path::Path;

use puz::{Answer, Picture, Puzzle};

pub use check::Check;
pub use draft::{forced, redundant, why};
pub use generate::Generate;
pub use hint::Hint;

use super::arguments::{Format, Job};
use super::reply::{Json, Reply};
use super::runner::{self, Question};
use super::status::{Failure, Outcome, Status};
use super::{interrupt, questions};

pub fn run(job: &Job, command: &str, question: Question) -> Outcome {
    job.refuse_shards(command)?;
    runner::run(job, question)
}

/// As [`run`], for a question about an answer in a file.
fn run_with_answer(job: &Job, command: &str, path: &Path, question: Question) -> Outcome {
    let stdin = Path::new("-");
    if job.is_batch() {
        let advice = "leave out --batch, and ask about one puzzle at a time";
        return Err(Failure::usage("an answer belongs to one puzzle", advice));
    }
    if path == stdin && (job.watch || job.input.as_deref() == Some(stdin)) {
        let advice = "put the answer in a file";
        return Err(Failure::usage("standard input can be read only once", advice));
    }
    run(&Job { also_read: Some(path.into()), ..job.clone() }, command, question)
}

fn read_answer(path: &Path) -> Outcome<Answer> {
    Ok(interrupt::idle(|| match path == Path::new("-") {
        true => Answer::from_reader("standard input", std::io::stdin()),
        false => Answer::from_file(path),
    })?)
}

fn no_solution(puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    match reply.format {
        Format::Json => reply.json(Json::status("none").with_solutions(&[]))?,
        Format::Plain => reply.line("none")?,
        _ => reply.picture(&questions::nothing_found(puzzle, reply.format)?)?,
    }
    Ok(Status::No)
}

fn captioned(picture: Picture, lines: impl IntoIterator<Item = String>) -> Picture {
    lines.into_iter().fold(picture, Picture::caption)
}
