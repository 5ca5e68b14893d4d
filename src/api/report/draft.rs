//! What is open in a draft, what clashes, and what is spare.

use super::details::{Clues, Details, Reason};
use super::question::Stops;
use super::record::{Record, Status};
use super::solve::no_solution;
use super::words::{self, counted};
use super::{Cause, Conclusion, Finding, Remark, Report, View, captioned};
use crate::api::{
    Candidates, Error, Explanation, Picture, Puzzle, Redundancy, Solution, SpareClues,
};

pub fn forced(puzzle: &Puzzle, stops: &mut Stops) -> Result<Report, Error> {
    let (candidates, is_whole) = match puzzle.candidates() {
        Ok(None) => return Ok(no_solution(puzzle)),
        Ok(candidates) => (candidates, true),
        Err(error) => (stops.partial(error)?.candidates, false),
    };
    let report =
        |candidates| Report::new(Conclusion::yes_if(is_whole), Forced { candidates, is_whole });
    Ok(candidates.map_or_else(Report::stopped, report))
}

pub fn why(puzzle: &Puzzle, stops: &mut Stops) -> Result<Report, Error> {
    Ok(match puzzle.contradiction() {
        Ok(None) => {
            let record = Record::new(Status::Solved, Details::Reason(Reason::default()));
            let sentence = "There is a solution, so no rules clash.";
            Report::new(Conclusion::Yes, Remark { record, sentence, puzzle: puzzle.clone() })
        }
        Ok(Some(reason)) => Report::new(Conclusion::No, Clash { reason, status: Status::None }),
        Err(error) => match stops.partial(error)?.contradiction {
            Some(reason) => {
                Report::new(Conclusion::Stopped, Clash { reason, status: Status::Stopped })
            }
            None => Report::stopped(),
        },
    })
}

pub fn redundant(puzzle: &Puzzle, stops: &mut Stops) -> Result<Report, Error> {
    let (clues, is_whole) = match puzzle.redundancy() {
        Ok(Redundancy::None) => return Ok(no_solution(puzzle)),
        Ok(Redundancy::Several(first, second)) => {
            return Ok(Report::new(Conclusion::No, Ambiguous([first, second])));
        }
        Ok(Redundancy::Unique(clues)) => (Some(clues), true),
        Err(error) => (stops.partial(error)?.spare_clues, false),
    };
    let report = |clues| Report::new(Conclusion::yes_if(is_whole), Spare { clues, is_whole });
    Ok(clues.map_or_else(Report::stopped, report))
}

struct Forced {
    candidates: Candidates,
    is_whole: bool,
}

impl Finding for Forced {
    fn record(&self) -> Option<Record> {
        let status = if self.is_whole { Status::Done } else { Status::Stopped };
        status.with(Details::Candidates { candidates: self.candidates.clone() })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        let lines = self.candidates.entries().map(|(name, values)| {
            let values: Vec<String> = values.iter().map(words::value).collect();
            format!("{} {}", words::one_line(&name), values.join(" "))
        });
        Ok(words::text((!self.is_whole).then(|| "at least".into()).into_iter().chain(lines)))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let sizes: Vec<usize> = self.candidates.entries().map(|(_, values)| values.len()).collect();
        let (all, open) = (sizes.len(), sizes.iter().filter(|&&size| size > 1).count());
        let verdict = match open {
            _ if !self.is_whole => {
                format!("{}: these values are possible, and others may be.", view.cause)
            }
            0 => "Everything is forced: the solution is unique.".into(),
            _ => format!("Open: {open} of {}. Forced: {}.", counted(all, "entry"), all - open),
        };
        Ok(self.candidates.picture()?.caption(verdict))
    }
}

struct Clash {
    reason: Explanation,
    /// If it was stopped, there may be rules to spare.
    status: Status,
}

impl Finding for Clash {
    fn record(&self) -> Option<Record> {
        self.status.with(Details::Reason(Reason::of(&self.reason)))
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(format!("{}\n{}", self.status, words::text(words::labels(self.reason.rules()))))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let clash = match self.reason.rules().len() {
            _ if self.status == Status::Stopped => {
                format!("{}: these rules cannot all hold, but fewer may be enough.", view.cause)
            }
            0 => "Whatever the rules, the types of the unknowns cannot be met.".into(),
            1 => "This rule cannot hold:".into(),
            count => format!("These {count} rules cannot all hold; without any one, the rest can:"),
        };
        let lines = [
            vec![format!("There is no solution. {clash}")],
            words::rules(self.reason.rules()),
            words::listed("Clues: ", self.reason.clues()),
        ];
        Ok(captioned(self.reason.picture()?, lines.concat()))
    }
}

struct Ambiguous([Solution; 2]);

impl Finding for Ambiguous {
    fn record(&self) -> Option<Record> {
        Status::Several.with_solutions(&self.0)
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok("several\n".into())
    }

    fn picture(&self, _: View) -> Result<Picture, Error> {
        let both = self.0[0].picture_beside(&self.0[1])?;
        Ok(both.caption("There are several solutions already, so no clue can go."))
    }
}

struct Spare {
    clues: SpareClues,
    is_whole: bool,
}

impl Finding for Spare {
    fn record(&self) -> Option<Record> {
        let status = if self.is_whole { Status::Done } else { Status::Stopped };
        let [each, together] = self.clues.entries();
        let together = self.is_whole.then_some(Clues(together));
        status.with(Details::Spare { each: Clues(each), together })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        let line = |word: &str, clues: &[String]| {
            words::one_line(&[&[word.into()], clues].concat().join(" "))
        };
        let each = line("each", self.clues.each());
        Ok(words::text(match self.is_whole {
            true => [each, line("together", self.clues.together())],
            false => ["stopped".into(), each],
        }))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let (each, together, all) =
            (self.clues.each(), self.clues.together(), self.clues.clue_count());
        let listed = |lead: &str, clues: &[String]| {
            words::listed(&format!("{lead} ({} of {all}): ", clues.len()), clues)
        };
        let lines = match each.len() {
            _ if !self.is_whole => {
                let lead = format!("{}: not every clue has been tried.", view.cause);
                [vec![lead], words::listed("Each of these can go alone: ", each)].concat()
            }
            0 if all == 0 => vec!["The puzzle has no clues.".into()],
            0 => vec![format!("No clue can go: the solution needs all {all}.")],
            _ => [
                listed("Each of these can go alone", each),
                listed("These can go together", together),
            ]
            .concat(),
        };
        Ok(captioned(self.clues.picture()?, lines))
    }
}
