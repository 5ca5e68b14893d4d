//! The format's drawings: as the fields of a mark that only decorates, and made from a picture's marks.

use serde_json::{Value as Json, json};

use crate::board::{Cell, Direction, Point};
use crate::formats::named_lines::prose;
use crate::value::marks::{Border, Colour, Mark, Pen, Stamp, Symbol};
use crate::value::{Pattern, Record, Value};

/// A key of the object, and one entry of its list.
pub type Entry = (String, Json);

/// What only a painter knows.
pub struct Palette {
    pub rgb: fn(Colour) -> [u8; 3],
    pub glyph: fn(Stamp) -> char,
}

const BLACK: &str = "#000000";
const CLEAR: &str = "#FFFFFF00";

#[derive(Clone, Copy)]
enum Unit {
    Colour,
    /// Cells in an entry, and hundredths of one in a mark.
    Length,
    Degrees,
    Words,
}

/// The name of each field of a mark, with that of the entry's member.
const FIELDS: [(&str, &str, Unit); 8] = [
    ("fill", "baseC", Unit::Colour),
    ("outline", "outlineC", Unit::Colour),
    ("ink", "fontC", Unit::Colour),
    ("width", "width", Unit::Length),
    ("height", "height", Unit::Length),
    ("size", "size", Unit::Length),
    ("angle", "angle", Unit::Degrees),
    ("words", "value", Unit::Words),
];

/// The data of a mark. What does not fit is left blank, since no solution depends on it.
pub(super) fn fields(pattern: &Pattern, entry: &Json) -> Vec<Value> {
    let field = |name: &str| {
        let &(_, member, unit) = FIELDS.iter().find(|field| field.0 == name)?;
        let text = match entry.get(member)? {
            Json::String(text) => text.clone(),
            Json::Number(number) => number.to_string(),
            _ => return None,
        };
        let number = |scale: f64| Some((text.parse::<f64>().ok()? * scale).round() as i64);
        match unit {
            Unit::Colour => colour(&text),
            Unit::Length => number(100.0).filter(|it| (0..10_000).contains(it)).map(Value::Int),
            Unit::Degrees => number(1.0).map(|angle| Value::Int(angle % 360)),
            Unit::Words if text == "0" || text == "-" || text == "." => Some(Value::text(text)),
            Unit::Words => Some(prose(&text.replace('\n', " "))),
        }
    };
    pattern.fields().skip(1).map(|(name, _)| field(name).unwrap_or(Value::Blank)).collect()
}

/// A name, or a hex code.
pub(super) fn colour(text: &str) -> Option<Value> {
    let is_word = text.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '#');
    (is_word && text.parse::<svgtypes::Color>().is_ok()).then(|| Value::text(text))
}

pub(super) fn entry(key: &str, mark: &Record) -> Entry {
    let mut entry = placed(key, &cells_of(mark));
    for (name, member, unit) in FIELDS {
        entry[member] = match (mark.field(name), unit) {
            (Some(&Value::Int(length)), Unit::Length) => json!(length as f64 / 100.0),
            (Some(&Value::Int(angle)), _) => json!(angle),
            (Some(Value::Text(text)), _) => json!(**text),
            _ => continue,
        };
    }
    (key.into(), entry)
}

/// An entry that has only its cells.
pub(super) fn placed(key: &str, cells: &[Cell]) -> Json {
    if key == "line" { json!({"lines": [names(cells)]}) } else { json!({"cells": names(cells)}) }
}

pub(super) fn cells_of(mark: &Record) -> Vec<Cell> {
    mark.span().iter().flat_map(|cells| cells.items()).filter_map(Value::as_cell).collect()
}

pub(super) fn names(cells: &[Cell]) -> Json {
    cells.iter().map(|cell| cell.to_string().to_uppercase()).collect()
}

