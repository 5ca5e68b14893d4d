//! The commands as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use insta::assert_snapshot;
use tempfile::TempDir;

/// A folder of files, and what has been run in it.
struct Session {
    folder: TempDir,
    log: String,
}

impl Session {
    fn with(files: &[(&str, &str)]) -> Session {
        let mut session = Session { folder: TempDir::new().unwrap(), log: String::new() };
        for (name, text) in files {
            session.write(name, text);
            session.log += &format!("--- {name}\n{}\n", text.trim());
        }
        session
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puz"));
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// The exit status, standard output and standard error.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let ended = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (ended.status.code().unwrap(), text(ended.stdout), text(ended.stderr))
    }

    /// Runs each command, or with `*` in each format of text, and returns all that was seen.
    fn transcript(mut self, commands: &[&str]) -> String {
        for command in commands {
            let formats =
                if command.ends_with('*') { &["", "-f plain", "-f json"][..] } else { &[""] };
            for arguments in formats.iter().map(|format| command.replace('*', format)) {
                let (status, output, errors) = self.run(&arguments);
                self.log +=
                    &format!("\n$ puz {}\n{errors}{output}[status {status}]\n", arguments.trim());
            }
        }
        self.log
    }
}

/// Rules of the tests' own, so that the places in a snapshot do not move with a genre's file.
const SQUARE: &str = r#"given clues[4, 4]: 1..4 | blank
find digit[clues]: 1..4
rule "{c} is given as {n}" for c, n in clues { digit[c] == n }
rule "Row {i + 1} repeats no digit" for i, row in rows(digit) { all_different(row) }
rule "Column {i + 1} repeats no digit" for i, column in columns(digit) { all_different(column) }
rule "Box {i + 1} repeats no digit" for i, box in boxes(digit) { all_different(box) }"#;

const FENCE: &str = r#"given clues[2, 3]: 0..3 | blank
find fence[borders(clues)]: bool
rule "The fence is one loop" { loop(fence) }
rule "The {n} at {c} counts its sides" for c, n in clues { count(sides(fence, c)) == n }"#;

const SHAPES: &str = r###"let board[i in 2, j in 3] = i + j
find route: path(board, length: 3)
find piece: placement(board, "##")
find room: tiling(board, polyominoes(2))
rule "The route runs from r1c1" { route[0] == r1c1 }
rule "The piece covers r1c3" { r1c3 in piece }
rule "r1c1 and r2c1 share a domino" { same_region(room, r1c1, r2c1) }"###;

const BEST: &str = "find a, b: 1..5\nrule \"They differ\" { a != b }\nmaximize 2 * a + b";

/// Sixteen pigeons in fifteen holes, and a way out if `escape` is true.
const PIGEONS: &str = "given escape: bool | blank
find at[16, 15]: bool
find is_free: bool
rule for row in rows(at) { is_free or any(row) }
rule for column in columns(at) { count(column) <= 1 }
rule { is_free implies escape == true and not any(at) }";

#[test]
fn forced() {
    let files = [
        ("square.puz", SQUARE),
        ("open.txt", "12343412.1.3.3.1"),
        ("none.txt", "11.............."),
        ("fence.puz", FENCE),
        ("fence.txt", "3 . .\n. . 1"),
        ("shapes.puz", SHAPES),
        ("best.puz", BEST),
    ];
    let transcript = Session::with(&files).transcript(&[
        "forced square.puz open.txt *",
        "forced square.puz none.txt *",
        "forced fence.puz fence.txt",
        "forced shapes.puz *",
        "forced best.puz",
    ]);
    assert_snapshot!(transcript);
}

#[test]
fn why() {
    let files = [
        ("square.puz", SQUARE),
        ("none.txt", "12.....3........"),
        ("open.txt", "1..............."),
        ("fence.puz", FENCE),
        ("fence.txt", "3 . 3\n0 . ."),
        ("types.puz", "let board[1, 3] = 0\nfind room: tiling(board, polyominoes(2))"),
    ];
    let transcript = Session::with(&files).transcript(&[
        "solve square.puz none.txt",
        "why square.puz none.txt *",
        "why square.puz open.txt *",
        "why fence.puz fence.txt",
        "why types.puz",
    ]);
    assert_snapshot!(transcript);
}

