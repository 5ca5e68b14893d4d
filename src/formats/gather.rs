//! Gathering the givens of one instance, each from its origin and after those that it depends on.

use std::sync::Arc;

use super::entries::{Entries, Reach, counted};
use super::lexicon::{Lexicon, Misfit, integer};
use super::schema::Schema;
use super::text::fields::{fields, is_space, is_void, looks_ruled};
use super::text::grid::Table;
use super::text::lines::{Lines, Text};
use super::text::{list, ragged};
use super::{Instance, json, span};
use crate::compile::{Declaration, Extent, Layout};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};
use crate::stack::with_stack;
use crate::value::{Alternative, Given, Type, Value};

/// Where a given's value comes from.
#[derive(Debug, Clone)]
pub enum Origin {
    /// The input text, in its turn.
    Input,
    /// Text of its own.
    Text(Place),
    Json(Place),
    /// One `line(T)` at each span, under the heading at the place.
    Lines(Place, Vec<Span>),
    /// The fields of a mark for each span, in the source of the place.
    Marks(Place, Vec<(Vec<Value>, Span)>),
    /// The marks from this origin, and those that the rules supply.
    Added(Box<Origin>),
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
    pub origins: &'a [Origin],
    /// Which of the types' other spellings text is read in.
    pub alphabet: Option<usize>,
    pub known: Vec<Option<Value>>,
    pub givens: Vec<Option<Given>>,
    /// Guards against givens that depend on each other. The schema reports those.
    pub is_begun: Vec<bool>,
    pub notes: Vec<Diagnostic>,
}

