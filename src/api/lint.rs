//! Finding mistakes in rules without a puzzle.

use super::{Loader, Notice, Problem, Rules};
use crate::formats::schema;

/// Every error in some rules or, if they have none, every warning of [`Rules::lint`]. Problems call the text `name`.
/// For rules that `use` other files, load them with a [`Loader`].
///
/// ```
/// let problems = puz::lint("mine.puz", "given n: 1.. | \"?\"\nfind x: 1..n\nrule { x > 1 }");
/// assert_eq!(problems[0].severity, puz::Severity::Warning);
/// assert_eq!(problems[0].message, "expected a number, but this may be the text \"?\"");
/// ```
pub fn lint(name: &str, text: &str) -> Vec<Problem> {
    match Loader::new().text(name, text) {
        Ok(rules) => rules.lint().iter().map(Notice::problem).collect(),
        Err(error) => error.problems(),
    }
}

impl Rules {
    /// The [`Rules::warnings`], and what must fail on some input that the types of the givens admit.
    pub fn lint(&self) -> Vec<Notice> {
        schema::lint(&self.program, &self.program.check()).into_iter().map(Notice).collect()
    }
}
