//! The keys of a collection, and how each kind is looked up.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::Value;
use super::incidence::Incidence;
use crate::board::{Cell, Rectangle};

/// Up to this many keys, a scan is faster than building an index.
const SCANNED_KEYS: usize = 12;
/// Cells are indexed by an array over their rectangle if it has at most this many places for each.
const PLACES_A_CELL: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Keys {
    /// 0, 1, 2…
    Positions,
    /// The cells of a rectangle, in reading order.
    Rectangle(Rectangle),
    Listed(Arc<KeyList>),
}

/// Values in order, which can be looked up. They are known, but in a view through unknown keys.
#[derive(Debug)]
pub struct KeyList {
    keys: Vec<Value>,
    are_known: bool,
    has_repeats: OnceLock<bool>,
    index: OnceLock<Index>,
    incidence: OnceLock<Incidence>,
}

#[derive(Debug)]
enum Index {
    Cells(Rectangle, Vec<Option<u32>>),
    Hashed(FxHashMap<Value, u32>),
}

impl Keys {
    pub fn listed(keys: Vec<Value>) -> Keys {
        let are_known = keys.iter().all(|key| matches!(key, Value::Cell(_)) || key.is_known());
        let (has_repeats, index, incidence) = Default::default();
        Keys::Listed(Arc::new(KeyList { keys, are_known, has_repeats, index, incidence }))
    }

    /// Whether some key comes twice, as in the view of a line that crosses itself.
    pub fn has_repeats(&self) -> bool {
        let Keys::Listed(list) = self else { return false };
        let is_repeat = |(position, key)| list.position(key) != Some(position);
        *list.has_repeats.get_or_init(|| list.keys.iter().enumerate().any(is_repeat))
    }

    pub fn are_known(&self) -> bool {
        !matches!(self, Keys::Listed(list) if !list.are_known)
    }

    /// As [`Keys::listed`], but finds the cheaper form for 0, 1, 2… and for a whole board.
    pub fn compact(keys: Vec<Value>) -> Keys {
        let board = keys.first().and_then(Value::as_cell).map(|cell| cell.board.whole());
        match board.filter(|board| board.size.area() == keys.len()) {
            Some(board) if board.cells().map(Some).eq(keys.iter().map(Value::as_cell)) => {
                Keys::Rectangle(board)
            }
            _ if (0..).zip(&keys).all(|(position, key)| key.as_int() == Some(position)) => {
                Keys::Positions
            }
            _ => Keys::listed(keys),
        }
    }

    pub fn get(&self, position: usize) -> Value {
        match self {
            Keys::Positions => Value::Int(position as i64),
            Keys::Rectangle(rectangle) => Value::Cell(rectangle.cell_at(position)),
            Keys::Listed(list) => list.keys[position].clone(),
        }
    }

    /// The first position of a key. `Positions` has no length, so it has no answer.
    pub fn position(&self, key: &Value) -> Option<usize> {
        match self {
            Keys::Positions => None,
            Keys::Rectangle(rectangle) => rectangle.position(key.as_cell()?),
            Keys::Listed(list) => list.position(key),
        }
    }

    #[inline]
    pub fn position_of_cell(&self, cell: Cell) -> Option<usize> {
        match self {
            Keys::Rectangle(rectangle) => rectangle.position(cell),
            Keys::Listed(list)
                if let Some(Index::Cells(rectangle, positions)) = list.index.get() =>
            {
                positions[rectangle.position(cell)?].map(|position| position as usize)
            }
            _ => self.position(&Value::Cell(cell)),
        }
    }
}

impl KeyList {
    pub fn keys(&self) -> &[Value] {
        &self.keys
    }

    /// For keys that are edges or pairs: which of them meet where.
    pub fn incidence(&self) -> &Incidence {
        self.incidence.get_or_init(|| Incidence::new(&self.keys))
    }

    fn position(&self, key: &Value) -> Option<usize> {
        if self.keys.len() <= SCANNED_KEYS {
            return self.keys.iter().position(|each| each == key);
        }
        let position = match self.index.get_or_init(|| Index::new(&self.keys)) {
            Index::Cells(rectangle, positions) => positions[rectangle.position(key.as_cell()?)?],
            Index::Hashed(positions) => positions.get(key).copied(),
        };
        position.map(|position| position as usize)
    }
}

impl Index {
    fn new(keys: &[Value]) -> Index {
        // Backwards, so that the first of two equal keys wins.
        let numbered = || keys.iter().zip(0..keys.len() as u32).rev();
        let by_cell = |rectangle: Rectangle| {
            let mut positions = vec![None; rectangle.size.area()];
            for (key, position) in numbered() {
                positions[rectangle.position(key.as_cell()?)?] = Some(position);
            }
            Some(Index::Cells(rectangle, positions))
        };
        Rectangle::around(keys.iter().map_while(Value::as_cell))
            .filter(|rectangle| rectangle.size.area() <= PLACES_A_CELL * keys.len())
            .and_then(by_cell)
            .unwrap_or_else(|| {
                Index::Hashed(numbered().map(|(key, at)| (key.clone(), at)).collect())
            })
    }
}

impl PartialEq for KeyList {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys
    }
}

impl Eq for KeyList {}

impl Hash for Keys {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
    }
}
