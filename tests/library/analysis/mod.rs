//! What an editor asks. In a test's text, `‸` marks the cursor.

mod completion;
mod diagnostics;
mod names;
mod unfinished;

use puz::analysis::{Analysis, Edit, Position};
use puz::{Loader, Location};

const BASE: &str = "## The base.\npuzzle \"Base\"\n## How many.\ngiven n: 1.. = 3\nfind x: 1..n\n\
                    rule \"{k} is barred\" for k in [2] { x != k }\n";

fn analyse(name: &str, text: &str) -> Analysis {
    let files = |path: &str| match path {
        "base.puz" => Some(BASE.to_owned()),
        "middle.puz" => Some("use \"broken.puz\"".to_owned()),
        "broken.puz" => Some("find y: 1..3\nrule { z > 1 }".to_owned()),
        _ => None,
    };
    Loader::new().files(files).analyse(name, text)
}

fn end_of(text: &str) -> Position {
    let last = text.rsplit('\n').next().unwrap();
    Position { line: text.split('\n').count(), column: last.chars().count() + 1 }
}

fn at(marked: &str) -> (Analysis, Position) {
    let (before, after) = marked.split_once('‸').unwrap();
    (analyse("main.puz", &format!("{before}{after}")), end_of(before))
}

/// It panics if the location is not in the text.
fn bytes(text: &str, at: &Location) -> std::ops::Range<usize> {
    let offset = |line: usize, column: usize| {
        let start: usize = text.split('\n').take(line - 1).map(|it| it.len() + 1).sum();
        let line = text.split('\n').nth(line - 1).unwrap();
        start + line.char_indices().map(|it| it.0).chain([line.len()]).nth(column - 1).unwrap()
    };
    offset(at.line, at.column)..offset(at.end_line, at.end_column)
}

fn slice<'a>(analysis: &'a Analysis, at: &Location) -> &'a str {
    let text = analysis.text_of(&at.file).unwrap();
    &text[bytes(text, at)]
}

fn edited(analysis: &Analysis, file: &str, edits: &[Edit]) -> String {
    let mut text = analysis.text_of(file).unwrap().to_owned();
    for edit in edits.iter().rev().filter(|edit| edit.location.file == file) {
        text.replace_range(bytes(&text, &edit.location), &edit.text);
    }
    text
}
