//! The uses of a name, and renaming it.
//!
//! A rename is checked by making it: every name of the changed rules must then stand for what it did before.

use std::sync::Arc;

use serde::Serialize;

use super::{Analysis, Edit, Position, built_in, words};
use crate::api::{Error, Location};
use crate::compile::{Definition, NameKind};
use crate::diagnostic::{Kind, Place, Source, Span};
use crate::syntax::cursor::{Cursor, Wanted};
use crate::syntax::{self, tree::StatementKind};

/// One place where a name is written.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reference {
    /// The name.
    pub location: Location,
    /// Whether this is where it is declared.
    #[serde(rename = "declaration")]
    pub is_declaration: bool,
}

/// What tells a definition from the others, and is the same in every analysis that has it.
#[derive(PartialEq)]
struct Identity<'a> {
    name: &'a str,
    owner: &'a str,
    kind: NameKind,
    place: Option<(&'a str, u32)>,
}

impl Analysis {
    /// Where the name at a cursor is written: in this text, in `others`, and in the files that they use.
    pub fn references(&self, position: Position, others: &[Analysis]) -> Vec<Reference> {
        let Some((_, definition)) = self.name_at(position) else { return Vec::new() };
        let found = self.occurrences(definition, others).into_iter();
        let reference =
            |(place, is_declaration)| Reference { location: Location::of(place), is_declaration };
        found.map(reference).collect()
    }

    /// The name at a cursor. It is an error if it cannot be renamed.
    pub fn renamable(&self, position: Position) -> Result<Location, Error> {
        self.own_name_at(position).map(|(span, _)| self.location(span))
    }

    /// The edits that give the name at a cursor a new one, wherever [`Analysis::references`] finds it. It is an error
    /// if that would clash with another name, or change what any name stands for.
    pub fn rename(
        &self,
        position: Position,
        name: &str,
        others: &[Analysis],
    ) -> Result<Vec<Edit>, Error> {
        let (_, definition) = self.own_name_at(position)?;
        check_is_name(name)?;
        let places: Vec<_> = self.occurrences(definition, others).iter().map(|it| it.0).collect();
        let identity = self.identity(definition);
        for analysis in std::iter::once(self).chain(others) {
            if analysis.find(&identity).is_some() {
                analysis.check_all_are_known(&definition.name)?;
                analysis.check_renaming(&places, name)?;
            }
        }
        let edit = |place| Edit { location: Location::of(place), text: name.into() };
        Ok(places.into_iter().map(edit).collect())
    }

    fn name_at(&self, position: Position) -> Option<(Span, &Definition)> {
        let (span, definition) = self.names.at(&self.source, self.offset(position))?;
        Some((span, &self.names.definitions[definition]))
    }

    fn own_name_at(&self, position: Position) -> Result<(Span, &Definition), Error> {
        let found = self.name_at(position);
        let (span, definition) = found.ok_or(Error::usage("there is no name to rename here"))?;
        let is_own = definition.place.as_ref().is_some_and(|it| !built_in::is_built_in(&it.source));
        if !is_own || definition.kind == NameKind::Board {
            let message = format!("`{}` is built in, so it cannot be renamed", definition.name);
            return Err(Error::usage(message));
        }
        Ok((span, definition))
    }

    fn identity<'a>(&'a self, definition: &'a Definition) -> Identity<'a> {
        let place = definition.place.as_ref().map(key);
        let Definition { name, kind, .. } = definition;
        Identity { name, owner: &self.owner(definition).name, kind: *kind, place }
    }

    fn find(&self, wanted: &Identity) -> Option<usize> {
        self.names.definitions.iter().position(|each| self.identity(each) == *wanted)
    }

    /// In order, each with whether it is the declaration. The library's own uses are left out.
    fn occurrences<'a>(
        &'a self,
        definition: &'a Definition,
        others: &'a [Analysis],
    ) -> Vec<(&'a Place, bool)> {
        let declared = definition.place.iter().filter(|it| it.text() == definition.name);
        let mut found: Vec<_> = declared.map(|place| (place, true)).collect();
        let identity = self.identity(definition);
        for analysis in std::iter::once(self).chain(others) {
            let wanted = analysis.find(&identity);
            let uses = analysis.names.uses.iter().filter(|it| Some(it.definition) == wanted);
            let is_listed =
                |it: &&Place| analysis.sources().any(|own| Arc::ptr_eq(own, &it.source));
            found.extend(uses.map(|it| &it.place).filter(is_listed).map(|place| (place, false)));
        }
        found.sort_by_key(|it| key(it.0));
        found.dedup_by_key(|it| key(it.0));
        found
    }

    /// An error can hide a use from the resolver, and a rename would leave that behind.
    fn check_all_are_known(&self, name: &str) -> Result<(), Error> {
        for (source, file) in self.names.files.iter().filter(|_| self.rules.is_none()) {
            for word in words(&source.text).filter(|&word| word == name) {
                let place = source.place_of(word);
                let wanted = || Cursor::new(source, file, place.span.end).wanted;
                if !built_in::is_built_in(source)
                    && self.names.at(source, place.span.start).is_none()
                    && matches!(wanted(), Wanted::Statement | Wanted::Line | Wanted::Value)
                {
                    let line = place.line_and_column().0;
                    return Err(Error::usage(format!(
                        "an error hides what `{name}` means in line {line} of {}: mend that first",
                        source.name
                    )));
                }
            }
        }
        Ok(())
    }

    fn check_renaming(&self, places: &[&Place], name: &str) -> Result<(), Error> {
        let renamed = |source: &Arc<Source>| {
            let mut text = source.text.clone();
            for place in places.iter().rev().filter(|it| it.source.name == source.name) {
                text.replace_range(place.span.start as usize..place.span.end as usize, name);
            }
            text
        };
        let after = self.with_texts(renamed);
        let is_old = |message: &String| self.errors().any(|old| old == message);
        if after.errors().count() > self.errors().count()
            && let Some(error) = after.errors().find(|it| !is_old(it)).or(after.errors().next())
        {
            let file = &self.source.name;
            return Err(Error::usage(format!("`{name}` would be an error in {file}: {error}")));
        }
        let meanings = |it: &Analysis| Vec::from_iter(it.names.uses.iter().map(|it| it.definition));
        if meanings(&after) != meanings(self)
            || after.names.definitions.len() != self.names.definitions.len()
        {
            return Err(Error::usage(format!(
                "`{name}` already means something else in {}, and one would hide the other",
                self.source.name
            )));
        }
        Ok(())
    }

    fn errors(&self) -> impl Iterator<Item = &String> {
        let errors = self.findings.iter().filter(|it| it.kind != Kind::Warning);
        errors.map(|error| &error.message)
    }
}

fn key(place: &Place) -> (&str, u32) {
    (&place.source.name, place.span.start)
}

fn check_is_name(name: &str) -> Result<(), Error> {
    let file = syntax::parse(&Source::new("name", format!("let {name} = 0")));
    match file.as_ref().map(|file| &file.statements[0].kind) {
        Ok(StatementKind::Let(it)) if it.target.name.text == name && name != "_" => Ok(()),
        _ => Err(Error::usage(format!("`{name}` cannot be a name"))),
    }
}
