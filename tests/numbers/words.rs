//! Each word has the solutions that trying every assignment gives.

use std::ops::RangeInclusive;

use crate::common::{count, error, solutions, solve};
use crate::{are_different, lists, seen, spaced};

/// Compares a condition on a list `x` with its meaning: alone, under `or`, and on known values.
#[track_caller]
fn check(
    length: usize,
    values: RangeInclusive<i64>,
    condition: &str,
    holds: impl Fn(&[i64]) -> bool,
) {
    let all = lists(length, values.clone());
    let (low, high) = values.into_inner();
    let listed = |rule: &str| {
        solutions(
            &format!("find x[{length}]: {low}..{high}\nrule {{ {rule} }}\noutput {{ print x }}"),
            "",
        )
    };
    let expected = |holds: &dyn Fn(&[i64]) -> bool| {
        let mut lines: Vec<String> = all.iter().filter(|x| holds(x)).map(|x| spaced(x)).collect();
        lines.sort();
        lines
    };
    assert_eq!(listed(condition), expected(&holds), "{condition}");
    let excused = expected(&|x| x[0] == high || holds(x));
    assert_eq!(listed(&format!("x[0] == {high} or ({condition})")), excused, "or {condition}");
    let printed =
        format!("find x[{length}]: {low}..{high}\noutput {{ if {condition} {{ print x }} }}");
    let mut evaluated = solutions(&printed, "");
    evaluated.retain(|line| !line.is_empty());
    assert_eq!(evaluated, expected(&holds), "known {condition}");
}

#[track_caller]
fn check_both_ways(
    length: usize,
    values: RangeInclusive<i64>,
    condition: &str,
    holds: impl Fn(&[i64]) -> bool,
) {
    check(length, values.clone(), condition, &holds);
    check(length, values, &format!("not ({condition})"), |x| !holds(x));
}

fn positive(x: &[i64]) -> Vec<i64> {
    x.iter().copied().filter(|&value| value > 0).collect()
}

#[test]
fn all_different_takes_unknowns_sums_and_absent_members() {
    check_both_ways(4, 1..=4, "all_different(x)", are_different);
    check_both_ways(4, 1..=3, "all_different(x)", are_different);
    check_both_ways(4, 0..=2, "all_different([v for v in x if v > 0])", |x| {
        are_different(&positive(x))
    });
    check_both_ways(3, 0..=3, "all_different(x[0], x[1], x[0])", |_| false);
    check_both_ways(3, -1..=3, "all_different(x[0] - x[1], x[1] - x[2], x[2] - x[0], 1)", |x| {
        are_different(&[x[0] - x[1], x[1] - x[2], x[2] - x[0], 1])
    });
}

#[test]
fn all_different_is_exact_on_wide_terms() {
    let wide = "all_different(1000 * x[0] + x[1], 1000 * x[1] + x[2], 1000 * x[2] + x[0])";
    check_both_ways(3, 0..=3, wide, |x| x[0] != x[1] || x[1] != x[2]);
}

#[test]
fn pigeons_that_outnumber_their_holes_are_seen_at_once() {
    let crowded =
        "find x[30]: 1..40\nrule { all_different(x) and all([v <= 19 for v in x[0..19]]) }";
    assert_eq!(solve(crowded, ""), None);
    assert_eq!(solve("find x[400]: 1..399\nrule { all_different(x) }", ""), None);
}

#[test]
fn tables_of_any_width_allow_their_rows() {
    check_both_ways(2, 0..=3, "table([x[1]], [[1], [7], [3]])", |x| x[1] % 2 == 1);
    check_both_ways(2, 0..=3, "table(x, [[0, 1], [2, 1], [3, 9], [2, 2]])", |x| {
        matches!(x, [0 | 2, 1] | [2, 2])
    });
    check_both_ways(3, 0..=3, "table(x, [[a, b, a * b] for a in 0..4 for b in 1..3])", |x| {
        x[1] > 0 && x[2] == x[0] * x[1]
    });
    check_both_ways(2, 0..=3, "table([x[0], x[1], x[0]], [[1, 2, 1], [1, 3, 2]])", |x| x == [1, 2]);
    check_both_ways(2, 0..=3, "table([500 * x[0] + x[1], x[1]], [[501, 1], [502, 3]])", |x| {
        x == [1, 1]
    });
}

