//! Solving, counting and testing uniqueness.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::puzzle::Instance;
use super::{Error, Puzzle, Solution};
use crate::diagnostic::Kind;
use crate::model::Model;
use crate::solve::{self, Control, Effort, Fault, FindType, Search, Step, Stop, Symmetries};
use crate::value::{Thing, ThingKind, Value};

/// Whether a puzzle has exactly one solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Uniqueness {
    /// It has none.
    None,
    /// It has this one, and no other.
    Unique(Solution),
    /// It has these two, and perhaps more.
    Several(Solution, Solution),
}

/// The solutions of a puzzle, each found when it is asked for. An error is the last item.
pub struct Solutions {
    state: State,
}

enum State {
    Failed(Error),
    Searching(Box<Searching>),
    Ended,
}

struct Searching {
    instance: Arc<Instance>,
    model: Arc<Model>,
    search: Search,
    stop: Stop,
    found: u64,
    time: Duration,
}

/// Solutions that differ only in helpers (`aux`) are one solution. If the rules have an objective,
/// only the best solutions count as solutions.
impl Puzzle {
    /// A solution, or `None` if there is none.
    pub fn solve(&self) -> Result<Option<Solution>, Error> {
        Searching::start(self, self.control())?.step(Search::next_solution)
    }

    /// Every solution, once. Memory does not grow with their number.
    ///
    /// ```
    /// let rules = puz::Rules::from_text("find a[40]: 1..9\nrule { sum(a) == 200 }")?;
    /// let puzzle = rules.puzzle(&puz::Input::new())?;
    /// let some = puzzle.solutions().take(3).collect::<Result<Vec<_>, _>>()?;
    /// assert!(some.len() == 3 && some[0] != some[1]);
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        let state = match self.sharded_control().and_then(|control| Searching::start(self, control))
        {
            Ok(searching) => State::Searching(Box::new(searching)),
            Err(error) => State::Failed(error),
        };
        Solutions { state }
    }

    /// How many solutions there are.
    pub fn count(&self) -> Result<u64, Error> {
        self.count_with(false)
    }

    /// As [`Puzzle::count`], but solutions that are turns, flips or shifts of each other count
    /// once. Only those motions of the board apply that carry every solution to a solution. It is an
    /// error if the rules do not say how some symbol of the answer turns.
    pub fn count_up_to_symmetry(&self) -> Result<u64, Error> {
        if self.sharded_control()?.shard.is_some() {
            let message = "a count up to symmetry cannot be split into shards";
            return Err(Error::usage(message).help("the symmetries show only in all the solutions"));
        }
        self.count_with(true)
    }

    /// Whether there is exactly one solution.
    pub fn uniqueness(&self) -> Result<Uniqueness, Error> {
        let mut searching = Searching::start(self, self.control())?;
        let Some(first) = searching.step(Search::next_solution)? else {
            return Ok(Uniqueness::None);
        };
        match searching.step(|search| search.second_solution(Effort::Full)) {
            Ok(None) => Ok(Uniqueness::Unique(first)),
            Ok(Some(second)) => Ok(Uniqueness::Several(first, second)),
            Err(error) if error.partial().is_some() => {
                Err(Error::stopped(1, Some(first)).under(&searching.stop))
            }
            Err(error) => Err(error),
        }
    }

    fn symmetries(&self, model: &Model, stop: &Stop) -> Result<Symmetries, Error> {
        let Instance { rules, givens, .. } = &*self.instance;
        let should_stop = |_| stop.is_due();
        let is_find = |thing: &Thing| matches!(thing.kind, ThingKind::Find(_));
        let blanks = vec![Value::Blank; model.unknowns.len()];
        let sheet = rules.program.printer(givens, &should_stop).sheet(&blanks, true, is_find);
        let symmetries = sheet.and_then(|sheet| {
            let finds = sheet.things.into_iter().zip(rules.program.key_types(givens, &should_stop));
            let types =
                finds.map(|(find, keys)| FindType { values: find.ty, keys, side: find.side });
            Symmetries::of(model, sheet.frame.as_ref(), &Vec::from_iter(types), stop)
        });
        symmetries.map_err(|error| match error.kind {
            Kind::Stopped => Error::stopped(0, None).under(stop),
            _ => Error::new(error),
        })
    }

    fn count_with(&self, is_up_to_symmetry: bool) -> Result<u64, Error> {
        let control = self.sharded_control()?;
        let (model, started) = (self.model(&control.stop)?, Instant::now());
        let symmetries =
            is_up_to_symmetry.then(|| self.symmetries(&model, &control.stop)).transpose()?;
        let stop = control.stop.clone();
        let count = solve::count(model, control, symmetries.as_ref()).map_err(Error::internal)?;
        self.instance.record(|statistics| statistics.searched(count.statistics, started.elapsed()));
        if count.is_complete {
            Ok(count.solutions)
        } else {
            Err(Error::stopped(count.solutions, None).under(&stop))
        }
    }
}

