//! Difference logic: looks at the constraints `x - y ≤ c` together, as a graph.
//!
//! A negative cycle is a contradiction that bounds would reach only a step at a time. And where
//! nearly every pair is constrained, as prefix sums often are, most constraints follow from two
//! others and can go.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Facts;
use crate::engine::Meter;
use crate::model::Node;
use crate::value::{Condition, Term};

/// Narrower integers cannot creep for long.
const WIDE: u64 = 256;
/// The graph is thinned if it has more arcs than this for each vertex.
const DENSE: usize = 8;
/// The search for a negative cycle gives up after looking at this many arcs.
const MOST_STEPS: usize = 20_000_000;
/// The ways round that are tried for each arc.
const DETOURS: usize = 12;
/// The most memory that the work below takes for each arc.
const ARC_BYTES: usize = 80;

/// `to - from ≤ length`, by the constraint at `source`.
#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
    length: i32,
    source: u32,
}

enum Potentials {
    /// Values that obey every arc.
    Found(Vec<i64>),
    NegativeCycle,
    Unknown,
}

/// Drops constraints that the others imply. Returns false if they contradict each other.
pub fn thin_out(facts: &mut Facts<'_>, required: &mut Vec<Condition>) -> bool {
    let mut vertices = FxHashMap::default();
    let mut arcs = Vec::new();
    for (source, &condition) in (0..).zip(required.iter()) {
        if facts.meter.spend(8) {
            return true;
        }
        let Some((x, y, at_most, at_least)) = as_difference(facts, condition) else { continue };
        let [x, y] = [x, y].map(|term| {
            let fresh = vertices.len() as u32;
            *vertices.entry(term).or_insert(fresh)
        });
        arcs.extend(at_most.map(|length| Arc { from: y, to: x, length, source }));
        arcs.extend(at_least.map(|least| Arc { from: x, to: y, length: -least, source }));
    }
    let is_dense = arcs.len() > DENSE * vertices.len();
    if !is_dense && vertices.keys().all(|&term| facts.size(term) < WIDE) {
        return true;
    }
    let mut meter = Meter::new(facts.meter.stop().clone());
    meter.hold(arcs.len() * ARC_BYTES);
    let meter = &mut meter;
    match potentials(&arcs, vertices.len(), meter) {
        Potentials::NegativeCycle => return false,
        Potentials::Found(potentials) if is_dense => {
            drop_implied(arcs, &potentials, required, meter)
        }
        _ => {}
    }
    true
}

/// `(x, y, at_most, at_least)` for a condition that only bounds `x - y`, and by no huge number.
fn as_difference(
    facts: &Facts<'_>,
    condition: Condition,
) -> Option<(Term, Term, Option<i32>, Option<i32>)> {
    let node = facts.model.node(condition.node());
    let &(Node::AtMost(term, limit) | Node::Equals(term, limit)) = node else { return None };
    let limit = i32::try_from(limit).ok().filter(|limit| limit.unsigned_abs() < 1 << 30)?;
    let (at_most, at_least) = match (node, condition.is_negated()) {
        (Node::AtMost(..), false) => (Some(limit), None),
        (Node::AtMost(..), true) => (None, Some(limit + 1)),
        (_, false) => (Some(limit), Some(limit)),
        (_, true) => return None,
    };
    let Node::Linear(linear) = facts.model.node(term.node()) else { return None };
    match (&*linear.terms, &*linear.conditions, linear.constant) {
        (&[(-1, y), (1, x)], [], 0) => Some((x, y, at_most, at_least)),
        _ => None,
    }
}

/// Bellman and Ford's shortest paths, from all vertices at once.
fn potentials(arcs: &[Arc], vertex_count: usize, meter: &mut Meter) -> Potentials {
    let leaving = by_tail(arcs, vertex_count);
    let (mut distances, mut hops) = (vec![0; vertex_count], vec![0; vertex_count]);
    let mut queue: VecDeque<usize> = (0..vertex_count).collect();
    let mut is_queued = vec![true; vertex_count];
    let mut steps = 0;
    while let Some(from) = queue.pop_front() {
        is_queued[from] = false;
        steps += leaving[from].len();
        if steps > MOST_STEPS || meter.spend(1 + leaving[from].len()) {
            return Potentials::Unknown;
        }
        for &(_, to, length) in &leaving[from] {
            let (to, length) = (to as usize, i64::from(length));
            if distances[from] + length < distances[to] {
                (distances[to], hops[to]) = (distances[from] + length, hops[from] + 1);
                if hops[to] >= vertex_count {
                    return Potentials::NegativeCycle;
                } else if !std::mem::replace(&mut is_queued[to], true) {
                    queue.push_back(to);
                }
            }
        }
    }
    Potentials::Found(distances)
}

/// An arc is implied if two arcs that rank before it make a way round that is no longer. Any
/// ranking keeps that from being circular; this one puts first the arcs between near neighbours.
fn drop_implied(
    mut arcs: Vec<Arc>,
    potentials: &[i64],
    required: &mut Vec<Condition>,
    meter: &mut Meter,
) {
    let span = |arc: &Arc| potentials[arc.from as usize].abs_diff(potentials[arc.to as usize]);
    arcs.sort_by_cached_key(|arc| {
        span(arc).min(u32::MAX.into()) << 32 | u64::from(arc.from.abs_diff(arc.to))
    });
    if meter.poll() {
        return;
    }
    let leaving = by_tail(&arcs, potentials.len());
    let mut earlier = FxHashMap::with_capacity_and_hasher(arcs.len(), Default::default());
    // By constraint: whether it has arcs, all of them implied.
    let mut is_implied = vec![None; required.len()];
    for (rank, arc) in (0..).zip(&arcs) {
        if meter.spend(DETOURS) {
            return;
        }
        let mut starts =
            leaving[arc.from as usize].iter().take_while(|start| start.0 < rank).take(DETOURS);
        let has_detour = starts.any(|&(_, middle, first)| {
            earlier
                .get(&(middle, arc.to))
                .is_some_and(|&second: &i32| first.saturating_add(second) <= arc.length)
        });
        *is_implied[arc.source as usize].get_or_insert(true) &= has_detour;
        earlier.insert((arc.from, arc.to), arc.length);
    }
    let mut verdicts = is_implied.into_iter();
    required.retain(|_| verdicts.next() != Some(Some(true)));
}

/// For each vertex, the place, head and length of the arcs that leave it, in order.
fn by_tail(arcs: &[Arc], vertex_count: usize) -> Vec<Vec<(u32, u32, i32)>> {
    let mut leaving = vec![Vec::new(); vertex_count];
    for (place, arc) in (0..).zip(arcs) {
        leaving[arc.from as usize].push((place, arc.to, arc.length));
    }
    leaving
}
