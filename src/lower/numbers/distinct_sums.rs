//! Finds sums of terms that must also be all different, and lowers them by their *combinations*:
//! the sets of values that make the total.
//!
//! One combination is chosen. A value is taken exactly when that has it, and each term takes one
//! of its values. These clauses see far more than bounds do: three digits that make 7 hold no 3.

use rustc_hash::{FxHashMap, FxHashSet};

use super::window::Window;
use super::{Facts, Lowering};
use crate::engine::Lit;
use crate::model::numbers::Native;
use crate::model::{Global, Model, Node};
use crate::value::{Condition, Term};

/// A sum with more combinations is left to the linear propagator.
const MOST_COMBINATIONS: usize = 100;
/// The search for them gives up after this many steps.
const MOST_STEPS: usize = 5000;
/// How often the sums narrow each other's terms before any variable is made.
const ROUNDS: usize = 4;

struct DistinctSum {
    terms: Vec<Term>,
    window: Window,
    combinations: Vec<u64>,
}

/// Posts the distinct sums among the required conditions, and removes what that takes care of.
pub fn combine(lowering: &mut Lowering<'_>, required: &mut Vec<Condition>) {
    let model = lowering.model;
    if !required.iter().any(|&condition| plain_sum(model, condition).is_some()) {
        return;
    }
    let mut groups: FxHashMap<Term, Vec<(Condition, &[Term])>> = FxHashMap::default();
    for &condition in required.iter().filter(|condition| !condition.is_negated()) {
        if let Node::Global(global) = model.node(condition.node())
            && let Global::Numbers(Native::AllDifferent(terms)) = &**global
        {
            terms.iter().for_each(|&term| groups.entry(term).or_default().push((condition, terms)));
        }
    }
    let (mut sums, mut done) = (Vec::new(), FxHashSet::default());
    for &condition in required.iter() {
        let Some((terms, total)) = plain_sum(model, condition) else { continue };
        if lowering.engine.is_interrupted_after(MOST_COMBINATIONS * terms.len()) {
            return;
        }
        let is_member = |term, different| {
            groups.get(term).is_some_and(|own| own.iter().any(|group| group.0 == different))
        };
        let holding = groups.get(&terms[0]).into_iter().flatten();
        let holding = holding.filter(|group| terms.iter().all(|term| is_member(term, group.0)));
        if let Some(&(different, all)) = holding.min_by_key(|group| group.1.len())
            && let Some(sum) = DistinctSum::new(&lowering.facts, terms, total)
        {
            done.insert(condition);
            done.extend((all.len() == sum.terms.len()).then_some(different));
            sums.push(sum);
        }
    }
    required.retain(|condition| !done.contains(condition));
    for _ in 0..ROUNDS {
        sums.iter_mut().for_each(|sum| sum.narrow(&mut lowering.facts));
    }
    if lowering.facts.is_refuted() {
        lowering.engine.add_clause([]);
    }
    sums.iter().for_each(|sum| sum.post(lowering));
}

/// The terms and total of a condition `a + b + … == total`.
fn plain_sum(model: &Model, condition: Condition) -> Option<(Vec<Term>, i64)> {
    let (&Node::Equals(sum, total), false) = (model.node(condition.node()), condition.is_negated())
    else {
        return None;
    };
    let Node::Linear(sum) = model.node(sum.node()) else { return None };
    let is_plain = sum.terms.iter().all(|part| part.0 == 1) && sum.conditions.is_empty();
    (is_plain && sum.terms.len() > 1 && sum.constant == 0)
        .then(|| (sum.terms.iter().map(|part| part.1).collect(), total))
}

impl DistinctSum {
    fn new(facts: &Facts<'_>, terms: Vec<Term>, total: i64) -> Option<DistinctSum> {
        let window @ Window { base } = Window::around(facts, &terms)?;
        let total =
            i64::try_from(i128::from(total) - i128::from(base) * terms.len() as i128).ok()?;
        let mut sum = DistinctSum { terms, window, combinations: Vec::new() };
        let values = sum.terms.iter().fold(0, |all, &term| all | window.values_of(facts, term));
        let values: Vec<i64> = (0..64).filter(|value| values >> value & 1 == 1).collect();
        sum.collect(&values, sum.terms.len(), total, 0, &mut { MOST_STEPS })?;
        Some(sum)
    }

    /// Adds every way to extend `chosen` by `count` of the ascending `values` that make `total`.
    fn collect(
        &mut self,
        values: &[i64],
        count: usize,
        total: i64,
        chosen: u64,
        steps: &mut usize,
    ) -> Option<()> {
        *steps = steps.checked_sub(1)?;
        let Some(spare) = values.len().checked_sub(count) else { return Some(()) };
        if !(values[..count].iter().sum()..=values[spare..].iter().sum()).contains(&total) {
            return Some(());
        } else if count == 0 {
            self.combinations.push(chosen);
            return (self.combinations.len() <= MOST_COMBINATIONS).then_some(());
        }
        self.collect(&values[1..], count - 1, total - values[0], chosen | 1 << values[0], steps)?;
        self.collect(&values[1..], count, total, chosen, steps)
    }

    fn narrow(&mut self, facts: &mut Facts<'_>) {
        let domains: Vec<u64> =
            self.terms.iter().map(|&term| self.window.values_of(facts, term)).collect();
        let offered = domains.iter().fold(0, |all, domain| all | domain);
        self.combinations
            .retain(|set| set & !offered == 0 && domains.iter().all(|domain| set & domain != 0));
        let taken =
            domains.iter().filter(|domain| domain.is_power_of_two()).fold(0, |all, one| all | one);
        let usable = self.combinations.iter().fold(0, |all, set| all | set) & !taken;
        for (&term, domain) in
            self.terms.iter().zip(domains).filter(|each| !each.1.is_power_of_two())
        {
            self.window.exclude(facts, term, domain & !usable);
        }
    }

    fn post(&self, lowering: &mut Lowering<'_>) {
        if lowering.engine.is_interrupted() {
            return;
        }
        let mut options: Vec<(u64, Lit)> = Vec::new();
        let choice = lowering.engine.new_int_among(0..self.combinations.len() as i64);
        let choices = lowering.engine.value_lits(choice).iter().map(|pair| pair.1);
        let choices: Vec<(u64, Lit)> = self.combinations.iter().copied().zip(choices).collect();
        for &term in &self.terms {
            let (x, first) = (lowering.values(term), options.len());
            let lits = lowering
                .engine
                .value_lits(x)
                .iter()
                .filter(|pair| lowering.facts.contains(term, pair.0));
            options.extend(lits.map(|&(value, lit)| (1 << (value - self.window.base), lit)));
            let own = &options[first..];
            for &(set, is_chosen) in
                choices.iter().filter(|each| own.iter().any(|one| each.0 & one.0 == 0))
            {
                let inside = own.iter().filter(|option| set & option.0 != 0);
                lowering.engine.add_clause(inside.map(|option| option.1).chain([!is_chosen]));
            }
        }
        options.sort_unstable();
        let mut group = Vec::new();
        for takers in options.chunk_by(|a, b| a.0 == b.0) {
            let with = |has: bool| {
                choices
                    .iter()
                    .filter(move |each| (each.0 & takers[0].0 != 0) == has)
                    .map(|each| each.1)
            };
            let is_unused = match with(false).count() {
                0 | 1 => lowering.any_of(with(false)),
                _ => !lowering.any_of(with(true)),
            };
            group.clear();
            group.extend(takers.iter().map(|taker| taker.1).chain([is_unused]));
            lowering.engine.add_exactly_one(&group);
        }
    }
}
