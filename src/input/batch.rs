//! Many instances, one after another, read a part of the stream at a time.

use std::io::{ErrorKind, Read};
use std::sync::Arc;

use super::format::Header;
use super::gather::extents;
use super::lexicon::Lexicon;
use super::lines::{Lines, Text};
use super::plain::Plain;
use super::schema::{Extent, Layout};
use super::{Instance, Reader, grid, json};
use crate::diagnostic::{Diagnostic, Kind, Result, Source, Span};

/// How many bytes are asked for at a time.
const CHUNK: usize = 32 << 10;
/// How many lines without a gap it takes to show that each line is an instance.
const LONG_BLOCK: usize = 200;

pub struct Batch<R> {
    input: R,
    /// Bytes that have been read, but are not yet a whole line.
    pending: Vec<u8>,
    is_exhausted: bool,
    /// The part of the stream that is in hand.
    part: Lines,
    progress: Progress,
    /// The instances that are left of a JSON array, last first.
    queue: Vec<Span>,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// The first line that is not used up.
    line: usize,
    has_begun: bool,
    /// Whether each line of the current run is a whole square.
    is_folded: bool,
}

impl<R: Read> Batch<R> {
    pub fn new(name: &str, input: R) -> Self {
        let part = Lines::new(&Source::new(name, "").at(Span::default()));
        Self {
            input,
            pending: Vec::new(),
            is_exhausted: false,
            part,
            progress: Progress::default(),
            queue: Vec::new(),
        }
    }

    /// The next instance or its error. The instances after a bad one are still read.
    pub fn next(&mut self, reader: &Reader) -> Option<Result<Instance>> {
        loop {
            if let Some(span) = self.queue.pop() {
                return Some(reader.read_place(&self.part.source.at(span)));
            }
            self.part.ran_out.set(false);
            let (mut progress, mut text) = (self.progress, self.part.text());
            text.next = progress.line;
            let is_array = !progress.has_begun && json::is_array_of_objects(&self.part.source.text);
            let outcome = if is_array { None } else { attempt(reader, text, &mut progress) };
            if !self.is_exhausted && (is_array || self.part.ran_out.get()) {
                if let Err(error) = self.read_more() {
                    (self.is_exhausted, self.progress.line, self.progress.has_begun) =
                        (true, self.part.lines.len(), true);
                    return Some(Err(error));
                }
            } else if is_array {
                self.progress =
                    Progress { line: self.part.lines.len(), has_begun: true, is_folded: false };
                match json::parse(&self.part.source.whole()) {
                    Ok(array) => self.queue = json::items(&array).into_iter().rev().collect(),
                    Err(error) => return Some(Err(error)),
                }
            } else {
                self.progress = Progress { has_begun: true, ..progress };
                return outcome;
            }
        }
    }

    /// Drops the lines that are used up, and at least doubles the rest, so that retries take linear time in all.
    fn read_more(&mut self) -> Result<()> {
        let Source { name, text, first_line } = &*self.part.source;
        let used = match self.progress.line.min(self.part.lines.len()).checked_sub(1) {
            Some(last) => text[self.part.lines[last].span.end as usize..]
                .find('\n')
                .map_or(text.len(), |at| self.part.lines[last].span.end as usize + at + 1),
            None => 0,
        };
        let mut whole_lines = 0;
        while !self.is_exhausted
            && (whole_lines <= text.len() - used || self.pending.starts_with(b"\xff\xfe"))
            && self.pending.len() <= Source::MAX_SIZE
        {
            let start = self.pending.len();
            self.pending.resize(start + CHUNK, 0);
            let count = self.input.read(&mut self.pending[start..]);
            self.pending.truncate(start + count.as_ref().map_or(0, |&count| count));
            match count {
                Ok(count) => self.is_exhausted = count == 0,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(Diagnostic::new(
                        Kind::Input,
                        format!("cannot read {name}: {error}"),
                    ));
                }
            }
            whole_lines = self.pending[start..]
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(whole_lines, |at| start + at + 1);
        }
        if text.len() - used + self.pending.len() > Source::MAX_SIZE {
            let message = format!(
                "an instance in {name} is larger than the limit of {} MB",
                Source::MAX_SIZE >> 20
            );
            return Err(Diagnostic::new(Kind::Limit, message));
        }
        let rest = self.pending.split_off(if self.is_exhausted {
            self.pending.len()
        } else {
            whole_lines
        });
        let more = super::decode(name, &std::mem::replace(&mut self.pending, rest), Kind::Input)?;
        let first_line = first_line + text[..used].bytes().filter(|&byte| byte == b'\n').count();
        let source = Arc::new(Source {
            name: name.clone(),
            text: [&text[used..], &more.text].concat(),
            first_line,
        });
        (self.part, self.progress.line) = (Lines::new(&source.whole()), 0);
        Ok(())
    }
}

