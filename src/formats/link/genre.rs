//! Finds the built-in genre that reads a link.

use super::url::Url;
use crate::compile::{format_statements, genres};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span, nearest};
use crate::syntax;

/// The name of the built-in genre that reads a link.
pub fn genre_of_link(url: &Place) -> Result<&'static str> {
    let genre = Url::parse(url)?.genre;
    let (wanted, quoted) = (genre.text(), format!("\"{}\"", genre.text()));
    let names = |text: &str| -> Vec<String> {
        // What comes before the statement is parsed only once the genre is loaded.
        let from_statement = Span::new(text.find("\npuzzlink").unwrap_or(text.len()), text.len());
        let file = syntax::parse_range(&Source::new("genre", text), from_statement);
        file.iter()
            .flat_map(format_statements)
            .filter(|(site, ..)| site.text == "puzzlink")
            .flat_map(|(_, names, _)| names)
            .map(|name| name.text.clone())
            .collect()
    };
    let mut likely = genres().filter(|(_, text)| text.contains(&quoted));
    if let Some((name, _)) = likely.find(|(_, text)| names(text).iter().any(|name| name == wanted))
    {
        return Ok(name);
    }
    let known: Vec<_> = genres().flat_map(|(_, text)| names(text)).collect();
    let unlinked = genres().filter(|(_, text)| !text.contains("puzzlink")).map(|(name, _)| name);
    let help = match (nearest(wanted, known.iter().map(String::as_str)), nearest(wanted, unlinked))
    {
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
