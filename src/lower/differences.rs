//! Difference logic: looks at the precedences that always hold together, as a graph.
//!
//! Longest paths give each integer its bounds, or show a cycle that bounds would go round only a step
//! at a time. And where nearly every pair is constrained, as prefix sums often are, most precedences
//! follow from two others and can go.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::engine::{Engine, IntVar, Lit, Side};
use crate::propagators::Precedence;

/// The graph is thinned if it has more arcs than this for each vertex.
const DENSE: usize = 8;
/// The search for longest paths gives up after looking at this many arcs.
const MOST_STEPS: usize = 20_000_000;
/// The ways round that are tried for each arc.
const DETOURS: usize = 12;
/// The most memory that the work below takes for each arc.
const ARC_BYTES: usize = 80;
/// Search needs no help with chains of at most this many arcs.
const MOST_UNAIDED: usize = 16;

/// `from + gap ≤ to`, by the precedence at `source`.
#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
    gap: i64,
    source: u32,
}

/// Narrows the integers, and drops the precedences that others imply. Returns the integers, if they
/// form long chains.
pub fn presolve(engine: &mut Engine, precedences: &mut Vec<Precedence>) -> Vec<IntVar> {
    let (mut vars, mut vertices, mut arcs) = (Vec::new(), FxHashMap::default(), Vec::new());
    if !engine.has_room_for(precedences.len() * ARC_BYTES) {
        return vars;
    }
    for (source, &precedence) in (0..).zip(precedences.iter()) {
        let is_mirrored = precedence.before.is_mirrored();
        let Precedence { before, gap, after, condition } =
            if is_mirrored { precedence.mirrored() } else { precedence };
        if condition == Lit::TRUE && !before.is_mirrored() && !after.is_mirrored() {
            let [from, to] = [before.var(), after.var()].map(|x| {
                *vertices.entry(x).or_insert_with(|| {
                    vars.push(x);
                    vars.len() as u32 - 1
                })
            });
            arcs.push(Arc { from, to, gap, source });
        }
    }
    let reversed =
        Vec::from_iter(arcs.iter().map(|&arc| Arc { from: arc.to, to: arc.from, ..arc }));
    let [(least, rise), (mirrored_most, fall)] =
        [(&arcs, IntVar::plain as fn(IntVar) -> Side), (&reversed, IntVar::mirrored)].map(
            |(arcs, side)| {
                longest_paths(engine, arcs, &Vec::from_iter(vars.iter().copied().map(side)))
            },
        );
    for ((&x, &min), &mirrored_max) in vars.iter().zip(&least).zip(&mirrored_most) {
        engine.restrict(x, min, !mirrored_max);
    }
    if arcs.len() > DENSE * vars.len() {
        drop_implied(engine, arcs, &least, precedences);
    }
    if rise.max(fall) > MOST_UNAIDED { vars } else { Vec::new() }
}

/// Has search first try every integer at its least, which obeys the precedences. One decision then
/// sets them all. One by one, each would move the bounds of all the others.
pub fn try_earliest(engine: &mut Engine, vars: &[IntVar]) {
    if !vars.is_empty() && engine.settle() {
        let is_earliest = engine.new_lit();
        for &x in vars {
            let is_lowest = engine.at_most(x, engine.min(x));
            engine.add_clause([!is_earliest, is_lowest]);
        }
        engine.prefer(is_earliest);
        engine.prioritize(is_earliest, 2.0);
    }
}

/// Lower bounds on the sides, as high as Bellman and Ford's search gets, and the most arcs of a path
/// to one. A cycle refutes the problem.
fn longest_paths(engine: &mut Engine, arcs: &[Arc], sides: &[Side]) -> (Vec<i64>, usize) {
    let leaving = by_tail(arcs, sides.len());
    let mut bounds = Vec::from_iter(sides.iter().map(|&side| engine.lower(side)));
    let (mut hops, mut is_queued) = (vec![0; sides.len()], vec![true; sides.len()]);
    let (mut queue, mut steps) = (VecDeque::from_iter(0..sides.len()), 0);
    while let Some(from) = queue.pop_front() {
        is_queued[from] = false;
        steps += leaving[from].len();
        if steps > MOST_STEPS || engine.is_interrupted_after(1 + leaving[from].len()) {
            break;
        }
        for &(_, to, gap) in &leaving[from] {
            let (to, bound) = (to as usize, bounds[from] + gap);
            if bound <= bounds[to] {
                continue;
            } else if hops[from] >= sides.len() || bound > engine.upper(sides[to]) {
                engine.add_clause([]);
                return (bounds, 0);
            }
            (bounds[to], hops[to]) = (bound, hops[from] + 1);
            if !std::mem::replace(&mut is_queued[to], true) {
                queue.push_back(to);
            }
        }
    }
    (bounds, hops.into_iter().max().unwrap_or(0))
}

/// An arc is implied if two arcs that rank before it make a way round that is no shorter. Any
/// ranking keeps that from being circular; this one puts first the arcs between near neighbours.
fn drop_implied(
    engine: &mut Engine,
    mut arcs: Vec<Arc>,
    least: &[i64],
    precedences: &mut Vec<Precedence>,
) {
    let span = |arc: &Arc| least[arc.from as usize].abs_diff(least[arc.to as usize]);
    arcs.sort_by_cached_key(|arc| {
        span(arc).min(u32::MAX.into()) << 32 | u64::from(arc.from.abs_diff(arc.to))
    });
    let leaving = by_tail(&arcs, least.len());
    let mut earlier = FxHashMap::with_capacity_and_hasher(arcs.len(), Default::default());
    let mut is_implied = vec![false; precedences.len()];
    for (rank, arc) in (0..).zip(&arcs) {
        if engine.is_interrupted_after(DETOURS) {
            return;
        }
        let mut starts =
            leaving[arc.from as usize].iter().take_while(|start| start.0 < rank).take(DETOURS);
        is_implied[arc.source as usize] = starts.any(|&(_, middle, first)| {
            earlier.get(&(middle, arc.to)).is_some_and(|&second: &i64| first + second >= arc.gap)
        });
        earlier.insert((arc.from, arc.to), arc.gap);
    }
    let mut verdicts = is_implied.into_iter();
    precedences.retain(|_| verdicts.next() == Some(false));
}

/// For each vertex, the place, head and gap of the arcs that leave it, in order.
fn by_tail(arcs: &[Arc], vertex_count: usize) -> Vec<Vec<(u32, u32, i64)>> {
    let mut leaving = vec![Vec::new(); vertex_count];
    for (place, arc) in (0..).zip(arcs) {
        leaving[arc.from as usize].push((place, arc.to, arc.gap));
    }
    leaving
}
