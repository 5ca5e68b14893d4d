//! One call of a builtin: its arguments as what it needs, with errors that point at them.
//!
//! A builtin that asks for a known `int`, `cell`, `direction` or `collection`, and is passed an
//! unknown one, is run again for each value that this can take. It need do nothing about that.
//!
//! A collection's members may be absent, and the keys of a view such as `board[route]` unknown. A
//! builtin gets such a collection only by asking for one, through `maybe_absent` or a reader that
//! tells it when each member is there. Any other use of one is an error.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Builtin, Run};
use crate::board::{Cell, Lattice};
use crate::compile::code::Site;
use crate::compile::evaluate::{Argument, Entry, Evaluator, may_be_collection};
use crate::compile::fault::{Cause, Fault, Outcome};
use crate::model::{Builder, Global, Role};
use crate::value::{Collection, Condition, Keys, Number, Term, Value};

pub struct Call<'c, 'a> {
    pub evaluator: &'c mut Evaluator<'a>,
    /// The role of the unknowns that the type of a structured unknown is to make.
    pub role: Role,
    pub site: Site,
    builtin: &'static Builtin,
    arguments: &'c [Option<Argument>],
    /// A bit for each argument whose absent members the builtin has asked to see.
    allows_absent: u32,
    /// When the unknown cells and keys that it has read are defined. Elsewhere its result is not.
    defined: Condition,
}

impl<'c, 'a> Call<'c, 'a> {
    pub fn run(
        evaluator: &'c mut Evaluator<'a>,
        builtin: &'static Builtin,
        arguments: &'c [Option<Argument>],
        site: Site,
        role: Role,
    ) -> Outcome<Value> {
        let (allows_absent, defined) = (0, Condition::TRUE);
        let mut call = Self { evaluator, role, site, builtin, arguments, allows_absent, defined };
        let result = builtin.run.function()(&mut call)?;
        let is_overlooked = |&position: &usize| {
            call.allows_absent >> position & 1 == 0
                && call.value(position).as_collection().is_some_and(|it| it.may_lack_members())
        };
        match (0..arguments.len()).find(is_overlooked) {
            Some(position) => Err(call.cannot_take_absent(position)),
            None if let Run::Unknown(..) = builtin.run => {
                call.require(call.defined);
                Ok(result)
            }
            None => call.evaluator.only_if(call.defined, result),
        }
    }

    pub fn builder(&mut self) -> &mut Builder {
        &mut self.evaluator.builder
    }

