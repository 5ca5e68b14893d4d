//! Errors of evaluation. A fault gathers its place, calls and loop variables as it unwinds, so
//! evaluation that succeeds pays nothing for them.

use super::code::{Function, Local, Mention, Site};
use super::{Origin, Program};
use crate::board::Cell;
use crate::diagnostic::{Diagnostic, Kind, Place};
use crate::model::Overflow;
use crate::value::{Given, Value};

/// A failed assertion points at no more entries of the input than this.
const MOST_ENTRIES_SHOWN: usize = 3;
/// Nor does any fault list more loop variables than this.
const MOST_BINDINGS_SHOWN: usize = 8;

pub type Outcome<T> = Result<T, Fault>;

#[derive(Debug)]
pub struct Fault(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    message: String,
    label: String,
    help: Option<String>,
    site: Option<Site>,
    /// The innermost call of a `def` that it passed through.
    call: Option<Site>,
    /// Innermost first.
    bindings: Vec<Binding>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    /// Wrong whatever the values are.
    Mistake,
    /// An error for known values; for one option of an unknown, it makes a condition false.
    Undefined,
    Limit,
    Stopped,
    /// With the names that the assertion uses.
    Assertion(Vec<Mention>),
    /// An unknown was read where there is no solution.
    Unsolved,
    /// A builtin needs this argument known, and can be run for each of its options.
    Unknown(usize),
}

#[derive(Debug)]
struct Binding {
    name: String,
    value: Value,
    /// The given that it is an entry of, and its key there.
    entry: Option<(u32, Value)>,
}

impl Fault {
    pub fn new(cause: Cause, message: impl Into<String>) -> Fault {
        let (message, label) = (message.into(), "here".into());
        Fault(Box::new(Details {
            cause,
            message,
            label,
            help: None,
            site: None,
            call: None,
            bindings: Vec::new(),
        }))
    }

    pub fn mistake(message: impl Into<String>) -> Fault {
        Fault::new(Cause::Mistake, message)
    }

    pub fn undefined(message: impl Into<String>) -> Fault {
        Fault::new(Cause::Undefined, message)
    }

    pub fn limit(message: impl Into<String>) -> Fault {
        Fault::new(Cause::Limit, message).label("past the limit")
    }

    /// A value of the wrong kind. `wanted` is such as "a number".
    pub fn expected(wanted: &str, found: &Value) -> Fault {
        let found_text = describe(found);
        let fault = Fault::undefined(format!("expected {wanted}, but this is {found_text}"));
        fault.label(found_text).about(found)
    }

    /// Says which value is unfit. Only a known one surely leaves the operation undefined: what an
    /// unknown one comes to might serve, so that must not pass as a false condition.
    pub fn about(self, value: &Value) -> Fault {
        if self.is_undefined() && !value.is_known() { self.because(Cause::Mistake) } else { self }
    }

    pub fn must_be_known(what: &str) -> Fault {
        Fault::mistake(format!("{what} must be known before solving"))
            .label("this depends on unknowns")
    }

