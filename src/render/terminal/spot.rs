//! One place on a terminal's picture of a board, and the characters that show it.

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, Effects, Style};
use unicode_width::UnicodeWidthStr;

use super::glyphs;
use crate::board::Direction;
use crate::render::figure::Ink;
use crate::value::marks::{Colour, Stamp, Symbol};

#[derive(Clone, Default)]
pub struct Spot {
    pub site: Site,
    /// The lines that leave it, in the order of [`Direction::CARDINAL`].
    pub arms: [Weight; 4],
    /// A line that arms cannot show: a diagonal, an arrow, or two lines in one place.
    pub stroke: Option<(char, Weight)>,
    pub line_ink: Ink,
    pub line_colour: Option<Colour>,
    pub is_dashed: bool,
    pub is_seam: bool,
    /// What stands for an empty place.
    pub sign: Option<char>,
    pub text: String,
    pub text_ink: Ink,
    pub asides: Option<Box<Asides>>,
    pub stamp: Option<Stamp>,
    pub shade: Option<Colour>,
    pub is_highlighted: bool,
    /// Whether a finding rests on it.
    pub is_ground: bool,
    /// Whether the text belongs to the cell below, and so starts at the left.
    pub is_heading: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Site {
    Cell,
    Corner,
    #[default]
    Side,
}

/// The texts around the middle of a cell.
#[derive(Clone, Default)]
pub struct Asides {
    /// North-west, north-east, south-west and south-east.
    pub corners: [String; 4],
    /// What leads to the layer before, and to the next.
    pub passages: [String; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    #[default]
    None,
    Light,
    Heavy,
    Double,
}

impl Spot {
    /// Its text and its symbol. In a cell, a ring around text and a highlight are brackets.
    pub fn content(&self) -> String {
        let (is_cell, mut text) = (self.site == Site::Cell, self.text.clone());
        let is_marked = self.is_highlighted || self.is_ground;
        // Brackets would not tell a black circle from a white one.
        let is_dark = |stamp: Stamp| is_cell && stamp.colour.is_some_and(Colour::is_dark);
        match self.stamp {
            Some(stamp) if text.is_empty() || stamp.symbol == Symbol::Arrow || is_dark(stamp) => {
                text.push(glyphs::symbol(stamp));
            }
            Some(Stamp { symbol: Symbol::Circle, .. }) if is_cell && !is_marked => {
                text = format!("({text})");
            }
            // A corner has room for only a few characters.
            Some(Stamp { symbol: Symbol::Circle, .. })
                if !is_cell && text.split(' ').all(|word| word.len() == 1) =>
            {
                text.retain(|sign| sign != ' ');
            }
            Some(Stamp { symbol: Symbol::Circle, .. }) | None => {}
            Some(stamp) => text.push(glyphs::symbol(stamp)),
        }
        if let Some(asides) = &self.asides {
            let ([nw, ne, sw, se], [before, after]) = (&asides.corners, &asides.passages);
            if text.is_empty()
                && nw.is_empty()
                && se.is_empty()
                && !(sw.is_empty() && ne.is_empty())
            {
                text = format!("{sw:>2}\\{ne:<2}");
            } else {
                let [nw, ne] = [nw, ne].map(|text| glyphs::small(text, true));
                let [sw, se] = [sw, se].map(|text| glyphs::small(text, false));
                text = format!("{nw}{sw}{text}{ne}{se}");
            }
            if !(before.is_empty() && after.is_empty()) {
                // The line stays in the middle of the cell.
                let line = Some(glyphs::junction(self.arms)).filter(|&line| line != ' ');
                text.extend(text.is_empty().then(|| line.unwrap_or('•')));
                let flank = |own: &String, arm: Direction| match own.is_empty() {
                    true => glyphs::horizontal(self.arms[arm as usize]).to_string(),
                    false => own.clone(),
                };
                text = flank(before, Direction::West) + &text + &flank(after, Direction::East);
            }
        }
        if is_marked && (is_cell || (self.site == Site::Corner && !text.is_empty())) {
            if text.is_empty() {
                let shade = self.shade.filter(|shade| !matches!(shade, Colour::Tint(_)));
                let line = self.stroke.map_or(glyphs::junction(self.arms), |stroke| stroke.0);
                text.push(shade.map_or(line, glyphs::shade));
            }
            text = if self.is_ground { format!("‹{text}›") } else { format!("[{text}]") };
        }
        text
    }
}

/// A line of the picture, with its width on the screen.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub width: usize,
    pub has_colour: bool,
}

impl Line {
    pub fn push(&mut self, text: &str, style: Style) {
        self.width += text.width();
        if self.has_colour && !text.is_empty() {
            let _ = write!(self.text, "{style}{text}{style:#}");
        } else {
            self.text.push_str(text);
        }
    }

