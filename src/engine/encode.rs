//! Integer encodings: variables, and their value (direct) and order literals.
//!
//! What is added here defines a variable, and so holds whatever the current condition.

use super::decide::Target;
use super::integers::Bound;
use super::order_lits::{NodeRef, OrderNode};
use super::{Because, Engine, IntVar, Lit, Side};

impl Engine {
    /// A variable in `min..=max`, at no cost for the width: it has literals only on demand.
    pub fn new_int(&mut self, min: i64, max: i64) -> IntVar {
        let x = self.push_int();
        self.is_refuted |= min > max;
        self.store.integers.start_chain(x, min, max.max(min));
        self.wide_ints.push(x);
        x
    }

    /// A variable with a new value literal for each of `values`, which must be ascending.
    pub fn new_int_among(&mut self, values: impl IntoIterator<Item = i64>) -> IntVar {
        let x = self.int_from_lits(values.into_iter().map(|value| (value, Lit::TRUE)));
        let mut lits = std::mem::take(&mut self.group_scratch);
        lits.clear();
        match self.value_lits(x).len() {
            1 => {}
            2 => {
                let is_high = self.new_lit();
                lits.extend([!is_high, is_high]);
            }
            count => {
                lits.extend((0..count).map(|_| self.new_lit_unless_interrupted()));
                if !self.limits.is_incomplete {
                    self.add_plain_group(&lits, true);
                }
            }
        }
        let integers = &mut self.store.integers;
        let pairs = &mut integers.value_lits[integers.spans[x.index()].0 as usize..];
        pairs.iter_mut().zip(&lits).for_each(|(pair, &lit)| pair.1 = lit);
        self.group_scratch = lits;
        x
    }

    /// A variable whose value literals exist already: a view. The values must be ascending, and
    /// other constraints must make exactly one of the literals true, whatever the condition.
    pub fn int_from_lits(&mut self, pairs: impl IntoIterator<Item = (i64, Lit)>) -> IntVar {
        let x = self.push_int();
        self.set_value_lits(x, pairs);
        x
    }

    /// `[x ≥ value]`.
    pub fn at_least(&mut self, x: IntVar, value: i64) -> Lit {
        self.order_lit(x.plain(), value)
    }

    /// `[x ≤ value]`.
    pub fn at_most(&mut self, x: IntVar, value: i64) -> Lit {
        self.order_lit(x.mirrored(), !value)
    }

    /// `[x = value]`. A variable without value literals gets just this one.
    pub fn equals(&mut self, x: IntVar, value: i64) -> Lit {
        if self.has_values(x) {
            return self.value_lit(x, value);
        }
        if let Some(&lit) = self.lone_value_lits.get(&(x, value)) {
            return lit;
        } else if self.is_interrupted() {
            return Lit::FALSE;
        }
        let lit = match (self.at_least(x, value), self.at_most(x, value)) {
            (Lit::FALSE, _) | (_, Lit::FALSE) => Lit::FALSE,
            (Lit::TRUE, only) | (only, Lit::TRUE) => only,
            (at_least, at_most) => {
                let lit = self.new_lit();
                self.channel(lit, at_least, at_most);
                lit
            }
        };
        self.lone_value_lits.insert((x, value), lit);
        lit
    }

    /// Gives `x` a value literal for everything between its bounds, which had better be close.
    pub fn ensure_values(&mut self, x: IntVar) {
        if self.has_values(x) {
            return;
        }
        self.return_to_root();
        // Downwards, each new order literal is found at once, right above the lower bound.
        let values = (self.min(x)..=self.max(x)).rev();
        let mut pairs: Vec<_> = values.map(|value| (value, self.equals(x, value))).collect();
        pairs.reverse();
        let lits: Vec<Lit> = pairs.iter().map(|pair| pair.1).collect();
        self.always(|engine| engine.add_exactly_one(&lits));
        self.set_value_lits(x, pairs);
    }

