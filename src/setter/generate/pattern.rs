//! Places for clues, in the groups that a symmetry of the board exchanges.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::Direction::{
    Down, East, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::board::{Board, Cell, Motion, Size, lines};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::setter::clues::{Place, Sheet};
use crate::setter::entries::cells_of;
use crate::value::{Clue, Value};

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

/// A symmetry on one board.
pub struct Pattern {
    symmetry: Symmetry,
    /// Those that generate it.
    pub motions: Vec<Motion>,
    /// The givens whose first row and column it leaves out.
    headed: Vec<u32>,
}

/// Places that hold clues together, or not at all.
#[derive(Clone)]
pub struct Group {
    pub clues: Vec<Clue>,
    /// Whether a supplied clue belongs to it too, so that it must stay.
    pub is_anchored: bool,
}

impl Pattern {
    pub fn new(symmetry: Symmetry, sheet: &Sheet, headed: Vec<u32>) -> Result<Pattern> {
        let motions = match &sheet.frame {
            Some(frame) if symmetry != Symmetry::None => {
                symmetry.motions(frame.board, &frame.holes)?
            }
            _ => Vec::new(),
        };
        Ok(Pattern { symmetry, motions, headed })
    }

    /// The groups of those `slots` of some givens that lie on a board or beside it, and whether there
    /// are any.
    pub fn groups(
        &self,
        sheet: &Sheet,
        givens: &[u32],
        slots: &FxHashSet<Clue>,
    ) -> Result<(Vec<Group>, bool)> {
        let (mut orbits, mut outside) = (Vec::<Vec<&Place>>::new(), (Vec::new(), Vec::new()));
        for &given in givens.iter().filter(|_| self.symmetry != Symmetry::None) {
            let places = &sheet.places[given as usize];
            if let Some((side, frame)) = sheet.givens[given as usize].side.zip(sheet.frame.as_ref())
            {
                for (place, line) in
                    places.iter().zip(lines(frame.board.cells().collect(), side.opposite()))
                {
                    outside.0.push(place);
                    outside.1.push(vec![line[0], line[line.len() - 1]]);
                }
                continue;
            }
            let cells = places.iter().map(|place| cells_of(&place.key).map(Vec::from));
            let Some(mut cells) = cells.collect::<Option<Vec<_>>>() else { continue };
            let mut own = Board::around(cells.iter().map(|cells| cells[1]));
            let (mut places, Size { height, width }) = (Vec::from_iter(places), own.size);
            let is_grid = own.is_rectangle()
                && places.iter().map(|it| it.key.as_cell()).eq(own.cells().map(Some));
            if self.headed.contains(&given) && is_grid && height.min(width) > 1 {
                places.retain(|it| it.key.as_cell().is_some_and(|it| it.row > 0 && it.col > 0));
                own = Board::square(Size { height: height - 1, width: width - 1 });
                cells = own.cells().map(|cell| vec![cell]).collect();
            }
            let motions = match &sheet.frame {
                Some(frame) if [own, own.dual()].contains(&frame.board) => self.motions.clone(),
                _ => self.symmetry.motions(own, &[])?,
            };
            let found = self::orbits(&cells, &motions, false).into_iter();
            orbits.extend(found.map(|orbit| orbit.into_iter().map(|at| places[at]).collect()));
        }
        let found = self::orbits(&outside.1, &self.motions, true).into_iter();
        orbits.extend(found.map(|orbit| orbit.into_iter().map(|at| outside.0[at]).collect()));
        let group = |orbit: &Vec<&Place>| Group {
            clues: orbit.iter().map(|place| place.clue).filter(|it| slots.contains(it)).collect(),
            is_anchored: orbit.iter().any(|place| !place.value.is_blank())
                && orbit.iter().any(|place| place.value.is_blank()),
        };
        let groups = orbits.iter().map(group).filter(|group| !group.clues.is_empty());
        Ok((groups.collect(), !orbits.is_empty()))
    }

    /// The groups of the marks in a list. One whose image is missing is alone.
    pub fn mark_groups(&self, given: u32, values: &[Value]) -> Vec<Group> {
        let cells = |(entry, value): (u32, &Value)| {
            let Value::Record(mark) = value else { return None };
            let cells = mark.span()?.items().iter().filter_map(Value::as_cell);
            Some((Clue { given, entry }, Vec::from_iter(cells)))
        };
        let (clues, cells): (Vec<_>, Vec<_>) = (0..).zip(values).filter_map(cells).unzip();
        let group = |orbit: Vec<usize>| Group {
            clues: orbit.into_iter().map(|at| clues[at]).collect(),
            is_anchored: false,
        };
        orbits(&cells, &self.motions, false).into_iter().map(group).collect()
    }

