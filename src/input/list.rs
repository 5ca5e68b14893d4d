//! Single values, lists and `line(T)`s. The first two are a stream of tokens that may run over several lines.

use super::entries::{Entries, Reach, counted};
use super::lexicon::{Lexicon, Misfit, integer};
use super::lines::{Separator, Text, characters, is_space, is_void, looks_ruled, trim};
use crate::diagnostic::{Diagnostic, Kind, Result, Span};
use crate::model::Value;
use crate::model::limits::MAX_ENTRIES;

pub fn read_single(entries: &mut Entries, text: &mut Text) -> Result<()> {
    let mut fields = Vec::new();
    while fields.is_empty() {
        let Some(line) = text.current() else { return Err(ends_before(entries, text)) };
        let first_word =
            text.slice(line).split(is_space).find(|word| !word.is_empty()).unwrap_or_default();
        // Commas further on may belong to the next given's tokens.
        let separator = match Separator::of(text.slice(line), &entries.lexicon) {
            Separator::Mark(b',')
                if entries.lexicon.fits(first_word)
                    && !first_word.contains(',')
                    && !text.slice(line).contains(" ,") =>
            {
                Separator::Spaces
            }
            separator => separator,
        };
        split(text, line, separator, &entries.lexicon, 1, &mut fields);
        if fields.is_empty() {
            text.advance();
        }
    }
    entries.push_field(text.source, fields[0])?;
    leave(text, fields.get(1).copied());
    Ok(())
}

pub fn read(
    entries: &mut Entries,
    text: &mut Text,
    count: Option<usize>,
    reach: Reach,
) -> Result<()> {
    entries.reserve(text);
    let wanted = count.unwrap_or(usize::MAX);
    let mut fields = Vec::new();
    // The first line that gave any values, and how many.
    let mut first: Option<(Span, usize)> = None;
    while entries.values.len() < wanted {
        let Some(line) = text.current() else { break };
        if count.is_none() && reach == Reach::Part && first.is_some() {
            break;
        }
        let before = entries.values.len();
        let separator = match Separator::of(text.slice(line), &entries.lexicon) {
            Separator::Spaces
                if entries.lexicon.admits_blank && is_lone_field(text.slice(line), wanted) =>
            {
                Separator::Mark(b'\t')
            }
            separator => separator,
        };
        split(text, line, separator, &entries.lexicon, wanted - before, &mut fields);
        let mut unread = fields.iter().copied();
        let mut outcome = Ok(());
        while entries.values.len() < wanted
            && outcome.is_ok()
            && let Some(field) = unread.next()
        {
            outcome = push_token(entries, text, field, wanted);
        }
        let unread = unread.next();
        if outcome.is_err() && is_ruling(text.slice(line), &mut entries.lexicon) {
            entries.truncate(before);
            text.advance();
            continue;
        }
        // Values that are short of one line and spill into the next were most likely meant as two lists.
        let is_spilt = unread.is_some() || (outcome.is_err() && entries.values.len() == before);
        if let Some((line, found)) =
            first.filter(|&(_, found)| is_spilt && found == before && count.is_some())
        {
            let message = format!(
                "`{}` needs {}, but this line has {found}",
                entries.name,
                counted(wanted, "value")
            );
            return Err(entries.with_count(text.error(line, message, counted(found, "value")), 0));
        }
        outcome?;
        if let (Some(extra), Some(_)) = (unread, first) {
            let message = format!(
                "`{}` needs {}, and this is one more",
                entries.name,
                counted(wanted, "value")
            );
            return Err(entries.with_count(text.error(extra, message, "left over"), 0));
        }
        if entries.values.len() > MAX_ENTRIES {
            return Err(too_many(entries, text, line));
        }
        first = first.or((before < entries.values.len()).then_some((line, entries.values.len())));
        leave(text, unread);
    }
    check_count(entries, text, count, "value")
}

/// Reads `line(T)`s, one to a line.
pub fn read_lines(
    entries: &mut Entries,
    text: &mut Text,
    count: Option<usize>,
    reach: Reach,
) -> Result<()> {
    let mut fields = Vec::new();
    while Some(entries.values.len()) != count {
        text.skip_void(&entries.lexicon);
        let Some(line) = text.current() else { break };
        let is_apart =
            text.line(text.next).is_some_and(|line| line.follows_gap) && !entries.values.is_empty();
        if count.is_none() && reach == Reach::Part && is_apart {
            break;
        }
        split(
            text,
            line,
            Separator::of(text.slice(line), &entries.lexicon),
            &entries.lexicon,
            0,
            &mut fields,
        );
        let mut values = Vec::with_capacity(fields.len());
        if !matches!(fields[..], [only] if matches!(text.slice(only), "0" | "-" | "−" | "–")) {
            for &field in &fields {
                read_line_token(entries, text, field, &mut values)?;
            }
        }
        entries.push(Value::list(values), trim(&text.source.text, line, is_space));
        if entries.values.len() > MAX_ENTRIES {
            return Err(too_many(entries, text, line));
        }
        text.advance();
    }
    check_count(entries, text, count, "line")
        .map_err(|error| error.help("a line with no values is written `0` or `-`"))
}

