//! Givens that are being edited. What fits the rules is kept, and every other entry is blank.

use std::cell::LazyCell;

use serde_json::{Map, Value as Json};

use super::entries::Entries;
use super::gather::{Gathering, Origin};
use super::lexicon::Lexicon;
use super::schema::Readable;
use super::{Reader, find_given, json, supply};
use crate::board::{Board, Size};
use crate::compile::{Extent, Layout, Supply};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source};
use crate::value::{Aspect, Given, Keys, Value};

/// The value of each given, by name.
pub type Saved = Map<String, Json>;

#[derive(Default)]
pub struct Fitted {
    pub givens: Vec<Given>,
    /// What was left out: the first thing of each given that lost any, with that given's name.
    pub misfits: Vec<(String, Diagnostic)>,
    /// The first entry that is blank although its type does not allow that.
    pub gap: Option<String>,
}

/// The givens, but for those that the rules would work out again.
pub fn save(rules: &Readable, givens: &[Given]) -> Saved {
    let origins: Vec<_> = rules.declarations().iter().map(supply).collect();
    let mut gathering = Gathering::new(rules, &origins);
    gathering.known = givens.iter().map(|given| Some(given.value.clone())).collect();
    let mut saved = Saved::new();
    for (position, (given, declared)) in givens.iter().zip(rules.declarations()).enumerate() {
        // A grid that is written out in the rules does not follow the sizes.
        let may_follow = matches!(declared.supply, Some(Supply::Expression(_)))
            || (declared.supply.is_some() && declared.extents.is_empty());
        let is_read = may_follow && gathering.take(position, &origins[position]).is_ok();
        let supplied = gathering.known[position].replace(given.value.clone());
        if !is_read || supplied.as_ref() != Some(&given.value) {
            saved.insert(given.name.clone(), json::to_json(&given.value));
        }
    }
    saved
}

/// Writes one entry of a given in what was saved of `givens`. A list of any length grows at its end,
/// and loses an item that is made blank.
pub fn write_entry(
    (rules, givens): (&Readable, &[Given]),
    saved: &mut Saved,
    name: &str,
    key: &Json,
    value: Json,
) -> Result<()> {
    let given = find_given(rules.declarations(), name, Kind::Usage)?;
    let extents = &rules.declarations()[given].extents;
    let Some(table) = givens[given].value.as_collection().filter(|_| !extents.is_empty()) else {
        return Err(Diagnostic::new(Kind::Usage, format!("`{name}` is one value, with no keys")));
    };
    let spelt = match key {
        Json::String(text) => text.clone(),
        _ => json::geometry(&key.to_string()).map_or(key.to_string(), |it| it.to_string()),
    };
    let unknown = || Diagnostic::new(Kind::Usage, format!("there is no `{name}[{spelt}]`"));
    let whole = saved.entry(name).or_insert_with(|| json::to_json(&givens[given].value));
    if let ([Extent::Free], Json::Array(items)) = (&extents[..], &mut *whole) {
        let at = spelt.parse().ok().filter(|at| *at <= items.len()).ok_or_else(unknown)?;
        items.splice(at..items.len().min(at + 1), (!value.is_null()).then_some(value));
        return Ok(());
    }
    let (key, _) = table.entries().find(|it| it.0.to_string() == spelt).ok_or_else(unknown)?;
    *item(whole, &key).ok_or_else(unknown)? = value.clone();
    // A hole is one in every grid, or in none.
    let Some(hole) = rules.hole(given).map(|token| json::to_json(&token)) else { return Ok(()) };
    for other in (0..givens.len()).filter(|&it| it != given && rules.hole(it).is_some()) {
        match saved.get_mut(&givens[other].name).and_then(|grid| item(grid, &key)) {
            Some(there) if value == hole => there.clone_from(&hole),
            Some(there) if *there == hole => *there = Json::Null,
            _ => {}
        }
    }
    Ok(())
}

