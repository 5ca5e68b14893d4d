//! The XML of webpbn.com. No entity is expanded, and nothing is fetched.

use quick_xml::events::{BytesStart, Event};

use super::Lists;
use super::runs::{BLACK, Run, Runs};
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::formats::{Instance, Reader, several};

/// A set holds puzzles, which hold clues, then lines, then counts. Deeper elements mean nothing.
const DEEPEST: usize = 5;

struct Element<'t> {
    tag: BytesStart<'t>,
    /// With its tags.
    whole: &'t str,
    /// Its own text, and any entities as they are written.
    text: String,
    children: Vec<Element<'t>>,
}

struct Colour {
    name: String,
    /// What stands for it in an image.
    character: Option<char>,
    code: String,
    /// Its letter, once a run has it.
    ink: Option<char>,
}

/// One `<puzzle>`, while it is read.
struct Puzzle<'a, 't> {
    element: &'a Element<'t>,
    place: &'a Place,
    colours: Vec<Colour>,
    background: String,
}

pub fn is_one(text: &str) -> bool {
    let text = text.trim_start();
    ["<?xml", "<!DOCTYPE", "<!--", "<puzzle"].iter().any(|start| text.starts_with(start))
}

/// The text of each puzzle in a document.
pub fn puzzles(place: &Place) -> Result<Vec<Place>> {
    Ok(puzzle_elements(place)?.iter().map(|it| place.source.place_of(it.whole)).collect())
}

/// Of any of the puzzles in a document.
pub(super) fn has_several_inks(place: &Place) -> Result<bool> {
    let has = |it: &Element| runs(it, place).is_ok_and(|runs| runs.has_several_inks());
    Ok(puzzle_elements(place)?.iter().any(has))
}

pub(super) fn read(reader: &Reader, place: &Place) -> Result<Instance> {
    let Some(lists) = Lists::of(reader) else {
        // It may be text that only starts as XML does.
        return reader.read_plain(place).map_err(|_| {
            Diagnostic::new(Kind::Input, "these rules cannot read XML")
                .help("leave out the rules, and a webpbn file finds its own")
        });
    };
    match &puzzle_elements(place)?[..] {
        [only] => runs(only, place)?.into_instance(reader, lists, &start_of(only, place)),
        others => Err(several(start_of(&others[1], place))),
    }
}

/// There is at least one.
fn puzzle_elements(place: &Place) -> Result<Vec<Element<'_>>> {
    let tops = elements(place)?.into_iter();
    let within = tops.flat_map(|it| if it.is("puzzleset") { it.children } else { vec![it] });
    let puzzles: Vec<_> = within.filter(|it| it.is("puzzle")).collect();
    if puzzles.is_empty() {
        let error = Diagnostic::new(Kind::Input, "this XML has no `<puzzle>`");
        return Err(error.help("the only XML that is read is that of webpbn.com"));
    }
    Ok(puzzles)
}

fn elements(place: &Place) -> Result<Vec<Element<'_>>> {
    let text = place.text();
    let mut xml = quick_xml::Reader::from_str(text);
    // Titles are often typed with a bare `&`.
    xml.config_mut().allow_dangling_amp = true;
    let fault = |at: u64, why: &dyn std::fmt::Display| {
        let at = text.floor_char_boundary(at as usize);
        Diagnostic::new(Kind::Input, format!("this XML is malformed: {why}"))
            .label(place.source.place_of(&text[at..text.ceil_char_boundary(at + 1)]), "here")
    };
    let (mut tops, mut open) = (Vec::new(), Vec::<(Element, usize)>::new());
    loop {
        let start = xml.buffer_position() as usize;
        let event = xml.read_event().map_err(|why| fault(xml.error_position(), &why))?;
        let raw = text.get(start..xml.buffer_position() as usize).unwrap_or_default();
        let element = |tag| Element { tag, whole: raw, text: String::new(), children: Vec::new() };
        let closed = match event {
            Event::Start(tag) if open.len() == DEEPEST => {
                xml.read_to_end(tag.name()).map_err(|why| fault(start as u64, &why))?;
                None
            }
            Event::Start(tag) => {
                open.push((element(tag), start));
                None
            }
            Event::Empty(tag) => Some(element(tag)),
            Event::End(_) => open.pop().map(|(element, from)| Element {
                whole: text.get(from..start + raw.len()).unwrap_or(element.whole),
                ..element
            }),
            Event::Text(_) | Event::GeneralRef(_) | Event::CData(_) => {
                let inner = raw.strip_prefix("<![CDATA[").and_then(|it| it.strip_suffix("]]>"));
                open.last_mut().into_iter().for_each(|it| it.0.text += inner.unwrap_or(raw));
                None
            }
            Event::Eof => {
                return open.pop().map_or(Ok(tops), |(element, from)| {
                    Err(fault(from as u64, &format!("`<{}>` is never closed", element.name())))
                });
            }
            _ => None,
        };
        open.last_mut().map_or(&mut tops, |parent| &mut parent.0.children).extend(closed);
    }
}

