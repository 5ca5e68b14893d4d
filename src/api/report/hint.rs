//! The simplest next step, in part or whole, or all of them with a grade.

use super::details::{Details, Entries, Grade, Reason, Rule, Solutions};
use super::question::Stops;
use super::record::{Record, Status};
use super::solve::no_solution;
use super::words::{self, counted};
use super::{Cause, Conclusion, Finding, Report, View, captioned};
use crate::api::setting::{Sketch, capitalised};
use crate::api::{Answer, Difficulty, Error, Hint, Picture, Puzzle, Solution, Value};

/// How much of a step a hint tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Where to look.
    Where,
    /// That, and which rules to use.
    Rule,
    /// The whole step.
    Step,
}

/// With no level, it takes all the steps.
pub fn hint(
    puzzle: &Puzzle,
    answer: Option<&Answer>,
    level: Option<Level>,
    stops: &mut Stops,
) -> Result<Report, Error> {
    let mut hints = match puzzle.hints(answer)? {
        Some(hints) => hints,
        None if answer.is_none() => return Ok(no_solution(puzzle)),
        None => return Ok(Report::new(Conclusion::No, Astray(puzzle.clone()))),
    };
    let (mut steps, mut is_stopped, all) = (Vec::new(), false, level.is_none());
    for hint in &mut hints {
        match hint {
            Ok(hint) if level == Some(Level::Step) => {
                return Ok(Report::new(Conclusion::Yes, hint));
            }
            Ok(hint) if let Some(level) = level => {
                return Ok(Report::new(Conclusion::Yes, Nudge { hint, level }));
            }
            Ok(hint) => steps.push(Step::of(steps.len() + 1, &hint)),
            Err(error) if !all => return Err(error),
            Err(error) => is_stopped = stops.partial(error).map(|_| true)?,
        }
    }
    let solution = hints.solution().filter(|_| !is_stopped);
    let (status, conclusion) = match solution {
        _ if is_stopped => (Status::Stopped, Conclusion::Stopped),
        Some(_) => (Status::Solved, Conclusion::Yes),
        None => (Status::Several, Conclusion::No),
    };
    let reached = hints.reached();
    Ok(match all {
        true => Report::new(conclusion, Walk { steps, status, solution, reached }),
        false => Report::new(conclusion, NoHint { status, reached }),
    })
}

impl Finding for Hint {
    fn record(&self) -> Option<Record> {
        let [candidates, marks] = self.pencilled().map(Entries);
        Status::Done.with(Details::Hint {
            entries: Entries(self.settled().into()),
            reason: Reason::of(self.reason()),
            known: Entries(self.reason().known().into()),
            simplest: self.is_simplest(),
            candidates,
            marks,
            look: self.place().into(),
            technique: self.technique().map(String::from),
            difficulty: self.difficulty(),
            reasons: self.sentences().to_vec(),
        })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(words::text([plain_line(self)]))
    }

    fn picture(&self, _: View) -> Result<Picture, Error> {
        let lines = told(&format!("Next: {}.", self.conclusion()), self, self.sentences());
        Ok(captioned(self.reason().picture()?, lines))
    }
}

/// A heading with the kind of step after it, and then some reasons.
fn told(heading: &str, hint: &Hint, reasons: &[String]) -> Vec<String> {
    let reasons = reasons.iter().flat_map(|sentence| words::wrapped("  ", sentence));
    words::wrapped("", &format!("{heading} ({})", kind(hint))).into_iter().chain(reasons).collect()
}

/// Its technique, unless that is named as a rule, and its grade.
fn kind(hint: &Hint) -> String {
    let name =
        hint.technique().filter(|name| hint.reason().rules().iter().all(|it| it.label != *name));
    name.map(|name| format!("{name}, ")).unwrap_or_default() + &hint.difficulty().to_string()
}

fn plain_line(hint: &Hint) -> String {
    let narrowed = hint.narrowed().map(|(name, left)| {
        format!("{} in {}", words::one_line(name), words::value(&Value::List(left)))
    });
    let entries = Vec::from_iter(words::equations(hint.deduced()).into_iter().chain(narrowed));
    format!("{}: {}", entries.join(", "), words::labels(hint.reason().rules()).join("; "))
        .trim_end()
        .into()
}

/// A hint that keeps its conclusion back.
struct Nudge {
    hint: Hint,
    level: Level,
}

