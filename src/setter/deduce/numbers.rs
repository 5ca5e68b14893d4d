//! Reasoning about numbers that differ, that add up, that make a row of a table, or that make a tour.

use std::sync::Arc;

use super::argument::Argument;
use super::network::{Network, Pace};
use super::notes::{Grounds, Notes, Outcome, Verdict};
use super::values::Values;
use crate::model::numbers::{Native, Tour};
use crate::value::{Condition, NodeId};

/// The greatest number in a sum that is worked out by its combinations.
const GREATEST_ADDEND: i64 = 16;
/// With more open places than this, matching candidates to combinations is not easy.
const MOST_EASILY_MATCHED: usize = 3;

/// Says whether it knows how to reason about the node.
pub fn post(network: &mut Network, id: NodeId, native: &Native, terms: Vec<NodeId>) -> bool {
    let guard = Condition::new(id);
    match native {
        Native::AllDifferent(_) => {
            network.add(guard, Pace::Local, terms.clone(), move |notes| distinct(notes, &terms));
        }
        Native::Table { rows, .. } => {
            let rows = rows.clone();
            network.add(guard, Pace::Local, terms.clone(), move |it| table(it, &terms, &rows));
        }
        Native::Tour(tour) => post_tour(network, guard, tour, terms),
        _ => return false,
    }
    true
}

/// The values that some of the terms may take.
pub fn union(notes: &Notes, terms: &[NodeId]) -> Values {
    terms.iter().fold(Values::NONE, |all, &term| all.or(notes.values(term)))
}

/// That the terms take no values but those of their [`union`].
pub fn cite_union(grounds: &mut Grounds, terms: &[NodeId]) {
    for (low, high) in union(grounds, terms).gaps() {
        terms.iter().for_each(|&term| grounds.lacks(term, low, high));
    }
}

fn distinct(notes: &mut Notes, terms: &[NodeId]) -> Outcome {
    let [mut once, mut twice, mut taken] = [Values::NONE; 3];
    for values in terms.iter().map(|&term| notes.values(term)) {
        (once, twice) = (once.or(values), twice.or(once.and(values)));
        taken = if values.fixed().is_some() { taken.or(values) } else { taken };
    }
    let clashing = taken.and(twice);
    for (at, &owner) in terms.iter().enumerate().filter(|_| !clashing.is_empty()) {
        if let Some(value) = notes.values(owner).fixed().filter(|&it| clashing.contains(it)) {
            let others = terms[..at].iter().chain(&terms[at + 1..]);
            let conclusions = others.map(|&other| (other, Verdict::not(value)));
            notes.infer(Argument::Taken, conclusions, |it| it.whole(owner))?;
        }
    }
    if once.size() < terms.len() as u64 {
        let all = terms.iter().fold(Values::NONE, |all, term| all.or(notes.initial[term.index()]));
        let lost =
            (all.size() == terms.len() as u64).then(|| all.iter().find(|&it| !once.contains(it)));
        let argument = lost.flatten().map_or(Argument::Plain, |it| Argument::NoPlace(terms[0], it));
        return notes.fail(argument, |it| cite_union(it, terms));
    }
    if once.size() > terms.len() as u64 || !once.is_narrow() || once == twice.or(taken) {
        return Ok(());
    }
    for value in once.iter().filter(|&value| !twice.contains(value) && !taken.contains(value)) {
        let Some(&place) = terms.iter().find(|&&it| notes.values(it).contains(value)) else {
            continue;
        };
        notes.infer(Argument::LastPlace(place, value), [(place, Verdict::only(value))], |it| {
            cite_union(it, terms);
            terms.iter().for_each(|&term| it.lacks(term, value, value));
        })?;
    }
    Ok(())
}

