//! Sheets: a given, laid out as the slots that a link holds it in.

use std::fmt::Debug;
use std::sync::Arc;

use super::meaning::{Meaning, Slots, slot};
use crate::board::{Edge, EdgeKind, Size};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::value::{Collection, Given, Keys, Value};

/// Rows and columns, or a value for each of those two axes.
pub type Axes<T> = [T; 2];
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

#[derive(Debug, Clone)]
pub struct Sheet {
    pub given: usize,
    /// Fields that name one given under one name share a sheet.
    pub name: &'static str,
    pub layout: Arc<dyn Layout>,
}

/// The order in which sheets are written. They are read in the opposite one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Mask,
    Plain,
    Walls,
    ByRegion,
}

pub trait Layout: Debug + Send + Sync {
    fn slot_count(&self, board: &Board) -> usize;

    /// Sets the value of `given`, and of any other that the slots hold.
    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()>;

    /// The slots, each with the entry of the given that it comes from.
    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>>;

    /// The board's rows and columns, as far as a value shows them.
    fn measure(&self, _value: &Value) -> Axes<Option<usize>> {
        [None; 2]
    }

    fn stage(&self) -> Stage {
        Stage::Plain
    }
}

/// What has been read from the sheets.
pub struct Found {
    /// One for each given.
    pub values: Vec<Option<Value>>,
    pub notes: Vec<Diagnostic>,
    /// What the link has that no puzzle can. The values keep it, so that the link can be copied.
    pub flaw: Option<Diagnostic>,
}

impl Found {
    pub fn new(givens: usize) -> Self {
        Self { values: vec![None; givens], notes: Vec::new(), flaw: None }
    }
}

/// A link's board, with the slots of its sheets so far.
pub struct Board<'a> {
    /// What messages call the text that holds it.
    pub noun: &'static str,
    pub size: Size,
    pub sheets: &'a [Sheet],
    /// Sheets of cells, each with the values that put a cell in no region: any but blank, if none.
    pub holes: &'a [(usize, Option<Meaning>)],
    pub slots: Vec<Vec<Value>>,
}

impl Board<'_> {
    pub fn sides(&self) -> Axes<usize> {
        [self.size.height, self.size.width].map(usize::from)
    }

    /// The pairs of cells side by side, and then those one above the other.
    pub fn neighbors(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (cells, [_, width]) = (0..self.size.area(), self.sides());
        let beside = cells.clone().filter(move |cell| cell % width + 1 < width);
        beside.map(|cell| (cell, cell + 1)).chain(cells.clone().zip(cells.skip(width)))
    }

    /// How many of [`Board::neighbors`] are side by side, and how many there are in all.
    pub fn neighbor_counts(&self) -> [usize; 2] {
        let [height, width] = self.sides();
        [height * (width - 1), height * (width - 1) + (height - 1) * width]
    }

    pub fn edge(&self, (one, other): (usize, usize)) -> Value {
        let cell = |position| self.size.whole().cell_at(position);
        Value::Edge(Edge::new(cell(one), cell(other), EdgeKind::Link))
    }

    pub fn cannot_hold(&self, given: &Given, entry: usize) -> Diagnostic {
        cannot_hold(self.noun, given, entry)
    }

    pub fn is_hole(&self, cell: usize) -> bool {
        self.holes.iter().any(|(sheet, values)| {
            match (self.slots[*sheet].get(cell..=cell), values) {
                (None, _) => false,
                (Some(slot), None) => !slot[0].is_blank(),
                (Some(slot), Some(values)) => {
                    values.number(Slots { values: slot, may_overshoot: false }).is_some()
                }
            }
        })
    }
}

/// No slots: the sheet of a field that is not there.
#[derive(Debug)]
pub struct Unused;

impl Layout for Unused {
    fn slot_count(&self, _: &Board) -> usize {
        0
    }

    fn read(&self, _: &[Value], _: usize, _: &Board, _: &mut Found) -> Result<()> {
        Ok(())
    }

    fn write(&self, _: usize, _: &mut [Given], _: &Board) -> Result<Vec<(Value, usize)>> {
        Ok(Vec::new())
    }
}

/// A whole value in one slot.
#[derive(Debug)]
pub struct Whole;

impl Layout for Whole {
    fn slot_count(&self, _: &Board) -> usize {
        1
    }

    fn read(&self, slots: &[Value], given: usize, _: &Board, found: &mut Found) -> Result<()> {
        found.values[given] = Some(slots[0].clone());
        Ok(())
    }

    fn write(&self, given: usize, givens: &mut [Given], _: &Board) -> Result<Vec<(Value, usize)>> {
        Ok(vec![(slot(&givens[given].value), usize::MAX)])
    }
}

/// A grid, each of whose sides is so many times that of the board, and so many more.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    pub times: usize,
    pub more: Axes<isize>,
}

impl Grid {
    pub const CELLS: Grid = Grid { times: 1, more: [0, 0] };
    pub const ONE_MORE: Grid = Grid { times: 1, more: [1, 1] };
    pub const HALF_CELLS: Grid = Grid { times: 2, more: [-1, -1] };

