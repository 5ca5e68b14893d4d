//! What is known of every node, and why.
//!
//! A conclusion about an entry is not drawn at once, since a person takes one step at a time: it
//! waits in [`Notes::pending`]. Conclusions about other nodes are the working in between.

use std::ops::{Deref, Range};

use rustc_hash::{FxHashMap, FxHashSet};

use super::argument::Argument;
use super::values::Values;
use crate::model::{Assignment, Difficulty, Model, Node};
use crate::value::{Condition, NodeId};

const NO_EVENT: u32 = u32::MAX;
/// Bounds can creep round a cycle of rules for ever, so a wide node changes only so often.
const MOST_WIDE_EVENTS: usize = 100;

pub struct Notes {
    values: Vec<Values>,
    /// By node: 0 or 1 if that is its one value. Graphs read little else.
    truths: Vec<Option<bool>>,
    /// By node, what its type allows.
    pub initial: Vec<Values>,
    pub is_entry: Vec<bool>,
    /// For some nodes that are no entries: two that together fix it.
    pub sources: FxHashMap<NodeId, [NodeId; 2]>,
    /// By node, its latest event.
    latest: Vec<u32>,
    pub events: Vec<Event>,
    pub inferences: Vec<Inference>,
    pub premises: Vec<Premise>,
    pub pending: Vec<Conclusion>,
    /// Conclusions that were pending, and have been set aside for a later step.
    pub offered: FxHashSet<(NodeId, Verdict)>,
    /// Who is reasoning now.
    pub voice: Voice,
    /// Room to work out nodes by their definitions.
    pub scratch: Assignment,
}

#[derive(Clone, Copy)]
pub struct Voice {
    /// What the reasoning rests on. While that is open, a contradiction makes it false, and
    /// nothing else is concluded.
    pub guard: Condition,
    pub grade: Difficulty,
    pub rule: Option<usize>,
    /// Whether it would say again, at some cost, what is pending already.
    pub repeats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Verdict {
    Keep(Values),
    Drop(i64, i64),
}

#[derive(Clone, Copy)]
pub struct Conclusion {
    pub node: NodeId,
    /// It follows from the inference alone, whatever else is known of the node.
    pub verdict: Verdict,
    pub inference: u32,
}

pub struct Event {
    pub conclusion: Conclusion,
    pub before: Values,
    /// The node's event before this one.
    pub previous: u32,
    /// Whether candidates were crossed out with no step of their own.
    pub is_silent: bool,
}

pub struct Inference {
    pub argument: Argument,
    pub rule: Option<usize>,
    pub grade: Difficulty,
    pub premises: Range<usize>,
    /// How many events there were.
    pub time: u32,
}

/// What a node has lost of `low..=high`.
#[derive(Clone, Copy)]
pub struct Premise {
    pub node: NodeId,
    pub low: i64,
    pub high: i64,
}

/// Takes the premises of an inference. One about which nothing is known counts for nothing.
pub struct Grounds<'a> {
    notes: &'a Notes,
    premises: Vec<Premise>,
}

#[derive(Clone, Copy)]
pub enum Halt {
    /// The conclusion leaves its node no value.
    Conflict(Conclusion),
    /// The guard has been made false.
    Refuted,
    OutOfEffort,
    Stopped,
}

pub type Outcome<T = ()> = Result<T, Halt>;

/// The lengths of the logs.
#[derive(Clone, Copy)]
pub struct Moment {
    pub events: u32,
    inferences: usize,
    premises: usize,
}

pub fn holds(condition: Condition) -> (NodeId, Verdict) {
    (condition.node(), Verdict::only((!condition.is_negated()).into()))
}

impl Voice {
    pub const PLAIN: Voice =
        Voice { guard: Condition::TRUE, grade: Difficulty::Easy, rule: None, repeats: false };
}

impl Verdict {
    pub fn only(value: i64) -> Verdict {
        Verdict::Keep(Values::only(value))
    }

    pub fn not(value: i64) -> Verdict {
        Verdict::Drop(value, value)
    }

    pub fn within(min: i64, max: i64) -> Verdict {
        Verdict::Keep(Values::range(min, max))
    }

