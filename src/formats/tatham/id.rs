//! The parts of a game ID: `game:parameters:description`, with or without its game, or in a URL.

use percent_encoding::percent_decode_str;

use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source};

/// The most bytes. That is more than the largest board needs.
const LONGEST: usize = 1 << 20;

pub struct Id {
    pub game: Option<Place>,
    pub parameters: Place,
    pub description: Place,
}

/// Whether a text looks like a game ID, a seed or the address of a game's page.
pub fn is_id(text: &str) -> bool {
    let mut lines = lines(text);
    let Some(first) = lines.next() else { return false };
    let head = &first[..first.floor_char_boundary(200)];
    let starts_as_one = match page(head) {
        Some((_, "")) => head.contains("/puzzles/js/") && lines.clone().next().is_none(),
        Some((_, fragment)) => {
            parameters(&percent_decode_str(fragment).decode_utf8_lossy()).is_some()
        }
        None => parameters(named(head).1).is_some(),
    };
    // Above the rows of a grid, it is a title that says where they came from.
    starts_as_one && !first.contains(' ') && lines.all(|line| !line.contains(char::is_whitespace))
}

/// Whether it can only be meant as an ID: it is in a URL, or has a size such as `9x9`.
pub fn is_unmistakable(text: &str) -> bool {
    let first = lines(text).next().unwrap_or_default();
    let sizes = parameters(named(first).1).and_then(|all| all.split_once('x'));
    // The shortest square on one line has 16 characters, and may have `x` for a blank.
    page(first).is_some()
        || sizes.is_some_and(|(width, rest)| {
            width.len() + rest.len() < 15 && rest.starts_with(|c: char| c.is_ascii_digit())
        })
}

impl Id {
    pub fn parse(place: &Place) -> Result<Self> {
        if place.text().len() > LONGEST && !lines(place.text()).skip(1).take(1).any(is_id) {
            let message = format!("a game ID is limited to {LONGEST} characters");
            return Err(Diagnostic::new(Kind::Limit, message));
        }
        if let Some(another) = lines(place.text()).skip(1).find(|line| is_id(line)) {
            return Err(crate::formats::several(place.source.place_of(another)));
        }
        // Mail and chat programs break long IDs over lines. Any other keeps its place in its file.
        let joined: String = lines(place.text()).collect();
        let text = percent_decode_str(&joined).decode_utf8_lossy();
        let whole = match lines(place.text()).next().filter(|line| **line == *text) {
            Some(line) => place.source.place_of(line),
            None => Source::new("game ID", text).whole(),
        };
        let at = |part: &str| whole.source.place_of(part);
        let (game, rest) = match page(whole.text()) {
            Some((game, fragment)) => (Some(game), fragment),
            None => named(whole.text()),
        };
        let Some(parameters) = parameters(rest) else {
            return Err(Diagnostic::new(Kind::Input, "this link holds no puzzle")
                .label(whole.clone(), "only the game's page")
                .help("on that page, copy the link to the puzzle \"by game ID\""));
        };
        let (mark, description) = rest[parameters.len()..].split_at(1);
        if mark == "#" {
            let program = format!("sgt-{}", game.unwrap_or("GAME"));
            return Err(Diagnostic::new(Kind::Input, "this is a random seed, which holds no puzzle")
                .label(at(&rest[parameters.len()..]), "only the game's own generator can use this")
                .help(format!("open it in the game and copy its game ID, which has `:` in place of `#`; or run `{program} --generate 1 '{rest}'`")));
        }
        Ok(Self { game: game.map(at), parameters: at(parameters), description: at(description) })
    }
}

/// Those that are not empty, and not comments.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("# "))
}

/// Of a URL such as `…/solo.html#3x3:…`, the page's name and what follows the `#`.
fn page(url: &str) -> Option<(&str, &str)> {
    let (address, fragment) = url.split_at(url.find('#').unwrap_or(url.len()));
    let (_, name) = address.strip_suffix(".html")?.rsplit_once('/')?;
    Some((name, fragment.get(1..).unwrap_or(fragment)))
}

/// The game's name, if the text starts with one, and the rest.
fn named(text: &str) -> (Option<&str>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    match rest.strip_prefix(':').filter(|_| text.starts_with(char::is_alphabetic)) {
        Some(after) => (Some(&text[..text.len() - rest.len()]), after),
        None => (None, text),
    }
}

/// The parameters that a text starts with, if `:` or `#` follows them.
fn parameters(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
    let is_whole = text.starts_with(|c: char| c.is_ascii_digit()) && rest.starts_with([':', '#']);
    is_whole.then(|| &text[..text.len() - rest.len()])
}
