//! Runs `output` and `draw`, where everything is known.

mod forms;
pub mod template;
pub mod typed;

pub use forms::Templates;

use super::code::{Block, Unit};
use super::evaluate::{Evaluator, Phase};
use super::fault::Fault;
use super::{Footprint, Program};
use crate::diagnostic::Result;
use crate::value::marks::Mark;
use crate::value::{Condition, Given, Sheet, Thing, ThingKind, Type, Value};
use typed::{is_printed, write_solution};

/// Prints any number of solutions of one instance, and works out only once what they share.
pub struct Printer<'a> {
    program: &'a Program,
    givens: &'a [Given],
    evaluator: Evaluator<'a>,
    /// The globals that differ from one solution to the next.
    varying: Vec<usize>,
    /// Each with its position among the globals, once they are wanted.
    things: Option<Vec<(usize, Thing)>>,
}

impl Program {
    /// `should_stop` is as in [`Options`](super::Options).
    pub fn printer<'a>(
        &'a self,
        givens: &'a [Given],
        should_stop: &'a dyn Fn(Footprint) -> bool,
    ) -> Printer<'a> {
        let mut evaluator = Evaluator::new(self, Phase::Printing, should_stop);
        // Any fault here was reported when the puzzle was compiled.
        let _ = evaluator.set_givens(givens);
        let varying =
            (0..).zip(self.varying_globals()).filter(|each| each.1).map(|each| each.0).collect();
        Printer { program: self, givens, evaluator, varying, things: None }
    }
}

impl<'a> Printer<'a> {
    /// For the instance that has this number in its batch.
    pub fn of_case(mut self, case: i64) -> Self {
        self.evaluator.case = case;
        self
    }

    /// The `plain` text of a solution. `unknowns` has a known value for each of the model's.
    pub fn solved(&mut self, unknowns: &[Value], objective: Option<i64>) -> Result<String> {
        let program = self.program;
        let Some(output) = &program.output else {
            let has_board = program.board.is_some();
            let sheet = self.sheet(unknowns, false, |thing| is_printed(thing, has_board))?;
            return Ok(write_solution(&sheet));
        };
        self.take_solution(unknowns, objective);
        self.run(output, &output.code.0)
    }

    /// What the `else` block of `output` prints, if there is one.
    pub fn unsolved(&mut self) -> Result<Option<String>> {
        let Some(output @ Unit { code: (_, Some(block)), .. }) = &self.program.output else {
            return Ok(None);
        };
        self.take_solution(&[], None);
        self.run(output, block).map(Some)
    }

    /// The marks of the `draw` block. If `is_partial`, unknowns may be blank.
    pub fn drawn(
        &mut self,
        unknowns: &[Value],
        objective: Option<i64>,
        is_partial: bool,
    ) -> Result<Vec<Mark>> {
        self.take_solution(unknowns, objective);
        (self.evaluator.canvas, self.evaluator.is_sketching) = (Some(Vec::new()), is_partial);
        let mut draws = self.program.draws.iter();
        let outcome = draws.try_for_each(|draw| self.run(draw, &draw.code).map(drop));
        self.evaluator.is_sketching = false;
        let marks = self.evaluator.canvas.take().unwrap_or_default();
        outcome.map(|_| marks)
    }

    /// The things that are wanted, with their values. If `is_partial`, unknowns may be blank, and
    /// so is a `let` that cannot be worked out without them.
    pub fn sheet(
        &mut self,
        unknowns: &[Value],
        is_partial: bool,
        is_wanted: impl Fn(&Thing) -> bool,
    ) -> Result<Sheet> {
        self.take_solution(unknowns, None);
        let (evaluator, declared) = (&mut self.evaluator, &mut self.things);
        let mut fill = || {
            let declared = match declared {
                Some(declared) => declared,
                None => {
                    evaluator.is_sketching = is_partial;
                    let things = evaluator.things();
                    evaluator.is_sketching = false;
                    declared.insert(in_alphabet_of(self.givens, things?))
                }
            };
            let mut things = Vec::new();
            for (global, thing) in declared.iter().filter(|each| is_wanted(&each.1)) {
                let value = match evaluator.global(*global) {
                    Err(_) if is_partial && thing.kind == ThingKind::Derived => Value::Blank,
                    value => value?,
                };
                things.push(Thing { value, ..thing.clone() });
            }
            Ok(Sheet { frame: evaluator.frame_of_sheet()?, things })
        };
        fill().map_err(|fault: Fault| fault.into_diagnostic(self.program, self.givens))
    }

    fn take_solution(&mut self, unknowns: &[Value], objective: Option<i64>) {
        self.evaluator.forget(&self.varying);
        self.evaluator.objective = objective;
        for (&global, value) in self.program.unknowns.iter().zip(unknowns) {
            self.evaluator.set_global(global, value.clone());
        }
    }

    fn run<T>(&mut self, unit: &'a Unit<T>, block: &'a Block) -> Result<String> {
        let outcome =
            self.evaluator.run(unit, |evaluator, _| evaluator.block(block, Condition::TRUE));
        let printed = std::mem::take(&mut self.evaluator.printed);
        outcome.map(|()| printed).map_err(|fault| fault.into_diagnostic(self.program, self.givens))
    }
}

/// The things, spelt as the input was.
fn in_alphabet_of(givens: &[Given], mut things: Vec<(usize, Thing)>) -> Vec<(usize, Thing)> {
    let alphabet = |(given, (_, thing)): (&Given, &(usize, Thing))| {
        thing.ty.alphabets().nth(given.alphabet?).cloned()
    };
    for alphabet in givens.iter().zip(&things).filter_map(alphabet).collect::<Vec<_>>() {
        for (_, thing) in &mut things {
            thing.ty = Type::clone(&thing.ty).spelt_in(&alphabet).into();
        }
    }
    things
}
