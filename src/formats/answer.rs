//! A proposed answer: the `find`s in order, read as input is, or a JSON solution.
//!
//! The unknowns are described to a [`Reader`] as if they were givens.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::gather::Origin;
use super::lexicon::{Lexicon, integer};
use super::link::Link;
use super::schema::Schema;
use super::text::fields::fields;
use super::text::lines::Lines;
use super::text::title;
use super::{Instance, Reader, json};
use crate::board::Size;
use crate::compile::{Declaration, Extent, Layout};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, nearest};
use crate::model::{Model, Unknown};
use crate::value::{Alternative, Collection, Given, Keys, Type, UnknownKind, Value};

/// Reads a value for each of a model's `find`s, as one "given" each.
///
/// A plain unknown has its own keys, and may hold any integer where it holds one, so that the rules can judge it. A path
/// or a placement is a list of cells. Regions are labels 1, 2, 3… over their keys. If the answer `is_partial`, a blank
/// is an entry that is still open, and a list of cells may be short.
pub fn read_answer(model: &Model, source: &Arc<Source>, is_partial: bool) -> Result<Instance> {
    let mut answer = Finds::new(model, is_partial, false).read(source).or_else(|error| {
        // Only where its bounds are known can `123` be seen to be three values.
        Finds::new(model, is_partial, true).read(source).map_err(|_| error.or_undecodable())
    })?;
    for (given, find) in answer.givens.iter_mut().zip(model.finds()) {
        match &find.value {
            Value::Regions(_) => given.value = renumbered(&given.value),
            _ if find.kind == UnknownKind::Placement => {
                given.value = as_placed(given, find, is_partial)?
            }
            Value::Collection(entries) if entries.layout().is_some() => {
                check_no_pencil_marks(given, &plain_type(model, entries.items(), true))?
            }
            _ => {}
        }
    }
    Ok(answer)
}

/// The cells of each piece in the order that the model has them.
fn as_placed(given: &Given, find: &Unknown, is_partial: bool) -> Result<Value> {
    let placed = |(position, (own, said)): (usize, (&Value, &Value))| {
        let cells = said.as_collection().map_or(&[][..], |cells| cells.items());
        let options = if let Value::Choice(choice) = own { choice.options.items() } else { &[] };
        let mut options = options.iter().filter_map(Value::as_collection);
        let fewest = match own {
            Value::Piece(view) => view.0.forms.iter().map(|form| form.offsets().len()).min(),
            _ => options.clone().map(|option| option.len()).min(),
        };
        let count = cells.iter().filter(|cell| !cell.is_blank()).count();
        if is_partial && !cells.is_empty() && count < fewest.unwrap_or(0) {
            let error =
                Diagnostic::new(Kind::Input, format!("`{}` is only part of a piece", find.name))
                    .help("write a blank for each of its cells that is open, in reading order");
            return Err(given
                .place(position)
                .into_iter()
                .fold(error, |it, place| it.label(place, "here")));
        }
        let is_it = |option: &&Arc<Collection>| {
            option.len() == cells.len() && option.items().iter().all(|cell| cells.contains(cell))
        };
        Ok(options
            .find(is_it)
            .map_or_else(|| said.clone(), |option| Value::Collection(Arc::clone(option))))
    };
    match (find.value.as_collection().filter(|_| find.is_indexed), given.value.as_collection()) {
        (Some(own), Some(said)) => {
            let pieces = own.items().iter().zip(said.items()).enumerate().map(placed);
            Ok(said.with_items(pieces.collect::<Result<_>>()?).into())
        }
        _ => placed((0, (&find.value, &given.value))),
    }
}

/// Refuses a cell such as `357` in a grid of `1..9`, which lists candidates and is no wrong number.
fn check_no_pencil_marks(given: &Given, ty: &Type) -> Result<()> {
    let is_marks = |value: &Value| {
        let text = value.to_string();
        let digits = text.chars().filter_map(|digit| digit.to_digit(10));
        let marks: FxHashSet<_> =
            digits.filter(|&it| ty.contains(&Value::Int(it.into()))).collect();
        let shortest = if ty.contains(&Value::Int(10)) { 3 } else { 2 };
        !ty.contains(value) && marks.len() == text.len() && marks.len() >= shortest
    };
    let Some(entries) = given.value.as_collection() else { return Ok(()) };
    let Some(position) = entries.items().iter().position(is_marks) else { return Ok(()) };
    let (key, marks) = (entries.keys().get(position), &entries.items()[position]);
    let message = format!("{marks} is not one value for `{}[{key}]`", given.name);
    let help = format!("it must be {ty}; pencil marks are read only in an unfinished answer");
    let error = Diagnostic::new(Kind::Input, message).help(help);
    Err(given.place(position).into_iter().fold(error, |error, place| error.label(place, "here")))
}

