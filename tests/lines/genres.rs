//! The genres in which things are placed, counted on tiny boards by brute force.

use crate::common::{self, count};

type Cell = (i32, i32);

const SIDES: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const CORNERS: [Cell; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A board with some cells chosen.
#[derive(Clone, Copy)]
struct Board {
    height: i32,
    width: i32,
    chosen: u32,
}

impl Board {
    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| (row, col)))
    }

    fn contains(self, (row, col): Cell) -> bool {
        (0..self.height).contains(&row) && (0..self.width).contains(&col)
    }

    fn has(self, cell: Cell) -> bool {
        self.contains(cell) && self.chosen >> (cell.0 * self.width + cell.1) & 1 == 1
    }

    fn chosen(self) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&cell| self.has(cell))
    }

    fn inverted(self) -> Board {
        Board { chosen: !self.chosen, ..self }
    }

    fn among(self, test: impl Fn(Cell) -> bool) -> usize {
        self.chosen().filter(|&cell| test(cell)).count()
    }

    fn near(self, cell: Cell, steps: [Cell; 4]) -> usize {
        steps.into_iter().filter(|&step| self.has(moved(cell, step, 1))).count()
    }

    fn is_spaced(self) -> bool {
        self.chosen().all(|cell| self.near(cell, SIDES) + self.near(cell, CORNERS) == 0)
    }

    fn sees(self, cell: Cell) -> usize {
        let far = |step| (1..).take_while(|&n| self.has(moved(cell, step, n))).count();
        if self.has(cell) { 1 + SIDES.map(far).iter().sum::<usize>() } else { 0 }
    }

    fn groups(self) -> Vec<Vec<Cell>> {
        groups(self.chosen().collect(), |cell| SIDES.map(|step| moved(cell, step, 1)).into())
    }
}

fn moved(cell: Cell, step: Cell, times: i32) -> Cell {
    (cell.0 + step.0 * times, cell.1 + step.1 * times)
}

fn groups<T: Copy + PartialEq>(mut left: Vec<T>, next_to: impl Fn(T) -> Vec<T>) -> Vec<Vec<T>> {
    let mut groups = Vec::new();
    while let Some(seed) = left.pop() {
        let (mut group, mut done) = (vec![seed], 0);
        while let Some(&member) = group.get(done) {
            let near = next_to(member);
            group.extend(left.extract_if(.., |other| near.contains(other)));
            done += 1;
        }
        groups.push(group);
    }
    groups
}

fn brute_force(height: i32, width: i32, obeys: impl Fn(Board) -> bool) -> u64 {
    let boards = (0..1 << (height * width)).map(|chosen| Board { height, width, chosen });
    let count = boards.filter(|&board| obeys(board)).count() as u64;
    assert!(count > 0, "a case with no solution shows little");
    count
}

#[test]
fn nonogram() {
    // Permutation matrices; and a row without a clue is empty.
    assert_eq!(count("nonogram", &format!("4 4\n{}", "1\n".repeat(8))), 24);
    assert_eq!(count("nonogram", "3 2\n1 1\n1 1\n2\n0\n2"), 1);
    assert_eq!(count("nonogram", "2 2\n*\n*\n*\n*"), 16);
    assert_eq!(count("nonogram", "1 4\n*\n*\n*\n*\n? ?"), 5);
}

#[test]
fn minesweeper() {
    let touching = |board: Board, cell| board.near(cell, SIDES) + board.near(cell, CORNERS);
    let obeys = |board: Board| {
        board.among(|cell| [(0, 0), (1, 2), (2, 0)].contains(&cell)) == 0
            && [(0, 0), (1, 2)].map(|cell| touching(board, cell)) == [1, 3]
    };
    let grid = "1 - - -\n- - 3 -\n? - - -";
    let four = brute_force(3, 4, |board| obeys(board) && board.chosen().count() == 4);
    assert_eq!(count("minesweeper", &format!("3 4 4\n{grid}")), four);
    assert_eq!(count("minesweeper", &format!("3 4 -\n{grid}")), brute_force(3, 4, obeys));
}

