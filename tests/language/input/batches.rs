//! Many instances in one text.

use std::io::{self, Read};

use super::*;

/// Hands over a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..3])
    }
}

/// A pipe whose writer is waiting for an answer.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for more than the instance")
    }
}

fn brief(puzzle: Result<Puzzle, Error>) -> String {
    match puzzle.as_ref().err().and_then(Error::location) {
        Some(location) => format!("error at line {}", location.line),
        None => summary(puzzle),
    }
}

fn read(rules: &str, text: impl Read) -> Vec<String> {
    load(rules).batch("batch", text, &Input::new()).unwrap().map(brief).collect()
}

#[track_caller]
fn check_batch(rules: &str, input: &str, expected: &[&str]) {
    assert_eq!(read(rules, input.as_bytes()), expected, "{input}");
    assert_eq!(read(rules, Trickle(input.as_bytes())), expected, "a little at a time: {input}");
    assert_eq!(read(rules, Trickle(input.replace('\n', "\r\n").as_bytes())), expected, "{input}");
}

#[test]
fn a_batch_goes_on_after_a_bad_instance() {
    let (one, two) = ("1; 3; 1 - -", "2; 3; 1 2 3/- - -");
    check_batch(DIGITS, "1 3\n1 - -\n2 3\n1 2 3\n- - -\n", &[one, two]);
    check_batch(
        DIGITS,
        "2 3\n1 9 3\n- - -\n2 3\n1 2 3\n1 3\n1..",
        &["error at line 2", "error at line 6", one],
    );
    check_batch(
        DIGITS,
        "123\n...\n\n123\n..\n\nThird\n123\n...\nFourth\n123\n...\n# end",
        &[two, "error at line 5", two, two],
    );
    let square = "4; 4; 1 - - -/- - - -/- - - -/- - - 2";
    check_batch(
        DIGITS,
        "1..............\n1..............2\n5...............\n1..............2",
        &["error at line 1", square, "error at line 3", square],
    );
    check_batch(DIGITS, "1...\n....\n....\n...2\n\n1...\n....\n....\n...2", &[square, square]);
    check_batch(
        DIGITS,
        "{\"clues\": [\"1..\"]}\n{\"clues\": [}\n{\n \"clues\": [\"1..\"]\n}",
        &[one, "error at line 2", one],
    );
    check_batch(DIGITS, "[{\"clues\": [\"1..\"]},\n{}]", &[one, "error at line 2"]);
    check_batch(
        SIGNS,
        "1 2\n1+2\n3 4\n5+x\n5 6\n3-4\n+5+",
        &["1; 2; 1 + 2", "error at line 4", "5; 6; 3 - 4/+ 5 +"],
    );
    check_batch(LIST, "1\n+\n2\n+x-\n1\n0", &["1; +; 10", "error at line 4", "1; 0; 10"]);
    check_batch(LINES, "1 2\n1\nx\n1 1\n1 1\n1\n1", &["error at line 3", "1; 1; 1; 1"]);
    let fixed = "given board[2, 2]: 1..4";
    check_batch(
        fixed,
        "1 2\n3 4\n9 2\n3 4\n1259\n4321",
        &["1 2/3 4", "error at line 3", "error at line 5", "4 3/2 1"],
    );
    check_batch("given n: 1..", "4\n1x\n0\n6", &["4", "error at line 2", "error at line 3", "6"]);
}

#[test]
fn a_row_too_many_spoils_its_instance() {
    assert_eq!(
        read(DIGITS, &b"1 3\n1 - -\n- - -\n1 3\n1..\n"[..]),
        ["error at line 3", "1; 3; 1 - -"]
    );
}

#[test]
fn a_line_with_a_slip_keeps_its_place() {
    let square = "4; 4; 1 - - -/- - - -/- - - -/- - - 2";
    let input = "a..............2\n1..............2\n#..............2\nid,1.............2\n1..............2";
    check_batch(
        DIGITS,
        input,
        &["error at line 1", square, "error at line 3", "error at line 4", square],
    );
    let input = "# . .\n. . 1\n. . .\n\n. . .\no . .\n. . 1\n\n1 . .\n. . .";
    check_batch(GRID, input, &["error at line 1", "error at line 6", "2; 3; 1 - -/- - -"]);
    check_batch("given n: 1..", "4\nx\n6", &["4", "error at line 2", "6"]);
}

