//! A contest's files: a leading count, numbered cases, and a batch of answers.

use super::*;

const ROOT: &str = "given n: 1..\nfind x: 1..9\nrule { x * x == n }
output { print \"Case #{case}:\", x } else { print \"Case #{case}: IMPOSSIBLE\" }";
const LARGEST: &str = "given n: 1..\ngiven items[n]: int\nfind x: items\nrule { x == max(items) }";
/// It prints how many items it takes, and then a line for each.
const SUBSET: &str = "given n, total: 1..\ngiven items[n]: int\nfind taken[n]: bool
rule { sum([items[i] for i in 0..<n if taken[i]]) == total }
output {\n print count(taken)\n for i in 0..<n if taken[i] { print i + 1 }\n}";

#[test]
fn a_first_line_that_cannot_be_data_is_the_count() {
    for (rules, input, output) in [
        (LARGEST, "2\n3\n1 5 2\n2\n7 4\n", "5\n7\n"),
        (LARGEST, "1\n3\n1 5 2\n", "5\n"),
        (LARGEST, "3\n1 5 2\n2\n7 4\n", "5\n7\n"),
        ("use nonogram", "1\n1 2\n1\n0\n1\n", "1 2\nx -\n"),
        ("use guess", "2\n1\n0\n1\n0\n", "0\n0\n"),
    ] {
        let run = Folder::with(rules).run("rules.puz - --batch -f plain", input);
        assert_eq!((run.result(), &*run.errors), ((0, output), ""), "{input}");
    }
    let run = Folder::with(LARGEST).run("rules.puz - --batch -f plain", "3\n3\n1 5 2\n");
    run.assert_refused("announces 3 instances, but there are 1");
}

#[test]
fn one_that_could_be_data_is_data_until_it_is_declared() {
    let folder = Folder::with(ROOT);
    let run = folder.run("rules.puz - --batch -f plain", "2\n4\n9\n");
    assert_eq!(run.output, "Case #1: IMPOSSIBLE\nCase #2: 2\nCase #3: 3\n");
    assert!(run.errors.contains("--cases"));
    for options in ["", "--threads 2"] {
        let run = folder.run(&format!("rules.puz - --cases -f plain {options}"), "2\n4\n9\n");
        assert_eq!((run.result(), &*run.errors), ((0, "Case #1: 2\nCase #2: 3\n"), ""));
    }
    let shard = folder.run("rules.puz - --cases -f plain --shard 2/2", "2\n4\n9\n");
    assert_eq!(shard.output, "Case #2: 3\n");
    assert_eq!(folder.run("rules.puz - -f plain", "4").output, "Case #1: 2\n");
    folder.run("rules.puz - --cases", "4 9\n").assert_refused("must start with its number");
    Folder::with("find x: 1..2\nrule { x == case }")
        .run("rules.puz", "")
        .assert_refused("only in `output`");
}

/// The status, and the first word of each verdict.
fn verdicts(rules: &str, input: &str, answers: &str) -> (i32, String) {
    let folder = Folder::with(rules);
    folder.write("answers.txt", answers);
    let run = folder.run("check rules.puz - --cases --answer answers.txt -f json", input);
    let words: Vec<_> =
        run.json().iter().map(|it| it["status"].as_str().unwrap().to_owned()).collect();
    (run.status, words.join(" "))
}

#[test]
fn each_answer_of_a_batch_is_judged() {
    let (roots, subsets) = ("3\n4\n5\n9\n", "2\n3 3\n1 2 3\n2 5\n5 1\n");
    let grids = "2\n1 2\n1\n0\n1\n2 1\n1\n0\n1\n";
    for (rules, input, answers, status, words) in [
        (ROOT, roots, "Case #1: 2\nCase #2: IMPOSSIBLE\nCase #3: 3", 0, "valid valid valid"),
        (ROOT, roots, "Case #1: IMPOSSIBLE\nCase #2: 2\nCase #3: 3\n", 1, "invalid invalid valid"),
        (ROOT, roots, "Case #1: two\nCase #2: IMPOSSIBLE\nCase #3: 3\n", 2, "error valid valid"),
        (ROOT, roots, "Case #1: 2\n", 2, "valid error error"),
        (ROOT, "1\n4\n", "Case #1: 2\nCase #2: 3\n", 2, "valid error"),
        (ROOT, "2\n4\n9\n", "{\"x\": 2}\n{\"x\": 4}\n", 1, "valid invalid"),
        (ROOT, "2\n0\n9\n", "Case #1: 0\n\nCase #2: 3\n", 2, "error valid"),
        (ROOT, "2\n0\n9\n", "Case #1: 0\nCase #2: 3\n", 2, "error error"),
        (SUBSET, subsets, "1\n3\n1\n1\n", 0, "valid valid"),
        (SUBSET, subsets, "2\n1\n2\n1\n2\n", 1, "valid invalid"),
        ("use nonogram", grids, "1 2\nx -\n2 1\n-\nx\n", 0, "valid valid"),
        ("use nonogram", grids, "unique\n1 2\n- x\nunique\n2 1\n-\nx\n", 1, "invalid valid"),
        ("use nonogram", grids, "x -\n\n-\nx\n", 0, "valid valid"),
    ] {
        assert_eq!(verdicts(rules, input, answers), (status, words.into()), "{answers}");
    }
}