    pub fn on(self, values: Values) -> Values {
        match self {
            Verdict::Keep(kept) => values.and(kept),
            Verdict::Drop(low, high) => values.without(low, high),
        }
    }
}

impl Event {
    pub fn after(&self) -> Values {
        self.conclusion.verdict.on(self.before)
    }
}

impl Notes {
    /// `scratch` is any assignment of the model.
    pub fn new(model: &Model, scratch: Assignment) -> Notes {
        let allowed = |(node, &(min, max)): (&Node, &(i64, i64))| match node {
            Node::UnknownInt(_, domain) => (domain.ranges().windows(2))
                .fold(Values::range(min, max), |it, pair| it.without(pair[0].1 + 1, pair[1].0 - 1)),
            _ => Values::range(min, max),
        };
        let values: Vec<Values> = model.nodes.iter().zip(&model.bounds).map(allowed).collect();
        let (events, inferences, premises, pending) = Default::default();
        Notes {
            truths: values.iter().map(|it| it.fixed().map(|value| value != 0)).collect(),
            initial: values.clone(),
            is_entry: vec![false; values.len()],
            latest: vec![NO_EVENT; values.len()],
            offered: FxHashSet::default(),
            sources: FxHashMap::default(),
            voice: Voice::PLAIN,
            values,
            events,
            inferences,
            premises,
            pending,
            scratch,
        }
    }

    pub fn values(&self, node: NodeId) -> Values {
        self.values[node.index()]
    }

    pub fn truth(&self, condition: Condition) -> Option<bool> {
        self.truths[condition.node().index()].map(|truth| truth != condition.is_negated())
    }

    pub fn is_true(&self, condition: Condition) -> bool {
        self.truth(condition) == Some(true)
    }

    pub fn is_false(&self, condition: Condition) -> bool {
        self.truth(condition) == Some(false)
    }

    /// A node's events with their positions, the latest first.
    pub fn history(&self, node: NodeId) -> impl Iterator<Item = (u32, &Event)> + Clone {
        let event = |at: u32| Some((at, self.events.get(at as usize)?));
        std::iter::successors(event(self.latest[node.index()]), move |it| event(it.1.previous))
    }

    /// What a conclusion would leave.
    pub fn after(&self, conclusion: Conclusion) -> Values {
        conclusion.verdict.on(self.values(conclusion.node))
    }

    /// Draws those of the conclusions that are new. The grounds are asked for only if any is.
    pub fn infer(
        &mut self,
        argument: Argument,
        conclusions: impl IntoIterator<Item = (NodeId, Verdict)>,
        grounds: impl FnOnce(&mut Grounds),
    ) -> Outcome {
        let Voice { guard, repeats, .. } = self.voice;
        let is_sure = self.is_true(guard);
        let is_new = |notes: &Notes, (node, verdict): (NodeId, Verdict)| {
            let after = verdict.on(notes.values(node));
            let is_pending = |it: &Conclusion| it.node == node && it.verdict == verdict;
            let is_said =
                || notes.offered.contains(&(node, verdict)) || notes.pending.iter().any(is_pending);
            let is_creeping =
                || !after.is_narrow() && notes.history(node).nth(MOST_WIDE_EVENTS).is_some();
            after != notes.values(node)
                && (after.is_empty() || is_sure && !(repeats && is_said() || is_creeping()))
        };
        let mut conclusions = conclusions.into_iter();
        let Some(first) = conclusions.find(|&it| is_new(self, it)) else { return Ok(()) };
        let inference = self.record(argument, |it| {
            grounds(it);
            it.whole(if is_sure { guard.node() } else { first.0 });
        });
        if !is_sure {
            let (node, verdict) = holds(!guard);
            return self.draw(Conclusion { node, verdict, inference }).and(Err(Halt::Refuted));
        }
        for (node, verdict) in [first].into_iter().chain(conclusions) {
            if is_new(self, (node, verdict)) {
                self.draw(Conclusion { node, verdict, inference })?;
            }
        }
        Ok(())
    }

    /// Says that the grounds cannot all hold.
    pub fn fail(&mut self, argument: Argument, grounds: impl FnOnce(&mut Grounds)) -> Outcome {
        self.infer(argument, [holds(Condition::FALSE)], grounds)
    }

