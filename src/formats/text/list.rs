//! Single values, lists and `line(T)`s. The first two are a stream of tokens that may run over several lines.

use super::fields::{Separator, characters, is_space, is_void, looks_ruled};
use super::lines::Text;
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::entries::{Entries, Reach, counted};
use crate::formats::lexicon::{Lexicon, Misfit, integer};
use crate::formats::span;
use crate::value::limits::MAX_ENTRIES;
use crate::value::{Aspect, Value};

pub fn read_single(entries: &mut Entries, text: &mut Text) -> Result<()> {
    loop {
        let line = text.current().ok_or_else(|| entries.too_few(text, 0, 1, "value"))?;
        let word = line.split(is_space).find(|word| !word.is_empty()).unwrap_or_default();
        let mut separator = Separator::of(line, &entries.lexicon);
        // Commas further on may belong to the next given's tokens.
        let is_apart = !word.contains(',') && !line.contains(" ,");
        if separator == Separator::Mark(',') && is_apart && entries.lexicon.fits(word) {
            separator = Separator::Spaces;
        }
        let fields = split(line, separator, &entries.lexicon, 1);
        if let Some(field) = fields.first() {
            entries.push_field(text.source, field)?;
            leave(text, line, fields.get(1));
            return Ok(());
        }
        text.advance();
    }
}

pub fn read(entries: &mut Entries, text: &mut Text, reach: Reach) -> Result<()> {
    entries.reserve(text);
    let (count, wanted) = (entries.count(), entries.count().unwrap_or(usize::MAX));
    // The first line that gave any values, and how many.
    let mut first: Option<(&str, usize)> = None;
    while entries.values.len() < wanted
        && !(count.is_none() && reach == Reach::Part && first.is_some())
        && let Some(line) = text.current()
    {
        let before = entries.values.len();
        let is_lone_field = line.split('\t').count() >= wanted.max(2) && !line.trim().contains(' ');
        let separator = match is_lone_field && entries.lexicon.admits_blank {
            true => Separator::Mark('\t'),
            false => Separator::of(line, &entries.lexicon),
        };
        let fields = split(line, separator, &entries.lexicon, wanted - before);
        let (mut unread, mut outcome) = (fields.iter(), Ok(()));
        while entries.values.len() < wanted
            && outcome.is_ok()
            && let Some(field) = unread.next()
        {
            outcome = push_token(entries, text, field, wanted);
        }
        if outcome.is_err() && looks_ruled(line) && entries.lexicon.fitting(line) == 0 {
            text.advance();
            continue;
        }
        let unread = unread.next();
        let is_spilt = unread.is_some() || (outcome.is_err() && entries.values.len() == before);
        match (first, unread) {
            // Values that are short of one line and spill into the next were most likely meant as two lists.
            (Some((line, found)), _) if is_spilt && found == before && count.is_some() => {
                let problem = format!("but this line has {found}");
                return Err(miscount(entries, text, line, &problem, &counted(found, "value")));
            }
            (Some(_), Some(extra)) if outcome.is_ok() => {
                return Err(miscount(entries, text, extra, "and this is one more", "left over"));
            }
            _ => outcome?,
        }
        entries.check_limit(text, line)?;
        first = first.or((before < entries.values.len()).then_some((line, entries.values.len())));
        leave(text, line, unread);
    }
    entries.check_count(text, "value")
}

/// Reads `line(T)`s, one to a line.
pub fn read_lines(entries: &mut Entries, text: &mut Text, reach: Reach) -> Result<()> {
    let (ends_at_gap, start) = (entries.count().is_none() && reach == Reach::Part, text.next);
    while Some(entries.values.len()) != entries.count() {
        text.skip_void(&entries.lexicon);
        let is_apart = ends_at_gap
            && text.follows_gap(text.next)
            && (!entries.values.is_empty()
                || text.next > start && entries.lexicon.ty.has(&Aspect::Span));
        let Some(line) = text.current().filter(|_| !is_apart) else { break };
        push_line(entries, text, line)?;
        text.advance();
    }
    let outcome = entries.check_count(text, "line");
    outcome.map_err(|error| error.help("a line with no values is written `0` or `-`"))
}

