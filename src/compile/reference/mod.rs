//! The documented words of the language, native or not, for `puz doc` and the reference page.

mod givens;
mod statements;

pub use givens::WrittenGiven;

use super::{builtins, embedded};
use crate::diagnostic::Source;
use crate::syntax::{self, tree::Parameter, tree::Statement, tree::StatementKind};

#[derive(Debug, Clone)]
pub struct Word {
    pub name: String,
    /// The heading under which the reference lists it.
    pub topic: String,
    /// How it is written: `windows(grid, height, width)`.
    pub signature: String,
    /// The same with types, if it is a builtin function.
    pub typed: Option<String>,
    pub doc: String,
    /// Whole rules that use it. Where they end in `# 6 solutions`, the tests count them.
    pub example: String,
}

/// Every word, in order within its topic.
pub fn reference() -> Vec<Word> {
    let native = |topic: &str, name: &str, signature: &str, doc: &str, example: &str| Word {
        name: name.into(),
        typed: None,
        topic: topic.into(),
        signature: signature.into(),
        doc: doc.into(),
        example: example.into(),
    };
    let statements = statements::STATEMENTS.iter();
    let mut words: Vec<_> = statements
        .map(|[name, signature, doc, example]| native("Statements", name, signature, doc, example))
        .collect();
    let constants = builtins::CONSTANTS.iter();
    words.extend(
        constants.map(|word| {
            native("Types and constants", word.name, word.name, word.doc, word.example)
        }),
    );
    for (topic, table) in builtins::TOPICS {
        words.extend(table.iter().map(|word| Word {
            typed: Some(word.typed_signature()),
            ..native(topic, word.name(), word.signature, word.doc, word.example)
        }));
    }
    words.extend(embedded::library_files().flat_map(|(name, text)| library_words(name, text)));
    let topics: Vec<String> = words.iter().map(|word| word.topic.clone()).collect();
    words.sort_by_key(|word| topics.iter().position(|topic| *topic == word.topic));
    words
}

/// A library file's first comment is its topic.
fn library_words(name: &str, text: &str) -> Vec<Word> {
    let source = Source::new(name, text);
    let file = syntax::parse_leniently(&source).0;
    let topic = file.comments.first().map_or("", |&span| source.slice(span));
    let topic = topic.trim_start_matches(['#', ' ']);
    file.statements.iter().filter_map(|it| library_word(it, topic, &source)).collect()
}

/// In a word's `##` lines, the indented ones are its example. A statement with none serves the
/// others, and is not listed.
fn library_word(statement: &Statement, topic: &str, source: &Source) -> Option<Word> {
    let parameter = |Parameter { name, default }: &Parameter| match default {
        Some(default) => format!("{}: {}", name.text, source.slice(default.span)),
        None => name.text.clone(),
    };
    let (name, signature) = match &statement.kind {
        StatementKind::Def { name, parameters, .. } => {
            let parameters = Vec::from_iter(parameters.iter().map(parameter)).join(", ");
            (&name.text, format!("{}({parameters})", name.text))
        }
        StatementKind::Let(syntax::tree::Let {
            target: syntax::tree::Target { name, .. }, ..
        })
        | StatementKind::Type { name, .. } => (&name.text, name.text.clone()),
        _ => return None,
    };
    let (example, doc): (Vec<_>, Vec<_>) =
        statement.doc.lines().partition(|line| line.starts_with("  "));
    let margin = example.iter().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    let doc: Vec<_> = doc.iter().flat_map(|line| line.split_whitespace()).collect();
    (!doc.is_empty()).then(|| Word {
        name: name.clone(),
        topic: topic.into(),
        signature,
        typed: None,
        doc: doc.join(" "),
        example: example.iter().map(|line| &line[margin..]).collect::<Vec<_>>().join("\n"),
    })
}
