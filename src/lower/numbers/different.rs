//! Lowers all-different.
//!
//! | Terms | Encoding |
//! | --- | --- |
//! | Have few values each | An at-most-one group for each value; exactly one if no value is spare |
//! | …and are many | Also Hall sets, which clause learning is slow to find |
//! | …and are sums | Also Hall intervals, since bounds are all that a sum passes on |
//! | Are wide | Hall intervals alone |
//! | Are wide and very many | Values are checked as they are taken, since the others need n² memory |

use super::window::Window;
use super::{Facts, Lowering};
use crate::engine::{Engine, IntVar, Lit};
use crate::model::Node;
use crate::propagators::numbers::{Distinct, HallIntervals, HallSets};
use crate::value::Term;

/// A term is wide if it has more values than this, and more than this for each term.
const MOST_VALUES: u64 = 64;
const MOST_VALUES_A_TERM: u64 = 2;
/// The most value literals in all. So many are worth their memory only to other constraints.
const MOST_LITERALS: u64 = 1 << 23;
/// Hall sets are looked for among at least this many open terms.
const FEWEST_FOR_HALL_SETS: usize = 10;

pub fn require(lowering: &mut Lowering<'_>, terms: &[Term]) {
    let sizes = terms.iter().map(|&term| lowering.facts.size(term));
    let (widest, total) =
        sizes.fold((0, 0), |all, size| (size.max(all.0), size.saturating_add(all.1)));
    let (count, many) = (terms.len() as u64, lowering.engine.techniques.most_hall_terms);
    let is_shared = |term: &&Term| {
        lowering.usage[term.node().index()].users > 1
            || lowering.model.node(term.node()).role().is_none()
    };
    let is_large = count > many
        && total > (many * many).max(MOST_VALUES.min(many) * count)
        && (total > MOST_LITERALS || 2 * terms.iter().filter(is_shared).count() < terms.len());
    let is_wide = is_large || widest > MOST_VALUES.max(MOST_VALUES_A_TERM * count);
    if !is_wide {
        require_by_value(lowering, terms);
    }
    let is_sum = |term: &&Term| matches!(lowering.model.node(term.node()), Node::Linear(sum) if sum.terms.len() > 1);
    if is_wide || terms.iter().filter(is_sum).count() > 2 {
        let vars: Vec<IntVar> = terms.iter().map(|&term| lowering.int(term)).collect();
        if count <= many {
            return HallIntervals::post(&mut lowering.engine, &vars);
        } else if is_wide {
            Distinct::post(&mut lowering.engine, &vars);
        }
        HallIntervals::post_redundant(&mut lowering.engine, &vars);
    }
}

