//! `check`: whether an answer obeys the rules.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use puz::{Explanation, Picture, Puzzle, Solution, Verdict};

use super::words::{self, counted};
use super::{captioned, read_answer, run_with_answer};
use crate::cli::arguments::{Format, Job};
use crate::cli::questions::partial;
use crate::cli::reply::{Json, Reply, stopped_status, why_stopped};
use crate::cli::status::{Outcome, Status};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    job: Job,
    /// The answer: the finds in order, written as input is, or a JSON solution; - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    answer: PathBuf,
    /// Take blanks in the answer as open, and say whether it can still be completed
    #[arg(long)]
    partial: bool,
}

impl Check {
    pub fn run(&self) -> Outcome {
        run_with_answer(&self.job, "check", &self.answer, &|puzzle, reply| {
            let answer = read_answer(&self.answer)?;
            match if self.partial {
                puzzle.check_partial(&answer)?
            } else {
                puzzle.check(&answer)?
            } {
                Verdict::Valid(_) if self.partial => completable(puzzle, reply),
                Verdict::Valid(solution) => valid(puzzle, &solution, reply),
                Verdict::Invalid(reasons) => invalid(&reasons, self.partial, reply),
            }
        })
    }
}

/// The completion is not shown: whoever asks is still solving.
fn completable(puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    match reply.format {
        Format::Json => reply.json(Json::status("valid"))?,
        Format::Plain => reply.line("valid")?,
        format => {
            let picture = if format.is_image() { puzzle.picture()? } else { Picture::default() };
            reply.picture(&picture.caption("The answer is valid so far: it can be completed."))?;
        }
    }
    Ok(Status::Yes)
}

fn valid(puzzle: &Puzzle, solution: &Solution, reply: &mut Reply) -> Outcome {
    let (mut json, mut remark, mut status) = (Json::status("valid"), None, Status::Yes);
    if let Some(value) = solution.objective() {
        let best = match puzzle.solve() {
            Ok(best) => best.and_then(|best| best.objective()),
            Err(error) => partial(error).map(|_| None)?,
        };
        remark = Some(match best {
            Some(best) if best == value => format!("Its value, {value}, is the best."),
            Some(best) => format!("Its value, {value}, is not the best, which is {best}."),
            None => format!("{}: its value, {value}, may not be the best.", why_stopped()),
        });
        json = match best {
            Some(best) => {
                json.with("objective", value).with("best", best).with("optimal", best == value)
            }
            None => Json::status("stopped").with("valid", true).with("objective", value),
        };
        status = if best.is_some() { Status::Yes } else { stopped_status() };
    }
    match reply.format {
        Format::Json => reply.json(json)?,
        Format::Plain => reply.text(format!("valid\n{}", words::text(remark)))?,
        _ => reply
            .picture(&captioned(solution.picture()?.caption("The answer is valid."), remark))?,
    }
    Ok(status)
}

fn invalid(reasons: &[Explanation], is_partial: bool, reply: &mut Reply) -> Outcome {
    let all = reasons[0].clone().merged_with(&reasons[1..]);
    let blamed = words::equations(all.entries());
    match reply.format {
        Format::Json => {
            let json = words::with_reason(Json::status("invalid"), &all);
            reply.json(json.with("entries", all.entries_to_json()))?;
        }
        Format::Plain if is_partial => {
            reply.text(words::text(
                [vec!["invalid".into()], blamed, words::labels(all.rules())].concat(),
            ))?;
        }
        Format::Plain => {
            let line = |reason: &Explanation| {
                let parts = [
                    words::labels(reason.rules()).join("; "),
                    words::equations(reason.entries()).join(", "),
                ];
                Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(": ")
            };
            reply.text(format!("invalid\n{}", words::text(reasons.iter().map(line))))?;
        }
        _ if is_partial => {
            let (verdict, lead) = match blamed.is_empty() {
                true => (
                    "The answer cannot be completed, and no single entry is to blame.",
                    "What cannot hold:",
                ),
                false => ("The answer cannot be completed.", "As it stands, it contradicts:"),
            };
            let lead = (!all.rules().is_empty()).then(|| lead.into()).into_iter().collect();
            let lines = [
                vec![verdict.into()],
                words::listed("To blame: ", &blamed),
                lead,
                words::rules(all.rules()),
            ];
            reply.picture(&captioned(all.picture()?, lines.concat()))?;
        }
        _ => {
            let mut lines = vec![format!(
                "The answer is invalid. It breaks {}:",
                counted(reasons.len(), "rule")
            )];
            let mut rules = words::rules(all.rules()).into_iter();
            for reason in reasons {
                lines.extend(rules.by_ref().take(reason.rules().len()));
                let lead =
                    if reason.rules().len() > 1 { "    together, with " } else { "    with " };
                lines.extend(words::listed(lead, &words::equations(reason.entries())));
            }
            reply.picture(&captioned(all.picture()?, lines))?;
        }
    }
    Ok(Status::No)
}
