//! Lowers circuits, and tours, which number the vertices of a graph along a path through them all.
//!
//! Where other rules speak of a tour's numbers, it is lowered *by number*: each number of each
//! vertex needs the next one nearby, and clues first cut the domains down by distance. Otherwise it
//! is lowered *by move*, as a circuit through one extra vertex, which is linear in size.

use super::moves::{FAR, Moves, distances};
use super::rerouting::{Rerouting, Spelling};
use super::tour_costs::Circuit;
use super::{Facts, Lowering};
use crate::engine::{Engine, IntVar, Lit};
use crate::model::Role;
use crate::model::numbers::Tour;
use crate::propagators::numbers::{Arc, NoSubtours, Numbering};
use crate::value::{Condition, Term};

/// The most value literals of a tour that is lowered by number.
const MOST_LITERALS: u64 = 1 << 21;
/// Starting to reroute takes the square of the number of vertices.
const MOST_REROUTED: usize = 1 << 12;

pub fn require_circuit(
    lowering: &mut Lowering<'_>,
    vertices: usize,
    arcs: &[(u32, u32, Condition)],
) {
    if lowering.engine.techniques.tour_costs && lowering.engine.is_true(lowering.engine.condition())
    {
        lowering.numbers.circuits.push(Circuit { vertices, arcs: arcs.into() });
    }
    let mut arcs: Vec<Arc> =
        arcs.iter().map(|&(from, to, chosen)| (from, to, lowering.lit(chosen))).collect();
    let engine = &mut lowering.engine;
    arcs.retain(|arc| !engine.is_false(arc.2));
    if engine.techniques.tour_heuristics {
        let moves = Moves::new(vertices, arcs.iter().map(|arc| (arc.0, arc.1)));
        if !moves.parity().1 {
            return engine.add_clause([]);
        }
        let path = moves.guess_path(0, &moves.backward[0], engine);
        along(&arcs, vertices, &path).for_each(|lit| engine.prefer(lit));
    }
    post_circuit(engine, vertices, arcs);
}

pub fn require(lowering: &mut Lowering<'_>, tour: &Tour) {
    let (terms, moves) = (&tour.numbers, moves_of(tour));
    let (inner, can_close) = if lowering.engine.techniques.tour_heuristics {
        moves.parity()
    } else {
        (Vec::new(), true)
    };
    if tour.is_closed && !can_close {
        return lowering.engine.add_clause([]);
    }
    let (facts, last) = (&lowering.facts, terms.len() as i64);
    let is_discussed = |&&term: &&Term| match facts.fixed(term) {
        Some(number) => number != 1 && number != last,
        None => lowering.usage[term.node().index()].users > 1,
    };
    let literals = terms.iter().map(|&term| facts.size(term)).fold(0, u64::saturating_add);
    let is_by_number = terms.iter().any(|term| is_discussed(&term)) && literals <= MOST_LITERALS;
    let number = |&term| if is_by_number { lowering.values(term) } else { lowering.int(term) };
    let numbers: Vec<IntVar> = terms.iter().map(number).collect();
    numbers.iter().for_each(|&x| lowering.engine.restrict(x, 1, last));
    inner
        .iter()
        .for_each(|&vertex| lowering.engine.restrict(numbers[vertex as usize], 2, last - 1));
    if lowering.engine.is_interrupted() {
        return;
    }
    if is_by_number {
        require_by_number(&mut lowering.engine, &numbers, &moves, tour.is_closed);
        return guess_between_clues(lowering, tour, moves, spelling_by_number(numbers));
    }
    let arcs = require_by_move(&mut lowering.engine, &numbers, &moves, tour.is_closed);
    let is_answer = |&term: &Term| {
        lowering.facts.fixed(term).is_some()
            || lowering.model.node(term.node()).role() == Some(Role::Answer)
    };
    if lowering.engine.is_true(lowering.engine.condition()) && terms.iter().all(is_answer) {
        arcs.iter().for_each(|arc| lowering.engine.mark_answer(arc.2));
    }
    guess_between_clues(lowering, tour, moves, spelling_by_move(arcs));
}

