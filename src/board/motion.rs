//! Turns, flips and shifts that carry a lattice onto itself.

use super::{Board, Cell, Direction, Edge, Lattice, Point};

/// A linear map of points, and then a shift.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Motion {
    /// Over z, y and x, and doubled, since a sixth of a turn has halves in it.
    matrix: [[i32; 3]; 3],
    shift: Point,
}

const STILL: [[i32; 3]; 3] = [[2, 0, 0], [0, 2, 0], [0, 0, 2]];
const QUARTER_TURN: [[i32; 3]; 3] = [[2, 0, 0], [0, 0, 2], [0, -2, 0]];
const SIXTH_TURN: [[i32; 3]; 3] = [[2, 0, 0], [0, 1, 3], [0, -1, 1]];
const ROLL: [[i32; 3]; 3] = [[0, 2, 0], [-2, 0, 0], [0, 0, 2]];
const MIRROR: [[i32; 3]; 3] = [[2, 0, 0], [0, 2, 0], [0, 0, -2]];

impl Lattice {
    /// Every turn and flip about the origin, with the one that moves nothing first.
    pub fn motions(self) -> Vec<Motion> {
        let generators: &[_] = match self {
            Lattice::Hexagonal | Lattice::Triangular => &[SIXTH_TURN, MIRROR],
            Lattice::Cubic => &[QUARTER_TURN, ROLL, MIRROR],
            _ => &[QUARTER_TURN, MIRROR],
        };
        let (mut matrices, mut next) = (vec![STILL], 0);
        while let Some(&known) = matrices.get(next) {
            for step in generators {
                let entry =
                    |i: usize, j: usize| (0..3).map(|k| step[i][k] * known[k][j]).sum::<i32>();
                let product = [0, 1, 2].map(|i| [0, 1, 2].map(|j| entry(i, j) / 2));
                matrices.extend((!matrices.contains(&product)).then_some(product));
            }
            next += 1;
        }
        matrices.into_iter().map(|matrix| Motion { matrix, shift: Point::default() }).collect()
    }
}

impl Board {
    /// The motions that carry some of its cells, which are sorted, onto themselves. The first moves
    /// nothing. Where the board wraps round, shifts along it count too.
    pub fn symmetries(self, cells: &[Cell]) -> Vec<Motion> {
        let cells: Vec<Cell> = cells.iter().map(|&cell| Cell { board: self, ..cell }).collect();
        let [wraps_down, wraps_across] = self.lattice.wraps();
        let laps = |wraps: bool, count: u16| 0..if wraps { i32::from(count) } else { 1 };
        let least = |motion: Motion| cells.iter().map(|cell| motion.point(cell.centre())).min();
        let (motions, mut found) = (self.lattice.motions(), Vec::new());
        for &motion in &motions {
            let is_square = wraps_down && self.size.height == self.size.width;
            if wraps_across && !is_square && !motion.keeps_axes() {
                continue;
            }
            let Some((to, from)) = least(motions[0]).zip(least(motion)) else { continue };
            for y in laps(wraps_down, self.size.height) {
                for x in laps(wraps_across, self.size.width) {
                    let motion = Motion { shift: to - from + Point { z: 0, y, x } * 2, ..motion };
                    let stays = |&cell: &Cell| {
                        motion.cell(cell).is_some_and(|image| cells.binary_search(&image).is_ok())
                    };
                    found.extend(cells.iter().all(stays).then_some(motion));
                }
            }
        }
        found
    }
}

impl Motion {
    /// Whether it gives a mirror image.
    pub fn is_flip(self) -> bool {
        let [a, b, c] = self.matrix;
        let minor = |i: usize, j: usize| b[i] * c[j] - b[j] * c[i];
        a[0] * minor(1, 2) - a[1] * minor(0, 2) + a[2] * minor(0, 1) < 0
    }

    /// Whether rows stay rows and columns columns.
    pub fn keeps_axes(self) -> bool {
        (0..3).all(|i| self.matrix[i][i].abs() == 2)
    }

    pub fn point(self, point: Point) -> Point {
        self.turn(point) + self.shift
    }

    /// Where a cell or a corner goes, if the shift keeps to its lattice.
    pub fn cell(self, cell: Cell) -> Option<Cell> {
        cell.board.cell_at(self.point(cell.centre()))
    }

    pub fn edge(self, edge: Edge) -> Option<Edge> {
        let [first, second] = edge.cells();
        Some(Edge::new(self.cell(first)?, self.cell(second)?, edge.kind()))
    }

    /// Where a direction comes to point, if that way has a name.
    pub fn direction(self, direction: Direction, lattice: Lattice) -> Option<Direction> {
        let image = self.turn(lattice.vector(direction));
        Direction::ALL.into_iter().find(|&other| lattice.vector(other) == image)
    }

    fn turn(self, Point { z, y, x }: Point) -> Point {
        let [z, y, x] = self.matrix.map(|row| (row[0] * z + row[1] * y + row[2] * x) / 2);
        Point { z, y, x }
    }
}
