//! An unfinished answer as an object of its entries by name: `{"entries": {"digit[r1c2]": 5}}`.
//!
//! It is the form that a player's moves take, since it can hold a lone wall, half a piece or pencil marks.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value as Json};

use super::marks::Marks;
use super::{Answer, Question};
use crate::api::Error;
use crate::board::Cell;
use crate::diagnostic::{Diagnostic, Kind};
use crate::formats::{geometry, to_json};
use crate::model::Model;
use crate::render::{Finding, Scene, blanks};
use crate::setter::claims::Stated;
use crate::setter::{Entries, Entry, Known, Part};
use crate::value::{UnknownKind, Value};

const KEY: &str = "entries";

pub(in crate::api) struct Writing {
    pub(super) entries: Entries,
    /// Entries by position, ascending, each with a value that its type may not allow.
    pub(super) said: Vec<(usize, Value)>,
    pencilled: Vec<(usize, Vec<Json>)>,
}

impl Writing {
    /// `None` if the answer is in another form.
    pub fn read(model: &Model, answer: &Answer) -> Result<Option<Writing>, Error> {
        let Some(members) = members(model, &answer.0.text) else { return Ok(None) };
        let entries = Entries::of(model);
        let positions: FxHashMap<String, usize> =
            entries.iter().map(|entry| entry.name(model)).zip(0..).collect();
        let (mut said, mut pencilled) = (Vec::new(), Vec::new());
        for (name, json) in members {
            let refused = |message| Error::new(Diagnostic::new(Kind::Input, message));
            let missing = || refused(format!("an answer has no entry {}", Json::from(&*name)));
            let position = *positions.get(&name).ok_or_else(missing)?;
            match (value_of(model, &entries[position], &json), json) {
                (Some(value), _) => said.push((position, value)),
                (None, Json::Array(marks)) => pencilled.push((position, marks)),
                (None, json) => return Err(refused(format!("{json} is no value for `{name}`"))),
            }
        }
        said.sort_by_key(|it| it.0);
        Ok(Some(Writing { entries, said, pencilled }))
    }

    /// A value for each unknown. Regions are blank, and a path has a blank for each step that is open.
    pub fn values(&self, model: &Model) -> Vec<Value> {
        self.values_of(model, |_, _| true)
    }

    fn values_of(&self, model: &Model, is_kept: impl Fn(&Entry, &Value) -> bool) -> Vec<Value> {
        let mut values = blanks(model);
        let slots =
            |it: &Value| it.as_collection().map_or(vec![Value::Blank], |c| c.items().into());
        let mut slots: Vec<Vec<Value>> = values.iter().map(slots).collect();
        for (entry, value) in self.each().filter(|(entry, value)| is_kept(entry, value)) {
            let slot = &mut slots[entry.unknown][entry.position.unwrap_or(0)];
            match entry.part {
                Part::Whole => *slot = value.clone(),
                Part::Step(step) => {
                    let mut steps = slot.as_collection().map_or(Vec::new(), |it| it.items().into());
                    steps.resize(step, Value::Blank);
                    *slot = Value::list(steps.into_iter().chain([value.clone()]));
                }
                Part::Joint(..) | Part::Cover(_) => {}
            }
        }
        for (value, mut slots) in values.iter_mut().zip(slots) {
            *value = match value.as_collection() {
                Some(table) => table.with_items(slots).into(),
                None => slots.swap_remove(0),
            };
        }
        values
    }

    /// Those that have a value of their type.
    pub(super) fn known<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = Known> {
        self.said.iter().filter_map(|(at, it)| Some((*at, self.entries[*at].code_of(model, it)?)))
    }

    /// Marks what [`Writing::values`] cannot hold: walls, joined cells, ruled-out entries and pencil marks.
    pub fn annotate(&self, model: &Model, scene: &mut Scene) {
        let mut joints = FxHashMap::<usize, Vec<_>>::default();
        for (entry, value) in self.each() {
            let (name, is_true) =
                (&model.unknowns[entry.unknown].name, *value == Value::Bool(true));
            match (entry.part, entry.cells(model)) {
                (_, None) => {}
                (Part::Joint(..) | Part::Cover(_), Some(cells)) if is_true => {
                    joints.entry(entry.unknown).or_default().push(cells);
                }
                (Part::Joint(..), Some(cells)) => _ = scene.mark(name, cells, Finding::Parted),
                (_, Some(cells)) if scene.bare_values(name).first() == Some(value) => {
                    scene.mark(name, cells, Finding::Empty);
                }
                _ => {}
            }
        }
        for (unknown, joined) in joints {
            scene.mark_joined(&model.unknowns[unknown].name, &joined);
        }
        for (entry, marks) in self.pencilled.iter().map(|(at, marks)| (&self.entries[*at], marks)) {
            let name = &model.unknowns[entry.unknown].name;
            let values = marks.iter().filter_map(|mark| value_of(model, entry, mark));
            let texts = values.map(|value| scene.spell(name, &value)).collect();
            if let Some(cells) = entry.cells(model) {
                scene.pencil(name, cells, texts);
            }
        }
    }

