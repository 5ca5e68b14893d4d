//! Products, quotients and remainders, by interval arithmetic in 128 bits.
//!
//! Each of the three variables is confined to what the bounds allow, and those bounds are the
//! reason. Division rounds down, and its divisor is not 0.

use crate::engine::{
    Conflict, Engine, Inequality, IntVar, Lit, Propagator, Relaxation, Side, Store, Watcher,
};

/// Inclusive, and empty if the ends have crossed.
type Interval = (i128, i128);

const EVERYTHING: Interval = (i128::MIN, i128::MAX);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Product,
    Quotient,
    Remainder,
}

impl Operator {
    /// `None` for a division by 0.
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Operator::Product => Some(a * b),
            Operator::Quotient => (b != 0).then(|| floor(a, b)),
            Operator::Remainder => (b != 0).then(|| a - b * floor(a, b)),
        }
    }
}

pub struct Arithmetic {
    operator: Operator,
    /// The two operands, and the result.
    vars: [IntVar; 3],
    reason: Vec<Lit>,
}

impl Arithmetic {
    /// Posts `a operator b = result`.
    pub fn post(engine: &mut Engine, operator: Operator, a: IntVar, b: IntVar, result: IntVar) {
        engine.post(Arithmetic { operator, vars: [a, b, result], reason: Vec::new() });
    }

    /// Where the variable at `place` must lie, and whether its own bounds went into that.
    fn allowed(&self, place: usize, [a, b, result]: [Interval; 3]) -> (Interval, bool) {
        let is_square = self.vars[0] == self.vars[1];
        match (self.operator, place) {
            (Operator::Product, 2) if is_square => {
                let nearest = 0.clamp(a.0, a.1);
                ((nearest * nearest, (a.0 * a.0).max(a.1 * a.1)), false)
            }
            (Operator::Product, _) if is_square => (roots(result, a), true),
            (Operator::Product, 2) => (hull(corners(a, b).map(|(a, b)| (a * b, a * b))), false),
            (Operator::Product, 0) => (factors(result, b), false),
            (Operator::Product, _) => (factors(result, a), false),
            (Operator::Quotient, 2) => {
                let quotients = signed_parts(b).flat_map(|b| corners(a, b));
                (hull(quotients.map(|(a, b)| (floor(a, b), floor(a, b)))), false)
            }
            (Operator::Quotient, 0) => {
                let pairs = signed_parts(b).flat_map(|b| corners(result, b));
                (hull(pairs.map(|(q, b)| (q * b + (b + 1).min(0), q * b + (b - 1).max(0)))), false)
            }
            (Operator::Remainder, 2)
                if b.0 == b.1 && b.0 != 0 && floor(a.0, b.0) == floor(a.1, b.0) =>
            {
                let base = b.0 * floor(a.0, b.0);
                ((a.0 - base, a.1 - base), false)
            }
            (Operator::Remainder, 2) => (((b.0 + 1).min(0), (b.1 - 1).max(0)), false),
            (Operator::Remainder, 0) if b.0 == b.1 && b.0 != 0 => {
                // The nearest values, inwards from each bound, whose remainder is allowed.
                let (period, width) = (b.0.abs(), result.1 - result.0);
                let gap = |past: i128| if past <= width { 0 } else { period - past };
                let up = gap((a.0 - result.0).rem_euclid(period));
                ((a.0 + up, a.1 - gap((result.1 - a.1).rem_euclid(period))), true)
            }
            (Operator::Remainder, 0) => (EVERYTHING, false),
            _ => ((b.0 + i128::from(b.0 == 0), b.1 - i128::from(b.1 == 0)), true),
        }
    }
}