fn start_of(element: &Element, place: &Place) -> Place {
    place.source.place_of(element.whole.split_inclusive('>').next().unwrap_or(element.whole))
}

fn runs(element: &Element, place: &Place) -> Result<Runs> {
    let mut puzzle = Puzzle { element, place, colours: Vec::new(), background: String::new() };
    if let Some(kind) = puzzle.attribute(element, "type")?.filter(|kind| kind != "grid") {
        return Err(puzzle
            .error(element, format!("a puzzle of the type `{kind}` cannot be read"))
            .help("only `grid` can"));
    }
    puzzle.background = puzzle.attribute(element, "backgroundcolor")?.unwrap_or("white".into());
    puzzle.declare_colours()?;
    let sides = match element.all("clues").next() {
        Some(_) => [puzzle.clues("rows")?, puzzle.clues("columns")?],
        None => puzzle.clues_of_goal()?,
    };
    let palette = puzzle.colours.into_iter().filter_map(|it| Some((it.ink?, it.code))).collect();
    Ok(Runs { sides, palette })
}

impl Puzzle<'_, '_> {
    fn declare_colours(&mut self) -> Result<()> {
        for element in self.element.all("color") {
            let name = self.attribute(element, "name")?;
            let name = name.ok_or_else(|| self.error(element, "this colour has no name"))?;
            let digits = element.text.trim().trim_start_matches('#');
            if ![3, 6].contains(&digits.len()) || !digits.chars().all(|c| c.is_ascii_hexdigit()) {
                return Err(self.error(element, "a colour needs 3 or 6 hexadecimal digits"));
            }
            let character = self.attribute(element, "char")?.and_then(|it| it.chars().next());
            self.colours.push(Colour { name, character, code: format!("#{digits}"), ink: None });
        }
        for (name, character, code) in [("white", '.', "#ffffff"), ("black", 'X', BLACK)] {
            match self.colours.iter_mut().find(|colour| colour.name == name) {
                Some(colour) => _ = colour.character.get_or_insert(character),
                None => self.colours.push(Colour {
                    name: name.into(),
                    character: Some(character),
                    code: code.into(),
                    ink: None,
                }),
            }
        }
        Ok(())
    }

    /// The letter of a colour: its own character if that can be, or else one from its name.
    fn ink(&mut self, colour: usize, user: &Element) -> Result<char> {
        let Colour { name, character, ink, .. } = &self.colours[colour];
        let wanted = character.iter().copied().chain(name.chars()).chain('a'..='z');
        let is_free = |letter: &char| {
            letter.is_ascii_lowercase() && self.colours.iter().all(|it| it.ink != Some(*letter))
        };
        let ink = ink.or_else(|| wanted.map(|letter| letter.to_ascii_lowercase()).find(is_free));
        self.colours[colour].ink = ink;
        ink.ok_or_else(|| self.error(user, "a puzzle can have at most 26 colours"))
    }