    pub fn repeat(&mut self, sign: char, count: usize, style: Style) {
        match count {
            0 => {}
            1 => self.push(sign.encode_utf8(&mut [0; 4]), style),
            _ => self.push(&String::from_iter(std::iter::repeat_n(sign, count)), style),
        }
    }

    pub fn pad_to(&mut self, column: usize) {
        self.repeat(' ', column.saturating_sub(self.width), Style::default());
    }

    pub fn append(&mut self, other: &Line) {
        self.text.push_str(&other.text);
        self.width += other.width;
    }

    pub fn push_spot(&mut self, spot: &Spot, width: usize) {
        const CYAN: Color = Color::Ansi256(Ansi256Color(6));
        const RED: Color = Color::Ansi256(Ansi256Color(9));
        const AMBER: Color = Color::Ansi256(Ansi256Color(172));
        const BLACK: Color = Color::Ansi256(Ansi256Color(16));
        const WHITE: Color = Color::Ansi256(Ansi256Color(231));
        let background = spot.shade.and_then(glyphs::background).filter(|_| self.has_colour);
        let contrast = if spot.shade.is_some_and(Colour::is_dark) { WHITE } else { BLACK };
        let paper = Style::new().bg_color(background.map(Color::from));
        let style = |ink: Ink, colour: Option<Colour>| {
            paper.fg_color(match ink {
                _ if spot.is_highlighted => Some(RED),
                _ if spot.is_ground => Some(AMBER),
                _ if background.is_some() => Some(contrast),
                _ if let Some(own) = colour.and_then(glyphs::foreground) => Some(own.into()),
                Ink::Answer => Some(CYAN),
                Ink::Given => None,
            })
        };
        let (mut arms, mut content) = (spot.arms, spot.content());
        let weight = arms.into_iter().chain(spot.stroke.map(|it| it.1)).max().unwrap_or_default();
        if spot.is_highlighted && content.is_empty() {
            // Without colour, a doubled line, a hash or a cross marks the place.
            arms = arms.map(|arm| if arm == Weight::Heavy { Weight::Double } else { arm });
            if !arms.contains(&Weight::Double) {
                content.push(if weight > Weight::Light { '#' } else { '×' });
            }
        }
        let line_style = match weight > Weight::Light || spot.line_colour.is_some() {
            true => style(spot.line_ink, spot.line_colour),
            false => paper.fg_color(background.and(Some(contrast))).dimmed(),
        };
        let filler = spot.shade.filter(|_| background.is_none()).map_or(' ', glyphs::shade);
        let dash = |line: char| {
            let line = if spot.is_seam { glyphs::dotted(line) } else { line };
            if spot.is_dashed { glyphs::dashed(line) } else { line }
        };
        let flank = |arm: Direction| match arms[arm as usize] {
            _ if filler != ' ' => (filler, Style::default()),
            weight => (dash(glyphs::horizontal(weight)), line_style),
        };
        let own_colour = spot.stamp.filter(|_| spot.text.is_empty()).and_then(|it| it.colour);
        let mut text_style = style(spot.text_ink, own_colour)
            .effects(Effects::BOLD.set(Effects::INVERT, filler == '█'));
        if content.is_empty() {
            let sign;
            (sign, text_style) = match (spot.stroke, glyphs::junction(arms)) {
                (Some((stroke, _)), _) => (stroke, line_style),
                (_, ' ') if filler != ' ' => (filler, Style::default()),
                (_, ' ') => (spot.sign.unwrap_or(' '), line_style),
                (_, line) => (dash(line), line_style),
            };
            content.push(sign);
        }
        let spare = width.saturating_sub(content.width());
        let before = if spot.is_heading { 0 } else { spare.div_ceil(2) };
        let ((west, west_style), (east, east_style)) =
            (flank(Direction::West), flank(Direction::East));
        self.repeat(west, before, west_style);
        self.push(&content, text_style);
        self.repeat(east, spare - before, east_style);
    }
}
