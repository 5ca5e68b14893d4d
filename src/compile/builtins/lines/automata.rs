//! Automata, unrolled along a line into layers that keep only the states that matter.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::pattern::Pattern;
use super::{Call, items};
use crate::compile::evaluate::Entry;
use crate::compile::fault::{Fault, Outcome};
use crate::model::Global;
use crate::model::lines::{Layer, Native, Transition};
use crate::value::{Condition, Value};

/// A transition takes about as much time and memory as this many steps of evaluation.
const STEPS_A_TRANSITION: usize = 16;

/// What one item of a line may be.
pub struct Letters<L> {
    pub present: Condition,
    /// Each value, and when the item has it. Where the item is undefined, it has none.
    pub values: Vec<(L, Condition)>,
}

pub fn matches(call: &mut Call) -> Outcome<Value> {
    let line = letters(call)?;
    let spell = |(value, is_value): (Value, Condition)| match value {
        Value::Blank => ("blank".to_string(), is_value),
        _ => (value.to_string(), is_value),
    };
    let line: Vec<_> = (line.into_iter())
        .map(|item| Letters {
            present: item.present,
            values: item.values.into_iter().map(spell).collect(),
        })
        .collect();
    let pattern =
        Pattern::parse(call.text(1)?, line.len()).map_err(|fault| call.blame(1, fault))?;
    let alphabet = line.iter().flat_map(|item| &item.values).map(|(word, _)| word.as_str());
    pattern.check_spacing(&alphabet.collect()).map_err(|fault| call.blame(1, fault))?;
    call.evaluator.spend(pattern.size())?;
    let next = |call: &mut Call, &state: &usize, word: &String| {
        let (states, work) = pattern.next(state, word);
        call.evaluator.spend(work)?;
        Ok(states)
    };
    let accepts = |_: &mut Call, &state: &usize| Ok(pattern.accepts(state));
    Ok(unroll(call, &line, pattern.starts(), next, accepts)?.into())
}

pub fn automaton(call: &mut Call) -> Outcome<Value> {
    let line = letters(call)?;
    if !call.value(1).is_known() {
        return Err(call.expected(1, "a state"));
    }
    let ends = call.optional(3).map(|_| call.operand(3));
    let mut asked: FxHashMap<[Value; 2], Value> = FxHashMap::default();
    let next = |call: &mut Call, state: &Value, value: &Value| {
        let arguments = [state.clone(), value.clone()];
        let after = match asked.get(&arguments) {
            Some(after) => after.clone(),
            None => {
                let after = call.apply(2, &arguments)?;
                asked.insert(arguments, after.clone());
                after
            }
        };
        match after {
            Value::Blank => Ok(Vec::new()),
            _ if after.is_known() => Ok(vec![after]),
            _ => Err(call.blame(2, Fault::must_be_known("an automaton's next state"))),
        }
    };
    let accepts = |call: &mut Call, state: &Value| match ends {
        None => Ok(true),
        Some(ends) => (call.evaluator.is_in(state, ends))
            .and_then(|is_end| {
                is_end.known().ok_or_else(|| Fault::must_be_known("the last states"))
            })
            .map_err(|fault| call.blame(3, fault)),
    };
    Ok(unroll(call, &line, [call.value(1).clone()], next, accepts)?.into())
}

/// The condition that some walk from a start reads the line and is accepted.
pub fn unroll<S: Clone + Eq + Hash, L>(
    call: &mut Call,
    line: &[Letters<L>],
    starts: impl IntoIterator<Item = S>,
    mut next: impl FnMut(&mut Call, &S, &L) -> Outcome<Vec<S>>,
    mut accepts: impl FnMut(&mut Call, &S) -> Outcome<bool>,
) -> Outcome<Condition> {
    let mut states: Vec<S> = starts.into_iter().collect();
    let mut layers = Vec::with_capacity(line.len());
    for item in line {
        // `None` stands for the item's absence, which leaves the state as it is.
        let mut letters = vec![(None, !item.present)];
        for (value, is_value) in &item.values {
            letters.push((Some(value), call.builder().and(item.present, *is_value)));
        }
        letters.retain(|letter| letter.1 != Condition::FALSE);
        let (mut reached, mut transitions) = (Numbering::default(), Vec::new());
        for (from, state) in states.iter().enumerate() {
            for (letter, (value, _)) in letters.iter().enumerate() {
                let targets = match value {
                    Some(value) => next(call, state, value)?,
                    None => vec![state.clone()],
                };
                call.evaluator.spend(1 + targets.len() * STEPS_A_TRANSITION)?;
                let numbers = targets.into_iter().map(|target| reached.number(target));
                transitions.extend(numbers.map(|to| Transition { from, letter, to }));
            }
        }
        let letters = letters.into_iter().map(|letter| letter.1).collect();
        layers.push(Layer { letters, transitions: transitions.into() });
        states = reached.things;
    }
    let ends = states.iter().map(|state| Ok(accepts(call, state)?.then_some(0)));
    let mut classes: Vec<Option<usize>> = ends.collect::<Outcome<_>>()?;
    for layer in layers.iter_mut().rev() {
        classes = merge(layer, &classes);
    }
    Ok(match classes.iter().any(Option::is_some) {
        true => call.global(Global::Lines(Native::Accepts(layers.into()))),
        false => Condition::FALSE,
    })
}

/// Merges the states before a layer that have the same future, and drops those that have none.
/// Takes the class of each state after the layer, and gives the class of each before it.
fn merge(layer: &mut Layer, later: &[Option<usize>]) -> Vec<Option<usize>> {
    let (mut classes, mut futures) = (vec![None; layer.states_before()], Numbering::default());
    for leaving in layer.transitions.chunk_by(|a, b| a.from == b.from) {
        let alive = leaving.iter().filter_map(|step| Some((step.letter, (*later.get(step.to)?)?)));
        let mut future: Vec<_> = alive.collect();
        future.sort_unstable();
        future.dedup();
        classes[leaving[0].from] = (!future.is_empty()).then(|| futures.number(future));
    }
    let merged = futures.things.into_iter().enumerate().flat_map(|(from, future)| {
        future.into_iter().map(move |(letter, to)| Transition { from, letter, to })
    });
    layer.transitions = merged.collect();
    classes
}

/// Different things, numbered by first appearance.
struct Numbering<T> {
    things: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { things: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    fn number(&mut self, thing: T) -> usize {
        *self.numbers.entry(thing).or_insert_with_key(|thing| {
            self.things.push(thing.clone());
            self.things.len() - 1
        })
    }
}

/// What each item of the first argument may be. A short list is read as one letter, so that an
/// automaton can follow lines side by side.
fn letters(call: &mut Call) -> Outcome<Vec<Letters<Value>>> {
    let entries = items(call)?.into_iter();
    let letters = |entry: Entry| {
        Ok(Letters { present: entry.present, values: call.possible_values(0, &entry.value)? })
    };
    entries.map(letters).collect()
}
