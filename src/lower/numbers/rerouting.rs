//! Negotiated congestion (McMurchie and Ebeling): the guess at a tour of which some numbers are known.
//!
//! A walk is at the known vertices at the right times, and may use others twice or not at all. Short
//! pieces of it are lifted and laid again where that is cheapest, while crowded vertices get dearer
//! and unused ones cheaper. Once none is unused, the walk is a tour, and search follows it.

use std::ops::Range;

use super::moves::Moves;
use crate::engine::{Engine, Lit, Random};
use crate::lower::Assistant;

/// What a vertex costs for each use that it has now, and for each sweep that it has been crowded.
const CROWDING: i64 = 64;
const PRICE_STEP: i64 = 16;
/// Up to this much is added at random to the cost of a piece.
const NOISE: usize = 24;
/// The lengths of the pieces that are lifted, each as likely as the next.
const LENGTHS: [usize; 16] = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3];
/// How far along the walk a piece of one or two vertices may go, and the longest that is reversed.
const REACH: usize = 24;
const LONGEST_REVERSAL: usize = 8;
/// The first walk is given up after this many sweeps, and each later one after half as many again.
const FIRST_PATIENCE: u64 = 400;
/// Laying a piece from one vertex takes about as long as this part of a propagation.
const STEPS_A_PROPAGATION: u64 = 32;
const GUIDED_CONFLICTS: u64 = 1000;

/// The literals that say that each vertex has its place on a walk.
pub type Spelling = Box<dyn Fn(&Engine, &[u32]) -> Vec<Lit> + Send>;

pub struct Rerouting {
    moves: Moves,
    /// By place on the walk.
    known: Vec<Option<u32>>,
    spelling: Spelling,
    walk: Vec<u32>,
    /// By vertex.
    is_known: Vec<bool>,
    uses: Vec<i64>,
    prices: Vec<i64>,
    random: Random,
    /// Whether search has no tour from here that it has yet to use.
    is_wanted: bool,
    has_solution: bool,
    sweeps_left: u64,
    patience: u64,
    /// The work done, and the work that its turns so far allow.
    steps: u64,
    allowance: u64,
}

/// The cheapest way so far to lay a piece.
struct Laying {
    cost: i64,
    place: usize,
    piece: Piece,
}

type Piece = [u32; 3];

impl Assistant for Rerouting {
    fn take_turn(&mut self, search: &mut Engine, propagations: u64) -> bool {
        self.allowance += if self.is_wanted { propagations * STEPS_A_PROPAGATION } else { 0 };
        while self.is_wanted && self.steps <= self.allowance && !search.stop().is_due() {
            if self.sweeps_left == 0 && self.start_again().is_none() {
                return false;
            }
            self.sweep();
            if !self.uses.contains(&0) {
                search.guide((self.spelling)(search, &self.walk), GUIDED_CONFLICTS);
                self.is_wanted = false;
            }
        }
        true
    }

    /// Two solutions settle uniqueness, and a count would gain nothing by more.
    fn see_solution(&mut self, _: &Engine) -> bool {
        self.is_wanted = !std::mem::replace(&mut self.has_solution, true) && !self.is_wanted;
        self.is_wanted
    }
}

impl Rerouting {
    pub fn new(moves: Moves, known: Vec<Option<u32>>, spelling: Spelling) -> Rerouting {
        let mut is_known = vec![false; known.len()];
        known.iter().flatten().for_each(|&vertex| is_known[vertex as usize] = true);
        let (walk, uses, prices, sweeps_left, steps, allowance) = Default::default();
        let (random, patience) = (Random::new(0), FIRST_PATIENCE);
        Rerouting {
            moves,
            known,
            spelling,
            walk,
            is_known,
            uses,
            prices,
            random,
            sweeps_left,
            patience,
            steps,
            allowance,
            is_wanted: true,
            has_solution: false,
        }
    }

    /// Lays a whole new walk, unless there is none.
    fn start_again(&mut self) -> Option<()> {
        let count = self.known.len();
        (self.uses, self.prices) = (vec![0; count], vec![0; count]);
        (self.sweeps_left, self.patience) = (self.patience, self.patience / 2 * 3);
        // From the end backwards: whether a walk can be finished from each vertex.
        let mut leads_on: Vec<Vec<bool>> = Vec::new();
        for known in self.known.iter().rev() {
            let can_go_on = |vertex: usize| {
                known.map_or(!self.is_known[vertex], |known| known as usize == vertex)
                    && leads_on.last().is_none_or(|next| {
                        self.moves.forward[vertex].iter().any(|&to| next[to as usize])
                    })
            };
            leads_on.push((0..count).map(can_go_on).collect());
        }
        self.walk.clear();
        let all = Vec::from_iter(0..count as u32);
        for leads_on in leads_on.iter().rev() {
            let near = self.walk.last().map_or(&all, |&last| &self.moves.forward[last as usize]);
            let ways = near.iter().filter(|&&to| leads_on[to as usize]);
            let next = *ways.min_by_key(|&&to| (self.uses[to as usize], self.random.bits()))?;
            self.uses[next as usize] += 1;
            self.walk.push(next);
        }
        Some(())
    }

