//! From a layout to what the solver chooses within it, and from its choice to a puzzle's givens.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::plan::Plan;
use super::source::Class;
use crate::board::Cell;
use crate::compile::Opening;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::formats::as_type;
use crate::value::{Clue, Given, Value};

/// What the solver is to choose, once the layout is known.
pub struct Openings {
    /// With the entries that can hold nothing cleared.
    pub givens: Vec<Given>,
    /// Each with the position of its source, and its slot's position there.
    pub places: Vec<(usize, usize, Arc<Class>)>,
    pub list: Vec<Opening>,
}

impl Plan<'_> {
    pub fn openings(&self, givens: &[Given]) -> Openings {
        let (mut cleared, mut places, mut list) = (self.settings.clone(), Vec::new(), Vec::new());
        let tables = (0..givens.len() as u32).filter_map(|it| self.program.table_of(givens, it));
        let entries = tables.filter(|_| self.hole.is_some()).flat_map(|table| table.entries());
        let holes: FxHashSet<Value> =
            entries.filter(|it| self.hole.as_ref() == Some(it.1)).map(|it| it.0).collect();
        for (at, source) in self.sources.iter().enumerate() {
            let firsts = source.regions.map(|regions| first_cells(&givens[regions as usize].value));
            for (position, slot) in source.slots.iter().enumerate() {
                let value = self.value(givens, slot.clue);
                let is_shut = slot.cell.filter(|_| slot.class.is_none()).is_some_and(|cell| {
                    firsts.as_ref().is_some_and(|firsts| !firsts.contains(&cell))
                        || holes.contains(&Value::Cell(cell))
                });
                if is_shut {
                    let stays = value.is_blank() || self.hole.as_ref() == Some(value);
                    cleared.extend((!stays).then_some((slot.clue, Value::Blank)));
                } else if let Some(class) =
                    source.class_of(slot, value).filter(|it| it.has_choice())
                {
                    list.push((slot.clue, Arc::clone(&class.forms)));
                    places.push((at, position, class));
                }
            }
        }
        let mut givens = self.changed(givens, &cleared);
        for &(given, _) in &self.derived {
            givens[given as usize] = self.draft[given as usize].clone();
        }
        Openings { givens, places, list }
    }

    /// The givens of a layout with the settings as they were supplied, and with what follows from the
    /// values of the unknowns.
    pub fn completed(
        &self,
        mut givens: Vec<Given>,
        unknowns: impl Fn() -> Vec<Value>,
    ) -> Result<Vec<Given>> {
        for &(Clue { given, .. }, _) in &self.settings {
            givens[given as usize] = self.draft[given as usize].clone();
        }
        let mut changes = Vec::new();
        for (given, ty) in &self.derived {
            let (value, place) = self.program.derive(*given as usize, &givens, &unknowns())?;
            let table =
                value.as_collection().filter(|_| self.program.table_of(&givens, *given).is_some());
            let entries = table.map_or(std::slice::from_ref(&value), |table| table.items());
            let count = self.program.entries_of(&givens, *given).len();
            let entries =
                entries.iter().map(|entry| as_type(entry, ty)).collect::<Option<Vec<_>>>();
            let entries = entries.filter(|entries| entries.len() == count).ok_or_else(|| {
                let message =
                    format!("`{}` needs {count} entries of {ty}", givens[*given as usize].name);
                Diagnostic::new(Kind::Rules, message)
                    .label(place, format!("this is {}", value.quoted()))
            })?;
            changes.extend(
                (0..).zip(entries).map(|(entry, value)| (Clue { given: *given, entry }, value)),
            );
        }
        Ok(self.changed(&givens, &changes))
    }

    /// A list of any length need not keep the places of the marks that went.
    pub fn tidied(&self, mut givens: Vec<Given>) -> Vec<Given> {
        for &given in self.mark_lists.iter().filter(|&&given| self.has_any_length(given)) {
            let marks = self.program.entries_of(&givens, given).iter().filter(|it| !it.is_blank());
            let (value, given) = (Value::list(marks.cloned()), &mut givens[given as usize]);
            (given.value, given.spans) = (value, Vec::new());
        }
        givens
    }
}

/// The first cell of each region.
fn first_cells(labels: &Value) -> FxHashSet<Cell> {
    let mut seen = FxHashSet::default();
    let entries = labels.as_collection().into_iter().flat_map(|labels| labels.entries());
    let firsts = entries.filter(|(_, label)| !label.is_blank() && seen.insert(*label));
    firsts.filter_map(|(key, _)| key.as_cell()).collect()
}
