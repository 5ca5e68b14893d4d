//! The sheet that takes some cells out of other sheets: the holes of a board, above all.

use super::meaning::slot;
use super::sheet::{Axes, Board, Found, Grid, Layout, Stage, items};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::value::{Collection, Given, Value};

/// Marks on the cells where any of some grids holds a value. Their other sheets have blanks there.
#[derive(Debug)]
pub struct Mask {
    /// There is none for the holes of a board that can have no holes.
    pub value: Option<Value>,
    /// The first is the sheet's own given.
    pub grids: Vec<usize>,
}

impl Layout for Mask {
    fn slot_count(&self, board: &Board) -> usize {
        board.size.area()
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        for &grid in &self.grids {
            let mut cells = match &found.values[grid] {
                Some(cells) => items(cells).to_vec(),
                None if grid == given => Vec::new(),
                None => continue,
            };
            cells.resize(slots.len(), Value::Blank);
            for cell in (0..slots.len()).filter(|&cell| !slots[cell].is_blank()) {
                let value = self.value.clone().ok_or_else(|| {
                    Diagnostic::new(
                        Kind::Input,
                        format!("the {} has holes, but this board can have none", board.noun),
                    )
                    .help("give the `board` a token for them, as in `holes: \"#\"`")
                })?;
                if !std::mem::replace(&mut cells[cell], value).is_blank() {
                    let cell = board.size.whole().cell_at(cell);
                    let message = format!(
                        "the {} has a clue in the hole {cell}, which is left out",
                        board.noun
                    );
                    found.notes.push(Diagnostic::new(Kind::Warning, message));
                }
            }
            Grid::CELLS.read(&cells, grid, board, found)?;
        }
        Ok(())
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let is_value = |item: &Value| Some(slot(item)) == self.value;
        let is_marked = |cell: usize| {
            self.grids
                .iter()
                .any(|&grid| items(&givens[grid].value).get(cell).is_some_and(is_value))
        };
        let marks: Vec<bool> = (0..board.size.area()).map(is_marked).collect();
        let is_alone = board.sheets.iter().filter(|sheet| sheet.given == given).count() == 1;
        for &grid in &self.grids {
            let mut rest = Vec::new();
            for (value, cell) in Grid::CELLS.write(grid, givens, board)? {
                let is_taken = marks[cell] || (is_alone && grid == given);
                if is_taken && !is_value(&value) && !value.is_blank() {
                    return Err(board.cannot_hold(&givens[grid], cell));
                }
                rest.push(if is_taken { Value::Blank } else { value });
            }
            givens[grid].value = Collection::grid(board.size, rest).into();
        }
        let mark = |is_marked| if is_marked { Value::Bool(true) } else { Value::Blank };
        Ok(marks.into_iter().map(mark).zip(0..).collect())
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        Grid::CELLS.measure(value)
    }

    fn stage(&self) -> Stage {
        Stage::Mask
    }
}
