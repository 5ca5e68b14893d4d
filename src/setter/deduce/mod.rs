//! Solving as a person does: with pencil marks, by the easiest argument that works.
//!
//! It reasons on the model itself, and not on the engine's encoding of it, so that every inference has
//! words and a grade. It is sound, and far from complete.
//!
//! | File | Holds |
//! | --- | --- |
//! | `values`, `notes`, `argument` | What each node may still be, and why |
//! | `network`, `build` | The units that reason about the nodes, and their queues |
//! | `basic`, `tally`, `numbers`, `lines` | Units for logic and arithmetic, counts, numbers, and runs |
//! | `graph`, `graphs`, `regions`, `growth`, `rectangles` | Units for lines, connected sets and regions |
//! | `cases`, `patterns`, `chains` | What is tried when the units have no more to say |
//! | `choose`, `proof` | The next step, and its reasons in order |

mod argument;
mod basic;
mod build;
mod cases;
mod chains;
mod choose;
mod graph;
mod graphs;
mod growth;
mod lines;
mod network;
mod notes;
mod numbers;
mod patterns;
mod proof;
mod rectangles;
mod regions;
mod tally;
mod values;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use argument::{Argument, Confinement};
pub use build::conjuncts;
pub use notes::{Halt, Outcome};
pub use proof::{Fact, Link, add};
pub use values::Values;

use crate::board::Cell;
use crate::engine::Stop;
use crate::model::{Assignment, Difficulty, Lemma, Model, Pattern, Technique};
use crate::value::NodeId;
use build::{Built, Root};
use chains::{Chain, Leads, Sought};
use choose::Offer;
use network::Network;
use notes::{Notes, Verdict, Voice, holds};
use patterns::Demands;

/// The patterns that are looked for even if the rules do not name them.
const USUAL_TECHNIQUES: [(Pattern, usize, Difficulty); 6] = [
    (Pattern::Overlap, 1, Difficulty::Medium),
    (Pattern::FewValues, 2, Difficulty::Medium),
    (Pattern::FewPlaces, 2, Difficulty::Medium),
    (Pattern::Overlap, 2, Difficulty::Hard),
    (Pattern::FewValues, 3, Difficulty::Hard),
    (Pattern::FewPlaces, 3, Difficulty::Hard),
];

pub struct Reasoner {
    model: Arc<Model>,
    notes: Notes,
    network: Network,
    built: Built,
    /// The nodes of the entries.
    entries: Vec<NodeId>,
    solution: Assignment,
    /// In the order in which they are tried.
    techniques: Vec<Technique>,
    /// By grade, the conditions of the lemmas that have not been called on yet.
    lemmas: [Vec<Root>; 4],
    offers: Vec<Offer>,
    leads: Leads,
    /// The highest grade of argument that has been needed, and how often.
    pub hardest: (Difficulty, usize),
}

/// Where a reasoner starts.
pub struct Position<'a> {
    pub model: &'a Arc<Model>,
    /// A best one, which has what is `written`.
    pub solution: &'a Assignment,
    /// Whether it is the only one. If not, lemmas cannot be checked, and are not used.
    pub is_unique: bool,
    /// Their nodes, each with its cell if it lies in one.
    pub entries: Vec<(NodeId, Option<Cell>)>,
    /// The nodes that have their values in the solution already.
    pub written: Vec<NodeId>,
}

pub struct Deduction {
    /// What each entry that it narrows had, and what it has left.
    pub before: Vec<Fact>,
    pub left: Vec<Fact>,
    /// If it starts from a supposition, its links lead to a contradiction.
    pub supposed: Option<Fact>,
    pub links: Vec<Link>,
    pub grade: Difficulty,
    /// Whether every easier argument was tried first.
    pub is_simplest: bool,
}

/// What the harder arguments came to.
enum Found {
    Inferences,
    /// With whether none is lighter.
    Chain(Chain, bool),
}

