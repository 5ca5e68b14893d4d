//! `.non` files: keywords, each with its value or its lines of runs.

use std::fmt::Write;

use super::runs::{BLACK, Run, Runs};
use super::{Lists, SITE};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, printable};
use crate::formats::entries::counted;
use crate::formats::gather::Origin;
use crate::formats::lexicon::integer;
use crate::formats::text::fields::{is_divider, is_space};
use crate::formats::text::lines::{Lines, Text, is_letter, uncommented};
use crate::formats::{Instance, Reader, several};
use crate::value::{Given, Value};

/// The keyword of each section of a `.non` file, with that of its size.
const SECTIONS: [(&str, &str); 2] = [("rows", "height"), ("columns", "width")];

/// The first puzzle of a `.non` text.
#[derive(Default)]
pub struct Non<'t> {
    sizes: [Option<usize>; 2],
    /// Each section's heading and lines.
    sections: [Option<(&'t str, Vec<&'t str>)>; 2],
    /// The lines that declare colours.
    colours: Vec<&'t str>,
    /// Its text, if no later line can be part of its clues.
    pub finished: Option<&'t str>,
}

/// Whether a text has both sections. A keyword comes before any line of numbers.
pub(super) fn is_one(text: &str) -> bool {
    let has =
        |section: &str| text.lines().any(|it| is_required(it) && keyword(it.trim()).0 == section);
    let mut head = text.lines().take_while(|line| !line.starts_with(|c: char| c.is_ascii_digit()));
    head.any(is_required) && has("rows") && has("columns")
}

/// Whether a `.non` puzzle starts here: a required keyword comes before any line of numbers.
pub fn starts(reader: &Reader, mut text: Text) -> bool {
    let format = &reader.format;
    if (format.givens.len() == 4 && format.grids == 0) || reader.schema.format(SITE).is_some() {
        text.skip_while(|line| {
            !is_required(line) && !line.starts_with(|c: char| c.is_ascii_digit())
        });
    }
    text.current().is_some_and(|line| line.starts_with(is_letter) && is_required(line))
        && Lists::of(reader).is_some()
}

/// To other rules, a word such as `rows` may be data.
pub(super) fn read_if_it_fits(reader: &Reader, place: &Place) -> Result<Instance> {
    match starts(reader, Lines::new(place, false).text()) {
        true => read(reader, place),
        false => reader.read_plain(place),
    }
}

pub fn read(reader: &Reader, place: &Place) -> Result<Instance> {
    let non = Non::scan(place.text());
    let rest = &place.text()[non.finished.map_or(place.text().len(), str::len)..];
    if let Some(line) = rest.lines().find(|line| is_required(line)) {
        return Err(several(place.source.place_of(line)));
    }
    let lists = Lists::of(reader).expect("it is asked only where one `starts`");
    // Rules that say nothing of the format may have their own meaning for a letter.
    if lists.palette.is_some() || (reader.schema.format(SITE).is_some() && non.has_inks()) {
        return non.runs(place)?.into_instance(reader, lists, place);
    }
    let origin = |(side, list)| {
        let (heading, lines) = non.lines(side, place)?;
        let spans = lines.iter().map(|line| place.source.span_of(line)).collect();
        Ok((list, Origin::Lines(heading, spans)))
    };
    reader
        .read_named(lists.sides.into_iter().enumerate().map(origin).collect::<Result<_>>()?, place)
}

/// Of any of the puzzles in a text.
pub(super) fn has_several_inks(place: &Place) -> bool {
    let mut rest = place.text();
    loop {
        let non = Non::scan(rest);
        if non.has_inks() && non.runs(place).is_ok_and(|runs| runs.has_several_inks()) {
            return true;
        }
        let used = non.finished.map_or(rest.len(), str::len);
        match rest[used..].lines().find(|line| is_required(line)).filter(|_| used > 0) {
            Some(next) => rest = &rest[next.as_ptr().addr() - rest.as_ptr().addr()..],
            None => return false,
        }
    }
}

impl Reader<'_> {
    /// A `.non` file, or an error if it would be another puzzle.
    pub fn write_non(&self, givens: &[Given], title: Option<&str>) -> Result<String> {
        let lists = Lists::of(self).ok_or_else(|| {
            Diagnostic::new(Kind::Usage, "these rules have no `.non` form")
                .help("a `format non` statement gives them one")
        })?;
        if let Some(rule) = self.schema.format(SITE).and_then(|it| it.added_rule.clone()) {
            let message = "a `.non` file cannot hold the rules that are added to the runs";
            return Err(Diagnostic::new(Kind::Input, message).label(rule, "it would lose this"));
        }
        let lost = |given: &Given| {
            let message = format!("a `.non` file cannot hold this puzzle's `{}`", given.name);
            Diagnostic::new(Kind::Input, message).help("JSON can hold it")
        };
        let items = |list: &Value| list.as_collection().map(|it| it.items().to_vec());
        let mut text = String::new();
        if let Some(title) = title {
            let _ = writeln!(text, "title \"{}\"", printable(title).replace('"', "&quot;"));
        }
        if let Some(given) = lists.palette.map(|palette| &givens[palette]) {
            for entry in items(&given.value).unwrap_or_default().iter().map(Value::to_string) {
                let (ink, colour) = entry.split_once('=').ok_or_else(|| lost(given))?;
                let svgtypes::Color { red, green, blue, .. } =
                    colour.parse().map_err(|_| lost(given))?;
                let _ = writeln!(text, "color {ink} #{red:02x}{green:02x}{blue:02x}");
            }
        }
        let sides = lists.sides.map(|side| items(&givens[side].value).unwrap_or_default());
        let _ = writeln!(text, "width {}\nheight {}", sides[1].len(), sides[0].len());
        for (side, lines) in sides.iter().enumerate() {
            let _ = writeln!(text, "\n{}", SECTIONS[side].0);
            for line in lines {
                let runs: Vec<_> = items(line).iter().flatten().map(Value::to_string).collect();
                if runs.iter().any(|run| run_of(run).is_none()) {
                    return Err(lost(&givens[lists.sides[side]]));
                }
                let _ =
                    writeln!(text, "{}", if runs.is_empty() { "0".into() } else { runs.join(",") });
            }
        }
        let again = read(&Reader::new(self.schema, &[])?, &Source::new("written", &*text).whole())?;
        let differs = |&given: &usize| {
            Some(given) != lists.palette && again.givens[given].value != givens[given].value
        };
        (0..givens.len()).find(differs).map_or(Ok(text), |given| Err(lost(&givens[given])))
    }
}

