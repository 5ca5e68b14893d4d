//! Puzzles to print, as a PDF file.

use super::{Difficulty, Error, Picture, Puzzle, Rules, Uniqueness};
use crate::diagnostic::{Diagnostic, Kind};
use crate::render;

/// Numbered and graded puzzles below their rules, with the answers at the back. It needs the `pdf` feature.
///
/// ```
/// use puz::{Book, Input, Paper, Rules};
///
/// let mut book = Book::new().paper(Paper::Letter);
/// book.push(Rules::genre("akari")?.puzzle(&Input::new())?.for_book()?);
/// assert!(book.to_pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Book {
    title: Option<String>,
    paper: Paper,
    per_page: Option<usize>,
    lacks_answers: bool,
    puzzles: Vec<BookPuzzle>,
}

/// A puzzle that has been proved unique, graded and drawn.
#[derive(Debug, Clone)]
pub struct BookPuzzle {
    rules: Rules,
    unsolved: Picture,
    solved: Picture,
    grade: Difficulty,
}

/// The size of a book's pages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8½ by 11 inches.
    Letter,
}

impl Puzzle {
    /// Does all the work that a [`Book`] needs. It is an error unless there is exactly one solution.
    pub fn for_book(&self) -> Result<BookPuzzle, Error> {
        let count = match self.uniqueness()? {
            Uniqueness::Unique(only) => {
                let (rules, grade) = (
                    self.instance.rules.clone(),
                    self.grade()?.map_or(Difficulty::Fiendish, |grade| grade.difficulty()),
                );
                let (unsolved, solved) = (self.picture()?, only.picture()?);
                return Ok(BookPuzzle { rules, unsolved, solved, grade });
            }
            Uniqueness::None => "no solution",
            Uniqueness::Several(..) => "several solutions",
        };
        let case = self.instance.case;
        let message = format!("instance {case} has {count}, so it is left out of the book");
        Err(Error::new(Diagnostic::new(Kind::Input, message)))
    }
}

impl Book {
    /// An empty one, on A4 paper.
    pub fn new() -> Book {
        Book::default()
    }

    /// With a title in place of the rules' own.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Book {
        Book { title: Some(title.into()), ..self }
    }

    /// On this paper.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Book {
        Book { paper, ..self }
    }

    /// With so many puzzles a page, from 1 to 48, in place of as many as leave room to write.
    #[must_use]
    pub fn per_page(self, count: usize) -> Book {
        Book { per_page: Some(count.clamp(1, 48)), ..self }
    }

    /// With no answers at the back.
    #[must_use]
    pub fn without_answers(self) -> Book {
        Book { lacks_answers: true, ..self }
    }

    /// Adds a puzzle. The rules that are printed are those of the first.
    pub fn push(&mut self, puzzle: BookPuzzle) {
        self.puzzles.push(puzzle);
    }

    /// Whether it has no puzzle yet.
    pub fn is_empty(&self) -> bool {
        self.puzzles.is_empty()
    }

    /// The bytes of the file.
    pub fn to_pdf(&self) -> Result<Vec<u8>, Error> {
        let first = self.puzzles.first().ok_or_else(|| Error::usage("a book needs a puzzle"))?;
        let title = self.title.as_deref().or(first.rules.title()).unwrap_or("Puzzles");
        let rules = first.rules.description().split_whitespace().collect::<Vec<_>>().join(" ");
        let puzzles = self.puzzles.iter();
        let answers = puzzles.clone().filter(|_| !self.lacks_answers);
        let book = render::Book {
            title,
            rules: &rules,
            paper: match self.paper {
                Paper::A4 => (595.28, 841.89),
                Paper::Letter => (612.0, 792.0),
            },
            per_page: self.per_page,
            puzzles: puzzles.map(|it| (&it.unsolved.scenes[..], it.grade.to_string())).collect(),
            answers: answers.map(|it| &it.solved.scenes[..]).collect(),
        };
        render::pdf(Some(title), book.pages()).map_err(Error::new)
    }
}
