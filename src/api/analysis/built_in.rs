//! The words and the files that are built in.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use super::signature::name_of;
use crate::compile::{self, Definition, NameKind, Word};
use crate::diagnostic::{Place, Source};
use crate::formats::codec_libraries;
use crate::syntax::{self, tree::StatementKind};

const STATEMENTS: &str = "Statements";

static WORDS: LazyLock<Vec<Word>> = LazyLock::new(compile::reference);

/// What is written in Rust has no rules text to go to, so this file of comments stands in for one.
static REFERENCE: LazyLock<Arc<Source>> = LazyLock::new(|| {
    let mut text = "# The words of the language, as `puz doc` explains them.\n".to_owned();
    for word in values_and_functions() {
        let doc = textwrap::indent(&textwrap::fill(&word.doc, 110), "## ");
        let example = textwrap::indent(&word.example, "##     ");
        let _ = writeln!(text, "\n{doc}\n{example}\n# {}", signature(word));
    }
    Source::new("lib/reference.puz", text)
});

const BOARDS: [&str; 4] = [
    "square(height, width, wrap: \"across\" | \"both\", holes: text)",
    "hexagonal(height, width, shape: \"hexagon\", holes: text)",
    "triangular(height, width, shape: \"triangle\", holes: text)",
    "cubic(depth, height, width, holes: text)",
];

/// The functions that only one statement has, each with that for its topic. They are the calls that its entry quotes.
static OWN_WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| {
    let own = |statement: &'static Word| {
        let quoted = statement.doc.split('`').skip(1).step_by(2);
        let boards = BOARDS.into_iter().filter(|_| statement.name == "board");
        quoted.chain(boards).filter(|code| code.contains('(')).map(|call| Word {
            name: name_of(call).into(),
            topic: statement.name.clone(),
            signature: call.into(),
            typed: None,
            ..statement.clone()
        })
    };
    statements().flat_map(own).collect()
});

static CODECS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let definitions = |source: &'static Arc<Source>| {
        let statements = syntax::parse_leniently(source).0.statements.into_iter();
        statements.filter_map(|statement| match statement.kind {
            StatementKind::Def { name, .. } => Some(Definition {
                place: Some(source.at(name.span)),
                name: name.text,
                kind: NameKind::Def,
                statement: Some(source.at(statement.span)),
                doc: statement.doc,
                owner: None,
                scope: None,
            }),
            _ => None,
        })
    };
    codec_libraries().into_iter().flat_map(definitions).collect()
});

/// The functions that the statement of a format can call.
pub fn codecs(format: &str) -> impl Iterator<Item = &'static Definition> + use<> {
    let file = format!("lib/formats/{format}.puz");
    CODECS.iter().filter(move |it| it.place.as_ref().is_some_and(|it| it.source.name == file))
}

/// The text of a built-in file, by the name that a [`Location`](crate::Location) gives it: `sudoku` or `lib/rules.puz`.
pub fn built_in_text(file: &str) -> Option<&'static str> {
    if file == "lib/reference.puz" {
        return Some(&REFERENCE.text);
    }
    let stem = file.strip_prefix("lib/").and_then(|name| name.strip_suffix(".puz"));
    let library = compile::library_files().find(|each| Some(each.0) == stem);
    let codecs = codec_libraries().map(|source| (&*source.name, &*source.text));
    let other = || compile::genres().chain(codecs).find(|each| each.0 == file);
    library.or_else(other).map(|(_, text)| text)
}

pub fn is_built_in(source: &Source) -> bool {
    built_in_text(&source.name) == Some(&source.text)
}

pub fn statements() -> impl Iterator<Item = &'static Word> {
    WORDS.iter().filter(|word| word.topic == STATEMENTS)
}

pub fn values_and_functions() -> impl Iterator<Item = &'static Word> {
    WORDS.iter().filter(|word| word.topic != STATEMENTS)
}

pub fn own_words(statement: Option<&str>) -> impl Iterator<Item = &'static Word> {
    OWN_WORDS.iter().filter(move |word| Some(&*word.topic) == statement)
}

/// With its types, if it has them.
pub fn signature(word: &Word) -> &str {
    word.typed.as_ref().unwrap_or(&word.signature)
}

pub fn is_function(word: &Word) -> bool {
    word.topic != STATEMENTS && word.signature.contains('(')
}

/// A value and a function may share a name, and a function may be passed as a value.
pub fn word(name: &str, is_call: bool) -> Option<&'static Word> {
    let named = || values_and_functions().filter(|word| word.name == name);
    named().find(|word| is_function(word) == is_call).or_else(|| named().find(|_| !is_call))
}

pub fn place_in_reference(word: &Word) -> Option<Place> {
    let mut signatures = REFERENCE.text.lines().filter_map(|line| line.strip_prefix("# "));
    let line = signatures.find(|&line| line == signature(word))?;
    Some(REFERENCE.place_of(line.get(..word.name.len())?))
}
