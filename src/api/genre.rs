//! The catalogue of built-in genres. It is worked out only when it is asked for.

use serde::Serialize;

use super::Error;
use crate::compile::{self, Summary};
use crate::diagnostic::nearest;

/// What the catalogue says of a built-in genre. Its serde form is a line of `puz list --format json`.
///
/// ```
/// assert_eq!(puz::Genre::search("Light Up")[0].name, "akari");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Genre {
    /// Its name for [`Rules::genre`](super::Rules::genre) and for `use`.
    pub name: &'static str,
    /// The kind of puzzle that it is, such as `shading` or `lines`.
    pub family: &'static str,
    /// Its title.
    pub title: String,
    /// What else it is called.
    pub other_names: Vec<String>,
    /// Its rules, in words.
    pub description: String,
    /// What it is called in other sites' formats.
    #[serde(skip)]
    names_in_formats: Vec<String>,
}

impl Genre {
    /// Every one, by name.
    pub fn all() -> Vec<Genre> {
        compile::summaries().map(Genre::of).collect()
    }

    /// Those whose family this is, or that have it in one of their names, with any that are called
    /// just that first. Case, spaces and punctuation do not count.
    pub fn search(name: &str) -> Vec<Genre> {
        let (wanted, mut genres) = (letters(name), Genre::all());
        genres.retain(|genre| {
            genre.family == wanted || genre.names().any(|name| letters(name).contains(&wanted))
        });
        genres.sort_by_key(|genre| genre.rank(&wanted).unwrap_or(usize::MAX));
        genres
    }

    /// All that it goes by.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let others = self.other_names.iter().chain(&self.names_in_formats).map(String::as_str);
        [self.name, &self.title].into_iter().chain(others)
    }

    /// The name of the only genre that goes by another.
    pub(super) fn called(name: &str) -> Result<&'static str, Error> {
        let (wanted, all) = (letters(name), Genre::all());
        let best = all.iter().filter_map(|genre| genre.rank(&wanted)).min();
        let found = all.iter().filter(|genre| best.is_some() && genre.rank(&wanted) == best);
        let help = match found.map(|genre| genre.name).collect::<Vec<_>>()[..] {
            [only] => return Ok(only),
            [] => match nearest(name, all.iter().map(|genre| genre.name)) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "`puz list` names them; a rules file ends in .puz, or has a / in its path"
                    .into(),
            },
            ref several => format!("that name may mean `{}`", several.join("` or `")),
        };
        Err(Error::usage(format!("there is no built-in genre called `{name}`")).help(help))
    }

    /// How good a claim it has to a name. The least is the best.
    fn rank(&self, wanted: &str) -> Option<usize> {
        let position = self.names().position(|name| letters(name) == wanted)?;
        Some(if position < 2 + self.other_names.len() { position.min(2) } else { 3 })
    }

    fn of(Summary { name, family, mut titles, doc, names_in_formats }: Summary) -> Genre {
        let (title, description) = (titles.remove(0), doc.replace('\n', " "));
        Genre { name, family, title, other_names: titles, description, names_in_formats }
    }
}

fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
