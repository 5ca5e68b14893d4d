//! The gradual check warns of what must fail on some input, and of nothing else.

use puz::{Rules, Severity, Terminal, Word};

use crate::common::try_puzzle;

const HEAD: &str = "\
board square(1, 2)
given clues[board]: 1..9 | \"?\" | blank
find s[board]: bool
find x[board]: 1..9
rule { s[r1c1] or x[r1c1] != clues[r1c1] }
";
const INPUTS: [&str; 5] = ["1 2", "? 2", "1 ?", ". 2", "1 ."];

/// Whether some input is an error in the rules, or has no solution.
fn fails_on_some_input(rules: &str) -> bool {
    INPUTS.iter().any(|input| {
        let solved = || try_puzzle(rules, input, &[])?.solve()?.map(|it| it.to_plain()).transpose();
        solved().map_or_else(|error| error.kind() == puz::ErrorKind::Rules, |it| it.is_none())
    })
}

const MISTAKES: &[&str] = &[
    "rule for c, n in clues { x[c] <= n }",
    "rule for c in board { x[c] <= clues[c] }",
    "rule for c in cells(clues) if clues[c] != \"?\" { x[c] <= clues[c] }",
    "rule for c in clued(clues) { x[c] <= clues[c] + 1 }",
    "rule for c, n in clues if n is not blank { x[c] <= n }",
    "rule for c, n in clues { if n is int { s[c] } else { x[c] > n } }",
    "rule for c, n in clues { x[c] == n }",
    "rule for c, n in clues { if s[c] { x[c] > n - 1 } }",
    "rule { sum(clues) > 0 }",
    "rule for row in rows(clues) { max(row) > 0 }",
    "rule { givens_stay(x, clues) }",
    "def half(n) = n div 2\nrule for c, n in clues { x[c] > half(n) }",
    "def apply(f, n) = f(n)\nrule for n in clues { apply(abs, n) > 0 }",
    "let values = [n for n in clues]\nrule { sum(values) > 0 }",
    "rule for c in board { (if clues[c] is blank then 0 else clues[c]) < 10 }",
    "rule for c in board { s[c] + 1 > 0 }",
    "rule { sum(s) == 1 }",
    "rule { max(x[r1c1], \"a\") == 1 }",
    "rule { x[r1c1] }",
    "rule { s }",
    "rule for c in board if s[c] { x[c] == 1 }",
    "rule { s[r1c1] == 1 }",
    "rule { x[0] == 1 }",
    "rule { all(neighbors(s, 3)) }",
    "rule { no_pools(3) }",
    "rule for c in board { c.column >= 0 }",
    "rule for i in width { i >= 0 }",
    "rule { area(s, r1c1) == 1 }",
    "output { for n in clues { print n + 1 } }",
];

#[test]
fn what_fails_on_some_input_gets_one_warning() {
    for mistake in MISTAKES {
        let rules = format!("{HEAD}{mistake}");
        let problems = puz::lint("rules", &rules);
        assert!(fails_on_some_input(&rules), "{mistake}");
        let [only] = &problems[..] else { panic!("{mistake}\n{problems:#?}") };
        assert!(
            only.severity == Severity::Warning && only.labels[0].location.line > 5,
            "{mistake}"
        );
    }
}

#[test]
fn what_runs_on_every_input_gets_none() {
    for rule in [
        "rule for c, n in clues if n is int { x[c] <= n }",
        "rule for c, n in clues if n != \"?\" { x[c] <= clues[c] }",
        "rule for c in board if clues[c] not in [\"?\", blank] { x[c] == clues[c] }",
        "rule for c, n in clues { n == \"?\" or x[c] <= n }",
        "rule for c, n in clues { n in 1..width implies x[c] <= n }",
        "rule for c, n in clues { if n == \"?\" { s[c] } else { x[c] == n } }",
        "rule for c, n in clues { s[c] implies x[c] == n }",
        "rule for c, n in clues { if not s[c] { x[c] == n } }",
        "def is_number(v) = v is int\nrule for c, n in clues if is_number(n) { x[c] <= n }",
        "def is_number(v) { v is int }\nrule for c, n in clues if is_number(n) { x[c] <= n }",
        "def at(c) = clues[c] + 1\nrule for c, n in clues if n is int { x[c] < at(c) }",
        "let numbered = [c for c in board if clues[c] is int]\nrule for c in numbered { x[c] <= clues[c] }",
        "let ok[c in board] = clues[c] is int\nrule for c in board if ok[c] { x[c] <= clues[c] }",
        "rule for row in rows(clues) for c, n in row if n is int { x[c] <= clues[c] }",
        "rule if all([n is int for n in clues]) { sum(clues) > 0 }",
        "rule if \"?\" not in clues { sum(clues) > 0 }",
        "assert n is int for n in clues\nrule { sum(clues) > 0 }",
        "assert false for n in clues if n == \"?\"\nrule { sum(clues) > 0 }",
        "rule { sum([n for c, n in clues if s[c]]) >= 0 }",
        "find pick: cells(board)\nrule { clues[pick] + 1 > 0 }",
        "rule for pair in [[c, n] for c, n in clues] { pair[0].row == 0 }",
        "def size(v) = if v is int then v else len(v)\nrule { size(3) + size([1]) > 0 }",
        "def f(v, is_list) = if is_list then sum(v) else v + 1\nrule { f(3, false) + f([1], true) > 0 }",
        "def depth(v, n) = if n == 0 then v else depth(v[0], n - 1)\nrule { depth([[1]], 2) == 1 }",
        "rule for c, n in clues { let v = if n == \"?\" then 0 else n\n v < 10 }",
    ] {
        let rules = format!("{HEAD}{rule}");
        assert!(!fails_on_some_input(&rules), "{rule}");
        assert_eq!(puz::lint("rules", &rules), [], "{rule}");
    }
}

