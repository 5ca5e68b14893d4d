//! The steps by which a person could reach the solution, in terms of entries.
//!
//! `deduce` finds nearly all of them. Where it knows no way on, `explain` asks the engine.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::claims::Stated;
use super::deduce::{
    self, Argument, Deduction, Fact, Halt, Link, Outcome, Position, Reasoner, Values,
};
use super::entries::{Code, Entries, Entry, Known, cells_of};
use super::explain::Explainer;
use super::forced::explore;
use super::oracle::Oracle;
use super::{Context, disagreement, stopped};
use crate::board::Cell;
use crate::diagnostic::{Diagnostic, Result};
use crate::lower::Instances;
use crate::model::{Assignment, Difficulty, Model, Node, Pattern};
use crate::value::{Clue, Condition, Given, NodeId, Value};

pub struct Deductions {
    pub entries: Arc<Entries>,
    /// In the order in which they became known.
    pub known: Vec<Known>,
    /// A solution, and whether it is the only one that has the known entries.
    pub solution: (Assignment, bool),
    pub(super) reasoner: Reasoner,
    context: Context,
    model: Arc<Model>,
    entries_at: FxHashMap<NodeId, Vec<usize>>,
    /// By entry: whether it is forced, and not yet known.
    pub(super) is_open: Vec<bool>,
    /// The entries that a clue states outright.
    printed: FxHashMap<usize, (Clue, Code)>,
    /// Made when it is first needed.
    explainer: Option<Explainer>,
}

/// What is known of one entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Note {
    Is(Known),
    /// The values of its node that are left, of all that its type allows or that it had before the step.
    Among {
        entry: usize,
        left: Values,
        all: Values,
    },
}

#[derive(Debug)]
pub struct Step {
    pub follows: Vec<Note>,
    /// If there is one, the links lead from it to a contradiction.
    pub supposed: Option<Note>,
    /// A rule past the model's instances stands for the objective having its best value.
    pub links: Vec<Link<Note>>,
    /// All that it rests on, besides the rules.
    pub premises: Vec<Note>,
    /// The clues that state some of those.
    pub printed: Vec<Clue>,
    pub technique: Option<String>,
    pub difficulty: Difficulty,
    /// Whether every easier argument was tried first.
    pub is_simplest: bool,
}

impl Note {
    pub fn entry(self) -> usize {
        let (Note::Is((entry, _)) | Note::Among { entry, .. }) = self;
        entry
    }

    pub fn known(self) -> Option<Known> {
        if let Note::Is(known) = self { Some(known) } else { None }
    }

    /// The code of an entry that has one node.
    pub fn code(value: i64) -> Code {
        [value, 1, 1]
    }
}

impl Deductions {
    /// `None` if no solution has the entries of the unfinished answer. The model names its instances.
    /// If the `only` solution is known already, it is not searched for.
    pub fn start(
        context: &Context,
        model: &Arc<Model>,
        givens: &[Given],
        answer: Option<&Stated>,
        only: Option<&[Value]>,
    ) -> Result<Option<Deductions>> {
        let mut plain = Oracle::new(context, model, Instances::InForce)?;
        let entries = Arc::clone(&plain.entries);
        let stated = answer.map(|answer| answer.statement(&entries)).unwrap_or_default();
        // The optimum is found first, since the answer may have ruled it out.
        if !stated.misfits.is_empty() || (model.objective.is_some() && plain.solve()?.is_none()) {
            return Ok(None);
        }
        plain.fix(&stated.known);
        only.into_iter().for_each(|only| plain.fix(&entries.stated(model, only, false).known));
        let mut found = None;
        explore(&mut plain, 2, &mut found)?;
        let Some(found) = found else { return Ok(None) };
        let solution = (found.first, found.second.is_none());
        let deductions =
            Deductions::new((context, u64::MAX), (model, entries), givens, solution, &stated.known);
        let mut deductions = deductions.map_err(failure)?;
        deductions.is_open.iter_mut().zip(found.values).for_each(|it| *it.0 &= it.1.len() == 1);
        Ok(Some(deductions))
    }

