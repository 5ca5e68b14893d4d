//! Counts too large to visit, against formulas and published sequences.

use std::collections::BTreeSet;
use std::time::Duration;

use puz::ErrorKind;

use crate::common::{count, puzzle, solutions};

#[test]
fn subsets_are_counted_as_pascal_does() {
    let mut row = vec![1u64];
    for _ in 0..50 {
        row = [1].into_iter().chain(row.windows(2).map(|it| it[0] + it[1])).chain([1]).collect();
    }
    assert_eq!(count("find bits[50]: bool\nrule { count(bits) == 25 }", ""), row[25]);
}

/// OEIS A006506.
#[test]
fn shadings_with_no_two_adjacent_are_counted_in_parts_too() {
    let rules = "board square(8, 8)\nfind dark[board]: bool\nrule { never_adjacent(dark) }";
    let puzzle = puzzle(rules, "");
    assert_eq!(puzzle.count().unwrap(), 660_647_962_955);
    assert_eq!(puzzle.clone().with_threads(3).count().unwrap(), 660_647_962_955);
    let shards = (1..=3).map(|shard| puzzle.clone().with_shard(shard, 3).count().unwrap());
    assert_eq!(shards.sum::<u64>(), 660_647_962_955);
}

/// OEIS A004003. Under the memory limit, only some subproblems are remembered.
#[test]
fn domino_tilings_are_counted_in_little_memory() {
    let rules = "board square(10, 10)\nfind dominoes: tiling(board, \"##\")";
    assert_eq!(count(rules, ""), 258_584_046_368);
    assert_eq!(puzzle(rules, "").with_memory_limit(2 << 20).count().unwrap(), 258_584_046_368);
}

#[test]
fn a_strip_of_blocks_is_a_sum_with_no_two_equal_parts_adjacent() {
    const LENGTH: usize = 30;
    // By the sum, and its last part.
    let mut ways = [[0u64; LENGTH + 1]; LENGTH + 1];
    ways[0][0] = 1;
    for sum in 1..=LENGTH {
        for last in 1..=sum {
            ways[sum][last] = ways[sum - last].iter().sum::<u64>() - ways[sum - last][last];
        }
    }
    let strip = format!("1 {LENGTH}\n{}", "- ".repeat(LENGTH));
    assert_eq!(count("fillomino", &strip), ways[LENGTH].iter().sum::<u64>());
}

#[test]
fn large_blocks_are_counted_as_they_are_listed() {
    let clues = "4 5\n9 - - - -\n- - 3 - -\n- - - - -\n2 - - - 1\n";
    let listed = solutions("fillomino", clues);
    assert_eq!(BTreeSet::from_iter(&listed).len(), listed.len());
    assert!(listed.len() > 100);
    assert_eq!(count("fillomino", clues), listed.len() as u64);
}

#[test]
fn the_largest_count_is_reached_on_any_number_of_threads() {
    for threads in [1, 2, 8] {
        assert_eq!(
            puzzle("find bits[52]: bool", "").with_threads(threads).count().unwrap(),
            1 << 52
        );
    }
}

#[test]
fn a_count_too_large_for_a_number_is_never_given_as_whole() {
    let endless = puzzle("find bits[64]: bool", "").with_time_limit(Duration::from_millis(100));
    let error = endless.count().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
    assert!(error.partial().unwrap().count < 1 << 53);
}
