//! A scene as an SVG document. Symbols are shapes, so that only letters and digits need a font.

#[cfg(feature = "pdf")]
pub mod book;
mod geometry;
pub mod items;
mod lines;
mod margins;
mod panel;
pub mod spots;
mod symbols;

use quick_xml::Writer;
use quick_xml::escape::partial_escape;
use quick_xml::events::{BytesStart, BytesText, Event};
use unicode_width::UnicodeWidthStr;

use super::Scene;
use super::figure::{Figure, Ink};
use super::scene::wrapped;
use crate::diagnostic::printable;
use crate::value::marks::Colour;
use geometry::{Place, rounded};
use items::{Items, Role};

const PADDING: f64 = 14.0;
const GAP: f64 = 32.0;
const CAPTION_SIZE: f64 = 16.0;
/// A caption is wrapped to the width of what it stands below, but no narrower than this.
const NARROWEST_CAPTION: f64 = 620.0;
/// A table is wrapped, and layers start a new row, only past this width.
const WIDEST_ROW: f64 = 1030.0;
const LINE_HEIGHT: f64 = 24.0;
/// The width of a digit, and of a fairly wide letter, for each unit of font size.
const LETTER_WIDTH: f64 = 0.64;

const BLACK: &str = "#111";
const WHITE: &str = "#fff";
const GREY: &str = "#8a8f98";
/// The ink of the answer.
const BLUE: &str = "#1c56c4";

/// Names and values.
type Attributes<'a> = &'a [(&'a str, &'a str)];

const ROUND: Attributes = &[("stroke-linecap", "round"), ("stroke-linejoin", "round")];
const FROM_THE_LEFT: Attributes = &[("text-anchor", "start")];

/// The scenes side by side, with the captions below.
pub fn document(scenes: &[Scene], captions: &[String]) -> String {
    let (canvas, (width, height)) = drawing(scenes, captions);
    canvas.into_document(width, height)
}

/// The elements of a document, and its width and height.
fn drawing(scenes: &[Scene], captions: &[String]) -> (Canvas, Place) {
    let mut canvas = Canvas::new();
    let size = draw_scenes(&mut canvas, scenes, captions);
    (canvas, size)
}

fn draw_scenes(canvas: &mut Canvas, scenes: &[Scene], captions: &[String]) -> Place {
    let (mut left, mut bottom) = (PADDING, PADDING);
    for scene in scenes {
        let (mut width, mut top) = (0.0_f64, PADDING);
        let mut below = |(block_width, height): Place| {
            width = width.max(block_width);
            height
        };
        if let Some(title) = &scene.title {
            top += below(canvas.caption((left, top), title));
        }
        let mut widest = 0.0_f64;
        for (position, figure) in scene.boards.iter().enumerate() {
            top += if position == 0 { 0.0 } else { PADDING };
            if let Some(title) = &figure.title {
                top += below(canvas.caption((left, top), title));
            }
            let size = layers(canvas, figure, (left, top));
            (widest, top) = (widest.max(size.0), top + below(size));
        }
        top += if scene.boards.is_empty() || scene.lines.is_empty() { 0.0 } else { PADDING / 2.0 };
        for line in &scene.lines {
            top += below(canvas.paragraph((left, top), line, widest));
        }
        (left, bottom) = (left + width + GAP, bottom.max(top));
    }
    let mut right = (left - GAP).max(PADDING);
    bottom += if captions.is_empty() { 0.0 } else { PADDING / 2.0 };
    for caption in captions {
        let (width, height) = canvas.paragraph((PADDING, bottom), caption, right - PADDING);
        (right, bottom) = (right.max(PADDING + width), bottom + height);
    }
    ((right + PADDING).ceil(), (bottom + PADDING).ceil())
}

/// The panels of a figure, side by side in rows. Gives the width and height that they took.
fn layers(canvas: &mut Canvas, figure: &Figure, (left, top): Place) -> Place {
    let (mut size, mut across, mut down) = ((0.0_f64, 0.0_f64), 0.0, 0.0);
    for panel in figure.panels() {
        let corner = (left + across, top + down);
        let title = panel.title.as_ref().map_or((0.0, 0.0), |it| canvas.caption(corner, it));
        let (width, height) = panel::draw(canvas, &panel, (corner.0, corner.1 + title.1));
        let width = width.max(title.0).ceil();
        size = (size.0.max(across + width), size.1.max(down + title.1 + height));
        across += width + GAP;
        if across + width > WIDEST_ROW {
            (across, down) = (0.0, size.1 + PADDING);
        }
    }
    size
}

/// Elements, one a line. They are written to memory, which cannot fail, or else kept as items.
pub struct Canvas(Writer<Vec<u8>>, Option<Items>);

