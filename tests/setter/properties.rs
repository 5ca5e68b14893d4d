//! Each question on small random puzzles, against enumeration.

use std::collections::HashSet;

use puz::{Answer, Puzzle, Value, Verdict};
use serde_json::Value as Json;

use crate::common;
use crate::random::{Case, Dice, Entries, choice_of, entries, members, named, solutions};

/// `PUZ_CASES` asks for another number of them.
fn cases(count: u64) -> impl Iterator<Item = Case> {
    let more = std::env::var("PUZ_CASES").ok().and_then(|count| count.parse().ok());
    (0..more.unwrap_or(count)).map(Case::new)
}

#[test]
fn candidates_are_exactly_the_values_in_solutions() {
    let check = |puzzle: Puzzle, text: &str| {
        let all: Vec<Entries> = solutions(&puzzle).iter().map(entries).collect();
        let Some(candidates) = puzzle.candidates().unwrap() else {
            return assert_eq!(all, [], "{text}");
        };
        assert_eq!(candidates.entries().count(), all[0].len(), "{text}");
        for (name, values) in candidates.entries() {
            let expected: HashSet<Value> = all.iter().map(|it| it[&name].clone()).collect();
            assert_eq!(values.len(), expected.len(), "{name} in {text}");
            assert_eq!(HashSet::from_iter(values), expected, "{name} in {text}");
        }
        candidates.picture().unwrap();
    };
    for case in cases(70) {
        check(case.puzzle(), &case.text(case.all()));
        check(case.with_objective(), &(case.text(case.all()) + "and an objective"));
    }
}

#[test]
fn a_contradiction_has_no_rule_to_spare() {
    let mut contradictions = 0;
    for case in cases(105) {
        let text = case.text(case.all());
        let Some(reason) = case.puzzle().contradiction().unwrap() else {
            assert!(!case.solutions(case.all()).is_empty(), "{text}");
            continue;
        };
        let choice = choice_of(reason.rules());
        assert!(case.solutions(choice).is_empty(), "{text}");
        assert!(members(choice).all(|rule| !case.solutions(choice - rule).is_empty()), "{text}");
        contradictions += 1;
    }
    assert!(contradictions > 20);
}

#[test]
fn every_answer_is_judged_by_the_rules_that_it_breaks() {
    for case in cases(28) {
        let (puzzle, text, mut dice) = (case.puzzle(), case.text(case.all()), Dice(1));
        let (any, valid) = (case.solutions(0), case.solutions(case.all()));
        let proposed = (0..5).map(|_| &any[dice.below(any.len())]).chain(valid.iter().take(2));
        for answer in proposed {
            let written = entries(answer);
            let obeys = |choice| !case.completions(choice, &written).is_empty();
            let reasons =
                match puzzle.check(&Answer::from_text(&answer.to_json()).unwrap()).unwrap() {
                    Verdict::Valid(solution) => {
                        assert!(
                            entries(&solution) == written && obeys(case.all()),
                            "{answer:?} in {text}"
                        );
                        continue;
                    }
                    Verdict::Invalid(reasons) => reasons,
                };
            let mut unbroken = case.all();
            for reason in &reasons {
                let (choice, blamed) = (choice_of(reason.rules()), named(reason.entries()));
                assert_eq!(case.completions(choice, &blamed), [], "{answer:?} in {text}");
                assert!(blamed.iter().all(|(name, value)| written[name] == *value));
                assert!(members(choice).all(|rule| obeys(choice - rule)));
                unbroken -= choice;
            }
            assert!(unbroken != case.all() && obeys(unbroken), "{text}");
        }
    }
}

#[test]
fn an_unfinished_answer_can_be_completed_without_the_entries_that_are_blamed() {
    // The blanks of these families' JSON each stand for one entry.
    let is_plain = |case: &Case| !case.text(0).contains("board") || case.text(0).contains("route");
    for case in cases(49).filter(is_plain) {
        let (puzzle, text, mut dice) = (case.puzzle(), case.text(case.all()), Dice(2));
        for _ in 0..4 {
            let any = case.solutions(0);
            let whole = &any[dice.below(any.len())];
            let (mut json, mut known) =
                (serde_json::from_str::<Json>(&whole.to_json()).unwrap(), entries(whole));
            let at = dice.below(3);
            for (find, name) in [("a", format!("a[{at}]")), ("route", format!("route[{at}]"))] {
                known.remove(&name).into_iter().for_each(|_| json[find][at] = Json::Null);
            }
            for row in 0..2 {
                let name = format!("dark[r{}c{}]", row + 1, at + 1);
                known.remove(&name).into_iter().for_each(|_| json["dark"][row][at] = Json::Null);
            }
            let verdict =
                puzzle.check_partial(&Answer::from_text(&json.to_string()).unwrap()).unwrap();
            let completions = case.completions(case.all(), &known);
            match verdict {
                Verdict::Valid(solution) => {
                    assert!(completions.contains(&entries(&solution)), "{json} in {text}")
                }
                Verdict::Invalid(reasons) => {
                    assert_eq!(
                        case.completions(choice_of(reasons[0].rules()), &known),
                        [],
                        "{json} in {text}"
                    );
                    let blamed = named(reasons[0].entries());
                    assert_eq!(case.completions(case.all(), &blamed), [], "{json} in {text}");
                    known.retain(|name, _| !blamed.contains_key(name));
                    assert_eq!(
                        case.completions(case.all(), &known).is_empty(),
                        blamed.is_empty(),
                        "{json} in {text}"
                    );
                }
            }
        }
    }
}