    fn clues(&mut self, side: &str) -> Result<Vec<Vec<Run>>> {
        let mut lists = Vec::new();
        for clues in self.element.all("clues") {
            lists
                .extend((self.attribute(clues, "type")?.as_deref() == Some(side)).then_some(clues));
        }
        let [clues] = lists[..] else {
            return Err(
                self.error(self.element, format!("a puzzle needs one `<clues type=\"{side}\">`"))
            );
        };
        let usual = self.attribute(self.element, "defaultcolor")?.unwrap_or("black".into());
        let mut lines = Vec::new();
        for line in clues.all("line") {
            if !line.text.trim().is_empty() {
                return Err(self.error(line, "each length in a `<line>` needs its own `<count>`"));
            }
            let mut runs = Vec::new();
            for count in line.all("count") {
                let length = count.text.trim().parse();
                let length = length.map_err(|_| self.error(count, "a count must be a length"))?;
                let name = self.attribute(count, "color")?.unwrap_or_else(|| usual.clone());
                let colour = self.colours.iter().position(|colour| colour.name == name);
                match colour.filter(|_| name != self.background) {
                    _ if length == 0 => {}
                    Some(colour) => runs.push(Run { length, ink: self.ink(colour, count)? }),
                    None => {
                        return Err(self.error(count, format!("`{name}` is no colour of a run")));
                    }
                }
            }
            lines.push(runs);
        }
        Ok(lines)
    }

    fn clues_of_goal(&mut self) -> Result<[Vec<Vec<Run>>; 2]> {
        let mut image = None;
        for solution in self.element.all("solution") {
            let is_goal = self.attribute(solution, "type")?.is_none_or(|kind| kind == "goal");
            image = image.or(solution.all("image").next().filter(|_| is_goal));
        }
        let image =
            image.ok_or_else(|| self.error(self.element, "this has no clues and no goal"))?;
        let text = quick_xml::escape::unescape(&image.text).unwrap_or(image.text.as_str().into());
        let mut rows: Vec<Vec<Option<char>>> = Vec::new();
        for row in text.split('|').filter(|row| !row.trim().is_empty()) {
            let mut cells = Vec::new();
            for character in row.chars().filter(|c| !c.is_whitespace()) {
                let colour = self.colours.iter().position(|it| it.character == Some(character));
                let colour = colour.ok_or_else(|| {
                    self.error(image, format!("`{character}` stands for no colour"))
                })?;
                let is_empty = self.colours[colour].name == self.background;
                cells.push(if is_empty { None } else { Some(self.ink(colour, image)?) });
            }
            if rows.first().is_some_and(|first| first.len() != cells.len()) {
                return Err(self.error(image, "the rows of this image differ in length"));
            }
            rows.push(cells);
        }
        let column = |position: usize| rows.iter().map(|row| row[position]).collect::<Vec<_>>();
        let columns = (0..rows.first().map_or(0, Vec::len)).map(column).collect();
        let measured = |line: Vec<Option<char>>| {
            let run = |cells: &[_]| Some(Run { length: cells.len() as u32, ink: cells[0]? });
            line.chunk_by(|a, b| a == b).filter_map(run).collect()
        };
        Ok([rows, columns].map(|lines| lines.into_iter().map(measured).collect()))
    }

    fn attribute(&self, element: &Element, name: &str) -> Result<Option<String>> {
        let found = element.tag.try_get_attribute(name);
        let found =
            found.map_err(|why| self.error(element, format!("this tag is malformed: {why}")))?;
        Ok(found
            .map(|it| quick_xml::escape::unescape(&it.value).unwrap_or(it.value.clone()).into()))
    }

    fn error(&self, element: &Element, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Kind::Input, message).label(start_of(element, self.place), "here")
    }
}

impl<'t> Element<'t> {
    fn name(&self) -> &str {
        self.tag.name().0
    }

    fn is(&self, name: &str) -> bool {
        self.name() == name
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &Element<'t>> {
        self.children.iter().filter(move |child| child.is(name))
    }
}
