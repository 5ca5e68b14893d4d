//! The forms in which one puzzle may be written.

use super::*;

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let inputs = [
        "3 4\n2 - - 0\n- - - -\n- ? - 3\n",
        "\u{feff}3 4\r\n\r\n2\u{a0}– − 0  \r\n- - - -\r\n- ？ - ３",
        "3 4 # the size\n2 - - 0 #first row\n# the middle\n- - - -\n- ? - 3\n# by me\n#2",
        "2 - - 0\r- - - -\r- ? - 3\r\u{1a}",
        "2 - - 0\r\r\n- - - -\r\r\n- ? - 3\n#end",
        "3 4\n2. .0\n.. ..\n.? .3",
        "Sunday puzzle number three\n2 - - 0\n- - - -\n- ? - 3",
        "Easy\n2--0\n----\n-?-3",
        "A,B,C,D\n2,,,0\n,,,\n,?,,3",
        ",A,B,C,D\n1,2,,,0\n2,,,,\n3,,?,,3",
        "  1 2 3 4\n1 2 - - 0\n2 - - - -\n3 - ? - 3",
        "3\n4\n2..0\n....\n.?.3",
        "2--0\n----\n-?-3",
        "3 4\n2..0.....?.3",
        "| 2 |   ||   | 0 |\n|---|---||---|---|\n|   |   ||   |   |\n|   | ? ||   | 3 |",
        "```text\n2..0\n....\n.?.3\n```\n",
        "https://example.org/puzzles/1\n2..0\n....\n.?.3",
        "My puzzle, 1\n=========\n# by me\n2 _ _ 0\n_ _ _ _\n_ ? _ 3",
        "2,,,0\n,,,\n,?,,3",
        "3,4,,\n\"2\",\"\",\"\",\"0\"\n,,,\n,\"?\",,3.0\n,,,\n",
        "sep=;\n3;4\n2;;;0;\n;;;;\n; ? ;;3;",
        "2\t\t\t0\n\t\t\t\n\t?\t\t3",
        "3\t4\n2\t\t\t0\n\t\t\t\n\t?\t\t3\n",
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
        "4; 3",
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
        "rows 3\n2\n0\n2\ncolumns 2\n1,1\n1,1\n====",
        "rows 3\ncolumns 2\n\nrows\n2\n\n2\n\ncolumns\n1,1\n1,1",
        "width 2\nheight 3\nrows\n\n2\n\n0\nhint \"none\"\n2\n; odd\ncolumns\n1,1\n# so\n1,1\ngoal\n11\n00\n11",
        "Columns\n1 1\n1 1\nRows\n2\n\n2\n\n",
        r#"{"columns": [[1, 1], [1, 1]], "rows": [[2], [], [2]]}"#,
    ];
    check(LINES, &inputs, "3; 2; 1 1/1 1; 2//2");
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
        "2; 3; 1//1; 1 1/"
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
fn decoration_alone_is_no_grid() {
    let inputs = ["A title\n==+", "+=-=+", "+--+\n+--+"];
    check("given board[_, _]: \"#\" | blank", &inputs, "error: the input ends before `board`");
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
        let puzzle = load(rules).read(text).unwrap();
        assert_eq!(puzzle.to_plain().unwrap(), text);
        assert_eq!(load(rules).read(&puzzle.to_json()).unwrap().to_plain().unwrap(), text);
    }
}

#[test]
fn tokens_that_would_read_back_as_others_are_not_written() {
    for words in [r#"["\"a", "b\""]"#, r#"["a\rb"]"#, r#"["a\"", "b;c", "d"]"#] {
        let error = load("given words[_]: text").read(words).unwrap().to_plain().unwrap_err();
        assert!(error.to_string().contains("reads back"), "{words}");
    }
}

#[test]
fn a_square_is_found_among_other_fields() {
    let inputs = [
        "17 12.4..1.2....3..",
        "p17,12.4..1.2....3..,2.5",
        "12.4..1.2....3..:easy",
        "12.4..1.2....3.. # from the paper",
        "quizzes,solutions\n1204001020000300,1234341221434321\n",
        "\"1234341221434321\";\"1204001020000300\"",
        "1\n12x4xx1x2xxxx3xx",
        "12 04\n00 10\n20 00\n03 00",
        "1 2 x 4\nx x 1 x\n2 x x x\nx 3 x x",
        "1,2,,4,\n,,1,,\n2,,,,\n,3,,,",
        "1,2,,4\n,,1,\n2,,,\n,3,,\n,,,\n,,,",
        "Title,,,\n,,,\n1,2,,4\n,,1,\n2,,,\n,3,,",
        "1,2,3,4\n1,2,,4\n,,1,\n2,,,\n,3,,",
        "4,4,,\n1,2,,4\n,,1,\n2,,,\n,3,,",
    ];
    check("sudoku", &inputs, "4; 4; 1 2 - 4/- - 1 -/2 - - -/- 3 - -");
}

