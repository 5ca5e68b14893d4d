//! The classics have their published answers and counts.

use crate::common::{count, only_solution, puzzle_with, solve};

fn count_with(genre: &str, n: u32) -> u64 {
    puzzle_with(genre, &[("n", &n.to_string())]).count().unwrap()
}

#[test]
fn queens_have_their_known_counts() {
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7, 8].map(|n| count_with("queens", n)),
        [1, 0, 0, 2, 10, 4, 40, 92]
    );
    assert_eq!(puzzle_with("queens", &[("n", "8")]).count_up_to_symmetry().unwrap(), 12);
}

#[test]
fn langford_pairs_are_counted_up_to_reversal() {
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7, 8].map(|n| count_with("langford", n)),
        [0, 0, 1, 1, 0, 0, 26, 150]
    );
}

#[test]
fn golomb_rulers_have_their_known_lengths() {
    let length = |marks: u32| {
        puzzle_with("golomb", &[("marks", &marks.to_string())])
            .solve()
            .unwrap()
            .unwrap()
            .objective()
            .unwrap()
    };
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(length), [0, 1, 3, 6, 11, 17, 25, 34]);
    assert_eq!(puzzle_with("golomb", &[("marks", "6")]).count().unwrap(), 4);
}

#[test]
fn there_is_one_magic_square_of_three() {
    assert_eq!([1, 2, 3].map(|n| count_with("magic-square", n)), [1, 0, 8]);
    assert_eq!(puzzle_with("magic-square", &[("n", "3")]).count_up_to_symmetry().unwrap(), 1);
}

#[test]
fn a_knight_has_304_tours_from_the_corner_of_five() {
    assert_eq!([1, 2, 3, 4, 5].map(|n| count_with("knights-tour", n)), [1, 0, 0, 0, 304]);
}

#[test]
fn a_closed_tour_needs_an_even_board() {
    let tour = |n| puzzle_with("knights-tour", &[("n", n), ("closed", "true")]).solve().unwrap();
    assert!(tour("21").is_none());
    let text = tour("20").unwrap().to_plain().unwrap();
    let mut squares: Vec<(usize, i32)> =
        text.split_whitespace().map(|n| n.parse().unwrap()).zip(0..).collect();
    squares.sort_unstable();
    for (visit, &(number, from)) in squares.iter().enumerate() {
        let to = squares[(visit + 1) % 400].1;
        assert_eq!((number, ((from / 20 - to / 20) * (from % 20 - to % 20)).abs()), (visit + 1, 2));
    }
}

#[test]
fn the_japanese_owns_the_zebra() {
    assert_eq!(
        only_solution("zebra", ""),
        "The norwegian drinks water\nThe japanese owns the zebra"
    );
}

#[test]
fn a_cryptarithm_is_any_sum_of_words() {
    assert_eq!(only_solution("cryptarithm", "SEND+MORE=MONEY"), "9567+1085=10652");
    assert_eq!(
        only_solution("cryptarithm", "SIXTY = FORTY + TEN + TEN"),
        "31486 = 29786 + 850 + 850"
    );
    assert_eq!(count("cryptarithm", "A + A = B"), 4);
    assert_eq!(solve("cryptarithm", "AB + CD = E"), None);
    let [ones, twos] = ["A", "B"].map(|letter| letter.repeat(30));
    assert_eq!(count("cryptarithm", &format!("{ones} + {ones} = {twos}")), 4);
}
