//! Small changes to a puzzle and its answer, after which the clues are fitted again.

use super::Generator;
use super::chance::{by_nearness, early, weighted};
use super::fitter::{Fit, Fitter, Order, Sketch};
use super::search::State;
use super::wishes::Patience;
use crate::board::Point;
use crate::diagnostic::Result;
use crate::setter::filling::Filling;
use crate::value::Value;

/// Of a hundred Booleans, how many are wished true: for each attempt in turn, and in a patch at random.
pub const TRUE_SHARES: [usize; 6] = [45, 45, 60, 30, 75, 45];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// The rival becomes the answer, and may take more clues.
    Adopt,
    /// One entry of the answer changes, and as little else as must.
    Flip,
    /// Some entries are solved again at random.
    Patch,
    /// Some clues get other values.
    Reword,
    Layout,
}

const MOVES: [Move; 5] = [Move::Adopt, Move::Flip, Move::Patch, Move::Reword, Move::Layout];

/// By move, how often it was tried and how often it helped.
#[derive(Default)]
pub struct Tally([(usize, usize); MOVES.len()]);

/// A sketch, with its fitter if that is new.
type Change<'p> = (Sketch, Option<Fitter<'p>>);

impl Tally {
    pub fn note_try(&mut self, kind: Move) {
        self.0[kind as usize].0 += 1;
    }

    pub fn note_help(&mut self, kind: Move) {
        self.0[kind as usize].1 += 1;
    }
}

impl<'p> Generator<'p> {
    /// Moves that have helped are tried more often.
    pub(super) fn next_move(&mut self, state: &State) -> Move {
        let has_places = !state.fitter.places.is_empty();
        let is_free = self.answer.is_none() && (has_places || !self.plan.derived.is_empty());
        let weight = |kind: Move| {
            let is_possible = match kind {
                Move::Layout => self.plan.has_layout(),
                Move::Reword => has_places,
                Move::Flip => is_free,
                Move::Adopt | Move::Patch => is_free && self.near.is_none(),
            };
            let (tries, wins) = self.tally.0[kind as usize];
            usize::from(is_possible) * (10 + 1000 * (1 + wins) / (4 + tries))
        };
        MOVES[weighted(&MOVES.map(weight), &mut self.random)]
    }

    /// A sketch whose givens differ from the state's near a point, and have no more than some misfit.
    pub(super) fn change(
        &mut self,
        state: &mut State<'p>,
        kind: Move,
        (centre, rival): (Option<Point>, Option<&Filling>),
        most_misfit: usize,
    ) -> Result<Option<Change<'p>>> {
        let Sketch { givens, answer } = &state.trial.sketch;
        let mut own = None;
        let mut wanted = None;
        if kind == Move::Layout {
            let changed =
                self.plan.changed_layout(givens, (centre, self.attempt), &mut self.random);
            let Some(changed) = changed.filter(|it| self.misfit(it, true) <= most_misfit) else {
                return Ok(None);
            };
            let Some(fitter) = self.fitter(&changed)? else { return Ok(None) };
            wanted = Some(own.insert(fitter).values_in(&changed));
        }
        let fitter = own.as_mut().unwrap_or(&mut state.fitter);
        let mut wanted = wanted.unwrap_or_else(|| fitter.values_in(givens));
        let (random, mut renewed) = (&mut self.random, Vec::new());
        let near = fitter.entries_near(centre, random);
        let (mut first, mut patch, mut kept) = (Vec::new(), 0, answer);
        match kind {
            Move::Adopt => kept = rival.unwrap_or(answer),
            Move::Flip if !near.is_empty() => {
                let entry = early(&near, random);
                first.extend(fitter.as_in(answer, [entry].into_iter()).into_iter().map(|lit| !lit));
                first.extend(fitter.at_random(&[entry], 50, random));
            }
            Move::Patch => patch = near.len().min(4 + random.below(20)),
            Move::Reword if !fitter.places.is_empty() => {
                let places = by_nearness(fitter.places.iter().map(|it| it.point), centre, random);
                for _ in 0..1 + random.below(2) {
                    let at = early(&places, random);
                    let place = &fitter.places[at];
                    let may_go =
                        !self.is_filled[place.source_at] && !wanted[at].is_blank() && random.coin();
                    wanted[at] = if may_go {
                        Value::Blank
                    } else {
                        place.class.random_value(place.source.bounds, random)
                    };
                    renewed.push(at);
                }
                if self.near.is_none() && random.coin() {
                    for &at in &renewed {
                        fitter.open.assume(at, &wanted[at], &mut first);
                    }
                }
            }
            _ => {}
        }
        let mut wishes = [first, fitter.as_in(kept, near[patch..].iter().rev().copied())].concat();
        let mut patch = near[..patch].to_vec();
        random.shuffle(&mut patch);
        wishes.extend(fitter.at_random(&patch, TRUE_SHARES[random.below(6)], random));
        let (assumptions, is_filled) = (self.fixed_answer(fitter), &self.is_filled);
        let order =
            Order { assumptions, wishes, wanted, renewed, is_filled, patience: Patience::NONE };
        let Fit::Found(sketch) = fitter.fit(order, &mut self.random)? else { return Ok(None) };
        let is_new = sketch.givens.iter().zip(givens).any(|(new, old)| new.value != old.value);
        Ok((is_new && self.misfit(&sketch.givens, false) <= most_misfit).then_some((sketch, own)))
    }
}