/// The nearest that the format has to one mark of a picture of a grid of this size.
pub fn entries_of(mark: &Mark, size: i16, palette: &Palette) -> Vec<Entry> {
    let paint = |colour: Option<Colour>, usual: Colour| {
        let [red, green, blue] = (palette.rgb)(colour.unwrap_or(usual));
        format!("#{red:02X}{green:02X}{blue:02X}")
    };
    let text = |cells: &[Cell], words: String, size: f64| {
        vec![(
            "text".into(),
            json!({"cells": names(cells), "value": words, "fontC": BLACK, "size": size}),
        )]
    };
    let shape = |key: &str,
                 at: Point,
                 [fill, outline]: [&str; 2],
                 [width, height]: [f64; 2],
                 angle: f64| {
        let entry = json!({
            "cells": names(&cells_around(at)), "baseC": fill, "outlineC": outline, "fontC": BLACK,
            "width": width, "height": height, "angle": angle,
        });
        (key.to_owned(), entry)
    };
    let bar = |from: Point, to: Point, colour: &str| {
        let (across, down) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
        let (length, angle) = (across.hypot(down) / 2.0, down.atan2(across).to_degrees().round());
        shape("rectangle", (from + to) / 2, [colour; 2], [length, 0.05], angle)
    };
    let cage = |cells: &[Cell], outline: &str| json!({"cells": names(cells), "outlineC": outline, "fontC": BLACK});
    match mark {
        Mark::Shade(cell, colour) => {
            vec![(
                "c".into(),
                json!({"cells": names(&[*cell]), "baseC": paint(Some(*colour), Colour::Grey)}),
            )]
        }
        Mark::Write { at, text: words, corner: Some(_) } => {
            let mut entry = cage(&cells_around(*at), CLEAR);
            entry["value"] = json!(words);
            vec![("cage".into(), entry)]
        }
        Mark::Write { at, text: words, corner: None } => {
            let cells = cells_around(*at);
            text(&cells, words.clone(), if cells.len() == 1 { 0.7 } else { 0.35 })
        }
        Mark::Margin { side, line, tokens } => {
            let words: Vec<_> = tokens
                .iter()
                .map(|it| {
                    it.stamp.map_or(it.text.clone(), |stamp| {
                        format!("{}{}", it.text, (palette.glyph)(stamp))
                    })
                })
                .collect();
            let (line, words) = (*line as i16, words.join(" ").trim().to_owned());
            let cell = match side {
                Direction::North => Cell::new(-1, line),
                Direction::South => Cell::new(size, line),
                Direction::West => Cell::new(line, -1),
                _ => Cell::new(line, size),
            };
            if words.is_empty() { Vec::new() } else { text(&[cell], words, 0.7) }
        }
        Mark::Stamp(at, stamp) => {
            let cells = cells_around(*at);
            let width = if cells.len() == 1 && stamp.symbol != Symbol::Dot { 0.75 } else { 0.3 };
            let fill = paint(
                stamp.colour,
                if stamp.symbol == Symbol::Dot { Colour::Black } else { Colour::White },
            );
            let (key, width, angle) = match stamp.symbol {
                Symbol::Circle | Symbol::Dot => ("circle", width, 0.0),
                Symbol::Square => ("rectangle", width, 0.0),
                Symbol::Diamond => ("rectangle", 0.75 * width, 45.0),
                _ => return text(&cells, (palette.glyph)(*stamp).into(), width + 0.1),
            };
            vec![shape(key, *at, [&fill, BLACK], [width; 2], angle)]
        }
        Mark::Stroke { points, pen, colour } => {
            let is_wide = matches!(pen, Pen::Tube | Pen::Route | Pen::Capsule);
            let colour = paint(*colour, if is_wide { Colour::Grey } else { Colour::Black });
            let cells: Vec<Cell> = points.iter().flat_map(|&at| cells_around(at)).collect();
            if cells.len() > points.len() {
                return points.windows(2).map(|step| bar(step[0], step[1], &colour)).collect();
            }
            let width = if is_wide { 0.3 } else { 0.07 };
            let line = (
                "line".into(),
                json!({"lines": [names(&cells)], "outlineC": colour, "width": width}),
            );
            let tip = points.last().filter(|_| *pen == Pen::Arrow);
            let tip = tip.map(|&at| shape("rectangle", at, [&colour; 2], [0.15; 2], 45.0));
            std::iter::once(line).chain(tip).collect()
        }
        Mark::Outline(cells, Border::Dashed) => vec![("cage".into(), cage(cells, BLACK))],
        Mark::Outline(cells, Border::Bold) => {
            let sides = cells.iter().flat_map(|cell| cell.borders());
            let outer = sides.filter(|(_, beyond)| beyond.is_none_or(|it| !cells.contains(&it)));
            outer.map(|([from, to], _)| bar(from, to, BLACK)).collect()
        }
        _ => Vec::new(),
    }
}

/// The one, two or four cells whose middle a point is.
fn cells_around(at: Point) -> Vec<Cell> {
    let lines = |place: i32| (place - 1).div_euclid(2) as i16..=place.div_euclid(2) as i16;
    lines(at.y).flat_map(|row| lines(at.x).map(move |col| Cell::new(row, col))).collect()
}
