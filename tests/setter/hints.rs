//! Hints and grades: random puzzles with the solver as their judge, and what the manual promises.

use std::collections::BTreeSet;

use puz::{Answer, Difficulty, Hint, Puzzle, Uniqueness, Value};

use crate::common::{self, puzzle};
use crate::random::Dice;

/// Declarations, the rules that every puzzle has, and the clues that are drawn from. In those, `C` is
/// a cell, `R` a row or column, `N` a number from 1 to 4 and `L` one from 1 to 12.
struct Family(&'static str, &'static [&'static str], &'static [&'static str]);

const SHADING: &str = "board square(4, 4)\nfind x[board]: shading";
const LINE: &str = "board square(4, 4)\nfind x[links(board)]: line";
const DIGITS: &str = "board square(4, 4)\nfind x[board]: 1..4";
const ROOMS: &str = "board square(4, 4)\nfind room: partition(board)";
const LATIN: &[&str] = &[
    "all_different(rows(x)[0])",
    "all_different(rows(x)[1])",
    "all_different(rows(x)[2])",
    "cardinality(rows(x)[3], 1..4, 1)",
    "all_different(columns(x)[0])",
    "all_different(columns(x)[1])",
    "all_different(columns(x)[2])",
    "cardinality(columns(x)[3], 1..4, 1)",
];
const ON_A_LINE: &[&str] =
    &["visits(x, C)", "not visits(x, C)", "turns(x, C)", "straight(x, C)", "goes(x, C, east)"];

const FAMILIES: [Family; 18] = [
    Family(DIGITS, LATIN, &["x[C] != N", "x[C] != N", "x[C] < x[C]", "abs(x[C] - x[C]) == 1"]),
    Family(DIGITS, LATIN, &["x[C] != N"]),
    Family(
        DIGITS,
        LATIN,
        &["len(visible(rows(x)[R])) == N", "x[C] * x[C] == L", "max(x[C], x[C]) == N"],
    ),
    Family(
        DIGITS,
        LATIN,
        &["rows(x)[R][x[C] - 1] == N", "(x[C] + x[C]) mod 3 == 1", "x[C] in [1, 4]"],
    ),
    Family(
        "board square(4, 4)\nfind x[board]: 1..7",
        &["latin_square(x)"],
        &[
            "sum(rows(x)[R]) == L + 9",
            "sum(columns(x)[R][0..1]) == L",
            "sum(rows(x)[R][1..3]) == L + 4",
        ],
    ),
    Family(
        "board square(4, 4)\nfind x[board]: 1..16",
        &["tour(x, moves: king_moves)"],
        &["x[C] == L", "x[C] == L + 4"],
    ),
    Family(
        SHADING,
        &["connected(x)", "no_pools(x)"],
        &["count(neighbors(x, C)) == N - 1", "count(rows(x)[R]) == N", "sight(x, C) == N + 1"],
    ),
    Family(
        SHADING,
        &["never_touching(x)"],
        &["count(rows(x)[R]) == 1", "count(columns(x)[R]) == 1", "x[C] or x[C] or x[C]"],
    ),
    Family(
        SHADING,
        &["acyclic(x)"],
        &["has_runs(rows(x)[R], [N])", "has_runs(columns(x)[R], [1, \"?\"])", "x[C] iff x[C]"],
    ),
    Family(
        SHADING,
        &["one_each(components(x), [r1c1, r2c4, r4c2])", "connected(not x)", "no_pools(not x)"],
        &[
            "area(components(x), r1c1) == N",
            "area(components(x), r2c4) == N",
            "area(components(x), C) == N",
        ],
    ),
    Family(
        SHADING,
        &["rectangular(components(x))"],
        &[
            "same_region(components(x), C, C)",
            "x[C] != x[C]",
            "region_count(components(x)) == N",
            "x[C]",
        ],
    ),
    Family(SHADING, &[], &["count(king_moves(x, C)) == N", "count(king_moves(x, C)) == N + 1"]),
    Family(LINE, &["loop(x)"], ON_A_LINE),
    Family(LINE, &["paths(x, [[r1c1, r3c3], [r1c4, r4c2]])"], ON_A_LINE),
    Family(
        "board square(4, 4)\nfind x[board]: 1..12",
        &["all([area(components(x), c) == x[c] for c in board])"],
        &["x[C] == N", "x[C] == N + 1"],
    ),
    Family(
        ROOMS,
        &["rectangular(room)", "one_each(room, [r1c2, r2c4, r3c1, r4c3])"],
        &["area(room, r1c2) == L", "area(room, r3c1) == N", "area(room, C) == N + 2"],
    ),
    Family(
        ROOMS,
        &[],
        &[
            "area(room, C) == N",
            "area(room, C) == N",
            "same_region(room, C, C)",
            "not same_region(room, C, C)",
        ],
    ),
    Family(
        "board square(4, 4)\nfind room: tiling(board, [\"##\", \"##\\n#.\"])",
        &[],
        &["area(room, C) == 2", "area(room, C) == 3", "not same_region(room, C, C)"],
    ),
];

impl Family {
    /// Rules that have a solution, and mostly just one.
    fn draw(&self, dice: &mut Dice) -> Vec<String> {
        let mut rules: Vec<String> = self.1.iter().map(|&rule| rule.into()).collect();
        for _ in 0..60 {
            let template = self.2[dice.below(self.2.len())];
            let fill = |letter| match letter {
                'C' => format!("r{}c{}", 1 + dice.below(4), 1 + dice.below(4)),
                'R' => dice.below(4).to_string(),
                'N' => (1 + dice.below(4)).to_string(),
                'L' => (1 + dice.below(12)).to_string(),
                other => other.into(),
            };
            rules.push(template.chars().map(fill).collect());
            match self.puzzle(&rules).uniqueness().unwrap() {
                Uniqueness::None => drop(rules.pop()),
                Uniqueness::Unique(_) => break,
                Uniqueness::Several(..) => {}
            }
        }
        rules
    }

    /// Each rule is labelled with its position.
    fn puzzle(&self, rules: &[String]) -> Puzzle {
        let rules =
            rules.iter().enumerate().map(|(at, rule)| format!("\nrule \"{at}\" {{ {rule} }}"));
        puzzle(&(self.0.to_owned() + &rules.collect::<String>()), "")
    }

    /// Whether every solution of the rules has all that is claimed.
    fn implies(&self, rules: &[String], claims: &[String]) -> bool {
        let denial = format!("not all([{}])", claims.join(", "));
        self.puzzle(&[rules, &[denial]].concat()).solve().unwrap().is_none()
    }
}

/// As a condition, that an entry has one of some values.
fn among(name: &str, values: &[Value]) -> String {
    let (find, key) = name.trim_end_matches(']').split_once('[').unwrap();
    let entry = match key.split_once('-') {
        Some((a, b)) if find == "room" => format!("same_region(room, {a}, {b})"),
        Some((a, b)) => format!("{find}[link({a}, {b})]"),
        None => name.into(),
    };
    let is = |value: &Value| match value {
        Value::Bool(truth) => format!("{entry} == {truth}"),
        Value::Int(number) => format!("{entry} == {number}"),
        other => panic!("no family has the value {other:?}"),
    };
    format!("({})", Vec::from_iter(values.iter().map(is)).join(" or "))
}

fn conditions<'a>(
    settled: impl Iterator<Item = (&'a str, Value)>,
    marked: impl Iterator<Item = (&'a str, Vec<Value>)>,
) -> Vec<String> {
    let all = settled.map(|(name, value)| (name, vec![value])).chain(marked);
    all.map(|(name, values)| among(name, &values)).collect()
}

/// `PUZ_CASES` asks for another number of puzzles of each family.
#[test]
fn every_step_follows_from_its_reasons_and_removes_no_true_candidate() {
    let cases = std::env::var("PUZ_CASES").ok().and_then(|count| count.parse().ok()).unwrap_or(2);
    let (mut steps, mut chains, mut crossings) = (0, 0, 0);
    for (family, seed) in FAMILIES.iter().flat_map(|it| (0..cases).map(move |seed| (it, seed))) {
        let rules = family.draw(&mut Dice(seed));
        let (whole, mut hardest) = (family.puzzle(&rules), Difficulty::Easy);
        let mut claimed = Vec::new();
        for hint in whole.hints(None).unwrap().unwrap().map(Result::unwrap) {
            let follows = conditions(hint.deduced(), hint.narrowed());
            let premises = conditions(hint.reason().entries(), hint.marks());
            let named = hint
                .reason()
                .rules()
                .iter()
                .map(|it| rules[it.label.parse::<usize>().unwrap()].clone());
            let reasons = Vec::from_iter(named.chain(premises.clone()));
            let told = hint.sentences();
            assert!(
                !follows.is_empty() && family.implies(&reasons, &follows),
                "{follows:?}\n{reasons:?}\n{told:#?}\n{rules:#?}"
            );
            claimed.extend(follows.into_iter().chain(premises));
            hardest = hardest.max(hint.difficulty());
            steps += 1;
            chains += usize::from(told[0].starts_with("Suppose"));
            crossings += hint.narrowed().count();
        }
        claimed.sort_unstable();
        claimed.dedup();
        assert!(claimed.chunks(50).all(|claims| family.implies(&rules, claims)), "{rules:#?}");
        assert!(whole.grade().unwrap().is_none_or(|it| it.difficulty() == hardest), "{rules:#?}");
    }
    assert!(steps > 300 && chains > 20 && crossings > 20, "{steps} {chains} {crossings}");
}

fn steps(puzzle: &Puzzle, answer: Option<&str>) -> Vec<Hint> {
    let answer = answer.map(|text| Answer::from_text(text).unwrap());
    puzzle
        .hints(answer.as_ref())
        .unwrap()
        .expect("it can be completed")
        .map(Result::unwrap)
        .collect()
}

/// qqwing solves the first by singles, and has to guess in the second.
const SINGLES: &str =
    ".....9.....6.1..239.52..7..........2.....4..76.1.57.4..8...3....1.6.......7....5.";
const HARD: &str =
    "...53.4.869.41..........6...7...........62.3...59.7.6.8.2.....9.6....7....9..5...";

fn difficulty(puzzle: &Puzzle) -> Difficulty {
    puzzle.grade().unwrap().expect("it has one solution").difficulty()
}

#[test]
fn sudoku_steps_have_the_names_of_its_techniques() {
    let names = |grid: &str| {
        let steps = steps(&puzzle("sudoku", grid), None);
        BTreeSet::from_iter(steps.iter().filter_map(|step| step.technique().map(String::from)))
    };
    assert!(names(SINGLES).iter().all(|name| name.ends_with("single")));
    for name in ["Hidden single", "Pointing", "Naked pair", "X-wing"] {
        assert!(names(HARD).contains(name), "{name}");
    }
    assert_eq!(difficulty(&puzzle("sudoku", SINGLES)), Difficulty::Easy);
    assert!(difficulty(&puzzle("sudoku", HARD)) >= Difficulty::Hard);
}

#[test]
fn a_technique_sets_the_grade_of_its_steps() {
    let pigeons = "find a[4]: 1..4\nrule { all_different(a) }\nrule { a[0] <= 2 }\nrule { a[1] <= 2 }\n\
                   rule { a[2] != 4 or a[0] == 1 }\nrule { a[3] != 3 or a[0] == 2 }\nrule { a[0] != 2 or a[2] != 3 }\n";
    for grade in [Difficulty::Easy, Difficulty::Medium] {
        let rules = format!("{pigeons}technique \"Twins\": {grade} = few_values(2)");
        let first = steps(&puzzle(&rules, ""), None).remove(0);
        assert_eq!((first.technique(), first.difficulty()), (Some("Twins"), grade));
        assert!(first.narrowed().all(|(_, left)| left == [Value::Int(3), Value::Int(4)]));
    }
}

#[test]
fn a_technique_that_the_rules_do_not_imply_is_not_used() {
    let rules = "find a, b: 1..9\nrule \"Sum\" { a + b == 10 }\nrule \"Product\" { a * b == 21 and a < b }\n";
    let first = |more: &str| steps(&puzzle(&format!("{rules}{more}"), ""), None).remove(0);
    assert_eq!(first("technique \"Seen\": easy { a == 3 }").technique(), Some("Seen"));
    // One instance of this holds, by luck.
    let wrong = first("technique \"Seen\": easy for x in [a, b] { x == 3 }");
    assert_eq!(wrong.technique(), None);
    // Without one solution to try it on, it could take a true candidate away.
    let open = puzzle(
        "find a, b: 1..2\nrule { a == b }\nfind c: 1..2\nrule { c > 1 }\ntechnique \"Low\": easy { a == 1 }",
        "",
    );
    let settled = Vec::from_iter(
        steps(&open, None)
            .iter()
            .flat_map(|it| Vec::from_iter(it.deduced().map(|it| it.0.to_owned()))),
    );
    assert_eq!(settled, ["c"]);
}

#[test]
fn a_hybrid_that_drops_the_boxes_has_no_pointing() {
    let rules = "use sudoku\ndrop rule \"The box at {first(cells(box))} repeats no digit\"";
    // Its one solution has two 2s in the first box.
    let square = puzzle(rules, "1 2 3 .\n2 . . 1\n3 . 1 .\n. . . .");
    let taken = steps(&square, None);
    assert_eq!(taken.iter().map(|step| step.deduced().count()).sum::<usize>(), 9);
    assert!(taken.iter().all(|step| step.technique().is_none_or(|name| name.ends_with("single"))));
}

#[test]
fn mistakes_in_a_technique_are_pointed_at() {
    let error = |statement: &str| {
        common::error(&format!("find a[3]: 1..3\nrule {{ all_different(a) }}\n{statement}"), "")
    };
    for (statement, words) in [
        ("technique \"Pair\" = few_values(2)", "a grade"),
        ("technique \"Pair\": tricky = few_values(2)", "`tricky` is no grade"),
        ("technique \"Pair\": easy = naked(2)", "no pattern"),
        ("technique \"Pair\": easy = few_values(40)", "from 1 to 4"),
        ("technique \"Pair\": easy = few_values(2, from: a)", "no such argument"),
        ("technique \"Single\": hard = few_places(1)", "always easy"),
    ] {
        assert!(error(statement).contains(words), "{}", error(statement));
    }
}

#[test]
fn pencil_marks_are_read_in_every_form() {
    let square = puzzle("latin-square", "3 3\n. . .\n. . .\n. . .");
    let null = "[null, null, null]";
    for text in [
        "12 12 .\n. . .\n. . .".into(),
        "{12} {2,1} .\n. . .\n. . .".into(),
        format!("{{\"digit\": [[[1, 2], [1, 2], null], {null}, {null}]}}"),
    ] {
        let taken = steps(&square, Some(&text));
        assert!(taken[0].deduced().eq([("digit[r1c3]", Value::Int(3))]), "{text}");
    }
    // No solution has three cells of a row among two values.
    let answer = Answer::from_text("12 12 12\n. . .\n. . .").unwrap();
    assert!(square.hints(Some(&answer)).unwrap().is_none());
    for text in [
        "{14} . .\n. . .\n. . .".into(),
        format!("{{\"digit\": [[[1, 4], null, null], {null}, {null}]}}"),
    ] {
        assert!(square.hints(Some(&Answer::from_text(&text).unwrap())).is_err(), "{text}");
    }
}

#[test]
fn a_whole_shading_is_not_taken_for_an_unfinished_one() {
    let picture = puzzle("nurikabe", "");
    let whole = picture.solve().unwrap().unwrap().to_plain().unwrap();
    assert!(steps(&picture, Some(&whole)).is_empty());
    assert!(!steps(&picture, Some(&whole.replacen('x', "-", 1))).is_empty());
}

#[test]
fn native_constraints_speak_in_the_words_of_the_puzzle() {
    for (rules, words) in [
        (
            "find x[links(board)]: line\nrule { loop(x) and x[link(r1c1, r1c2)] }",
            "a line must go on",
        ),
        (
            "find x[links(board)]: line\nrule { loop(x) and visits(x, r3c2) }\n\
             rule { turns(x, r1c1) and goes(x, r1c2, south) }",
            "close the loop early",
        ),
        (
            "find x[board]: shading\nrule { connected(x) and x[r1c1] and x[r3c3] and not x[r1c2] }",
            "cut off r1c1",
        ),
        (
            "find x[board]: shading\nrule { area(components(x), r1c1) == 4 and not x[r1c3] and not x[r2c2] }",
            "no room to reach its size",
        ),
    ] {
        let taken = steps(&puzzle(&format!("board square(3, 3)\n{rules}"), ""), None);
        let told = Vec::from_iter(taken.iter().flat_map(Hint::sentences));
        assert!(told.iter().any(|sentence| sentence.contains(words)), "{told:#?}");
    }
}