/// Some value is taken twice. For wide terms, a helper variable says which.
pub fn forbid(lowering: &mut Lowering<'_>, terms: &[Term]) {
    let bounds = terms.iter().map(|&term| lowering.facts.bounds(term));
    let (min, max) =
        bounds.fold((i64::MAX, i64::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    if terms.iter().all(|&term| lowering.facts.size(term) <= MOST_VALUES) {
        let mut takers = Vec::new();
        list_takers(lowering, terms, &mut takers);
        let shared = takers.chunk_by(|a, b| a.value == b.value).filter(|group| group.len() > 1);
        let mut repeats = Vec::new();
        for group in shared {
            if lowering.engine.is_interrupted() {
                return;
            }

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
        if lowering.engine.is_interrupted() {
            return;
        }

        let difference = [(1, lowering.int(term)), (-1, repeated)];
        lowering.under(is_witness, |lowering| lowering.require_sum(&difference, &[], 0, 0));
    }
    lowering.require_count(&witnesses, 2, terms.len());
}

/// A value that one term has is no other's. Where no value is spare, one that only one term can
/// take is that term's.
pub fn presolve(facts: &mut Facts<'_>, terms: &[Term]) {
    // Holes in a wider domain cost more to note than the literals that they save.
    let Some(window) = Window::around(facts, terms) else { return };
    let (mut taken, mut once, mut twice) = (0, 0, 0);
    for set in terms.iter().map(|&term| window.values_of(facts, term)) {
        taken |= if set.is_power_of_two() { set } else { 0 };
        (once, twice) = (once | set, twice | once & set);
    }
    let lone = if once.count_ones() as usize == terms.len() { once & !twice } else { 0 };
    if taken & twice == 0 && lone & !taken == 0 {
        return;
    }
    for &term in terms {
        let set = window.values_of(facts, term);
        if !set.is_power_of_two() {
            window.exclude(facts, term, set & if set & lone == 0 { taken } else { !lone });
        }
    }
}

/// A term, by its place, that may have a value.
#[derive(Clone, Copy)]
pub struct Taker {
    value: i64,
    place: u32,
    lit: Lit,
}

/// Lists the takers that are left, sorted by value.
fn list_takers(lowering: &mut Lowering<'_>, terms: &[Term], takers: &mut Vec<Taker>) {
    let vars: Vec<IntVar> = terms.iter().map(|&term| lowering.values(term)).collect();
    let engine = &mut lowering.engine;
    takers.clear();
    let count: usize = vars.iter().map(|&x| engine.value_lits(x).len()).sum();
    if !engine.has_room_for(count * size_of::<Taker>()) {
        return;
    }
    takers.reserve(count);
    for (place, &x) in (0..).zip(&vars) {
        let left = engine.value_lits(x).iter().filter(|pair| !engine.is_false(pair.1));
        takers.extend(left.map(|&(value, lit)| Taker { value, place, lit }));
    }
    sort_by_value(takers);
}

/// By counting, where the values lie close: comparing took a tenth of a small puzzle's time.
fn sort_by_value(takers: &mut Vec<Taker>) {
    const SPAN: usize = 32;
    let least = takers.iter().map(|taker| taker.value).min().unwrap_or(0);
    if takers.iter().any(|taker| taker.value.abs_diff(least) >= SPAN as u64) {
        return takers.sort_unstable_by_key(|taker| taker.value);
    }
    let (count, bucket) = (takers.len(), |taker: &Taker| (taker.value - least) as usize % SPAN);
    let mut next = [0; SPAN];
    takers.iter().for_each(|taker| next[bucket(taker)] += 1);
    next.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
    takers.extend_from_within(..);
    let (sorted, unsorted) = takers.split_at_mut(count);
    for taker in unsorted {
        sorted[next[bucket(taker)]] = *taker;
        next[bucket(taker)] += 1;
    }
    takers.truncate(count);
}

fn require_by_value(lowering: &mut Lowering<'_>, terms: &[Term]) {
    let mut takers = std::mem::take(&mut lowering.numbers.takers);
    list_takers(lowering, terms, &mut takers);
    post_groups(&mut lowering.engine, terms.len(), &takers);
    lowering.numbers.takers = takers;
}

fn post_groups(engine: &mut Engine, terms: usize, takers: &[Taker]) {
    let groups = takers.chunk_by(|a, b| a.value == b.value);
    let Some(spare) = groups.clone().count().checked_sub(terms) else {
        return engine.add_clause([]);
    };
    let mut lits = Vec::with_capacity(terms);
    for group in groups.clone() {
        lits.clear();
        lits.extend(group.iter().map(|taker| taker.lit));
        match lits[..] {
            [only] if spare > 0 || engine.is_true(only) => {}
            _ if spare > 0 => engine.add_at_most_one(&lits),
            _ => engine.add_exactly_one(&lits),
        }
    }
    if terms < FEWEST_FOR_HALL_SETS {
        return;
    }
    let open = groups.filter(|group| group.iter().all(|taker| !engine.is_true(taker.lit)));
    if (FEWEST_FOR_HALL_SETS + spare..=HallSets::MOST_VALUES).contains(&open.clone().count()) {
        let mut options = vec![Vec::new(); terms];
        for (number, group) in (0..).zip(open) {
            group.iter().for_each(|taker| options[taker.place as usize].push((number, taker.lit)));
        }
        // A term that has its value needs no other.
        for taker in takers.iter().filter(|taker| engine.is_true(taker.lit)) {
            options[taker.place as usize].clear();
        }
        let options = options.into_iter().filter(|row| !row.is_empty()).map(Vec::into).collect();
        HallSets::post(engine, options);
    }
}
