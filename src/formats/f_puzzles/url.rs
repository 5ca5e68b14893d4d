//! The links of f-puzzles and SudokuPad, and those of other sites that setters paste in their place.

use percent_encoding::percent_decode_str;

use super::packing::{self, Fault, MOST_UNPACKED};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};
use crate::formats::{json, several};

/// How a payload starts whose JSON starts with `{"`.
const OPENING: &str = "N4Ig";
const HOSTS: [&str; 5] =
    ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com", "tinyurl.com", "sudokupad:"];
/// What SudokuPad puts before a payload of f-puzzles, and before one of its own.
const READABLE: [&str; 2] = ["fpuzzles", "fpuz"];
const DRAWN: [&str; 3] = ["scl", "ctc", "scf"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    FPuzzles,
    SudokuPad,
}

/// What a link leads to.
enum Target<'t> {
    Payload(&'t str),
    Drawing,
    Server,
}

impl Site {
    pub fn link(self, json: &str) -> String {
        let payload = packing::pack(json);
        match self {
            Site::FPuzzles => format!("https://f-puzzles.com/?load={payload}"),
            Site::SudokuPad => {
                let escaped = payload.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
                format!("https://sudokupad.app/fpuzzles{escaped}")
            }
        }
    }
}

pub fn is_one(text: &str) -> bool {
    let text = text.trim_start();
    if text.starts_with('{') {
        return has_grid_of_objects(text) && text.contains("\"size\"");
    }
    let Some(line) = text.lines().next() else { return false };
    // Above other lines, an address without a puzzle is a title that says where they came from.
    target(line)
        .is_some_and(|it| matches!(it, Target::Payload(_)) || text.trim_end() == line.trim_end())
}

/// No given of ours is such a grid, so this tells the format from our own JSON.
fn has_grid_of_objects(text: &str) -> bool {
    text.split("\"grid\"")
        .skip(1)
        .any(|rest| rest.chars().filter(|it| !it.is_whitespace()).take(4).eq(":[[{".chars()))
}

/// The JSON object that a text is, or that it has packed.
pub fn object(place: &Place) -> Result<Place> {
    let text = place.text().trim();
    if text.starts_with('{') {
        return json::parse(place);
    }
    if let Some(another) = text.lines().skip(1).find(|line| is_one(line)) {
        return Err(several(place.source.place_of(another)));
    }
    // Mail and chat programs break long links over lines.
    let joined: String = text.lines().map(str::trim).collect();
    let error = |message: &str| {
        let start = &text[..text.floor_char_boundary(text.len().min(40))];
        Diagnostic::new(Kind::Input, message).label(place.source.place_of(start), "this link")
    };
    let payload = match target(&joined) {
        Some(Target::Payload(payload)) => payload,
        Some(Target::Drawing) => {
            return Err(error("this link holds only a drawing of the puzzle, and not its rules").help(
                "ask the setter for the f-puzzles link, or type the grid and its marks: `puz doc variant-sudoku` lists them",
            ));
        }
        _ => {
            return Err(error("this link holds no puzzle, and puz does not use the network to fetch one").help(
                "open it in a browser, and copy the long link, which has `?load=` or `fpuzzles` in it; or ask the setter for that",
            ));
        }
    };
    let (payload, settings) =
        payload.split_at(payload.find(['&', '?', '#']).unwrap_or(payload.len()));
    if let Some(line) = text.lines().skip(1).find(|line| line.trim().contains(' ')).or_else(|| {
        text.lines()
            .next_back()
            .filter(|last| last.trim().len() < settings.len() && !last.contains(['&', '=']))
    }) {
        let error = Diagnostic::new(Kind::Input, "the input goes on after its link");
        let help = "to add marks, first write the puzzle out with `puz convert LINK --to plain`";
        return Err(error.label(place.source.place_of(line), "left over").help(help));
    }
    let payload =
        percent_decode_str(payload).decode_utf8_lossy().replace(' ', "+").replace('-', "/");
    let copy_again = "copy all of it again; some sites cut a long link, or turn its `//` into `/`";
    let unpacked = packing::unpack(payload.trim_end_matches('=')).map_err(|fault| match fault {
        Fault::Stray(at) => {
            let length = payload[at..].chars().next().map_or(0, char::len_utf8);
            let stray = Source::new("link", payload.clone()).at(Span::new(at, at + length));
            let error =
                Diagnostic::new(Kind::Input, "this link has a character that cannot be in it");
            error.label(stray, "here").help(copy_again)
        }
        Fault::CutShort => error("this link is cut short or damaged").help(copy_again),
        Fault::Damaged => error("this link is damaged").help(copy_again),
        Fault::TooLarge => {
            let mut error = error(&format!(
                "this link unpacks to more than the limit of {MOST_UNPACKED} characters"
            ));
            error.kind = Kind::Limit;
            error
        }
    })?;
    let object = json::parse(&Source::new("the link, unpacked", unpacked).whole()).ok();
    let object = object.filter(|object| object.text().starts_with('{'));
    object.ok_or_else(|| error("this link is damaged").help(copy_again))
}

fn target(link: &str) -> Option<Target<'_>> {
    let link = link.trim().trim_start_matches('<').trim_end_matches('>');
    let prefix = READABLE.iter().chain(&DRAWN).find_map(|prefix| link.strip_prefix(prefix));
    if prefix.unwrap_or(link).starts_with(OPENING) {
        return Some(by_prefix(link).unwrap_or(Target::Payload(link)));
    }
    let address =
        ["https://", "http://"].iter().find_map(|it| link.strip_prefix(it)).unwrap_or(link);
    let (host, path) = address.split_at(address.find(['/', '?'])?);
    let host = host.to_ascii_lowercase();
    if host.ends_with(".github.io") && path.starts_with("/penpa") {
        return Some(Target::Drawing);
    }
    HOSTS
        .iter()
        .find(|own| host.strip_suffix(*own).is_some_and(|it| it.is_empty() || it.ends_with('.')))?;
    let after = |key: &str| path.split_once(key).map(|it| it.1);
    if let Some(payload) = after("?load=").or_else(|| after("&load=")) {
        return Some(Target::Payload(payload));
    }
    let id = after("puzzleid=").unwrap_or(path).trim_start_matches('/');
    let id = ["sudoku/", "puzzle/"].iter().find_map(|it| id.strip_prefix(it)).unwrap_or(id);
    Some(by_prefix(id).unwrap_or(Target::Server))
}

fn by_prefix(id: &str) -> Option<Target<'_>> {
    /// A name on the server may start with the same letters, but is shorter than this.
    const LONGEST_NAME: usize = 40;
    let is_packed = |rest: &&str| rest.starts_with(OPENING) || rest.len() > LONGEST_NAME;
    let after =
        |prefixes: &[&str]| prefixes.iter().find_map(|it| id.strip_prefix(it)).filter(is_packed);
    after(&READABLE).map(Target::Payload).or_else(|| after(&DRAWN).map(|_| Target::Drawing))
}
