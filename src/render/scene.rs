//! A picture as plain data: boards with marks on them, and lines of text.

use std::borrow::Cow;

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::figure::{Draft, Figure, Ink};
use super::ground::{Ground, is_keyed_by_places, starts};
use crate::board::Cell;
use crate::value::marks::{Mark, Ruling, Token};
use crate::value::{Thing, ThingKind};

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub title: Option<String>,
    pub boards: Vec<Figure>,
    /// What has no place on a board. Columns are aligned with spaces.
    pub lines: Vec<String>,
    /// What it shows, for findings to be marked on.
    pub(super) things: Vec<Thing>,
}

impl Scene {
    /// Gives a place to each entry of the givens, for an editor: room on each side that may have clues,
    /// and a board for each grid that lies on none that is shown.
    pub fn make_room(&mut self) {
        let Some(main) = self.boards.first_mut() else { return };
        for side in self.things.iter().filter_map(|thing| thing.side) {
            let is_there =
                |it: &(Mark, Ink)| matches!(it.0, Mark::Margin { side: own, .. } if own == side);
            if !main.marks.iter().any(is_there) {
                let blank = |line| Mark::Margin { side, line, tokens: vec![Token::default()] };
                let count = starts(main.ground.board, side).len();
                main.marks.extend((0..count).map(|line| (blank(line), Ink::Given)));
            }
        }
        for given in self.things.iter().filter(|it| matches!(it.kind, ThingKind::Given { .. })) {
            if let Some(grid) = given.value.as_collection().filter(|it| is_keyed_by_places(it))
                && let Some(board) = self.boards[0].ground.other_board(&given.value)
                && self.boards.iter().all(|figure| figure.title.as_ref() != Some(&given.name))
            {
                let mut draft = Draft::new(Ground::whole(board));
                draft.add(Mark::Ruling(Ruling::Solid), Ink::Given);
                for (key, item) in grid.entries().filter(|(_, item)| !item.is_blank()) {
                    let text = |at: Cell| Mark::write(at.centre(), given.ty.spell(item));
                    key.as_cell().into_iter().for_each(|cell| draft.add(text(cell), Ink::Given));
                }
                self.boards.push(draft.finish(Some(given.name.clone())));
            }
        }
    }

    /// Highlights, in both scenes, every place where they differ.
    pub fn highlight_differences(&mut self, other: &mut Scene) {
        for (mine, theirs) in self.boards.iter_mut().zip(&mut other.boards) {
            mine.highlight_differences(theirs);
        }
        if self.lines.len() == other.lines.len() {
            for (mine, theirs) in self.lines.iter_mut().zip(&mut other.lines) {
                if mine != theirs {
                    mine.push_str("  ◂");
                    theirs.push_str("  ◂");
                }
            }
        }
    }
}

/// Some text in lines of at most so many columns. A longer word is cut only if `cuts_words`.
pub fn wrapped(text: &str, columns: usize, cuts_words: bool) -> Vec<Cow<'_, str>> {
    let options = Options::new(columns.max(1))
        .break_words(cuts_words)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options)
}
