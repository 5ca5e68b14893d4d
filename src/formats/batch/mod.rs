//! Many instances, one after another.
//!
//! Each is handed over as soon as its last line has come, so nothing here waits for a line that only might belong to it.

mod leading_count;

use std::io::Read;

use super::gather::extents;
use super::lexicon::Lexicon;
use super::nonogram::{non, webpbn};
use super::stream::Stream;
use super::text::fields::{cells, is_divider, is_void, length};
use super::text::format::Header;
use super::text::lines::Text;
use super::text::plain::{Plain, starts_instance};
use super::text::{readings, square, title};
use super::{Instance, Reader, f_puzzles, foreign, importer_of, json, tatham};
use crate::diagnostic::{Diagnostic, Kind, Place, Result};

pub struct Batch<R> {
    stream: Stream<R>,
    progress: Progress,
    /// The instances that are left of a JSON array or an XML document, last first.
    queue: Vec<Place>,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// The first line that is not used up.
    line: usize,
    last: Option<Form>,
    instances: usize,
    /// How many instances the first line announced.
    count: Option<usize>,
    /// Whether the first line is such a count, whatever else it could be.
    is_counted: bool,
}

/// The form of an instance, which says what may be left of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Whole,
    Square,
    /// Text that failed part of the way through.
    Broken,
    Json,
    Non,
}

/// One try at the next instance. It is void if it looked beyond the lines that have come.
struct Attempt<'a, 't> {
    reader: &'a Reader<'a>,
    text: Text<'t>,
    progress: Progress,
    queue: Vec<Place>,
}

impl<R: Read> Batch<R> {
    pub fn new(name: &str, input: R) -> Self {
        Self { stream: Stream::new(name, input), progress: Progress::default(), queue: Vec::new() }
    }

    pub fn with_leading_count(self) -> Self {
        Self { progress: Progress { is_counted: true, ..self.progress }, ..self }
    }

    /// The next instance or its error. The instances after a bad one are still read.
    pub fn next(&mut self, reader: &Reader) -> Option<Result<Instance>> {
        if let Some(object) = self.queue.pop() {
            self.progress.instances += 1;
            return Some(reader.read_place(&object).map_err(Diagnostic::or_undecodable));
        }
        let reader = reader.for_file(&self.stream.lines.source.name);
        loop {
            let (text, mut progress) =
                (self.stream.lines.text().at(self.progress.line), self.progress);
            let mut doubt = None;
            if progress.instances == 0 && !progress.is_counted {
                (progress.is_counted, doubt) =
                    leading_count::decide(&reader, text, self.stream.is_exhausted);
            }
            let attempt = |reader: &Reader| {
                let mut attempt = Attempt { reader, text, progress, queue: Vec::new() };
                (attempt.read(), attempt.text.next, attempt.progress, attempt.queue)
            };
            let (outcome, line, reached, queue) =
                reader.in_best_alphabet(attempt, |it| it.0.as_ref());
            if !self.stream.lines.ran_out.take() || self.stream.is_exhausted {
                self.progress = Progress { line, instances: progress.instances + 1, ..reached };
                self.queue = queue;
                let mut outcome = outcome?.map_err(Diagnostic::or_undecodable);
                outcome.iter_mut().for_each(|instance| instance.notes.extend(doubt.take()));
                return Some(outcome);
            }
            if let Err(error) = self.stream.read_more(progress.line, reader.format.has_comments) {
                self.progress =
                    Progress { line: self.stream.lines.spans.len(), ..Progress::default() };
                return Some(Err(error));
            }
            self.progress.line = progress.line.min(1);
        }
    }
}

impl Attempt<'_, '_> {
    /// Moves the text past the instance, whether that is good or not.
    fn read(&mut self) -> Option<Result<Instance>> {
        let (format, start) = (&self.reader.format, self.text.next);
        self.skip_remains();
        if let Some(outcome) = self.read_document().or_else(|| self.read_titled_id()) {
            return Some(outcome);
        }
        let mut title = title::skip(format, &mut self.text);
        let is_first = self.progress.last.is_none() && self.progress.instances == 0;
        let count = match self.progress.is_counted && is_first {
            true => match leading_count::stated(self.text) {
                Ok(count) => Some(count),
                Err(error) => return Some(Err(error)),
            },
            false => title::count(format, self.text).filter(|_| self.progress.last.is_none()),
        };
        if count.is_some() {
            self.progress.count = count;
            self.text.advance();
            title = title::skip(format, &mut self.text).or(title);
        }
        let mut rest = self.text;
        rest.skip_void(&Lexicon::plain());
        if rest.current().is_none() {
            self.text = rest;
            return self.conclude(title).map(Err);
        }
        if self.text.next > start || self.text.follows_gap(start) {
            self.progress.last = self.progress.last.and(Some(Form::Whole));
        }
        let outcome = self.read_document().unwrap_or_else(|| self.read_text(title.is_some()));
        Some(outcome.map(|instance| title::noted(instance, &self.text, title)))
    }