impl Canvas {
    fn new() -> Self {
        Self(Writer::new_with_indent(Vec::new(), b' ', 0), None)
    }

    /// The size is known only once everything is drawn, so the root is written around the rest.
    fn into_document(self, width: f64, height: f64) -> String {
        let size = [("width", &*width.to_string()), ("height", &*height.to_string())];
        let mut root = BytesStart::new("svg");
        root.push_attribute(("xmlns", "http://www.w3.org/2000/svg"));
        root.extend_attributes(size);
        root.extend_attributes([
            ("viewBox", &*format!("0 0 {width} {height}")),
            ("text-anchor", "middle"),
            ("font-family", "DejaVu Sans, Verdana, sans-serif"),
        ]);
        let mut page = Canvas::new();
        let _ = page.0.write_event(Event::Start(root.borrow()));
        page.element("rect", &size, &[("fill", WHITE)]);
        let _ = page.0.write_indent();
        page.0.get_mut().extend(self.0.into_inner());
        let _ = page.0.write_event(Event::End(root.to_end()));
        String::from_utf8_lossy(page.0.get_ref()).into_owned() + "\n"
    }

    fn element(&mut self, name: &str, attributes: Attributes, more: Attributes) {
        if let Some(items) = &mut self.1 {
            return items.add(name, [attributes, more], None);
        }
        let attributes = attributes.iter().chain(more).copied();
        let _ = self.0.create_element(name).with_attributes(attributes).write_empty();
    }

    fn fill(&mut self, path: &str, colour: &str) {
        if !path.is_empty() {
            self.element("path", &[("d", path), ("fill", colour)], &[]);
        }
    }

    fn stroke(&mut self, path: &str, colour: &str, width: f64, more: Attributes) {
        if !path.is_empty() {
            let width = &*width.to_string();
            let line = [("d", path), ("fill", "none"), ("stroke", colour), ("stroke-width", width)];
            self.element("path", &line, more);
        }
    }

    fn disc(&mut self, centre: Place, radius: f64, colour: &str) {
        let (x, y) = rounded(centre);
        let [x, y, radius] = [x, y, radius].map(|number| number.to_string());
        self.element("circle", &[("cx", &x), ("cy", &y), ("r", &radius), ("fill", colour)], &[]);
    }

    /// Text whose digits are centred on a point.
    fn text(&mut self, at: Place, text: &str, size: f64, colour: &str) {
        self.anchored_text(at, text, size, colour, &[]);
    }

    fn anchored_text(
        &mut self,
        (x, y): Place,
        text: &str,
        size: f64,
        colour: &str,
        anchor: Attributes,
    ) {
        let [x, baseline, size] = [x, y + 0.365 * size, size].map(|number| format!("{number:.1}"));
        let own = [("x", &*x), ("y", &baseline), ("font-size", &size), ("fill", colour)];
        // XML has no place for control codes, or for these two non-characters.
        let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        if let Some(items) = &mut self.1 {
            return items.add("text", [&own, anchor], Some(text));
        }
        let element = self.0.create_element("text").with_attributes(own);
        let _ = element
            .with_attributes(anchor.iter().copied())
            .write_text_content(BytesText::from_escaped(partial_escape(text)));
    }

    /// Text that is wrapped to stand below something so wide. Gives its width and height.
    fn paragraph(&mut self, (left, top): Place, text: &str, width: f64) -> Place {
        let is_table = text.trim_end_matches("  ◂").contains("  ");
        let room = width.max(if is_table { WIDEST_ROW } else { NARROWEST_CAPTION });
        let lines = wrapped(text, (room / (LETTER_WIDTH * CAPTION_SIZE)) as usize, true);
        lines.iter().fold((0.0, 0.0), |(width, height), line| {
            let own = self.caption((left, top + height), line);
            (own.0.max(width), height + own.1)
        })
    }

    /// A line of text whose columns are aligned with spaces. Gives its width and height.
    fn caption(&mut self, (left, top): Place, line: &str) -> Place {
        self.about(Role::Caption, Ink::Given, []);
        let mut column = 0;
        for part in line.split("  ") {
            let indent = column + part.width() - part.trim_start().width();
            if !part.trim().is_empty() {
                let at =
                    (left + indent as f64 * LETTER_WIDTH * CAPTION_SIZE, top + LINE_HEIGHT / 2.0);
                self.anchored_text(at, part.trim(), CAPTION_SIZE, BLACK, FROM_THE_LEFT);
            }
            column += part.width() + 2;
        }
        (text_width(line, CAPTION_SIZE), LINE_HEIGHT)
    }
}

fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * LETTER_WIDTH * size
}

pub fn paint(colour: Colour) -> String {
    let [red, green, blue] = colour.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
