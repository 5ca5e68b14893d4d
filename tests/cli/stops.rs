//! Limits, signals and closed pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use serde_json::json;

use crate::{ENDLESS, Folder, Run, SPLIT, next_line};

#[test]
fn a_time_limit_marks_the_result_as_partial() {
    let folder = Folder::with(ENDLESS);
    let count = folder.run("count rules.puz --time-limit 0.05 -f plain", "");
    assert!(count.status == 3 && count.output.starts_with("at least "), "{count:?}");
    let all = folder.run("rules.puz --all --time-limit 0.05 -f json", "");
    assert_eq!((all.status, &all.json().pop().unwrap()["status"]), (3, &json!("stopped")));

    folder.write(
        "rules.puz",
        "find x: 1..2\nrule { for i in 1..9000 { for j in 1..9000 { x < i + j } } }",
    );
    assert_eq!(folder.run("rules.puz --time-limit 0.05 -f plain", "").result(), (3, "stopped\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(ENDLESS);
    let mut child = folder.command("rules.puz --all -f plain").spawn().unwrap();
    next_line(&mut BufReader::new(child.stdout.take().unwrap()));
    let run = Run::of(child);
    assert_eq!((run.status, run.errors.as_str()), (0, ""));
}

/// A picture that takes many seconds to paint, of a puzzle that is solved at once.
const VAST: &str = "given n: 1..\nfind x: 1..1\ndraw { write(cell(n, n), x) }";

#[cfg(unix)]
const SIGNALS: [(i32, i32); 2] = [(libc::SIGINT, 130), (libc::SIGTERM, 143)];

#[cfg(unix)]
fn send(child: &Child, signal: i32) {
    // SAFETY: `kill` has no preconditions, and the child has not been waited for, so the id is its.
    unsafe { libc::kill(child.id() as i32, signal) };
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_what_was_found() {
    let folder = Folder::with(ENDLESS);
    for (signal, status) in SIGNALS {
        let mut child = folder.command("rules.puz --all -f json").spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        assert!(next_line(&mut output).contains("solved"));
        send(&child, signal);
        let rest: Vec<String> = output.lines().map(Result::unwrap).collect();
        let summary = json!({"status": "stopped", "count": rest.len()});
        assert_eq!(rest.last(), Some(&summary.to_string()));
        assert_eq!(Run::of(child).status, status);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_wait_for_input_and_keeps_the_answers_so_far() {
    for (signal, status) in SIGNALS {
        for threads in [1, 2] {
            let folder = Folder::with(SPLIT);
            let command = format!("count rules.puz - --batch --stats -o n.txt --threads {threads}");
            let mut child = folder.command(&command).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            input.write_all(b"5\n7\n").unwrap();
            let mut errors = BufReader::new(child.stderr.take().unwrap());
            while !next_line(&mut errors).starts_with("total time") {}
            send(&child, signal);
            assert_eq!(child.wait().unwrap().code(), Some(status));
            assert!(folder.read("n.txt").starts_with("4\n"));
            assert_eq!(folder.0.path().read_dir().unwrap().count(), 2, "a draft was left behind");
        }
    }
}

#[test]
fn the_time_limit_ends_a_wait_for_input_or_for_a_reader() {
    let folder = Folder::with(SPLIT);
    let mut child = folder.command("rules.puz - --time-limit 0.1 -f plain").spawn().unwrap();
    let _held_open = child.stdin.take();
    assert_eq!(Run::of(child).result(), (3, "stopped\n"));

    let folder = Folder::with(ENDLESS);
    let mut child = folder.command("rules.puz --all --time-limit 1").spawn().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn the_time_limit_ends_painting() {
    let folder = Folder::with(VAST);
    folder.write("old.svg", "good");
    assert_eq!(folder.run("rules.puz - --time-limit 0.05 -o old.svg", "2000").status, 3);
    assert_eq!(folder.read("old.svg"), "good");

    let batch = folder.run("rules.puz - --batch --time-limit 0.2", "1500\n1\n");
    let (first, second) = batch.output.split_once("Instance 2").unwrap();
    assert_eq!(first, "Instance 1\nStopped by the time limit before an answer was found.\n\n");
    assert!(batch.status == 3 && second.contains("│ 1 │"), "{batch:?}");
}

#[test]
fn the_memory_limit_is_an_option() {
    let folder = Folder::with("find g[150, 150]: 1..9\nrule { for r in rows(g) { sum(r) > 200 } }");
    folder.run("rules.puz --memory-limit 100K", "").assert_refused("--memory-limit");
    folder.run("rules.puz --memory-limit 100", "").assert_refused("with its unit");
    assert_eq!(Folder::with(SPLIT).run("rules.puz - --memory-limit 0.5GiB", "2").status, 0);
}

/// The status of a run whose reader has gone before it begins.
fn status_unread(folder: &Folder, arguments: &str, input: &str) -> i32 {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child: Child = folder.command(arguments).stdout(writer).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    Run::of(child).status
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let folder = Folder::with(SPLIT);
    folder.write("answer", "1 2");
    for format in ["pretty", "plain", "json"] {
        for (command, input, status) in [
            ("unique", "2", 0),
            ("unique", "3", 1),
            ("solve", "1", 1),
            ("solve --all", "1", 1),
            ("why", "1", 1),
            ("hint --all", "3", 1),
            ("check --answer answer", "2", 1),
            ("solve", "x", 2),
            ("solve --time-limit 0", "2", 3),
            ("unique --batch", "3\n2\n", 1),
        ] {
            let arguments = format!("{command} rules.puz - -f {format}");
            assert_eq!(status_unread(&folder, &arguments, input), status, "{arguments}");
        }
        let later =
            status_unread(&folder, &format!("unique rules.puz - --batch -f {format}"), "2\n3\n");
        assert!([1, 141].contains(&later));
    }
}

#[test]
fn a_batch_that_a_closed_pipe_cuts_short_gives_no_verdict() {
    let folder = Folder::with(SPLIT);
    for (command, status) in [("unique", 141), ("count", 0)] {
        let mut child = folder.command(&format!("{command} rules.puz - --batch")).spawn().unwrap();
        drop(child.stdout.take());
        let mut input = child.stdin.take().unwrap();
        while input.write_all(b"2\n").is_ok() {}
        assert_eq!(Run::of(child).status, status);
    }
}
