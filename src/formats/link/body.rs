//! Reads a link's body as the site does, which lets it stop early.

use crate::board::Size;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::formats::codec::body::{Body, Contents, Field};
use crate::formats::codec::code::read_token;
use crate::formats::codec::sheet::Found;
use crate::value::Value;

pub fn read(body: &Body, text: &Place, size: Size, found: &mut Found) -> Result<Contents> {
    let read = |field: &Field, rest: &mut &str, count, found: &mut Found| {
        read_field(field, rest, count, text, size, found)
    };
    body.read(text, size, found, read, |rest| check_rest(body, rest))
}

fn check_rest(body: &Body, rest: Place) -> Result<()> {
    let rest = rest.source.place_of(rest.text().strip_suffix('/').unwrap_or(rest.text()));
    match &body.refused_rest {
        _ if rest.text().is_empty() => Ok(()),
        Some(_) if rest.text().bytes().all(|digit| digit == b'0') => Ok(()),
        Some(what) => Err(super::refusal(
            format!("the link has {what}, which these rules cannot express"),
            rest,
        )),
        None => Err(Diagnostic::new(Kind::Input, "the link goes on after its board is full")
            .label(rest, "left over")),
    }
}

/// Takes `count` slots off the rest of a body.
fn read_field(
    field: &Field,
    rest: &mut &str,
    count: usize,
    body: &Place,
    size: Size,
    found: &mut Found,
) -> Result<Vec<Value>> {
    let damaged = |rest: &str| {
        Diagnostic::new(Kind::Input, "this part of the link is not a clue")
            .label(body.source.place_of(&rest[..rest.ceil_char_boundary(1)]), "here")
            .help("the link may have been cut short, or changed in copying")
    };
    let (start, mut slots) = (*rest, Vec::with_capacity(count));
    let is_left_out = field.is_optional && (rest.is_empty() || rest.starts_with('/'));
    while !is_left_out && slots.len() < count && !matches!(*rest, "" | "/") {
        read_token(&field.code, rest, &mut slots).ok_or_else(|| damaged(rest))?;
    }
    // A body with no clues is empty, and a last `/` shows that nothing is lost.
    let is_whole = body.text().is_empty() || body.text().ends_with('/');
    let lacking = count.saturating_sub(slots.len());
    if lacking > 0 && !is_left_out && !is_whole && !field.is_trimmed {
        // Where blanks come in runs, a writer may leave out the last few, or a field of nothing else.
        let message = match field.code.has_repeats() {
            true if start.is_empty() => None,
            true if lacking < size.width.into() => {
                Some((Kind::Warning, "the link ends early, and the rest is taken to be blank"))
            }
            _ => Some((Kind::Input, "the link is cut short")),
        };
        if let Some((kind, message)) = message {
            let last = &body.text()[body.text().floor_char_boundary(body.text().len() - 1)..];
            let report = Diagnostic::new(kind, message)
                .label(
                    body.source.place_of(last),
                    format!("it ends here, with {} of {count} places filled", slots.len()),
                )
                .help(
                    "copy the whole link again; or, if the rest really is blank, end it with `/`",
                );
            if kind == Kind::Input {
                return Err(report);
            }
            found.notes.push(report);
        }
    }
    match rest.strip_prefix(&field.end) {
        Some(after) => *rest = after,
        None if rest.is_empty() => {}
        None => return Err(damaged(rest)),
    }
    slots.resize(count, field.missing.clone());
    Ok(slots)
}
