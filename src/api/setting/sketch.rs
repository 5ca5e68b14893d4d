//! An unfinished answer with findings on it, kept as data until its picture is asked for.

use std::fmt;
use std::sync::Arc;

use super::Question;
use crate::api::puzzle::Instance;
use crate::api::{Error, Picture};
use crate::board::Cell;
use crate::model::Model;
use crate::render::{Scene, blanks, known_values};
use crate::setter::{Entries, Known};
use crate::value::{Clue, Value};

#[derive(Clone)]
pub struct Sketch {
    pub instance: Arc<Instance>,
    pub model: Arc<Model>,
    pub shown: Shown,
    pub marked_entries: Vec<usize>,
    pub marked_clues: Vec<Clue>,
    /// Marked only if nothing else is.
    pub marked_cells: Vec<Cell>,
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
        Sketch { instance, model, shown, marked_entries, marked_clues, marked_cells }
    }

    pub fn picture(&self) -> Result<Picture, Error> {
        let (model, entries) = (&*self.model, Entries::of(&self.model));
        let mut scene = match &self.shown {
            Shown::Nothing => self.instance.scene(model, &blanks(model), None, true)?,
            Shown::Written(values) => self.instance.scene(model, values, None, true)?,
            Shown::Known(known) => self.scene(&entries, known, true)?,
        };
        let mut is_marked = false;
        for entry in self.marked_entries.iter().map(|&entry| &entries[entry]) {
            let name = &model.unknowns[entry.unknown].name;
            is_marked |= entry.cells(model).is_some_and(|cells| scene.highlight(name, cells));
        }
        for clue in &self.marked_clues {
            let given = &self.instance.givens[clue.given as usize];
            is_marked |= scene.highlight_clue(&given.name, &given.value, clue.entry as usize);
        }
        for &cell in self.marked_cells.iter().filter(|_| !is_marked) {
            scene.highlight("", [cell; 2]);
        }
        Ok(Picture::new(vec![scene]))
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