#[test]
fn check() {
    let files = [
        ("square.puz", SQUARE),
        ("puzzle.txt", "12.4..1.2....3.."),
        ("right.txt", "1234\n3412\n2143\n4321"),
        ("wrong.txt", "1234\n3412\n2143\n4322"),
        ("stray.txt", "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 7"),
        ("begun.txt", "123.\n....\n....\n...."),
        ("astray.txt", "123.\n4...\n....\n...."),
        ("best.puz", BEST),
        ("good.txt", "4 5"),
        ("shapes.puz", SHAPES),
        (
            "leap.json",
            r#"{"route":[[0,0],[0,1],[1,2]],"piece":[[0,1],[0,2]],"room":[[1,2,3],[1,2,3]]}"#,
        ),
        ("split.json", r#"{"route":[[0,0],[0,1]],"piece":[[0,0],[0,2]],"room":[[1,2,1],[1,2,1]]}"#),
    ];
    let transcript = Session::with(&files).transcript(&[
        "check square.puz puzzle.txt --answer right.txt *",
        "check square.puz puzzle.txt --answer wrong.txt *",
        "check square.puz puzzle.txt --answer stray.txt -f plain",
        "check square.puz puzzle.txt --answer begun.txt --partial *",
        "check square.puz puzzle.txt --answer astray.txt --partial *",
        "check square.puz puzzle.txt --answer missing.txt",
        "check square.puz puzzle.txt --answer right.txt --batch",
        "check best.puz --answer good.txt *",
        "check shapes.puz --answer leap.json -f plain",
        "check shapes.puz --answer split.json -f plain",
    ]);
    assert_snapshot!(transcript);
}

#[test]
fn the_checker_knows_more_than_one_answer() {
    let session = Session::with(&[("signs.txt", "4\n-+0++++--+")]);
    for (answer, status) in [("-2 5 -3 1", 0), ("-1 10 -9 1", 0), ("-2 5 -3 9", 1)] {
        session.write("answer.txt", answer);
        assert_eq!(session.run("check guess signs.txt --answer answer.txt").0, status, "{answer}");
    }
}

#[test]
fn redundant() {
    let files = [
        ("square.puz", SQUARE),
        ("puzzle.txt", "12.4..1.2....3.."),
        ("three.txt", "1.3....2.1..4...\n1..4..1..1..4...\n12.....3........"),
    ];
    let transcript = Session::with(&files).transcript(&[
        "redundant square.puz puzzle.txt *",
        "redundant square.puz three.txt --batch -f plain",
    ]);
    assert_snapshot!(transcript);
}

#[test]
fn hint() {
    let files = [
        ("square.puz", SQUARE),
        ("puzzle.txt", "1.3....2.1..4..."),
        ("open.txt", "12343412.1.3.3.1"),
        ("batch.txt", "1.3....2.1..4...\n11..............\n1..............."),
        ("begun.txt", "1234\n3412\n....\n...."),
        ("astray.txt", "14..\n....\n....\n...."),
        ("fence.puz", FENCE),
        ("fence.txt", "3 . 0\n3 . ."),
        ("best.puz", BEST),
    ];
    let transcript = Session::with(&files).transcript(&[
        "hint square.puz puzzle.txt *",
        "hint square.puz puzzle.txt --all",
        "hint square.puz puzzle.txt --answer begun.txt --all -f plain",
        "hint square.puz puzzle.txt --answer astray.txt -f plain",
        "hint square.puz puzzle.txt --level where *",
        "hint square.puz puzzle.txt --level 2 *",
        "hint square.puz open.txt",
        "hint fence.puz fence.txt",
        "hint best.puz --all *",
        "grade square.puz puzzle.txt *",
        "grade square.puz open.txt *",
        "grade square.puz batch.txt --batch -f plain",
    ]);
    assert_snapshot!(transcript);
}

/// Which puzzle a seed gives may change with the engine, so only the form is fixed here.
#[test]
fn generate() {
    let one_way = "given n: 1..\ngiven told[n]: 1..1 | blank\nfind x[n]: 0..1\nrule for i, v in told { x[i] == v }";
    let files = [("ones.puz", one_way), ("best.puz", BEST)];
    let transcript = Session::with(&files).transcript(&[
        "generate ones.puz --set n=1 --seed 4 --count 2 *",
        "generate best.puz *",
        "generate ones.puz --set n=2 --seed 4 --symmetry half-turn",
    ]);
    assert_snapshot!(transcript);
}

#[test]
fn generated_puzzles_read_back_as_a_batch_and_each_has_its_own_seed() {
    let session = Session::with(&[]);
    let generate = "generate sudoku --set height=4 --set width=4";
    assert_eq!(session.run(&format!("{generate} --seed 9 --count 3 -o made.txt")).0, 0);
    let (status, verdicts, _) = session.run("unique sudoku made.txt --batch -f plain");
    assert_eq!((status, verdicts.matches("unique").count()), (0, 3));

    let lines = session.run(&format!("{generate} --seed 9 --count 3 -f json")).1;
    let last = lines.lines().last().unwrap();
    let seed = &serde_json::from_str::<serde_json::Value>(last).unwrap()["seed"];
    assert_eq!(session.run(&format!("{generate} --seed {seed} -f json")).1.trim(), last);
}

#[test]
fn a_time_limit_leaves_no_result_that_looks_final() {
    let session =
        Session::with(&[("pigeons.puz", PIGEONS), ("no.txt", "false"), ("answer.json", "{}")]);
    for command in [
        "forced",
        "why",
        "redundant",
        "hint",
        "hint --all",
        "grade",
        "check --partial --answer answer.json",
    ] {
        let (status, output, _) =
            session.run(&format!("{command} pigeons.puz no.txt --time-limit 0.05 -f json"));
        assert_eq!((status, output.as_str()), (3, "{\"status\":\"stopped\"}\n"), "{command}");
    }
    let (status, output, _) =
        session.run("generate sudoku --count 1000000 --time-limit 0.1 -f json");
    assert!(status == 3 && output.lines().last().unwrap().starts_with("{\"status\":\"stopped\""));
}

#[test]
fn the_guide_is_true() {
    assert!(run_page("setting.md") >= 6);
}

#[test]
fn the_page_on_hints_is_true() {
    assert!(run_page("hints.md") >= 4);
}

/// Blocks of rules and of text are files, named by the last word in backticks before them. In a block of
/// `console`, each command must print what follows it. `…` stands for the rest of what it prints.
/// Returns the number of commands.
fn run_page(name: &str) -> usize {
    let page = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name));
    let (page, session) = (page.unwrap().replace('\r', ""), Session::with(&[]));
    let (parts, mut commands) = (Vec::from_iter(page.split("```")), 0);
    for pair in parts.chunks_exact(2) {
        let (kind, block) = pair[1].split_once('\n').unwrap();
        if kind != "console" {
            let file = pair[0].rsplit('`').nth(1).filter(|name| name.contains('.'));
            file.into_iter().for_each(|name| session.write(name, block));
            continue;
        }
        for run in block.split("$ puz ").skip(1) {
            let (arguments, expected) = run.split_once('\n').unwrap();
            let (status, output, errors) = session.run(arguments);
            let (start, end) = expected.split_once("…\n").unwrap_or((expected, ""));
            let is_as_shown = if start == expected {
                output == expected
            } else {
                output.starts_with(start) && output.ends_with(end)
            };
            assert!(status < 2 && is_as_shown, "puz {arguments}\n{errors}{output}");
            commands += 1;
        }
    }
    commands
}
