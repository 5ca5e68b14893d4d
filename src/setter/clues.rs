//! The places in the givens where clues stand, or may stand.

use super::Recompiler;
use crate::compile::Laid;
use crate::diagnostic::Result;
use crate::value::{Aspect, Clue, Frame, Given, Value};

/// The givens as they lie on the board.
pub struct Sheet {
    pub frame: Option<Frame>,
    pub givens: Vec<Laid>,
    /// By given, every entry that is no hole, blank or not.
    pub places: Vec<Vec<Place>>,
}

pub struct Place {
    pub clue: Clue,
    /// As the rules see it, so that a cell has its board. It is blank for a single value.
    pub key: Value,
    pub value: Value,
}

impl Recompiler<'_> {
    pub(super) fn sheet(&self, givens: &[Given]) -> Result<Sheet> {
        let (frame, laid) = self.program.lay(givens, &|_| self.context.stop().is_due())?;
        let places = (0..).zip(&laid).map(|(given, laid): (u32, &Laid)| {
            let place = |entry: usize, key, value: &Value| Place {
                clue: Clue { given, entry: entry as u32 },
                key,
                value: value.clone(),
            };
            // What was read still has its holes, and what is laid on the board has not.
            let mut places: Vec<Place> =
                match self.program.table_of(givens, given).zip(laid.value.as_collection()) {
                    None => vec![place(0, Value::Blank, &givens[given as usize].value)],
                    Some((read, laid)) => laid
                        .entries()
                        .filter_map(|(key, value)| Some(place(read.position(&key)?, key, value)))
                        .collect(),
                };
            places.sort_by_key(|place| place.clue);
            places
        });
        Ok(Sheet { frame, places: places.collect(), givens: laid })
    }

    /// The entries that are not blank, of the givens that admit blank and are no regions.
    pub(super) fn clues(&self, givens: &[Given]) -> Result<Vec<Clue>> {
        let sheet = self.sheet(givens)?;
        let has_clues =
            |&at: &usize| givens[at].admits_blank && !sheet.givens[at].ty.has(&Aspect::Regions);
        let places = (0..givens.len()).filter(has_clues).flat_map(|at| &sheet.places[at]);
        Ok(places.filter(|place| !place.value.is_blank()).map(|place| place.clue).collect())
    }

    pub(super) fn value<'g>(&self, givens: &'g [Given], clue: Clue) -> &'g Value {
        &self.program.entries_of(givens, clue.given)[clue.entry as usize]
    }
}
