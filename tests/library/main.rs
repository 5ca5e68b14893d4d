//! The Rust API, and the pictures that it draws.

mod analysis;
#[path = "../common/mod.rs"]
mod common;
mod editing;
mod embedding;
mod pictures;
mod playing;
mod scenes;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use puz::{Cell, ErrorKind, Input, Rules, Value};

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
