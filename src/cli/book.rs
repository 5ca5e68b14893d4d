//! The options of a book, which `generate` and a batch write as a PDF file.

use clap::{Args, ValueEnum};
use puz::Book;

use super::arguments::Job;
use super::format::Format;
use super::status::{Failure, Outcome};

#[derive(Args, Clone)]
pub struct Layout {
    /// The paper of a PDF book [default: a4]
    #[arg(long, ignore_case = true, help_heading = "Book")]
    paper: Option<Paper>,
    /// How many puzzles a page holds [default: as many as leave room to write]
    #[arg(long, value_name = "N", help_heading = "Book")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=48))]
    per_page: Option<u8>,
    /// The heading of its pages [default: the title of the rules]
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    title: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
}

impl Layout {
    /// The empty book that a job fills, if it writes PDF. `has_many` is whether it may have many puzzles.
    pub fn book(&self, job: &Job, has_many: bool) -> Outcome<Option<Book>> {
        let is_asked_for = self.paper.is_some() || self.per_page.is_some() || self.title.is_some();
        if is_asked_for && job.format() != Format::Pdf {
            let message = "--paper, --per-page and --title lay out a book";
            return Err(Failure::usage(message, "add -o book.pdf"));
        }
        let book = Book::new().paper(match self.paper {
            Some(Paper::Letter) => puz::Paper::Letter,
            Some(Paper::A4) | None => puz::Paper::A4,
        });
        let book = self.title.iter().fold(book, Book::title);
        let book = self.per_page.map(usize::from).into_iter().fold(book, Book::per_page);
        Ok((job.format() == Format::Pdf && (has_many || is_asked_for)).then_some(book))
    }
}