    fn each(&self) -> impl Iterator<Item = (&Entry, &Value)> {
        self.said.iter().map(|(position, value)| (&self.entries[*position], value))
    }
}

impl Question {
    /// As an answer to judge. Part of a piece says nothing yet.
    pub(super) fn state(&self, answer: &Answer, writing: &Writing) -> Result<Stated, Error> {
        let model = &*self.model;
        let values = writing.values_of(model, |entry, value| {
            model.unknowns[entry.unknown].kind != UnknownKind::Placement
                || entry.code_of(model, value).is_some()
        });
        let is_beyond_values = |&(at, code): &Known| match writing.entries[at].part {
            Part::Joint(..) | Part::Cover(_) => true,
            Part::Whole | Part::Step(_) => writing.entries[at].value(code).is_blank(),
        };
        let further = writing.known(model).filter(is_beyond_values).collect();
        let marks = writing.pencilled.iter().map(|(at, marks)| {
            let entry = &writing.entries[*at];
            Marks(entry.name(model), unknown_of(model, entry).clone(), marks.clone())
        });
        let model = Question::with_marks(model, answer, marks.collect())?;
        Ok(Stated { model, values, further, is_partial: true })
    }
}

/// Rules may have a `find` that is called `entries` too, whose keys are no names of entries.
fn members(model: &Model, text: &str) -> Option<Map<String, Json>> {
    let mut whole: Map<String, Json> = serde_json::from_str(text).ok()?;
    let Json::Object(members) = whole.remove(KEY).filter(|_| whole.is_empty())? else {
        return None;
    };
    let is_name = |key: &String| model.finds().any(|it| key.split('[').next() == Some(&it.name));
    (model.finds().all(|find| find.name != KEY) || members.keys().all(is_name)).then_some(members)
}

fn unknown_of<'m>(model: &'m Model, entry: &Entry) -> &'m Value {
    let step = if let Part::Step(step) = entry.part { Some(step) } else { None };
    let item =
        |value: &'m Value, at: usize| value.as_collection().map_or(value, |c| &c.items()[at]);
    entry.position.into_iter().chain(step).fold(&model.unknowns[entry.unknown].value, item)
}

/// `None` for a list of pencil marks.
fn value_of(model: &Model, entry: &Entry, json: &Json) -> Option<Value> {
    let options = match unknown_of(model, entry) {
        Value::Choice(choice) => choice.options.items(),
        own @ (Value::Cell(_) | Value::Collection(_)) => std::slice::from_ref(own),
        _ => &[],
    };
    if let Some(option) = options.iter().find(|option| to_json(option) == *json) {
        return Some(option.clone());
    }
    // A cell that is read knows no board, and so could not be drawn.
    let first =
        |it: &Value| it.as_cell().or_else(|| it.as_collection()?.items().first()?.as_cell());
    let board = options.iter().find_map(first).map(|cell| cell.board);
    let cell = |json: &Json| {
        let cell = geometry(&json.to_string())?.as_cell()?;
        Some(Value::Cell(Cell { board: board.unwrap_or(cell.board), ..cell }))
    };
    match json {
        Json::Null => Some(Value::Blank),
        Json::Bool(truth) => Some(Value::Bool(*truth)),
        Json::Number(number) => number.as_i64().map(Value::Int),
        Json::String(text) => Some(Value::text(text)),
        Json::Array(cells) if model.unknowns[entry.unknown].kind == UnknownKind::Placement => {
            cells.iter().map(cell).collect::<Option<Vec<_>>>().map(Value::list)
        }
        Json::Array(_) => board.and_then(|_| cell(json)),
        Json::Object(_) => None,
    }
}