#[test]
fn the_name_of_a_nonogram_file_gives_its_order() {
    for (name, text) in [("a.nin", "3 2\n3\n1\n2\n1\n1"), ("A.CWD", "2\n3\n3\n1\n\n2\n1\n1")] {
        let puzzle = load("nonogram").puzzle(&Input::from_reader(name, text.as_bytes()).unwrap());
        let solution = puzzle.unwrap().solve().unwrap().unwrap();
        assert_eq!(solution.to_plain().unwrap(), "2 3\nx x x\nx - -\n");
    }
}

#[test]
fn the_rows_of_a_nonogram_file_go_to_the_size_that_counts_rows() {
    let rules = "given across, down: 1..\ngiven tops[across], sides[down]: line(1..)
                 find shaded[down, across]: bool";
    let puzzle = load(rules).read("width 3\nheight 2\nrows\n3\n1\ncolumns\n2\n1\n1\n").unwrap();
    assert_eq!(puzzle.to_json(), r#"{"across":3,"down":2,"tops":[[2],[1],[1]],"sides":[[3],[1]]}"#);
}

#[test]
fn text_is_utf_8_or_utf_16_with_a_mark() {
    let rules = load("given words[_]: text");
    let read =
        |bytes: &[u8]| summary(Input::from_reader("file", bytes).and_then(|it| rules.puzzle(&it)));
    for bytes in [
        &b"\xef\xbb\xbf\xc3\xa9"[..],
        b"\xff\xfe\xe9\0",
        b"\xfe\xff\0\xe9",
        b"# R\xe4tsel\n\xc3\xa9",
    ] {
        assert_eq!(read(bytes), "é");
        let mut batch = rules.batch("file", bytes, &Input::new()).unwrap();
        assert_eq!(summary(batch.next().unwrap()), "é");
    }
    assert_eq!(read(b"\xc3\xa9 \xfc"), "error: file has a byte that is not UTF-8");
    assert_eq!(read(b"[\"\xfc\"]"), "error: file has a byte that is not UTF-8");
    assert_eq!(read(b"a\0b\0"), "error: file is not a text file");
    let grid =
        |bytes: &[u8]| summary(load(GRID).puzzle(&Input::from_reader("file", bytes).unwrap()));
    assert_eq!(grid(b"\xdcbung\n1 2 3 # sch\xf6n\n- - -"), "2; 3; 1 2 3/- - -");
    assert_eq!(grid(b"\x96 \x96 1\n1 2 3\n1 2 3"), "error: file has a byte that is not UTF-8");
}

#[test]
fn rules_may_have_a_stray_byte_only_in_the_title_and_comments() {
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: &[u8]| {
        std::fs::write(folder.path().join("a.puz"), bytes).unwrap();
        Rules::from_file(folder.path().join("a.puz"))
    };
    assert!(load(b"## \xe4\npuzzle \"\xe4\"\nfind x: 1..2 # \xe4\n").is_ok());
    for bytes in
        [&b"find x: \"\xe4\" | \"\xf6\""[..], b"find gr\xf6sse: 1..2", b"let a = \"\"\"\xe4\"\"\""]
    {
        assert!(load(bytes).unwrap_err().to_string().ends_with("a byte that is not UTF-8"));
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(96))]

    #[test]
    fn no_text_makes_the_reader_panic(pieces in proptest::collection::vec(0..38_usize, 0..24)) {
        let tokens = ["1", "2", "3 3\n", "2 2\n", "\n", "\n", " ", " ", "\t", ",", ";", "-", "--", ".", "+", "|", "\"", "x", "#", "é", "−", "0", "[", "]", "{\"clues\":", "}", "rows\n", "columns\n", "[puzzle]", "1 2 3\n", "\u{a0}", "\r\n", "====\n", "# so", "1,1,,\n", ",,\n", "1..2....3......4", "A,B,C\n"];
        let text: String = pieces.iter().map(|&piece| tokens[piece]).collect();
        static RULES: std::sync::LazyLock<[Rules; 8]> = std::sync::LazyLock::new(|| [GRID, SQUARE, SIGNS, LIST, SUMS, LINES, TOTALS, REGIONS].map(load));
        for rules in &*RULES {
            let batch = rules.batch("batch", text.as_bytes(), &Input::new()).unwrap();
            let results: Vec<_> = batch.take(100).chain([rules.read(&text)]).collect();
            proptest::prop_assert!(results.len() <= text.lines().count() + 2);
            for puzzle in results.into_iter().flatten() {
                let again = rules.read(&puzzle.to_plain().unwrap());
                proptest::prop_assert_eq!(summary(again), summary(Ok(puzzle)));
            }
        }
    }
}
