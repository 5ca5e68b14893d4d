//! Links at work on real rules. The URLs are worked out by hand from the format.

use proptest::prelude::*;

use crate::compile::Program;
use crate::diagnostic::{Diagnostic, Kind, Result, Source};
use crate::input::Reader;
use crate::input::tests::program;

const SIZES: &str = "given height, width: 1..\n";
const NUMBERS: &str = "given clues[height, width]: 1.. | \"?\" | blank\ngiven all: bool = false
puzzlink \"test\", \"other\" {\n  number(clues)\n  flag(\"f\", all)\n  flag(\"b\")\n  refuse(\"no pools\", flag: \"p\")\n  refuse(\"holes\")\n}";
const ROOMS: &str = "given clues[height, width]: 0.. | blank\ngiven rooms[clues]: 1..\npuzzlink \"test\" {\n  borders(rooms, old: \"d\")\n  region_numbers(clues)\n}";
const TREES: &str = "given above[width], beside[height]: 0.. | blank\ngiven forest[height, width]: \"x\" | blank\npuzzlink \"test\" {\n  two_sides(above, beside)\n  marks(forest)\n}";

/// The input text and the link that a puzzle, in either form, is written as.
fn convert(rules: &str, puzzle: &str) -> Result<(String, Result<String>, Vec<Diagnostic>)> {
    let program = program(&format!("{SIZES}{rules}"));
    let reader = Reader::new(&program, &[])?;
    let instance = reader.read(&Source::new("input", puzzle))?;
    Ok((reader.write(&instance.givens)?, reader.write_link(&instance.givens), instance.notes))
}

#[test]
fn each_codec_reads_and_writes_its_givens() {
    for (rules, link, text) in [
        (NUMBERS, "3/2/g-11h.5", "2 3\n- 17 -\n- ? 5\n"),
        (NUMBERS, "f/2/1/g./", "1 2\n- ?\n"),
        (ROOMS, "2/2/8o2g0", "2 2\n2 -\n- 0\n1 1\n2 3\n"),
        (TREES, "3/1/1g01i1", "1 3\n1 - 0\n1\n- x -\n"),
        (
            "given c[height + 1, width + 1]: 0..4 | \"x\" | blank\npuzzlink \"test\" { small(c, hidden: \"x\") }",
            "1/1/6.a",
            "1 1\n1 -\nx 0\n",
        ),
        (
            "given c[height, width]: \"o\" | \"b\" | blank\npuzzlink \"test\" { circles(c, white: \"o\") }",
            "2/2/bi",
            "2 2\no -\nb b\n",
        ),
        (
            "given c[height, width]: 0..3 | blank\npuzzlink \"test\" { dots(c) }",
            "2/2/gce",
            "2 2\n1 -\n- 0\n",
        ),
        (
            "given c[height, width]: \"{n: 0..}{to: Direction}\" | \"?\" | blank\npuzzlink \"test\" { arrows(c) }",
            "3/1/32a0./",
            "1 3\n2w - ?\n",
        ),
        (
            "given c[height, width]: 0 | \"{d: 1.. | blank},{a: 1.. | blank}\" | blank\npuzzlink \"test\" { sums(c) }",
            "2/2/l-Ak34h",
            "3 3\n- 3, 4,\n,17 0 0\n- ,20 0\n",
        ),
        (
            "given columns[width], rows[height]: line(1..)\npuzzlink \"test\" { stacks(columns, rows) }",
            "1/4/1211g1",
            "4 1\n2 1\n1\n1\n0\n1\n",
        ),
        (
            "given k: int\ngiven n: int\ngiven r[height, width]: 1..\npuzzlink \"test\" {\n count(k)\n borders(r)\n let n = width\n}",
            "2/1/12/g",
            "1 2 12 2\n1 2\n",
        ),
    ] {
        let link = format!("https://puzz.link/p?test/{link}");
        let (written, again, _) =
            convert(rules, &link).unwrap_or_else(|error| panic!("{}", error.shown()));
        assert_eq!((&written[..], again.unwrap()), (text, link));
    }
}

