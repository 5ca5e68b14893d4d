//! Looks, and pictures of every kind of board.

use insta::assert_snapshot;
use puz::{Input, Picture, Rules, Terminal, Uniqueness, Value};
use unicode_width::UnicodeWidthStr;

use crate::common;

/// The picture of the only solution.
#[track_caller]
fn solved(rules: &str) -> Picture {
    let puzzle = common::puzzle(rules, "");
    assert_eq!(puzzle.count().unwrap(), 1, "{rules}");
    let picture = puzzle.solve().unwrap().unwrap().picture().unwrap();
    assert_all_on_the_page(&picture.to_svg());
    picture
}

#[track_caller]
fn text(rules: &str) -> String {
    solved(rules).to_text(Terminal::new())
}

#[track_caller]
fn beneath(rules: &[&str]) -> String {
    rules.iter().map(|rules| format!("{rules}\n---\n{}\n", text(rules))).collect()
}

#[test]
fn a_number_shows_the_colour_of_its_circle() {
    let picture = text(
        "board square(1, 2)\ngiven circles[board]: \"{n: 1..}{colour: Stone}\" = [[\"3w\", \"4b\"]]\n\
         find lit[board]: shading\nrule { not any(lit) }",
    );
    assert!(picture.contains("(3)") && picture.contains("4●"), "{picture}");
}

#[test]
fn hexagons() {
    let pictures = beneath(&[
        "board hexagonal(3, 3)\nlet clue: label(\"4\") = r2c2\nfind fence[borders(board)]: boundary\n\
         rule for e in borders(board) { fence[e] iff (e[0] in [r1c2, r2c2]) != (e[1] in [r1c2, r2c2]) }",
        "board hexagonal(3, 3)\nfind track[links(board)]: line\n\
         rule for e in links(board) { track[e] iff e[0] != r2c2 and e[1] != r2c2 }",
        "board hexagonal(3, 3)\ngiven falling[outside(\"nw\")]: clue(0..) = [2, 0, 0]\nfind lit[board]: shading\n\
         rule { totals(lit, [falling]) }",
    ]);
    assert_snapshot!(pictures);
}

#[test]
fn triangles() {
    let pictures = beneath(&[
        "board triangular(2, 3, shape: \"triangle\")\ngiven beside[outside(west)]: clue(0..) = [1, 0]\n\
         find lit[board]: shading\nfind digit[board]: 7\nrule { totals(lit, [beside]) }",
        "board triangular(1, 4, shape: \"rhombus\")\nfind pieces: tiling(board, polyominoes(2))",
    ]);
    assert_snapshot!(pictures);
}

#[test]
fn cubes() {
    let pictures = beneath(&[
        "board cubic(2, 1, 3)\nfind track[links(board)]: line\nrule { loop(track) and count(track) == 6 }",
        "board cubic(2, 1, 2)\nfind pieces: tiling(board, polyominoes(2))\nrule { same_region(pieces, r1c1l1, r1c1l2) }",
    ]);
    assert_snapshot!(pictures);
}

#[test]
fn boards_that_wrap_or_have_holes() {
    let pictures = beneath(&[
        "board square(2, 3, wrap: \"across\")\nlet dot: symbol(\"dot\", \"white\") = link(r2c1, r2c3)\n\
         find track[links(board)]: line\nrule for e in links(board) { track[e] iff e[1].row == 0 }",
        "board square(2, 3, holes: \"x\")\ngiven clues[board]: 7 | blank = [[7, \"x\", blank], [blank, blank, blank]]\n\
         find digit[board]: 7",
    ]);
    assert_snapshot!(pictures);
}

#[test]
fn looks_serve_in_every_place() {
    let pictures = beneath(&[
        "board square(2, 3)\ngiven above[outside(north)]: Stone | blank = [\"w\", blank, \"b\"]\n\
         let knot[c in corners(board)]: label() = if c == r2c2 then 4 else blank\n\
         given cages[_]: Cage = [\"r1c3 r2c3 = 12\"]\nlet star: symbol(\"star\") = r2c1\nfind lit[board]: shading\n\
         rule for c in board { lit[c] iff c == r1c1 }",
        "board square(1, 3)\ntype Pair = \"{low: 0..},{high: 0..}\" as fill(\"light\")\n\
         given pairs[board]: Pair | blank = [[\"1,2\", blank, blank]]\n\
         find letter[[r1c3]]: 1..1 as [\"A\"]",
    ]);
    assert_snapshot!(pictures);
}

