//! What a setter's question has found, marked on the scene of an unfinished answer.

use unicode_width::UnicodeWidthStr;

use super::figure::{Figure, Ink};
use super::ground::{cells_in, extent, is_within};
use super::looks::spelt;
use super::{Scene, blanks};
use crate::board::{Cell, Edge, EdgeKind, Point};
use crate::model::Model;
use crate::setter::{Entries, Entry, Known, Part, cells_of};
use crate::value::marks::{Mark, Pen, Symbol};
use crate::value::{Look, Thing, Value};

/// Pencil marks that take more columns than this do not fit in a cell.
const WIDEST_NOTES: usize = 9;

/// Something to show in a cell, or on the edge between two.
pub enum Finding {
    /// It may be any of these. An empty list says only that it is open.
    Open(Vec<String>),
    /// It is known to be empty.
    Empty,
    /// The two cells lie in different regions.
    Parted,
}

impl Finding {
    /// Whether these values can be written as pencil marks.
    pub fn fits_in_a_cell(values: &[String]) -> bool {
        let gaps = values.iter().any(|value| value.width() > 1).then_some(values.len());
        let width = values.iter().map(|value| value.width()).sum::<usize>();
        (1..=WIDEST_NOTES).contains(&(width + gaps.map_or(0, |count| count - 1)))
    }
}

/// A value for each unknown. Regions are blank, and a path goes as far as it is known.
pub fn known_values(model: &Model, entries: &Entries, known: &[Known]) -> Vec<Value> {
    let mut values = blanks(model);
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
    values
}

impl Scene {
    /// Marks what [`known_values`] cannot hold: the walls between regions and, if it `shows_empty`,
    /// the entries that are known and yet have nothing drawn for them.
    pub fn mark_known(&mut self, model: &Model, entry: &Entry, value: &Value, shows_empty: bool) {
        let name = &model.unknowns[entry.unknown].name;
        let is_bare = |truth: bool| {
            let looks = |value| self.thing(name).into_iter().flat_map(move |it| it.ty.looks(value));
            let is_seen = |look: &Look| !matches!(look, Look::Nothing | Look::Ruling(_));
            let is_false_seen = looks(&Value::Bool(false)).any(is_seen);
            if truth { is_false_seen && !looks(value).any(is_seen) } else { !is_false_seen }
        };
        let finding = match (entry.part, value) {
            (Part::Joint(..), Value::Bool(false)) => Finding::Parted,
            (Part::Joint(..), _) if shows_empty => Finding::Empty,
            (_, &Value::Bool(truth)) if shows_empty && is_bare(truth) => Finding::Empty,
            _ => return,
        };
        if let Some(cells) = entry.cells(model) {
            self.mark(name, cells, finding);
        }
    }

    /// A value of the find with this name, as its type spells it.
    pub fn spell(&self, find: &str, value: &Value) -> String {
        let text = self.thing(find).map_or_else(|| value.to_string(), |it| spelt(&it.ty, value));
        if value.as_collection().is_some() { format!("[{text}]") } else { text }
    }

    /// Marks the board of the find with this name. `cells` is one cell twice, or those of an edge.
    /// Returns whether the board now tells all of the finding.
    pub fn mark(&mut self, find: &str, cells: [Cell; 2], finding: Finding) -> bool {
        let Some((figure, at)) = self.locate(find, cells) else { return false };
        let cell = figure.ground.board.cell_at(at);
        let (mark, is_whole) = match finding {
            Finding::Open(values) => {
                let fits = Finding::fits_in_a_cell(&values);
                let is_whole = values.is_empty() || (fits && cell.is_some());
                match cell {
                    Some(cell) if fits => (Mark::Notes(cell, values), is_whole),
                    Some(cell) => (Mark::Notes(cell, vec!["?".into()]), is_whole),
                    None => (Mark::write(at, "?"), is_whole),
                }
            }
            Finding::Empty if figure.printed.contains(&at) => return true,
            Finding::Empty if cell.is_some() => (Mark::stamp(at, Symbol::Dot), true),
            Finding::Empty => (Mark::stamp(at, Symbol::Cross), true),
            Finding::Parted if !cells[0].neighbors().any(|next| next == cells[1]) => return false,
            Finding::Parted => {
                let wall = Edge::new(cells[0], cells[1], EdgeKind::Border);
                (Mark::stroke(wall.line(), Pen::Bold), true)
            }
        };
        figure.marks.push((mark, Ink::Answer));
        is_whole
    }

    /// Highlights a cell or an edge of the find or given with this name. Returns whether it is shown.
    pub fn highlight(&mut self, name: &str, cells: [Cell; 2]) -> bool {
        let Some((figure, at)) = self.locate(name, cells) else { return false };
        if !figure.highlights.contains(&at) {
            figure.highlights.push(at);
        }
        true
    }

    /// What is highlighted so far is from now on marked more faintly, as what a finding rests on.
    pub fn make_highlights_grounds(&mut self) {
        self.boards.iter_mut().for_each(|figure| figure.grounds.append(&mut figure.highlights));
    }

    /// Highlights one entry of a given's value: in its place, in the margin, or over the cells that
    /// it spans. Returns whether it is shown.
    pub fn highlight_clue(&mut self, name: &str, given: &Value, entry: usize) -> bool {
        let (Some(thing), Some(read)) = (self.thing(name), given.as_collection()) else {
            return false;
        };
        if let Some(side) = thing.side {
            return self.boards.first_mut().map(|it| it.marked_lines.push((side, entry))).is_some();
        }
        // The cells of the value that was read do not know their board.
        let Some(laid) = thing.value.as_collection() else { return false };
        let Some(position) = laid.position(&read.key(entry)) else { return false };
        let places = match cells_of(&laid.key(position)) {
            Some(cells) => vec![cells],
            None => cells_in(&laid.items()[position]).into_iter().map(|cell| [cell; 2]).collect(),
        };
        places.into_iter().filter(|&cells| self.highlight(name, cells)).count() > 0
    }

    fn thing(&self, name: &str) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.name == name)
    }

    fn locate(&mut self, name: &str, cells: [Cell; 2]) -> Option<(&mut Figure, Point)> {
        let own = self.boards.iter().position(|figure| figure.title.as_deref() == Some(name));
        let figure = self.boards.get_mut(own.unwrap_or(0))?;
        let at = figure.ground.board.midway(cells[0].centre(), cells[1].centre());
        let is_shown = figure.ground.window.is_none_or(|window| {
            is_within(extent([window.top_left, window.cell_at(window.size.area() - 1)]), at)
        });
        is_shown.then_some((figure, at))
    }
}