/// It is an error only if the rules cannot lay out a given, or a size has no value.
pub fn fit(rules: &Readable, mut saved: Saved) -> Result<Fitted> {
    let (reader, declarations) = (Reader::new(rules, &[])?, rules.declarations());
    let draft = LazyCell::new(|| reader.read_draft().ok());
    let (origins, mut fitted) = (vec![Origin::Input; declarations.len()], Fitted::default());
    let mut gathering = Gathering::new(rules, &origins);
    while let Some(given) = (0..origins.len()).find(|&given| {
        let is_known = |given: &usize| gathering.known[*given].is_some();
        !is_known(&given) && declarations[given].needs.iter().all(is_known)
    }) {
        let (declared, said) = (&declarations[given], saved.remove(&declarations[given].name));
        let origin = match &said {
            Some(said) => Origin::Json(place_of(&declared.name, said)),
            None => supply(declared),
        };
        let is_list =
            said.as_ref().is_some_and(Json::is_array) && declared.extents == [Extent::Free];
        let mut misfit = if is_list { None } else { gathering.take(given, &origin).err() };
        if gathering.known[given].is_none() && declared.extents.is_empty() {
            let usual = || {
                Some(Origin::Value(
                    draft.as_ref()?.givens[given].value.clone(),
                    declared.place.clone(),
                ))
            };
            let _ = gathering.take(given, &supply(declared));
            if gathering.known[given].is_none() && gathering.take(given, &Origin::Blank).is_err() {
                let _ = usual().map(|usual| gathering.take(given, &usual));
            }
        } else if gathering.known[given].is_none() {
            misfit = None;
        }
        if gathering.known[given].is_none() {
            let mut entries = gathering.entries(given)?;
            let board = rules.board_for(&gathering.known);
            let lost =
                fill(&mut entries, said.clone().unwrap_or_default(), board, &mut fitted.gap)?;
            misfit = misfit.or(lost);
            gathering.store(given, entries, None);
        }
        fitted
            .misfits
            .extend(misfit.filter(|_| said.is_some()).map(|it| (declared.name.clone(), it)));
    }
    for name in saved.keys() {
        let unknown = find_given(declarations, name, Kind::Usage).err();
        fitted.misfits.extend(unknown.map(|error| (name.clone(), error)));
    }
    Ok(Fitted { givens: gathering.finish()?.givens, ..fitted })
}

/// Reads the entries one by one. Returns why the first that was lost does not fit.
fn fill(
    entries: &mut Entries,
    mut said: Json,
    board: Option<Board>,
    gap: &mut Option<String>,
) -> Result<Option<Diagnostic>> {
    let name = entries.name;
    let mut single = Entries::new(name, Lexicon::new(entries.lexicon.ty.clone()), Layout::Single);
    single.lexicon.is_line = entries.lexicon.is_line;
    let off_board = || Diagnostic::new(Kind::Input, format!("part of `{name}` is off the board"));
    let board = board.filter(|_| !entries.lexicon.ty.has(&Aspect::Outside));
    let mut misfit = None;
    let mut read = |item: Json| {
        let outcome = json::read(&mut single, &place_of(name, &item)).and_then(|()| {
            let value = single.values.pop().unwrap_or(Value::Blank);
            if board.is_none_or(|it| lies_on(&value, it)) { Ok(value) } else { Err(off_board()) }
        });
        outcome.map_err(|error| _ = misfit.get_or_insert(error)).ok()
    };
    let length = |list: &Json| list.as_array().map_or(0, Vec::len);
    let (keys, count) = match entries.layout.clone() {
        Layout::Single => (Keys::Positions, 1),
        Layout::List(count) => (Keys::Positions, count.unwrap_or(length(&said))),
        Layout::Grid(height, width) => {
            let height = height.unwrap_or(length(&said).max(1));
            let width = width.unwrap_or(length(&said[0]).max(1));
            entries.set_size(height, width, || place_of(name, &said))?;
            (Keys::Rectangle(Size::new(height, width).whole()), height * width)
        }
        Layout::Keyed(keys, count) => (keys, count),
    };
    for position in 0..count {
        let item = item(&mut said, &keys.get(position)).map(Json::take).filter(|it| !it.is_null());
        let value = item.and_then(&mut read).unwrap_or(Value::Blank);
        if value.is_blank() && matches!(entries.layout, Layout::List(None)) {
            continue;
        }
        if value.is_blank() && (!entries.lexicon.admits_blank || entries.lexicon.is_line) {
            gap.get_or_insert_with(|| entries.next_name());
        }
        entries.values.push(value);
    }
    Ok(misfit.or_else(|| (!is_empty(&said)).then(off_board)))
}

/// The item of a given's JSON that has this key.
fn item<'j>(whole: &'j mut Json, key: &Value) -> Option<&'j mut Json> {
    let nth = |list: &'j mut Json, at: i64| list.as_array_mut()?.get_mut(usize::try_from(at).ok()?);
    match key {
        _ if whole.is_object() => whole.get_mut(key.to_string()),
        Value::Int(position) => nth(whole, *position),
        Value::Cell(cell) => {
            let grid = if cell.has_layer() { nth(whole, cell.layer.into())? } else { whole };
            nth(nth(grid, cell.row.into())?, cell.col.into())
        }
        _ => None,
    }
}

fn lies_on(value: &Value, board: Board) -> bool {
    match value {
        Value::Cell(cell) => board.contains(*cell),
        Value::Record(mark) => mark.fields.iter().all(|field| lies_on(field, board)),
        Value::Collection(list) => list.items().iter().all(|item| lies_on(item, board)),
        _ => true,
    }
}

fn is_empty(said: &Json) -> bool {
    match said {
        Json::Array(items) => items.iter().all(is_empty),
        Json::Object(members) => members.values().all(is_empty),
        _ => said.is_null(),
    }
}

fn place_of(name: &str, said: &Json) -> Place {
    Source::new(name, said.to_string()).whole()
}
