//! Help with the call that is being typed.

use serde::Serialize;

use super::meaning::Meaning;
use super::{Analysis, Position, built_in, words};
use crate::compile::Definition;
use crate::syntax::cursor::{self, Cursor};

/// How a function is called.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Signature {
    /// The function's name.
    pub name: String,
    /// Each with its type or its default, where it has one.
    pub parameters: Vec<String>,
    /// The type of its result, if it is written in Rust.
    pub result: Option<String>,
    /// The position of the one that the cursor is at.
    pub active: Option<usize>,
    /// What the function does, as Markdown.
    pub doc: String,
}

impl Analysis {
    /// The signature of the innermost call around a cursor. The call need not be closed.
    pub fn signature(&self, position: Position) -> Option<Signature> {
        self.signature_at(&self.cursor(self.offset(position)))
    }

    pub(super) fn signature_at(&self, cursor: &Cursor) -> Option<Signature> {
        let call = cursor.call.as_ref()?;
        let name = call.function.text.clone();
        let (written, doc) = match self.look_up(&name, true, cursor) {
            Some(Meaning::Name(definition)) => (of(definition), definition.doc.clone()),
            Some(Meaning::Word(word)) => (built_in::signature(word).into(), word.doc.clone()),
            _ => return None,
        };
        let parameters: Vec<_> = cursor::parameters(&written).into_iter().map(Into::into).collect();
        let active = match call.arguments.get(call.current) {
            Some(Some(named)) => parameters.iter().position(|it: &String| name_of(it) == named),
            _ => {
                let gathering = parameters.iter().position(|it| it.contains("..."));
                Some(call.current.min(gathering.unwrap_or(usize::MAX)))
            }
        };
        let active = active.filter(|&active| active < parameters.len());
        let result = written.rsplit_once(") -> ").map(|(_, result)| result.into());
        Some(Signature { name, parameters, result, active, doc })
    }
}

/// That of a `def`, on one line.
pub fn of(def: &Definition) -> String {
    let parameters = def.statement.iter().flat_map(|it| cursor::parameters(it.text()));
    let one_line = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    format!("{}({})", def.name, parameters.map(one_line).collect::<Vec<_>>().join(", "))
}

/// The name that a parameter or a signature starts with.
pub fn name_of(text: &str) -> &str {
    words(text).next().unwrap_or_default()
}
