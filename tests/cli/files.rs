//! The files that a run writes, and those that it must leave alone.

use std::fs::{self, File};
use std::io::BufReader;

use crate::{ENDLESS, Folder, ONE_LIT, Run, SPLIT, next_line};

#[test]
fn a_file_takes_its_format_from_its_ending_and_survives_a_failed_run() {
    let folder = Folder::with(SPLIT);
    assert_eq!(folder.run("count rules.puz - -o out.json", "3").result(), (0, ""));
    folder.run("count rules.puz - -o out.json", "x").assert_refused("standard input");
    assert_eq!(folder.read("out.json"), "{\"status\":\"counted\",\"count\":2}\n");
    folder
        .run("rules.puz - -o nowhere/out.txt", "2")
        .assert_refused("cannot write nowhere/out.txt");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2, "a draft was left behind");
}

#[test]
fn images_are_whole_files() {
    let folder = Folder::with(ONE_LIT);
    assert_eq!(folder.run("unique rules.puz -o two.svg", "").status, 1);
    let svg = folder.read("two.svg");
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n") && svg.contains("several"));
    folder.run("rules.puz --all -f svg", "").assert_refused("at most 12");
    folder.run("count rules.puz -f svg", "").assert_refused("no picture");
    if cfg!(feature = "png") {
        assert!(folder.run("rules.puz -f png", "").output.starts_with("\u{fffd}PNG"));
    }
}

#[test]
fn use_reads_only_rules_files_and_each_once() {
    let folder = Folder::with("use \"parts/a.puz\"\nuse \"parts/../parts/b.puz\"\nrule { x > 1 }");
    fs::create_dir(folder.0.path().join("parts")).unwrap();
    folder.write("parts/a.puz", "use \"b.puz\"\nrule { x < 5 }");
    folder.write("parts/b.puz", "find x: 1..9");
    assert_eq!(folder.run("count rules.puz -f plain", "").result(), (0, "3\n"));

    folder.write("notes.txt", "private words");
    folder.write("rules.puz", "use \"notes.txt\"");
    let run = folder.run("rules.puz", "");
    run.assert_refused(".puz");
    assert!(!run.errors.contains("private"));
}

#[test]
fn a_new_file_runs_and_is_never_overwritten() {
    let folder = Folder::with(SPLIT);
    assert_eq!(folder.run("new my-first", "").status, 0);
    assert!(folder.read("my-first.puz").contains("puzzle \"My first\""));
    assert_eq!(folder.run("unique my-first.puz", "").status, 0);
    folder.run("new rules", "").assert_refused("already exists");
    assert_eq!(folder.read("rules.puz"), SPLIT);
}

#[test]
fn watch_runs_again_after_a_save() {
    let folder = Folder::with("find x: 1..9\nrule { x > 7 }");
    let mut child = folder.command("count rules.puz --watch -f plain").spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let first = next_line(&mut output);
    folder.write("saved", "find x: 1..9\nrule { x >= 7 }");
    fs::rename(folder.0.path().join("saved"), folder.0.path().join("rules.puz")).unwrap();
    let second = next_line(&mut output);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([first, second], ["2\n", "3\n"]);
}

#[test]
fn watch_follows_a_used_file_in_another_folder() {
    let folder = Folder::with("use \"parts/a.puz\"\nrule { x > 7 }");
    fs::create_dir(folder.0.path().join("parts")).unwrap();
    folder.write("parts/a.puz", "find x: 1..9");
    let mut child = folder.command("count rules.puz --watch -f plain").spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let first = next_line(&mut output);
    folder.write("parts/a.puz", "find x: 1..11");
    let second = next_line(&mut output);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([first, second], ["2\n", "4\n"]);
}

