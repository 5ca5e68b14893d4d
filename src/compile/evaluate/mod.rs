//! Runs resolved code. An operation on known values gives a known value, and one on unknowns adds
//! nodes to the model, so one evaluator serves rules, types and output.

mod absent;
mod arithmetic;
mod aspects;
mod board;
mod calls;
mod choice;
mod compare;
mod convert;
mod declare;
mod expressions;
mod index;
mod lines;
mod loops;
mod membership;
mod memo;
mod open;
pub mod template;

use std::sync::Arc;

pub use aspects::tokens;
pub use calls::{Argument, TracedCall};
pub use compare::known_order;
pub use convert::{Entry, keep_first_of_each, may_be_collection};
pub use open::Open;

use super::code::{GlobalKind, Local, Site, Unit};
use super::fault::{Cause, Fault, Outcome};
use super::{Footprint, Program};
use crate::board::Cell;
use crate::diagnostic::Diagnostic;
use crate::model::Builder;
use crate::stack::with_stack;
use crate::value::limits::{
    LEVELS_A_CALL, MAX_CALL_DEPTH, MAX_ENTRIES, MAX_MODEL_SIZE, MAX_NESTING, MAX_STEPS,
};
use crate::value::marks::Mark;
use crate::value::{Collection, Condition, Given, UnknownKind, Value};

/// The clock and the model's size are looked at once in so many steps.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;
/// The system is asked for room to grow once in so many steps.
const STEPS_BETWEEN_PROBES: u64 = 1 << 18;
/// What making a collection costs, beyond its items.
const STEPS_A_COLLECTION: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Working out the sizes and types of the givens, of which only some are known.
    Reading,
    Modelling,
    /// Running `output` or `draw`, where unknowns have values, or there is no solution.
    Printing,
}

pub struct Evaluator<'a> {
    pub program: &'a Program,
    pub phase: Phase,
    pub builder: Builder,
    /// What the lines run so far demand. Whoever runs a block takes them.
    pub conditions: Vec<Condition>,
    pub conditions_run: usize,
    /// What the types of the top-level unknowns demand, and what open givens must meet.
    pub demands: Vec<Condition>,
    /// Conditions that must not be negated, each with the name and site of the call that made it.
    pub one_way: Vec<(Condition, &'a str, Site)>,
    /// The loop variables of the rule's header, when its instances are being named.
    pub bound: Vec<Bound<'a>>,
    pub warnings: Vec<Diagnostic>,
    /// The memory of the rule instances that have been named.
    pub instance_bytes: usize,
    pub printed: String,
    /// Present while a `draw` block runs.
    pub canvas: Option<Vec<Mark>>,
    /// Present while calls are recorded. Each comes before those within it.
    pub trace: Option<Vec<TracedCall>>,
    /// Whether unknowns may be blank, so that a line of `draw` that fails is only left out.
    pub is_sketching: bool,
    /// The objective's value, once there is a solution.
    pub objective: Option<i64>,
    /// The number of the instance in its batch, from 1.
    pub case: i64,

    /// Present if some givens are unknowns.
    pub open: Option<Open>,

    /// The cells that the givens take out of the board, sorted.
    pub holes: Vec<Cell>,

    pub memo: memo::Memo,

    globals: Vec<Slot>,
    /// The frames of locals, and where the current one starts.
    stack: Vec<Value>,
    frame: usize,
    recipes: Vec<calls::Recipe>,
    unknown_count: usize,
    /// Set when an operation has no value for any option of an unknown, until that is reported.
    never_defined: Option<Fault>,

    should_stop: &'a dyn Fn(Footprint) -> bool,
    steps: u64,
    next_check: u64,
    next_probe: u64,
    /// The most items of a collection so far.
    longest: usize,
    depth: usize,
    call_depth: usize,
    max_call_depth: usize,
}

pub struct Bound<'a> {
    pub local: &'a Local,
    pub value: Value,
    /// The given that it is an entry of, and its key there.
    pub entry: Option<(u32, Value)>,
}

#[derive(Clone)]
enum Slot {
    Empty,
    Busy,
    Full(Value, UnknownKind),
}

