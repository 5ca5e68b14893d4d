//! Arguments, files, the terminal and signals.
//!
//! The library words every result ([`puz::report`]). [`commands`] turns arguments into its
//! questions, and [`runner`] does everything around them, which is the same for all.

mod arguments;
mod batch;
mod book;
mod catalogue;
mod commands;
mod completions;
mod console;
mod destination;
mod fmt;
mod format;
#[cfg(target_os = "linux")]
mod huge_pages;
mod lint;
mod list;
mod lsp;
mod output;
mod progress;
mod reply;
mod runner;
mod signals;
mod sources;
mod starter;
mod status;
mod sum;
mod watch;
mod watchdog;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};

use arguments::Arguments;
use status::Status;

pub fn run(words: Vec<OsString>) -> Status {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    huge_pages::prepare_heap();
    panic::set_hook(Box::new(|fault| console::remark(&console::internal_error(fault))));
    if let Some(completions) = completions::answer(&words) {
        let _ = io::stdout().write_all(completions.as_bytes());
        return Status::Yes;
    }
    let arguments = match Arguments::read(words) {
        Ok(arguments) => arguments,
        Err(message) => {
            let _ = message.print();
            return if message.use_stderr() { Status::Error } else { Status::Yes };
        }
    };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| commands::run(arguments.command)));
    outcome.map_or(Status::Error, |outcome| outcome.unwrap_or_else(console::conclude))
}
