//! Instance text and outside formats to values, and back.
//!
//! A [`Reader`] learns the givens from a [`schema::Schema`] and decides where each one comes from (`gather`). `text`, `json`,
//! `link` and `foreign` find its tokens, and a `lexicon` makes values of them.

mod absent;
mod alphabets;
mod answer;
mod batch;
mod codec;
mod decode;
mod encoding;
mod entries;
pub mod f_puzzles;
pub mod fit;
mod foreign;
mod gather;
mod importers;
mod json;
mod lexicon;
pub mod link;
mod named_lines;
mod nonogram;
pub mod printed;
pub mod schema;
mod span;
#[cfg(feature = "spreadsheets")]
mod spreadsheet;
mod stream;
pub mod tatham;
#[cfg(test)]
mod tests;
mod text;
mod write;

use std::borrow::Cow;
use std::sync::Arc;

pub use answer::{plain_type, read_answer};
pub use batch::Batch;
pub use decode::decode;
pub use gather::extents;
pub use importers::{codec_libraries, importer_of};
pub use json::{geometry, givens_to_json, to_json};
pub use span::to_line as mark_line;

use crate::compile::{Declaration, Supply};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span, nearest};
use crate::value::{Given, Value};
use gather::{Gathering, Origin};
use nonogram::non;
use schema::Schema;
use text::format::Format;
use text::lines::Lines;

/// Reads instances of one set of rules.
#[derive(Clone)]
pub struct Reader<'a> {
    schema: &'a dyn Schema,
    /// Where each given comes from when there is input text.
    origins: Vec<Origin>,
    /// The overrides, which outrank every other origin.
    replacements: Vec<Option<Origin>>,
    format: Format,
    /// Which of the types' other spellings it reads, if not their own.
    alphabet: Option<usize>,
}

/// The givens of one puzzle, in the order declared.
#[derive(Debug, Clone)]
pub struct Instance {
    pub givens: Vec<Given>,
    /// Notes and warnings on how they were read.
    pub notes: Vec<Diagnostic>,
    /// What follows `v:` in a link, by which it says that there are rules that it does not state.
    pub variant: Option<String>,
}

impl Instance {
    fn noted(mut self, message: impl Into<String>) -> Self {
        self.notes.insert(0, Diagnostic::new(Kind::Note, message));
        self
    }

    fn has_values(&self, givens: &[Given]) -> bool {
        self.givens.iter().zip(givens).all(|(own, other)| own.value == other.value)
    }
}

/// A value for a given from outside the rules and the input, such as `--set NAME=VALUE`.
#[derive(Debug, Clone)]
pub struct Override {
    name: String,
    origin: Origin,
}

impl Override {
    /// Text that is read as input is, or as JSON if it is an array or an object.
    pub fn text(name: &str, value: &str) -> Self {
        let source = Source::new("--set", format!("{name}={value}"));
        let place = source.at(Span::new(name.len() + 1, source.text.len()));
        let json =
            value.trim_start().starts_with(['[', '{']).then(|| json::parse(&place).ok()).flatten();
        Self { name: name.to_owned(), origin: json.map_or(Origin::Text(place), Origin::Json) }
    }

    pub fn json(name: &str, value: &serde_json::Value) -> Self {
        let origin = Origin::Json(Source::new(name, value.to_string()).whole());
        Self { name: name.to_owned(), origin }
    }
}

impl<'a> Reader<'a> {
    /// Of two overrides of one given, the later counts.
    pub fn new(schema: &'a dyn Schema, overrides: &[Override]) -> Result<Self> {
        let declarations = schema.declarations();
        let mut replacements = vec![None; declarations.len()];
        for Override { name, origin } in overrides {
            replacements[find_given(declarations, name, Kind::Usage)?] = Some(origin.clone());
        }
        let mut origins: Vec<_> = declarations.iter().map(supply).collect();
        imply_sizes(schema, &mut origins);
        let givens =
            (0..origins.len()).filter(|&given| matches!(origins[given], Origin::Input)).collect();
        for (origin, set) in origins.iter_mut().zip(&replacements) {
            if let Some(set) = set.as_ref().filter(|_| !matches!(origin, Origin::Input)) {
                *origin = set.clone();
            }
        }
        let format = Format::new(&Gathering::new(schema, &origins), givens);
        Ok(Self { schema, origins, replacements, format, alphabet: None })
    }

