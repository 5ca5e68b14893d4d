//! Values that have no place on a board, as aligned lines of text.

use unicode_width::UnicodeWidthStr;

use super::looks::spelt;
use crate::value::{Collection, Keys, Thing, ThingKind, Value};

/// A table is laid out across the page while it is at most this wide.
const WIDEST_ACROSS: usize = 76;
/// A given list is cut short after so many entries.
const LONGEST_LIST: usize = 1000;

/// The givens that are single values on one line, and then each list. A setting that is a single
/// value is no part of the puzzle.
pub fn givens(givens: &[&Thing]) -> Vec<String> {
    let (mut singles, mut lists) = (Vec::new(), Vec::new());
    for given in givens {
        match &given.value {
            Value::Collection(list) if list.items().iter().all(Value::is_blank) => {}
            Value::Collection(list) if *list.keys() == Keys::Positions => {
                let entry = |item: &Value| match spelt(&given.ty, item).replace('\n', " / ") {
                    text if text.is_empty() => "-".into(),
                    text => text,
                };
                let mut texts: Vec<_> = list.items().iter().take(LONGEST_LIST).map(entry).collect();
                let more = list.len() - texts.len();
                texts.extend((more > 0).then(|| format!("and {more} more")));
                let gap = if texts.iter().any(|text| text.contains(' ')) { ", " } else { " " };
                lists.push(format!("{} = {}", given.name, texts.join(gap)));
            }
            Value::Collection(_) => lists.extend(lines(given)),
            _ if given.kind == (ThingKind::Given { is_setting: true }) => {}
            _ => singles.extend(lines(given)),
        }
    }
    (!singles.is_empty()).then(|| singles.join(", ")).into_iter().chain(lists).collect()
}

pub fn lines(thing: &Thing) -> Vec<String> {
    let token = |item: &Value| match item {
        Value::Blank => Value::Blank,
        _ => Value::text(spelt(&thing.ty, item)),
    };
    let value = match &thing.value {
        value if thing.ty.spellings().next().is_none() => value.clone(),
        Value::Collection(it) => it.with_items(it.items().iter().map(token).collect()).into(),
        single => token(single),
    };
    laid_out(&thing.name, &value)
}

fn laid_out(name: &str, value: &Value) -> Vec<String> {
    let entries = match value {
        Value::Blank => return Vec::new(),
        Value::Collection(entries) if entries.items().iter().all(Value::is_blank) => {
            return Vec::new();
        }
        Value::Collection(entries) => entries,
        _ => return vec![format!("{name} = {value}")],
    };
    let is_nested = entries.items().iter().any(|item| item.as_collection().is_some());
    if *entries.keys() == Keys::Positions && !is_nested {
        return vec![format!("{name} = {value}")];
    }
    if let Some(rows) = by_value(name, entries) {
        return aligned(&rows);
    }
    let text = |value: &Value| value.to_string().replace('\n', " / ");
    let (keys, items): (Vec<_>, Vec<_>) =
        entries.entries().map(|(key, item)| (text(&key), text(item))).unzip();
    let across = aligned(&[
        [vec![String::new()], keys.clone()].concat(),
        [vec![name.to_string()], items.clone()].concat(),
    ]);
    if !is_nested && across.iter().all(|line| line.width() <= WIDEST_ACROSS) {
        return across;
    }
    let row = |(key, item)| vec![format!("{name}[{key}]"), format!("= {item}")];
    aligned(&keys.into_iter().zip(items).map(row).collect::<Vec<_>>())
}

/// For keys from several enums, each of which shares out the same values: a row for each enum and
/// a column for each value, as in the answer to a logic grid.
fn by_value(name: &str, entries: &Collection) -> Option<Vec<Vec<String>>> {
    let mut columns: Vec<&Value> = Vec::new();
    for item in entries.items() {
        if !columns.contains(&item) {
            columns.push(item);
        }
        if columns.len() > WIDEST_ACROSS {
            return None;
        }
    }
    columns.sort_by_key(|column| match column {
        Value::Member(member) => Some(member.position.into()),
        _ => column.as_int(),
    });
    let heading = columns.iter().map(|column| column.to_string());
    let mut rows = vec![std::iter::once(name.to_string()).chain(heading).collect::<Vec<_>>()];
    for (key, item) in entries.entries() {
        let Value::Member(member) = key else { return None };
        if rows.len() == 1 || rows[rows.len() - 1][0] != member.enum_name {
            rows.push(vec![String::new(); columns.len() + 1]);
            rows.last_mut()?[0].clone_from(&member.enum_name);
        }
        let slot = &mut rows.last_mut()?[1 + columns.iter().position(|&column| column == item)?];
        if !slot.is_empty() {
            return None;
        }
        slot.clone_from(&member.name);
    }
    (rows.len() > 2).then_some(rows)
}

fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len))
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let pad =
            |(text, width): (&String, &usize)| text.clone() + &" ".repeat(width - text.width());
        row.iter().zip(&widths).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_string()
    };
    rows.iter().map(line).collect()
}