fn table(notes: &mut Notes, terms: &[NodeId], rows: &[i64]) -> Outcome {
    let mut kept = vec![Values::NONE; terms.len()];
    for row in rows.chunks(terms.len()) {
        if terms.iter().zip(row).all(|(&term, &value)| notes.values(term).contains(value)) {
            kept.iter_mut()
                .zip(row)
                .for_each(|(kept, &value)| *kept = kept.or(Values::only(value)));
        }
    }
    let conclusions = terms.iter().copied().zip(kept.into_iter().map(Verdict::Keep));
    notes.infer(Argument::Plain, conclusions, |it| it.wholes(terms.iter().copied()))
}

fn post_tour(network: &mut Network, guard: Condition, tour: &Tour, terms: Vec<NodeId>) {
    let (count, all) = (terms.len(), terms.clone());
    network.add(guard, Pace::Global, terms.clone(), move |notes| {
        let in_range = all.iter().map(|&term| (term, Verdict::within(1, count as i64)));
        notes.infer(Argument::Plain, in_range, |_| {})?;
        distinct(notes, &all)
    });
    for (way, from, to) in [(1, 0, 1), (-1, 1, 0)] {
        let (mut moves, terms) = (vec![Vec::new(); count], terms.clone());
        tour.moves.chunks(2).for_each(|ends| moves[ends[from] as usize].push(ends[to] as usize));
        network
            .add(guard, Pace::Global, terms.clone(), move |it| keep_near(it, &terms, &moves, way));
    }
}

/// The numbers that follow a placed one, going up or down, lie within so many moves over open places.
fn keep_near(notes: &mut Notes, terms: &[NodeId], moves: &[Vec<usize>], way: i64) -> Outcome {
    let placed: Vec<Option<i64>> = terms.iter().map(|&term| notes.values(term).fixed()).collect();
    let mut is_missing = vec![true; terms.len()];
    let slot =
        |number: i64| usize::try_from(number.checked_sub(1)?).ok().filter(|&at| at < terms.len());
    placed.iter().flatten().filter_map(|&it| slot(it)).for_each(|at| is_missing[at] = false);
    for (start, number) in placed.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
        let Some(_) = slot(number) else { continue };
        let is_wanted = |step: &i64| slot(number + way * step).is_some_and(|at| is_missing[at]);
        let gap = (1..).take_while(is_wanted).count() as i64;
        let is_next = |&at: &usize| placed[at] == Some(number + way);
        if gap == 0 {
            if let Some(next) =
                (0..terms.len()).find(is_next).filter(|it| !moves[start].contains(it))
            {
                notes.fail(Argument::TooFar, |it| it.wholes([terms[start], terms[next]]))?;
            }
            continue;
        }
        let (mut distances, mut reached) = (vec![gap + 1; terms.len()], vec![start]);
        distances[start] = 0;
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            next += 1;
            for &to in moves[from].iter().filter(|_| from == start || placed[from].is_none()) {
                if distances[to] > distances[from] + 1 {
                    distances[to] = distances[from] + 1;
                    reached.push(to);
                }
            }
        }
        let far = (0..terms.len()).filter(|&at| placed[at].is_none() && distances[at] > 1);
        let conclusions = far.map(|at| {
            let [first, last] = [1, distances[at] - 1].map(|step| number + way * step);
            (terms[at], Verdict::Drop(first.min(last), first.max(last)))
        });
        let blocks = reached.iter().filter(|&&at| placed[at].is_some() && distances[at] < gap);
        notes.infer(Argument::TooFar, conclusions, |it| it.wholes(blocks.map(|&at| terms[at])))?;
    }
    Ok(())
}

/// Terms that all differ, and add up to a total.
#[derive(Clone)]
pub struct DistinctSum {
    pub terms: Vec<NodeId>,
    pub total: i64,
    /// The two rules.
    pub conditions: [Condition; 2],
}

impl DistinctSum {
    pub fn is_small(&self, notes: &Notes) -> bool {
        let all = union(notes, &self.terms);
        all.min >= 0 && all.max <= GREATEST_ADDEND
    }

