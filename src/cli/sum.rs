//! `sum`: the total of a count's shards.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::{Args, ValueEnum, ValueHint};
use puz::Terminal;
use puz::report::{Conclusion, Record, ShardSum};

use super::console;
use super::status::{Failure, Outcome, Status, reason};

#[derive(Args)]
pub struct Sum {
    /// What `count --shard K/N --format json` printed; - for standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// How to print the result
    #[arg(short, long, default_value = "pretty", ignore_case = true)]
    format: TextFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum TextFormat {
    Pretty,
    Plain,
    Json,
}

impl Sum {
    pub fn run(&self) -> Outcome {
        self.add_up().inspect_err(|failure| {
            if self.format == TextFormat::Json && !failure.is_of_output() {
                let _ = console::print(Record::error(failure.to_string()).to_json(), Status::Error);
            }
        })
    }

    fn add_up(&self) -> Outcome {
        let mut sum = ShardSum::default();
        for path in &self.files {
            let (name, text) = match path == Path::new("-") {
                true => ("standard input".into(), io::read_to_string(io::stdin())),
                false => (path.display().to_string(), fs::read_to_string(path)),
            };
            let unreadable =
                |error| Failure::Usage(format!("cannot read {name}: {}", reason(&error)), None);
            sum.add(&name, &text.map_err(unreadable)?)?;
        }
        let total = sum.total()?;
        if let Some(aside) = total.aside().filter(|_| self.format != TextFormat::Pretty) {
            console::remark(&(aside + "\n"));
        }
        let text = match self.format {
            TextFormat::Pretty => total.to_text(Terminal::new())?,
            TextFormat::Plain => total.to_plain()?,
            TextFormat::Json => total.to_json(),
        };
        let is_whole = total.conclusion() == Conclusion::Yes;
        console::print(text, if is_whole { Status::Yes } else { Status::Stopped })
    }
}
