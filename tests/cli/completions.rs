//! What a shell is told when it calls back.

use crate::{Folder, Run};

/// The words offered for the last of a line, which may be empty.
fn offered(shell: &str, line: &str) -> Vec<String> {
    let (folder, words) = (Folder::with(""), Vec::from_iter(line.split(' ')));
    let mut command = folder.command("--");
    command.args(&words).env("PUZ_COMPLETE", shell);
    command.env("_CLAP_COMPLETE_INDEX", (words.len() - 1).to_string());
    let output = Run::of(command.spawn().unwrap()).output;
    output.lines().filter_map(|line| line.split([':', '\t']).next()).map(String::from).collect()
}

#[test]
fn every_shell_completes_the_main_form_and_genres() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Folder::with("").run(&format!("completions {shell}"), "").output;
        assert!(script.contains("PUZ_COMPLETE"), "{script}");
        for (line, expected) in [
            ("puz sudoku --tim", &["--time-limit"][..]),
            ("puz rules.puz input --al", &["--all"]),
            ("puz sudok", &["sudoku"]),
            ("puz uniq", &["unique"]),
            ("puz rul", &["rules.puz"]),
            ("puz sudoku rul", &["rules.puz"]),
            ("puz sudoku sudok", &[]),
            ("puz sudoku -f js", &["json"]),
            ("puz -f plain count quee", &["queens"]),
            ("puz count --set n = 8 quee", &["queens"]),
            ("puz count queens --up", &["--up-to-symmetry"]),
            ("puz doc all_diff", &["all_different"]),
        ] {
            assert_eq!(offered(shell, line), expected, "{shell}: {line}");
        }
    }
}
