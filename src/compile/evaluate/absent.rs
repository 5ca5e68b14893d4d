//! Collections whose members may be absent. In a solution such a collection closes up, so the
//! position of a member depends on those before it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::compare::Verdict;
use crate::compile::fault::Outcome;
use crate::model::Sum;
use crate::value::{Collection, Condition, Keys, Number, Term, Value};

impl Evaluator<'_> {
    /// The key that each item has if it is a member.
    pub fn keys_of(&mut self, collection: &Collection) -> Outcome<Vec<Value>> {
        if *collection.keys() != Keys::Positions || !collection.may_lack_members() {
            return Ok((0..collection.len()).map(|position| collection.key(position)).collect());
        }
        let positions = self.closed_positions(collection)?.into_iter();
        Ok(positions.map(|position| self.integer(position)).collect())
    }

    /// The member at a position, which is undefined where there are too few.
    pub fn nth(&mut self, collection: &Collection, index: Number) -> Outcome<Value> {
        let mut candidates = Vec::new();
        for (at, position) in self.closed_positions(collection)?.into_iter().enumerate() {
            let is_here = self.builder.terms_equal(position, index.term)?;
            let is_it = self.builder.all([index.defined, collection.presence(at), is_here]);
            candidates.push((is_it, collection.items()[at].clone()));
        }
        self.one_of(candidates)
    }

    /// The value whose condition holds, of which there is at most one.
    pub fn one_of(&mut self, mut candidates: Vec<(Condition, Value)>) -> Outcome<Value> {
        candidates.retain(|candidate| candidate.0 != Condition::FALSE);
        match &candidates[..] {
            [] => return Ok(self.undefined()),
            [(is_it, only)] => return self.only_if(*is_it, only.clone()),
            _ => {}
        }
        let mut selector = Sum::default();
        for (position, candidate) in (0..).zip(&candidates).skip(1) {
            selector = selector.plus(position, self.builder.indicator(candidate.0));
        }
        let selector = self.builder.linear(selector)?;
        let selector = self.builder.clamp(selector, 0, candidates.len() as i64 - 1);
        let exists = self.builder.any(candidates.iter().map(|candidate| candidate.0));
        self.choose(selector, exists, candidates.into_iter().map(|each| Some(each.1)).collect())
    }

    /// Two lists are equal when they are as long, and members at the same position are equal.
    pub(super) fn closed_lists_equal(
        &mut self,
        a: &Collection,
        b: &Collection,
    ) -> Outcome<Verdict> {
        let [a_length, b_length] = [a, b].map(|list| self.length(list));
        let is_as_long = self.builder.terms_equal(a_length, b_length)?;
        let (mut defined, mut holds) = (Vec::new(), vec![is_as_long]);
        let (a_positions, b_positions) = (self.closed_positions(a)?, self.closed_positions(b)?);
        for (i, &a_position) in a_positions.iter().enumerate() {
            for (j, &b_position) in b_positions.iter().enumerate() {
                self.spend(1 + i + j)?;
                let is_level = self.builder.terms_equal(a_position, b_position)?;
                let is_pair =
                    self.builder.all([is_as_long, a.presence(i), b.presence(j), is_level]);
                if is_pair != Condition::FALSE {
                    let pair = self.equality(&a.items()[i], &b.items()[j])?;
                    defined.push(self.builder.implies(is_pair, pair.defined));
                    holds.push(self.builder.implies(is_pair, pair.holds));
                }
            }
        }
        Ok(Verdict { defined: self.builder.all(defined), holds: self.builder.all(holds) })
    }

    /// How many items are there, blank or not.
    pub fn length(&mut self, collection: &Collection) -> Term {
        self.builder.count((0..collection.len()).map(|position| collection.presence(position)))
    }

    /// The table with each key once, and there if any of its repeats is. A lookup by key then finds
    /// the one that counts.
    pub fn without_repeats(&mut self, table: Arc<Collection>) -> Outcome<Arc<Collection>> {
        if !table.keys().has_repeats() {
            return Ok(table);
        }
        self.spend(table.len())?;
        let (mut places, mut repeats) = (FxHashMap::default(), Vec::<Vec<usize>>::new());
        for position in 0..table.len() {
            let place = *places.entry(table.key(position)).or_insert(repeats.len());
            repeats.resize_with(repeats.len().max(place + 1), Vec::new);
            repeats[place].push(position);
        }
        let (mut items, mut presence) = (Vec::new(), Vec::new());
        for positions in &repeats {
            let mut item = table.items()[positions[positions.len() - 1]].clone();
            for &earlier in positions.iter().rev().skip(1) {
                if table.items()[earlier] != item {
                    item =
                        self.either(table.presence(earlier), table.items()[earlier].clone(), item)?;
                }
            }
            items.push(item);
            presence.push(self.builder.any(positions.iter().map(|&at| table.presence(at))));
        }
        let firsts: Vec<_> = repeats.iter().map(|positions| positions[0]).collect();
        Ok(Arc::new(table.select(&firsts).with_items(items).with_presence(presence)))
    }

    /// A number that is always defined, known if it can be.
    pub fn integer(&self, term: Term) -> Value {
        let unknown = Value::Number(Number { term, defined: Condition::TRUE });
        self.builder.known(term).map_or(unknown, Value::Int)
    }

    /// How many members come before each item.
    pub(super) fn closed_positions(&mut self, collection: &Collection) -> Outcome<Vec<Term>> {
        let (mut before, mut positions) = (self.builder.constant(0), Vec::new());
        for position in 0..collection.len() {
            self.spend(1 + position)?;
            positions.push(before);
            let own = self.builder.indicator(collection.presence(position));
            before = self.builder.linear(Sum::of(before).plus(1, own))?;
        }
        Ok(positions)
    }
}
