//! An unfinished answer with findings on it, kept as data until its picture is asked for.

use std::fmt;
use std::sync::Arc;

use super::Question;
use crate::api::puzzle::{Instance, blanks};
use crate::api::{Error, Picture};
use crate::model::{Cell, Clue, Collection, Model, Value};
use crate::render::{Finding, Scene};
use crate::setter::{Entries, Known, Part, cells_of};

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
            let key = given.value.as_collection().map(|table| table.key(clue.entry as usize));
            let cells = key.as_ref().and_then(cells_of);
            is_marked |= cells.is_some_and(|cells| scene.highlight(&given.name, cells));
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
        let mut scene = self.instance.scene(model, &self.values(entries, known), None, true)?;
        for &(entry, code) in known {
            let entry = &entries[entry];
            let finding = match (entry.part, entry.value(code)) {
                (Part::Joint(..), Value::Bool(false)) => Finding::Parted,
                (Part::Joint(..), _) | (_, Value::Bool(false)) if shows_empty => Finding::Empty,
                _ => continue,
            };
            if let Some(cells) = entry.cells(model) {
                scene.mark(&model.unknowns[entry.unknown].name, cells, finding);
            }
        }
        Ok(scene)
    }

    /// A value for each unknown. Regions are blank, and a path goes as far as it is known.
    fn values(&self, entries: &Entries, known: &[Known]) -> Vec<Value> {
        let mut values = blanks(&self.model);
        let mut slots: Vec<Vec<Value>> = values
            .iter()
            .map(|value| value.as_collection().map_or(vec![Value::Blank], |it| it.items().to_vec()))
            .collect();
        let mut known = known.to_vec();
        known.sort_unstable();
        for (entry, code) in known.into_iter().map(|(entry, code)| (&entries[entry], code)) {
            let slot = &mut slots[entry.unknown][entry.position.unwrap_or(0)];
            let steps = slot.as_collection().map_or(&[][..], |steps| steps.items());
            match entry.part {
                Part::Whole => *slot = entry.value(code),
                Part::Step(step) if step == steps.len() => {
                    *slot = Value::list(steps.iter().cloned().chain([entry.value(code)]));
                }
                _ => {}
            }
        }
        for (value, mut slots) in values.iter_mut().zip(slots) {
            *value = match value.as_collection() {
                Some(table) => table.with_items(slots).into(),
                None => slots.swap_remove(0),
            };
        }

        for (unknown, value) in self.model.unknowns.iter().zip(&mut values) {
            // Blank labels, so that there is a board even if no given has one.
            if let Value::Regions(regions) = &unknown.value {
                let labels = vec![Value::Blank; regions.subgraph.vertices.len()];
                *value = Collection::table(regions.keys.clone(), labels).into();
            }
        }
        values
    }
}

impl fmt::Debug for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Sketch").finish_non_exhaustive()
    }
}
