//! A setter's questions. They drive both the compiler and the solver.
//!
//! | File | Holds |
//! | --- | --- |
//! | `clues` | The places in the givens where clues stand, or may stand |
//! | `entries` | An answer as the things that a person writes down, one at a time |
//! | `claims` | The entries that a printed answer has, and what it says besides |
//! | `oracle` | An incremental solver, queried about entries and rule instances under assumptions |
//! | `forced`, `why`, `check`, `hint`, `minimize`, `generate` | The questions |
//! | `position` | What a player is told after each move |
//! | `deduce`, `explain`, `grade` | For `hint`: reasoning as a person does, search where that fails, and how hard it all is |
//! | `open`, `filling` | A solver with givens among its unknowns, and an answer that carries over to other givens |
//!
//! Work that is stopped ends in a [`Kind::Stopped`] error. A question that may have found something
//! by then writes its findings through a parameter.

mod check;
pub mod claims;
mod clues;
mod deduce;
mod entries;
mod explain;
mod filling;
mod forced;
mod generate;
mod grade;
mod hint;
mod minimize;
mod open;
mod oracle;
mod position;
mod why;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

pub use check::{Audit, Breach, check, check_partial};
pub use deduce::{Argument, Confinement, Link, Values};
pub use entries::{Entries, Entry, Known, Part, cells_of, labelled};
pub use filling::Filling;
pub use forced::{Candidates, forced};
pub use generate::{Request, Symmetry, generate};
pub use grade::{Grade, grade};
pub use hint::{Deductions, Note, Step};
pub use minimize::{Spare, redundant};
pub use position::{completion, evident_breaches, printed};
pub use why::why;

use crate::compile::{Footprint, Options, Program};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::Model;
use crate::solve::{Control, Fault, Statistics, Stop};
use crate::value::{Clue, Given, Value};

/// The effort that one question may take, and the work of all its engines so far.
#[derive(Clone)]
pub struct Context {
    control: Control,
    work: Arc<Mutex<Statistics>>,
    /// The work of compiling.
    compiled: Arc<AtomicU64>,
}

/// Compiles the same rules for one set of givens after another.
#[derive(Clone, Copy)]
pub struct Recompiler<'a> {
    pub program: &'a Program,
    pub context: &'a Context,
}

impl Context {
    pub fn new(control: Control) -> Context {
        Context {
            control: Control { threads: 1, ..control },
            work: Arc::default(),
            compiled: Arc::default(),
        }
    }

    pub fn stop(&self) -> &Stop {
        &self.control.stop
    }

    /// The size of the largest engine, and the work of all those that have finished.
    pub fn statistics(&self) -> Statistics {
        *self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// All the work so far, in units of about the time that it takes to assign a literal.
    fn spent(&self) -> u64 {
        let Statistics { decisions, propagations, conflicts, .. } = self.statistics();
        self.compiled.load(Ordering::Relaxed) + propagations + 10 * decisions + 150 * conflicts
    }

    /// Counts the work of making a model with so many nodes, and an engine of it.
    fn spend_on_model(&self, nodes: usize) {
        self.compiled.fetch_add(2000 + 30 * nodes as u64, Ordering::Relaxed);
    }

    /// Counts the compiler's steps between two looks at the stop signal.
    fn spend_on_steps(&self) {
        self.compiled.fetch_add(5000, Ordering::Relaxed);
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
    fn try_compile(&self, givens: &[Given]) -> Result<Option<Arc<Model>>> {
        self.context.poll()?;
        let should_stop =
            &|size: Footprint| self.context.stop().is_due_with_model(size.model_bytes);
        let options = Options { names_instances: false, should_stop };
        let compiled = self.program.compile(givens, options);
        self.context.spend_on_model(compiled.as_ref().map_or(0, |it| it.0.nodes.len()));
        match compiled {
            Err(error) if matches!(error.kind, Kind::Rules | Kind::Input) => Ok(None),
            compiled => compiled.map(|(model, _)| Some(Arc::new(model))),
        }
    }

    /// A clue as the rules would write it.
    pub fn clue_name(&self, givens: &[Given], clue: Clue) -> String {
        let given = &givens[clue.given as usize];
        let is_setting = self.program.declarations()[clue.given as usize].is_setting;
        match self.program.table_of(givens, clue.given) {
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
