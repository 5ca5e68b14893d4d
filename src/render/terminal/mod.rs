//! A scene in box-drawing characters. Colour adds to it, and nothing depends on colour.

mod glyphs;
mod lattice;

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, Effects, Style};
use unicode_width::UnicodeWidthStr;

use super::{Board, Ink, Scene};
use crate::diagnostic::printable;
use crate::model::Direction;
use crate::model::marks::{Colour, Symbol};
use lattice::{Lattice, Spot, Weight};

/// The space between scenes that stand side by side.
const GAP: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Terminal {
    pub has_colour: bool,
    /// In columns. A board that is wider loses the lines between its cells, if it can do without.
    pub width: usize,
}

impl Terminal {
    /// The scenes side by side if they fit, or else one below another, and then the captions.
    pub fn show(self, scenes: &[Scene], captions: &[String]) -> String {
        let blocks: Vec<Vec<Line>> = scenes.iter().map(|scene| self.scene(scene)).collect();
        let width = |block: &Vec<Line>| block.iter().map(|line| line.width).max().unwrap_or(0);
        let mut lines =
            if blocks.iter().map(|block| width(block) + GAP).sum::<usize>() <= self.width + GAP {
                let mut lines = vec![self.line(); blocks.iter().map(Vec::len).max().unwrap_or(0)];
                let mut column = 0;
                for block in &blocks {
                    for (line, part) in lines.iter_mut().zip(block) {
                        line.pad_to(column);
                        line.append(part);
                    }
                    column += width(block) + GAP;
                }
                lines
            } else {
                blocks.join(&self.line())
            };
        lines.extend(captions.iter().map(|caption| self.text(caption, Style::default())));
        lines.iter().flat_map(|line| [line.text.trim_end(), "\n"]).collect()
    }

    fn line(self) -> Line {
        Line { text: String::new(), width: 0, has_colour: self.has_colour }
    }

    fn text(self, text: &str, style: Style) -> Line {
        let mut line = self.line();
        line.push(&one_line(text), style);
        line
    }

    fn scene(self, scene: &Scene) -> Vec<Line> {
        let title = |title: &String| self.text(title, Style::new().bold());
        let mut lines: Vec<Line> = scene.title.iter().map(title).collect();
        for board in &scene.boards {
            lines.extend(board.title.iter().map(title));
            lines.extend(self.board(&board.with_surroundings()));
        }
        lines.extend(scene.lines.iter().map(|line| self.text(line, Style::default())));
        lines
    }

    fn board(self, board: &Board) -> Vec<Line> {
        let lattice = Lattice::new(board);
        let [top, bottom, right, left] = Direction::CARDINAL.map(|side| board.margin(side));
        let beside = |texts: &Vec<&str>| one_line(&texts.join(" "));
        let indent = left.iter().map(|texts| beside(texts).width() + 1).max().filter(|&w| w > 1);
        let indent = indent.unwrap_or(0);
        let in_cells = lattice.rows().flat_map(|row| row.iter().skip(1).step_by(2)).map(room_for);
        let in_margins = top.iter().chain(&bottom).flatten().map(|text| one_line(text).width());
        let widest = in_cells.chain(in_margins).max().unwrap_or(0);
        // Odd, so that a line through the centres is in the middle.
        let lined_width = (widest + usize::from(widest == 2)).max(3) | 1;
        let is_lined = lattice.needs_lines || indent + top.len() * (lined_width + 1) < self.width;
        let cell_width = if is_lined { lined_width } else { (widest + 1).max(2) };
        let is_kept = |index: usize, count: usize| {
            is_lined || index % 2 == 1 || index == 0 || index + 1 == count
        };

        let stack = |columns: &[Vec<&str>], is_above: bool| -> Vec<Line> {
            let depth = columns.iter().map(Vec::len).max().unwrap_or(0);
            let line = |level: usize| {
                let mut line = self.line();
                for (column, texts) in columns.iter().enumerate() {
                    let skipped = if is_above { depth - texts.len() } else { 0 };
                    let text = level.checked_sub(skipped).and_then(|level| texts.get(level));
                    let text = one_line(text.unwrap_or(&""));
                    let start = indent + 1 + column * (cell_width + usize::from(is_lined));
                    line.pad_to(start + (cell_width + usize::from(!is_lined) - text.width()) / 2);
                    line.push(&text, Style::default());
                }
                line
            };
            (0..depth).map(line).collect()
        };
        let mut lines = stack(&top, true);
        let rows = lattice.rows().enumerate();
        for (y, row) in rows.filter(|(y, _)| is_kept(*y, 2 * left.len() + 1)) {
            let clues =
                |side: &[Vec<&str>]| if y % 2 == 1 { beside(&side[y / 2]) } else { String::new() };
            let mut line = self.line();
            line.pad_to(indent.saturating_sub(clues(&left).width() + 1));
            line.push(&clues(&left), Style::default());
            line.pad_to(indent);
            // Text that is wider than a line between cells takes room from the next cell.
            let mut end = indent;
            for (x, spot) in row.iter().enumerate().filter(|(x, _)| is_kept(*x, row.len())) {
                end += if x % 2 == 1 { cell_width } else { 1 };
                let width = end.saturating_sub(line.width);
                match is_lined || y % 2 == 1 || x % 2 == 0 {
                    true => line.push_spot(spot, width, (y % 2 == 1, x % 2 == 1)),
                    false => line.repeat(glyphs::horizontal(spot.arms[2]), width, Style::default()),
                }
            }
            line.push(format!(" {}", clues(&right)).trim_end(), Style::default());
            let is_bare_rim = (y == 0 || y == 2 * left.len()) && line.text.trim().is_empty();
            if !is_bare_rim {
                lines.push(line);
            }
        }
        lines.extend(stack(&bottom, false));
        lines
    }
}

