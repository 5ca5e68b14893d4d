//! The JSON form of values, in and out.

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value as Json};

use super::entries::{Entries, counted};
use super::lexicon::{Misfit, shortened};
use super::span;
use super::text::fields::is_space;
use crate::board::{Board, Cell, Edge, EdgeKind, Lattice, Size};
use crate::compile::Layout;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};

use crate::value::{Alternative, Collection, Given, Keys, Value};

/// A known value as JSON.
pub fn to_json(value: &Value) -> Json {
    let cell = |cell: Cell| match cell.has_layer() {
        true => Json::from([cell.row, cell.col, cell.layer.into()]),
        false => Json::from([cell.row, cell.col]),
    };
    match value {
        Value::Blank => Json::Null,
        Value::Bool(holds) => Json::Bool(*holds),
        Value::Int(number) => Json::from(*number),
        Value::Cell(at) => cell(*at),
        Value::Edge(edge) => Json::from(edge.cells().map(cell)),
        Value::Collection(collection) => collection_to_json(collection),
        Value::Regions(regions) => collection_to_json(&regions.labels()),
        Value::Record(mark) if mark.span().is_some() => span::to_json(mark),
        _ => Json::String(value.to_string()),
    }
}

/// An object from each given's name to its value.
pub fn givens_to_json(givens: &[Given]) -> Json {
    givens.iter().map(|given| (given.name.clone(), to_json(&given.value))).collect()
}