#[cfg(unix)]
#[test]
fn no_command_overwrites_a_file_that_it_reads() {
    let folder = Folder::with("use \"used.puz\"");
    let path = |name: &str| folder.0.path().join(name);
    let files = [("used.puz", SPLIT), ("input", "2\n"), ("answer", "1 1\n")];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    fs::create_dir(path("sub")).unwrap();
    for name in ["rules.puz", "used.puz", "input", "answer"] {
        let before = folder.read(name);
        std::os::unix::fs::symlink(name, path("soft")).unwrap();
        fs::hard_link(path(name), path("hard")).unwrap();
        for alias in [name, &format!("sub/../{name}"), "soft", "hard"] {
            let command = format!("check rules.puz input --answer answer -f plain -o {alias}");
            folder.run(&command, "").assert_refused("cannot overwrite");
            assert_eq!([folder.read(name), folder.read(alias)], [&*before; 2]);
        }
        ["soft", "hard"].iter().for_each(|link| fs::remove_file(path(link)).unwrap());
    }
    for (command, name) in [
        ("rules.puz - -o input", "input"),
        ("rules.puz - --batch -o input", "input"),
        ("rules.puz /dev/stdin -o input", "input"),
        ("hint rules.puz input --answer - -o answer", "answer"),
    ] {
        let child = folder.command(command).stdin(File::open(path(name)).unwrap()).spawn();
        Run::of(child.unwrap()).assert_refused("cannot overwrite");
    }
    folder.write("rules.puz", "use \"used.puz\"\nrule { nonsense }");
    folder.run("rules.puz input --batch -f plain -o used.puz", "").assert_refused("nonsense");
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
}

#[test]
fn a_run_with_nothing_to_show_leaves_the_file_alone() {
    let folder = Folder::with(SPLIT);
    for name in ["good", "good.txt", "good.json", "good.svg"] {
        folder.write(name, "good");
        let is_text = !name.ends_with("svg");
        for (command, input, status, applies) in [
            ("solve --time-limit 0", "2", 3, true),
            ("solve --limit 2 --time-limit 0", "2", 3, true),
            ("hint --all --time-limit 0", "2", 3, true),
            ("solve", "x", 2, true),
            ("count --time-limit 0", "2", 3, is_text),
            ("unique --batch --time-limit 0", "2\n3\n", 3, is_text),
            ("unique --batch", "-1\n-2\n", 2, is_text),
        ] {
            if applies {
                let run = folder.run(&format!("{command} rules.puz - -o {name}"), input);
                assert_eq!((run.status, &*folder.read(name)), (status, "good"), "{command}");
            }
        }
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 5, "a draft was left behind");
}

#[test]
fn a_partial_result_is_written() {
    let folder = Folder::with(SPLIT);
    assert_eq!(folder.run("count rules.puz - --batch -o out.txt", "-1\n3\n").status, 2);
    assert_eq!(folder.read("out.txt"), "error\n2\n");
    folder.write("rules.puz", ENDLESS);
    assert_eq!(folder.run("count rules.puz --time-limit 1 -o out.txt", "").status, 3);
    assert!(folder.read("out.txt").starts_with("at least "));
}

#[test]
fn a_name_must_not_promise_another_format() {
    let folder = Folder::with(ONE_LIT);
    for options in ["x.xlsx", "x.JPG", "x.doc -f plain", "x.csv", "x.html -f json", "x.fzn"] {
        folder.run(&format!("rules.puz -o {options}"), "").assert_refused("puz has no .");
    }
    for options in ["x.png -f svg", "x.svg -f plain", "x.json -f pretty", "x.txt -f png"] {
        folder.run(&format!("rules.puz -o {options}"), "").assert_refused("does not fit");
    }
    folder.run("convert rules.puz --to json -o x.fzn", "").assert_refused("puz has no .fzn");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
    for options in ["x", "x.7", "x.log", "x.csv -f plain", "x.txt -f pretty", "x.out -f json"] {
        assert_eq!(folder.run(&format!("rules.puz -o {options}"), "").status, 0, "{options}");
    }
    assert_eq!(folder.run("convert rules.puz --to flatzinc -o x.fzn", "").status, 0);
}
