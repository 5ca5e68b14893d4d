//! Lowers the signs of all runs of a list.
//!
//! The sign of a run compares two prefix sums, so the signs rank them all. What is left is one
//! variable for each rank, an order between neighbouring ranks, and a difference for each term.
//! These are difference constraints, whose least solution shortest paths give; search tries it first.

use std::cmp::Ordering;

use super::Lowering;
use crate::engine::{Engine, IntVar};
use crate::value::Term;

/// Search needs no help with a list of at most this many terms.
const MOST_UNAIDED: usize = 16;

/// `to - from` is at least `gap`, for the prefix sums of two ranks.
#[derive(Clone, Copy)]
struct Step {
    from: usize,
    to: usize,
    gap: i128,
}

pub fn require(lowering: &mut Lowering<'_>, terms: &[Term], signs: &[Ordering]) {
    if !lowering.engine.techniques.prefix_signs {
        return require_each_run(lowering, terms, signs);
    }
    let Some(ranks) = rank(terms.len(), signs) else { return lowering.engine.add_clause([]) };
    let count = ranks.iter().max().map_or(0, |last| last + 1);
    let mut steps: Vec<Step> = (1..count).map(|to| Step { from: to - 1, to, gap: 1 }).collect();
    for (&term, ends) in terms.iter().zip(ranks.windows(2)) {
        let (min, max) = lowering.facts.bounds(term);
        steps.push(Step { from: ends[0], to: ends[1], gap: min.into() });
        steps.push(Step { from: ends[1], to: ends[0], gap: -i128::from(max) });
    }
    let reversed =
        steps.iter().map(|&step| Step { from: step.to, to: step.from, ..step }).collect();
    let (Some(least), Some(negated_most)) = (
        longest_paths(count, ranks[0], steps, &mut lowering.engine),
        longest_paths(count, ranks[0], reversed, &mut lowering.engine),
    ) else {
        return lowering.engine.add_clause([]);
    };

    let vars: Vec<IntVar> = terms.iter().map(|&term| lowering.int(term)).collect();
    let bounds = least.iter().zip(&negated_most);
    let sums: Vec<IntVar> = bounds.map(|(&min, &max)| lowering.engine.new_int(min, -max)).collect();
    for pair in sums.windows(2) {
        lowering.require_sum(&[(1, pair[0]), (-1, pair[1])], &[], i64::MIN, -1);
    }
    for (&x, ends) in vars.iter().zip(ranks.windows(2)) {
        match ends[0].cmp(&ends[1]) {
            Ordering::Less => lowering.engine.restrict(x, 1, i64::MAX),
            Ordering::Greater => lowering.engine.restrict(x, i64::MIN, -1),
            Ordering::Equal => lowering.engine.restrict(x, 0, 0),
        }
        if ends[0] != ends[1] {
            lowering.require_sum(&[(1, sums[ends[0]]), (1, x), (-1, sums[ends[1]])], &[], 0, 0);
        }
    }
    if terms.len() > MOST_UNAIDED {
        // One decision sets every sum. One by one, each would move the bounds of all the others.
        let engine = &mut lowering.engine;
        let is_least = engine.new_lit();
        for (&sum, &min) in sums.iter().zip(&least) {
            let is_lowest = engine.at_most(sum, min);
            engine.add_clause([!is_least, is_lowest]);
        }
        engine.prefer(is_least);
        engine.prioritize(is_least, 2.0);
    }
}

/// The plain encoding, whose size is cubic.
fn require_each_run(lowering: &mut Lowering<'_>, terms: &[Term], signs: &[Ordering]) {
    let parts: Vec<(i64, IntVar)> = terms.iter().map(|&term| (1, lowering.int(term))).collect();
    let runs = (0..parts.len()).flat_map(|start| (start..parts.len()).map(move |end| start..=end));
    for (run, sign) in runs.zip(signs) {
        if lowering.engine.is_interrupted() {
            return;
        }

        let (min, max) = match sign {
            Ordering::Less => (i64::MIN, -1),
            Ordering::Equal => (0, 0),
            Ordering::Greater => (1, i64::MAX),
        };
        lowering.require_sum(&parts[run], &[], min, max);
    }
}

/// The rank of each prefix sum among their different values, unless the signs disagree.
fn rank(length: usize, signs: &[Ordering]) -> Option<Vec<usize>> {
    let rows = || {
        (0..length).scan(signs, move |rest, start| Some((start, rest.split_off(..length - start)?)))
    };
    let mut lower = vec![0u32; length + 1];
    for (start, row) in rows() {
        lower[start] += row.iter().map(|sign| u32::from(sign.is_lt())).sum::<u32>();
        for (count, sign) in lower[start + 1..].iter_mut().zip(row) {
            *count += u32::from(sign.is_gt());
        }
    }
    let agrees = |(start, row): (usize, &[Ordering])| {
        let ends = lower[start + 1..].iter().zip(row);
        ends.fold(true, |all, (end, &sign)| all & (end.cmp(&lower[start]) == sign))
    };
    let mut levels = lower.clone();
    levels.sort_unstable();
    levels.dedup();
    let rank = |count: &u32| levels.partition_point(|level| level < count);
    rows().all(agrees).then(|| lower.iter().map(rank).collect())
}

/// The least values that obey the steps with `origin` at 0, if any do (Bellman and Ford). Every
/// node can be reached, and the values fit in 64 bits because the sums of the terms do. It is also
/// `None` if interrupted, when the engine takes no more clauses.
fn longest_paths(
    count: usize,
    origin: usize,
    mut steps: Vec<Step>,
    engine: &mut Engine,
) -> Option<Vec<i64>> {
    // Up the ranks and then down, so that a pass follows a path until it turns twice (Yen, 1970).
    steps.sort_by_key(|step| if step.from < step.to { step.from } else { 2 * count - step.from });
    let mut values = vec![i128::MIN / 2; count];
    values[origin] = 0;
    for _ in 0..=count {
        let mut has_changed = false;
        for step in &steps {
            if values[step.from] + step.gap > values[step.to] {
                (values[step.to], has_changed) = (values[step.from] + step.gap, true);
            }
        }
        if values[origin] > 0 || engine.is_interrupted_after(steps.len()) {
            break;
        } else if !has_changed {
            return Some(values.iter().map(|&value| value as i64).collect());
        }
    }
    None
}
