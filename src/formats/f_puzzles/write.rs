//! From givens to the object.

use serde_json::{Map, Value as Json, json};

use super::drawings::{self, Entry, cells_of, names, placed};
use super::read::KEPT_KEYS;
use super::statement::{DRAWING_KEYS, Format, List, On, RULES, Shape, TITLE};
use super::{items, usual_region};
use crate::board::{Cell, Direction};
use crate::compile::Declaration;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::formats::schema::Schema;
use crate::formats::to_json;
use crate::value::{Given, HIDDEN, Record, Value};

pub const DIRECTIONS: [(&str, Direction); 4] = [
    ("UL", Direction::NorthWest),
    ("UR", Direction::NorthEast),
    ("DL", Direction::SouthWest),
    ("DR", Direction::SouthEast),
];

/// What goes into the object beside the givens.
#[derive(Default)]
pub struct Additions {
    /// For a puzzle whose givens have none.
    pub title: Option<String>,
    /// Further lines of rules text.
    pub rules: Vec<String>,
    pub drawings: Vec<Entry>,
    pub solution: Option<Vec<i64>>,
}

/// The JSON of a puzzle whose givens the rules have accepted.
pub fn write(
    schema: &dyn Schema,
    givens: &[Given],
    size: usize,
    additions: Additions,
) -> Result<String> {
    let format = &super::format(schema, size as i64)?;
    let mut object = Map::new();
    object.insert("size".into(), size.into());
    for text in &format.texts {
        let own = givens[text.given].value.as_text().map(String::from);
        let lines = match &*text.key {
            TITLE => vec![own.or(additions.title.clone()).unwrap_or(text.otherwise.clone())],
            RULES => {
                let own =
                    own.unwrap_or_else(|| rules_in_words(format, schema.declarations(), givens));
                [&[own][..], &additions.rules].concat()
            }
            _ => vec![own.unwrap_or(text.otherwise.clone())],
        };
        object.extend(
            Some(lines.join("\n"))
                .filter(|it| !it.is_empty())
                .map(|it| (text.key.clone(), it.into())),
        );
    }
    let decorations = format
        .drawings
        .iter()
        .flat_map(|(key, given)| marks(&givens[*given]).map(|it| drawings::entry(key, it)));
    let (colours, decorations): (Vec<_>, Vec<_>) =
        decorations.chain(additions.drawings).partition(|it| it.0 == "c");
    object.insert("grid".into(), grid(format, givens, size, &colours));
    let is_on = |flag: &&(String, usize)| givens[flag.1].value == Value::Bool(true);
    object.extend(format.flags.iter().filter(is_on).map(|(key, _)| (key.clone(), true.into())));
    for (name, _) in format.negatives.iter().filter(is_on) {
        append(&mut object, "negative", json!(name));
    }
    for list in &format.lists {
        let entries = marks(&givens[list.given]).flat_map(|mark| entries(list, mark, size));
        entries.for_each(|entry| append(&mut object, &list.key, entry));
        tagged_drawings(list, &givens[list.given])
            .into_iter()
            .for_each(|(key, it)| append(&mut object, &key, it));
    }
    decorations.into_iter().for_each(|(key, entry)| append(&mut object, &key, entry));
    if let Some(extras) = format.extras {
        add_extras(&mut object, &givens[extras])?;
    }
    object.extend(additions.solution.map(|digits| ("solution".into(), digits.into())));
    Ok(Json::Object(object).to_string())
}

/// The format's opening sentence, and then the `##` lines of each given that states a rule here.
pub fn rules_in_words(format: &Format, declarations: &[Declaration], givens: &[Given]) -> String {
    let flags = format.flags.iter().chain(&format.negatives).map(|flag| flag.1);
    let mut used: Vec<usize> = format
        .lists
        .iter()
        .map(|list| list.given)
        .chain(format.pencil_marks)
        .chain(flags)
        .collect();
    used.retain(|&it| givens[it].value == Value::Bool(true) || marks(&givens[it]).next().is_some());
    used.sort_unstable();
    used.dedup();
    let opening = format.text(RULES).map(|text| text.otherwise.clone());
    let sentences =
        opening.into_iter().chain(used.into_iter().map(|given| declarations[given].doc()));
    sentences.filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join("\n")
}

