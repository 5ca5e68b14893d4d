//! Pieces on weighted sheets, against trying every position.

use crate::common::{count, optimum};

const SIDE: usize = 9;
/// The forms of the bent tromino, and of the straight one.
const FORMS: [[(usize, usize); 3]; 6] = [
    [(0, 0), (0, 1), (1, 0)],
    [(0, 0), (0, 1), (1, 1)],
    [(0, 0), (1, 0), (1, 1)],
    [(0, 1), (1, 0), (1, 1)],
    [(0, 0), (0, 1), (0, 2)],
    [(0, 0), (1, 0), (2, 0)],
];

struct Sheet(Vec<Option<i64>>);

impl Sheet {
    /// Scrambled weights around `middle`, and some holes.
    fn new(middle: i64) -> Sheet {
        let weight = |at: i64| (at % 11 != 5).then_some(middle + at * at * 7 % 23 - 11);
        Sheet((0..(SIDE * SIDE) as i64).map(weight).collect())
    }

    fn text(&self) -> String {
        let token = |weight: &Option<i64>| weight.map_or(".".into(), |weight| weight.to_string());
        self.0
            .chunks(SIDE)
            .map(|row| row.iter().map(token).collect::<Vec<_>>().join(" ") + "\n")
            .collect()
    }

    /// The cells and the sum of every way to lay a piece.
    fn placements(&self) -> Vec<([usize; 3], i64)> {
        let lay = |corner: usize, form: [(usize, usize); 3]| {
            let cells = form.map(|(down, across)| corner + down * SIDE + across);
            let sum = cells.iter().map(|&cell| *self.0.get(cell)?).sum::<Option<i64>>()?;
            form.iter().all(|cell| corner % SIDE + cell.1 < SIDE).then_some((cells, sum))
        };
        (0..SIDE * SIDE)
            .flat_map(|corner| FORMS.into_iter().filter_map(move |form| lay(corner, form)))
            .collect()
    }
}

fn rules(rest: &str) -> String {
    format!("given paper[_, _]: int | blank\nfind piece: placement(paper, polyominoes(3))\n{rest}")
}

#[test]
fn the_best_sum_avoids_holes_whatever_the_weights() {
    for middle in [0, -40, 1 << 20, -1 << 40] {
        let sheet = Sheet::new(middle);
        let sums = || sheet.placements().into_iter().map(|each| each.1);
        assert_eq!(optimum(&rules("maximize sum(paper[piece])"), &sheet.text()), sums().max());
        assert_eq!(optimum(&rules("minimize sum(paper[piece])"), &sheet.text()), sums().min());
    }
}

#[test]
fn every_position_with_a_given_sum_is_found() {
    let sheet = Sheet::new(0);
    assert_eq!(count(&rules(""), &sheet.text()), sheet.placements().len() as u64);
    for total in [-9, 0, 4] {
        let expected = sheet.placements().iter().filter(|each| each.1 == total).count();
        assert_eq!(
            count(&rules(&format!("rule {{ sum(paper[piece]) == {total} }}")), &sheet.text()),
            expected as u64
        );
    }
}

#[test]
fn a_piece_can_be_made_to_cover_or_avoid_a_cell() {
    let sheet = Sheet::new(3);
    for cell in [0, 12, 40, 80] {
        let name = format!("r{}c{}", cell / SIDE + 1, cell % SIDE + 1);
        for (covers, test) in [(true, "in"), (false, "not in")] {
            let allowed =
                sheet.placements().into_iter().filter(|each| each.0.contains(&cell) == covers);
            let rules =
                rules(&format!("rule {{ {name} {test} piece }}\nmaximize sum(paper[piece])"));
            assert_eq!(optimum(&rules, &sheet.text()), allowed.map(|each| each.1).max());
        }
    }
}

#[test]
fn two_pieces_do_not_share_the_best_cells() {
    let mut sheet = Sheet::new(0);
    sheet.0[30] = Some(500);
    let all = sheet.placements();
    let pairs = all.iter().flat_map(|a| all.iter().map(move |b| (a, b)));
    let apart = pairs.filter(|(a, b)| !a.0.iter().any(|cell| b.0.contains(cell)));
    let rules = rules(
        "find other: placement(paper, polyominoes(3))\nrule { disjoint(piece, other) }\n\
         maximize sum(paper[piece]) + sum(paper[other])",
    );
    assert_eq!(optimum(&rules, &sheet.text()), apart.map(|(a, b)| a.1 + b.1).max());
}
