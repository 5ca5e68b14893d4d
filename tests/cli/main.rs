//! The program as a user or a script runs it.
#![cfg(feature = "cli")]

mod answers;
mod books;
mod catalogue;
mod completions;
mod contests;
mod files;
mod fmt;
mod lint;
mod lsp;
mod shards;
mod stops;

use std::fs;
use std::io::{BufRead, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// For `n` it has the `n - 1` solutions 1 + (n - 1), 2 + (n - 2)…
const SPLIT: &str = "given n: 0..\nfind a, b: 1..99\nrule { a + b == n }\noutput { print a, b }\n";
/// It has 2^90 - 1 solutions.
const ENDLESS: &str = "find bits[90]: bool\nrule { any(bits) }\n";
const ONE_LIT: &str = "find lit[2, 2]: bool\nrule { count(lit) == 1 }\n";

/// A folder with `rules.puz` in it.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    output: String,
    errors: String,
}

impl Folder {
    fn with(rules: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("rules.puz", rules);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puz"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // It may end without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Run::of(child)
    }
}

impl Run {
    fn of(child: Child) -> Self {
        let ended = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            status: ended.status.code().unwrap(),
            output: text(&ended.stdout),
            errors: text(&ended.stderr),
        }
    }

    fn result(&self) -> (i32, &str) {
        (self.status, &self.output)
    }

    fn json(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert!(self.status == 2 && self.errors.contains(words), "{self:?}");
    }
}

fn next_line(reader: &mut impl BufRead) -> String {
    let mut line = String::new();
    reader.read_line(&mut line).unwrap();
    line
}
