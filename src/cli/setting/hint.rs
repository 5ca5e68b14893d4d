//! `hint`: the simplest next deduction, or all of them with a grade.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use puz::{Difficulty, Hints, Location, Puzzle};

use super::words::{self, counted};
use super::{captioned, no_solution, read_answer, run, run_with_answer};
use crate::cli::arguments::{Format, Job};
use crate::cli::questions::partial;
use crate::cli::reply::{Json, Reply, stopped_status, why_stopped};
use crate::cli::status::{Outcome, Status};

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    job: Job,
    /// Start from this unfinished answer, in which blanks are open; - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    answer: Option<PathBuf>,
    /// Walk to the solution, and grade the puzzle
    #[arg(long)]
    all: bool,
}

/// A hint as text, without its picture.
struct Step {
    deduced: Vec<String>,
    labels: Vec<String>,
    /// The rules that its instances come from, each once.
    rules: Vec<Option<Location>>,
    json: String,
    difficulty: Difficulty,
    is_simplest: bool,
}

impl Hint {
    pub fn run(&self) -> Outcome {
        let question = &|puzzle: &Puzzle, reply: &mut Reply| self.ask(puzzle, reply);
        match &self.answer {
            Some(path) => run_with_answer(&self.job, "hint", path, question),
            None => run(&self.job, "hint", question),
        }
    }

    fn ask(&self, puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
        let answer = self.answer.as_deref().map(read_answer).transpose()?;
        match puzzle.hints(answer.as_ref())? {
            Some(hints) if self.all => walk(hints, reply),
            Some(hints) => next(hints, reply),
            None if answer.is_none() => no_solution(puzzle, reply),
            None => {
                let verdict = "No solution has this answer's entries. `puz check --partial` says which are to blame.";
                match reply.format {
                    Format::Json => reply.json(Json::status("invalid"))?,
                    Format::Plain => reply.line("invalid")?,
                    _ => reply.picture(&puzzle.picture()?.caption(verdict))?,
                }
                Ok(Status::No)
            }
        }
    }
}

fn next(mut hints: Hints, reply: &mut Reply) -> Outcome {
    let Some(hint) = hints.next().transpose()? else {
        let (word, verdict, status) = match hints.solution() {
            Some(_) => ("solved", "The puzzle is solved: nothing is left to deduce.", Status::Yes),
            None => ("several", "Nothing more is forced: there are several solutions.", Status::No),
        };
        match reply.format {
            Format::Json => {
                reply.json(Json::status(word).with("rules", "[]").with("clues", "[]"))?
            }
            Format::Plain => reply.line(word)?,
            _ => reply.picture(&hints.picture()?.caption(verdict))?,
        }
        return Ok(status);
    };
    let reason = hint.reason();
    match reply.format {
        Format::Json => reply.json(with_hint(Json::status("done"), &hint))?,
        Format::Plain => reply.line(Step::of(&hint).line())?,
        _ => {
            let lead = match reason.rules().len() {
                0 => "By the types of the unknowns alone.".into(),
                count => format!("By {}:", counted(count, "rule")),
            };
            let mut lines = [
                words::listed("Next: ", &words::equations(hint.deduced())),
                vec![lead],
                words::rules(reason.rules()),
                words::listed("Given that ", &words::equations(reason.entries())),
            ]
            .concat();
            lines.extend(
                (!hint.is_simplest())
                    .then(|| "There may be a deduction that needs fewer rules.".into()),
            );
            reply.picture(&captioned(reason.picture()?, lines))?;
        }
    }
    Ok(Status::Yes)
}

