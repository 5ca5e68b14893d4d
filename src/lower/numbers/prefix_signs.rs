//! Lowers the signs of all runs of a list.
//!
//! The sign of a run compares two prefix sums, so the signs rank them all. What is left is one
//! variable for each rank, an order between neighbouring ranks, and a difference for each term.
//! These are difference constraints, which `lower/differences.rs` takes together.

use std::cmp::Ordering;

use super::Lowering;
use crate::engine::IntVar;
use crate::value::Term;

pub fn require(lowering: &mut Lowering<'_>, terms: &[Term], signs: &[Ordering]) {
    if !lowering.engine.techniques.prefix_signs {
        return require_each_run(lowering, terms, signs);
    }
    let Some(ranks) = rank(terms.len(), signs) else { return lowering.engine.add_clause([]) };
    let count = ranks.iter().max().map_or(0, |last| last + 1);
    let vars: Vec<IntVar> = terms.iter().map(|&term| lowering.int(term)).collect();
    // No prefix sum lies outside these, which fit in 64 bits since the sums of the terms do.
    let (mut sum, mut widest) = ((0, 0), (0, 0));
    for (min, max) in terms.iter().map(|&term| lowering.facts.bounds(term)) {
        sum = (sum.0 + min, sum.1 + max);
        widest = (sum.0.min(widest.0), sum.1.max(widest.1));
    }
    let range = |rank: usize| if rank == ranks[0] { (0, 0) } else { widest };
    let sums =
        Vec::from_iter((0..count).map(range).map(|(min, max)| lowering.engine.new_int(min, max)));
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
            let (before, after, engine) = (sums[ends[0]], sums[ends[1]], &lowering.engine);
            let (min, max) = (engine.min(x), engine.max(x));
            lowering.require_sum(&[(-1, before), (1, after)], &[], min, max);
            lowering.require_sum(&[(1, before), (1, x), (-1, after)], &[], 0, 0);
        }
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
