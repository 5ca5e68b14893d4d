//! What is known of entries, as a person would say it. The words come from the types and their looks.

use std::sync::Arc;

use super::Question;
use crate::api::Error;
use crate::api::puzzle::blanks;
use crate::board::{Cell, Direction, EdgeKind};
use crate::model::{Model, Role};
use crate::setter::{Entries, Entry, Note, Part, Values};
use crate::value::marks::Colour;
use crate::value::{Alternative, Aspect, Look, Thing, ThingKind, Type, Value};

/// A list names so many things, and counts the rest.
const MOST_LISTED: usize = 10;

pub struct Phrases {
    model: Arc<Model>,
    entries: Arc<Entries>,
    /// By unknown.
    types: Vec<Arc<Type>>,
}

/// Something that is said of one place, in a form that several places can share.
struct Phrase {
    before: String,
    place: String,
    /// For one place, and for several.
    after: [String; 2],
}

impl Phrases {
    pub(super) fn new(question: &Question, entries: &Arc<Entries>) -> Result<Phrases, Error> {
        let (model, is_find) =
            (&question.model, |thing: &Thing| matches!(thing.kind, ThingKind::Find(_)));
        let sheet =
            question.instance.print(|printer| printer.sheet(&blanks(model), true, is_find))?;
        let ty = |name: &str| {
            sheet.things.iter().find(|it| it.name == name).map(|it| Arc::clone(&it.ty))
        };
        let types =
            model.unknowns.iter().map(|unknown| ty(&unknown.name).unwrap_or_default()).collect();
        Ok(Phrases { model: Arc::clone(model), entries: Arc::clone(entries), types })
    }

    /// One clause for each thing that is said. An edge is told from one of the `near` cells if it can be.
    pub fn clauses(&self, notes: &[Note], near: &[Cell]) -> Vec<String> {
        let mut groups: Vec<Vec<Phrase>> = Vec::new();
        for phrase in notes.iter().map(|&note| self.phrase(note, near)) {
            match groups
                .iter_mut()
                .find(|it| (&it[0].before, &it[0].after) == (&phrase.before, &phrase.after))
            {
                Some(group) => group.push(phrase),
                None => groups.push(vec![phrase]),
            }
        }
        let clause = |group: Vec<Phrase>| {
            let (Phrase { before, after, .. }, are_several) = (&group[0], group.len() > 1);
            let link = if are_several { " to " } else { " and " };
            let places = group.iter().map(|phrase| phrase.place.replace('\n', link));
            format!(
                "{before}{}{}",
                listed(places.collect(), "and"),
                after[usize::from(are_several)]
            )
        };
        groups.into_iter().map(clause).collect()
    }

    /// That at least so many of the notes hold.
    pub fn some_of(&self, count: usize, notes: &[Note]) -> String {
        let phrases = Vec::from_iter(notes.iter().map(|&note| self.phrase(note, &[])));
        match &phrases[..] {
            [first, ..]
                if phrases.iter().all(|it| it.before.is_empty() && it.after == first.after) =>
            {
                let places = listed(phrases.iter().map(|it| it.place.clone()).collect(), "and");
                format!("at least {count} of {places}{}", first.after[usize::from(count > 1)])
            }
            _ => format!(
                "at least {count} of these must be so ({})",
                self.clauses(notes, &[]).join("; ")
            ),
        }
    }

    /// Where an entry is, or else its name.
    pub fn place(&self, entry: usize) -> String {
        let entry = &self.entries[entry];
        match entry.cells(&self.model) {
            Some([cell, other]) if cell != other => format!("{cell}–{other}"),
            Some([cell, _]) if cell.board.is_corners() => format!("the corner {cell}"),
            Some([cell, _]) => cell.to_string(),
            None => match entry.part {
                Part::Step(step) => format!("step {} of {}", step + 1, self.name(entry)),
                _ => entry.name(&self.model),
            },
        }
    }

    /// One value of an entry's node, as the entry's type spells it.
    pub fn value(&self, entry: usize, value: i64) -> String {
        self.spell(&self.entries[entry], &self.entries[entry].value(Note::code(value)))
    }

    fn spell(&self, entry: &Entry, value: &Value) -> String {
        match value {
            Value::Blank => "empty".into(),
            Value::Collection(items) => format!("[{items}]"),
            _ => by_look(&self.types[entry.unknown], value)
                .unwrap_or_else(|| self.types[entry.unknown].spell(value)),
        }
    }

