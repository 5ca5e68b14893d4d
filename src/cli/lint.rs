//! `puz lint`: the mistakes that show in rules without a puzzle.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use clap_complete::ArgValueCompleter;
use puz::{Notice, Problem};
use serde_json::json;

use super::arguments::Wording;
use super::sources::load_rules;
use super::status::{Outcome, Status};
use super::{completions, console};

#[derive(Args)]
pub struct Lint {
    /// .puz files, or the names of built-in genres
    #[arg(required = true, value_name = "FILE", add = ArgValueCompleter::new(completions::rules))]
    rules: Vec<PathBuf>,
    /// How to print the problems: as reports, one a line, or as a line of JSON for each file
    #[arg(short, long, ignore_case = true, default_value = "pretty")]
    format: Wording,
}

impl Lint {
    pub fn run(&self) -> Outcome {
        let (texts, statuses): (String, Vec<_>) = self.rules.iter().map(|it| self.one(it)).unzip();
        console::print(texts, statuses.into_iter().max().unwrap_or(Status::Yes))
    }

    fn one(&self, rules: &Path) -> (String, Status) {
        let terminal = console::terminal(&io::stdout());
        let (status, word, problems, reports): (_, _, Vec<_>, Vec<_>) = match load_rules(rules) {
            Ok(rules) => {
                let warnings = rules.lint();
                let (status, word) = if warnings.is_empty() {
                    (Status::Yes, "clean")
                } else {
                    (Status::No, "warning")
                };
                let reports = warnings.iter().map(|warning| warning.report(terminal));
                (status, word, warnings.iter().map(Notice::problem).collect(), reports.collect())
            }
            Err(error) => {
                let reports = error.all().into_iter().map(|each| each.report(terminal));
                (Status::Error, "error", error.problems(), reports.collect())
            }
        };
        let file = rules.display().to_string();
        let text = match self.format {
            Wording::Pretty => reports.into_iter().map(|report| report + "\n").collect(),
            Wording::Plain => problems.iter().map(|problem| line(&file, word, problem)).collect(),
            Wording::Json => {
                format!("{}\n", json!({ "file": file, "status": word, "problems": problems }))
            }
        };
        (text, status)
    }
}

/// In the form that editors and other tools read from compilers.
fn line(file: &str, severity: &str, problem: &Problem) -> String {
    let at = problem.labels.first().map(|label| &label.location);
    let place = at.map_or(file.to_owned(), |at| format!("{}:{}:{}", at.file, at.line, at.column));
    format!("{place}: {severity}: {}\n", problem.message)
}
