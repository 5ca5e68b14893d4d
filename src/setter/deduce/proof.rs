//! From a conclusion back to the entries and the rule instances that it rests on.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::argument::Argument;
use super::notes::{Conclusion, Event, Notes, Premise, Verdict};
use super::values::Values;
use crate::model::Difficulty;
use crate::value::NodeId;

/// A step tells how its candidates were crossed out if that takes no more links than this.
const MOST_RETOLD: usize = 7;

/// That an entry's node has one of these values.
pub type Fact = (NodeId, Values);

/// One sentence of a proof. It may also rest on what earlier links concluded.
#[derive(Debug, Clone)]
pub struct Link<F = Fact> {
    pub rules: Vec<usize>,
    pub given: Vec<F>,
    pub argument: Argument,
    /// Empty for a contradiction.
    pub follows: Vec<F>,
    pub grade: Difficulty,
}

struct Tracer<'a> {
    notes: &'a Notes,
    /// The event that was supposed, or the number of events. All after it become links.
    start: u32,
    /// Whether the silent events before it do too.
    retells: bool,
    /// Events that are to be links.
    wanted: Vec<u32>,
}

impl<F> Link<F> {
    pub fn new(argument: Argument) -> Link<F> {
        let (rules, given, follows) = Default::default();
        Link { rules, given, argument, follows, grade: Difficulty::Easy }
    }
}

impl Notes {
    /// The one link that leads to a pending conclusion, with the candidates that it rests on as given.
    pub fn link(&self, conclusion: Conclusion) -> Link {
        Tracer::new(self, self.events.len() as u32, false).follow(conclusion.inference)
    }

    /// The links that lead to some pending conclusions of one argument.
    pub fn proof(&self, conclusions: &[Conclusion]) -> Vec<Link> {
        let retold = self.direct_proof(conclusions, true);
        match retold[retold.len() - 1].argument {
            Argument::Confined(_) => self.direct_proof(conclusions, false),
            _ if retold.len() <= MOST_RETOLD => retold,
            Argument::LastPlace(..) | Argument::LastValue if retold.len() <= 3 * MOST_RETOLD => {
                retold
            }
            _ => self.direct_proof(conclusions, false),
        }
    }

    /// The links from the event that was supposed to a conclusion that cannot hold, unless more than `most`
    /// lie between.
    pub fn refutation(
        &self,
        supposed: u32,
        conflict: Conclusion,
        most: usize,
    ) -> Option<Vec<Link>> {
        let mut tracer = Tracer::new(self, supposed, false);
        let mut last = tracer.follow(conflict.inference);
        let (low, high) = match conflict.verdict {
            Verdict::Keep(kept) if !kept.is_empty() => (kept.min, kept.max),
            _ => (i64::MIN, i64::MAX),
        };
        let mut pending = Vec::new();
        tracer.cite(Premise { node: conflict.node, low, high }, u32::MAX, &mut last, &mut pending);
        tracer.drain(pending, &mut last);
        let mut links = tracer.earlier_links(most);
        links.push(last);
        (links.len() <= most + 1).then_some(links)
    }

    fn direct_proof(&self, conclusions: &[Conclusion], retells: bool) -> Vec<Link> {
        let mut tracer = Tracer::new(self, self.events.len() as u32, retells);
        let (mut main, mut rest) =
            (tracer.follow(conclusions[0].inference), Link::new(Argument::LastValue));
        let mut left = BTreeMap::new();
        for &Conclusion { node, verdict, inference } in conclusions {
            if inference != conclusions[0].inference {
                main.absorb(tracer.follow(inference));
            }
            let (values, alone) =
                left.entry(node).or_insert((self.values(node), self.initial[node.index()]));
            (*values, *alone) = (verdict.on(*values), verdict.on(*alone));
            add(&mut main.follows, (node, self.statement(node, verdict, *values)));
        }
        for (node, (values, alone)) in left {
            if values.fixed().is_some() && values != alone {
                tracer.cite_own(node, u32::MAX, &mut rest);
                rest.follows.push((node, values));
            }
        }
        let mut links: Vec<Link> = Vec::new();
        for mut link in tracer.earlier_links(usize::MAX).into_iter().chain([main.clone()]) {
            if let (Argument::TooFar, &Argument::LastPlace(_, value)) =
                (&link.argument, &main.argument)
            {
                let all_but = |node: NodeId| self.initial[node.index()].without(value, value);
                link.follows.iter_mut().for_each(|fact| fact.1 = all_but(fact.0));
            }
            // What is crossed out in silence rests on written entries, so its order is free.
            let is_free = link.argument == Argument::Taken || link.follows != main.follows;
            let is_like =
                |it: &&mut Link| (&it.argument, &it.rules) == (&link.argument, &link.rules);
            match links.iter_mut().filter(|_| is_free).find(is_like) {
                Some(like) => like.absorb(link),
                None => links.push(link),
            }
        }
        links.extend((!rest.follows.is_empty()).then_some(rest));
        links
    }

    /// What a verdict says by itself. Of a wide type that cannot be kept, so it is all that is `left`.
    fn statement(&self, node: NodeId, verdict: Verdict, left: Values) -> Values {
        let initial = self.initial[node.index()];
        if initial.is_narrow() { verdict.on(initial) } else { left }
    }
}

