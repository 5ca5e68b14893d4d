//! One entry of a given or of an answer.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Value;
use crate::formats::to_json;
use crate::value;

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
        map.serialize_entry("value", &to_json(&self.value))?;
        map.end()
    }
}
