//! `lint`, and the errors of rules.

use super::*;

const FORGETFUL: &str = "given n: 1.. | \"?\"\nfind x: 1..9\nrule { x < n }\n";
const BROKEN: &str = "find x 1..9\nrule { x > y }\nrule { x && x }\n";

#[test]
fn the_status_is_that_of_the_worst_file() {
    let folder = Folder::with(FORGETFUL);
    folder.write("broken.puz", BROKEN);
    assert_eq!(folder.run("lint sudoku nurikabe", "").result(), (0, ""));
    let warning = "rules.puz:3:12: warning: expected a number, but this may be the text \"?\"\n";
    assert_eq!(folder.run("lint sudoku rules.puz -f plain", "").result(), (1, warning));
    let run = folder.run("lint broken.puz missing.puz rules.puz sudoku --format json", "");
    let summary = |line: &str| {
        let file: Value = serde_json::from_str(line).unwrap();
        format!(
            "{} {}",
            file["status"].as_str().unwrap(),
            file["problems"].as_array().unwrap().len()
        )
    };
    let summaries = Vec::from_iter(run.output.lines().map(summary));
    assert_eq!(
        (run.status, summaries.join(", ")),
        (2, "error 3, error 1, warning 1, clean 0".into())
    );
}

#[test]
fn a_run_prints_every_error_and_no_warning_of_the_check() {
    let run = Folder::with(BROKEN).run("rules.puz", "");
    let places = ["rules.puz:1:8", "rules.puz:2:12", "rules.puz:3:10"];
    assert!(
        run.status == 2 && places.map(|it| run.errors.find(it).unwrap()).is_sorted(),
        "{run:?}"
    );
    let run = Folder::with(FORGETFUL).run("count rules.puz - -f plain", "4");
    assert_eq!((run.result(), &run.errors[..]), ((0, "3\n"), ""));
}
