//! New puzzles: the draft that they start from, and what is wanted of them.

use std::ops::RangeInclusive;

use web_time::Instant;

use super::{Answer, Difficulty, Question};
use crate::api::{Error, ErrorKind, Input, Partial, Puzzle, Rules};
use crate::formats::{Override, Reader};
use crate::setter::{self, Context, Filling, Recompiler, Request};

/// What leaves the pattern of a board's clues as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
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

/// What a draft asks of the puzzles that are made from it.
#[derive(Clone, Default)]
pub(in crate::api) struct Wanted {
    difficulty: Option<Difficulty>,
    clues: Option<RangeInclusive<usize>>,
    answer: Option<Answer>,
}

impl Rules {
    /// A puzzle to [generate](Puzzle::generate) from. With a text it is [`Rules::puzzle`]. Without,
    /// the sizes and settings that are not set are the usual ones, and the other givens are blank,
    /// even those that no finished puzzle may leave so.
    pub fn draft(&self, input: &Input) -> Result<Puzzle, Error> {
        if input.text.is_some() {
            return self.puzzle(input);
        }
        let reader = Reader::new(&*self.program, &input.overrides).map_err(Error::new)?;
        Ok(Puzzle::new(self.clone(), reader.read_draft().map_err(Error::new)?))
    }

    /// As [`Rules::draft`], for puzzles that have this answer, such as a nonogram's picture. If the
    /// answer is a grid, that is the size unless the input has another.
    pub fn draft_for(&self, input: &Input, answer: &Answer) -> Result<Puzzle, Error> {
        let mut input = input.clone();
        let sizes = grid_size(&answer.0.text).filter(|_| input.text.is_none());
        for (name, size) in ["height", "width"].into_iter().zip(sizes.into_iter().flatten()) {
            let is_asked =
                |it: &crate::compile::Declaration| it.name == name && it.supply.is_none();
            if self.program.declarations().iter().any(is_asked) {
                input.overrides.insert(0, Override::text(name, &size.to_string()));
            }
        }
        Ok(self.draft(&input)?.with_answer(answer.clone()))
    }
}

impl Puzzle {
    /// Makes [`Puzzle::generate`] give puzzles of this grade. They may have clues to spare.
    #[must_use]
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Puzzle {
        self.wanted.difficulty = Some(difficulty);
        self
    }

    /// Makes [`Puzzle::generate`] give puzzles with so many clues, the supplied ones included.
    #[must_use]
    pub fn with_clues(mut self, count: RangeInclusive<usize>) -> Puzzle {
        self.wanted.clues = Some(count);
        self
    }

    pub(in crate::api) fn with_answer(mut self, answer: Answer) -> Puzzle {
        self.wanted.answer = Some(answer);
        self
    }

    /// A puzzle with exactly one solution, made by filling this one's blanks: with clues, and with
    /// regions, walls or marks where it has none. Within one version of this library, a seed gives
    /// the same puzzle on every platform.
    ///
    /// A request that cannot be met with a fixed amount of work gives an [`ErrorKind::Usage`].
    ///
    /// ```
    /// use puz::{Input, Rules, Symmetry, Uniqueness};
    ///
    /// let blank = Rules::genre("sudoku")?.draft(&Input::new().set("height", 4).set("width", 4))?;
    /// let puzzle = blank.with_clues(6..=8).generate(7, Symmetry::HalfTurn)?;
    /// assert!(matches!(puzzle.uniqueness()?, Uniqueness::Unique(_)));
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn generate(&self, seed: u64, symmetry: Symmetry) -> Result<Puzzle, Error> {
        self.check_rules_are_known()?;
        let (program, context) = (&*self.instance.rules.program, &Context::new(self.control()));
        let request = Request {
            seed,
            symmetry: symmetry.into(),
            difficulty: self.wanted.difficulty,
            clues: self.wanted.clues.clone(),
            answer: self.wanted.answer.as_ref().map(|it| self.filling(it)).transpose()?,
            example: Reader::new(program, &[]).ok().and_then(|reader| reader.example_givens()),
        };
        let (started, mut nearest) = (Instant::now(), None);
        let recompiler = Recompiler { program, context };
        let made = setter::generate(recompiler, &self.instance.givens, &request, &mut nearest);
        self.instance.record(|it| it.searched(context.statistics(), started.elapsed()));
        let givens = made.map_err(|error| match Error::new(error) {
            error if error.kind() == ErrorKind::Stopped => {
                let shortfall = nearest.map(|failure| failure.reason(&request));
                Error::stopped_with(Partial { shortfall, ..Partial::default() })
                    .under(context.stop())
            }
            error => error,
        })?;
        let mut made = self.with_givens(givens);
        made.wanted = Wanted::default();
        Ok(made)
    }

    fn filling(&self, answer: &Answer) -> Result<Filling, Error> {
        let mut question = Question::named(self)?;
        let stated = question.take_answer(answer, false)?;
        let known = stated
            .known()
            .ok_or_else(|| Error::usage("the answer has a value that its type does not allow"))?;
        Ok(Filling::of(&stated.model, known))
    }
}

impl From<Symmetry> for setter::Symmetry {
    fn from(symmetry: Symmetry) -> Self {
        match symmetry {
            Symmetry::None => Self::None,
            Symmetry::HalfTurn => Self::HalfTurn,
            Symmetry::QuarterTurn => Self::QuarterTurn,
            Symmetry::LeftRight => Self::LeftRight,
            Symmetry::TopBottom => Self::TopBottom,
            Symmetry::Diagonal => Self::Diagonal,
            Symmetry::Full => Self::Full,
        }
    }
}

/// The rows and columns of a text that is one grid, perhaps under its sizes.
fn grid_size(text: &str) -> Option<[usize; 2]> {
    if let Ok(serde_json::Value::Array(rows)) = serde_json::from_str(text) {
        let (list, word) = (rows.first()?.as_array(), rows[0].as_str());
        let width = list.map(Vec::len).or(word.map(|it| it.chars().count()))?;
        return Some([rows.len(), width]);
    }
    let tokens = |line| {
        let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
        Vec::from_iter(str::split(line, is_separator).filter(|token| !token.is_empty()))
    };
    let rows = Vec::from_iter(text.lines().map(tokens).filter(|row| !row.is_empty()));
    if let [height, width] = rows.first()?[..]
        && let (Ok(height), Ok(width)) = (height.parse(), width.parse())
        && height == rows.len() - 1
    {
        return Some([height, width]);
    }
    let width =
        |row: &Vec<&str>| if let [word] = row[..] { word.chars().count() } else { row.len() };
    rows.iter().map(width).max().map(|width| [rows.len(), width]).filter(|_| !text.contains('{'))
}
