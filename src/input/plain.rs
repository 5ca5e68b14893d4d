//! One instance of input text: a title, a header, the other givens in order, and nothing after them.

use super::entries::{Reach, counted};
use super::gather::{Gathering, Origin, extents};
use super::lexicon::{Lexicon, integer, shortened};
use super::lines::{Separator, Text, characters, is_space, is_void, looks_ruled, trim};
use super::schema::{Declaration, Extent};
use super::{Instance, Reader, grid};
use crate::diagnostic::{Diagnostic, Kind, Result, Span};
use crate::model::limits::MAX_SIDE;

/// The givens that the input holds.
pub struct Format {
    pub givens: Vec<usize>,
    /// How many of the first are single integers.
    pub header: usize,
    /// Whether the header holds only the sizes of the grids that are all the rest.
    pub is_header_optional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Present,
    /// Followed by empty fields, as a spreadsheet's header is, but so is a sparse first row.
    Padded,
    Absent,
}

impl Format {
    pub fn new(gathering: &Gathering, givens: Vec<usize>) -> Self {
        let declarations = gathering.declarations;
        let is_integer = |&&given: &&usize| {
            declarations[given].extents.is_empty()
                && gathering
                    .schema
                    .ty(given, &gathering.known)
                    .ok()
                    .is_none_or(|ty| ty.holds_only_integers())
        };
        let header = givens.iter().take_while(is_integer).count();
        let (sizes, grids) = givens.split_at(header);
        let rows = |grid: usize| match extents(declarations, grid) {
            &[Extent::Given { given, .. }, _] => Some(given),
            _ => None,
        };
        let is_header_optional = grids.first().is_some_and(|&first| {
            let is_index = |&size: &usize| {
                extents(declarations, first)
                    .iter()
                    .any(|extent| matches!(*extent, Extent::Given { given, .. } if given == size))
            };
            header > 0
                && sizes.iter().all(is_index)
                && grids.iter().all(|&grid| rows(grid).is_some() && rows(grid) == rows(first))
        });
        Self { givens, header, is_header_optional }
    }

    /// The first given after the header.
    pub fn body(&self) -> Option<usize> {
        self.givens.get(self.header).copied()
    }

    /// Whether a line holds exactly the header's integers.
    pub fn header_at(&self, text: &Text, index: usize) -> Header {
        let Some(line) = text.line(index).filter(|_| self.header > 0) else {
            return Header::Absent;
        };
        let row = text.slice(line.span);
        if !row
            .bytes()
            .all(|byte| byte.is_ascii_digit() || !byte.is_ascii() || b" \t,;\"-+".contains(&byte))
        {
            return Header::Absent;
        }
        let fields = fields(text, line.span, &mut Lexicon::plain(), false);
        let (numbers, padding) = fields.split_at(self.header.min(fields.len()));
        let is_number = |token: &str| {
            integer(token).is_some()
                || (self.header > 1
                    && !token.is_empty()
                    && token.bytes().all(|byte| byte.is_ascii_digit()))
        };
        if numbers.len() < self.header
            || !numbers.iter().all(|&field| is_number(text.slice(field)))
            || padding.iter().any(|field| field.start < field.end)
        {
            return Header::Absent;
        }
        // One long run of digits is a row, or a whole square, if what follows it shows that it cannot be a size.
        let is_like_next = || {
            text.line(index + 1)
                .is_none_or(|next| text.slice(next.span).trim().len() == row.trim().len())
        };
        let is_no_size = || {
            row.starts_with('0') || integer(row.trim()).is_some_and(|size| size > MAX_SIDE as i64)
        };
        match padding {
            [] if self.is_header_optional
                && self.header == 1
                && row.trim().len() > 2
                && (is_like_next() || (is_no_size() && row.len() > 8)) =>
            {
                Header::Absent
            }
            [] => Header::Present,
            _ => Header::Padded,
        }
    }