    fn sweep(&mut self) {
        for start in 0..self.walk.len() {
            let end = start + LENGTHS[self.random.below(LENGTHS.len())];
            self.reroute(start..end);
            let end = start + 2 + self.random.below(LONGEST_REVERSAL);
            self.reverse(start..end);
        }
        for (price, uses) in self.prices.iter_mut().zip(&self.uses) {
            *price += PRICE_STEP * (uses - 1);
        }
        self.sweeps_left -= 1;
        self.steps += self.walk.len() as u64;
    }

    fn is_free(&self, place: usize) -> bool {
        self.known.get(place) == Some(&None)
    }

    /// Beyond either end of the walk there is no vertex, and anything may be next to that.
    fn is_move(&self, from: Option<u32>, to: Option<u32>) -> bool {
        from.zip(to).is_none_or(|(from, to)| self.moves.forward[from as usize].contains(&to))
    }

    fn at(&self, place: usize) -> Option<u32> {
        self.walk.get(place).copied()
    }

    fn reverse(&mut self, places: Range<usize>) {
        let (before, after) = (self.at(places.start.wrapping_sub(1)), self.at(places.end));
        let reversed = [before].into_iter().chain(places.clone().rev().map(|it| self.at(it)));
        let mut steps = reversed.clone().zip(reversed.skip(1).chain([after]));
        if places.clone().all(|place| self.is_free(place)) && steps.all(|(a, b)| self.is_move(a, b))
        {
            self.walk[places].reverse();
        }
    }

    fn reroute(&mut self, Range { start, end }: Range<usize>) {
        if !(start..end).all(|place| self.is_free(place)) {
            return;
        }
        let length = end - start;
        let mut best = Laying { cost: i64::MAX, place: start, piece: Piece::default() };
        best.piece[..length].copy_from_slice(&self.walk[start..end]);
        best.piece[..length].iter().for_each(|&vertex| self.uses[vertex as usize] -= 1);
        let does_gap_close = self.is_move(self.at(start.wrapping_sub(1)), self.at(end));
        let reach = if does_gap_close && length <= 2 { REACH } else { 0 };
        let before = (0..start).rev().take(reach).take_while(|&it| self.is_free(it)).count();
        let after = (end..).take(reach).take_while(|&it| self.is_free(it)).count();
        for place in start - before..=start + after {
            let rest = |place: usize| self.at(if place < start { place } else { place + length });
            let ends = [place.checked_sub(1).and_then(rest), rest(place)];
            self.lay(ends, 0..length, Laying { cost: 0, place, ..best }, &mut best);
        }
        let Laying { place, piece, .. } = best;
        match place < start {
            true => self.walk[place..end].rotate_right(length),
            false => self.walk[start..place + length].rotate_left(length),
        }
        self.walk[place..place + length].copy_from_slice(&piece[..length]);
        piece[..length].iter().for_each(|&vertex| self.uses[vertex as usize] += 1);
    }

    /// Tries every way to fill the `open` part of a piece, from the first end that there is.
    fn lay(
        &mut self,
        [from, to]: [Option<u32>; 2],
        open: Range<usize>,
        laying: Laying,
        best: &mut Laying,
    ) {
        self.steps += 1;
        if open.is_empty() {
            if laying.cost < best.cost && self.is_move(from, to) {
                let cost = laying.cost + self.random.below(NOISE) as i64;
                if cost < best.cost {
                    *best = Laying { cost, ..laying };
                }
            }
            return;
        }
        for way in 0.. {
            let (near, slot) = match (from, to) {
                (Some(from), _) => (&self.moves.forward[from as usize], open.start),
                (None, Some(to)) => (&self.moves.backward[to as usize], open.end - 1),
                (None, None) => return,
            };
            let Some(&next) = near.get(way) else { return };
            if self.is_known[next as usize] {
                continue;
            }
            let cost =
                laying.cost + self.prices[next as usize] + CROWDING * self.uses[next as usize];
            let mut laying = Laying { cost, ..laying };
            laying.piece[slot] = next;
            self.uses[next as usize] += 1;
            match from {
                Some(_) => self.lay([Some(next), to], slot + 1..open.end, laying, best),
                None => self.lay([None, Some(next)], open.start..slot, laying, best),
            }
            self.uses[next as usize] -= 1;
        }
    }
}
