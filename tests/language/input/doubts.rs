//! A line that could be data is never dropped, and where two readings fit, the error names both.

use puz::Terminal;

use super::*;

const ROOMS: &str = "given height, width: 1..\ngiven rooms[height, width]: text";

#[test]
fn a_sparse_first_row_is_no_header() {
    let puzzle = load("slitherlink").read("3,3,,\n,,,\n2,,1,\n,2,,").unwrap();
    assert_eq!(puzzle.count().unwrap(), 48);
    check("sudoku", &["3,4,,\n,,,\n,,,\n,,,1"], "4; 4; 3 4 - -/- - - -/- - - -/- - - 1");
    check(GRID, &["3,3,\n1,,\n,,\n,,2", "3,3,\n1,,\n,,\n,,2\n,,\n,,"], "3; 3; 1 - -/- - -/- - 2");
}

#[test]
fn empty_rows_are_rows() {
    check(
        GRID,
        &["3,,3\n,,\n3,,3\n,,", "3\t\t3\n\t\t\n3\t\t3\n\t\t\n"],
        "4; 3; 3 - 3/- - -/3 - 3/- - -",
    );
    check(GRID, &["1,,,2,\n,,,,"], "2; 5; 1 - - 2 -/- - - - -");
    check(GRID, &[",,,\n1,,,\n,,,\n,,,"], "4; 4; - - - -/1 - - -/- - - -/- - - -");
    let padded = "1,,,\n,,,\n,,,\n,,,\n1,1,1,\n2,2,2,\n3,3,3,\n,,,";
    check(REGIONS, &[padded], "3; 3; 1 - -/- - -/- - -; 1 1 1/2 2 2/3 3 3");
}

#[test]
fn a_first_row_with_a_slip_is_no_title() {
    for (input, token) in [
        ("# . . .\n. . . .\n. . 1 .\n. . . .", "#"),
        ("# # # #\n. . . .\n. . 1 .", "#"),
        ("#...\n....\n..1.\n....", "#"),
        ("oooo\n....\n..1.", "o"),
        ("oops . . .\n. . . .\n. . 1 .", "oops"),
        ("wall . . wall\n. . . .\n. . 1 .", "wall"),
        ("# xx . .\n. . . .\n. . 1 .", "#"),
        ("*---\n----\n--1-", "*"),
        ("-- - - -\n- - - -\n- - 1 -", "--"),
        ("NaN,,,\n,,,\n,,1,", "NaN"),
        ("#VALUE!,,,\n,1,,\n,,1,\n,,,2", "#VALUE!"),
        ("about 3,,1,\n,,,\n,,1,", "about 3"),
    ] {
        check("akari", &[input], &format!("error: `{token}` is not a value for `walls[r1c1]`"));
    }
    check(DIGITS, &["x . .\n. . 1\n. 2 ."], "error: `x` is not a value for `clues[r1c1]`");
    check(GRID, &["1 2 3\n- - -\n# - -"], "error: `#` is not a value for `clues[r3c1]`");
    check(
        ROOMS,
        &["a a\nb b b\nc c c"],
        "error: row 1 of `rooms` has 2 values, but the grid is 3 wide",
    );
}

#[test]
fn labels_are_told_from_titles() {
    let inputs = [
        "My puzzle\nA B C\nA B B\nA A B",
        "Rooms\n3 3\nABC\nABB\nAAB",
        "Rooms,,\nA,B,C\nA,B,B\nA,A,B",
    ];
    check(ROOMS, &inputs, "3; 3; A B C/A B B/A A B");
}

#[test]
fn each_of_two_readings_can_be_had_as_the_error_says() {
    for (rules, input, readings) in [
        (
            ROOMS,
            "A,B,C\n1,1,2\n1,2,2\n3,3,3",
            ["4; 3; A B C/1 1 2/1 2 2/3 3 3", "3; 3; 1 1 2/1 2 2/3 3 3"],
        ),
        (
            ROOMS,
            "my own rooms\na a b\na b b",
            ["3; 3; my own rooms/a a b/a b b", "2; 3; a a b/a b b"],
        ),
        (
            GRID,
            ",1,2,3\n1,3,,3\n2,,,\n3,,2,",
            ["4; 4; - 1 2 3/1 3 - 3/2 - - -/3 - 2 -", "3; 3; 3 - 3/- - -/- 2 -"],
        ),
        (
            GRID,
            "0,1,2\n3,,3\n,,\n,2,",
            ["4; 3; 0 1 2/3 - 3/- - -/- 2 -", "3; 3; 3 - 3/- - -/- 2 -"],
        ),
        (GRID, "1,3,,3\n2,,,\n3,,,2", ["3; 4; 1 3 - 3/2 - - -/3 - - 2", "3; 3; 3 - 3/- - -/- - 2"]),
        (GRID, "1,,,\n,,,\n,,2,", ["3; 4; 1 - - -/- - - -/- - 2 -", "3; 3; 1 - -/- - -/- - 2"]),
        (
            GRID,
            "1,,\n,,\n,,2\n,,\n,,",
            ["5; 3; 1 - -/- - -/- - 2/- - -/- - -", "3; 3; 1 - -/- - -/- - 2"],
        ),
        (GRID, "Title,,\n,,\n1,,\n,,2", ["3; 3; - - -/1 - -/- - 2", "2; 3; 1 - -/- - 2"]),
        (GRID, "2,3,\n1,,\n,,2", ["3; 3; 2 3 -/1 - -/- - 2", "2; 3; 1 - -/- - 2"]),
    ] {
        let report =
            instance(rules, Some(input), &[]).expect_err(input).report(Terminal::new().width(200));
        let options: Vec<_> = report.split('`').filter(|part| part.starts_with("--set")).collect();
        let read = |options: &&str| {
            let settings: Vec<_> =
                options.split(' ').filter_map(|word| word.split_once('=')).collect();
            summary(instance(rules, Some(input), &settings))
        };
        assert_eq!(options.iter().map(read).collect::<Vec<_>>(), readings, "{report}");
    }
}

#[test]
fn several_puzzles_are_not_read_as_one() {
    let line = format!("1{}\n", ".".repeat(80));
    for (rules, input) in [
        ("sudoku", line.repeat(81)),
        ("sudoku", "1..............2\n".repeat(16)),
        ("sudoku", format!("2\n{line}{line}")),
        ("sudoku", "a,1..............2\nb,2..............1".to_owned()),
        ("slitherlink", line.repeat(81)),
        ("slitherlink", "3.3\n...\n.2.\n\n3.3\n...\n.2.".to_owned()),
        ("slitherlink", "3.3\n...\n.2.\n====\n3.3\n...\n.2.".to_owned()),
        ("sudoku", format!("[Puzzle]\n{line}[Puzzle]\n{line}")),
        ("nonogram", "rows\n1\ncolumns\n1\n====\nrows\n0\ncolumns\n0".to_owned()),
        ("nonogram", "rows 1\n1\ncolumns 1\n1\nrows 1\n0\ncolumns 1\n0".to_owned()),
    ] {
        let report = load(rules).read(&input).expect_err(&input).report(Terminal::new());
        assert!(report.contains("`--batch`"), "{report}");
    }
    let one = summary(load(DIGITS).read(&format!("81 81\n{}", line.repeat(81))));
    assert!(one.starts_with("81; 81; 1 - -"));
}
