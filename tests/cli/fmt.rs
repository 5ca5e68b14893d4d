//! `fmt`.

use super::*;

#[test]
fn check_changes_nothing_and_a_broken_file_is_left_alone() {
    let (untidy, tidy, broken) = ("find  x:bool\r\n", "find x: bool\r\n", "find  x: (\n");
    let folder = Folder::with(untidy);
    folder.write("notes.txt", untidy);
    assert_eq!(folder.run("fmt --check rules.puz", "").result(), (1, "rules.puz\n"));
    assert_eq!(folder.read("rules.puz"), untidy);
    folder.write("broken.puz", broken);
    folder.run("fmt .", "").assert_refused("broken.puz:1");
    assert_eq!(
        ["rules.puz", "broken.puz", "notes.txt"].map(|it| folder.read(it)),
        [tidy, broken, untidy]
    );
    assert_eq!(folder.run("fmt --check rules.puz", "").result(), (0, ""));
    assert_eq!(folder.run("fmt -", untidy).result(), (0, tidy));
    assert_eq!(folder.run("fmt -", tidy).result(), (0, tidy));
    folder.run("fmt missing.puz", "").assert_refused("cannot read missing.puz");
}

#[test]
fn the_genres_and_the_library_are_formatted() {
    let mut command = Folder::with("").command("fmt --check puzzles src");
    let run = Run::of(command.current_dir(env!("CARGO_MANIFEST_DIR")).spawn().unwrap());
    assert_eq!(run.result(), (0, ""), "{run:?}");
}
