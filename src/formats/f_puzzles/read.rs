//! From the object to givens.

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::object::{Object, array, cell, cells, error, is_nothing, objects, paths, scalar};
use super::statement::{DRAWING_KEYS, Format, List, RULES, Shape, TEXT_KEYS};
use super::{drawings, url, write};
use crate::board::Cell;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Span, nearest};
use crate::formats::gather::Origin;
use crate::formats::lexicon::{integer, shortened};
use crate::formats::named_lines::prose;
use crate::formats::{Instance, Reader, span};
use crate::value::{Alternative, Aspect, HIDDEN, Pattern, Type, Value};

/// Keys that mean nothing to the rules, and are kept to be written again.
pub const KEPT_KEYS: [&str; 5] =
    ["metadata", "successMessage", "fogofwar", "foglight", "triggereffect"];
/// The object's frame, an answer that may be wrong, and settings of the editor.
const OTHER_KEYS: [&str; 7] = [
    "size",
    "grid",
    "negative",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];
/// The members by which a drawing says that it only shows a rule that has a key.
const TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
const LARGEST_SIZE: i64 = 99;

/// The givens so far.
pub struct Import<'a> {
    reader: &'a Reader<'a>,
    pub format: &'a Format,
    pub size: usize,
    values: Vec<(usize, Origin)>,
    /// For each given, the fields of each of its marks.
    marks: Vec<Vec<(Vec<Value>, Span)>>,
    extras: Map<String, Json>,
    notes: Vec<Diagnostic>,
}

pub fn read(reader: &Reader, place: &Place) -> Result<Instance> {
    let object = Object::of(&url::object(place)?)?;
    let size = object.needed("size")?;
    let size = scalar(&object.json["size"])
        .as_int()
        .filter(|it| (1..=LARGEST_SIZE).contains(it))
        .ok_or_else(|| error(size, "this is not the size of a grid"))?;
    let format = &super::format(reader.schema, size)?;
    let marks = vec![Vec::new(); reader.origins.len()];
    let (values, extras, notes) = Default::default();
    let mut import = Import { reader, format, size: size as usize, values, marks, extras, notes };
    import.check_keys(&object)?;
    import.read_rules(&object)?;
    import.read_grid(object.needed("grid")?)?;
    import.read_negatives(&object)?;
    import.read_drawings(&object)?;
    import.finish(&object)
}