/// `3`, or `3b` with the letter of its colour.
fn run_of(token: &str) -> Option<(u32, Option<char>)> {
    let ink = token.chars().last().filter(char::is_ascii_lowercase);
    Some((token[..token.len() - usize::from(ink.is_some())].parse().ok()?, ink))
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_space(c) || c == ',').filter(|token| !token.is_empty())
}

pub fn is_colour(line: &str) -> bool {
    matches!(&*keyword(line.trim()).0, "color" | "colour")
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
        // Where colours start below the runs, and how many came before. They may be the next puzzle's.
        let mut late_colours = None;
        for whole in text.split_inclusive('\n') {
            let line = uncommented(whole).trim_matches(is_space);
            let (word, number) = keyword(line);
            let side = SECTIONS.iter().position(|&(section, size)| word == section || word == size);
            let is_heading = side.is_some_and(|side| word == SECTIONS[side].0);
            let is_again =
                |side: usize| non.filled(side) > 0 && (is_heading || non.sizes[side].is_some());
            if side.is_some_and(is_again) || (is_divider(line) && non.filled(0) + non.filled(1) > 0)
            {
                let (end, count) =
                    late_colours.filter(|_| side.is_some()).unwrap_or((offset, usize::MAX));
                non.colours.truncate(count);
                return Self { finished: Some(&text[..end]), ..non };
            }
            if is_colour(line) && !non.sections.contains(&None) {
                late_colours.get_or_insert((offset, non.colours.len()));
            } else if line.starts_with(|c: char| c.is_ascii_digit()) {
                late_colours = None;
            }
            offset += whole.len();
            if let Some(side) = side {
                non.sizes[side] = non.sizes[side].or(number);
                open = is_heading.then_some(side);
                non.sections[side] =
                    is_heading.then_some((line, Vec::new())).or(non.sections[side].take());
            } else if is_colour(line) {
                non.colours.push(whole.trim_matches(is_space));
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

    fn has_inks(&self) -> bool {
        let lines = self.sections.iter().flatten().flat_map(|section| &section.1);
        lines.flat_map(|line| tokens(line)).any(|it| matches!(run_of(it), Some((_, Some(_)))))
    }

    fn runs(&self, place: &Place) -> Result<Runs> {
        let error = |part: &str, message: &str, help: &str| {
            Diagnostic::new(Kind::Input, message)
                .label(place.source.place_of(part), "here")
                .help(help)
        };
        let mut runs = Runs::default();
        for line in &self.colours {
            let declared = match tokens(line).collect::<Vec<_>>()[1..] {
                [ink, colour, ..] if colour.parse::<svgtypes::Color>().is_ok() => {
                    ink.parse().ok().filter(char::is_ascii_lowercase).zip(Some(colour.to_owned()))
                }
                _ => None,
            };
            let help = "write a letter from a to z and a colour, as in `color r #ff0000`";
            let (ink, colour) = declared.ok_or_else(|| error(line, "this is no colour", help))?;
            runs.palette.insert(ink, colour);
        }
        let mut written = [Vec::new(), Vec::new()];
        for (side, lines) in written.iter_mut().enumerate() {
            for line in self.lines(side, place)?.1 {
                let help = "write a length, and any letter for its colour, as in `3b`";
                let run = |token| run_of(token).ok_or_else(|| error(token, "this is no run", help));
                lines.push(tokens(line).map(run).collect::<Result<Vec<_>>>()?);
            }
        }
        // A run with no letter is black, and takes a letter that no other colour has.
        let is_used = |ink: &char| written.iter().flatten().flatten().any(|it| it.1 == Some(*ink));
        let is_black = |ink: &char| runs.palette.get(ink).is_some_and(|it| it == BLACK);
        let is_free = |ink: &char| !runs.palette.contains_key(ink) && !is_used(ink);
        let letters = || ('x'..='z').chain('a'..'x');
        let black = letters().find(is_black).or_else(|| letters().find(is_free));
        for (side, lines) in written.iter().enumerate() {
            for line in lines {
                let mut own = Vec::new();
                for &(length, ink) in line.iter().filter(|run| run.0 > 0) {
                    let help = "give every run its letter";
                    let ink = ink
                        .or(black)
                        .ok_or_else(|| error(place.text(), "no letter is left for black", help))?;
                    if Some(ink) == black {
                        runs.palette.entry(ink).or_insert_with(|| BLACK.into());
                    }
                    own.push(Run { length, ink });
                }
                runs.sides[side].push(own);
            }
        }
        Ok(runs)
    }

    /// The heading of a section, and a line for each row or column.
    fn lines(&self, side: usize, place: &Place) -> Result<(Place, Vec<&'t str>)> {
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
        Ok((heading, lines))
    }
}
