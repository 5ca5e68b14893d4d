//! Lowers linear constraints.
//!
//! Every test of a sum is a list of ranges that the sum must avoid. Small counts and sums of two
//! small integers become clauses, which propagate at least as much and explain better. The rest
//! goes to the linear propagator.

use super::facts::for_each_gap;
use super::{Lowering, Made};
use crate::engine::{IntVar, Lit};
use crate::model::{self, Node};
use crate::propagators::Linear;
use crate::value::Term;

/// A range that a count must avoid is spelt out if it takes at most this many clauses.
const MOST_COUNT_CLAUSES: u64 = 24;
/// An order between two integers is spelt out if one has at most this many values.
const MOST_ORDERED_VALUES: u64 = 16;
/// An equation in two integers is spelt out if both have at most this many values.
const MOST_MATCHED_VALUES: u64 = 256;

/// A sum over the engine's variables. No part is fixed.
#[derive(Default)]
pub(super) struct Sum {
    pub terms: Vec<(i128, IntVar)>,
    /// Their weights are positive.
    pub lits: Vec<(i128, Lit)>,
    pub constant: i128,
}

impl Lowering<'_> {
    /// Makes between `min` and `max` of the literals true, under `engine.condition()`.
    pub fn require_count(&mut self, lits: &[Lit], min: usize, max: usize) {
        let lits: Vec<(i64, Lit)> = lits.iter().map(|&lit| (1, lit)).collect();
        self.require_sum(&[], &lits, min as i64, max.min(lits.len()) as i64);
    }

    /// Makes a weighted sum lie in `min..=max`, under `engine.condition()`.
    pub fn require_sum(
        &mut self,
        terms: &[(i64, IntVar)],
        lits: &[(i64, Lit)],
        min: i64,
        max: i64,
    ) {
        let mut sum = Sum::default();
        terms.iter().for_each(|&(weight, x)| self.add_int(&mut sum, weight.into(), x));
        lits.iter().for_each(|&(weight, lit)| self.add_lit(&mut sum, weight.into(), lit));
        self.with_guards(|lowering| lowering.confine_sum(&sum, min.into(), max.into()));
    }

    /// Whether a sum is tested so often that its tests had better share a variable.
    pub(super) fn deserves_variable(&self, term: Term) -> bool {
        let Node::Linear(linear) = self.model.node(term.node()) else { return true };
        self.usage[term.node().index()].users >= 3
            && linear.terms.len() + linear.conditions.len() > 4
    }

    /// The terms of a sum `x - y`, if one is an unknown and the other an unknown or native.
    pub(super) fn equated_unknowns(&self, linear: &model::Linear) -> Option<(Term, Term)> {
        let is_unknown = |term: Term| self.model.node(term.node()).role().is_some();
        let is_native = |term: Term| matches!(self.model.node(term.node()), Node::Global(_));
        let can_share = |a: Term, b: Term| is_unknown(a) && (is_unknown(b) || is_native(b));
        match (&*linear.terms, &*linear.conditions, linear.constant) {
            (&[(-1, x), (1, y)], [], 0) if can_share(x, y) || can_share(y, x) => Some((x, y)),
            _ => None,
        }
    }

    /// Makes a test of a sum come out as `holds`.
    pub(super) fn enforce_linear(&mut self, linear: &model::Linear, test: &Node, holds: bool) {
        let &Node::Equals(_, value) = test else {
            let sum = self.sum_of(linear);
            return for_each_gap(test, holds, |low, high| {
                self.avoid_sum(&sum, low.into(), high.into())
            });
        };
        if holds && value == 0 && self.guards.is_empty() && self.share_variable(linear) {
            return;
        }
        if let ([(_, x), (_, y)], []) = (&*linear.terms, &*linear.conditions)
            && self.facts.size(*x).max(self.facts.size(*y)) <= MOST_MATCHED_VALUES
            && [x, y].iter().all(|term| !matches!(self.model.node(term.node()), Node::Subtotal(..)))
        {
            self.values(*x);
            self.values(*y);
        }
        let (sum, value) = (self.sum_of(linear), value.into());
        if holds {
            self.confine_sum(&sum, value, value)
        } else {
            self.avoid_sum(&sum, value, value)
        }
    }

    pub(super) fn sum_of(&mut self, linear: &model::Linear) -> Sum {
        let mut sum = Sum { constant: linear.constant.into(), ..Sum::default() };
        sum.lits.reserve(linear.conditions.len());
        for &(weight, term) in &linear.terms {
            if let Some(value) = self.facts.fixed(term) {
                sum.constant += i128::from(weight) * i128::from(value);
            } else {
                let x = self.int(term);
                self.add_int(&mut sum, weight.into(), x);
            }
        }
        for &(weight, condition) in &linear.conditions {
            let lit = self.lit(condition);
            self.add_lit(&mut sum, weight.into(), lit);
        }
        sum
    }

    pub(super) fn add_int(&self, sum: &mut Sum, weight: i128, x: IntVar) {
        match (self.engine.fixed(x), self.engine.value_lits(x)) {
            (Some(value), _) => sum.constant += weight * i128::from(value),
            (_, &[(low, _), (high, is_high)]) => {
                sum.constant += weight * i128::from(low);
                self.add_lit(sum, weight * (i128::from(high) - i128::from(low)), is_high);
            }
            _ if weight == 0 => {}
            _ => sum.terms.push((weight, x)),
        }
    }

    fn add_lit(&self, sum: &mut Sum, weight: i128, lit: Lit) {
        if self.engine.is_true(lit) {
            sum.constant += weight;
        } else if self.engine.is_open(lit) && weight != 0 {
            sum.constant += weight.min(0);
            sum.lits.push((weight.abs(), lit.is(weight > 0)));
        }
    }

    pub(super) fn sum_bounds(&self, sum: &Sum) -> (i128, i128) {
        let start = (sum.constant, sum.constant + sum.lits.iter().map(|lit| lit.0).sum::<i128>());
        sum.terms.iter().fold(start, |(min, max), &(weight, x)| {
            let [a, b] = [self.engine.min(x), self.engine.max(x)].map(|v| weight * i128::from(v));
            (min + a.min(b), max + a.max(b))
        })
    }

    /// Keeps a sum within `min..=max`, unless a guard holds.
    pub(super) fn confine_sum(&mut self, sum: &Sum, min: i128, max: i128) {
        if min == max && self.match_values(sum, min, true) {
            return;
        }
        if let (Some(unit), true) = (sum.unit(), min == max && self.guards.is_empty())
            && min - sum.constant == unit
        {
            return self.engine.add_exactly_one(&sum.counted());
        }
        let (least, most) = self.sum_bounds(sum);
        self.avoid_sum(sum, least, min - 1);
        self.avoid_sum(sum, max + 1, most);
    }

    /// Keeps a sum out of `low..=high`, unless a guard holds.
    fn avoid_sum(&mut self, sum: &Sum, low: i128, high: i128) {
        if self.engine.is_interrupted_after(1 + sum.terms.len() + sum.lits.len()) {
            return;
        }
        let (least, most) = self.sum_bounds(sum);
        let (low, high) = (low.max(least), high.min(most));
        if low > high
            || (low == high && self.match_values(sum, low, false))
            || sum.unit().is_some_and(|unit| self.avoid_count(sum, unit, low, high))
        {
            return;
        }
        match (low == least, high == most) {
            (true, true) => self.clause([]),
            (false, true) => self.limit_sum(sum, 1, low - 1),
            (true, false) => self.limit_sum(sum, -1, -high - 1),
            (false, false) => {
                let is_above = self.engine.new_lit();
                self.unless(is_above, |lowering| lowering.avoid_sum(sum, low, most));
                self.unless(!is_above, |lowering| lowering.avoid_sum(sum, least, high));
            }
        }
    }

    /// Keeps `sign * sum` at most `limit`, unless a guard holds.
    fn limit_sum(&mut self, sum: &Sum, sign: i128, limit: i128) {
        let limit = limit - sign * sum.constant;
        let is_small =
            |x: IntVar| self.engine.max(x).abs_diff(self.engine.min(x)) < MOST_ORDERED_VALUES;
        match (&sum.terms[..], &sum.lits[..]) {
            (&[(weight, x)], []) => self.limit_term(sign * weight, x, limit),
            (&[(weight, x)], &[(step, lit)]) => {
                self.limit_term(sign * weight, x, limit - (sign * step).min(0));
                let limit = limit - (sign * step).max(0);
                self.unless(lit.is(sign < 0), |lowering| {
                    lowering.limit_term(sign * weight, x, limit)
                });
            }
            (&[(a, x), (b, y)], []) if is_small(x) && is_small(y) => {
                for value in self.engine.min(x)..=self.engine.max(x) {
                    let side = if sign * a > 0 { x.plain() } else { x.mirrored() };
                    let reached = self.engine.order_lit(side, side.image(value));
                    let limit = limit - sign * a * i128::from(value);
                    self.unless(!reached, |lowering| lowering.limit_term(sign * b, y, limit));
                }
            }
            (&[(a, x), (b, y)], [])
                if self.limit_difference([(sign * a, x), (sign * b, y)], limit) => {}
            _ => self.with_guards_as_condition(|lowering| {
                let terms = sum.terms.iter().map(|&(weight, x)| (sign * weight, x));
                let lits = sum.lits.iter().map(|&(weight, lit)| (sign * weight, lit));
                Linear::post(&mut lowering.engine, terms, lits, limit);
            }),
        }
    }

    /// Keeps `weight * x` at most `limit`, unless a guard holds.
    fn limit_term(&mut self, weight: i128, x: IntVar, limit: i128) {
        let steps = limit.div_euclid(weight.abs());
        let (side, bound) = if weight > 0 { (x.mirrored(), !steps) } else { (x.plain(), -steps) };
        match i64::try_from(bound) {
            Err(_) if bound < 0 => {}
            Err(_) => self.clause([]),
            Ok(bound) if self.guards.is_empty() && weight > 0 => {
                self.engine.restrict(x, i64::MIN, !bound)
            }
            Ok(bound) if self.guards.is_empty() => self.engine.restrict(x, bound, i64::MAX),
            Ok(bound) => {
                let lit = self.engine.order_lit(side, bound);
                self.clause([lit]);
            }
        }
    }

    /// Keeps a count out of a range by clauses or a group, if that is cheap.
    fn avoid_count(&mut self, sum: &Sum, unit: i128, low: i128, high: i128) -> bool {
        let size = sum.lits.len();
        let fewest = ((low - sum.constant + unit - 1) / unit) as usize;
        let most = ((high - sum.constant) / unit) as usize;
        if fewest > most {
            return true;
        }
        // The count lies in the range exactly when some `fewest` are true and some `spare` false.
        let spare = size - most;
        let clauses = choose(size, fewest).saturating_mul(choose(size - fewest, spare));
        if self.guards.is_empty() && matches!((fewest, spare), (2, 0) | (0, 2)) {
            let lits: Vec<Lit> = sum.lits.iter().map(|&(_, lit)| lit.is(fewest == 2)).collect();
            self.engine.add_at_most_one(&lits);
        } else if fewest + spare == 1 {
            sum.lits.iter().for_each(|&(_, lit)| self.clause([lit.is(fewest == 0)]));
        } else if clauses == 1 {
            let picked = sum.lits.iter().take(fewest + spare);
            self.clause(picked.map(|&(_, lit)| lit.is(fewest == 0)));
        } else if clauses <= MOST_COUNT_CLAUSES {
            self.forbid_patterns(&sum.lits, fewest, spare);
        } else {
            return false;
        }
        true
    }

    /// Adds a clause against every way for some `trues` to be true and some `falses` false.
    fn forbid_patterns(&mut self, lits: &[(i128, Lit)], trues: usize, falses: usize) {
        if trues + falses == 0 {
            return self.clause([]);
        }
        for first in 0..=lits.len() - trues - falses {
            let (lit, rest) = (lits[first].1, &lits[first + 1..]);
            if trues > 0 {
                self.unless(!lit, |lowering| lowering.forbid_patterns(rest, trues - 1, falses));
            }
            if falses > 0 {
                self.unless(lit, |lowering| lowering.forbid_patterns(rest, trues, falses - 1));
            }
        }
    }

    /// Makes a sum of one or two integers equal `total`, or not, by their value literals.
    fn match_values(&mut self, sum: &Sum, total: i128, holds: bool) -> bool {
        let total = total - sum.constant;
        let solve = |weight: i128, product: i128| {
            i64::try_from(product / weight).ok().filter(|_| product % weight == 0)
        };
        match (&sum.terms[..], &sum.lits[..]) {
            (&[(weight, x)], []) if self.engine.has_values(x) => {
                let lit = solve(weight, total).map_or(Lit::FALSE, |v| self.engine.value_lit(x, v));
                self.clause([lit.is(holds)]);
            }
            (&[first, second], [])
                if [first, second].iter().all(|term| self.engine.has_values(term.1)) =>
            {
                for ((a, x), (b, y)) in
                    [(first, second), (second, first)].into_iter().take(1 + usize::from(holds))
                {
                    for index in 0..self.engine.value_lits(x).len() {
                        let (value, lit) = self.engine.value_lits(x)[index];
                        let partner = solve(b, total - a * i128::from(value));
                        let partner = partner.map_or(Lit::FALSE, |v| self.engine.value_lit(y, v));
                        self.clause([!lit, partner.is(holds)]);
                    }
                }
            }
            _ => return false,
        }
        true
    }

    /// Gives an unknown that has no variable yet that of the term it equals.
    fn share_variable(&mut self, linear: &model::Linear) -> bool {
        let Some((x, y)) = self.equated_unknowns(linear) else { return false };
        let is_free = |lowering: &Self, term: Term| {
            lowering.model.node(term.node()).role().is_some()
                && matches!(lowering.made[term.node().index()], Made::Nothing)
        };
        let (owner, sharer) = if is_free(self, y) { (x, y) } else { (y, x) };
        if !is_free(self, sharer) {
            return false;
        }
        self.usage[owner.node().index()].wants_values |= self.suits_values(sharer);
        let var = self.int(owner);
        if !is_free(self, sharer) {
            // The owner depends on it.
            return false;
        }
        self.made[sharer.node().index()] = Made::Int(var);
        self.keep_in_domain(var, sharer);
        true
    }
}

impl Sum {
    /// The weight that each literal has, if the sum only counts them.
    fn unit(&self) -> Option<i128> {
        let unit = self.lits.first()?.0;
        (self.terms.is_empty() && self.lits.iter().all(|lit| lit.0 == unit)).then_some(unit)
    }

    fn counted(&self) -> Vec<Lit> {
        self.lits.iter().map(|lit| lit.1).collect()
    }
}

/// The binomial coefficient, or something huge.
fn choose(among: usize, picked: usize) -> u64 {
    let mut steps = 0..picked.min(among - picked) as u64;
    let product =
        steps.try_fold(1, |ways: u64, i| Some(ways.checked_mul(among as u64 - i)? / (i + 1)));
    product.unwrap_or(u64::MAX)
}
