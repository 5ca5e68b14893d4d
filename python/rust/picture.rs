//! Pictures, and books of them.

use puz::{Book, Paper, Terminal};
use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::watch::watched;
use crate::{raise, usage, write};

#[pyclass(frozen, module = "puz._native")]
pub struct Picture(pub puz::Picture);

#[pymethods]
impl Picture {
    fn scene(&self, py: Python<'_>) -> String {
        py.detach(|| write(&self.0.scene()))
    }

    fn to_svg(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_svg())
    }

    fn to_text(&self, py: Python<'_>, has_colour: bool, width: usize) -> String {
        py.detach(|| self.0.to_text(Terminal::new().colour(has_colour).width(width)))
    }

    fn to_png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.to_png()).map_err(raise)
    }

    fn to_pdf(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.to_pdf()).map_err(raise)
    }
}

#[pyfunction]
pub fn book(
    py: Python<'_>,
    puzzles: Vec<Py<Puzzle>>,
    title: Option<String>,
    paper: &str,
    per_page: Option<usize>,
    has_answers: bool,
) -> PyResult<Vec<u8>> {
    let book = Book::new().paper(match paper {
        "a4" => Paper::A4,
        "letter" => Paper::Letter,
        _ => return Err(usage("the paper is `a4` or `letter`")),
    });
    let book = title.into_iter().fold(book, Book::title);
    let book = per_page.into_iter().fold(book, Book::per_page);
    let mut book = if has_answers { book } else { book.without_answers() };
    for puzzle in puzzles {
        py.check_signals()?;
        book.push(watched(py, &puzzle.get().0, |puzzle| puzzle.for_book())?);
    }
    py.detach(|| book.to_pdf()).map_err(raise)
}
