//! A given whose entries are to be made up.
//!
//! Its forms fall into *classes*. Within an open class the solver chooses an entry's value. Which
//! class an entry is in, and the value in a class that is not open, the rules need to know: that is
//! part of the *layout*.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::chance::weighted;
use super::forms::{Bounds, over, random_value};
use crate::board::{Cell, Point};
use crate::engine::Random;
use crate::value::{Clue, Collection, Form, Value};

pub struct Source {
    pub given: u32,
    pub slots: Vec<Slot>,
    pub classes: Vec<Arc<Class>>,
    pub bounds: Bounds,
    /// How many entries in a hundred are [marked](Source::is_marked), for each attempt in turn.
    pub shares: Vec<RangeInclusive<usize>>,
    /// Whether the layout of its entries may change.
    pub is_movable: bool,
    /// Whether its clues stay even if they could go.
    pub is_kept: bool,
    /// Those of a lower rank are thinned first.
    pub rank: u8,
    /// The given of regions, if a clue says the same in any cell of its region.
    pub regions: Option<u32>,
    /// How many cells each has, if they are marks whose shapes are made up.
    pub mark_areas: Option<RangeInclusive<usize>>,
}

/// An entry that may change.
pub struct Slot {
    pub clue: Clue,
    pub cell: Option<Cell>,
    pub point: Option<Point>,
    /// What it may become, if a token was supplied that keeps its place.
    pub class: Option<Arc<Class>>,
    /// A position among the plan's groups.
    pub group: usize,
}

#[derive(Debug)]
pub struct Class {
    pub forms: Arc<[Form]>,
    /// How common each form is to be.
    pub weights: Vec<usize>,
    pub is_open: bool,
}

impl Class {
    pub fn new(forms: impl IntoIterator<Item = (Form, usize)>, is_open: bool) -> Arc<Class> {
        let (forms, weights): (Vec<Form>, _) = forms.into_iter().unzip();
        Arc::new(Class { forms: forms.into(), weights, is_open })
    }

    pub fn weighted_forms(&self) -> impl Iterator<Item = (Form, usize)> {
        self.forms.iter().cloned().zip(self.weights.iter().copied())
    }

    pub fn admits(&self, value: &Value) -> bool {
        self.forms.iter().any(|form| form.admits(value))
    }

    /// The position of blank among its forms.
    pub fn blank(&self) -> Option<usize> {
        self.forms.iter().position(|form| *form == Form::BLANK)
    }

    /// Whether the solver has anything to choose.
    pub fn has_choice(&self) -> bool {
        self.is_open && !matches!(self.forms[..], [] | [Form::Known(_)])
    }

    /// It is blank only if nothing else will do.
    pub fn random_value(&self, bounds: Bounds, random: &mut Random) -> Value {
        let mut weights = self.weights.clone();
        self.blank().into_iter().for_each(|blank| weights[blank] = 0);
        let form = self.forms.get(weighted(&weights, random));
        form.map_or(Value::Blank, |form| random_value(form, bounds, random))
    }

    /// The same class of marks, over these cells.
    pub fn over(&self, cells: &Arc<Collection>) -> Arc<Class> {
        let cells = Value::Collection(Arc::clone(cells));
        let forms = self.weighted_forms().map(|(form, weight)| (over(&form, &cells), weight));
        Class::new(forms, self.is_open)
    }
}

impl Source {
    /// The class of an entry that has this value.
    pub fn class_of(&self, slot: &Slot, value: &Value) -> Option<Arc<Class>> {
        match (&slot.class, value) {
            (Some(class), _) => Some(Arc::clone(class)),
            (_, Value::Record(mark)) if self.mark_areas.is_some() => {
                Some(self.classes[0].over(mark.span()?))
            }
            _ if self.mark_areas.is_some() => None,
            _ if self.classes.len() == 1 => Some(Arc::clone(&self.classes[0])),
            _ => self.classes.iter().find(|class| class.admits(value)).cloned(),
        }
    }

    /// The class that has blank.
    pub fn ground(&self) -> Option<&Arc<Class>> {
        self.classes.iter().find(|class| class.blank().is_some())
    }

    /// Whether its values are part of the layout.
    pub fn shapes_layout(&self) -> bool {
        self.mark_areas.is_some() || self.classes.len() > 1 || self.is_closed()
    }

    /// Whether the rules need to know some of its values exactly.
    pub fn is_closed(&self) -> bool {
        self.classes.iter().any(|class| !class.is_open)
    }

    /// Whether a value counts towards the share: it is no blank, nor of a class with blank in a layout.
    pub fn is_marked(&self, value: &Value) -> bool {
        match self.ground() {
            Some(ground) if self.classes.len() > 1 => !ground.admits(value),
            _ => !value.is_blank(),
        }
    }

    /// How many of its entries are to be marked.
    pub fn marked(&self, attempt: usize) -> RangeInclusive<usize> {
        let (share, count) = (&self.shares[attempt % self.shares.len()], self.slots.len());
        let least = (share.start() * count + 50) / 100;
        least..=((share.end() * count + 50) / 100).max(least).max(1)
    }

    /// A value of any class but the ground, if there is another.
    pub fn random_mark(&self, random: &mut Random) -> Value {
        let weight = |class: &Arc<Class>| match class.blank() {
            Some(_) if self.classes.len() > 1 => 0,
            _ => class.weights.iter().sum(),
        };
        let weights = Vec::from_iter(self.classes.iter().map(weight));
        self.classes[weighted(&weights, random)].random_value(self.bounds, random)
    }
}
