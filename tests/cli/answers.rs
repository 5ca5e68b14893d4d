//! What each command prints, and its status.

use serde_json::{Value, json};

use crate::{Folder, ONE_LIT, Run, SPLIT};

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
fn symmetry_needs_a_board() {
    let run = Folder::with(ONE_LIT).run("count rules.puz --up-to-symmetry", "");
    assert_eq!(run.result(), (0, "1 solution up to symmetry\n"));
    Folder::with(SPLIT).run("count rules.puz - --up-to-symmetry", "4").assert_refused("no board");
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
    assert!(folder.run("list", "").output.lines().any(|line| line.starts_with("  quento ")));
    assert!(folder.run("doc quento", "").output.contains("given terms: 1.."));
    assert!(folder.run("doc windows", "").output.starts_with("windows(grid"));
    assert!(folder.run("count --help", "").output.contains("Count the solutions"));
    assert!(folder.run("count guess --stats", "").errors.contains("conflicts"));
}
