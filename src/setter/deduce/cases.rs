//! Trying every way to fill the few places of one rule instance, as a person does for a cage.

use rustc_hash::{FxHashMap, FxHashSet};

use super::argument::Argument;
use super::network::Network;
use super::notes::{Notes, Outcome, Verdict};
use super::tally::{Candidate, Tally, opposite};
use super::values::Values;
use crate::model::{Difficulty, Global, Model, Node};
use crate::value::{Condition, NodeId};

/// The most places of an instance that is tried in this way, and the most nodes.
const MOST_PLACES: usize = 20;
const MOST_NODES: usize = 300;
/// It is easy with no more open places than this.
const MOST_EASILY_OPEN: usize = 3;
/// The most ways to fill them with any candidates. Values that must differ leave far fewer.
const MOST_FILLINGS: u64 = 5000;
const MOST_DISTINCT_FILLINGS: u64 = 1_000_000;
/// One attempt gives up after so many steps.
const MOST_STEPS: u64 = 20_000;

pub struct Cases {
    conditions: Vec<Condition>,
    places: Vec<Place>,
    /// The tallies that limit how often those share a value.
    limits: Vec<Tally>,
    /// It is tried again once there are fewer fillings than this.
    fillings: u64,
    /// Whether it has yet to be tried on the empty board.
    is_fresh: bool,
}

struct Place {
    node: NodeId,
    /// What can be worked out, and then checked, once this place and those before it are filled.
    nodes: Vec<NodeId>,
    checks: Vec<Condition>,
}

/// One run through the ways.
struct Attempt<'a> {
    model: &'a Model,
    cases: &'a Cases,
    notes: &'a mut Notes,
    /// By place.
    options: Vec<Values>,
    /// By candidate, the positions of its limits.
    limits_of: FxHashMap<Candidate, Vec<usize>>,
    /// By limit: the room that it has left, and whether it has ruled anything out.
    rooms: Vec<(usize, bool)>,
    kept: Vec<Values>,
    ways: usize,
    steps: u64,
}

impl Cases {
    /// `None` if the conditions are too large, or so plain that trying would show nothing new.
    pub fn of(model: &Model, notes: &Notes, conditions: Vec<Condition>) -> Option<Cases> {
        let is_place = |id: NodeId| notes.is_entry[id.index()] || model.node(id).role().is_some();
        let (mut pending, mut seen) =
            (Vec::from_iter(conditions.iter().map(|it| it.node())), FxHashSet::default());
        let mut is_subtle = false;
        while let Some(id) = pending.pop() {
            let node = model.node(id);
            if !seen.insert(id) {
                is_subtle |= notes.initial[id.index()].size() > 1;
            } else if seen.len() > MOST_NODES
                || matches!(node, Node::Global(it) if matches!(**it, Global::Graphs(_) | Global::Regions(_)))
            {
                return None;
            } else if !is_place(id) {
                is_subtle |= matches!(node, Node::Product(..) | Node::Abs(_))
                    || matches!(node, Node::Linear(linear) if linear.terms.len() > 1);
                node.operands(&mut |operand| pending.push(operand));
            }
        }
        let mut nodes = Vec::from_iter(seen);
        nodes.sort_unstable();
        let place = |&node: &NodeId| Place { node, nodes: Vec::new(), checks: Vec::new() };
        let mut places = Vec::from_iter(nodes.iter().filter(|&&id| is_place(id)).map(place));
        if !is_subtle || !(1..=MOST_PLACES).contains(&places.len()) {
            return None;
        }
        let mut depths: FxHashMap<NodeId, usize> =
            places.iter().map(|it| it.node).zip(0..).collect();
        for id in nodes.into_iter().filter(|&id| !is_place(id)) {
            let mut depth = 0;
            model.node(id).operands(&mut |operand| depth = depths[&operand].max(depth));
            depths.insert(id, depth);
            places[depth].nodes.push(id);
        }
        conditions.iter().for_each(|&it| places[depths[&it.node()]].checks.push(it));
        Some(Cases { conditions, places, limits: Vec::new(), fillings: u64::MAX, is_fresh: true })
    }

    /// Gives each the limits on its places.
    pub fn add_limits(all: &mut [Cases], notes: &Notes, tallies: &[Tally]) {
        let mut tallies_at = FxHashMap::<NodeId, Vec<usize>>::default();
        for (position, tally) in tallies.iter().enumerate().filter(|_| !all.is_empty()) {
            if tally.most < tally.candidates.len() && opposite(notes, tally.candidates[0]).is_none()
            {
                tally
                    .candidates
                    .iter()
                    .for_each(|it| tallies_at.entry(it.0).or_default().push(position));
            }
        }
        for cases in all {
            let near = cases.places.iter().filter_map(|place| tallies_at.get(&place.node));
            let mut near = Vec::from_iter(near.flatten().copied());
            near.sort_unstable();
            let shared =
                near.chunk_by(|a, b| a == b).filter(|same| same.len() > tallies[same[0]].most);
            cases.limits = shared.map(|same| tallies[same[0]].clone()).collect();
        }
    }

