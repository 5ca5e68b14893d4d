//! Finds the built-in genre that reads a game ID.

use super::id::Id;
use crate::compile::{Program, genre, stated_formats};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, nearest};
use crate::formats::Reader;
use crate::formats::schema::Readable;

/// Of several genres for one game, it is the one with the fewest givens that can hold the puzzle.
pub fn genre_of_id(text: &Place) -> Result<&'static str> {
    let id = Id::parse(text)?;
    let Some(game) = &id.game else {
        return Err(Diagnostic::new(Kind::Usage, "a game ID does not say which game it is for")
            .label(id.parameters, "the game's name must come before this")
            .help("write it as `GAME:PARAMETERS:DESCRIPTION`, or name a genre before it"));
    };
    let is_wanted = |names: &[&str]| names.iter().any(|name| super::is_called(game, name));
    let wanted = stated_formats("tatham").filter(|stated| is_wanted(stated.names));
    let names: Vec<_> = wanted.map(|stated| stated.genre).collect();
    if let [only] = names[..] {
        return Ok(only);
    }
    let mut loaded: Vec<_> =
        names.into_iter().filter_map(|name| Some((name, load(name)?))).collect();
    loaded.sort_by_key(|(_, rules)| rules.declarations().len());
    let reads = |rules: &Readable| Reader::new(rules, &[]).and_then(|it| it.read_id(&id)).is_ok();
    let chosen = loaded.iter().find(|(_, rules)| reads(rules)).or(loaded.last());
    chosen.map(|(name, _)| *name).ok_or_else(|| unknown(game))
}

fn load(name: &str) -> Option<Readable> {
    let no_files = |_: &Source, _: &str| Err(String::new());
    Readable::new(Program::load_leniently(genre(name)?, &no_files)).ok()
}

fn unknown(game: &Place) -> Diagnostic {
    let mut known: Vec<_> =
        stated_formats("tatham").filter_map(|it| it.names.first().copied()).collect();
    known.sort_unstable();
    known.dedup();
    let help = match nearest(game.text(), known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the games are {}", known.join(", ")),
    };
    let message = format!("no built-in genre reads game IDs of `{}`", game.text());
    Diagnostic::new(Kind::Input, message).label(game.clone(), "this game").help(help)
}
