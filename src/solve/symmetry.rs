//! Counting up to the turns and flips of the board, in one pass and constant memory.
//!
//! A motion of the board is a symmetry of the puzzle if it carries the set of solutions into
//! itself. That covers clues, holes and rules alike, and needs no look at any of them: it holds
//! when the fingerprints of the moved solutions add up to those of the solutions. With 128 bits, a
//! false match is too unlikely to matter. The number of classes is then the mean number of
//! solutions that a symmetry leaves as they are (Burnside's lemma).

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::model::{
    Assignment, Cell, Collection, Direction, Keys, Model, Rectangle, Regions, Unknown, UnknownKind,
    Value,
};

const MOTIONS: usize = 8;

/// A fingerprint of a value under each motion.
type Prints = [u128; MOTIONS];

/// The least rectangle around the cells that a puzzle's answer speaks of.
pub struct Board {
    frame: Rectangle,
    /// By `find`: whether its values are directions, which turn with the board.
    has_directions: Vec<bool>,
}

/// What is remembered of the solutions so far, by motion.
#[derive(Default)]
pub struct Orbits {
    sums: Prints,
    unmoved: [u64; MOTIONS],
}

impl Board {
    /// `None` if the answer has no cells or edges.
    pub fn of(model: &Model) -> Option<Board> {
        let mut cells = Vec::new();
        model.finds().for_each(|find| gather_cells(&find.value, &mut cells));
        let has_directions = model.finds().map(|find| is_directed(&find.value)).collect();
        Some(Board { frame: Rectangle::around(cells)?, has_directions })
    }

    /// The motions below this fit the board. Bit 0 flips rows, bit 1 columns, and bit 2 swaps them.
    pub(super) fn motion_count(&self) -> u64 {
        if self.frame.size.height == self.frame.size.width { 8 } else { 4 }
    }

    /// A cell, in half steps from the centre.
    fn offset(&self, cell: Cell) -> (i32, i32) {
        let Rectangle { top_left, size } = self.frame;
        let along = |line: i16, first: i16, length: u16| {
            2 * (i32::from(line) - i32::from(first)) + 1 - i32::from(length)
        };
        (along(cell.row, top_left.row, size.height), along(cell.col, top_left.col, size.width))
    }
}

impl Orbits {
    pub fn add(&mut self, board: &Board, model: &Model, solution: &Assignment) {
        let finds = model.finds().zip(&board.has_directions).map(|(find, &has_directions)| {
            Printer { board, kind: find.kind, has_directions }.find(find, solution)
        });
        let prints = in_order(finds);
        for motion in 0..MOTIONS {
            self.sums[motion] = self.sums[motion].wrapping_add(prints[motion]);
            self.unmoved[motion] += u64::from(prints[motion] == prints[0]);
        }
    }

    pub fn merge(&mut self, other: &Orbits) {
        for motion in 0..MOTIONS {
            self.sums[motion] = self.sums[motion].wrapping_add(other.sums[motion]);
            self.unmoved[motion] += other.unmoved[motion];
        }
    }

    /// The number of classes, once every solution has been added.
    pub fn count(&self, board: &Board) -> u64 {
        let motions = 0..board.motion_count() as usize;
        let symmetries = motions.filter(|&motion| self.sums[motion] == self.sums[0]);
        symmetries.clone().map(|motion| self.unmoved[motion]).sum::<u64>()
            / symmetries.count() as u64
    }
}

/// Takes the fingerprints of one `find`.
struct Printer<'a> {
    board: &'a Board,
    kind: UnknownKind,
    has_directions: bool,
}

