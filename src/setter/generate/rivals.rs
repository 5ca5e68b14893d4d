//! How much a puzzle leaves open: the other solutions that it has, on the whole board or in a window,
//! and the choices that it takes to reach its answer.

use rustc_hash::FxHashSet;

use super::chance::distance;
use super::fitter::Sketch;
use crate::board::Point;
use crate::diagnostic::Result;
use crate::engine::{Budget, Outcome};
use crate::lower::{Encoding, Instances};
use crate::setter::Recompiler;
use crate::setter::entries::{Code, Known};
use crate::setter::filling::{Filling, Spot, Spots};
use crate::setter::minimize::exclude;
use crate::setter::oracle::Oracle;

/// Of the wrong values of one entry, no more than so many count as choices.
const MOST_WRONG_VALUES: usize = 16;

/// A sketch, with a solver of its rules as they compile for its givens.
pub struct Trial {
    pub sketch: Sketch,
    pub spots: Spots,
    /// How many wrong values propagation leaves to be ruled out by choice, when the entries are visited
    /// forwards and then backwards. It stands in for the logarithm of the number of solutions.
    pub choices: u64,
    oracle: Oracle,
    answer: Vec<Known>,
}

/// The entries in which a rival may differ.
pub struct Window {
    pub centre: Option<Point>,
    /// The square of a distance.
    pub reach: u64,
    pub spots: FxHashSet<Spot>,
}

pub struct Rivals {
    /// Each as the entries in which it differs from the answer.
    pub found: Vec<Vec<Known>>,
    /// Whether there are no others.
    pub is_all: bool,
}

impl Rivals {
    /// How many there are, or `most` if that is not known.
    pub fn count(&self, most: usize) -> usize {
        if self.is_all { self.found.len() } else { most }
    }
}

impl Trial {
    /// `None` if the rules refuse the givens or the answer. With an objective, a best solution takes
    /// the answer's place.
    pub fn new(recompiler: Recompiler, mut sketch: Sketch) -> Result<Option<Trial>> {
        let Some(model) = recompiler.try_compile(&sketch.givens)? else { return Ok(None) };
        let mut oracle = Oracle::new(recompiler.context, &model, Instances::InForce)?;
        let spots = Spots::of(&oracle);
        recompiler.context.spend_on_model(oracle.solver.statistics().clauses as usize / 8);
        if model.objective.is_some()
            && let Some(best) = oracle.solve()?
        {
            sketch.answer = spots.filling(oracle.entries.read(&best));
        }
        // An open model may have had entries for cells that turned out to be walls.
        let Some(answer) = spots.known(&sketch.answer) else { return Ok(None) };
        sketch.answer = spots.filling(answer.iter().copied());
        let choices = choices(&mut oracle, &answer)?;
        Ok(exclude(&mut oracle, &answer)?.then_some(Trial {
            sketch,
            spots,
            choices,
            oracle,
            answer,
        }))
    }

    /// Up to `most` other solutions, as far as the budget goes.
    pub fn rivals(
        &mut self,
        window: Option<&Window>,
        most: usize,
        budget: Budget,
        seed: u64,
    ) -> Result<Rivals> {
        let is_fixed = |known: &&Known| window.is_some_and(|it| !it.contains(&self.spots[known.0]));
        let fixed = Vec::from_iter(self.answer.iter().filter(is_fixed).copied());
        let (assumptions, phases) = (self.oracle.are(&fixed), self.oracle.are(&self.answer));
        self.oracle.set_phases(&phases);
        self.oracle.engine().perturb(seed);
        let last = self.oracle.engine().statistics().conflicts.saturating_add(budget.0);
        let (mut found, mut outcome) = (Vec::new(), self.oracle.test(&assumptions, budget)?);
        while outcome == Some(true) {
            let differs = |&(entry, code): &(usize, Code)| {
                Some((entry, self.oracle.code(entry))).filter(|own| own.1 != code)
            };
            found.push(self.answer.iter().filter_map(differs).collect());
            if found.len() >= most {
                break;
            }
            let left = last.saturating_sub(self.oracle.engine().statistics().conflicts);
            outcome = match self.oracle.solver.resume(Budget(left)) {
                Outcome::Solved => Some(true),
                Outcome::Exhausted => Some(false),
                Outcome::OutOfBudget | Outcome::Stopped => None,
            };
        }
        Ok(Rivals { found, is_all: outcome == Some(false) })
    }

    /// The answer with some entries changed.
    pub fn answer_with(&self, changes: &[Known]) -> Filling {
        self.spots.filling(self.answer.iter().chain(changes).copied())
    }
}

impl Window {
    fn contains(&self, spot: &Spot) -> bool {
        distance(spot.point(), self.centre) <= self.reach || self.spots.contains(spot)
    }
}

fn choices(oracle: &mut Oracle, answer: &[Known]) -> Result<u64> {
    let mut entries = Vec::new();
    for &known in answer {
        let mut wishes = Vec::new();
        let (is_it, engine) = (oracle.is(known), &oracle.solver.lowered.engine);
        if let Encoding::Int(x) = oracle.encodings(known.0)[0]
            && engine.has_values(x)
        {
            let others = engine.value_lits(x).iter().filter(|value| value.0 != known.1[0]);
            wishes.extend(others.take(MOST_WRONG_VALUES).map(|value| !value.1));
        }
        wishes.push(is_it);
        entries.push(wishes);
    }
    let before = oracle.engine().statistics().decisions;
    for _ in 0..2 {
        oracle.engine().set_wishes(&entries.concat());
        oracle.test(&[], Budget(20))?;
        entries.reverse();
    }
    oracle.engine().set_wishes(&[]);
    Ok(oracle.engine().statistics().decisions - before)
}
