//! Pictures, and books of them.

use puz::Terminal;
use wasm_bindgen::prelude::*;

use crate::write;

#[wasm_bindgen]
pub struct Picture(pub(crate) puz::Picture);

#[wasm_bindgen]
impl Picture {
    pub fn scene(&self) -> String {
        write(&self.0.scene())
    }

    pub fn lines(&self) -> Vec<String> {
        self.0.lines()
    }

    pub fn boards(&self) -> Picture {
        Picture(self.0.clone().boards())
    }

    pub fn to_svg(&self) -> String {
        self.0.to_svg()
    }

    pub fn to_text(&self, has_colour: bool, width: usize) -> String {
        self.0.to_text(Terminal::new().colour(has_colour).width(width))
    }
}

#[cfg(feature = "full")]
mod full {
    use puz::Paper;
    use serde::Deserialize;
    use wasm_bindgen::prelude::*;

    use super::Picture;
    use crate::puzzle::Puzzle;
    use crate::{Outcome, Thrown, read};

    #[wasm_bindgen]
    pub struct Book(puz::Book);

    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Layout {
        title: Option<String>,
        paper: Option<String>,
        per_page: Option<usize>,
        answers: Option<bool>,
    }

    #[wasm_bindgen]
    pub fn png(picture: &Picture) -> Outcome<Vec<u8>> {
        Ok(picture.0.to_png()?)
    }

    #[wasm_bindgen]
    pub fn pdf(picture: &Picture) -> Outcome<Vec<u8>> {
        Ok(picture.0.to_pdf()?)
    }

    #[wasm_bindgen]
    impl Book {
        #[wasm_bindgen(constructor)]
        pub fn new(layout: &str) -> Outcome<Book> {
            let Layout { title, paper, per_page, answers } = read(layout)?;
            let book = puz::Book::new().paper(match paper.as_deref() {
                None | Some("a4") => Paper::A4,
                Some("letter") => Paper::Letter,
                Some(_) => return Err(Thrown::usage("the paper is `a4` or `letter`")),
            });
            let book = title.into_iter().fold(book, puz::Book::title);
            let book = per_page.into_iter().fold(book, puz::Book::per_page);
            Ok(Book(if answers == Some(false) { book.without_answers() } else { book }))
        }

        pub fn push(&mut self, puzzle: &Puzzle) -> Outcome<()> {
            self.0.push(puzzle.0.for_book()?);
            Ok(())
        }

        pub fn to_pdf(&self) -> Outcome<Vec<u8>> {
            Ok(self.0.to_pdf()?)
        }
    }
}
