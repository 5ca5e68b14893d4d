//! What a piece covers, in a solution and as a condition.

use super::{Assignment, Builder, Overflow, Sum};
use crate::board::Cell;
use crate::value::{Condition, Domain, Piece, Term};

impl Piece {
    /// The cells that it covers, in reading order. Some may lie off the board.
    pub fn cells(&self, values: &Assignment) -> impl Iterator<Item = Cell> {
        let corner =
            self.board.cell(values.value(self.top) as usize, values.value(self.left) as usize);
        self.forms[values.value(self.form) as usize].at(corner)
    }

    pub fn covers(&self, builder: &mut Builder, cell: Cell) -> Condition {
        let mut ways = Vec::new();
        for (form, shape) in (0..).zip(self.forms.iter()) {
            for (down, across) in shape.offsets() {
                let way = [
                    builder.equals(self.form, form),
                    builder.equals(self.top, i64::from(cell.row) - i64::from(down)),
                    builder.equals(self.left, i64::from(cell.col) - i64::from(across)),
                ];
                ways.push(builder.all(way));
            }
        }
        builder.any(ways)
    }

    pub fn overlaps(&self, builder: &mut Builder, other: &Piece) -> Result<Condition, Overflow> {
        let mut gap = |mine: Term, theirs: Term| {
            let difference = Sum::of(theirs).plus(-1, mine);
            builder.linear(difference)
        };
        let (down, across) = (gap(self.top, other.top)?, gap(self.left, other.left)?);
        // For each form of this piece and each gap between the corners, the other's forms that hit.
        let mut hits = std::collections::BTreeMap::<_, Vec<i64>>::new();
        for (form, shape) in (0..).zip(self.forms.iter()) {
            for (other_form, other_shape) in (0..).zip(other.forms.iter()) {
                for mine in shape.offsets() {
                    for theirs in other_shape.offsets() {
                        let gap = (mine.0 - theirs.0, mine.1 - theirs.1);
                        hits.entry((form, gap)).or_default().push(other_form);
                    }
                }
            }
        }
        let mut ways = Vec::new();
        for ((form, gap), other_forms) in hits {
            let way = [
                builder.equals(self.form, form),
                builder.equals(down, gap.0.into()),
                builder.equals(across, gap.1.into()),
                builder.within(other.form, &Domain::from_values(other_forms)),
            ];
            ways.push(builder.all(way));
        }
        Ok(builder.any(ways))
    }
}