/// A line of the picture, with its width on the screen.
#[derive(Clone)]
struct Line {
    text: String,
    width: usize,
    has_colour: bool,
}

impl Line {
    fn push(&mut self, text: &str, style: Style) {
        self.width += text.width();
        let style = if self.has_colour && !text.is_empty() { style } else { Style::new() };
        let _ = write!(self.text, "{style}{text}{style:#}");
    }

    fn repeat(&mut self, sign: char, count: usize, style: Style) {
        self.push(&String::from_iter(std::iter::repeat_n(sign, count)), style);
    }

    fn pad_to(&mut self, column: usize) {
        self.repeat(' ', column.saturating_sub(self.width), Style::default());
    }

    fn append(&mut self, other: &Line) {
        self.text.push_str(&other.text);
        self.width += other.width;
    }

    fn push_spot(&mut self, spot: &Spot, width: usize, (is_row, is_column): (bool, bool)) {
        const CYAN: Color = Color::Ansi256(Ansi256Color(6));
        const RED: Color = Color::Ansi256(Ansi256Color(9));
        const BLACK: Color = Color::Ansi256(Ansi256Color(16));
        let background = spot.shade.and_then(glyphs::background).filter(|_| self.has_colour);
        let paper = Style::new().bg_color(background.map(Color::from));
        let style = |ink: Ink| {
            paper.fg_color(match ink {
                _ if spot.is_highlighted => Some(RED),
                _ if background.is_some() => Some(BLACK),
                Ink::Answer => Some(CYAN),
                Ink::Given => None,
            })
        };
        let mut arms = spot.arms;
        let mut content = content(spot, is_row && is_column);
        if spot.is_highlighted && is_row != is_column && content.is_empty() {
            // Without colour, a doubled line or a cross marks the side.
            arms = arms.map(|arm| if arm == Weight::Heavy { Weight::Double } else { arm });
            if !arms.contains(&Weight::Double) {
                content.push('×');
            }
        }
        let line_style = match arms.iter().any(|&arm| arm > Weight::Light) {
            true => style(spot.line_ink),
            false => paper.fg_color(background.and(Some(BLACK))).dimmed(),
        };
        let filler = spot.shade.filter(|_| background.is_none()).map_or(' ', glyphs::shade);
        let dash = |line: char| if spot.is_dashed { glyphs::dashed(line) } else { line };
        let flank = |arm: Direction| match arms[arm as usize] {
            _ if filler != ' ' => (filler, Style::default()),
            weight => (dash(glyphs::horizontal(weight)), line_style),
        };
        let mut text_style =
            style(spot.text_ink).effects(Effects::BOLD.set(Effects::INVERT, filler == '█'));
        if content.is_empty() {
            let sign;
            (sign, text_style) = match glyphs::junction(arms) {
                ' ' if filler != ' ' => (filler, Style::default()),
                ' ' => (spot.sign.unwrap_or(' '), line_style),
                line => (dash(line), line_style),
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

/// The text and the symbol at a spot. In a cell, a ring around text and a highlight are brackets.
fn content(spot: &Spot, is_cell: bool) -> String {
    let mut text = match &spot.halves {
        Some(halves) => format!("{:>2}\\{:<2}", halves[0], halves[1]),
        None => spot.text.clone(),
    };
    match spot.symbol {
        Some((symbol, colour, towards)) if text.is_empty() || symbol == Symbol::Arrow => {
            text.push(glyphs::symbol(symbol, colour, towards));
        }
        Some((Symbol::Circle, ..)) if is_cell && !spot.is_highlighted => text = format!("({text})"),
        _ => {}
    }
    if spot.is_highlighted && is_cell {
        if text.is_empty() {
            let shade = spot.shade.filter(|shade| !matches!(shade, Colour::Tint(_)));
            text.push(shade.map_or(glyphs::junction(spot.arms), glyphs::shade));
        }
        text = format!("[{text}]");
    }
    text
}

fn room_for(spot: &Spot) -> usize {
    content(spot, true).width()
}

/// A user's text, made safe to show on one line.
fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}
