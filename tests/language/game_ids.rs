//! The game IDs of Simon Tatham's collection. Each ID here was spelt out from the format, and not by `puz`.

use puz::{Error, Input, Puzzle, Rules, Terminal};

use crate::common::{count, puzzle, try_puzzle};

/// An ID; then its genre, input and settings. `;` is a line break.
type Case = (&'static str, &'static str, &'static str, &'static [(&'static str, &'static str)]);

const CASES: &[Case] = &[
    ("solo:2x2:1_2e3g4", "sudoku", "1 2 . .;. . . 3;. . . .;. . . 4", &[]),
    ("solo:2x2x:o4", "solo", "....;....;....;...4", &[("with_diagonals", "true")]),
    ("solo:3x2:zi6", "solo", "......;......;......;......;......;.....6", &[("box_rows", "3")]),
    ("solo:3j:2h,a_d__a_", "jigsaw-sudoku", "3 3;2 . .;. . .;. . .;1 1 2;1 2 2;3 3 3", &[]),
    (
        "solo:2x2k:p,abh_a_a_a__,10a10e10c10c",
        "killer-sudoku",
        "4 4;10 . 10 .;. . . .;10 . . .;10 . . .;1 1 2 2;1 1 2 2;3 3 3 3;4 4 4 4",
        &[],
    ),
    ("keen:3:a_5ab_,s1d3a3m6a2", "kenken", "3 3;1- . 3/;3+ 6* .;. . 2;1 1 2;3 4 2;3 4 5", &[]),
    (
        "towers:3:3//////2/////1,d3d",
        "skyscrapers",
        "3 3 3;3 . .;. . .;2 . .;. . 1;...;.3.;...",
        &[],
    ),
    ("unequal:2:0RD,0,1,0UL,", "futoshiki", "2 2;. .;1 .;>;v ^;<", &[]),
    ("unequal:2a:0R,0DL,0,2U,", "futoshiki", "2 2;. .;. 2;=;. =;.", &[("adjacent", "true")]),
    ("loopy:3x2t0:30c2", "slitherlink", "2 3;3 0 -;- - 2", &[]),
    ("lightup:3x2:aB2b0", "akari", "2 3;- x 2;- - 0", &[]),
    ("bridges:3x1m2:2a2", "hashi", "1 3;2 - 2", &[]),
    ("bridges:3x1m4L:Aa4", "hashi", "1 3;10 - 4", &[("most_bridges", "4"), ("no_cycles", "true")]),
    ("pearl:3x2:BWd", "masyu", "2 3;b w -;- - -", &[]),
    ("range:3x2:12_3c4", "kuromasu", "2 3;12 3 -;- - 4", &[]),
    ("slant:2x1:1c20", "slant", "1 2;1 - -;- 2 0", &[]),
    ("filling:3x2:31c2", "fillomino", "2 3;3 1 -;- - 2", &[("largest", "9")]),
    ("rect:3x2:a4_2c", "shikaku", "2 3;- 4 2;- - -", &[]),
    ("mosaic:3x2:04c9", "mosaic", "2 3;0 4 -;- - 9", &[]),
    ("palisade:3x2n2:a3", "palisade", "2 3 2;- 3 -;- - -", &[]),
    ("pattern:3x2:2//1/1.1/1", "nonogram", "2 3;2;0;1;1 1;1", &[]),
    ("pattern:2x2:1/1/1/1,Abb", "nonogram", "2 2;1;1;1;1", &[("revealed", "x -\no -")]),
    ("pattern:2x2:1/1/1/1,D", "nonogram", "2 2;1;1;1;1", &[("revealed", "- -\n- x")]),
    ("singles:3x1:9aA", "hitori", "1 3;9 10 36", &[]),
    ("tents:3x2:_ca,0,1,1,1,1", "tents", "2 3;0 1 1;1 1;x - -;- x -", &[]),
    ("galaxies:3x2:bh", "galaxies", "2 3;1 . 2;. . .", &[]),
    ("dominosa:1:001011", "dominosa", "2 3;0 0 1;0 1 1", &[]),
    ("magnets:3x1:1..,1,.1.,.,LR*", "magnets", "1 3;1 - -;- 1 -;1;-;1 1 -", &[]),
    ("unruly:2x2u:aBb", "binairo", "2 2;1 .;2 .", &[("distinct_lines", "true")]),
    ("tracks:2x2:Cb6,S2,0,S1,1", "train-tracks", "2 2;w1 s1;2 0;1 1;sw -;- nw", &[]),
    ("signpost:2x2:1cfc4a", "signpost", "2 2;e sw;e n;1 .;. 4", &[]),
    ("undead:2x2:1,0,1,LaVR,1,2,3,4,5,6,7,8", "undead", "2 2 1 0 1;1 2;6 5;8 7;3 4;\\ -;V /", &[]),
];

