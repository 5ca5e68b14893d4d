//! How hard a puzzle is: the easiest grade of argument that reaches its solution.

use std::sync::Arc;

use super::Context;
use super::deduce::{Halt, Outcome};
use super::hint::{Deductions, failure};
use super::oracle::Oracle;
use crate::compile::{Footprint, Options, Program};
use crate::diagnostic::Result;
use crate::lower::Instances;
use crate::model::Difficulty;
use crate::value::Given;

/// Halfway through its grade, an easy puzzle takes so many rounds, and another so many of its hardest steps.
const MIDDLING_ROUNDS: f64 = 20.0;
const MIDDLING_STEPS: f64 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grade {
    pub difficulty: Difficulty,
    /// From 1 up to 5. Its whole part tells the difficulty.
    pub score: f64,
    /// The entries that are left open by the arguments that were tried.
    pub unsolved: usize,
}

/// The grade of some givens that are known to have one solution. Past the `ceiling`, it is the next
/// grade up. `None` if there is no solution, or if it takes more than `effort`, whose unit is about a
/// tenth of a microsecond.
pub fn grade(
    program: &Program,
    givens: &[Given],
    context: &Context,
    ceiling: Difficulty,
    effort: u64,
) -> Result<Option<Grade>> {
    let should_stop = &|size: Footprint| context.stop().is_due_with_model(size.model_bytes);
    let model =
        Arc::new(program.compile(givens, Options { names_instances: true, should_stop })?.0);
    let mut oracle = Oracle::new(context, &model, Instances::InForce)?;
    let Some(solution) = oracle.solve()? else { return Ok(None) };
    let entries = Arc::clone(&oracle.entries);
    let deductions =
        Deductions::new((context, effort), (&model, entries), givens, (solution, true), &[]);
    match deductions.and_then(|deductions| deductions.run(ceiling)) {
        Err(Halt::OutOfEffort) => Ok(None),
        graded => graded.map(Some).map_err(failure),
    }
}

impl Deductions {
    /// The grade of all that is left to do.
    pub fn grade(self) -> Result<Grade> {
        self.run(Difficulty::Fiendish).map_err(failure)
    }

    fn run(mut self, ceiling: Difficulty) -> Outcome<Grade> {
        // Whatever the hard arguments leave is fiendish, so the rest need not be tried.
        let ceiling = ceiling.min(Difficulty::Hard);
        let rounds = self.reasoner.run(ceiling)?;
        let open = self.entries.iter().zip(&self.is_open).filter(|it| *it.1).map(|it| it.0);
        let values = |node| self.reasoner.values(node);
        let unsolved =
            open.clone().filter(|it| !it.is_simple() || values(it.nodes()[0]).fixed().is_none());
        let unsolved = unsolved.count();
        let along = |count: usize, middling: f64| count as f64 / (count as f64 + middling);
        let (difficulty, fraction) = match self.reasoner.hardest {
            _ if unsolved > 0 => {
                (Difficulty::ALL[ceiling as usize + 1], unsolved as f64 / open.count() as f64)
            }
            (Difficulty::Easy, times) => (Difficulty::Easy, along(rounds + times, MIDDLING_ROUNDS)),
            (difficulty, times) => (difficulty, along(times, MIDDLING_STEPS)),
        };
        let hundredths = 100 * (difficulty as u32 + 1) + ((100.0 * fraction) as u32).min(99);
        Ok(Grade { difficulty, score: f64::from(hundredths) / 100.0, unsolved })
    }
}
