//! One piece laid somewhere on a board. Three unknowns say how, however large the board is.

use super::{NodeId, Shared, Term};
use crate::board::{Shape, Size};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Piece {
    pub board: Size,
    /// The different forms that it may take, none of them empty.
    pub forms: Shared<[Shape]>,
    /// A position in `forms`.
    pub form: Term,
    /// The corner of the form's bounding box, which lies on the board.
    pub top: Term,
    pub left: Term,
}

impl Piece {
    pub fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        [self.form, self.top, self.left].into_iter().for_each(|term| visit(term.node()));
    }
}
