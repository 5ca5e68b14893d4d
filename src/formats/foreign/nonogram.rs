//! Files of nonogram clues. They fit rules whose input is two sizes and a list of lines over each.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::formats::entries::counted;
use crate::formats::gather::{Gathering, Origin};
use crate::formats::lexicon::integer;
use crate::formats::text::fields::{is_divider, is_space};
use crate::formats::text::lines::{Text, is_letter, uncommented};
use crate::formats::{Instance, Reader, several};

/// The keyword of each section of a `.non` file, with that of its size.
const SECTIONS: [(&str, &str); 2] = [("rows", "height"), ("columns", "width")];

/// The height, the width, the rows and the columns.
pub type Shape = [usize; 4];

/// The first puzzle of a `.non` text.
#[derive(Default)]
pub struct Non<'t> {
    sizes: [Option<usize>; 2],
    /// Each section's heading and lines.
    sections: [Option<(&'t str, Vec<&'t str>)>; 2],
    /// Its text, if no later line can be part of its clues.
    pub finished: Option<&'t str>,
}

fn shape(reader: &Reader) -> Option<Shape> {
    let &[height, width, first, second] = &reader.format.givens[..] else { return None };
    let gathering = Gathering::new(reader.schema, &reader.origins);
    let declarations = gathering.declarations;
    let is_width_first = declarations[height].is_width && !declarations[width].is_width;
    let (height, width) = if is_width_first { (width, height) } else { (height, width) };
    let over = |size: usize| {
        let is_over = |&list: &usize| matches!(declarations[list].extents[..], [it] if it.size() == Some(size));
        [first, second]
            .into_iter()
            .find(is_over)
            .filter(|&it| gathering.lexicon_with_sizes(it, 1).is_line)
    };
    Some([height, width, over(height)?, over(width)?])
}

/// The order of the givens in a file of bare numbers. Its contents fit the transposed puzzle too, so only its name tells.
pub fn order(reader: &Reader, file: &str) -> Option<Shape> {
    let ending = Path::new(file).extension()?.to_ascii_lowercase();
    match ending.to_str()? {
        "nin" => shape(reader).map(|[height, width, rows, columns]| [width, height, rows, columns]),
        "cwd" => shape(reader),
        _ => None,
    }
}

/// Whether a `.non` puzzle starts here: a required keyword comes before any line of numbers.
pub fn starts(reader: &Reader, mut text: Text) -> bool {
    if reader.format.givens.len() == 4 && reader.format.grids == 0 {
        text.skip_while(|line| {
            !is_required(line) && !line.starts_with(|c: char| c.is_ascii_digit())
        });
    }
    text.current().is_some_and(|line| line.starts_with(is_letter) && is_required(line))
        && shape(reader).is_some()
}

pub fn read(reader: &Reader, place: &Place) -> Result<Instance> {
    let non = Non::scan(place.text());
    let rest = &place.text()[non.finished.map_or(place.text().len(), str::len)..];
    if let Some(line) = rest.lines().find(|line| is_required(line)) {
        return Err(several(place.source.place_of(line)));
    }
    let lists = shape(reader).into_iter().flat_map(|[_, _, rows, columns]| [rows, columns]);
    let named = lists.enumerate().map(|(side, list)| Ok((list, non.origin(side, place)?)));
    reader.read_named(named.collect::<Result<_>>()?, place)
}

/// Whether a line starts with one of the keywords that every `.non` puzzle has.
pub fn is_required(line: &str) -> bool {
    let (word, number) = keyword(line.trim());
    let is_alone = number.is_some() || line.trim().trim_end_matches(':').len() == word.len();
    is_alone && SECTIONS.iter().any(|&(section, size)| word == section || word == size)
}

/// The word that a line starts with, in lower case, and the number that follows it.
fn keyword(line: &str) -> (String, Option<usize>) {
    let rest = line.trim_start_matches(is_letter);
    let number = integer(rest.trim_matches([' ', '\t', ':'])).and_then(|it| it.try_into().ok());
    (line[..line.len() - rest.len()].to_lowercase(), number)
}

impl<'t> Non<'t> {
    pub fn scan(text: &'t str) -> Self {
        let (mut non, mut open, mut offset) = (Self::default(), None, 0);
        for whole in text.split_inclusive('\n') {
            let line = uncommented(whole).trim_matches(is_space);
            let (word, number) = keyword(line);
            let side = SECTIONS.iter().position(|&(section, size)| word == section || word == size);
            let is_heading = side.is_some_and(|side| word == SECTIONS[side].0);
            let is_again =
                |side: usize| non.filled(side) > 0 && (is_heading || non.sizes[side].is_some());
            if side.is_some_and(is_again) || (is_divider(line) && non.filled(0) + non.filled(1) > 0)
            {
                return Self { finished: Some(&text[..offset]), ..non };
            }
            offset += whole.len();
            if let Some(side) = side {
                non.sizes[side] = non.sizes[side].or(number);
                open = is_heading.then_some(side);
                non.sections[side] =
                    is_heading.then_some((line, Vec::new())).or(non.sections[side].take());
            } else if word == "goal" || word == "saved" {
                open = None;
            } else if let Some((_, lines)) = open.and_then(|side| non.sections[side].as_mut()) {
                let is_remark = whole.trim_start().starts_with(['#', ';', '/', '%']);
                lines.extend((word.chars().count() < 2 && !is_remark).then_some(line));
            }
        }
        let is_full = |side: usize| non.sizes[side].is_some_and(|size| non.filled(side) >= size);
        let is_finished = !non.sections.contains(&None) && open.is_none_or(is_full);
        Self { finished: is_finished.then_some(text), ..non }
    }

    /// How many lines of a section are not empty.
    fn filled(&self, side: usize) -> usize {
        self.sections[side].iter().flat_map(|it| &it.1).filter(|line| !line.is_empty()).count()
    }

    fn origin(&self, side: usize, place: &Place) -> Result<Origin> {
        let ((section, size), count) = (SECTIONS[side], self.sizes[side]);
        let Some((heading, mut lines)) = self.sections[side].clone() else {
            let error = Diagnostic::new(Kind::Input, format!("this puzzle has no `{section}`"));
            return Err(error.label(place.clone(), "not in here"));
        };
        // An empty line is a line without clues, unless there are enough without it.
        if Some(self.filled(side)) == count {
            lines.retain(|line| !line.is_empty());
        }
        while lines.len() > count.unwrap_or(0) && lines.pop_if(|it| it.is_empty()).is_some() {}
        let heading = place.source.place_of(heading);
        if let Some(count) = count.filter(|&count| count != lines.len()) {
            let found = counted(lines.len(), "line");
            let message = format!("the {size} is {count}, but this section has {found}");
            return Err(Diagnostic::new(Kind::Input, message).label(heading, "after this"));
        }
        Ok(Origin::Lines(heading, lines.iter().map(|line| place.source.span_of(line)).collect()))
    }
}