    /// It takes every entry as forced.
    pub(super) fn new(
        (context, effort): (&Context, u64),
        (model, entries): (&Arc<Model>, Arc<Entries>),
        givens: &[Given],
        solution: (Assignment, bool),
        stated: &[Known],
    ) -> Outcome<Deductions> {
        let nodes = |entry: &Entry| entry.variables(model);
        let mut entries_at = FxHashMap::<NodeId, Vec<usize>>::default();
        for (position, entry) in entries.iter().enumerate() {
            nodes(entry).for_each(|node| entries_at.entry(node).or_default().push(position));
        }
        let printed = printed_entries(model, &entries, &entries_at, givens);
        let mut is_open = Vec::from_iter(entries.iter().map(|entry| nodes(entry).next().is_some()));
        let mut written =
            Vec::from_iter(printed.keys().copied().chain(stated.iter().map(|it| it.0)));
        written.sort_unstable();
        let written = Vec::from_iter(written.into_iter().flat_map(|entry| nodes(&entries[entry])));
        written.iter().flat_map(|node| &entries_at[node]).for_each(|&entry| is_open[entry] = false);
        let cell = |entry: &Entry| entry.cells(model).filter(|[a, b]| a == b).map(|[a, _]| a);
        let simple = entries.iter().filter(|entry| entry.is_simple());
        let simple = simple.filter_map(|entry| Some((nodes(entry).next()?, cell(entry)))).collect();
        let position = Position {
            model,
            solution: &solution.0,
            is_unique: solution.1,
            entries: simple,
            written,
        };
        let reasoner = Reasoner::new(position, context.stop().clone(), effort)?;
        let mut known = entries.read(&solution.0);
        known.retain(|known| !is_open[known.0]);
        let (context, model) = (context.clone(), Arc::clone(model));
        Ok(Deductions {
            entries,
            known,
            solution,
            reasoner,
            context,
            model,
            entries_at,
            is_open,
            printed,
            explainer: None,
        })
    }

    /// The next step, or `None` if nothing more is forced.
    pub fn step(&mut self) -> Result<Option<Step>> {
        self.context.poll()?;
        if !self.is_open.contains(&true) {
            return Ok(None);
        }
        let mut step = match self.reasoner.step().map_err(failure)? {
            Some(deduction) => self.in_entries(deduction)?,
            None => self.by_search()?,
        };
        let printed = step.premises.iter().filter_map(|it| self.printed.get(&it.entry()));
        step.printed.extend(printed.map(|(clue, _)| clue));
        for known in step.follows.iter().filter_map(|note| note.known()) {
            self.is_open[known.0] = false;
            self.known.push(known);
        }
        Ok(Some(step))
    }

    /// The entry that has this node.
    pub fn entry_at(&self, node: NodeId) -> Option<usize> {
        self.entries_at.get(&node).map(|entries| entries[0])
    }

    /// The candidates of an entry as they stand, if it has some but not all, and more than one.
    pub fn marks(&self, entry: usize) -> Option<Note> {
        let node = self.entries[entry].nodes()[0];
        let (left, all) = (self.reasoner.values(node), self.reasoner.initial(node));
        let is_marked = self.entries[entry].is_simple() && left != all && left.fixed().is_none();
        is_marked.then_some(Note::Among { entry, left, all })
    }

    fn in_entries(&self, deduction: Deduction) -> Result<Step> {
        let Deduction { left, before, supposed, links, grade, is_simplest } = deduction;
        // The solution has passed the checker, so it can vouch for every step.
        if !left.iter().all(|&(node, values)| values.contains(self.solution.0.of(node))) {
            return Err(disagreement());
        }
        let mut premises = Vec::new();
        let narrowed =
            before.iter().copied().zip(&left).filter(|it| it.1.1.fixed().is_none()).map(|it| it.0);
        for fact in links.iter().flat_map(|link| link.given.iter().copied()).chain(narrowed) {
            deduce::add(&mut premises, fact);
        }
        premises.retain(|&(node, values)| values != self.reasoner.initial(node));
        let first = |facts: &[Fact]| {
            let mut notes =
                Vec::from_iter(facts.iter().filter_map(|&fact| self.notes(fact).next()));
            notes.dedup();
            notes
        };
        let link = |link: &Link| Link {
            rules: link.rules.clone(),
            given: first(&link.given),
            argument: link.argument.clone(),
            follows: link.follows.iter().flat_map(|&fact| self.notes(fact)).collect(),
            grade: link.grade,
        };
        let mut follows = Vec::from_iter(left.into_iter().flat_map(|fact| self.notes(fact)));
        follows.sort_by_key(|note| note.entry());
        for note in &mut follows {
            if let Note::Among { entry, all, .. } = note {
                let node = self.entries[*entry].nodes()[0];
                *all = before.iter().find(|fact| fact.0 == node).map_or(*all, |fact| fact.1);
            }
        }
        Ok(Step {
            follows,
            supposed: supposed.and_then(|fact| self.notes(fact).next()),
            technique: self.technique(&links).filter(|_| supposed.is_none()),
            links: links.iter().map(link).collect(),
            premises: first(&premises),
            printed: Vec::new(),
            difficulty: grade,
            is_simplest,
        })
    }

    /// A fact about a node, for each entry that has it.
    fn notes(&self, (node, left): Fact) -> impl Iterator<Item = Note> {
        self.entries_at[&node].iter().map(move |&entry| match left.fixed() {
            _ if !self.entries[entry].is_simple() => {
                Note::Is((entry, self.entries[entry].code(&self.solution.0)))
            }
            Some(value) => Note::Is((entry, Note::code(value))),
            None => Note::Among { entry, left, all: self.reasoner.initial(node) },
        })
    }

