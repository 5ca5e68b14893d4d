//! What users see of errors, warnings and notes.

use puz::Terminal;

use super::*;

fn terminal() -> Terminal {
    Terminal::new().width(120)
}

fn shown(report: &str) -> String {
    report.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Each input with its error, or with its notes if it has none.
fn reports(cases: &[(&str, &str)]) -> String {
    let report = |&(rules, input): &(&str, &str)| {
        let report: String = match instance(rules, Some(input), &[]) {
            Ok(puzzle) => puzzle.notes().iter().map(|note| note.report(terminal())).collect(),
            Err(error) => error.report(terminal()),
        };
        assert!(!report.is_empty(), "{input}");
        format!("{rules}\n---\n{input}\n---\n{}\n", shown(&report))
    };
    cases.iter().map(report).collect()
}

#[test]
fn bad_tokens_are_pointed_at() {
    insta::assert_snapshot!(reports(&[
        (GRID, "1 3\n1 7 2"),
        (GRID, "1 3\n1 x 2"),
        (GRID, "0 3\n1 2 3"),
        (GRID, "1 99999999999999999999\n1"),
        (REGIONS, "1,3\n1,,\n1,,2"),
        (LIST, "3\n+-0*-+"),
        (LINES, "1 1\n1 x\n1"),
        ("given x: \"{a: 0..}{b: 0..}\"", "123"),
        ("enum Pet { cat, horse }\ngiven n: int\ngiven pet: Pet", "1 hrose"),
        ("given pearls[_, _]: \"w\" | \"b\" | blank", "w - q -\n- - - b"),
    ]));
}

#[test]
fn wrong_counts_get_both_numbers() {
    insta::assert_snapshot!(reports(&[
        (GRID, ""),
        (GRID, "2 3\n1 2 3\n1 2"),
        (GRID, "1 2 3\n---\n--\n1 2 3"),
        (GRID, "2 3\n1 2\n1 2\n1 2"),
        (GRID, "3 3\n1 2 3"),
        (GRID, "4000 4000\n1 2 3"),
        (GRID, "1000000 1000000\n1 2 3"),
        (GRID, "1 3\n1 2 3\n1 2 3"),
        (GRID, "1 3\n1 2 3\n1 3\n1 2 3"),
        (GRID, "4 4 4\n1 2 3 4\n1 2 3 4"),
        (GRID, "1 .\n. 2"),
        (GRID, "1 . 2\n. . . .\n. . . ."),
        (GRID, "1.............."),
        (REGIONS, "1 - -\n1 1 1\n2 2 2"),
        (SIGNS, "11 2 3\n1+2\n+3+"),
        (SIGNS, "11"),
        (LIST, "2\n+-"),
        (LIST, "2\n+-0+-"),
        (TOTALS, "2 3\n1 1\n2 0\n- - -\n- - -"),
        (TOTALS, "2 2\n1 1 1\n2 0\n- -\n- -"),
        (LINES, "2 1\n1\n1"),
        (LINES, "width 2\nheight 1\nrows\n1\ncolumns\n1"),
        ("given n: int = 3", "4"),
    ]));
}

#[test]
fn guesses_are_announced() {
    insta::assert_snapshot!(reports(&[
        (GRID, "Sunday's puzzle\n1 3\n1 2 3"),
        (DIGITS, "1 3\n1 0 ."),
        (DIGITS, "A,B,C\n1,,\n,,3"),
        (GRID, "1,,,\n,,,\n,,2,")
    ]));
}

#[test]
fn bad_json_is_pointed_at() {
    insta::assert_snapshot!(reports(&[
        (GRID, r#"{"clues": [[1, 2],]}"#),
        (GRID, r#"{“clues”: []}"#),
        (GRID, r#"{"clue": [[1]]}"#),
        (GRID, r#"{"height": 1, "width": 1}"#),
        (GRID, r#"{"clues": [[1]], "clues": [[2]]}"#),
        (GRID, r#"{"clues": [[1, 2], [3]]}"#),
        (GRID, r#"{"height": 2, "clues": [[1.5]]}"#),
        (GRID, r#"{"clues": [[1.5]]}"#),
        (GRID, r#"{"clues": 3}"#),
    ]));
}

#[test]
fn bad_values_from_elsewhere_are_pointed_at() {
    let errors = [
        instance(GRID, None, &[]),
        instance(GRID, None, &[("hieght", "3")]),
        instance(GRID, Some("1 1\n1"), &[("height", "3")]),
        instance(LIST, Some("1\n+"), &[("bound", "-1")]),
        instance(REGIONS, None, &[("height", "2"), ("width", "2")]),
        instance(&format!("{GRID}\nclues = [[1, 9]]"), None, &[]),
        instance(&format!("{GRID}\nclues = \"\"\"\n  1 2 3\n  1 2\n\"\"\""), None, &[]),
    ];
    insta::assert_snapshot!(
        errors.map(|error| shown(&error.unwrap_err().report(terminal()))).join("\n")
    );
}

#[test]
fn an_inherited_example_that_does_not_fit_is_blamed_on_the_own_file() {
    let errors = [
        "use sudoku\ngiven odd[height, width]: bool",
        "use sudoku\nheight = 6\nwidth = 6",
        "use slitherlink\ngiven length: 1..",
    ];
    let report = |rules| shown(&instance(rules, None, &[]).unwrap_err().report(terminal()));
    insta::assert_snapshot!(errors.map(report).join("\n"));
}

#[test]
fn pencil_marks_in_an_answer_are_pointed_at() {
    let puzzle = load("sudoku").read("1...............").unwrap();
    let answer = puz::Answer::from_text("1 2 3 4\n3 4 234 2\n2 1 4 3\n4 3 2 1").unwrap();
    insta::assert_snapshot!(shown(&puzzle.check(&answer).unwrap_err().report(terminal())));
}

#[test]
fn an_empty_setting_is_no_value() {
    for (genre, name) in [("knights-tour", "closed"), ("minesweeper", "total"), ("queens", "n")] {
        let expected = format!("error: `{name}` is given no value");
        assert_eq!(summary(instance(genre, None, &[(name, "")])), expected);
    }
}
