//! What is shown for the word under the pointer.

use serde::Serialize;

use super::meaning::{Meaning, is_local};
use super::{Analysis, Position, built_in};
use crate::api::Location;
use crate::compile::{Definition, NameKind, Word};
use crate::diagnostic::Place;
use crate::syntax::tree::StatementKind;

/// A longer declaration is cut short.
const MOST_LINES: usize = 6;

/// What is known of a word, or of an expression.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hover {
    /// What it is about.
    pub location: Location,
    /// Its declaration or its signature, as rules text. It may be empty.
    pub code: String,
    /// What it is here, where the check can tell and `code` does not say.
    #[serde(rename = "type")]
    pub ty: Option<String>,
    /// Its documentation, as Markdown. It may be empty.
    pub doc: String,
}

impl Analysis {
    /// The documentation and the type of what is at a position.
    pub fn hover(&self, position: Position) -> Option<Hover> {
        let offset = self.offset(position);
        if self
            .tree()
            .comments
            .iter()
            .any(|&comment| comment.start < offset && offset <= comment.end)
        {
            return None;
        }
        let Some((span, meaning)) = self.meaning(offset) else {
            let (span, ty) = self.checked.type_at(&self.source, offset)?;
            let (code, doc) = Default::default();
            return Some(Hover { location: self.location(span), code, ty: Some(ty), doc });
        };
        let (code, doc) = self.describe(&meaning);
        let says_type = |it: &Definition| {
            !is_local(it.kind) && !matches!(it.kind, NameKind::Let | NameKind::Board)
        };
        let ty = match meaning {
            Meaning::Name(definition) if !says_type(definition) => {
                self.checked.type_at(&self.source, span.start).filter(|it| it.0 == span)
            }
            _ => None,
        };
        Some(Hover { location: self.location(span), code, ty: ty.map(|it| it.1), doc })
    }

    /// Its code and its documentation.
    pub(super) fn describe(&self, meaning: &Meaning) -> (String, String) {
        match meaning {
            Meaning::Word(word) => describe_word(word),
            Meaning::Name(name) if let Some(word) = self.word_of(name) => describe_word(word),
            Meaning::Name(name) => self.describe_name(name),
            Meaning::Field(field) => (field.whole.text().into(), "A field of a token.".into()),
            Meaning::File(file) => {
                let (source, tree) = &self.names.files[*file];
                let mut statements = tree.statements.iter();
                match statements.find(|it| matches!(it.kind, StatementKind::Puzzle(_))) {
                    Some(title) => (source.slice(title.span).into(), title.doc.clone()),
                    None => (format!("use \"{}\"", source.name), String::new()),
                }
            }
        }
    }

    fn describe_name(&self, definition: &Definition) -> (String, String) {
        let (name, owner) = (definition.name.clone(), &self.owner(definition).name);
        let doc = definition.doc.clone();
        match (definition.kind, &definition.statement) {
            (NameKind::Parameter, _) => (name, format!("A parameter of `{owner}`.")),
            (NameKind::LoopVariable, _) => (name, "A loop variable.".into()),
            (NameKind::Local, _) => (name, "A local name.".into()),
            (NameKind::Member, _) => (format!("{name}: {owner}"), doc),
            (NameKind::Def, _) => (format!("def {}", super::signature::of(definition)), doc),
            (_, Some(statement)) => (excerpt(statement), doc),
            (_, None) => (name, doc),
        }
    }
}

fn describe_word(word: &Word) -> (String, String) {
    (built_in::signature(word).into(), format!("{}\n\n```puz\n{}\n```", word.doc, word.example))
}

fn excerpt(statement: &Place) -> String {
    let mut lines: Vec<&str> = statement.text().lines().take(MOST_LINES + 1).collect();
    if let Some(last) = lines.get_mut(MOST_LINES) {
        *last = "  …";
    }
    lines.join("\n")
}
