//! Links at work on real rules. The URLs are worked out by hand from the format.

use proptest::prelude::*;

use super::Site;
use crate::compile::Program;
use crate::diagnostic::{Diagnostic, Kind, Result, Source};
use crate::formats::codec::statement::Dialect;
use crate::formats::codec::words::WORDS;
use crate::formats::tests::program;
use crate::formats::{Reader, to_json};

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
    Ok((
        reader.write(&instance.givens)?,
        reader.write_link(&instance.givens, instance.variant.as_deref()),
        instance.notes,
    ))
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

/// The givens after `height` and `width`, as JSON, and the link that they are written as.
fn both_ways(givens: &str, lines: &str, query: &str) -> Result<(String, String)> {
    let program = program(&format!("{SIZES}{givens}\npuzzlink \"test\" {{\n{lines}\n}}"));
    let reader = Reader::new(&program, &[])?;
    let read = reader.read(&Source::new("input", format!("https://puzz.link/p?test/{query}")))?;
    let values: Vec<_> =
        read.givens[2..].iter().map(|given| to_json(&given.value).to_string()).collect();
    let link = reader.write_link(&read.givens, None)?;
    Ok((
        values.join(" ").replace('"', "'").replace("null", "_"),
        link.split_once("test/").unwrap().1.to_owned(),
    ))
}

#[test]
fn the_library_holds_the_codecs_of_further_genres() {
    const GRID: &str = "given c[height, width]: int | text | blank";
    const ROOMS: &str =
        "given c[height, width]: int | text | blank\ngiven r[height, width]: int | blank";
    const SIDES: &str = "given a[width], b[height]: int | blank";
    let compass = "given c[height, width]: \"{up: 0.. | blank},{down: 0.. | blank},{left: 0.. | blank},{right: 0.. | blank}\" | \"x\" | blank";
    let tiles = format!("{ROOMS}\n{SIDES}");
    let poles = format!("{SIDES}\ngiven c[width], d[height]: int | blank");
    let balance = "let circle = packed(blank | 1.., \"w\" | \"b\")\nfield(c, skips() | compound(\"{n}{colour}\", hex(circle)))";
    for (givens, lines, query, values) in [
        // 367 is 360 + 1·6 + 1, 362 has a hidden first number, and 423 is 396 + 1·16 + 2·4 + 3.
        (GRID, "tapa(c)", "4/2/0.9ha7a2br", "[[0,'?','1,1,1,1',_],[_,'1,1','?,2','1,2,3']]"),
        (GRID, "tapa(c, separator: \"\")", "2/1/d6a9", "[['111?',13]]"),
        (
            "given c[height, width]: line(int)",
            "tapa(c, separator: blank, none: [])",
            "3/1/a9g4",
            "[[[1,3],[],[4]]]",
        ),
        (compass, "compass(c)", "2/2/1.-100g_..../", "[['1,,16,0',_],['x',',,,']]"),
        (
            ROOMS,
            "borders(r)\nmakaro(c)",
            "3/2/uc0cg-10ga",
            "[[1,'s',_],[11,_,'x']] [[1,_,2],[1,3,_]]",
        ),
        (GRID, "pillars(c)", "3/2/0584", "[[0,'?',_],[_,_,4]]"),
        (GRID, "gaps(c)", "3/2/102", "[[_,'x','x'],[_,_,'x']]"),
        (GRID, "digits(c)", "3/2/9c.0", "[[9,_,_],[_,'?',0]]"),
        (GRID, "digits(c, 0..6 | \"x\")", "2/1/37", "[[3,'x']]"),
        (GRID, "sashigane(c)", "3/2/5.lj-12", "[[5,'o',_],[_,'e',18]]"),
        (GRID, "maze(c)", "3/2/13642", "[['s','o',_],[_,'t','g']]"),
        (GRID, balance, "3/1/17-20", "[['b','3b','16w']]"),
        (
            &tiles,
            "borders(r)\ntilepaint(c, a, b)",
            "3/1/og-.10g1.-112",
            "[[_,',16',_]] [[1,_,2]] [1,_,17] [2]",
        ),
        (SIDES, "box(a, b)", "2/1/v-100", "[31,32] [0]"),
        (
            &poles,
            "outside([interleaved(columns(a), columns(c)), interleaved(rows(b), rows(d))])",
            "2/1/12h34",
            "[1,_] [3] [2,_] [4]",
        ),
        (
            ROOMS,
            "borders(r)\nnumber(c)\noptional(holes(r, hole: blank))",
            "3/1/o1h8",
            "[[1,_,_]] [[1,_,2]]",
        ),
        (
            ROOMS,
            "borders(r)\nnumber(c)\noptional(holes(r, hole: blank))",
            "3/1/01h",
            "[[1,_,_]] [[1,1,1]]",
        ),
        (GRID, "holes(c)\nnumber(c)", "3/1/gh7", "[['x',_,7]]"),
        (GRID, "bits(c, one: blank, zero: \"o\")", "3/1/k", "[[_,'o',_]]"),
        (
            &tiles,
            "borders(r)\nseparator(\"/\")\ntwo_sides(a, b)\nlet c = blank",
            "2/1/g/1g2",
            "[[_,_]] [[1,2]] [1,_] [2]",
        ),
        (
            "let board[height, width] = 0\ngiven e[links(board)]: text | blank",
            "edge_circles(e)\nsize(height, width)",
            "2/2/9i",
            "{'r1c1-r1c2':'w','r1c1-r2c1':_,'r1c2-r2c2':'b','r2c1-r2c2':_}",
        ),
        (
            "given e[height, width - 1], f[height - 1, width]: text | blank",
            "edge_circles(e, f)",
            "2/2/9i",
            "[['w'],[_]] [[_,'b']]",
        ),
        (
            "given p[2 * height - 1, 2 * width - 1]: text | blank",
            "lattice_dots(p)\nsize(height, width)",
            "2/1/0f",
            "[['w','b',_]]",
        ),
        (
            "given c[height, width]: text | blank\ngiven s[_]: text",
            "optional(circles(c))\npieces(s)",
            "1/1/9/2/22s/31s",
            "[['w']] ['##/#.','###']",
        ),
        (
            "given c[height, width]: text | blank\ngiven s[_]: text",
            "optional(circles(c))\npieces(s)",
            "1/1/0//t",
            "[[_]] ['####','###/#..','##/##','.##/##.','###/.#.']",
        ),
    ] {
        let found =
            both_ways(givens, lines, query).unwrap_or_else(|error| panic!("{}", error.shown()));
        assert_eq!(found, (values.to_owned(), query.to_owned()), "{lines}");
    }
    // A black cell parts regions, walls or not.
    let (values, _) = both_ways(ROOMS, "borders(r)\nmakaro(c)", "3/1/0gag").unwrap();
    assert_eq!(values, "[[_,'x',_]] [[1,_,2]]");
    // After 36 blanks with no mark come 2 more, a mark, and a blank that is left out.
    let (cells, again) = both_ways(GRID, "gaps(c)", "40/1/.2").unwrap();
    assert_eq!((cells, &again[..]), (format!("[[{}'x',_]]", "_,".repeat(38)), "40/1/.2"));
}

