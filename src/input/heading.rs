//! What comes before an instance's data, or is left out there: a title, and the sizes in the header.

use super::entries::{Reach, counted};
use super::format::{fields, names};
use super::gather::extents;
use super::grid::{self, Margins, Measure};
use super::lexicon::{Lexicon, integer, shortened};
use super::lines::{Text, is_space};
use super::plain::Plain;
use super::schema::Extent;
use crate::diagnostic::{Diagnostic, Kind, Result, Span};

impl Plain<'_, '_> {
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
            text.line(index + 1).is_none_or(|next| {
                text.slice(next.span).split('\t').count() == cells.len()
                    || fields(text, next.span, &mut lexicon, true).len() == cells.len()
            })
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

    /// Finds the sizes that the header would have given.
    pub fn measure_sizes(&mut self) -> Result<()> {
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
        let Some(mut measure) =
            grid::measure(text, &mut lexicon, grids.len(), Reach::Rest { twins: grids.len() - 1 })
        else {
            let message = if text.next == 0 {
                "the input is empty"
            } else {
                "the input has no data after this"
            };
            return Err(text
                .error(text.end(), message, "here")
                .help(format.describe(declarations)));
        };
        let indices = extents(declarations, grids[0]);
        let extra: i64 = grids.iter().map(|&grid| plus(extents(declarations, grid)[0])).sum();
        if let Some((square, rest)) =
            text.slice(first_line).split_once(is_space).filter(|_| measure.rows == 1)
            && let Some(side @ 4..) = grid::folded_side(square, &lexicon)
        {
            let rest = Span { start: first_line.end - rest.len() as u32, ..first_line };
            return Err(text.error(
                rest,
                format!("this line goes on after its {side} by {side} grid"),
                "left over",
            ));
        }
        if !measure.is_folded && !text.slice(first_line).contains('\t') {
            let numbers = fields(text, first_line, &mut lexicon, false);
            let next = text
                .line(text.next + 1)
                .map_or(0, |next| fields(text, next.span, &mut lexicon, true).len());
            if numbers.len() <= format.header + 2
                && next != numbers.len()
                && fields(text, first_line, &mut lexicon, true).len().min(3) <= numbers.len().max(2)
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
        if let [_, .., last] = *grids
            && measure.margins.bottom > 0
            && !self.gathering.trial_lexicon(last, text).admits_blank
        {
            measure.rows -= measure.margins.bottom;
            measure.void_rows -= std::mem::take(&mut measure.margins.bottom);
        }
        let follows_title = text.next > 0 && !self.is_batch;
        let (dropped, warning) = drop_margins(&mut measure, grids.len(), follows_title);
        self.gathering.notes.extend(warning.map(|warning| {
            warning.help(format!(
                "to be sure, start with a line that gives {}",
                names(declarations, sizes)
            ))
        }));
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
        self.text.next += dropped.top;
        let counts = [height, measure.width as i64 - plus(indices[1])];
        for &size in sizes {
            // Of a square, the width is the surer: a missing row then gets the right error.
            let index =
                usize::from(matches!(indices[1], Extent::Given { given, .. } if given == size));
            self.gathering.set_size(size, grids[0], index, counts[index], &place)?;
        }
        Ok(())
    }
}

/// A spreadsheet may save empty rows and columns around a grid, and without a header they look like blank cells.
///
/// They are kept, unless leaving some out makes a square or they stand between a title and the grid. Either way there
/// is a warning, unless the grid is plainly square as it stands.
fn drop_margins(
    measure: &mut Measure,
    grids: usize,
    follows_title: bool,
) -> (Margins, Option<Diagnostic>) {
    let Margins { top, bottom, right } = measure.margins;
    let top = if follows_title && top < measure.rows { top } else { 0 };
    let side = |dropped: Margins| measure.rows.saturating_sub(dropped.top + dropped.bottom) / grids;
    let is_square = side(Margins::default()) == measure.width;
    if top == 0
        && (bottom + right == 0
            || (is_square && (bottom == 0 || right == 0 || bottom == measure.rows)))
    {
        return (Margins::default(), None);
    }
    let row_choices =
        (0..=bottom).map(|bottom| (top, bottom)).chain((0..top).rev().map(|top| (top, 0)));
    let mut squares = row_choices.filter_map(|(top, bottom)| {
        let rows = Margins { top, bottom, right: 0 };
        let is_whole = measure.rows.saturating_sub(top + bottom) % grids
            <= measure.void_rows.saturating_sub(top + measure.margins.bottom);
        Some(Margins {
            right: measure
                .width
                .checked_sub(side(rows))
                .filter(|&columns| columns <= right && is_whole)?,
            ..rows
        })
    });
    let dropped = squares.next().unwrap_or(Margins { top, ..Margins::default() });
    let (height, width) = (side(dropped), measure.width - dropped.right);
    (measure.rows, measure.width) = (measure.rows - dropped.top - dropped.bottom, width);
    let verdict = if dropped == Margins::default() { "with them" } else { "without them" };
    let message = format!(
        "there are empty rows or columns at the edge of the grid; it is read {verdict}, as {height} by {width}"
    );
    (dropped, Some(Diagnostic::new(Kind::Warning, message)))
}
