//! Collections: lists, grids, tables over any keys, and views of them.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Condition, Keys, Value};
use crate::board::{Board, Cell, Rectangle, Size};

/// Two collections are equal when they have equal items, in order, whatever their keys.
#[derive(Debug, Clone)]
pub struct Collection {
    keys: Keys,
    items: Items,
    /// For the result of a filter on unknowns: when each item is a member.
    presence: Option<Box<[Condition]>>,
    is_view: bool,
    purpose: Purpose,
    is_known: bool,
    depth: u16,
    weight: u32,
    /// The position among the givens of the one that this is, or is a view of.
    pub given: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    General,
    /// The cells of a region.
    Region,
    /// The entries of a given list in order, keyed by the lines of the board that they face.
    Facing,
}

#[derive(Debug, Clone)]
enum Items {
    Own(Vec<Value>),
    /// A run of another collection's own items.
    Run(Arc<Collection>, Range<u32>),
}

impl Collection {
    pub fn list(items: Vec<Value>) -> Self {
        Self::table(Keys::Positions, items)
    }

    pub fn grid(size: Size, items: Vec<Value>) -> Self {
        debug_assert_eq!(size.area(), items.len());
        Self::table(Keys::Rectangle(size.whole()), items)
    }

    /// One item for each key.
    pub fn table(keys: Keys, items: Vec<Value>) -> Self {
        let (mut is_known, mut depth, mut weight) = (keys.are_known(), 0, items.len() as u32);
        for item in &items {
            match item {
                Value::Blank | Value::Int(_) | Value::Cell(_) => {}
                Value::Condition(_) | Value::Number(_) => is_known = false,
                Value::Collection(inner) => {
                    is_known &= inner.is_known;
                    (depth, weight) = (depth.max(inner.depth), weight.saturating_add(inner.weight));
                }
                Value::Choice(choice) => {
                    (is_known, depth) = (false, depth.max(choice.options.depth))
                }
                _ => is_known &= item.is_known(),
            }
        }
        let (items, depth) = (Items::Own(items), depth.saturating_add(1));
        let (presence, purpose) = (None, Purpose::General);
        Self {
            keys,
            items,
            presence,
            is_view: false,
            purpose,
            is_known,
            depth,
            weight,
            given: None,
        }
    }

    /// The view in which each of these is its own key.
    pub fn of_keys(keys: Vec<Value>) -> Self {
        Self::table(Keys::listed(keys.clone()), keys).into_view()
    }

