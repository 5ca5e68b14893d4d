//! `check` and `hint` read what `plain` prints, whole or in part.

use std::fs;
use std::path::Path;

use puz::{Answer, Error, Input, Puzzle, Rules, Terminal, Verdict};

use crate::common::{puzzle, puzzle_with};

/// Rules for each lattice and each way of printing, with their input.
const CASES: [(&str, &str); 18] = [
    (
        "board hexagonal(3, 3)\nfind track[links(board)]: line\nrule { loop(track) and count(track) == 7 }",
        "",
    ),
    (
        "board triangular(3, 5)\nfind fence[borders(board)]: boundary\nrule { loop(fence) and count(fence) == 6 }",
        "",
    ),
    (
        "board triangular(2, 3, shape: \"hexagon\")\nfind track[links(board)]: line\nrule { loop(track) }",
        "",
    ),
    (
        "board hexagonal(3, 3)\nfind fence[borders(board)]: line\nrule { loop(fence) and count(fence) == 10 }",
        "",
    ),
    (
        "board cubic(2, 2, 2)\nfind track[links(board)]: line\nrule { loop(track) and count(track) == 8 }",
        "",
    ),
    (
        "board square(3, 3, wrap: \"both\")\nfind fence[borders(board)]: boundary\nrule { loop(fence) }",
        "",
    ),
    (
        "board square(2, 3, wrap: \"across\")\nfind fence[borders(board)]: boundary\nrule { loop(fence) and count(fence) == 3 }",
        "",
    ),
    (
        "board hexagonal(3, 3)\nfind piece: placement(board, polyominoes(3))\nrule { r1c2 in piece and r3c2 in piece }",
        "",
    ),
    (
        "board cubic(2, 2, 2)\nfind pieces[2]: placement(board, polyominoes(2))\nrule { disjoint(pieces) }",
        "",
    ),
    (
        "board square(2, 3)\nfind pieces[2]: placement(board, polyominoes(3))\nrule { disjoint(pieces) }",
        "",
    ),
    ("use nurikabe\nboard square(holes: \"#\")", "2 - -\n- # -\n- - -"),
    (HYBRID, HYBRID_INPUT),
    (
        "use masyu\nuse minesweeper\nrule { mine[r1c1] }",
        "3 3\nb - -\n- - -\n- - b\n-\n- 1 -\n- - -\n- - -",
    ),
    (
        "board square(2, 2)\nfind digit[board]: 0..3\nfind lit[board]: shading\nrule { all_different(digit) and count(lit) == 3 }",
        "",
    ),
    (
        "find lit[2, 3]: bool\nrule { count(lit) == 4 }\noutput { for row in rows(lit) { print join([if x then \"#\" else \"o\" for x in row]) } }",
        "",
    ),
    (
        "find a, b: 1..9\nrule { a * b == 12 }\nmaximize a\noutput { print objective\nprint \"a = {a}, b = {b}\" }",
        "",
    ),
    (
        "board square(2, 2)\nfind way[board]: \"/\" | \"o\"\nfind lit[board]: shading\nrule { count(lit) == 3 and way[r1c1] != way[r2c2] }",
        "",
    ),
    (UNSORTED, ""),
];
const HYBRID: &str =
    "use masyu\nuse minesweeper\nrule for c in board { not (mine[c] and visits(track, c)) }";
const HYBRID_INPUT: &str = "3 3\nb - -\n- - -\n- - b\n-\n- 1 -\n- - -\n- - -";
/// `sorted` needs known values, so this text can only be compared with that of each solution.
const UNSORTED: &str =
    "find a[2]: 1..5\nrule { a[0] == a[1] + 3 }\noutput { print \"pair\", sorted(a) }";
/// Its one loop goes round the two cells of the top row.
const FENCE: &str = "2 2\n3 3\n1 1";
/// Its one loop goes round the rim.
const PEARLS: &str = "3 3\nb - -\n- - -\n- - b";

