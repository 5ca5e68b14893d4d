//! The clues that a puzzle can spare, and new puzzles that have none to spare.

use super::Question;
use super::sketch::{Shown, Sketch};
use crate::api::{Error, ErrorKind, Input, Partial, Picture, Puzzle, Rules, Solution};
use crate::formats::Reader;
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

/// What leaves the pattern of a board's clues as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Nothing need do so.
    #[default]
    None,
    /// A turn of 180°.
    HalfTurn,
    /// A turn of 90°.
    QuarterTurn,
    /// A mirror that swaps left and right.
    LeftRight,
    /// A mirror that swaps top and bottom.
    TopBottom,
    /// A mirror along the diagonal from the top left.
    Diagonal,
    /// Every turn and mirror.
    Full,
}

impl Rules {
    /// A puzzle to [generate](Puzzle::generate) from. With a text it is [`Rules::puzzle`]. Without,
    /// the givens that are not set are blank; one that cannot be is as in the example, if that fits,
    /// or else the greatest number of its type.
    pub fn draft(&self, input: &Input) -> Result<Puzzle, Error> {
        if input.text.is_some() {
            return self.puzzle(input);
        }
        let reader = Reader::new(&*self.program, &input.overrides).map_err(Error::new)?;
        Ok(Puzzle::new(self.clone(), reader.read_draft().map_err(Error::new)?))
    }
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

    /// A puzzle with exactly one solution, made by writing clues in this one's blanks. None of the
    /// new clues, or of their symmetric groups, can go. Within one version of this library, a seed
    /// gives the same puzzle on every platform.
    ///
    /// Rules whose puzzles cannot be made in this way give an [`ErrorKind::Usage`].
    ///
    /// ```
    /// use puz::{Input, Rules, Symmetry, Uniqueness};
    ///
    /// let blank = Rules::genre("sudoku")?.draft(&Input::new().set("height", 4).set("width", 4))?;
    /// let puzzle = blank.generate(7, Symmetry::HalfTurn)?;
    /// assert!(matches!(puzzle.uniqueness()?, Uniqueness::Unique(_)));
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn generate(&self, seed: u64, symmetry: Symmetry) -> Result<Puzzle, Error> {
        let question = Question::plain(self).map_err(|error| match error.kind() {
            ErrorKind::Input => error.help(
                "clues are added to a puzzle that the rules accept; `?` keeps a place for one",
            ),
            _ => error,
        })?;
        let symmetry = match symmetry {
            Symmetry::None => setter::Symmetry::None,
            Symmetry::HalfTurn => setter::Symmetry::HalfTurn,
            Symmetry::QuarterTurn => setter::Symmetry::QuarterTurn,
            Symmetry::LeftRight => setter::Symmetry::LeftRight,
            Symmetry::TopBottom => setter::Symmetry::TopBottom,
            Symmetry::Diagonal => setter::Symmetry::Diagonal,
            Symmetry::Full => setter::Symmetry::Full,
        };
        let draft = (&self.instance.givens[..], &question.model);
        let givens = setter::generate(question.recompiler(), draft, seed, symmetry);
        Ok(self.with_givens(givens.map_err(|error| question.error(error))?))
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
