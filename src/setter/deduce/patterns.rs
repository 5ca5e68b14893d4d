//! Needs that use up limits.
//!
//! An entry needs one of its candidates, and has room for only one. A tally may need some, and may have
//! room for only some. If all that a few needs can use lies within a few limits, and those have no
//! more room than is needed, their other candidates go. Subsets and fish in Sudoku are cases of this.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::argument::{Argument, Confinement};
use super::network::Network;
use super::notes::{Grounds, Notes, Outcome, Verdict};
use super::tally::{Candidate, Tally, opposite, truth};
use crate::board::Cell;
use crate::model::{Model, Pattern, Technique};
use crate::value::NodeId;

/// One search gives up after so many steps.
const MOST_STEPS: u64 = 200_000;
/// Limits with little room may outnumber the needs by this many.
const MOST_EXTRA_LIMITS: usize = 2;

/// The needs and the limits as they stand.
pub struct Demands<'a> {
    model: &'a Model,
    tallies: &'a [Tally],
    sets: Vec<Set>,
    /// Those that are open, each with the positions of its sets.
    candidates: Vec<(Candidate, Vec<usize>)>,
}

struct Set {
    owner: Owner,
    /// Positions among the candidates.
    members: Vec<usize>,
    need: usize,
    room: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Entry(NodeId),
    /// With whether it counts the tally's candidates as they are, and not their opposites.
    Tally(usize, bool),
}

struct Search<'a> {
    demands: &'a Demands<'a>,
    technique: &'a Technique,
    /// By set.
    is_need: Vec<bool>,
    is_limit: Vec<bool>,
    needs: Vec<usize>,
    limits: Vec<usize>,
    /// By candidate, in how many of those it lies.
    needed: Vec<u8>,
    covered: Vec<u8>,
    steps: u64,
}

impl<'a> Demands<'a> {
    pub fn new(model: &'a Model, notes: &Notes, tallies: &'a [Tally]) -> Demands<'a> {
        let mut demands = Demands { model, tallies, sets: Vec::new(), candidates: Vec::new() };
        let mut positions = FxHashMap::default();
        for (position, tally) in tallies.iter().enumerate() {
            let with = |state| {
                tally.candidates.iter().copied().filter(move |&it| truth(notes, it) == state)
            };
            let (open, right) = (Vec::from_iter(with(None)), with(Some(true)).count());
            if open.len() < 2 {
                continue;
            }
            let need = tally.least(notes).saturating_sub(right);
            let room = tally.most.saturating_sub(right).min(open.len());
            demands.add(&mut positions, Owner::Tally(position, true), &open, (need, room));
            if let Some(others) =
                open.iter().map(|&it| opposite(notes, it)).collect::<Option<Vec<_>>>()
            {
                let counts = (open.len() - room, open.len().saturating_sub(need));
                demands.add(&mut positions, Owner::Tally(position, false), &others, counts);
            }
        }
        let mut nodes = Vec::from_iter(demands.candidates.iter().map(|it| it.0.0));
        nodes.retain(|node| {
            notes.initial[node.index()].size() > 2 && notes.values(*node).is_narrow()
        });
        nodes.sort_unstable();
        nodes.dedup();
        for node in nodes {
            let open = Vec::from_iter(notes.values(node).iter().map(|value| (node, value)));
            demands.add(&mut positions, Owner::Entry(node), &open, (1, 1));
        }
        demands
    }

    fn add(
        &mut self,
        positions: &mut FxHashMap<Candidate, usize>,
        owner: Owner,
        open: &[Candidate],
        (need, room): (usize, usize),
    ) {
        let mut members = Vec::with_capacity(open.len());
        for &candidate in open {
            let position = *positions.entry(candidate).or_insert(self.candidates.len());
            if position == self.candidates.len() {
                self.candidates.push((candidate, Vec::new()));
            }
            self.candidates[position].1.push(self.sets.len());
            members.push(position);
        }
        self.sets.push(Set { owner, members, need, room });
    }

    /// Draws the conclusions of the first case of a technique that has any, and says whether one has.
    pub fn apply(
        &self,
        technique: &Technique,
        notes: &mut Notes,
        network: &mut Network,
    ) -> Outcome<bool> {
        let (pattern, size) = (technique.pattern, technique.size);
        let is_need = |set: &Set| {
            let is_few = pattern == Pattern::Overlap || set.members.len() <= size;
            set.need > 0 && is_few && self.fits(set, pattern == Pattern::FewValues, &technique.from)
        };
        let is_limit = |set: &Set| {
            set.room < set.members.len()
                && self.fits(set, pattern == Pattern::FewPlaces, &technique.to)
        };
        let mut search = Search {
            demands: self,
            technique,
            is_need: self.sets.iter().map(is_need).collect(),
            is_limit: self.sets.iter().map(is_limit).collect(),
            needs: Vec::new(),
            limits: Vec::new(),
            needed: vec![0; self.candidates.len()],
            covered: vec![0; self.candidates.len()],
            steps: 0,
        };
        let is_found =
            (0..self.sets.len()).any(|first| search.is_need[first] && search.with_need(first));
        network.spend(search.steps + self.sets.len() as u64)?;
        let is_found = is_found || (pattern == Pattern::Overlap && size == 1 && search.spill());
        if is_found { search.conclude(notes).map(|()| true) } else { Ok(false) }
    }

    /// Whether the set is of the wanted kind, and of a rule about one of the groups of cells.
    fn fits(&self, set: &Set, is_entry: bool, groups: &Option<Vec<Vec<Cell>>>) -> bool {
        let cells =
            self.rule(set).and_then(|rule| self.model.instances.get(rule)).map(|it| &it.cells);
        matches!(set.owner, Owner::Entry(_)) == is_entry
            && groups
                .as_ref()
                .is_none_or(|groups| cells.is_some_and(|cells| groups.contains(cells)))
    }

    fn rule(&self, set: &Set) -> Option<usize> {
        if let Owner::Tally(tally, _) = set.owner { self.tallies[tally].source.1 } else { None }
    }

    fn cite(&self, grounds: &mut Grounds, set: usize, is_need: bool) {
        match self.sets[set].owner {
            Owner::Entry(node) => grounds.wholes(is_need.then_some(node)),
            Owner::Tally(tally, is_plain) => self.tallies[tally].cite(grounds, is_plain != is_need),
        }
    }
}

