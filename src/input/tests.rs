//! The reader at work on real rules.

use std::fmt::Write;

use super::*;
use crate::compile::{Options, Program};

const GRID: &str = "given height, width: 1..\ngiven clues[height, width]: 0..4 | \"?\" | blank";
const DIGITS: &str = "given height, width: 1..\ngiven clues[height, width]: 1..width | blank";
const SQUARE: &str = "given n: 1..\ngiven clues[n, n]: 1..n | blank";
const SIGNS: &str = "given target: int\ngiven terms: 1..\ngiven board[_, _]: 1..9 | \"+\" | \"-\"";
const LIST: &str =
    "given n: 1..\ngiven signs[n * (n + 1) / 2]: \"-\" | \"0\" | \"+\"\ngiven bound: 0.. = 10";
const SUMS: &str = "given height, width: 1..\ngiven board[height, width]: 0 | \"{down: 1.. | blank},{across: 1.. | blank}\" | blank";
const LINES: &str =
    "given height, width: 1..\ngiven columns[width]: line(1..)\ngiven rows[height]: line(1..)";
const TOTALS: &str = "given height, width: 1..\ngiven above[width], beside[height]: 0.. | blank\ngiven forest[height, width]: \"x\" | blank";
const REGIONS: &str =
    "given height, width: 1..\ngiven clues[height, width]: 1.. | blank\ngiven regions[clues]: 1..";

pub fn program(rules: &str) -> Program {
    Program::load(Source::new("rules.puz", rules), &|_, _| Err("no files".to_owned()))
        .unwrap_or_else(|error| panic!("{}", error.shown()))
}

fn instance(rules: &str, input: Option<&str>, settings: &[(&str, &str)]) -> Result<Instance> {
    let overrides: Vec<_> =
        settings.iter().map(|(name, value)| Override::text(name, value)).collect();
    let program = program(rules);
    let reader = Reader::new(&program, &overrides)?;
    input.map_or_else(|| reader.read_own(), |input| reader.read(&Source::new("input.txt", input)))
}

/// The givens as `print` shows them, with `/` between rows and `;` between givens.
fn summary(instance: Result<Instance>) -> String {
    let shown = |given: &Given| match given.value.as_collection() {
        Some(lines) if lines.depth() > 1 => given.value.quoted(),
        _ => given.value.to_string().replace('\n', "/"),
    };
    instance.map_or_else(
        |error| format!("error: {error}"),
        |instance| instance.givens.iter().map(shown).collect::<Vec<_>>().join("; "),
    )
}

#[track_caller]
fn check(rules: &str, inputs: &[&str], expected: &str) {
    let results: Vec<_> = inputs
        .iter()
        .map(|input| (input, summary(instance(rules, Some(input), &[]))))
        .filter(|(_, read)| read != expected)
        .collect();
    assert!(results.is_empty(), "expected {expected}, but: {results:#?}");
}

/// Hands over a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..3])
    }
}

