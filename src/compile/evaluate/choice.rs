//! Values that are one of several options, and operations spread over those options.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::compile::fault::{Fault, Outcome};
use crate::model::{Overflow, Sum};
use crate::value::limits::MAX_NESTING;
use crate::value::{Choice, Collection, Condition, Domain, Number, Term, Value};

/// An unknown number is taken value by value only if it has no more than this many.
const MOST_SPREAD_VALUES: u64 = 1 << 16;
/// What listing one value that an unknown may have costs.
const STEPS_A_POSSIBILITY: usize = 16;

pub type Operation<'o, 'a> = &'o mut dyn FnMut(&mut Evaluator<'a>, &Value) -> Outcome<Value>;

impl<'a> Evaluator<'a> {
    /// Applies an operation to a value or, if that is unknown, to each value that it can take.
    /// Where the operation is undefined, so is the result.
    pub fn spread(&mut self, value: &Value, operation: Operation<'_, 'a>) -> Outcome<Value> {
        let Some(choice) = self.as_choice(value)? else { return operation(self, value) };
        self.spend(choice.options.len())?;
        let mut first_fault = None;
        let mut results = Vec::with_capacity(choice.options.len());
        for option in choice.options.items() {
            results.push(match self.spread(option, operation) {
                Ok(result) => Some(result),
                Err(fault) if fault.is_undefined() => {
                    first_fault.get_or_insert(fault);
                    None
                }
                Err(fault) => return Err(fault),
            });
        }
        if results.iter().all(Option::is_none) && choice.defined != Condition::FALSE {
            self.never_defined = first_fault;
        }
        self.choose(choice.selector, choice.defined, results)
    }

    /// The option that a selector picks, in its simplest form. A `None` is undefined.
    pub fn choose(
        &mut self,
        selector: Term,
        defined: Condition,
        options: Vec<Option<Value>>,
    ) -> Outcome<Value> {
        let is_some = options.iter().map(|option| Condition::constant(option.is_some()));
        let exists = self.select(selector, is_some.collect());
        let defined = self.builder.and(defined, exists);
        let Some(filler) = options.iter().flatten().next().cloned() else {
            return Ok(self.undefined());
        };
        let options: Vec<Value> =
            options.into_iter().map(|option| option.unwrap_or_else(|| filler.clone())).collect();
        if let Some(conditions) = options.iter().map(Value::as_condition).collect() {
            let holds = self.select(selector, conditions);
            return Ok(self.builder.and(defined, holds).into());
        }
        let is_numeric =
            options.iter().all(|option| matches!(option, Value::Int(_) | Value::Number(_)));
        let options = Arc::new(Collection::list(options));
        if options.depth() > MAX_NESTING {
            return Err(Fault::limit(format!(
                "choices lie within each other past the limit of {MAX_NESTING} deep"
            )));
        }
        let choice = Choice { selector, defined, options };
        Ok(if is_numeric {
            Value::Number(self.number_of(&choice))
        } else {
            Value::Choice(Arc::new(choice))
        })
    }

    /// Each known value that a value may turn out to be, and when it does. Where it is undefined,
    /// it is none of them.
    pub fn possible_values(&mut self, value: &Value) -> Outcome<Vec<(Value, Condition)>> {
        if value.is_known() {
            return Ok(vec![(value.clone(), Condition::TRUE)]);
        }
        let mut all = Vec::new();
        self.possibilities(value, Condition::TRUE, &mut all)?;
        let (mut places, mut ways) = (FxHashMap::default(), Vec::<(Value, Vec<Condition>)>::new());
        for (value, when) in all.into_iter().filter(|each| each.1 != Condition::FALSE) {
            let place = *places.entry(value.clone()).or_insert(ways.len());
            if place == ways.len() {
                ways.push((value, Vec::new()));
            }
            ways[place].1.push(when);
        }
        Ok(ways.into_iter().map(|(value, ways)| (value, self.builder.any(ways))).collect())
    }