fn judge(puzzle: &Puzzle, answer: &str, is_partial: bool) -> Result<Verdict, Error> {
    let answer = Answer::from_text(answer)?;
    if is_partial { puzzle.check_partial(&answer) } else { puzzle.check(&answer) }
}

/// `valid`, the broken rules, or the error's report.
fn verdict(puzzle: &Puzzle, answer: &str, is_partial: bool) -> String {
    match judge(puzzle, answer, is_partial) {
        Ok(Verdict::Valid(_)) => "valid".into(),
        Ok(Verdict::Invalid(reasons)) => {
            let rules = reasons.iter().flat_map(|reason| reason.rules());
            format!("invalid: {}", rules.map(|it| it.label.as_str()).collect::<Vec<_>>().join("; "))
        }
        Err(error) => error.report(Terminal::new()),
    }
}

/// The text with each token, which is told its position, replaced.
fn rewritten(text: &str, mut change: impl FnMut(usize, &str) -> String) -> String {
    let mut positions = 0..;
    let mut line = |line: &str| {
        let tokens = line.split_whitespace().map(|it| change(positions.next().unwrap(), it));
        tokens.collect::<Vec<_>>().join(" ") + "\n"
    };
    text.lines().map(&mut line).collect()
}

/// What goes wrong in reading back the text of a solution.
fn faults(puzzle: &Puzzle) -> Vec<String> {
    let solution = puzzle.solve().unwrap().expect("there is a solution");
    let (text, mut faults) = (solution.to_plain().unwrap(), Vec::new());
    for answer in [text.clone(), format!("unique\n{text}")] {
        if !matches!(judge(puzzle, &answer, false), Ok(Verdict::Valid(read)) if read == solution) {
            faults.push(format!("{answer}{}", verdict(puzzle, &answer, false)));
        }
    }
    let tokens: Vec<&str> = text.split_whitespace().collect();
    let last = tokens.len() - 1;
    let other = tokens.iter().rev().find(|it| **it != tokens[last]).unwrap_or(&"7");
    let changed = rewritten(&text, |at, token| if at == last { other } else { token }.into());
    // It may be the text of another solution, and then it must be read as that one.
    if let Ok(Verdict::Valid(read)) = judge(puzzle, &changed, false)
        && (read == solution
            || !read.to_plain().unwrap().split_whitespace().eq(changed.split_whitespace()))
    {
        faults.push(format!("{changed}is taken as valid"));
    }
    let half =
        rewritten(&text, |at, token| if (at + at / 7) % 2 == 1 { "." } else { token }.into());
    match verdict(puzzle, &half, true).as_str() {
        "valid" => {
            let hints = puzzle.hints(Some(&Answer::from_text(&half).unwrap())).unwrap();
            hints.expect("it can be completed").next().transpose().unwrap();
        }
        other => faults.push(format!("{half}in part: {other}")),
    }
    faults
}

fn assert_read_back(puzzles: impl Iterator<Item = (String, Puzzle)>) {
    let mut all = Vec::new();
    for (name, puzzle) in puzzles {
        if name == "tetromino" {
            let text = puzzle.solve().unwrap().unwrap().to_plain().unwrap();
            assert!(verdict(&puzzle, &text, false).contains("does not tell the answer"));
        } else {
            all.extend(faults(&puzzle).into_iter().map(|fault| format!("--- {name}\n{fault}")));
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn every_genre_reads_its_plain_text() {
    assert_read_back(Rules::genres().map(|name| (name.to_string(), puzzle(name, ""))));
}

#[test]
fn every_released_file_reads_its_plain_text() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v1");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    assert_read_back(paths.filter(|path| path.extension().is_some_and(|it| it == "puz")).map(
        |path| {
            let puzzle = Rules::from_file(&path).unwrap().puzzle(&Input::new()).unwrap();
            (path.file_stem().unwrap().to_string_lossy().into(), puzzle)
        },
    ));
}