#[test]
fn wide_numbers_count_from_their_signs() {
    let query = "7/1/-21+100=001@002*0003$00004a";
    let (cells, again) = both_ways("given c[height, width]: int", "number(c)", query).unwrap();
    assert_eq!((&cells[..], &again[..]), ("[[33,256,4097,8194,12243,77780,10]]", query));
}

#[test]
fn the_manual_names_every_word_and_codec() {
    let manual = include_str!("../../../docs/links.md");
    let library = include_str!("../../../puzzles/lib/formats/puzzlink.puz");
    let codecs = &library[library.find("# Numbers in cells").unwrap()..];
    let codecs = crate::compile::codecs(Site.library())
        .map(|each| each.name)
        .filter(|name| codecs.contains(&format!("def {name}(")));
    for name in codecs.chain(WORDS.iter().map(|word| word.0)).chain(Site.names()) {
        assert!(manual.contains(&format!("`{name}(")), "{name}");
    }
}

#[test]
fn a_link_may_be_dressed_in_many_ways() {
    for link in
        ["http://pzv.jp/p.html?type=editor&other_edit/b/2/1/1g", "puzz.link/p?test/2/1/\n1z0/\n"]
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
        "field(clues, code(\"z\", 0..9, base: 16))",
        "field(clues, compound(\"{a}{b}\", a: decimal()))",
        "let heigth = 3",
    ];
    let reports = lines.map(|line| {
        let rules =
            format!("{SIZES}given clues[height, width]: int\npuzzlink \"test\" {{ {line} }}");
        Program::load(Source::new("rules.puz", rules), &|_, _| Err(String::new()))
            .and_then(crate::formats::schema::Readable::new)
            .unwrap_err()
            .shown()
    });
    insta::assert_snapshot!(reports.join("\n"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn no_body_makes_a_codec_panic(body in "[0-9a-zA-Z.+=@%*$/é_&#-]{0,12}", height in 1..4, width in 1..4) {
        let grid = "given c[height, width]: int | text | blank\npuzzlink \"test\" ";
        for codec in ["number", "small", "base36", "circles", "marks", "arrows", "dots", "sums", "borders", "tapa", "compass", "makaro", "pillars", "gaps", "digits", "sashigane", "holes"] {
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
        let number = |pick: usize| if pick.is_multiple_of(3) { (1 + pick * pick % 255).to_string() } else { "-".to_owned() };
        let grid = rows(tokens(height * width, 0, &number));
        let trees = rows(tokens(height * width, 0, &|pick| if pick < 40 { "x" } else { "-" }.to_owned()));
        let totals = [tokens(width, 64, &number).join(" "), tokens(height, 72, &number).join(" ")].join("\n");
        for (rules, text) in [(NUMBERS, format!("{height} {width}\n{grid}")), (TREES, format!("{height} {width}\n{totals}\n{trees}"))] {
            let link = convert(rules, &text).unwrap().1.unwrap();
            prop_assert_eq!(convert(rules, &link).unwrap().0, text);
        }
    }
}
