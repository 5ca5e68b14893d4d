//! The sheets that hold regions: their walls, and a clue for each.

use rustc_hash::FxHashMap;

use super::meaning::slot_of_text;
use super::sheet::{Axes, Board, Found, Grid, Layout, Stage, items};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::value::{Given, Value};

/// A grid of region labels. There is a slot for each pair of neighbours, which is blank unless a
/// wall parts them. Then there is one for each cell, and cells whose slots differ are parted too.
#[derive(Debug)]
pub struct Walls(pub InnerWalls);

/// What becomes of a wall with one region on both sides, which labels cannot show.
#[derive(Debug, Clone, Copy)]
pub enum InnerWalls {
    /// They are listed in this given.
    Kept(usize),
    Ignored,
    Refused,
}

/// A list of walls. There is a slot for each pair of neighbours, which is `true` at a wall.
#[derive(Debug)]
pub struct WallList;

/// A grid with at most one clue in each region, which is read into the top cell of its leftmost column.
#[derive(Debug)]
pub struct ByRegion {
    /// The text after a number in the slot of a region of one cell, which the grid leaves out.
    pub alone: String,
}

/// Each pair of neighbours, and whether a wall parts them.
fn sides<'a>(
    slots: &'a [Value],
    board: &Board,
) -> impl Iterator<Item = ((usize, usize), bool)> + use<'a> {
    let (walls, cells) = slots.split_at(board.neighbor_counts()[1]);
    let side = |((one, other), wall): ((usize, usize), &Value)| {
        ((one, other), !wall.is_blank() || cells[one] != cells[other])
    };
    board.neighbors().zip(walls).map(side)
}

/// Each cell's region, numbered from 0 by first appearance. A hole has none.
fn regions(slots: &[Value], board: &Board) -> Vec<Option<usize>> {
    fn root(parents: &mut [usize], mut cell: usize) -> usize {
        while parents[cell] != cell {
            parents[cell] = parents[parents[cell]];
            cell = parents[cell];
        }
        cell
    }
    let mut parents: Vec<_> = (0..board.size.area()).collect();
    for ((one, other), is_wall) in sides(slots, board) {
        if !is_wall && !board.is_hole(one) && !board.is_hole(other) {
            let (one, other) = (root(&mut parents, one), root(&mut parents, other));
            parents[one.max(other)] = one.min(other);
        }
    }
    let (mut regions, mut numbers) = (Vec::new(), 0..);
    for cell in 0..parents.len() {
        regions.push(match root(&mut parents, cell) {
            _ if board.is_hole(cell) => None,
            first if first == cell => numbers.next(),
            first => regions[first],
        });
    }
    regions
}

impl Layout for Walls {
    fn slot_count(&self, board: &Board) -> usize {
        board.neighbor_counts()[1] + board.size.area()
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let regions = regions(slots, board);
        let is_inner = |&((one, other), is_wall): &((usize, usize), bool)| {
            is_wall && regions[one].is_some() && regions[one] == regions[other]
        };
        let mut inner =
            sides(slots, board).filter(is_inner).map(|(pair, _)| board.edge(pair)).peekable();
        match (self.0, inner.peek()) {
            (InnerWalls::Kept(list), _) => found.values[list] = Some(wall_list(inner)),
            (_, None) => {}
            (InnerWalls::Ignored, Some(_)) => found.notes.push(Diagnostic::new(
                Kind::Warning,
                format!(
                    "the {} has walls with one region on both sides, which are left out",
                    board.noun
                ),
            )),
            (InnerWalls::Refused, Some(wall)) => {
                let message = format!(
                    "the {} has a wall inside a region, at {wall}, which these rules cannot express",
                    board.noun
                );
                return Err(Diagnostic::new(Kind::Input, message).help(
                    "`borders(…, inner: walls)` lists such walls in a given, and `inner: \"ignored\"` says that they change nothing",
                ));
            }
        }
        let label = |region: &Option<usize>| {
            region.map_or(Value::Blank, |region| Value::Int(region as i64 + 1))
        };
        Grid::CELLS.read(&regions.iter().map(label).collect::<Vec<_>>(), given, board, found)
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let labels = Grid::CELLS.write(given, givens, board)?;
        let mut slots = vec![Value::Blank; self.slot_count(board)];
        let walls = board
            .neighbors()
            .zip(&mut slots)
            .filter(|((one, other), _)| labels[*one].0 != labels[*other].0);
        walls.for_each(|(_, wall)| *wall = Value::Bool(true));
        if let InnerWalls::Kept(list) = self.0 {
            add_walls(&givens[list], board, &mut slots)?;
        }
        // Walls cannot say that two pieces are one region, nor that a cell is in none.
        let mut pieces = FxHashMap::default();
        for ((label, cell), region) in labels.iter().zip(regions(&slots, board)) {
            if label.is_blank() != region.is_none()
                || *pieces.entry(label).or_insert(region) != region
            {
                return Err(board.cannot_hold(&givens[given], *cell).help(format!(
                    "in a {}, every cell is in a region and every region is in one piece",
                    board.noun
                )));
            }
        }
        Ok(slots.into_iter().map(|slot| (slot, usize::MAX)).collect())
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        Grid::CELLS.measure(value)
    }