impl Reasoner {
    /// It gives up after so much `effort`, in units of about a tenth of a microsecond.
    pub fn new(position: Position, stop: Stop, effort: u64) -> Outcome<Reasoner> {
        let Position { model, solution, is_unique, entries, written } = position;
        let mut notes = Notes::new(model, solution.clone());
        let cells: FxHashMap<_, _> = entries.iter().filter_map(|it| Some((it.0, it.1?))).collect();
        let mut entries = Vec::from_iter(entries.into_iter().map(|entry| entry.0));
        entries.retain(|node| !std::mem::replace(&mut notes.is_entry[node.index()], true));
        let rules =
            model.constraints.iter().map(|it| (it.condition, it.instance.map(|it| it as usize)));
        let (roots, lemmas) = (conjuncts(model, rules), lemmas(model, solution, is_unique));
        let goal = model.objective.map(|objective| objective.term.node());
        let others = lemmas.iter().flatten().map(|root| root.0.node()).chain(goal);
        let mut network = Network::new(model.nodes.len(), stop, effort);
        let built = build::post(&mut network, (model, &mut notes), &roots, others, &cells);
        let (techniques, offers, leads) = (techniques(model), Vec::new(), Leads::default());
        let (model, solution, hardest) =
            (Arc::clone(model), solution.clone(), (Difficulty::Easy, 0));
        let mut reasoner = Reasoner {
            model,
            notes,
            network,
            built,
            entries,
            solution,
            techniques,
            lemmas,
            offers,
            leads,
            hardest,
        };
        written.into_iter().try_for_each(|node| reasoner.write(node))?;
        reasoner.demand(&roots, Difficulty::Easy)?;
        if let Some(objective) = reasoner.model.objective {
            let best = reasoner.solution.value(objective.term);
            let (min, max) =
                if objective.is_maximized { (best, i64::MAX) } else { (i64::MIN, best) };
            reasoner.notes.voice =
                Voice { rule: Some(reasoner.model.instances.len()), ..Voice::PLAIN };
            reasoner.notes.infer(
                Argument::Plain,
                [(objective.term.node(), Verdict::within(min, max))],
                |_| {},
            )?;
        }
        let easy = std::mem::take(&mut reasoner.lemmas[Difficulty::Easy as usize]);
        reasoner.demand(&easy, Difficulty::Easy)?;
        Ok(reasoner)
    }

    /// Takes a node's value in the solution as written down.
    pub fn write(&mut self, node: NodeId) -> Outcome {
        self.notes.is_entry[node.index()] = true;
        self.notes.write(node, Verdict::only(self.solution.of(node)))
    }

    pub fn values(&self, node: NodeId) -> Values {
        self.notes.values(node)
    }

    /// What the node's type allows.
    pub fn initial(&self, node: NodeId) -> Values {
        self.notes.initial[node.index()]
    }

    /// Takes the next step, unless no argument that it knows leads on.
    pub fn step(&mut self) -> Outcome<Option<Deduction>> {
        let earlier = self.hardest.0;
        let mut deduction = loop {
            self.gather_offers()?;
            let taken = self.take_offers();
            if !taken.is_empty() {
                let (links, mut before, mut left) =
                    (self.notes.proof(&taken), Vec::new(), Vec::new());
                taken.iter().for_each(|it| add(&mut before, (it.node, self.values(it.node))));
                for conclusion in taken {
                    self.notes.apply(conclusion, false)?;
                    add(&mut left, (conclusion.node, self.values(conclusion.node)));
                }
                let grade =
                    links.iter().map(|link| link.grade).fold(Difficulty::Easy, Difficulty::max);
                break Deduction { before, left, supposed: None, links, grade, is_simplest: true };
            }
            match self.try_harder(Difficulty::Fiendish)? {
                None => return Ok(None),
                Some(Found::Inferences) => {}
                Some(Found::Chain(chain, is_simplest)) => {
                    break self.conclude(chain, is_simplest)?;
                }
            }
        };
        if self.hardest.0 > earlier {
            deduction.grade = self.hardest.0;
        }
        Ok(Some(deduction))
    }

    /// Takes all the steps up to a grade, with no thought for their order, and counts the rounds.
    pub fn run(&mut self, ceiling: Difficulty) -> Outcome<usize> {
        let mut rounds = 0;
        loop {
            self.network.propagate(&mut self.notes)?;
            if !self.notes.pending.is_empty() {
                self.notes.apply_pending()?;
                rounds += 1;
                continue;
            }
            match self.try_harder(ceiling)? {
                None => return Ok(rounds),
                Some(Found::Inferences) => {}
                Some(Found::Chain(chain, _)) => _ = self.conclude(chain, false)?,
            }
        }
    }

    /// The easiest of the arguments that are not tried as a matter of course.
    fn try_harder(&mut self, ceiling: Difficulty) -> Outcome<Option<Found>> {
        if self.entries.iter().all(|&node| self.values(node).fixed().is_some()) {
            return Ok(None);
        }
        for grade in Difficulty::ALL.into_iter().filter(|&grade| grade <= ceiling) {
            let found = match self.try_rules(grade)? {
                true => Found::Inferences,
                false => match self.seek_chain(grade)? {
                    Sought::Found(chain, is_simplest) => Found::Chain(chain, is_simplest),
                    Sought::LeadsSpent => return Ok(Some(Found::Inferences)),
                    Sought::Nothing => continue,
                },
            };
            let (hardest, times) = self.hardest;
            self.hardest = if grade > hardest {
                (grade, 1)
            } else {
                (hardest, times + usize::from(grade == hardest))
            };
            return Ok(Some(found));
        }
        Ok(None)
    }

