//! One call of a builtin: its arguments as what it needs, with errors that point at them.
//!
//! A builtin that asks for a known `int`, `cell`, `direction` or `collection`, and is passed an
//! unknown one, is run again for each value that this can take. It need do nothing about that.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Builtin;
use crate::compile::code::Site;
use crate::compile::evaluate::{Argument, Entry, Evaluator};
use crate::compile::fault::{Cause, Fault, Outcome};
use crate::model::{
    Builder, Cell, Collection, Condition, Direction, Global, Keys, Number, Role, Term, Value,
};

pub struct Call<'c, 'a> {
    pub evaluator: &'c mut Evaluator<'a>,
    /// The role of the unknowns that the type of a structured unknown is to make.
    pub role: Role,
    pub site: Site,
    builtin: &'static Builtin,
    arguments: &'c [Option<Argument>],
}

impl<'c, 'a> Call<'c, 'a> {
    pub fn new(
        evaluator: &'c mut Evaluator<'a>,
        builtin: &'static Builtin,
        arguments: &'c [Option<Argument>],
        site: Site,
        role: Role,
    ) -> Self {
        Self { evaluator, role, site, builtin, arguments }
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

    /// Points a fault at an argument.
    pub fn blame(&self, position: usize, fault: Fault) -> Fault {
        fault.at(self.arguments[position].as_ref().map_or(self.site, |argument| argument.site))
    }

    /// The fault of an argument that is not what is wanted, such as "a cell".
    pub fn expected(&self, position: usize, wanted: &str) -> Fault {
        let fault = match self.value(position) {
            Value::Number(_) | Value::Choice(_) | Value::Condition(_) => {
                Fault::must_be_known(&format!("this argument of `{}`", self.builtin.name()))
                    .because(Cause::Unknown(position))
            }
            value => Fault::expected(wanted, value)
                .help(format!("it is called as {}", self.builtin.signature)),
        };
        self.blame(position, fault)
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

    pub fn direction(&self, position: usize) -> Outcome<Direction> {
        let direction = self.value(position).as_text().and_then(Direction::from_letter);
        direction.ok_or_else(|| self.expected(position, "north, south, east or west"))
    }

    /// A number, known or not.
    pub fn number(&mut self, position: usize) -> Outcome<Number> {
        self.evaluator.number(self.value(position)).map_err(|fault| self.blame(position, fault))
    }

    pub fn collection(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        match self.value(position) {
            Value::Choice(choice)
                if choice.options.depth() > 1 || choice.defined == Condition::FALSE =>
            {
                Err(self.expected(position, "a collection"))
            }
            value => self.evaluator.collection(value).map_err(|fault| self.blame(position, fault)),
        }
    }

    /// A collection whose members are all surely there, as one needs where positions matter.
    pub fn whole_collection(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        let collection = self.collection(position)?;
        if collection.may_lack_members() {
            let message =
                format!("`{}` cannot take members that may be absent", self.builtin.name());
            return Err(self.blame(
                position,
                Fault::mistake(message).label("which members it has depends on unknowns"),
            ));
        }
        Ok(collection)
    }

    /// A collection whose keys are cells. A list of cells serves as the table of those cells.
    pub fn grid(&mut self, position: usize) -> Outcome<Arc<Collection>> {
        let grid = self.collection(position)?;
        let is_cell = |value: &Value| value.as_cell().is_some();
        match grid.keys() {
            Keys::Rectangle(_) => Ok(grid),
            Keys::Listed(list) if list.keys().first().is_none_or(is_cell) => Ok(grid),
            Keys::Positions if grid.items().iter().all(is_cell) => {
                self.evaluator.spend(grid.len())?;
                let table =
                    Collection::table(Keys::listed(grid.items().to_vec()), grid.items().to_vec());
                Ok(Arc::new(table.with_presence(
                    (0..grid.len()).map(|position| grid.presence(position)).collect(),
                )))
            }
            _ => Err(self.expected(position, "a grid")),
        }
    }

    /// The cells that something can lie on: a list of cells, or those of a grid that are not blank.
    pub fn board_cells(&mut self, position: usize) -> Outcome<Vec<Cell>> {
        self.whole_collection(position)?;
        let grid = self.grid(position)?;
        let cells = grid.cells().ok_or_else(|| self.expected(position, "a grid"))?;
        Ok(cells
            .into_iter()
            .zip(grid.items())
            .filter(|(_, item)| !item.is_blank())
            .map(|(cell, _)| cell)
            .collect())
    }

    /// The members of a collection, which leave out its blanks.
    pub fn entries(&mut self, position: usize) -> Outcome<Vec<Entry>> {
        let collection = self.collection(position)?;
        self.evaluator.entries(&collection)
    }

    /// For each member of a collection of conditions: when it is there, and when it holds.
    pub fn conditions(&mut self, position: usize) -> Outcome<Vec<(Condition, Condition)>> {
        let collection = self.collection(position)?;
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
        self.whole_collection(position)?;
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
            _ => Err(self.blame(
                position,
                Fault::must_be_known(&format!("this argument of `{}`", self.builtin.name())),
            )),
        };
        entries.iter().map(int).collect()
    }

    /// The fault of a collection that holds something other than what is wanted, such as "cells".
    pub fn wrong_member(&self, position: usize, wanted: &str, found: &Value) -> Fault {
        let described = crate::compile::fault::describe(found);
        let fault = Fault::undefined(format!(
            "`{}` needs {wanted}, but this holds {described}",
            self.builtin.name()
        ));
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
}