impl Printer<'_> {
    fn find(&self, find: &Unknown, solution: &Assignment) -> Prints {
        match &find.value.resolve(solution) {
            Value::Collection(each) if find.is_indexed => self.table(each),
            value => self.value(value),
        }
    }

    fn value(&self, value: &Value) -> Prints {
        match value {
            Value::Cell(cell) => of_offset(self.board.offset(*cell)),
            Value::Edge(edge) => {
                in_any_order(edge.cells().map(|cell| of_offset(self.board.offset(cell))))
            }
            Value::Regions(regions) => self.regions(regions),
            // The cells of a piece, and the pieces of a tiling, are listed in reading order.
            Value::Collection(items)
                if *items.keys() == Keys::Positions
                    && matches!(self.kind, UnknownKind::Placement | UnknownKind::Tiling) =>
            {
                in_any_order(items.items().iter().map(|item| self.value(item)))
            }
            Value::Collection(items) => self.table(items),
            Value::Text(text)
                if self.has_directions
                    && let Some(way) = Direction::named(text) =>
            {
                of_offset((way.offset().0.into(), way.offset().1.into()))
            }
            &Value::Bool(truth) => [mix(truth.into()); MOTIONS],
            &Value::Int(number) => [mix(number as u128 ^ 1 << 100); MOTIONS],
            other => {
                [BuildHasherDefault::<DefaultHasher>::default().hash_one(other).into(); MOTIONS]
            }
        }
    }

    fn table(&self, table: &Collection) -> Prints {
        let entries = table.entries().filter(|(_, item)| !item.is_blank());
        in_any_order(entries.map(|(key, item)| in_order([self.value(&key), self.value(item)])))
    }

    /// Regions have no labels, so each is known by its members.
    fn regions(&self, regions: &Regions) -> Prints {
        let mut members: Vec<Vec<Prints>> = Vec::new();
        for (key, label) in regions.labels().entries() {
            let Some(label) = label.as_int() else { continue };
            members.resize(members.len().max(label as usize), Vec::new());
            members[label as usize - 1].push(self.value(&key));
        }
        in_any_order(members.into_iter().map(in_any_order))
    }
}

fn of_offset((down, across): (i32, i32)) -> Prints {
    std::array::from_fn(|motion| {
        let down = if motion & 1 == 0 { down } else { -down };
        let across = if motion & 2 == 0 { across } else { -across };
        let (down, across) = if motion & 4 == 0 { (down, across) } else { (across, down) };
        mix(u128::from(down as u32) << 32 | u128::from(across as u32) | 1 << 64)
    })
}

fn in_order(parts: impl IntoIterator<Item = Prints>) -> Prints {
    let chain =
        |all: Prints, part: Prints| std::array::from_fn(|i| mix(all[i].rotate_left(37) ^ part[i]));
    parts.into_iter().fold([1; MOTIONS], chain)
}

fn in_any_order(parts: impl IntoIterator<Item = Prints>) -> Prints {
    let add = |all: Prints, part: Prints| std::array::from_fn(|i| all[i].wrapping_add(part[i]));
    parts.into_iter().fold([0; MOTIONS], add).map(mix)
}

/// A permutation of the 128-bit numbers in which each bit affects all others.
fn mix(mut bits: u128) -> u128 {
    for _ in 0..3 {
        bits = (bits ^ bits >> 64)
            .wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645)
            .wrapping_add(1);
    }
    bits ^ bits >> 64
}

/// The cells that an unknown value is indexed by, or may hold.
fn gather_cells(value: &Value, cells: &mut Vec<Cell>) {
    match value {
        Value::Cell(cell) => cells.push(*cell),
        Value::Edge(edge) => cells.extend(edge.cells()),
        Value::Piece(piece) => {
            let board = piece.0.board.whole();
            cells.extend([board.top_left, board.cell_at(board.size.area().max(1) - 1)]);
        }
        Value::Regions(regions) => {
            (0..regions.subgraph.vertices.len())
                .for_each(|v| gather_cells(&regions.keys.get(v), cells));
        }
        Value::Choice(choice) => {
            choice.options.items().iter().for_each(|option| gather_cells(option, cells))
        }
        Value::Collection(items) => {
            for (key, item) in items.entries().filter(|(_, item)| !item.is_blank()) {
                gather_cells(&key, cells);
                gather_cells(item, cells);
            }
            // Only the extremes matter.
            let corners = Rectangle::around(cells.drain(..))
                .map(|r| [r.top_left, r.cell_at(r.size.area() - 1)]);
            cells.extend(corners.into_iter().flatten());
        }
        _ => {}
    }
}

/// Whether an unknown value chooses among all four directions.
fn is_directed(value: &Value) -> bool {
    match value {
        Value::Collection(items) => items.items().iter().any(is_directed),
        Value::Choice(choice) => {
            let texts = choice.options.items().iter().filter_map(Value::as_text);
            let letters = texts.filter(|text| text.chars().all(char::is_alphabetic));
            letters
                .map(Direction::named)
                .collect::<Option<Vec<_>>>()
                .is_some_and(|ways| ways.len() == 4)
        }
        _ => false,
    }
}
