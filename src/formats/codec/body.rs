//! The body of a link, or the description of a game ID: fields, each of which spells some slots of the sheets in one code.

use std::sync::Arc;

use super::code::{Code, write_all};
use super::meaning::Meaning;
use super::sheet::{Board, Found, Sheet, Unused, cannot_hold};
use crate::board::Size;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::value::{Given, Value};

#[derive(Debug, Default, Clone)]
pub struct Body {
    /// What messages call the text that holds it.
    pub noun: &'static str,
    pub sheets: Vec<Sheet>,
    pub holes: Vec<(usize, Option<Meaning>)>,
    pub fields: Vec<Field>,
    /// What may follow the fields, which the rules cannot express.
    pub refused_rest: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub place: Selection,
    pub code: Code,
    /// Text that follows it.
    pub end: String,
    /// What a slot holds if the body ends before it.
    pub missing: Value,
    /// Whether links leave it out when it holds nothing.
    pub is_optional: bool,
    /// Whether links leave out the missing slots at its end, if it is the last.
    pub is_trimmed: bool,
    /// A flag, and whether the field is there with it or without it.
    pub flag: Option<(char, bool)>,
    pub overhang: Overhang,
}

/// Whether a field goes on to one more slot, which means nothing.
#[derive(Debug, Clone, PartialEq)]
pub enum Overhang {
    None,
    /// Only where its last token cannot stop sooner.
    IfNeeded,
    /// Always. It is written with this value.
    Dummy(Value),
}

/// Some slots of the sheets, in the order of a field.
#[derive(Debug, Clone)]
pub enum Selection {
    Of(usize, Part),
    InTurn(Vec<Selection>),
    /// The first slot of each, then the second of each, and so on.
    Interleaved(Vec<Selection>),
    Reversed(Box<Selection>),
    /// Slots that lie in rows as wide as the board, from the top of each column.
    ByColumns(Box<Selection>),
}

#[derive(Debug, Clone)]
pub enum Part {
    All,
    /// Of a sheet that starts with the pairs of neighbours: those side by side, the others, and what follows.
    RightSides,
    LowerSides,
    Cells,
    /// Of a grid with a row above the board and a column left of it: the board, that row and that column.
    /// With a value, only the slots beside a cell of the board that holds it.
    Inner,
    TopRow(Option<Value>),
    LeftColumn(Option<Value>),
}

impl Selection {
    pub fn sheets(&self) -> Vec<usize> {
        match self {
            Self::Of(sheet, _) => vec![*sheet],
            Self::InTurn(parts) | Self::Interleaved(parts) => {
                parts.iter().flat_map(Self::sheets).collect()
            }
            Self::Reversed(part) | Self::ByColumns(part) => part.sheets(),
        }
    }

    /// The sheet and the position of each slot.
    fn slots(&self, board: &mut Board) -> Vec<(usize, usize)> {
        match self {
            Self::Of(sheet, part) => {
                let count = board.sheets[*sheet].layout.slot_count(board);
                board.slots[*sheet].resize(count, Value::Blank);
                part.positions(&board.slots[*sheet], board)
                    .into_iter()
                    .map(|at| (*sheet, at))
                    .collect()
            }
            Self::InTurn(parts) => parts.iter().flat_map(|part| part.slots(board)).collect(),
            Self::Interleaved(parts) => {
                let mut slots: Vec<_> = parts
                    .iter()
                    .flat_map(|part| part.slots(board).into_iter().enumerate())
                    .collect();
                slots.sort_by_key(|(turn, _)| *turn);
                slots.into_iter().map(|(_, slot)| slot).collect()
            }
            Self::Reversed(part) => part.slots(board).into_iter().rev().collect(),
            Self::ByColumns(part) => {
                let (slots, [_, width]) = (part.slots(board), board.sides());
                (0..width)
                    .flat_map(|column| slots.iter().skip(column).step_by(width))
                    .copied()
                    .collect()
            }
        }
    }
}

impl Part {
    fn positions(&self, slots: &[Value], board: &Board) -> Vec<usize> {
        let ([beside, pairs], across) = (board.neighbor_counts(), board.sides()[1] + 1);
        let is_head = |first: usize, value: &Option<Value>| {
            value.as_ref().is_none_or(|value| slots[first] == *value)
        };
        match self {
            Self::All => (0..slots.len()).collect(),
            Self::RightSides => (0..beside).collect(),
            Self::LowerSides => (beside..pairs).collect(),
            Self::Cells => (pairs..slots.len()).collect(),
            Self::Inner => (across..slots.len()).filter(|at| at % across > 0).collect(),
            Self::TopRow(value) => (1..across).filter(|at| is_head(at + across, value)).collect(),
            Self::LeftColumn(value) => {
                (across..slots.len()).step_by(across).filter(|at| is_head(at + 1, value)).collect()
            }
        }
    }
}

/// The givens that a body holds, each with the part of the link that it comes from.
pub type Contents = Vec<(usize, Value, Place)>;

