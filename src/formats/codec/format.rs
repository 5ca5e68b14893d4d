//! What a statement comes to, and how the values that it holds become the givens of a puzzle.

use super::body::{Body, Contents};
use super::meaning::{Meaning, Slots, slot};
use super::sheet::{Axes, COLUMNS, ROWS, cannot_hold, items};
use crate::board::Size;
use crate::compile::FormatStatement;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::formats::gather::Origin;
use crate::formats::{Instance, Reader};
use crate::value::{Given, Value};

#[derive(Debug, Default)]
pub struct Format {
    pub body: Body,
    pub flags: Vec<(char, Flag)>,
    /// The names after `v:` that the rules know, each with any setting that it stands for.
    pub variants: Vec<(String, Option<usize>)>,
    /// Givens that a link does not hold, with the values that it takes for granted.
    pub implied: Vec<(usize, Implied)>,
    /// Givens that a link allows only some values of, and why.
    pub limits: Vec<(usize, Meaning, String)>,
    /// The givens that are the board's rows and columns, where no sheet shows them.
    pub size: Option<Axes<usize>>,
    /// The givens that lie in the sheet of another, as do the walls inside regions.
    pub also_held: Vec<usize>,
}

#[derive(Debug)]
pub enum Flag {
    /// This setting is true with it, and false without.
    Setting(usize),
    /// It changes only the look, or the layout of the body.
    Ignored,
    /// It stands for this rule, which the file lacks.
    Refused(String),
}

#[derive(Debug)]
pub enum Implied {
    Value(Value),
    SameAs(usize),
}

impl Format {
    fn holds(&self, given: usize) -> bool {
        self.body.sheets.iter().any(|sheet| sheet.given == given) || self.also_held.contains(&given)
    }

    pub fn check_limits(&self, givens: &[Given]) -> Result<()> {
        for (given, values, reason) in &self.limits {
            if values
                .number(Slots { values: &[slot(&givens[*given].value)], may_overshoot: false })
                .is_none()
            {
                return Err(cannot_hold(self.body.noun, &givens[*given], usize::MAX).help(reason));
            }
        }
        Ok(())
    }

    pub fn size(&self, givens: &[Given]) -> Result<Size> {
        let side = |axis: usize| {
            let stated =
                self.size.and_then(|size| givens[size[axis]].value.as_int()?.try_into().ok());
            let mut sheets = self.body.sheets.iter();
            stated.or_else(|| {
                sheets.find_map(|sheet| sheet.layout.measure(&givens[sheet.given].value)[axis])
            })
        };
        match (side(ROWS), side(COLUMNS)) {
            (Some(height @ 1..), Some(width @ 1..)) => Ok(Size::new(height, width)),
            _ => Err(Diagnostic::new(Kind::Input, format!("a {} needs a board", self.body.noun))),
        }
    }
}

impl Reader<'_> {
    /// The puzzle with these contents. The givens in `kept` keep their values where the format implies others.
    pub(in crate::formats) fn read_contents(
        &self,
        format: &Format,
        kept: &[usize],
        contents: Contents,
        size: Size,
        body: &Place,
    ) -> Result<Instance> {
        let known = |value: Value| Origin::Value(value, body.clone());
        let implied = format.implied.iter().filter(|(given, _)| !kept.contains(given));
        let implied = implied.map(|(given, implied)| match implied {
            Implied::Value(value) => (*given, known(value.clone())),
            Implied::SameAs(other) => (*given, Origin::SameAs(*other, body.clone())),
        });
        let sides = format.size.into_iter().flatten().zip([size.height, size.width]);
        let sides = sides.map(|(given, side)| (given, known(Value::Int(side.into()))));
        let held = contents.iter().cloned();
        let held = held.map(|(given, value, place)| (given, Origin::Value(value, place)));
        let instance = self.read_named(implied.chain(sides).chain(held).collect(), body)?;
        for (given, value, place) in
            contents.iter().filter(|(given, ..)| self.replacements[*given].is_none())
        {
            check_zeros(&instance.givens[*given], value, place)?;
        }
        format.check_limits(&instance.givens)?;
        Ok(instance)
    }

    /// What no field holds must come out of `what` was written as it is now, whoever reads it `again`.
    /// `is_stated` tells the givens that are written outside the body.
    pub(in crate::formats) fn check_nothing_is_lost(
        &self,
        statement: &FormatStatement,
        format: &Format,
        givens: &[Given],
        is_stated: impl Fn(usize) -> bool,
        again: impl FnOnce() -> Result<Vec<Given>>,
        what: &str,
    ) -> Result<()> {
        let declarations = self.schema.declarations();
        let lost = |given: usize| {
            let message = format!("{what} cannot hold this puzzle's `{}`", givens[given].name);
            Diagnostic::new(Kind::Input, message)
        };
        let unheld = || (0..givens.len()).filter(|&given| !format.holds(given));
        let is_implied = |given: usize| format.implied.iter().any(|each| each.0 == given);
        let is_unknown_to_others = |&given: &usize| match statement.supplied.contains(&given) {
            true => declarations[given].is_setting || !declarations[given].extents.is_empty(),
            false => {
                declarations[given].supply.is_none() && !declarations[given].extents.is_empty()
            }
        };
        let mut unsaid = unheld().filter(|&given| !is_implied(given) && !is_stated(given));
        if let Some(given) = unsaid.find(is_unknown_to_others) {
            return Err(lost(given));
        }
        let again = again()?;
        let Some(given) = unheld().find(|&given| again[given].value != givens[given].value) else {
            return Ok(());
        };
        let Given { name, value, .. } = &again[given];
        let mut help = format!("in a {} it is always {}", format.body.noun, value.quoted());
        if declarations[given].is_setting && is_implied(given) && value.as_int().is_some() {
            help +=
                &format!(": if that leaves the puzzle as you mean it, add `--set {name}={value}`");
        }
        Err(lost(given).help(help))
    }
}

/// In input text a `0` that the type lacks is a blank. In a link it is a clue, and must not vanish.
fn check_zeros(given: &Given, decoded: &Value, place: &Place) -> Result<()> {
    let (Some(read), Some(decoded)) = (given.value.as_collection(), decoded.as_collection()) else {
        return Ok(());
    };
    let blanks = (0..read.len()).filter(|&entry| items(&given.value)[entry].is_blank());
    let mut clues = blanks.filter_map(|entry| Some((entry, decoded.get(&read.key(entry))?)));
    match clues.find(|(_, clue)| !clue.is_blank()) {
        Some((entry, clue)) => {
            let message = format!("{clue} is out of range for `{}`", given.entry_name(entry));
            Err(Diagnostic::new(Kind::Input, message).label(place.clone(), "here"))
        }
        None => Ok(()),
    }
}