    /// How many ways there are to fill its places with candidates, if it is worth trying at this grade.
    pub fn promise(&self, notes: &Notes, grade: Difficulty) -> Option<u64> {
        let sizes = self.places.iter().map(|place| notes.values(place.node).size());
        let open = sizes.clone().filter(|&size| size > 1).count();
        let fillings = sizes.fold(1, u64::saturating_mul);
        let is_within_grade = open <= MOST_EASILY_OPEN || grade > Difficulty::Easy;
        (open > 0
            && is_within_grade
            && fillings <= self.most_fillings()
            && fillings < self.fillings)
            .then_some(fillings)
    }

    /// Keeps the candidates that some way has. There are so many `fillings`.
    pub fn narrow(
        &mut self,
        model: &Model,
        notes: &mut Notes,
        network: &mut Network,
        fillings: u64,
    ) -> Outcome {
        let is_whole = self.try_all(model, notes, network, true)?;
        self.fillings = if is_whole { fillings } else { fillings / 3 };
        Ok(())
    }

    /// The first time, keeps the values that some way has on the empty board: what the clue itself says.
    pub fn narrow_alone(
        &mut self,
        model: &Model,
        notes: &mut Notes,
        network: &mut Network,
    ) -> Outcome {
        let sizes = self.places.iter().map(|place| notes.initial[place.node.index()].size());
        let has_numbers = sizes.clone().any(|size| size > 2);
        let is_small = sizes.fold(1, u64::saturating_mul) <= self.most_fillings();
        if std::mem::take(&mut self.is_fresh) && has_numbers && is_small {
            self.try_all(model, notes, network, false)?;
        }
        Ok(())
    }

    fn most_fillings(&self) -> u64 {
        if self.limits.is_empty() { MOST_FILLINGS } else { MOST_DISTINCT_FILLINGS }
    }

    /// Says whether it got through all the ways.
    fn try_all(
        &self,
        model: &Model,
        notes: &mut Notes,
        network: &mut Network,
        reads_marks: bool,
    ) -> Outcome<bool> {
        let options = |it: &Place| {
            if reads_marks { notes.values(it.node) } else { notes.initial[it.node.index()] }
        };
        let options = self.places.iter().map(options).collect();
        let mut limits_of = FxHashMap::<Candidate, Vec<usize>>::default();
        for (position, limit) in self.limits.iter().enumerate() {
            limit.candidates.iter().for_each(|&it| limits_of.entry(it).or_default().push(position));
        }
        let rooms = self.limits.iter().map(|limit| (limit.most, false)).collect();
        let kept = vec![Values::NONE; self.places.len()];
        let mut attempt = Attempt {
            model,
            cases: self,
            notes,
            options,
            limits_of,
            rooms,
            kept,
            ways: 0,
            steps: 0,
        };
        attempt.fill(0);
        let Attempt { rooms, kept, ways, steps, .. } = attempt;
        network.spend(steps * 2)?;
        let places = || self.places.iter().map(|place| place.node);
        let conclusions =
            places().zip(kept.into_iter().map(Verdict::Keep)).filter(|_| steps <= MOST_STEPS);
        notes.infer(Argument::Ways(ways), conclusions, |it| {
            let used = self.limits.iter().zip(rooms).filter(|it| it.1.1).map(|it| it.0.source.0);
            it.conditions(self.conditions.iter().copied().chain(used));
            it.wholes(places().filter(|_| reads_marks));
        })?;
        Ok(steps <= MOST_STEPS)
    }
}

impl Attempt<'_> {
    /// Says whether the places from this one on can be filled.
    fn fill(&mut self, depth: usize) -> bool {
        let Some(place) = self.cases.places.get(depth) else {
            self.ways += 1;
            return true;
        };
        let mut is_possible = false;
        for value in self.options[depth].iter() {
            let limits = self.limits_of.get(&(place.node, value)).cloned().unwrap_or_default();
            if let Some(&full) = limits.iter().find(|&&limit| self.rooms[limit].0 == 0) {
                self.rooms[full].1 = true;
                continue;
            }
            self.steps += 1;
            let scratch = &mut self.notes.scratch;
            scratch.assign(place.node, value);
            place.nodes.iter().for_each(|&id| _ = scratch.work_out(self.model, id));
            if self.steps > MOST_STEPS || !place.checks.iter().all(|&check| scratch.holds(check)) {
                continue;
            }
            limits.iter().for_each(|&limit| self.rooms[limit].0 -= 1);
            if self.fill(depth + 1) {
                self.kept[depth] = self.kept[depth].or(Values::only(value));
                is_possible = true;
            }
            limits.iter().for_each(|&limit| self.rooms[limit].0 += 1);
        }
        is_possible
    }
}