fn collection_to_json(collection: &Collection) -> Json {
    if let Some(layout) = collection.layout() {
        let layer = |layer: usize| {
            let corner = Cell { layer: layout.top_left.layer + layer as i8, ..layout.top_left };
            let cell = |row: u16, col: u16| {
                collection.at(corner.shifted((row as i16, col as i16))).map_or(Json::Null, to_json)
            };
            let row = |row| (0..layout.size.width).map(|col| cell(row, col)).collect::<Json>();
            (0..layout.size.height).map(row).collect()
        };
        return match layout.top_left.has_layer() && !collection.is_view() {
            true => (0..layout.top_left.board.layers()).map(layer).collect::<Vec<Json>>().into(),
            false => layer(0),
        };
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
    let place = place.source.place_of(place.text().trim_matches(is_space));
    let Err(error) = serde_json::from_str::<Json>(place.text()) else { return Ok(place) };
    let at = offset(place.text(), &error);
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

fn offset(text: &str, error: &serde_json::Error) -> usize {
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    text.floor_char_boundary(lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1))
}

/// Whether a line of a batch starts an instance in JSON.
pub fn is_start(line: &str) -> bool {
    matches!(line, "{" | "[")
        || line.starts_with("[[")
        || is_object(line)
        || is_array_of_objects(line)
}

/// The lines of the first value of a batch, up to its fault if it has one. `None` if it is unfinished.
pub fn first(batch: &str) -> Option<&str> {
    let next = if batch.starts_with('{') { batch.find("\n{") } else { None };
    let text = &batch[..next.unwrap_or(batch.len())];
    let end = match Deserializer::from_str(text).into_iter::<&RawValue>().next()? {
        Ok(value) => value.get().len(),
        Err(error) if error.is_eof() => return next.and(Some(text)),
        Err(error) => offset(text, &error),
    };
    Some(&text[..end + text[end..].lines().next().map_or(0, str::len)])
}

/// The items of an array, or the keys and values of an object in turn. One mark stands before each.
pub fn items(place: &Place) -> Vec<Place> {
    let mut rest = place.text();
    let next = || {
        let after_mark = rest.get(1..)?.trim_start();
        let item: &RawValue = Deserializer::from_str(after_mark).into_iter().next()?.ok()?;
        rest = after_mark[item.get().len()..].trim_start();
        Some(place.source.place_of(item.get()))
    };
    std::iter::from_fn(next).collect()
}

/// The members of an object: each key, its place, and its value's.
pub fn members(place: &Place) -> Result<Vec<(String, Place, Place)>> {
    let mut seen = rustc_hash::FxHashMap::default();
    let items = items(place);
    let members = items.as_chunks().0.iter().cloned().map(|[key, value]| {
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
        (2, Some(rest)) if rest.trim_start().starts_with('"') => {
            items(place).iter().map(string).collect::<Option<Vec<_>>>()?.join("\n")
        }
        _ => return None,
    };
    Some(Source::new(format!("text in {}", place.source.name), text).whole())
}

/// How many items there are, and how many the first of them has.
pub fn counts(place: &Place) -> [usize; 2] {
    let count = |place: &Place| {
        if place.text().starts_with('[') { items(place) } else { vec![place.clone()] }
    };
    let rows = count(place);
    [rows.len(), rows.first().map_or(0, |row| count(row).len())]
}

/// The layers, the rows of one, and the longest row.
pub fn board_counts(place: &Place, has_layers: bool) -> [usize; 3] {
    let layers = if has_layers { items(place) } else { vec![place.clone()] };
    let rows = layers.first().map(items).unwrap_or_default();
    [layers.len(), rows.len(), rows.iter().map(|row| counts(row)[0]).max().unwrap_or(0)]
}

/// Reads a given's entries.
pub fn read(entries: &mut Entries, place: &Place) -> Result<()> {
    let is_keyed = place.text().starts_with('{');
    let layout = match entries.layout.clone() {
        Layout::Grid(Some(height), Some(width)) if is_keyed => {
            entries.set_size(height, width, || place.clone())?;
            Layout::Keyed(Keys::Rectangle(Size::new(height, width).whole()), height * width)
        }
        Layout::List(Some(count)) if is_keyed => Layout::Keyed(Keys::Positions, count),
        layout => layout,
    };
    match layout {
        Layout::Single => push(entries, place),
        Layout::Grid(height, width) => {
            let [rows, columns] = counts(place);
            let (height, width) = (height.unwrap_or(rows), width.unwrap_or(columns));
            entries.set_size(height, width, || place.clone())?;
            cells(entries, place, height, width)?.iter().try_for_each(|cell| push(entries, cell))
        }
        Layout::Keyed(keys, count) if is_keyed => {
            let members =
                members(place)?.into_iter().map(|(name, key, value)| (name, (key, value)));
            let mut members: rustc_hash::FxHashMap<_, _> = members.collect();
            for position in 0..count {
                match members.remove(&keys.get(position).to_string()) {
                    Some((_, value)) => push(entries, &value)?,
                    None if entries.lexicon.admits_blank => entries.push(Value::Blank, place.span),
                    None => {
                        let message = format!("`{}` is missing", entries.next_name());
                        return Err(error(place, message, "not in this object"));
                    }
                }
            }
            members.into_values().min_by_key(|(key, _)| key.span.start).map_or(
                Ok(()),
                |(key, _)| {
                    let message =
                        format!("{} is not a key of `{}`", shortened(key.text()), entries.name);
                    Err(error(&key, message, "here"))
                },
            )
        }
        Layout::Keyed(..)
            if let Some(board) = entries.board()
                && is_nested(place)
                && (!board.is_rectangle()
                    || counts(place)
                        == [board.bounds().height, board.bounds().width].map(usize::from)) =>
        {
            let cells = board_cells(entries, place, board)?;
            entries.pick(board, &cells, &["null"])?.iter().try_for_each(|cell| push(entries, cell))
        }
        Layout::List(_) | Layout::Keyed(..) => {
            let what = format!("`{}`", entries.name);
            let items = array(place, &what, entries.count(), "value")
                .map_err(|error| entries.with_count(error, 0))?;
            items.iter().try_for_each(|item| push(entries, item))
        }
    }
}

fn is_nested(place: &Place) -> bool {
    place.text().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['))
}

/// The cells of a list of rows, in reading order.
fn cells(entries: &Entries, place: &Place, height: usize, width: usize) -> Result<Vec<Place>> {
    let rows = array(place, &format!("`{}`", entries.name), Some(height), "row")
        .map_err(|error| entries.with_count(error, 0))?;
    let mut cells = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        let what = format!("row {} of `{}`", index + 1, entries.name);
        let items = array(&row, &what, Some(width), "value");
        cells.extend(items.map_err(|error| entries.with_count(error, 1))?);
    }
    Ok(cells)
}

/// The items of a board's rows, which either have just its cells or are all padded to its bounds.
fn board_cells(entries: &Entries, place: &Place, board: Board) -> Result<Vec<Place>> {
    let (name, bounds) = (format!("`{}`", entries.name), board.bounds());
    let layers = match board.lattice == Lattice::Cubic {
        true => array(place, &name, Some(board.layers()), "layer")?,
        false => vec![place.clone()],
    };
    let mut rows = Vec::new();
    for layer in &layers {
        rows.extend(array(layer, &name, Some(bounds.height.into()), "row")?);
    }
    let is_padded = rows.iter().all(|row| counts(row)[0] == usize::from(bounds.width));
    let mut cells = Vec::new();
    for (number, (row, own)) in (1..).zip(rows.iter().zip(board.rows())) {
        let length = if is_padded { bounds.width.into() } else { own.count() };
        cells.extend(array(row, &format!("row {number} of {name}"), Some(length), "value")?);
    }
    Ok(cells)
}

fn array(place: &Place, what: &str, count: Option<usize>, noun: &str) -> Result<Vec<Place>> {
    if !place.text().starts_with('[') {
        return Err(error(place, format!("{what} must be a list of {noun}s"), "not a list"));
    }
    let items = items(place);
    let Some(count) = count.filter(|&count| count != items.len()) else { return Ok(items) };
    let message = format!("{what} needs {}, but has {}", counted(count, noun), items.len());
    Err(error(place, message, counted(items.len(), noun)))
}

fn push(entries: &mut Entries, place: &Place) -> Result<()> {
    let value = if let Some(pattern) =
        span::pattern(&entries.lexicon.ty).filter(|_| place.text() != "null")
    {
        span::read_json(entries, pattern, place)?
    } else if entries.lexicon.is_line {
        let items = array(place, &format!("`{}`", entries.next_name()), None, "value")?;
        let is_none = matches!(&items[..], [only] if only.text() == "0")
            && !entries.lexicon.ty.contains(&Value::Int(0));
        let items = items.iter().filter(|_| !is_none).map(|item| entry(entries, item));
        Value::list(items.collect::<Result<Vec<_>>>()?)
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
    // JSON holds the values themselves, however text may spell them.
    let itself = if place.text().starts_with('"') {
        Some(Value::text(&token))
    } else {
        token.parse().ok().map(Value::Int)
    };
    if let Some(value) = itself
        .filter(|it| lexicon.ty.spellings().any(|own| own.0 == *it) && lexicon.ty.contains(it))
    {
        return Ok(value);
    }
    let is_compound = place.text().starts_with(['[', '{']);
    let reading = match lexicon.read_field(&token) {
        Ok(Value::Text(_)) if is_compound => Err(Misfit::Unknown),
        Ok(Value::Bool(_)) if token.is_empty() && matches!(entries.layout, Layout::Single) => {
            Err(Misfit::Unknown)
        }
        Ok(Value::Int(_)) if place.text().starts_with('"') && lexicon.has(&Alternative::Text) => {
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

/// A cell `[row, col]` or `[row, col, layer]`, or an edge of two cells.
pub fn geometry(text: &str) -> Option<Value> {
    let cell = |numbers: Vec<i16>| match numbers[..] {
        [row, col] => Some(Cell::new(row, col)),
        [row, col, layer] => Some(Cell {
            layer: layer.try_into().ok()?,
            ..Board::unbounded(Lattice::Cubic).cell(row, col)
        }),
        _ => None,
    };
    if let Ok(numbers) = serde_json::from_str(text) {
        return cell(numbers).map(Value::Cell);
    }
    let [a, b]: [Vec<i16>; 2] = serde_json::from_str(text).ok()?;
    Some(Value::Edge(Edge::new(cell(a)?, cell(b)?, EdgeKind::Link)))
}

fn error(place: &Place, message: String, label: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Kind::Input, message).label(place.clone(), label)
}
