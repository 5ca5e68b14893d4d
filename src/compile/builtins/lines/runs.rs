//! The runs of a line, as a list whose members may be absent.

use super::sight::streak_of;
use super::{Call, holds, items};
use crate::compile::evaluate::Entry;
use crate::compile::fault::Outcome;
use crate::model::{Builder, Overflow, Sum};
use crate::value::{Collection, Condition, Number, Term, Value};

/// A streak from each item propagates best, but their size together grows as the square of the line's.
const LONGEST_STREAKED_LINE: usize = 128;

/// One item of a line.
#[derive(Clone, Copy)]
pub struct Slot {
    pub present: Condition,
    /// Whether it is part of a run, if it is present.
    pub is_filled: Condition,
    /// What it adds to its run's size. A condition has no term, and adds 1.
    pub amount: Option<Term>,
}

impl Slot {
    pub fn is_plain(&self) -> bool {
        self.present == Condition::TRUE && self.amount.is_none()
    }
}

pub fn runs(call: &mut Call) -> Outcome<Value> {
    let is_ring = call.flag(1, false)?;
    let (slots, defined) = slots(call, is_ring)?;
    let (mut presence, mut sizes) = (Vec::new(), Vec::new());
    for (present, size) in measure(call, &slots, is_ring)? {
        // Where the line is undefined, so is whatever is made of its runs.
        presence.push(call.builder().or(present, !defined));
        sizes.push(call.number_value(size, defined));
    }
    call.keep(Collection::list(sizes).with_presence(presence))
}

/// The first argument as a line, and when its members are all defined.
pub fn slots(call: &mut Call, is_ring: bool) -> Outcome<(Vec<Slot>, Condition)> {
    let (mut slots, mut defined) = (Vec::new(), Vec::new());
    let mut entries = items(call)?;
    if is_ring {
        drop_closing_repeat(call, &mut entries)?;
    }
    let has_numbers = entries.iter().any(|entry| may_be_number(&entry.value));
    for entry in entries {
        let (is_filled, amount) = if has_numbers {
            let Number { term, defined: is_defined } = amount(call, &entry.value)?;
            defined.push(call.builder().implies(entry.present, is_defined));
            (!call.builder().equals(term, 0), Some(term))
        } else {
            (holds(call, 0, &entry.value)?, None)
        };
        slots.push(Slot { present: entry.present, is_filled, amount });
    }
    Ok((slots, call.builder().all(defined)))
}

/// A ring may be written with its first cell again at the end.
fn drop_closing_repeat(call: &mut Call, entries: &mut [Entry]) -> Outcome<()> {
    let line = call.maybe_absent(0)?;
    if line.keys().are_known() && !line.keys().has_repeats() {
        return Ok(());
    }
    let mut is_last = Condition::TRUE;
    for end in (1..entries.len()).rev() {
        call.evaluator.spend(end)?;
        let (mut is_first, mut closes) = (Condition::TRUE, Vec::new());
        for start in &entries[..end] {
            let is_same = call
                .evaluator
                .equal(&line.key(start.position), &line.key(entries[end].position))?;
            closes.push(call.builder().all([is_first, start.present, is_same, is_last]));
            is_first = call.builder().and(is_first, !start.present);
        }
        let builder = call.builder();
        let closes = builder.any(closes);
        is_last = builder.and(is_last, !entries[end].present);
        entries[end].present = builder.and(entries[end].present, !closes);
        if is_last == Condition::FALSE {
            break;
        }
    }
    Ok(())
}

fn may_be_number(value: &Value) -> bool {
    match value {
        Value::Choice(choice) => choice.options.items().iter().any(may_be_number),
        _ => matches!(value, Value::Int(_) | Value::Number(_)),
    }
}

fn amount(call: &mut Call, item: &Value) -> Outcome<Number> {
    let blank_as_zero = match item {
        Value::Blank => Value::Int(0),
        Value::Choice(_) => call.evaluator.spread(item, &mut |_, option| match option {
            Value::Blank => Ok(Value::Int(0)),
            _ => Ok(option.clone()),
        })?,
        _ => item.clone(),
    };
    call.evaluator.number(&blank_as_zero).map_err(|_| call.wrong_member(0, "numbers", item))
}

/// For each place where a run can start: whether one does, and its size if so.
pub fn measure(call: &mut Call, slots: &[Slot], is_ring: bool) -> Outcome<Vec<(Condition, Term)>> {
    let builder = call.builder();
    let filled: Vec<_> =
        slots.iter().map(|slot| builder.implies(slot.present, slot.is_filled)).collect();
    let is_full_ring = if is_ring { builder.all(filled.iter().copied()) } else { Condition::FALSE };
    let starts = starts(builder, slots, is_ring, is_full_ring);
    let possible = (0..slots.len()).filter(|&position| starts[position] != Condition::FALSE);
    if slots.len() > LONGEST_STREAKED_LINE || !slots.iter().all(Slot::is_plain) {
        let sizes = sizes(builder, slots, is_ring, is_full_ring)?;
        return Ok(possible.map(|position| (starts[position], sizes[position])).collect());
    }
    let run_from = |position: usize| {
        let wrapped = &filled[..if is_ring { position } else { 0 }];
        let length = streak_of(call.builder(), filled[position..].iter().chain(wrapped).copied());
        let longest = call.builder().bounds(length).1;
        call.evaluator.spend(longest as usize)?;
        Ok((starts[position], length))
    };
    possible.map(run_from).collect()
}

/// A ring that is filled all round is one run, from its first member.
fn starts(
    builder: &mut Builder,
    slots: &[Slot],
    is_ring: bool,
    is_full_ring: Condition,
) -> Vec<Condition> {
    let mut is_within = Condition::FALSE;
    if is_ring {
        for slot in slots {
            is_within = builder.if_else(slot.present, slot.is_filled, is_within);
        }
        is_within = builder.and(is_within, !is_full_ring);
    }
    let start = |slot: &Slot| {
        let starts = builder.all([slot.present, slot.is_filled, !is_within]);
        is_within = builder.if_else(slot.present, slot.is_filled, is_within);
        starts
    };
    slots.iter().map(start).collect()
}

/// The size of what is left of a run from each position on.
fn sizes(
    builder: &mut Builder,
    slots: &[Slot],
    is_ring: bool,
    is_full_ring: Condition,
) -> Result<Vec<Term>, Overflow> {
    let (zero, one) = (builder.constant(0), builder.constant(1));
    let sweep = |builder: &mut Builder, mut rest: Term| {
        let mut sizes = vec![zero; slots.len()];
        for (size, slot) in sizes.iter_mut().zip(slots).rev() {
            let longer = builder.linear(Sum::of(rest).plus(1, slot.amount.unwrap_or(one)))?;
            let own = builder.if_else_term(slot.is_filled, longer, zero);
            rest = builder.if_else_term(slot.present, own, rest);
            *size = rest;
        }
        Ok(sizes)
    };
    let unwrapped = sweep(builder, zero)?;
    match unwrapped.first() {
        Some(&head) if is_ring => {
            let wrapped = builder.if_else_term(is_full_ring, zero, head);
            sweep(builder, wrapped)
        }
        _ => Ok(unwrapped),
    }
}
