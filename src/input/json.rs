//! The JSON form of values, in and out.
//!
//! serde_json checks the syntax. It keeps no positions, so the checked text is then cut into spans here.

use serde_json::Value as Json;

use super::entries::{Entries, counted};
use super::lexicon::{Misfit, shortened};
use super::lines::{is_space, trim};
use super::schema::Layout;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};
use crate::model::limits::{MAX_ENTRIES, MAX_SIDE};
use crate::model::{Alternative, Cell, Collection, Edge, EdgeKind, Given, Keys, Value};

/// A known value as JSON.
pub fn to_json(value: &Value) -> Json {
    let cell = |cell: Cell| Json::from([cell.row, cell.col]);
    match value {
        Value::Blank => Json::Null,
        Value::Bool(holds) => Json::Bool(*holds),
        Value::Int(number) => Json::from(*number),
        Value::Cell(at) => cell(*at),
        Value::Edge(edge) => Json::from(edge.cells().map(cell)),
        Value::Collection(collection) => collection_to_json(collection),
        Value::Regions(regions) => collection_to_json(&regions.labels()),
        _ => Json::String(value.to_string()),
    }
}

/// An object from each given's name to its value.
pub fn givens_to_json(givens: &[Given]) -> Json {
    givens.iter().map(|given| (given.name.clone(), to_json(&given.value))).collect()
}

fn collection_to_json(collection: &Collection) -> Json {
    if let Some(layout) = collection.layout() {
        let cell = |row: u16, col: u16| {
            collection
                .at(layout.top_left.shifted((row as i16, col as i16)))
                .map_or(Json::Null, to_json)
        };
        return (0..layout.size.height)
            .map(|row| (0..layout.size.width).map(|col| cell(row, col)).collect::<Json>())
            .collect();
    }
    if collection.is_view() || *collection.keys() == Keys::Positions {
        return collection.items().iter().map(to_json).collect();
    }
    collection.entries().map(|(key, item)| (key.to_string(), to_json(item))).collect()
}

/// A value's JSON, as text to read.
pub fn place_of(value: &Value) -> Place {
    Source::new("value", to_json(value).to_string()).whole()
}

pub fn is_object(text: &str) -> bool {
    text.trim_start_matches(is_space)
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with(['"', '}', '\'', '“', '/']))
}

pub fn is_array_of_objects(text: &str) -> bool {
    text.trim_start_matches(is_space).strip_prefix('[').is_some_and(is_object)
}

/// Checks that a text is JSON, and trims it. The functions below take only what has passed here, and its parts.
pub fn parse(place: &Place) -> Result<Place> {
    let place = place.source.at(trim(&place.source.text, place.span, is_space));
    let Err(error) = serde_json::from_str::<Json>(place.text()) else { return Ok(place) };
    let line_start: usize =
        place.text().split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = place.text().floor_char_boundary(line_start + error.column().saturating_sub(1));
    let found = place.text()[at..].chars().next().filter(|_| !error.is_eof());
    let start = place.span.start as usize + if found.is_some() { at } else { place.text().len() };
    let reason = error.to_string();
    let reason =
        reason.split(" at line ").next().unwrap_or_default().replace("EOF", "the text ends");
    let error = Diagnostic::new(Kind::Input, format!("this is not valid JSON: {reason}"))
        .label(place.source.at(Span::new(start, start + found.map_or(0, char::len_utf8))), "here");
    Err(match found {
        Some('“' | '”' | '‘' | '’') => {
            error.help("this is a curly quote; JSON takes the straight `\"`")
        }
        Some('\'') => error.help("JSON takes double quotes"),
        Some('/' | '#') => error.help("JSON has no comments"),
        Some('{') if reason == "trailing characters" => {
            error.help("if the input holds several instances, add `--batch`")
        }
        _ => error,
    })
}

/// The items of an array, or the keys and values of an object in turn.
pub fn items(place: &Place) -> Vec<Span> {
    let (mut spans, mut depth, mut start) = (Vec::new(), 0, place.span.start as usize + 1);
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, byte) in (place.span.start as usize..).zip(place.text().bytes()) {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth > 1 => depth -= 1,
            b',' | b':' | b']' | b'}' if depth == 1 => {
                spans.extend(
                    Some(trim(&place.source.text, Span::new(start, at), is_space))
                        .filter(|span| span.start < span.end),
                );
                start = at + 1;
            }
            _ => {}
        }
    }
    spans
}

