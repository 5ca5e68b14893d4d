//! `new`: a rules file that already runs, to be changed into one's own.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::status::{Failure, Outcome, reason};

const STARTER: &str = include_str!("starter.puz");

/// Writes the file, unless there is one of that name. Gives what to tell the user.
pub fn write(name: &Path) -> Outcome<String> {
    let has_ending = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("puz"));
    let path = if has_ending { name.into() } else { name.with_added_extension("puz") };
    let (shown, stem) =
        (path.display(), path.file_stem().filter(|_| !name.is_dir() || !has_ending));
    let Some(stem) = stem else {
        return Err(Failure::usage(
            format!("{shown} is not a name for a file"),
            "try `puz new my-puzzle`",
        ));
    };
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::usage(format!("{shown} already exists"), "choose another name")
        }
        _ => Failure::Usage(format!("cannot write {shown}: {}", reason(&error)), None),
    })?;
    let text = STARTER.replace("TITLE", &title(&stem.to_string_lossy()));
    file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(format!("Wrote {shown}. `puz {shown} --watch` solves it on every save.\n"))
}

/// `my-puzzle` becomes `My puzzle`, with nothing that a string would read specially.
fn title(stem: &str) -> String {
    let words: Vec<&str> =
        stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let title = words.join(" ");
    let mut letters = title.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