    pub fn serving(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// With 1, 2, 3… in place of its known items, by first appearance.
    pub fn numbered(&self) -> Collection {
        let mut numbers = FxHashMap::default();
        let number = |item| match item {
            &Value::Blank => Value::Blank,
            _ => {
                let next = numbers.len() as i64 + 1;
                Value::Int(*numbers.entry(item).or_insert(next))
            }
        };
        self.with_items(self.items().iter().map(number).collect())
    }

    /// The same known collection, marked as the value of a given. It takes constant time.
    pub fn as_given(self: &Arc<Self>, given: usize) -> Collection {
        let (whole, run) = self.as_run().unwrap_or((self, 0..self.len()));
        let items = Items::Run(Arc::clone(whole), run.start as u32..run.end as u32);
        Self { keys: self.keys.clone(), items, presence: None, given: Some(given as u32), ..**self }
    }

    /// Marks it as a view: an integer index is a position, and it prints as a list.
    pub fn into_view(self) -> Self {
        Self { is_view: true, ..self }
    }

    /// Makes each item a member exactly when its condition holds. With no conditions, all are.
    pub fn with_presence(mut self, presence: Vec<Condition>) -> Self {
        if presence.iter().any(|&present| present != Condition::TRUE) {
            self.presence = Some(presence.into());
            self.is_known = false;
        } else if self.presence.take().is_some() {
            self.is_known = self.keys.are_known() && self.items().iter().all(Value::is_known);
        }
        self
    }

    /// The view of the items at these positions. It keeps every key but an integer.
    pub fn select(&self, positions: &[usize]) -> Collection {
        let keys = match self.keys {
            Keys::Positions => Keys::Positions,
            _ if !self.is_empty() && self.key(0).as_int().is_some() => Keys::Positions,
            _ => Keys::listed(positions.iter().map(|&position| self.key(position)).collect()),
        };
        let items = self.items();
        let view = Self::table(keys, positions.iter().map(|&at| items[at].clone()).collect());
        let view = Self { given: self.given, ..view.into_view() };
        match &self.presence {
            Some(presence) => {
                view.with_presence(positions.iter().map(|&at| presence[at]).collect())
            }
            None => view,
        }
    }

    /// The view of a run of positions. Of a list, it takes constant time.
    pub fn run(self: &Arc<Self>, positions: Range<usize>) -> Collection {
        if self.keys != Keys::Positions || self.presence.is_some() {
            return self.select(&positions.collect::<Vec<_>>());
        }
        let (whole, offset) = self.as_run().map_or((self, 0), |(whole, run)| (whole, run.start));
        let is_known = self.is_known || self.items()[positions.clone()].iter().all(Value::is_known);
        let run = (offset + positions.start) as u32..(offset + positions.end) as u32;
        let weight = if self.depth == 1 { run.len() as u32 } else { self.weight };
        let (keys, items) = (Keys::Positions, Items::Run(Arc::clone(whole), run));
        Self { keys, items, presence: None, is_view: true, is_known, weight, ..**self }
    }

    /// The list that this is a run of, and where.
    pub fn as_run(&self) -> Option<(&Arc<Collection>, Range<usize>)> {
        match &self.items {
            Items::Own(_) => None,
            Items::Run(whole, run) => Some((whole, run.start as usize..run.end as usize)),
        }
    }

    /// The view of those of these cells that it has, in their order.
    pub fn select_cells(&self, cells: impl IntoIterator<Item = Cell>) -> Collection {
        if let (Keys::Rectangle(whole), None) = (&self.keys, &self.presence) {
            let (cells, all) = (cells.into_iter(), self.items());
            let room = cells.size_hint().0;
            let (mut keys, mut items) = (Vec::with_capacity(room), Vec::with_capacity(room));
            for (cell, position) in cells.filter_map(|cell| Some((cell, whole.position(cell)?))) {
                keys.push(Value::Cell(Cell { board: whole.top_left.board, ..cell }));
                items.push(all[position].clone());
            }
            return Self {
                given: self.given,
                ..Self::table(Keys::listed(keys), items).into_view()
            };
        }
        let positions = cells.into_iter().filter_map(|cell| self.position_of_cell(cell));
        self.select(&positions.collect::<Vec<_>>())
    }

    /// The view of those of a rectangle's cells that it has.
    pub fn select_rectangle(&self, part: Rectangle) -> Collection {
        if let (Keys::Rectangle(whole), None, 1..) = (&self.keys, &self.presence, part.size.area())
            && let Some(first) = whole.position(part.top_left)
            && whole.position(part.cell_at(part.size.area() - 1)).is_some()
        {
            let mut items = Vec::with_capacity(part.size.area());
            let rows = self.items()[first..].chunks(whole.size.width.into());
            for row in rows.take(part.size.height.into()) {
                items.extend_from_slice(&row[..part.size.width.into()]);
            }
            let keys = Keys::Rectangle(Rectangle { top_left: whole.cell_at(first), ..part });
            return Self { given: self.given, ..Self::table(keys, items).into_view() };
        }
        let board = part.top_left.board;
        if board.is_flat_square() {
            return self.select_cells(part.cells());
        }
        let mut seen = FxHashSet::default();
        self.select_cells(
            part.cells().map(|cell| board.wrapped(cell)).filter(|&it| seen.insert(it)),
        )
    }

    /// The same keys and members, with other items.
    pub fn with_items(&self, items: Vec<Value>) -> Collection {
        let table = Self { is_view: self.is_view, ..Self::table(self.keys.clone(), items) };
        table.with_presence(self.presence.as_deref().unwrap_or_default().to_vec())
    }

    pub fn len(&self) -> usize {
        self.items().len()
    }

    pub fn is_empty(&self) -> bool {
        self.items().is_empty()
    }

    /// Every item, blank or not, member or not.
    pub fn items(&self) -> &[Value] {
        match &self.items {
            Items::Own(items) => items,
            Items::Run(whole, run) => &whole.items()[run.start as usize..run.end as usize],
        }
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub fn key(&self, position: usize) -> Value {
        self.keys.get(position)
    }

    /// Every key with its item.
    pub fn entries(&self) -> impl Iterator<Item = (Value, &Value)> {
        self.items().iter().enumerate().map(|(position, item)| (self.key(position), item))
    }

    /// The first position that has this key.
    pub fn position(&self, key: &Value) -> Option<usize> {
        match (&self.keys, key) {
            (keys, Value::Int(index)) if self.is_view || matches!(keys, Keys::Positions) => {
                usize::try_from(*index).ok().filter(|&index| index < self.len())
            }
            (keys, _) => keys.position(key),
        }
    }

    #[inline]
    pub fn position_of_cell(&self, cell: Cell) -> Option<usize> {
        self.keys.position_of_cell(cell)
    }

    pub fn get(&self, key: &Value) -> Option<&Value> {
        Some(&self.items()[self.position(key)?])
    }

    pub fn at(&self, cell: Cell) -> Option<&Value> {
        Some(&self.items()[self.position_of_cell(cell)?])
    }

    /// When the item at this position is a member.
    pub fn presence(&self, position: usize) -> Condition {
        self.presence.as_ref().map_or(Condition::TRUE, |presence| presence[position])
    }

    pub fn may_lack_members(&self) -> bool {
        self.presence.is_some()
    }

    pub fn is_view(&self) -> bool {
        self.is_view
    }

    pub fn is_known(&self) -> bool {
        self.is_known
    }

    /// How many collections deep it is, counting itself.
    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    /// How many items it holds at any depth. Shared ones count each time.
    pub fn weight(&self) -> usize {
        self.weight as usize
    }

    /// Its keys, if they are all cells. An empty collection has no keys that are not.
    pub fn cells(&self) -> Option<Vec<Cell>> {
        match &self.keys {
            Keys::Rectangle(rectangle) => Some(rectangle.cells().collect()),
            _ => (0..self.len()).map(|position| self.key(position).as_cell()).collect(),
        }
    }

    /// The board that its keys lie on, if they are cells or edges.
    pub fn board(&self) -> Option<Board> {
        let cell = |key: &Value| key.as_cell().or_else(|| Some(key.as_edge()?.cells()[1]));
        match &self.keys {
            Keys::Positions => None,
            Keys::Rectangle(rectangle) => Some(rectangle.top_left.board),
            Keys::Listed(list) => {
                let cells: Vec<Cell> = list.keys().iter().map(cell).collect::<Option<_>>()?;
                (!cells.is_empty()).then(|| Board::around(cells))
            }
        }
    }

    /// The rectangle in which it is laid out if it is a grid, perhaps with holes, and not a list.
    pub fn layout(&self) -> Option<Rectangle> {
        match &self.keys {
            Keys::Rectangle(rectangle) => {
                let is_line = rectangle.size.height == 1 || rectangle.size.width == 1;
                (!(self.is_view && is_line)).then_some(*rectangle)
            }
            Keys::Listed(list) if !self.is_view && list.keys().first()?.as_cell().is_some() => {
                Some(self.board()?.whole())
            }
            _ => None,
        }
    }
}

impl PartialEq for Collection {
    fn eq(&self, other: &Self) -> bool {
        self.items() == other.items() && self.presence == other.presence
    }
}

impl Eq for Collection {}

impl Hash for Collection {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items().hash(state);
    }
}
