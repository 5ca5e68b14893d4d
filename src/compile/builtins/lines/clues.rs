//! `has_runs`: the runs of a line against a list of sizes.
//!
//! Known lengths in order go to the native constraint. Other known sizes make an automaton, which
//! propagates as fully. Unknown sizes, and sums of wide numbers, are compared with the list of runs.

use std::rc::Rc;

use super::Call;
use super::automata::{Letters, unroll};
use super::runs::{Slot, measure, slots};
use crate::compile::evaluate::Entry;
use crate::compile::fault::Outcome;
use crate::model::lines::{LONGEST_RUNS_LINE, Native};
use crate::model::{Builder, Global, Overflow};
use crate::value::{Condition, Term, Value};

/// An automaton adds up numbers only if none is larger than this.
const LARGEST_READ_AMOUNT: i64 = 64;
/// It takes sizes in any order only if they have at most this many different subsets.
const MOST_SUBSETS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Clue<Size> {
    Sized(Size),
    /// `?`
    AnyRun,
    /// `*`
    AnyRuns,
}

/// A clue, and when it is there.
type OptionalClue = (Condition, Clue<Term>);

#[derive(Clone, Copy)]
struct Layout {
    is_ring: bool,
    is_ordered: bool,
}

pub fn has_runs(call: &mut Call) -> Outcome<Value> {
    let layout = Layout { is_ring: call.flag(2, false)?, is_ordered: call.flag(3, true)? };
    let (slots, is_line_defined) = slots(call, layout.is_ring)?;
    let (clues, are_clues_defined) = clues(call)?;
    let builder = &*call.builder();
    let is_small = |amount: Term| matches!(builder.bounds(amount), (0.., ..=LARGEST_READ_AMOUNT));
    let is_readable = slots.iter().all(|slot| slot.amount.is_none_or(is_small));
    let known = clues.iter().map(|&clue| known(builder, clue)).collect::<Option<Vec<_>>>();
    let holds = match known {
        Some(known) if let Some(holds) = natively(call, &slots, &known, layout) => holds,
        Some(known) if is_readable && (layout.is_ordered || subsets(&known) <= MOST_SUBSETS) => {
            by_automaton(call, &slots, known, layout)?
        }
        _ => by_comparison(call, &slots, &clues, layout)?,
    };
    Ok(call.builder().all([is_line_defined, are_clues_defined, holds]).into())
}

/// The clues, and when they are all defined.
fn clues(call: &mut Call) -> Outcome<(Vec<OptionalClue>, Condition)> {
    let (mut clues, mut defined) = (Vec::new(), Vec::new());
    for Entry { value, mut present, .. } in call.entries(1)? {
        if let Value::Text(_) | Value::Choice(_) = value {
            for (sign, clue) in [("?", Clue::AnyRun), ("*", Clue::AnyRuns)] {
                let is_sign = call.evaluator.equal(&value, &Value::text(sign))?;
                clues.push((call.builder().and(present, is_sign), clue));
                present = call.builder().and(present, !is_sign);
            }
        }
        if present == Condition::FALSE {
            continue;
        }
        let size = (call.evaluator.number(&value))
            .map_err(|_| call.wrong_member(1, "numbers, \"?\" or \"*\" as sizes", &value))?;
        let builder = call.builder();
        defined.push(builder.implies(present, size.defined));
        let is_zero = builder.equals(size.term, 0);
        clues.push((builder.and(present, !is_zero), Clue::Sized(size.term)));
    }
    clues.retain(|clue| clue.0 != Condition::FALSE);
    Ok((clues, call.builder().all(defined)))
}

fn known(builder: &Builder, (present, clue): OptionalClue) -> Option<Clue<i64>> {
    match clue {
        _ if present != Condition::TRUE => None,
        Clue::Sized(size) => builder.known(size).map(Clue::Sized),
        Clue::AnyRun => Some(Clue::AnyRun),
        Clue::AnyRuns => Some(Clue::AnyRuns),
    }
}

fn subsets(clues: &[Clue<i64>]) -> usize {
    let mut sorted = clues.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a == b).map(|same| same.len() + 1).fold(1, usize::saturating_mul)
}

/// The clues of a ring, read from each place at which the line may cut it.
fn rotations<T: Clone>(clues: &[T], repeats: impl Fn(&T) -> bool) -> Vec<Vec<T>> {
    let from = |cut: usize| {
        let is_split = clues.get(cut).is_some_and(&repeats);
        [&clues[cut..], &clues[..cut + usize::from(is_split)]].concat()
    };
    (0..clues.len().max(1)).map(from).collect()
}

