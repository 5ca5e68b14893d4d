//! One instance of input text: a title, a header, the other givens in order, and nothing after them.

use super::entries::{Reach, counted};
use super::format::{Header, names};
use super::gather::{Gathering, Origin, extents};
use super::lexicon::{Lexicon, integer};
use super::lines::{Line, Text, is_space, is_void, looks_ruled, trim};
use super::schema::{Extent, Layout};
use super::{Instance, Reader};
use crate::diagnostic::{Diagnostic, Kind, Result, Span};

/// Reads instances from text.
pub struct Plain<'a, 't> {
    pub reader: &'a Reader<'a>,
    pub text: Text<'t>,
    pub gathering: Gathering<'a>,
    /// Whether another instance may follow.
    pub is_batch: bool,
}

impl<'a, 't> Plain<'a, 't> {
    pub fn new(reader: &'a Reader<'a>, text: Text<'t>, is_batch: bool) -> Self {
        Self { reader, text, gathering: Gathering::new(reader.schema, &reader.origins), is_batch }
    }

    /// Reads the text's one instance.
    pub fn read(mut self) -> Result<Instance> {
        let format = &self.reader.format;
        if let Some(title) = self.skip_title() {
            self.note_title(title);
        }
        if self.text.current().is_none() && !format.givens.is_empty() && self.text.next > 0 {
            // Nothing but a title: more likely data that does not fit, and that error says more.
            self.text.next = 0;
        }
        if self.text.line(0).is_none() && format.header > 0 {
            return Err(self
                .text
                .error(self.text.end(), "the input is empty", "here")
                .help(format.describe(self.gathering.declarations)));
        }
        let header = self.header();
        let mut as_row = (header == Header::Padded).then(|| Plain {
            text: self.text.clone(),
            gathering: self.gathering.clone(),
            ..self
        });
        let outcome = self.read_givens(header != Header::Absent).and_then(|()| self.check_end());
        match (outcome, &mut as_row) {
            (Ok(()), _) => self.gathering.finish(),
            (Err(error), None) => Err(error),
            (Err(error), Some(other)) => {
                let line = other.text.source.at(other.text.current().unwrap_or_default());
                other.read_givens(false).and_then(|()| other.check_end()).map_err(|_| error)?;
                let message =
                    "this line is read as a row, since as a header it does not fit the lines below";
                other
                    .gathering
                    .notes
                    .push(Diagnostic::new(Kind::Note, message).label(line, "the first row"));
                other.gathering.clone().finish()
            }
        }
    }

    /// Whether the header is written, or must be.
    pub fn header(&mut self) -> Header {
        let format = &self.reader.format;
        if !format.is_header_optional {
            return Header::Present;
        }
        let mut text = self.text.clone();
        text.skip_void(&Lexicon::plain());
        let is_short_number = |(_, line): (usize, Line)| {
            text.slice(line.span).len() < 3 && integer(text.slice(line.span)).is_some()
        };
        match format.header_at(&text, text.next) {
            Header::Absent
                if text.ahead().take(format.header).all(is_short_number)
                    && text.current().is_some() =>
            {
                Header::Present
            }
            header => header,
        }
    }

    pub fn read_givens(&mut self, has_header: bool) -> Result<()> {
        let format = &self.reader.format;
        if !has_header {
            self.measure_sizes()?;
        }
        // The givens that have been read from the current line.
        let mut line_from = 0;
        for (position, &given) in format.givens.iter().enumerate() {
            let is_measured = !has_header && position < format.header;
            if !is_measured {
                self.gathering.gather_needs(given)?;
                if self.text.rest.is_none() {
                    line_from = position;
                }
                self.read_given(position, line_from)?;
            }
            if let Some(origin) = &self.reader.replacements[given] {
                self.replace(given, origin)?;
            }
        }
        match self.text.rest {
            Some(rest) => Err(self.surplus(rest, &format.givens[line_from..])),
            None => Ok(()),
        }
    }

    fn read_given(&mut self, position: usize, line_from: usize) -> Result<()> {
        let (givens, declarations) = (&self.reader.format.givens, self.gathering.declarations);
        let (given, later) = (givens[position], &givens[position + 1..]);
        let mut entries = self.gathering.entries(given)?;
        let indices = extents(declarations, given);
        let is_twin = |&other: &usize| {
            indices.len() == 2 && std::ptr::eq(extents(declarations, other), indices)
        };
        let mut reach = if later.iter().all(is_twin) {
            Reach::Rest { twins: later.len() }
        } else {
            Reach::Part
        };
        if self.is_batch && entries.count().is_none() {
            match indices.len() == 2 || entries.lexicon.is_line {
                true => {
                    self.text.limit = self.text.limit.min(self.boundary(self.text.next + 1, false))
                }
                false => reach = Reach::Part,
            }
        }
        let (begun, line) = (self.text.rest, self.text.next);
        let outcome = entries.read(&mut self.text, reach);
        if let Some(rest) = begun {
            // Only a list may start in the middle of a line and run on, and only after single values.
            let follows_list = givens[line_from..position]
                .iter()
                .any(|&other| !declarations[other].extents.is_empty());
            let runs_on = self.text.next > line + 1
                || (self.text.next > line && (self.text.rest.is_some() || outcome.is_err()));
            let is_misplaced = if indices.len() == 2 {
                runs_on || outcome.is_err()
            } else {
                follows_list && runs_on
            };
            if is_misplaced {
                return Err(self.surplus(rest, &givens[line_from..position]));
            }
        }
        outcome.map_err(|error| match error.help {
            Some(_) => error,
            None => error.help(self.reader.format.describe(declarations)),
        })?;
        self.gathering.notes.extend(entries.mixed_blanks(self.text.source));
        self.gathering.store(given, entries, Some(self.text.source));
        Ok(())
    }