    fn size(self, board: &Board) -> Size {
        let side =
            |axis: usize| (board.sides()[axis] * self.times).saturating_add_signed(self.more[axis]);
        Size::new(side(ROWS), side(COLUMNS))
    }
}

impl Layout for Grid {
    fn slot_count(&self, board: &Board) -> usize {
        self.size(board).area()
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        found.values[given] = Some(Collection::grid(self.size(board), slots.to_vec()).into());
        Ok(())
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        entries(&givens[given], self, board).map(|items| items.iter().map(slot).zip(0..).collect())
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        let Some(grid) = value.as_collection().and_then(|grid| grid.layout()) else {
            return [None; 2];
        };
        let sides = [grid.size.height, grid.size.width].map(usize::from);
        [ROWS, COLUMNS]
            .map(|axis| Some(sides[axis].saturating_add_signed(-self.more[axis]) / self.times))
    }
}

/// A list with an entry for each line along an axis.
#[derive(Debug)]
pub struct Lines(pub usize);

impl Layout for Lines {
    fn slot_count(&self, board: &Board) -> usize {
        board.sides()[self.0]
    }

    fn read(&self, slots: &[Value], given: usize, _: &Board, found: &mut Found) -> Result<()> {
        found.values[given] = Some(Value::list(slots.to_vec()));
        Ok(())
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        entries(&givens[given], self, board).map(|items| items.iter().map(slot).zip(0..).collect())
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        [ROWS, COLUMNS].map(|axis| (axis == self.0).then(|| items(value).len()))
    }
}

/// A list of clues for each line. It has a slot for every second cell, and the last clue comes first.
#[derive(Debug)]
pub struct Stacks(pub Lines);

impl Stacks {
    fn depth(&self, board: &Board) -> usize {
        board.sides()[1 - self.0.0].div_ceil(2)
    }
}

impl Layout for Stacks {
    fn slot_count(&self, board: &Board) -> usize {
        self.0.slot_count(board) * self.depth(board)
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let clues = |stack: &[Value]| {
            Value::list(stack.iter().rev().filter(|clue| !clue.is_blank()).cloned())
        };
        found.values[given] = Some(Value::list(slots.chunks(self.depth(board)).map(clues)));
        Ok(())
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let (depth, mut slots) = (self.depth(board), Vec::new());
        for (line, entry) in self.0.write(given, givens, board)? {
            let fits = |clues: &&Arc<Collection>| {
                clues.len() <= depth && !clues.items().contains(&Value::Blank)
            };
            let clues = line
                .as_collection()
                .filter(fits)
                .ok_or_else(|| board.cannot_hold(&givens[given], entry))?;
            slots.extend(clues.items().iter().rev().map(|clue| (clue.clone(), entry)));
            slots.resize((entry + 1) * depth, (Value::Blank, entry));
        }
        Ok(slots)
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        self.0.measure(value)
    }
}

/// A table whose keys are the edges between neighbours.
#[derive(Debug)]
pub struct Edges;

impl Layout for Edges {
    fn slot_count(&self, board: &Board) -> usize {
        board.neighbor_counts()[1]
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let keys = Keys::listed(board.neighbors().map(|pair| board.edge(pair)).collect());
        found.values[given] = Some(Collection::table(keys, slots.to_vec()).into());
        Ok(())
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let given = &givens[given];
        let items = entries(given, self, board)?;
        let position = |pair| given.value.as_collection()?.position(&board.edge(pair));
        let slots =
            board.neighbors().map(|pair| position(pair).map(|entry| (slot(&items[entry]), entry)));
        slots.collect::<Option<_>>().ok_or_else(|| misfit(given, board))
    }
}

pub fn items(value: &Value) -> &[Value] {
    value.as_collection().map_or(&[], |entries| entries.items())
}

/// The entries of a given that has one for each slot.
fn entries<'a>(given: &'a Given, layout: &dyn Layout, board: &Board) -> Result<&'a [Value]> {
    let mut sides = layout.measure(&given.value).into_iter().zip(board.sides());
    let fits = sides.all(|(own, side)| own.is_none_or(|own| own == side));
    Some(items(&given.value))
        .filter(|items| fits && items.len() == layout.slot_count(board))
        .ok_or_else(|| misfit(given, board))
}

fn misfit(given: &Given, board: &Board) -> Diagnostic {
    let [height, width] = board.sides();
    let message =
        format!("`{}` does not fit a {}'s board of {height} by {width}", given.name, board.noun);
    Diagnostic::new(Kind::Input, message)
}

/// With no such entry, it is the whole given that a link cannot hold.
pub fn cannot_hold(noun: &str, given: &Given, entry: usize) -> Diagnostic {
    let (name, value, place) = match items(&given.value).get(entry) {
        Some(value) => (given.entry_name(entry), value, given.place(entry)),
        None => (given.name.clone(), &given.value, given.place(0)),
    };
    let message = format!("a {noun} cannot hold `{name}`, which is {}", value.quoted());
    place
        .into_iter()
        .fold(Diagnostic::new(Kind::Input, message), |error, at| error.label(at, "here"))
}
