//! What the number of a token stands for. A meaning numbers some runs of slots from 0.

use std::fmt::Debug;
use std::sync::Arc;

use crate::value::Value;

pub type Meaning = Arc<dyn Numbering>;

pub trait Numbering: Debug + Send + Sync {
    /// How many runs it numbers, which is at least one.
    fn count(&self) -> u64;

    /// Appends the run with this number.
    fn run(&self, number: u64, slots: &mut Vec<Value>);

    /// The number of the longest run that the slots start with, and how many of them it covers.
    fn number(&self, slots: Slots) -> Option<(u64, usize)>;

    /// Whether it counts the repeats of a value.
    fn has_repeats(&self) -> bool {
        false
    }
}

/// Slots that are still to be written.
#[derive(Clone, Copy)]
pub struct Slots<'a> {
    pub values: &'a [Value],
    /// Whether a run may go past the last of them, as it may at the end of a field.
    pub may_overshoot: bool,
}

impl Slots<'_> {
    pub fn after(self, count: usize) -> Self {
        Self { values: &self.values[count..], ..self }
    }

    fn is_overshot(self) -> bool {
        self.values.is_empty() && self.may_overshoot
    }
}

/// A value as a slot holds it, so that values which are spelt alike are equal.
pub fn slot(value: &Value) -> Value {
    match value {
        Value::Blank | Value::Bool(_) | Value::Int(_) => value.clone(),
        Value::Collection(list) => Value::list(list.items().iter().map(slot)),
        _ => slot_of_text(&value.to_string()),
    }
}

pub fn slot_of_text(text: &str) -> Value {
    match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => Value::Int(number),
        _ if text.is_empty() => Value::Blank,
        _ => Value::text(text),
    }
}

/// One slot. It is read as the first of the values, and written for any of them.
#[derive(Debug)]
pub struct Alike(pub Vec<Value>);

impl Numbering for Alike {
    fn count(&self) -> u64 {
        1
    }

    fn run(&self, _: u64, slots: &mut Vec<Value>) {
        slots.push(self.0[0].clone());
    }

    fn number(&self, slots: Slots) -> Option<(u64, usize)> {
        match slots.values.first() {
            Some(value) => self.0.contains(value).then_some((0, 1)),
            None => slots.is_overshot().then_some((0, 0)),
        }
    }
}

/// One slot, with an integer from the first to the last.
#[derive(Debug)]
pub struct Integers(pub i64, pub i64);

impl Numbering for Integers {
    fn count(&self) -> u64 {
        self.1.abs_diff(self.0).saturating_add(1)
    }

    fn run(&self, number: u64, slots: &mut Vec<Value>) {
        slots.push(Value::Int(self.0.saturating_add_unsigned(number)));
    }

    fn number(&self, slots: Slots) -> Option<(u64, usize)> {
        let Some(value) = slots.values.first() else {
            return slots.is_overshot().then_some((0, 0));
        };
        let value = value.as_int().filter(|value| (self.0..=self.1).contains(value))?;
        Some((value.abs_diff(self.0), 1))
    }
}

/// A value so many times.
#[derive(Debug)]
pub struct Repeated {
    pub value: Alike,
    pub least: usize,
    pub most: usize,
    /// Whether a run that reaches the end of its field is written as the longest.
    pub is_padded: bool,
}

impl Numbering for Repeated {
    fn count(&self) -> u64 {
        (self.most - self.least + 1) as u64
    }

    fn run(&self, number: u64, slots: &mut Vec<Value>) {
        (0..self.least + number as usize).for_each(|_| self.value.run(0, slots));
    }

    fn number(&self, slots: Slots) -> Option<(u64, usize)> {
        let repeats = slots.values.iter().take(self.most);
        let covered = repeats.take_while(|value| self.value.0.contains(value)).count();
        let length = match slots.after(covered).is_overshot() {
            true if self.is_padded => self.most,
            true => covered.max(self.least),
            false => covered,
        };
        Some((length.checked_sub(self.least)? as u64, covered))
    }

    fn has_repeats(&self) -> bool {
        true
    }
}

/// The runs of one meaning, and then those of the next.
#[derive(Debug)]
pub struct InTurn(pub Vec<Meaning>);

impl Numbering for InTurn {
    fn count(&self) -> u64 {
        self.0.iter().map(|each| each.count()).fold(0, u64::saturating_add)
    }

    fn run(&self, mut number: u64, slots: &mut Vec<Value>) {
        for each in &self.0 {
            match number.checked_sub(each.count()) {
                Some(later) => number = later,
                None => return each.run(number, slots),
            }
        }
    }

    fn number(&self, slots: Slots) -> Option<(u64, usize)> {
        let (mut best, mut before) = (None, 0_u64);
        for each in &self.0 {
            if let Some((number, covered)) = each.number(slots)
                && best.is_none_or(|(_, most)| covered > most)
            {
                best = Some((before.saturating_add(number), covered));
            }
            before = before.saturating_add(each.count());
        }
        best
    }

    fn has_repeats(&self) -> bool {
        self.0.iter().any(|each| each.has_repeats())
    }
}

/// A run of each part, end to end. The parts' numbers are the digits of one number.
#[derive(Debug)]
pub struct Packed {
    pub parts: Vec<Meaning>,
    pub is_lowest_first: bool,
}

impl Packed {
    /// What one step of a part's number is worth.
    fn place_value(&self, part: usize) -> u64 {
        let lower =
            if self.is_lowest_first { &self.parts[..part] } else { &self.parts[part + 1..] };
        lower.iter().map(|each| each.count()).fold(1, u64::saturating_mul)
    }
}

impl Numbering for Packed {
    fn count(&self) -> u64 {
        self.parts.iter().map(|each| each.count()).fold(1, u64::saturating_mul)
    }

    fn run(&self, number: u64, slots: &mut Vec<Value>) {
        for (part, each) in self.parts.iter().enumerate() {
            each.run(number / self.place_value(part) % each.count(), slots);
        }
    }

    fn number(&self, slots: Slots) -> Option<(u64, usize)> {
        self.parts.iter().enumerate().try_fold((0_u64, 0), |(sum, covered), (part, each)| {
            let (digit, more) = each.number(slots.after(covered))?;
            Some((sum.checked_add(digit.checked_mul(self.place_value(part))?)?, covered + more))
        })
    }

    fn has_repeats(&self) -> bool {
        self.parts.iter().any(|each| each.has_repeats())
    }
}