impl Body {
    fn board(&self, size: Size) -> Board<'_> {
        Board {
            noun: self.noun,
            size,
            sheets: &self.sheets,
            holes: &self.holes,
            slots: vec![Vec::new(); self.sheets.len()],
        }
    }

    /// With only the fields that are there under some flags, and their sheets.
    pub fn under(&self, flags: &str) -> Body {
        let mut body = self.clone();
        let is_there = |field: &Field| {
            field.flag.is_none_or(|(flag, is_with)| flags.contains(flag) == is_with)
        };
        body.fields.retain(is_there);
        let sheets = |fields: &[Field]| -> Vec<_> {
            fields.iter().flat_map(|field| field.place.sheets()).collect()
        };
        let used = sheets(&body.fields);
        for sheet in sheets(&self.fields).into_iter().filter(|sheet| !used.contains(sheet)) {
            body.sheets[sheet].layout = Arc::new(Unused);
        }
        body
    }

    /// The positions of the sheets, in the order in which they are written.
    fn in_order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.sheets.len()).collect();
        order.sort_by_key(|&sheet| self.sheets[sheet].layout.stage());
        order
    }

    /// `read_field` takes so many slots off the rest of the text, and `check_rest` sees what is left at the end.
    pub fn read(
        &self,
        text: &Place,
        size: Size,
        found: &mut Found,
        read_field: impl Fn(&Field, &mut &str, usize, &mut Found) -> Result<Vec<Value>>,
        check_rest: impl Fn(Place) -> Result<()>,
    ) -> Result<Contents> {
        let (mut board, mut rest) = (self.board(size), text.text());
        let mut places: Vec<Option<Place>> = vec![None; found.values.len()];
        for field in &self.fields {
            let (slots, before) = (field.place.slots(&mut board), rest);
            let values = read_field(field, &mut rest, slots.len(), found)?;
            let place = text.source.place_of(&before[..before.len() - rest.len()]);
            for ((sheet, at), value) in slots.into_iter().zip(values) {
                board.slots[sheet][at] = value;
                places[self.sheets[sheet].given].get_or_insert_with(|| place.clone()).span.end =
                    place.span.end;
            }
        }
        check_rest(text.source.place_of(rest))?;
        let place = |given: usize| places[given].clone().unwrap_or_else(|| text.clone());
        for at in self.in_order().into_iter().rev() {
            let Sheet { given, layout, .. } = &self.sheets[at];
            let count = layout.slot_count(&board);
            board.slots[at].resize(count, Value::Blank);
            let read = layout.read(&board.slots[at], *given, &board, found);
            read.map_err(|error| error.label(place(*given), "in here"))?;
        }
        let values = found.values.iter_mut().enumerate();
        Ok(values.filter_map(|(given, value)| Some((given, value.take()?, place(given)))).collect())
    }

    pub fn write(&self, givens: &[Given], size: Size) -> Result<String> {
        let (mut board, mut givens) = (self.board(size), givens.to_vec());
        // For each slot: the entry that it comes from, and whether a field has it.
        let mut sources = vec![Vec::new(); self.sheets.len()];
        for at in self.in_order() {
            let Sheet { given, layout, .. } = &self.sheets[at];
            let slots = layout.write(*given, &mut givens, &board)?.into_iter();
            (board.slots[at], sources[at]) =
                slots.map(|(slot, entry)| (slot, (entry, false))).unzip();
        }
        let lost = |sheet: usize, entry: usize| {
            cannot_hold(self.noun, &givens[self.sheets[sheet].given], entry)
        };
        let (mut body, mut needed) = (String::new(), 0);
        let mut fields = self.fields.iter().peekable();
        while let Some(field) = fields.next() {
            let slots = field.place.slots(&mut board);
            let mut values: Vec<_> =
                slots.iter().map(|&(sheet, at)| board.slots[sheet][at].clone()).collect();
            if field.is_trimmed && fields.peek().is_none() {
                while values.pop_if(|last| *last == field.missing).is_some() {}
            }
            let holds_something = values.iter().any(|value| *value != field.missing);
            if let Overhang::Dummy(dummy) = &field.overhang {
                values.push(dummy.clone());
            }
            write_all(&field.code, &values, &mut body).map_err(|at| {
                match slots.get(at).or(slots.last()) {
                    Some(&(sheet, at)) => lost(sheet, sources[sheet][at].0),
                    None => Diagnostic::new(Kind::Rules, "a field's code cannot hold its dummy"),
                }
            })?;
            slots.into_iter().for_each(|(sheet, at)| sources[sheet][at].1 = true);
            body += &field.end;
            if !field.is_optional || holds_something {
                needed = body.len();
            }
        }
        for (sheet, (slots, sources)) in board.slots.iter().zip(sources).enumerate() {
            let mut left = slots
                .iter()
                .zip(sources)
                .filter(|(slot, (_, is_held))| !is_held && !slot.is_blank());
            if let Some((_, (entry, _))) = left.next() {
                return Err(lost(sheet, entry)
                    .help(format!("a {} has no place for a clue there", self.noun)));
            }
        }
        body.truncate(needed);
        Ok(body)
    }
}