#[track_caller]
fn check_batch(rules: &str, input: &str, expected: &[&str]) {
    let program = program(rules);
    let reader = Reader::new(&program, &[]).unwrap();
    let brief = |instance: Result<Instance>| match instance {
        Err(error) => format!("error at line {}", error.labels[0].place.line_and_column().0),
        instance => summary(instance),
    };
    let (mut whole, mut trickled) =
        (Batch::new("batch", input.as_bytes()), Batch::new("batch", Trickle(input.as_bytes())));
    assert_eq!(
        std::iter::from_fn(|| whole.next(&reader)).map(brief).collect::<Vec<_>>(),
        expected,
        "{input}"
    );
    assert_eq!(
        std::iter::from_fn(|| trickled.next(&reader)).map(brief).collect::<Vec<_>>(),
        expected,
        "{input}"
    );
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let inputs = [
        "3 4\n2 - - 0\n- - - -\n- ? - 3\n",
        "\u{feff}3 4\r\n\r\n2\u{a0}– − 0  \r\n- - - -\r\n- ？ - ３",
        "3\n4\n2..0\n....\n.?.3",
        "2--0\n----\n-?-3",
        "3 4\n2..0.....?.3",
        "| 2 |   ||   | 0 |\n|---|---||---|---|\n|   |   ||   |   |\n|   | ? ||   | 3 |",
        "```text\n2..0\n....\n.?.3\n```\n",
        "https://example.org/puzzles/1\n2..0\n....\n.?.3",
        "My puzzle, 1\n=========\n# by me\n2 _ _ 0\n_ _ _ _\n_ ? _ 3",
        "2,,,0\n,,,\n,?,,3",
        "3,4,,\n\"2\",\"\",\"\",\"0\"\n,,,\n,\"?\",,3.0\n,,,\n",
        "sep=;\n3;4;;;\n2;;;0;\n;;;;\n; ? ;;3;",
        "2\t\t\t0\n\t\t\t\n\t?\t\t3",
        "3\t4\t\t\n2\t\t\t0\n\t\t\t\n\t?\t\t3\n",
        "\t2 - - 0\n\t- - - -\t\n\t- ? - 3\n\t",
        "3 4\n\t2\t-\t-\t0\n\t-\t-\t-\t-\n\t-\t?\t-\t3",
        "+-----+-----+\n| 2 . | . 0 |\n| . . | . . |\n+-----+-----+\n| . ? | . 3 |\n+-----+-----+",
        "3 4\n2.|.0\n..|..\n--+--\n.?|.3",
        "┌─────┬─────┐\n│ 2 · │ · 0 │\n│ · · │ · · │\n│ · ? │ · 3 │\n└─────┴─────┘",
        "#A someone\n[Puzzle]\n2..0\n....\n.?.3\n[State]\n2110\n1111\n1?13",
        r#"{"clues": [[2, null, null, 0], [null, null, null, null], [null, "?", null, 3]]}"#,
        r#"{"status": "done", "givens": {"width": 4, "clues": ["2..0", "....", ".?.3"], "height": "3"}}"#,
        r#"[[2, "", "", 0], ["", "", "", ""], ["", "?", "", 3]]"#,
    ];
    check(GRID, &inputs, "3; 4; 2 - - 0/- - - -/- ? - 3");
}

#[test]
fn sparse_spreadsheet_rows_are_not_mistaken() {
    check(
        GRID,
        &["\t1\t\n2\t\t\n\t\t", ",1,\n2,,\n,,", "3 3\n\t1\t\n2\t\t\n\t\t\n"],
        "3; 3; - 1 -/2 - -/- - -",
    );
    check(DIGITS, &["1,2,,\n,,,\n,,3,\n,,,4"], "4; 4; 1 2 - -/- - - -/- - 3 -/- - - 4");
    check(
        REGIONS,
        &["1,,\n,,2\n,,\n1,1,2\n1,2,2", "2,3,\n1,,\n,,2\n,,\n1,1,2\n1,2,2"],
        "2; 3; 1 - -/- - 2; 1 1 2/1 2 2",
    );
}

#[test]
fn empty_margins_are_left_out_only_to_make_a_square() {
    let inputs =
        ["1,,,\n,,,\n,,2,", "1,,\n,,\n,,2\n,,\n,,", "Title,,,,\n,,,,\n1,,,,\n,,,,\n,,2,,\n"];
    check(GRID, &inputs, "3; 3; 1 - -/- - -/- - 2");
    check(GRID, &["Title,,\n,,\n1,,\n,,2"], "3; 3; - - -/1 - -/- - 2");
    check(GRID, &["1,,,2,\n,,,,"], "2; 5; 1 - - 2 -/- - - - -");
    check(
        REGIONS,
        &["1,,,\n,,,\n,,,\n,,,\n1,1,1,\n2,2,2,\n3,3,3,\n,,,"],
        "3; 3; 1 - -/- - -/- - -; 1 1 1/2 2 2/3 3 3",
    );
    check(GRID, &["n/a\t\t0\t1\n\t\t1\t"], "error: `n/a` is not a value for `clues[r1c1]`");
}

#[test]
fn a_line_of_square_length_is_a_square() {
    let rows = "1 2 - 4/- - 1 -/2 - - -/- 3 - -";
    check(
        DIGITS,
        &["12.4..1.2....3..", "1204001020000300\n", "4 4\n1204001020000300"],
        &format!("4; 4; {rows}"),
    );
    check(
        SQUARE,
        &["1204001020000300", "1204\n0010\n2000\n0300", "4\n1204\n0010\n2000\n0300"],
        &format!("4; {rows}"),
    );
}