impl Import<'_> {
    fn check_keys(&self, object: &Object) -> Result<()> {
        let lists = self.format.lists.iter().map(|list| &*list.key);
        let rules = lists.chain(self.format.flags.iter().map(|flag| &*flag.0));
        let known = rules.chain(KEPT_KEYS).chain(OTHER_KEYS).chain(TEXT_KEYS).chain(DRAWING_KEYS);
        let mut members = object.members.iter().filter(|(key, ..)| !is_nothing(&object.json[key]));
        match members.find(|(key, ..)| !known.clone().any(|own| own == key)) {
            Some((key, place, _)) => Err(unknown("key", key, place, known)),
            None => Ok(()),
        }
    }

    fn read_rules(&mut self, object: &Object) -> Result<()> {
        for (key, given) in &self.format.flags {
            match object.get(key) {
                Some(place) if object.json[key] == true => {
                    self.set(*given, Value::Bool(true), place)
                }
                Some(place) => return Err(error(place, format!("`{key}` must be true or false"))),
                None => {}
            }
        }
        for (key, _, place) in &object.members {
            let lists = || self.format.lists.iter().filter(|list| list.key == *key);
            if lists().next().is_some() && object.get(key).is_some() {
                for entry in objects(place)? {
                    match lists().find(|list| takes(list, &entry)) {
                        Some(list) => self.read_entry(list, &entry)?,
                        None if DRAWING_KEYS.contains(&&**key) => {}
                        None => {
                            return Err(error(
                                &entry.place,
                                format!("the rules have no such `{key}`"),
                            ));
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn read_entry(&mut self, list: &List, entry: &Object) -> Result<()> {
        let ty = self.ty(list.given)?;
        let size = (!ty.has(&Aspect::Outside)).then_some(self.size);
        let cells = |member: &str| cells(entry.needed(member)?, size);
        let paths = || entry.get("lines").map_or(Ok(Vec::new()), |lines| paths(lines, size));
        let mut spans = match list.shape {
            Shape::Cell => vec![vec![cell(entry.needed("cell")?, size)?]],
            Shape::Cells => vec![cells("cells")?],
            Shape::Lines => entry.needed("lines").and_then(|_| paths())?,
            Shape::Clones => match (cells("cells")?, cells("cloneCells")?) {
                (own, others) if own.len() == others.len() => vec![[own, others].concat()],
                _ => {
                    return Err(error(
                        &entry.place,
                        "this clone has two shapes of different sizes",
                    ));
                }
            },
            Shape::Arrows | Shape::Pills => {
                let (bulb, mut paths) = (cells("cells")?, paths()?);
                paths.retain(|path| path.len() > 1);
                if paths.iter().any(|path| !bulb.contains(&path[0])) {
                    return Err(error(
                        &entry.place,
                        "a line of this arrow does not start at its bulb",
                    ));
                }
                for &cell in bulb.iter().filter(|_| paths.is_empty()) {
                    self.decorate("circle", vec![cell], entry)?;
                }
                paths.iter().map(|path| [&bulb, &path[1..]].concat()).collect()
            }
        };
        spans.retain(|cells| !cells.is_empty());
        let Some(data) = self.data(list, &ty, entry, &spans)? else { return Ok(()) };
        for cells in spans {
            let is_loop = (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
            if is_loop && !list.may_loop && !matches!(list.shape, Shape::Clones | Shape::Cells) {
                self.warn(
                    &entry.place,
                    "this line comes to a cell twice, which programs read in different ways",
                );
            }
            self.push(list.given, cells, data.clone(), &entry.place);
        }
        Ok(())
    }

    /// The fields that follow the cells, or `None` if the entry has no value and so is no rule.
    fn data(
        &mut self,
        list: &List,
        ty: &Type,
        entry: &Object,
        spans: &[Vec<Cell>],
    ) -> Result<Option<Vec<Value>>> {
        let mut data = Vec::new();
        for (_, field) in span::pattern(ty).iter().flat_map(|pattern| pattern.fields().skip(1)) {
            let value = if list.shape == Shape::Pills {
                Value::Int(entry.json["cells"].as_array().map_or(0, Vec::len) as i64)
            } else if field.has(&Aspect::Compass) {
                let place = entry.needed("direction")?;
                let found = write::DIRECTIONS.iter().find(|it| entry.json["direction"] == it.0);
                Value::text(
                    found.ok_or_else(|| error(place, "a direction is UL, UR, DL or DR"))?.1.name(),
                )
            } else if let [Alternative::Line(_)] = field.alternatives[..] {
                let values = entry.get("values").and(entry.json["values"].as_array());
                values.map_or(Value::Blank, |values| Value::list(values.iter().map(scalar)))
            } else {
                match own_value(list, entry) {
                    Value::Int(number) if list.none == Some(number) => Value::Blank,
                    Value::Text(text) if list.takes_any_text => {
                        self.warn(
                            &entry.place,
                            format!("`{}` is not a number, so it is only shown", shortened(&text)),
                        );
                        spans
                            .iter()
                            .try_for_each(|cells| self.decorate("cage", cells.clone(), entry))?;
                        Value::Blank
                    }
                    Value::Text(text) => Value::text(text.to_uppercase()),
                    value => value,
                }
            };
            data.push(match value {
                Value::Blank if field.admits_blank() => value,
                Value::Blank if field.contains(&Value::text(HIDDEN)) => Value::text(HIDDEN),
                Value::Blank => return Ok(None),
                _ => value,
            });
        }
        Ok(Some(data))
    }

    fn read_negatives(&mut self, object: &Object) -> Result<()> {
        for place in object.get("negative").map_or(Ok(Vec::new()), array)? {
            let (name, negatives) = (place.text().trim_matches('"'), &self.format.negatives);
            match negatives.iter().find(|negative| negative.0 == name) {
                Some(&(_, given)) => self.set(given, Value::Bool(true), &place),
                None if name == "foglight" => self.keep("negative", name.into()),
                None => {
                    return Err(unknown(
                        "negative constraint",
                        name,
                        &place,
                        negatives.iter().map(|it| &*it.0),
                    ));
                }
            }
            let lists =
                self.format.lists.iter().filter(|list| list.key == name && list.none.is_some());
            if lists
                .flat_map(|list| &self.marks[list.given])
                .any(|mark| mark.0.get(1).is_some_and(|it| !it.is_blank()))
            {
                self.warn(&place, "this forbids just the values that its marks have, but some programs forbid the usual one too");
            }
        }
        Ok(())
    }

    /// A drawing that only shows a rule with a key is left out, since the rule's mark draws itself.
    fn read_drawings(&mut self, object: &Object) -> Result<()> {
        let tagged = || self.format.lists.iter().filter(|list| list.tag.is_some());
        let marks = tagged().flat_map(|list| &self.marks[list.given]);
        let shown: Vec<Value> = marks
            .filter_map(|mark| mark.0[0].as_collection())
            .flat_map(|it| it.items().to_vec())
            .collect();
        let (mut untagged, mut orphan) = (None, None);
        for key in DRAWING_KEYS {
            for entry in object.get(key).map_or(Ok(Vec::new()), objects)? {
                let text = entry.json["value"].as_str().unwrap_or_default();
                if self.format.lists.iter().any(|list| list.key == key && takes(list, &entry))
                    || text.starts_with("solution:")
                {
                    continue;
                }
                let spans = match key {
                    "line" => entry.get("lines").map(|lines| paths(lines, None)),
                    _ => entry.get("cells").map(|own| cells(own, None).map(|cells| vec![cells])),
                };
                let is_setting =
                    key == "cage" && (["FOW", "FOGLIGHT"].contains(&text) || text.contains(": "));
                let Some(Ok(spans)) = spans.filter(|_| !is_setting) else {
                    self.keep(key, entry.json);
                    continue;
                };
                let has_tag = TAGS.iter().any(|tag| entry.get(tag).is_some());
                let is_shown = match tagged()
                    .find(|list| entry.json[TAGS[0]].as_str() == list.tag.as_deref())
                {
                    Some(list) => object.get(&list.key).is_some(),
                    None => {
                        has_tag
                            && spans
                                .iter()
                                .flatten()
                                .all(|&cell| shown.contains(&Value::Cell(cell)))
                    }
                };
                if !is_shown {
                    if has_tag { &mut orphan } else { &mut untagged }
                        .get_or_insert(entry.place.clone());
                    spans.into_iter().try_for_each(|cells| self.decorate(key, cells, &entry))?;
                }
            }
        }
        if let Some(place) = orphan {
            self.warn(&place, "this drawing is tagged as part of a rule that no key states, so that rule is not applied");
        }
        if let Some(place) = untagged {
            self.warn(&place, "the puzzle has drawings, such as this one, and any rule that they stand for is not applied");
        }
        Ok(())
    }

    fn finish(mut self, object: &Object) -> Result<Instance> {
        let format = self.format;
        for text in &format.texts {
            let in_metadata =
                &object.json["metadata"][if text.key == RULES { "rules" } else { &text.key }];
            let words = [&object.json[&text.key], in_metadata]
                .map(|it| prose(it.as_str().unwrap_or_default()));
            let words =
                words.into_iter().find(|it| it.as_text().is_some_and(|it| it != text.otherwise));
            words.into_iter().for_each(|words| self.set(text.given, words, &object.place));
        }
        for key in KEPT_KEYS.into_iter().filter(|key| object.get(key).is_some()) {
            self.extras.insert(key.into(), object.json[key].clone());
        }
        // It would be wrong once the puzzle is changed.
        self.extras
            .get_mut("metadata")
            .and_then(Json::as_object_mut)
            .map(|it| it.shift_remove("solution"));
        if let Some(given) = format.extras.filter(|_| !self.extras.is_empty()) {
            self.set(given, prose(&Json::Object(self.extras.clone()).to_string()), &object.place);
        }
        for &(_, given) in format.flags.iter().chain(&format.negatives) {
            if self.is_wanted(given) && self.values.iter().all(|own| own.0 != given) {
                self.set(given, Value::Bool(false), &object.place);
            }
        }
        for (given, marks) in std::mem::take(&mut self.marks).into_iter().enumerate() {
            if !marks.is_empty()
                || (self.is_wanted(given) && format.lists.iter().any(|it| it.given == given))
            {
                self.values.push((
                    given,
                    Origin::Added(Box::new(Origin::Marks(object.place.clone(), marks))),
                ));
            }
        }
        let mut instance = self.reader.read_named(self.values, &object.place)?;
        instance.notes.append(&mut self.notes);
        // Rules text that was made from the keys says nothing more than they do.
        if let Some(text) = format.text(RULES) {
            let made =
                write::rules_in_words(format, self.reader.schema.declarations(), &instance.givens);
            if instance.givens[text.given].value.as_text() == Some(&made) {
                instance.givens[text.given].value = Value::Blank;
            }
        }
        Ok(instance)
    }

    /// Whether the rules have no value of their own for a given.
    pub fn is_wanted(&self, given: usize) -> bool {
        matches!(self.reader.origins[given], Origin::Input)
    }

    fn ty(&self, given: usize) -> Result<Type> {
        let ty = self.reader.gathering().lexicon_with_sizes(given, self.size).ty;
        let declaration = &self.reader.schema.declarations()[given];
        let message =
            format!("the format f-puzzles needs `{}` to be a list of marks", declaration.name);
        let error = || {
            Diagnostic::new(Kind::Rules, message).label(declaration.place.clone(), "declared here")
        };
        Some(ty).filter(|ty| ty.has(&Aspect::Span)).ok_or_else(error)
    }

    pub fn set(&mut self, given: usize, value: Value, place: &Place) {
        self.values.push((given, Origin::Value(value, place.clone())));
    }

    pub fn push(&mut self, given: usize, cells: Vec<Cell>, mut data: Vec<Value>, place: &Place) {
        data.insert(0, Value::list(cells.into_iter().map(Value::Cell)));
        self.marks[given].push((data, place.span));
    }

    fn decorate(&mut self, key: &str, cells: Vec<Cell>, entry: &Object) -> Result<()> {
        if let Some(&(_, given)) =
            self.format.drawings.iter().find(|it| it.0 == key && !cells.is_empty())
        {
            let pattern: Option<Arc<Pattern>> = span::pattern(&self.ty(given)?).cloned();
            let data = pattern.map(|pattern| drawings::fields(&pattern, &entry.json));
            self.push(given, cells, data.unwrap_or_default(), &entry.place);
        }
        Ok(())
    }

    fn keep(&mut self, key: &str, entry: Json) {
        write::append(&mut self.extras, key, entry);
    }

    fn warn(&mut self, place: &Place, message: impl Into<String>) {
        let message = message.into();
        if self.notes.iter().all(|note| note.message != message) {
            self.notes.push(Diagnostic::new(Kind::Warning, message).label(place.clone(), "here"));
        }
    }
}

/// Whether an entry under a list's key is one of its marks.
fn takes(list: &List, entry: &Object) -> bool {
    let is_pill = entry.json["cells"].as_array().is_some_and(|bulb| bulb.len() > 1);
    list.shape != if is_pill { Shape::Arrows } else { Shape::Pills }
        && list.value.is_none_or(|value| own_value(list, entry) == Value::Int(value))
        && (list.prefix.is_none() || own_value(list, entry).as_int().is_some())
}

fn own_value(list: &List, entry: &Object) -> Value {
    let value = &entry.json["value"];
    let Some(prefix) = &list.prefix else { return scalar(value) };
    value
        .as_str()
        .and_then(|text| integer(text.strip_prefix(prefix)?))
        .map_or(Value::Blank, Value::Int)
}

fn unknown<'k>(
    what: &str,
    name: &str,
    place: &Place,
    known: impl Iterator<Item = &'k str>,
) -> Diagnostic {
    let advice = "without it the puzzle would be another; take it out, and state its rule in a file of your own";
    let help = nearest(name, known).map_or(advice.into(), |near| format!("did you mean `{near}`?"));
    error(
        place,
        format!("the puzzle has the {what} `{}`, which the rules do not know", shortened(name)),
    )
    .help(help)
}
