//! `fmt`: rules files in the one style.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::destination::Destination;
use super::status::{Failure, Outcome, Status, reason};
use super::{console, format};

#[derive(Args)]
pub struct Fmt {
    /// Rules files, or folders of them; - formats standard input to standard output
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Change nothing, but name the files that would change
    #[arg(long)]
    check: bool,
}

impl Fmt {
    /// A file with a mistake is reported and left as it is, and the others are still done.
    pub fn run(&self) -> Outcome {
        let outcomes = self.paths.iter().map(|path| self.each_in(path));
        Ok(outcomes.max().unwrap_or(Status::Yes))
    }

    fn each_in(&self, path: &Path) -> Status {
        let outcome = match fs::read_dir(path) {
            Ok(entries) => {
                let is_wanted = |entry: &fs::DirEntry| match entry.file_type() {
                    _ if entry.file_name().as_encoded_bytes().starts_with(b".") => false,
                    Ok(kind) if kind.is_dir() => true,
                    kind => {
                        kind.is_ok_and(|it| it.is_file()) && format::ending(&entry.path()) == "puz"
                    }
                };
                let mut paths: Vec<_> =
                    entries.flatten().filter(is_wanted).map(|it| it.path()).collect();
                paths.sort();
                Ok(paths.iter().map(|path| self.each_in(path)).max().unwrap_or(Status::Yes))
            }
            Err(_) => self.file(path),
        };
        outcome.unwrap_or_else(console::conclude)
    }

    fn file(&self, path: &Path) -> Outcome {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let failed = |doing: &str, error: io::Error| {
            Failure::Usage(format!("cannot {doing} {name}: {}", reason(&error)), None)
        };
        // Only UTF-8 is rewritten, so that no byte of a comment is lost.
        let mut text = String::new();
        let read = match is_stdin {
            true => io::stdin().read_to_string(&mut text),
            false => fs::File::open(path).and_then(|mut file| file.read_to_string(&mut text)),
        };
        read.map_err(|error| failed("read", error))?;
        let tidy = puz::format_rules(&name, &text)?;
        match tidy == text {
            true if self.check || !is_stdin => Ok(Status::Yes),
            _ if self.check => console::print(format!("{name}\n"), Status::No),
            _ => {
                let write =
                    |mut file: Destination| file.write(tidy.as_bytes()).and_then(|()| file.keep());
                Destination::open(Some(path))
                    .and_then(write)
                    .map_err(|error| failed("write", error))?;
                Ok(Status::Yes)
            }
        }
    }
}
