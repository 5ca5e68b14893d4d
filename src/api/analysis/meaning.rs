//! What the word at a cursor stands for, and where that is defined.

use std::sync::Arc;

use super::{Analysis, Position, built_in, touches};
use crate::api::Location;
use crate::compile::{Definition, NameKind, Word};
use crate::diagnostic::{Place, Span};
use crate::syntax::cursor::{self, Cursor, Wanted};
use crate::syntax::tree::StatementKind;

pub enum Meaning<'a> {
    Name(&'a Definition),
    /// One that the resolver has not met, or the word of a statement.
    Word(&'static Word),
    Field(Field),
    /// A position among the files.
    File(usize),
}

/// A `{name: type}` of a compound token.
pub struct Field {
    pub name: Place,
    pub whole: Place,
}

impl Analysis {
    /// Where the name, the field or the `use`d file at a cursor is defined. [`Analysis::text_of`] has that file's text.
    pub fn definition(&self, position: Position) -> Option<Location> {
        let place = match self.meaning(self.offset(position))?.1 {
            Meaning::Name(Definition { place: Some(place), .. }) => place.clone(),
            Meaning::Name(native) => {
                built_in::place_in_reference(self.word_of(self.owner(native))?)?
            }
            Meaning::Word(word) => built_in::place_in_reference(word)?,
            Meaning::Field(field) => field.name,
            Meaning::File(file) => self.names.files[file].0.at(Span::default()),
        };
        Some(Location::of(&place))
    }

    pub(super) fn meaning(&self, offset: u32) -> Option<(Span, Meaning<'_>)> {
        if let Some((span, definition)) = self.names.at(&self.source, offset) {
            return Some((span, Meaning::Name(&self.names.definitions[definition])));
        }
        for statement in &self.tree().statements {
            if let StatementKind::UseBuiltIn(name) | StatementKind::UseFile(name) = &statement.kind
                && touches(name.span, offset)
            {
                return Some((
                    name.span,
                    Meaning::File(self.file_used_by(&self.source, statement)?),
                ));
            }
        }
        // The resolver knows nothing of a statement that does not parse.
        let cursor = self.cursor(offset);
        let word = self.source.slice(cursor.word);
        let keyword = || built_in::statements().find(|it| it.name == word).map(Meaning::Word);
        let is_call = self.source.text[cursor.word.end as usize..].starts_with('(');
        let meaning = match cursor.wanted {
            Wanted::Field(_) => {
                self.fields().into_iter().find(|it| it.name.text() == word).map(Meaning::Field)
            }
            Wanted::Statement | Wanted::Rule => keyword(),
            Wanted::Line | Wanted::Value => self.look_up(word, is_call, &cursor).or_else(keyword),
            Wanted::Nothing | Wanted::Genre | Wanted::DroppedRule => None,
        };
        Some((cursor.word, meaning?))
    }

    pub(super) fn look_up(&self, name: &str, is_call: bool, at: &Cursor) -> Option<Meaning<'_>> {
        if let Some(format) = at.format.as_ref().filter(|_| is_call) {
            return built_in::codecs(format).find(|it| it.name == name).map(Meaning::Name);
        }
        let own = built_in::own_words(at.statement).find(|word| word.name == name);
        if let Some(word) = own.filter(|_| is_call || at.statement == Some("board")) {
            return Some(Meaning::Word(word));
        }
        if let Some(local) = at.locals.iter().rfind(|it| it.text == name).filter(|_| !is_call) {
            return self.defined_at(local.span).map(Meaning::Name);
        }
        let mut named = self.top_level().into_iter().filter(|it| it.name == name);
        let own = named.find(|it| !is_call || it.kind == NameKind::Def).map(Meaning::Name);
        own.or_else(|| built_in::word(name, is_call).map(Meaning::Word))
    }

    pub(super) fn defined_at(&self, name: Span) -> Option<&Definition> {
        let is_it = |place: &Place| place.span == name && Arc::ptr_eq(&place.source, &self.source);
        self.names.definitions.iter().find(|it| it.place.as_ref().is_some_and(is_it))
    }

    /// The file's own names and then those that it inherits, with each before any that it hides.
    pub(super) fn top_level(&self) -> Vec<&Definition> {
        let is_visible = |it: &&Definition| it.scope.is_some() && !is_local(it.kind);
        let mut found: Vec<_> = self.names.definitions.iter().filter(is_visible).collect();
        found.sort_by_key(|it| &it.name);
        found.sort_by_cached_key(|it| {
            let home = it.place.as_ref().map(|place| &place.source);
            self.sources().rev().position(|source| home.is_some_and(|it| Arc::ptr_eq(it, source)))
        });
        found
    }

    /// Those of every type that the rules declare or name.
    pub(super) fn fields(&self) -> Vec<Field> {
        use NameKind::{Aux, Find, Given, Let, Setting, Type};
        let declared = self.names.definitions.iter();
        let typed =
            declared.filter(|it| matches!(it.kind, Given | Setting | Find | Aux | Let | Type));
        let statements = typed.filter_map(|it| it.statement.as_ref());
        let mut found = Vec::new();
        for statement in statements.filter(|it| it.text().contains('{')) {
            let place = |part| statement.source.place_of(part);
            let fields = cursor::fields(statement.text()).into_iter();
            found.extend(
                fields.map(|(name, whole)| Field { name: place(name), whole: place(whole) }),
            );
        }
        found
    }

    /// The function of a parameter or the enum of a member, and else itself.
    pub(super) fn owner<'a>(&'a self, definition: &'a Definition) -> &'a Definition {
        definition.owner.map_or(definition, |owner| &self.names.definitions[owner])
    }

    /// The reference's entry, if it is a word of the library.
    pub(super) fn word_of(&self, definition: &Definition) -> Option<&'static Word> {
        let in_library = |Place { source, .. }: &Place| {
            source.name.rsplit_once('/').is_some_and(|(folder, _)| folder == "lib")
                && built_in::is_built_in(source)
        };
        let is_call = matches!(definition.kind, NameKind::Def | NameKind::Builtin);
        let is_word =
            !is_local(definition.kind) && definition.place.as_ref().is_none_or(in_library);
        built_in::word(&definition.name, is_call).filter(|_| is_word)
    }
}

pub fn is_local(kind: NameKind) -> bool {
    matches!(kind, NameKind::Parameter | NameKind::LoopVariable | NameKind::Local)
}