fn guess_between_clues(lowering: &mut Lowering<'_>, tour: &Tour, moves: Moves, spelling: Spelling) {
    let count = tour.numbers.len();
    let mut known = vec![None; count];
    for (vertex, &term) in (0..).zip(&tour.numbers) {
        let number = lowering.facts.fixed(term).filter(|it| (1..=count as i64).contains(it));
        number.into_iter().for_each(|number| known[number as usize - 1] = Some(vertex));
    }
    let has_clues = known.iter().take(count.saturating_sub(1)).skip(1).any(Option::is_some);
    let is_suited = has_clues && !tour.is_closed && count <= MOST_REROUTED;
    if is_suited && lowering.engine.techniques.tour_heuristics {
        lowering.assistants.push(Box::new(Rerouting::new(moves, known, spelling)));
    }
}

fn spelling_by_number(numbers: Vec<IntVar>) -> Spelling {
    Box::new(move |engine, walk| {
        let lits = (1..).zip(walk).flat_map(|(number, &vertex)| {
            let values = engine.value_lits(numbers[vertex as usize]).iter();
            values.map(move |&(value, lit)| lit.is(value == number))
        });
        lits.collect()
    })
}

fn spelling_by_move(arcs: Vec<Arc>) -> Spelling {
    Box::new(move |_, walk| {
        let cycle = [&[walk.len() as u32], walk].concat();
        along(&arcs, cycle.len(), &cycle).collect()
    })
}

/// Between two known numbers, a vertex can take only those that leave time to get there and back.
pub fn presolve(facts: &mut Facts<'_>, tour: &Tour) {
    let (terms, last) = (&tour.numbers, tour.numbers.len() as i64);
    for &term in terms {
        facts.exclude(term, i64::MIN, 0);
        facts.exclude(term, last + 1, i64::MAX);
    }
    let known: Vec<Option<i64>> = terms.iter().map(|&term| facts.fixed(term)).collect();
    let mut clues: Vec<(i64, Option<u32>)> =
        (0..).zip(&known).filter_map(|(vertex, number)| Some(((*number)?, Some(vertex)))).collect();
    if clues.iter().all(|clue| clue.0 <= 1 || clue.0 >= last) {
        return;
    }
    clues.retain(|clue| (1..=last).contains(&clue.0));
    clues.extend([(0, None), (last + 1, None)]);
    clues.sort_unstable();
    let (moves, is_open) = (moves_of(tour), |vertex: u32| known[vertex as usize].is_none());
    // By vertex: the least number that has not been dealt with.
    let mut reached = vec![1; terms.len()];
    for pair in clues.windows(2).filter(|pair| pair[1].0 > pair[0].0 + 1) {
        let gap = (pair[1].0 - pair[0].0) as u32;
        if facts.meter.spend(terms.len()) {
            return;
        }
        let [from, to] =
            [(pair[0].1, &moves.forward), (pair[1].1, &moves.backward)].map(|(clue, steps)| {
                clue.map_or_else(
                    || vec![1; terms.len()],
                    |clue| distances(steps, [clue], gap, is_open),
                )
            });
        for vertex in (0..terms.len()).filter(|&vertex| known[vertex].is_none()) {
            if from[vertex].max(to[vertex]) != FAR && from[vertex] + to[vertex] <= gap {
                facts.exclude(
                    terms[vertex],
                    reached[vertex],
                    pair[0].0 + i64::from(from[vertex]) - 1,
                );
                reached[vertex] = pair[1].0 - i64::from(to[vertex]) + 1;
            }
        }
    }
    for vertex in (0..terms.len()).filter(|&vertex| known[vertex].is_none()) {
        facts.exclude(terms[vertex], reached[vertex], last);
    }
}

fn moves_of(tour: &Tour) -> Moves {
    Moves::new(
        tour.numbers.len(),
        tour.moves.chunks(2).map(|ends| (ends[0] as u32, ends[1] as u32)),
    )
}

