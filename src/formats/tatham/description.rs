//! Reads what follows the `:` of a game ID. Unlike a link's body, it must fill each field exactly.

use super::parameters::Stated;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::formats::codec::body::{Body, Contents, Field, Overhang};
use crate::formats::codec::code::read_token;
use crate::formats::codec::sheet::Found;
use crate::value::Value;

const DAMAGED: &str = "the ID may be another game's, or have changed in copying";

pub fn read(body: &Body, text: &Place, stated: &Stated, found: &mut Found) -> Result<Contents> {
    let check_rest = |rest: Place| match rest.text() {
        "" => Ok(()),
        _ => Err(fault("the game ID goes on after its board is full", rest, "left over")),
    };
    let read =
        |field: &Field, rest: &mut &str, count, _: &mut Found| read_field(field, rest, count, text);
    body.under(&stated.letters).read(text, stated.size, found, read, check_rest)
}

/// Takes `count` slots off the rest of a description.
fn read_field(field: &Field, rest: &mut &str, count: usize, text: &Place) -> Result<Vec<Value>> {
    let at = |part: &str| text.source.place_of(part);
    let unexpected = |rest: &str, wanted: String| match rest.ceil_char_boundary(1) {
        0 => {
            // The `:` stands before an empty description.
            let (all, end) = (&text.source.text, text.span.end as usize);
            let last = at(&all[all.floor_char_boundary(end - 1)..end]);
            fault("the game ID is cut short", last, &format!("it ends here, {wanted}"))
                .help("copy the whole ID again")
        }
        end => fault(
            "this part of the game ID is not a clue",
            at(&rest[..end]),
            &format!("here, {wanted}"),
        ),
    };
    if field.is_optional && rest.is_empty() {
        return Ok(vec![field.missing.clone(); count]);
    }
    let has_dummy = matches!(field.overhang, Overhang::Dummy(_));
    let (mut slots, mut token) = (Vec::with_capacity(count), *rest);
    while slots.len() < count + usize::from(has_dummy) {
        if field.is_trimmed && rest.is_empty() {
            break;
        }
        let filled = slots.len();
        token = rest;
        if read_token(&field.code, rest, &mut slots).is_none() {
            return Err(unexpected(rest, format!("with {filled} of {count} places filled")));
        }
    }
    let ends_in_mark = slots.len() == count + 1 && !slots[count].is_blank();
    if slots.len() > count && !(ends_in_mark && field.overhang != Overhang::None) {
        let message = format!("this part of the game ID has more than {count} places");
        return Err(fault(&message, at(&token[..token.len() - rest.len()]), "this goes too far"));
    }
    let after = rest.strip_prefix(&field.end);
    *rest = after.ok_or_else(|| unexpected(rest, format!("where `{}` should come", field.end)))?;
    slots.resize(count, field.missing.clone());
    Ok(slots)
}

fn fault(message: &str, place: Place, label: &str) -> Diagnostic {
    Diagnostic::new(Kind::Input, message).label(place, label).help(DAMAGED)
}