/// The members of an object: each key, its place, and its value's.
pub fn members(place: &Place) -> Result<Vec<(String, Place, Place)>> {
    let mut seen = rustc_hash::FxHashMap::default();
    let members = items(place)
        .chunks_exact(2)
        .map(|pair| (place.source.at(pair[0]), place.source.at(pair[1])))
        .collect::<Vec<_>>();
    let members = members.into_iter().map(|(key, value)| {
        let name = string(&key).unwrap_or_default();
        match seen.insert(name.clone(), key.clone()) {
            Some(first) => {
                Err(Diagnostic::new(Kind::Input, format!("`{}` is given twice", shortened(&name)))
                    .label(key, "again")
                    .label(first, "first"))
            }
            None => Ok((name, key, value)),
        }
    });
    members.collect()
}

fn string(place: &Place) -> Option<String> {
    place.text().starts_with('"').then(|| serde_json::from_str(place.text()).ok())?
}

/// The text that stands for a list or a grid of so many indices: a string, or a grid's rows as strings.
pub fn as_text(place: &Place, indices: usize) -> Option<Place> {
    let text = match (indices, place.text().strip_prefix('[')) {
        (1.., None) if place.text().starts_with('"') && !place.text().contains('\\') => {
            return Some(
                place.source.at(Span { start: place.span.start + 1, end: place.span.end - 1 }),
            );
        }
        (1.., None) => string(place)?,
        (2, Some(rest)) if rest.trim_start().starts_with('"') => items(place)
            .into_iter()
            .map(|row| string(&place.source.at(row)))
            .collect::<Option<Vec<_>>>()?
            .join("\n"),
        _ => return None,
    };
    Some(Source::new(format!("text in {}", place.source.name), text).whole())
}

/// How many items there are, and how many the first of them has.
pub fn counts(place: &Place) -> [usize; 2] {
    let count =
        |place: &Place| if place.text().starts_with('[') { items(place) } else { vec![place.span] };
    let rows = count(place);
    [rows.len(), rows.first().map_or(0, |&row| count(&place.source.at(row)).len())]
}

/// Reads a given's entries.
pub fn read(entries: &mut Entries, place: &Place) -> Result<()> {
    match entries.layout.clone() {
        Layout::Single => push(entries, place),
        Layout::Grid(height, width) => {
            let [rows, columns] = counts(place);
            let (height, width) = (height.unwrap_or(rows), width.unwrap_or(columns));
            if height.max(width) > MAX_SIDE || height * width > MAX_ENTRIES {
                let message = format!(
                    "`{}` passes the limit of {MAX_SIDE} a side or {MAX_ENTRIES} cells",
                    entries.name
                );
                return Err(Diagnostic::new(Kind::Limit, message).label(place.clone(), "too large"));
            }
            entries.layout = Layout::Grid(Some(height), Some(width));
            cells(entries, place, height, width)?
                .into_iter()
                .try_for_each(|cell| push(entries, &place.source.at(cell)))
        }
        Layout::Keyed(keys, count) if place.text().starts_with('{') => {
            let mut members: rustc_hash::FxHashMap<_, _> = members(place)?
                .into_iter()
                .map(|(name, key, value)| (name, (key, value)))
                .collect();
            for position in 0..count {
                match members.remove(&keys.get(position).to_string()) {
                    Some((_, value)) => push(entries, &value)?,
                    None if entries.lexicon.admits_blank => entries.push(Value::Blank, place.span),
                    None => {
                        return Err(error(
                            place,
                            format!("`{}` is missing", entries.next_name()),
                            "not in this object",
                        ));
                    }
                }
            }
            match members.into_values().min_by_key(|(key, _)| key.span.start) {
                Some((key, _)) => Err(error(
                    &key,
                    format!("{} is not a key of `{}`", shortened(key.text()), entries.name),
                    "here",
                )),
                None => Ok(()),
            }
        }
        Layout::Keyed(keys, count)
            if let Some(board) = entries.board()
                && is_nested(place)
                && counts(place) == [board.height, board.width].map(usize::from) =>
        {
            let cells = cells(entries, place, board.height.into(), board.width.into())?;
            for (cell, &span) in board.whole().cells().zip(&cells) {
                if keys.position(&Value::Cell(cell)).is_none() && place.source.slice(span) != "null"
                {
                    return Err(error(
                        &place.source.at(span),
                        format!("`{}` has no entry at {cell}", entries.name),
                        "must be null",
                    ));
                }
            }
            let mut positions = (0..count)
                .filter_map(|position| board.whole().position(keys.get(position).as_cell()?));
            positions.try_for_each(|position| push(entries, &place.source.at(cells[position])))
        }
        Layout::List(_) | Layout::Keyed(..) => {
            let what = format!("`{}`", entries.name);
            let items = array(place, &what, entries.count(), "value")
                .map_err(|error| entries.with_count(error, 0))?;
            items.into_iter().try_for_each(|item| push(entries, &place.source.at(item)))
        }
    }
}