fn require_by_number(engine: &mut Engine, numbers: &[IntVar], moves: &Moves, is_closed: bool) {
    let last = numbers.len() as i64;
    let (mut takers, mut clause) = (vec![Vec::new(); numbers.len()], Vec::new());
    for (vertex, &x) in numbers.iter().enumerate() {
        if engine.is_interrupted() {
            return;
        }

        for (number, lit) in engine.value_lits(x).to_vec() {
            if engine.is_false(lit) || !(1..=last).contains(&number) {
                continue;
            }
            takers[number as usize - 1].push(lit);
            for (near, next) in [(&moves.forward, number + 1), (&moves.backward, number - 1)] {
                if is_closed || (1..=last).contains(&next) {
                    let next = (next - 1).rem_euclid(last) + 1;
                    clause.extend(
                        near[vertex].iter().map(|&to| engine.value_lit(numbers[to as usize], next)),
                    );
                    engine.add_clause(clause.drain(..).chain([!lit]));
                }
            }
        }
    }
    takers.iter().for_each(|lits| engine.add_exactly_one(lits));
}

/// Returns the arcs of the circuit.
fn require_by_move(
    engine: &mut Engine,
    numbers: &[IntVar],
    moves: &Moves,
    is_closed: bool,
) -> Vec<Arc> {
    let (count, outside) = (numbers.len(), numbers.len() as u32);
    let mut arcs = Vec::new();
    for (from, ends) in (0..).zip(&moves.forward) {
        if engine.is_interrupted_after(ends.len()) {
            return Vec::new();
        }
        arcs.extend(ends.iter().map(|&to| (from, to, engine.new_lit())));
    }
    Numbering::post(engine, numbers, &arcs);
    let [starts, ends] = [1, count as i64]
        .map(|number| numbers.iter().map(|&x| engine.equals(x, number)).collect::<Vec<_>>());
    for (vertex, (&starts_here, &ends_here)) in (0..).zip(starts.iter().zip(&ends)) {
        arcs.extend([(outside, vertex, starts_here), (vertex, outside, ends_here)]);
        if is_closed {
            let [after, before] =
                [&moves.forward, &moves.backward].map(|near| near[vertex as usize].iter());
            engine.add_clause(after.map(|&to| starts[to as usize]).chain([!ends_here]));
            engine.add_clause(before.map(|&from| ends[from as usize]).chain([!starts_here]));
        }
    }
    let likely = |lits: &[Lit]| -> Vec<u32> {
        let is_settled = lits.iter().any(|&lit| engine.is_true(lit));
        let is_likely = |lit: Lit| engine.is_true(lit) || (!is_settled && engine.is_open(lit));
        (0..outside).filter(|&vertex| is_likely(lits[vertex as usize])).collect()
    };
    if engine.techniques.tour_heuristics
        && let Some(&start) = likely(&starts).first()
    {
        let mut stops = likely(&ends);
        stops.retain(|&stop| !is_closed || moves.forward[stop as usize].contains(&start));
        let path = [&[outside], &moves.guess_path(start, &stops, engine)[..]].concat();
        along(&arcs, count + 1, &path).for_each(|lit| engine.prefer(lit));
    }
    post_circuit(engine, count + 1, arcs.clone());
    arcs
}

fn post_circuit(engine: &mut Engine, vertices: usize, arcs: Vec<Arc>) {
    let mut groups = vec![Vec::new(); 2 * vertices];
    for &(from, to, lit) in &arcs {
        groups[from as usize].push(lit);
        groups[vertices + to as usize].push(lit);
    }
    groups.iter().for_each(|lits| engine.add_exactly_one(lits));
    NoSubtours::post(engine, vertices, arcs);
}

/// The literals that choose the arcs of a cycle, and no others.
fn along(arcs: &[Arc], vertices: usize, cycle: &[u32]) -> impl Iterator<Item = Lit> {
    let mut next = vec![None; vertices];
    let steps = cycle.iter().zip(cycle.iter().cycle().skip(1));
    steps.for_each(|(&from, &to)| next[from as usize] = Some(to));
    arcs.iter().map(move |&(from, to, lit)| lit.is(next[from as usize] == Some(to)))
}
