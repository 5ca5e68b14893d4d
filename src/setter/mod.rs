//! A setter's questions. They drive both the compiler and the solver.
//!
//! | File | Holds |
//! | --- | --- |
//! | `clues` | The places in the givens where clues stand, or may stand |
//! | `entries` | An answer as the things that a person writes down, one at a time |
//! | `claims` | The entries that a printed answer has, and what it says besides |
//! | `oracle` | An incremental solver, queried about entries and rule instances under assumptions |
//! | `forced`, `why`, `check`, `hint`, `minimize`, `generate` | The questions |
//! | `deduce`, `explain`, `grade` | For `hint`: reasoning as a person does, search where that fails, and how hard it all is |
//! | `sample`, `fitting`, `placeholder`, `pattern` | For `generate`: random solutions, their clues, hidden clues, and symmetry |
//!
//! Work that is stopped ends in a [`Kind::Stopped`] error. A question that may have found something
//! by then writes its findings through a parameter.

mod check;
pub mod claims;
mod clues;
mod deduce;
mod entries;
mod explain;
mod fitting;
mod forced;
mod generate;
mod grade;
mod hint;
mod minimize;
mod oracle;
mod pattern;
mod placeholder;
mod sample;
mod why;

use std::sync::{Arc, Mutex, PoisonError};

pub use check::{Audit, Breach, check, check_partial};
pub use clues::ClueSheet;
pub use deduce::{Argument, Confinement, Link, Values};
pub use entries::{Entries, Entry, Known, Part, cells_of};
pub use forced::{Candidates, forced};
pub use generate::generate;
pub use grade::{Grade, grade};
pub use hint::{Deductions, Note, Step};
pub use minimize::{Spare, redundant};
pub use pattern::Symmetry;
pub use why::why;

use crate::compile::{Footprint, Options, Program};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::Model;
use crate::solve::{Control, Fault, Statistics, Stop};
use crate::value::{Clue, Collection, Given, Value};

/// The effort that one question may take, and the work of all its engines so far.
#[derive(Clone)]
pub struct Context {
    control: Control,
    work: Arc<Mutex<Statistics>>,
}

/// Compiles the same rules for one set of givens after another.
#[derive(Clone, Copy)]
pub struct Recompiler<'a> {
    pub program: &'a Program,
    pub context: &'a Context,
}

/// Whether a model names its rule instances.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    None,
    /// To tell which instance is to blame.
    WithoutImplied,
    /// To switch instances off, as a guess that is checked afterwards.
    WithImplied,
}

impl Context {
    pub fn new(control: Control) -> Context {
        Context { control: Control { threads: 1, ..control }, work: Arc::default() }
    }

    pub fn stop(&self) -> &Stop {
        &self.control.stop
    }

    /// The size of the largest engine, and the work of all those that have finished.
    pub fn statistics(&self) -> Statistics {
        *self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn record(&self, mut done: Statistics) {
        let mut work = self.work.lock().unwrap_or_else(PoisonError::into_inner);
        if done.variables > work.variables {
            std::mem::swap(&mut *work, &mut done);
        }
        work.add_work(done);
    }

    fn poll(&self) -> Result<()> {
        if self.control.stop.is_due() { Err(stopped()) } else { Ok(()) }
    }
}

impl Recompiler<'_> {
    /// The model of givens that we changed, or `None` if the rules refuse them.
    fn try_compile(&self, givens: &[Given], naming: Naming) -> Result<Option<Arc<Model>>> {
        self.context.poll()?;
        let should_stop =
            &|size: Footprint| self.context.stop().is_due_with_model(size.model_bytes);
        let options = Options { names_instances: naming != Naming::None, should_stop };
        match self.program.compile_with(givens, options, naming != Naming::WithoutImplied) {
            Err(error) if matches!(error.kind, Kind::Rules | Kind::Input) => Ok(None),
            compiled => compiled.map(|(model, _)| Some(Arc::new(model))),
        }
    }

    /// A clue as the rules would write it.
    pub fn clue_name(&self, givens: &[Given], clue: Clue) -> String {
        let given = &givens[clue.given as usize];
        let is_setting = self.program.declarations()[clue.given as usize].is_setting;
        match self.table(givens, clue.given) {
            // The line that a setter would type says more than a position.
            Some(marks)
                if is_setting
                    && let mark @ Value::Record(record) = &marks.items()[clue.entry as usize]
                    && record.span().is_some() =>
            {
                format!("{} {}", given.name, crate::formats::mark_line(mark))
            }
            Some(_) => given.entry_name(clue.entry as usize),
            None => given.name.clone(),
        }
    }

    /// The entries of a given that has an index. A single value, even a line of several, has none.
    fn table<'g>(&self, givens: &'g [Given], given: u32) -> Option<&'g Arc<Collection>> {
        let is_indexed = !self.program.declarations()[given as usize].extents.is_empty();
        givens[given as usize].value.as_collection().filter(|_| is_indexed)
    }

    /// Every entry of a given, blank or not.
    fn places<'g>(
        &self,
        givens: &'g [Given],
        given: u32,
    ) -> impl Iterator<Item = (Clue, &'g Value)> + use<'g> {
        let single = std::slice::from_ref(&givens[given as usize].value);
        let values = self.table(givens, given).map_or(single, |table| table.items());
        (0..).zip(values).map(move |(entry, value)| (Clue { given, entry }, value))
    }

    /// The givens with some entries replaced.
    fn with_changes<'v>(
        &self,
        givens: &[Given],
        changes: impl IntoIterator<Item = (Clue, &'v Value)>,
    ) -> Vec<Given> {
        let mut changed: Vec<Option<Vec<Value>>> = vec![None; givens.len()];
        for (Clue { given, entry }, value) in changes {
            let values = || self.places(givens, given).map(|place| place.1.clone()).collect();
            changed[given as usize].get_or_insert_with(values)[entry as usize] = value.clone();
        }
        let amend = |(position, values): (u32, Option<Vec<Value>>)| {
            let given = &givens[position as usize];
            let value = match (values, self.table(givens, position)) {
                (None, _) => return given.clone(),
                (Some(values), Some(table)) => table.with_items(values).into(),
                (Some(mut values), None) => values.swap_remove(0),
            };
            Given { name: given.name.clone(), value, source: None, spans: Vec::new(), ..*given }
        };
        (0..).zip(changed).map(amend).collect()
    }
}

fn stopped() -> Diagnostic {
    Diagnostic::new(Kind::Stopped, "stopped before the answer was complete")
}

fn internal(fault: Fault) -> Diagnostic {
    Diagnostic::new(Kind::Internal, format!("internal error: {fault}"))
        .help("this is a bug in puz; please report it, with the rules and the input")
}

fn disagreement() -> Diagnostic {
    internal(Fault("two encodings of the rules disagree".into()))
}
