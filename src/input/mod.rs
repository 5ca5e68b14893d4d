//! Instance text and outside formats to values, and back.
//!
//! A [`Reader`] learns the givens from a [`schema::Schema`] and decides where each one comes from (`gather`). Input text
//! is read by `plain`, through `grid` and `list`, which cut `lines` into tokens for a `lexicon`.

mod answer;
mod batch;
mod decode;
mod draft;
mod entries;
mod foreign;
mod format;
mod gather;
mod grid;
mod heading;
mod json;
mod lexicon;
mod lines;
pub mod link;
mod list;
mod plain;
mod rows;
pub mod schema;
#[cfg(test)]
mod tests;
mod write;

use std::sync::Arc;

pub use answer::read_answer;
pub use batch::Batch;
pub use decode::decode;
pub use gather::extents;
pub use json::{givens_to_json, to_json};

use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span, nearest};
use crate::model::{Given, Value};
use format::Format;
use gather::{Gathering, Origin};
use lines::Lines;
use plain::Plain;
use schema::{Declaration, Extent, Schema, Supply};

/// Reads instances of one set of rules.
pub struct Reader<'a> {
    schema: &'a dyn Schema,
    /// Where each given comes from when there is input text.
    origins: Vec<Origin>,
    /// The overrides, which outrank every other origin.
    replacements: Vec<Option<Origin>>,
    format: Format,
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
        Self {
            name: name.to_owned(),
            origin: Origin::Json(Source::new(name, value.to_string()).whole()),
        }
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
        for (origin, replacement) in origins.iter_mut().zip(&replacements) {
            if let Some(replacement) =
                replacement.as_ref().filter(|_| !matches!(origin, Origin::Input))
            {
                *origin = replacement.clone();
            }
        }
        let format = Format::new(&Gathering::new(schema, &origins), givens);
        Ok(Self { schema, origins, replacements, format })
    }

    /// Reads one instance, in whichever format it is.
    pub fn read(&self, source: &Arc<Source>) -> Result<Instance> {
        self.read_place(&source.whole()).map_err(Diagnostic::or_undecodable)
    }

    /// The instance when there is no input: the values that were set or are in the rules, if they cover every given;
    /// else a blank puzzle, if a size was set; else the example.
    pub fn read_own(&self) -> Result<Instance> {
        let declarations = self.schema.declarations();
        let origins = self.origins_with(Vec::new());
        let missing: Vec<_> =
            (0..origins.len()).filter(|&given| matches!(origins[given], Origin::Input)).collect();
        let is_set =
            |given: usize| self.format.givens.contains(&given) && !missing.contains(&given);
        let has_set_size = missing.iter().any(|&given| {
            declarations[given]
                .needs
                .iter()
                .any(|&need| is_set(need) && !declarations[given].extents.is_empty())
        });
        let noted = |mut instance: Instance, message: String| {
            instance.notes.insert(0, Diagnostic::new(Kind::Note, message));
            instance
        };
        match self.schema.example() {
            _ if missing.is_empty() => Gathering::new(self.schema, &origins).finish(),
            example if has_set_size || example.is_none() => match (self.read_blank(), example) {
                (Ok(blank), _) if has_set_size => Ok(noted(
                    blank,
                    format!(
                        "there is no input, so {} left blank",
                        format::names_are(declarations, &missing)
                    ),
                )),
                (Err(error), Some(example)) => self.read_example(example).map_err(|_| error),
                (Err(error), None) if has_set_size => Err(error),
                _ => Err(Diagnostic::new(
                    Kind::Usage,
                    "these rules need an input, and have no example",
                )
                .label(declarations[missing[0]].place.clone(), "has no value")
                .help(format!(
                    "name an input file, or `-` for standard input; {}",
                    self.format.describe(declarations)
                ))),
            },
            example => self.read_example(example.expect("the arm above takes rules without one")),
        }
    }

    /// The instance in which every given that has no other value is blank.
    pub fn read_blank(&self) -> Result<Instance> {
        let blank = |origin| if let Origin::Input = origin { Origin::Blank } else { origin };
        Gathering::new(
            self.schema,
            &self.origins_with(Vec::new()).into_iter().map(blank).collect::<Vec<_>>(),
        )
        .finish()
    }

    fn read_example(&self, example: &Place) -> Result<Instance> {
        let mut instance = self.read_inherited(example).map_err(Diagnostic::or_undecodable)?;
        instance.notes.insert(
            0,
            Diagnostic::new(Kind::Note, "there is no input, so the example in the rules is used"),
        );
        Ok(instance)
    }

    /// An example from a used file knows nothing of the givens that the rules go on to declare or supply.
    fn read_inherited(&self, example: &Place) -> Result<Instance> {
        let (declarations, outcome) = (self.schema.declarations(), self.read_place(example));
        if self.schema.is_own(example) {
            return outcome;
        }
        let inputs = self.format.givens.iter().map(|&given| &declarations[given]);
        let added = inputs.filter(|given| given.extents != [Extent::Free] || outcome.is_err());
        let added = added.map(|given| (&given.place, "the example has no value for this"));
        let is_misfit = !outcome.as_ref().is_ok_and(|read| self.schema.accepts(&read.givens));
        let supplies =
            declarations.iter().filter(|it| !it.is_setting).filter_map(|it| it.supply.as_ref());
        let supplied = supplies.filter(|_| is_misfit).map(|supply| {
            let (Supply::Text(place) | Supply::Expression(place)) = supply;
            (place, "the example was written without this")
        });
        let Some((place, label)) = added.chain(supplied).find(|it| self.schema.is_own(it.0)) else {
            return outcome;
        };
        let message = format!("the example in {} does not fit these rules", example.source.name);
        Err(Diagnostic::new(Kind::Usage, message).label(place.clone(), label).help(format!(
            "name an input file, or add an `example` of your own; {}",
            self.format.describe(declarations)
        )))
    }

    fn read_place(&self, place: &Place) -> Result<Instance> {
        let place = &foreign::unfenced(place).unwrap_or_else(|| place.clone());
        if link::is_link(place.text()) {
            return self.read_link(place);
        }
        if json::is_object(place.text())
            || (place.text().starts_with("//") && place.text().contains("\n{"))
        {
            return self.read_json(&json::parse(place)?);
        }
        if json::is_array_of_objects(place.text()) {
            return match json::items(&json::parse(place)?)[..] {
                [only] => self.read_json(&place.source.at(only)),
                _ => Err(Diagnostic::new(Kind::Input, "the input is a list of instances")
                    .label(place.clone(), "here")
                    .help("add `--batch`")),
            };
        }
        if let (Some(body), true) =
            (self.format.body(), self.format.header + 1 == self.format.givens.len())
            && place.text().trim_start().starts_with('[')
            && (place.text().trim_start().starts_with("[[") || json::parse(place).is_ok())
        {
            return self.read_named(vec![(body, Origin::Json(json::parse(place)?))], place);
        }
        if let Some(named) = foreign::clue_lines(self, place)? {
            return self.read_named(named, place);
        }
        let lines = Lines::new(&foreign::puzzle_section(place).unwrap_or_else(|| place.clone()));
        Plain::new(self, lines.text(), false).read()
    }

    /// Reads an object of givens, or a result of ours that holds one.
    fn read_json(&self, object: &Place) -> Result<Instance> {
        let declarations = self.schema.declarations();
        let members = json::members(object)?;
        let is_wrapper = |(name, _, value): &&(String, Place, Place)| {
            name == "givens" && value.text().starts_with('{')
        };
        if let Some((_, _, inner)) = members
            .iter()
            .find(is_wrapper)
            .filter(|_| declarations.iter().all(|given| given.name != "givens"))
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
            let error = Diagnostic::new(
                Kind::Input,
                format!("the input has no `{}`", declarations[missing].name),
            );
            return Err(error
                .label(whole.clone(), "not in here")
                .label(declarations[missing].place.clone(), "declared here"));
        }
        Gathering::new(self.schema, &origins).finish()
    }

    /// The origins when there is no input text, but some givens are named. Those that are left are `Input`.
    fn origins_with(&self, named: Vec<(usize, Origin)>) -> Vec<Origin> {
        let mut origins: Vec<_> = self.schema.declarations().iter().map(supply).collect();
        let replacements = self
            .replacements
            .iter()
            .enumerate()
            .filter_map(|(given, origin)| Some((given, origin.clone()?)));
        named.into_iter().chain(replacements).for_each(|(given, origin)| origins[given] = origin);
        imply_sizes(self.schema, &mut origins);
        origins
    }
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
        for &extent in extents(declarations, owner) {
            let Extent::Given { given: size, .. } = extent else { continue };
            if !matches!(origins[size], Origin::Input) || !declarations[size].extents.is_empty() {
                continue;
            }
            let is_measurable = match &origins[owner] {
                Origin::Text(_) | Origin::Json(_) => true,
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
