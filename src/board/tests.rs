use std::collections::BTreeSet;

use super::Lattice::{Cubic, Cylinder, Hexagonal, Square, Torus, Triangular};
use super::Outline::{Hexagon, Rectangle, Rhombus, Triangle};
use super::*;

fn board(lattice: Lattice, outline: Outline, [layers, height, width]: [usize; 3]) -> Board {
    Board::new(lattice, outline, Size::new(height, width), layers).unwrap()
}

/// Each board with its cells, its corners and its symmetries, counted by hand.
fn boards() -> Vec<(Board, [usize; 3])> {
    vec![
        (board(Square, Rectangle, [1, 2, 3]), [6, 12, 4]),
        (board(Square, Rectangle, [1, 3, 3]), [9, 16, 8]),
        (board(Cylinder, Rectangle, [1, 3, 3]), [9, 12, 12]),
        (board(Torus, Rectangle, [1, 3, 4]), [12, 12, 48]),
        (board(Torus, Rectangle, [1, 3, 3]), [9, 9, 72]),
        (board(Hexagonal, Hexagon, [1, 5, 5]), [19, 54, 12]),
        (board(Hexagonal, Hexagon, [1, 3, 4]), [10, 32, 4]),
        (board(Hexagonal, Rhombus, [1, 3, 3]), [9, 30, 4]),
        (board(Hexagonal, Triangle, [1, 3, 3]), [6, 22, 6]),
        (board(Hexagonal, Rectangle, [1, 3, 3]), [9, 30, 2]),
        (board(Triangular, Triangle, [1, 3, 5]), [9, 10, 6]),
        (board(Triangular, Triangle, [1, 4, 7]), [16, 15, 6]),
        (board(Triangular, Hexagon, [1, 2, 3]), [6, 7, 12]),
        (board(Triangular, Hexagon, [1, 4, 7]), [24, 19, 12]),
        (board(Triangular, Rhombus, [1, 3, 6]), [18, 16, 4]),
        (board(Cubic, Rectangle, [2, 2, 2]), [8, 27, 48]),
        (board(Cubic, Rectangle, [2, 3, 4]), [24, 60, 8]),
    ]
}

#[test]
fn boards_have_their_cells_corners_and_symmetries() {
    for (board, expected) in boards() {
        let cells: Vec<Cell> = board.cells().collect();
        let corners: BTreeSet<Cell> = cells.iter().flat_map(|cell| cell.corners()).collect();
        assert_eq!(
            [cells.len(), corners.len(), board.symmetries(&cells).len()],
            expected,
            "{board:?}"
        );
        assert!(board.dual().cells().eq(corners), "{board:?}");
        let whole = board.whole();
        assert!(cells.iter().all(|&cell| whole.position(Cell { layer: 0, ..cell }).is_some()));
    }
}

#[test]
fn steps_can_be_retraced_and_borders_join_neighbouring_corners() {
    for (board, _) in boards() {
        for cell in board.cells().chain(board.dual().cells()) {
            assert_eq!(cell.board.cell_at(cell.centre()), Some(cell));
            for &way in cell.board.cell_lattice().directions() {
                let next = cell.step(way).unwrap();
                assert!(cell.neighbors().any(|neighbor| neighbor == next));
                assert_eq!(next.step(way.opposite()), Some(cell));
            }
        }
        for cell in board.cells().filter(|_| board.lattice != Cubic) {
            for border in cell.neighbors().map(|next| Edge::new(cell, next, EdgeKind::Border)) {
                let [from, to] = border.ends().unwrap();
                assert!(from.neighbors().any(|corner| corner == to));
                assert!(cell.corners().any(|corner| corner == from));
                assert_eq!(Edge::border_between(to, from), Some(border));
            }
        }
    }
}

/// The free polyforms, as in OEIS A000105, A000228, A000577 and A038119.
#[test]
fn shapes_grow_into_the_known_polyforms() {
    for (lattice, counts) in [
        (Square, [1, 1, 2, 5, 12]),
        (Hexagonal, [1, 1, 3, 7, 22]),
        (Triangular, [1, 1, 1, 3, 4]),
        (Cubic, [1, 1, 2, 7, 23]),
    ] {
        let mut shapes = BTreeSet::from([Shape::of([board(lattice, Rhombus, [1; 3]).cell(0, 0)])]);
        for count in counts {
            assert_eq!(shapes.len(), count, "{lattice:?}");
            shapes = shapes.iter().flat_map(Shape::grown).collect();
        }
    }
}
