//! A scene in box-drawing characters. Colour adds to it, and nothing depends on colour.

mod canvas;
mod glyphs;
mod spot;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::Scene;
use super::panel::Panel;
use super::scene::wrapped;
use crate::board::Direction;
use crate::diagnostic::printable;
use crate::value::marks::Token;
use canvas::Canvas;
pub use glyphs::symbol as symbol_glyph;
use spot::{Line, Site, Spot, Weight};

/// The space between scenes, or layers, that stand side by side.
const GAP: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Terminal {
    pub has_colour: bool,
    /// In columns. A board that is wider loses the lines between its cells, if it can do without.
    pub width: usize,
}

impl Terminal {
    /// The scenes side by side as far as they fit, and then the captions.
    pub fn show(self, scenes: &[Scene], captions: &[String]) -> String {
        let mut lines = self.abreast(scenes.iter().map(|scene| self.scene(scene)).collect());
        lines.extend(captions.iter().flat_map(|caption| self.paragraph(caption)));
        lines.iter().flat_map(|line| [line.text.trim_end(), "\n"]).collect()
    }

    /// Blocks of lines side by side, in as many rows as it takes.
    fn abreast(self, blocks: Vec<Vec<Line>>) -> Vec<Line> {
        let (mut lines, mut top, mut column) = (Vec::new(), 0, 0);
        for block in blocks {
            let width = block.iter().map(|line| line.width).max().unwrap_or(0);
            if column > 0 && column + width > self.width {
                lines.push(self.line());
                (top, column) = (lines.len(), 0);
            }
            lines.resize(lines.len().max(top + block.len()), self.line());
            for (line, part) in lines[top..].iter_mut().zip(&block) {
                line.pad_to(column);
                line.append(part);
            }
            column += width + GAP;
        }
        lines
    }

    fn line(self) -> Line {
        Line { text: String::new(), width: 0, has_colour: self.has_colour }
    }

    fn text(self, text: &str, style: Style) -> Line {
        let mut line = self.line();
        line.push(&one_line(text), style);
        line
    }

    fn paragraph(self, text: &str) -> Vec<Line> {
        let text = one_line(text);
        wrapped(&text, self.width, false).iter().map(|it| self.text(it, Style::new())).collect()
    }

    fn scene(self, scene: &Scene) -> Vec<Line> {
        let title = |title: &String| self.text(title, Style::new().bold());
        let mut lines: Vec<Line> = scene.title.iter().map(title).collect();
        for figure in &scene.boards {
            lines.extend(figure.title.iter().map(title));
            let block = |panel: &Panel| {
                let board = if panel.is_upright() { self.boxes(panel) } else { self.slants(panel) };
                panel.title.iter().map(title).chain(board).collect()
            };
            lines.extend(self.abreast(figure.panels().iter().map(block).collect()));
        }
        lines.extend(scene.lines.iter().flat_map(|line| self.paragraph(line)));
        lines
    }

