//! Variant Sudoku: typed marks, f-puzzles links, and exports from other Sudokus.

use insta::assert_snapshot;
use puz::report::Question;
use puz::{Input, Puzzle, Redundancy, Rules, Terminal};

use crate::common::{count, error, puzzle, try_puzzle};

const GENRE: &str = "variant-sudoku";
/// The example of the format's description: a 1 in the corner, and a cage of 7 beside it.
const PAYLOAD: &str = "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEgA1hDJkYGAMYk01QiB0xNYfCABKNAMIAmEKms2AzCBWlK1EAHYQwriA=";
const EVERY_KEY: &str = include_str!("every-key.json");

fn open(link: &str) -> Puzzle {
    Rules::for_link(link).unwrap().unwrap().read(link).unwrap()
}

/// An empty grid of 4 by 4, with further members.
fn object(members: &str) -> String {
    format!(r#"{{"size":4,"grid":[{}],{members}}}"#, ["[{},{},{},{}]"; 4].join(","))
}

/// The lines of a puzzle's plain text that follow its grid.
fn named_lines(puzzle: &Puzzle) -> String {
    let text = puzzle.to_input().unwrap();
    let lines = text.lines().skip_while(|line| !line.starts_with(char::is_lowercase));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn every_form_of_link_is_read() {
    let escaped = PAYLOAD.replace('=', "%3D");
    for link in [
        format!("https://f-puzzles.com/?load={PAYLOAD}"),
        format!("www.f-puzzles.com/?load={escaped}&solve=1"),
        format!("https://beta.sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{PAYLOAD}"),
        format!("sudokupad://puzzle/fpuzzles{}", PAYLOAD.trim_end_matches('=')),
        format!("{}\n{}\n", &PAYLOAD[..70], &PAYLOAD[70..]),
        format!("fpuzzles{PAYLOAD}"),
    ] {
        assert_eq!(open(&link).count().unwrap(), 24, "{link}");
    }
}

#[test]
fn no_cut_or_changed_payload_panics() {
    let rules = Rules::genre(GENRE).unwrap();
    for at in 5..PAYLOAD.len() - 2 {
        assert!(rules.read(&PAYLOAD[..at]).is_err());
        let _ = rules.read(&format!("{}/{}", &PAYLOAD[..at], &PAYLOAD[at + 1..]));
    }
}

#[test]
fn every_key_is_kept_through_each_format() {
    let puzzle = open(EVERY_KEY);
    let notes: Vec<_> = puzzle.notes().iter().map(ToString::to_string).collect();
    assert_snapshot!(format!("{}\n{}", notes.join("\n"), puzzle.to_input().unwrap()));
    let links = [puzzle.to_f_puzzles().unwrap(), puzzle.to_sudokupad().unwrap()];
    let links = links.iter().map(|export| export.link().to_owned());
    for text in links.chain([puzzle.to_input().unwrap(), puzzle.to_json()]) {
        assert_eq!(try_puzzle(GENRE, &text, &[]).unwrap().to_json(), puzzle.to_json(), "{text}");
    }
    assert!(puzzle.picture().unwrap().to_svg().contains("&lt;b&gt; &amp; #x"));
}

#[test]
fn bad_links_say_what_to_do() {
    let inputs = [
        "https://sudokupad.app/abc123xyz".into(),
        "https://tinyurl.com/2p8xyz".into(),
        format!("https://sudokupad.app/scl{}", &PAYLOAD[..20]),
        "https://example.github.io/penpa-edit/#m=solve&p=tVZ".into(),
        format!("https://f-puzzles.com/?load={}", &PAYLOAD[..40]),
        format!("{PAYLOAD}\nclone r1c1 r3c3"),
        object(r#""chaosarrow":[{"cell":"R1C1"}]"#),
        object(r#""negative":["diagonal"]"#),
        object(r#""odd":[{"cell":"R5C1"}]"#),
        object(r#""xv":[{"cells":["R1C1","R1C2"],"value":"L"}]"#),
        object(r#""arrow":[{"cells":["R1C1"],"lines":[["R1C2","R1C3"]]}]"#),
        object(r#""odd":[]"#).replacen("{}", r#"{"region":1}"#, 1),
    ];
    assert_snapshot!(inputs.map(|input| error(GENRE, &input)).join("\n"));
}

#[test]
fn bad_lines_are_pointed_at() {
    let lines = [
        "thermometr r1c1 r1c2",
        "cage r1c1 r1c2 = x",
        "cage r1c1 r1c2 = 3\ncage r1c1 r5c1",
        "white_dot r1c1 r3c3",
        "sandwich r1c1 = 3",
        "little_killer r0c1 = 3",
        "quadruple r1c1 r1c2 r2c1 r2c2 = 12",
        "anti_knight\nanti_knight false",
    ];
    let errors = lines.map(|line| error(GENRE, &format!("4 4\n{line}")));
    assert_snapshot!(format!("{}\n{}", errors.join("\n"), error(GENRE, "odd r1c1")));
}

#[test]
fn any_rules_with_a_list_of_marks_take_named_lines() {
    let rules = "board square\ngiven clues[board]: 1..3 | blank\ngiven twins[_]: span() = []\n\
                 given most: int = 3\nfind digit[board]: 1..most\n\
                 rule { givens_stay(digit, clues) }\nrule for pair in twins { palindrome(digit[pair]) }";
    let text = "1 4\n1 - - -\ntwins r1c2 r1c3\nmost 2\n";
    assert_eq!((count(rules, text), puzzle(rules, text).to_input().unwrap()), (4, text.into()));
}

#[test]
fn a_batch_has_links_objects_and_typed_puzzles() {
    let typed =
        "title Odd\n4 4\nodd r1c1\n4 4\nregions\n1 1 1 1\n2 2 2 2\n3 3 3 3\n4 4 4 4\n4 4\nodd r1c1";
    let text = format!("{PAYLOAD}\nsudokupad.app/abc\n{}\n{typed}", object(r#""odd":[]"#));
    let rules = Rules::genre(GENRE).unwrap();
    let batch = rules.batch("batch", text.as_bytes(), &Input::new()).unwrap();
    let counts: Vec<_> = batch.map(|puzzle| puzzle.ok().map(|it| it.count().unwrap())).collect();
    assert_eq!(counts, [Some(24), None, Some(288), Some(144), Some(576), Some(144)]);
}

#[test]
fn a_file_adds_marks_and_rules_to_a_link() {
    // Swapping 3 and 4, or the two digits left in the first box, maps the 24 solutions onto each other.
    let rules = "use variant-sudoku\ncage = [\"r1c2 = 3\"]\nrule \"The first box rises\" { digit[r2c1] < digit[r2c2] }";
    let own = puzzle(rules, PAYLOAD);
    assert_eq!(own.count().unwrap(), 24 / 2 / 2);
    let export = own.to_f_puzzles().unwrap();
    assert!(named_lines(&open(export.link())).starts_with("cage r1c2 r1c3 = 7\ncage r1c2 = 3\n"));
    assert!(export.notes()[0].ends_with("The first box rises"));
}

#[test]
fn marks_are_clues_and_a_title_is_none() {
    let text =
        "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\narrow r1c3 r1c2 r1c1\ntitle Full\ncolour r1c1 = red";
    let Redundancy::Unique(spare) = puzzle(GENRE, text).redundancy().unwrap() else { panic!() };
    assert_eq!(spare.clue_count(), 17);
    assert!(spare.each().contains(&"arrow r1c3 r1c2 r1c1".to_owned()));
    let why = puzzle(GENRE, "4 4\ncage r2c1 r2c2 = 9").contradiction().unwrap().unwrap();
    assert_eq!(why.rules()[0].label, "The cage at r2c1 adds up to 9");
}

#[test]
fn several_says_where_other_rules_may_be() {
    let report = |members| open(&object(members)).ask(&Question::Unique).next().unwrap().unwrap();
    let doubtful = report(r#""ruleset":"Corners are even.""#);
    let sentence = doubtful.aside().unwrap();
    assert!(sentence.contains("rules text") && doubtful.to_json().contains(&sentence));
    assert!(doubtful.to_text(Terminal::new()).unwrap().contains("rules text"));
    assert!(report(r#""circle":[{"cells":["R1C1"]}]"#).aside().unwrap().contains("drawings"));
    assert_eq!(report(r#""title":"Plain""#).aside(), None);
}

#[test]
fn other_sudokus_are_written_with_keys_alone() {
    for genre in
        ["sudoku", "killer-sudoku", "jigsaw-sudoku", "even-odd-sudoku", "consecutive", GENRE]
    {
        let own = puzzle(genre, "");
        let export = own.to_f_puzzles().unwrap();
        let again = open(export.link());
        assert!(export.notes().is_empty() && again.caveat().is_none(), "{genre}");
        let digits = |it: &Puzzle| {
            it.solutions().map(|it| it.unwrap().get("digit")).take(2).collect::<Vec<_>>()
        };
        assert_eq!(digits(&again), digits(&own), "{genre}");
    }
}

#[test]
fn words_get_their_keys_and_other_rules_go_as_words_and_drawings() {
    let rules = r#"
        use sudoku
        let tube: Thermometer = [r1c1, r2c1, r2c2]
        let slow: Thermometer = [r4c4, r3c3]
        let odd_one: pen("tube", "red") = [r3c1, r3c2]
        rule { thermometer(digit[tube]) and slow_thermometer(digit[slow]) }
        rule { sandwich(rows(digit)[3]) == 0 }
        rule { distinct_diagonals(digit) or digit[r1c4] == 2 }
        rule "The red line has a product of 4" { product(digit[odd_one]) == 4 }"#;
    let export = puzzle(rules, "4 4\n- - - -\n- - - -\n- - - -\n- - - -").to_f_puzzles().unwrap();
    assert_snapshot!(format!(
        "{}\n\n{}",
        export.notes().join("\n"),
        named_lines(&open(export.link()))
    ));
}

#[test]
fn a_link_never_has_a_rule_that_the_puzzle_lacks() {
    let rules = "use variant-sudoku\ndrop rule \"{c} is odd\"";
    let export = puzzle(rules, "4 4\nodd r1c1").to_f_puzzles().unwrap();
    assert_eq!(open(export.link()).count().unwrap(), 288);
    let free = puzzle("use variant-sudoku\ndrop rule latin_square", "4 4\nodd r1c1");
    assert!(free.to_f_puzzles().unwrap_err().to_string().contains("repeats no digit"));
    assert!(puzzle("nurikabe", "").to_f_puzzles().is_err());
}