fn read_line_token(
    entries: &mut Entries,
    text: &Text,
    field: Span,
    values: &mut Vec<Value>,
) -> Result<()> {
    let token = text.slice(field);
    match entries.lexicon.read_field(token) {
        Ok(value) => values.push(value),
        // A line may have any length, so nothing would show that a number out of range had been split.
        Err(misfit) if integer(token).is_some() => {
            return Err(entries.misfit(text.source.at(field), misfit));
        }
        Err(misfit) => {
            let split = characters(&text.source.text, field)
                .map(|character| entries.lexicon.read(text.slice(character)).ok());
            let split: Option<Vec<_>> = split.collect();
            values.extend(split.ok_or_else(|| entries.misfit(text.source.at(field), misfit))?);
        }
    }
    Ok(())
}

/// Adds a token's value or, if it is not itself a value, those of its characters.
fn push_token(entries: &mut Entries, text: &Text, field: Span, wanted: usize) -> Result<()> {
    let (token, before) = (text.slice(field), entries.values.len());
    let misfit = match entries.lexicon.read(token) {
        Ok(value) => {
            entries.push(value, field);
            return Ok(());
        }
        Err(misfit @ Misfit::Ambiguous(..)) => {
            return Err(entries.misfit(text.source.at(field), misfit));
        }
        Err(misfit) => misfit,
    };
    let is_long = token.len() > 3;
    let mut stray = None;
    let plain = if token.is_ascii() {
        entries.push_bytes(&token[..token.len().min(MAX_ENTRIES)], field.start)
    } else {
        0
    };
    let rest = Span { start: field.start + plain as u32, ..field };
    for character in characters(&text.source.text, rest).take(MAX_ENTRIES + 1 - plain) {
        match entries.lexicon.read(text.slice(character)) {
            Ok(value) => entries.push(value, character),
            Err(misfit) => {
                stray = Some((character, misfit));
                break;
            }
        }
    }
    let found = entries.values.len() - before;
    match stray {
        None if found > 0 && entries.values.len() <= wanted => Ok(()),
        None if is_long => {
            let message = format!(
                "`{}` needs {}, but there are {}",
                entries.name,
                counted(wanted, "value"),
                before + found
            );
            Err(entries.with_count(text.error(field, message, counted(found, "character")), 0))
        }
        Some((character, misfit)) if is_long && is_mostly_values(token, &mut entries.lexicon) => {
            Err(entries.misfit(text.source.at(character), misfit))
        }
        _ => {
            entries.truncate(before);
            entries
                .push_field(text.source, field)
                .map_err(|_| entries.misfit(text.source.at(field), misfit))
        }
    }
}

fn is_mostly_values(token: &str, lexicon: &mut Lexicon) -> bool {
    let fitting =
        token.matches(|_| true).take(64).filter(|character| lexicon.fits(character)).count();
    integer(token).is_none() && 3 * fitting > 2 * token.chars().take(64).count()
}

/// Whether a line looks ruled and cannot be values.
fn is_ruling(line: &str, lexicon: &mut Lexicon) -> bool {
    looks_ruled(line)
        && line.len() > 3
        && !line.matches(|c| !is_space(c)).any(|character| lexicon.fits(character))
}

/// Whether a line is `count` tab-separated fields, of which only one is filled.
fn is_lone_field(line: &str, count: usize) -> bool {
    line.contains('\t') && line.split('\t').count() >= count && !line.trim().contains(' ')
}

/// The fields of a line. Empty ones are padding, unless they can be blanks among the next `wanted` values.
fn split(
    text: &Text,
    line: Span,
    separator: Separator,
    lexicon: &Lexicon,
    wanted: usize,
    fields: &mut Vec<Span>,
) {
    let separator = match separator {
        Separator::Mark(b'\t') if !lexicon.admits_blank && lexicon.ty.holds_only_integers() => {
            Separator::Spaces
        }
        separator => separator,
    };
    separator.split(&text.source.text, line, lexicon, fields);
    let is_empty = |field: &Span| field.start == field.end;
    if !lexicon.admits_blank || (is_void(text.slice(line), lexicon) && fields.len() < wanted) {
        fields.retain(|field| !is_empty(field));
    }
    while fields.len() > wanted && fields.last().is_some_and(is_empty) {
        fields.pop();
    }
}

/// Moves on to a field of the current line, or else to the next line.
fn leave(text: &mut Text, unread: Option<Span>) {
    match (unread, text.current()) {
        (Some(field), Some(line)) => {
            let is_quoted = text.source.text[..field.start as usize].ends_with('"');
            text.rest = Some(Span { start: field.start - u32::from(is_quoted), end: line.end });
        }
        _ => text.advance(),
    }
}

fn check_count(entries: &Entries, text: &Text, count: Option<usize>, noun: &str) -> Result<()> {
    match (count, entries.values.len()) {
        (Some(1..), 0) => Err(ends_before(entries, text)),
        (Some(count), found) if found < count => {
            let message = format!(
                "`{}` needs {}, but the input ends after {found}",
                entries.name,
                counted(count, noun)
            );
            Err(entries.with_count(text.error(text.end(), message, "ends here"), 0))
        }
        _ => Ok(()),
    }
}

pub fn ends_before(entries: &Entries, text: &Text) -> Diagnostic {
    text.error(
        text.end(),
        format!("the input ends before `{}`", entries.name),
        format!("expected `{}`", entries.name),
    )
}

fn too_many(entries: &Entries, text: &Text, line: Span) -> Diagnostic {
    Diagnostic::new(
        Kind::Limit,
        format!("`{}` passes the limit of {MAX_ENTRIES} entries", entries.name),
    )
    .label(text.source.at(line), "here")
}