    /// Reads one instance, in whichever format it is.
    pub fn read(&self, source: &Arc<Source>) -> Result<Instance> {
        self.for_file(&source.name).read_place(&source.whole()).map_err(Diagnostic::or_undecodable)
    }

    /// The name of a file may show that it has the givens in another order.
    fn for_file(&self, name: &str) -> Cow<'_, Self> {
        let mut reader = Cow::Borrowed(self);
        if let Some(givens) = nonogram::order(self, name) {
            reader.to_mut().format.givens = givens.to_vec();
        }
        reader
    }

    fn read_place(&self, place: &Place) -> Result<Instance> {
        let place = &foreign::unfenced(place).unwrap_or_else(|| place.clone());
        match importer_of(place.text().trim_start()) {
            Some(importer) => (importer.read)(self, place),
            None => self.read_plain(place),
        }
    }

    /// Reads our own formats: text or JSON.
    fn read_plain(&self, place: &Place) -> Result<Instance> {
        let (text, format) = (place.text().trim_start(), &self.format);
        if json::is_object(text) || (text.starts_with("//") && text.contains("\n{")) {
            return self.read_json(&json::parse(place)?);
        }
        if json::is_array_of_objects(text) {
            return match &json::items(&json::parse(place)?)[..] {
                [only] => self.read_json(only),
                _ => Err(several(place.clone())),
            };
        }
        if let [body] = format.givens[format.header..]
            && (text.starts_with("[[") || (text.starts_with('[') && json::parse(place).is_ok()))
        {
            return self.read_named(vec![(body, Origin::Json(json::parse(place)?))], place);
        }
        self.in_best_alphabet(|reader| reader.read_text(place), |outcome| Some(outcome))
    }

    fn read_text(&self, place: &Place) -> Result<Instance> {
        let (format, lines) = (&self.format, Lines::new(place, self.format.has_comments));
        if lines.spans.is_empty() && format.header > 0 {
            let error =
                Diagnostic::new(Kind::Input, "the input is empty").label(place.clone(), "here");
            return Err(error.help(format.describe(self.schema.declarations())));
        }
        if non::starts(self, lines.text()) {
            return non::read(self, place);
        }
        self.read_with_named_lines(foreign::only_puzzle_section(lines.text())?)
    }

    /// Reads an object of givens, or a result of ours that holds one.
    fn read_json(&self, object: &Place) -> Result<Instance> {
        let declarations = self.schema.declarations();
        let members = json::members(object)?;
        if let Some((_, _, inner)) = members.iter().find(|(name, ..)| name == "givens")
            && inner.text().starts_with('{')
            && declarations.iter().all(|given| given.name != "givens")
        {
            let variant = members.iter().find(|(name, ..)| name == "variant");
            let variant = variant.and_then(|(.., text)| serde_json::from_str(text.text()).ok());
            return Ok(Instance { variant, ..self.read_json(inner)? });
        }
        let named = members.into_iter().map(|(name, key, value)| {
            let given = find_given(declarations, &name, Kind::Input)
                .map_err(|error| error.label(key, "here"))?;
            Ok((given, Origin::Json(value)))
        });
        self.read_named(named.collect::<Result<_>>()?, object)
    }

    /// Reads an instance whose givens each have a place of their own within `whole`.
    fn read_named(&self, named: Vec<(usize, Origin)>, whole: &Place) -> Result<Instance> {
        let (origins, declarations) = (self.origins_with(named), self.schema.declarations());
        if let Some(missing) = origins.iter().rposition(|origin| matches!(origin, Origin::Input)) {
            let Declaration { name, place, .. } = &declarations[missing];
            let error = Diagnostic::new(Kind::Input, format!("the input has no `{name}`"));
            return Err(error
                .label(whole.clone(), "not in here")
                .label(place.clone(), "declared here"));
        }
        Gathering::new(self.schema, &origins).finish()
    }

    /// The origins when there is no input text, but some givens are named. Those that are left are `Input`.
    fn origins_with(&self, named: Vec<(usize, Origin)>) -> Vec<Origin> {
        let mut origins: Vec<_> = self.schema.declarations().iter().map(supply).collect();
        let set = (0..origins.len()).filter_map(|it| Some((it, self.replacements[it].clone()?)));
        named.into_iter().chain(set).for_each(|(given, origin)| origins[given] = origin);
        imply_sizes(self.schema, &mut origins);
        origins
    }
}

