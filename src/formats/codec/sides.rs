//! The sheets in which cells or lines tell what lies at their sides.

use super::meaning::slot;
use super::sheet::{Axes, Board, Edges, Found, Grid, Layout};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::value::{Given, Value};

/// The names of a cell's sides, clockwise from the top.
const SIDES: [&str; 4] = ["n", "e", "s", "w"];

/// A table of edges. Each cell's slot is the list of what is on its sides, clockwise from the top.
/// Either cell of an edge may tell its value, but both must if it is this one.
#[derive(Debug)]
pub struct Around(pub Option<Value>);

/// A grid of regions of two cells. A slot is the side on which its cell's partner lies, or blank for none.
#[derive(Debug)]
pub struct Partners;

/// One value, which is some text and then the number of a line along an axis. That line's slot is `true`.
#[derive(Debug)]
pub struct OneLine {
    pub axis: usize,
    pub prefix: String,
}

/// Each pair of neighbours, as each cell with the side of it that the other is on.
fn facing(board: &Board) -> impl Iterator<Item = [(usize, usize); 2]> + use<> {
    let [beside, _] = board.neighbor_counts();
    board.neighbors().enumerate().map(move |(at, (one, other))| match at < beside {
        true => [(one, 1), (other, 3)],
        false => [(one, 2), (other, 0)],
    })
}

fn fault(board: &Board, cell: usize, what: &str) -> Diagnostic {
    Diagnostic::new(Kind::Input, format!("{} {what}", board.size.whole().cell_at(cell)))
}

impl Layout for Around {
    fn slot_count(&self, board: &Board) -> usize {
        board.size.area()
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let sides = |cell: &Value| {
            let own = super::sheet::items(cell);
            [0, 1, 2, 3].map(|side| own.get(side).cloned().unwrap_or(Value::Blank))
        };
        let (mut cells, mut edges): (Vec<_>, _) = (slots.iter().map(sides).collect(), Vec::new());
        for pair in facing(board) {
            let told =
                pair.map(|(cell, side)| std::mem::replace(&mut cells[cell][side], Value::Blank));
            edges.push(match told {
                [one, other] if one == other => one,
                [Value::Blank, only] | [only, Value::Blank] if Some(&only) != self.0.as_ref() => {
                    only
                }
                _ => {
                    let other = board.size.whole().cell_at(pair[1].0);
                    let what = format!("and {other} disagree on the side between them");
                    return Err(fault(board, pair[0].0, &what));
                }
            });
        }
        match cells.iter().position(|sides| !sides.iter().all(Value::is_blank)) {
            Some(cell) => Err(fault(board, cell, "has a mark on the edge of the board")),
            None => Edges.read(&edges, given, board, found),
        }
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let mut cells = vec![(vec![Value::Blank; 4], usize::MAX); board.size.area()];
        let edges = facing(board).zip(Edges.write(given, givens, board)?);
        for (pair, (value, entry)) in edges.filter(|(_, (value, _))| !value.is_blank()) {
            for (cell, side) in pair {
                (cells[cell].0[side], cells[cell].1) = (value.clone(), entry);
            }
        }
        Ok(cells.into_iter().map(|(sides, entry)| (Value::list(sides), entry)).collect())
    }
}

impl Layout for Partners {
    fn slot_count(&self, board: &Board) -> usize {
        board.size.area()
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let points = |&(cell, side): &(usize, usize)| slots[cell].as_text() == Some(SIDES[side]);
        let mut pairs: Vec<_> = facing(board).filter(|pair| pair.iter().all(points)).collect();
        pairs.sort_unstable();
        let mut labels = vec![Value::Blank; slots.len()];
        for (pair, label) in pairs.into_iter().zip(1..) {
            pair.into_iter().for_each(|(cell, _)| labels[cell] = Value::Int(label));
        }
        match (0..slots.len()).find(|&cell| labels[cell].is_blank() && !slots[cell].is_blank()) {
            Some(cell) => Err(fault(board, cell, "is half of a pair whose other half is missing")),
            None => Grid::CELLS.read(&labels, given, board, found),
        }
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let labels = Grid::CELLS.write(given, givens, board)?;
        let mut slots: Vec<_> = (0..labels.len()).map(|cell| (Value::Blank, cell)).collect();
        for pair in facing(board) {
            let [one, other] = pair.map(|(cell, _)| &labels[cell].0);
            if one == other && !one.is_blank() {
                pair.into_iter().for_each(|(cell, side)| slots[cell].0 = Value::text(SIDES[side]));
            }
        }
        let mut sizes = rustc_hash::FxHashMap::<_, usize>::default();
        for (label, cell) in labels.iter().filter(|(label, _)| !label.is_blank()) {
            let size = sizes.entry(label).or_default();
            *size += 1;
            if *size > 2 || (*size == 2 && slots[*cell].0.is_blank()) {
                return Err(board
                    .cannot_hold(&givens[given], *cell)
                    .help("a region must be one cell, or two that are adjacent"));
            }
        }
        Ok(slots)
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        Grid::CELLS.measure(value)
    }
}

impl OneLine {
    fn name(&self, line: usize) -> Value {
        super::meaning::slot_of_text(&format!("{}{}", self.prefix, line + 1))
    }

    fn noun(&self) -> &'static str {
        ["row", "column"][self.axis]
    }
}

impl Layout for OneLine {
    fn slot_count(&self, board: &Board) -> usize {
        board.sides()[self.axis]
    }

    fn read(&self, slots: &[Value], given: usize, _: &Board, found: &mut Found) -> Result<()> {
        let marked: Vec<_> = (0..slots.len()).filter(|&line| !slots[line].is_blank()).collect();
        let [line] = marked[..] else {
            let message = format!("one {} must be marked, but {} are", self.noun(), marked.len());
            return Err(Diagnostic::new(Kind::Input, message));
        };
        found.values[given] = Some(self.name(line));
        Ok(())
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let (value, count) = (slot(&givens[given].value), self.slot_count(board));
        let Some(line) = (0..count).find(|&line| self.name(line) == value) else {
            let help = format!("it must be from {} to {}", self.name(0), self.name(count - 1));
            return Err(board.cannot_hold(&givens[given], usize::MAX).help(help));
        };
        let mut slots = vec![(Value::Blank, usize::MAX); count];
        slots[line].0 = Value::Bool(true);
        Ok(slots)
    }
}