#[test]
fn prefix_signs_agree_with_summing_every_run() {
    let signs = |x: &[i64]| -> Vec<i64> {
        (0..3).flat_map(|i| (i..3).map(move |j| x[i..=j].iter().sum::<i64>().signum())).collect()
    };
    for wanted in
        lists(6, -1..=1).into_iter().step_by(23).chain([signs(&[2, -2, 1]), signs(&[0, 0, 0])])
    {
        check(3, -2..=2, &format!("prefix_signs(x, {wanted:?})"), |x| signs(x) == wanted);
    }
}

#[test]
fn a_long_list_of_prefix_signs_still_obeys_other_rules() {
    let rules =
        "find x[30]: -3..3\nrule { prefix_signs(x, [\"+\" for _ in 1..465]) and sum(x) == 31 }";
    assert_eq!(count(rules, ""), 30);
}

#[test]
fn a_distinct_sum_is_the_same_named_or_spelt_out() {
    for total in [2, 3, 7, 8, 12, 13] {
        let holds = |x: &[i64]| are_different(x) && x.iter().sum::<i64>() == total;
        check_both_ways(3, 0..=5, &format!("distinct_sum(x, {total})"), holds);
    }
    check(4, -1..=3, "all_different(x) and x[0] + x[2] == 2 and x[1] + x[2] + x[3] == 4", |x| {
        are_different(x) && x[0] + x[2] == 2 && x[1] + x[2] + x[3] == 4
    });
    check_both_ways(4, 0..=3, "distinct_sum([v for v in x[1..3] if v > 0], x[0])", |x| {
        are_different(&positive(&x[1..])) && x[1..].iter().sum::<i64>() == x[0]
    });
}

#[test]
fn cardinality_takes_numbers_ranges_and_unknowns() {
    let times = |x: &[i64], kind| x.iter().filter(|&&value| value == kind).count() as i64;
    check_both_ways(4, 0..=2, "cardinality(x, 1..2, 1)", |x| times(x, 1) == 1 && times(x, 2) == 1);
    check_both_ways(4, 0..=2, "cardinality(x, [0, 2], 1..2)", |x| {
        [0, 2].iter().all(|&k| (1..=2).contains(&times(x, k)))
    });
    check_both_ways(4, 0..=3, "cardinality(x, 0..3, x)", |x| {
        (0..4).all(|k| times(x, k) == x[k as usize])
    });
    check_both_ways(3, 0..=2, "cardinality(x, [1, 1], 2)", |x| times(x, 1) == 2);
}

#[test]
fn orders_agree_with_comparing() {
    check_both_ways(3, 1..=4, "increasing(x)", |x| x.is_sorted_by(|a, b| a < b));
    check_both_ways(3, 1..=4, "increasing(reversed(x), strictly: false)", |x| {
        x.iter().rev().is_sorted()
    });
    check_both_ways(4, 0..=3, "increasing([v for v in x if v > 0])", |x| {
        positive(x).is_sorted_by(|a, b| a < b)
    });
    check_both_ways(4, 0..=2, "lexicographic(x[0..1], x[2..3])", |x| x[..2] < x[2..]);
    check_both_ways(4, 0..=2, "lexicographic(x[0..1], x[2..3], strictly: false)", |x| {
        x[..2] <= x[2..]
    });
    check_both_ways(3, 0..=2, "lexicographic([x[0]], x[1..2])", |x| x[..1] < x[1..]);
    check_both_ways(3, 0..=2, "lexicographic([v > 0 for v in x], [true, false, true])", |x| {
        [x[0] > 0, x[1] > 0, x[2] > 0] < [true, false, true]
    });
}

#[test]
fn an_empty_list_is_increasing() {
    assert_eq!(count("find lamp[3]: bool\nrule { increasing([]) }", ""), 8);
}

