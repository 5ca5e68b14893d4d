//! A drawing as a list of elements, each with what it shows.

use std::collections::BTreeMap;

use serde::Serialize;

use super::geometry::{Place, Projection};
use super::margins::Clue;
use super::{Attributes, Canvas};
use crate::board::{Cell, Direction, Point};
use crate::render::figure::Ink;

/// What a shape is there for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// A title, or a line of text below a board.
    #[default]
    Caption,
    /// The lines or dots that tell cells apart.
    Grid,
    /// The colour of a cell.
    Shade,
    /// One side of the frame, or of a region.
    Wall,
    /// A dashed line inside some cells.
    Cage,
    /// A line, or part of how it is drawn.
    Line,
    /// A symbol.
    Symbol,
    /// Text on the board, or the patch behind it.
    Text,
    /// Pencil marks.
    Notes,
    /// Part of a clue beside the board.
    Margin,
    /// What a finding is about.
    Highlight,
    /// What a hint rests on.
    Premise,
}

/// Where something lies on its board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tie {
    At(Point),
    /// Along a side or across it, from its lesser end.
    Step([Point; 2]),
    /// Beside the board, at the line that starts in this cell.
    Margin(Direction, Cell),
}

#[derive(Clone, Default)]
pub struct Subject {
    pub role: Role,
    pub ink: Ink,
    pub ties: Vec<Tie>,
}

pub struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub text: Option<String>,
    pub subject: Subject,
    /// How many panels had been begun.
    pub panels: usize,
}

/// Where a panel was put.
pub struct Sheet {
    pub page: Projection,
    /// The middle and the reach of each clue in a margin.
    pub clues: Vec<(Tie, Place, Place)>,
}

/// What a canvas keeps in place of a document.
#[derive(Default)]
pub struct Items {
    pub elements: Vec<Element>,
    pub sheets: Vec<Sheet>,
    subject: Subject,
}

impl Tie {
    pub fn step([a, b]: [Point; 2]) -> Tie {
        Tie::Step([a.min(b), a.max(b)])
    }
}

impl Items {
    pub(super) fn add(&mut self, name: &str, attributes: [Attributes; 2], text: Option<String>) {
        let pairs =
            attributes.into_iter().flatten().map(|&(key, value)| (key.into(), value.into()));
        let (subject, panels) = (self.subject.clone(), self.sheets.len());
        let (name, attributes) = (name.into(), pairs.collect());
        self.elements.push(Element { name, attributes, text, subject, panels });
    }
}

impl Canvas {
    pub(super) fn begin_panel(&mut self, page: Projection, clues: &[Clue]) {
        if let Some(items) = &mut self.1 {
            let clues = clues.iter().map(|clue| (clue.tie, clue.middle, clue.reach)).collect();
            items.sheets.push(Sheet { page, clues });
        }
    }

    /// Says what the next elements show.
    pub(super) fn about(&mut self, role: Role, ink: Ink, ties: impl IntoIterator<Item = Tie>) {
        if let Some(items) = &mut self.1 {
            items.subject = Subject { role, ink, ties: ties.into_iter().collect() };
        }
    }

    /// Draws paths that look alike. A document has them as one, and a list has each by itself.
    pub(super) fn together<T: IntoIterator<Item = Tie>>(
        &mut self,
        role: Role,
        paths: impl IntoIterator<Item = (Ink, T, String)>,
        draw: impl Fn(&mut Canvas, &str),
    ) {
        if self.1.is_none() {
            return draw(self, &String::from_iter(paths.into_iter().map(|(.., path)| path)));
        }
        for (ink, ties, path) in paths {
            self.about(role, ink, ties);
            draw(self, &path);
        }
    }
}
