//! A setter's questions: what is forced, why it fails, what can go, what comes next, and new puzzles.

mod answers;
mod candidates;
mod check;
mod clues;
mod explanation;
mod generate;
mod hints;
mod marks;
mod phrases;
mod play;
mod reading;
mod sketch;
mod telling;
mod writing;

use std::sync::Arc;

use web_time::Instant;

pub use answers::Answers;
pub use candidates::Candidates;
pub use check::{Answer, Verdict};
pub use clues::{Redundancy, SpareClues};
pub use explanation::{Explanation, RuleInstance};
pub use generate::Symmetry;
pub(super) use generate::Wanted;
pub use hints::{Difficulty, Grade, Hint, Hints};
pub(super) use sketch::Sketch;
pub(super) use telling::capitalised;
pub(super) use writing::Writing;

use super::puzzle::Instance;
use super::{Error, ErrorKind, Partial, Puzzle};
use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::setter::{Context, Recompiler};

/// A question that is being answered. It leaves its statistics with the puzzle.
struct Question {
    instance: Arc<Instance>,
    context: Context,
    model: Arc<Model>,
    started: Instant,
}

impl Question {
    /// A question that does not speak of rule instances.
    fn plain(puzzle: &Puzzle) -> Result<Question, Error> {
        let control = puzzle.control();
        let (instance, model) = (Arc::clone(&puzzle.instance), puzzle.model(&control.stop)?);
        Ok(Question { instance, context: Context::new(control), model, started: Instant::now() })
    }

    /// A question whose model names its rule instances.
    fn named(puzzle: &Puzzle) -> Result<Question, Error> {
        puzzle.check_rules_are_known()?;
        puzzle.check_is_finished()?;
        let (instance, context) = (Arc::clone(&puzzle.instance), Context::new(puzzle.control()));
        let model = instance.compile(true, context.stop())?.model;
        Ok(Question { instance, context, model, started: Instant::now() })
    }

    fn recompiler(&self) -> Recompiler<'_> {
        Recompiler { program: &self.instance.rules.program, context: &self.context }
    }

    fn error(&self, diagnostic: Diagnostic) -> Error {
        Error::new(diagnostic).under(self.context.stop())
    }

    /// An error that, if the work was stopped, has what was found.
    fn with_partial(&self, diagnostic: Diagnostic, found: Partial) -> Error {
        let error = Error::new(diagnostic);
        if error.kind() == ErrorKind::Stopped {
            Error::stopped_with(found).under(self.context.stop())
        } else {
            error
        }
    }
}

impl Drop for Question {
    fn drop(&mut self) {
        let (work, time) = (self.context.statistics(), self.started.elapsed());
        self.instance.record(|statistics| statistics.searched(work, time));
    }
}