impl<'a> Evaluator<'a> {
    pub fn new(
        program: &'a Program,
        phase: Phase,
        should_stop: &'a dyn Fn(Footprint) -> bool,
    ) -> Self {
        Self {
            program,
            phase,
            builder: Builder::default(),
            conditions: Vec::new(),
            conditions_run: 0,
            demands: Vec::new(),
            one_way: Vec::new(),
            bound: Vec::new(),
            warnings: Vec::new(),
            instance_bytes: 0,
            printed: String::new(),
            canvas: None,
            trace: None,
            is_sketching: false,
            objective: None,
            case: 1,
            open: None,
            holes: Vec::new(),
            globals: vec![Slot::Empty; program.globals.len()],
            stack: Vec::new(),
            frame: 0,
            recipes: Vec::new(),
            memo: memo::Memo::default(),
            unknown_count: 0,
            never_defined: None,
            should_stop,
            steps: 0,
            next_check: STEPS_BETWEEN_CHECKS,
            next_probe: STEPS_BETWEEN_PROBES,
            longest: 0,
            depth: 0,
            call_depth: 0,
            max_call_depth: program.call_depth.unwrap_or(MAX_CALL_DEPTH),
        }
    }

    pub fn set_global(&mut self, global: usize, value: Value) {
        self.globals[global] = Slot::Full(value, UnknownKind::Plain);
    }

    pub fn set_givens(&mut self, givens: &[Given]) -> Outcome<()> {
        for (position, (declared, given)) in self.program.givens.iter().zip(givens).enumerate() {
            let marked =
                given.value.as_collection().map(|entries| entries.as_given(position).into());
            self.set_global(declared.global, marked.unwrap_or_else(|| given.value.clone()));
        }
        self.lay_givens_on_board()
    }

    /// Forgets these globals and all that was made along the way, ready for another solution.
    pub fn forget(&mut self, globals: &[usize]) {
        globals.iter().for_each(|&global| self.globals[global] = Slot::Empty);
        self.memo = memo::Memo::default();
        if self.builder.size() > 0 {
            self.builder = Builder::default();
        }
        self.conditions.clear();
        (self.steps, self.next_check, self.next_probe) =
            (0, STEPS_BETWEEN_CHECKS, STEPS_BETWEEN_PROBES);
    }

    /// Runs a statement's code in a frame of its own.
    pub fn run<T, R>(
        &mut self,
        unit: &'a Unit<T>,
        run: impl FnOnce(&mut Self, &'a T) -> Outcome<R>,
    ) -> Outcome<R> {
        self.in_frame(self.stack.len(), unit.locals, |evaluator| run(evaluator, &unit.code))
    }

    pub fn global(&mut self, global: usize) -> Outcome<Value> {
        let declared = &self.program.globals[global];
        match &self.globals[global] {
            Slot::Full(value, _) => return Ok(value.clone()),
            Slot::Busy => {
                return Err(Fault::mistake(format!(
                    "`{}` is defined in terms of itself",
                    declared.name
                )));
            }
            Slot::Empty => self.globals[global] = Slot::Busy,
        }
        let outcome = match &declared.kind {
            GlobalKind::Constant(value) => Ok((value.clone(), UnknownKind::Plain)),
            GlobalKind::Board(_) => self.board_value().map(|value| (value, UnknownKind::Plain)),
            GlobalKind::Let(unit) => {
                self.run(unit, Self::define).map(|value| (value, UnknownKind::Plain))
            }
            GlobalKind::Unknown(role, unit) if self.phase == Phase::Modelling => {
                let earlier = self.conditions.len();
                let made = self.run(unit, |evaluator, declared| evaluator.declare(declared, *role));
                self.demands.extend(self.conditions.drain(earlier..));
                made
            }
            GlobalKind::Unknown(..) => {
                let message = format!("`{}` has no value when there is no solution", declared.name);
                Err(Fault::new(Cause::Unsolved, message))
            }
            GlobalKind::Given(_) => {
                Err(Fault::mistake(format!("`{}` is needed before it is read", declared.name))
                    .help("the givens are read in order, so declare it earlier"))
            }
        };
        self.globals[global] =
            outcome.as_ref().map_or(Slot::Empty, |(value, kind)| Slot::Full(value.clone(), *kind));
        Ok(outcome?.0)
    }

    /// The kind of an unknown that has been declared.
    pub fn kind_of(&self, global: usize) -> UnknownKind {
        if let Slot::Full(_, kind) = self.globals[global] { kind } else { UnknownKind::Plain }
    }

    /// Counts work that is about to be done, or was, against the limits.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps as u64);
        if self.steps < self.next_check { Ok(()) } else { self.check_limits() }
    }

