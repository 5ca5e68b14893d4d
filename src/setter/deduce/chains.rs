//! Supposing something, and following it to a contradiction.

use rustc_hash::FxHashSet;

use super::Reasoner;
use super::argument::Argument;
use super::notes::{Halt, Outcome, Verdict};
use super::proof::Link;
use crate::model::Difficulty;
use crate::value::NodeId;

/// By grade, the greatest [`weight`] of a chain.
const HEAVIEST: [usize; 4] = [0, 6, 24, 800];
/// A lead may be this much heavier than the best chain of its search.
const LEEWAY: usize = 8;
/// Each candidate of an entry is supposed if it has no more than this.
pub const MOST_CANDIDATES: u64 = 9;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Supposition {
    pub node: NodeId,
    pub value: i64,
    /// Whether the node is supposed to have the value, or not to.
    pub holds: bool,
}

pub struct Chain {
    pub supposed: Supposition,
    /// The last is a contradiction.
    pub links: Vec<Link>,
    pub weight: usize,
}

/// The other suppositions that failed in the latest search, which saves a search for each.
#[derive(Default)]
pub struct Leads {
    /// The best comes last.
    suppositions: Vec<Supposition>,
    grade: Option<Difficulty>,
    /// The greatest weight that a lead has been allowed.
    heaviest: usize,
    /// The suppositions that an earlier one of this search led to, with no contradiction.
    harmless: FxHashSet<Supposition>,
}

pub enum Sought {
    /// With whether none is lighter.
    Found(Chain, bool),
    Nothing,
    /// The leads have run out, so the easier grades are worth searching again.
    LeadsSpent,
}

impl Supposition {
    pub fn verdict(self) -> Verdict {
        if self.holds { Verdict::only(self.value) } else { Verdict::not(self.value) }
    }

    pub fn opposite(self) -> Supposition {
        Supposition { holds: !self.holds, ..self }
    }
}

impl Chain {
    pub fn grade(&self) -> Difficulty {
        let by_weight =
            Difficulty::ALL[HEAVIEST.partition_point(|&most| most < self.weight).min(3)];
        self.links.iter().map(|link| link.grade).fold(by_weight, Difficulty::max)
    }
}

/// How much a person must keep in mind. A plain move weighs 2. Candidates weigh more than marks that
/// can be pictured, and following a line weighs less.
fn weight(links: &[Link]) -> usize {
    let moves = links.iter().filter(|link| !link.follows.is_empty());
    moves.map(|link| weight_of(&link.argument, link.grade)).sum()
}

fn weight_of(argument: &Argument, grade: Difficulty) -> usize {
    match argument {
        Argument::Taken | Argument::LastPlace(..) => 4,
        Argument::Branch | Argument::GoesOn => 1,
        _ if grade > Difficulty::Easy => 4,
        _ => 2,
    }
}

impl Reasoner {
    pub(super) fn seek_chain(&mut self, grade: Difficulty) -> Outcome<Sought> {
        let mut most = HEAVIEST[grade as usize];
        match self.leads.grade {
            Some(theirs) if grade < theirs => return Ok(Sought::Nothing),
            Some(_) => {
                while let Some(lead) = self.leads.suppositions.pop() {
                    self.leads.harmless.clear();
                    if let Some(chain) = self.refute(lead, grade, most.min(self.leads.heaviest))? {
                        return Ok(Sought::Found(chain, false));
                    }
                }
                self.leads.grade = None;
                return Ok(Sought::LeadsSpent);
            }
            None => {}
        }
        let mut chains = Vec::new();
        self.leads.harmless.clear();
        for supposed in self.suppositions() {
            if let Some(chain) = self.refute(supposed, grade, most)? {
                most = most.min(self.leads.heaviest.max(chain.weight + LEEWAY));
                chains.push(chain);
            }
        }
        chains.retain(|chain| chain.weight <= most);
        chains.sort_by_cached_key(|Chain { supposed, links, weight }| {
            let left = supposed.opposite().verdict().on(self.notes.values(supposed.node));
            let size: usize = links.iter().map(|link| link.rules.len() + link.given.len()).sum();
            (*weight, left.size(), size)
        });
        self.leads.suppositions = chains.iter().skip(1).rev().map(|chain| chain.supposed).collect();
        self.leads.grade = (chains.len() > 1).then_some(grade);
        let Some(best) = chains.into_iter().next() else { return Ok(Sought::Nothing) };
        self.leads.heaviest = self.leads.heaviest.max(most);
        Ok(Sought::Found(best, true))
    }

    /// Those that differ from the solution, since no other can fail.
    fn suppositions(&self) -> Vec<Supposition> {
        let mut all = Vec::new();
        for &node in &self.entries {
            let (values, right) = (self.notes.values(node), self.solution.of(node));
            let mut wrong = match values.size() {
                ..=MOST_CANDIDATES => Vec::from_iter(values.iter()),
                _ => {
                    let partners = self.built.partners.get(&node).into_iter().flatten();
                    partners.filter_map(|&partner| self.notes.values(partner).fixed()).collect()
                }
            };
            wrong.sort_unstable();
            wrong.dedup();
            wrong.retain(|&value| value != right);
            all.extend(wrong.into_iter().map(|value| Supposition { node, value, holds: true }));
            all.extend((values.size() > 2).then_some(Supposition {
                node,
                value: right,
                holds: false,
            }));
        }
        all
    }

    /// A chain of no more than this weight from the supposition to a contradiction.
    fn refute(
        &mut self,
        supposed: Supposition,
        grade: Difficulty,
        most: usize,
    ) -> Outcome<Option<Chain>> {
        let (values, start) = (self.notes.values(supposed.node), self.notes.now());
        if values.fixed().is_some()
            || !values.contains(supposed.value)
            || self.leads.harmless.contains(&supposed)
        {
            return Ok(None);
        }
        let links = match self.follow(supposed, grade, most) {
            Ok(()) if self.notes.pending.is_empty() => {
                for event in &self.notes.events[start.events as usize..] {
                    let (node, after) = (event.conclusion.node, event.after());
                    let fixed = after.fixed().filter(|_| self.notes.is_entry[node.index()]);
                    self.leads.harmless.extend(fixed.map(|value| Supposition {
                        node,
                        value,
                        holds: true,
                    }));
                }
                Ok(None)
            }
            Ok(()) => Ok(None),
            Err(Halt::Conflict(conflict)) => {
                Ok(self.notes.refutation(start.events, conflict, most))
            }
            Err(halt) => Err(halt),
        };
        self.notes.return_to(start);
        self.network.rewind(&self.notes, grade == Difficulty::Easy);
        let chain = links?.map(|links| Chain { supposed, weight: weight(&links), links });
        self.network.spend(chain.as_ref().map_or(1, |chain| 20 * chain.links.len() as u64))?;
        Ok(chain.filter(|chain| chain.weight <= most && chain.grade() <= grade))
    }

    /// Takes all the next steps at once, round by round, so that the first contradiction is near.
    fn follow(&mut self, supposed: Supposition, grade: Difficulty, mut most: usize) -> Outcome {
        let Reasoner { notes, network, .. } = self;
        notes.write(supposed.node, supposed.verdict())?;
        loop {
            network.propagate(notes)?;
            let next = notes.pending.iter().map(|it| &notes.inferences[it.inference as usize]);
            match next.map(|it| weight_of(&it.argument, it.grade)).min() {
                None if grade > Difficulty::Easy && network.try_harder(notes)? => {}
                Some(lightest) if lightest <= most => {
                    most -= lightest;
                    notes.apply_pending()?;
                }
                _ => return Ok(()),
            }
        }
    }
}