impl Propagator for Arithmetic {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.vars.iter().for_each(|&x| watch.bounds(x, 0));
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for place in [2, 1, 0] {
            let bounds = self.vars.map(|x| (store.min(x).into(), store.max(x).into()));
            let ((low, high), needs_own) = self.allowed(place, bounds);
            let (low, high) = (low.max(bounds[place].0), high.min(bounds[place].1));
            if (low, high) == bounds[place] {
                continue;
            }
            self.reason.clear();
            for (other, &x) in self.vars.iter().enumerate() {
                if other != place || needs_own || low > high {
                    store.now().explain_min(x, store.min(x), &mut self.reason);
                    store.now().explain_max(x, store.max(x), &mut self.reason);
                }
            }
            if low > high {
                return Err(store.conflict(&self.reason));
            }
            store.set_min(self.vars[place], low as i64, &self.reason)?;
            store.set_max(self.vars[place], high as i64, &self.reason)?;
        }
        Ok(())
    }

    fn relax(&self, store: &Store, relaxation: &mut Relaxation<'_>) {
        let [a, b, result] = self.vars.map(IntVar::plain);
        let ends = |x: Side| [store.lower(x), store.upper(x)].map(i128::from);
        match self.operator {
            Operator::Product => {
                for (factor, other) in [(a, b), (b, a)] {
                    // The product lies between the multiples of one factor by the other's ends.
                    for sign in [1, -1] {
                        let within =
                            |end| Inequality::new([(sign, result), (-sign * end, factor)], 0);
                        relaxation.one_holds(ends(other).map(within));
                    }
                    if [other, result].iter().any(|&x| store.lower(x) > 0 || store.upper(x) < 0) {
                        relax_magnitudes(relaxation, factor, result, 0);
                    }
                }
            }
            Operator::Quotient => {
                // The dividend is `b · result` and a remainder, which is extreme at an end of `b`.
                relaxation.one_holds(
                    ends(b).map(|b| Inequality::new([(1, a), (-b, result)], (b - 1).max(0))),
                );
                relaxation.one_holds(
                    ends(b).map(|b| Inequality::new([(-1, a), (b, result)], -(b + 1).min(0))),
                );
                relax_magnitudes(relaxation, result, a, 0);
            }
            Operator::Remainder => match store.fixed(b.var()).map(i128::from) {
                Some(b) => {
                    let quotient = relaxation.helper();
                    for sign in [1, -1] {
                        relaxation.holds(Inequality::new(
                            [(sign, a), (-sign * b, quotient), (-sign, result)],
                            0,
                        ));
                    }
                }
                None => relax_magnitudes(relaxation, result, b, 1),
            },
        }
    }
}

/// `|small| + gap ≤ |large|`.
fn relax_magnitudes(relaxation: &mut Relaxation<'_>, small: Side, large: Side, gap: i128) {
    for sign in [1, -1] {
        relaxation
            .one_holds([1, -1].map(|way| Inequality::new([(sign, small), (way, large)], -gap)));
    }
}

fn floor(a: i128, b: i128) -> i128 {
    (a * b.signum()).div_euclid(b.abs())
}

fn corners(a: Interval, b: Interval) -> impl Iterator<Item = (i128, i128)> {
    [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].into_iter()
}

/// The negative and the positive part of an interval, where it has them.
fn signed_parts((low, high): Interval) -> impl Iterator<Item = Interval> {
    [(low, high.min(-1)), (low.max(1), high)].into_iter().filter(|part| part.0 <= part.1)
}

/// The least of the lower ends, and the greatest of the upper.
fn hull(intervals: impl Iterator<Item = Interval>) -> Interval {
    intervals.fold((i128::MAX, i128::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)))
}

/// What can be multiplied by something in `other` to make something in `product`.
fn factors(product: Interval, other: Interval) -> Interval {
    if [product, other].iter().all(|&(low, high)| low <= 0 && 0 <= high) {
        return EVERYTHING;
    }
    let pairs = signed_parts(other).flat_map(|other| corners(product, other));
    hull(pairs.map(|(product, other)| (-floor(-product, other), floor(product, other))))
}

/// The part of `root` whose squares may lie in `square`.
fn roots(square: Interval, root: Interval) -> Interval {
    let most = square.1.max(0).isqrt();
    let least = if square.0 > 0 { (square.0 - 1).isqrt() + 1 } else { 0 };
    let parts =
        [(-most, -least), (least, most)].map(|part| (part.0.max(root.0), part.1.min(root.1)));
    hull(parts.into_iter().filter(|part| part.0 <= part.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Integers, check_propagator};

    /// By way of floating point, which is exact for numbers this small.
    fn holds(operator: Operator, a: i64, b: i64, result: i64) -> bool {
        let quotient = (a as f64 / b as f64).floor() as i64;
        match operator {
            Operator::Product => a * b == result,
            Operator::Quotient => b != 0 && quotient == result,
            Operator::Remainder => b != 0 && a - b * quotient == result,
        }
    }

    #[test]
    fn agrees_with_arithmetic_for_every_sign() {
        for operator in [Operator::Product, Operator::Quotient, Operator::Remainder] {
            for divisors in [-3..=3, 3..=3, -4..=-4] {
                for [a, b, result] in [[0, 1, 2], [0, 0, 2], [0, 1, 0]] {
                    check_propagator(
                        Integers(vec![-7..=6, divisors.clone(), -6..=9]),
                        |engine, xs| Arithmetic::post(engine, operator, xs[a], xs[b], xs[result]),
                        |values| holds(operator, values[a], values[b], values[result]),
                    );
                }
            }
        }
    }
}
