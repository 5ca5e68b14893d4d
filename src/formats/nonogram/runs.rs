//! The clues of a file with colours, and the values that they make.

use std::collections::{BTreeMap, BTreeSet};

use super::Lists;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::formats::gather::Origin;
use crate::formats::{Instance, Reader};
use crate::value::Value;

pub const BLACK: &str = "#000000";

/// For the letters that a file uses and does not declare.
const SPARE_COLOURS: [&str; 10] = [
    "#222222", "#d62728", "#1f77b4", "#2ca02c", "#ffbf00", "#9467bd", "#ff7f0e", "#17becf",
    "#8c564b", "#e377c2",
];

#[derive(Clone, Copy)]
pub struct Run {
    pub length: u32,
    pub ink: char,
}

#[derive(Default)]
pub struct Runs {
    /// The lines of the rows, and those of the columns.
    pub sides: [Vec<Vec<Run>>; 2],
    pub palette: BTreeMap<char, String>,
}

impl Runs {
    fn inks(&self) -> BTreeSet<char> {
        self.sides.iter().flatten().flatten().map(|run| run.ink).collect()
    }

    pub fn has_several_inks(&self) -> bool {
        self.inks().len() > 1
    }

    pub fn into_instance(
        mut self,
        reader: &Reader,
        lists: Lists,
        place: &Place,
    ) -> Result<Instance> {
        if lists.palette.is_none() && self.has_several_inks() {
            let message =
                format!("the runs have {} colours, and these rules one", self.inks().len());
            return Err(Diagnostic::new(Kind::Input, message)
                .help(format!("use the genre `{}`", super::genre(true, place)?)));
        }
        let run = |&Run { length, ink }: &Run| match lists.palette {
            Some(_) => Value::text(format!("{length}{ink}")),
            None => Value::Int(length.into()),
        };
        let line = |runs: &Vec<Run>| Value::list(runs.iter().map(run));
        let sides = self.sides.iter().map(|side| Value::list(side.iter().map(line)));
        let mut values: Vec<_> = lists.sides.into_iter().zip(sides).collect();
        if let Some(palette) = lists.palette {
            let mut spare = SPARE_COLOURS.iter().cycle().map(|colour| colour.to_string());
            for ink in self.inks() {
                self.palette.entry(ink).or_insert_with(|| spare.next().unwrap_or_default());
            }
            let entry = |(ink, colour)| Value::text(format!("{ink}={colour}"));
            values.push((palette, Value::list(self.palette.into_iter().map(entry))));
        }
        let named = |(given, value)| (given, Origin::Value(value, place.clone()));
        reader.read_named(values.into_iter().map(named).collect(), place)
    }
}