/// Reads the instance that starts at the text's next line, and moves `progress` past it whether it is good or not.
fn attempt(reader: &Reader, text: Text, progress: &mut Progress) -> Option<Result<Instance>> {
    let mut plain = Plain::new(reader, text, true);
    let first = plain.text.current()?;
    if let Some(end) = end_of_document(&plain.text) {
        progress.line = end;
        let last = plain.text.line(end - 1).map_or(first, |line| line.span);
        return Some(reader.read_place(&plain.text.source.at(first.to(last))));
    }
    let is_apart = plain.text.line(plain.text.next).is_some_and(|line| line.follows_gap);
    let title = plain.skip_title();
    let mut rest = plain.text.clone();
    rest.skip_void(&Lexicon::plain());
    if rest.current().is_none() && progress.has_begun {
        progress.line = rest.next;
        let message = "the input ends with lines that are not an instance";
        return title
            .filter(|&title| !rest.slice(title).starts_with('#'))
            .map(|title| Err(rest.error(title, message, "left over")));
    }
    if let Some(title) = title {
        plain.note_title(title);
    }
    progress.is_folded &= !is_apart && title.is_none();
    let (start, header) =
        (plain.text.next, if progress.is_folded { Header::Absent } else { plain.header() });
    let is_free_grid =
        |given: usize| matches!(extents(plain.gathering.declarations, given), [Extent::Free, _]);
    if header == Header::Absent
        || reader.format.givens.first().is_some_and(|&first| is_free_grid(first))
    {
        plain.text.limit = end_of_block(&plain, progress);
    }
    let mut outcome = plain.read_givens(header != Header::Absent);
    let is_bounded = plain.text.limit != usize::MAX;
    let is_padded = reader.format.header_at(&plain.text, rest.next) == Header::Padded;
    if outcome.is_ok() {
        plain.skip_decoration();
        if is_bounded || is_one_more_row(&plain, is_padded) {
            outcome = plain.check_end();
        }
    }
    progress.line = match &outcome {
        _ if is_bounded => plain.text.limit,
        Ok(()) => plain.text.next,
        Err(_) => recover(&plain, start, is_padded),
    }
    .max(start + 1);
    if reader.format.givens.is_empty() {
        progress.line = start + plain.text.ahead().count();
        outcome = plain.check_end();
    }
    Some(outcome.and_then(|()| plain.gathering.finish()))
}

/// The line after the JSON object or the link that starts here, if one does.
fn end_of_document(text: &Text) -> Option<usize> {
    let first = text.current()?;
    let row = text.slice(first);
    if super::link::is_link(row) {
        return Some(text.next + 1);
    }
    if !(row == "{" || json::is_object(row)) {
        return None;
    }
    let is_start = |span: Span| {
        text.slice(span).starts_with('{') && text.source.text[..span.start as usize].ends_with('\n')
    };
    let next = text.ahead().skip(1).find(|(_, line)| is_start(line.span));
    Some(next.map_or_else(|| text.next + text.ahead().count(), |(index, _)| index))
}