#[test]
fn akari() {
    // On an open board, bulbs are rooks that fill its shorter side.
    assert_eq!(count("akari", "3 4\n- - - -\n- - - -\n- - - -"), 24);
    assert_eq!(count("akari", "1 1\nx"), 1);
    let obeys = |board: Board| {
        let is_white = |cell| board.contains(cell) && ![(1, 1), (2, 3), (0, 2)].contains(&cell);
        let ray =
            |cell, step| (1..).map(move |n| moved(cell, step, n)).take_while(|&c| is_white(c));
        let is_shone_on = |cell| SIDES.iter().any(|&step| ray(cell, step).any(|c| board.has(c)));
        board.near((1, 1), SIDES) == 2
            && board.cells().all(|cell| board.has(cell) == (is_white(cell) && !is_shone_on(cell)))
    };
    assert_eq!(count("akari", "4 4\n- - ? -\n- 2 - -\n- - - x\n- - - -"), brute_force(4, 4, obeys));
}

#[test]
fn tents() {
    fn can_pair(trees: &[Cell], tents: &[Cell]) -> bool {
        let Some((tree, trees)) = trees.split_first() else { return tents.is_empty() };
        tents.iter().enumerate().any(|(at, tent)| {
            SIDES.contains(&(tent.0 - tree.0, tent.1 - tree.1))
                && can_pair(trees, &[&tents[..at], &tents[at + 1..]].concat())
        })
    }
    let trees = [(0, 1), (1, 2), (2, 1)];
    let obeys = |board: Board| {
        board.among(|cell| trees.contains(&cell)) == 0
            && board.is_spaced()
            && can_pair(&trees, &board.chosen().collect::<Vec<_>>())
    };
    let forest = "- x - -\n- - x -\n- x - -\n- - - -";
    assert_eq!(
        count("tents", &format!("4 4\n- - - -\n- - - -\n{forest}")),
        brute_force(4, 4, obeys)
    );
    let told = brute_force(4, 4, |board| obeys(board) && board.among(|cell| cell.1 == 0) == 1);
    assert_eq!(count("tents", &format!("4 4\n1 - - -\n- - - -\n{forest}")), told);
    // Tents touch on a board of one row too, and a tree with no room has no tent.
    assert_eq!(count("tents", "1 4\n- - - -\n-\nx - - x"), 0);
    assert_eq!(count("tents", "1 1\n-\n-\nx"), 0);
}

#[test]
fn star_battle() {
    // With rows as regions, these are Hertzsprung's kings, and the two ways to fit 16 in 8 by 8.
    for (side, stars, expected) in [(1, 1, 1), (3, 1, 0), (4, 1, 2), (6, 1, 90), (8, 2, 2)] {
        let rows: String = (1..=side).map(|row| format!("{row} ").repeat(side) + "\n").collect();
        assert_eq!(count("star-battle", &format!("{side} {side} {stars}\n{rows}")), expected);
    }
    // Of the two ways on 4 by 4, one has two stars in the first region.
    assert_eq!(count("star-battle", "4 4 1\n1 1 1 2\n1 3 2 2\n3 3 3 2\n4 4 4 4"), 1);
}

#[test]
fn battleships() {
    let has_fleet = |board: Board| {
        board.chosen().count() == 6
            && board.chosen().all(|cell| board.near(cell, CORNERS) == 0)
            && {
                let mut lengths: Vec<_> = board.groups().iter().map(Vec::len).collect();
                lengths.sort_unstable();
                lengths == [1, 2, 3]
            }
    };
    let with = |shot: &str| {
        let sea = format!("- - - -\n- - {shot} -\n- - - -\n- - - -");
        count("battleships", &format!("4 4 1 1 1 0 0\n- - - -\n- - - -\n{sea}"))
    };
    assert_eq!(with("-"), brute_force(4, 4, has_fleet));
    assert_eq!(with("x"), brute_force(4, 4, |board| has_fleet(board) && !board.has((1, 2))));
    assert_eq!(with("?"), brute_force(4, 4, |board| has_fleet(board) && board.has((1, 2))));
    assert_eq!(["o", "m", "n", "s", "w", "e"].map(with).iter().sum::<u64>(), with("?"));
    let bottom = |board: Board| board.has((1, 2)) && board.has((0, 2)) && !board.has((2, 2));
    assert_eq!(with("s"), brute_force(4, 4, |board| has_fleet(board) && bottom(board)));
    // A ship that is longer than any of the fleet is no way to meet the totals.
    assert_eq!(count("battleships", "1 6 0 0 0 0 0\n- - - - - -\n-\n- - - - - -"), 1);
}

#[test]
fn thermometers() {
    // Each has one level more than it has cells.
    let parts = "1.1 1.2 2.2\n- 1.3 2.1";
    assert_eq!(count("thermometers", &format!("2 3\n- - -\n- -\n{parts}")), 4 * 3);
    assert_eq!(count("thermometers", &format!("2 3\n- - -\n2 -\n{parts}")), 2 * 2 + 1);
    assert!(common::error("thermometers", "1 3\n- - -\n-\n1.1 - 1.2").contains("is not next to"));
    assert!(common::error("thermometers", "1 3\n- - -\n-\n1.1 - 1.1").contains("is at both"));
}

