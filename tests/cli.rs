//! The program as a user or a script runs it.
#![cfg(feature = "cli")]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// For `n` it has the `n - 1` solutions 1 + (n - 1), 2 + (n - 2)…
const SPLIT: &str = "given n: 0..\nfind a, b: 1..99\nrule { a + b == n }\noutput { print a, b }\n";
/// It has 2^90 - 1 solutions.
const ENDLESS: &str = "find bits[90]: bool\nrule { any(bits) }\n";
const ONE_LIT: &str = "find lit[2, 2]: bool\nrule { count(lit) == 1 }\n";

/// A folder with `rules.puz` in it.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    output: String,
    errors: String,
}

impl Folder {
    fn with(rules: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("rules.puz", rules);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puz"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // It may end without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Run::of(child)
    }
}

impl Run {
    fn of(child: Child) -> Self {
        let ended = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            status: ended.status.code().unwrap(),
            output: text(&ended.stdout),
            errors: text(&ended.stderr),
        }
    }

    fn result(&self) -> (i32, &str) {
        (self.status, &self.output)
    }

    fn json(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert!(self.status == 2 && self.errors.contains(words), "{self:?}");
    }
}

fn next_line(reader: &mut impl BufRead) -> String {
    let mut line = String::new();
    reader.read_line(&mut line).unwrap();
    line
}

#[test]
fn each_answer_has_its_status() {
    let folder = Folder::with(SPLIT);
    for (command, input, expected) in [
        ("solve", "2", (0, "1 1\n")),
        ("solve", "1", (1, "none\n")),
        ("count", "5", (0, "4\n")),
        ("count", "1", (0, "0\n")),
        ("unique", "2", (0, "unique\n1 1\n")),
        ("unique", "1", (1, "none\n")),
        ("solve", "x", (2, "")),
    ] {
        let run = folder.run(&format!("{command} rules.puz - -f plain"), input);
        assert_eq!(run.result(), expected, "{command} {input}");
    }
    let several = folder.run("unique rules.puz - -f plain", "3");
    assert!(several.status == 1 && several.output.starts_with("several\n"));
}

#[test]
fn an_else_block_answers_a_plain_solve() {
    let folder = Folder::with("find x: 1..2\nrule { x > 2 }\noutput { print x } else { print 0 }");
    assert_eq!(folder.run("rules.puz -f plain", "").result(), (0, "0\n"));
    let pointer = "There is no solution. `puz why` names the rules that clash.\n";
    assert_eq!(folder.run("rules.puz", "").result(), (1, pointer));
}

#[test]
fn options_may_come_before_the_command() {
    let folder = Folder::with(SPLIT);
    assert_eq!(folder.run("-f plain --set n=4 count rules.puz", "").result(), (0, "3\n"));
    assert_eq!(folder.run("--set n=2 -f plain rules.puz", "").result(), (0, "1 1\n"));
}

#[test]
fn the_example_is_announced_apart_from_the_result() {
    let run = Folder::with(&format!("{SPLIT}example \"\"\"2\"\"\"")).run("rules.puz -f plain", "");
    assert_eq!(run.result(), (0, "1 1\n"));
    assert!(run.errors.contains("example"));
}

#[test]
fn all_and_limit_stream_one_object_a_solution() {
    let folder = Folder::with(SPLIT);
    let mut all = folder.run("rules.puz --set n=3 --all -f json", "").json();
    all.sort_by_key(Value::to_string);
    let solved = |a, b| json!({"status": "solved", "solutions": [{"a": a, "b": b}]});
    assert_eq!(all, [solved(1, 2), solved(2, 1)]);
    let some = folder.run("rules.puz --set n=50 --limit 3 -f plain", "");
    assert_eq!((some.status, some.output.lines().count()), (0, 3));
}

#[test]
fn json_has_the_keys_that_apply() {
    let folder = Folder::with("find c: cells(g)\nlet g[1, 2] = 0\nmaximize c.col");
    let best = json!({"status": "optimal", "solutions": [{"c": [0, 1]}], "objective": 1});
    assert_eq!(folder.run("rules.puz -f json", "").json(), [best]);
    assert_eq!(
        folder.run("count rules.puz -f json", "").json(),
        [json!({"status": "counted", "count": 1})]
    );
    assert_eq!(folder.run("missing.puz -f json", "").json()[0]["status"], "error");
}

#[test]
fn pretty_says_whether_there_are_other_solutions() {
    let folder = Folder::with(SPLIT);
    assert_eq!(folder.run("rules.puz -", "2").output, "a = 1\nb = 1\nThis is the only solution.\n");
    assert!(folder.run("rules.puz -", "3").output.ends_with("This is not the only solution.\n"));
}