    /// Passes over what is left of the last instance, and what stands between it and the next.
    fn skip_remains(&mut self) {
        let (format, text) = (&self.reader.format, &mut self.text);
        let above = text.above(text.next);
        while let Some(line) = text.current() {
            let is_left = match self.progress.last {
                Some(Form::Non) => {
                    !(non::is_required(line)
                        || non::is_colour(line) && non::starts(self.reader, *text))
                }
                Some(Form::Json) => !line.starts_with('{'),
                Some(Form::Broken) => {
                    !starts_instance(format, *text)
                        && format.header_at(text, text.next) == Header::Absent
                        && !square::is_instance(format, line)
                        && !tatham::is_line(self.reader, &text.source.place_of(line))
                }
                _ => text.above(text.next).is_some() && title::is_decoration(format, line, above),
            };
            if !is_left && !is_divider(line) && !line.starts_with("```") {
                break;
            }
            text.advance();
        }
        *text = foreign::puzzle_section(*text).unwrap_or(*text);
    }

    /// Reads a game ID below a title, of which it may look like one more line.
    fn read_titled_id(&mut self) -> Option<Result<Instance>> {
        let mut ahead = self.text;
        while !self.is_id(ahead.current()?) {
            title::is_title(&self.reader.format, ahead).then(|| ahead.advance())?;
        }
        self.text = ahead;
        self.read_document()
    }

    fn is_id(&self, line: &str) -> bool {
        tatham::is_line(self.reader, &self.text.source.place_of(line))
            || f_puzzles::is_line(self.reader, line)
    }

    /// The error, if the input should not end here.
    fn conclude(&mut self, title: Option<&str>) -> Option<Diagnostic> {
        if let Some(title) = title.filter(|title| !title.starts_with('#')) {
            let message = "the input ends with lines that are not an instance";
            return Some(self.text.error(title, message, "left over"));
        }
        let (count, found) = (self.progress.count.take()?, self.progress.instances);
        let message = format!("the first line announces {count} instances, but there are {found}");
        (count != found).then(|| Diagnostic::new(Kind::Input, message))
    }

    /// Reads a link, JSON, XML or a `.non` puzzle, if one starts here.
    fn read_document(&mut self) -> Option<Result<Instance>> {
        let (text, line) = (self.text, self.text.current()?);
        let rest = &text.source.text[text.source.span_of(line).start as usize..];
        let (document, form) = if json::is_start(line) {
            (json::first(rest), Form::Json)
        } else if self.progress.last.is_none() && webpbn::is_one(line) {
            (None, Form::Whole)
        } else if (importer_of(line).is_some() && line.contains('?')) || self.is_id(line) {
            (Some(line), Form::Whole)
        } else if let Some(end) = self.reader.end_of_named_lines(text) {
            (self.text.next, self.progress.last) = (end, Some(Form::Whole));
            return Some(self.reader.read_with_named_lines(text.until(end)));
        } else if non::starts(self.reader, text) {
            text.peek(usize::MAX - 1);
            (non::Non::scan(rest).finished, Form::Non)
        } else {
            return None;
        };
        // One that is unfinished waits for the end of the input.
        let document = document.or_else(|| text.line(usize::MAX - 1)).unwrap_or(rest);
        let mut place = text.source.place_of(document);
        let is_inside = |line: &&str| text.source.span_of(line).start < place.span.end;
        self.text.next += text.ahead().take_while(is_inside).count().max(1);
        if json::is_array_of_objects(document) && json::parse(&place).is_ok() {
            self.queue = json::items(&place).into_iter().rev().collect();
            place = self.queue.pop()?;
        }
        if webpbn::is_one(document)
            && let Ok(puzzles) = webpbn::puzzles(&place)
        {
            self.queue = puzzles.into_iter().rev().collect();
            place = self.queue.pop()?;
        }
        let outcome = self.reader.read_place(&place);
        let is_whole = form == Form::Json && (outcome.is_ok() || json::parse(&place).is_ok());
        self.progress.last = Some(if is_whole { Form::Whole } else { form });
        Some(outcome)
    }

