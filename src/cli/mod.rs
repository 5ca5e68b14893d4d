//! Arguments, files, the terminal and signals.
//!
//! A question is a function from a [`puz::Puzzle`] to what it writes in a [`reply::Reply`].
//! [`runner`] does everything around it, which is the same for all of them.

mod arguments;
mod batch;
mod catalogue;
mod console;
mod convert;
mod destination;
#[cfg(target_os = "linux")]
mod huge_pages;
mod interrupt;
mod progress;
mod questions;
mod reply;
mod runner;
mod setting;
mod starter;
mod status;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic;

use arguments::{Arguments, Command};
use status::{Failure, Outcome, Status};

pub fn run(words: Vec<OsString>) -> Status {
    panic::set_hook(Box::new(|fault| console::remark(&console::internal_error(fault))));
    let arguments = match Arguments::read(words) {
        Ok(arguments) => arguments,
        Err(message) => {
            let _ = message.print();
            return if message.use_stderr() { Status::Error } else { Status::Yes };
        }
    };
    let outcome = panic::catch_unwind(|| dispatch(&arguments.command));
    outcome.map_or(Status::Error, |outcome| outcome.unwrap_or_else(console::conclude))
}

fn dispatch(command: &Command) -> Outcome {
    match command {
        Command::Solve(solve) => {
            questions::check_solve(solve)?;
            runner::run(&solve.job, &|puzzle, reply| questions::solve(solve, puzzle, reply))
        }
        Command::Count(count) => {
            count.job.refuse_images("count")?;
            runner::run(&count.job, &|puzzle, reply| questions::count(count, puzzle, reply))
        }
        Command::Unique(job) => {
            job.refuse_shards("unique")?;
            runner::run(job, &questions::unique)
        }
        Command::Forced(job) => setting::run(job, "forced", &setting::forced),
        Command::Check(options) => options.run(),
        Command::Why(job) => setting::run(job, "why", &setting::why),
        Command::Redundant(job) => setting::run(job, "redundant", &setting::redundant),
        Command::Hint(options) => options.run(),
        Command::Generate(options) => options.run(),
        Command::Convert(options) => {
            options.job.refuse_images("convert")?;
            options.job.refuse_shards("convert")?;
            runner::run(&options.job, &|puzzle, reply| convert::convert(options, puzzle, reply))
        }
        Command::List => print(catalogue::list()?),
        Command::Doc(options) => print(catalogue::doc(options)?),
        Command::New { name } => print(starter::write(name)?),
        Command::Completions { shell } => print(Arguments::completions(*shell)),
    }
}

fn print(text: String) -> Outcome {
    io::stdout().write_all(console::harmless(text).as_bytes()).map_err(Failure::Output)?;
    Ok(Status::Yes)
}