#[test]
fn a_link_may_be_dressed_in_many_ways() {
    for link in
        ["http://pzv.jp/p.html?type=editor&other_edit/b/2/1/1", "puzz.link/p?test/2/1/\n1z0/\n"]
    {
        assert_eq!(convert(NUMBERS, link).unwrap().0, "1 2\n1 -\n");
    }
    assert_eq!(
        convert(ROOMS, "https://puzz.link/p?test/d/2/2/aaba").unwrap().0,
        "2 2\n- -\n- -\n1 1\n2 1\n"
    );
}

#[test]
fn nothing_is_dropped_in_silence() {
    let links = [
        "test/p/1/1/1",
        "test/z/1/1/1",
        "test/1/1/1g",
        "test/2/1/10",
        "test/2/1/1-1",
        "test/v:knights/1/1/1",
        "test/1/",
        "test/2000/1/",
        "else/1/1/1",
        "pzprv3/test",
    ];
    let cases = links.map(|link| (NUMBERS, format!("https://puzz.link/p?{link}")));
    let others = [
        (ROOMS, "https://puzz.link/p?test/2/2/g0"),
        (ROOMS, "1 3\n- - -\n1 2 1"),
        (ROOMS, "1 2\n1 2\n1 1"),
        (NUMBERS, "1 1\n9999999"),
    ];
    let reports = cases
        .into_iter()
        .chain(others.map(|(rules, text)| (rules, text.to_owned())))
        .map(|(rules, puzzle)| match convert(rules, &puzzle) {
            Err(error) | Ok((_, Err(error), _)) => error.shown(),
            Ok((.., notes)) => notes[0].shown(),
        });
    insta::assert_snapshot!(reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_bad_declaration_is_pointed_at() {
    let lines = [
        "numbr(clues)",
        "number(clue)",
        "number(height)",
        "two_sides(clues)",
        "number(clues, white: \"w\")",
        "region_numbers(clues)",
        "flag(\"fg\")",
        "refuse()",
        "clues",
    ];
    let reports = lines.map(|line| {
        let rules =
            format!("{SIZES}given clues[height, width]: int\npuzzlink \"test\" {{ {line} }}");
        Program::load(Source::new("rules.puz", rules), &|_, _| Err(String::new()))
            .unwrap_err()
            .shown()
    });
    insta::assert_snapshot!(reports.join("\n"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn no_body_makes_a_codec_panic(body in "[0-9a-zA-Z.+=@%*$/é-]{0,12}", height in 1..4, width in 1..4) {
        let grid = "given c[height, width]: int | text | blank\npuzzlink \"test\" ";
        for codec in ["number", "small", "base36", "circles", "marks", "arrows", "dots", "sums", "borders"] {
            let link = format!("https://puzz.link/p?test/{width}/{height}/{body}");
            if let Err(error) = convert(&format!("{grid}{{ {codec}(c) }}"), &link) {
                prop_assert_eq!(error.kind, Kind::Input, "{}", error.shown());
            }
        }
    }

    #[test]
    fn a_puzzle_survives_the_round_trip(height in 1..9_usize, width in 1..9_usize, picks in prop::collection::vec(0..400_usize, 80)) {
        let tokens = |count: usize, skip: usize, token: &dyn Fn(usize) -> String| picks[skip..][..count].iter().map(|&pick| token(pick)).collect::<Vec<_>>();
        let rows = |tokens: Vec<String>| tokens.chunks(width).map(|row| row.join(" ") + "\n").collect::<String>();
        let number = |pick: usize| if pick.is_multiple_of(3) { (1 + pick * pick % 9000).to_string() } else { "-".to_owned() };
        let grid = rows(tokens(height * width, 0, &number));
        let trees = rows(tokens(height * width, 0, &|pick| if pick < 40 { "x" } else { "-" }.to_owned()));
        let totals = [tokens(width, 64, &number).join(" "), tokens(height, 72, &number).join(" ")].join("\n");
        for (rules, text) in [(NUMBERS, format!("{height} {width}\n{grid}")), (TREES, format!("{height} {width}\n{totals}\n{trees}"))] {
            let link = convert(rules, &text).unwrap().1.unwrap();
            prop_assert_eq!(convert(rules, &link).unwrap().0, text);
        }
    }
}