    /// Lists the known values that a value may have, each with the condition that it does and `when`.
    fn possibilities(
        &mut self,
        value: &Value,
        when: Condition,
        all: &mut Vec<(Value, Condition)>,
    ) -> Outcome<()> {
        match value {
            _ if value.is_known() => all.push((value.clone(), when)),
            Value::Condition(holds) => all.extend([false, true].map(|truth| {
                (Value::Bool(truth), self.builder.and(when, holds.negated_if(!truth)))
            })),
            Value::Number(number) => {
                let domain = self.builder.domain(number.term);
                self.spend((domain.size() as usize).saturating_mul(STEPS_A_POSSIBILITY))?;
                for int in domain.values() {
                    let is_equal = self.builder.equals(number.term, int);
                    all.push((Value::Int(int), self.builder.all([when, number.defined, is_equal])));
                }
            }
            Value::Choice(choice) => {
                self.spend(choice.options.len())?;
                for (position, option) in (0..).zip(choice.options.items()) {
                    let is_picked = self.builder.equals(choice.selector, position);
                    let when = self.builder.all([when, choice.defined, is_picked]);
                    self.possibilities(option, when, all)?;
                }
            }
            Value::Collection(parts) if !parts.may_lack_members() => {
                let mut lists = vec![(Vec::new(), when)];
                for part in parts.items() {
                    let mut longer = Vec::new();
                    for (list, when) in lists {
                        let mut endings = Vec::new();
                        self.possibilities(part, when, &mut endings)?;
                        self.spend(endings.len() * (list.len() + STEPS_A_POSSIBILITY))?;
                        let ended = |(last, when)| ([&list[..], &[last]].concat(), when);
                        longer.extend(endings.into_iter().map(ended));
                    }
                    lists = longer;
                }
                all.extend(lists.into_iter().map(|(list, when)| (Value::list(list), when)));
            }
            _ => return Err(Fault::must_be_known("how many members this has")),
        }
        Ok(())
    }

    pub fn either(&mut self, test: Condition, then: Value, otherwise: Value) -> Outcome<Value> {
        if let (Some(then), Some(otherwise)) = (then.as_condition(), otherwise.as_condition()) {
            return Ok(self.builder.if_else(test, then, otherwise).into());
        }
        let selector = self.builder.indicator(test);
        self.choose(selector, Condition::TRUE, vec![Some(otherwise), Some(then)])
    }

    pub fn is_defined(&mut self, value: &Value) -> Condition {
        match value {
            Value::Number(number) => number.defined,
            Value::Choice(choice) if choice.options.is_known() => choice.defined,
            Value::Choice(choice) => {
                let options = choice.options.items().iter().map(|option| self.is_defined(option));
                let options = options.collect();
                let defined = self.select(choice.selector, options);
                self.builder.and(choice.defined, defined)
            }
            _ => Condition::TRUE,
        }
    }

    /// The value, undefined where the condition fails.
    pub fn only_if(&mut self, defined: Condition, value: Value) -> Outcome<Value> {
        if defined == Condition::TRUE {
            return Ok(value);
        }
        let selector = self.builder.constant(0);
        self.choose(selector, defined, vec![Some(value)])
    }

    /// A value that depends on unknowns and is never defined.
    pub fn undefined(&mut self) -> Value {
        let (selector, options) =
            (self.builder.constant(0), Arc::new(Collection::list(vec![Value::Blank])));
        Value::Choice(Arc::new(Choice { selector, defined: Condition::FALSE, options }))
    }

    /// The condition that a selector picks.
    pub fn select(&mut self, selector: Term, conditions: Vec<Condition>) -> Condition {
        if conditions.iter().all(|&condition| condition == conditions[0]) {
            return conditions[0];
        }
        let possible = (0..).zip(&conditions).filter(|each| *each.1 != Condition::FALSE);
        let mut parts =
            vec![self.builder.within(selector, &Domain::from_values(possible.map(|each| each.0)))];
        for (position, condition) in (0..).zip(conditions).filter(|each| each.1.known().is_none()) {
            let is_picked = self.builder.equals(selector, position);
            parts.push(self.builder.implies(is_picked, condition));
        }
        self.builder.all(parts)
    }

    /// A choice as a number, which is undefined for its other options.
    pub(super) fn number_of(&mut self, choice: &Choice) -> Number {
        let options = choice.options.items();
        let (term, defined) = if choice.options.is_known() {
            let table = options.iter().map(|option| option.as_int().unwrap_or(0)).collect();
            let defined =
                options.iter().map(|option| Condition::constant(option.as_int().is_some()));
            (self.builder.lookup(choice.selector, table), defined.collect())
        } else {
            let none = Number { term: self.builder.constant(0), defined: Condition::FALSE };
            let numbers: Vec<_> =
                options.iter().map(|option| self.number(option).unwrap_or(none)).collect();
            let term = self
                .builder
                .element(choice.selector, numbers.iter().map(|number| number.term).collect());
            (term, numbers.iter().map(|number| number.defined).collect())
        };
        let defined = self.select(choice.selector, defined);
        Number { term, defined: self.builder.and(choice.defined, defined) }
    }