#[test]
fn warnings_point_at_the_cause() {
    let report = |rules: &str| {
        let warnings = Rules::from_text(rules).unwrap().lint();
        let reports = warnings.iter().map(|warning| warning.report(Terminal::new()));
        format!("{rules}\n--- warnings\n{}", String::from_iter(reports))
    };
    insta::assert_snapshot!(
        [
            "given n: 1.. | \"?\"\nfind x: 1..9\nrule { x < n }",
            "given n[3]: clue(1..)\nfind x: 1..9\nrule { x == sum(n) }",
            "given n[3]: clue(1..)\nfind x[3]: 1..9\nrule for i in 0..2 { x[i] == n[i] }",
            "find s[2, 2]: bool\nrule for c in cells(s) { if false { s[c] + \"a\" == rows(7) } }",
            "given arrow: Pointer\nfind x: 1..9\nrule { x == arrow.cuont }",
            "given arrow: Pointer | \"x\"\nfind x: 1..9\nrule { x == arrow.count }",
            "find x[2, 2]: 1..9\nrule { no_pools(x) }",
            "def twice(n) = 2 * n\nfind x: 1..9\nrule { x == twice(r1c1) }",
            "find x: int\nrule { x > 0 }",
            "let a = b\nlet b = a\nfind x: 0..a\nrule { x > 0 }",
        ]
        .map(report)
        .join("\n")
    );
}

#[test]
fn no_genre_library_file_or_example_gets_a_warning() {
    let genres =
        Rules::genres().map(|name| (name.into(), Rules::genre(name).unwrap().text().into()));
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/lib")).unwrap();
    let library = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let library =
        library.map(|it| (it.display().to_string(), std::fs::read_to_string(it).unwrap()));
    let examples =
        Word::all().into_iter().map(|word| (format!("the example of {}", word.name), word.example));
    let mut reports = String::new();
    for (name, text) in genres.chain(library).chain(examples) {
        let rules = puz::Loader::new().text(&format!("{name}.puz"), &text).unwrap();
        // A short example may well leave an unknown free.
        let unused = Vec::from_iter(rules.warnings().iter().map(ToString::to_string));
        let is_excused = |message| name.starts_with("the example") && unused.contains(&message);
        let warnings = rules.lint().into_iter().filter(|it| !is_excused(it.to_string()));
        reports.extend(warnings.map(|warning| warning.report(Terminal::new())));
    }
    assert!(reports.is_empty(), "{reports}");
}

#[test]
fn code_that_grows_without_end_is_checked_all_the_same() {
    let chain =
        |line: fn(usize, usize) -> String| String::from_iter((1..60).map(|n| line(n, n - 1)));
    for rules in [
        chain(|n, m| format!("def f{n}(a) = f{m}(a) + f{m}(a)\n"))
            + "def f0(a) = a\nlet z = f59(1)",
        chain(|n, m| format!("let a{n} = [a{m}, [a{m}], \"{{p: a{m}}}{{q: a{m}}}\"]\n"))
            + "let a0 = 1",
        String::from_iter((0..20_000).map(|n| format!("let a{n} = a{} + 1\n", n + 1)))
            + "let a20000 = 1",
    ] {
        assert_eq!(puz::lint("rules", &rules), []);
    }
}
