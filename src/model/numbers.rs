//! Native constraints on numbers.

use std::cmp::Ordering;

use super::{Assignment, Meaning, NodeId, Piece, Shared, Term};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Native {
    /// No two terms are equal. True of no terms.
    AllDifferent(Box<[Term]>),
    /// The terms make one of the rows, which lie end to end. There is at least one term.
    Table { terms: Box<[Term]>, rows: Shared<[i64]> },
    /// The sum of `terms[i..=j]` compares with 0 as the signs say, listed by `i` and then by `j`.
    PrefixSigns { terms: Box<[Term]>, signs: Shared<[Ordering]> },
    /// The piece lies wholly on its board, and on none of the holes, if any are marked.
    Fits { piece: Piece, holes: Option<Shared<[bool]>> },
    /// A term: the sum of the weights under the piece, or 0 if it does not lie wholly on its board.
    /// The weights, like the holes, are the board's in reading order.
    PieceSum { piece: Piece, weights: Shared<[i64]> },
}

impl Meaning for Native {
    fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        match self {
            Self::AllDifferent(terms)
            | Self::Table { terms, .. }
            | Self::PrefixSigns { terms, .. } => {
                terms.iter().for_each(|term| visit(term.node()));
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
        !matches!(self, Self::PrefixSigns { .. } | Self::Fits { .. })
    }
}
