use puz::analysis::{TrialOutcome, Verdict};
use puz::{Rules, Severity};
use serde_json::json;

use super::{analyse, edited, slice};

fn underlined(text: &str) -> Vec<String> {
    let analysis = analyse("main.puz", text);
    analysis.diagnostics().iter().map(|it| slice(&analysis, &it.location).into()).collect()
}

fn tried(text: &str) -> TrialOutcome {
    analyse("main.puz", text).trial().unwrap().run(|puzzle| puzzle)
}

#[test]
fn every_error_is_shown_where_it_is() {
    let text = "find x: 1..3\nrule \"和🧩\" { y > 1 }\nlet a = )\nrule { summ([x]) > 1 }";
    assert_eq!(underlined(text), ["y", ")", "summ"]);
    assert_eq!(underlined("\u{feff}find x: 1..n\r\nrule { x > m }\r\n"), ["n", "m"]);
    assert_eq!(underlined("find x: 1..3\0"), [""]);
}

#[test]
fn an_error_in_a_used_file_is_shown_at_the_use_that_leads_there() {
    assert_eq!(underlined("use \"base.puz\"\nuse \"./middle.puz\""), ["use \"./middle.puz\""]);
    assert_eq!(underlined("use \"absent.puz\""), ["\"absent.puz\""]);
}

#[test]
fn warnings_are_shown_where_there_is_no_error() {
    let found = analyse("main.puz", "given spare: int\nfind x: 1..3\nrule { x > 1 }").diagnostics();
    let json = json!(found);
    assert_eq!((found.len(), &json[0]["severity"]), (1, &json!("warning")));
    assert_eq!(
        json[0]["location"],
        json!({"file": "main.puz", "line": 1, "column": 7, "end_line": 1, "end_column": 12})
    );
}

#[test]
fn a_quick_fix_mends_the_misspelt_word() {
    let start = "board square(2, 2)\nfind size[board]: 1..3\ndef f(first) = first\n";
    for (wrong, right) in [
        ("rule { sum(sise) > 1 }", "rule { sum(size) > 1 }"),
        ("rule { distinct(size) }", "rule { all_different(size) }"),
        ("rule { f(frist: true) }", "rule { f(first: true) }"),
        ("rul { true }", "rule { true }"),
        ("use killer-sudok", "use killer-sudoku"),
        ("rule for c in board { size[c] > c.rwo }", "rule for c in board { size[c] > c.row }"),
        (
            "use \"base.puz\"\ndrop rule \"{k} is bared\"",
            "use \"base.puz\"\ndrop rule \"{k} is barred\"",
        ),
    ] {
        let analysis = analyse("main.puz", &format!("{start}{wrong}"));
        let tried = analysis.trial().into_iter().flat_map(|it| it.run(|it| it).diagnostics);
        let fix = analysis.diagnostics().into_iter().chain(tried).find_map(|it| it.fix);
        assert_eq!(edited(&analysis, "main.puz", fix.as_slice()), format!("{start}{right}"));
    }
    let analysis = analyse("main.puz", "board hexagonal(shape: \"rombus\")");
    let fixes = Vec::from_iter(analysis.diagnostics().into_iter().filter_map(|it| it.fix));
    assert_eq!(edited(&analysis, "main.puz", &fixes), "board hexagonal(shape: \"rhombus\")");
}

#[test]
fn the_verdict_is_that_of_the_example() {
    let root =
        |n| format!("given n: int\nfind x: -9..9\nrule {{ x * x == n }}\nexample \"\"\"{n}\"\"\"");
    for (n, verdict) in [(0, Verdict::Unique), (4, Verdict::Several), (5, Verdict::None)] {
        assert_eq!(tried(&root(n)).verdict, Some(verdict));
    }
    let trial = analyse("main.puz", &root(4)).trial().unwrap();
    assert_eq!(trial.location().map(|at| (at.line, at.column, at.end_column)), Some((4, 1, 8)));
    let stopped = trial.run(|puzzle| puzzle.with_stop_callback(|| true));
    assert_eq!((stopped.verdict, stopped.diagnostics.len()), (Some(Verdict::Unknown), 0));
    assert!(analyse("main.puz", "given n: int\nfind x: 1..n").trial().is_none());
}

#[test]
fn the_example_shows_faults_in_itself_in_the_rules_and_in_the_output() {
    let start = "given n: int\nfind x: 1..1\nlet a = [1, 2]\n";
    for (rest, verdict, line) in [
        ("rule { x < a[n] }\nexample \"\"\"five\"\"\"", None, 5),
        ("rule { x < a[n] }\nexample \"\"\"5\"\"\"", None, 4),
        ("output { print a[n] }\nexample \"\"\"5\"\"\"", Some(Verdict::Unique), 4),
        ("rule { x < a[n] }\nn = 5", None, 4),
    ] {
        let outcome = tried(&format!("{start}{rest}"));
        let errors = outcome.diagnostics.iter().filter(|it| it.problem.severity == Severity::Error);
        let lines: Vec<_> = errors.map(|it| it.location.line).collect();
        assert_eq!((outcome.verdict, lines), (verdict, vec![line]), "{rest}");
    }
    assert_eq!(tried("def twice(n) = 2 * n"), TrialOutcome::default());
}

#[test]
fn no_built_in_genre_has_a_diagnostic() {
    for genre in Rules::genres() {
        assert_eq!(underlined(puz::analysis::built_in_text(genre).unwrap()), [""; 0], "{genre}");
    }
}

#[test]
fn formatting_is_one_edit_or_none() {
    let analysis = analyse("main.puz", "find x:1 .. 9 # 🧩\n\n\n");
    let tidy = edited(&analysis, "main.puz", analysis.format().unwrap().as_slice());
    assert_eq!(tidy, "find x: 1..9  # 🧩\n");
    assert_eq!(analyse("main.puz", &tidy).format().unwrap(), None);
    assert!(analyse("main.puz", "find x:").format().is_err());
}