    /// What the rules call the argument of some links.
    fn technique(&self, links: &[Link]) -> Option<String> {
        let is_lemma =
            |rule: &&usize| self.model.lemmas.binary_search_by_key(*rule, |it| it.instance).is_ok();
        let single = match &links.last()?.argument {
            _ if let Some(&rule) = links.iter().flat_map(|link| &link.rules).find(is_lemma) => {
                return Some(self.model.instances[rule].label.clone());
            }
            _ if let Some(Argument::Confined(it)) = links
                .iter()
                .map(|link| &link.argument)
                .find(|it| matches!(it, Argument::Confined(_))) =>
            {
                return it.name.clone();
            }
            Argument::LastPlace(..) => Pattern::FewPlaces,
            Argument::LastValue | Argument::Taken
                if links.iter().any(|it| it.argument == Argument::Taken) =>
            {
                Pattern::FewValues
            }
            _ => return None,
        };
        self.model.techniques.iter().find(|it| it.is_single() && it.pattern == single)?.name.clone()
    }

    fn by_search(&mut self) -> Result<Step> {
        let explainer = match &mut self.explainer {
            Some(explainer) => explainer,
            slot => slot.insert(Explainer::new(&self.context, &self.model, &self.solution.0)?),
        };
        let mut open = Vec::from_iter((0..self.entries.len()).filter(|&entry| self.is_open[entry]));
        open.sort_by_key(|&entry| self.reasoner.values(self.entries[entry].nodes()[0]).size());
        let (entry, rules, premises) = explainer.reason(&open, &self.known)?;
        let nodes =
            self.entries[entry].nodes().into_iter().filter(|it| self.entries_at.contains_key(it));
        let mut follows = Vec::new();
        for node in nodes {
            self.reasoner.write(node).map_err(failure)?;
            follows.extend(self.notes((node, self.reasoner.values(node))));
        }
        follows.dedup();
        let (premises, grade) =
            (Vec::from_iter(premises.into_iter().map(Note::Is)), Difficulty::Fiendish);
        let (given, argument) = (premises.clone(), Argument::Search);
        let links = vec![Link { rules, given, argument, follows: follows.clone(), grade }];
        let (supposed, printed, technique) = Default::default();
        Ok(Step {
            follows,
            supposed,
            links,
            premises,
            printed,
            technique,
            difficulty: grade,
            is_simplest: true,
        })
    }
}

/// The reasoner starts from part of a solution, so a conflict is a fault of ours.
pub(super) fn failure(halt: Halt) -> Diagnostic {
    if let Halt::Stopped | Halt::OutOfEffort = halt { stopped() } else { disagreement() }
}

/// The entries that a rule simply gives a value, where a clue stands. Nobody deduces those.
pub(super) fn printed_entries(
    model: &Model,
    entries: &Entries,
    entries_at: &FxHashMap<NodeId, Vec<usize>>,
    givens: &[Given],
) -> FxHashMap<usize, (Clue, Code)> {
    // A corner and a cell with the same numbers are equal.
    let place = |cells: [Cell; 2]| (cells, cells[0].board.is_corners());
    let mut clues = FxHashMap::<_, Vec<Clue>>::default();
    for (given, table) in (0..).zip(givens).filter(|it| it.1.admits_blank) {
        let table = table.value.as_collection().into_iter().flat_map(|table| table.entries());
        for (entry, (key, _)) in (0..).zip(table).filter(|it| !it.1.1.is_blank()) {
            cells_of(&key)
                .into_iter()
                .for_each(|it| clues.entry(place(it)).or_default().push(Clue { given, entry }));
        }
    }
    let settled = |condition: Condition| match *model.node(condition.node()) {
        Node::UnknownBool(_) => Some((condition.node(), i64::from(!condition.is_negated()))),
        Node::Equals(term, value) if !condition.is_negated() => Some((term.node(), value)),
        Node::Equals(term, value) | Node::AtMost(term, value) => {
            let (min, max) = model.bounds[term.node().index()];
            let is_least = (value == min) != condition.is_negated();
            (max.abs_diff(min) == 1).then_some((term.node(), if is_least { min } else { max }))
        }
        _ => None,
    };
    let rules =
        model.constraints.iter().filter_map(|it| Some((it.condition, Some(it.instance? as usize))));
    let mut printed = FxHashMap::default();
    for (condition, instance) in deduce::conjuncts(model, rules) {
        let bound = instance.map_or(&[][..], |instance| &model.instances[instance].clues);
        let Some((node, value)) = settled(condition) else { continue };
        for &entry in entries_at.get(&node).into_iter().flatten() {
            let here = entries[entry].cells(model).and_then(|cells| clues.get(&place(cells)));
            let clue = here.into_iter().flatten().find(|it| bound.is_empty() || bound.contains(it));
            let clue = clue.filter(|_| entries[entry].is_simple());
            printed.extend(clue.map(|&clue| (entry, (clue, [value, 1, 1]))));
        }
    }
    printed
}
