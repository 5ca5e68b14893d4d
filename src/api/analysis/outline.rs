//! The statements of a text, as a list to jump about in.

use serde::Serialize;

use super::{Analysis, signature};
use crate::api::Location;
use crate::compile::NameKind;
use crate::diagnostic::Span;
use crate::syntax::tree::{self, Name, Statement, StatementKind};

/// A name or a statement in the outline.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Symbol {
    /// Never empty.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// Its type or its signature, where it has one.
    pub detail: Option<String>,
    /// Its whole statement.
    pub location: Location,
    /// The part of that which names it.
    pub name_location: Location,
    /// The members of an enum.
    pub children: Vec<Symbol>,
}

/// What a [`Symbol`] or a [`Completion`](super::Completion) is, for an editor to choose its icon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SymbolKind {
    /// A word of the grammar, or a statement that declares no name.
    Keyword,
    /// A genre or a file.
    File,
    /// A given, a setting or the board.
    Given,
    /// A `find` or an `aux`.
    Unknown,
    /// A `let`, or a value of the library.
    Constant,
    /// A `type`.
    Type,
    /// An `enum`.
    Enum,
    /// A member of one.
    Member,
    /// A `def`, or a function of the library.
    Function,
    /// The name of an argument.
    Parameter,
    /// A name within one statement.
    Local,
    /// What follows a dot.
    Field,
    /// A rule.
    Rule,
}

impl SymbolKind {
    pub(super) fn of(kind: NameKind) -> Self {
        match kind {
            NameKind::Given | NameKind::Setting | NameKind::Board => Self::Given,
            NameKind::Find | NameKind::Aux => Self::Unknown,
            NameKind::Let | NameKind::Constant => Self::Constant,
            NameKind::Type => Self::Type,
            NameKind::Enum => Self::Enum,
            NameKind::Member => Self::Member,
            NameKind::Def | NameKind::Builtin => Self::Function,
            NameKind::Parameter | NameKind::LoopVariable | NameKind::Local => Self::Local,
        }
    }
}

impl Analysis {
    /// Each statement that parses, in order. One that declares several names is there once for each.
    pub fn outline(&self) -> Vec<Symbol> {
        self.tree().statements.iter().flat_map(|statement| self.symbols(statement)).collect()
    }

    fn symbols(&self, Statement { kind, span, .. }: &Statement) -> Vec<Symbol> {
        let text = |span| self.source.slice(span).lines().next().unwrap_or_default();
        let symbol = |name: &str, at: Span, kind, detail: Option<String>| Symbol {
            // Editors refuse a symbol with no name.
            name: if name.trim().is_empty() { text(*span) } else { name }.into(),
            kind,
            detail,
            location: self.location(*span),
            name_location: self.location(at),
            children: Vec::new(),
        };
        let named = |name: &Name, kind, detail| symbol(&name.text, name.span, kind, detail);
        let declared = |tree::Declaration { targets, ty }: &tree::Declaration, kind| {
            targets.iter().map(|it| named(&it.name, kind, Some(text(ty.span).into()))).collect()
        };
        let first_line = |kind| {
            let ends_at_brace = kind != SymbolKind::Rule;
            let head = text(*span).split("\"\"\"").next().unwrap_or_default();
            let head = if ends_at_brace { head.split(" {").next().unwrap_or(head) } else { head };
            let head = head.trim_end_matches([' ', '{', '=']);
            symbol(head, self.source.span_of(head), kind, None)
        };
        vec![match kind {
            StatementKind::Broken(_) => return Vec::new(),
            StatementKind::Given { declaration, .. } => {
                return declared(declaration, SymbolKind::Given);
            }
            StatementKind::Find(declaration) | StatementKind::Aux(declaration) => {
                return declared(declaration, SymbolKind::Unknown);
            }
            StatementKind::UseBuiltIn(name) | StatementKind::UseFile(name) => {
                named(name, SymbolKind::File, None)
            }
            StatementKind::Let(binding) => named(&binding.target.name, SymbolKind::Constant, None),
            StatementKind::Type { name, value } => {
                named(name, SymbolKind::Type, Some(text(value.span).into()))
            }
            StatementKind::Def { name, .. } => {
                named(name, SymbolKind::Function, self.defined_at(name.span).map(signature::of))
            }
            StatementKind::Enum { name, members } => {
                let member = |it: &Name| Symbol {
                    location: self.location(it.span),
                    ..named(it, SymbolKind::Member, None)
                };
                let children = members.iter().map(member).collect();
                Symbol { children, ..named(name, SymbolKind::Enum, None) }
            }
            StatementKind::Rule(tree::Rule { label: Some(label), .. }) => {
                symbol(text(label.span).trim_matches('"'), label.span, SymbolKind::Rule, None)
            }
            StatementKind::Rule(_) => first_line(SymbolKind::Rule),
            _ => first_line(SymbolKind::Keyword),
        }]
    }
}
