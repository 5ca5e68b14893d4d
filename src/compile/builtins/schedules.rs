//! Tasks that share a resource.

use super::{Builtin, Call, Run};
use crate::compile::evaluate::may_be_collection;
use crate::compile::fault::{Fault, Outcome};
use crate::model::numbers::{Native, Task};
use crate::model::{Global, Overflow};
use crate::value::{Condition, Term, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "no_overlap(starts, lengths)",
        types: "(collection of int, int | collection of int) -> bool",
        doc: "No two tasks run at once. A task runs from its start until just before its start plus its length, so one \
              of length 0 is never in the way. `lengths` is one number for all or one for each, known or not, and none \
              may be negative. A task is left out if one of its numbers is blank, or if both lists are filtered by the \
              same condition, which may be unknown. True of no tasks. It cannot be negated.",
        example: "find start[3]: 0..4\nrule { no_overlap(start, [2, 2, 2]) }\n# 6 solutions",
        run: Run::Plain(no_overlap),
    },
    Builtin {
        signature: "cumulative(starts, lengths, needs, capacity)",
        types: "(collection of int, int | collection of int, int | collection of int, int) -> bool",
        doc: "The tasks that run at any moment need no more than the capacity between them. The tasks are as for \
              `no_overlap`, and `needs` is like `lengths`. The capacity may be unknown, and may not be negative. True of \
              no tasks. It cannot be negated.",
        example: "find start[3]: 0..1\nrule { cumulative(start, 1, [1, 1, 2], 2) }\n# 2 solutions",
        run: Run::Plain(cumulative),
    },
];

/// One of the numbers of a task.
#[derive(Clone, Copy)]
struct Slot {
    is_listed: Condition,
    /// Whether it is listed, and not blank.
    is_filled: Condition,
    term: Term,
}

fn no_overlap(call: &mut Call) -> Outcome<Value> {
    let (one, mut parts) = (call.builder().constant(1), Vec::new());
    let starts = slots(call, 0, &mut parts)?;
    let lengths = amounts(call, 1, "lengths", &starts, &mut parts)?;
    parts.push(schedule(call, &starts, &lengths, &all_alike(&starts, one), one)?);
    Ok(call.builder().all(parts).into())
}

fn cumulative(call: &mut Call) -> Outcome<Value> {
    let capacity = call.number(3)?;
    let mut parts = vec![capacity.defined];
    let starts = slots(call, 0, &mut parts)?;
    let lengths = amounts(call, 1, "lengths", &starts, &mut parts)?;
    let needs = amounts(call, 2, "needs", &starts, &mut parts)?;
    let capacity = not_negative(call, 3, (Condition::TRUE, capacity.term), &mut parts)?;
    parts.push(schedule(call, &starts, &lengths, &needs, capacity)?);
    Ok(call.builder().all(parts).into())
}

/// Blanks keep their places, so that the lists stay in step. What it takes for the numbers to make
/// sense is added to `parts`.
fn slots(call: &mut Call, position: usize, parts: &mut Vec<Condition>) -> Outcome<Vec<Slot>> {
    let (collection, term) = (call.maybe_absent(position)?, call.builder().constant(0));
    let blank = |at| Slot { is_listed: collection.presence(at), is_filled: Condition::FALSE, term };
    let mut slots = Vec::from_iter((0..collection.len()).map(blank));
    let (members, defined) = call.members(position)?;
    parts.push(defined);
    for (entry, (is_filled, term)) in call.entries(position)?.into_iter().zip(members) {
        slots[entry.position] = Slot { is_filled, term, ..slots[entry.position] };
    }
    slots.retain(|slot| slot.is_listed != Condition::FALSE);
    Ok(slots)
}

fn all_alike(starts: &[Slot], term: Term) -> Vec<Slot> {
    starts.iter().map(|&start| Slot { term, ..start }).collect()
}

fn amounts(
    call: &mut Call,
    position: usize,
    name: &str,
    starts: &[Slot],
    parts: &mut Vec<Condition>,
) -> Outcome<Vec<Slot>> {
    if !may_be_collection(call.value(position)) {
        let number = call.number(position)?;
        parts.push(number.defined);
        let same = not_negative(call, position, (Condition::TRUE, number.term), parts)?;
        return Ok(all_alike(starts, same));
    }
    let mut own = slots(call, position, parts)?;
    if own.iter().map(|it| it.is_listed).eq(starts.iter().map(|it| it.is_listed)) {
        for slot in &mut own {
            slot.term = not_negative(call, position, (slot.is_filled, slot.term), parts)?;
        }
        return Ok(own);
    }
    let fault = if own.iter().chain(starts).all(|it| it.is_listed == Condition::TRUE) {
        Fault::undefined(format!("there are {} starts, but {} {name}", starts.len(), own.len()))
    } else {
        Fault::mistake(format!("the starts and the {name} may not be of the same tasks"))
            .help("filter both lists by the same condition")
    };
    Err(call.blame(position, fault))
}

fn not_negative(
    call: &mut Call,
    position: usize,
    (present, term): (Condition, Term),
    parts: &mut Vec<Condition>,
) -> Outcome<Term> {
    if let Some(value @ ..0) = call.builder().known(term)
        && call.value(position).is_known()
    {
        return Err(call.blame(
            position,
            Fault::undefined(format!("{value} is out of range: it may not be negative")),
        ));
    }
    let builder = call.builder();
    let makes_sense = builder.at_least(term, 0);
    parts.push(builder.implies(present, makes_sense));
    Ok(builder.clamp(term, 0, i64::MAX))
}

fn schedule(
    call: &mut Call,
    starts: &[Slot],
    lengths: &[Slot],
    needs: &[Slot],
    capacity: Term,
) -> Outcome<Condition> {
    let builder = call.builder();
    let (zero, mut tasks) = (builder.constant(0), Vec::new());
    for ((start, length), need) in starts.iter().zip(lengths).zip(needs) {
        let is_there = builder.all([start.is_filled, length.is_filled, need.is_filled]);
        let length = builder.if_else_term(is_there, length.term, zero);
        tasks.push(Task { start: start.term, length, need: need.term });
    }
    let size = |term: Term| {
        let (min, max) = builder.bounds(term);
        min.unsigned_abs().max(max.unsigned_abs())
    };
    let amounts = tasks.iter().flat_map(|task| [task.length, task.need]).chain([capacity]);
    let reach = tasks.iter().map(|task| size(task.start)).max().unwrap_or(0);
    if amounts.map(size).fold(reach, u64::saturating_add) > Task::LARGEST {
        return Err(Overflow.into());
    }
    Ok(call.global(Global::Numbers(Native::Cumulative { tasks: tasks.into(), capacity })))
}