#[test]
fn norinori() {
    let region = |(row, col): Cell| if row == 0 { 1 } else { 2 + col / 2 };
    let obeys = |board: Board| {
        (1..=3).all(|label| board.among(|cell| region(cell) == label) == 2)
            && board.groups().iter().all(|group| group.len() == 2)
    };
    assert_eq!(
        count("norinori", "4 4\n1 1 1 1\n2 2 3 3\n2 2 3 3\n2 2 3 3"),
        brute_force(4, 4, obeys)
    );
}

/// Cuts each cell into four quarters, and compares each white area with the boxes around it.
#[test]
fn shakashaka() {
    let brute_force = |height: i32, width: i32, walls: &[Cell]| {
        let board = Board { height, width, chosen: 0 };
        let white: Vec<Cell> = board.cells().filter(|cell| !walls.contains(cell)).collect();
        let is_rectangle = |area: &Vec<(Cell, Cell)>| {
            // In half cells, a quarter has the centre of its cell and the ends of its side.
            let points = area.iter().flat_map(|&((row, col), (down, across))| {
                let centre = (2 * row + 1, 2 * col + 1);
                let side = moved(centre, (down, across), 1);
                [centre, moved(side, (across, down), 1), moved(side, (across, down), -1)]
            });
            let span = |axis: fn(Cell) -> i32| {
                points.clone().map(axis).max().unwrap() - points.clone().map(axis).min().unwrap()
            };
            let size = area.len() as i32;
            span(|p| p.0) * span(|p| p.1) == size
                || span(|p| p.0 + p.1) * span(|p| p.0 - p.1) == 2 * size
        };
        let obeys = |code: &usize| {
            let quarters = (0..).zip(&white).flat_map(|(at, &cell)| {
                let black = CORNERS.get(code / 5usize.pow(at) % 5);
                let is_white =
                    move |side: &Cell| black.is_none_or(|b| b.0 * side.0 + b.1 * side.1 < 0);
                SIDES.into_iter().filter(is_white).map(move |side| (cell, side))
            });
            let next_to = |(cell, (down, across)): (Cell, Cell)| {
                let beyond = (moved(cell, (down, across), 1), (-down, -across));
                vec![beyond, (cell, (across, down)), (cell, (-across, -down))]
            };
            groups(quarters.collect(), next_to).iter().all(is_rectangle)
        };
        (0..5usize.pow(white.len() as u32)).filter(obeys).count() as u64
    };
    assert_eq!(count("shakashaka", "2 2\n- -\n- -"), brute_force(2, 2, &[]));
    assert_eq!(count("shakashaka", "2 3\n- - -\n- - -"), brute_force(2, 3, &[]));
    assert_eq!(
        count("shakashaka", "3 3\n- - x\n- - -\n? - -"),
        brute_force(3, 3, &[(0, 2), (2, 0)])
    );
    assert_eq!(count("shakashaka", "2 3\n- - 1\n- - x"), 1);
}

#[test]
fn kuromasu() {
    let obeys = |white: Board| {
        let shaded = white.inverted();
        shaded.chosen().all(|cell| shaded.near(cell, SIDES) == 0) && white.groups().len() <= 1
    };
    assert_eq!(count("kuromasu", "3 3\n- - -\n- - -\n- - -"), brute_force(3, 3, obeys));
    let clued = |white: Board| white.sees((1, 1)) == 4 && white.has((3, 3)) && obeys(white);
    assert_eq!(
        count("kuromasu", "4 4\n- - - -\n- 4 - -\n- - - -\n- - - ?"),
        brute_force(4, 4, clued)
    );
}

#[test]
fn cave() {
    // The loops on a blank Slitherlink, and the empty cave.
    assert_eq!(count("cave", "3 3\n- - -\n- - -\n- - -"), 213 + 1);
    let obeys = |cave: Board| {
        let is_outer = |&(row, col): &Cell| row % 3 == 0 || col % 3 == 0;
        cave.sees((1, 1)) == 4
            && cave.has((3, 3))
            && cave.groups().len() == 1
            && cave.inverted().groups().iter().all(|rock| rock.iter().any(is_outer))
    };
    assert_eq!(count("cave", "4 4\n- - - -\n- 4 - -\n- - - -\n- - - ?"), brute_force(4, 4, obeys));
}
