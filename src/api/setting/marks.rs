//! Pencil marks in a JSON answer: a list of values in place of one, as `forced` prints them.

use std::sync::Arc;

use serde_json::Value as Json;

use super::{Answer, Question};
use crate::api::Error;
use crate::diagnostic::{Diagnostic, Kind};
use crate::formats::to_json;
use crate::model::{Builder, Constraint, Model, RuleInstance, Unknown};
use crate::value::{Collection, Condition, Domain, UnknownKind, Value};

/// The name of an entry, its unknown, and the values that are listed for it.
pub struct Marks(pub String, pub Value, pub Vec<Json>);

impl Question {
    /// The answer with `null` for each list of marks, and those lists. `None` if it has none.
    pub(super) fn without_marks(
        &self,
        answer: &Answer,
    ) -> Result<Option<(Answer, Vec<Marks>)>, Error> {
        let Ok(mut json) = serde_json::from_str::<Json>(&answer.0.text) else { return Ok(None) };
        let mut marks = Vec::new();
        for find in self.model.finds().filter(|find| find.kind == UnknownKind::Plain) {
            let shape = match find.value.as_collection().filter(|_| find.is_indexed) {
                Some(table) => {
                    let positions = (0..table.len() as i64).map(Value::Int).collect();
                    to_json(&Collection::table(table.keys().clone(), positions).into())
                }
                None => Json::from(0),
            };
            json.get_mut(&find.name)
                .into_iter()
                .for_each(|said| take(find, &shape, said, &mut marks));
        }
        if marks.is_empty() {
            return Ok(None);
        }
        Ok(Some((Answer::from_reader(&answer.0.name, json.to_string().as_bytes())?, marks)))
    }

    /// The model with a rule instance for each list.
    pub(super) fn with_marks(
        model: &Model,
        answer: &Answer,
        marks: Vec<Marks>,
    ) -> Result<Arc<Model>, Error> {
        let (mut builder, mut model, place) =
            (Builder::resume(model), model.clone(), answer.0.whole());
        for Marks(name, unknown, listed) in marks {
            let Some(condition) = among(&mut builder, &unknown, &listed) else {
                let message = format!("{} are not pencil marks for `{name}`", Json::from(listed));
                let help = "list one or more values of its type, or write `null`";
                return Err(Error::new(Diagnostic::new(Kind::Input, message).help(help)));
            };
            let label = format!("The answer has {} for {name}", Json::from(listed));
            model
                .constraints
                .push(Constraint { condition, instance: Some(model.instances.len() as u32) });
            model.instances.push(RuleInstance {
                label,
                place: place.clone(),
                clues: Vec::new(),
                cells: Vec::new(),
            });
        }
        let Model { nodes, bounds, .. } = builder.finish();
        Ok(Arc::new(Model { nodes, bounds, ..model }))
    }
}

/// `shape` is laid out as the find's value is, with each entry's position in its place.
fn take(find: &Unknown, shape: &Json, said: &mut Json, marks: &mut Vec<Marks>) {
    match (shape, &mut *said) {
        (Json::Array(shapes), Json::Array(items)) => {
            shapes.iter().zip(items).for_each(|(shape, item)| take(find, shape, item, marks));
        }
        (Json::Object(shapes), Json::Object(members)) => {
            for (key, member) in members {
                shapes.get(key).into_iter().for_each(|shape| take(find, shape, member, marks));
            }
        }
        (Json::Number(position), Json::Array(listed)) => {
            let table = find.value.as_collection().filter(|_| find.is_indexed);
            let (name, unknown) = match table.zip(position.as_u64()) {
                Some((table, at)) => (
                    format!("{}[{}]", find.name, table.key(at as usize)),
                    &table.items()[at as usize],
                ),
                None => (find.name.clone(), &find.value),
            };
            let is_list = |value: &Value| value.as_collection().is_some();
            let holds_lists =
                matches!(unknown, Value::Choice(it) if it.options.items().iter().any(is_list));
            if !holds_lists && !is_list(unknown) {
                marks.push(Marks(name, unknown.clone(), std::mem::take(listed)));
                *said = Json::Null;
            }
        }
        _ => {}
    }
}

/// When the unknown has one of the values, unless one of them is not of its type.
fn among(builder: &mut Builder, unknown: &Value, listed: &[Json]) -> Option<Condition> {
    listed.first()?;
    let (term, values): (_, Option<Vec<i64>>) = match unknown {
        Value::Number(number) => {
            let domain = builder.domain(number.term);
            (
                number.term,
                listed.iter().map(|it| it.as_i64().filter(|&it| domain.contains(it))).collect(),
            )
        }
        Value::Choice(choice) => {
            let position =
                |mark: &Json| choice.options.items().iter().position(|it| to_json(it) == *mark);
            (choice.selector, listed.iter().map(|mark| Some(position(mark)? as i64)).collect())
        }
        Value::Condition(holds) => {
            let ways = listed.iter().map(|mark| Some(holds.negated_if(!mark.as_bool()?)));
            return Some(builder.any(ways.collect::<Option<Vec<_>>>()?));
        }
        known => return Some(Condition::constant(listed.contains(&to_json(known)))),
    };
    Some(builder.within(term, &Domain::from_values(values?)))
}
