//! The values that each unknown can take.

use std::sync::Arc;

use serde_json::Value as Json;

use super::Question;
use super::sketch::{Shown, Sketch};
use crate::api::{self, Error, Partial, Picture, Puzzle, Solution, Value};
use crate::formats::to_json;
use crate::model::Role;
use crate::render::Finding;
use crate::setter::{self, Entry, Known, Part};
use crate::value::{self, Collection, UnknownKind};

/// The most values of an entry that a picture lists.
const MOST_LISTED: usize = 20;

/// For each *entry* of an answer, the values that it has in at least one solution.
///
/// An entry is one thing that a person writes down, named as the rules would name it:
/// `digit[r1c2]`, or `route[0]` for a step of a path. A piece is one entry, whose values are lists
/// of cells. Regions have an entry for each two neighbours, such as `room[r1c1-r1c2]`, which is true
/// if they lie in the same one.
#[derive(Debug, Clone)]
pub struct Candidates {
    sketch: Box<Sketch>,
    found: Arc<setter::Candidates>,
}

impl Puzzle {
    /// The values that each unknown can take, or `None` if there is no solution.
    ///
    /// ```
    /// use puz::Value::Int;
    ///
    /// let rules = puz::Rules::from_text("find a[2]: 1..5\nrule { a[0] == 2 * a[1] }")?;
    /// let candidates = rules.puzzle(&puz::Input::new())?.candidates()?.expect("2 1 is a solution");
    /// assert_eq!(candidates.get("a[0]"), Some(vec![Int(2), Int(4)]));
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn candidates(&self) -> Result<Option<Candidates>, Error> {
        let (question, mut found) = (Question::plain(self)?, None);
        let outcome = setter::forced(&question.context, &question.model, &mut found);
        let candidates = found.map(|mut found| {
            for (entry, codes) in found.entries.iter().zip(&mut found.values) {
                codes.sort_by_key(|&code| (entry.flag(true) == Some(code), code));
            }
            let sketch = Box::new(Sketch::new(&question, Shown::Nothing));
            Candidates { sketch, found: Arc::new(found) }
        });
        match outcome {
            Ok(()) => Ok(candidates),
            Err(error) => {
                Err(question.with_partial(error, Partial { candidates, ..Partial::default() }))
            }
        }
    }
}

impl Candidates {
    /// The values of the entry with this name, in the order of its type.
    pub fn get(&self, entry: &str) -> Option<Vec<Value>> {
        self.entries().find(|(name, _)| name == entry).map(|(_, values)| values)
    }

    /// The name and the values of each entry, in order.
    pub fn entries(&self) -> impl Iterator<Item = (String, Vec<Value>)> {
        self.lists().map(|(entry, values)| {
            (entry.name(&self.sketch.model), values.iter().map(Value::of).collect())
        })
    }

    /// Each entry with its `find` and keys. Its value is the list of its candidates.
    pub fn listed(&self) -> Vec<api::Entry> {
        let typed = |(entry, values): (&Entry, Vec<_>)| {
            api::Entry::of_answer(&self.sketch.model, entry, value::Value::list(values))
        };
        self.lists().map(typed).collect()
    }

    /// A JSON object that is shaped like a solution, with a list of values in place of each value.
    /// Regions are an object of their entries.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    fn json(&self) -> Json {
        let (model, lists) = (&self.sketch.model, Vec::from_iter(self.lists()));
        let of_holder = |kind: UnknownKind, lists: &[(&Entry, Vec<value::Value>)]| -> Json {
            let values = |values: &[value::Value]| values.iter().map(to_json).collect::<Json>();
            let named =
                |(entry, list): &(&Entry, Vec<_>)| Some((entry.part_name(model)?, values(list)));
            match kind {
                UnknownKind::Tiling | UnknownKind::Partition => {
                    lists.iter().filter_map(named).collect()
                }
                UnknownKind::Path => lists.iter().map(|(_, list)| values(list)).collect(),
                _ => lists.first().map_or(Json::Null, |(_, list)| values(list)),
            }
        };
        let finds = model.unknowns.iter().enumerate().filter(|each| each.1.role == Role::Answer);
        let members = finds.map(|(unknown, find)| {
            let holder = |position: Option<usize>| {
                let key = |(entry, _): &(&Entry, _)| (entry.unknown, entry.position);
                let start = lists.partition_point(|each| key(each) < (unknown, position));
                let end = lists.partition_point(|each| key(each) <= (unknown, position));
                of_holder(find.kind, &lists[start..end])
            };
            let shaped = match find.value.as_collection().filter(|_| find.is_indexed) {
                None => holder(None),
                Some(table) => {
                    let positions = (0..table.len() as i64).map(value::Value::Int).collect();
                    let mut shape =
                        to_json(&Collection::table(table.keys().clone(), positions).into());
                    fill(&mut shape, &|position| holder(Some(position)));
                    shape
                }
            };
            (find.name.as_str(), shaped)
        });
        members.collect()
    }

    /// The board, with what is forced written in, and pencil marks or a `?` wherever it is open.
    pub fn picture(&self) -> Result<Picture, Error> {
        let (model, found) = (&self.sketch.model, &self.found);
        if found.second.is_none() {
            return Solution::new(&self.sketch.instance, model, &found.first).picture();
        }
        let forced = found.values.iter().enumerate().filter(|(_, codes)| codes.len() == 1);
        let forced: Vec<Known> = forced.map(|(entry, codes)| (entry, codes[0])).collect();
        let mut scene = self.sketch.scene(&found.entries, &forced, false)?;
        let is_listed = |entry: &Entry| matches!(entry.part, Part::Step(_));
        for (entry, values) in self.lists().filter(|each| each.1.len() > 1 || is_listed(each.0)) {
            let name = &model.unknowns[entry.unknown].name;
            let mut texts: Vec<String> = values.iter().map(|it| scene.spell(name, it)).collect();
            let notes = if entry.flag(true).is_some() { Vec::new() } else { texts.clone() };
            if !entry
                .cells(model)
                .is_some_and(|cells| scene.mark(name, cells, Finding::Open(notes)))
            {
                if texts.len() > MOST_LISTED {
                    let more = texts.split_off(MOST_LISTED - 1).len();
                    texts.push(format!("and {more} more"));
                }
                scene.lines.push(format!("{}: {}", entry.name(model), texts.join(", ")));
            }
        }
        Ok(Picture::new(vec![scene]))
    }

    fn lists(&self) -> impl Iterator<Item = (&Entry, Vec<value::Value>)> {
        let lists = self.found.entries.iter().zip(&self.found.values);
        lists.map(|(entry, codes)| (entry, codes.iter().map(|&code| entry.value(code)).collect()))
    }
}

/// As [`Candidates::to_json`].
impl serde::Serialize for Candidates {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

/// Replaces each number in some JSON.
fn fill(shape: &mut Json, value_at: &dyn Fn(usize) -> Json) {
    match shape {
        Json::Array(items) => items.iter_mut().for_each(|item| fill(item, value_at)),
        Json::Object(members) => members.values_mut().for_each(|item| fill(item, value_at)),
        _ => *shape = shape.as_u64().map_or(Json::Null, |position| value_at(position as usize)),
    }
}