impl Search<'_> {
    /// Each of these says whether a case was found, and then leaves it in place.
    fn with_need(&mut self, need: usize) -> bool {
        let members = &self.demands.sets[need].members;
        if members.iter().any(|&member| self.needed[member] > 0) || !self.suits(need) {
            return false;
        }
        self.needs.push(need);
        members.iter().for_each(|&member| self.needed[member] += 1);
        self.extend() || {
            self.needs.pop();
            members.iter().for_each(|&member| self.needed[member] -= 1);
            false
        }
    }

    fn with_limit(&mut self, limit: usize) -> bool {
        let members = &self.demands.sets[limit].members;
        self.limits.push(limit);
        members.iter().for_each(|&member| self.covered[member] += 1);
        self.extend() || {
            self.limits.pop();
            members.iter().for_each(|&member| self.covered[member] -= 1);
            false
        }
    }

    fn extend(&mut self) -> bool {
        let (Demands { sets, candidates, .. }, size) = (self.demands, self.technique.size);
        self.steps += 1;
        let need: usize = self.needs.iter().map(|&it| sets[it].need).sum();
        let room: usize = self.limits.iter().map(|&it| sets[it].room).sum();
        let is_whole = self.needs.len() == size;
        if self.steps > MOST_STEPS || (is_whole && room > need) {
            return false;
        }
        let latest = &sets[self.needs[self.needs.len() - 1]].members;
        if let Some(&bare) = latest.iter().find(|&&member| self.covered[member] == 0) {
            let most = size + if is_whole { MOST_EXTRA_LIMITS } else { 0 };
            return self.limits.len() < most
                && !(is_whole && room == need)
                && candidates[bare]
                    .1
                    .iter()
                    .any(|&it| self.is_limit[it] && self.suits(it) && self.with_limit(it));
        } else if is_whole {
            return self.spare().next().is_some();
        }
        let mut near =
            Vec::from_iter(self.spare().flat_map(|member| &candidates[member].1).copied());
        near.retain(|&set| self.is_need[set] && set > self.needs[0]);
        near.sort_unstable();
        near.dedup();
        near.into_iter().any(|need| self.with_need(need))
    }

    /// Looks for one need that cannot be met outside one limit, and so takes all of its room.
    fn spill(&mut self) -> bool {
        let Demands { sets, candidates, .. } = self.demands;
        for (need, set) in sets.iter().enumerate().filter(|it| self.is_need[it.0] && it.1.need > 1)
        {
            let mut near =
                Vec::from_iter(set.members.iter().flat_map(|&it| &candidates[it].1).copied());
            near.sort_unstable();
            for shared in near.chunk_by(|a, b| a == b) {
                let (limit, outside) = (&sets[shared[0]], set.members.len() - shared.len());
                if self.is_limit[shared[0]]
                    && limit.members.len() > shared.len()
                    && set.need == limit.room + outside
                {
                    (self.needs, self.limits) = (vec![need], vec![shared[0]]);
                    set.members.iter().for_each(|&member| self.needed[member] = 1);
                    limit.members.iter().for_each(|&member| self.covered[member] = 1);
                    return true;
                }
            }
        }
        false
    }

    /// Whether a set is new and, unless the pattern is of several rules, is of the same one.
    fn suits(&self, set: usize) -> bool {
        let rule = |set: usize| self.demands.rule(&self.demands.sets[set]);
        let is_alike = |other: usize| rule(set).zip(rule(other)).is_none_or(|(a, b)| a == b);
        let mut chosen = self.needs.iter().chain(&self.limits);
        chosen.all(|&other| {
            other != set && (self.technique.pattern == Pattern::Overlap || is_alike(other))
        })
    }

    /// The candidates of the limits that no need can use.
    fn spare(&self) -> impl Iterator<Item = usize> {
        let members = self.limits.iter().flat_map(|&limit| &self.demands.sets[limit].members);
        members.copied().filter(|&member| self.needed[member] == 0)
    }

    fn conclude(&self, notes: &mut Notes) -> Outcome {
        let Demands { sets, candidates, .. } = self.demands;
        let needs = || self.needs.iter().map(|&need| &sets[need]);
        let confinement = Confinement {
            pattern: self.technique.pattern,
            name: self.technique.name.clone(),
            needing: needs().filter_map(|set| self.demands.rule(set)).collect(),
            needed: self.limits.iter().map(|&limit| sets[limit].room).sum(),
            candidates: needs()
                .flat_map(|set| &set.members)
                .filter(|&&it| self.covered[it] > 0)
                .map(|&it| candidates[it].0)
                .collect(),
        };
        let spare = self
            .spare()
            .map(|it| candidates[it].0)
            .map(|(node, value)| (node, Verdict::not(value)));
        notes.infer(Argument::Confined(Arc::new(confinement)), spare, |it| {
            self.needs.iter().for_each(|&need| self.demands.cite(it, need, true));
            self.limits.iter().for_each(|&limit| self.demands.cite(it, limit, false));
        })
    }
}
