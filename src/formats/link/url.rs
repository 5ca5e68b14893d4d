//! The parts of a link: `site?genre/[v:text/][flags/]width/height/body`.

use crate::board::Size;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};

/// The most rows or columns. A link with no clues is short however large its board.
pub const MAX_SIDE: usize = 1000;

pub struct Url {
    pub genre: Place,
    pub variant: Option<Place>,
    flags: Option<Place>,
    pub width: usize,
    pub height: usize,
    /// With its last `/`, which may be padding.
    pub body: Place,
}

/// Whether a text starts as a link does, with or without its `https://`.
pub fn is_link(text: &str) -> bool {
    let text = text.trim_start();
    if !text.starts_with(char::is_alphabetic) {
        return false;
    }
    let head =
        text[..text.floor_char_boundary(100)].split(char::is_whitespace).next().unwrap_or_default();
    // An address with no query, above other lines, is a title that says where they came from.
    let is_address = head.starts_with("https://") || head.starts_with("http://");
    (is_address && (head.contains('?') || !text.trim_end().contains('\n')))
        || head.contains("/p?")
        || head.contains("/p.html?")
}

impl Url {
    pub fn parse(place: &Place) -> Result<Self> {
        // Mail and chat programs break long links over lines.
        let source = Source::new("link", place.text().lines().map(str::trim).collect::<String>());
        let error = |span: Span, message: &str| {
            Diagnostic::new(Kind::Input, message).label(source.at(span), "here")
        };
        let shape = "a link looks like https://puzz.link/p?genre/width/height/clues";
        let text = &source.text;
        let mut at = 1 + text
            .find('?')
            .ok_or_else(|| error(source.whole().span, "this link holds no puzzle").help(shape))?;
        let head = text[at..].split('/').next().unwrap_or_default();
        at += head.rfind('&').map_or(0, |last| last + 1);
        // Sites that pass a link on add `&name=value`, `#fragment` or `=`. No body holds those.
        let named = at + text[at..].find('/').unwrap_or(0);
        let has_variant = text[named..].starts_with("/v:");
        let named = named
            + text[named..].match_indices('/').nth(has_variant.into()).map_or(0, |found| found.0);
        let end = text[named..].find(['&', '#']).map_or(text.len(), |length| named + length);
        let text = text[..end].trim_end_matches('=');
        let mut segment = || {
            let start = at.min(text.len());
            let end = text[start..].find('/').map_or(text.len(), |length| start + length);
            at = end + 1;
            source.at(Span::new(start, end))
        };
        let mut genre = segment();
        if genre.text().starts_with("pzprv3") || genre.text().starts_with("problem=") {
            return Err(error(genre.span, "this link holds a saved file, which cannot be read")
                .help("open it, and export it as a puzz.link URL"));
        }
        if genre.text().ends_with("_edit") || genre.text().ends_with("_play") {
            genre.span.end -= "_edit".len() as u32;
        }
        let mut next = segment();
        let variant =
            next.text().starts_with("v:").then(|| std::mem::replace(&mut next, segment()));
        let flags = next
            .text()
            .starts_with(char::is_alphabetic)
            .then(|| std::mem::replace(&mut next, segment()));
        let side = |place: Place| match place.text().parse() {
            Ok(side @ 1..=MAX_SIDE) => Ok(side),
            Ok(1..) => Err(too_large().label(place, "too large")),
            _ => {
                Err(error(place.span, "expected the board's width and then its height").help(shape))
            }
        };
        let (width, height) = (side(next)?, side(segment())?);
        let body = source.at(Span::new(at.min(text.len()), text.len()));
        Ok(Self { genre, variant, flags, width, height, body })
    }

    /// The text after `v:`, if the link has that mark.
    pub fn variant_name(&self) -> Option<&str> {
        self.variant.as_ref()?.text().strip_prefix("v:")
    }

    pub fn letters(&self) -> &str {
        self.flags.as_ref().map_or("", Place::text)
    }

    /// Each flag's letter, and its place.
    pub fn flags(&self) -> impl Iterator<Item = (char, Place)> {
        self.flags.iter().flat_map(|flags| {
            flags.text().char_indices().map(|(at, letter)| {
                let start = flags.span.start as usize + at;
                (letter, flags.source.at(Span::new(start, start + letter.len_utf8())))
            })
        })
    }
}

pub fn too_large() -> Diagnostic {
    Diagnostic::new(Kind::Limit, format!("a link's board is limited to {MAX_SIDE} a side"))
}

pub fn write(genre: &str, variant: Option<&str>, flags: &str, size: Size, body: &str) -> String {
    let (height, width) = (size.height, size.width);
    let variant = variant.map(|name| format!("v:{name}/")).unwrap_or_default();
    let flags = if flags.is_empty() { String::new() } else { format!("{flags}/") };
    // Programs that pick links out of text leave a last punctuation mark behind.
    let padding = if body.ends_with(|last: char| !last.is_ascii_alphanumeric()) { "/" } else { "" };
    format!("https://puzz.link/p?{genre}/{variant}{flags}{width}/{height}/{body}{padding}")
}
