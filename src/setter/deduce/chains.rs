//! Supposing something, and following it to a contradiction.

use super::Reasoner;
use super::argument::Argument;
use super::notes::{Halt, Outcome, Verdict};
use super::proof::Link;
use crate::model::Difficulty;
use crate::value::NodeId;

/// By grade, the greatest [`weight`] of a chain.
const HEAVIEST: [usize; 4] = [0, 3, 12, 400];
/// Each candidate of an entry is supposed if it has no more than this.
pub const MOST_CANDIDATES: u64 = 9;

#[derive(Clone, Copy)]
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
    /// The weight of the heaviest chain so far. No lead may be heavier.
    pub heaviest: usize,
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

/// How much a person must keep in mind. Candidates weigh more than marks that can be pictured.
fn weight(links: &[Link]) -> usize {
    let of_link = |link: &Link| match link.argument {
        _ if link.follows.is_empty() => 0,
        Argument::Taken | Argument::LastPlace(..) => 2,
        _ => 1 + usize::from(link.grade > Difficulty::Easy),
    };
    links.iter().map(of_link).sum()
}

impl Reasoner {
    pub(super) fn seek_chain(&mut self, grade: Difficulty) -> Outcome<Sought> {
        let mut most = HEAVIEST[grade as usize];
        match self.leads.grade {
            Some(theirs) if grade < theirs => return Ok(Sought::Nothing),
            Some(_) => {
                while let Some(lead) = self.leads.suppositions.pop() {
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
        for supposed in self.suppositions() {
            if let Some(chain) = self.refute(supposed, grade, most)? {
                most = most.min(chain.weight.max(self.leads.heaviest));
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
        self.leads.heaviest = self.leads.heaviest.max(best.weight);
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
        if values.fixed().is_some() || !values.contains(supposed.value) {
            return Ok(None);
        }
        let links = match self.follow(supposed, grade, most) {
            Ok(()) => Ok(None),
            Err(Halt::Conflict(conflict)) => {
                Ok(Some(self.notes.refutation(start.events, conflict)))
            }
            Err(halt) => Err(halt),
        };
        self.notes.return_to(start);
        self.network.rewind(&self.notes, grade == Difficulty::Easy);
        let chain = links?.map(|links| Chain { supposed, weight: weight(&links), links });
        self.network.spend(chain.as_ref().map_or(1, |chain| 20 * chain.links.len() as u64))?;
        Ok(chain.filter(|chain| chain.weight <= most && chain.grade() <= grade))
    }

    /// Takes all the next steps at once, for so many rounds, so that the first contradiction is near.
    fn follow(&mut self, supposed: Supposition, grade: Difficulty, mut rounds: usize) -> Outcome {
        let Reasoner { notes, network, .. } = self;
        notes.write(supposed.node, supposed.verdict())?;
        loop {
            network.propagate(notes)?;
            if notes.pending.is_empty() {
                if grade == Difficulty::Easy || !network.try_harder(notes)? {
                    return Ok(());
                }
            } else if rounds == 0 {
                return Ok(());
            } else {
                rounds -= 1;
                notes.apply_pending()?;
            }
        }
    }
}