    /// An optional argument, if it was passed.
    pub fn optional(&self, position: usize) -> Option<&'c Value> {
        self.arguments[position].as_ref().map(|argument| &argument.value)
    }

    pub fn value(&self, position: usize) -> &'c Value {
        self.optional(position).unwrap_or(&Value::Blank)
    }

    /// An argument for an operation of the evaluator, such as `is_in`, which knows of absent members.
    pub fn operand(&mut self, position: usize) -> &'c Value {
        self.allows_absent |= 1 << position;
        self.value(position)
    }

    /// Points a fault at an argument.
    pub fn blame(&self, position: usize, fault: Fault) -> Fault {
        let fault = fault.about(self.value(position));
        fault.at(self.arguments[position].as_ref().map_or(self.site, |argument| argument.site))
    }

    /// The fault of an argument that is not what is wanted, such as "a cell".
    pub fn expected(&self, position: usize, wanted: &str) -> Fault {
        let fault = match self.value(position) {
            Value::Number(_) | Value::Choice(_) | Value::Condition(_) => {
                return self.must_be_known(position).because(Cause::Unknown(position));
            }
            value => Fault::expected(wanted, value)
                .help(format!("it is called as {}", self.builtin.signature)),
        };
        self.blame(position, fault)
    }

    pub fn must_be_known(&self, position: usize) -> Fault {
        let fault = Fault::must_be_known(&format!("this argument of `{}`", self.builtin.name()));
        self.blame(position, fault)
    }

    pub fn cannot_take_absent(&self, position: usize) -> Fault {
        let message = format!("`{}` cannot take members that may be absent", self.builtin.name());
        let fault = Fault::mistake(message).label("which members it has depends on unknowns");
        self.blame(position, fault)
    }

    /// Calls the function at a position on something that the first argument may hold.
    pub fn apply(&mut self, position: usize, values: &[Value]) -> Outcome<Value> {
        let result = self.evaluator.apply(self.value(position), values, self.site);
        result.map_err(|fault| match self.value(position) {
            Value::Choice(_) => self.expected(position, "a function"),
            _ => self.blame(position, fault.about(self.value(0))),
        })
    }

    pub fn int(&self, position: usize) -> Outcome<i64> {
        self.value(position).as_int().ok_or_else(|| self.expected(position, "a number"))
    }

    pub fn int_in(&self, position: usize, range: RangeInclusive<i64>) -> Outcome<i64> {
        match (self.int(position)?, range.into_inner()) {
            (value, (min, max)) if (min..=max).contains(&value) => Ok(value),
            (_, (min, i64::MAX)) => {
                Err(self.expected(position, &format!("a number from {min} up")))
            }
            (_, (min, max)) => {
                Err(self.expected(position, &format!("a number from {min} to {max}")))
            }
        }
    }

    pub fn flag(&self, position: usize, default: bool) -> Outcome<bool> {
        match self.optional(position) {
            None => Ok(default),
            Some(Value::Bool(flag)) => Ok(*flag),
            Some(_) => Err(self.expected(position, "`true` or `false`")),
        }
    }

    pub fn text(&self, position: usize) -> Outcome<&'c str> {
        self.value(position).as_text().ok_or_else(|| self.expected(position, "text"))
    }

    pub fn cell(&self, position: usize) -> Outcome<Cell> {
        self.value(position).as_cell().ok_or_else(|| self.expected(position, "a cell"))
    }

    /// The lattice of the program's board.
    pub fn lattice(&self) -> Lattice {
        self.evaluator.program.board.as_ref().map_or(Lattice::Square, |board| board.lattice)
    }

    /// Refuses a cell of any other lattice, on which the word has no meaning.
    pub fn needs_lattice(&self, cell: Option<&Cell>, lattices: &[Lattice]) -> Outcome<()> {
        match cell.map(|cell| cell.board.lattice).filter(|own| !lattices.contains(own)) {
            None => Ok(()),
            Some(own) => {
                let message =
                    format!("`{}` has no meaning on a {} board", self.builtin.name(), own.name());
                Err(Fault::mistake(message).help(
                    "`lines`, `junctions`, `neighbors`, `king_moves` and `ray` work on any board",
                ))
            }
        }
    }

    /// A number, known or not.
    pub fn number(&mut self, position: usize) -> Outcome<Number> {
        self.evaluator.number(self.value(position)).map_err(|fault| self.blame(position, fault))
    }

    /// A collection whose keys are known, and whose members are all surely there.
    pub fn collection(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        let collection = self.maybe_absent_table(position)?;
        self.whole(position, collection)
    }

    /// The items of a collection whose members are all surely there, for use by position alone.
    pub fn list(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        let collection = self.maybe_absent(position)?;
        let list = self.whole(position, collection)?;
        Ok(if list.keys().are_known() {
            list
        } else {
            Collection::list(list.items().into()).into()
        })
    }

    /// Any collection. The caller must heed `presence`, and that its keys may be unknown.
    pub fn maybe_absent(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        match self.operand(position) {
            value @ Value::Choice(_) if may_be_collection(value) => {
                Err(self.expected(position, "a collection"))
            }
            value => self.evaluator.collection(value).map_err(|fault| self.blame(position, fault)),
        }
    }

    /// A collection whose keys are known. An entry with an unknown key stands for one with each key
    /// that it may have, so the caller must heed `presence`.
    pub fn maybe_absent_table(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        let table = self.maybe_absent(position)?;
        match table.keys() {
            Keys::Listed(list) if !table.keys().are_known() => {
                self.keyed_by(position, &table, list.keys())
            }
            _ => Ok(table),
        }
    }

    /// The table of a collection's items under these keys, as for [`Call::maybe_absent_table`].
    pub fn keyed_by(
        &mut self,
        position: usize,
        collection: &Collection,
        keys: &[Value],
    ) -> Outcome<Arc<Collection>> {
        self.evaluator.spend(keys.len())?;
        let (mut known, mut items, mut presence) = (Vec::new(), Vec::new(), Vec::new());
        for (at, (key, item)) in keys.iter().zip(collection.items()).enumerate() {
            self.needs_defined(key, collection.presence(at));
            for (option, is_it) in self.possible_values(position, key)? {
                items.push(if item == key { &option } else { item }.clone());
                known.push(option);
                presence.push(self.builder().and(collection.presence(at), is_it));
            }
        }
        let table = Collection::table(Keys::listed(known), items);
        let table = if *collection.keys() == Keys::Positions { table } else { table.into_view() };
        Ok(Arc::new(table.with_presence(presence)))
    }

    fn whole(&self, position: usize, collection: Arc<Collection>) -> Outcome<Arc<Collection>> {
        match collection.may_lack_members() {
            true => Err(self.cannot_take_absent(position)),
            false => Ok(collection),
        }
    }

    /// A collection whose keys are cells. A list of cells serves as the table of those cells.
    pub fn grid(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        let grid = self.maybe_absent_grid(position)?;
        self.whole(position, grid)
    }

    /// As [`Call::grid`], but the caller must heed `presence`. Each cell comes once.
    pub fn maybe_absent_grid(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        let grid = self.maybe_absent_table(position)?;
        let grid = match grid.keys() {
            Keys::Rectangle(_) => grid,
            Keys::Listed(list) if list.keys().first().is_none_or(is_surely_cell) => grid,
            Keys::Positions if grid.items().iter().all(is_surely_cell) => {
                self.keyed_by(position, &grid, grid.items())?
            }
            _ => return Err(self.expected(position, "a grid")),
        };
        self.evaluator.without_repeats(grid)
    }

    /// The cells that something can lie on, and when it can: a list of cells, or those of a grid
    /// that are not blank. Each comes once, in reading order.
    pub fn board_cells(&mut self, position: usize) -> Outcome<Vec<(Cell, Condition)>> {
        let grid = self.maybe_absent_grid(position)?;
        let cells = grid.cells().ok_or_else(|| self.expected(position, "a grid"))?;
        let entries = self.evaluator.entries(&grid)?.into_iter();
        let mut cells: Vec<_> =
            entries.map(|entry| (cells[entry.position], entry.present)).collect();
        cells.sort_unstable();
        Ok(cells)
    }

    /// Makes the result undefined where a member is there and is undefined.
    pub fn needs_defined(&mut self, member: &Value, present: Condition) {
        let defined = self.evaluator.is_defined(member);
        let defined = self.builder().implies(present, defined);
        self.defined = self.evaluator.builder.and(self.defined, defined);
    }

    /// Each known value that part of an argument may turn out to be, and when it does.
    pub fn possible_values(
        &mut self,
        position: usize,
        value: &Value,
    ) -> Outcome<Vec<(Value, Condition)>> {
        self.evaluator.possible_values(value).map_err(|fault| self.blame(position, fault))
    }

    /// The members of a collection, which leave out its blanks.
    pub fn entries(&mut self, position: usize) -> Outcome<Vec<Entry>> {
        let collection = self.maybe_absent(position)?;
        self.evaluator.entries(&collection)
    }

    /// For each member of a collection of conditions: when it is there, and when it holds.
    pub fn conditions(&mut self, position: usize) -> Outcome<Vec<(Condition, Condition)>> {
        let collection = self.maybe_absent(position)?;
        if !collection.may_lack_members()
            && let Some(plain) = collection
                .items()
                .iter()
                .map(|item| Some((Condition::TRUE, item.as_condition()?)))
                .collect()
        {
            self.evaluator.spend(collection.len())?;
            return Ok(plain);
        }
        let entries = self.evaluator.entries(&collection)?;
        let condition = |entry: Entry| match self.evaluator.condition(&entry.value) {
            Ok(holds) => Ok((entry.present, holds)),
            Err(_) => Err(self
                .wrong_member(position, "conditions", &entry.value)
                .help("make a condition of each, as in [x == 3 for x in …]")),
        };
        entries.into_iter().map(condition).collect()
    }

    /// For each member of a collection of numbers: when it is there, and its term. With them comes
    /// the condition that those which are there are defined.
    pub fn members(&mut self, position: usize) -> Outcome<(Vec<(Condition, Term)>, Condition)> {
        let (mut members, mut defined) = (Vec::new(), Vec::new());
        for Entry { value, present, .. } in self.entries(position)? {
            let number = match self.evaluator.number(&value) {
                Ok(number) => number,
                Err(_) if present != Condition::TRUE && value.as_condition().is_none() => {
                    Number { term: self.builder().constant(0), defined: Condition::FALSE }
                }
                Err(_) => return Err(self.wrong_member(position, "numbers", &value)),
            };
            members.push((present, number.term));
            defined.extend(
                (number.defined != Condition::TRUE)
                    .then(|| self.builder().implies(present, number.defined)),
            );
        }
        Ok((members, self.builder().all(defined)))
    }

    /// The terms of a list of numbers that are all surely there, and when they are all defined.
    pub fn terms(&mut self, position: usize) -> Outcome<(Vec<Term>, Condition)> {
        if let Some(terms) = self.plain_terms(position)? {
            return Ok((terms, Condition::TRUE));
        }
        self.list(position)?;
        let (members, defined) = self.members(position)?;
        let defined = self.builder().all(members.iter().map(|member| member.0).chain([defined]));
        Ok((members.into_iter().map(|member| member.1).collect(), defined))
    }

    /// The terms of a collection, if it holds only unknown numbers that are there and defined.
    pub fn plain_terms(&mut self, position: usize) -> Outcome<Option<Vec<Term>>> {
        let Some(collection) = self.value(position).as_collection() else { return Ok(None) };
        let mut terms = Vec::with_capacity(collection.len());
        terms.extend(collection.items().iter().map_while(|item| match item {
            Value::Number(Number { term, defined: Condition::TRUE }) => Some(*term),
            _ => None,
        }));
        self.evaluator.spend(terms.len())?;
        Ok((terms.len() == collection.len() && !collection.may_lack_members()).then_some(terms))
    }

    /// A collection of known numbers.
    pub fn ints(&mut self, position: usize) -> Outcome<Vec<i64>> {
        let entries = self.entries(position)?;
        let int = |entry: &Entry| match entry.value {
            Value::Int(value) if entry.present == Condition::TRUE => Ok(value),
            _ if entry.value.is_known() && entry.present == Condition::TRUE => {
                Err(self.wrong_member(position, "numbers", &entry.value))
            }
            _ => Err(self.must_be_known(position)),
        };
        entries.iter().map(int).collect()
    }

    /// The fault of a collection that holds something other than what is wanted, such as "cells".
    pub fn wrong_member(&self, position: usize, wanted: &str, found: &Value) -> Fault {
        let described = crate::compile::fault::describe(found);
        let message =
            format!("`{}` needs {wanted}, but this holds {described}", self.builtin.name());
        let fault = Fault::undefined(message);
        let fault = match found {
            Value::Bool(_) | Value::Condition(_) => {
                fault.help("a condition is never a number: `count` counts those that hold")
            }
            _ => fault,
        };
        self.blame(position, fault.label(format!("this holds {described}")))
    }

    /// A number as the result. It is known if the arguments are.
    pub fn number_value(&self, term: Term, defined: Condition) -> Value {
        let is_known = defined == Condition::TRUE
            && self.arguments.iter().flatten().all(|argument| argument.value.is_known());
        self.evaluator
            .builder
            .known(term)
            .filter(|_| is_known)
            .map_or(Value::Number(Number { term, defined }), Value::Int)
    }

    /// A native condition. If it cannot be negated, the compiler sees to it that it is not.
    pub fn global(&mut self, global: Global) -> Condition {
        let is_negatable = global.meaning().is_negatable();
        let condition = self.builder().global_condition(global);
        if !is_negatable && condition.known().is_none() {
            self.evaluator.one_way.push((condition, self.builtin.name(), self.site));
        }
        condition
    }

    /// For the type of a structured unknown: what every value of it satisfies.
    pub fn require(&mut self, condition: Condition) {
        self.evaluator.conditions.push(condition);
    }

    /// A new collection as the result, counted against the limits.
    pub fn keep(&mut self, collection: Collection) -> Outcome<Value> {
        self.evaluator.keep(collection)
    }

    /// A new list of new collections as the result.
    pub fn keep_each(
        &mut self,
        collections: impl IntoIterator<Item = Collection>,
    ) -> Outcome<Value> {
        let items = collections.into_iter().map(|each| self.keep(each)).collect::<Outcome<_>>()?;
        self.keep(Collection::list(items))
    }

    /// As [`Call::keep_each`], where each is a member only when its condition holds.
    pub fn keep_each_if(
        &mut self,
        collections: impl IntoIterator<Item = (Collection, Condition)>,
    ) -> Outcome<Value> {
        let (mut items, mut presence) = (Vec::new(), Vec::new());
        for (each, present) in collections.into_iter().filter(|each| each.1 != Condition::FALSE) {
            items.push(self.keep(each)?);
            presence.push(present);
        }
        self.keep(Collection::list(items).with_presence(presence))
    }

    /// A new list as the result, in which each value is a member only when its condition holds.
    pub fn keep_if(
        &mut self,
        values: impl IntoIterator<Item = (Value, Condition)>,
    ) -> Outcome<Value> {
        let (items, presence) =
            values.into_iter().filter(|each| each.1 != Condition::FALSE).unzip();
        self.keep(Collection::list(items).with_presence(presence))
    }
}

pub fn is_surely_cell(value: &Value) -> bool {
    is_surely(value, |option| option.as_cell().is_some())
}

/// Whether a value passes a test wherever it is defined.
pub fn is_surely(value: &Value, test: fn(&Value) -> bool) -> bool {
    match value {
        Value::Choice(choice) => {
            choice.defined == Condition::FALSE
                || choice.options.items().iter().all(|option| is_surely(option, test))
        }
        _ => test(value),
    }
}