    pub fn post(self, network: &mut Network) {
        let (sum, easy) = (self.clone(), self);
        network.define(easy.terms.clone(), move |notes| {
            let open = easy.terms.iter().filter(|&&term| notes.values(term).fixed().is_none());
            let is_easy = open.count() <= MOST_EASILY_MATCHED;
            easy.narrow(notes, false)?;
            if is_easy { easy.narrow(notes, true) } else { Ok(()) }
        });
        network
            .add(Condition::TRUE, Pace::Medium, sum.terms.clone(), move |it| sum.narrow(it, true));
    }

    /// From the numbers that are placed and, if it `reads_marks`, the candidates of the other terms.
    fn narrow(&self, notes: &mut Notes, reads_marks: bool) -> Outcome {
        let (mut open, mut placed, mut used, mut left) = (Vec::new(), Vec::new(), 0, self.total);
        for &term in &self.terms {
            match notes.values(term).fixed() {
                Some(value) => {
                    placed.push(term);
                    (used, left) = (used | 1 << value, left - value);
                }
                None => open.push(term),
            }
        }
        let options = |&term: &NodeId| {
            let values = if reads_marks { notes.values(term) } else { notes.initial[term.index()] };
            values.iter().fold(0, |set, value| set | 1 << value) & !used
        };
        let options: Vec<u32> = open.iter().map(options).collect();
        let (mut sets, mut kept) = (Vec::new(), vec![0; open.len()]);
        let all = options.iter().fold(0, |all, set| all | set);
        combinations(all, open.len(), left, 0, &mut sets);
        sets.retain(|&set| match reads_marks {
            true => assign(&options, set, &mut kept, &mut Vec::new()),
            false => {
                kept.iter_mut().for_each(|kept| *kept |= set);
                true
            }
        });
        let kept = Vec::from_iter(kept.into_iter().map(|set| Values::from_iter(members(set))));
        let is_new = |(&term, &kept): (&NodeId, &Values)| {
            let values = notes.values(term);
            // Crossing out the numbers that are placed is left to the rule that they differ.
            values.iter().any(|value| !kept.contains(value) && used >> value & 1 == 0)
        };
        if !sets.is_empty() && !open.iter().zip(&kept).any(is_new) {
            return Ok(());
        }
        let listed: Arc<[Vec<i64>]> = sets.iter().map(|&set| members(set).collect()).collect();
        let grounds = |it: &mut Grounds| {
            it.conditions(self.conditions);
            it.wholes(if reads_marks { &self.terms } else { &placed }.iter().copied());
        };
        match sets[..] {
            [] => notes.fail(Argument::Combinations(listed), grounds),
            _ => {
                let conclusions = open.iter().copied().zip(kept.into_iter().map(Verdict::Keep));
                notes.infer(Argument::Combinations(listed), conclusions, grounds)
            }
        }
    }
}

fn members(set: u32) -> impl Iterator<Item = i64> {
    (0..=GREATEST_ADDEND).filter(move |value| set >> value & 1 == 1)
}

/// Adds each way to extend `chosen` by `count` of the `free` numbers that make the total.
fn combinations(mut free: u32, count: usize, total: i64, chosen: u32, sets: &mut Vec<u32>) {
    if count == 0 {
        return sets.extend((total == 0).then_some(chosen));
    }
    while free.count_ones() as usize >= count
        && let least = i64::from(free.trailing_zeros())
        && least * count as i64 <= total
    {
        free &= free - 1;
        combinations(free, count - 1, total - least, chosen | 1 << least, sets);
    }
}

/// Whether the places can share out the set. Each keeps the numbers that it has in some way to do so.
/// `seen` has the verdicts on the smaller sets so far, sorted.
fn assign(options: &[u32], set: u32, kept: &mut [u32], seen: &mut Vec<(u32, bool)>) -> bool {
    let [first, others @ ..] = options else { return true };
    if let Ok(at) = seen.binary_search_by_key(&set, |it| it.0) {
        return seen[at].1;
    }
    let mut is_possible = false;
    for value in members(first & set) {
        if assign(others, set & !(1 << value), &mut kept[1..], seen) {
            kept[0] |= 1 << value;
            is_possible = true;
        }
    }
    seen.insert(seen.partition_point(|it| it.0 < set), (set, is_possible));
    is_possible
}
