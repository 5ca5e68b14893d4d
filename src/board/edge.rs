//! Edges: the border that two cells share, or the link between their centres.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Board, Cell, Point};

/// Two cells, in reading order. Its kind plays no part in comparisons, so the border between two
/// cells and the link across it are the same key.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    /// The row and column of each.
    places: [(i16, i16); 2],
    layer: i8,
    /// How many layers later the second cell lies, and the `BORDER` bit: packed as `Board` is.
    detail: u8,
    board: Board,
}

const BORDER: u8 = 1 << 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EdgeKind {
    /// The side that two cells share. On the board's frame, one of them lies off the board.
    Border,
    /// A line from centre to centre.
    Link,
}

impl Edge {
    #[inline]
    pub fn new(a: Cell, b: Cell, kind: EdgeKind) -> Self {
        let (first, second) = if a <= b { (a, b) } else { (b, a) };
        let rise = second.layer.abs_diff(first.layer).min(!BORDER);
        Self {
            places: [(first.row, first.col), (second.row, second.col)],
            layer: first.layer,
            detail: if kind == EdgeKind::Border { rise | BORDER } else { rise },
            board: if a.board.is_empty() && !b.board.is_empty() { b.board } else { a.board },
        }
    }

    pub fn kind(self) -> EdgeKind {
        if self.detail & BORDER == 0 { EdgeKind::Link } else { EdgeKind::Border }
    }

    #[inline]
    pub fn cells(self) -> [Cell; 2] {
        let cell = |(row, col), layer| Cell { row, col, layer, board: self.board };
        let last_layer = self.layer.saturating_add_unsigned(self.detail & !BORDER);
        [cell(self.places[0], self.layer), cell(self.places[1], last_layer)]
    }

    /// The two vertices that it runs between, in reading order: a link's cells, or a border's
    /// corners. The face between two cubes has no ends.
    #[inline]
    pub fn ends(self) -> Option<[Cell; 2]> {
        match self.kind() {
            EdgeKind::Link => Some(self.cells()),
            EdgeKind::Border => shared_corners(self.cells()),
        }
    }

    /// Halfway between its cells. Across the seam of a board that wraps, that is on the far frame.
    pub fn middle(self) -> Point {
        let [first, second] = self.cells();
        let is_seam = self.board.lattice.wraps()[1] && self.cells_touch();
        let [down, across] =
            [second.row - first.row, second.col - first.col].map(|it| i16::from(it > 1));
        let other =
            if is_seam && down + across > 0 { second.shifted((down, across)) } else { first };
        (other.centre() + second.centre()) / 2
    }

    fn cells_touch(self) -> bool {
        self.cells()[0].neighbors().any(|cell| cell == self.cells()[1])
    }

    /// The two areas that lie on either side of it, as cells of the dual of its vertices' board.
    pub fn faces(self) -> Option<[Cell; 2]> {
        match self.kind() {
            EdgeKind::Link => shared_corners(self.cells()),
            EdgeKind::Border => Some(self.cells()),
        }
    }

    /// The border that runs between two neighbouring corners.
    pub fn border_between(from: Cell, to: Cell) -> Option<Edge> {
        shared_corners([from.min(to), from.max(to)]).map(|[a, b]| Edge::new(a, b, EdgeKind::Border))
    }

    /// The cells whose centres lie on a link, between its ends.
    pub fn cells_under(self) -> impl Iterator<Item = Cell> {
        let [from, to] = self.cells().map(Cell::centre);
        let span = to - from;
        let steps = [span.z, span.y, span.x].into_iter().fold(0, greatest_common_divisor);
        let inner = 1..if self.cells_touch() { 0 } else { steps };
        inner.filter_map(move |step| self.board.cell_at(from + span / steps * step))
    }
}

/// The two corners that two neighbours share, in reading order. They are in that order themselves.
#[inline]
fn shared_corners([first, second]: [Cell; 2]) -> Option<[Cell; 2]> {
    if first.board.is_flat_square() {
        let along = match (second.row.wrapping_sub(first.row), second.col.wrapping_sub(first.col)) {
            (0, 1) => (1, 0),
            (1, 0) => (0, 1),
            _ => return None,
        };
        let corner = Cell { board: first.board.dual(), ..second };
        let start = if first.board.is_corners() { corner.shifted((-1, -1)) } else { corner };
        return Some([start, start.shifted(along)]);
    }
    let mut shared = first.corners().filter(|&corner| second.corners().any(|it| it == corner));
    match [shared.next(), shared.next(), shared.next()] {
        [Some(a), Some(b), None] => Some([a.min(b), a.max(b)]),
        _ => None,
    }
}

pub(super) fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { greatest_common_divisor(b, a % b) }
}

impl PartialEq for Edge {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.places, self.layer) == (other.places, other.layer)
            && (self.detail ^ other.detail) & !BORDER == 0
    }
}

impl Eq for Edge {}

impl Hash for Edge {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells().iter().for_each(|cell| cell.hash(state));
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells();
        write!(f, "{first}-{second}")
    }
}
