//! Running the rules on their example.

use std::fmt;

use serde::Serialize;

use super::{Analysis, Diagnostic};
use crate::api::{Error, ErrorKind, Input, Location, Puzzle, Rules, Uniqueness};
use crate::diagnostic::{Place, Span};
use crate::syntax::tree::StatementKind;

/// A run of some rules on their example, which may take long. It can go to another thread.
#[derive(Debug, Clone)]
pub struct Trial {
    rules: Rules,
    /// The word `example`, or else the start of the text.
    place: Place,
    has_example: bool,
}

/// What a [`Trial`] found.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrialOutcome {
    /// There is none if the text has no `example` of its own, or that could not be run.
    pub verdict: Option<Verdict>,
    /// The errors and warnings that the run showed.
    pub diagnostics: Vec<Diagnostic>,
}

/// How many solutions an example has. It prints as a line for a person to read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// Two or more.
    Several,
    /// Not one.
    None,
    /// One was found, and then a limit was reached.
    AtLeastOne,
    /// A limit was reached first.
    Unknown,
}

impl Analysis {
    /// The run that is left to do, unless the rules have errors, or need an input and have no `example`.
    pub fn trial(&self) -> Option<Trial> {
        let rules = self.rules.clone()?;
        let statements = &self.tree().statements;
        let example = statements.iter().rfind(|it| matches!(it.kind, StatementKind::Example(_)));
        let word =
            example.map(|it| Span { end: it.span.start + "example".len() as u32, ..it.span });
        let needs_input = rules.program.declarations().iter().any(|it| it.supply.is_none());
        let place = self.source.at(word.unwrap_or_default());
        (word.is_some() || !needs_input).then(|| Trial {
            rules,
            place,
            has_example: word.is_some(),
        })
    }
}

impl Trial {
    /// The word `example`, above which the verdict belongs. Without one, the rules are only applied, and not solved.
    pub fn location(&self) -> Option<Location> {
        self.has_example.then(|| Location::of(&self.place))
    }

    /// Does the work, within the [limits](crate::Loader::limits) of the analysis. `prepare` may add a way to stop it.
    ///
    /// ```
    /// let text = "given n: int\nfind x: 1..9\nrule { x * x == n }\nexample \"\"\"49\"\"\"";
    /// let trial = puz::Loader::new().analyse("root.puz", text).trial().unwrap();
    /// let outcome = trial.run(|puzzle| puzzle.with_time_limit(std::time::Duration::from_secs(60)));
    /// assert_eq!(outcome.verdict, Some(puz::analysis::Verdict::Unique));
    /// ```
    pub fn run(&self, prepare: impl FnOnce(Puzzle) -> Puzzle) -> TrialOutcome {
        let (mut verdict, mut findings) = (None, Vec::new());
        let run = self.rules.puzzle(&Input::new()).map(prepare).and_then(|puzzle| {
            let asked = self.ask(&puzzle, &mut verdict);
            findings.extend(puzzle.warnings().into_iter().map(|notice| notice.0));
            asked
        });
        match run {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::Stopped || error.partial().is_some() => {
                let has_one = error.partial().is_some_and(|partial| partial.count > 0);
                let so_far = if has_one { Verdict::AtLeastOne } else { Verdict::Unknown };
                verdict = verdict.or(self.has_example.then_some(so_far));
            }
            Err(error) => findings.extend(error.diagnostic.all()),
        }
        let placed = findings.iter().filter_map(|finding| Diagnostic::of(finding, &self.place));
        TrialOutcome { verdict, diagnostics: placed.collect() }
    }

    /// The verdict holds even if `output` or `draw` then fails.
    fn ask(&self, puzzle: &Puzzle, verdict: &mut Option<Verdict>) -> Result<(), Error> {
        if !self.has_example {
            return puzzle.model(&puzzle.control().stop).map(drop);
        }
        let (found, solution) = match puzzle.uniqueness()? {
            Uniqueness::None => (Verdict::None, None),
            Uniqueness::Unique(only) => (Verdict::Unique, Some(only)),
            Uniqueness::Several(first, _) => (Verdict::Several, Some(first)),
        };
        *verdict = Some(found);
        match solution {
            Some(solution) => solution.to_plain().and_then(|_| solution.picture()).map(drop),
            None => puzzle.plain_without_solution().map(drop),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Verdict::Unique => "Unique solution",
            Verdict::Several => "Several solutions",
            Verdict::None => "No solution",
            Verdict::AtLeastOne => "At least one solution: the search reached its limit",
            Verdict::Unknown => "Not known: the search reached its limit",
        })
    }
}