fn natively(
    call: &mut Call,
    slots: &[Slot],
    clues: &[Clue<i64>],
    layout: Layout,
) -> Option<Condition> {
    let is_plain = slots.len() <= LONGEST_RUNS_LINE && slots.iter().all(Slot::is_plain);
    let has_one_order = layout.is_ordered || clues.iter().all(|&clue| clue == clues[0]);
    if !is_plain || !has_one_order || layout.is_ring || clues.contains(&Clue::AnyRuns) {
        return None;
    }
    let length = |clue: &Clue<i64>| match *clue {
        Clue::Sized(size) => Some(u32::try_from(size).unwrap_or(u32::MAX)),
        _ => None,
    };
    let lengths: Box<[_]> = clues.iter().map(length).collect();
    let room: u64 = lengths.iter().map(|length| u64::from(length.unwrap_or(1)) + 1).sum();
    if room > slots.len() as u64 + 1 {
        return Some(Condition::FALSE);
    }
    let line = slots.iter().map(|slot| slot.is_filled).collect();
    Some(call.global(Global::Lines(Native::Runs { line, lengths })))
}

/// A state of the automaton.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Progress {
    /// The clues that no run has used. They are sorted if their order does not matter.
    left: Rc<[Clue<i64>]>,
    /// The size of the run that is being read.
    size: i64,
    /// The size of the first run of a ring, which the last run may join. `None` while it is read.
    head: Option<i64>,
}

fn by_automaton(
    call: &mut Call,
    slots: &[Slot],
    mut clues: Vec<Clue<i64>>,
    layout: Layout,
) -> Outcome<Condition> {
    let sizes = clues.iter().map(|&clue| if let Clue::Sized(size) = clue { size } else { 0 });
    // Sizes beyond every clue are all alike.
    let oversize = sizes.fold(0, i64::max).saturating_add(1);
    if !layout.is_ordered {
        clues.sort_unstable();
    }
    call.evaluator.spend(if layout.is_ring { clues.len().pow(2) } else { 0 })?;
    let orders = match layout.is_ring && layout.is_ordered {
        true => rotations(&clues, |&clue| clue == Clue::AnyRuns),
        false => vec![clues],
    };
    let head = (!layout.is_ring).then_some(0);
    let starts = orders.into_iter().map(|left| Progress { left: left.into(), size: 0, head });
    let line = slots.iter().map(|slot| amounts(call.builder(), slot)).collect::<Vec<_>>();
    let next = |call: &mut Call, state: &Progress, &amount: &i64| {
        call.evaluator.spend(state.left.len() / 8)?;
        let Progress { left, size, head } = state.clone();
        Ok(match (amount, head) {
            (0, None) => vec![Progress { left, size: 0, head: Some(size) }],
            (0, _) => (after_run(&left, size, layout).into_iter())
                .map(|left| Progress { left, size: 0, head })
                .collect(),
            _ => vec![Progress { left, size: (size + amount).min(oversize), head }],
        })
    };
    let accepts = |_: &mut Call, state: &Progress| {
        let ways = after_run(&state.left, state.size + state.head.unwrap_or(0), layout);
        Ok(ways.iter().any(|left| left.iter().all(|&clue| clue == Clue::AnyRuns)))
    };
    unroll(call, &line, starts, next, accepts)
}

/// What a slot may add to a run, and when. 0 ends the run.
fn amounts(builder: &mut Builder, slot: &Slot) -> Letters<i64> {
    let values = match slot.amount {
        None => vec![(0, !slot.is_filled), (1, slot.is_filled)],
        Some(amount) => {
            let domain = builder.domain(amount);
            domain.values().map(|value| (value, builder.equals(amount, value))).collect()
        }
    };
    Letters { present: slot.present, values }
}

