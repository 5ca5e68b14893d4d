//! Places for clues, in the groups that a symmetry of the board exchanges.

use rustc_hash::FxHashMap;

use super::Recompiler;
use super::entries::cells_of;
use super::minimize::Group;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::marks::Point;
use crate::model::{Clue, Given};

/// How a pattern of clues on a board maps onto itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    None,
    HalfTurn,
    QuarterTurn,
    LeftRight,
    TopBottom,
    Diagonal,
    Full,
}

impl Symmetry {
    /// Moves that make all of the symmetry, on points counted from the middle of the board.
    fn moves(self) -> &'static [fn(Point) -> Point] {
        const QUARTER_TURN: fn(Point) -> Point = |Point { y, x }| Point { y: x, x: -y };
        const LEFT_RIGHT: fn(Point) -> Point = |Point { y, x }| Point { y, x: -x };
        match self {
            Symmetry::None => &[],
            Symmetry::HalfTurn => &[|Point { y, x }| Point { y: -y, x: -x }],
            Symmetry::QuarterTurn => &[QUARTER_TURN],
            Symmetry::LeftRight => &[LEFT_RIGHT],
            Symmetry::TopBottom => &[|Point { y, x }| Point { y: -y, x }],
            Symmetry::Diagonal => &[|Point { y, x }| Point { y: x, x: y }],
            Symmetry::Full => &[QUARTER_TURN, LEFT_RIGHT],
        }
    }

    /// The entries of some givens, in groups. An entry that is not on a board is a group alone, and
    /// one whose image is a hole is in none.
    pub(super) fn groups(
        self,
        recompiler: Recompiler,
        givens: &[Given],
        sources: &[u32],
    ) -> Result<Vec<Group>> {
        let (mut groups, mut has_board) = (Vec::new(), false);
        for &given in sources {
            let clues: Vec<Clue> = recompiler.places(givens, given).map(|place| place.0).collect();
            let table = recompiler.table(givens, given).filter(|_| self != Symmetry::None);
            let Some((table, board)) =
                table.and_then(|table| Some((table, table.board()?.bounds())))
            else {
                groups.extend(clues.into_iter().map(|clue| vec![clue]));
                continue;
            };
            let needs_square = matches!(self, Self::QuarterTurn | Self::Diagonal | Self::Full);
            if needs_square && board.height != board.width {
                let message = "this symmetry needs a square board";
                return Err(Diagnostic::new(Kind::Usage, message)
                    .help("a half turn and the two mirrors suit any board"));
            }
            has_board = true;
            let point = |entry: usize| {
                let [first, second] = cells_of(&table.key(entry))?.map(Point::centre);
                Some(
                    first
                        .halfway_to(second)
                        .moved((-i32::from(board.height), -i32::from(board.width))),
                )
            };
            let points: Vec<Point> = (0..table.len()).filter_map(point).collect();
            let mut unplaced: FxHashMap<Point, Clue> = points.iter().copied().zip(clues).collect();
            for point in points {
                let orbit = self.orbit(point);
                let members: Vec<Clue> =
                    orbit.iter().filter_map(|at| unplaced.remove(at)).collect();
                groups.extend((members.len() == orbit.len()).then_some(members));
            }
        }
        if self != Symmetry::None && !has_board {
            let message = "a symmetric pattern needs clues that stand on a board";
            return Err(Diagnostic::new(Kind::Usage, message));
        }
        Ok(groups)
    }

    fn orbit(self, start: Point) -> Vec<Point> {
        let (mut orbit, mut next) = (vec![start], 0);
        while let Some(&point) = orbit.get(next) {
            for image in self.moves().iter().map(|apply| apply(point)) {
                if !orbit.contains(&image) {
                    orbit.push(image);
                }
            }
            next += 1;
        }
        orbit
    }
}
