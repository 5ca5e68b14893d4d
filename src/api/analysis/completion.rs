//! The words that may stand at a cursor.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::meaning::Meaning;
use super::signature::name_of;
use super::{Analysis, Position, SymbolKind, built_in, words};
use crate::api::{Genre, Location};
use crate::compile::{Definition, NameKind, Word};
use crate::diagnostic::Span;
use crate::syntax::cursor::{Cursor, Wanted};
use crate::syntax::tree::{self, ExprKind, LineKind, StatementKind};
use crate::syntax::{RESERVED_WORDS, STATEMENT_WORDS};

const LINE_WORDS: [&str; 5] = ["let", "aux", "print", "assert", "rule"];
const CELL_FIELDS: [(&str, &str); 3] = [("row", "row"), ("col", "column"), ("layer", "layer")];

static GENRES: LazyLock<Vec<Genre>> = LazyLock::new(Genre::all);

/// What may be typed at a cursor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Completions {
    /// The word that is being typed, which an item replaces. It may be empty.
    pub location: Location,
    /// The likeliest first. The editor narrows them down by what is typed.
    pub items: Vec<Completion>,
}

/// One of some [`Completions`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Completion {
    /// What is put in the text.
    pub label: String,
    /// What it is.
    pub kind: SymbolKind,
    /// One line: its declaration or its signature.
    pub detail: String,
    /// Its documentation, as Markdown.
    pub doc: String,
}

impl Analysis {
    /// What may be typed at a cursor, even in half a statement. There is nothing in comments and plain text.
    pub fn completions(&self, position: Position) -> Option<Completions> {
        let cursor = self.cursor(self.offset(position));
        let mut items = match cursor.wanted {
            Wanted::Nothing => return None,
            Wanted::Statement => {
                let givens = self.top_level().into_iter().filter(|it| is_given(it));
                let mut items = keywords(STATEMENT_WORDS);
                items.extend(givens.map(|it| self.item(it)));
                items
            }
            Wanted::Rule => keywords(["rule"]),
            Wanted::Genre => GENRES.iter().map(genre).collect(),
            Wanted::DroppedRule => self.inherited_rules(),
            Wanted::Field(target) => self.fields_of(target, cursor.word),
            Wanted::Value if cursor.statement == Some("board") && cursor.call.is_none() => {
                built_in::own_words(cursor.statement).map(word).collect()
            }
            Wanted::Line | Wanted::Value => self.values(&cursor),
        };
        // The statement above may be left open, with a new one meant.
        let location = self.location(cursor.word);
        if location.column == 1 && self.rules.is_none() {
            items.extend(keywords(STATEMENT_WORDS));
        }
        let mut seen = FxHashSet::default();
        items.retain(|it| seen.insert((it.label.clone(), it.kind == SymbolKind::Function)));
        Some(Completions { location, items })
    }

    fn values(&self, cursor: &Cursor) -> Vec<Completion> {
        let locals = cursor.locals.iter().rev().map(|name| {
            let ty = self.checked.type_at(&self.source, name.span.start);
            let ty = ty.filter(|it| it.0 == name.span).map(|it| it.1).unwrap_or_default();
            Completion::new(&name.text, SymbolKind::Local, &ty, "")
        });
        let mut items: Vec<_> = locals.collect();
        let own = self.top_level().into_iter().filter(|it| cursor.format.is_none() || is_given(it));
        items.extend(own.map(|it| self.item(it)));
        items.extend(self.named_arguments(cursor));
        if let Some(format) = &cursor.format {
            items.extend(built_in::codecs(format).map(|it| self.item(it)));
            return items;
        }
        items.extend(
            built_in::own_words(cursor.statement).chain(built_in::values_and_functions()).map(word),
        );
        items.extend(keywords(LINE_WORDS.into_iter().filter(|_| cursor.wanted == Wanted::Line)));
        let operators = RESERVED_WORDS.into_iter().filter(|word| !LINE_WORDS.contains(word));
        items.extend(keywords(operators.chain(["as"])));
        items
    }

    /// The parameters that the call has not passed yet.
    fn named_arguments(&self, cursor: &Cursor) -> Vec<Completion> {
        let call = cursor.call.as_ref().filter(|call| call.is_at_start);
        let Some((call, signature)) = call.zip(self.signature_at(cursor)) else {
            return Vec::new();
        };
        let passed = call.arguments.iter().take(call.current).filter(|it| it.is_none()).count();
        let gathering = signature.parameters.iter().position(|it| it.contains("..."));
        let later = signature.parameters.iter().skip(gathering.map_or(passed, |at| at + 1));
        let is_free =
            |it: &&String| !call.arguments.iter().flatten().any(|name| name == name_of(it));
        let item = |it: &String| {
            Completion::new(&format!("{}:", name_of(it)), SymbolKind::Parameter, it, "")
        };
        later.filter(is_free).map(item).collect()
    }