fn open(id: &str) -> Result<Puzzle, Error> {
    Rules::for_link(id)?.unwrap().read(id)
}

fn report<T: std::fmt::Debug>(what: &str, result: Result<T, Error>) -> String {
    format!("--- {what}\n{}", result.unwrap_err().report(Terminal::new()))
}

#[test]
fn each_game_is_read_and_written() {
    for &(id, genre, input, settings) in CASES {
        let typed = try_puzzle(genre, &input.replace(';', "\n"), settings).unwrap();
        assert_eq!(open(id).unwrap().to_json(), typed.to_json(), "{id}");
        assert_eq!(typed.to_game_id().unwrap(), id);
    }
}

#[test]
fn other_spellings_are_the_same_puzzle() {
    let site = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js";
    for (other, usual) in [
        (&*format!("{site}/rect.html#3x2:a4_2c"), "rect:3x2:a4_2c"),
        (&format!("{site}/pattern.html#2x1%3A1%2F%2F1\n"), "pattern:2x1:1//1"),
        ("sgt-Solo:2md2da:1_2e\n  3g4", "solo:2x2:1_2e3g4"),
        ("solo:2x2kxr2dk:p,abh_a_a_a__,10a10e10c10c", "solo:2x2xk:p,abh_a_a_a__,10a10e10c10c"),
        ("solo:1x3j:2h,a_d__a_", "solo:3j:2h,a_d__a_"),
        ("unequal:2dx:b1,0LU", "unequal:2:0,0,1,0UL,"),
        ("loopy:2de:3c", "loopy:2x2t0:3c"),
        ("bridges:3x1i30e10d0:2a2", "bridges:3x1m2:2a2"),
        ("rect:3x2e0.5:a4_2c", "rect:3x2:a4_2c"),
        ("filling:2x1:02", "filling:2x1:a2"),
        ("palisade:3x2:", "palisade:3x2n3:"),
        ("galaxies:3x2:Bh", "galaxies:3x2:bh"),
        ("dominosa:1:00[1]011", "dominosa:1:001011"),
    ] {
        assert_eq!(open(other).unwrap().to_game_id().unwrap(), usual);
    }
}

#[test]
fn long_runs_take_several_letters() {
    let row = |mark: &str| format!("1 53\n{} {mark}", ["-"; 52].join(" "));
    assert_eq!(puzzle("masyu", &row("w")).to_game_id().unwrap(), "pearl:53x1:zzW");
    assert_eq!(puzzle("galaxies", &row("0")).to_game_id().unwrap(), "galaxies:53x1:zzzze");
    let large = open(&format!("solo:6x6:{}u36", "z".repeat(49))).unwrap().to_plain().unwrap();
    assert!(large.starts_with("36 36\n") && large.ends_with(" 36\n"));
}

#[test]
fn parameters_change_the_rules() {
    for (id, solutions) in [
        // There are 288 Sudokus of 4 by 4, of which 48 have distinct diagonals.
        ("solo:2x2:p", 288),
        ("solo:2x2x:p", 48),
        // Four islands in a square: single bridges all round, or two pairs that are not joined.
        ("bridges:3x3m2:2a2c2a2", 1),
        ("bridges:3x3m2L:2a2c2a2", 0),
        ("bridges:3x1m2:3a3", 0),
        ("bridges:3x1m3:3a3", 1),
        // There are 90 balanced grids of 4 by 4, of which 72 have no two lines alike.
        ("unruly:4x4:q", 90),
        ("unruly:4x4u:q", 72),
        ("pattern:2x2:1/1/1/1", 2),
        ("pattern:2x2:1/1/1/1,D", 1),
    ] {
        assert_eq!(open(id).unwrap().count().unwrap(), solutions, "{id}");
    }
    // A row of 10 is cut into blocks of which no two in succession are equal, but not left whole.
    assert_eq!(count("fillomino", "1 10\n- - - - - - - - - -"), 124);
    assert_eq!(count("fillomino", "10x1:j"), 123);
}

#[test]
fn a_batch_has_an_id_on_each_line() {
    let text = "2x2:p\n# harder\nsolo:2x2x:p\n2x2:q\nno puzzle\nsolo:2x2:1o\n\n2:1_2n\n";
    let rules = Rules::genre("solo").unwrap();
    let batch = rules.batch("ids", text.as_bytes(), &Input::new()).unwrap();
    let counts: Vec<_> = batch.map(|puzzle| puzzle?.count()).map(Result::ok).collect();
    assert_eq!(counts, [Some(288), Some(48), None, Some(72), Some(24)]);
}