    /// A board of hexagons or triangles. Text is centred on its spot, and covers those beside it.
    fn slants(self, panel: &Panel) -> Vec<Line> {
        let canvas = Canvas::new(panel);
        let is_used = |spot: &Spot| {
            spot.sign.is_some_and(|sign| sign != ' ')
                || spot.arms != [Weight::None; 4]
                || spot.stroke.is_some()
                || spot.shade.is_some()
                || spot.is_highlighted
        };
        let pieces = |row: &'_ [Spot]| -> Vec<(usize, usize, usize)> {
            let widths: Vec<usize> = row.iter().map(|spot| spot.content().width()).collect();
            let mut is_covered = vec![false; row.len()];
            let start = |x: usize| x.saturating_sub(widths[x].saturating_sub(1) / 2);
            for x in (0..row.len()).filter(|&x| widths[x] > 0) {
                is_covered[start(x)..row.len().min(start(x) + widths[x])].fill(true);
            }
            let is_shown = |&x: &usize| widths[x] > 0 || (!is_covered[x] && is_used(&row[x]));
            (0..row.len()).filter(is_shown).map(|x| (x, start(x), widths[x].max(1))).collect()
        };
        let rows: Vec<_> = canvas.rows().map(|row| (row, pieces(row))).collect();
        let indent = rows.iter().filter_map(|row| Some(row.1.first()?.1)).min().unwrap_or(0);
        let top = rows.iter().position(|row| !row.1.is_empty()).unwrap_or(0);
        let bottom = rows.iter().rposition(|row| !row.1.is_empty()).unwrap_or(0);
        let mut lines = Vec::new();
        for (row, pieces) in &rows[top..=bottom] {
            let mut line = self.line();
            for &(x, start, width) in pieces {
                line.pad_to(start.saturating_sub(indent));
                line.push_spot(&row[x], width);
            }
            lines.push(line);
        }
        lines
    }

    /// A board of squares.
    fn boxes(self, panel: &Panel) -> Vec<Line> {
        let canvas = Canvas::new(panel);
        let [top, bottom, right, left] =
            Direction::CARDINAL.map(|side| margin(panel, &canvas, side));
        let beside = |texts: &Vec<String>| texts.join(" ");
        let indent = left.iter().map(|texts| beside(texts).width() + 1).max().filter(|&w| w > 1);
        let indent = indent.unwrap_or(0);
        let in_cells = canvas.rows().flat_map(|row| row.iter().skip(1).step_by(2));
        let in_margins = top.iter().chain(&bottom).flatten().map(|text| text.width());
        let widest = in_cells.map(|it| it.content().width()).chain(in_margins).max().unwrap_or(0);
        // Odd, so that a line through the centres is in the middle.
        let lined_width = (widest + usize::from(widest == 2)).max(3) | 1;
        let is_lined = canvas.needs_lines || indent + top.len() * (lined_width + 1) < self.width;
        let cell_width = if is_lined { lined_width } else { (widest + 1).max(2) };
        let is_kept = |index: usize, count: usize| {
            is_lined || index % 2 == 1 || index == 0 || index + 1 == count
        };

        let stack = |columns: &[Vec<String>], is_above: bool| -> Vec<Line> {
            let depth = columns.iter().map(Vec::len).max().unwrap_or(0);
            let line = |level: usize| {
                let mut line = self.line();
                for (column, texts) in columns.iter().enumerate() {
                    let skipped = if is_above { depth - texts.len() } else { 0 };
                    let text = level.checked_sub(skipped).and_then(|level| texts.get(level));
                    let text = text.map_or("", String::as_str);
                    let start = indent + 1 + column * (cell_width + usize::from(is_lined));
                    line.pad_to(start + (cell_width + usize::from(!is_lined) - text.width()) / 2);
                    line.push(text, Style::default());
                }
                line
            };
            (0..depth).map(line).collect()
        };
        let mut lines = stack(&top, true);
        let rows = canvas.rows().enumerate();
        for (y, row) in rows.filter(|(y, _)| is_kept(*y, 2 * left.len() + 1)) {
            let clues = |side: &[Vec<String>]| {
                if y % 2 == 1 { beside(&side[y / 2]) } else { String::new() }
            };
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
                    true => line.push_spot(spot, width),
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

/// The texts on one side of a board of squares, for each row or column.
fn margin(panel: &Panel, canvas: &Canvas, side: Direction) -> Vec<Vec<String>> {
    let is_column = matches!(side, Direction::North | Direction::South);
    let mut lines =
        vec![Vec::new(); if is_column { canvas.width } else { canvas.rows().len() } / 2];
    for margin in panel.margins.iter().filter(|margin| margin.side == side) {
        let (row, column) = canvas.locate(margin.start.centre());
        let text = |(token, _): &(Token, _)| match token_text(token) {
            text if margin.is_highlighted && !text.is_empty() => format!("[{text}]"),
            text if text.is_empty() && !is_column => " ".into(),
            text => text,
        };
        if let Some(line) = lines.get_mut(if is_column { column } else { row } as usize / 2) {
            line.extend(margin.tokens.iter().map(text));
        }
    }
    lines
}

fn token_text(token: &Token) -> String {
    let (text, stamp) = (one_line(&token.text), token.stamp);
    let content = Spot { site: Site::Cell, text, stamp, ..Spot::default() }.content();
    token.fill.map(glyphs::shade).into_iter().chain(content.chars()).collect()
}

/// A user's text, made safe to show on one line.
fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}
