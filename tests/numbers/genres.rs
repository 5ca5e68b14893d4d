//! The genres' counts on tiny boards, from published sequences or from trying every filling.

use insta::assert_snapshot;

use crate::common::{count, only_solution, puzzle_with, solutions, source_and_error};
use crate::{are_different, lists, seen};

fn blank(height: usize, width: usize) -> String {
    format!("{}\n", vec!["."; width].join(" ")).repeat(height)
}

/// The fillings of a grid, in reading order, whose rows are each one of `rows`.
fn grids(height: usize, rows: &[Vec<i64>]) -> Vec<Vec<i64>> {
    let fill =
        |picks: &Vec<i64>| picks.iter().flat_map(|&row| rows[row as usize].clone()).collect();
    lists(height, 0..=rows.len() as i64 - 1).iter().map(fill).collect()
}

fn picked(grid: &[i64], cells: impl IntoIterator<Item = usize>) -> Vec<i64> {
    cells.into_iter().map(|cell| grid[cell]).collect()
}

fn column(grid: &[i64], width: usize, at: usize) -> Vec<i64> {
    picked(grid, (at..grid.len()).step_by(width))
}

/// The 576 Latin squares of four.
fn latin_squares() -> Vec<Vec<i64>> {
    let rows: Vec<_> = lists(4, 1..=4).into_iter().filter(|row| are_different(row)).collect();
    let mut squares = grids(3, &rows);
    squares.retain(|grid| (0..4).all(|at| are_different(&column(grid, 4, at))));
    for grid in &mut squares {
        let last: Vec<i64> =
            (0..4).map(|at| 10 - column(grid, 4, at).iter().sum::<i64>()).collect();
        grid.extend(last);
    }
    squares
}

#[track_caller]
fn check(genre: &str, input: &str, fillings: Vec<Vec<i64>>, holds: impl Fn(&[i64]) -> bool) {
    let expected = fillings.iter().filter(|grid| holds(grid)).count() as u64;
    assert!(expected > 0, "a case with no solution shows little");
    assert_eq!(count(genre, input), expected);
}

#[test]
fn blank_squares_have_their_known_counts() {
    assert_eq!(count("latin-square", &blank(4, 4)), 576);
    assert_eq!(count("sudoku", &blank(4, 4)), 288);
    assert_eq!(count("killer-sudoku", &format!("4 4\n{}", blank(8, 4))), 288);
    assert_eq!(count("binairo", &blank(4, 4)), 90);
    let takuzu = [("height", "4"), ("width", "4"), ("distinct_lines", "true")];
    assert_eq!(puzzle_with("binairo", &takuzu).count().unwrap(), 72);
    assert_eq!(count("hidato", &blank(3, 3)), 784);
}

#[test]
fn sudokus_of_every_size_have_the_usual_boxes() {
    for (size, high) in [(6, 2), (8, 2), (9, 3), (12, 3), (16, 4), (25, 5)] {
        let digit = |cell: usize| {
            (cell / size % high * (size / high) + cell / size / high + cell % size) % size + 1
        };
        let text = |token: &dyn Fn(usize) -> String| {
            let row = |row: usize| {
                (row * size..(row + 1) * size).map(token).collect::<Vec<_>>().join(" ")
            };
            format!("{size} {size}\n{}", (0..size).map(row).collect::<Vec<_>>().join("\n"))
        };
        let clues = text(&|cell| {
            if cell % size == cell / size { ".".into() } else { digit(cell).to_string() }
        });
        assert_eq!(only_solution("sudoku", &clues), text(&|cell| digit(cell).to_string()));
    }
}

#[test]
fn small_sudokus_on_one_line_have_one_several_or_no_solutions() {
    assert_eq!(count("sudoku", "1.3....2.1..4..."), 1);
    assert!(count("sudoku", "1..4..1..1..4...") > 1);
    assert_eq!(count("sudoku", "12.....3........"), 0);
    assert_eq!(
        solutions("sudoku", "12343412.1.3.3.1"),
        ["4 4\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1", "4 4\n1 2 3 4\n3 4 1 2\n4 1 2 3\n2 3 4 1"]
    );
}

fn is_sudoku(grid: &[i64]) -> bool {
    [0, 2, 8, 10].iter().all(|&at| are_different(&picked(grid, [at, at + 1, at + 4, at + 5])))
}

