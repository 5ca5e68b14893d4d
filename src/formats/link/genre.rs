//! Finds the built-in genre that reads a link.

use super::url::Url;
use crate::compile::{genres, stated_formats};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, nearest};

/// The name of the built-in genre that reads a link.
pub fn genre_of_link(url: &Place) -> Result<&'static str> {
    let genre = Url::parse(url)?.genre;
    let (wanted, stated) = (genre.text(), || stated_formats("puzzlink"));
    if let Some(found) = stated().find(|each| each.names.contains(&wanted)) {
        return Ok(found.genre);
    }
    let known = stated().flat_map(|each| each.names).copied();
    let unlinked = genres().map(|it| it.0).filter(|&name| stated().all(|it| it.genre != name));
    let help = match (nearest(wanted, known), nearest(wanted, unlinked)) {
        (Some(near), _) => format!("did you mean `{near}`?"),
        (_, Some(near)) => format!(
            "`{near}` is built in, but does not know this format: give it the puzzle as text"
        ),
        _ => "write its rules with a `puzzlink` statement, and give the link as their input"
            .to_owned(),
    };
    let message = format!("no built-in genre reads links to `{wanted}`");
    Err(Diagnostic::new(Kind::Input, message).label(genre, "this genre").help(help))
}