#[test]
fn lists_read_the_same_however_they_were_saved() {
    let both = ["4; 4; 1 - - -/- - - -/- - - -/- - - 2", "4; 4; - 3 - -/- - - -/- - - -/- - - -"];
    for input in [
        "2\n1..............2\n.3..............\n",
        "1 1..............2 easy\n2 .3.............. hard\n",
        "a:1xxxxxxxxxxxxxx2:3.5\nb:x3xxxxxxxxxxxxxx:1.0",
        "quizzes,solutions\n1000000000000002,1234432121433412\n0300000000000000,1324241331424231",
        "1..............2 # so\n# ..4.............\n.3.............. # and so\n# done\n",
        "1..............2\n--------\n.3..............\n--------\n",
        "10 00\n00 00\n00 00\n00 02\n========\n03 00\n00 00\n00 00\n00 00\n========\n",
        "Grid 01\n1000\n0000\n0000\n0002\nGrid 02\n0300\n0000\n0000\n0000",
        "2\n4 4\n1...\n....\n....\n...2\n4 4\n.3..\n....\n....\n....",
        "4,4,,\n1,,,\n,,,\n,,,\n,,,2\n,,,\n4,4,,\n,3,,\n,,,\n,,,\n,,,\n",
        "1,,,\n,,,\n,,,\n,,,2\n\n,3,,\n,,,\n,,,\n,,,\n",
        "#A me\n[Puzzle]\n1...\n....\n....\n...2\n[State]\n12..\n....\n....\n...2\n[Puzzle]\n.3..\n....\n....\n....\n[State]\n.3..",
        "```\n1..............2\n.3..............\n```\n",
    ] {
        check_batch("sudoku", input, &both);
    }
    let short = "error: the first line announces 3 instances, but there are 2";
    check_batch("sudoku", "3\n1..............2\n.3..............", &[both[0], both[1], short]);
    let non = "title \"A\"\nwidth 1\nheight 2\nrows\n1\n\ncolumns\n1\ngoal \"10\"\n====\ntitle \"B\"\nrows\n0\ncolumns\n0\n";
    check_batch(LINES, non, &["2; 1; 1; 1/", "1; 1; ; "]);
}

#[test]
fn a_list_longer_than_one_read_loses_nothing() {
    for instance in
        ["1..............2\n", "1 3\n1 - -\n", "1..\n...\n\n", "{\"clues\":\n [\"1..\"]}\n"]
    {
        let puzzles = read(DIGITS, instance.repeat(5000).as_bytes());
        assert_eq!(puzzles, vec![summary(load(DIGITS).read(instance)); 5000]);
    }
}

#[test]
fn an_instance_is_handed_over_without_waiting_for_the_next() {
    let long = format!("1{}\n", ".".repeat(80));
    for (rules, text) in [
        ("given n: 1..", "4\n"),
        ("given n: 1..", "0\n"),
        ("sudoku", "1..............2\n"),
        ("sudoku", "id,1..............2,easy\r\n"),
        ("sudoku", "4 4\n1..............2\n"),
        ("sudoku", "4,4,,\n1,,,\n,,,\n,,,\n,,,2\n"),
        ("sudoku", &long),
        ("sudoku", &long[1..]),
        ("sudoku", &long.replace('1', "q")),
        ("slitherlink", "https://puzz.link/p?slither/3/3/cg.id\n"),
        (GRID, &long),
        (GRID, "2 3\n1 2 3\n- - -\n"),
        (GRID, "2 3\n1 9 3\n- - -\n"),
        (GRID, "1 2 3\n- - -\n\n"),
        (GRID, "1..2\n....\n....\n\n"),
        (GRID, "{\"clues\": [\"1..\"]}\n"),
        (GRID, "{\"clues\": [}\n"),
        (GRID, "{\n \"clues\": [\"1..\"]\n}\n"),
        (SQUARE, "3\n1..\n...\n...\n"),
        (SIGNS, "1 2\n1+2\n\n"),
        (LIST, "2\n-0+\n"),
        (TOTALS, "1 2\n- 0\n1\nx -\n"),
        (LINES, "1 2\n1\n0\n1\n"),
        (LINES, "width 1\nheight 1\nrows\n1\ncolumns\n1\n"),
        (LINES, "rows\n1\ncolumns\n1\n====\n"),
        ("given board[3, 3]: 1..4", "123412341\n"),
        ("cryptarithm", "A + A = B\n"),
    ] {
        let (rules, twice) = (load(rules), text.repeat(2));
        for (count, sent) in [(1, text), (2, &twice)] {
            println!("{sent}");
            let batch = rules.batch("pipe", sent.as_bytes().chain(Silent), &Input::new()).unwrap();
            let read: Vec<_> = batch.take(count).map(summary).collect();
            assert_eq!(read.len(), count);
            assert_eq!(read[count - 1].starts_with("error"), rules.read(text).is_err(), "{read:?}");
        }
    }
}
