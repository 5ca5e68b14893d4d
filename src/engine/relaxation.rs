//! Linear relaxation: linear inequalities that constraints imply under the current bounds, and a
//! way to refute them: Fourier and Motzkin's elimination, with each step rounded to integers.

use super::{IntVar, Side, Store};

/// `Σ weight · side ≤ limit`.
pub struct Inequality {
    terms: Vec<(i128, Side)>,
    limit: i128,
}

impl Inequality {
    pub fn new(terms: impl IntoIterator<Item = (i128, Side)>, limit: i128) -> Inequality {
        Inequality { terms: terms.into_iter().collect(), limit }
    }

    /// `low ≤ high`.
    pub fn ordered(low: Side, high: Side) -> Inequality {
        Inequality::new([(1, low), (-1, high)], 0)
    }
}

/// What [`Propagator::relax`](super::Propagator::relax) has said of some variables. Any other
/// variable is replaced by whichever of its bounds makes the inequality weakest.
pub struct Relaxation<'a> {
    store: &'a Store,
    /// Ascending.
    vars: &'a [IntVar],
    helpers: usize,
    rows: Vec<Row>,
    /// Of each of these, at least one row holds.
    choices: Vec<Vec<Row>>,
}

/// An inequality with each variable once, in order, and no common factor in its weights.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    terms: Vec<(IntVar, i128)>,
    limit: i128,
}

impl<'a> Relaxation<'a> {
    pub(super) fn new(store: &'a Store, vars: &'a [IntVar]) -> Self {
        let mut relaxation = Self { store, vars, helpers: 0, rows: vec![], choices: vec![] };
        for side in vars.iter().flat_map(|x| [x.plain(), x.mirrored()]) {
            relaxation.holds(Inequality::new([(1, side)], store.upper(side).into()));
        }
        relaxation
    }

    /// Whether it is about `x`.
    pub fn has(&self, x: IntVar) -> bool {
        self.vars.binary_search(&x).is_ok()
    }

    pub fn holds(&mut self, inequality: Inequality) {
        self.one_holds([inequality]);
    }

    pub fn one_holds(&mut self, options: impl IntoIterator<Item = Inequality>) {
        // An inequality that overflows is left out, which only weakens the relaxation.
        let rows: Option<Vec<Row>> = options.into_iter().map(|option| self.row(option)).collect();
        let is_void = |row: &Row| row.terms.is_empty() && row.limit >= 0;
        let Some(mut rows) = rows.filter(|rows| !rows.iter().any(is_void)) else { return };
        rows.dedup();
        match rows.len() {
            1 => self.rows.append(&mut rows),
            _ => self.choices.push(rows),
        }
    }

    /// A new integer, with no bounds.
    pub fn helper(&mut self) -> Side {
        self.helpers += 1;
        IntVar((self.store.int_count() + self.helpers) as u32).plain()
    }

    /// Whether `claim` can be shown false by writing no more terms than `effort`, which it uses up.
    pub(super) fn refutes(&self, claim: Inequality, effort: &mut usize) -> bool {
        let mut rows = self.rows.iter().cloned().chain(self.row(claim)).collect();
        refute_each_case(&mut rows, &self.choices, effort)
    }

    fn row(&self, Inequality { terms: sides, mut limit }: Inequality) -> Option<Row> {
        let mut terms = Vec::new();
        for (weight, side) in sides {
            let x = side.var();
            if x.index() < self.store.int_count() && !self.has(x) {
                let least =
                    if weight > 0 { self.store.lower(side) } else { self.store.upper(side) };
                limit = limit.checked_sub(weight.checked_mul(least.into())?)?;
            } else if side.is_mirrored() {
                limit = limit.checked_add(weight)?;
                terms.push((x, -weight));
            } else {
                terms.push((x, weight));
            }
        }
        Row::new(terms, limit)
    }
}

fn refute_each_case(rows: &mut Vec<Row>, choices: &[Vec<Row>], effort: &mut usize) -> bool {
    if refute(rows.clone(), effort) {
        return true;
    }
    let Some((options, later)) = choices.split_first().filter(|_| *effort > 0) else {
        return false;
    };
    options.iter().all(|option| {
        rows.push(option.clone());
        let is_refuted = refute_each_case(rows, later, effort);
        rows.pop();
        is_refuted
    })
}

fn refute(mut rows: Vec<Row>, effort: &mut usize) -> bool {
    loop {
        rows.sort_unstable();
        rows.dedup_by(|weaker, stronger| weaker.terms == stronger.terms);
        if rows.first().is_some_and(|row| row.terms.is_empty() && row.limit < 0) {
            return true;
        }
        *effort = effort.saturating_sub(rows.iter().map(|row| 1 + row.terms.len()).sum());
        let Some((x, pairs)) = easiest_variable(&rows) else { return false };
        if pairs >= *effort {
            *effort = 0;
            return false;
        }
        let above: Vec<Row> = rows.extract_if(.., |row| row.weight(x) > 0).collect();
        let below: Vec<Row> = rows.extract_if(.., |row| row.weight(x) < 0).collect();
        for upper in &above {
            rows.extend(below.iter().filter_map(|lower| upper.cancel(lower, x)));
        }
    }
}

/// The variable to eliminate, and how many rows that makes. One with light weights goes first,
/// because the rest then keep what rounding can show.
fn easiest_variable(rows: &[Row]) -> Option<(IntVar, usize)> {
    let mut terms: Vec<_> = rows.iter().flat_map(|row| &row.terms).collect();
    terms.sort_unstable();
    let costs = terms.chunk_by(|a, b| a.0 == b.0).map(|uses| {
        let below = uses.partition_point(|term| term.1 < 0);
        let is_heavy = uses[0].1 < -1 && uses[uses.len() - 1].1 > 1;
        (is_heavy, below * (uses.len() - below), uses[0].0)
    });
    costs.min().map(|(_, pairs, x)| (x, pairs))
}

impl Row {
    fn new(mut listed: Vec<(IntVar, i128)>, limit: i128) -> Option<Row> {
        listed.sort_unstable();
        let mut terms = Vec::new();
        for uses in listed.chunk_by(|a, b| a.0 == b.0) {
            let weight = uses.iter().try_fold(0i128, |sum, term| sum.checked_add(term.1))?;
            terms.extend((weight.checked_abs()? != 0).then_some((uses[0].0, weight)));
        }
        let factor = terms.iter().fold(0, |factor, term| gcd(factor, term.1.abs())).max(1);
        terms.iter_mut().for_each(|term| term.1 /= factor);
        Some(Row { terms, limit: limit.div_euclid(factor) })
    }

    fn weight(&self, x: IntVar) -> i128 {
        self.terms.iter().find(|term| term.0 == x).map_or(0, |term| term.1)
    }

    /// The sum of multiples of two rows in which the opposite weights of `x` cancel.
    fn cancel(&self, other: &Row, x: IntVar) -> Option<Row> {
        let (mut terms, mut limit) = (Vec::new(), 0i128);
        for (row, factor) in [(self, other.weight(x).abs()), (other, self.weight(x).abs())] {
            limit = limit.checked_add(row.limit.checked_mul(factor)?)?;
            for &(y, weight) in &row.terms {
                terms.push((y, weight.checked_mul(factor)?));
            }
        }
        Row::new(terms, limit)
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if a == 0 { b } else { gcd(b % a, a) }
}
