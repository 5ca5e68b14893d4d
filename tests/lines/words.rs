//! The words for lines, against brute force.

use crate::common;

/// Every list of so many values below `base`.
fn lines(length: u32, base: i64) -> impl Iterator<Item = Vec<i64>> {
    (0..base.pow(length))
        .map(move |code| (0..length).map(|at| code / base.pow(at) % base).collect())
}

/// Checks a condition on `x`, a list of numbers below `base`: as it is, negated, counted, and known.
#[track_caller]
fn check(length: u32, base: i64, condition: &str, holds: impl Fn(&[i64]) -> bool) {
    let spaced = |line: &Vec<i64>| line.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    let find = format!("find x[{length}]: 0..<{base}\ndef holds(x) = {condition}\n");
    for (rule, wanted) in [
        ("rule { holds(x) }", true),
        ("rule { not holds(x) }", false),
        ("aux same: bool\nrule { same iff holds(x) }\nrule { same or sum(x) == 99 }", true),
    ] {
        let fitting = lines(length, base).filter(|line| holds(line) == wanted);
        let mut expected: Vec<String> = fitting.map(|line| spaced(&line)).collect();
        expected.sort();
        let rules =
            format!("{find}{rule}\noutput {{ print x\nif holds(x) != {wanted} {{ print 0 }} }}");
        assert_eq!(common::solutions(&rules, ""), expected, "{rules}");
    }
}

/// The sums of the runs of numbers other than 0.
fn sums(line: &[i64], is_ring: bool) -> Vec<i64> {
    let mut line = line.to_vec();
    let cut = line.iter().position(|&value| value == 0).filter(|_| is_ring);
    line.rotate_left(cut.unwrap_or(0));
    line.split(|&value| value == 0)
        .filter(|run| !run.is_empty())
        .map(|run| run.iter().sum())
        .collect()
}

const ANY_RUN: i64 = -1;
const ANY_RUNS: i64 = -2;

fn fits_in_order(sizes: &[i64], clues: &[i64]) -> bool {
    match (sizes, clues) {
        (_, []) => sizes.is_empty(),
        (_, [0, rest @ ..]) => fits_in_order(sizes, rest),
        (_, [ANY_RUNS, rest @ ..]) => (0..=sizes.len()).any(|n| fits_in_order(&sizes[n..], rest)),
        ([], _) => false,
        ([size, sizes @ ..], [clue, rest @ ..]) => {
            [*size, ANY_RUN].contains(clue) && fits_in_order(sizes, rest)
        }
    }
}

fn fits(line: &[i64], clues: &[i64], is_ring: bool, is_ordered: bool) -> bool {
    let sizes = sums(line, is_ring);
    let count = sizes.len() as i64;
    let is_allowed = |order: &Vec<i64>| match (is_ordered, is_ring) {
        (false, _) => (0..count).all(|at| order.contains(&at)),
        (true, true) => order.windows(2).all(|pair| pair[1] == (pair[0] + 1) % count),
        (true, false) => order.iter().copied().eq(0..count),
    };
    lines(count as u32, count).filter(is_allowed).any(|order| {
        fits_in_order(&order.iter().map(|&at| sizes[at as usize]).collect::<Vec<_>>(), clues)
    })
}

fn written(clues: &[i64]) -> String {
    let word = |&clue: &i64| match clue {
        ANY_RUN => "\"?\"".into(),
        ANY_RUNS => "\"*\"".into(),
        _ => clue.to_string(),
    };
    clues.iter().map(word).collect::<Vec<_>>().join(", ")
}

const LAYOUTS: [(bool, bool); 4] = [(false, true), (false, false), (true, true), (true, false)];

#[test]
fn runs_fit_known_sizes() {
    let clues: [&[i64]; 10] = [
        &[],
        &[0],
        &[6],
        &[9],
        &[2, 1],
        &[1, ANY_RUN],
        &[1, 2, 1],
        &[ANY_RUNS],
        &[2, ANY_RUNS, 1],
        &[ANY_RUNS, ANY_RUN, 2],
    ];
    for (clues, (ring, ordered)) in
        clues.into_iter().flat_map(|c| LAYOUTS.map(|layout| (c, layout)))
    {
        let rest = format!("[{}], ring: {ring}, ordered: {ordered})", written(clues));
        let holds = |line: &[i64]| fits(line, clues, ring, ordered);
        check(6, 2, &format!("has_runs([v == 1 for v in x], {rest}"), holds);
        check(4, 3, &format!("has_runs(x, {rest}"), holds);
        check(4, 3, &format!("has_runs([v == 1 for v in x if v != 2], {rest}"), |line| {
            holds(&line.iter().copied().filter(|&value| value != 2).collect::<Vec<_>>())
        });
    }
}

