//! The `for` and `if` clauses of comprehensions, blocks and rule headers.

use std::sync::Arc;

use super::{Bound, Evaluator};
use crate::compile::code::{Clause, Expr, Local};
use crate::compile::fault::{Fault, Outcome};
use crate::value::{Choice, Collection, Condition, HIDDEN, Keys, Purpose, Value};

/// Runs for each pass, given the condition under which that pass happens.
pub type Body<'b, 'a> = &'b mut dyn FnMut(&mut Evaluator<'a>, Condition) -> Outcome<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Free,
    /// As `Free`, but each item makes one pass at most.
    Comprehension,
    /// Every pass must be known to happen.
    Header {
        records_bindings: bool,
    },
}

/// One `for`, and the clauses that follow it.
struct Loop<'a> {
    key: Option<&'a Local>,
    value: &'a Local,
    needs_value: bool,
    rest: &'a [Clause],
    mode: Mode,
}

impl<'a> Evaluator<'a> {
    pub fn each_pass(
        &mut self,
        clauses: &'a [Clause],
        guard: Condition,
        body: Body<'_, 'a>,
    ) -> Outcome<()> {
        self.clauses(clauses, guard, Mode::Free, body)
    }

    pub(super) fn each_member(&mut self, clauses: &'a [Clause], body: Body<'_, 'a>) -> Outcome<()> {
        self.clauses(clauses, Condition::TRUE, Mode::Comprehension, body)
    }

    /// The passes of a rule's header. With `records_bindings`, `self.bound` holds its variables.
    pub fn each_instance(
        &mut self,
        header: &'a [Clause],
        records_bindings: bool,
        body: Body<'_, 'a>,
    ) -> Outcome<()> {
        self.clauses(header, Condition::TRUE, Mode::Header { records_bindings }, body)
    }

    fn clauses(
        &mut self,
        mut clauses: &'a [Clause],
        mut guard: Condition,
        mode: Mode,
        body: Body<'_, 'a>,
    ) -> Outcome<()> {
        while let [clause, rest @ ..] = clauses {
            match clause {
                Clause::If(test) => {
                    let holds = self.eval_condition(test)?;
                    self.check_known(holds, mode, test)?;
                    guard = self.builder.and(guard, holds);
                    if guard == Condition::FALSE {
                        return Ok(());
                    }
                }
                &Clause::For { ref key, ref value, ref source, needs_value } => {
                    let each = Loop { key: key.as_ref(), value, needs_value, rest, mode };
                    return self.deeper(|evaluator| evaluator.run_loop(&each, source, guard, body));
                }
            }
            clauses = rest;
        }
        body(self, guard)
    }

    fn run_loop(
        &mut self,
        each: &Loop<'a>,
        source: &'a Expr,
        guard: Condition,
        body: Body<'_, 'a>,
    ) -> Outcome<()> {
        let (value, at) = (self.eval(source)?, |fault: Fault| fault.at(source.site));
        if let Value::Type(ty) = &value
            && let Some((first, last)) = ty.as_range().filter(|_| super::convert::is_finite(ty))
        {
            // Paying first refuses an endless loop at once.
            self.spend(if first <= last { last.abs_diff(first) as usize } else { 0 })
                .map_err(at)?;
            return (0..).zip(first..=last).try_for_each(|(position, number)| {
                self.pass(
                    each,
                    &|| Value::Int(position),
                    &Value::Int(number),
                    &|| None,
                    guard,
                    body,
                )
            });
        }
        let mut collection = self.collection(&value).map_err(at)?;
        if each.key.is_none()
            && let Some(regions) = self.regions_of(&collection)?
        {
            collection = regions;
        }
        self.spend(collection.len()).map_err(at)?;
        let given = collection.given.filter(|_| keeps_its_keys(&collection));
        let is_renumbered = each.key.is_some() && collection.may_lack_members();
        let keys = is_renumbered.then(|| self.keys_of(&collection)).transpose().map_err(at)?;
        for (position, item) in collection.items().iter().enumerate() {
            let present = self.presence(&collection, position)?;
            self.check_known(present, each.mode, source)?;
            let guard = self.builder.and(guard, present);
            if guard != Condition::FALSE
                && !(each.needs_value && self.is_hidden(&collection, item)?)
            {
                let key = || match &keys {
                    Some(keys) => keys[position].clone(),
                    None => collection.key(position),
                };
                let entry = || match collection.purpose() {
                    Purpose::Facing => Some((given?, Value::Int(position as i64))),
                    _ => Some((given?, key())),
                };
                match item {
                    Value::Choice(choice) if self.open.is_some() && collection.given.is_some() => {
                        self.open_passes(each, (&collection, choice), &key, guard, body)?;
                    }
                    _ => self.pass(each, &key, item, &entry, guard, body)?,
                }
            }
        }
        Ok(())
    }