#[test]
fn data_beats_decoration() {
    check(
        SIGNS,
        &["11 2\n6+5\n+-+\n8-4", "11\n2\n6 + 5\n+ - +\n8 - 4", "11 2 6+5+-+8-4"],
        "11; 2; 6 + 5/+ - +/8 - 4",
    );
    check(
        SUMS,
        &["2 3\n- 3, 4,\n,7 0 0", "2,3,\n,\"3,\",\"4,\"\n\",7\",0,0", "-;3,;4,\n,7;0;0"],
        "2; 3; - 3, 4,/,7 0 0",
    );
    check(
        "given board[_, _]: \"#\" | blank",
        &["# a board\n##.\n###", "# # .\n# # #"],
        "# # -/# # #",
    );
    check("given rows[2, 2]: \"/\" | \"\\\\\"", &["/ \\\n\\ /"], "/ \\/\\ /");
    check("given pairs[2]: \"{x: int} {y: int}\"", &["1 2\n3 -4"], "1 2 3 -4");
}

#[test]
fn compound_tokens_are_read_into_fields() {
    let fields =
        |ty: &str, token: &str| match &instance(&format!("given x: {ty}"), Some(token), &[])
            .unwrap()
            .givens[0]
            .value
        {
            Value::Record(record) => Value::list(record.fields.clone()).quoted(),
            other => other.quoted(),
        };
    assert_eq!(fields("\"{a: 1..}.{b: 1..}\"", "2.10"), "[2, 10]");
    assert_eq!(fields("\"{n: 0..}{way: Direction}\"", "12N"), "[12, \"n\"]");
    assert_eq!(fields("\"{n: 1..}{op: \"+\" | \"-\" | blank}\"", "12"), "[12, blank]");
    assert_eq!(fields("1..9 | \"{n: 1..9 | blank}x\"", "x"), "[blank]");
    assert_eq!(fields("text | blank", "-"), "blank");
    assert_eq!(fields("\"a\" | \"A\"", "A"), "\"A\"");
    assert_eq!(fields("cell", "r2c3"), "r2c3");
}