#[test]
fn text_that_only_looks_like_an_id_is_still_text() {
    assert_eq!(count("sudoku", "17:1..............."), 72);
    assert_eq!(count("given time: text\nfind x: 1..len(time)", "12:30"), 5);
}

#[test]
fn no_damage_to_an_id_causes_a_panic() {
    for (id, ..) in CASES {
        let rules = Rules::for_link(id).unwrap().unwrap();
        for at in id.find(':').unwrap() + 1..id.len() {
            for damage in ["", "z", "0", "99999999999999999999", "_", ",", "é"] {
                let damaged = format!("{}{damage}{}", &id[..at], &id[at + 1..]);
                if let Err(error) = rules.read(&damaged) {
                    assert_ne!(error.kind(), puz::ErrorKind::Internal, "{damaged}");
                    error.report(Terminal::new());
                }
            }
        }
    }
}

#[test]
fn a_bad_id_is_pointed_at() {
    let ids = [
        "solo:3x3#12345",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html",
        "2x2:p",
        "sollo:2x2:p",
        "solo:2x2:o",
        "solo:2x2:",
        "solo:2x2:q",
        "solo:2x2:p1",
        "solo:2x2:g!h",
        "solo:2x2:5o",
        "solo:2x2:0o",
        "solo:2x2k:p",
        "solo:2x2:p\nsolo:2x2:p",
        "solo:6j:zj,y",
        "solo:1x4:p",
        "solo:99x99:a",
        "keen:3x3:_13,a1",
        "keen:3:_999999999,a1",
        "loopy:7x7t1:a",
        "bridges:3x1m5:2a2",
        "pearl:0x3:",
        "towers:2:1/2/1",
        "unequal:2:0U,0,0,0,",
        "unequal:2:0R,0L,0,0,",
        "unequal:2a:0R,0,0,0,",
        "magnets:2x1:..,.,..,.,LL",
        "tracks:2x2:d,S2,S0,S1,1",
        "galaxies:2x2:aa",
    ];
    let of_others = [
        ("sudoku", "2x2x:p"),
        ("sudoku", "3x2:zj"),
        ("sudoku", "keen:1:_,a1"),
        ("five-cells", "4x4n4:"),
        ("nurikabe", "2x2:d"),
    ];
    let reports = ids.iter().map(|id| report(id, open(id))).chain(
        of_others.map(|(genre, id)| report(&format!("{genre} {id}"), try_puzzle(genre, id, &[]))),
    );
    insta::assert_snapshot!(reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_puzzle_that_an_id_cannot_hold_is_refused() {
    let cases: [(&str, &str, &[_]); 12] = [
        ("nurikabe", "1 1;1", &[]),
        ("use sudoku\nrule { digit[r1c1] < 3 }", "....;....;....;....", &[]),
        ("slitherlink", "1 1;-", &[("every_corner", "true")]),
        ("skyscrapers", "2 2 1;. .;. .;. .;. .;. .;. .", &[]),
        ("fillomino", "1 2;2 -", &[]),
        ("shikaku", "1 2;? -", &[]),
        ("kenken", "2 2;. 3+;3 .;a a;b b", &[]),
        ("killer-sudoku", "4 4;3...;....;....;....;a a . .;. . . .;. . . .;. . . .", &[]),
        ("solo", "...;...;...", &[]),
        ("palisade", "1 3 2;x - -", &[]),
        ("train-tracks", "2 2;n1 s1;2 0;1 1;- -;- -", &[]),
        ("signpost", "1 2;e *;1 .", &[]),
    ];
    let reports = cases.map(|(rules, input, settings)| {
        let puzzle = try_puzzle(rules, &input.replace(';', "\n"), settings).unwrap();
        report(&format!("{rules}: {input}"), puzzle.to_game_id())
    });
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn rules_of_ones_own_can_state_their_ids() {
    let rules = |lines: &str| {
        format!(
            "board square\ngiven clues[board]: clue(1..)\ngiven top: 1.. = 2\nfind x[board]: 1..top\n\
             rule {{ givens_stay(x, clues) }}\nformat tatham \"own\" {{\n{lines}\n}}"
        )
    };
    let own = rules("parameter(\"k\", top)\nnumber_runs(clues)");
    assert_eq!(count(&own, "own:3x1k4:1b"), 16);
    assert_eq!(puzzle(&own, "1 2\n- 2").to_game_id().unwrap(), "own:2x1k2:a2");
    let misspelt = Rules::from_text(&rules("paramter(\"k\", top)")).unwrap_err();
    assert!(misspelt.report(Terminal::new()).contains("did you mean `parameter`?"));
}