#[test]
fn runs_fit_unknown_sizes() {
    let others: [&[i64]; 4] = [&[], &[1], &[ANY_RUN, 1], &[ANY_RUNS, 2]];
    for (others, (ring, ordered)) in
        others.into_iter().flat_map(|c| LAYOUTS.map(|layout| (c, layout)))
    {
        let sizes = format!("flatten([x[0] + x[1]], [{}])", written(others));
        let line = "[v == 1 for v in x[2..7]]";
        let condition = format!("has_runs({line}, {sizes}, ring: {ring}, ordered: {ordered})");
        check(8, 2, &condition, |x| {
            fits(&x[2..], &[&[x[0] + x[1]], others].concat(), ring, ordered)
        });
    }
    check(4, 3, "has_runs([100 * v for v in x], [300, \"*\"])", |x| {
        sums(x, false).first() == Some(&3)
    });
    check(8, 2, "has_runs(x[0..3], runs(x[4..7]))", |x| {
        sums(&x[..4], false) == sums(&x[4..], false)
    });
}

#[test]
fn runs_are_a_list() {
    for ring in [false, true] {
        let of = |line: &str| format!("runs({line}, ring: {ring})");
        let plain = of("[v == 1 for v in x]");
        check(6, 2, &format!("len({plain}) == 1"), |x| sums(x, ring).len() == 1);
        check(6, 2, &format!("all([n in [2, 6] for n in {plain}])"), |x| {
            sums(x, ring).iter().all(|size| [2, 6].contains(size))
        });
        check(5, 3, &format!("5 in {}", of("x")), |x| sums(x, ring).contains(&5));
        check(5, 3, &format!("3 in {}", of("[v == 1 for v in x if v != 2]")), |x| {
            sums(&x.iter().copied().filter(|&v| v != 2).collect::<Vec<_>>(), ring).contains(&3)
        });
    }
}

#[test]
fn a_blank_parts_runs() {
    check(3, 2, "has_runs([x[0] == 1, blank, x[1] == 1, x[2] == 1], [1, 2])", |x| x == [1, 1, 1]);
    check(4, 3, "has_runs([if v == 0 then blank else v for v in x], [3])", |x| {
        sums(x, false) == [3]
    });
}

#[test]
fn long_lines_are_exact_too() {
    assert_eq!(common::count("find x[1100]: bool\nrule { has_runs(x, [1098]) }", ""), 3);
    let listed = "find x[130]: bool\nrule { all(x[3..126]) and all([n == 128 for n in runs(x)]) }";
    assert_eq!(common::count(listed, ""), 3);
}

#[test]
fn patterns_fit_whole_lines() {
    let count = |x: &[i64], value: i64| x.iter().filter(|&&each| each == value).count();
    check(5, 3, "matches(x, \"\")", |_| false);
    check(5, 3, "matches(x, \"0* 1* 2*\")", |x| x.is_sorted());
    check(5, 3, "matches(x, \".* 1 2 .*\")", |x| x.windows(2).any(|pair| pair == [1, 2]));
    check(5, 3, "matches(x, \"([^1]* 1)^2..3 [0 2]*\")", |x| (2..=3).contains(&count(x, 1)));
    check(5, 3, "matches(x, \"0^5 | (1 | '2')+\")", |x| count(x, 0) % 5 == 0);
    check(5, 3, "matches(x, \"(0?)^999999999999 (1*)*\")", |x| x.is_sorted() && count(x, 2) == 0);
    check(5, 3, "matches([v for v in x if v > 0], \"(1 2)?\")", |x| {
        count(x, 0) == 5 || x.iter().filter(|&&v| v > 0).eq(&[1, 2])
    });
    check(4, 2, "matches([v == 1 for v in x], \"true^2.. false\")", |x| x == [1, 1, 1, 0]);
    check(2, 3, "matches([[blank, \"+\", \"ab\"][v] for v in x], \"blank '+' | ab .\")", |x| {
        x == [0, 1] || x[0] == 2
    });
    // An undefined item fits nothing, not even `.`.
    let undefined = "find x: 0..2\nrule { not matches([2 div x], \".\") }";
    assert_eq!(common::only_solution(undefined, ""), "0");
}

