//! Reasoning about how much a region holds: it stops when it is full, and grows while it is not.

use std::sync::Arc;

use super::argument::Argument::{self, Full, NoMark, OneExit, Plain, TooLarge, TooSmall, TwoMarks};
use super::graph::{Flood, Graph, NONE, Pieces, Way};
use super::network::{Network, Pace};
use super::notes::{Grounds, Notes, Outcome, Verdict, holds};
use super::regions::Areas;
use super::values::Values;
use crate::value::{Condition, NodeId};

/// A piece is told how much room it has if that is no more than this, or than it needs.
const LARGEST_POCKET: i64 = 5;

/// The number of counted vertices in each region.
pub struct Measure {
    pub graph: Arc<Graph>,
    pub is_induced: bool,
    /// By vertex. Without it, all are.
    pub counted: Option<Box<[Condition]>>,
    /// What each counts for. Without it, 1.
    pub weights: Option<Box<[i64]>>,
    pub sizes: Sizes,
}

pub enum Sizes {
    Each(Areas),
    One,
}

/// What is known of the region around one piece.
#[derive(Clone, Copy)]
struct Stock {
    has: i64,
    least: Bound,
    most: Bound,
}

/// With the node that it comes from.
type Bound = (i64, Option<NodeId>);

/// A measure, and the pieces as they stand.
struct Survey<'a> {
    measure: &'a Measure,
    graph: &'a Graph,
    pieces: Pieces,
    stocks: Vec<Stock>,
}

impl Measure {
    pub fn post(self, network: &mut Network, guard: Condition) {
        let mut reads = Vec::from_iter(self.graph.nodes());
        reads.extend(self.counted.iter().flatten().map(|it| it.node()));
        for (vertex, area) in (0..self.graph.len()).filter_map(|it| Some((it, self.area(it)?))) {
            let (chosen, is_plain) = (self.graph.vertices[vertex], self.counted.is_none());
            reads.push(area);
            network.define([area, chosen.node()], move |notes| match notes.values(area) {
                _ if notes.is_false(chosen) => {
                    notes.infer(Plain, [(area, Verdict::only(0))], |it| it.conditions([chosen]))
                }
                Values { min: 1.., .. } => {
                    notes.infer(Plain, [holds(chosen)], |it| it.bound(area, 1))
                }
                Values { max: 0, .. } if is_plain => {
                    notes.infer(Plain, [holds(!chosen)], |it| it.whole(area))
                }
                _ => Ok(()),
            });
        }
        network.add(guard, Pace::Global, reads, move |notes| self.check(notes));
    }

    fn area(&self, vertex: usize) -> Option<NodeId> {
        if let Sizes::Each(areas) = &self.sizes { areas[vertex] } else { None }
    }

    fn weight(&self, vertex: usize) -> i64 {
        self.weights.as_ref().map_or(1, |weights| weights[vertex])
    }

    fn counted(&self, vertex: usize) -> Condition {
        self.counted.as_ref().map_or(Condition::TRUE, |counted| counted[vertex])
    }

    /// The first for areas, and the second for marks.
    fn words(&self, area: Argument, marks: Argument) -> Argument {
        if let Sizes::One = self.sizes { marks } else { area }
    }

    fn check(&self, notes: &mut Notes) -> Outcome {
        let (graph, pieces) = (&*self.graph, self.graph.pieces(notes));
        let stock = |piece: usize| {
            let (least, most) = if let Sizes::One = self.sizes { (1, 1) } else { (0, i64::MAX) };
            let mut stock = Stock { has: 0, least: (least, None), most: (most, None) };
            for &member in pieces.members(piece) {
                stock.has += i64::from(notes.is_true(self.counted(member))) * self.weight(member);
                let Some(area) = self.area(member) else { continue };
                let Values { min, max, .. } = notes.values(area);
                stock.least = if min > stock.least.0 { (min, Some(area)) } else { stock.least };
                stock.most = if max < stock.most.0 { (max, Some(area)) } else { stock.most };
            }
            stock
        };
        let stocks = (0..pieces.len()).map(stock).collect();
        let (survey, mut flood) =
            (Survey { measure: self, graph, pieces, stocks }, Flood::new(graph));
        for piece in (0..survey.pieces.len()).filter(|&it| survey.stocks[it].most.0 < i64::MAX) {
            survey.stop(notes, piece)?;
            survey.grow(notes, piece, &mut flood)?;
        }
        (0..graph.len()).try_for_each(|vertex| survey.keep_apart(notes, vertex))
    }
}

