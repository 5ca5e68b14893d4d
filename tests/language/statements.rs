//! Statements, names and files.

use std::fs;

use puz::report::Question;
use puz::{Input, Rules};

use crate::common::{count, only_solution, puzzle, solutions};

/// Loads the first of these files.
fn load(files: &[(&str, &str)]) -> Result<Rules, puz::Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Rules::from_file(folder.path().join(files[0].0))
}

fn printed(files: &[(&str, &str)]) -> String {
    load(files)
        .unwrap()
        .puzzle(&Input::new())
        .unwrap()
        .solve()
        .unwrap()
        .unwrap()
        .to_plain()
        .unwrap()
}

#[test]
fn without_output_the_finds_print_in_order() {
    assert_eq!(
        only_solution("find b[2]: 7\naux h: 1..2\nfind a[2, 2]: \"x\"", ""),
        "7 7\nx x\nx x"
    );
}

#[test]
fn output_else_runs_when_there_is_no_solution() {
    let none =
        puzzle("given n: int\nfind x: 1..0\noutput { print x } else { print \"no\", n }", "4");
    let report = none.ask(&Question::Solve { glances: false }).next().unwrap().unwrap();
    assert_eq!(report.to_plain().unwrap(), "no 4\n");
}

#[test]
fn output_works_a_let_out_anew_for_each_solution() {
    assert_eq!(
        solutions(
            "find x: 1..2\nlet base = 10\nlet y = base * x\noutput { print \"{x}:{y}\" }",
            ""
        ),
        ["1:10", "2:20"]
    );
}

#[test]
fn top_level_names_may_come_in_any_order() {
    assert_eq!(
        only_solution(
            "rule { x == twice(n) }\nfind x: 0..top\nlet top = 9\ndef twice(v) = 2 * v\ngiven n: int = 4",
            ""
        ),
        "8"
    );
}

#[test]
fn arguments_may_be_named_and_have_defaults() {
    let rules = "def scaled(x, by: 2, plus: len([by for _ in 1..by])) = x * by + plus\n\
                 output { print scaled(5), scaled(5, 3), scaled(5, plus: 0), scaled(by: 1, x: 7) }";
    assert_eq!(only_solution(rules, ""), "12 18 10 8");
}

#[test]
fn a_function_may_be_passed_by_name_and_may_recurse() {
    let rules = "def factorial(n) = if n == 0 then 1 else n * factorial(n - 1)\n\
                 def each(f, xs) = [f(x) for x in xs]\n\
                 output { print each(factorial, [3, 20]), each(abs, [-4]) }";
    assert_eq!(only_solution(rules, ""), "6 2432902008176640000 4");
}

#[test]
fn a_call_looks_only_among_functions() {
    assert_eq!(count("given sum: int = 3\nfind x[2]: 1..2\nrule { sum(x) == sum }", ""), 2);
    assert_eq!(
        count("def has(count, xs) = count(xs) == count\nfind x[3]: bool\nrule { has(1, x) }", ""),
        3
    );
}

#[test]
fn own_names_hide_the_library_in_that_file_only() {
    assert_eq!(
        only_solution("def abs(x) = 7\nlet north = 1\noutput { print abs(-1), north }", ""),
        "7 1"
    );
    let files = [
        (
            "main.puz",
            "use \"base.puz\"\ndef abs(x) = 7\nlet n = 2\noutput { print abs(-1), distance(-1), n, m }",
        ),
        ("base.puz", "def distance(x) = abs(x)\nlet n = 1\nlet m = n"),
    ];
    assert_eq!(printed(&files), "7 1 2 1\n");
}

#[test]
fn a_used_file_brings_its_rules_once_and_later_output_replaces_its_own() {
    let files = [
        (
            "main.puz",
            "output { print \"main\", x }\nuse \"sub/left.puz\"\nuse \"base.puz\"\ntop = 6\nrule { x > 4 }",
        ),
        ("sub/left.puz", "use \"../base.puz\"\nrule { x mod 2 == 1 }"),
        ("base.puz", "given top: int\nfind x: 1..top\noutput { print \"base\" }"),
    ];
    assert_eq!(printed(&files), "main 5\n");
}

#[test]
fn files_cannot_use_each_other_in_a_circle() {
    let error = load(&[("a.puz", "use \"b.puz\""), ("b.puz", "use \"a.puz\"")]).unwrap_err();
    assert!(error.to_string().contains("in a circle"), "{error}");
}

#[test]
fn a_supplied_grid_implies_its_sizes() {
    let rules = "given height, width: 1..\ngiven g[height, width]: int\ng = \"\"\"\n1 2 3\n4 5 6\n\"\"\"\n\
                 given extra: int\noutput { print height, width, sum(g) + extra }";
    assert_eq!(only_solution(rules, "100"), "2 3 121");
}

#[test]
fn a_supplied_grid_may_have_a_type_that_follows_from_its_size() {
    let rules = "given height, width: 1..\ngiven top: 1..height = height\n\
                 given g[height, width]: 1..top\ng = [[1, 2, 1], [2, 1, 2]]\noutput { print top, width }";
    assert_eq!(only_solution(rules, ""), "2 3");
}

#[test]
fn a_pattern_reads_a_token_into_fields() {
    let rules = "type Arrow = \"{count: 0..}{towards: Direction}\"\ngiven a[3]: Arrow | \"x\"\n\
                 output { for x in a if x is Arrow { print x.count + 1, x.towards, x } }";
    assert_eq!(only_solution(rules, "12n x 0w"), "13 n 12n\n1 w 0w");
}

#[test]
fn likely_mistakes_get_warnings() {
    let rules = Rules::from_text("given spare: int = 1\nfind x, y: 1..3\nrule { x < 9 }").unwrap();
    let puzzle = rules.puzzle(&Input::new()).unwrap();
    assert_eq!(puzzle.count().unwrap(), 9);
    let warnings: Vec<_> =
        rules.warnings().iter().chain(&puzzle.warnings()).map(ToString::to_string).collect();
    assert_eq!(
        warnings,
        [
            "no rule uses the given `spare`",
            "no rule uses the unknown `y`",
            "this rule is always true"
        ]
    );
}
