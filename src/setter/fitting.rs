//! The clues that a solution satisfies.
//!
//! The rules say only whether a clue holds, so values are tried. One compilation tries a value in
//! every blank at once, and the rule instances that the solution then breaks tell where it does not
//! fit. Where the rules do not bind clues so plainly, blanks are filled one at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::check::{Audit, broken_instances, carried_over, obeys};
use super::clues::{ClueGiven, Slot};
use super::entries::Entries;
use super::placeholder::{completed, is_partly_hidden};
use super::{Naming, Recompiler};
use crate::diagnostic::Result;
use crate::engine::Random;
use crate::model::{Model, Node, RuleInstance};
use crate::value::{Alternative, Clue, Given, Pattern, Record, Type, Value};

/// The most values of a given's type that are tried, and of one field of a compound token.
const MOST_VALUES: usize = 4096;
const MOST_FIELD_VALUES: usize = 64;
/// Of a type without end, so many values are tried in hope of a first that fits. After that, up to
/// twice as many as it took to reach the last that did, and some more.
const FIRST_REACH: usize = 200;
const FURTHER_REACH: usize = 16;
/// Filling one at a time is given up if at least this many blanks in a row take no clue.
const FEWEST_IN_VAIN: usize = 12;
/// What any compilation costs, however small its model.
const NODES_PER_COMPILATION: usize = 100;
/// How many random assignments measure how much a clue says.
const SAMPLES: usize = 48;

pub type Clues = BTreeMap<Clue, Value>;

pub struct Fitter<'a> {
    recompiler: Recompiler<'a>,
    givens: &'a [Given],
    sources: Vec<Source>,
    /// The nodes of every model compiled so far, as a measure of work.
    pub work: usize,
}

/// Places of one given that are to take clues.
pub struct Openings<'s> {
    pub given: &'s ClueGiven,
    pub slots: Vec<&'s Slot>,
    /// Values that are never written.
    pub placeholders: &'s [Value],
}

/// Places that take the same values.
struct Source {
    blanks: Vec<Clue>,
    /// What stands in each now. A partly hidden clue keeps the fields that it has.
    supplied: Vec<Value>,
    values: Vec<Value>,
    is_endless: bool,
    /// The position of the last value that has fitted anywhere.
    furthest: Option<usize>,
    method: Method,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// The same value in every blank.
    Alike,
    /// A different value in each, for rules that refuse repeated clues.
    Staggered,
    OneByOne,
}