pub fn push_line(entries: &mut Entries, text: &Text, line: &str) -> Result<()> {
    if let Some(pattern) = span::pattern(&entries.lexicon.ty) {
        let place = text.source.place_of(line.trim());
        match place.text() {
            "-" if entries.count().is_none() => {}
            "-" => entries.push(Value::Blank, place.span),
            _ => entries.push(span::read_line(entries, pattern, &place)?, place.span),
        }
        return entries.check_limit(text, line);
    }
    let mut fields = split(line, Separator::of(line, &entries.lexicon), &entries.lexicon, 0);
    if matches!(fields[..], ["0" | "-" | "−" | "–"]) {
        fields.clear();
    }
    let mut values = Vec::with_capacity(fields.len());
    for field in fields {
        match entries.lexicon.read_field(field) {
            Ok(value) => values.push(value),
            // A line may have any length, so nothing would show that a number out of range had been split.
            Err(_)
                if integer(field).is_none()
                    && characters(field).all(|it| entries.lexicon.fits(it)) =>
            {
                values.extend(characters(field).filter_map(|it| entries.lexicon.read(it).ok()))
            }
            Err(misfit) => return Err(entries.misfit(text.source.place_of(field), misfit)),
        }
    }
    entries.push(Value::list(values), text.source.span_of(line.trim()));
    entries.check_limit(text, line)
}

/// Adds a token's value or, if it is not itself a value, those of its characters.
fn push_token(entries: &mut Entries, text: &Text, token: &str, wanted: usize) -> Result<()> {
    if !matches!(entries.lexicon.read(token), Err(Misfit::Unknown)) || token.is_empty() {
        return entries.push_field(text.source, token);
    }
    let before = entries.values.len();
    let head = if token.is_ascii() { &token[..token.len().min(MAX_ENTRIES)] } else { &token[..0] };
    let plain = entries.push_bytes(head, text.source.span_of(token).start);
    let mut rest = characters(&token[plain..]).take(MAX_ENTRIES + 1 - plain);
    let outcome = rest.try_for_each(|character| entries.push_field(text.source, character));
    let (total, is_long) = (entries.values.len(), token.len() > 3);
    match outcome {
        Ok(()) if total <= wanted => Ok(()),
        Ok(()) if is_long => {
            let (problem, label) =
                (format!("but there are {total}"), counted(total - before, "character"));
            Err(miscount(entries, text, token, &problem, &label))
        }
        Err(stray) if is_long && integer(token).is_none() && entries.lexicon.mostly_fits(token) => {
            Err(stray)
        }
        _ => {
            entries.truncate(before);
            entries.push_field(text.source, token)
        }
    }
}

/// The fields of a line. Empty ones are padding, unless they can be blanks among the next `wanted` values.
fn split<'t>(
    line: &'t str,
    separator: Separator,
    lexicon: &Lexicon,
    wanted: usize,
) -> Vec<&'t str> {
    let is_aligned = separator == Separator::Mark('\t') && lexicon.ty.holds_only_integers();
    let mut fields = if is_aligned { Separator::Spaces } else { separator }.split(line, lexicon);
    if !lexicon.admits_blank || (is_void(line, lexicon) && fields.len() < wanted) {
        fields.retain(|field| !field.is_empty());
    }
    while fields.len() > wanted && fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// Moves on to a field of the current line, or else to the next line.
fn leave<'t>(text: &mut Text<'t>, line: &'t str, unread: Option<&&str>) {
    let Some(field) = unread else { return text.advance() };
    let before = text.between(line, &field[..0]);
    text.rest = Some(&line[before.strip_suffix('"').unwrap_or(before).len()..]);
}

fn miscount(entries: &Entries, text: &Text, part: &str, problem: &str, label: &str) -> Diagnostic {
    let wanted = counted(entries.count().unwrap_or_default(), "value");
    let message = format!("`{}` needs {wanted}, {problem}", entries.name);
    entries.with_count(text.error(part, message, label), 0)
}
