//! The time limit, cancellation and the memory limit. Work that ignored them would not end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use puz::{Error, ErrorKind, Puzzle, Symmetry, Terminal};

use crate::common::{puzzle, puzzle_with};

const MIB: usize = 1 << 20;

fn blank_sudoku(side: usize) -> Puzzle {
    puzzle("sudoku", &format!("{}\n", ". ".repeat(side)).repeat(side))
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T, Error>, limit: &str) {
    let error = outcome.err().expect("it should be refused");
    let report = error.report(Terminal::new());
    assert_eq!(error.kind(), ErrorKind::TooLarge, "{report}");
    assert!(report.contains(&format!("memory limit of {limit}")), "{report}");
    assert!(report.contains("--memory-limit"), "{report}");
}

#[test]
fn every_question_is_refused_past_the_memory_limit() {
    let large = blank_sudoku(64).with_memory_limit(8 * MIB);
    assert_refused(large.solve(), "8 MiB");
    assert_refused(large.count(), "8 MiB");
    assert_refused(large.clone().with_threads(4).with_shard(1, 2).count(), "8 MiB");
    assert_refused(large.uniqueness(), "8 MiB");
    assert_refused(large.solutions().next().unwrap(), "8 MiB");
    assert_refused(large.candidates(), "8 MiB");
    assert_refused(large.contradiction(), "8 MiB");
    assert_refused(large.redundancy(), "8 MiB");
    assert_refused(large.hints(None), "8 MiB");
    assert_refused(large.generate(1, Symmetry::None), "8 MiB");
}

#[test]
fn the_model_counts_against_the_memory_limit() {
    let rules = "find x[3000]: bool\nrule { for a in x for b in x { a or b } }";
    assert_refused(puzzle(rules, "").with_memory_limit(2_000_000).solve(), "2 MB");
    let named = "find x: bool\nrule \"Once more, time {i}\" for i in 1..100000 { x }";
    assert_refused(puzzle(named, "").with_memory_limit(8 * MIB).contradiction(), "8 MiB");
}

#[test]
fn a_refusal_does_not_outlast_its_question() {
    let small = blank_sudoku(4);
    assert_refused(small.clone().with_memory_limit(100).count(), "100 bytes");
    assert_eq!(small.with_memory_limit(MIB).count().unwrap(), 288);
}

#[test]
fn threads_that_do_not_fit_are_not_started() {
    let queens = puzzle_with("queens", &[("n", "8")]).with_threads(500);
    for limit in [MIB, 16 * MIB] {
        assert_eq!(queens.clone().with_memory_limit(limit).count().unwrap(), 92);
    }
}

#[test]
fn an_all_different_of_very_many_takes_little_memory() {
    let solve = |domain: &str| {
        let rules = format!("find x[10000]: {domain}\nrule {{ all_different(x) }}");
        puzzle(&rules, "").with_memory_limit(32 * MIB).solve().unwrap()
    };
    for domain in ["1..1000000000", "1..10000"] {
        let plain = solve(domain).unwrap().to_plain().unwrap();
        let values: std::collections::BTreeSet<&str> = plain.split_whitespace().collect();
        assert_eq!(values.len(), 10_000);
    }
    assert_eq!(solve("1..9999"), None);
}

#[test]
fn long_work_of_every_family_is_stopped() {
    let board = "let board[60, 60] = 0\n";
    let cases = [
        puzzle_with("golomb", &[("marks", "200")]),
        blank_sudoku(100),
        puzzle(&format!("{board}find rooms: partition(board)"), ""),
        puzzle(&format!("{board}find on[links(board)]: bool\nrule {{ loop(on) }}"), ""),
        puzzle("find x[3000]: bool\nrule { has_runs(x, [1 for _ in 1..700]) }", ""),
    ];
    for case in cases {
        let error = case.with_time_limit(Duration::from_millis(300)).count().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped, "{error:?}");
    }
}

#[test]
fn slow_printing_is_stopped_and_quick_printing_is_not() {
    let stopped_solution = |rules: &str| {
        let flag = Arc::new(AtomicBool::new(false));
        let solution = puzzle(rules, "").with_cancellation(Arc::clone(&flag)).solve();
        flag.store(true, Ordering::Relaxed);
        solution.unwrap().unwrap()
    };
    let slow = "for i in 1..100000 for j in 1..100000 if i + j < 0";
    let solution = stopped_solution(&format!("find x: 7..7\noutput {{ {slow} {{ print x }} }}"));
    assert_eq!(solution.to_plain().unwrap_err().kind(), ErrorKind::Stopped);
    let solution =
        stopped_solution(&format!("find g[1, 1]: 7..7\ndraw {{ {slow} {{ write(g) }} }}"));
    assert_eq!(solution.picture().unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(solution.to_plain().unwrap(), "7\n");
}

#[test]
fn an_export_keeps_to_the_limits() {
    let pairs = puzzle("find x[50000]: 1..50000\nrule { all_different(x) }", "");
    assert_refused(pairs.clone().with_memory_limit(32 * MIB).to_flatzinc(), "32 MiB");
    let error = pairs.with_time_limit(Duration::from_millis(300)).to_flatzinc().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
}

#[test]
fn rules_on_a_huge_collection_are_answered_or_stopped() {
    let rules = |size: u32| {
        let rule = "rule { x == len(reversed(t)) mod 7 }";
        puzzle(&format!("let t = [i for i in 1..{size}]\nfind x: 0..6\n{rule}"), "")
    };
    assert_eq!(rules(300_000).solve().unwrap().unwrap().to_plain().unwrap(), "1\n");
    let error = rules(15_000_000).with_time_limit(Duration::from_millis(20)).solve().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
}