fn is_nested(place: &Place) -> bool {
    place.text().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['))
}

/// The cells of a list of rows, in reading order.
fn cells(entries: &Entries, place: &Place, height: usize, width: usize) -> Result<Vec<Span>> {
    let rows = array(place, &format!("`{}`", entries.name), Some(height), "row")
        .map_err(|error| entries.with_count(error, 0))?;
    let mut cells = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        let what = format!("row {} of `{}`", index + 1, entries.name);
        cells.extend(
            array(&place.source.at(row), &what, Some(width), "value")
                .map_err(|error| entries.with_count(error, 1))?,
        );
    }
    Ok(cells)
}

fn array(place: &Place, what: &str, count: Option<usize>, noun: &str) -> Result<Vec<Span>> {
    if !place.text().starts_with('[') {
        return Err(error(place, format!("{what} must be a list of {noun}s"), "not a list"));
    }
    let items = items(place);
    match count.filter(|&count| count != items.len()) {
        Some(count) => Err(error(
            place,
            format!("{what} needs {}, but has {}", counted(count, noun), items.len()),
            counted(items.len(), noun),
        )),
        None => Ok(items),
    }
}

fn push(entries: &mut Entries, place: &Place) -> Result<()> {
    let value = if entries.lexicon.is_line {
        let items = array(place, &format!("`{}`", entries.next_name()), None, "value")?;
        let items = items.iter().filter(|&&item| {
            items.len() > 1
                || place.source.slice(item) != "0"
                || entries.lexicon.ty.contains(&Value::Int(0))
        });
        let items: Vec<_> = items.copied().collect();
        Value::list(
            items
                .into_iter()
                .map(|item| entry(entries, &place.source.at(item)))
                .collect::<Result<Vec<_>>>()?,
        )
    } else {
        entry(entries, place)?
    };
    entries.push(value, place.span);
    Ok(())
}

fn entry(entries: &mut Entries, place: &Place) -> Result<Value> {
    let lexicon = &mut entries.lexicon;
    let token = match place.text() {
        "null" if lexicon.admits_blank => return Ok(Value::Blank),
        "null" => {
            let help = format!("it must be {}", lexicon.ty);
            return Err(error(place, format!("`{}` cannot be blank", entries.next_name()), "here")
                .help(help));
        }
        text if text.starts_with('[') => {
            geometry(text).map_or_else(|| text.to_owned(), |value| value.to_string())
        }
        text => string(place).unwrap_or_else(|| text.to_owned()),
    };
    let is_compound = place.text().starts_with(['[', '{']);
    let reading = match lexicon.read_field(&token) {
        Ok(Value::Text(_)) if is_compound => Err(Misfit::Unknown),
        Ok(Value::Int(_))
            if place.text().starts_with('"')
                && lexicon.ty.alternatives.contains(&Alternative::Text) =>
        {
            Ok(Value::text(&token))
        }
        reading => reading,
    };
    reading.map_err(|misfit| {
        let entry = entries.next_name();
        let (message, help) = entries.lexicon.complaint(&token, misfit, &entry);
        error(place, message, "here").help(help.split("; a blank").next().unwrap_or_default())
    })
}

/// A cell `[row, col]`, or an edge of two cells.
fn geometry(text: &str) -> Option<Value> {
    let cell = |[row, col]: [i16; 2]| Cell::new(row, col);
    match serde_json::from_str(text) {
        Ok(at) => Some(Value::Cell(cell(at))),
        Err(_) => serde_json::from_str(text)
            .ok()
            .map(|[a, b]: [_; 2]| Value::Edge(Edge::new(cell(a), cell(b), EdgeKind::Link))),
    }
}

fn error(place: &Place, message: String, label: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Kind::Input, message).label(place.clone(), label)
}
