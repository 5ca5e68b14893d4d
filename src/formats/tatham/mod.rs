//! The game IDs of Simon Tatham's Portable Puzzle Collection, in and out.
//!
//! A genre's `format tatham` statement says what the `parameters` of an `id` mean, and composes its
//! `description` from the same codes and sheets as the body of a link.

mod description;
mod genre;
mod id;
mod parameters;
mod words;

use std::sync::OnceLock;

pub(super) use words::LIBRARY;

use super::codec::format::Format;
use super::codec::sheet::Found;
use super::codec::statement;
use super::importers::Importer;
use super::text::square;
use super::{Instance, Reader};
use crate::compile::{Declaration, FormatStatement};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source};
use crate::value::Given;
use id::Id;
use parameters::Parameters;

pub(super) const IMPORTER: Importer = Importer {
    name: "tatham",
    recognizes: id::is_id,
    genre: genre::genre_of_id,
    read,
    check: |statement, givens| work_out(statement, givens).map(drop),
};

const NOUN: &str = "game ID";

/// A statement is worked out when it is first needed, which in most runs is never.
#[derive(Debug)]
pub struct Game {
    statement: FormatStatement,
    parts: OnceLock<(Parameters, Format)>,
}

impl Game {
    pub fn new(statement: FormatStatement) -> Self {
        Self { statement, parts: OnceLock::new() }
    }

    fn parts(&self, givens: &[Declaration]) -> Result<&(Parameters, Format)> {
        if let Some(parts) = self.parts.get() {
            return Ok(parts);
        }
        let parts = work_out(&self.statement, givens)?;
        Ok(self.parts.get_or_init(|| parts))
    }
}

fn work_out(statement: &FormatStatement, givens: &[Declaration]) -> Result<(Parameters, Format)> {
    let words = words::Words::default();
    let format = statement::format(statement, givens, &words)?;
    Ok((words.0.into_inner(), format))
}

/// Whether a line of a batch is a game ID for these rules.
pub(super) fn is_line(reader: &Reader, line: &Place) -> bool {
    reader.schema.game().is_some() && id::is_id(line.text()) && !is_record(reader, line)
}

/// A square on one line may have other fields beside it, behind a `:`, and then looks like an ID.
fn is_record(reader: &Reader, text: &Place) -> bool {
    !id::is_unmistakable(text.text())
        && square::is_instance(&reader.format, text.text().trim().lines().next().unwrap_or(""))
        && Id::parse(text).and_then(|id| reader.read_id(&id)).is_err()
}

fn read(reader: &Reader, text: &Place) -> Result<Instance> {
    let as_id = || reader.read_id(&Id::parse(text)?);
    match reader.schema.game() {
        // Rules that take any text may well take this.
        None => reader.read_plain(text).or_else(|_| as_id()),
        Some(_) if is_record(reader, text) => reader.read_plain(text),
        Some(_) => as_id(),
    }
}

/// The programs' files are named with `sgt-` before the game.
fn is_called(game: &Place, name: &str) -> bool {
    game.text().trim_start_matches("sgt-").eq_ignore_ascii_case(name)
}

impl Reader<'_> {
    fn read_id(&self, id: &Id) -> Result<Instance> {
        let game = self.game(Kind::Input).map_err(|it| it.label(id.parameters.clone(), "an ID"))?;
        self.read_game(id, game, &game.statement.supplied)
    }

    /// The givens in `kept` keep their values, which the parameters must not contradict.
    fn read_game(&self, id: &Id, game: &Game, kept: &[usize]) -> Result<Instance> {
        let (names, declarations) = (&game.statement.names, self.schema.declarations());
        if let Some(other) = &id.game
            && !names.iter().any(|name| is_called(other, name))
        {
            let message = format!(
                "this is a game ID of `{}`, but the rules are for `{}`",
                other.text(),
                names[0]
            );
            return Err(Diagnostic::new(Kind::Input, message).label(other.clone(), "another game"));
        }
        let (parameters, format) = game.parts(declarations)?;
        let stated = parameters.read(&id.parameters)?;
        let mut found = Found::new(declarations.len());
        let contents = description::read(&format.body, &id.description, &stated, &mut found)?;
        if let Some(flaw) = found.flaw {
            return Err(flaw.label(id.description.clone(), "in here"));
        }
        let at = |place: &Option<Place>| place.as_ref().unwrap_or(&id.parameters).clone();
        let (fixed, free): (Vec<_>, Vec<_>) =
            stated.values.iter().partition(|(given, ..)| kept.contains(given));
        let free = free.into_iter().map(|(given, value, place)| (*given, value.clone(), at(place)));
        let contents = free.chain(contents).collect();
        let mut instance =
            self.read_contents(format, kept, contents, stated.size, &id.description)?;
        for (given, value, place) in fixed {
            let Given { name, value: own, .. } = &instance.givens[*given];
            let is_meant = place.is_some() || !declarations[*given].is_setting;
            if is_meant && own != value && self.replacements[*given].is_none() {
                let message =
                    format!("the game ID makes `{name}` {value}, but in these rules it is {own}");
                return Err(Diagnostic::new(Kind::Input, message).label(at(place), "here"));
            }
        }
        instance.notes.append(&mut found.notes);
        Ok(instance)
    }

    /// The game ID of a puzzle, after its game's name, or an error if it would be another puzzle.
    pub fn write_id(&self, givens: &[Given]) -> Result<String> {
        let game = self.game(Kind::Usage)?;
        let (parameters, format) = game.parts(self.schema.declarations())?;
        let name = &game.statement.names[0];
        let what = format!("a game ID of `{name}`");
        if let Some(rule) = &game.statement.added_rule {
            let message = format!("{what} cannot hold the rules that are added to it");
            return Err(
                Diagnostic::new(Kind::Input, message).label(rule.clone(), "it would lose this")
            );
        }
        format.check_limits(givens)?;
        let size = format.size(givens)?;
        let (before, letters) = parameters.write(givens, size)?;
        let bare = format!("{before}:{}", format.body.under(&letters).write(givens, size)?);
        let again = || {
            let id = Id::parse(&Source::new("game ID", bare.clone()).whole())?;
            Ok(Reader::new(self.schema, &[])?.read_game(&id, game, &[])?.givens)
        };
        let is_stated = |given| parameters.holds(given);
        self.check_nothing_is_lost(&game.statement, format, givens, is_stated, again, &what)?;
        Ok(format!("{name}:{bare}"))
    }

    fn game(&self, kind: Kind) -> Result<&Game> {
        self.schema.game().ok_or_else(|| {
            Diagnostic::new(kind, "these rules have no game IDs")
                .help("a `format tatham` statement gives them some")
        })
    }
}
