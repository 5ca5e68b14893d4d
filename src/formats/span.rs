//! Marks that span cells. In text each is a line: its cells, then `=` and its data if it has any.

use std::sync::Arc;

use serde_json::Value as Json;

use super::entries::Entries;
use super::json;
use super::lexicon::{Lexicon, cell};
use super::text::fields::is_space;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::value::{Alternative, Aspect, Pattern, Record, Type, Value};

/// The pattern of a type's marks, if it is a `span`.
pub fn pattern(ty: &Type) -> Option<&Arc<Pattern>> {
    ty.alternatives.iter().find_map(|alternative| match alternative {
        Alternative::Pattern(pattern) if ty.has(&Aspect::Span) => Some(pattern),
        _ => None,
    })
}

pub fn read_line(entries: &Entries, pattern: &Arc<Pattern>, line: &Place) -> Result<Value> {
    let (cells, data) =
        line.text().split_once('=').map_or((line.text(), None), |it| (it.0, Some(it.1)));
    let tokens = cells.split(|c| is_space(c) || ",;\"".contains(c)).filter(|it| !it.is_empty());
    let one = |token| {
        cell(token).map(Value::Cell).ok_or_else(|| {
            let place = line.source.place_of(token);
            error(entries, pattern, &place, format!("`{token}` is not a cell"))
        })
    };
    let mut fields = vec![Value::list(tokens.map(one).collect::<Result<Vec<_>>>()?)];
    let own = Pattern { parts: pattern.parts.iter().skip(2).cloned().collect() };
    let token = data.unwrap_or_default().trim_matches(|c| is_space(c) || ",;\"".contains(c));
    match Lexicon::new(Type::new(Alternative::Pattern(Arc::new(own.clone())))).read(token) {
        Ok(Value::Record(record)) => fields.extend(record.fields.iter().cloned()),
        _ if token.is_empty() => fields.extend(own.fields().map(|_| Value::Blank)),
        _ => {
            let place = line.source.place_of(token);
            return Err(error(entries, pattern, &place, format!("`{token}` does not fit here")));
        }
    }
    checked(entries, pattern, line, fields)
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
        let mut field =
            Entries::new(name, Lexicon::new(ty.clone()), crate::compile::Layout::Single);
        if let Some(position) = members.iter().position(|member| member.0 == name) {
            json::read(&mut field, &members.remove(position).2)?;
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
        Some(((name, _), _)) => {
            Err(error(entries, pattern, place, format!("this mark lacks its `{name}`")))
        }
        None => Ok(Value::Record(Arc::new(Record { pattern: Arc::clone(pattern), fields }))),
    }
}

fn error(entries: &Entries, pattern: &Pattern, place: &Place, message: String) -> Diagnostic {
    let data = Alternative::Pattern(Arc::new(Pattern { parts: pattern.parts[1..].into() }));
    let form = format!("r1c1 r1c2{}", data.to_string().trim_matches('"'));
    let help = format!("each of `{}` is a line such as `{form}`", entries.name);
    Diagnostic::new(Kind::Input, message).label(place.clone(), "here").help(help)
}
