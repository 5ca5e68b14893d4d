//! One entry of a given or of an answer.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Value;
use super::puzzle::Instance;
use crate::formats::to_json;
use crate::model::Model;
use crate::setter;
use crate::value::{self, Clue};

/// A clue, or one thing that a person writes down: where it is, and its value.
///
/// Its serde form is `{"name": "digit[r1c2]", "field": "digit", "keys": [[0, 1]], "value": 5}`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    name: String,
    field: String,
    keys: Vec<value::Value>,
    value: value::Value,
}

impl Entry {
    pub(super) fn new(field: &str, keys: Vec<value::Value>, value: value::Value) -> Entry {
        let name = keys.iter().fold(field.to_owned(), |name, key| format!("{name}[{key}]"));
        Entry { name, field: field.into(), keys, value }
    }

    pub(super) fn of_answer(model: &Model, entry: &setter::Entry, value: value::Value) -> Entry {
        let field = model.unknowns[entry.unknown].name.clone();
        Entry { name: entry.name(model), field, keys: entry.keys(model), value }
    }

    pub(super) fn of_clue(instance: &Instance, Clue { given, entry }: Clue) -> Entry {
        let is_indexed = !instance.rules.program.declarations()[given as usize].extents.is_empty();
        let (given, entry) = (&instance.givens[given as usize], entry as usize);
        match given.value.as_collection().filter(|_| is_indexed) {
            Some(it) => Entry::new(&given.name, vec![it.key(entry)], it.items()[entry].clone()),
            None => Entry::new(&given.name, Vec::new(), given.value.clone()),
        }
    }

    /// The items of its value, where that is a list of candidates.
    pub(super) fn candidates(&self) -> Vec<Value> {
        self.value.as_collection().into_iter().flat_map(|it| it.items()).map(Value::of).collect()
    }

    pub(super) fn json(&self) -> serde_json::Value {
        to_json(&self.value)
    }

    /// As the rules would write it: `digit[r1c2]`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its given or `find`.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// Its key, if its field has an index. A step of a path has its number after that, and the
    /// condition that two cells share a region has their edge.
    pub fn keys(&self) -> Vec<Value> {
        self.keys.iter().map(Value::of).collect()
    }

    /// Its value.
    pub fn value(&self) -> Value {
        Value::of(&self.value)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("field", &self.field)?;
        map.serialize_entry("keys", &Vec::from_iter(self.keys.iter().map(to_json)))?;
        map.serialize_entry("value", &self.json())?;
        map.end()
    }
}
