//! Gathering the givens of one instance, each from its origin and after those that it depends on.

use std::sync::Arc;

use super::entries::{Entries, Reach, counted};
use super::lexicon::{Lexicon, Misfit, integer};
use super::lines::{Lines, Separator, Text, is_space, looks_ruled, trim};
use super::schema::{Declaration, Extent, Layout, Schema};
use super::{Instance, grid, json};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};
use crate::model::{Alternative, Given, Type, Value};

/// Where a given's value comes from.
#[derive(Debug, Clone)]
pub enum Origin {
    /// The input text, in its turn.
    Input,
    /// Text of its own.
    Text(Place),
    Json(Place),
    /// An expression in the rules.
    Expression(Place),
    /// A value that was worked out from what stands at the place.
    Value(Value, Place),
    /// It equals another given, by the convention of the format at the place.
    SameAs(usize, Place),
    /// It is a size, which is measured on this given.
    SizeOf(usize),
    /// Every entry is blank.
    Blank,
}

#[derive(Clone)]
pub struct Gathering<'a> {
    pub schema: &'a dyn Schema,
    pub declarations: &'a [Declaration],
    origins: &'a [Origin],
    pub known: Vec<Option<Value>>,
    pub givens: Vec<Option<Given>>,
    /// Guards against givens that depend on each other. The schema reports those.
    is_begun: Vec<bool>,
    pub notes: Vec<Diagnostic>,
}

impl<'a> Gathering<'a> {
    pub fn new(schema: &'a dyn Schema, origins: &'a [Origin]) -> Self {
        let (declarations, count) = (schema.declarations(), origins.len());
        let (known, givens, is_begun) = (vec![None; count], vec![None; count], vec![false; count]);
        Self { schema, declarations, origins, known, givens, is_begun, notes: Vec::new() }
    }

    /// Gathers what is left, once the input has been read.
    pub fn finish(mut self) -> Result<Instance> {
        (0..self.origins.len()).try_for_each(|given| self.gather(given))?;
        let givens = self.givens.into_iter().zip(self.declarations).map(|(given, declaration)| {
            given.ok_or_else(|| {
                Diagnostic::new(Kind::Rules, format!("`{}` depends on itself", declaration.name))
                    .label(declaration.place.clone(), "declared here")
            })
        });
        Ok(Instance { givens: givens.collect::<Result<_>>()?, notes: self.notes, variant: None })
    }

    pub fn gather_needs(&mut self, given: usize) -> Result<()> {
        self.declarations[given].needs.iter().try_for_each(|&need| self.gather(need))
    }

    /// Gathers a given, unless it must wait for its turn in the input.
    pub fn gather(&mut self, given: usize) -> Result<()> {
        let origin = &self.origins[given];
        if self.known[given].is_some() || self.is_begun[given] || matches!(origin, Origin::Input) {
            return Ok(());
        }
        self.is_begun[given] = true;
        let outcome = stacker::maybe_grow(64 << 10, 1 << 20, || self.take(given, origin));
        self.is_begun[given] = false;
        outcome
    }

    /// Gives a given the value from an origin.
    pub fn take(&mut self, given: usize, origin: &Origin) -> Result<()> {
        if let Origin::SizeOf(owner) = *origin {
            return self.measure(given, owner);
        }
        self.gather_needs(given)?;
        match origin {
            Origin::Text(place) => self.take_text(given, place),
            Origin::Json(place) => {
                match json::as_text(place, self.declarations[given].extents.len()) {
                    Some(text) => self.take_text(given, &text),
                    None => {
                        let mut entries = self.entries(given)?;
                        json::read(&mut entries, place)?;
                        self.store(given, entries, Some(&place.source));
                        Ok(())
                    }
                }
            }
            Origin::Expression(place) => {
                self.take_value(given, &self.schema.supplied(given, &self.known)?, place)
            }
            Origin::Value(value, place) => self.take_value(given, value, place),
            Origin::SameAs(other, place) => {
                self.gather(*other)?;
                self.known[*other]
                    .clone()
                    .map_or(Ok(()), |value| self.take_value(given, &value, place))
            }
            Origin::Blank => self.take_blank(given),
            Origin::Input | Origin::SizeOf(_) => Ok(()),
        }
    }