pub fn append(object: &mut Map<String, Json>, key: &str, entry: Json) {
    if let Json::Array(list) = object.entry(key).or_insert(json!([])) {
        list.push(entry);
    }
}

fn marks(given: &Given) -> impl Iterator<Item = &Record> {
    items(given)
        .iter()
        .filter_map(|item| if let Value::Record(mark) = item { Some(&**mark) } else { None })
}

fn grid(format: &Format, givens: &[Given], size: usize, colours: &[Entry]) -> Json {
    let regions = format.regions.map(|given| region_numbers(items(&givens[given]), size));
    let entry = |(position, digit): (usize, &Value)| {
        let cell = Cell::new((position / size) as i16, (position % size) as i16);
        let mut entry =
            digit.as_int().map_or(json!({}), |digit| json!({"value": digit, "given": true}));
        if let Some(regions) = regions
            .as_ref()
            .filter(|it| it.get(position) != Some(&Some(usual_region(position, size))))
        {
            entry["region"] = json!(regions.get(position));
        }
        let limits = format.pencil_marks.iter().flat_map(|&given| marks(&givens[given]));
        let limits = limits.filter(|mark| cells_of(mark).contains(&cell));
        let limits =
            limits.filter_map(|mark| Some(mark.fields.get(1)?.as_collection()?.items().to_vec()));
        let allowed =
            limits.reduce(|all, own| all.into_iter().filter(|it| own.contains(it)).collect());
        if let Some(allowed) = allowed {
            entry["givenPencilMarks"] = allowed.iter().map(to_json).collect();
        }
        let name = &names(&[cell])[0];
        let is_here =
            |(_, area): &&Entry| area["cells"].as_array().is_some_and(|it| it.contains(name));
        let painted: Vec<&Json> =
            colours.iter().filter(is_here).map(|(_, area)| &area["baseC"]).collect();
        if let [first, others @ ..] = &painted[..] {
            entry["c"] = json!(first);
            if !others.is_empty() {
                entry["cArray"] = json!(painted);
            }
        }
        entry
    };
    let cells: Vec<Json> = items(&givens[format.digits]).iter().enumerate().map(entry).collect();
    cells.chunks(size).collect()
}

/// From 0. Labels that are all numbers of regions stay, and any others go by first appearance.
fn region_numbers(labels: &[Value], size: usize) -> Vec<Option<usize>> {
    let mut order: Vec<Value> = (1..=size).map(|number| Value::text(number.to_string())).collect();
    if !labels.iter().all(|label| label.is_blank() || order.contains(label)) {
        order.clear();
    }
    let mut number = |label: &Value| {
        order.extend((!order.contains(label)).then(|| label.clone()));
        order.iter().position(|other| other == label)
    };
    labels.iter().map(|label| if label.is_blank() { None } else { number(label) }).collect()
}