impl Survey<'_> {
    /// That the piece is joined, and holds what it does.
    fn cite(&self, grounds: &mut Grounds, piece: usize) {
        let members = self.pieces.members(piece);
        self.graph.cite_piece(grounds, members);
        for counted in members.iter().map(|&member| self.measure.counted(member)) {
            grounds.conditions(grounds.is_true(counted).then_some(counted));
        }
    }

    /// That these vertices hold no more than they may, and have no other ways out.
    fn cite_room(&self, grounds: &mut Grounds, members: &[usize]) {
        self.graph.cite_walls(grounds, members);
        for counted in members.iter().map(|&member| self.measure.counted(member)) {
            grounds.conditions(grounds.is_false(counted).then_some(counted));
        }
    }

    fn exits(&self, piece: usize) -> impl Iterator<Item = Way> {
        let ways = self.pieces.members(piece).iter().flat_map(|&member| &self.graph.ways[member]);
        ways.copied().filter(move |way| self.pieces.of[way.to] != piece)
    }

    fn areas(&self, piece: usize, verdict: Verdict) -> impl Iterator<Item = (NodeId, Verdict)> {
        let members = self.pieces.members(piece).iter();
        members.filter_map(move |&member| Some((self.measure.area(member)?, verdict)))
    }

    /// A piece takes in nothing that would make it too large.
    fn stop(&self, notes: &mut Notes, piece: usize) -> Outcome {
        let (measure, Stock { has, least, most }) = (self.measure, self.stocks[piece]);
        let bounded = |bound: Bound, sign: i128| {
            move |it: &mut Grounds| {
                self.cite(it, piece);
                bound.1.into_iter().for_each(|area| it.bound(area, sign));
            }
        };
        if has > most.0 {
            return notes.fail(measure.words(TooLarge, TwoMarks), bounded(most, -1));
        }
        let at_least = |size: i64| self.areas(piece, Verdict::within(size, i64::MAX));
        notes.infer(Plain, at_least(has), |it| self.cite(it, piece))?;
        notes.infer(Plain, at_least(least.0), bounded(least, 1))?;
        notes.infer(Plain, self.areas(piece, Verdict::within(0, most.0)), bounded(most, -1))?;
        if has == most.0 && measure.counted.is_some() {
            let counted = self.pieces.members(piece).iter().map(|&member| measure.counted(member));
            let others = counted.filter(|&it| notes.truth(it).is_none()).map(|it| holds(!it));
            notes.infer(
                measure.words(Full, TwoMarks),
                Vec::from_iter(others),
                bounded(most, -1),
            )?;
        }
        for way in self.exits(piece) {
            let (other, counted) = (self.pieces.of[way.to], measure.counted(way.to));
            if self.graph.is_shut(notes, way) {
            } else if has == most.0 && notes.is_true(counted) {
                way.shut(notes, measure.words(Full, TwoMarks), |it| {
                    bounded(most, -1)(it);
                    it.conditions([counted]);
                })?;
            } else if other != NONE && self.clash(&[piece, other], 0) {
                way.shut(notes, measure.words(TooLarge, TwoMarks), |it| {
                    self.cite_clash(it, &[piece, other], 0)
                })?;
            }
        }
        Ok(())
    }

    /// What some pieces would be as one, with so many more counted vertices.
    fn joined(&self, pieces: &[usize], more: i64) -> Stock {
        let nothing = Stock { has: more, least: (0, None), most: (i64::MAX, None) };
        pieces.iter().map(|&piece| self.stocks[piece]).fold(nothing, |all, one| Stock {
            has: all.has + one.has,
            least: all.least.max(one.least),
            most: all.most.min(one.most),
        })
    }

    fn clash(&self, pieces: &[usize], more: i64) -> bool {
        let Stock { has, least, most } = self.joined(pieces, more);
        has.max(least.0) > most.0
    }

    fn cite_clash(&self, grounds: &mut Grounds, pieces: &[usize], more: i64) {
        let Stock { has, least, most } = self.joined(pieces, more);
        pieces.iter().for_each(|&piece| self.cite(grounds, piece));
        most.1.into_iter().for_each(|area| grounds.bound(area, -1));
        least.1.into_iter().filter(|_| has <= most.0).for_each(|area| grounds.bound(area, 1));
    }

    /// An open vertex is left out if it would join pieces that cannot be one.
    fn keep_apart(&self, notes: &mut Notes, vertex: usize) -> Outcome {
        let (chosen, counted) = (self.graph.vertices[vertex], self.measure.counted(vertex));
        let ways = self.graph.ways[vertex].iter().filter(|way| self.pieces.of[way.to] != NONE);
        if notes.truth(chosen).is_some() || ways.clone().count() < 2 {
            return Ok(());
        }
        let ways = Vec::from_iter(ways.filter(|way| notes.is_true(way.edge)));
        let mut pieces = Vec::from_iter(ways.iter().map(|way| self.pieces.of[way.to]));
        pieces.sort_unstable();
        pieces.dedup();
        let own = i64::from(notes.is_true(counted)) * self.measure.weight(vertex);
        if pieces.len() < 2 || !self.clash(&pieces, own) {
            return Ok(());
        }
        notes.infer(self.measure.words(TooLarge, TwoMarks), [holds(!chosen)], |it| {
            self.cite_clash(it, &pieces, own);
            it.conditions(ways.iter().map(|way| way.edge).chain([counted]));
        })
    }

    /// A piece that is short of its size needs room, and takes its only way out.
    fn grow(&self, notes: &mut Notes, piece: usize, flood: &mut Flood) -> Outcome {
        let (measure, Stock { has, least, most }) = (self.measure, self.stocks[piece]);
        let may_count = |vertex: usize| {
            i64::from(!notes.is_false(measure.counted(vertex))) * measure.weight(vertex)
        };
        let members = self.pieces.members(piece);
        let within: i64 = members.iter().map(|&member| may_count(member)).sum();
        let sought = if measure.counted.is_none() { LARGEST_POCKET } else { 0 };
        let (mut room, enough) = (within, most.0.min(least.0.max(has).max(sought) + 1));
        // Once its size is known, the area of a vertex that cannot have that size bars the way.
        let bar = |notes: &Notes, vertex: usize| {
            measure
                .area(vertex)
                .filter(|&area| least.0 == most.0 && !notes.values(area).contains(most.0))
        };
        let is_enough = |vertex: usize| {
            room += may_count(vertex);
            room >= enough
        };
        if within < enough
            && flood.spread_around(
                (self.graph, notes),
                members,
                |it| bar(notes, it).is_some(),
                is_enough,
            )
        {
            let grounds = |it: &mut Grounds| {
                self.graph.cite_vertex(it, members[0]);
                self.cite_room(it, &flood.members);
                for &way in flood.members.iter().flat_map(|&member| &self.graph.ways[member]) {
                    if let Some(area) = bar(it, way.to).filter(|_| !self.graph.is_shut(it, way)) {
                        it.lacks(area, most.0, most.0);
                        it.wholes(least.1.into_iter().chain(most.1));
                        self.graph.cite_piece(it, members);
                    }
                }
            };
            match measure.sizes {
                Sizes::One => notes.fail(NoMark, grounds)?,
                _ => {
                    let argument = if room < least.0 { TooSmall } else { Plain };
                    notes.infer(argument, self.areas(piece, Verdict::within(0, room)), grounds)?
                }
            }
        }
        let open = || self.exits(piece).filter(|&way| !self.graph.is_shut(notes, way));
        let Some(first) = open().next().filter(|_| within < least.0) else { return Ok(()) };
        if open().any(|way| way.to != first.to) {
            return Ok(());
        }
        let has_edges = measure.is_induced || open().count() == 1;
        let edges = open().filter(|_| has_edges).map(|way| way.edge);
        let conclusions = Vec::from_iter(edges.chain([self.graph.vertices[first.to]]).map(holds));
        notes.infer(OneExit, conclusions, |it| {
            self.graph.cite_piece(it, members);
            self.cite_room(it, members);
            least.1.into_iter().for_each(|area| it.bound(area, 1));
        })
    }
}
