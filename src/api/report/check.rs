//! Whether an answer obeys the rules.

use super::details::{Details, Entries, Reason};
use super::question::Stops;
use super::record::{Record, Status};
use super::words::{self, counted};
use super::{Cause, Conclusion, Finding, Remark, Report, View, captioned};
use crate::api::{Answer, Error, Explanation, Picture, Puzzle, Solution, Verdict};

pub fn check(
    puzzle: &Puzzle,
    answer: &Answer,
    is_partial: bool,
    stops: &mut Stops,
) -> Result<Report, Error> {
    let verdict = if is_partial { puzzle.check_partial(answer) } else { puzzle.check(answer) };
    // An `else` block may print what a solution could too.
    if !matches!(verdict, Ok(Verdict::Valid(_)))
        && puzzle.denial().is_ok_and(|denial| answer.has_words_of(&denial))
    {
        return check_denial(puzzle);
    }
    Ok(match verdict? {
        // The completion is not shown: whoever asks is still solving.
        Verdict::Valid(_) if is_partial => {
            let record = Record::new(Status::Valid, Details::Nothing {});
            let sentence = "The answer is valid so far: it can be completed.";
            Report::new(Conclusion::Yes, Remark { record, sentence, puzzle: puzzle.clone() })
        }
        Verdict::Valid(solution) => {
            let best = match solution.objective().map(|_| puzzle.solve()) {
                Some(Ok(best)) => best.and_then(|best| best.objective()),
                Some(Err(error)) => stops.partial(error).map(|_| None)?,
                None => None,
            };
            let is_whole = best.is_some() || solution.objective().is_none();
            Report::new(Conclusion::yes_if(is_whole), Valid { solution, best })
        }
        Verdict::Invalid(reasons) => {
            let all = reasons[0].clone().merged_with(&reasons[1..]);
            Report::new(Conclusion::No, Invalid { reasons, all, is_partial })
        }
    })
}

/// For an answer that says that there is no solution.
fn check_denial(puzzle: &Puzzle) -> Result<Report, Error> {
    let (conclusion, status, sentence) = match puzzle.solve()? {
        None => (Conclusion::Yes, Status::Valid, "The answer is valid: there is no solution."),
        Some(_) => (Conclusion::No, Status::Invalid, "The answer is invalid: there is a solution."),
    };
    let record = Record::new(status, Details::Nothing {});
    Ok(Report::new(conclusion, Remark { record, sentence, puzzle: puzzle.clone() }))
}

struct Valid {
    solution: Solution,
    /// The best value of the objective, if there is one and it was found.
    best: Option<i64>,
}

impl Valid {
    fn rank(&self, cause: Cause) -> Option<String> {
        let value = self.solution.objective()?;
        Some(match self.best {
            Some(best) if best == value => format!("Its value, {value}, is the best."),
            Some(best) => format!("Its value, {value}, is not the best, which is {best}."),
            None => format!("{cause}: its value, {value}, may not be the best."),
        })
    }
}

impl Finding for Valid {
    fn record(&self) -> Option<Record> {
        match (self.solution.objective(), self.best) {
            (None, _) => Status::Valid.with(Details::Nothing {}),
            (Some(objective), Some(best)) => {
                Status::Valid.with(Details::Ranked { objective, best, optimal: best == objective })
            }
            (Some(objective), None) => {
                Status::Stopped.with(Details::Unranked { valid: true, objective })
            }
        }
    }

    fn plain(&self, cause: Cause) -> Result<String, Error> {
        Ok(format!("valid\n{}", words::text(self.rank(cause))))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let picture = self.solution.picture()?.caption("The answer is valid.");
        Ok(captioned(picture, self.rank(view.cause)))
    }
}

struct Invalid {
    reasons: Vec<Explanation>,
    /// The reasons, merged.
    all: Explanation,
    is_partial: bool,
}

impl Invalid {
    fn blamed(&self) -> Vec<String> {
        words::equations(self.all.entries())
    }

    fn why_not_completable(&self) -> Vec<String> {
        let (blamed, rules) = (self.blamed(), self.all.rules());
        let (verdict, lead) = match blamed.is_empty() {
            true => (
                "The answer cannot be completed, and no single entry is to blame.",
                "What cannot hold:",
            ),
            false => ("The answer cannot be completed.", "As it stands, it contradicts:"),
        };
        let lead = (!rules.is_empty()).then(|| lead.into()).into_iter().collect();
        [vec![verdict.into()], words::listed("To blame: ", &blamed), lead, words::rules(rules)]
            .concat()
    }

    fn broken_rules(&self) -> Vec<String> {
        let count = counted(self.reasons.len(), "rule");
        let mut lines = vec![format!("The answer is invalid. It breaks {count}:")];
        let mut rules = words::rules(self.all.rules()).into_iter();
        for reason in &self.reasons {
            lines.extend(rules.by_ref().take(reason.rules().len()));
            let lead = if reason.rules().len() > 1 { "    together, with " } else { "    with " };
            lines.extend(words::listed(lead, &words::equations(reason.entries())));
        }
        lines
    }
}

impl Finding for Invalid {
    fn record(&self) -> Option<Record> {
        let (reason, entries) = (Reason::of(&self.all), Entries(self.all.known().into()));
        Status::Invalid.with(Details::Broken { reason, entries })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        let line = |reason: &Explanation| {
            let parts = [
                words::labels(reason.rules()).join("; "),
                words::equations(reason.entries()).join(", "),
            ];
            Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(": ")
        };
        let lines = match self.is_partial {
            true => [self.blamed(), words::labels(self.all.rules())].concat(),
            false => self.reasons.iter().map(line).collect(),
        };
        Ok(format!("invalid\n{}", words::text(lines)))
    }

    fn picture(&self, _: View) -> Result<Picture, Error> {
        let lines = if self.is_partial { self.why_not_completable() } else { self.broken_rules() };
        Ok(captioned(self.all.picture()?, lines))
    }
}
