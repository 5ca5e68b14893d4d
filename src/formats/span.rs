//! Marks that span cells. In text each is a line: its cells, then `=` and its data if it has any.

use std::sync::Arc;

use serde_json::Value as Json;

use super::entries::Entries;
use super::gather::{Gathering, Origin};
use super::json;
use super::lexicon::{Lexicon, cell, shortened};
use super::text::fields::is_space;
use crate::board::Cell;
use crate::compile::Layout;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Span};
use crate::value::{Alternative, Aspect, Pattern, PatternPart, Record, Type, Value};

/// The pattern of a type's marks, if it is a `span`.
pub fn pattern(ty: &Type) -> Option<&Arc<Pattern>> {
    ty.alternatives.iter().find_map(|alternative| match alternative {
        Alternative::Pattern(pattern) if ty.has(&Aspect::Span) => Some(pattern),
        _ => None,
    })
}

pub fn read_line(entries: &Entries, pattern: &Arc<Pattern>, line: &Place) -> Result<Value> {
    let (cells, data) = line.text().split_once('=').unwrap_or((line.text(), &line.text()[..0]));
    let one = |token| read_cell(entries, pattern, token, || line.source.place_of(token));
    let cells = cells.split(is_separator).filter(|it| !it.is_empty()).map(one);
    let mut fields = vec![Value::list(cells.collect::<Result<Vec<_>>>()?)];
    let misfit = |token: &str| {
        let place = line.source.place_of(token);
        error(entries, pattern, &place, format!("`{}` does not fit here", shortened(token)))
    };
    let own = Pattern { parts: pattern.parts.iter().skip(2).cloned().collect() };
    if is_spaced(pattern) {
        fields.extend(read_spaced(&own, data).map_err(misfit)?);
        return checked(entries, pattern, line, fields);
    }
    let token = data.trim_matches(is_separator);
    match Lexicon::new(Type::new(Alternative::Pattern(Arc::new(own.clone())))).read(token) {
        Ok(Value::Record(record)) => fields.extend(record.fields.iter().cloned()),
        _ if token.is_empty() => fields.extend(own.fields().map(|_| Value::Blank)),
        _ => return Err(misfit(token)),
    }
    checked(entries, pattern, line, fields)
}

/// The line that reads as a mark, or `-` for a blank.
pub fn to_line(mark: &Value) -> String {
    let Value::Record(record) = mark else { return mark.to_string() };
    let last = record.fields.iter().rposition(|field| !field.is_blank()).unwrap_or(0);
    match &record.fields[..=last] {
        [cells] => cells.to_string(),
        [cells, data @ ..] if is_spaced(&record.pattern) => {
            format!("{cells} = {}", Value::list(data.iter().cloned()))
        }
        _ => mark.to_string(),
    }
}

fn is_separator(character: char) -> bool {
    is_space(character) || ",;\"".contains(character)
}

/// Whether its data is fields with only a space between each two.
fn is_spaced(pattern: &Pattern) -> bool {
    let mut parts = pattern.parts.iter().skip(2).enumerate();
    pattern.parts.len() % 2 == 1
        && pattern.parts.len() > 1
        && parts.all(|(position, part)| match part {
            PatternPart::Literal(text) => position % 2 == 1 && text == " ",
            PatternPart::Field { .. } => position % 2 == 0,
        })
}

/// A word for each field, or `-` for a blank. The last takes all that is left. The error is the word that does not fit.
fn read_spaced<'t>(data: &Pattern, mut rest: &'t str) -> std::result::Result<Vec<Value>, &'t str> {
    let (mut fields, count) = (Vec::new(), data.fields().count());
    for (_, ty) in data.fields() {
        rest = rest.trim_matches(is_space);
        let is_last = fields.len() + 1 == count;
        let (token, after) =
            rest.split_at(rest.find(is_space).filter(|_| !is_last).unwrap_or(rest.len()));
        let mut lexicon = Lexicon::new(ty.clone());
        let (is_line, is_text) = (lexicon.is_line, lexicon.has(&Alternative::Text));
        let mut read = |word: &'t str| {
            lexicon.read(word).ok().filter(|it| word == "-" || !it.is_blank()).ok_or(word)
        };
        let mut words = token.split(is_separator).filter(|word| !word.is_empty()).peekable();
        fields.push(match words.peek() {
            _ if is_last && is_text && !token.is_empty() => Value::text(token),
            None => Value::Blank,
            _ if is_line => {
                Value::list(words.map(read).collect::<std::result::Result<Vec<_>, _>>()?)
            }
            _ => read(token.trim_matches(is_separator))?,
        });
        rest = after;
    }
    Ok(fields)
}

fn read_cell(
    entries: &Entries,
    pattern: &Pattern,
    token: &str,
    place: impl Fn() -> Place,
) -> Result<Value> {
    let outside = any_cell(token).filter(|_| entries.lexicon.ty.has(&Aspect::Outside));
    outside.or_else(|| cell(token)).map(Value::Cell).ok_or_else(|| {
        error(entries, pattern, &place(), format!("`{}` is not a cell", shortened(token)))
    })
}

/// A cell that may lie before the first row or column: `r0c1`.
pub fn any_cell(token: &str) -> Option<Cell> {
    let (row, col) = token.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let from_zero = |digits: &str| Some(i16::from(digits.parse::<i8>().ok()?) - 1);
    Some(Cell::new(from_zero(row)?, from_zero(col)?))
}