/// The entries that have one value in all of these.
fn settled(all: &[Entries]) -> Entries {
    let mut settled = all[0].clone();
    settled.retain(|name, value| all.iter().all(|it| it[name] == *value));
    settled
}

#[test]
fn each_hint_follows_from_its_reason_and_they_reach_all_that_is_forced() {
    let mut hint_count = 0;
    for case in cases(70) {
        let text = case.text(case.all());
        let Some(mut hints) = case.puzzle().hints(None).unwrap() else {
            assert!(case.solutions(case.all()).is_empty(), "{text}");
            continue;
        };
        let mut known = Entries::new();
        for hint in hints.by_ref().map(Result::unwrap) {
            let (choice, premises) =
                (choice_of(hint.reason().rules()), named(hint.reason().entries()));
            assert!(premises.iter().all(|(name, value)| known.get(name) == Some(value)), "{text}");
            let has = |it: &Entries, (name, values): (&str, Vec<Value>)| values.contains(&it[name]);
            let mut possible = case.completions(choice, &premises);
            possible.retain(|it| hint.marks().all(|marks| has(it, marks)));
            for (solution, is_whole) in (possible.iter().map(|it| (it, false)))
                .chain(case.completions(case.all(), &Entries::new()).iter().map(|it| (it, true)))
            {
                let is_kept = hint.deduced().all(|(name, value)| solution[name] == value)
                    && hint.narrowed().all(|left| has(solution, left));
                assert!(is_kept, "{hint:?} in {text}");
                assert!(!is_whole || hint.marks().all(|marks| has(solution, marks)), "{text}");
            }
            hint.reason().picture().unwrap();
            known.extend(named(hint.deduced()));
            hint_count += 1;
        }
        let all = case.completions(case.all(), &Entries::new());
        assert_eq!((known, hints.solution().is_some()), (settled(&all), all.len() == 1), "{text}");
    }
    assert!(hint_count > 30);
}

#[test]
fn with_an_objective_hints_lead_to_what_the_best_solutions_share() {
    for case in cases(35) {
        let puzzle = case.with_objective();
        let best: Vec<Entries> = solutions(&puzzle).iter().map(entries).collect();
        let deduced = puzzle.hints(None).unwrap().map(|hints| {
            hints.flat_map(|hint| named(hint.unwrap().deduced())).collect::<Entries>()
        });
        assert_eq!(deduced, best.first().map(|_| settled(&best)), "{}", case.text(case.all()));
    }
}

#[test]
fn a_hard_packing_has_the_candidates_of_its_solutions() {
    let text = "let board[5, 5] = 0\nfind pieces: tiling(board, polyominoes(5), each: 0..1)\n\
                rule { for c in [r1c2, r1c3, r1c4, r2c2] { same_region(pieces, r1c1, c) } }";
    let puzzle = common::puzzle(text, "");
    let all: Vec<Value> = solutions(&puzzle).iter().map(|it| it.get("pieces").unwrap()).collect();
    let candidates = puzzle.candidates().unwrap().unwrap();
    for (row, col) in (0..5).flat_map(|row| (0..4).map(move |col| (row, col))) {
        let is_joined = |it: &Value| it.at(row, col) == it.at(row, col + 1);
        let expected =
            [false, true].into_iter().filter(|&is| all.iter().any(|it| is_joined(it) == is));
        let name = format!("pieces[r{0}c{1}-r{0}c{2}]", row + 1, col + 1, col + 2);
        assert_eq!(candidates.get(&name), Some(expected.map(Value::Bool).collect()), "{name}");
    }
}

#[test]
fn a_hard_contradiction_has_no_rule_to_spare() {
    let text = r#"find at[7, 6]: bool
        rule "Idle {i}" for i in 0..4 { not (at[i, i] and at[i + 1, i + 1]) }
        rule "Pigeon {i}" for i, row in rows(at) { any(row) }
        rule "Hole {i}" for i, column in columns(at) { count(column) <= 1 }"#;
    let reason = common::puzzle(text, "").contradiction().unwrap().unwrap();
    let labels = Vec::from_iter(reason.rules().iter().map(|rule| &rule.label[..4]));
    assert_eq!(labels, [["Pige"; 7].as_slice(), &["Hole"; 6]].concat());
}
