//! From a random solution to one that its clues single out.
//!
//! Each change is made where a rival solution differs from the answer, and is kept unless it leaves
//! more rivals. Where there are too many to count, it is judged by the choices that it leaves, and then
//! by the rivals within a window round it.

use super::chance::{any, distance, one_in};
use super::fitter::{Fit, Fitter, Order};
use super::moves::{Move, TRUE_SHARES};
use super::rivals::{Rivals, Trial, Window};
use super::source::Source;
use super::wishes::{Granted, Patience, grant};
use super::{Failure, Generator};
use crate::diagnostic::Result;
use crate::engine::{Budget, Lit};
use crate::value::{Given, Value};

/// Rivals are counted up to this many, with so many conflicts.
const MOST_RIVALS: usize = 16;
const COUNTING_BUDGET: Budget = Budget(3000);
/// How many changes are tried at one place.
const TRIES: usize = 5;
/// The search ends once this many changes in a row have left the givens as they were.
const MOST_IDLE: usize = 80;
/// A clue too many or too few counts for so much more than a share that is out of its range.
const CLUE_WEIGHT: usize = 1000;

/// Where the search stands.
pub struct State<'p> {
    pub fitter: Fitter<'p>,
    pub trial: Trial,
}

impl<'p> Generator<'p> {
    /// A random layout with a random solution and all of its clues.
    pub(super) fn start(&mut self) -> Result<std::result::Result<State<'p>, Failure>> {
        let Some((mut fitter, found)) = self.arrange()? else { return Ok(Err(Failure::NoLayout)) };
        if let Some(found) = &found {
            let phases = fitter.as_in(found, 0..fitter.open.spots.len());
            fitter.open.oracle.test(&phases, COUNTING_BUDGET)?;
        }
        self.sample(fitter)
    }

    /// A random solution within a layout, with all of its clues.
    pub(super) fn sample(
        &mut self,
        mut fitter: Fitter<'p>,
    ) -> Result<std::result::Result<State<'p>, Failure>> {
        fitter.open.oracle.engine().perturb(self.random.bits());
        if self.is_filled.is_empty() {
            self.is_filled = self.filled_sources(&mut fitter)?;
        }
        let (mut wanted, mut wishes) = (vec![Value::Blank; fitter.places.len()], Vec::new());
        let mut is_marked = vec![false; self.plan.groups.len()];
        for (source, _) in self.plan.sources.iter().zip(&self.is_filled).filter(|it| !it.1) {
            let range = self.marked(source);
            let mut left = (range.start() + range.end()).div_ceil(2);
            let mut groups = Vec::from_iter(source.slots.iter().map(|slot| slot.group));
            self.random.shuffle(&mut groups);
            for group in groups {
                if left > 0 && !std::mem::replace(&mut is_marked[group], true) {
                    left = left.saturating_sub(self.plan.groups[group].clues.len());
                }
            }
        }
        let mut places = Vec::from_iter(0..fitter.places.len());
        self.random.shuffle(&mut places);
        for at in places {
            let place = &fitter.places[at];
            let is_mark = place.source.mark_areas.is_some();
            if is_mark || !self.is_filled[place.source_at] {
                let is_marked = is_mark || is_marked[place.group];
                if is_marked {
                    wanted[at] = place.class.random_value(place.source.bounds, &mut self.random);
                }
                wishes.push(fitter.is_blank(at).is(!is_marked));
            }
        }
        let entries = fitter.entries_near(None, &mut self.random);
        match self.near {
            Some(answer) => {
                wishes.splice(0..0, fitter.as_in(answer, entries.into_iter())).for_each(drop)
            }
            None => wishes.extend(fitter.at_random(
                &entries,
                TRUE_SHARES[self.attempt % 6],
                &mut self.random,
            )),
        }
        let (assumptions, is_filled) = (self.fixed_answer(&mut fitter), &self.is_filled);
        let order = Order {
            assumptions,
            wishes,
            wanted,
            renewed: Vec::new(),
            is_filled,
            patience: Patience::MUCH,
        };
        Ok(match fitter.fit(order, &mut self.random)? {
            Fit::Found(sketch) => match Trial::new(self.recompiler, sketch)? {
                Some(trial) => Ok(State { fitter, trial }),
                None => Err(Failure::Ambiguous),
            },
            Fit::Impossible => Err(Failure::NoSolution),
            Fit::Undecided => Err(Failure::Undecided),
        })
    }

    /// Changes a state until its shares are in their ranges, or come no nearer, and gives its misfit.
    pub(super) fn shape(&mut self, state: &mut State<'p>) -> Result<usize> {
        let (mut misfit, mut stall) = (self.misfit(&state.trial.sketch.givens, false), 0);
        let was_misfit = misfit > 0;
        while misfit > 0
            && stall < (2 + misfit.min(8)) * self.patience(state) / 2
            && !self.is_spent()
        {
            stall += 1;
            let centre = any(&state.trial.spots, &mut self.random).and_then(|spot| spot.point());
            let kind = if self.misfit(&state.trial.sketch.givens, true) > 0 {
                Move::Layout
            } else {
                self.next_move(state)
            };
            let most = misfit - usize::from(!one_in(4, &mut self.random));
            if let Some((sketch, fitter)) = self.change(state, kind, (centre, None), most)? {
                // No rival is counted here, so the trial is renewed only at the end.
                state.trial.sketch = sketch;
                fitter.into_iter().for_each(|fitter| state.fitter = fitter);
                let before =
                    std::mem::replace(&mut misfit, self.misfit(&state.trial.sketch.givens, false));
                stall = if misfit < before { 0 } else { stall };
            }
        }
        if was_misfit {
            let Some(trial) = Trial::new(self.recompiler, state.trial.sketch.clone())? else {
                return Ok(usize::MAX);
            };
            state.trial = trial;
        }
        Ok(misfit % CLUE_WEIGHT)
    }

    /// Changes a state anywhere, for better or worse, and says whether it could.
    pub(super) fn shake(&mut self, state: &mut State<'p>) -> Result<bool> {
        let misfit = self.misfit(&state.trial.sketch.givens, false);
        for _ in 0..MOST_IDLE {
            let centre = any(&state.trial.spots, &mut self.random).and_then(|spot| spot.point());
            let kind = self.next_move(state);
            if let Some((sketch, fitter)) = self.change(state, kind, (centre, None), misfit)?
                && let Some(trial) = Trial::new(self.recompiler, sketch)?
            {
                state.accept(trial, fitter);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Changes a state until it is no harder than wanted, or comes no nearer to that. A puzzle that
    /// reasoning solves has no rival, so none is counted on the way.
    pub(super) fn simplify(&mut self, state: &mut State<'p>) -> Result<()> {
        let (mut excess, mut stall) = (self.excess_difficulty(&state.trial.sketch.givens)?, 0);
        let floor = self.misfit(&state.trial.sketch.givens, false);
        while excess > 0 && stall < 2 * self.patience(state) && !self.is_spent() {
            stall += 1;
            let centre = any(&state.trial.spots, &mut self.random).and_then(|spot| spot.point());
            let kind = self.next_move(state);
            self.tally.note_try(kind);
            if let Some((sketch, fitter)) = self.change(state, kind, (centre, None), floor + 2)?
                && let Some(trial) = Trial::new(self.recompiler, sketch)?
                && trial.choices <= state.trial.choices + 2 + stall as u64 / 25
            {
                let own = (self.excess_difficulty(&trial.sketch.givens)?, trial.choices);
                if own < (excess, state.trial.choices) {
                    self.tally.note_help(kind);
                    stall = if own.0 < excess { 0 } else { stall - stall / 8 };
                }
                if own <= (excess, state.trial.choices + u64::from(one_in(4, &mut self.random))) {
                    excess = own.0;
                    state.accept(trial, fitter);
                }
            }
        }
        Ok(())
    }

    /// Changes a state until it has no rival, and says whether it got there.
    pub(super) fn single_out(&mut self, state: &mut State<'p>, patience: usize) -> Result<bool> {
        let (mut fewest, mut stall, mut idle, mut width) = (usize::MAX, 0, 0, 24);
        let (mut rivals, mut tried) = (self.rivals(&mut state.trial, None, MOST_RIVALS)?, 0);
        let (floor, mut least_choices) =
            (self.misfit(&state.trial.sketch.givens, false), state.trial.choices);
        while rivals.count(MOST_RIVALS) > 0 {
            if rivals.count(MOST_RIVALS) < fewest {
                (fewest, stall) = (rivals.count(MOST_RIVALS), 0);
            }
            let is_idle = idle > MOST_IDLE * if self.plan.has_layout() { 3 } else { 1 };
            if stall > patience || tried > 10 * patience || is_idle || self.is_spent() {
                return Ok(false);
            }
            let drawn =
                [any(&rivals.found, &mut self.random), any(&rivals.found, &mut self.random)];
            let rival =
                drawn.into_iter().flatten().min_by_key(|it| it.len()).cloned().unwrap_or_default();
            let entry = any(&rival, &mut self.random).map(|known| known.0);
            let entry = entry.unwrap_or_else(|| self.random.below(state.trial.spots.len()));
            let centre = state.trial.spots.get(entry).and_then(|spot| spot.point());
            let (mut window, mut bar) = (None, rivals.count(MOST_RIVALS));
            while bar >= MOST_RIVALS && centre.is_some() && (window.is_none() || width > 2) {
                width = if window.is_some() { width * 3 / 5 } else { width };
                let spots = &state.trial.spots;
                let mut reaches =
                    Vec::from_iter(spots.iter().map(|it| distance(it.point(), centre)));
                let reach = *reaches.select_nth_unstable(width.min(spots.len() - 1)).1;
                let own = window.insert(Window {
                    centre,
                    reach,
                    spots: rival.iter().map(|it| spots[it.0]).collect(),
                });
                bar = self.rivals(&mut state.trial, Some(own), MOST_RIVALS)?.count(MOST_RIVALS);
            }
            if window.is_some() && bar < MOST_RIVALS / 3 {
                width = (width * 3 / 2 + 2).min(state.trial.spots.len());
            }
            let rival = state.trial.answer_with(&rival);
            for _ in 0..TRIES {
                (stall, tried, idle) = (stall + 1, tried + 1, idle + 1);
                // A search that is stuck may stray from the shares, and go uphill.
                let most_misfit = floor + 8 * stall / patience.max(1) + tried / patience.max(1);
                let slack = if stall > 30 && one_in(10, &mut self.random) { 2 } else { 0 };
                let kind = self.next_move(state);
                self.tally.note_try(kind);
                let most_misfit = most_misfit.max(self.misfit(&state.trial.sketch.givens, false));
                let Some((sketch, fitter)) =
                    self.change(state, kind, (centre, Some(&rival)), most_misfit)?
                else {
                    continue;
                };
                idle = 0;
                let Some(mut trial) = Trial::new(self.recompiler, sketch)? else { continue };
                let is_crowded = !rivals.is_all;
                if is_crowded && trial.choices > state.trial.choices + stall as u64 / 25 {
                    continue;
                } else if is_crowded && trial.choices < state.trial.choices && self.near.is_none() {
                    self.tally.note_help(kind);
                    if trial.choices < least_choices && fewest >= MOST_RIVALS {
                        (least_choices, stall) = (trial.choices, 0);
                    }
                    state.accept(trial, fitter);
                    rivals = self.rivals(&mut state.trial, None, MOST_RIVALS)?;
                    break;
                }
                // A supplied answer changes only where that helps.
                let limit =
                    if self.near.is_some() { bar } else { (bar + slack + 1).min(MOST_RIVALS) };
                let found = self.rivals(&mut trial, window.as_ref(), limit.max(1))?;
                if found.is_all || bar >= MOST_RIVALS {
                    let is_better = found.count(MOST_RIVALS) < bar;
                    if is_better {
                        self.tally.note_help(kind);
                    }
                    stall -= if is_better && fewest >= MOST_RIVALS { stall / 8 } else { 0 };
                    state.accept(trial, fitter);
                    rivals = match window {
                        None => found,
                        Some(_) => self.rivals(&mut state.trial, None, MOST_RIVALS)?,
                    };
                    break;
                }
            }
        }
        Ok(true)
    }

    pub(super) fn patience(&self, state: &State) -> usize {
        (60 + 2 * state.trial.spots.len()) * (2 + self.attempt) / 2
    }

    /// How far the givens are from their shares, and from the wanted number of clues. Before they are
    /// fitted, only their layout can be judged.
    pub(super) fn misfit(&self, givens: &[Given], is_layout: bool) -> usize {
        let (mut misfit, mut fixed, mut all) = (0, self.supplied_clues, self.supplied_clues);
        for (at, source) in self.plan.sources.iter().enumerate() {
            let values = || source.slots.iter().map(|slot| self.plan.value(givens, slot.clue));
            let is_filled = self.is_filled.get(at) != Some(&false);
            let is_placed = source.is_movable && source.mark_areas.is_none();
            if source.ground().is_some() && (is_placed || !is_filled && !is_layout) {
                let (count, range) =
                    (values().filter(|it| source.is_marked(it)).count(), self.marked(source));
                misfit += range.start().saturating_sub(count) + count.saturating_sub(*range.end());
            }
            if givens[source.given as usize].admits_blank {
                let can_go = |value: &Value| {
                    is_filled
                        && !source.is_kept
                        && source.ground().is_some_and(|it| it.admits(value))
                };
                let clues = || {
                    source
                        .slots
                        .iter()
                        .zip(values())
                        .filter(|it| it.0.class.is_none() && !it.1.is_blank())
                };
                all += clues().count();
                fixed += clues().filter(|it| !can_go(it.1) && source.mark_areas.is_none()).count();
            }
        }
        let clues = self.request.clues.as_ref().filter(|_| !is_layout);
        let excess =
            clues.map_or(0, |it| it.start().saturating_sub(all) + fixed.saturating_sub(*it.end()));
        misfit + CLUE_WEIGHT * excess
    }

    /// The literals that say that the answer is the one that was supplied, if it must be.
    pub(super) fn fixed_answer(&self, fitter: &mut Fitter) -> Vec<Lit> {
        self.answer.map_or(Vec::new(), |answer| fitter.as_in(answer, 0..fitter.open.spots.len()))
    }

    fn rivals(
        &mut self,
        trial: &mut Trial,
        window: Option<&Window>,
        most: usize,
    ) -> Result<Rivals> {
        let budget = Budget(COUNTING_BUDGET.0 * (2 + self.attempt as u64) / 2);
        trial.rivals(window, most, budget, self.random.bits())
    }

    /// By source, whether a solution stays one when all of its clues go. If so, the more the better.
    fn filled_sources(&mut self, fitter: &mut Fitter) -> Result<Vec<bool>> {
        let mut is_filled = vec![true; self.plan.sources.len()];
        for (source, is_filled) in is_filled.iter_mut().enumerate() {
            let own = (0..fitter.places.len()).filter(|&at| fitter.places[at].source_at == source);
            let own = Vec::from_iter(own.filter(|&at| fitter.places[at].class.blank().is_some()));
            let mut blanks = Vec::from_iter(own.into_iter().map(|at| fitter.is_blank(at)));
            let Source { mark_areas, regions, .. } = &self.plan.sources[source];
            if blanks.is_empty() || mark_areas.is_some() || regions.is_some() {
                continue;
            }
            self.random.shuffle(&mut blanks);
            let wishes = Vec::from_iter(blanks.iter().take(4).map(|&blank| !blank));
            let oracle = &mut fitter.open.oracle;
            if let Granted::Solution(solution, _) = grant(oracle, &[], &wishes, Patience::MUCH)? {
                blanks.extend(oracle.are(&oracle.entries.read(&solution)));
                *is_filled = oracle.test(&blanks, COUNTING_BUDGET)? != Some(false);
            }
        }
        Ok(is_filled)
    }
}

impl<'p> State<'p> {
    fn accept(&mut self, trial: Trial, fitter: Option<Fitter<'p>>) {
        self.trial = trial;
        if let Some(fitter) = fitter {
            self.fitter = fitter;
        }
    }
}