/// A value from the rules as one of a type, if it is one. Text is read as a token of the input would be.
pub fn as_type(value: &Value, ty: &crate::value::Type) -> Option<Value> {
    let read = |value: &Value| lexicon::Lexicon::new(ty.clone()).read(value.as_text()?).ok();
    let value = match value {
        _ if ty.contains(value) => value.clone(),
        Value::Collection(line) => {
            Value::list(line.items().iter().map(read).collect::<Option<Vec<_>>>()?)
        }
        _ => read(value)?,
    };
    ty.contains(&value).then_some(value)
}

fn several(place: Place) -> Diagnostic {
    let error = Diagnostic::new(Kind::Input, "the input holds several instances");
    error.label(place, "here").help("add `--batch`")
}

fn supply(declaration: &Declaration) -> Origin {
    match &declaration.supply {
        Some(Supply::Text(place)) => Origin::Text(place.clone()),
        Some(Supply::Expression(place)) => Origin::Expression(place.clone()),
        None => Origin::Input,
    }
}

/// Takes out of the input each size that can be measured on a given that is supplied.
fn imply_sizes(schema: &dyn Schema, origins: &mut [Origin]) {
    let declarations = schema.declarations();
    for owner in 0..origins.len() {
        let sizes = extents(declarations, owner).iter().filter_map(|extent| extent.size());
        for size in sizes.chain(declarations[owner].board_sizes.iter().copied()) {
            if !matches!(origins[size], Origin::Input) || !declarations[size].extents.is_empty() {
                continue;
            }
            let is_measurable = match &origins[owner] {
                Origin::Text(_) | Origin::Json(_) | Origin::Lines(..) => true,
                Origin::Value(value, _) => has_entries(value),
                // An expression may itself be worked out from the size.
                Origin::Expression(_) => {
                    let mut gathering = Gathering::new(schema, origins);
                    declarations[owner].needs.iter().for_each(|&need| drop(gathering.gather(need)));
                    schema.supplied(owner, &gathering.known).is_ok_and(|value| has_entries(&value))
                }
                _ => false,
            };
            if is_measurable {
                origins[size] = Origin::SizeOf(owner);
            }
        }
    }
}

/// Whether a value spells out entries. Any other fills them all, and so says nothing of their number.
fn has_entries(value: &Value) -> bool {
    matches!(value, Value::Collection(_))
        || value.as_text().is_some_and(|text| text.chars().nth(1).is_some())
}

/// The position of the given of this name. `kind` says whose fault it is if there is none.
pub fn find_given(declarations: &[Declaration], name: &str, kind: Kind) -> Result<usize> {
    declarations.iter().rposition(|declaration| declaration.name == name).ok_or_else(|| {
        let names = || declarations.iter().map(|declaration| declaration.name.as_str());
        let shown = lexicon::shortened(name);
        Diagnostic::new(kind, format!("the rules have no given called `{shown}`")).help(
            match nearest(&shown, names()) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None if declarations.is_empty() => "they have no givens at all".to_owned(),
                None => format!("their givens are {}", names().collect::<Vec<_>>().join(", ")),
            },
        )
    })
}