    fn read_text(&mut self, follows_title: bool) -> Result<Instance> {
        let (format, text) = (&self.reader.format, self.text);
        let squares = (text.next + format.grids, Form::Square);
        let goes_on = self.progress.last == Some(Form::Square)
            && format.header_at(&text, text.next) == Header::Absent;
        let is_square = goes_on || square::starts_list(format, text);
        let header = if is_square { Header::Absent } else { format.header(text) };
        let mut counted = None;
        if header != Header::Absent {
            let (outcome, end) = self.read_counted();
            if header == Header::Present {
                (self.text.next, self.progress.last) = (end.0, Some(end.1));
                return outcome;
            }
            counted = outcome.is_ok_and(|it| self.reader.schema.accepts(&it.givens)).then_some(end);
        }
        let block = || Some((self.end_of_block()?, Form::Whole));
        let (end, form) =
            if is_square { squares } else { counted.or_else(block).unwrap_or(squares) };
        (self.text.next, self.progress.last) = (end, Some(form));
        readings::read_data(self.reader, text.until(end), follows_title)
    }

    /// Reads an instance whose own sizes tell where it ends, and gives that line.
    fn read_counted(&self) -> (Result<Instance>, (usize, Form)) {
        let mut plain = Plain::new(self.reader, self.text);
        plain.is_batch = true;
        let mut outcome = plain.read_givens(true);
        if outcome.is_ok() && self.has_one_more_row(plain.text) {
            outcome = plain.check_end();
        }
        let end =
            if outcome.is_ok() { (plain.text.next, Form::Whole) } else { self.recover(&plain) };
        (outcome.and_then(|()| plain.gathering.finish()), end)
    }

    /// Whether a line has already come that belongs to the last grid, and not to the next instance.
    fn has_one_more_row(&self, text: Text) -> bool {
        let (format, declarations) = (&self.reader.format, self.reader.schema.declarations());
        let Some(&given) = format.givens.last() else { return true };
        let width = |line| cells(line, &Lexicon::plain()).len();
        let is_row = |(last, line)| {
            width(line) == width(last)
                && format.header_at(&text, text.next) == Header::Absent
                && !square::is_instance(format, line)
                && !title::is_decoration(format, line, Some(last))
                && !starts_instance(format, text)
        };
        format.header > 0
            && extents(declarations, given).len() == 2
            && text.above(text.next).zip(text.peek(text.next)).is_some_and(is_row)
    }

    /// Where to go on after a bad instance.
    fn recover(&self, plain: &Plain) -> (usize, Form) {
        let (format, start, failed) = (&self.reader.format, self.text.next, plain.text.next);
        if format.body().is_none() {
            return (failed.max(start) + 1, Form::Whole);
        }
        let lines_of = |&given: &usize| {
            let entries = plain.gathering.entries(given).ok()?;
            if entries.count() == self.text.current().map(length) {
                Some(1)
            } else {
                entries.lines()
            }
        };
        let lines = format.givens[format.header..].iter().map(lines_of).sum::<Option<usize>>();
        let from = failed.max(start + 1);
        let end = from.max(start + lines.unwrap_or(0) + usize::from(format.header > 0));
        // The lines of a list may look like headers, so there only the count of lines tells.
        let is_next = |&index: &usize| match format.grids {
            0 => self.text.follows_gap(index) || self.text.line(index).is_none(),
            _ => starts_instance(format, self.text.at(index)),
        };
        let form = if format.header == 0 && lines.is_some() { Form::Whole } else { Form::Broken };
        ((from..end).find(is_next).unwrap_or(end), form)
    }

    /// Where an instance without a header ends, or `None` if each line of the block is one.
    fn end_of_block(&self) -> Option<usize> {
        let (format, mut text, plain) = (&self.reader.format, self.text, Lexicon::plain());
        text.skip_while(|line| is_void(line, &plain));
        let end = (text.next + 1..).find(|&index| starts_instance(format, text.at(index)))?;
        let (count, width) = (end - text.next, text.current().map_or(0, length));
        let squares = text.until(end).ahead().filter_map(|line| square::side(line, &plain));
        // Rows of 4, 9 or 16 characters are common, so only an input that is one such block is taken for a list.
        let is_list = 2 * squares.count() > count
            && count != width * format.grids
            && self.progress.last.is_none()
            && !(width == 4 && text.follows_gap(end))
            && text.line(end).is_none();
        (!is_list).then_some(end)
    }
}