    /// Gives `x` order literals, so that its bounds are read in constant time and explained by one
    /// literal.
    pub fn ensure_bounds(&mut self, x: IntVar) {
        if self.has_order_lits(x) {
            return;
        }
        self.return_to_root();
        let mut pairs = self.value_lits(x).to_vec();
        pairs.retain(|pair| !self.is_false(pair.1));
        if let Some(&only) = pairs.iter().find(|pair| self.is_true(pair.1)) {
            pairs = vec![only];
        }
        let (Some(&(min, _)), Some(&(max, _))) = (pairs.first(), pairs.last()) else {
            self.is_refuted = true;
            return self.store.integers.start_chain(x, 0, 0);
        };
        self.store.integers.start_chain(x, min, max);
        let mut below = self.store.integers.bounds[x.plain().index()].node;
        let mut at_least = Lit::TRUE;
        for (index, pair) in pairs.windows(2).enumerate() {
            if self.is_interrupted() {
                return;
            }
            let ((value, lit), (next_value, next_lit)) = (pair[0], pair[1]);
            // At either end a value literal is an order literal, unless it serves another chain.
            let is_last = index + 2 == pairs.len();
            let same = if is_last { Some(next_lit) } else { (index == 0).then_some(!lit) };
            let same =
                same.filter(|&lit| self.is_open(lit) && self.integers.node_of(lit).is_none());
            let above = same.unwrap_or_else(|| self.new_lit());
            below = self.store.integers.insert(below, above, next_value, value);
            self.channel(lit, at_least, !above);
            at_least = above;
        }
        self.channel(pairs[pairs.len() - 1].1, at_least, Lit::TRUE);
    }

    /// Adds `min ≤ x ≤ max` under the current condition. With none, no literal is made for it.
    pub fn restrict(&mut self, x: IntVar, min: i64, max: i64) {
        self.return_to_root();
        for (side, value) in [(x.plain(), min), (x.mirrored(), !max)] {
            if self.is_true(self.condition) {
                self.is_refuted |= self.store.raise(side, value, Because::Lits(&[])).is_err();
            } else {
                let lit = self.order_lit(side, value);
                self.add_clause([lit]);
            }
        }
    }

    /// `[side ≥ value]`.
    pub fn order_lit(&mut self, side: Side, value: i64) -> Lit {
        self.return_to_root();
        if value <= self.lower(side) {
            return Lit::TRUE;
        } else if value > self.upper(side) {
            return Lit::FALSE;
        } else if !self.has_order_lits(side.var()) {
            self.ensure_bounds(side.var());
            return self.order_lit(side, value);
        }
        let nearest = self.chain_index.range((side.0, i64::MIN)..(side.0, value)).next_back();
        let start = nearest.map(|(_, &node)| node);
        let start = start.filter(|&node| self.is_open(self.integers.node(node).lit));
        let start = start.unwrap_or(self.integers.bounds[side.index()].node);
        let (place, steps) = self.integers.locate_from(start, value);
        self.spend(1 + steps as usize);
        let node = match place {
            (_, Some(exact)) => exact,
            (below, None) => {
                let lit = self.new_lit();
                // Try the side that has the value aimed at.
                self.prefer(lit.is(side.image(self.targets[side.var().index()].value) >= value));
                self.store.integers.insert(below, lit, value, value - 1)
            }
        };
        let OrderNode { lit, bound, .. } = *self.integers.node(node);
        self.store.integers.pin(lit);
        if steps > self.techniques.index_gap {
            self.chain_index.insert((side.0, bound), node);
        }
        lit
    }

    fn push_int(&mut self) -> IntVar {
        self.return_to_root();
        self.spend(1);
        let x = IntVar(self.int_count() as u32);
        let integers = &mut self.store.integers;
        integers.spans.push((0, 0));
        integers.bounds.extend([Bound { value: 0, node: NodeRef::NONE, is_announced: false }; 2]);
        self.targets.push(Target::default());
        x
    }

    fn set_value_lits(&mut self, x: IntVar, pairs: impl IntoIterator<Item = (i64, Lit)>) {
        let all = &mut self.store.integers.value_lits;
        let start = all.len();
        all.extend(pairs);
        if all.len() == start {
            self.is_refuted = true;
            all.push((0, Lit::TRUE));
        }
        debug_assert!(all[start..].is_sorted_by(|a, b| a.0 < b.0), "values must be ascending");
        self.store.integers.spans[x.index()] = (start as u32, all.len() as u32);
    }

    /// `equal` is `at_least` and `at_most`.
    fn channel(&mut self, equal: Lit, at_least: Lit, at_most: Lit) {
        self.always(|engine| {
            engine.add_clause([!equal, at_least]);
            engine.add_clause([!equal, at_most]);
            engine.add_clause([equal, !at_least, !at_most]);
        });
    }
}
