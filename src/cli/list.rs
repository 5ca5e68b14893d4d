//! `list`: the built-in genres by family, or those that go by some name.

use std::fmt::Write;

use puz::Genre;
use serde_json::json;

use super::arguments::{List, Wording, nearest};
use super::status::{Failure, Outcome};

pub fn list(options: &List) -> Outcome<String> {
    let mut genres = match &options.name[..] {
        [] => Genre::all(),
        words => found(&words.join(" "))?,
    };
    if options.format == Wording::Pretty {
        genres.sort_by_key(|genre| genre.family);
        return Ok(by_family(&genres, !options.name.is_empty()));
    }
    let line = |genre: &Genre| match options.format {
        Wording::Json => format!("{}\n", json!(genre)),
        _ => format!("{}\n", genre.name),
    };
    Ok(genres.iter().map(line).collect())
}

fn found(name: &str) -> Outcome<Vec<Genre>> {
    let found = Genre::search(name);
    if !found.is_empty() {
        return Ok(found);
    }
    let all = Genre::all();
    let own = nearest(name, all.iter().map(|genre| genre.name));
    let advice = match own.or_else(|| nearest(name, all.iter().flat_map(Genre::names))) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "`puz list` names them all".into(),
    };
    Err(Failure::usage(format!("no built-in genre goes by `{name}`"), advice))
}

/// Each genre's name, and the first sentence of its description.
fn by_family(genres: &[Genre], has_other_names: bool) -> String {
    let width = genres.iter().map(|genre| genre.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for family in genres.chunk_by(|a, b| a.family == b.family) {
        let gap = if text.is_empty() { "" } else { "\n" };
        let _ = writeln!(text, "{gap}{}:", heading(family[0].family));
        for genre in family {
            let sentence = genre.description.split_inclusive(". ").next().unwrap_or_default();
            let _ = writeln!(text, "  {:width$}  {}", genre.name, sentence.trim_end());
            if has_other_names && !genre.other_names.is_empty() {
                let _ = writeln!(
                    text,
                    "  {:width$}  Also called {}.",
                    "",
                    genre.other_names.join(", ")
                );
            }
        }
    }
    text
}

pub fn heading(family: &str) -> String {
    let (first, rest) = family.split_at(family.ceil_char_boundary(1));
    first.to_uppercase() + rest
}
