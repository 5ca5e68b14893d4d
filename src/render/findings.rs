//! What a setter's question has found, marked on the scene of an unfinished answer.

use unicode_width::UnicodeWidthStr;

use super::colour::Tints;
use super::figure::{Figure, Ink};
use super::ground::{cells_in, extent, is_within};
use super::looks::spelt;
use super::{Scene, blanks};
use crate::board::{Cell, Edge, EdgeKind, Point};
use crate::model::Model;
use crate::setter::{Entries, Entry, Known, Part, cells_of};
use crate::value::marks::{Mark, Pen, Symbol};
use crate::value::{Alternative, Look, Thing, Value};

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
        let finding = match (entry.part, value) {
            (Part::Joint(..), Value::Bool(false)) => Finding::Parted,
            (Part::Joint(..), _) if shows_empty => Finding::Empty,
            (_, Value::Bool(_)) if shows_empty && self.bare_values(name).contains(value) => {
                Finding::Empty
            }
            _ => return,
        };
        if let Some(cells) = entry.cells(model) {
            self.mark(name, cells, finding);
        }
    }

    /// The values for which the find with this name may have nothing drawn, the barest first.
    pub fn bare_values(&self, find: &str) -> Vec<Value> {
        let Some(Thing { ty, .. }) = self.thing(find) else { return vec![Value::Bool(false)] };
        let is_unseen = |value: &Value| {
            ty.looks(value).all(|look| matches!(look, Look::Nothing | Look::Ruling(_)))
        };
        let (no, yes, none) = (Value::Bool(false), Value::Bool(true), Value::Int(0));
        let is_count_of_lines = ty.looks(&none).any(|look| matches!(look, Look::Pen { .. }));
        let hidden = ty.alternatives.iter().filter_map(|alternative| match alternative {
            Alternative::Exactly(it) if ty.looks(it).any(|look| *look == Look::Nothing) => Some(it),
            _ => None,
        });
        let hidden = Vec::from_iter(hidden.cloned());
        let mut bare = Vec::from_iter(ty.contains(&Value::Blank).then_some(Value::Blank));
        bare.extend(is_count_of_lines.then_some(none));
        bare.extend(hidden.first().filter(|_| hidden.len() == 1).cloned());
        bare.extend([no, yes].into_iter().find(is_unseen));
        bare
    }

    /// Writes a player's pencil marks, however many they are.
    pub fn pencil(&mut self, find: &str, cells: [Cell; 2], texts: Vec<String>) {
        let Some((figure, at)) = self.locate(find, cells) else { return };
        let mark = match figure.ground.board.cell_at(at) {
            Some(cell) => Mark::Notes(cell, texts),
            None => Mark::write(at, texts.join(" ")),
        };
        figure.marks.push((mark, Ink::Answer));
    }

    /// Tints each set of cells that these pairs join. Those of a set that is not walled in yet are linked too.
    pub fn mark_joined(&mut self, find: &str, pairs: &[[Cell; 2]]) {
        let Some((figure, _)) = pairs.first().and_then(|&pair| self.locate(find, pair)) else {
            return;
        };
        let mut parts: Vec<Vec<Cell>> = Vec::new();
        for pair in pairs {
            let touched = parts.extract_if(.., |part| pair.iter().any(|cell| part.contains(cell)));
            let mut part = Vec::from_iter(touched.flatten().chain(*pair));
            part.sort_unstable();
            part.dedup();
            parts.push(part);
        }
        parts.sort_unstable();
        let (mut tints, mut shades, mut links) = (Tints::default(), Vec::new(), Vec::new());
        for part in parts {
            let tint = tints.choose(&part);
            shades.extend(part.iter().map(|&cell| (Mark::Shade(cell, tint), Ink::Answer)));
            let is_walled = |cell: Cell, next: Cell| {
                let wall = (wall([cell.min(next), cell.max(next)]), Ink::Answer);
                part.contains(&next)
                    || !figure.ground.cells.contains(&next)
                    || figure.marks.contains(&wall)
            };
            if !part.iter().all(|&cell| cell.neighbors().all(|next| is_walled(cell, next))) {
                let own =
                    pairs.iter().filter(|[a, b]| a != b && a.layer == b.layer && part.contains(a));
                links.extend(own.map(|pair| Mark::stroke(pair.map(Cell::centre), Pen::Thin)));
            }
        }
        figure.marks.splice(0..0, shades);
        figure.marks.extend(links.into_iter().map(|link| (link, Ink::Answer)));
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
            Finding::Parted => (wall(cells), true),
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

fn wall([one, other]: [Cell; 2]) -> Mark {
    Mark::stroke(Edge::new(one, other, EdgeKind::Border).line(), Pen::Bold)
}
