//! Schedules and shortest rounds, against trying every order.

use crate::common::{count, optimum};
use crate::{are_different, lists};

/// Numbers from 1 to 90 that look random.
fn scattered(seed: usize, amount: usize) -> Vec<i64> {
    (0..amount).map(|at| (1 + (seed + 3 * at + 2).pow(3) % 89 + at % 2) as i64).collect()
}

fn orders(length: usize) -> Vec<Vec<usize>> {
    let all = lists(length, 0..=length as i64 - 1).into_iter().filter(|it| are_different(it));
    all.map(|order| order.into_iter().map(|it| it as usize).collect()).collect()
}

#[test]
fn a_flow_shop_ends_as_soon_as_its_best_order_does_in_any_wording() {
    for seed in 0..4 {
        let [first, second] = [seed, seed + 50].map(|seed| scattered(seed, 6));
        // On two machines, some best schedule has the jobs in the same order on both.
        let end = |order: Vec<usize>| {
            let run = |(a, b): (i64, i64), job: usize| {
                (a + first[job], b.max(a + first[job]) + second[job])
            };
            order.into_iter().fold((0, 0), run).1
        };
        let best = orders(6).into_iter().map(end).min();
        for wording in [
            "no_overlap(s, d)",
            "cumulative(s, d, 2, 3)",
            "all([s[i] + d[i] <= s[j] or s[j] + d[j] <= s[i] for i in 0..5 for j in 0..<i])",
        ] {
            let rules = format!(
                "let first = {first:?}\nlet second = {second:?}\nfind a[6], b[6]: 0..5000\n\
                 def apart(s, d) = {wording}\nrule {{ apart(a, first) and apart(b, second) }}\n\
                 rule for j in 0..5 {{ a[j] + first[j] <= b[j] }}\n\
                 minimize max([b[j] + second[j] for j in 0..5])"
            );
            assert_eq!(optimum(&rules, ""), best, "{rules}");
        }
    }
}

#[test]
fn cumulative_has_the_schedules_that_never_need_too_much() {
    let (lengths, needs) = ([3, 1, 2, 4], [2, 3, 1, 1]);
    let fits = |starts: &&Vec<i64>| {
        (0..12).all(|time| {
            let runs = |&task: &usize| (starts[task]..starts[task] + lengths[task]).contains(&time);
            (0..4).filter(runs).map(|task| needs[task]).sum::<i64>() <= 3
        })
    };
    let rules = format!("find s[4]: 0..7\nrule {{ cumulative(s, {lengths:?}, {needs:?}, 3) }}");
    assert_eq!(count(&rules, ""), lists(4, 0..=7).iter().filter(fits).count() as u64);
}

#[test]
fn a_task_with_a_blank_start_is_left_out() {
    // Neither task, one in any of 3 places, or both: 0 and 1, 0 and 2, 1 and 2, or 2 and 0.
    assert_eq!(count("find s[2]: 0..2 | blank\nrule { no_overlap(s, [1, 2]) }", ""), 1 + 6 + 4);
}

#[test]
fn the_shortest_and_the_longest_round_are_those_of_some_order() {
    for seed in 0..4 {
        let far = Vec::from_iter((0..6).map(|city| scattered(seed + 7 * city, 6)));
        let length =
            |order: &Vec<usize>| (0..6).map(|at| far[order[at]][order[(at + 1) % 6]]).sum();
        let lengths: Vec<i64> = orders(6).iter().map(length).collect();
        for (goal, best) in [("minimize", lengths.iter().min()), ("maximize", lengths.iter().max())]
        {
            let rules = format!(
                "let far = {far:?}\nfind next[6]: 0..5\nrule {{ circuit(next) }}\n\
                 {goal} sum([far[city][to] for city, to in next])"
            );
            assert_eq!(optimum(&rules, ""), best.copied(), "{rules}");
        }
    }
}