impl<'a> Fitter<'a> {
    pub fn new(
        recompiler: Recompiler<'a>,
        givens: &'a [Given],
        openings: &[Openings],
    ) -> Fitter<'a> {
        let mut sources = Vec::new();
        for Openings { given, slots, placeholders } in openings {
            let (mut partial, whole): (Vec<&Slot>, Vec<&Slot>) =
                slots.iter().partition(|slot| is_partly_hidden(&slot.value));
            let mut values = values_of(&given.ty, MOST_VALUES + 1);
            values.retain(|value| !value.is_blank() && !placeholders.contains(value));
            let is_alike = |a: &Value, b: &Value| matches!((a, b), (Value::Record(a), Value::Record(b)) if a.pattern.is_spelt_like(&b.pattern));
            while let Some(&first) = partial.first() {
                let alike = partial.extract_if(.., |slot| is_alike(&slot.value, &first.value));
                let data = values.iter().filter(|value| is_alike(value, &first.value)).cloned();
                sources.push(Source::new(&Vec::from_iter(alike), data.collect()));
            }
            sources.push(Source::new(&whole, values));
        }
        sources.retain(|source| !source.values.is_empty() && !source.blanks.is_empty());
        Fitter { recompiler, givens, sources, work: 0 }
    }

    /// Whether there is any value to try.
    pub fn has_values(&self) -> bool {
        !self.sources.is_empty()
    }

    /// Whether clues are still being fitted many at once.
    pub fn is_quick(&self) -> bool {
        self.sources.iter().all(|source| source.method != Method::OneByOne)
    }

    /// A clue for each blank that can take one, such that the answer obeys the rules with them all.
    pub fn fit(&mut self, answer: &[Value], random: &mut Random) -> Result<Clues> {
        let mut clues = Clues::new();
        for source in 0..self.sources.len() {
            loop {
                let Source { method, values, blanks, .. } = &self.sources[source];
                let fallback = match method {
                    Method::OneByOne => break self.fit_one_by_one(source, answer, &mut clues)?,
                    Method::Alike if values.len() >= blanks.len() => Method::Staggered,
                    _ => Method::OneByOne,
                };
                if let Some(mut more) = self.fit_at_once(source, answer, random)? {
                    more.extend(clues.clone());
                    if self.admits(&more, answer)? {
                        clues = more;
                        break;
                    }
                }
                self.sources[source].method = fallback;
            }
        }
        Ok(clues)
    }

    /// The model with these clues added, unless the rules refuse them.
    pub fn compile(&mut self, clues: &Clues, naming: Naming) -> Result<Option<Arc<Model>>> {
        let changes = clues.iter().map(|(&clue, value)| (clue, value));
        let model = self
            .recompiler
            .try_compile(&self.recompiler.with_changes(self.givens, changes), naming)?;
        self.work +=
            NODES_PER_COMPILATION + model.as_ref().map_or(clues.len(), |model| model.nodes.len());
        Ok(model)
    }

    fn admits(&mut self, clues: &Clues, answer: &[Value]) -> Result<bool> {
        let model = self.compile(clues, Naming::None)?;
        model.map_or(Ok(false), |model| obeys(self.recompiler.context, &model, answer))
    }

    fn fit_one_by_one(&mut self, source: usize, answer: &[Value], clues: &mut Clues) -> Result<()> {
        let blanks = self.sources[source].blanks.clone();
        for (tried, &blank) in blanks.iter().enumerate() {
            let is_in_vain = tried >= FEWEST_IN_VAIN.max(blanks.len() / 4);
            if is_in_vain && self.sources[source].furthest.is_none() {
                break;
            }
            for position in 0..self.sources[source].reach() {
                clues.insert(blank, self.sources[source].value(tried, position));
                if self.admits(clues, answer)? {
                    self.sources[source].note_fit(position);
                    break;
                }
                clues.remove(&blank);
            }
        }
        Ok(())
    }

    /// `None` if the rules do not show which of the clues that are tried together do not fit.
    fn fit_at_once(
        &mut self,
        source: usize,
        answer: &[Value],
        random: &mut Random,
    ) -> Result<Option<Clues>> {
        let blanks = self.sources[source].blanks.clone();
        let mut fitting: Vec<Vec<Value>> = vec![Vec::new(); blanks.len()];
        let (mut round, mut is_sparing) = (0, false);
        while round < self.sources[source].reach() {
            let own = &self.sources[source];
            let tried = (0..blanks.len()).filter(|&at| !is_sparing || fitting[at].is_empty());
            let tried: Vec<(usize, usize)> =
                tried.map(|at| (at, own.position(round, at))).collect();
            let clue = |&(at, position): &(usize, usize)| (blanks[at], own.value(at, position));
            let trial: Clues = tried.iter().map(clue).collect();
            if trial.is_empty() {
                break;
            }
            let Some(fits) = self.verdicts(&trial, answer)? else {
                // The rules may refuse a value that is too large for some place, which by now has one.
                if std::mem::replace(&mut is_sparing, true) {
                    return Ok(None);
                }
                continue;
            };
            for ((at, position), _) in tried.into_iter().zip(fits).filter(|each| each.1) {
                let value = self.sources[source].value(at, position);
                if !fitting[at].contains(&value) {
                    fitting[at].push(value);
                }
                self.sources[source].note_fit(position);
            }
            round += 1;
        }
        self.most_telling(&blanks, fitting, random).map(Some)
    }

    /// For each clue of a trial, whether the answer satisfies it.
    fn verdicts(&mut self, trial: &Clues, answer: &[Value]) -> Result<Option<Vec<bool>>> {
        let Some(model) = self.compile(trial, Naming::WithoutImplied)? else { return Ok(None) };
        let entries = Entries::of(&model);
        let Some(known) = carried_over(&model, &entries, answer) else {
            // The value is a hole or a wall, which changes what there is to find.
            return Ok(Some(vec![false; trial.len()]));
        };
        let mut fits = vec![true; trial.len()];
        if let Audit::Unsound(breaches) =
            broken_instances(self.recompiler.context, &model, &entries, &known)?
        {
            let blanks: Vec<Clue> = trial.keys().copied().collect();
            for breach in breaches {
                let [instance] = breach.instances[..] else { return Ok(None) };
                let Some(owner) = self.owner(&model.instances[instance], &blanks) else {
                    return Ok(None);
                };
                fits[owner] = false;
            }
        }
        Ok(Some(fits))
    }

    /// The position of the one blank that an instance is about: its header binds the clue, or else
    /// the cell.
    fn owner(&self, instance: &RuleInstance, blanks: &[Clue]) -> Option<usize> {
        let position = |clue: &Clue| blanks.binary_search(clue).ok();
        let bound: Vec<usize> = instance.clues.iter().filter_map(position).collect();
        match (&bound[..], &instance.cells[..]) {
            (&[only], _) => Some(only),
            ([], &[cell]) => {
                let given = blanks[0].given;
                let entry =
                    self.recompiler.table(self.givens, given)?.position_of_cell(cell)? as u32;
                position(&Clue { given, entry })
            }
            _ => (blanks.len() == 1).then_some(0),
        }
    }

    /// Of the values that fit each blank, the one that the most random assignments break: "7"
    /// rather than "odd".
    fn most_telling(
        &mut self,
        blanks: &[Clue],
        fitting: Vec<Vec<Value>>,
        random: &mut Random,
    ) -> Result<Clues> {
        let firsts = blanks.iter().zip(&fitting);
        let mut best: Clues =
            firsts.filter_map(|(&blank, values)| Some((blank, values.first()?.clone()))).collect();
        let mut scores = FxHashMap::<Clue, usize>::default();
        let (most, seed) = (fitting.iter().map(Vec::len).max().unwrap_or(0), random.bits());
        for rank in (0..most).filter(|_| most > 1) {
            let rivals = blanks.iter().zip(&fitting).filter(|(_, values)| values.len() > 1);
            let trial: Clues = rivals
                .filter_map(|(&blank, values)| Some((blank, values.get(rank)?.clone())))
                .collect();
            let Some(model) = self.compile(&trial, Naming::WithoutImplied)? else { continue };
            let blanks: Vec<Clue> = trial.keys().copied().collect();
            let owners: Vec<_> = model.instances.iter().map(|it| self.owner(it, &blanks)).collect();
            let (mut breaks, mut random) = (vec![0; blanks.len()], Random::new(seed));
            for _ in 0..SAMPLES {
                let sample = model.evaluate(|node| match model.node(node) {
                    Node::UnknownInt(_, domain) => {
                        let (low, high) = domain.ranges()[random.below(domain.ranges().len())];
                        random.between(low, high)
                    }
                    _ => random.coin().into(),
                });
                let broken = sample.iter().flat_map(|sample| model.broken(sample));
                let mut broken: Vec<usize> =
                    broken.filter_map(|each| owners[each.instance? as usize]).collect();
                broken.sort_unstable();
                broken.dedup();
                broken.into_iter().for_each(|owner| breaks[owner] += 1);
            }
            for ((blank, value), score) in trial.into_iter().zip(breaks) {
                if scores.get(&blank).is_none_or(|&before| score > before) {
                    scores.insert(blank, score);
                    best.insert(blank, value);
                }
            }
        }
        Ok(best)
    }
}