    /// Gives notice of a collection that is about to be made in one go.
    pub fn foresee(&mut self, items: usize) -> Outcome<()> {
        check_entries(items)?;
        if items > self.longest.max(STEPS_BETWEEN_CHECKS as usize) {
            (self.longest, self.next_probe) = (items, 0);
            self.check_limits()?;
        }
        Ok(())
    }

    /// A new collection as a value, counted against the limits.
    pub fn keep(&mut self, collection: Collection) -> Outcome<Value> {
        self.longest = self.longest.max(collection.len());
        self.spend(
            STEPS_A_COLLECTION + if collection.as_run().is_some() { 0 } else { collection.len() },
        )?;
        if collection.depth() > MAX_NESTING {
            return Err(Fault::limit(format!(
                "collections lie within each other past the limit of {MAX_NESTING} deep"
            )));
        }
        check_entries(collection.weight())?;
        Ok(Value::Collection(Arc::new(collection)))
    }

    #[cold]
    pub fn check_limits(&mut self) -> Outcome<()> {
        let model_bytes = self.builder.bytes() + self.instance_bytes;
        // Work that is counted ahead may be about to fill a collection.
        let ahead = self.steps.saturating_sub(self.next_check).min(MAX_ENTRIES as u64) as usize;
        let longest = ahead.max(self.longest.min(MAX_ENTRIES));
        self.next_check = self.steps.saturating_add(STEPS_BETWEEN_CHECKS);
        if self.steps > MAX_STEPS {
            Err(Fault::limit(format!("the rules pass the limit of {MAX_STEPS} compile steps")))
        } else if self.builder.size() > MAX_MODEL_SIZE {
            Err(Fault::limit(format!("the model passes the limit of {MAX_MODEL_SIZE} parts")))
        } else if (self.should_stop)(Footprint { model_bytes, longest }) {
            Err(Fault::new(Cause::Stopped, "stopped while running the rules"))
        } else if self.steps >= self.next_probe {
            self.next_probe = self.steps + STEPS_BETWEEN_PROBES;
            // The model's tables may double next, and so may a collection.
            let items = longest + STEPS_BETWEEN_PROBES as usize;
            check_system_memory(model_bytes + 2 * items * size_of::<Value>())
        } else {
            Ok(())
        }
    }

    /// Runs something one level further in, with room on the stack for it.
    #[inline]
    fn deeper<R>(&mut self, run: impl FnOnce(&mut Self) -> Outcome<R>) -> Outcome<R> {
        let most = self.max_call_depth.max(MAX_CALL_DEPTH).saturating_mul(LEVELS_A_CALL);
        if self.depth >= most {
            return Err(Fault::limit(format!("evaluation passes the limit of {most} levels deep")));
        }
        self.depth += 1;
        let outcome = with_stack(|| run(self));
        self.depth -= 1;
        outcome
    }

    /// The frame starts at `start`, where its first locals may already be.
    fn in_frame<R>(&mut self, start: usize, locals: usize, run: impl FnOnce(&mut Self) -> R) -> R {
        self.stack.resize(start + locals, Value::Blank);
        let outer = std::mem::replace(&mut self.frame, start);
        let result = run(self);
        self.frame = outer;
        self.stack.truncate(start);
        result
    }

    fn set_local(&mut self, local: &Local, value: Value) {
        self.stack[self.frame + local.slot] = value;
    }
}

pub fn check_entries(count: usize) -> Outcome<()> {
    match count > MAX_ENTRIES {
        true => Err(Fault::limit(format!(
            "this passes the limit of {MAX_ENTRIES} entries in a collection"
        ))),
        // A list that is being filled doubles its room at these lengths.
        false if count >= STEPS_BETWEEN_PROBES as usize && count.is_power_of_two() => {
            check_system_memory(2 * count * size_of::<Value>())
        }
        false => Ok(()),
    }
}

/// A failed allocation aborts the process, so one that may fail is tried first.
fn check_system_memory(bytes: usize) -> Outcome<()> {
    let mut probe = Vec::<u8>::new();
    let outcome = probe.try_reserve_exact(bytes);
    std::hint::black_box(probe);
    outcome.map_err(|_| {
        Fault::limit("the rules need more memory than the system will give")
            .help("allow the process more memory (see `ulimit -v`), or make the puzzle smaller")
    })
}