    /// Takes something as known, with no reason.
    pub fn write(&mut self, node: NodeId, verdict: Verdict) -> Outcome {
        self.voice = Voice::PLAIN;
        let inference = self.record(Argument::Plain, |_| {});
        self.apply(Conclusion { node, verdict, inference }, false)
    }

    pub fn apply(&mut self, conclusion: Conclusion, is_silent: bool) -> Outcome {
        let (at, after) = (conclusion.node.index(), self.after(conclusion));
        if after.is_empty() {
            return Err(Halt::Conflict(conclusion));
        } else if after != self.values[at] {
            let previous = std::mem::replace(&mut self.latest[at], self.events.len() as u32);
            self.events.push(Event { conclusion, before: self.values[at], previous, is_silent });
            self.set(at, after);
        }
        Ok(())
    }

    pub fn apply_pending(&mut self) -> Outcome {
        let mut pending = std::mem::take(&mut self.pending);
        let outcome = pending.drain(..).try_for_each(|conclusion| self.apply(conclusion, false));
        self.pending = pending;
        outcome
    }

    pub fn now(&self) -> Moment {
        let (inferences, premises) = (self.inferences.len(), self.premises.len());
        Moment { events: self.events.len() as u32, inferences, premises }
    }

    /// Nothing was pending then.
    pub fn return_to(&mut self, moment: Moment) {
        while self.events.len() > moment.events as usize
            && let Some(event) = self.events.pop()
        {
            self.latest[event.conclusion.node.index()] = event.previous;
            self.set(event.conclusion.node.index(), event.before);
        }
        self.inferences.truncate(moment.inferences);
        self.premises.truncate(moment.premises);
        self.pending.clear();
    }

    fn set(&mut self, at: usize, values: Values) {
        (self.values[at], self.truths[at]) = (values, values.fixed().map(|value| value != 0));
    }

    fn record(&mut self, argument: Argument, grounds: impl FnOnce(&mut Grounds)) -> u32 {
        let (start, premises) = (self.premises.len(), std::mem::take(&mut self.premises));
        let mut taker = Grounds { notes: self, premises };
        grounds(&mut taker);
        self.premises = taker.premises;
        let (Voice { rule, grade, .. }, time) = (self.voice, self.events.len() as u32);
        let premises = start..self.premises.len();
        self.inferences.push(Inference { argument, rule, grade, premises, time });
        self.inferences.len() as u32 - 1
    }

    fn draw(&mut self, conclusion: Conclusion) -> Outcome {
        let size = self.after(conclusion).size();
        let is_silent =
            size > 1 && self.inferences[conclusion.inference as usize].argument.is_bookkeeping();
        if self.is_entry[conclusion.node.index()] && size > 0 && !is_silent {
            self.pending.push(conclusion);
            return Ok(());
        }
        self.apply(conclusion, is_silent)
    }
}

impl Grounds<'_> {
    pub fn lacks(&mut self, node: NodeId, low: i64, high: i64) {
        if self.notes.latest[node.index()] != NO_EVENT {
            self.premises.push(Premise { node, low, high });
        }
    }

    pub fn whole(&mut self, node: NodeId) {
        self.lacks(node, i64::MIN, i64::MAX);
    }

    pub fn wholes(&mut self, nodes: impl IntoIterator<Item = NodeId>) {
        nodes.into_iter().for_each(|node| self.whole(node));
    }

    pub fn conditions(&mut self, conditions: impl IntoIterator<Item = Condition>) {
        self.wholes(conditions.into_iter().map(Condition::node));
    }

    /// Its least value if `sign` is positive, and otherwise its greatest.
    pub fn bound(&mut self, node: NodeId, sign: i128) {
        let Values { min, max, .. } = self.values(node);
        match sign > 0 {
            true => self.lacks(node, i64::MIN, min.saturating_sub(1)),
            false => self.lacks(node, max.saturating_add(1), i64::MAX),
        }
    }
}

impl Deref for Grounds<'_> {
    type Target = Notes;

    fn deref(&self) -> &Notes {
        self.notes
    }
}