impl Source {
    fn new(slots: &[&Slot], values: Vec<Value>) -> Source {
        Source {
            blanks: slots.iter().map(|slot| slot.clue).collect(),
            supplied: slots.iter().map(|slot| slot.value.clone()).collect(),
            is_endless: values.len() > MOST_VALUES / 4,
            values,
            furthest: None,
            method: Method::Alike,
        }
    }

    fn value(&self, blank: usize, position: usize) -> Value {
        completed(&self.supplied[blank], &self.values[position])
    }

    /// How many values are worth trying.
    fn reach(&self) -> usize {
        let reach = match self.furthest {
            _ if !self.is_endless => usize::MAX,
            Some(furthest) => 2 * furthest + FURTHER_REACH,
            None => FIRST_REACH,
        };
        let least = if self.method == Method::Staggered { self.blanks.len() } else { 0 };
        reach.max(least).min(self.values.len())
    }

    /// The value that a blank gets in a round.
    fn position(&self, round: usize, blank: usize) -> usize {
        if self.method == Method::Staggered { (round + blank) % self.reach() } else { round }
    }

    fn note_fit(&mut self, position: usize) {
        // A staggered round needs a reach that stays as it is.
        if self.method != Method::Staggered {
            self.furthest = self.furthest.max(Some(position));
        }
    }
}