#[test]
fn a_batch_goes_on_after_a_bad_instance_and_keeps_its_order() {
    let folder = Folder::with(SPLIT);
    for threads in [1, 3] {
        let run = folder.run(
            &format!("count rules.puz - --batch -f plain --threads {threads}"),
            "90\n-4\n3\n7\n",
        );
        assert_eq!(run.result(), (2, "89\nerror\n2\n6\n"));
        assert!(run.errors.contains("standard input:2:1"), "{run:?}");
    }
    assert_eq!(
        folder.run("unique rules.puz - --batch -f plain", "1\n2\n").result(),
        (1, "none\nunique\n1 1\n")
    );
}

#[test]
fn shards_add_up_to_the_whole() {
    let folder = Folder::with(SPLIT);
    let count =
        |part| folder.run(&format!("count rules.puz - -f plain --shard {part}/3"), "80").output;
    assert_eq!((1..=3).map(|part| count(part).trim().parse::<u32>().unwrap()).sum::<u32>(), 79);
    let second = folder.run("count rules.puz - --batch -f plain --shard 2/2", "2\n3\n4\n5\n");
    assert_eq!(second.result(), (0, "2\n4\n"));
    folder.run("unique rules.puz - --shard 1/2", "2").assert_refused("shards");
    folder.run("count rules.puz - --shard 3/2", "2").assert_refused("K from 1 to N");
}

#[test]
fn symmetry_needs_a_board() {
    let run = Folder::with(ONE_LIT).run("count rules.puz --up-to-symmetry", "");
    assert_eq!(run.result(), (0, "1 solution up to symmetry\n"));
    Folder::with(SPLIT).run("count rules.puz - --up-to-symmetry", "4").assert_refused("no board");
}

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

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_was_found() {
    let folder = Folder::with(ENDLESS);
    let mut child = folder.command("rules.puz --all -f json").spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    assert!(next_line(&mut output).contains("solved"));
    // SAFETY: `kill` has no preconditions, and the child has not been waited for, so the id is its.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    let last = output.lines().last().unwrap().unwrap();
    assert!(last.starts_with(r#"{"status":"stopped","count":"#), "{last}");
    assert_eq!(Run::of(child).status, 130);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(ENDLESS);
    let mut child = folder.command("rules.puz --all -f plain").spawn().unwrap();
    next_line(&mut BufReader::new(child.stdout.take().unwrap()));
    let run = Run::of(child);
    assert_eq!((run.status, run.errors.as_str()), (0, ""));
}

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
fn colour_is_for_terminals_and_yields_to_no_color() {
    let folder = Folder::with(ONE_LIT);
    let has_colour = |variables: &[&str]| {
        let mut command = folder.command("rules.puz");
        command.envs(variables.iter().map(|name| (name, "1")));
        Run::of(command.spawn().unwrap()).output.contains('\x1b')
    };
    assert!(
        !has_colour(&[])
            && has_colour(&["CLICOLOR_FORCE"])
            && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"])
    );
}

#[test]
fn no_format_passes_control_codes_on() {
    let folder = Folder::with("given word: text\nfind copy: [word]");
    for format in ["pretty", "plain", "json", "svg"] {
        let run =
            folder.run(&format!("rules.puz - -f {format}"), r#"{"word": "a\u001b[2J\u009bz"}"#);
        assert!(run.output.contains("[2J") && !run.output.contains(['\x1b', '\u{9b}']), "{run:?}");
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
fn misspelt_names_get_the_nearest() {
    let folder = Folder::with(SPLIT);
    folder.run("quentoo", "").assert_refused("`quento`");
    folder.run("uniqe quento", "").assert_refused("`unique`");
    folder.run("rules", "").assert_refused("`rules.puz`");
    folder.run("doc all_diferent", "").assert_refused("`all_different`");
    folder.run("rules.puz --set m=3", "").assert_refused("`m`");
    folder.run("rules.puz absent.txt", "").assert_refused("cannot read absent.txt");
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
fn what_convert_writes_can_be_read_back() {
    let folder = Folder::with("");
    let input = "11 2\n6 + 5\n- 3 -\n8 + 4\n";
    let json = folder.run("convert quento - --to json", input);
    assert_eq!(json.json()[0]["givens"]["board"][0], json!([6, "+", 5]));
    let plain = folder.run("convert quento - --to plain", &json.output).output;
    assert!(plain.split_whitespace().eq(input.split_whitespace()), "{plain}");
}

#[test]
fn the_program_describes_itself() {
    let folder = Folder::with("");
    assert!(folder.run("list", "").output.lines().any(|line| line.starts_with("quento ")));
    assert!(folder.run("doc quento", "").output.contains("given terms: 1.."));
    assert!(folder.run("doc windows", "").output.starts_with("windows(grid"));
    assert!(folder.run("completions bash", "").output.contains("--up-to-symmetry"));
    assert!(folder.run("count --help", "").output.contains("Count the solutions"));
    assert!(folder.run("count guess --stats", "").errors.contains("conflicts"));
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