#[test]
fn a_grid_of_heights_shows_its_numbers() {
    let picture = common::puzzle("given heights[3, 3]: int", "1 1 2\n1 2 2\n5 5 5").picture();
    let text = picture.unwrap().to_text(Terminal::new());
    assert_eq!(text.matches(char::is_numeric).collect::<String>(), "112122555");
    assert!(!text.contains('┃'), "{text}");
}

#[test]
fn a_name_does_not_move_a_clue() {
    let board = |name: &str, index: &str| {
        text(&format!(
            "board square(1, 2)\ngiven {name}[{index}]: int = [4, 5]\nfind digit[board]: 7"
        ))
    };
    assert_eq!(board("totals", "outside(north)"), board("endings", "outside(north)"));
    assert!(board("endings", "outside(north)").starts_with("  4   5\n"));
    assert!(board("above", "2").ends_with("┘\nabove = 4 5\n"));
}

#[test]
fn a_draw_block_adds_to_a_board_and_hide_takes_away() {
    let drawn = |block: &str| {
        solved(&format!(
            "board square(1, 2)\nfind digit[board]: 7\nlet star: symbol(\"star\") = r1c2\ndraw {{ {block} }}"
        ))
        .to_svg()
    };
    let sevens = |svg: &str| svg.matches(">7<").count();
    assert_eq!(sevens(&drawn("for c, _ in digit { shade(c, \"light\") }")), 2);
    assert_eq!(sevens(&drawn("hide(digit)")), 0);
    assert_eq!(drawn("write(digit)\nstamp(star, \"star\")"), drawn("ruling(\"solid\")"));
}

#[test]
fn colours_are_css_names_or_hex_codes() {
    let colours =
        [("teal", "#008080"), ("#C0FFEE", "#c0ffee"), ("#f00", "#ff0000"), ("red", "#ee8b80")];
    for (name, code) in colours {
        let svg = solved(&format!("find digit[1, 1]: 7 as fill(\"{name}\") + label()")).to_svg();
        assert!(svg.contains(&format!("fill=\"{code}\"")), "{svg}");
    }
}

#[test]
fn lines_that_overlap_run_side_by_side() {
    let picture = solved(
        "board square(1, 2)\nlet a: pen(\"bold\", \"teal\") = [r1c1, r1c2]\nlet b: pen(\"bold\", \"gold\") = [r1c2, r1c1]",
    );
    let svg = picture.to_svg();
    let path = |code: &str| svg.lines().find(|line| line.contains(code)).unwrap().split('"').nth(1);
    assert_ne!(path("#008080"), path("#ffd700"));
    assert!(picture.to_text(Terminal::new()).contains('≡'));
}

#[test]
fn captions_wrap() {
    let picture =
        solved(&format!("find digit[1, 1]: 7\ndraw {{ caption(\"{}\") }}", "word ".repeat(40)));
    let text = picture.to_text(Terminal::new().width(20));
    assert!(text.lines().all(|line| line.chars().count() <= 20), "{text}");
    assert_eq!(text.matches("word").count(), 40);
    assert_eq!(picture.to_svg().matches("<text").count(), 1 + 4);
}

#[test]
fn findings_show_on_every_board() {
    let boards =
        ["hexagonal(3, 3)", "triangular(2, 3)", "cubic(2, 1, 2)", "square(3, 3, wrap: \"both\")"];
    for board in boards {
        let rules = format!(
            "board {board}\nfind digit[board]: 1..2\nrule for c in board if c != first(board) {{ digit[c] == 1 }}"
        );
        let puzzle = common::puzzle(&rules, "");
        let open = puzzle.candidates().unwrap().unwrap().picture().unwrap();
        assert_eq!(open.to_text(Terminal::new()).matches("{12}").count(), 1, "{board}");
        let both: Vec<_> = puzzle.solutions().map(Result::unwrap).collect();
        let pair = both[0].picture_beside(&both[1]).unwrap();
        assert_eq!(pair.to_text(Terminal::new()).matches('[').count(), 2, "{board}");
        assert_eq!(pair.to_svg().matches("fill-opacity").count(), 2, "{board}");
    }
}

#[test]
fn clues_are_marked_in_margins_and_over_spans() {
    let rules = "board hexagonal(1, 2, shape: \"rhombus\")\ngiven beside[outside(west)]: clue(0..) = [2]\n\
                 given cages[_]: Cage = [\"r1c2 = 1\"]\nfind lit[board]: shading\nrule { totals(lit, [beside]) }\n\
                 rule for cage in cages { count(lit[cage]) != cage.total }";
    let reason = common::puzzle(rules, "").contradiction().unwrap().unwrap();
    let text = reason.picture().unwrap().to_text(Terminal::new());
    assert!(text.contains("[2]→") && text.contains("[¹]"), "{text}");
}