impl<'a> Gathering<'a> {
    pub fn new(schema: &'a dyn Schema, origins: &'a [Origin]) -> Self {
        let (declarations, count) = (schema.declarations(), origins.len());
        let (known, givens, is_begun) = (vec![None; count], vec![None; count], vec![false; count]);
        Self {
            schema,
            declarations,
            origins,
            alphabet: None,
            known,
            givens,
            is_begun,
            notes: Vec::new(),
        }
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
        let outcome = with_stack(|| self.take(given, origin));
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
            Origin::Lines(heading, spans) => {
                let (mut entries, lines) = (self.entries(given)?, Lines::new(heading, false));
                for &span in spans {
                    list::push_line(&mut entries, &lines.text(), heading.source.slice(span))?;
                }
                if entries.count().is_some_and(|count| count != spans.len()) {
                    let message =
                        format!("`{}` cannot have {}", entries.name, counted(spans.len(), "line"));
                    return Err(
                        entries.with_count(lines.text().error(heading.text(), message, "here"), 0)
                    );
                }
                self.store_text(given, entries, &heading.source)
            }
            Origin::Marks(whole, marks) => self.take_marks(given, whole, marks),
            Origin::Added(origin) => self.take_added(given, origin),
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

    /// Puts a value from `--set` in place of the one that was read. A size of any of the `inputs` must agree with the text.
    pub fn replace(&mut self, given: usize, origin: &Origin, inputs: &[usize]) -> Result<()> {
        let read = self.givens[given].clone();
        self.take(given, origin)?;
        let mut indices = inputs.iter().flat_map(|&input| &self.declarations[input].extents);
        let is_size = self.declarations[given].extents.is_empty()
            && indices.any(|it| it.size() == Some(given));
        let (Some(read), Some(set)) = (read, &self.givens[given]) else { return Ok(()) };
        if !is_size || read.value == set.value {
            return Ok(());
        }
        let message = format!(
            "`{}` is set to {}, but the input makes it {}",
            set.name, set.value, read.value
        );
        let error = Diagnostic::new(Kind::Input, message)
            .help("a size that is set must agree with the input");
        let labels = [set.place(0).zip(Some("set here")), read.place(0).zip(Some("in the input"))];
        Err(labels
            .into_iter()
            .flatten()
            .fold(error, |error, (place, text)| error.label(place, text)))
    }

    fn take_text(&mut self, given: usize, place: &Place) -> Result<()> {
        let mut entries = self.entries(given)?;
        let whole = place.text().trim_matches(is_space);
        let is_token = matches!(entries.layout, Layout::Single) && !entries.takes_lines();
        if is_token && whole.is_empty() {
            let error =
                Diagnostic::new(Kind::Input, format!("`{}` is given no value", entries.name));
            let help = format!("it must be {}", entries.lexicon.ty);
            return Err(error.label(place.clone(), "empty").help(help));
        } else if is_token && !whole.contains(['"', '\n']) {
            entries.push_field(&place.source, whole)?;
        } else {
            let lines = Lines::new(place, self.has_comments(given));
            let mut text = self.body(given, lines.text(), &mut entries.lexicon);
            entries.read(&mut text, Reach::Rest { twins: 0 })?;
            text.skip_while(|line| is_void(line, &entries.lexicon) || looks_ruled(line));
            if let Some(line) = text.current() {
                let message = format!("this is more than `{}` takes", entries.name);
                return Err(entries.with_count(text.error(line, message, "left over"), 0));
            }
        }
        self.store_text(given, entries, &place.source)
    }

    /// Whether `# a remark` is a comment in the text of a given. In a list of `text` it is three values.
    pub fn has_comments(&self, given: usize) -> bool {
        extents(self.declarations, given).len() == 2
            || !self.declarations[given].board_sizes.is_empty()
            || !self.lexicon_with_sizes(given, 1).fits("#")
    }

    /// A grid's own text, without the header that it may have brought from an input file.
    fn body<'t>(&self, given: usize, text: Text<'t>, lexicon: &mut Lexicon) -> Text<'t> {
        let first = text.current().filter(|_| extents(self.declarations, given).len() == 2);
        let Some(&[height, width]) = first.map(|line| fields(line, lexicon)).as_deref() else {
            return text;
        };
        let is_stated = |table: Table| {
            let sizes = [table.rows.len(), table.width].map(|size| Some(size as i64));
            table.width > 2 && sizes == [height, width].map(integer)
        };
        let rest = text.at(text.next + 1);
        let table = Table::measure(rest, lexicon, Reach::Rest { twins: 0 });
        if table.is_some_and(is_stated) { rest } else { text }
    }

    /// A value from the rules or a link. One of the type fills every entry. Any other is read as its JSON would be, so
    /// that a list of rows makes a grid.
    fn take_value(&mut self, given: usize, value: &Value, place: &Place) -> Result<()> {
        let mut entries = self.entries(given)?;
        if let Some(count) = entries
            .count()
            .or(span::pattern(&entries.lexicon.ty).filter(|_| value.is_blank()).map(|_| 0))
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
        let Some(count) = entries
            .count()
            .or(span::pattern(&entries.lexicon.ty).map(|_| 0))
            .filter(|_| entries.lexicon.admits_blank && !entries.lexicon.is_line)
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
        if self.declarations[owner].board_sizes.contains(&size) {
            return self.measure_board(size, owner);
        }
        let (counts, place) = match &self.origins[owner] {
            Origin::Text(place) => (self.count_text(owner, place)?, place),
            Origin::Json(place) => (self.count_json(owner, place)?, place),
            Origin::Lines(place, spans) => ([spans.len(), 0], place),
            Origin::Expression(place) => {
                let value = self.schema.supplied(owner, &self.known)?;
                (self.count_json(owner, &json::place_of(&value))?, place)
            }
            Origin::Value(value, place) => (self.count_json(owner, &json::place_of(value))?, place),
            _ => unreachable!("only a supplied given implies a size"),
        };
        let place = place.source.place_of(place.text().trim_matches(is_space));
        let index = indices.iter().position(|extent| extent.size() == Some(size));
        let index = index.expect("a size is an index of its owner");
        self.set_size(size, owner, index, counts[index] as i64 - indices[index].plus(), &place)
    }

    /// As `measure`, where the given has the cells of a board that is no rectangle.
    fn measure_board(&mut self, size: usize, owner: usize) -> Result<()> {
        let sizes = &self.declarations[owner].board_sizes;
        let (place, text) = match &self.origins[owner] {
            Origin::Text(place) => (place.clone(), Some(place.clone())),
            Origin::Json(place) => (place.clone(), json::as_text(place, 1)),
            Origin::Value(value, _) => (json::place_of(value), None),
            _ => (json::place_of(&self.schema.supplied(owner, &self.known)?), None),
        };
        let counts = match text {
            Some(text) => {
                let lines = Lines::new(&text, self.has_comments(owner));
                let mut lexicon = self.trial_lexicon(owner, &lines.text());
                ragged::measure(lines.text(), &mut lexicon, 1, sizes.len() == 3)
            }
            None => json::board_counts(&place, sizes.len() == 3),
        };
        let from_end = sizes.iter().rev().position(|&each| each == size).unwrap_or(0);
        self.set_size(size, owner, usize::from(from_end == 0), counts[2 - from_end] as i64, &place)
    }

    fn count_json(&self, owner: usize, place: &Place) -> Result<[usize; 2]> {
        match json::as_text(place, extents(self.declarations, owner).len()) {
            Some(text) => self.count_text(owner, &text),
            None if place.text().starts_with('{') => {
                let message =
                    format!("the size of `{}` is not known", self.declarations[owner].name);
                let error =
                    Diagnostic::new(Kind::Input, message).label(place.clone(), "not a list");
                Err(error.help("write it as a list, or state the sizes too"))
            }
            None => Ok(json::counts(place)),
        }
    }

    fn count_text(&self, owner: usize, place: &Place) -> Result<[usize; 2]> {
        let (lines, name) =
            (Lines::new(place, self.has_comments(owner)), &self.declarations[owner].name);
        if extents(self.declarations, owner).len() == 2 {
            let mut lexicon = self.trial_lexicon(owner, &lines.text());
            let text = self.body(owner, lines.text(), &mut lexicon);
            let table =
                Table::measure(text, &mut lexicon, Reach::Rest { twins: 0 }).ok_or_else(|| {
                    text.error(place.text(), format!("`{name}` has no rows"), "empty")
                })?;
            return Ok([table.height(&text, 1, 0)?, table.width]);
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
            let is_list = extents(self.declarations, owner).len() == 1
                && self.declarations[owner].board_sizes.is_empty();
            let noun = if is_list { "value" } else { ["row", "column"][index] };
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
        let longest = text.ahead().take(3).map(str::len).max().unwrap_or(1);
        self.lexicon_with_sizes(given, longest)
    }

    pub fn lexicon_with_sizes(&self, given: usize, size: usize) -> Lexicon {
        let mut known = self.known.clone();
        for (value, declaration) in known.iter_mut().zip(self.declarations) {
            if value.is_none() && declaration.extents.is_empty() {
                *value = Some(Value::Int(size as i64));
            }
        }
        let any_number =
            [Alternative::Integers(i64::MIN, i64::MAX), Alternative::Exactly(Value::Blank)];
        let ty = self.schema.ty(given, &known).unwrap_or(Type::union(any_number));
        Lexicon::new(ty.spelt_in_nth(self.alphabet))
    }

    /// The empty entries of a given whose needs are known.
    pub fn entries(&self, given: usize) -> Result<Entries<'a>> {
        let declaration = &self.declarations[given];
        let place = |given: usize| {
            let is_single = self.declarations[given].extents.is_empty();
            self.givens[given].as_ref().filter(|_| is_single)?.place(0)
        };
        // A size that the rules refuse, as when it passes a limit, is the input's fault.
        let blame = |error: Diagnostic| {
            let needs = declaration.needs.iter();
            let places = needs.filter_map(|&it| Some((place(it)?, &self.declarations[it].name)));
            places.fold(error, |error, (place, name)| error.label(place, format!("`{name}`")))
        };
        let layout = match declaration.extents[..] {
            [] => Layout::Single,
            _ => self.schema.layout(given, &self.known).map_err(blame)?,
        };
        let ty = self.schema.ty(given, &self.known).map_err(blame)?.spelt_in_nth(self.alphabet);
        let mut entries = Entries::new(&declaration.name, Lexicon::new(ty), layout);
        entries.is_on_board = declaration.is_on_board;
        for (from, index) in entries.counts_from.iter_mut().zip(extents(self.declarations, given)) {
            // A size that was measured has no number to point at.
            let is_stated =
                |size: usize, at: &Place| integer(at.text()).map(Value::Int) == self.known[size];
            *from = index.size().and_then(|size| place(size).filter(|at| is_stated(size, at)));
        }
        Ok(entries)
    }

    pub fn store_text(
        &mut self,
        given: usize,
        mut entries: Entries,
        source: &Arc<Source>,
    ) -> Result<()> {
        self.notes.extend(entries.check_blanks(source)?);
        self.store(given, entries, Some(source));
        Ok(())
    }

    pub fn store(&mut self, given: usize, entries: Entries, source: Option<&Arc<Source>>) {
        let Declaration { name, is_decoration, .. } = &self.declarations[given];
        let admits_blank =
            entries.lexicon.admits_blank && !entries.lexicon.is_line && !is_decoration;
        let (value, spans): (Value, Vec<Span>) = entries.into_value();
        self.known[given] = Some(value.clone());
        self.givens[given] = Some(Given {
            name: name.clone(),
            value,
            admits_blank,
            alphabet: self.alphabet,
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
