//! Lowers terms.
//!
//! A function of one small integer is a *view*, which shares that integer's value literals where
//! it can. A function of two is spelt out in clauses. Anything wider gets a propagator on bounds.

use super::sums::Sum;
use super::{Lowering, Made};
use crate::engine::{Engine, IntVar, Lit};
use crate::model::{Linear, Node};
use crate::propagators::{Arithmetic, Element, Maximum, Operator};
use crate::value::Term;

/// An integer with at most this many values has value literals, whatever its use.
const FEW_VALUES: u64 = 10;
/// It also has them if one test in this many of its values asks for them.
const VALUES_PER_TEST: u64 = 16;
/// The operand of a function gets value literals if it has at most this many values.
const MOST_VIEWED_VALUES: u64 = 256;
/// The most entries of a function's table that are spelt out.
const MOST_ENTRIES: u64 = 4096;
/// The least that a value literal takes in all the tables of the engine.
const VALUE_BYTES: u64 = 100;

impl Lowering<'_> {
    /// The variable of a term. It may or may not have value literals.
    pub fn int(&mut self, term: Term) -> IntVar {
        if let Made::Int(x) = self.made[term.node().index()] {
            return x;
        }
        let x = match self.facts.fixed(term) {
            Some(value) if !self.facts.is_narrowed(term) => self.constant(value),
            _ if self.engine.is_interrupted() => self.placeholder(term),
            _ => self.always(|lowering| lowering.define_int(term)),
        };
        self.made[term.node().index()] = Made::Int(x);
        x
    }

    /// The variable of a term, with value literals. Look at `facts.size(term)` first.
    pub fn values(&mut self, term: Term) -> IntVar {
        self.usage[term.node().index()].wants_values = true;
        let x = self.int(term);
        if self.engine.has_values(x) {
            return x;
        }
        if !self.has_room_for_values(self.engine.max(x).abs_diff(self.engine.min(x))) {
            return self.placeholder(term);
        }
        self.engine.ensure_values(x);
        x
    }

    /// `[term = value]`.
    pub fn equals(&mut self, term: Term, value: i64) -> Lit {
        if !self.facts.contains(term, value) {
            return Lit::FALSE;
        }
        let x = if self.facts.size(term) <= MOST_VIEWED_VALUES {
            self.values(term)
        } else {
            self.int(term)
        };
        self.engine.equals(x, value)
    }

    pub fn constant(&mut self, value: i64) -> IntVar {
        let engine = &mut self.engine;
        *self.constants.entry(value).or_insert_with(|| engine.int_from_lits([(value, Lit::TRUE)]))
    }

    /// A new variable with the domain of a term, in the form that suits the term's use.
    pub fn new_int(&mut self, term: Term) -> IntVar {
        let (min, max) = self.facts.bounds(term);
        if min == max {
            return self.constant(min);
        } else if self.suits_values(term) {
            if !self.has_room_for_values(self.facts.size(term)) {
                return self.placeholder(term);
            }
            return self.engine.new_int_among(self.facts.values(term));
        }
        let x = self.engine.new_int(min, max);
        self.keep_in_domain(x, term);
        x
    }

    /// What stands for a term once lowering is interrupted.
    fn placeholder(&mut self, term: Term) -> IntVar {
        self.constant(self.facts.bounds(term).0)
    }

    /// The list of a variable's values is made in one go, so the limit is tested first.
    fn has_room_for_values(&mut self, count: u64) -> bool {
        let bytes = usize::try_from(count.saturating_mul(VALUE_BYTES)).unwrap_or(usize::MAX);
        count <= MOST_VIEWED_VALUES || self.engine.has_room_for(bytes)
    }

    /// Keeps `x` within what is known of `term`, always.
    pub(super) fn keep_in_domain(&mut self, x: IntVar, term: Term) {
        let ranges: Vec<(i64, i64)> = self.facts.ranges(term).collect();
        self.always(|lowering| {
            lowering.engine.restrict(x, ranges[0].0, ranges[ranges.len() - 1].1);
            // Downwards, each new order literal is found right above the lower bound.
            for pair in ranges.windows(2).rev() {
                lowering.avoid(x, pair[0].1 + 1, pair[1].0 - 1);
            }
        });
    }

    pub(super) fn suits_values(&self, term: Term) -> bool {
        let (usage, size) = (self.usage[term.node().index()], self.facts.size(term));
        let (min, max) = self.facts.bounds(term);
        usage.wants_values
            || size <= FEW_VALUES.max(u64::from(usage.value_users) * VALUES_PER_TEST)
            || (size <= MOST_VIEWED_VALUES && size <= max.abs_diff(min))
    }

    fn define_int(&mut self, term: Term) -> IntVar {
        match self.model.node(term.node()) {
            Node::UnknownInt(..) => self.new_int(term),
            Node::Linear(linear) => self.define_linear(term, linear),
            &Node::Subtotal(a, b) => {
                let terms = [(1, a), (1, b)].into();
                self.define_linear(term, &Linear { terms, ..Linear::default() })
            }
            &Node::Product(a, b) => self.define_arithmetic(term, Operator::Product, a, b),
            &Node::Quotient(a, b) => self.define_arithmetic(term, Operator::Quotient, a, b),
            &Node::Remainder(a, b) => self.define_arithmetic(term, Operator::Remainder, a, b),
            &Node::Abs(operand) => self.define_abs(term, operand),
            Node::Min(options) => self.define_extreme(term, options, i64::min, Maximum::post_min),
            Node::Max(options) => self.define_extreme(term, options, i64::max, Maximum::post_max),
            Node::Element(index, options) => self.define_element(term, *index, options),
            Node::Lookup(index, table) => {
                let index = self.values(*index);
                self.view(term, index, |index| table.get(index as usize).map(|&value| value.into()))
            }
            Node::Global(global) => {
                let x = self.global_int(term, global);
                self.keep_in_domain(x, term);
                x
            }
            node => unreachable!("{node:?} is no term, or is fixed"),
        }
    }

    fn define_linear(&mut self, term: Term, linear: &Linear) -> IntVar {
        if let ([(_, only)], []) = (&*linear.terms, &*linear.conditions)
            && self.suits_values(term)
        {
            self.values(*only);
        }
        let mut sum = self.sum_of(linear);
        let constant = sum.constant;
        match (&sum.terms[..], &sum.lits[..]) {
            ([], []) => return self.constant(constant as i64),
            (&[(1, x)], []) if constant == 0 => return x,
            (&[(weight, x)], []) if self.engine.has_values(x) => {
                return self.view(term, x, |value| Some(weight * i128::from(value) + constant));
            }
            ([], &[(weight, lit)]) => {
                let values = [(constant as i64, !lit), ((constant + weight) as i64, lit)];
                return self.engine.int_from_lits(values);
            }
            _ => {}
        }
        let result = self.new_int(term);
        sum.terms.push((-1, result));
        self.confine_sum(&sum, 0, 0);
        result
    }

    fn define_arithmetic(&mut self, term: Term, operator: Operator, a: Term, b: Term) -> IntVar {
        let function = |a: i64, b: i64| operator.apply(a.into(), b.into());
        self.tabulate(term, a, b, function).unwrap_or_else(|| {
            let (a, b, result) = (self.int(a), self.int(b), self.new_int(term));
            Arithmetic::post(&mut self.engine, operator, a, b, result);
            result
        })
    }

    fn define_abs(&mut self, term: Term, operand: Term) -> IntVar {
        self.tabulate(term, operand, operand, |a, _| Some(i128::from(a).abs())).unwrap_or_else(
            || {
                let (x, result) = (self.int(operand), self.new_int(term));
                let (min, max) = self.facts.bounds(operand);
                let negated = self.engine.new_int(-max, -min);
                self.confine_sum(
                    &Sum { terms: vec![(1, x), (1, negated)], ..Sum::default() },
                    0,
                    0,
                );
                Maximum::post_max(&mut self.engine, result, &[x, negated]);
                result
            },
        )
    }

    fn define_extreme(
        &mut self,
        term: Term,
        options: &[Term],
        pick: fn(i64, i64) -> i64,
        post: fn(&mut Engine, IntVar, &[IntVar]),
    ) -> IntVar {
        if let &[a, b] = options
            && [a, b].iter().any(|&option| self.facts.fixed(option).is_some())
            && let Some(view) = self.tabulate(term, a, b, |a, b| Some(pick(a, b).into()))
        {
            return view;
        }
        let options: Vec<IntVar> = options.iter().map(|&option| self.int(option)).collect();
        let result = self.new_int(term);
        post(&mut self.engine, result, &options);
        result
    }

    fn define_element(&mut self, term: Term, index: Term, options: &[Term]) -> IntVar {
        let index = self.values(index);
        let places = self.left(index).into_iter();
        let options: Vec<(Lit, Term)> =
            places.filter_map(|(place, lit)| Some((lit, *options.get(place as usize)?))).collect();
        let sizes = options.iter().map(|&(_, option)| self.facts.size(option));
        let widest = sizes.fold(self.facts.size(term), u64::max);
        if widest > MOST_VIEWED_VALUES / 4 || widest * options.len() as u64 > 4 * MOST_ENTRIES {
            let options = options.iter().map(|&(lit, option)| (lit, self.int(option))).collect();
            let result = self.new_int(term);
            Element::post(&mut self.engine, result, options);
            return result;
        }
        let options: Vec<(Lit, IntVar)> =
            options.iter().map(|&(lit, option)| (lit, self.values(option))).collect();
        let result = self.engine.new_int_among(self.facts.values(term));
        for (value, is_result) in self.left(result) {
            let mut sources = vec![!is_result];
            for &(is_chosen, option) in &options {
                let has_value = self.engine.value_lit(option, value);
                if !self.engine.is_false(has_value) {
                    self.clause([!is_chosen, !is_result, has_value]);
                    sources.push(is_chosen);
                }
            }
            self.clause(sources);
        }
        for &(is_chosen, option) in &options {
            for (value, has_value) in self.left(option) {
                self.clause([!is_chosen, !has_value, self.engine.value_lit(result, value)]);
            }
        }
        result
    }

    /// Spells out a function of two terms, if they are small. Where it has no value, or one that
    /// `term` cannot take, the operands are ruled out.
    fn tabulate(
        &mut self,
        term: Term,
        a: Term,
        b: Term,
        function: impl Fn(i64, i64) -> Option<i128>,
    ) -> Option<IntVar> {
        let [x, y] = [a, b].map(|operand| match self.facts.size(operand) {
            ..=MOST_VIEWED_VALUES => self.values(operand),
            _ => self.int(operand),
        });
        let (xs, ys) = (self.left(x), self.left(y));
        match (&xs[..], &ys[..]) {
            ([], _) | (_, []) => return None,
            _ if x == y => return Some(self.view(term, x, |value| function(value, value))),
            (_, &[(only, _)]) => return Some(self.view(term, x, |value| function(value, only))),
            (&[(only, _)], _) => return Some(self.view(term, y, |value| function(only, value))),
            _ if (xs.len() * ys.len()) as u64 > MOST_ENTRIES / 4 => return None,
            _ => {}
        }
        let cells = xs.iter().flat_map(|x| ys.iter().map(move |y| (x.0, y.0)));
        let table: Vec<Option<i64>> =
            cells.map(|(a, b)| self.allowed(term, function(a, b))).collect();
        let mut values: Vec<i64> = table.iter().flatten().copied().collect();
        values.sort_unstable();
        values.dedup();
        let result = self.engine.new_int_among(values);
        let results = self.left(result);
        let entry = |row: usize, column: usize| table[row * ys.len() + column];
        for (row, &(_, is_x)) in xs.iter().enumerate() {
            for (column, &(_, is_y)) in ys.iter().enumerate() {
                let lit =
                    entry(row, column).map_or(Lit::FALSE, |v| self.engine.value_lit(result, v));
                self.clause([!is_x, !is_y, lit]);
            }
        }
        // A value of the result needs a value of each operand that can make it, and the reverse.
        let by_row =
            |row: usize, made: usize| (0..ys.len()).any(|c| entry(row, c) == Some(results[made].0));
        let by_column = |column: usize, made: usize| {
            (0..xs.len()).any(|r| entry(r, column) == Some(results[made].0))
        };
        self.support(&xs, &results, by_row);
        self.support(&ys, &results, by_column);
        self.support(&results, &xs, |made, row| by_row(row, made));
        self.support(&results, &ys, |made, column| by_column(column, made));
        if let [_] = results[..] {
            self.support(&xs, &ys, |row, column| entry(row, column).is_some());
            self.support(&ys, &xs, |column, row| entry(row, column).is_some());
        }
        Some(result)
    }

    /// A function of `x`, which has value literals.
    fn view(&mut self, term: Term, x: IntVar, function: impl Fn(i64) -> Option<i128>) -> IntVar {
        self.engine.is_interrupted_after(self.engine.value_lits(x).len());
        let mut images = Vec::new();
        for (value, lit) in self.left(x) {
            match self.allowed(term, function(value)) {
                Some(image) => images.push((image, lit)),
                None => self.clause([!lit]),
            }
        }
        images.sort_unstable();
        let classes = images.chunk_by(|a, b| a.0 == b.0);
        let pairs: Vec<(i64, Lit)> = classes
            .map(|class| (class[0].0, self.any_of(class.iter().map(|image| image.1))))
            .collect();
        if pairs.len() < images.len() {
            self.engine.add_exactly_one(&pairs.iter().map(|pair| pair.1).collect::<Vec<_>>());
        }
        self.engine.int_from_lits(pairs)
    }

    fn allowed(&self, term: Term, value: Option<i128>) -> Option<i64> {
        i64::try_from(value?).ok().filter(|&value| self.facts.contains(term, value))
    }

    /// The value literals of `x` that are not false.
    fn left(&self, x: IntVar) -> Vec<(i64, Lit)> {
        self.engine
            .value_lits(x)
            .iter()
            .copied()
            .filter(|pair| !self.engine.is_false(pair.1))
            .collect()
    }
}