#[test]
fn automata_follow_their_function() {
    let rising = "automaton(x, -1, rise)\ndef rise(last, v) = if v > last then v else blank";
    check(3, 4, rising, |x| x.is_sorted_by(|a, b| a < b));
    let third = "automaton(x, 0, rest, ends: [0])\ndef rest(r, v) = (2 * r + v) mod 3";
    check(6, 2, third, |x| x.iter().fold(0, |number, digit| 2 * number + digit) % 3 == 0);
    let ordered = "automaton([[x[i], x[i + 2]] for i in 0..1], 0, order, ends: -2..-1)\n\
                   def order(sign, pair) = if sign == 0 then pair[0] - pair[1] else sign";
    check(4, 3, ordered, |x| x[..2] < x[2..]);
}

#[test]
fn sight_ends_at_the_first_obstacle() {
    let streak = |x: &[i64]| x.iter().take_while(|&&value| value > 0).count();
    for far in 0..=5 {
        check(5, 2, &format!("streak([v > 0 for v in x]) == {far}"), |x| streak(x) == far);
        let both =
            format!("streak([v > 0 for v in x[0..2]]) + streak([v > 0 for v in x[3..6]]) == {far}");
        check(7, 2, &both, |x| streak(&x[..3]) + streak(&x[3..]) == far);
        check(4, 3, &format!("sum(until(x, [v == 0 for v in x])) == {far}"), |x| {
            x[..streak(x)].iter().sum::<i64>() == far as i64
        });
    }
    check(4, 3, "streak([v > 0 for v in x if v != 2]) == 1", |x| {
        x[..streak(x)].iter().filter(|&&value| value == 1).count() == 1
    });
    let beside_blanks = "find x[2]: 1..2 | blank\nrule { sum(until(x, [v == 2 for v in x])) == 1 }";
    assert_eq!(common::solutions(beside_blanks, ""), ["- 1", "1 -", "1 2"]);
    let first = |x: &[i64]| x.iter().copied().find(|&value| value > 0);
    check(4, 3, "first_seen([v for v in x if v > 0]) == 2", |x| first(x) == Some(2));
    check(4, 3, "first_seen([v for v in x if v > 0]) is blank", |x| first(x).is_none());
}

#[test]
fn empty_lines_are_as_documented() {
    let rules = "find x: bool\ndef stay(state, v) = state\nrule {
        has_runs([], []) and has_runs([], [0], ring: true) and not has_runs([], [\"?\"])
        len(runs([], ring: true)) == 0 and streak([]) == 0 and first_seen([]) is blank
        matches([], \"\") and matches([], \"a*\") and not matches([], \".\")
        automaton([], 0, stay) and not automaton([], 0, stay, ends: [1])
    }";
    assert_eq!(common::count(rules, ""), 2);
}

#[test]
fn mistakes_are_named() {
    for (condition, message) in [
        ("matches(x, \"(a b\")", "lacks a `)`"),
        ("matches(x, \"a b)\")", "closes nothing"),
        ("matches(x, \"[a b\")", "lacks a `]`"),
        ("matches(x, \"a**\")", "`*` where a value should be"),
        ("matches(x, \"a^\")", "needs a count"),
        ("matches(x, \"a^3..2\")", "runs backwards"),
        ("matches(x, \"'a\")", "never closed"),
        ("matches(x, \"ab*\")", "`a b`"),
        ("matches(x, \"a{3}\")", "`a^3`"),
        ("matches(x, \"((((((((((((a^4)^4)^4)^4)^4)^4)^4)^4)^4)^4)^4)^4)\")", "past the limit"),
        ("has_runs(x, [1])", "needs conditions"),
        ("has_runs([true], [\"many\"])", "as sizes"),
        ("len(until(x, [true])) == 1", "there are 1 stops"),
    ] {
        let report =
            common::error(&format!("find x[3]: \"a\" | \"b\"\nrule {{ {condition} }}"), "");
        assert!(report.contains(message), "{report}");
    }
}
