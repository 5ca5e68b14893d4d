//! Reasoning about numbers that differ, that add up, that make a row of a table, or that make a tour.

use super::argument::Argument;
use super::network::{Network, Pace};
use super::notes::{Grounds, Notes, Outcome, Verdict, holds};
use super::values::Values;
use crate::model::numbers::{Native, Tour};
use crate::value::{Condition, NodeId};

/// A sum is worked out by its combinations if its numbers are among so many from 0.
const ADDENDS: usize = 17;
/// With more open places than this, matching candidates to combinations is not easy.
const MOST_EASILY_MATCHED: usize = 3;

/// Says whether it knows how to reason about the node.
pub fn post(
    network: &mut Network,
    notes: &Notes,
    id: NodeId,
    native: &Native,
    terms: Vec<NodeId>,
) -> bool {
    let guard = Condition::new(id);
    match native {
        Native::AllDifferent(_) => {
            let all = union(notes, &terms);
            let needs_all = all.is_narrow() && all.size() == terms.len() as u64;
            network.add(guard, Pace::Local, terms.clone(), move |notes| {
                distinct(notes, &terms, needs_all)
            });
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

/// It `needs_all` if the terms had no value to spare from the start.
fn distinct(notes: &mut Notes, terms: &[NodeId], needs_all: bool) -> Outcome {
    let all = || terms.iter().map(|&term| notes.values(term));
    let (min, max) =
        all().fold((i64::MAX, i64::MIN), |(min, max), it| (min.min(it.min), max.max(it.max)));
    let is_narrow = Values::range(min, max).is_narrow();
    // Of a wide range, only the lowest values that are still open are looked at.
    let base = if is_narrow {
        min
    } else {
        all().filter(|it| it.min < it.max).map(|it| it.min).min().unwrap_or(min)
    };
    let (mut once, mut twice, mut taken) = (0, 0, 0);
    for values in all() {
        let mask = values.mask(base);
        (once, twice) = (once | mask, twice | once & mask);
        taken |= if values.min == values.max { mask } else { 0 };
    }
    for (at, &owner) in terms.iter().enumerate().filter(|_| taken & twice != 0) {
        let values = notes.values(owner);
        if values.min == values.max && values.mask(base) & twice != 0 {
            let others = terms[..at].iter().chain(&terms[at + 1..]);
            let conclusions = others.map(|&other| (other, Verdict::not(values.min)));
            notes.infer(Argument::Taken, conclusions, |it| it.whole(owner))?;
        }
    }
    let count = once.count_ones() as usize;
    if is_narrow && count < terms.len() {
        let all = terms.iter().fold(Values::NONE, |all, term| all.or(notes.initial[term.index()]));
        let is_lost = |&value: &i64| Values::only(value).mask(base) & once == 0;
        let lost = (all.size() == terms.len() as u64).then(|| all.iter().find(is_lost));
        let argument = lost.flatten().map_or(Argument::Plain, |it| Argument::NoPlace(terms[0], it));
        return notes.fail(argument, |it| cite_union(it, terms));
    }
    let is_tight = needs_all || (is_narrow && count == terms.len());
    for value in members(if is_tight { once & !twice & !taken } else { 0 }).map(|it| base + it) {
        let Some(&place) = terms.iter().find(|&&it| notes.values(it).contains(value)) else {
            continue;
        };
        notes.infer(Argument::LastPlace(place, value), [(place, Verdict::only(value))], |it| {
            cite_union(it, if needs_all { &[] } else { terms });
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
        let is_in_range = all
            .iter()
            .all(|&term| notes.values(term).min >= 1 && notes.values(term).max <= count as i64);
        distinct(notes, &all, is_in_range)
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
        all.min >= 0 && all.max < ADDENDS as i64 && self.terms.len() <= ADDENDS
    }

    pub fn post(self, network: &mut Network) {
        let (sum, easy) = (self.clone(), self);
        network.define(easy.terms.clone(), move |notes| easy.narrow(notes, true));
        network
            .add(Condition::TRUE, Pace::Medium, sum.terms.clone(), move |it| sum.narrow(it, false));
    }

    /// Keeps the numbers of the sets that go with those that are placed. If that shows nothing new, it
    /// matches those sets to the candidates.
    fn narrow(&self, notes: &mut Notes, is_easy: bool) -> Outcome {
        let (mut marks, mut count, mut allowed, mut used, mut left) =
            ([0; ADDENDS], 0, 0, 0, self.total);
        for &term in &self.terms {
            let values = notes.values(term);
            if let Some(value) = values.fixed() {
                (used, left) = (used | 1 << value, left.saturating_sub(value));
            } else {
                (marks[count], count) = (values.mask(0) as u32, count + 1);
                allowed |= notes.initial[term.index()].mask(0) as u32;
            }
        }
        let (marks, mut sets) = (&marks[..count], Vec::new());
        combinations(allowed & !used, count, left, 0, &mut sets);
        // Crossing out the numbers that are placed is left to the rule that they differ.
        let is_new =
            |kept: &[u32]| marks.iter().zip(kept).any(|(marks, kept)| marks & !kept & !used != 0);
        let mut kept = [sets.iter().fold(0, |all, set| all | set); ADDENDS];
        let reads_marks = !sets.is_empty() && !is_new(&kept);
        if reads_marks {
            if is_easy && count > MOST_EASILY_MATCHED {
                return Ok(());
            }
            kept.fill(0);
            sets.retain(|&set| assign(marks, set, &mut kept, &mut Vec::new()));
            if !is_new(&kept) && !sets.is_empty() {
                return Ok(());
            }
        }
        let is_open = |notes: &Notes, term: NodeId| notes.values(term).fixed().is_none();
        let open = self.terms.iter().copied().filter(|&term| is_open(notes, term));
        let mut conclusions =
            Vec::from_iter(open.zip(kept.map(|it| Verdict::Keep(Values::of_mask(it.into())))));
        if sets.is_empty() {
            conclusions = vec![holds(Condition::FALSE)];
        }
        let listed = sets.iter().map(|&set| members(set.into()).collect()).collect();
        notes.infer(Argument::Combinations(listed), conclusions, |it| {
            it.conditions(self.conditions);
            for &term in &self.terms {
                it.wholes((reads_marks || !is_open(it, term)).then_some(term));
            }
        })
    }
}

/// The positions of its bits.
fn members(set: u128) -> impl Iterator<Item = i64> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros().into())
}

/// Adds each way to extend `chosen` by `count` of the `free` numbers that make the total.
fn combinations(mut free: u32, count: usize, total: i64, chosen: u32, sets: &mut Vec<u32>) {
    if count == 0 {
        return sets.extend((total == 0).then_some(chosen));
    } else if count == 1 {
        let is_free = (0..ADDENDS as i64).contains(&total) && free >> total & 1 == 1;
        return sets.extend(is_free.then(|| chosen | 1 << total));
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
    if others.is_empty() {
        kept[0] |= first & set;
        return first & set != 0;
    }
    if let Ok(at) = seen.binary_search_by_key(&set, |it| it.0) {
        return seen[at].1;
    }
    let mut is_possible = false;
    for value in members((first & set).into()) {
        if assign(others, set & !(1 << value), &mut kept[1..], seen) {
            kept[0] |= 1 << value;
            is_possible = true;
        }
    }
    if options.len() > MOST_EASILY_MATCHED {
        seen.insert(seen.partition_point(|it| it.0 < set), (set, is_possible));
    }
    is_possible
}
