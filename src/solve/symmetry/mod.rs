//! Counting up to the motions of the board, in one pass and in memory that does not grow.
//!
//! A motion of the board is a symmetry of the puzzle if it carries the set of solutions into
//! itself. That covers clues, holes and rules alike, and needs no look at any of them: it holds
//! when the fingerprints of the moved solutions add up to those of the solutions. With 128 bits, a
//! false match is too unlikely to matter. The number of classes is then the mean number of
//! solutions that a symmetry leaves as they are (Burnside's lemma).
//!
//! | File | Holds |
//! | --- | --- |
//! | `turning` | What a motion makes of a known value, as its type says |
//! | `fingerprint` | The fingerprints of a solution, one for each motion |
//! | `breaking` | For tilings, a way to search only one image of most solutions |

mod breaking;
mod fingerprint;
mod turning;

use std::sync::Arc;

pub use breaking::Case;
use fingerprint::Fingerprinter;

use super::Stop;
use crate::board::{Board, Cell, Direction, Rectangle};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::{Assignment, Model};
use crate::value::{Frame, Type, Value};

/// The most cells of a board that wraps, times the shifts along it. Each pair is tested.
const MOST_SHIFTED_CELLS: usize = 1 << 21;

/// What the rules say of one `find`.
#[derive(Clone, Default)]
pub struct FindType {
    pub values: Arc<Type>,
    pub keys: Type,
    /// The side of the board that it lies on, if its index is `outside(…)`.
    pub side: Option<Direction>,
}

/// The motions of a puzzle's board, and how they act on its solutions.
pub struct Symmetries {
    motion_count: usize,
    fingerprinter: Fingerprinter,
    /// If the model itself shows that every motion is a symmetry: the parts of it to search.
    cases: Option<Vec<Case>>,
}

/// What is remembered of the solutions so far.
#[derive(Default)]
pub struct Orbits {
    /// By motion: the sum of the fingerprints, and how many solutions it leaves as they are.
    totals: Vec<(u128, u64)>,
}

impl Symmetries {
    /// `types` has one for each `find` of the model.
    pub fn of(
        model: &Model,
        frame: Option<&Frame>,
        types: &[FindType],
        stop: &Stop,
    ) -> Result<Symmetries> {
        let (board, cells) = extent(model, frame, types).ok_or_else(|| {
            let message = "these solutions lie on no board, so they cannot be turned or flipped";
            Diagnostic::new(Kind::Usage, message)
                .help("some `find` must have cells or edges as its keys or its values")
        })?;
        let laps = board.lattice.wraps().into_iter().zip([board.size.height, board.size.width]);
        let shifts: usize = laps.filter(|lap| lap.0).map(|lap| usize::from(lap.1)).product();
        if shifts > 1 && shifts.saturating_mul(cells.len()) > MOST_SHIFTED_CELLS {
            let message = format!("this board has too many shifts to compare: {shifts}");
            return Err(Diagnostic::new(Kind::Limit, message));
        }
        let motions = board.symmetries(&cells);
        let fingerprinter = Fingerprinter::new(model, (board, frame), types, &motions, stop)?;
        let cases = breaking::cases(model, &motions);
        Ok(Symmetries { motion_count: motions.len(), fingerprinter, cases })
    }

    pub fn motion_count(&self) -> u64 {
        self.motion_count as u64
    }

    pub fn cases(&self) -> Option<&[Case]> {
        self.cases.as_deref()
    }
}

impl Orbits {
    pub fn add(&mut self, symmetries: &Symmetries, solution: &Assignment) {
        let prints = symmetries.fingerprinter.prints(solution);
        self.totals.resize(prints.len(), (0, 0));
        for ((sum, unmoved), &print) in self.totals.iter_mut().zip(&prints) {
            *sum = sum.wrapping_add(print);
            *unmoved += u64::from(print == prints[0]);
        }
    }

    /// Adds other solutions, each of which stands for `weight` images of itself.
    pub fn merge(&mut self, other: &Orbits, weight: u64) {
        self.totals.resize(self.totals.len().max(other.totals.len()), (0, 0));
        for (own, other) in self.totals.iter_mut().zip(&other.totals) {
            *own = (own.0.wrapping_add(other.0), own.1 + other.1 * weight);
        }
    }

    /// The number of classes, once every solution has been added.
    pub fn count(&self, symmetries: &Symmetries) -> u64 {
        let is_symmetry =
            |total: &&(u128, u64)| symmetries.cases.is_some() || total.0 == self.totals[0].0;
        let kept = self.totals.iter().filter(is_symmetry);
        kept.clone().map(|total| total.1).sum::<u64>() / kept.count().max(1) as u64
    }
}

/// The board, and sorted cells that any symmetry must carry onto themselves. `None` if the answer
/// has no cells or edges.
fn extent(model: &Model, frame: Option<&Frame>, types: &[FindType]) -> Option<(Board, Vec<Cell>)> {
    let mut cells = Vec::new();
    model.finds().for_each(|find| gather_cells(&find.value, &mut cells));
    let whole = || {
        frame.into_iter().flat_map(|frame| {
            frame.board.cells().filter(|cell| frame.holes.binary_search(cell).is_err())
        })
    };
    if types.iter().any(|ty| ty.side.is_some()) {
        cells.extend(whole());
    }
    let board = frame.map_or(Board::default(), |frame| frame.board);
    let around = Rectangle::around(cells.iter().copied())?;
    if !model.finds().all(|find| matches!(find.value, Value::Regions(_))) {
        // A cell that some value may name need not be in any solution, so the outline decides.
        cells = match board.is_flat_square() {
            true => {
                let (width, area) = (usize::from(around.size.width), around.size.area());
                [0, width - 1, area - width, area - 1].map(|at| around.cell_at(at)).into()
            }
            false => whole().collect(),
        };
    }
    cells.sort_unstable();
    cells.dedup();
    Some((board, cells))
}

/// The cells that an unknown value is indexed by, or may hold. A corner stands for those around it.
fn gather_cells(value: &Value, cells: &mut Vec<Cell>) {
    let mut add = |cell: Cell| match cell.board.is_corners() {
        true => cells.extend(cell.corners()),
        false => cells.push(cell),
    };
    fingerprint::each_atom(value, &mut |atom| match atom {
        Value::Cell(cell) => add(*cell),
        Value::Edge(edge) => edge.cells().into_iter().for_each(&mut add),
        _ => {}
    });
}