impl Finding for Nudge {
    fn record(&self) -> Option<Record> {
        let rule = (self.level == Level::Rule).then(|| Rule {
            reason: Reason::of(self.hint.reason()),
            technique: self.hint.technique().map(String::from),
            difficulty: self.hint.difficulty(),
        });
        Status::Done.with(Details::Nudge { look: self.hint.place().into(), rule })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        let place = words::one_line(self.hint.place());
        Ok(match self.level {
            Level::Where => format!("{place}\n"),
            _ => format!("{place}: {}\n", words::labels(self.hint.reason().rules()).join("; ")),
        })
    }

    fn picture(&self, _: View) -> Result<Picture, Error> {
        let mut lines = words::wrapped("", &format!("Look at {}.", self.hint.place()));
        if self.level == Level::Rule {
            let (rules, kind) = (self.hint.reason().rules(), words::one_line(&kind(&self.hint)));
            lines.push(match rules.len() {
                0 => format!("The types of the unknowns are enough ({kind})."),
                count => format!("Use {} ({kind}):", counted(count, "rule")),
            });
            lines.extend(words::rules(rules));
        }
        Ok(captioned(self.hint.place_picture()?, lines))
    }
}

/// An answer that leads to no solution.
struct Astray(Puzzle);

impl Finding for Astray {
    fn record(&self) -> Option<Record> {
        Status::Invalid.with(Details::Nothing {})
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok("invalid\n".into())
    }

    fn picture(&self, _: View) -> Result<Picture, Error> {
        Ok(self.0.picture()?.caption(
            "No solution has this answer's entries. `puz check --partial` says which are to blame.",
        ))
    }
}

struct NoHint {
    status: Status,
    reached: Sketch,
}

impl Finding for NoHint {
    fn record(&self) -> Option<Record> {
        self.status.with(Details::NoHint { rules: [], clues: [] })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(format!("{}\n", self.status))
    }

    fn picture(&self, _: View) -> Result<Picture, Error> {
        Ok(self.reached.picture()?.caption(match self.status {
            Status::Solved => "The puzzle is solved: nothing is left to deduce.",
            _ => "Nothing more is forced: there are several solutions.",
        }))
    }
}

struct Walk {
    steps: Vec<Step>,
    status: Status,
    solution: Option<Solution>,
    reached: Sketch,
}

/// A hint as text, without its picture.
struct Step {
    told: Vec<String>,
    plain: String,
    rules: usize,
    record: Option<Record>,
    difficulty: Difficulty,
}

impl Walk {
    fn grade(&self) -> Difficulty {
        self.steps.iter().map(|step| step.difficulty).max().unwrap_or(Difficulty::Easy)
    }

    /// The most rule instances that a step needs.
    fn hardest(&self) -> usize {
        self.steps.iter().map(|step| step.rules).max().unwrap_or(0)
    }
}

impl Finding for Walk {
    fn record(&self) -> Option<Record> {
        let grade = self.solution.as_ref().map(|solution| Grade {
            difficulty: self.grade(),
            hardest: self.hardest(),
            solution: Solutions::of([solution]),
        });
        let steps = self.steps.iter().filter_map(|step| step.record.clone()).collect();
        self.status.with(Details::Walk { steps, grade })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        let end = match self.solution {
            Some(_) => format!("{} {}", self.status, self.grade()),
            None => self.status.to_string(),
        };
        Ok(words::text(self.steps.iter().map(|step| step.plain.clone()).chain([end])))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let taken = counted(self.steps.len(), "step");
        let Some(solution) = &self.solution else {
            return Ok(self.reached.picture()?.caption(match self.status {
                Status::Stopped => format!("{} after {taken}.", view.cause),
                _ => format!("After {taken}, nothing more is forced: there are several solutions."),
            }));
        };
        let grade = self.grade();
        let hardest = self.steps.iter().filter(|step| step.difficulty == grade).count();
        let share = if grade == Difficulty::Easy {
            String::new()
        } else {
            format!(", {hardest} of them {grade}")
        };
        Ok(solution.picture()?.caption(format!("Solved in {taken}{share}. Difficulty: {grade}.")))
    }

    fn preface(&self) -> String {
        let lines = self.steps.iter().flat_map(|step| step.told.iter().cloned());
        words::text(lines) + if self.steps.is_empty() { "" } else { "\n" }
    }

    fn is_empty(&self) -> bool {
        self.status == Status::Stopped && self.steps.is_empty()
    }
}

impl Step {
    fn of(number: usize, hint: &Hint) -> Step {
        Step {
            told: match hint.sentences() {
                [only] => told(&format!("{number}. {only}"), hint, &[]),
                all => told(&format!("{number}. {}.", capitalised(hint.conclusion())), hint, all),
            },
            plain: plain_line(hint),
            rules: hint.reason().rules().len(),
            record: hint.record(),
            difficulty: hint.difficulty(),
        }
    }
}