    fn take_text(&mut self, given: usize, place: &Place) -> Result<()> {
        let mut entries = self.entries(given)?;
        let whole = trim(&place.source.text, place.span, is_space);
        let is_one_token = matches!(entries.layout, Layout::Single)
            && !entries.lexicon.is_line
            && !place.text().contains(['"', '\n']);
        if is_one_token {
            entries.push_field(&place.source, whole)?;
        } else {
            let lines = Lines::new(place);
            let mut text = self.body(given, lines.text(), &mut entries.lexicon);
            entries.read(&mut text, Reach::Rest { twins: 0 })?;
            text.skip_void(&entries.lexicon);
            if let Some(line) =
                text.ahead().map(|(_, line)| line.span).find(|&line| !looks_ruled(text.slice(line)))
            {
                let message = format!("this is more than `{}` takes", entries.name);
                return Err(entries
                    .with_count(text.error(text.rest.unwrap_or(line), message, "left over"), 0));
            }
            self.notes.extend(entries.mixed_blanks(&place.source));
        }
        self.store(given, entries, Some(&place.source));
        Ok(())
    }

    /// A grid's own text, without the title and the header that it may have brought from an input file.
    fn body<'t>(&self, given: usize, mut text: Text<'t>, lexicon: &mut Lexicon) -> Text<'t> {
        if extents(self.declarations, given).len() != 2 {
            return text;
        }
        while text.current().is_some_and(|line| {
            text.slice(line).trim_start().starts_with("# ") && !lexicon.spells(b'#')
        }) {
            text.advance();
        }
        let mut rest = text.clone();
        rest.advance();
        let mut fields = Vec::new();
        if let Some(line) = text.current() {
            Separator::of(text.slice(line), lexicon).split(
                &text.source.text,
                line,
                lexicon,
                &mut fields,
            );
        }
        let stated: Option<Vec<_>> =
            fields.iter().take(3).map(|&field| integer(text.slice(field))).collect();
        let Some(&[height, width]) = stated.as_deref() else { return text };
        let is_header =
            grid::measure(&rest, lexicon, 1, Reach::Rest { twins: 0 }).is_some_and(|grid| {
                grid.width > 2 && (grid.rows as i64, grid.width as i64) == (height, width)
            });
        if is_header { rest } else { text }
    }

    /// A value from the rules or a link. One of the type fills every entry. Any other is read as its JSON would be, so
    /// that a list of rows makes a grid.
    fn take_value(&mut self, given: usize, value: &Value, place: &Place) -> Result<()> {
        let mut entries = self.entries(given)?;
        if let Some(count) = entries
            .count()
            .filter(|_| !entries.lexicon.is_line && entries.lexicon.ty.contains(value))
        {
            (entries.values, entries.spans) = (vec![value.clone(); count], vec![place.span; count]);
            self.store(given, entries, Some(&place.source));
            return Ok(());
        }
        self.take(given, &Origin::Json(json::place_of(value))).map_err(|mut error| {
            error.labels.truncate(1);
            error.labels.iter_mut().for_each(|label| label.place = place.clone());
            error
        })?;
        if let Some(given) = &mut self.givens[given] {
            given.source = Some(Arc::clone(&place.source));
            given.spans.fill(place.span);
        }
        Ok(())
    }

    fn take_blank(&mut self, given: usize) -> Result<()> {
        let mut entries = self.entries(given)?;
        let Some(count) =
            entries.count().filter(|_| entries.lexicon.admits_blank && !entries.lexicon.is_line)
        else {
            let Declaration { name, place, .. } = &self.declarations[given];
            return Err(Diagnostic::new(Kind::Usage, format!("`{name}` has no value"))
                .label(place.clone(), "declared here")
                .help(format!("supply it in an input, or with `--set {name}=…`")));
        };
        entries.values = vec![Value::Blank; count];
        self.store(given, entries, None);
        Ok(())
    }

    /// Finds a size from the given that it is a size of.
    fn measure(&mut self, size: usize, owner: usize) -> Result<()> {
        let indices = extents(self.declarations, owner);
        let is_size = |need: usize| matches!(self.origins[need], Origin::SizeOf(_));
        // A given that needs a size itself must wait until the sizes are measured.
        let is_ready = |&&need: &&usize| {
            let Declaration { extents, needs, .. } = &self.declarations[need];
            !is_size(need) && extents.is_empty() && !needs.iter().copied().any(is_size)
        };
        let others = self.declarations[owner].needs.iter().filter(is_ready);
        others.copied().collect::<Vec<_>>().into_iter().try_for_each(|need| self.gather(need))?;
        let (counts, place) = match &self.origins[owner] {
            Origin::Text(place) => (self.count_text(owner, place)?, place),
            Origin::Json(place) => (self.count_json(owner, place)?, place),
            Origin::Expression(place) => (
                self.count_json(
                    owner,
                    &json::place_of(&self.schema.supplied(owner, &self.known)?),
                )?,
                place,
            ),
            Origin::Value(value, place) => (self.count_json(owner, &json::place_of(value))?, place),
            _ => unreachable!("only a supplied given implies a size"),
        };
        let place = place.source.at(trim(&place.source.text, place.span, is_space));
        let index = indices
            .iter()
            .position(|extent| matches!(*extent, Extent::Given { given, .. } if given == size));
        match index.map(|index| (index, indices[index])) {
            Some((index, Extent::Given { plus, .. })) => {
                self.set_size(size, owner, index, counts[index] as i64 - plus, &place)
            }
            _ => unreachable!("a size is an index of its owner"),
        }
    }

    fn count_json(&self, owner: usize, place: &Place) -> Result<[usize; 2]> {
        match json::as_text(place, extents(self.declarations, owner).len()) {
            Some(text) => self.count_text(owner, &text),
            None => Ok(json::counts(place)),
        }
    }

    fn count_text(&self, owner: usize, place: &Place) -> Result<[usize; 2]> {
        let (lines, name) = (Lines::new(place), &self.declarations[owner].name);
        if extents(self.declarations, owner).len() == 2 {
            let mut lexicon = self.trial_lexicon(owner, &lines.text());
            let text = self.body(owner, lines.text(), &mut lexicon);
            let measure = grid::measure(&text, &mut lexicon, 1, Reach::Rest { twins: 0 });
            return measure
                .map(|grid| [grid.rows, grid.width])
                .ok_or_else(|| text.error(place.span, format!("`{name}` has no rows"), "empty"));
        }
        let words =
            place.text().split(|c| is_space(c) || c == ',').filter(|word| !word.is_empty()).count();
        let count = if words == 1 { place.text().trim().chars().count() } else { words };
        let mut entries =
            Entries::new(name, self.lexicon_with_sizes(owner, count), Layout::List(None));
        entries.read(&mut lines.text(), Reach::Rest { twins: 0 })?;
        Ok([entries.values.len(), 0])
    }

    /// Sets a size that was measured along one index of `owner`.
    pub fn set_size(
        &mut self,
        size: usize,
        owner: usize,
        index: usize,
        count: i64,
        place: &Place,
    ) -> Result<()> {
        self.gather_needs(size)?;
        let mut entries = self.entries(size)?;
        if !entries.lexicon.ty.contains(&Value::Int(count)) {
            let noun = if extents(self.declarations, owner).len() == 1 {
                "value"
            } else {
                ["row", "column"][index]
            };
            let (_, help) = entries.lexicon.complaint("", Misfit::Unknown, entries.name);
            let message = format!(
                "the {noun}s of `{}` make `{}` {count}, which is out of range",
                self.declarations[owner].name, entries.name
            );
            return Err(Diagnostic::new(Kind::Input, message)
                .label(place.clone(), counted(count.max(0) as usize, noun))
                .help(help));
        }
        entries.push(Value::Int(count), place.span);
        self.store(size, entries, Some(&place.source));
        Ok(())
    }

    /// The tokens of a grid that starts here, whose sizes, which its type may depend on, are not yet known.
    pub fn trial_lexicon(&self, given: usize, text: &Text) -> Lexicon {
        let longest =
            text.ahead().take(3).map(|(_, line)| text.slice(line.span).len()).max().unwrap_or(1);
        self.lexicon_with_sizes(given, longest)
    }

    pub fn lexicon_with_sizes(&self, given: usize, size: usize) -> Lexicon {
        let mut known = self.known.clone();
        for (value, declaration) in known.iter_mut().zip(self.declarations) {
            if value.is_none() && declaration.extents.is_empty() {
                *value = Some(Value::Int(size as i64));
            }
        }
        let any_number = || Type {
            alternatives: vec![
                Alternative::Integers(i64::MIN, i64::MAX),
                Alternative::Exactly(Value::Blank),
            ],
        };
        Lexicon::new(self.schema.ty(given, &known).unwrap_or_else(|_| any_number()))
    }

    /// The empty entries of a given whose needs are known.
    pub fn entries(&self, given: usize) -> Result<Entries<'a>> {
        let declaration = &self.declarations[given];
        let place = |given: usize| {
            self.givens[given]
                .as_ref()
                .filter(|_| self.declarations[given].extents.is_empty())?
                .place(0)
        };
        // A size that the rules refuse, as when it passes a limit, is the input's fault.
        let blame = |error: Diagnostic| {
            let places = declaration
                .needs
                .iter()
                .filter_map(|&need| Some((place(need)?, &self.declarations[need].name)));
            places.fold(error, |error, (place, name)| error.label(place, format!("`{name}`")))
        };
        let layout = match declaration.extents[..] {
            [] => Layout::Single,
            _ => self.schema.layout(given, &self.known).map_err(blame)?,
        };
        let mut entries = Entries::new(
            &declaration.name,
            Lexicon::new(self.schema.ty(given, &self.known).map_err(blame)?),
            layout,
        );
        for (from, extent) in entries.counts_from.iter_mut().zip(extents(self.declarations, given))
        {
            // A size that was measured has no number to point at.
            *from = match *extent {
                Extent::Given { given, .. } => place(given).filter(|place| {
                    integer(place.text())
                        .is_some_and(|number| self.known[given] == Some(Value::Int(number)))
                }),
                _ => None,
            };
        }
        Ok(entries)
    }

    pub fn store(&mut self, given: usize, entries: Entries, source: Option<&Arc<Source>>) {
        let Declaration { name, is_setting, .. } = &self.declarations[given];
        let admits_blank = entries.lexicon.admits_blank && !entries.lexicon.is_line;
        let (value, spans): (Value, Vec<Span>) = entries.into_value();
        self.known[given] = Some(value.clone());
        self.givens[given] = Some(Given {
            name: name.clone(),
            value,
            admits_blank,
            is_setting: *is_setting,
            source: source.cloned(),
            spans,
        });
    }
}

/// The indices of a given. One that is declared over another grid has that grid's.
pub fn extents(declarations: &[Declaration], mut given: usize) -> &[Extent] {
    let own = &declarations[given].extents;
    for _ in 0..declarations.len() {
        match declarations[given].extents[..] {
            [Extent::Given { given: other, plus: 0 }] => given = other,
            [_, _] => return &declarations[given].extents,
            _ => break,
        }
    }
    own
}