    pub fn describe(&self, declarations: &[Declaration]) -> String {
        match &self.givens[..] {
            [] => "the rules supply every given, so they take no input".to_owned(),
            [only] => format!("the input holds only `{}`", declarations[*only].name),
            givens => format!("the input holds {}, in that order", names(declarations, givens)),
        }
    }
}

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
        let is_short_number = |(_, line): (usize, super::lines::Line)| {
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

    /// Passes over a title, and gives its span.
    pub fn skip_title(&mut self) -> Option<Span> {
        let mut title: Option<Span> = None;
        let mut ahead = self.text.clone();
        loop {
            ahead.skip_void(&Lexicon::plain());
            let Some(line) = ahead.current() else { return title };
            let is_underline = title.is_some()
                && ahead.slice(line).len() > 2
                && ahead.slice(line).bytes().all(|byte| byte == b'=');
            if !is_underline && !self.is_title(&ahead, ahead.next) {
                return title;
            }
            title = Some(title.map_or(line, |title| title.to(line)));
            ahead.advance();
            self.text.next = ahead.next;
        }
    }

    pub fn note_title(&mut self, title: Span) {
        let (first, _) = self.text.source.at(title).line_and_column();
        let (name, text) = (&self.text.source.name, self.text.slice(title));
        let shown = shortened(text.lines().next().unwrap_or_default().trim());
        let message = match text.lines().count() {
            1 => format!("line {first} of {name} is taken as a title: {shown}"),
            lines => format!(
                "lines {first} to {} of {name} are taken as a title: {shown}",
                first + lines - 1
            ),
        };
        self.gathering.notes.push(Diagnostic::new(Kind::Note, message));
    }

    /// Whether a line starts with a word or `#`, and is not data.
    pub fn is_title(&self, text: &Text, index: usize) -> bool {
        let format = &self.reader.format;
        let Some(line) = text.line(index) else { return false };
        let row = text.slice(line.span).trim_start_matches(|c| is_space(c) || c == '"');
        if !row.starts_with(|c: char| c.is_alphabetic() || c == '#') {
            return false;
        }
        let Some(first) = format.body().filter(|_| format.header == 0 || format.is_header_optional)
        else {
            return format.header > 0;
        };
        let mut here = text.clone();
        here.next = index;
        let mut lexicon = self.gathering.trial_lexicon(first, &here);
        if row.starts_with("# ") && !lexicon.spells(b'#') {
            return true;
        }
        let is_grid = extents(self.gathering.declarations, first).len() == 2;
        let cells = fields(text, line.span, &mut lexicon, true);
        let fitting = cells.iter().filter(|&&field| lexicon.fits(text.slice(field))).count();
        // A row with a slip in it is still a row, and must get its error.
        let mut is_like_next = || {
            text.line(index + 1)
                .is_none_or(|next| fields(text, next.span, &mut lexicon, true).len() == cells.len())
        };
        let filled = cells.iter().filter(|field| field.start < field.end).count();
        let is_mostly_data = 2 * fitting.saturating_sub(cells.len() - filled) > filled;
        match is_grid {
            true => fitting < cells.len() && !(is_mostly_data && is_like_next()),
            false => {
                !cells.first().is_some_and(|&field| lexicon.fits(text.slice(field)))
                    && !is_mostly_data
            }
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

    /// Finds the sizes that the header would have given.
    fn measure_sizes(&mut self) -> Result<()> {
        let (format, declarations, text) =
            (&self.reader.format, self.gathering.declarations, &self.text);
        let (sizes, grids) = format.givens.split_at(format.header);
        let plus = |extent: Extent| if let Extent::Given { plus, .. } = extent { plus } else { 0 };
        let needs_header = |span: Span, message: String, label: String| {
            text.error(span, message, label)
                .help(format!("start with a line that gives {}", names(declarations, sizes)))
        };
        let first_line = text.current().unwrap_or(text.end());
        let is_square = grid::folded_side(text.slice(first_line), &Lexicon::plain()).is_some()
            && text.line(text.next + 1).is_none();
        let mut lexicon = if is_square && grids.len() == 1 {
            Lexicon::plain()
        } else {
            self.gathering.trial_lexicon(grids[0], text)
        };
        let Some(measure) =
            grid::measure(text, &mut lexicon, grids.len(), Reach::Rest { twins: grids.len() - 1 })
        else {
            return Err(text
                .error(text.end(), "the input is empty", "here")
                .help(format.describe(declarations)));
        };
        let indices = extents(declarations, grids[0]);
        let extra: i64 = grids.iter().map(|&grid| plus(extents(declarations, grid)[0])).sum();
        if !measure.is_folded
            && measure.width <= format.header + 2
            && !text.slice(first_line).contains('\t')
        {
            let numbers = fields(text, first_line, &mut lexicon, false);
            let next = text
                .line(text.next + 1)
                .map_or(0, |next| fields(text, next.span, &mut lexicon, true).len());
            if numbers.len() == measure.width
                && next != measure.width
                && next > 0
                && numbers.iter().all(|&field| integer(text.slice(field)).is_some())
                && text.slice(first_line).len() < 4 * numbers.len()
            {
                let message = format!(
                    "this line has {}, but the header has {}",
                    counted(numbers.len(), "number"),
                    format.header
                );
                return Err(needs_header(
                    first_line,
                    message,
                    "neither a header nor a full row".to_owned(),
                ));
            }
        }
        let height = measure.height(text, grids.len(), extra)? as i64;
        if !measure.is_folded && (height + plus(indices[0]) < 2 || measure.width < 3) {
            let (what, count) =
                if measure.width < 3 { ("column", measure.width) } else { ("row", 1) };
            let error = needs_header(
                measure.span,
                format!("a grid of {} needs a header", counted(count, what)),
                counted(count, what),
            );
            return Err(match (measure.rows, text.slice(first_line).trim()) {
                (1, line) if measure.width > 9 && measure.width == line.chars().count() => {
                    let side = (measure.width as f64).sqrt().round() as usize;
                    let message = format!(
                        "this line has {} characters, which do not make a square",
                        measure.width
                    );
                    text.error(measure.span, message, counted(measure.width, "character"))
                        .help(format!("a {side} by {side} grid on one line has {}", side * side))
                }
                _ => error,
            });
        }
        if !measure.is_folded
            && measure.width >= 49
            && measure.rows != measure.width
            && grid::folded_side(text.slice(first_line), &lexicon).is_some()
        {
            let message =
                format!("the input is read as one grid of {} by {}", measure.rows, measure.width);
            self.gathering.notes.push(
                Diagnostic::new(Kind::Warning, message)
                    .help("if each line is a puzzle, add `--batch`"),
            );
        }
        let place = text.source.at(measure.span);
        let counts = [height, measure.width as i64 - plus(indices[1])];
        for &size in sizes {
            // Of a square, the width is the surer: a missing row then gets the right error.
            let index =
                usize::from(matches!(indices[1], Extent::Given { given, .. } if given == size));
            self.gathering.set_size(size, grids[0], index, counts[index], &place)?;
        }
        Ok(())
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
        let width =
            if let super::schema::Layout::Grid(_, width) = last.layout { width } else { None };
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

/// The fields of a line seen alone. With `may_split`, a lone token that is not a value gives its characters.
fn fields(text: &Text, line: Span, lexicon: &mut Lexicon, may_split: bool) -> Vec<Span> {
    let mut fields = Vec::new();
    Separator::of(text.slice(line), lexicon).split(&text.source.text, line, lexicon, &mut fields);
    match fields[..] {
        [only]
            if may_split
                && (integer(text.slice(only)).is_some() || !lexicon.fits(text.slice(only))) =>
        {
            characters(&text.source.text, only).collect()
        }
        _ => fields,
    }
}

/// "`a` is", or "`a` and `b` are"
pub fn names_are(declarations: &[Declaration], givens: &[usize]) -> String {
    format!("{} {}", names(declarations, givens), if givens.len() == 1 { "is" } else { "are" })
}

/// "`a`, `b` and `c`"
fn names(declarations: &[Declaration], givens: &[usize]) -> String {
    let names: Vec<_> =
        givens.iter().map(|&given| format!("`{}`", declarations[given].name)).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