/// The clues that may be left after a run of this size, or after none for 0.
fn after_run(left: &Rc<[Clue<i64>]>, size: i64, layout: Layout) -> Vec<Rc<[Clue<i64>]>> {
    if size == 0 {
        return vec![Rc::clone(left)];
    }
    let fits = |&at: &usize| !matches!(left[at], Clue::Sized(wanted) if wanted != size);
    let rest = |at: usize| at + usize::from(left[at] != Clue::AnyRuns);
    if layout.is_ordered {
        let skippable = left.iter().take_while(|&&clue| clue == Clue::AnyRuns).count();
        (0..left.len().min(skippable + 1)).filter(fits).map(|at| left[rest(at)..].into()).collect()
    } else {
        // The first clue that fits is the fussiest, so using it up loses nothing.
        let used = (0..left.len()).find(fits);
        used.map(|at| [&left[..at], &left[rest(at)..]].concat().into()).into_iter().collect()
    }
}

fn by_comparison(
    call: &mut Call,
    slots: &[Slot],
    clues: &[OptionalClue],
    layout: Layout,
) -> Outcome<Condition> {
    let runs = measure(call, slots, layout.is_ring)?;
    let work = (runs.len() + clues.len()) * clues.len();
    call.evaluator.spend(work)?;
    if !layout.is_ordered {
        return Ok(in_any_order(call.builder(), &runs, clues)?);
    } else if !layout.is_ring {
        return Ok(in_order(call.builder(), &runs, clues)?);
    }
    let mut ways = Vec::new();
    call.evaluator.spend(work.saturating_mul(clues.len()))?;
    for order in rotations(clues, |clue| clue.1 == Clue::AnyRuns) {
        ways.push(in_order(call.builder(), &runs, &order)?);
    }
    Ok(call.builder().any(ways))
}

fn in_order(
    builder: &mut Builder,
    runs: &[(Condition, Term)],
    clues: &[OptionalClue],
) -> Result<Condition, Overflow> {
    // Whether the runs from each one on fit the clues that have been gone through, from the last.
    let mut fit_later = vec![Condition::TRUE; runs.len() + 1];
    for (at, &(is_run, _)) in runs.iter().enumerate().rev() {
        fit_later[at] = builder.and(!is_run, fit_later[at + 1]);
    }
    for &(is_clue, clue) in clues.iter().rev() {
        let mut fit = vec![Condition::constant(clue == Clue::AnyRuns); runs.len() + 1];
        fit[runs.len()] = builder.and(fit[runs.len()], fit_later[runs.len()]);
        for (at, &(is_run, size)) in runs.iter().enumerate().rev() {
            let is_matched = match clue {
                Clue::AnyRuns => builder.or(fit_later[at], fit[at + 1]),
                Clue::AnyRun => fit_later[at + 1],
                Clue::Sized(wanted) => {
                    let is_equal = builder.terms_equal(size, wanted)?;
                    builder.and(is_equal, fit_later[at + 1])
                }
            };
            fit[at] = builder.if_else(is_run, is_matched, fit[at + 1]);
        }
        for (later, fits) in fit_later.iter_mut().zip(fit) {
            *later = builder.if_else(is_clue, fits, *later);
        }
    }
    Ok(fit_later[0])
}

/// There are as many runs as clues, and for each size at least as many.
fn in_any_order(
    builder: &mut Builder,
    runs: &[(Condition, Term)],
    clues: &[OptionalClue],
) -> Result<Condition, Overflow> {
    let (stars, singles): (Vec<OptionalClue>, Vec<_>) =
        clues.iter().partition(|clue| clue.1 == Clue::AnyRuns);
    let run_count = builder.count(runs.iter().map(|run| run.0));
    let clue_count = builder.count(singles.iter().map(|clue| clue.0));
    let has_star = builder.any(stars.iter().map(|clue| clue.0));
    let has_no_spare = builder.terms_ordered(run_count, clue_count)?;
    let mut parts =
        vec![builder.terms_ordered(clue_count, run_count)?, builder.or(has_star, has_no_spare)];
    let size_of = |&(present, clue): &OptionalClue| {
        if let Clue::Sized(size) = clue { Some((present, size)) } else { None }
    };
    let sized: Vec<_> = singles.iter().filter_map(size_of).collect();
    for &(_, wanted) in &sized {
        let mut count_among = |sizes: &[(Condition, Term)]| {
            let mut equal = Vec::new();
            for &(present, size) in sizes {
                let is_equal = builder.terms_equal(size, wanted)?;
                equal.push(builder.and(present, is_equal));
            }
            Ok(builder.count(equal))
        };
        let (asked, found) = (count_among(&sized)?, count_among(runs)?);
        parts.push(builder.terms_ordered(asked, found)?);
    }
    Ok(builder.all(parts))
}