    /// An open entry of a given makes a pass for each of its options, so that a block sees what it
    /// would see of a known entry. A list must not get the entry twice.
    fn open_passes(
        &mut self,
        each: &Loop<'a>,
        (given, choice): (&Collection, &Arc<Choice>),
        key: &impl Fn() -> Value,
        mut guard: Condition,
        body: Body<'_, 'a>,
    ) -> Outcome<()> {
        let is_spread = each.mode != Mode::Comprehension && each.value.name != "_";
        for (position, option) in (0..).zip(choice.options.items()) {
            let is_picked = self.builder.equals(choice.selector, position);
            if each.needs_value && self.is_hidden(given, option)? {
                guard = self.builder.and(guard, !is_picked);
            } else if is_spread && !option.is_blank() {
                let guard = self.builder.and(guard, is_picked);
                self.supposing(guard, |it| it.pass(each, key, option, &|| None, guard, body))?;
            }
        }
        if is_spread || guard == Condition::FALSE {
            return Ok(());
        }
        self.pass(each, key, &Value::Choice(Arc::clone(choice)), &|| None, guard, body)
    }

    fn check_known(&self, condition: Condition, mode: Mode, expr: &Expr) -> Outcome<()> {
        if !matches!(mode, Mode::Header { .. })
            || condition.known().is_some()
            || self.open.is_some()
        {
            return Ok(());
        }
        Err(Fault::must_be_known("a rule's header")
            .help("move it inside the braces, where `for` and `if` may depend on unknowns")
            .at(expr.site))
    }

    #[inline]
    fn is_hidden(&mut self, clues: &Collection, item: &Value) -> Outcome<bool> {
        match clues.given {
            Some(given) if item.as_text() == Some(HIDDEN) => {
                Ok(self.given_type(given as usize)?.is_hidden(item))
            }
            _ => Ok(false),
        }
    }

    #[inline]
    fn pass(
        &mut self,
        each: &Loop<'a>,
        key: &impl Fn() -> Value,
        value: &Value,
        entry: &impl Fn() -> Option<(u32, Value)>,
        guard: Condition,
        body: Body<'_, 'a>,
    ) -> Outcome<()> {
        if let Some(local) = each.key {
            self.set_local(local, key());
        }
        self.set_local(each.value, value.clone());
        let outer = self.bound.len();
        let is_asserting = self.open.as_ref().is_some_and(|open| open.is_asserting);
        if is_asserting || each.mode == (Mode::Header { records_bindings: true }) {
            self.bound.extend(each.key.map(|local| Bound { local, value: key(), entry: None }));
            self.bound.push(Bound { local: each.value, value: value.clone(), entry: entry() });
        }
        let outcome = self.clauses(each.rest, guard, each.mode, body);
        self.bound.truncate(outer);
        outcome.map_err(|fault| {
            let fault = fault.with(each.value, value, entry());
            if let Some(local) = each.key { fault.with(local, &key(), None) } else { fault }
        })
    }
}

/// Whether its keys are those of the given that it comes from: a view of a list counts anew.
fn keeps_its_keys(collection: &Collection) -> bool {
    !collection.is_view() || *collection.keys() != Keys::Positions
}