    /// Numbers that are equal exactly where the values are; integers alone stand for themselves.
    /// `None` if a value is a collection with unknowns in it.
    pub fn codes<'v>(
        &mut self,
        values: impl Iterator<Item = &'v Value> + Clone,
    ) -> Outcome<Option<Vec<Number>>> {
        let mut coder = Coder { keeps_integers: true, ..Coder::default() };
        if !values.clone().all(|value| matches!(value, Value::Int(_) | Value::Number(_))) {
            // Beside unknown numbers, the other values take the codes above every number.
            coder.keeps_integers = values.clone().any(has_unknown_number);
            let greatest = values
                .clone()
                .filter(|_| coder.keeps_integers)
                .filter_map(|value| self.greatest_number(value))
                .max();
            coder.next =
                greatest.map_or(Some(0), |greatest| greatest.checked_add(1)).ok_or(Overflow)?;
        }
        values.map(|value| self.code(value, &mut coder)).collect()
    }

    fn code(&mut self, value: &Value, coder: &mut Coder) -> Outcome<Option<Number>> {
        if let Value::Number(number) = value {
            return Ok(Some(*number));
        }
        if value.is_known() {
            return Ok(Some(Number {
                term: self.builder.constant(coder.code(value)?),
                defined: Condition::TRUE,
            }));
        }
        let Some(choice) = self.as_choice(value)? else { return Ok(None) };
        self.spend(choice.options.len())?;
        if choice.options.is_known() {
            let table = choice
                .options
                .items()
                .iter()
                .map(|option| coder.code(option))
                .collect::<Outcome<_>>()?;
            return Ok(Some(Number {
                term: self.builder.lookup(choice.selector, table),
                defined: choice.defined,
            }));
        }
        let codes = choice
            .options
            .items()
            .iter()
            .map(|option| Ok(self.code(option, coder)?.map(Value::Number)));
        let Some(codes) = codes.collect::<Outcome<Option<Vec<_>>>>()? else { return Ok(None) };
        Ok(Some(self.number_of(&Choice { options: Arc::new(Collection::list(codes)), ..*choice })))
    }

    fn greatest_number(&self, value: &Value) -> Option<i64> {
        match value {
            Value::Number(number) => Some(self.builder.bounds(number.term).1),
            Value::Choice(choice) => choice
                .options
                .items()
                .iter()
                .filter_map(|option| self.greatest_number(option))
                .max(),
            _ => value.as_int(),
        }
    }

    /// A single unknown value as a choice among what it can be.
    pub(super) fn as_choice(&mut self, value: &Value) -> Outcome<Option<Arc<Choice>>> {
        let (selector, defined, options) = match value {
            Value::Choice(choice) => return Ok(Some(Arc::clone(choice))),
            Value::Condition(condition) => (
                self.builder.indicator(*condition),
                Condition::TRUE,
                vec![Value::Bool(false), Value::Bool(true)],
            ),
            Value::Number(number) => {
                let domain = self.builder.domain(number.term);
                if domain.size() > MOST_SPREAD_VALUES {
                    let message = format!(
                        "an unknown used here can have at most {MOST_SPREAD_VALUES} values"
                    );
                    return Err(Fault::limit(message));
                }
                let position = match *domain.ranges() {
                    [(min, _)] => Sum { constant: -i128::from(min), ..Sum::of(number.term) },
                    _ => Sum::counting(
                        domain
                            .values()
                            .skip(1)
                            .map(|value| self.builder.at_least(number.term, value)),
                    ),
                };
                (
                    self.builder.linear(position)?,
                    number.defined,
                    domain.values().map(Value::Int).collect(),
                )
            }
            _ => return Ok(None),
        };
        Ok(Some(Arc::new(Choice {
            selector,
            defined,
            options: Arc::new(Collection::list(options)),
        })))
    }
}

/// Numbers known values by first appearance.
#[derive(Default)]
struct Coder {
    keeps_integers: bool,
    codes: FxHashMap<Value, i64>,
    next: i64,
}

impl Coder {
    fn code(&mut self, value: &Value) -> Outcome<i64> {
        if let Some(code) = value
            .as_int()
            .filter(|_| self.keeps_integers)
            .or_else(|| self.codes.get(value).copied())
        {
            return Ok(code);
        }
        self.codes.insert(value.clone(), self.next);
        self.next = self.next.checked_add(1).ok_or(Overflow)?;
        Ok(self.next - 1)
    }
}

fn has_unknown_number(value: &Value) -> bool {
    match value {
        Value::Choice(choice) => {
            !choice.options.is_known() && choice.options.items().iter().any(has_unknown_number)
        }
        _ => matches!(value, Value::Number(_)),
    }
}