/// An object of its fields, the list of its cells, or its line of text.
pub fn read_json(entries: &Entries, pattern: &Arc<Pattern>, place: &Place) -> Result<Value> {
    if let Some(line) = json::as_text(place, 1) {
        return read_line(entries, pattern, &line);
    }
    let mut members = match place.text().starts_with('{') {
        true => json::members(place)?,
        false => vec![(Pattern::CELLS.into(), place.clone(), place.clone())],
    };
    let mut fields = Vec::new();
    for (name, ty) in pattern.fields() {
        let member =
            members.iter().position(|member| member.0 == name).map(|at| members.remove(at).2);
        let text = |place: &Place| serde_json::from_str::<String>(place.text()).ok();
        let mut field = Entries::new(name, Lexicon::new(ty.clone()), Layout::Single);
        match member {
            None => {}
            Some(cells)
                if name == Pattern::CELLS
                    && entries.lexicon.ty.has(&Aspect::Outside)
                    && cells.text().starts_with('[') =>
            {
                let one = |item: Place| {
                    let numbers = serde_json::from_str::<[i16; 2]>(item.text()).ok();
                    let token = numbers.map(|[row, col]| Cell::new(row, col).to_string());
                    let token = token.or_else(|| text(&item)).unwrap_or(item.text().into());
                    read_cell(entries, pattern, &token, || item.clone())
                };
                let items = json::items(&cells).into_iter().map(one).collect::<Result<Vec<_>>>()?;
                field.push(Value::list(items), cells.span);
            }
            Some(member) => match text(&member).filter(|it| !it.is_empty()) {
                Some(text) if ty.alternatives.first() == Some(&Alternative::Text) => {
                    field.push(Value::text(text), member.span);
                }
                _ => json::read(&mut field, &member)?,
            },
        }
        fields.push(field.into_value().0);
    }
    match members.first() {
        Some((name, key, _)) => {
            Err(error(entries, pattern, key, format!("a mark has no `{name}`")))
        }
        None => checked(entries, pattern, place, fields),
    }
}

pub fn to_json(mark: &Record) -> Json {
    let fields = mark.pattern.fields().zip(&mark.fields);
    fields.map(|((name, _), value)| (name, json::to_json(value))).collect()
}

impl Gathering<'_> {
    /// Marks from another format, each as its fields. Those that are left out are blank.
    pub(super) fn take_marks(
        &mut self,
        given: usize,
        whole: &Place,
        marks: &[(Vec<Value>, Span)],
    ) -> Result<()> {
        let mut entries = self.entries(given)?;
        if let Some(pattern) = pattern(&entries.lexicon.ty).cloned() {
            for (fields, span) in marks {
                let padded = fields.iter().cloned().chain(std::iter::repeat(Value::Blank));
                let fields = padded.take(pattern.fields().count()).collect();
                entries.push(checked(&entries, &pattern, &whole.source.at(*span), fields)?, *span);
            }
        }
        self.store(given, entries, Some(&whole.source));
        Ok(())
    }

    /// The marks that the rules supply follow the others, unless they are among them.
    pub(super) fn take_added(&mut self, given: usize, origin: &Origin) -> Result<()> {
        self.take(given, &super::supply(&self.declarations[given]))?;
        let supplied = self.known[given].take();
        self.take(given, origin)?;
        if let Some(Value::Collection(supplied)) = supplied
            && let Some(read) = &mut self.givens[given]
            && let Value::Collection(own) = read.value.clone()
        {
            let others = supplied.items().iter().filter(|mark| !own.items().contains(mark));
            read.value = Value::list(own.items().iter().chain(others).cloned());
            self.known[given] = Some(read.value.clone());
        }
        Ok(())
    }
}

fn checked(
    entries: &Entries,
    pattern: &Arc<Pattern>,
    place: &Place,
    fields: Vec<Value>,
) -> Result<Value> {
    let is_missing = |((_, ty), field): &((&str, &Type), &Value)| {
        field.as_collection().is_some_and(|cells| cells.is_empty()) || !ty.contains(field)
    };
    match pattern.fields().zip(&fields).find(is_missing) {
        Some(((name, ty), field))
            if !field.is_blank() && field.as_collection().is_none_or(|it| !it.is_empty()) =>
        {
            let message = format!("{} cannot be the `{name}` of this mark", field.quoted());
            Err(error(entries, pattern, place, message).help(format!("it must be {ty}")))
        }
        Some(((name, _), _)) => {
            Err(error(entries, pattern, place, format!("this mark lacks its `{name}`")))
        }
        None => Ok(Value::Record(Arc::new(Record { pattern: Arc::clone(pattern), fields }))),
    }
}

fn error(entries: &Entries, pattern: &Pattern, place: &Place, message: String) -> Diagnostic {
    let data = Alternative::Pattern(Arc::new(Pattern { parts: pattern.parts[1..].into() }));
    let cells = if entries.lexicon.ty.has(&Aspect::Outside) { "r0c1" } else { "r1c1 r1c2" };
    let form = format!("{cells}{}", data.to_string().trim_matches('"'));
    let help = format!("each of `{}` is a line such as `{form}`", entries.name);
    Diagnostic::new(Kind::Input, message).label(place.clone(), "here").help(help)
}