#[test]
fn an_unfinished_answer_has_only_the_walls_that_are_known() {
    let rules = "board square(1, 4)\nfind digit[board]: 1..2\nlet blocks: border(\"bold\") = components(digit)\n\
                 rule { digit[r1c1] == 1 and digit[r1c2] == 2 }";
    let open = common::puzzle(rules, "").candidates().unwrap().unwrap().picture().unwrap();
    let text = open.to_text(Terminal::new());
    assert!(text.contains("1  ┃  2") && text.matches('┃').count() == 1, "{text}");
}

/// The rules above the picture of their only solution.
#[track_caller]
fn drawn(rules: &str, input: &str) -> String {
    let Uniqueness::Unique(only) = common::puzzle(rules, input).uniqueness().unwrap() else {
        panic!("expected one solution")
    };
    format!("{rules}\n---\n{}", only.picture().unwrap().to_text(Terminal::new()))
}

#[test]
fn givens_with_no_look_are_written_or_listed() {
    let rules = "given height, width: 1..\ngiven above[width], beside[height]: line(1..)\ngiven rooms[height, width]: 1..\n\
                 given clues[height, width]: 1.. | blank\nfind lit[rooms]: bool\nrule { for c, x in lit { x iff rooms[c] == 2 } }";
    assert_snapshot!(drawn(rules, "2 3\n1\n1 2\n0\n10\n2 1\n1 1 2\n3 3 2\n. 12 .\n. . 4"));
}

#[test]
fn two_solutions_have_their_differences_marked() {
    let rules = "find digit[1, 3]: 1..3\nrule { digit[r1c1] == 1 and all_different(digit) }";
    let mut found: Vec<_> = common::puzzle(rules, "").solutions().map(Result::unwrap).collect();
    found.sort_by_key(puz::Solution::to_json);
    assert_eq!(found[0].differences(&found[1]), ["digit[r1c2]", "digit[r1c3]"]);
    assert_snapshot!(found[0].picture_beside(&found[1]).unwrap().to_text(Terminal::new()), @r"
    ┌───┬───┬───┐    ┌───┬───┬───┐
    │ 1 │[2]│[3]│    │ 1 │[3]│[2]│
    └───┴───┴───┘    └───┴───┴───┘
    ");
}

#[test]
fn a_piece_on_a_huge_board_is_shown_through_a_window() {
    let rules = "let paper[60, 60] = 0\nfind piece: placement(paper, polyominoes(2))\nrule { r30c59 in piece and r30c60 in piece }";
    assert_snapshot!(drawn(rules, ""));
}

#[test]
fn wide_characters_keep_the_board_aligned() {
    let picture = common::puzzle("given g[_, _]: text", "東京 a\nb 🙂").picture().unwrap();
    let text = picture.to_text(Terminal::new());
    let widths: Vec<_> = text.lines().map(UnicodeWidthStr::width).collect();
    assert_eq!(widths, [13; 5], "{text}");
}

#[test]
fn a_puzzles_text_stays_text() {
    let rules = Rules::from_text("given g[1, 2]: text").unwrap();
    let input = Input::new().set("g", Value::grid([["\x1b[2J", "<b>&"]]));
    let picture = rules.puzzle(&input).unwrap().picture().unwrap().caption("\x07");
    assert!(!picture.to_text(Terminal::new()).contains(['\x1b', '\x07']));
    let svg = picture.to_svg();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains(['\x1b', '\x07']), "{svg}");
}

#[test]
fn a_draw_block_takes_over_only_what_it_reads() {
    let rules = "find lit[1, 3]: bool\nfind digit[1, 3]: 7\nrule { for c, x in lit { x iff c.col == 0 } }\n\
                 draw {\n  for c in cells(digit) { if lit[c] { stamp(c, \"circle\") } }\n  margin(north, [1, blank, 3])\n}";
    let unsolved = common::puzzle(rules, "").picture().unwrap().to_text(Terminal::new());
    assert_snapshot!(drawn(rules, "") + "--- unsolved\n" + &unsolved);
}