/// Where an instance without a header ends: at an empty or title line or, failing that, with its own line.
fn end_of_block(plain: &Plain, progress: &mut Progress) -> usize {
    let (text, format) = (&plain.text, &plain.reader.format);
    let grids = format.givens.len() - format.header;
    if progress.is_folded {
        return text.next + grids;
    }
    let end =
        (text.next + 1..text.next + LONG_BLOCK).find(|&index| plain.starts_instance(index, false));
    let lines = end.map_or(LONG_BLOCK, |end| end - text.next);
    let sides = || {
        text.ahead()
            .take(lines)
            .filter_map(|(_, line)| grid::folded_side(text.slice(line.span), &Lexicon::plain()))
    };
    if let Some(side) = sides().next().filter(|_| 2 * sides().count() >= lines) {
        let is_delimited = progress.has_begun || end.is_some_and(|end| text.line(end).is_some());
        let is_square = lines == grids * side * side;
        // Rows of 4, 9 or 16 characters are common, but a grid 49 wide that is written without spaces is not.
        progress.is_folded =
            if is_delimited { side >= 7 && !is_square } else { side > 3 || !is_square };
    }
    if progress.is_folded {
        text.next + grids
    } else {
        end.unwrap_or_else(|| plain.boundary(text.next + LONG_BLOCK, false))
    }
}

/// Whether the line after an instance belongs to its last grid, and not to the next instance.
fn is_one_more_row(plain: &Plain, is_padded: bool) -> bool {
    let (text, format) = (&plain.text, &plain.reader.format);
    let ends_in_grid = format
        .givens
        .last()
        .is_some_and(|&last| extents(plain.gathering.declarations, last).len() == 2);
    let words = |index: usize| {
        text.line(index).map(|line| text.slice(line.span).split([' ', '\t', ',', ';']).count())
    };
    let is_folded = || {
        text.current().is_some_and(|line| {
            grid::folded_side(text.slice(line), &Lexicon::plain()).is_some_and(|side| side > 3)
        })
    };
    format.header > 0
        && ends_in_grid
        && !plain.starts_instance(text.next, is_padded)
        && words(text.next) == words(text.next - 1)
        && !is_folded()
}

/// Where the next instance starts, after a bad one that started at line `start`.
fn recover(plain: &Plain, start: usize, is_padded: bool) -> usize {
    let (format, failed) = (&plain.reader.format, plain.text.next);
    let starts = |index: usize| plain.starts_instance(index, is_padded);
    if format.body().is_none() {
        return failed.max(start) + 1;
    }
    let first_length = plain.text.line(start).map(|line| plain.text.slice(line.span).len());
    // The header tells how many lines there should be, which matters when other lines look like a header.
    let lines_of = |&given: &usize| {
        let entries = plain.gathering.entries(given).ok()?;
        match entries.layout {
            Layout::Grid(..) if format.header == 0 && entries.count() == first_length => Some(1),
            Layout::Grid(height, _) => height,
            _ if entries.lexicon.is_line => entries.count(),
            _ => Some(1),
        }
    };
    let lines = format.givens[format.header..].iter().map(lines_of).sum::<Option<usize>>();
    if format.header == 0 {
        let end = (start + lines.unwrap_or(1)).max(failed + 1);
        return (failed.max(start + 1)..end).find(|&index| starts(index)).unwrap_or(end);
    }
    let end = lines.map(|lines| start + 1 + lines);
    let is_header = |index: usize| {
        plain.text.line(index).is_none() || format.header_at(&plain.text, index) != Header::Absent
    };
    let has_lists = format.givens[format.header..]
        .iter()
        .any(|&given| extents(plain.gathering.declarations, given).len() != 2);
    match end.filter(|&end| plain.text.line(end - 1).is_some() && starts(end)) {
        Some(end)
            if has_lists
                || !(failed.max(start + 1)..end).any(|index| starts(index) && is_header(index)) =>
        {
            end
        }
        _ => (failed.max(start + 1)..)
            .find(|&index| starts(index) && (is_header(index) || format.is_header_optional))
            .unwrap_or(failed + 1),
    }
}
