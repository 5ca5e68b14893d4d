//! Rules that count candidates: so many of these cells are shaded, or at most one of them is 5.

use std::sync::Arc;

use super::argument::Argument;
use super::network::Network;
use super::notes::{Grounds, Notes, Outcome, Verdict};
use super::numbers::{cite_union, union};
use crate::model::{Model, Node};
use crate::value::{Condition, NodeId};

/// Numbers that differ have tallies if they have no more values than this.
const MOST_VALUES: u64 = 36;

/// An entry's node, with a value.
pub type Candidate = (NodeId, i64);

#[derive(Clone)]
pub struct Tally {
    pub candidates: Vec<Candidate>,
    pub least: usize,
    pub most: usize,
    /// The condition that says so, and its rule instance.
    pub source: (Condition, Option<usize>),
    /// If it is one value of terms that differ: those. It is needed once none is spare.
    pub peers: Option<Arc<[NodeId]>>,
}

/// Whether the candidate is right, if that is known.
pub fn truth(notes: &Notes, (node, value): Candidate) -> Option<bool> {
    let values = notes.values(node);
    if values.contains(value) { values.fixed().map(|_| true) } else { Some(false) }
}

/// The other value, if the entry has just two.
pub fn opposite(notes: &Notes, (node, value): Candidate) -> Option<Candidate> {
    let values = notes.initial[node.index()];
    (values.size() == 2)
        .then_some((node, if value == values.min { values.max } else { values.min }))
}

impl Tally {
    /// The tally that a condition is, if it only counts candidates.
    pub fn of(model: &Model, notes: &Notes, source: (Condition, Option<usize>)) -> Option<Tally> {
        let is_denied = source.0.is_negated();
        let (term, low, high) = match *model.node(source.0.node()) {
            Node::All(ref parts) if is_denied => {
                return Tally::counting(
                    model,
                    notes,
                    parts.iter().map(|&it| !it),
                    (1, i64::MAX),
                    source,
                );
            }
            Node::Equals(term, value) if !is_denied => (term, value, value),
            Node::AtMost(term, limit) if is_denied => (term, limit.checked_add(1)?, i64::MAX),
            Node::AtMost(term, limit) => (term, i64::MIN, limit),
            _ => return None,
        };
        let Node::Linear(linear) = model.node(term.node()) else { return None };
        if !linear.terms.is_empty() || linear.conditions.iter().any(|it| it.0.unsigned_abs() != 1) {
            return None;
        }
        let base = model.bounds[term.node().index()].0;
        let counted = linear.conditions.iter().map(|&(weight, it)| it.negated_if(weight < 0));
        Tally::counting(
            model,
            notes,
            counted,
            (low.saturating_sub(base), high.saturating_sub(base)),
            source,
        )
    }

    /// One for each value of some terms that differ.
    pub fn each_value(
        notes: &Notes,
        terms: &[NodeId],
        source: (Condition, Option<usize>),
    ) -> Vec<Tally> {
        let is_plain =
            |it: &NodeId| notes.is_entry[it.index()] || notes.initial[it.index()].size() == 1;
        let (all, peers) = (union(notes, terms), Arc::<[NodeId]>::from(terms));
        if all.size() > MOST_VALUES || !terms.iter().all(is_plain) {
            return Vec::new();
        }
        let tally = |value| {
            let candidates = terms.iter().map(|&term| (term, value)).collect();
            Tally { candidates, least: 0, most: 1, source, peers: Some(Arc::clone(&peers)) }
        };
        all.iter().map(tally).collect()
    }

    fn counting(
        model: &Model,
        notes: &Notes,
        counted: impl Iterator<Item = Condition>,
        (least, most): (i64, i64),
        source: (Condition, Option<usize>),
    ) -> Option<Tally> {
        let candidate = |condition: Condition| {
            let plain = match *model.node(condition.node()) {
                _ if notes.is_entry[condition.node().index()] => (condition.node(), 1),
                Node::Equals(term, value) => (term.node(), value),
                Node::AtMost(term, limit) if notes.initial[term.node().index()].min == limit => {
                    (term.node(), limit)
                }
                _ => return None,
            };
            let is_entry = notes.is_entry[plain.0.index()];
            if condition.is_negated() { opposite(notes, plain) } else { Some(plain) }
                .filter(|_| is_entry)
        };
        let mut candidates: Vec<Candidate> = counted.map(candidate).collect::<Option<_>>()?;
        candidates.sort_unstable();
        let [least, most] = [least, most].map(|it| it.clamp(0, candidates.len() as i64) as usize);
        let are_apart = candidates.windows(2).all(|pair| pair[0].0 != pair[1].0);
        are_apart.then_some(Tally { candidates, least, most, source, peers: None })
    }

    pub fn post(self, network: &mut Network) {
        let reads = Vec::from_iter(self.candidates.iter().map(|it| it.0));
        network.define(reads, move |notes| self.narrow(notes));
    }

    /// How many of its candidates must be right.
    pub fn least(&self, notes: &Notes) -> usize {
        let is_tight = |peers: &Arc<[NodeId]>| {
            let all = union(notes, peers);
            all.size() == peers.len() as u64 && all.contains(self.candidates[0].1)
        };
        self.peers.as_ref().map_or(self.least, |peers| is_tight(peers).into())
    }

    /// Its rule, and those of its candidates that are right, or those that are wrong.
    pub fn cite(&self, grounds: &mut Grounds, are_right: bool) {
        grounds.conditions([self.source.0]);
        for &(node, value) in &self.candidates {
            match truth(grounds, (node, value)) {
                Some(true) if are_right => grounds.whole(node),
                Some(false) if !are_right => grounds.lacks(node, value, value),
                _ => {}
            }
        }
        self.peers.iter().filter(|_| !are_right).for_each(|peers| cite_union(grounds, peers));
    }

    fn narrow(&self, notes: &mut Notes) -> Outcome {
        let (mut right, mut open) = (0, 0);
        for state in self.candidates.iter().map(|&it| truth(notes, it)) {
            (right, open) =
                (right + usize::from(state == Some(true)), open + usize::from(state.is_none()));
        }
        let (node, value) = self.candidates[0];
        let is_number = self.most == 1
            && opposite(notes, (node, value)).is_none()
            && self.candidates.iter().all(|it| it.1 == value);
        let worded = |argument: Argument| if is_number { argument } else { Argument::Plain };
        if right > self.most {
            return notes.fail(Argument::Plain, |it| self.cite(it, true));
        } else if right + open < self.least {
            return notes.fail(worded(Argument::NoPlace(node, value)), |it| self.cite(it, false));
        } else if open == 0 || (right < self.most && right + open > self.least) {
            return Ok(());
        }
        let open = Vec::from_iter(self.candidates.iter().filter(|&&it| truth(notes, it).is_none()));
        if right == self.most {
            let conclusions = open.into_iter().map(|&(node, value)| (node, Verdict::not(value)));
            notes.infer(worded(Argument::Taken), conclusions, |it| self.cite(it, true))
        } else {
            let argument = worded(Argument::LastPlace(open[0].0, value));
            let conclusions = open.into_iter().map(|&(node, value)| (node, Verdict::only(value)));
            notes.infer(argument, conclusions, |it| self.cite(it, false))
        }
    }
}
