//! The places in the givens where clues stand, or may stand.

use std::sync::Arc;

use super::Recompiler;
use crate::diagnostic::Result;
use crate::value::{Aspect, Clue, Frame, Given, Thing, ThingKind, Type, Value};

pub struct ClueSheet {
    pub frame: Option<Frame>,
    /// The givens that admit blank, but for those that only label regions.
    pub givens: Vec<ClueGiven>,
}

pub struct ClueGiven {
    pub position: u32,
    pub ty: Arc<Type>,
    /// Every entry, blank or not, that is no hole.
    pub slots: Vec<Slot>,
}

pub struct Slot {
    pub clue: Clue,
    /// As the rules see it, so that a cell has its board. It is blank for a single value.
    pub key: Value,
    pub value: Value,
}

impl Recompiler<'_> {
    /// The givens must compile.
    pub fn clue_sheet(&self, givens: &[Given]) -> Result<ClueSheet> {
        let should_stop = |_| self.context.stop().is_due();
        let is_given = |it: &Thing| matches!(it.kind, ThingKind::Given { .. } | ThingKind::Size);
        let sheet = self.program.printer(givens, &should_stop).sheet(&[], true, is_given)?;
        let mut found = Vec::new();
        for ((given, read), laid) in (0..).zip(givens).zip(sheet.things) {
            if !read.admits_blank || laid.ty.has(&Aspect::Regions) {
                continue;
            }
            let slot = |entry: usize, key, value: &Value| Slot {
                clue: Clue { given, entry: entry as u32 },
                key,
                value: value.clone(),
            };
            // What was read still has its holes, and what is laid on the board has not.
            let mut slots: Vec<Slot> =
                match self.table(givens, given).zip(laid.value.as_collection()) {
                    None => vec![slot(0, Value::Blank, &read.value)],
                    Some((read, laid)) => laid
                        .entries()
                        .filter_map(|(key, value)| Some(slot(read.position(&key)?, key, value)))
                        .collect(),
                };
            slots.sort_by_key(|slot| slot.clue);
            found.push(ClueGiven { position: given, ty: laid.ty, slots });
        }
        Ok(ClueSheet { frame: sheet.frame, givens: found })
    }
}

impl ClueSheet {
    /// The slots that are not blank.
    pub fn clues(&self) -> impl Iterator<Item = &Slot> {
        self.givens.iter().flat_map(|given| &given.slots).filter(|slot| !slot.value.is_blank())
    }
}

impl ClueGiven {
    /// Whether its entries are marks that span cells.
    pub fn has_marks(&self) -> bool {
        self.ty.has(&Aspect::Span)
    }
}
