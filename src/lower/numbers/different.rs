//! Lowers all-different.
//!
//! | Terms | Encoding |
//! | --- | --- |
//! | Have few values each | An at-most-one group for each value; exactly one if no value is spare |
//! | …and are many | Also Hall sets, which clause learning is slow to find |
//! | …and are sums | Also Hall intervals, since bounds are all that a sum passes on |
//! | Are wide | Hall intervals alone |

use super::{Facts, Lowering, options};
use crate::engine::{IntVar, Lit};
use crate::model::{Node, Term};
use crate::propagators::numbers::{HallIntervals, HallSets};

/// A term is wide if it has more values than this, and more than this for each term.
const MOST_VALUES: u64 = 256;
const MOST_VALUES_A_TERM: u64 = 4;
/// The most value literals in all.
const MOST_LITERALS: u64 = 1 << 23;
/// Hall sets are looked for among at least this many open terms.
const FEWEST_FOR_HALL_SETS: usize = 10;

pub fn require(lowering: &mut Lowering<'_>, terms: &[Term]) {
    let sizes = terms.iter().map(|&term| lowering.facts.size(term));
    let limit = MOST_VALUES.max(MOST_VALUES_A_TERM * terms.len() as u64);
    let is_wide = sizes.clone().any(|size| size > limit) || sizes.sum::<u64>() > MOST_LITERALS;
    if !is_wide {
        require_by_value(lowering, terms);
    }
    let is_sum = |term: &&Term| matches!(lowering.model.node(term.node()), Node::Linear(sum) if sum.terms.len() > 1);
    if is_wide || terms.iter().filter(is_sum).count() > 2 {
        let vars: Vec<IntVar> = terms.iter().map(|&term| lowering.int(term)).collect();
        HallIntervals::post(&mut lowering.engine, &vars);
    }
}

/// Some value is taken twice. For wide terms, a helper variable says which.
pub fn forbid(lowering: &mut Lowering<'_>, terms: &[Term]) {
    let bounds = terms.iter().map(|&term| lowering.facts.bounds(term));
    let (min, max) =
        bounds.fold((i64::MAX, i64::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    if terms.iter().all(|&term| lowering.facts.size(term) <= MOST_VALUES) {
        let takers = takers(lowering, terms);
        let shared = takers.chunk_by(|a, b| a.value == b.value).filter(|group| group.len() > 1);
        let mut repeats = Vec::new();
        for group in shared {
            let lits: Vec<Lit> = group.iter().map(|taker| taker.lit).collect();
            let is_repeated = lowering.engine.new_lit();
            lowering.under(is_repeated, |lowering| lowering.require_count(&lits, 2, lits.len()));
            repeats.push(is_repeated);
        }
        return lowering.engine.add_clause(repeats);
    }
    let repeated = lowering.engine.new_int(min, max);
    let witnesses = lowering.engine.new_lits(terms.len());
    for (&term, &is_witness) in terms.iter().zip(&witnesses) {
        let difference = [(1, lowering.int(term)), (-1, repeated)];
        lowering.under(is_witness, |lowering| lowering.require_sum(&difference, &[], 0, 0));
    }
    lowering.require_count(&witnesses, 2, terms.len());
}

pub fn presolve(facts: &mut Facts<'_>, terms: &[Term]) {
    // Holes in a wider domain cost more to note than the literals that they save.
    if terms.iter().any(|&term| facts.bounds(term).1.abs_diff(facts.bounds(term).0) >= 64) {
        return;
    }
    for (place, &term) in terms.iter().enumerate() {
        if let Some(value) = facts.fixed(term) {
            let others = terms[..place].iter().chain(&terms[place + 1..]);
            others.for_each(|&other| facts.exclude(other, value, value));
        }
    }
}

/// A term, by its place, that may have a value.
#[derive(Clone, Copy)]
struct Taker {
    value: i64,
    place: u32,
    lit: Lit,
}

/// Sorted by value.
fn takers(lowering: &mut Lowering<'_>, terms: &[Term]) -> Vec<Taker> {
    let mut takers = Vec::new();
    for (place, &term) in (0..).zip(terms) {
        takers.extend(options(lowering, term).into_iter().map(|(value, lit)| Taker {
            value,
            place,
            lit,
        }));
    }
    takers.sort_by_key(|taker| taker.value);
    takers
}

fn require_by_value(lowering: &mut Lowering<'_>, terms: &[Term]) {
    let takers = takers(lowering, terms);
    let (engine, groups) = (&mut lowering.engine, takers.chunk_by(|a, b| a.value == b.value));
    let Some(spare) = groups.clone().count().checked_sub(terms.len()) else {
        return engine.add_clause([]);
    };
    let mut lits = Vec::new();
    for group in groups.clone() {
        lits.clear();
        lits.extend(group.iter().map(|taker| taker.lit));
        if spare == 0 { engine.add_exactly_one(&lits) } else { engine.add_at_most_one(&lits) }
    }
    let open = groups.filter(|group| group.iter().all(|taker| !engine.is_true(taker.lit)));
    let count = open.clone().count();
    if count >= FEWEST_FOR_HALL_SETS + spare && count <= HallSets::MOST_VALUES {
        let mut options = vec![Vec::new(); terms.len()];
        for (number, group) in (0..).zip(open) {
            group.iter().for_each(|taker| options[taker.place as usize].push((number, taker.lit)));
        }
        // A term that has its value needs no other.
        takers
            .iter()
            .filter(|taker| engine.is_true(taker.lit))
            .for_each(|taker| options[taker.place as usize].clear());
        HallSets::post(
            engine,
            options.into_iter().filter(|row| !row.is_empty()).map(Vec::into).collect(),
        );
    }
}
