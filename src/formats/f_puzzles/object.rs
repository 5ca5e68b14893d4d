//! The parts of the JSON, each with its place for an error to point at.

use serde_json::Value as Json;

use crate::board::Cell;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::formats::lexicon::{integer, shortened};
use crate::formats::{json, span};
use crate::value::Value;

/// A JSON object, with the place of each member.
pub struct Object {
    pub place: Place,
    pub json: Json,
    pub members: Vec<(String, Place, Place)>,
}

impl Object {
    pub fn of(place: &Place) -> Result<Object> {
        let json = serde_json::from_str(place.text()).ok().filter(Json::is_object);
        let json = json.ok_or_else(|| error(place, "this must be an object"))?;
        Ok(Object { place: place.clone(), json, members: json::members(place)? })
    }

    /// The place of a member's value, if that says anything.
    pub fn get(&self, key: &str) -> Option<&Place> {
        self.needed(key).ok().filter(|_| !is_nothing(&self.json[key]))
    }

    pub fn needed(&self, key: &str) -> Result<&Place> {
        let found = self.members.iter().find(|member| member.0 == key);
        found
            .map(|member| &member.2)
            .ok_or_else(|| error(&self.place, format!("this has no `{key}`")))
    }
}

/// A number, whether or not it is in a string; other text; or blank.
pub fn scalar(json: &Json) -> Value {
    let text = json.as_str().map_or_else(|| json.to_string(), |text| text.trim().to_owned());
    match integer(text.strip_suffix(".0").unwrap_or(&text)) {
        _ if json.is_null() || text.is_empty() => Value::Blank,
        Some(number) => Value::Int(number),
        None => Value::text(text),
    }
}

pub fn is_nothing(json: &Json) -> bool {
    json.is_null() || *json == false || *json == "" || json.as_array().is_some_and(Vec::is_empty)
}

pub fn array(place: &Place) -> Result<Vec<Place>> {
    let is_array = place.text().starts_with('[');
    is_array.then(|| json::items(place)).ok_or_else(|| error(place, "this must be a list"))
}

pub fn objects(place: &Place) -> Result<Vec<Object>> {
    array(place)?.iter().map(Object::of).collect()
}

/// With a `size`, it must lie in the grid.
pub fn cell(place: &Place, size: Option<usize>) -> Result<Cell> {
    let name = place.text().trim_matches('"');
    let cell = span::any_cell(name)
        .ok_or_else(|| error(place, format!("`{}` is not a cell", shortened(name))))?;
    match size
        .is_none_or(|size| [cell.row, cell.col].iter().all(|it| (0..size as i16).contains(it)))
    {
        true => Ok(cell),
        false => Err(error(place, format!("{name} is off the grid"))),
    }
}

pub fn cells(place: &Place, size: Option<usize>) -> Result<Vec<Cell>> {
    array(place)?.iter().map(|item| cell(item, size)).collect()
}

pub fn paths(place: &Place, size: Option<usize>) -> Result<Vec<Vec<Cell>>> {
    array(place)?.iter().map(|path| cells(path, size)).collect()
}

pub fn error(place: &Place, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Kind::Input, message).label(place.clone(), "here")
}