    /// What may follow a dot: the names of a genre, or the fields of a cell or a token.
    fn fields_of(&self, target: Span, word: Span) -> Vec<Completion> {
        let qualifier = self.source.slice(target);
        let is_of_genre = |it: &&Definition| {
            let mut paths = it.place.iter().map(|place| &place.source.name);
            let is_named = |path: &String| {
                let name = path.rsplit('/').next().unwrap_or(path);
                name.split('.').next().is_some_and(|stem| stem.replace('-', "_") == qualifier)
            };
            it.kind != NameKind::Def && paths.any(|it| *it != self.source.name && is_named(it))
        };
        let of_genre: Vec<_> = self.top_level().into_iter().filter(is_of_genre).collect();
        if !of_genre.is_empty() {
            return of_genre.into_iter().map(|it| self.item(it)).collect();
        }
        let field = |name: &str, detail: &str| Completion::new(name, SymbolKind::Field, detail, "");
        let of_tokens = self.fields().into_iter().map(|it| field(it.name.text(), it.whole.text()));
        let of_cells =
            CELL_FIELDS.map(|(name, what)| field(name, &format!("a cell's {what}, from 0")));
        let ty = self.type_before_dot(target, word).filter(|ty| ty != "any");
        let (is_cell, has) = (
            ty.as_ref().is_none_or(|ty| ty.split(" | ").any(|it| it == "cell")),
            |it: &Completion| ty.as_ref().is_none_or(|ty| words(ty).any(|word| word == it.label)),
        );
        of_tokens.filter(has).chain(of_cells.into_iter().filter(|_| is_cell)).collect()
    }

    /// With some word after the dot, the statement may parse, and so have types.
    fn type_before_dot(&self, target: Span, word: Span) -> Option<String> {
        let mended = self.with_texts(|source| {
            let mut text = source.text.clone();
            if Arc::ptr_eq(source, &self.source) {
                text.insert(word.end as usize, 'x');
            }
            text
        });
        let (span, ty) = mended.checked.type_at(&mended.source, target.end - 1)?;
        (span.end == target.end).then_some(ty)
    }

    /// Each as `drop rule` names it: by its label, or by the word that it calls.
    fn inherited_rules(&self) -> Vec<Completion> {
        let mut items = Vec::new();
        for (source, file) in self.names.files.iter().rev().skip(1) {
            let item = |name: &str| Completion::new(name, SymbolKind::Rule, &source.name, "");
            for statement in &file.statements {
                match &statement.kind {
                    StatementKind::Rule(tree::Rule { label: Some(label), .. }) => {
                        items.push(item(source.slice(label.span)))
                    }
                    StatementKind::Rule(rule) => {
                        items.extend(rule.body.lines.iter().filter_map(called).map(item))
                    }
                    _ => {}
                }
            }
        }
        items
    }

    fn item(&self, definition: &Definition) -> Completion {
        let (code, doc) = self.describe(&Meaning::Name(definition));
        Completion::new(&definition.name, SymbolKind::of(definition.kind), &code, &doc)
    }
}

impl Completion {
    fn new(label: &str, kind: SymbolKind, detail: &str, doc: &str) -> Self {
        let detail = detail.lines().next().unwrap_or_default().into();
        Self { label: label.into(), kind, detail, doc: doc.into() }
    }
}

fn keywords<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Completion> {
    let item = |name| {
        let word = built_in::statements().find(|word| word.name == name);
        let (detail, doc) = word.map_or(("", ""), |word| (&word.signature, &word.doc));
        Completion::new(name, SymbolKind::Keyword, detail, doc)
    };
    names.into_iter().map(item).collect()
}

fn word(word: &Word) -> Completion {
    let is_function = built_in::is_function(word);
    let kind = if is_function { SymbolKind::Function } else { SymbolKind::Constant };
    Completion::new(&word.name, kind, built_in::signature(word), &word.doc)
}

fn genre(genre: &Genre) -> Completion {
    Completion::new(genre.name, SymbolKind::File, &genre.title, &genre.description)
}

fn called(line: &tree::Line) -> Option<&str> {
    match &line.kind {
        LineKind::Expr(tree::Expr { kind: ExprKind::Call { function, .. }, .. }) => {
            Some(&function.text)
        }
        _ => None,
    }
}

fn is_given(definition: &Definition) -> bool {
    let is_size = definition.kind == NameKind::Board && definition.name != "board";
    is_size || matches!(definition.kind, NameKind::Given | NameKind::Setting)
}