    fn name(&self, entry: &Entry) -> String {
        let name = &self.model.unknowns[entry.unknown].name;
        name.rsplit('.').next().unwrap_or(name).replace('_', " ")
    }

    fn phrase(&self, note: Note, near: &[Cell]) -> Phrase {
        let (at, entry) = (note.entry(), &self.entries[note.entry()]);
        let (is_denied, values) = match note {
            Note::Is((_, code)) => match entry.value(code) {
                Value::Bool(truth) if let Some(cells) = entry.cells(&self.model) => {
                    return self.flag(at, cells, truth, near);
                }
                value => (false, self.spell(entry, &value)),
            },
            Note::Among { left, all, .. } => self.among(at, left, all),
        };
        let (not, name) = (if is_denied { "not " } else { "" }, self.name(entry));
        let is = |what: String| ["is", "are"].map(|verb| format!(" {verb} {not}{what}"));
        let (before, after) = match entry.cells(&self.model) {
            Some([a, b]) if a != b && name.ends_with('s') => {
                let noun = if values == "1" { &name[..name.len() - 1] } else { &name };
                let verbs =
                    if is_denied { ["does not have", "do not have"] } else { ["has", "have"] };
                (String::new(), verbs.map(|verb| format!(" {verb} {values} {noun}")))
            }
            Some(_) if self.types[entry.unknown].has(&Aspect::Regions) => {
                (String::new(), is(format!("in the {name} of {values}")))
            }
            Some(_) if self.has_rival(entry) => (format!("the {name} at "), is(values)),
            _ => (String::new(), is(values)),
        };
        Phrase { before, place: self.place(at), after }
    }

    /// Whether to deny some values, and those values: whichever is the shorter to say.
    fn among(&self, entry: usize, left: Values, all: Values) -> (bool, String) {
        let is_number = matches!(self.entries[entry].value(Note::code(left.min)), Value::Int(_));
        let spelt = |min: i64, max: i64| match is_number && max.abs_diff(min) > 2 {
            true => vec![format!("{} to {}", self.value(entry, min), self.value(entry, max))],
            false => Vec::from_iter((min..=max).map(|value| self.value(entry, value))),
        };
        let words = |ranges: Vec<(i64, i64)>| {
            Vec::from_iter(ranges.into_iter().flat_map(|it| spelt(it.0, it.1)))
        };
        let gone =
            left.ranges().into_iter().fold(vec![(all.min, all.max)], |mut gone, (min, max)| {
                let (low, high) = gone.pop().unwrap_or((1, 0));
                gone.extend(
                    (low < min)
                        .then(|| (low, min - 1))
                        .into_iter()
                        .chain((max < high).then(|| (max + 1, high))),
                );
                gone
            });
        let gone =
            gone.into_iter().flat_map(|(min, max)| all.and(Values::range(min, max)).ranges());
        let (kept, gone) = (words(left.ranges()), words(gone.collect()));
        let is_on_edge = self.entries[entry].cells(&self.model).is_some_and(|[a, b]| a != b);
        let is_shorter = gone.len() < kept.len() || (gone.len() == kept.len() && left.size() > 2);
        let is_denied = !gone.is_empty() && is_shorter && !(is_on_edge && kept.len() <= 2);
        (is_denied, listed(if is_denied { gone } else { kept }, "or"))
    }

    /// Whether another `find` has the same sort of values in the same sort of places.
    fn has_rival(&self, entry: &Entry) -> bool {
        let sort = |unknown: usize| {
            let table =
                self.model.unknowns[unknown].value.as_collection().filter(|it| !it.is_empty())?;
            Some((
                table.key(0).as_edge().map(|it| it.kind()),
                table.items()[0].as_condition().is_some(),
            ))
        };
        let is_rival = |other: usize| {
            self.model.unknowns[other].role == Role::Answer && sort(other) == sort(entry.unknown)
        };
        (0..self.types.len()).any(|other| other != entry.unknown && is_rival(other))
    }