#[test]
fn lists_are_streams_of_tokens() {
    check(LIST, &["2\n-0+", "2 - 0 +", "2\n-0\n+", "2,-,0,+", "2\n−0+"], "2; - 0 +; 10");
    check("given a[_]: int", &["1 -20\n3", "1, -20, 3", "[1, -20, 3]"], "1 -20 3");
    check("given words[_]: text", &["SEND \"MORE OF\" it", "SEND,MORE OF,it"], "SEND MORE OF it");
    check(
        TOTALS,
        &["1 3\n- - 1\n0\n- x -", "1,3,\n,,1\n0,,\n,x,", "1\t3\t\n\t\t1\n0\t\t\n\tx\t"],
        "1; 3; - - 1; 0; - x -",
    );
    check(
        "enum Pet { cat, dog }\ngiven legs[Pet]: int",
        &["4 3", r#"{"legs": {"dog": 3, "cat": 4}}"#],
        "4 3",
    );
    let holes = "given board[_, _]: \"#\" | blank\ngiven n[[c for c, _ in board]]: 1..9";
    check(holes, &["#.#\n###\n\n1 - 2\n3 4 5", "#.#\n###\n1 2 3 4 5"], "# - #/# # #; 1 - 2/3 4 5");
}

#[test]
fn lines_have_any_length() {
    let inputs = [
        "3 2\n1 1\n1 1\n2\n0\n2",
        "3,2\n1,1\n1,1\n2,\n-,\n2,",
        "title \"Bars\"\nwidth 2\nheight 3\n\nrows\n2\n\n2\n\ncolumns\n1,1\n1,1\n\ngoal \"110011\"",
        r#"{"columns": [[1, 1], [1, 1]], "rows": [[2], [], [2]]}"#,
    ];
    check(LINES, &inputs, "3; 2; [[1, 1], [1, 1]]; [[2], [], [2]]");
}

#[test]
fn supplied_givens_leave_the_input_with_their_sizes() {
    let own = |rules: &str, more: &str| summary(instance(&format!("{rules}\n{more}"), None, &[]));
    for supply in [
        "\"\"\"\n  1 . .\n  . . 3\n\"\"\"",
        "\"\"\"2 3\n1..\n..3\"\"\"",
        "[[1, blank, blank], [blank, blank, 3]]",
    ] {
        assert_eq!(own(DIGITS, &format!("clues = {supply}")), "2; 3; 1 - -/- - 3");
    }
    assert_eq!(
        own(LINES, "rows = \"\"\"1 1\n0\"\"\"\ncolumns = [[1], [], [1]]"),
        "2; 3; [[1], [], [1]]; [[1, 1], []]"
    );
    check(
        &format!("{REGIONS}\nregions = \"\"\"1 1\n2 2\"\"\""),
        &["1 -\n- 2"],
        "2; 2; 1 -/- 2; 1 1/2 2",
    );
    check(&format!("{REGIONS}\nclues = blank"), &["1 2\n1 2"], "1; 2; - -; 1 2");
}

#[test]
fn a_set_value_replaces_any_other() {
    let example = format!("{LIST}\nexample \"\"\"1 +\"\"\"");
    assert_eq!(summary(instance(&example, None, &[("bound", "3")])), "1; +; 3");
    assert_eq!(summary(instance(&example, None, &[("n", "2"), ("signs", "+-0")])), "2; + - 0; 10");
    assert_eq!(summary(instance(SIGNS, Some("1 2\n1+2"), &[("target", "-3")])), "-3; 2; 1 + 2");
    assert_eq!(summary(instance(GRID, None, &[("height", "1"), ("width", "2")])), "1; 2; - -");
    assert_eq!(summary(instance(GRID, None, &[("clues", "[[1, 2]]")])), "1; 2; 1 2");
}

#[test]
fn every_entry_keeps_its_span() {
    let givens = instance(GRID, Some("2 3\n0 1 ?\n\n234"), &[]).unwrap().givens;
    let tokens: Vec<_> =
        (0..6).map(|entry| givens[2].place(entry).unwrap().text().to_owned()).collect();
    assert_eq!(tokens.concat(), "01?234");
    assert_eq!(givens[2].place(4).unwrap().line_and_column(), (4, 2));
}

#[test]
fn a_batch_goes_on_after_a_bad_instance() {
    let (one, two) = ("1; 3; 1 - -", "2; 3; 1 2 3/- - -");
    check_batch(DIGITS, "1 3\n1 - -\n2 3\n1 2 3\n- - -\n", &[one, two]);
    check_batch(
        DIGITS,
        "2 3\n1 9 3\n- - -\n2 3\n1 2 3\n1 3\n1..\n1 3\n1 - -\n- - -\n1 3\n1..",
        &["error at line 2", "error at line 6", one, "error at line 10", one],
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
    check_batch(LINES, "1 2\n1\nx\n1 1\n1 1\n1\n1", &["error at line 3", "1; 1; [[1]]; [[1]]"]);
    let fixed = "given board[2, 2]: 1..4";
    check_batch(
        fixed,
        "1 2\n3 4\n9 2\n3 4\n1259\n4321",
        &["1 2/3 4", "error at line 3", "error at line 5", "4 3/2 1"],
    );
    check_batch("given n: 1..", "4\n1x\n0\n6", &["4", "error at line 2", "error at line 3", "6"]);
}

#[test]
fn decoration_alone_is_no_grid() {
    let inputs = ["A title\n__+", "+---+", "+--+\n+--+"];
    check("given board[_, _]: \"#\" | blank", &inputs, "error: the input ends before `board`");
}

#[test]
fn tokens_that_would_read_back_as_others_are_not_written() {
    let program = program("given words[_]: text");
    let reader = Reader::new(&program, &[]).unwrap();
    for json in [
        r#"{"words": ["\"a", "b\""]}"#,
        r#"{"words": ["a\rb"]}"#,
        r#"{"words": ["a\"", "b;c", "d"]}"#,
    ] {
        let givens = reader.read(&Source::new("input", json)).unwrap().givens;
        assert!(reader.write(&givens).unwrap_err().message.contains("reads back"), "{json}");
    }
}

#[test]
fn what_is_written_reads_back() {
    for (rules, text) in [
        (GRID, "2 2\n0 -\n? 4\n"),
        (SIGNS, "-1 2\n1 +\n- 2\n"),
        (SUMS, "2 2\n- 3,\n,3 0\n"),
        (LINES, "1 2\n1\n0\n1 1\n"),
        (TOTALS, "1 2\n- 0\n1\nx -\n"),
        ("given a[3]: \"-\" | blank\ngiven name: text", "- . -\n\"two words\"\n"),
    ] {
        let program = program(rules);
        let reader = Reader::new(&program, &[]).unwrap();
        let read = |text: &str| reader.read(&Source::new("input", text)).unwrap().givens;
        assert_eq!(reader.write(&read(text)).unwrap(), text);
        assert_eq!(reader.write(&read(&givens_to_json(&read(text)).to_string())).unwrap(), text);
    }
}

#[test]
fn answers_follow_the_finds() {
    let rules = "given board[_, _]: \"#\" | blank\nfind digit[[c for c, _ in board]]: 1..4\nfind lit[board]: bool\nfind route: path(board, length: 2)";
    let read = |rules: &str, answer: &str, is_partial: bool| {
        let givens =
            instance(rules, rules.contains("board").then_some("#.#\n###"), &[]).unwrap().givens;
        let options = Options { names_instances: false, should_stop: &|_| false };
        let (model, _) = program(rules).compile(&givens, options).unwrap();
        summary(read_answer(&model, &Source::new("answer", answer), is_partial))
    };
    let json = r#"{"digit": [[1, null, 2], [3, 4, 9]], "lit": [[true, false, false], [false, false, true]], "route": [[0, 0], [1, 0]]}"#;
    let result = format!(r#"{{"status": "solved", "solutions": [{json}]}}"#);
    for answer in [
        "1 - 2\n3 4 9\nx - -\n- - x\nr1c1 r2c1",
        "unique\n2 3\n1.2\n349\n100\n001\nr1c1\nr2c1",
        json,
        &result,
    ] {
        assert_eq!(
            read(rules, answer, false),
            "1 - 2/3 4 9; true false false/false false true; r1c1 r2c1",
            "{answer}"
        );
    }
    assert_eq!(
        read(rules, "1 - 0\n. . .\nx 0 .\n. . .", true),
        "1 - -/- - -; true false -/- - -; "
    );
    assert_eq!(read(rules, r#"{"route": [[0, 0]]}"#, true), "- - -/- - -; - - -/- - -; r1c1");
    assert_eq!(read(rules, "1 - -\n3 4 1", false), "error: `digit[r1c3]` cannot be blank");
    assert_eq!(read("find a[3]: 1..5\nfind b: \"up\" | \"down\"", "125 UP", false), "1 2 5; up");
}

/// Each input with its error, or with its notes if it has none.
fn reports(cases: &[(&str, &str)]) -> String {
    cases.iter().fold(String::new(), |mut all, (rules, input)| {
        let reports = instance(rules, Some(input), &[])
            .map_or_else(|error| vec![error], |instance| instance.notes);
        assert!(!reports.is_empty(), "{input}");
        writeln!(
            all,
            "{rules}\n---\n{input}\n---\n{}",
            reports.iter().map(Diagnostic::shown).collect::<String>()
        )
        .unwrap();
        all
    })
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
        (GRID, "4 4 4\n1 2 3 4"),
        (GRID, "1 .\n. 2"),
        (GRID, "1 . 2\n. . . .\n. . . ."),
        (GRID, "1..............2 easy"),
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
        (DIGITS, "1,2,\n,,3\n,,"),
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
    insta::assert_snapshot!(errors.map(|error| error.unwrap_err().shown()).join("\n"));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(96))]

    #[test]
    fn no_text_makes_the_reader_panic(pieces in proptest::collection::vec(0..32_usize, 0..24)) {
        let tokens = ["1", "2", "3 3\n", "2 2\n", "\n", "\n", " ", " ", "\t", ",", ";", "-", "--", ".", "+", "|", "\"", "x", "#", "é", "−", "0", "[", "]", "{\"clues\":", "}", "rows\n", "columns\n", "[puzzle]", "1 2 3\n", "\u{a0}", "\r\n"];
        let text: String = pieces.iter().map(|&piece| tokens[piece]).collect();
        static PROGRAMS: std::sync::LazyLock<[Program; 8]> = std::sync::LazyLock::new(|| [GRID, SQUARE, SIGNS, LIST, SUMS, LINES, TOTALS, REGIONS].map(program));
        for program in &*PROGRAMS {
            let (reader, mut batch) = (Reader::new(program, &[]).unwrap(), Batch::new("batch", text.as_bytes()));
            let results: Vec<_> = std::iter::from_fn(|| batch.next(&reader)).take(100).chain([reader.read(&Source::new("input", &text))]).collect();
            proptest::prop_assert!(results.len() <= text.lines().count() + 2);
            for instance in results.into_iter().filter_map(Result::ok).filter(|instance| instance.givens.iter().all(|given| !given.spans.is_empty())) {
                let again = reader.read(&Source::new("written", reader.write(&instance.givens).unwrap()));
                proptest::prop_assert_eq!(summary(again), summary(Ok(instance)));
            }
        }
    }
}