fn entries(list: &List, mark: &Record, size: usize) -> Vec<Json> {
    let cells = cells_of(mark);
    let mut entries = match list.shape {
        Shape::Cell => cells.iter().map(|&cell| json!({"cell": names(&[cell])[0]})).collect(),
        Shape::Cells => vec![json!({"cells": names(&cells)})],
        Shape::Lines => vec![json!({"lines": [names(&cells)]})],
        Shape::Clones => {
            let (own, others) = cells.split_at(cells.len() / 2);
            vec![json!({"cells": names(own), "cloneCells": names(others)})]
        }
        Shape::Arrows | Shape::Pills => {
            let length = mark.fields.get(1).and_then(Value::as_int).unwrap_or(1) as usize;
            let (bulb, shaft) = cells.split_at(length.min(cells.len()));
            let start = shaft.first().and_then(|next| next.nearest(bulb));
            let path: Vec<Cell> = start.into_iter().chain(shaft.iter().copied()).collect();
            return vec![json!({"lines": [names(&path)], "cells": names(bulb)})];
        }
    };
    for entry in &mut entries {
        for field in &mark.fields[1..] {
            match DIRECTIONS.iter().find(|(_, way)| field.as_text() == Some(way.name())) {
                Some(&(name, way)) => {
                    let is_inside = |cell: &Cell| {
                        [cell.row, cell.col].iter().all(|it| (0..size as i16).contains(it))
                    };
                    entry["cells"] =
                        names(&Vec::from_iter(cells[0].ray(way).take_while(is_inside)));
                    entry["direction"] = name.into();
                }
                None if field.as_collection().is_some() => entry["values"] = to_json(field),
                None => {}
            }
        }
        if let Some(value) = value(list, mark) {
            entry["value"] = value.into();
        }
    }
    entries
}

fn value(list: &List, mark: &Record) -> Option<String> {
    let own = mark
        .fields
        .get(1)
        .filter(|it| it.as_int().is_some() || it.as_text().is_some_and(|it| it != HIDDEN));
    let text = list.value.map(|value| value.to_string()).or(own.map(Value::to_string))?;
    Some(list.prefix.clone().unwrap_or_default() + &text)
}

/// The drawings that show a list's marks where its key is not known.
fn tagged_drawings(list: &List, given: &Given) -> Vec<Entry> {
    let mut entries = Vec::new();
    for drawn in &list.drawn {
        let mut places: Vec<(Vec<Cell>, Option<String>)> = Vec::new();
        for (mark, cells) in marks(given).map(|mark| (mark, cells_of(mark))) {
            let ends = [cells[0], cells[cells.len() - 1]];
            match (drawn.on, places.last_mut()) {
                (On::All, Some((all, _))) if drawn.key == "cage" => all.extend(cells),
                (On::All, _) => places.push((cells, value(list, mark))),
                (On::First, _) => places.push((vec![ends[0]], value(list, mark))),
                (On::Ends, _) => places.extend(ends.map(|end| (vec![end], value(list, mark)))),
            }
        }
        for (cells, value) in places {
            let mut entry = placed(drawn.key, &cells);
            drawn
                .fields
                .as_object()
                .into_iter()
                .flatten()
                .for_each(|(key, it)| entry[key] = it.clone());
            if drawn.shows_value {
                entry["value"] = json!(value);
            }
            if let Some(tag) = &list.tag {
                entry["fromConstraint"] = json!(tag);
            }
            entries.push((drawn.key.to_owned(), entry));
        }
    }
    entries
}

/// Only what states no rule may be among them.
fn add_extras(object: &mut Map<String, Json>, extras: &Given) -> Result<()> {
    let Some(text) = extras.value.as_text() else { return Ok(()) };
    let refusal = || {
        let message = format!("`{}` must be a JSON object of keys that state no rule", extras.name);
        let error = Diagnostic::new(Kind::Input, message)
            .help(format!("those are {}", KEPT_KEYS.join(", ")));
        extras.place(0).into_iter().fold(error, |error, place| error.label(place, "here"))
    };
    for (key, value) in serde_json::from_str::<Map<String, Json>>(text).map_err(|_| refusal())? {
        match value {
            _ if KEPT_KEYS.contains(&&*key) => drop(object.insert(key, value)),
            Json::Array(list)
                if DRAWING_KEYS.contains(&&*key) || (key == "negative" && list == ["foglight"]) =>
            {
                list.into_iter().for_each(|entry| append(object, &key, entry));
            }
            _ => return Err(refusal()),
        }
    }
    Ok(())
}
