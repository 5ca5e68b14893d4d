//! webpbn XML, and `.non` files with colours.

use super::*;

const COLOURED: &str = "coloured-nonogram";
const KITE_NON: &str = "title \"Kite\"\ncolor g #008000\ncolor r #ff0000\nwidth 3\nheight 2\n\n\
                        rows\n1g,2r\n1r\n\ncolumns\n1g\n2r\n1r\n";
const KITE_COLOURS: &str =
    r#"<color name="green" char="g">008000</color><color name="red" char="%">ff0000</color>"#;
const KITE_CLUES: &str = r#"
    <clues type="rows"><line><count color="green">1</count><count> 2 </count></line><line><count>1</count></line></clues>
    <clues type="columns">
      <line><count color="green">1</count></line><line><count>2</count></line><line><count>1</count></line>
    </clues>"#;
const KITE: &str = "2; 3; g=#008000 r=#ff0000; 1g/2r/1r; 1g 2r/1r";

fn document(puzzles: &[&str]) -> String {
    let puzzles = puzzles.iter().map(|it| format!("<puzzle defaultcolor=\"red\">{it}</puzzle>\n"));
    format!(
        "<?xml version=\"1.0\"?>\n<!DOCTYPE pbn SYSTEM \"pbn-0.3.dtd\">\n<puzzleset>\n\
         <title>Cats & kites &copy;</title><!-- <puzzle> -->\n{}</puzzleset>\n",
        puzzles.collect::<String>()
    )
}

fn answer(text: &str) -> String {
    let rules = Rules::for_link(text).unwrap().unwrap();
    rules.read(text).unwrap().solve().unwrap().unwrap().to_plain().unwrap()
}

#[test]
fn every_form_of_one_puzzle_reads_alike() {
    let with_clues = document(&[&format!("{KITE_COLOURS}{KITE_CLUES}")]);
    let goal = "<solution type=\"saved\"><image>|???|</image></solution><solution><image>|g % %|\n|.%.|</image></solution>";
    let with_goal = document(&[&format!("{KITE_COLOURS}{goal}")]);
    check(COLOURED, &[KITE_NON, &KITE_NON.replace('\n', "\r\n"), &with_clues, &with_goal], KITE);
    assert_eq!(answer(&with_goal), "2 3\ng r r\n- r -\n");
}

#[test]
fn one_colour_is_a_plain_nonogram() {
    let xml = "<puzzle><solution><image>|X.|\n|XX|</image></solution></puzzle>";
    for text in [xml, "width 2\nheight 2\nrows\n1b\n2b\ncolumns\n2b\n1b\n"] {
        assert_eq!(answer(text), "2 2\nx -\nx x\n");
    }
    let empty_line = "<puzzle><clues type='rows'><line/></clues><clues type='columns'><line></line></clues></puzzle>";
    assert_eq!(answer(empty_line), "1 1\n-\n");
}

#[test]
fn a_run_with_no_letter_is_black_and_a_letter_needs_no_declaration() {
    assert_eq!(answer("width 2\nheight 1\nrows\n1,1x\ncolumns\n1\n1x\n"), "1 2\ny x\n");
}

#[test]
fn a_set_of_puzzles_is_a_batch() {
    let kite = format!("{KITE_COLOURS}{KITE_CLUES}");
    for text in [document(&[&kite, &kite]), [KITE_NON; 2].join("====\n"), KITE_NON.repeat(2)] {
        let rules = load(COLOURED);
        let batch = rules.batch("set", text.as_bytes(), &Input::new()).unwrap();
        assert_eq!(batch.map(summary).collect::<Vec<_>>(), [KITE; 2], "{text}");
        assert!(summary(rules.read(&text)).contains("several instances"));
    }
}

#[test]
fn a_non_file_is_written_only_if_it_is_the_same_puzzle() {
    let written = load(COLOURED).read(KITE_NON).unwrap().to_non().unwrap();
    assert_eq!(written, KITE_NON.replace("Kite", "Coloured Nonogram"));
    let write = |rules: &str, input| load(rules).read(input).unwrap().to_non();
    let plain = "title \"Nonogram\"\nwidth 2\nheight 1\n\nrows\n1\n\ncolumns\n1\n0\n";
    assert_eq!(write("nonogram", "1 2\n1\n0\n1").unwrap(), plain);
    assert!(write("nonogram", "1 2\n1\n0\n?").is_err());
    assert!(write("use nonogram\nrule { shaded[r1c1] }", "1 2\n1\n0\n1").is_err());
    assert!(write("sudoku", "1..............2").is_err());
}

#[test]
fn faults_are_named() {
    let kite = format!("{KITE_COLOURS}{KITE_CLUES}");
    let whole = document(&[&kite]);
    for (rules, text, words) in [
        ("nonogram", KITE_NON.into(), "the runs have 2 colours"),
        ("sudoku", whole.clone(), "cannot read XML"),
        (COLOURED, KITE_NON.replace("2r\n1r\n\n", "2R\n1r\n\n"), "this is no run"),
        (COLOURED, KITE_NON.replace("#008000", "#00800"), "this is no colour"),
        (COLOURED, whole.replace("defaultcolor", "type=\"triddler\" defaultcolor"), "`triddler`"),
        (COLOURED, whole.replace("\"green\">1", "\"teal\">1"), "`teal` is no colour"),
        (COLOURED, whole.replace("\"green\">1", "\"white\">1"), "`white` is no colour"),
        (COLOURED, whole.replace("> 2 <", ">two<"), "a count must be a length"),
        (COLOURED, whole.replace("<count>2</count>", "2"), "its own `<count>`"),
        (COLOURED, whole.replace("columns", "rows"), "needs one `<clues"),
        (COLOURED, whole.replace("</puzzleset>", ""), "never closed"),
        (COLOURED, whole.replace("</title>", "</note>"), "malformed"),
        (COLOURED, document(&[KITE_COLOURS]), "no clues and no goal"),
        (COLOURED, document(&[]), "no `<puzzle>`"),
        (COLOURED, format!("<puzzle>{}", "<a>".repeat(100_000)), "malformed"),
    ] {
        let said = summary(load(rules).read(&text));
        assert!(said.contains(words), "{said}, and not: {words}");
    }
}
