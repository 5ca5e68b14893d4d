//! Programs that once failed, cut down to their cause.

use std::sync::Arc;

use super::{compile, load};
use crate::flatzinc::without_natives;
use crate::solve::testing::check_model;
use crate::solve::{Control, Techniques, count};

/// The number of solutions, which every way of finding it must give.
fn solutions(text: &str) -> usize {
    let model = compile(&load(text), &[], false).unwrap();
    let solutions = check_model(&model, Techniques::default());
    assert_eq!(check_model(&model, Techniques::eager()), solutions);
    let spelt_out = Arc::new(without_natives(&model, &Default::default()).unwrap());
    let control = Control { techniques: Techniques::eager(), ..Control::default() };
    assert_eq!(count(spelt_out, control, None).unwrap().solutions, solutions as u64);
    solutions
}

#[test]
fn a_proof_that_needs_many_order_literals_ends() {
    let text = "find x: -300..300
        find y: 2..2
        rule { distinct_sum(visible([x, y]), sum(visible([x, y]))) }
        rule { all_different((if x < y then x else \"x\"), (if x >= 17 then 1 else \"x\"), x) }";
    assert_eq!(solutions(text), 284);
}

#[test]
fn what_is_visible_of_undefined_heights_is_undefined() {
    // The heights 6, 3 and 2 are seen, and for 0 there is none.
    assert_eq!(solutions("find x: 0..3\nrule { len(visible([6 / x])) == 1 }"), 3);
}

#[test]
fn a_filter_may_leave_out_the_edges_that_are_undefined() {
    let text = "find c: [r1c1, r1c2, r2c1]
        rule { degree([link(r1c1, k) for k in [c] if k != r1c1], r1c1) == 1 }";
    assert_eq!(solutions(text), 2);
}

#[test]
fn what_lies_under_pieces_has_an_order() {
    // The three dominoes cover 0 1, 1 2 and 2 3.
    let text = "let w[r in 1, k in 4] = k
        find a, b: placement(w, \"##\")
        rule { lexicographic(w[a], w[b]) }";
    assert_eq!(solutions(text), 3);
}
