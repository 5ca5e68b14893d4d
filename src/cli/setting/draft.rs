//! `forced`, `why` and `redundant`: what is open in a draft, what clashes, and what is spare.

use puz::{Picture, Puzzle, Redundancy};

use super::words::{self, counted};
use super::{captioned, no_solution};
use crate::cli::arguments::Format;
use crate::cli::questions::partial;
use crate::cli::reply::{Json, Reply, stopped_status, why_stopped};
use crate::cli::status::{Outcome, Status};

pub fn forced(puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    let (candidates, is_whole) = match puzzle.candidates() {
        Ok(None) => return no_solution(puzzle, reply),
        Ok(Some(candidates)) => (candidates, true),
        Err(error) => match partial(error)?.candidates {
            Some(candidates) => (candidates, false),
            None => return reply.stopped(),
        },
    };
    match reply.format {
        Format::Json => {
            let status = if is_whole { "done" } else { "stopped" };
            reply.json(Json::status(status).with("candidates", candidates.to_json()))?;
        }
        Format::Plain => {
            let lines = candidates.entries().map(|(name, values)| {
                let values: Vec<String> = values.iter().map(words::value).collect();
                format!("{} {}", words::one_line(&name), values.join(" "))
            });
            reply.text(words::text(
                (!is_whole).then(|| "at least".into()).into_iter().chain(lines),
            ))?;
        }
        _ => {
            let sizes: Vec<usize> = candidates.entries().map(|(_, values)| values.len()).collect();
            let (all, open) = (sizes.len(), sizes.iter().filter(|&&size| size > 1).count());
            let verdict = match open {
                _ if !is_whole => {
                    format!("{}: these values are possible, and others may be.", why_stopped())
                }
                0 => "Everything is forced: the solution is unique.".into(),
                _ => format!("Open: {open} of {}. Forced: {}.", counted(all, "entry"), all - open),
            };
            reply.picture(&candidates.picture()?.caption(verdict))?;
        }
    }
    Ok(if is_whole { Status::Yes } else { stopped_status() })
}

pub fn why(puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    let (reason, is_minimal) = match puzzle.contradiction() {
        Ok(None) => return nothing_to_explain(puzzle, reply),
        Ok(Some(reason)) => (reason, true),
        Err(error) => match partial(error)?.contradiction {
            Some(reason) => (reason, false),
            None => return reply.stopped(),
        },
    };
    let status = if is_minimal { "none" } else { "stopped" };
    match reply.format {
        Format::Json => reply.json(words::with_reason(Json::status(status), &reason))?,
        Format::Plain => {
            reply.text(format!("{status}\n{}", words::text(words::labels(reason.rules()))))?
        }
        _ => {
            let clash = match reason.rules().len() {
                _ if !is_minimal => {
                    format!(
                        "{}: these rules cannot all hold, but fewer may be enough.",
                        why_stopped()
                    )
                }
                0 => "Whatever the rules, the types of the unknowns cannot be met.".into(),
                1 => "This rule cannot hold:".into(),
                count => {
                    format!("These {count} rules cannot all hold; without any one, the rest can:")
                }
            };
            let lines = [
                vec![format!("There is no solution. {clash}")],
                words::rules(reason.rules()),
                words::listed("Clues: ", reason.clues()),
            ];
            reply.picture(&captioned(reason.picture()?, lines.concat()))?;
        }
    }
    Ok(if is_minimal { Status::No } else { stopped_status() })
}

pub fn redundant(puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    let (spare, is_whole) = match puzzle.redundancy() {
        Ok(Redundancy::None) => return no_solution(puzzle, reply),
        Ok(Redundancy::Unique(spare)) => (spare, true),
        Ok(Redundancy::Several(first, second)) => {
            let verdict = "There are several solutions already, so no clue can go.";
            match reply.format {
                Format::Json => {
                    reply.json(Json::status("several").with_solutions(&[first, second]))?
                }
                Format::Plain => reply.line("several")?,
                _ => reply.picture(&first.picture_beside(&second)?.caption(verdict))?,
            }
            return Ok(Status::No);
        }
        Err(error) => match partial(error)?.spare_clues {
            Some(spare) => (spare, false),
            None => return reply.stopped(),
        },
    };
    let (each, together) = (spare.each(), spare.together());
    let plain =
        |word: &str, clues: &[String]| words::one_line(&[&[word.into()], clues].concat().join(" "));
    match (reply.format, is_whole) {
        (Format::Json, true) => reply.json(
            Json::status("done")
                .with("each", words::json_list(each))
                .with("together", words::json_list(together)),
        )?,
        (Format::Json, false) => {
            reply.json(Json::status("stopped").with("each", words::json_list(each)))?
        }
        (Format::Plain, true) => {
            reply.text(words::text([plain("each", each), plain("together", together)]))?
        }
        (Format::Plain, false) => {
            reply.text(words::text(["stopped".into(), plain("each", each)]))?
        }
        _ => {
            let share = |clues: &[String]| format!("{} of {}", clues.len(), spare.clue_count());
            let lines = match each.len() {
                _ if !is_whole => {
                    let lead = format!("{}: not every clue has been tried.", why_stopped());
                    [vec![lead], words::listed("Each of these can go alone: ", each)].concat()
                }
                0 if spare.clue_count() == 0 => vec!["The puzzle has no clues.".into()],
                0 => {
                    vec![format!("No clue can go: the solution needs all {}.", spare.clue_count())]
                }
                _ => [
                    words::listed(&format!("Each of these can go alone ({}): ", share(each)), each),
                    words::listed(
                        &format!("These can go together ({}): ", share(together)),
                        together,
                    ),
                ]
                .concat(),
            };
            reply.picture(&captioned(spare.picture()?, lines))?;
        }
    }
    Ok(if is_whole { Status::Yes } else { stopped_status() })
}

fn nothing_to_explain(puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    match reply.format {
        Format::Json => {
            reply.json(
                Json::status("solved").with("rules", "[]").with("places", "[]").with("clues", "[]"),
            )?;
        }
        Format::Plain => reply.line("solved")?,
        format => {
            let picture = if format.is_image() { puzzle.picture()? } else { Picture::default() };
            reply.picture(&picture.caption("There is a solution, so no rules clash."))?;
        }
    }
    Ok(Status::Yes)
}