    fn stage(&self) -> Stage {
        Stage::Walls
    }
}

impl Layout for WallList {
    fn slot_count(&self, board: &Board) -> usize {
        board.neighbor_counts()[1]
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let walls = board.neighbors().zip(slots).filter(|(_, slot)| !slot.is_blank());
        found.values[given] = Some(wall_list(walls.map(|(pair, _)| board.edge(pair))));
        Ok(())
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        let mut slots = vec![Value::Blank; self.slot_count(board)];
        add_walls(&givens[given], board, &mut slots)?;
        Ok(slots.into_iter().map(|slot| (slot, usize::MAX)).collect())
    }
}

fn wall_list(edges: impl Iterator<Item = Value>) -> Value {
    Value::list(edges.map(|edge| Value::text(edge.to_string())))
}

/// Puts up the walls that a given lists, each as its two cells: `r1c1-r1c2`.
fn add_walls(list: &Given, board: &Board, slots: &mut [Value]) -> Result<()> {
    let walls = items(&list.value);
    if walls.is_empty() {
        return Ok(());
    }
    let positions: FxHashMap<_, _> =
        board.neighbors().map(|pair| board.edge(pair).to_string()).zip(0..).collect();
    for (entry, wall) in walls.iter().map(Value::to_string).enumerate() {
        let turned = wall.rsplit('-').collect::<Vec<_>>().join("-");
        let position: &usize = positions
            .get(&wall)
            .or(positions.get(&turned))
            .ok_or_else(|| board.cannot_hold(list, entry))?;
        slots[*position] = Value::Bool(true);
    }
    Ok(())
}

impl ByRegion {
    fn regions(board: &Board) -> Vec<Option<usize>> {
        let mut sheets = board.sheets.iter().zip(&board.slots);
        let walls =
            sheets.find(|(sheet, slots)| sheet.layout.stage() == Stage::Walls && !slots.is_empty());
        walls.map_or(Vec::new(), |(_, slots)| regions(slots, board))
    }

    /// The regions that have one cell.
    fn singles(board: &Board) -> impl Iterator<Item = usize> {
        let mut regions: Vec<_> = Self::regions(board).into_iter().flatten().collect();
        regions.sort_unstable();
        let singles = regions.chunk_by(usize::eq).filter(|cells| cells.len() == 1);
        singles.map(|cells| cells[0]).collect::<Vec<_>>().into_iter()
    }
}

impl Layout for ByRegion {
    fn slot_count(&self, board: &Board) -> usize {
        Self::regions(board).into_iter().flatten().max().map_or(0, |last| last + 1)
    }

    fn read(&self, slots: &[Value], given: usize, board: &Board, found: &mut Found) -> Result<()> {
        let (regions, [height, width]) = (Self::regions(board), board.sides());
        let (mut clues, mut cells) = (slots.to_vec(), vec![Value::Blank; height * width]);
        for region in Self::singles(board) {
            let bare = clues[region].as_text().and_then(|clue| clue.strip_suffix(&self.alone));
            if let Some(number @ Value::Int(_)) = bare.map(slot_of_text) {
                clues[region] = number;
            }
        }
        for cell in (0..width).flat_map(|col| (0..height).map(move |row| row * width + col)) {
            if let Some(clue) = regions.get(cell).and_then(|&region| clues.get_mut(region?)) {
                std::mem::swap(clue, &mut cells[cell]);
            }
        }
        Grid::CELLS.read(&cells, given, board, found)
    }

    fn write(
        &self,
        given: usize,
        givens: &mut [Given],
        board: &Board,
    ) -> Result<Vec<(Value, usize)>> {
        // A region without a clue is blamed on its first cell.
        let mut slots = Vec::new();
        for (cell, region) in Self::regions(board).into_iter().enumerate() {
            slots.extend((region == Some(slots.len())).then_some((Value::Blank, cell)));
        }
        let cells = Grid::CELLS.write(given, givens, board)?.into_iter().zip(Self::regions(board));
        for ((clue, cell), region) in cells.filter(|((clue, _), _)| !clue.is_blank()) {
            if region.is_none_or(|region| {
                !std::mem::replace(&mut slots[region], (clue, cell)).0.is_blank()
            }) {
                return Err(board
                    .cannot_hold(&givens[given], cell)
                    .help(format!("in a {}, a region has at most one clue", board.noun)));
            }
        }
        for region in Self::singles(board) {
            if let Value::Int(number) = slots[region].0 {
                slots[region].0 = slot_of_text(&format!("{number}{}", self.alone));
            }
        }
        Ok(slots)
    }

    fn measure(&self, value: &Value) -> Axes<Option<usize>> {
        Grid::CELLS.measure(value)
    }

    fn stage(&self) -> Stage {
        Stage::ByRegion
    }
}