impl Solutions {
    /// Straight after the first solution: whether there is another, if a small and fixed effort
    /// settles it. At any other time the answer is `None`, as it is when the effort falls short.
    pub(super) fn glance(self) -> Result<Option<bool>, Error> {
        let State::Searching(mut searching) = self.state else { return Ok(None) };
        if searching.found != 1 {
            return Ok(None);
        }
        match searching.step(|search| search.second_solution(Effort::Small)) {
            Ok(second) => Ok(Some(second.is_some())),
            Err(error) if error.partial().is_some() => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match std::mem::replace(&mut self.state, State::Ended) {
            State::Ended => None,
            State::Failed(error) => Some(Err(error)),
            State::Searching(mut searching) => {
                let item = searching.step(Search::next_solution).transpose();
                if let Some(Ok(_)) = item {
                    self.state = State::Searching(searching);
                }
                item
            }
        }
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}

impl Searching {
    fn start(puzzle: &Puzzle, control: Control) -> Result<Self, Error> {
        let (model, started) = (puzzle.model(&control.stop)?, Instant::now());
        let stop = control.stop.clone();
        let search = Search::new(Arc::clone(&model), control);
        let instance = Arc::clone(&puzzle.instance);
        Ok(Self { instance, model, search, stop, found: 0, time: started.elapsed() })
    }

    fn step(
        &mut self,
        step: impl FnOnce(&mut Search) -> Result<Step, Fault>,
    ) -> Result<Option<Solution>, Error> {
        let started = Instant::now();
        let step = step(&mut self.search).map_err(Error::internal)?;
        self.time += started.elapsed();
        self.instance.record(|statistics| statistics.searched(self.search.statistics(), self.time));
        let solution = |values| Solution::new(&self.instance, &self.model, &values);
        match step {
            Step::Solution(values) => {
                self.found += 1;
                Ok(Some(solution(values)))
            }
            Step::Exhausted => Ok(None),
            Step::Stopped(best) => {
                Err(Error::stopped(self.found, best.map(solution)).under(&self.stop))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Input, Rules};
    use crate::lower::{Instances, lower};
    use crate::solve::Techniques;

    /// Rising memory limits interrupt the lowering of each genre at one place after another.
    #[test]
    fn lowering_is_whole_or_says_that_it_was_stopped() {
        let techniques = Techniques { poll_interval: 16, ..Techniques::default() };
        for genre in Rules::genres() {
            let puzzle = Rules::genre(genre).unwrap().puzzle(&Input::new()).unwrap();
            let model = puzzle.model(&Stop::default()).unwrap();
            for instances in [Instances::InForce, Instances::Switched] {
                let size = |stop: &Stop| {
                    let engine = lower(&model, instances, techniques, stop)?.engine;
                    Some((engine.var_count(), engine.statistics().clauses))
                };
                let (whole, mut limit) = (size(&Stop::default()), 1000);
                loop {
                    let stop = Stop::default().within(limit);
                    match size(&stop) {
                        None => assert!(stop.shortage().is_some(), "{genre}"),
                        size => break assert_eq!(size, whole, "{genre} in {limit} bytes"),
                    }
                    limit += limit / 4;
                }
            }
        }
    }
}
