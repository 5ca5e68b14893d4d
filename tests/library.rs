//! The Rust API, and the pictures that it draws.

mod common;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use insta::assert_snapshot;
use puz::{Cell, ErrorKind, Input, Rules, Terminal, Uniqueness, Value};
use unicode_width::UnicodeWidthStr;

#[test]
fn what_a_game_keeps_can_move_between_threads() {
    fn shared<T: Send + Sync + 'static>() {}
    fn moved<T: Send + 'static>() {}
    shared::<(Rules, Input, puz::Puzzle, puz::Solution, puz::Error)>();
    moved::<puz::Solutions>();
    let puzzle = common::puzzle("find x: 1..5", "");
    assert_eq!(std::thread::spawn(move || puzzle.count().unwrap()).join().unwrap(), 5);
}

#[test]
fn values_come_back_as_they_were_given() {
    let rules = "enum Side { left, right }
                 given grid[_, _]: 1..9 | \"?\" | blank
                 given at: cell
                 given flags[Side]: bool
                 given list[_]: int";
    let values = [
        ("grid", Value::grid([[Value::Int(3), Value::Blank], ["?".into(), Value::Int(9)]])),
        ("at", Cell { row: 1, col: 0 }.into()),
        ("flags", Value::Table(vec![("left".into(), true.into()), ("right".into(), false.into())])),
        ("list", [-1, 0, 1].into()),
    ];
    let input =
        values.iter().fold(Input::new(), |input, (name, value)| input.set(name, value.clone()));
    let puzzle = Rules::from_text(rules).unwrap().puzzle(&input).unwrap();
    for (name, value) in values {
        assert_eq!(puzzle.given(name), Some(value));
    }
}

#[test]
fn errors_say_whose_fault_they_are() {
    let kind = |rules, input| {
        common::try_puzzle(rules, input, &[]).and_then(|puzzle| puzzle.count()).unwrap_err().kind()
    };
    assert_eq!(kind("find x 1..2", ""), ErrorKind::Rules);
    assert_eq!(kind("given n: 1..3", "4"), ErrorKind::Input);
    assert_eq!(kind("find g[1000000, 1000000]: bool", ""), ErrorKind::TooLarge);
    assert_eq!(kind("use \"other.puz\"", ""), ErrorKind::Rules);
    assert_eq!(Rules::genre("no-such-genre").unwrap_err().kind(), ErrorKind::Usage);
    let no_shard = common::puzzle("find x: 1..2", "").with_shard(0, 2);
    assert_eq!(no_shard.count().unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_cancelled_enumeration_ends_with_how_many_it_gave() {
    let flag = Arc::new(AtomicBool::new(false));
    let puzzle = common::puzzle("find bits[70]: bool", "").with_cancellation(Arc::clone(&flag));
    let mut items: Vec<_> =
        puzzle.solutions().inspect(|_| flag.store(true, Ordering::Relaxed)).collect();
    let stopped = items.pop().unwrap().unwrap_err();
    assert_eq!(stopped.kind(), ErrorKind::Stopped);
    assert_eq!(stopped.partial().unwrap().count, items.len() as u64);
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
fn givens_are_drawn_by_their_types() {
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
    let lines = ["stamp(r1c1, \"cirle\")", "write(r1c1)", "shade([1, 2])", "frame(30000, 30000)"];
    assert_snapshot!(lines.map(report).concat() + &common::error("rule { shade(r1c1) }", ""));
}

#[test]
fn equal_partitions_are_equal_solutions() {
    let rules = puz::Rules::from_text("let board[1, 2] = 0\nfind rooms: partition(board)").unwrap();
    let puzzle = rules.puzzle(&puz::Input::new()).unwrap();
    let all = || puzzle.solutions().collect::<Result<Vec<_>, _>>().unwrap();
    let (first, again) = (all(), all());
    assert_eq!(first, again);
    assert_ne!(first[0], first[1]);
    assert!(first[0].differences(&again[0]).is_empty());
}