    /// Refuses a symmetry if nothing `is_placed` on a board.
    pub fn check(&self, is_placed: bool) -> Result<()> {
        let message = "a symmetric pattern needs clues that stand on a board";
        match self.symmetry == Symmetry::None || is_placed {
            true => Ok(()),
            false => Err(Diagnostic::new(Kind::Usage, message)),
        }
    }
}

impl Symmetry {
    /// Motions of the board that generate the symmetry.
    fn motions(self, board: Board, holes: &[Cell]) -> Result<Vec<Motion>> {
        // A pattern is seen as it is printed, so shifts round a board that wraps do not count.
        let flat = if board.is_rectangle() { Board::square(board.size) } else { board };
        let flat = if board.is_corners() && !flat.is_corners() { flat.dual() } else { flat };
        let cells: Vec<Cell> = flat.cells().filter(|it| holes.binary_search(it).is_err()).collect();
        let (all, is_square) = (flat.symmetries(&cells), board.is_rectangle());
        let has_right_angles = is_square || board.lattice.directions().contains(&South);
        // The images of east and south-east settle a motion of the plane.
        let images = |symmetry: Symmetry| match symmetry {
            Symmetry::HalfTurn => [West, NorthWest],
            Symmetry::QuarterTurn => [South, SouthWest],
            Symmetry::LeftRight => [West, SouthWest],
            Symmetry::TopBottom => [East, NorthEast],
            Symmetry::Diagonal if has_right_angles => [South, SouthEast],
            Symmetry::Diagonal => [SouthEast, East],
            Symmetry::None | Symmetry::Full => [East, SouthEast],
        };
        let find = |symmetry: Symmetry| {
            let [east, south_east] = images(symmetry).map(Some);
            all.iter().copied().find(|motion| {
                [East, SouthEast, Down].map(|way| motion.direction(way, flat.lattice))
                    == [east, south_east, Some(Down)]
            })
        };
        let fitting = |symmetry: Symmetry| match symmetry {
            Symmetry::Full if is_square => {
                Some(vec![find(Symmetry::QuarterTurn)?, find(Symmetry::LeftRight)?])
            }
            Symmetry::Full => (all.len() > 1).then(|| all.clone()),
            _ => Some(vec![find(symmetry)?]),
        };
        fitting(self).ok_or_else(|| {
            let needs_square = matches!(self, Self::QuarterTurn | Self::Diagonal | Self::Full);
            let message = if is_square && needs_square && board.size.height != board.size.width {
                "this symmetry needs a square board".into()
            } else {
                let holes = if holes.is_empty() { "" } else { " with its holes" };
                format!("this symmetry does not fit this {} board{holes}", board.lattice.name())
            };
            let others = NAMES.iter().filter(|other| fitting(other.0).is_some());
            let others = Vec::from_iter(others.map(|other| other.1));
            Diagnostic::new(Kind::Usage, message).help(match others.is_empty() {
                true => "this board has no symmetry".into(),
                false => format!("these fit it: {}", others.join(", ")),
            })
        })
    }
}

const NAMES: [(Symmetry, &str); 6] = [
    (Symmetry::HalfTurn, "half-turn"),
    (Symmetry::QuarterTurn, "quarter-turn"),
    (Symmetry::LeftRight, "left-right"),
    (Symmetry::TopBottom, "top-bottom"),
    (Symmetry::Diagonal, "diagonal"),
    (Symmetry::Full, "full"),
];

/// The positions of some places, in the groups that the motions exchange. A place is some cells; or, if
/// `has_ends`, a line that is seen from the first of its two ends, or else from the other.
fn orbits(places: &[Vec<Cell>], motions: &[Motion], has_ends: bool) -> Vec<Vec<usize>> {
    let key = |mut cells: Vec<Cell>| {
        if !has_ends {
            cells.sort_unstable();
        }
        cells
    };
    let mut positions = FxHashMap::<Vec<Cell>, Vec<usize>>::default();
    for (at, cells) in places.iter().enumerate().filter(|_| !motions.is_empty()) {
        positions.entry(key(cells.clone())).or_default().push(at);
    }
    let (mut is_seen, mut orbits) = (vec![false; places.len()], Vec::new());
    for start in 0..places.len() {
        if std::mem::replace(&mut is_seen[start], true) {
            continue;
        }
        let (mut orbit, mut next) = (vec![start], 0);
        while let Some(&at) = orbit.get(next) {
            for motion in motions {
                let image = key(places[at].iter().filter_map(|&cell| motion.cell(cell)).collect());
                let reversed = || positions.get(&Vec::from_iter(image.iter().rev().copied()));
                let images = positions.get(&image).or_else(reversed).into_iter().flatten();
                orbit.extend(images.filter(|&&it| !std::mem::replace(&mut is_seen[it], true)));
            }
            next += 1;
        }
        orbits.push(orbit);
    }
    orbits
}
