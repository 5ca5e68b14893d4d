//! One reading of input text: a header or the sizes that it would give, the other givens in order, and nothing more.

use super::fields::{is_divider, is_void, length};
use super::format::{Format, Header, names};
use super::grid::Table;
use super::lines::Text;
use super::{ragged, title};
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::entries::{Reach, counted};
use crate::formats::gather::{Gathering, extents};

use crate::formats::{Instance, Reader, foreign};

pub struct Plain<'a, 't> {
    reader: &'a Reader<'a>,
    pub text: Text<'t>,
    pub gathering: Gathering<'a>,
    /// Whether another instance may follow.
    pub is_batch: bool,
}

/// Reads the whole text as one instance.
pub fn read(reader: &Reader, text: Text, has_header: bool) -> Result<Instance> {
    let mut plain = Plain::new(reader, text);
    plain.read_givens(has_header)?;
    plain.check_end()?;
    plain.gathering.finish()
}

/// Whether another instance starts at the next line. A batch need not wait for that line if a gap comes first.
pub fn starts_instance(format: &Format, text: Text) -> bool {
    text.follows_gap(text.next)
        || text.current().is_none_or(|line| {
            is_divider(line) || foreign::is_section(line) || line.starts_with("```")
        })
        || format.header_at(&text, text.next) == Header::Present
        || title::is_title(format, text)
}

impl<'a, 't> Plain<'a, 't> {
    pub fn new(reader: &'a Reader<'a>, text: Text<'t>) -> Self {
        let gathering = reader.gathering();
        Self { reader, text, gathering, is_batch: false }
    }

    pub fn read_givens(&mut self, has_header: bool) -> Result<()> {
        let format = &self.reader.format;
        let is_measured = !has_header && format.header > 0;
        if is_measured {
            self.measure_sizes()?;
        }
        // The first given that was read from the current line.
        let mut line_from = 0;
        for (position, &given) in format.givens.iter().enumerate() {
            if !is_measured || position >= format.header {
                if self.text.rest.is_none() {
                    line_from = position;
                }
                self.read_given(position, line_from)?;
            }
            if let Some(origin) = &self.reader.replacements[given] {
                self.gathering.replace(given, origin, &format.givens)?;
            }
        }
        self.text.rest.map_or(Ok(()), |rest| Err(self.surplus(rest, &format.givens[line_from..])))
    }

    fn read_given(&mut self, position: usize, line_from: usize) -> Result<()> {
        let (format, declarations) = (&self.reader.format, self.gathering.declarations);
        let (given, later) = (format.givens[position], &format.givens[position + 1..]);
        self.gathering.gather_needs(given)?;
        let mut entries = self.gathering.entries(given)?;
        let indices = extents(declarations, given);
        let is_grid = indices.len() == 2;
        let is_twin =
            |&other: &usize| is_grid && std::ptr::eq(extents(declarations, other), indices);
        let mut reach = match later.iter().all(is_twin) {
            true => Reach::Rest { twins: later.len() },
            false => Reach::Part,
        };
        let start = self.text;
        if self.is_batch && entries.count().is_none() {
            if is_grid || entries.takes_lines() {
                let end = (start.next + 1..).find(|&it| starts_instance(format, start.at(it)));
                self.text =
                    start.until(end.filter(|_| later.iter().all(is_twin)).unwrap_or(usize::MAX));
            } else {
                reach = Reach::Part;
            }
        }
        let outcome = entries.read(&mut self.text, reach);
        if let Some(rest) = start.rest {
            // Only a list may start in the middle of a line and run on, and only after single values.
            let before = &format.givens[line_from..position];
            let follows_list = before.iter().any(|&other| !declarations[other].extents.is_empty());
            let is_unfinished = self.text.rest.is_some() || outcome.is_err();
            let runs_on = self.text.next + usize::from(is_unfinished) > start.next + 1;
            if (is_grid && outcome.is_err()) || (runs_on && (is_grid || follows_list)) {
                return Err(self.surplus(rest, before));
            }
        }
        outcome.map_err(|error| match error.help {
            Some(_) => error,
            None => error.help(format.describe(declarations)),
        })?;
        self.gathering.store_text(given, entries, self.text.source)
    }