#[test]
fn a_variant_adds_its_rules_to_sudoku() {
    let rules = "use sudoku\nclues = \"\"\"\n2 . . .\n. . . .\n. . . .\n. . . .\n\"\"\"\n\
                 rule { increasing(digit[[r4c1, r4c2, r3c2]]) }\n\
                 rule for c in cells(digit) { for other in knight_moves(digit, c) { digit[c] != other } }";
    check(rules, "", latin_squares(), |g| {
        let is_move = |a: usize, b: usize| (a / 4).abs_diff(b / 4) * (a % 4).abs_diff(b % 4) == 2;
        let is_calm = (0..16).all(|a| (0..16).all(|b| !is_move(a, b) || g[a] != g[b]));
        is_sudoku(g) && is_calm && g[0] == 2 && g[12] < g[13] && g[13] < g[9]
    });
}

#[test]
fn cages_and_regions_agree_with_every_latin_square() {
    let cages = "a a a .\n. . a .\nb b . .\n. c c .";
    check(
        "killer-sudoku",
        &format!("4 4\n. ? . .\n. . . .\n5 . . .\n. . 4 .\n{}", cages.replacen('a', ".", 1)),
        latin_squares(),
        |g| {
            is_sudoku(g)
                && are_different(&picked(g, [1, 2, 6]))
                && g[8] + g[9] == 5
                && g[13] + g[14] == 4
        },
    );
    check(
        "kenken",
        &format!("4 4\n12* . . .\n. . . .\n1- . . .\n. 2/ . .\n{cages}"),
        latin_squares(),
        |g| {
            g[0] * g[1] * g[2] * g[6] == 12
                && g[8].abs_diff(g[9]) == 1
                && (g[13] == 2 * g[14] || g[14] == 2 * g[13])
        },
    );
    check(
        "kenken",
        &format!("4 4\n8+ . . .\n. . . .\n3 . . .\n. ? . .\n{cages}"),
        latin_squares(),
        |g| {
            let (low, high) = (g[8].min(g[9]), g[8].max(g[9]));
            g[0] + g[1] + g[2] + g[6] == 8
                && (low + high == 3 || low * high == 3 || high - low == 3)
        },
    );
    let regions = [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];
    check(
        "jigsaw-sudoku",
        &format!("4 4\n{}1 1 1 2\n1 2 2 2\n3 3 4 4\n3 3 4 4", blank(4, 4)),
        latin_squares(),
        |g| regions.iter().all(|&region| are_different(&picked(g, region))),
    );
}

#[test]
fn skyscrapers_are_seen_from_each_side_and_may_leave_lots_empty() {
    for tallest in [4, 3] {
        let squares = latin_squares().into_iter();
        let towns =
            squares.map(|grid| grid.iter().map(|height| height + tallest - 4).collect()).collect();
        let input = format!("4 4 {tallest}\n. 2 . .\n. . . 1\n3 . . .\n. . 2 .\n{}", blank(4, 4));
        check("skyscrapers", &input, towns, |g| {
            let lines = [
                column(g, 4, 1),
                picked(g, [15, 11, 7, 3]),
                picked(g, 0..4),
                picked(g, (8..12).rev()),
            ];
            lines.map(|line| seen(&line)) == [2, 1, 3, 2]
        });
    }
    // One tower in each row and column.
    assert_eq!(count("skyscrapers", &format!("3 3 1\n{}", blank(7, 3))), 6);
}

#[test]
fn a_kakuro_run_repeats_no_digit_even_without_a_clue() {
    check("kakuro", "3 3\n. 9, .\n,8 0 0\n. 0 0", lists(4, 1..=9), |g| {
        g[0] + g[1] == 8 && g[0] + g[2] == 9 && g[0] != g[1] && g[2] != g[3] && g[1] != g[3]
    });
}

#[test]
fn straights_are_consecutive_and_black_digits_count() {
    check("str8ts", ". . x 2x\nx . . .\nx x x .\n. x x x", lists(7, 1..=4), |g| {
        let lines = [vec![g[0], g[1], 2], picked(g, 2..5), vec![g[0], g[6]], vec![2, g[4], g[5]]];
        lines.iter().all(|line| are_different(line))
            && [(0, 1), (1, 2), (4, 5)].iter().all(|&(a, b)| g[a].abs_diff(g[b]) == 1)
            && !(g[2..5].contains(&1) && g[2..5].contains(&4))
    });
}