struct Finds {
    declarations: Vec<Declaration>,
    shapes: Vec<(Layout, Type)>,
    is_partial: bool,
}

impl Finds {
    fn new(model: &Model, is_partial: bool, is_bounded: bool) -> Self {
        let shapes: Vec<_> =
            model.finds().map(|find| shape(model, find, is_partial, is_bounded)).collect();
        let declare = |(find, (layout, _)): (&Unknown, &(Layout, Type))| Declaration {
            name: find.name.clone(),
            place: find.place.clone(),
            extents: match layout {
                Layout::Single => Vec::new(),
                Layout::Keyed(Keys::Rectangle(_), _) => vec![Extent::Computed; 2],
                _ => vec![Extent::Computed],
            },
            is_on_board: false,
            board_sizes: Vec::new(),
            is_width: false,
            is_setting: false,
            is_decoration: false,
            supply: None,
            needs: Vec::new(),
        };
        Self { declarations: model.finds().zip(&shapes).map(declare).collect(), shapes, is_partial }
    }

    fn read(&self, source: &Arc<Source>) -> Result<Instance> {
        let reader = Reader::new(self, &[])?;
        if json::is_object(&source.text) {
            return self.read_json(&reader, &json::parse(&source.whole())?);
        }
        reader.read(source).or_else(|error| {
            self.after_sizes(source).map_or(Err(error), |rest| reader.read_place(&rest))
        })
    }

    /// The text after a first line of two numbers, such as the sizes that an `output` block prints before a grid.
    fn after_sizes(&self, source: &Arc<Source>) -> Option<Place> {
        let Layout::Keyed(keys, count) = &self.shapes.first()?.0 else { return None };
        let board = Size::around((0..*count).map_while(|position| keys.get(position).as_cell()));
        let lines = Lines::new(&source.whole(), true);
        let first = lines.text().ahead().find(|line| !title::starts_like_one(line))?;
        let sizes = fields(first, &Lexicon::plain()).into_iter().filter(|field| !field.is_empty());
        let is_stated =
            sizes.map(integer).eq([board.height, board.width].map(|it| Some(it.into())));
        is_stated.then(|| source.place_of(&source.text[source.span_of(first).end as usize..]))
    }

    /// Reads an object of finds, or a result of ours that holds one.
    fn read_json(&self, reader: &Reader, object: &Place) -> Result<Instance> {
        let names = || self.declarations.iter().map(|find| find.name.as_str());
        let members = json::members(object)?;
        if let Some((_, _, list)) =
            members.iter().find(|(name, ..)| name == "solutions" && names().all(|own| own != name))
        {
            return match json::is_array_of_objects(list.text())
                .then(|| json::items(list))
                .as_deref()
            {
                Some([only]) => self.read_json(reader, only),
                _ => Err(Diagnostic::new(Kind::Input, "an answer is exactly one solution")
                    .label(list.clone(), "expected one object here")),
            };
        }
        let open = |(find, (layout, _)): (usize, &(Layout, Type))| match layout {
            Layout::List(None) => (find, Origin::Value(Value::list([]), object.clone())),
            _ => (find, Origin::Blank),
        };
        let mut named: Vec<_> =
            self.shapes.iter().enumerate().filter(|_| self.is_partial).map(open).collect();
        for (name, key, value) in members {
            let find = names().position(|own| own == name).ok_or_else(|| {
                let help = nearest(&name, names()).map_or_else(
                    || format!("an answer has {}", names().collect::<Vec<_>>().join(", ")),
                    |near| format!("did you mean `{near}`?"),
                );
                Diagnostic::new(
                    Kind::Input,
                    format!("the rules have no `find` called {}", key.text()),
                )
                .label(key.clone(), "here")
                .help(help)
            })?;
            named.push((find, Origin::Json(value)));
        }
        reader.read_named(named, object)
    }
}