    fn flag(&self, at: usize, [a, b]: [Cell; 2], truth: bool, near: &[Cell]) -> Phrase {
        let entry = &self.entries[at];
        let (name, ty) = (self.name(entry), &self.types[entry.unknown]);
        let fronted =
            |before: String, place: String| Phrase { before, place, after: Default::default() };
        let side = || {
            let anchor =
                [b, a].into_iter().min_by_key(|it| (!it.board.contains(*it), !near.contains(it)));
            let (own, other) = if anchor == Some(a) { (a, b) } else { (b, a) };
            let way = own.exits().find(|exit| exit.1 == other);
            way.map_or_else(
                || format!("between {a} and {b}"),
                |way| format!("{} {own}", beside(way.0)),
            )
        };
        let table = self.model.unknowns[entry.unknown].value.as_collection();
        let edge = table.zip(entry.position).and_then(|(table, at)| table.key(at).as_edge());
        let line = format!(
            "{} {}",
            if truth { "the" } else { "no" },
            if self.has_rival(entry) { &name[..] } else { "line" }
        );
        let is = |what: &str| ["is", "are"].map(|verb| format!(" {verb} {what}"));
        let look = |truth: bool| {
            ty.looks(&Value::Bool(truth)).find(|it| !matches!(it, Look::Ruling(_))).cloned()
        };
        let not = if truth { "" } else { "not " };
        let after = match (entry.part, look(truth), look(!truth)) {
            (Part::Joint(..), ..) if truth => {
                return fronted("one region joins ".into(), format!("{a}\n{b}"));
            }
            (Part::Joint(..), ..) => return fronted("a wall runs ".into(), side()),
            (Part::Cover(_), ..) => is(&format!("{not}covered")),
            _ if edge.is_some_and(|it| it.kind() == EdgeKind::Border) => {
                return fronted(format!("{line} runs "), side());
            }
            _ if a != b => return fronted(format!("{line} joins "), format!("{a}\n{b}")),
            (
                _,
                Some(Look::Symbol { colour: Some(own), .. }),
                Some(Look::Symbol { colour: Some(other), .. }),
            ) if own != other => is(&format!("{own:?}").to_lowercase()),
            (_, Some(Look::Symbol { .. }), _) | (_, _, Some(Look::Symbol { .. }))
                if !name.ends_with("ed") =>
            {
                let what = if truth { one(&name) } else { format!("no {name}") };
                ["has", "have"].map(|verb| format!(" {verb} {what}"))
            }
            _ if self.has_rival(entry) => is(&format!("{not}{name}")),
            (_, Some(Look::Fill(_)), None | Some(Look::Nothing)) => is("shaded"),
            (_, None | Some(Look::Nothing), Some(Look::Fill(_))) => is("unshaded"),
            _ => is(&format!("{not}{name}")),
        };
        Phrase { before: String::new(), place: self.place(at), after }
    }
}

/// A value by the label that stands for it, or by a symbol that no other value has.
fn by_look(ty: &Type, value: &Value) -> Option<String> {
    let is_own = |look: &Look| {
        let alike = ty
            .aspects
            .iter()
            .filter(|it| matches!(&it.aspect, Aspect::Look(other) if other == look));
        alike.flat_map(|applied| &applied.to).eq([&Alternative::Exactly(value.clone())])
    };
    let label = ty.looks(value).find_map(|look| match look {
        Look::Label { text, .. } => Some(text.clone()),
        _ => None,
    });
    label.unwrap_or_else(|| {
        ty.looks(value).filter(|look| is_own(look)).find_map(|look| match look {
            Look::Symbol { colour: Some(Colour::Rgb(_)), .. } => None,
            Look::Symbol { symbol, colour, towards: None, on: None } => {
                let colour = colour.map(|it| format!("{it:?} ")).unwrap_or_default();
                Some(one(&format!("{colour}{symbol:?}").to_lowercase()))
            }
            _ => None,
        })
    })
}

/// With its indefinite article.
fn one(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn beside(way: Direction) -> &'static str {
    let names = [
        "above",
        "below",
        "right of",
        "left of",
        "north-west of",
        "north-east of",
        "south-west of",
        "south-east of",
        "before",
        "behind",
    ];
    names[way as usize]
}

/// `a`, `a and b`, `a, b and c`, or the first few and a count of the rest.
pub fn listed(mut items: Vec<String>, conjunction: &str) -> String {
    if items.len() > MOST_LISTED {
        let more = items.split_off(MOST_LISTED - 2).len();
        items.push(format!("{more} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}