impl Link {
    fn absorb(&mut self, other: Link) {
        other.given.into_iter().for_each(|fact| add(&mut self.given, fact));
        other.follows.into_iter().for_each(|fact| add(&mut self.follows, fact));
        self.rules.extend(other.rules);
        self.rules.sort_unstable();
        self.rules.dedup();
        self.grade = self.grade.max(other.grade);
    }
}

/// Adds to facts that are sorted, and have each node once.
pub fn add(facts: &mut Vec<Fact>, (node, values): Fact) {
    match facts.binary_search_by_key(&node, |fact| fact.0) {
        Ok(at) => facts[at].1 = facts[at].1.and(values),
        Err(at) => facts.insert(at, (node, values)),
    }
}

impl<'a> Tracer<'a> {
    fn new(notes: &'a Notes, start: u32, retells: bool) -> Tracer<'a> {
        Tracer { notes, start, retells, wanted: Vec::new() }
    }

    /// The links of the events that are wanted, and of those that they want, in order. It gives up past `most`.
    fn earlier_links(&mut self, most: usize) -> Vec<Link> {
        let (mut links, mut seen) = (BTreeMap::<u32, (u32, Link)>::new(), FxHashSet::default());
        while links.len() <= most
            && let Some(at) = self.wanted.pop()
        {
            if at == self.start || !seen.insert(at) {
                continue;
            }
            let event = &self.notes.events[at as usize];
            let (Conclusion { node, verdict, inference }, after) =
                (event.conclusion, event.after());
            let (first, link) =
                links.entry(inference).or_insert_with(|| (at, self.follow(inference)));
            *first = at.min(*first);
            let mut stated = self.notes.statement(node, verdict, after);
            if after.fixed().is_some() && verdict.on(self.notes.initial[node.index()]) != after {
                self.cite_own(node, at, link);
                stated = after;
            }
            add(&mut link.follows, (node, stated));
        }
        let mut links = Vec::from_iter(links.into_values());
        links.sort_by_key(|link| link.0);
        links.into_iter().map(|link| link.1).collect()
    }

    /// An inference, and the working behind it, as one link with nothing that follows yet.
    fn follow(&mut self, inference: u32) -> Link {
        let mut link = Link::new(self.notes.inferences[inference as usize].argument.clone());
        self.drain(vec![inference], &mut link);
        link
    }

    fn drain(&mut self, mut inferences: Vec<u32>, link: &mut Link) {
        let (mut next, mut seen) = (0, FxHashSet::default());
        while let Some(&at) = inferences.get(next) {
            next += 1;
            if !seen.insert(at) {
                continue;
            }
            let inference = &self.notes.inferences[at as usize];
            if link.argument == Argument::Plain && !inference.argument.is_bookkeeping() {
                link.argument = inference.argument.clone();
            }
            link.rules.extend(inference.rule);
            link.grade = link.grade.max(inference.grade);
            for &premise in &self.notes.premises[inference.premises.clone()] {
                self.cite(premise, inference.time, link, &mut inferences);
            }
        }
        link.rules.sort_unstable();
        link.rules.dedup();
    }

    /// Nodes that fix this one directly, and were settled before the start. However it was first
    /// worked out, they are the better reason now.
    fn plain_sources(&self, node: NodeId) -> Option<[NodeId; 2]> {
        let is_settled = |&source: &NodeId| {
            let mut earlier = self.notes.history(source).filter(|it| it.0 < self.start);
            earlier.next().is_some_and(|it| it.1.after().fixed().is_some())
        };
        self.notes.sources.get(&node).copied().filter(|sources| sources.iter().all(is_settled))
    }

    fn cite_own(&mut self, node: NodeId, time: u32, link: &mut Link) {
        self.cite(Premise { node, low: i64::MIN, high: i64::MAX }, time, link, &mut Vec::new());
    }

    /// Follows up the events before `time` that make a premise true. Those of entries become facts of
    /// the link, or links of their own. Of other nodes, it adds the `inferences`.
    fn cite(&mut self, premise: Premise, time: u32, link: &mut Link, inferences: &mut Vec<u32>) {
        let (notes, Premise { node, low, high }) = (self.notes, premise);
        let (initial, range) = (notes.initial[node.index()], Values::range(low, high));
        let matters =
            |it: &(u32, &Event)| it.0 < time && it.1.before.and(range) != it.1.after().and(range);
        let is_entry = notes.is_entry[node.index()];
        if let Some(sources) =
            self.plain_sources(node).filter(|_| notes.history(node).any(|it| matters(&it)))
        {
            return sources.into_iter().for_each(|source| {
                self.cite(
                    Premise { node: source, low: i64::MIN, high: i64::MAX },
                    self.start,
                    link,
                    inferences,
                )
            });
        }
        let written = notes.history(node).find(|it| it.0 < self.start).map(|it| it.1.after());
        for (at, event) in notes.history(node).filter(matters) {
            let (Conclusion { verdict, inference, .. }, after) = (event.conclusion, event.after());
            if !is_entry {
                inferences.push(inference);
            } else if let Some(written) = written.filter(|it| it.fixed().is_some()) {
                return add(&mut link.given, (node, written));
            } else if at >= self.start || (self.retells && event.is_silent) {
                self.wanted.push(at);
            } else {
                add(&mut link.given, (node, notes.statement(node, verdict, after)));
            }
            let is_whole_story = is_entry && after.fixed().is_some() && at != self.start;
            if is_whole_story || verdict.on(initial).and(range) == after.and(range) {
                return;
            }
        }
    }
}