    pub fn label(mut self, label: impl Into<String>) -> Fault {
        self.0.label = label.into();
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Fault {
        self.0.help = Some(help.into());
        self
    }

    pub fn because(mut self, cause: Cause) -> Fault {
        self.0.cause = cause;
        self
    }

    /// Says where it is, unless that is already known more closely.
    pub fn at(mut self, site: Site) -> Fault {
        self.0.site.get_or_insert(site);
        self
    }

    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    pub fn is_undefined(&self) -> bool {
        self.0.cause == Cause::Undefined
    }

    /// The stand-in, unless the work was stopped or is too large.
    pub fn or_if_unfit<T>(self, stand_in: T) -> Outcome<T> {
        if matches!(self.0.cause, Cause::Stopped | Cause::Limit) { Err(self) } else { Ok(stand_in) }
    }

    /// Notes a loop variable that it passed.
    pub fn with(mut self, local: &Local, value: &Value, entry: Option<(u32, Value)>) -> Fault {
        if self.0.bindings.len() < MOST_BINDINGS_SHOWN {
            self.0.bindings.push(Binding { name: local.name.clone(), value: value.clone(), entry });
        }
        self
    }

    /// An assertion inside a `def` is also about what the one that called it mentions.
    pub fn in_assertion(mut self, mentions: &[Mention]) -> Fault {
        if let Cause::Assertion(own) = &mut self.0.cause {
            own.extend(mentions);
        }
        self
    }

    /// Notes a call that it passed. A fault inside the library belongs to the call that led there.
    pub fn in_call(mut self, program: &Program, name: &str, call: Site) -> Fault {
        if self.0.site.is_none_or(|site| program.origin(site) == Origin::Library) {
            self.0.site = Some(call);
            self.0.label = format!("in this call of `{name}`");
            self.0.bindings.iter_mut().for_each(|binding| binding.name = "_".into());
        } else {
            self.0.call.get_or_insert(call);
        }
        self
    }

    pub fn into_diagnostic(self, program: &Program, givens: &[Given]) -> Diagnostic {
        let Details { cause, message, mut label, help, site, call, bindings } = *self.0;
        let kind = match cause {
            Cause::Limit => Kind::Limit,
            Cause::Stopped => return Diagnostic::new(Kind::Stopped, message),
            Cause::Assertion(_) => Kind::Input,
            _ => Kind::Rules,
        };
        let mut diagnostic = Diagnostic::new(kind, message);
        diagnostic.help = help;
        if let Cause::Assertion(mentions) = &cause {
            let suspects: Vec<_> = program
                .givens_behind(mentions)
                .into_iter()
                .filter_map(|at| givens.get(at))
                .collect();
            for (place, name) in blamed(&bindings, &suspects, givens) {
                diagnostic = diagnostic.label(place, name);
            }
            // Where the input is marked, a genre's own source is only noise.
            if !diagnostic.labels.is_empty()
                && site.is_some_and(|site| program.origin(site) != Origin::User)
            {
                return diagnostic;
            }
        }
        let shown =
            bindings.iter().rev().filter(|binding| binding.name != "_" && binding.value.is_known());
        let shown: Vec<_> =
            shown.map(|binding| format!("{} = {}", binding.name, binding.value.quoted())).collect();
        if !shown.is_empty() {
            label = format!(
                "{}with {}",
                if label == "here" { String::new() } else { label + ", " },
                shown.join(", ")
            );
        }
        if let Some(site) = site {
            diagnostic = diagnostic.label(program.place(site), label);
        }
        if let Some(call) = call.filter(|&call| Some(call) != site) {
            diagnostic = diagnostic.label(program.place(call), "in this call");
        }
        diagnostic
    }
}

impl From<Overflow> for Fault {
    fn from(_: Overflow) -> Fault {
        Fault::mistake("this may not fit in 64 bits").label("too large").help(
            "integers lie between -9223372036854775808 and 9223372036854775807; narrow the ranges",
        )
    }
}

/// The entries of the input that a failed assertion is about, with their names: those that its
/// loops were at, or else the single values that it uses, or else the start of a given.
fn blamed(bindings: &[Binding], suspects: &[&Given], givens: &[Given]) -> Vec<(Place, String)> {
    let mut entries: Vec<(&Given, usize)> = Vec::new();
    let position = |given: &Given, key: &Value| given.value.as_collection()?.position(key);
    for binding in bindings {
        if let Some((given, key)) = &binding.entry {
            let given = givens.get(*given as usize);
            entries.extend(given.and_then(|given| Some((given, position(given, key)?))));
        }
    }
    if entries.is_empty() {
        for cells in bindings.iter().map(|binding| cells_in(&binding.value)) {
            let in_given = |given: &&Given| -> Vec<usize> {
                let has_text = |&entry: &usize| given.place(entry).is_some();
                cells
                    .iter()
                    .filter_map(|&cell| position(given, &Value::Cell(cell)))
                    .filter(has_text)
                    .collect()
            };
            let Some((given, found)) = suspects
                .iter()
                .map(|given| (*given, in_given(given)))
                .find(|each| !each.1.is_empty())
            else {
                continue;
            };
            // The clues among the cells say most; without any, the first cell stands for them all.
            let is_clue = |&&entry: &&usize| {
                given.value.as_collection().is_some_and(|all| !all.items()[entry].is_blank())
            };
            let clues: Vec<_> =
                found.iter().filter(is_clue).filter(|_| given.admits_blank).collect();
            entries.extend(
                if clues.is_empty() { vec![&found[0]] } else { clues }
                    .into_iter()
                    .map(|&entry| (given, entry)),
            );
            break;
        }
    }
    if entries.is_empty() {
        let is_single =
            |given: &&&Given| given.value.as_collection().is_none() && given.place(0).is_some();
        let nearest_singles = suspects.iter().take_while(is_single);
        entries.extend(nearest_singles.map(|&given| (given, 0)));
    }
    if entries.is_empty() {
        entries.extend(
            suspects.iter().find(|given| given.place(0).is_some()).map(|&given| (given, 0)),
        );
    }
    let labelled = entries
        .into_iter()
        .filter_map(|(given, entry)| Some((given.place(entry)?, given.entry_name(entry))));
    labelled.take(MOST_ENTRIES_SHOWN).collect()
}

/// The cells that a value stands for: a cell, an edge, a view of a grid, or a list of cells.
pub fn cells_in(value: &Value) -> Vec<Cell> {
    match value {
        Value::Cell(cell) => vec![*cell],
        Value::Edge(edge) => edge.cells().to_vec(),
        Value::Record(mark) => {
            mark.span().map_or(Vec::new(), |it| cells_in(&Value::Collection(it.clone())))
        }
        Value::Collection(collection) => collection
            .cells()
            .unwrap_or_else(|| collection.items().iter().filter_map(Value::as_cell).collect()),
        _ => Vec::new(),
    }
}

/// A value in words, to follow "this is".
pub fn describe(value: &Value) -> String {
    match value {
        Value::Blank => "blank".into(),
        Value::Bool(_) | Value::Condition(_) => "a condition".into(),
        Value::Int(number) => format!("the number {number}"),
        Value::Text(_) => format!("the text {}", value.quoted()),
        Value::Cell(cell) => format!("the cell {cell}"),
        Value::Edge(edge) => format!("the edge {edge}"),
        Value::Member(member) => format!("the {} `{}`", member.enum_name, member.name),
        Value::Record(_) => format!("the token {}", value.quoted()),
        Value::Type(ty) if ty.as_range().is_some() => format!("the range {ty}"),
        Value::Type(ty) => format!("the type {ty}"),
        Value::Function(_) => match Function::from_value(value) {
            Some(Function::Recipe(_)) => {
                "a kind of unknown, which only `find` or `aux` can use".into()
            }
            _ => "a function".into(),
        },
        Value::Collection(collection) if collection.layout().is_some() => "a grid".into(),
        Value::Collection(_) => "a list".into(),
        Value::Regions(_) => "a division into regions".into(),
        Value::Number(_) => "an unknown number".into(),
        Value::Choice(_) => "an unknown value".into(),
        Value::Piece(_) => "a piece".into(),
    }
}
