//! Links of the built-in genres mean what they mean on puzz.link, and exports are the same puzzle.

use puz::{Answer, Error, Input, Puzzle, Rules};

use crate::common::{count, puzzle, try_puzzle};

fn url(query: &str) -> String {
    format!("https://puzz.link/p?{query}")
}

fn open(query: &str) -> Result<Puzzle, Error> {
    Rules::for_link(&url(query))?.unwrap().read(&url(query))
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn links_have_their_counts_and_are_written_back() {
    for (query, solutions) in [
        // The path dips into the second row nowhere, on the left, on the right, or all the way.
        ("numlin/3/2/1g1i", 4),
        ("numlin/v:every-cell/3/2/1h1h", 1),
        ("numlin/2/1/../", 1),
        // The top row crosses two walls. Shade one of its cells, both of its ends, or an end and the far corner.
        ("heyawake/3/2/o0g", 6),
        ("yajilin/3/2/02e", 0),
        ("mines/3/1/g1g", 2),
        ("suguru/2/1/01g", 1),
        // The blocks are 1 and 3, 3 and 1, or 1, 2 and 1.
        ("fillomino/t/4/1/j", 3),
        // A wall stands right of the first cell, so the blocks are 1 and 2.
        ("fillomino/3/1/ig", 1),
        // A hole parts two regions of one cell.
        ("ripple/3/1/oi8", 1),
        ("suguru/3/1/oi8", 1),
        ("tentaisho/2/1/e8", 1),
        // The loop takes the top row and the side below r1c1. It may dip into the bottom row or not.
        ("midloop/3/3/h4er", 2),
        // A domino lies along any side of the board.
        ("statuepark/2/2/00/1/21o", 4),
    ] {
        let puzzle = open(query).unwrap();
        assert_eq!((puzzle.count().unwrap(), puzzle.to_link().unwrap()), (solutions, url(query)));
    }
}

#[test]
fn a_wall_inside_a_region_of_country_road_is_a_border() {
    // The regions are the columns 1 to 2 and 3. Two loops visit both.
    let plain = open("country/3/2/a0h").unwrap();
    assert_eq!(plain.count().unwrap(), 2);
    // Only the small one keeps off a wall between r1c1 and r1c2.
    assert_eq!(open("country/3/2/q0h").unwrap().count().unwrap(), 1);
}

#[test]
fn rules_that_cannot_hold_an_inner_wall_refuse_it_if_they_could_mind() {
    let rules = |rule: &str| {
        format!(
            "given h, w: 1..\ngiven rooms[h, w]: text\nfind x[rooms]: bool\n{rule}\npuzzlink \"t\" {{ borders(rooms) }}"
        )
    };
    let link = url("t/2/2/g0");
    assert_eq!(count(&rules("rule for room in groups(rooms) { count(x[room]) == 1 }"), &link), 4);
    let minds = rules("rule for e in links(rooms) if rooms[e[0]] != rooms[e[1]] { any(x[e]) }");
    assert_refused(try_puzzle(&minds, &link, &[]), "a wall inside a region");
}

#[test]
fn a_hole_is_in_every_grid_of_the_board() {
    assert_eq!(open("ripple/3/1/0i8").unwrap().to_input().unwrap(), "1 3\n- # -\n1 # 2\n");
    let in_one_grid = puzzle("ripple-effect", "1 3\n- - -\na # b");
    assert_eq!(in_one_grid.to_link().unwrap(), url("ripple/3/1/oi8"));
    let covered_clue = open("ripple/3/1/0g1g8").unwrap();
    assert!(covered_clue.notes()[0].to_string().contains("a clue in the hole r1c2"));
    let no_holes = try_puzzle("use ripple-effect\nboard square", &url("ripple/3/1/0i8"), &[]);
    assert_refused(no_holes, "this board can have none");
}

#[test]
fn a_genre_that_may_have_holes_shares_its_board_with_one_that_has_none() {
    let hybrid = "use latin-square\nuse suguru\nsuguru.clues = latin_square.clues";
    assert_eq!(count(hybrid, "1 1\n-\na"), 1);
}

#[test]
fn a_link_with_an_impossible_clue_is_copied_but_not_solved() {
    for (query, cause) in [("sudoku/4/4/-11u", "out of range"), ("tentaisho/2/1/0e", "two dots")] {
        assert_refused(open(query), cause);
        let (link, rules) = (url(query), Rules::for_link(&url(query)).unwrap().unwrap());
        let copy = rules.copy(&Input::from_reader("link", link.as_bytes()).unwrap()).unwrap();
        assert!(copy.notes()[0].to_string().contains(cause));
        assert_eq!(copy.to_link().unwrap(), link);
    }
}

#[test]
fn what_says_nothing_is_passed_over() {
    for (query, plain) in [
        ("sudoku/4/4/.1t", "sudoku/4/4/g1t"),
        ("ripple/2/1/0.g", "ripple/2/1/0h"),
        ("skyscrapers/2/2/n.i", "skyscrapers/2/2/n"),
        ("slither/2/1/8&fbclid=a/b", "slither/2/1/d"),
        ("slither/2/1/8#top", "slither/2/1/d"),
        ("slither/2/1/8=", "slither/2/1/d"),
        ("akari/2/1/g./&a=b", "akari/2/1/g./"),
        ("lits/c/4/1/0", "lits/4/1/0"),
        ("gokigen/c/1/1/j", "gokigen/1/1/j"),
        ("starbattle/2/2", "starbattle/2/2/1/00"),
        ("statuepark/2/2//1/21o", "statuepark/2/2/00/1/21o"),
        ("yajilin/2/1/+a", "yajilin/2/1/0.a"),
    ] {
        assert_eq!(open(query).unwrap().to_link().unwrap(), url(plain));
    }
    let hidden_total = puzzle("tents", "1 2\n? 1\n1\nx -");
    assert_eq!(hidden_total.to_link().unwrap(), url("tents/2/1/g111"));
}

#[test]
fn a_link_that_was_cut_short_is_refused() {
    for query in [
        "mashu/3/3/00",
        "norinori/3/3/00",
        "hitori/2/2/121",
        "nurikabe/3/3/1h",
        "kakuro/2/2/n34",
        "tents/2/2/1g",
    ] {
        assert_refused(open(query), "cut short");
    }
    assert_eq!(open("nurikabe/3/3/1h/").unwrap().to_link().unwrap(), url("nurikabe/3/3/1n"));
}

#[test]
fn a_variant_gets_a_verdict_only_under_named_rules() {
    let query = "sudoku/v:knights/4/4/v";
    let unnamed = open(query).unwrap();
    assert_refused(unnamed.count(), "`v:`");
    assert_refused(unnamed.uniqueness(), "`v:`");
    let answer = Answer::from_text("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1").unwrap();
    assert_refused(unnamed.check(&answer).map(drop), "`v:`");
    assert_refused(unnamed.contradiction().map(drop), "`v:`");
    assert_refused(unnamed.hints(None).map(drop), "`v:`");
    assert_refused(unnamed.to_flatzinc(), "`v:`");
    assert_refused(unnamed.to_input(), "`v:`");
    assert_eq!(unnamed.to_link().unwrap(), url(query));
    assert_eq!(count("sudoku", &url(query)), 288);
    let own = puzzle("use sudoku\nrule { digit[r1c1] == 1 }", &url(query));
    assert_eq!((own.count().unwrap(), own.to_link().unwrap()), (72, url(query)));
    let json = format!("{{\"givens\": {}, \"variant\": \"knights\"}}", unnamed.to_json());
    assert_eq!(puzzle("sudoku", &json).to_link().unwrap(), url(query));
}

#[test]
fn a_link_is_not_written_for_another_puzzle() {
    let blank =
        |side: usize| format!("use sudoku\nheight = {side}\nwidth = {side}\nclues = blank\n");
    for (rules, input, cause) in [
        (blank(4) + "rule { anti_king(digit) }", "", "rules that are added"),
        (blank(4) + "maximize digit[r1c1]", "", "rules that are added"),
        (blank(8), "", "`width`"),
        ("killer-sudoku".into(), "", "rules that are added"),
        ("nonogram".into(), "2 2\n?\n1\n1\n1", "`above[0]`"),
        ("tents".into(), "1 2\n256 1\n1\nx -", "`above[0]`"),
        ("minesweeper".into(), "1 2 1\n1 -", "`total`"),
        ("use minesweeper\ntotal = 1".into(), "1 2\n1 -", "`total`"),
    ] {
        assert_refused(puzzle(&rules, input).to_link(), cause);
    }
    assert_refused(open("sudoku/8/8/zzzj"), "`width`");
    let marked = blank(4)
        + "rule { anti_king(digit) }\npuzzlink \"sudoku\" {\nnumber(clues)\nvariant(\"kings\")\n}";
    assert_eq!(puzzle(&marked, "").to_link().unwrap(), url("sudoku/v:kings/4/4/v"));
}

#[test]
fn a_setting_in_a_file_outranks_what_a_link_takes_for_granted() {
    assert_eq!(count("use numberlink\nevery_cell = true", &url("numlin/3/2/1h1h")), 1);
    assert_eq!(count("use minesweeper\ntotal = 2", &url("mines/3/1/g1g")), 0);
}

#[test]
fn plain_text_is_not_written_for_another_puzzle() {
    assert_eq!(open("slither/2/1/8").unwrap().to_input().unwrap(), "1 2\n3 -\n");
    assert_refused(open("slither/f/2/1/8").unwrap().to_input(), "`every_corner`");
    assert_refused(open("numlin/2/1/11").unwrap().to_input(), "`every_cell`");
    assert_refused(open("heyawake/3/2/o0g").unwrap().to_input(), "`inner_walls`");
    let rules = Rules::from_text("given n: int\nn = 3\nfind x: 1..n").unwrap();
    assert_refused(rules.puzzle(&Input::new().set("n", 4)).unwrap().to_input(), "`n`");
}

#[test]
fn every_built_in_statement_writes_its_example_and_reads_it_back() {
    for genre in
        Rules::genres().filter(|genre| Rules::genre(genre).unwrap().text().contains("\npuzzlink "))
    {
        let settings: &[_] = if genre == "minesweeper" { &[("total", "-")] } else { &[] };
        let link = try_puzzle(genre, "", settings).unwrap().to_link().unwrap();
        let rules = Rules::for_link(&link).unwrap().unwrap();
        assert_eq!(rules.title(), Rules::genre(genre).unwrap().title());
        assert_eq!(rules.read(&link).unwrap().to_link().unwrap(), link);
    }
}