    /// Puts a value from `--set` in place of the one that was read. A size must agree with the text.
    fn replace(&mut self, given: usize, origin: &Origin) -> Result<()> {
        let read = self.gathering.givens[given].clone();
        self.gathering.take(given, origin)?;
        let declarations = self.gathering.declarations;
        let is_index =
            |extent: &Extent| matches!(*extent, Extent::Given { given: size, .. } if size == given);
        let is_size = declarations[given].extents.is_empty()
            && self
                .reader
                .format
                .givens
                .iter()
                .any(|&other| declarations[other].extents.iter().any(is_index));
        match (read, &self.gathering.givens[given]) {
            (Some(read), Some(set)) if is_size && read.value != set.value => {
                let message = format!(
                    "`{}` is set to {}, but the input makes it {}",
                    set.name, set.value, read.value
                );
                let labels = [(set.place(0), "set here"), (read.place(0), "in the input")];
                let error = Diagnostic::new(Kind::Input, message)
                    .help("a size that is set must agree with the input");
                Err(labels
                    .into_iter()
                    .filter_map(|(place, text)| Some((place?, text)))
                    .fold(error, |error, (place, text)| error.label(place, text)))
            }
            _ => Ok(()),
        }
    }

    /// The first line from `from` on that starts another instance of a batch.
    pub fn boundary(&self, from: usize, is_padded: bool) -> usize {
        (from..).find(|&index| self.starts_instance(index, is_padded)).unwrap_or(from)
    }

    pub fn starts_instance(&self, index: usize, is_padded: bool) -> bool {
        let Some(line) = self.text.line(index) else { return true };
        let header = self.reader.format.header_at(&self.text, index);
        line.follows_gap
            || header == Header::Present
            || (is_padded && header == Header::Padded)
            || self.is_title(&self.text, index)
    }

    /// Passes over empty rows and rulings. The line that it stops at is left over, or starts another instance.
    pub fn skip_decoration(&mut self) {
        let is_decoration = |row: &str| {
            is_void(row, &Lexicon::plain()) || (looks_ruled(row) && self.is_no_row(row))
        };
        let count = self
            .text
            .ahead()
            .take_while(|(_, line)| is_decoration(self.text.slice(line.span)))
            .count();
        self.text.next += count;
    }

    /// Whether a line that looks ruled cannot be one more row of the last given, such as a row of blanks.
    fn is_no_row(&self, row: &str) -> bool {
        let last =
            self.reader.format.givens.last().and_then(|&given| self.gathering.entries(given).ok());
        let Some(mut last) = last else { return true };
        let width = if let Layout::Grid(_, width) = last.layout { width } else { None };
        width.is_some_and(|width| width != row.trim().chars().count())
            || !row.trim().matches(|_| true).all(|character| last.lexicon.fits(character))
    }

    pub fn check_end(&mut self) -> Result<()> {
        self.skip_decoration();
        let Some(line) = self.text.current() else { return Ok(()) };
        let (format, declarations) = (&self.reader.format, self.gathering.declarations);
        let line = trim(&self.text.source.text, line, is_space);
        let Some(&last) = format.givens.last() else {
            return Err(self
                .text
                .error(line, "there is nothing to read this input into", "left over")
                .help(format.describe(declarations)));
        };
        let error = self.text.error(
            line,
            format!("the input goes on after `{}`, its last given", declarations[last].name),
            "left over",
        );
        let error = match self.gathering.entries(last) {
            Ok(entries) => entries.with_count(error, 0),
            Err(_) => error,
        };
        let is_another = !self.is_batch
            && self.starts_instance(self.text.next, true)
            && !self.text.slice(line).starts_with('#');
        Err(error.help(if is_another {
            "if it holds several instances, add `--batch`".to_owned()
        } else {
            format.describe(declarations)
        }))
    }

    /// The error for a line that goes on after the givens that it holds.
    fn surplus(&self, rest: Span, givens: &[usize]) -> Diagnostic {
        let declarations = self.gathering.declarations;
        let count = |&given: &usize| {
            self.gathering.givens[given].as_ref().map_or(0, |given| given.spans.len())
        };
        let values = counted(givens.iter().map(count).sum(), "value");
        let message =
            format!("this line goes on after the {values} of {}", names(declarations, givens));
        self.text.error(rest, message, "left over").help(self.reader.format.describe(declarations))
    }
}