fn walk(mut hints: Hints, reply: &mut Reply) -> Outcome {
    let (mut steps, mut is_stopped) = (Vec::new(), false);
    for hint in &mut hints {
        match hint {
            Ok(hint) => steps.push(Step::of(&hint)),
            Err(error) => is_stopped = partial(error).map(|_| true)?,
        }
    }
    let solution = hints.solution().filter(|_| !is_stopped);
    let (word, status) = match solution {
        _ if is_stopped => ("stopped", stopped_status()),
        Some(_) => ("solved", Status::Yes),
        None => ("several", Status::No),
    };
    let grade = steps.iter().map(|step| step.difficulty).max().unwrap_or(Difficulty::Easy);
    let hardest = steps.iter().map(|step| step.labels.len()).max().unwrap_or(0);
    let is_exact =
        hardest == 0 || steps.iter().any(|it| it.labels.len() == hardest && it.is_simplest);
    match reply.format {
        Format::Json => {
            let objects: Vec<&str> = steps.iter().map(|step| step.json.as_str()).collect();
            let json = Json::status(word).with("steps", format_args!("[{}]", objects.join(",")));
            reply.json(match solution {
                Some(solution) => json
                    .with_text("difficulty", &grade.to_string())
                    .with("hardest", hardest)
                    .with_solutions(&[solution]),
                None => json,
            })?;
        }
        Format::Plain => {
            let end = solution.map_or(word.into(), |_| format!("{word} {grade}"));
            reply.text(words::text(steps.iter().map(Step::line).chain([end])))?;
        }
        format => {
            let taken = counted(steps.len(), "step");
            let bound = if is_exact { "" } else { "at most " };
            let picture = match solution {
                Some(solution) => solution.picture()?.caption(format!(
                    "Solved in {taken}. The hardest needs {bound}{}. Difficulty: {grade}.",
                    counted(hardest, "rule")
                )),
                None if is_stopped => {
                    hints.picture()?.caption(format!("{} after {taken}.", why_stopped()))
                }
                None => hints.picture()?.caption(format!(
                    "After {taken}, nothing more is forced: there are several solutions."
                )),
            };
            if format == Format::Pretty && !steps.is_empty() {
                reply.text(words::text(grouped(&steps)) + "\n")?;
            }
            reply.picture(&picture)?;
        }
    }
    Ok(status)
}

/// Steps in a row that need equally many instances, of the same rules, share a heading.
fn grouped(steps: &[Step]) -> Vec<String> {
    let (mut lines, mut done) = (Vec::new(), 0);
    let is_like = |a: &Step, b: &Step| {
        let is_within = |a: &Step, b: &Step| a.rules.iter().all(|rule| b.rules.contains(rule));
        a.labels.len() == b.labels.len() && (is_within(a, b) || is_within(b, a))
    };
    for group in steps.chunk_by(is_like) {
        let size = counted(group[0].labels.len(), "rule");
        lines.push(match group.len() {
            1 => format!("Step {}, by {size}:", done + 1),
            count => format!("Steps {} to {}, each by {size}:", done + 1, done + count),
        });
        for step in group {
            lines.extend(words::listed("  ", &step.deduced));
            lines.extend(step.labels.iter().map(|label| format!("      {label}")));
        }
        done += group.len();
    }
    lines
}

fn with_hint(json: Json, hint: &puz::Hint) -> Json {
    words::with_reason(json.with("entries", hint.deduced_to_json()), hint.reason())
        .with("known", hint.reason().entries_to_json())
        .with("simplest", hint.is_simplest())
}

impl Step {
    fn of(hint: &puz::Hint) -> Step {
        let instances = hint.reason().rules();
        let mut rules: Vec<_> = instances.iter().map(|rule| rule.location.clone()).collect();
        rules.dedup();
        Step {
            deduced: words::equations(hint.deduced()),
            labels: words::labels(instances),
            rules,
            json: with_hint(Json::status("done"), hint).into_text(),
            difficulty: hint.difficulty(),
            is_simplest: hint.is_simplest(),
        }
    }

    fn line(&self) -> String {
        format!("{}: {}", self.deduced.join(", "), self.labels.join("; ")).trim_end().into()
    }
}
