//! The simplest next deduction, or all of them with a grade.

use super::question::Stops;
use super::record::{Details, Grade, Reason, Record, Solutions, Status};
use super::solve::no_solution;
use super::words::{self, counted};
use super::{Cause, Conclusion, Finding, Report, View, captioned};
use crate::api::setting::Sketch;
use crate::api::{Answer, Difficulty, Error, Hint, Location, Picture, Puzzle, Solution};

pub fn hint(
    puzzle: &Puzzle,
    answer: Option<&Answer>,
    all: bool,
    stops: &mut Stops,
) -> Result<Report, Error> {
    let mut hints = match puzzle.hints(answer)? {
        Some(hints) => hints,
        None if answer.is_none() => return Ok(no_solution(puzzle)),
        None => return Ok(Report::new(Conclusion::No, Astray(puzzle.clone()))),
    };
    let (mut steps, mut is_stopped) = (Vec::new(), false);
    for hint in &mut hints {
        match hint {
            Ok(hint) if !all => return Ok(Report::new(Conclusion::Yes, hint)),
            Ok(hint) => steps.push(Step::of(&hint)),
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
        Status::Done.with(Details::Hint {
            entries: self.deduced_json(),
            reason: Reason::of(self.reason()),
            known: self.reason().entries_json(),
            simplest: self.is_simplest(),
        })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(words::text([Step::of(self).line()]))
    }

    fn picture(&self, _: View) -> Result<Picture, Error> {
        let reason = self.reason();
        let lead = match reason.rules().len() {
            0 => "By the types of the unknowns alone.".into(),
            count => format!("By {}:", counted(count, "rule")),
        };
        let doubt = "There may be a deduction that needs fewer rules.";
        let lines = [
            words::listed("Next: ", &words::equations(self.deduced())),
            vec![lead],
            words::rules(reason.rules()),
            words::listed("Given that ", &words::equations(reason.entries())),
            Vec::from_iter((!self.is_simplest()).then(|| doubt.into())),
        ];
        Ok(captioned(reason.picture()?, lines.concat()))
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
    deduced: Vec<String>,
    labels: Vec<String>,
    /// The rules that its instances come from, each once.
    rules: Vec<Option<Location>>,
    record: Option<Record>,
    difficulty: Difficulty,
    is_simplest: bool,
}

impl Walk {
    fn grade(&self) -> Difficulty {
        self.steps.iter().map(|step| step.difficulty).max().unwrap_or(Difficulty::Easy)
    }

    /// The most rule instances that a step needs.
    fn hardest(&self) -> usize {
        self.steps.iter().map(|step| step.labels.len()).max().unwrap_or(0)
    }
}

impl Finding for Walk {
    fn record(&self) -> Option<Record> {
        let grade = self.solution.as_ref().map(|solution| Grade {
            difficulty: self.grade().to_string(),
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
        Ok(words::text(self.steps.iter().map(Step::line).chain([end])))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let taken = counted(self.steps.len(), "step");
        let Some(solution) = &self.solution else {
            return Ok(self.reached.picture()?.caption(match self.status {
                Status::Stopped => format!("{} after {taken}.", view.cause),
                _ => format!("After {taken}, nothing more is forced: there are several solutions."),
            }));
        };
        let (hardest, grade) = (self.hardest(), self.grade());
        let is_exact = hardest == 0
            || self.steps.iter().any(|step| step.labels.len() == hardest && step.is_simplest);
        let bound = if is_exact { "" } else { "at most " };
        Ok(solution.picture()?.caption(format!(
            "Solved in {taken}. The hardest needs {bound}{}. Difficulty: {grade}.",
            counted(hardest, "rule")
        )))
    }

    /// Steps in a row that need equally many instances, of the same rules, share a heading.
    fn preface(&self) -> String {
        let (mut lines, mut done) = (Vec::new(), 0);
        let is_like = |a: &Step, b: &Step| {
            let is_within = |a: &Step, b: &Step| a.rules.iter().all(|rule| b.rules.contains(rule));
            a.labels.len() == b.labels.len() && (is_within(a, b) || is_within(b, a))
        };
        for group in self.steps.chunk_by(is_like) {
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
        words::text(lines) + if done > 0 { "\n" } else { "" }
    }

    fn is_empty(&self) -> bool {
        self.status == Status::Stopped && self.steps.is_empty()
    }
}

impl Step {
    fn of(hint: &Hint) -> Step {
        let instances = hint.reason().rules();
        let mut rules: Vec<_> = instances.iter().map(|rule| rule.location.clone()).collect();
        rules.dedup();
        Step {
            deduced: words::equations(hint.deduced()),
            labels: words::labels(instances),
            rules,
            record: hint.record(),
            difficulty: hint.difficulty(),
            is_simplest: hint.is_simplest(),
        }
    }

    fn line(&self) -> String {
        format!("{}: {}", self.deduced.join(", "), self.labels.join("; ")).trim_end().into()
    }
}
