//! The clues that a puzzle can spare.

use super::Question;
use super::sketch::{Shown, Sketch};
use crate::api::{Error, Partial, Picture, Puzzle, Solution};
use crate::setter::{self, Spare};
use crate::value::Clue;

/// Which clues a puzzle can do without.
#[derive(Debug, Clone)]
pub enum Redundancy {
    /// It has no solution to keep.
    None,
    /// It has one solution, which stays the only one without these clues.
    Unique(SpareClues),
    /// It has these two solutions already, and perhaps more.
    Several(Solution, Solution),
}

/// Clues that can go, named as the rules would write them: `clues[r1c2]`.
#[derive(Debug, Clone)]
pub struct SpareClues {
    clue_count: usize,
    each: (Vec<String>, Box<Sketch>),
    together: (Vec<String>, Box<Sketch>),
}

impl Puzzle {
    /// The clues that can go while the same solution stays the only one.
    pub fn redundancy(&self) -> Result<Redundancy, Error> {
        let (question, mut found) = (Question::plain(self)?, Spare::default());
        let (model, givens) = (&question.model, &self.instance.givens);
        let outcome = setter::redundant(question.recompiler(), givens, model, &mut found);
        let named = |clues: &[Clue]| {
            let names = clues.iter().map(|&clue| question.recompiler().clue_name(givens, clue));
            let sketch =
                Sketch { marked_clues: clues.to_vec(), ..Sketch::new(&question, Shown::Nothing) };
            (names.collect(), Box::new(sketch))
        };
        let (each, together) = (named(&found.each), named(&found.together));
        let spare = SpareClues { clue_count: found.clue_count, each, together };
        let solution = |values| Solution::new(&self.instance, model, values);
        match (outcome, &found.solutions[..]) {
            (Ok(()), []) => Ok(Redundancy::None),
            (Ok(()), [_]) => Ok(Redundancy::Unique(spare)),
            (Ok(()), [first, second, ..]) => {
                Ok(Redundancy::Several(solution(first), solution(second)))
            }
            (Err(error), solutions) => {
                let spare_clues = (solutions.len() == 1).then_some(spare);
                Err(question.with_partial(error, Partial { spare_clues, ..Partial::default() }))
            }
        }
    }
}

impl SpareClues {
    /// How many clues the puzzle has in all.
    pub fn clue_count(&self) -> usize {
        self.clue_count
    }

    /// The clues of which any one can go, if all others stay.
    pub fn each(&self) -> &[String] {
        &self.each.0
    }

    /// Some of those that can all go at once, after which no other of them can.
    pub fn together(&self) -> &[String] {
        &self.together.0
    }

    /// The clues of [`SpareClues::each`] and of [`SpareClues::together`], with their givens, keys and values.
    pub fn entries(&self) -> [Vec<crate::api::Entry>; 2] {
        [&*self.each.1, &*self.together.1].map(|Sketch { instance, marked_clues, .. }| {
            marked_clues.iter().map(|&clue| crate::api::Entry::of_clue(instance, clue)).collect()
        })
    }

    /// The puzzle with the clues of [`SpareClues::each`] marked and, if they are not the same, beside
    /// it with those of [`SpareClues::together`].
    pub fn picture(&self) -> Result<Picture, Error> {
        let each = self.each.1.picture()?;
        if self.together().is_empty() || self.each() == self.together() {
            return Ok(each);
        }
        Ok(each.title("Each alone").beside(self.together.1.picture()?.title("Together")))
    }
}
