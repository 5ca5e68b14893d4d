//! An unfinished answer with findings on it, kept as data until its picture is asked for.

use std::fmt;
use std::sync::Arc;

use super::Question;
use crate::api::puzzle::Instance;
use crate::api::{Error, Picture};
use crate::board::Cell;
use crate::model::Model;
use crate::render::{Finding, Scene, blanks, known_values};
use crate::setter::{Entries, Known, Note};
use crate::value::{Clue, Value};

/// No cell has room for more pencil marks.
const MOST_MARKS: u64 = 9;

#[derive(Clone)]
pub struct Sketch {
    pub instance: Arc<Instance>,
    pub model: Arc<Model>,
    pub shown: Shown,
    pub marked_entries: Vec<usize>,
    pub marked_clues: Vec<Clue>,
    /// Marked only if nothing else is.
    pub marked_cells: Vec<Cell>,
    /// The entries and the clues that a hint rests on.
    pub grounds: Vec<usize>,
    pub ground_clues: Vec<Clue>,
    /// Pencil marks.
    pub marks: Vec<Note>,
}

#[derive(Clone)]
pub enum Shown {
    Nothing,
    /// A value for each unknown, as someone wrote it.
    Written(Arc<[Value]>),
    Known(Arc<[Known]>),
}

impl Sketch {
    pub(super) fn new(question: &Question, shown: Shown) -> Sketch {
        let (instance, model) = (Arc::clone(&question.instance), Arc::clone(&question.model));
        let (marked_entries, marked_clues, marked_cells) = Default::default();
        let (grounds, ground_clues, marks) = Default::default();
        Sketch {
            instance,
            model,
            shown,
            marked_entries,
            marked_clues,
            marked_cells,
            grounds,
            ground_clues,
            marks,
        }
    }

    pub fn picture(&self) -> Result<Picture, Error> {
        let (model, entries) = (&*self.model, Entries::of(&self.model));
        let mut scene = match &self.shown {
            Shown::Nothing => self.instance.scene(model, &blanks(model), None, true)?,
            Shown::Written(values) => self.instance.scene(model, values, None, true)?,
            Shown::Known(known) => self.scene(&entries, known, true)?,
        };
        self.pencil_in(&mut scene, &entries);
        self.highlight(&mut scene, &entries, &self.grounds, &self.ground_clues);
        scene.make_highlights_grounds();
        let is_marked =
            self.highlight(&mut scene, &entries, &self.marked_entries, &self.marked_clues);
        for &cell in self.marked_cells.iter().filter(|_| !is_marked) {
            scene.highlight("", [cell; 2]);
        }
        Ok(Picture::new(vec![scene]))
    }

    /// Returns whether any of them is shown.
    fn highlight(
        &self,
        scene: &mut Scene,
        all: &Entries,
        entries: &[usize],
        clues: &[Clue],
    ) -> bool {
        let mut is_marked = false;
        for entry in entries.iter().map(|&entry| &all[entry]) {
            let name = &self.model.unknowns[entry.unknown].name;
            is_marked |= entry.cells(&self.model).is_some_and(|cells| scene.highlight(name, cells));
        }
        for clue in clues {
            let given = &self.instance.givens[clue.given as usize];
            is_marked |= scene.highlight_clue(&given.name, &given.value, clue.entry as usize);
        }
        is_marked
    }

    /// Writes the marks that fit in their cells.
    fn pencil_in(&self, scene: &mut Scene, entries: &Entries) {
        for (at, note) in self.marks.iter().enumerate() {
            let (entry, &Note::Among { left, .. }) = (&entries[note.entry()], note) else {
                continue;
            };
            let name = &self.model.unknowns[entry.unknown].name;
            if let Some(cells) = entry.cells(&self.model).filter(|[a, b]| a == b)
                && left.size() <= MOST_MARKS
                && !self.marks[..at].contains(note)
                && let texts = Vec::from_iter(
                    left.iter().map(|it| scene.spell(name, &entry.value(Note::code(it)))),
                )
                && Finding::fits_in_a_cell(&texts)
            {
                scene.mark(name, cells, Finding::Open(texts));
            }
        }
    }

    /// The puzzle with some entries written in. If it `shows_empty`, so is what is known to be bare.
    pub fn scene(
        &self,
        entries: &Entries,
        known: &[Known],
        shows_empty: bool,
    ) -> Result<Scene, Error> {
        let model = &*self.model;
        let mut scene =
            self.instance.scene(model, &known_values(model, entries, known), None, true)?;
        for &(entry, code) in known {
            scene.mark_known(model, &entries[entry], &entries[entry].value(code), shows_empty);
        }
        Ok(scene)
    }
}

impl fmt::Debug for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Sketch").finish_non_exhaustive()
    }
}