#[test]
fn visible_heights_are_above_the_ground_and_all_before() {
    for clue in 0..=3 {
        check_both_ways(4, 0..=3, &format!("len(visible(x)) == {clue}"), |x| seen(x) == clue);
    }
    check_both_ways(3, 0..=3, "sum(visible(x)) == 3", |x| {
        (0..3).filter(|&at| seen(&x[..=at]) > seen(&x[..at])).map(|at| x[at]).sum::<i64>() == 3
    });
}

#[test]
fn inverse_tables_undo_each_other() {
    let undoes = |a: &[i64], b: &[i64]| (0..2).all(|i| b.get(a[i] as usize) == Some(&(i as i64)));
    check_both_ways(4, 0..=2, "inverse(x[0..1], x[2..3])", |x| undoes(&x[..2], &x[2..]));
}

#[test]
fn a_circuit_is_one_round_through_all() {
    for length in 1..=4 {
        check(length, 0..=length as i64, "circuit(x)", |x| {
            let walk = std::iter::successors(Some(x[0]), |&at| x.get(at as usize).copied());
            walk.take(length).position(|at| at == 0) == Some(length - 1)
        });
    }
    // Twice the 6 and the 0 cycles of these grids, for the two directions.
    for (side, rounds) in [(4, 12), (9, 0)] {
        let rules = format!(
            "let g[{side}, {side}] = 0\nfind next[c in cells(g)]: cells(neighbors(g, c))\nrule {{ circuit(next) }}"
        );
        assert_eq!(count(&rules, ""), rounds);
    }
}

#[test]
fn a_tour_numbers_a_path_through_every_cell() {
    // A ring of four cells, on a grid of 2 by 2.
    let grid = "let place[c in [r1c1, r1c2, r2c2, r2c1]] = 2 * c.row + c.col\n";
    for (closed, extra, tours) in [(false, "true", 8), (true, "true", 8), (false, "x[0] == 2", 2)] {
        let rules = format!(
            "{grid}find x[4]: 0..5\nlet g[c in keys(place)] = x[place[c]]\nrule {{ tour(g, closed: {closed}) and {extra} }}"
        );
        assert_eq!(count(&rules, ""), tours);
    }
    // OEIS A096969, A003763 and A158651.
    let tours = |side, arguments| {
        count(&format!("find g[{side}, {side}]: 1..16\nrule {{ tour(g{arguments}) }}"), "")
    };
    assert_eq!([tours(1, ""), tours(3, ""), tours(4, "")], [1, 40, 552]);
    assert_eq!([tours(3, ", closed: true"), tours(4, ", closed: true")], [0, 6 * 2 * 16]);
    assert_eq!(tours(3, ", moves: king_moves"), 784);
    assert_eq!(count("find g[2, 2]: 0..4\nrule { g[r1c1] == 0 or tour(g) }", ""), 125 + 8);
    assert_eq!(
        count("find g[2, 2]: 0..4\nrule { all([n == 0 for n in g]) or tour(g) }", ""),
        1 + 8
    );
}

#[test]
fn a_tour_that_is_a_helper_repeats_no_solution() {
    assert_eq!(count("find lamp: bool\naux g[3, 3]: 1..9\nrule { tour(g) }", ""), 2);
}

#[test]
fn what_cannot_be_negated_says_so() {
    for condition in ["tour(g)", "circuit(g)"] {
        let rules = format!("find g[2, 2]: 1..4 | r1c1 | r1c2\nrule {{ not {condition} }}");
        assert!(error(&rules, "").contains("cannot be negated"), "{condition}");
    }
}

#[test]
fn the_lines_of_variant_sudoku_mean_what_setters_mean() {
    check_both_ways(3, 1..=5, "renban(x)", |x| {
        are_different(x) && x.iter().max().unwrap() - x.iter().min().unwrap() == 2
    });
    check_both_ways(3, 1..=7, "whisper(x)", |x| {
        x.windows(2).all(|pair| pair[0].abs_diff(pair[1]) >= 5)
    });
    for total in [0, 2, 3, 5] {
        check(4, 1..=4, &format!("all_different(x) and sandwich(x) == {total}"), |x| {
            let mut crusts = (0..4).filter(|&at| x[at] == 1 || x[at] == 4);
            are_different(x)
                && x[crusts.next().unwrap() + 1..crusts.next().unwrap()].iter().sum::<i64>()
                    == total
        });
    }
}
