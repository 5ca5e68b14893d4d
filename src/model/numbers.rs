//! Native constraints on numbers.

use std::cmp::Ordering;

use super::{Assignment, Meaning};
use crate::value::{Condition, NodeId, Piece, Shared, Term};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Native {
    /// No two terms are equal. True of no terms.
    AllDifferent(Box<[Term]>),
    /// The terms make one of the rows, which lie end to end. There is at least one term.
    Table {
        terms: Box<[Term]>,
        rows: Shared<[i64]>,
    },
    /// The sum of `terms[i..=j]` compares with 0 as the signs say, listed by `i` and then by `j`.
    PrefixSigns {
        terms: Box<[Term]>,
        signs: Shared<[Ordering]>,
    },
    /// One chosen arc leaves each vertex, and they make one cycle through all. There is a vertex.
    Circuit {
        vertices: usize,
        arcs: Box<[(u32, u32, Condition)]>,
    },
    Tour(Tour),
    /// The tasks that run at any moment need no more than the capacity, which cannot be negative.
    Cumulative {
        tasks: Box<[Task]>,
        capacity: Term,
    },
    /// The piece lies wholly on its board, and on none of the holes, if any are marked.
    Fits {
        piece: Piece,
        holes: Option<Shared<[bool]>>,
    },
    /// A term: the sum of the weights under the piece, or 0 if it does not lie wholly on its board.
    /// The weights, like the holes, are the board's in reading order.
    PieceSum {
        piece: Piece,
        weights: Shared<[i64]>,
    },
}

/// It runs during `start..start + length`. Its length and need cannot be negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Task {
    pub start: Term,
    pub length: Term,
    pub need: Term,
}

impl Task {
    /// The most that the size of a start, all lengths and needs, and the capacity may add up to.
    pub const LARGEST: u64 = 1 << 60;
}

/// The vertices hold 1, 2, 3… once each, and a move leads from each number to the next.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tour {
    /// By vertex. There is at least one.
    pub numbers: Box<[Term]>,
    /// Pairs of vertices, end to end.
    pub moves: Shared<[i64]>,
    /// Whether a move also leads from the last number to 1.
    pub is_closed: bool,
}

impl Tour {
    fn holds(&self, values: &Assignment) -> bool {
        let count = self.numbers.len();
        let number = |vertex: i64| values.value(self.numbers[vertex as usize]);
        let mut sorted: Vec<i64> = (0..count as i64).map(number).collect();
        sorted.sort_unstable();
        if !sorted.into_iter().eq(1..=count as i64) {
            return false;
        }
        let mut leads_on = vec![false; count];
        leads_on[count - 1] = !self.is_closed;
        for ends in self.moves.chunks(2) {
            leads_on[number(ends[0]) as usize - 1] |=
                number(ends[1]) == number(ends[0]) % count as i64 + 1;
        }
        !leads_on.contains(&false)
    }
}

impl Meaning for Native {
    fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        match self {
            Self::Circuit { arcs, .. } => arcs.iter().for_each(|arc| visit(arc.2.node())),
            Self::AllDifferent(terms)
            | Self::Tour(Tour { numbers: terms, .. })
            | Self::Table { terms, .. }
            | Self::PrefixSigns { terms, .. } => {
                terms.iter().for_each(|term| visit(term.node()));
            }
            Self::Cumulative { tasks, capacity } => {
                let terms = tasks.iter().flat_map(|task| [task.start, task.length, task.need]);
                terms.chain([*capacity]).for_each(|term| visit(term.node()));
            }
            Self::Fits { piece, .. } | Self::PieceSum { piece, .. } => piece.operands(visit),
        }
    }

    fn evaluate(&self, values: &Assignment) -> i64 {
        let read =
            |terms: &[Term]| terms.iter().map(|&term| values.value(term)).collect::<Vec<_>>();
        let positions = |piece: &Piece| -> Option<Vec<usize>> {
            piece.cells(values).map(|cell| piece.board.whole().position(cell)).collect()
        };
        match self {
            Self::AllDifferent(terms) => {
                let mut sorted = read(terms);
                sorted.sort_unstable();
                sorted.windows(2).all(|pair| pair[0] != pair[1]).into()
            }
            Self::Table { terms, rows } => {
                let actual = read(terms);
                rows.chunks(terms.len()).any(|row| row == actual).into()
            }
            Self::PrefixSigns { terms, signs } => {
                let actual = read(terms);
                let runs = (0..actual.len()).flat_map(|start| {
                    actual[start..].iter().scan(0, |sum: &mut i128, &term| {
                        *sum += i128::from(term);
                        Some((*sum).cmp(&0))
                    })
                });
                runs.eq(signs.iter().copied()).into()
            }
            Self::Circuit { vertices, arcs } => {
                let chosen = || arcs.iter().filter(|arc| values.holds(arc.2));
                let mut next = vec![None; *vertices];
                chosen().for_each(|&(from, to, _)| next[from as usize] = Some(to));
                let walk = std::iter::successors(next[0], |&at| next[at as usize]);
                let is_round = walk.take(*vertices).position(|at| at == 0) == Some(vertices - 1);
                (is_round && chosen().count() == *vertices).into()
            }
            Self::Tour(tour) => tour.holds(values).into(),
            Self::Cumulative { tasks, capacity } => {
                let mut changes = Vec::new();
                for task in tasks {
                    let [start, length, need] =
                        [task.start, task.length, task.need].map(|term| values.value(term));
                    changes.extend([(start, need), (start + length, -need)]);
                }
                // At each moment the tasks that end come first.
                changes.sort_unstable();
                let mut load = 0;
                let fits = |&(_, change): &(i64, i64)| {
                    load += change;
                    load <= values.value(*capacity)
                };
                changes.iter().all(fits).into()
            }
            Self::Fits { piece, holes } => {
                let is_hole =
                    |&position: &usize| holes.as_ref().is_some_and(|holes| holes[position]);
                positions(piece).is_some_and(|covered| !covered.iter().any(is_hole)).into()
            }
            Self::PieceSum { piece, weights } => {
                positions(piece).map_or(0, |covered| covered.iter().map(|&at| weights[at]).sum())
            }
        }
    }

    fn is_negatable(&self) -> bool {
        matches!(self, Self::AllDifferent(_) | Self::Table { .. } | Self::PieceSum { .. })
    }
}