#[test]
fn every_lattice_and_hybrid_reads_its_plain_text() {
    assert_read_back(CASES.into_iter().map(|(rules, input)| (rules.into(), puzzle(rules, input))));
}

#[track_caller]
fn assert_verdicts(puzzle: &Puzzle, is_partial: bool, cases: &[(&str, &str)]) {
    for (answer, expected) in cases {
        let found = verdict(puzzle, answer, is_partial);
        let is_right =
            if *expected == "valid" { found == "valid" } else { found.contains(expected) };
        assert!(is_right, "{answer}\nshould give {expected}, not:\n{found}");
    }
}

#[test]
fn a_line_is_read_from_its_exits_or_a_drawing() {
    let masyu = puzzle("masyu", PEARLS);
    assert_verdicts(
        &masyu,
        false,
        &[
            ("es we ws\nSN . ns\nen ew nw", "valid"),
            ("3,3,\nse,ew,sw\nns,,ns\nne,ew,nw", "valid"),
            ("b-+-+\n|   |\n+ + +\n|   |\n+-+-b", "valid"),
            ("se sw -\nne nw -\n- - -", "invalid: The track turns at r1c1"),
            ("se ew sw\nns - ns\nne ew", "this line has 2 tokens, and needs 3"),
            ("se ew sw\nns - ns\nne ew ne", "`ne` cannot stand at r3c3"),
        ],
    );
    assert_verdicts(
        &masyu,
        true,
        &[
            ("se w .\n. 0 .\n. . .", "valid"),
            (". 0 .\n. . .\n. . .", "invalid"),
            (". s .\n. . .\n. . .", "invalid"),
            ("b---+   +\n\n+ x +   +\n        |\n+   +   b", "valid"),
            ("b x +   +\n\n+   +   +\n\n+   +   b", "invalid"),
        ],
    );
}

#[test]
fn a_boundary_is_read_from_a_shading_its_corners_or_a_drawing() {
    let fence = puzzle("slitherlink", FENCE);
    assert_verdicts(
        &fence,
        false,
        &[
            ("xx\n--", "valid"),
            ("se ew sw\nne ew nw\n- - -", "valid"),
            ("+-+-+\n|3 3|\n+-+-+\n 1 1\n+ + +", "valid"),
            ("x x\nx -", "invalid: The 3 at r1c1"),
            ("+-+-+\n|3 3|\n+-+ +\n\n+ + +", "invalid"),
        ],
    );
    assert_verdicts(
        &fence,
        true,
        &[
            ("x .\n. 0", "valid"),
            (". .\nx .", "invalid"),
            ("se . .\n. . .\n0 . .", "valid"),
            ("+-+ +\n|3x3\n+ + +\n\n+x+ +", "valid"),
            ("+ + +\n 3|3\n+ + +\n\n+ + +", "invalid"),
            ("+ + +\n | 3\n+ + +\n\n+ + +", "does not lie under a vertex"),
        ],
    );
    // The middle cell says nothing of any one border.
    let ring = puzzle("slitherlink", "3 3\n2 1 2\n1 0 1\n2 1 2");
    assert_verdicts(
        &ring,
        true,
        &[("...\n.x.\n...", "valid"), ("...\n.0.\n...", "The answer has `0` at r2c2")],
    );
}

#[test]
fn hints_go_on_from_a_drawn_line() {
    let answer = Answer::from_text("+-+-+\n| x |\n+-+ +\nx x x\n+x+x+").unwrap();
    let hints = puzzle("slitherlink", FENCE).hints(Some(&answer)).unwrap().unwrap();
    let names = |hint: Result<puz::Hint, _>| {
        Vec::from_iter(hint.unwrap().deduced().map(|it| it.0.to_owned()))
    };
    assert_eq!(hints.flat_map(names).collect::<Vec<_>>(), ["fence[r1c2-r2c2]"]);
}

