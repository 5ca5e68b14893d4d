//! A scene as an SVG document. Symbols are shapes, so that only letters and digits need a font.

mod board;
mod symbols;

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Scene;
use crate::diagnostic::printable;
use crate::model::marks::Colour;

const PADDING: f64 = 14.0;
const GAP: f64 = 32.0;
const CAPTION_SIZE: f64 = 16.0;
/// A caption is wrapped to the width of the scenes, but no narrower than this.
const NARROWEST_CAPTION: f64 = 1030.0;
const LINE_HEIGHT: f64 = 24.0;
/// The width of a digit, and of a fairly wide letter, for each unit of font size.
const LETTER_WIDTH: f64 = 0.64;

const BLACK: &str = "#111";
const WHITE: &str = "#fff";
/// The ink of the answer.
const BLUE: &str = "#1c56c4";

/// The scenes side by side, with the captions below.
pub fn document(scenes: &[Scene], captions: &[String]) -> String {
    let mut canvas = Canvas::default();
    let (mut left, mut bottom) = (PADDING, PADDING);
    for scene in scenes {
        let (mut width, mut top) = (0.0_f64, PADDING);
        let mut below = |(block_width, height): (f64, f64)| {
            width = width.max(block_width);
            height
        };
        if let Some(title) = &scene.title {
            top += below(canvas.caption((left, top), title));
        }
        for (position, board) in scene.boards.iter().enumerate() {
            top += if position == 0 { 0.0 } else { PADDING };
            if let Some(title) = &board.title {
                top += below(canvas.caption((left, top), title));
            }
            top += below(board::draw(&mut canvas, board, (left, top)));
        }
        top += if scene.boards.is_empty() || scene.lines.is_empty() { 0.0 } else { PADDING / 2.0 };
        for line in &scene.lines {
            top += below(canvas.caption((left, top), line));
        }
        (left, bottom) = (left + width + GAP, bottom.max(top));
    }
    let mut right = (left - GAP).max(PADDING);
    bottom += if captions.is_empty() { 0.0 } else { PADDING / 2.0 };
    let room = (right - PADDING).max(NARROWEST_CAPTION);
    for caption in captions.iter().flat_map(|caption| wrapped(caption, room)) {
        let (width, height) = canvas.caption((PADDING, bottom), &caption);
        (right, bottom) = (right.max(PADDING + width), bottom + height);
    }
    let (width, height) = ((right + PADDING).ceil(), (bottom + PADDING).ceil());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" text-anchor=\"middle\" \
         font-family=\"'DejaVu Sans', Verdana, sans-serif\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{WHITE}\"/>\n{}</svg>\n",
        canvas.body
    )
}

#[derive(Default)]
struct Canvas {
    body: String,
}

impl Canvas {
    fn element(&mut self, element: fmt::Arguments) {
        let _ = writeln!(self.body, "<{element}/>");
    }

    fn fill(&mut self, path: &str, colour: &str) {
        if !path.is_empty() {
            self.element(format_args!("path d=\"{path}\" fill=\"{colour}\""));
        }
    }

    /// `more` holds any further attributes.
    fn stroke(&mut self, path: &str, colour: &str, width: f64, more: &str) {
        if !path.is_empty() {
            self.element(format_args!(
                "path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"{more}"
            ));
        }
    }

    fn disc(&mut self, (x, y): (f64, f64), radius: f64, colour: &str) {
        self.element(format_args!("circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\""));
    }

    /// Text whose digits are centred on a point.
    fn text(&mut self, at: (f64, f64), text: &str, size: f64, colour: &str) {
        self.anchored_text(at, text, size, colour, "");
    }

    fn anchored_text(
        &mut self,
        (x, y): (f64, f64),
        text: &str,
        size: f64,
        colour: &str,
        anchor: &str,
    ) {
        let (baseline, text) = (y + 0.365 * size, escaped(text));
        let _ = writeln!(
            self.body,
            "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size:.1}\" fill=\"{colour}\"{anchor}>{text}</text>"
        );
    }

    /// A line of text whose columns are aligned with spaces. Gives its width and height.
    fn caption(&mut self, (left, top): (f64, f64), line: &str) -> (f64, f64) {
        let mut column = 0;
        for part in line.split("  ") {
            let indent = column + part.width() - part.trim_start().width();
            if !part.trim().is_empty() {
                let at =
                    (left + indent as f64 * LETTER_WIDTH * CAPTION_SIZE, top + LINE_HEIGHT / 2.0);
                self.anchored_text(at, part.trim(), CAPTION_SIZE, BLACK, " text-anchor=\"start\"");
            }
            column += part.width() + 2;
        }
        (text_width(line, CAPTION_SIZE), LINE_HEIGHT)
    }
}

fn wrapped(caption: &str, room: f64) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in caption.split_inclusive(' ') {
        match lines.last_mut() {
            Some(line)
                if line.is_empty()
                    || text_width(line, CAPTION_SIZE)
                        + text_width(word.trim_end(), CAPTION_SIZE)
                        <= room =>
            {
                line.push_str(word)
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * LETTER_WIDTH * size
}

fn paint(colour: Colour) -> &'static str {
    const TINTS: [&str; 8] =
        ["#cfe3f7", "#fde3c4", "#d3edcf", "#f8d5df", "#fbf3be", "#e0d8f3", "#cdeeeb", "#e8ddd0"];
    match colour {
        Colour::Black => BLACK,
        Colour::Dark => "#3d4554",
        Colour::Grey => "#b9bdc4",
        Colour::Light => "#dde0e5",
        Colour::White => WHITE,
        Colour::Red => "#ee8b80",
        Colour::Yellow => "#fcee9e",
        Colour::Green => "#a5d6a0",
        Colour::Blue => "#a9cbf0",
        Colour::Tint(tint) => TINTS[usize::from(tint) % TINTS.len()],
    }
}

/// A user's text as XML text, which has no place for control codes or for two non-characters.
fn escaped(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