    /// Tries the arguments of one grade that suppose nothing, and says whether one led anywhere.
    fn try_rules(&mut self, grade: Difficulty) -> Outcome<bool> {
        let lemmas = std::mem::take(&mut self.lemmas[grade as usize]);
        self.demand(&lemmas, grade)?;
        let Reasoner { model, notes, network, built, techniques, .. } = self;
        if !lemmas.is_empty() || (grade == Difficulty::Medium && network.try_harder(notes)?) {
            return Ok(true);
        }
        let said = notes.inferences.len();
        notes.voice = Voice { grade, ..Voice::PLAIN };
        let mut techniques = techniques.iter().filter(|it| it.grade == grade).peekable();
        if techniques.peek().is_some() {
            let demands = Demands::new(model, notes, &built.tallies);
            for technique in techniques {
                if demands.apply(technique, notes, network)? {
                    return Ok(true);
                }
            }
        }
        for cases in built.cases.iter_mut().filter(|_| grade == Difficulty::Easy) {
            cases.narrow_alone(model, notes, network)?;
        }
        if notes.inferences.len() > said {
            return Ok(true);
        }
        let promising =
            built.cases.iter_mut().filter_map(|it| Some((it.promise(notes, grade)?, it)));
        let mut promising = Vec::from_iter(promising);
        promising.sort_by_key(|it| it.0);
        for (fillings, cases) in promising {
            cases.narrow(model, notes, network, fillings)?;
            if notes.inferences.len() > said {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn demand(&mut self, roots: &[Root], grade: Difficulty) -> Outcome {
        roots.iter().try_for_each(|&(condition, rule)| {
            self.notes.voice = Voice { rule, grade, ..Voice::PLAIN };
            self.notes.infer(Argument::Plain, [holds(condition)], |_| {})
        })
    }

    fn conclude(&mut self, chain: Chain, is_simplest: bool) -> Outcome<Deduction> {
        let (grade, Chain { supposed, mut links, .. }) = (chain.grade(), chain);
        let (node, verdict) = (supposed.node, supposed.opposite().verdict());
        let (initial, before) = (self.initial(node), self.values(node));
        self.notes.write(node, verdict)?;
        let left = vec![(node, self.values(node))];
        if left[0].1.fixed().is_some() && verdict.on(initial) != left[0].1 {
            let (given, follows) = (vec![(node, before)], left.clone());
            links.push(Link { given, follows, ..Link::new(Argument::LastValue) });
        }
        let supposed = supposed.verdict().on(if initial.is_narrow() { initial } else { before });
        Ok(Deduction {
            before: vec![(node, before)],
            left,
            supposed: Some((node, supposed)),
            links,
            grade,
            is_simplest,
        })
    }
}

/// By grade, the conditions of the lemmas that hold. A statement with any instance that fails in the
/// one solution is wrong for these rules, and is left out whole.
fn lemmas(model: &Model, solution: &Assignment, is_unique: bool) -> [Vec<Root>; 4] {
    let fails =
        |lemma: &&Lemma| !is_unique || !lemma.conditions.iter().all(|&it| solution.holds(it));
    let wrong: FxHashSet<usize> =
        model.lemmas.iter().filter(fails).map(|it| it.statement).collect();
    Difficulty::ALL.map(|grade| {
        let right =
            model.lemmas.iter().filter(|it| it.grade == grade && !wrong.contains(&it.statement));
        conjuncts(
            model,
            right.flat_map(|lemma| lemma.conditions.iter().map(|&it| (it, Some(lemma.instance)))),
        )
    })
}

/// Those that the rules name, and the usual ones that those do not replace. The units see to singles.
fn techniques(model: &Model) -> Vec<Technique> {
    let mut techniques =
        Vec::from_iter(model.techniques.iter().filter(|it| !it.is_single()).cloned());
    for (pattern, size, grade) in USUAL_TECHNIQUES {
        let replaces = |it: &Technique| {
            (it.pattern, it.size) == (pattern, size) && it.from.is_none() && it.to.is_none()
        };
        if !techniques.iter().any(replaces) {
            // What a name leaves out is no easier than what it takes in.
            let alike = techniques.iter().filter(|it| (it.pattern, it.size) == (pattern, size));
            let grade = alike.map(|it| it.grade).fold(grade, Difficulty::max);
            techniques.push(Technique { name: None, grade, pattern, size, from: None, to: None });
        }
    }
    techniques.sort_by_key(|technique| technique.size);
    techniques
}
