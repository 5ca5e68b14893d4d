//! Counts the tilings of a board by the twelve pentominoes, as an exact cover.

use std::collections::{BTreeMap, BTreeSet};

use crate::dancing_links::Links;

type Shape = Vec<(i32, i32)>;

/// The board is rows of `#` and `.`.
pub fn count(input: &str) -> u64 {
    let marked = (0..).zip(input.split_whitespace()).flat_map(|(row, line)| {
        (0..).zip(line.bytes()).filter(|each| each.1 == b'#').map(move |(col, _)| (row, col))
    });
    let cells: BTreeMap<(i32, i32), u32> = marked.zip(12..).collect();
    let mut links = Links::new(12 + cells.len() as u32);
    for (piece, forms) in (0..).zip(pentominoes()) {
        for form in &forms {
            for (row, col) in cells.keys() {
                let covered = form
                    .iter()
                    .map(|(down, across)| cells.get(&(row + down, col + across)).copied());
                if let Some(items) = covered.chain([Some(piece)]).collect::<Option<Vec<_>>>() {
                    links.add(&items);
                }
            }
        }
    }
    links.count_covers()
}

/// The forms of each pentomino.
fn pentominoes() -> BTreeSet<BTreeSet<Shape>> {
    let mut shapes = BTreeSet::from([vec![(0, 0)]]);
    for _ in 1..5 {
        let grown = shapes.iter().flat_map(|shape: &Shape| {
            let beside =
                shape.iter().flat_map(|&(r, c)| [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]);
            beside
                .filter(|cell| !shape.contains(cell))
                .map(|cell| anchored([&shape[..], &[cell]].concat()))
        });
        shapes = grown.collect();
    }
    let turned = |shape: &Shape| Some(anchored(shape.iter().map(|&(r, c)| (c, -r)).collect()));
    let flipped = |shape: &Shape| anchored(shape.iter().map(|&(r, c)| (c, r)).collect());
    let forms = |shape: Shape| {
        std::iter::successors(Some(shape), turned)
            .take(4)
            .flat_map(|form| [flipped(&form), form])
            .collect()
    };
    shapes.into_iter().map(forms).collect()
}

/// With its first cell at the origin.
fn anchored(mut shape: Shape) -> Shape {
    shape.sort_unstable();
    shape.iter().map(|(row, col)| (row - shape[0].0, col - shape[0].1)).collect()
}