    /// Finds the sizes that the header would have given.
    fn measure_sizes(&mut self) -> Result<()> {
        let (format, declarations, text) =
            (&self.reader.format, self.gathering.declarations, &self.text);
        let (sizes, grids) = format.givens.split_at(format.header);
        if format.grids == 0 {
            let mut lexicon = self.gathering.trial_lexicon(grids[0], text);
            let counts = ragged::measure(*text, &mut lexicon, grids.len(), sizes.len() == 3);
            let place = text.source.place_of(text.current().unwrap_or(text.end()));
            return sizes.iter().zip(&counts[3 - sizes.len()..]).try_for_each(|(&size, &count)| {
                let index = usize::from(Some(&size) == sizes.last());
                self.gathering.set_size(size, grids[0], index, count as i64, &place)
            });
        }
        let mut lexicon = match text.line(text.next + 1) {
            Some(_) => self.gathering.trial_lexicon(grids[0], text),
            None => format.lexicon(),
        };
        let Some(mut table) =
            Table::measure(*text, &mut lexicon, Reach::Rest { twins: grids.len() - 1 })
        else {
            let error = text.error(text.end(), "the input has no data after this", "here");
            return Err(error.help(format.describe(declarations)));
        };
        if let [_, .., last] = *grids
            && !self.gathering.trial_lexicon(last, text).admits_blank
        {
            while table.rows.len() > 1 && table.rows.pop_if(|row| is_void(row, &lexicon)).is_some()
            {
            }
        }
        let indices = extents(declarations, grids[0]);
        let extra = grids.iter().map(|&grid| extents(declarations, grid)[0].plus()).sum();
        self.check_needs_no_header(&table)?;
        let counts = [
            table.height(text, grids.len(), extra)? as i64,
            table.width as i64 - indices[1].plus(),
        ];
        let place = text.source.place_of(table.whole(text));
        sizes.iter().try_for_each(|&size| {
            // Of a square, the width is the surer: a missing row then gets the right error.
            let index = usize::from(indices[1].size() == Some(size));
            self.gathering.set_size(size, grids[0], index, counts[index], &place)
        })
    }

    /// A very narrow or low grid could as well be a header, or a square with a slip.
    fn check_needs_no_header(&self, table: &Table) -> Result<()> {
        let (format, width, whole) = (&self.reader.format, table.width, table.whole(&self.text));
        if table.is_folded || (width > 2 && table.rows.len() != format.grids) {
            return Ok(());
        }
        if width > 9 && width == length(whole) {
            let side = (width as f64).sqrt().round() as usize;
            let message = format!("this line has {width} characters, which do not make a square");
            let help = format!("a {side} by {side} grid on one line has {}", side * side);
            return Err(self.text.error(whole, message, "here").help(help));
        }
        let size = if width < 3 { counted(width, "column") } else { counted(1, "row") };
        let sizes = names(self.gathering.declarations, &format.givens[..format.header]);
        let error = self.text.error(whole, format!("a grid of {size} needs a header"), &size);
        Err(error.help(format!("start with a line that gives {sizes}")))
    }

    pub fn check_end(&mut self) -> Result<()> {
        let (format, declarations) = (&self.reader.format, self.gathering.declarations);
        let last_line = self.text.above(self.text.next);
        self.text.skip_while(|line| title::is_decoration(format, line, last_line));
        let Some(line) = self.text.current().map(str::trim) else { return Ok(()) };
        let error = match format.givens.last() {
            Some(&last) => {
                let name = &declarations[last].name;
                let message = format!("the input goes on after `{name}`, its last given");
                self.gathering
                    .entries(last)?
                    .with_count(self.text.error(line, message, "left over"), 0)
            }
            None => self.text.error(line, "there is nothing to read this input into", "left over"),
        };
        let is_another = starts_instance(format, self.text)
            || format.header_at(&self.text, self.text.next) == Header::Padded;
        Err(error.help(match is_another && !self.is_batch && !format.givens.is_empty() {
            true => "if it holds several instances, add `--batch`".to_owned(),
            false => format.describe(declarations),
        }))
    }

    /// The error for a line that goes on after the givens that it holds.
    fn surplus(&self, rest: &str, givens: &[usize]) -> Diagnostic {
        let declarations = self.gathering.declarations;
        let read = givens.iter().filter_map(|&given| self.gathering.givens[given].as_ref());
        let values = counted(read.map(|given| given.spans.len()).sum(), "value");
        let message =
            format!("this line goes on after the {values} of {}", names(declarations, givens));
        self.text.error(rest, message, "left over").help(self.reader.format.describe(declarations))
    }
}