#[test]
fn a_shared_cell_may_be_open_for_one_thing() {
    let hybrid = puzzle(HYBRID, HYBRID_INPUT);
    assert_verdicts(
        &hybrid,
        true,
        &[
            ("se . .\n. x+. .\n. . .", "valid"),
            ("se+x . .\n. . .\n. . .", "invalid"),
            (". . .\n. 0 .\n. . .", "invalid"),
        ],
    );
    assert_verdicts(&hybrid, false, &[("+-+-+\n|   |\n+ + +\n|   |\n+-+-+", "but not `mine`")]);
}

#[test]
fn text_that_an_output_block_prints_is_judged_by_the_rules() {
    let drinks = |who: &str| format!("The {who} drinks water\nThe japanese owns the zebra");
    assert_verdicts(
        &puzzle("zebra", ""),
        false,
        &[(&drinks("norwegian"), "valid"), (&drinks("english"), "invalid")],
    );
    assert_verdicts(
        &puzzle("cryptarithm", ""),
        false,
        &[
            ("9567 + 1085 = 10652", "valid"),
            ("9 5 6 7 1 0 8 2", "valid"),
            ("9567 + 1085 = 10653", "Column 1 from the right adds up"),
            ("9567 + 1084 = 10652", "contradict each other"),
        ],
    );
    assert_verdicts(
        &puzzle("cryptarithm", ""),
        true,
        &[("9... + 1... = .", "valid"), ("8... + . = .", "invalid")],
    );
    assert_verdicts(
        &puzzle_with("langford", &[("n", "3")]),
        false,
        &[("3 1 2 1 3 2", "valid"), ("2 3 1", "valid"), ("1 2 3 1 2 3", "invalid")],
    );
    assert_verdicts(
        &puzzle(UNSORTED, ""),
        false,
        &[("pair 2 5", "valid"), ("5 2", "valid"), ("pair 2 4", "invalid")],
    );
    let owns = |who: &str| format!("The {who} owns the zebra");
    assert_verdicts(
        &puzzle("zebra", ""),
        true,
        &[(&owns("japanese"), "valid"), (&owns("english"), "invalid"), ("", "valid")],
    );
    let total = puzzle("find a[2]: 1..3\noutput { print \"sum\", sum(a) }", "");
    assert_verdicts(&total, false, &[("sum 6", "valid"), ("sum 4", "fits several solutions")]);
}

#[test]
fn labels_stand_for_values_that_are_equal() {
    let galaxies = puzzle("galaxies", "2 2\n1 .\n1 .");
    assert_verdicts(
        &galaxies,
        false,
        &[("b b\na a", "valid"), ("1 2\n1 2", "invalid"), ("1 1\n1 1", "invalid")],
    );
    assert_verdicts(&galaxies, true, &[("b .\n. a", "valid"), ("a .\n. a", "invalid")]);
}

#[test]
fn text_with_two_meanings_must_say_which_it_has() {
    let rules = puzzle("find a[2]: 1..3\nrule { a[0] < a[1] }\noutput { print reversed(a) }", "");
    assert_verdicts(
        &rules,
        false,
        &[
            ("2 1", "two ways"),
            ("1 2", "two ways"),
            ("plain\n2 1", "valid"),
            ("plain\n1 2", "invalid"),
            ("{\"a\": [1, 2]}", "valid"),
            ("2 2", "invalid"),
        ],
    );
}

#[test]
fn errors_point_at_their_tokens() {
    let masyu = puzzle("masyu", PEARLS);
    let reports = [
        verdict(&masyu, "se ew sw\nns - ns\nne - nw", false),
        verdict(&masyu, "se ew sw\nns o ns\n. . .", true),
        verdict(&masyu, "3 3\nse ew sw\nns - ns", false),
        verdict(&masyu, "+-+-+\n|   |\n+ +  +\n|   |\n+-+-+", false),
    ];
    insta::assert_snapshot!(reports.join("\n"));
}
