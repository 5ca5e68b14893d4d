//! Lowers a piece on a board.
//!
//! All that is known to hold of one piece, its holes and its totals, goes to one propagator, so
//! that a total is never bounded by a position that something else rules out.

use super::Lowering;
use crate::board::Shape;
use crate::engine::{IntVar, Lit};
use crate::propagators::numbers::{Layout, PieceVars, post_placement};
use crate::value::{Piece, Shared, Term};

#[derive(Default)]
pub struct Pieces {
    waiting: Vec<Demands>,
    /// Whether [`finish`] has run, so that nothing more can wait for it.
    is_finished: bool,
}

struct Demands {
    piece: Piece,
    /// Whether it must fit whatever the conditions.
    always_fits: bool,
    holes: Option<Shared<[bool]>>,
    totals: Vec<(Shared<[i64]>, IntVar)>,
}

pub fn require_fit(lowering: &mut Lowering<'_>, piece: &Piece, holes: &Option<Shared<[bool]>>) {
    for (is_form, limits) in limits(lowering, piece) {
        limits.into_iter().for_each(|is_within| lowering.engine.add_clause([!is_form, is_within]));
    }
    if lowering.engine.is_true(lowering.engine.condition()) && !lowering.numbers.pieces.is_finished
    {
        let demands = lowering.numbers.pieces.of(piece);
        (demands.always_fits, demands.holes) = (true, holes.clone());
    } else {
        post(lowering, piece, holes.as_deref(), &[]);
    }
}

pub fn total(
    lowering: &mut Lowering<'_>,
    term: Term,
    piece: &Piece,
    weights: &Shared<[i64]>,
) -> IntVar {
    let total = lowering.new_int(term);
    lowering.numbers.pieces.of(piece).totals.push((weights.clone(), total));
    if lowering.numbers.pieces.is_finished {
        finish(lowering);
    }
    total
}

pub fn finish(lowering: &mut Lowering<'_>) {
    lowering.numbers.pieces.is_finished = true;
    for Demands { piece, always_fits, holes, totals } in
        std::mem::take(&mut lowering.numbers.pieces.waiting)
    {
        let mut overhangs = Vec::new();
        if lowering.engine.is_interrupted() {
            return;
        }

        if !always_fits {
            for (is_form, limits) in limits(lowering, &piece) {
                overhangs.extend(limits.map(|is_within| lowering.all_of([is_form, !is_within])));
            }
        }
        let is_off = lowering.any_of(overhangs);
        for &(_, total) in &totals {
            lowering.under(is_off, |lowering| lowering.engine.restrict(total, 0, 0));
        }
        lowering.under(!is_off, |lowering| post(lowering, &piece, holes.as_deref(), &totals));
    }
}

impl Pieces {
    fn of(&mut self, piece: &Piece) -> &mut Demands {
        let place =
            self.waiting.iter().rposition(|each| each.piece == *piece).unwrap_or_else(|| {
                let (piece, totals) = (piece.clone(), Vec::new());
                self.waiting.push(Demands { piece, always_fits: false, holes: None, totals });
                self.waiting.len() - 1
            });
        &mut self.waiting[place]
    }
}

fn form_lits(lowering: &mut Lowering<'_>, piece: &Piece) -> Vec<Lit> {
    let form = lowering.values(piece.form);
    (0..piece.forms.len()).map(|number| lowering.engine.value_lit(form, number as i64)).collect()
}

/// For each form: whether it is chosen, and whether it then ends within the board, down and across.
fn limits(lowering: &mut Lowering<'_>, piece: &Piece) -> Vec<(Lit, [Lit; 2])> {
    let (forms, top, left) =
        (form_lits(lowering, piece), lowering.int(piece.top), lowering.int(piece.left));
    let mut within =
        |x, side: u16, length: u16| lowering.engine.at_most(x, i64::from(side) - i64::from(length));
    let limits = piece.forms.iter().map(Shape::size).map(|size| {
        [within(top, piece.board.height, size.height), within(left, piece.board.width, size.width)]
    });
    forms.into_iter().zip(limits).collect()
}

fn post(
    lowering: &mut Lowering<'_>,
    piece: &Piece,
    holes: Option<&[bool]>,
    totals: &[(Shared<[i64]>, IntVar)],
) {
    if holes.is_none() && totals.is_empty() {
        return;
    }
    let cells = |form: &Shape| form.offsets().map(|at| (at.0 as usize, at.1 as usize)).collect();
    let layout = Layout {
        height: piece.board.height.into(),
        width: piece.board.width.into(),
        forms: piece.forms.iter().map(cells).collect(),
        holes,
        layers: totals.iter().map(|total| &*total.0).collect(),
    };
    let vars = PieceVars {
        forms: form_lits(lowering, piece),
        top: lowering.int(piece.top),
        left: lowering.int(piece.left),
        totals: totals.iter().map(|total| total.1).collect(),
    };
    post_placement(&mut lowering.engine, &layout, vars);
}
