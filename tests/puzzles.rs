//! Every file in `puzzles/`, solved on its own example, and every example in the documentation.

use std::fs;
use std::path::{Path, PathBuf};

use puz::{Error, Input, Rules, Terminal, Uniqueness, Word};

#[test]
fn every_genre_solves_its_example() {
    for path in genre_files() {
        let name = path.file_name().unwrap().to_str().unwrap();
        insta::with_settings!({ snapshot_suffix => name, omit_expression => true }, {
            insta::assert_snapshot!(summary(&path).unwrap());
        });
    }
}

#[test]
fn no_genre_gives_a_warning() {
    for path in genre_files() {
        let rules = Rules::from_file(&path).unwrap();
        let puzzle = rules.puzzle(&Input::new()).unwrap();
        puzzle.picture().unwrap();
        let warnings = [rules.warnings(), puzzle.warnings()].concat();
        assert!(warnings.is_empty(), "{}: {warnings:?}", path.display());
    }
}

#[test]
fn every_file_is_built_in() {
    let mut names: Vec<_> =
        genre_files().map(|path| path.file_stem().unwrap().to_owned()).collect();
    names.sort();
    assert_eq!(Rules::genres().collect::<Vec<_>>(), names);
}

/// Which of several solutions comes first is the search's own business, so it is left out.
fn summary(path: &Path) -> Result<String, Error> {
    let rules = Rules::from_file(path)?;
    let puzzle = rules.puzzle(&Input::new())?;
    let verdict = match puzzle.uniqueness()? {
        Uniqueness::None => "none".into(),
        Uniqueness::Unique(only) => {
            format!("unique\n{}{}", only.to_plain()?, only.picture()?.to_text(Terminal::new()))
        }
        Uniqueness::Several(first, second) => {
            first.to_plain()?;
            first.picture_beside(&second)?;
            let best =
                first.objective().map_or(String::new(), |best| format!(", with objective {best}"));
            format!("several{best}")
        }
    };
    Ok(format!("{}{verdict}", puzzle.picture()?.to_text(Terminal::new())))
}

#[test]
fn every_word_has_an_example_that_runs() {
    let run = |word: Word| Some(format!("{}: {}", word.name, check_example(&word.example).err()?));
    let failures: Vec<_> = Word::all().into_iter().filter_map(run).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The reference page holds the words' examples, which have a test of their own.
#[test]
fn every_example_in_the_manual_runs() {
    let pages = files(".", "md").chain(files("docs", "md"));
    let mut failures = Vec::new();
    for page in pages.filter(|page| !page.ends_with("reference.md")) {
        let text = fs::read_to_string(&page).unwrap().replace('\r', "");
        for block in text.split("```puz\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            let failure = check_example(block).err();
            failures.extend(failure.map(|failure| format!("{}: {failure}", page.display())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Rules that end in a comment such as `# 6 solutions` must have so many. Others must load.
fn check_example(text: &str) -> Result<(), String> {
    let last_line = text.trim_end().lines().last().ok_or("there is no example")?;
    let stated = last_line.trim().strip_prefix("# ").and_then(|rest| rest.split_once(" solution"));
    let stated = stated.and_then(|(count, _)| count.replace(',', "").parse::<u64>().ok());
    if puz::format_rules("example", text).is_ok_and(|tidy| tidy.trim_end() != text.trim_end()) {
        return Err(format!("this is not as `puz fmt` lays it out:\n{text}"));
    }
    let count = || {
        let rules = Rules::from_text(text)?;
        if stated.is_none() {
            return Ok(None);
        }
        let puzzle = rules.puzzle(&Input::new())?;
        puzzle.solve()?.map(|solution| solution.picture()).transpose()?;
        puzzle.count().map(Some)
    };
    match count() {
        Ok(count) if count == stated => Ok(()),
        Ok(count) => Err(format!("{count:?} solutions, not {stated:?}, in\n{text}")),
        Err(error) => Err(Error::report(&error, Terminal::new())),
    }
}

fn genre_files() -> impl Iterator<Item = PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles").read_dir().unwrap();
    let folders = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let families = folders.filter(|folder| !folder.ends_with("lib"));
    let in_families = families.flat_map(|folder| files(folder.to_str().unwrap(), "puz"));
    files("puzzles", "puz").chain(in_families)
}

fn files(folder: &str, ending: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(move |path| path.extension().is_some_and(|own| own == ending))
}

#[test]
#[cfg(feature = "cli")]
fn the_generated_pages_are_fresh() {
    for page in ["reference", "genres"] {
        let mut puz = std::process::Command::new(env!("CARGO_BIN_EXE_puz"));
        let printed = puz.args(["doc", "--page", page]).output().unwrap().stdout;
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/{page}.md"));
        let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(stored.as_bytes() == printed, "docs/{page}.md is stale: run docs/regenerate.sh");
    }
}