impl Schema for Finds {
    fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    fn ty(&self, find: usize, _: &[Option<Value>]) -> Result<Type> {
        Ok(self.shapes[find].1.clone())
    }

    fn layout(&self, find: usize, _: &[Option<Value>]) -> Result<Layout> {
        Ok(self.shapes[find].0.clone())
    }

    fn supplied(&self, _: usize, _: &[Option<Value>]) -> Result<Value> {
        Err(Diagnostic::new(Kind::Internal, "no expression supplies an answer"))
    }

    fn link(&self) -> Option<&Link> {
        None
    }
}

fn shape(model: &Model, find: &Unknown, is_partial: bool, is_bounded: bool) -> (Layout, Type) {
    let blank = Alternative::Exactly(Value::Blank);
    let (layout, entries) = match &find.value {
        Value::Regions(regions) => {
            let labels =
                Type::union([Alternative::Integers(0, i64::MAX), Alternative::Text, blank]);
            return (Layout::Keyed(regions.keys.clone(), regions.subgraph.vertices.len()), labels);
        }
        Value::Collection(entries) if find.is_indexed => {
            (Layout::Keyed(entries.keys().clone(), entries.len()), entries.items())
        }
        single => (Layout::Single, std::slice::from_ref(single)),
    };
    let cells = Type::new(Alternative::Cell);
    match (find.kind, layout) {
        (UnknownKind::Plain, layout) => {
            let mut ty = plain_type(model, entries, is_bounded);
            ty.alternatives.extend(is_partial.then_some(blank));
            (layout, ty)
        }
        (_, Layout::Single) => (
            Layout::List(None),
            Type::union([Alternative::Cell].into_iter().chain(is_partial.then_some(blank))),
        ),
        (_, layout) => (layout, Type::new(Alternative::Line(cells))),
    }
}

/// A type that holds whatever any of these unknowns may be.
pub fn plain_type(model: &Model, entries: &[Value], is_bounded: bool) -> Type {
    let (mut alternatives, mut seen) = (Vec::new(), FxHashSet::default());
    let mut bounds: Option<(i64, i64)> = None;
    let mut include = |(min, max): (i64, i64)| {
        bounds = Some(bounds.map_or((min, max), |(least, most)| (least.min(min), most.max(max))))
    };
    let mut pending: Vec<_> = entries.iter().rev().collect();
    while let Some(value) = pending.pop() {
        match value {
            Value::Int(number) => include((*number, *number)),
            Value::Number(number) => include(model.bounds[number.term.node().index()]),
            // Entries mostly share one list of options.
            Value::Choice(choice) if seen.insert(format!("{:p}", choice.options)) => {
                pending.extend(choice.options.items().iter().rev())
            }
            Value::Choice(_) => {}
            Value::Bool(_) | Value::Condition(_) if seen.insert("bool".to_owned()) => {
                alternatives.push(Alternative::Bool)
            }
            Value::Cell(_) if seen.insert("cell".to_owned()) => {
                alternatives.push(Alternative::Cell)
            }
            Value::Bool(_) | Value::Condition(_) | Value::Cell(_) => {}
            _ if seen.insert(value.quoted()) => {
                alternatives.push(Alternative::Exactly(value.clone()))
            }
            _ => {}
        }
    }
    let integers = match bounds {
        None => Vec::new(),
        Some((min, max)) if is_bounded => vec![Alternative::Integers(min, max)],
        // A `0` that cannot be a value is left to mean blank.
        Some((1.., _)) => vec![Alternative::Integers(1, i64::MAX)],
        Some(_) => vec![Alternative::Integers(i64::MIN, i64::MAX)],
    };
    Type::union([integers, alternatives].concat())
}

/// Labels of any spelling as 1, 2, 3… by first appearance.
fn renumbered(labels: &Value) -> Value {
    let Some(labels) = labels.as_collection() else { return labels.clone() };
    let mut numbers = FxHashMap::default();
    let number = |label: &Value| {
        let next = numbers.len() as i64 + 1;
        if label.is_blank() {
            Value::Blank
        } else {
            Value::Int(*numbers.entry(label.to_string()).or_insert(next))
        }
    };
    labels.with_items(labels.items().iter().map(number).collect()).into()
}
