//! Lines that are no data: titles before an instance, and decoration after it.

use rustc_hash::FxHashSet;

use super::fields::{
    Separator, cells, characters, fields, is_divider, is_space, is_void, looks_ruled,
};
use super::format::{Format, Header};
use super::lines::{Text, is_letter};
use super::square;

use crate::formats::Instance;
use crate::formats::lexicon::{BLANKS, Lexicon, integer, shortened};
use crate::value::Alternative;

/// Passes over a title, and gives it.
pub fn skip<'t>(format: &Format, text: &mut Text<'t>) -> Option<&'t str> {
    let (mut title, mut ahead) = (None, *text);
    loop {
        ahead.skip_void(&Lexicon::plain());
        let Some(line) = ahead.current() else { return title };
        let is_underline = title.is_some() && is_divider(line);
        if !is_underline && !is_title(format, ahead) {
            return title;
        }
        title = Some(text.between(title.unwrap_or(line), line));
        ahead.advance();
        *text = ahead;
    }
}

pub fn noted(instance: Instance, text: &Text, title: Option<&str>) -> Instance {
    let Some(title) = title else { return instance };
    let (first, _) = text.source.place_of(title).line_and_column();
    let lines = match title.lines().count() {
        1 => format!("line {first} of {} is", text.source.name),
        count => format!("lines {first} to {} of {} are", first + count - 1, text.source.name),
    };
    let shown = shortened(title.lines().next().unwrap_or_default().trim());
    instance.noted(format!("{lines} taken as a title: {shown}"))
}

pub fn starts_like_one(line: &str) -> bool {
    line.trim_start_matches(|c| is_space(c) || c == '"').starts_with(|c| is_letter(c) || c == '#')
}

/// Whether the next line starts with a word or `#`, and could not be data, even with a slip in it.
pub fn is_title(format: &Format, text: Text) -> bool {
    let Some(line) = text.current().filter(|line| starts_like_one(line)) else { return false };
    let mut lexicon = format.lexicon();
    match (format.grids, format.body()) {
        (1.., _) => !could_be_row(format, text, line, &mut lexicon),
        (0, Some(_)) if format.header > 0 => true,
        (0, _) => {
            let fields = fields(line, &lexicon);
            let fitting = fields.iter().filter(|field| lexicon.fits(field)).count();
            let is_values = lexicon.fits(fields[0])
                || lexicon.mostly_fits(fields[0])
                || 2 * fitting > fields.len();
            let is_slip = fields.len() == format.header && !fields.iter().any(|it| is_word(it));
            !format.givens.is_empty() && (line.starts_with("# ") || !(is_values || is_slip))
        }
    }
}

fn could_be_row(format: &Format, text: Text, line: &str, lexicon: &mut Lexicon) -> bool {
    if !square::runs(format, line).is_empty() {
        return true;
    }
    let (fields, own) = (fields(line, lexicon), cells(line, lexicon));
    let filled: Vec<_> = own.iter().copied().filter(|cell| !cell.is_empty()).collect();
    let misfits = filled.iter().filter(|cell| !lexicon.fits(cell)).count();
    let (fitting, is_text) = (filled.len() - misfits, lexicon.has(&Alternative::Text));
    let has_word = fields
        .iter()
        .any(|it| is_word(it) && (is_text || !lexicon.mostly_fits(it) && !lexicon.fits(it)));
    if misfits == 0 && !(is_text && (has_word || line.starts_with('#'))) {
        return true;
    }
    let is_as_wide = |other: &str| cells(other, lexicon).len() == own.len();
    let is_slip =
        !has_word || fitting >= misfits || fields.iter().any(|it| BLANKS[..3].contains(it));
    if is_slip && text.above(text.next).is_some_and(is_as_wide) {
        return true;
    }
    let mut below = text.at(text.next + 1);
    below.skip_while(looks_ruled);
    let Some(next) = below.current().or_else(|| text.peek(text.next.checked_sub(1)?)) else {
        return is_slip && fitting > 0;
    };
    if format.header(below) != Header::Absent && format.header > 0
        || square::is_instance(format, next)
    {
        return false;
    }
    if is_text && !is_as_wide(next) {
        return !is_foreign(if fields.len() == 1 { &fields } else { &filled }, below, lexicon);
    }
    // A spreadsheet pads its title to the width of the grid, which makes `none,,,` look like one.
    let makes_square = Separator::of(line, lexicon) != Separator::Spaces
        && !is_void(next, lexicon)
        && below.ahead().take(own.len()).take_while(|row| is_as_wide(row)).count() + 1 == own.len();
    match cells(next, lexicon).len().abs_diff(own.len()) {
        0 => (is_slip && !(is_text && own.contains(&"") && !lexicon.admits_blank)) || makes_square,
        1 => fitting > misfits,
        _ => false,
    }
}

/// Whether a token has three different letters. `NaN`, `n/a` and `xxo` are more likely slips than words.
fn is_word(token: &str) -> bool {
    token.chars().filter(|&c| is_letter(c)).take(64).collect::<FxHashSet<_>>().len() > 2
}

/// Whether some labels all differ, and occur in no row below. Any token is `text`, so only that shows a heading.
pub fn is_foreign(labels: &[&str], below: Text, lexicon: &Lexicon) -> bool {
    let set: FxHashSet<_> = labels.iter().copied().collect();
    let mut cells = below.ahead().take(labels.len() + 2).flat_map(|row| cells(row, lexicon));
    set.len() == labels.len() && !cells.any(|cell| set.contains(cell))
}

/// The number of puzzles, if the next line holds only that.
pub fn count(format: &Format, text: Text) -> Option<usize> {
    let line = text.current()?.trim_end_matches([',', ';', '\t']);
    let count =
        integer(line).filter(|_| line.len() < 8 && format.header != 1 && format.grids > 0)?;
    let is_unlike = text.line(text.next + 1)?.len() > line.len() + 2
        || format.header_at(&text, text.next + 1) == Header::Present;
    usize::try_from(count).ok().filter(|&count| count > 0 && is_unlike)
}

/// Whether a line is void, or a ruling that cannot be one more row after `above`.
pub fn is_decoration(format: &Format, line: &str, above: Option<&str>) -> bool {
    let is_values = || {
        let mut lexicon = format.lexicon();
        above.is_none_or(|above| cells(above, &lexicon).len() == cells(line, &lexicon).len())
            && characters(line.trim()).all(|it| lexicon.fits(it))
    };
    is_void(line, &Lexicon::plain()) || (looks_ruled(line) && !is_values())
}