#[test]
fn a_mark_off_the_board_is_drawn_in_the_margin() {
    let rules = "find digit[1, 2]: 7\ndraw {\n  write(cell(-1, 0), 15)\n  stamp(cell(0, 3), \"star\")\n  margin(south, [1, 2, 3])\n}";
    assert_snapshot!(drawn(rules, "").split_once("---\n").unwrap().1, @r"
      15
    ┌───┬───┐
    │ 7 │ 7 │     ★
    └───┴───┘
      1   2   3
    ");
}

#[test]
fn every_kind_of_mark_shows_on_every_side_and_at_any_distance() {
    let marks = [
        ("write(c, \"Q\")", 'Q'),
        ("write(c, \"Q\", corner: \"nw\")", 'Q'),
        ("write(c, \"Q\", corner: \"se\")", 'Q'),
        ("write(c, \"Q\", on: \"nw\")", 'Q'),
        ("write(c, \"Q\", on: \"se\")", 'Q'),
        ("stamp(c, \"star\")", '★'),
        ("shade(c)", '█'),
        ("outline([c])", '┃'),
        ("stroke(c, towards: \"se\")", '╲'),
        ("stroke([c, cell(c.row, c.col + 1)], \"double\")", '═'),
        ("stroke([c, cell(c.row, c.col + 2)], \"arrow\")", '→'),
    ];
    let boards = ["find digit[2, 2]: 7", "find digit: 7"];
    let places = [(-1, 0), (0, -1), (2, 1), (1, 2), (-3, 5), (-29_000, -29_000), (-9, 29_000)];
    for (mark, sign) in marks {
        for (board, (row, col)) in boards.into_iter().flat_map(|b| places.map(|at| (b, at))) {
            if board == boards[1] && col > 100 {
                continue;
            }
            let rules = format!("{board}\nlet c = cell({row}, {col})\ndraw {{ {mark} }}");
            let picture = common::puzzle(&rules, "").picture().unwrap();
            let text = picture.to_text(Terminal::new());
            assert!(text.contains(sign), "{rules}\n{text}");
            assert_eq!(text.contains("drawn nearer"), row < -8, "{rules}\n{text}");
            assert_all_on_the_page(&picture.to_svg());
            assert_eq!(picture.to_svg().contains(">Q<"), sign == 'Q', "{rules}");
        }
    }
}

/// Every text and symbol, and the start of every other path, lies within the document's size.
#[track_caller]
fn assert_all_on_the_page(svg: &str) {
    let numbers_after = |line: &str, start: &str| -> Option<Vec<f64>> {
        let words = line.split_once(start)?.1.split(|c: char| !"0123456789.-".contains(c));
        Some(words.filter_map(|word| word.parse().ok()).take(2).collect())
    };
    let size = numbers_after(svg, " width=").unwrap();
    for line in svg.lines() {
        let starts = ["translate(", "<text x=", " d=\"M"];
        if let Some(at) = starts.iter().find_map(|start| numbers_after(line, start)) {
            assert!((0..2).all(|axis| (0.0..size[axis]).contains(&at[axis])), "{line}\n{svg}");
        }
    }
}

#[test]
fn mistakes_in_a_draw_block_are_pointed_at() {
    let report = |line: &str| {
        let rules = format!("find lit[1, 1]: bool\ndraw {{ {line} }}");
        let solution = common::puzzle(&rules, "").solve().unwrap().unwrap();
        solution.picture().unwrap_err().report(Terminal::new())
    };
    let lines = [
        "stamp(r1c1, \"cirle\")",
        "write(r1c1)",
        "shade([1, 2])",
        "shade(r1c1, \"#12\")",
        "frame(30000, 30000)",
    ];
    assert_snapshot!(lines.map(report).concat() + &common::error("rule { shade(r1c1) }", ""));
}

#[test]
fn a_look_holds_for_every_key_of_an_unknown() {
    let picture = text(
        "board square(1, 2)\n\
         find way[c in board]: (if c == r1c1 then \"e\" else \"sw\") as compass as symbol(\"arrow\")",
    );
    assert!(picture.contains("│ → │ ↙ │"), "{picture}");
}

#[test]
fn a_white_triangle_is_an_outline() {
    let picture = solved(
        "board square(1, 1)\nfind sign[board]: \"t\" as symbol(\"triangle\", \"white\", towards: north)",
    );
    assert!(picture.to_text(Terminal::new()).contains('△'));
    let svg = picture.to_svg();
    let triangle = svg.lines().find(|line| line.contains("M0-14L15 12")).unwrap();
    assert!(triangle.contains("stroke=\"#"), "{triangle}");
}