/// Up to `most` values of each alternative of a type. They take turns, so that small numbers come
/// early in all of them. Free text, cells and lines have none.
pub fn values_of(ty: &Type, most: usize) -> Vec<Value> {
    let lists = ty.alternatives.iter().map(|alternative| match alternative {
        &Alternative::Integers(min, max) if min > -(most as i64) => {
            (min..=max).take(most).map(Value::Int).collect()
        }
        &Alternative::Integers(min, max) => {
            let around = (0..most as i64).map(|step| (step + 1) / 2 * (step % 2 * 2 - 1));
            let numbers = around.filter_map(|offset| max.min(0).checked_add(offset));
            numbers.filter(|number| (min..=max).contains(number)).map(Value::Int).collect()
        }
        Alternative::Bool => vec![Value::Bool(true), Value::Bool(false)],
        Alternative::Exactly(value) => vec![value.clone()],
        Alternative::Pattern(pattern) => records(pattern, most),
        Alternative::Text | Alternative::Cell | Alternative::Line(_) => Vec::new(),
    });
    let ranked = lists.flat_map(|values: Vec<Value>| values.into_iter().enumerate());
    let mut ranked: Vec<(usize, Value)> = ranked.collect();
    ranked.sort_by_key(|each| each.0);
    ranked.into_iter().map(|each| each.1).collect()
}

/// The tokens of a pattern, those with the earliest values in their fields first.
fn records(pattern: &Arc<Pattern>, most: usize) -> Vec<Value> {
    let mut rows: Vec<(usize, Vec<Value>)> = vec![(0, Vec::new())];
    let is_data = |(name, _): &(&str, &Type)| *name != Pattern::CELLS;
    let has_one_field = pattern.fields().filter(is_data).count() == 1;
    for field @ (_, ty) in pattern.fields() {
        let mut values = values_of(ty, if has_one_field { most } else { MOST_FIELD_VALUES });
        values.retain(|value| !ty.is_hidden(value));
        // The cells of a mark are never made up: they come from one that is supplied.
        values.extend((values.is_empty() && !is_data(&field)).then_some(Value::Blank));
        let longer = rows.iter().flat_map(|(weight, row)| {
            let with = move |(rank, value): (usize, &Value)| {
                (weight + rank, [&row[..], std::slice::from_ref(value)].concat())
            };
            values.iter().enumerate().map(with)
        });
        rows = longer.collect();
        rows.sort_by_key(|row| row.0);
        rows.truncate(most);
    }
    let filled = rows.into_iter().filter(|(_, fields)| !fields.iter().all(Value::is_blank));
    let record = |(_, fields)| Record { pattern: Arc::clone(pattern), fields };
    filled.map(|row| Value::Record(Arc::new(record(row)))).collect()
}