#[test]
fn regions_hold_their_first_numbers() {
    let input = format!("2 4\n{}a a b b\na a b b", blank(2, 4));
    let rooms: Vec<_> = lists(4, 1..=4).into_iter().filter(|room| are_different(room)).collect();
    let fillings: Vec<_> =
        grids(2, &rooms).iter().map(|g| picked(g, [0, 1, 4, 5, 2, 3, 6, 7])).collect();
    let twins = |g: &[i64], is_too_near: &dyn Fn(usize, usize, usize) -> bool| {
        let is_bad = |a: usize, b: usize| {
            g[a] == g[b] && is_too_near(a / 4 - b / 4, (a % 4).abs_diff(b % 4), g[a] as usize)
        };
        (0..8).any(|a| (0..a).any(|b| is_bad(a, b)))
    };
    check("suguru", &input, fillings.clone(), |g| !twins(g, &|_, across, _| across <= 1));
    check("ripple-effect", &input, fillings, |g| {
        !twins(g, &|down, across, n| down * across == 0 && down + across <= n)
    });
}

#[test]
fn hidato_goes_round_holes_and_through_its_clues() {
    // The cells of a grid of 2 by 4, less its two right corners and then one more.
    let cells = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 3)];
    check("hidato", "2 4\n. 3 . x\n. . x .", lists(6, 1..=6), |g| {
        let touch = |a: usize, b: usize| {
            [cells[a].0 - cells[b].0, cells[a].1 - cells[b].1]
                .iter()
                .all(|gap: &i32| gap.abs() <= 1)
        };
        g[1] == 3
            && are_different(g)
            && (0..6).all(|a| (0..6).all(|b| g[b] != g[a] + 1 || touch(a, b)))
    });
}

#[test]
fn bad_instances_are_pointed_at() {
    let empty = blank(4, 4);
    let cases = [
        ("sudoku", "1 . . .\n. . 5 .\n. . . .\n. . . .".into()),
        ("sudoku", format!("4 6\n{}", blank(4, 6))),
        ("sudoku", format!("5 5\n{}", blank(5, 5))),
        (
            "killer-sudoku",
            "4 4\n3 . . .\n. . . .\n. . . .\n. . . .\na a b b\n. . . .\n. . . .\n. . . .".into(),
        ),
        (
            "killer-sudoku",
            "4 4\n3 4 . .\n. . . .\n. . . .\n. . . .\na a . .\n. . . .\n. . . .\n. . . .".into(),
        ),
        (
            "killer-sudoku",
            "4 4\n3 . . .\n. . . .\n. . . .\n. . . .\na a . a\n. . . .\n. . . .\n. . . .".into(),
        ),
        ("jigsaw-sudoku", format!("4 4\n{empty}a a a a\nb b b c\nc c c c\nd d d d")),
        ("kenken", "3 3\n1- . .\n. . .\n. . .\na a a\n. . .\n. . .".into()),
        ("kakuro", "2 3\n. 4, .\n,3 . 0".into()),
        ("suguru", "1 3\n. . 3\na b b".into()),
        ("binairo", format!("3 4\n{}", blank(3, 4))),
        ("hidato", "1 3\n. 3 x".into()),
        ("cryptarithm", "ONE + ONE".into()),
        ("cryptarithm", "AB x C = DE".into()),
        ("cryptarithm", "TWO - ONE = ONE".into()),
    ];
    assert_snapshot!(
        cases.map(|(genre, input): (&str, String)| source_and_error(genre, &input)).join("\n")
    );
}

#[test]
fn a_large_hidato_with_few_clues_is_solved() {
    // Every 15th number of a path that snakes along the rows.
    let snake = |row: i64, col: i64| 1 + 16 * row + if row % 2 == 0 { col } else { 15 - col };
    let clue = |at: i64| Some(snake(at / 16, at % 16)).filter(|number| number % 15 == 1);
    let entries = (0..256).map(|at| clue(at).map_or("-".into(), |number| number.to_string()));
    let rows = Vec::from_iter(Vec::from_iter(entries).chunks(16).map(|row| row.join(" ")));
    let answer = crate::common::solve("hidato", &format!("16 16\n{}", rows.join("\n"))).unwrap();
    let numbers = answer.split_whitespace().skip(2).map(|token| token.parse::<i64>().unwrap());
    let mut path = Vec::from_iter(numbers.zip(0..256_i64));
    path.sort();
    assert!(path.iter().map(|step| step.0).eq(1..=256));
    assert!(path.iter().all(|&(number, at)| clue(at).is_none_or(|clue| clue == number)));
    for (&(_, from), &(_, to)) in path.iter().zip(&path[1..]) {
        assert!((from / 16 - to / 16).abs() <= 1 && (from % 16 - to % 16).abs() <= 1);
    }
}
