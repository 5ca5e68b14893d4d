//! The characters that stand for lines, symbols and shades. Each is one column wide.

use super::spot::Weight;
use crate::board::Direction;
use crate::value::marks::{Colour, Stamp, Symbol};

/// The least brightness of a pale colour.
const PALE: u32 = 210;

/// Indexed by the north, south, east and west arms as digits in base 3: none, light, heavy.
const LINES: &str =
    " ╴╸╶─╾╺╼━╷┐┑┌┬┭┍┮┯╻┒┓┎┰┱┏┲┳╵┘┙└┴┵┕┶┷│┤┥├┼┽┝┾┿╽┧┪┟╁╅┢╆╈╹┚┛┖┸┹┗┺┻╿┦┩┞╀╃┡╄╇┃┨┫┠╂╉┣╊╋";
/// Indexed likewise, in base 2.
const DOUBLE_LINES: &str = " ═══║╗╔╦║╝╚╩║╣╠╬";

/// Where a double line meets a single one, only the double is shown.
pub fn junction(arms: [Weight; 4]) -> char {
    let (table, index) = if arms.contains(&Weight::Double) {
        let digits = arms.map(|arm| usize::from(arm == Weight::Double));
        (DOUBLE_LINES, digits.iter().fold(0, |index, digit| 2 * index + digit))
    } else {
        (LINES, arms.iter().fold(0, |index, &arm| 3 * index + arm as usize))
    };
    // Every character but the first has three bytes.
    table[(3 * index).saturating_sub(2)..].chars().next().unwrap_or(' ')
}

pub fn horizontal(weight: Weight) -> char {
    [' ', '─', '━', '═'][weight as usize]
}

pub fn dashed(line: char) -> char {
    match line {
        '━' => '╍',
        '┃' => '╏',
        _ => line,
    }
}

/// The line at a seam.
pub fn dotted(line: char) -> char {
    match line {
        '─' => '┄',
        '│' => '┆',
        _ => line,
    }
}

/// `way` is a step down and across, each -1, 0 or 1.
pub fn arrow(way: (i16, i16)) -> char {
    pointing(['↖', '↑', '↗', '←', '↑', '→', '↙', '↓', '↘'], way)
}

pub fn symbol(Stamp { symbol, colour, towards }: Stamp) -> char {
    let is_solid = match colour {
        Some(Colour::Black | Colour::Dark | Colour::Red | Colour::Blue) => true,
        Some(own @ Colour::Rgb(_)) => own.brightness() < PALE,
        _ => false,
    };
    let is_hollow = colour.is_some_and(|colour| colour.rgb() == Colour::White.rgb());
    let way = towards.map_or((0, 0), Direction::offset);
    match symbol {
        Symbol::Circle if is_solid => '●',
        Symbol::Circle => '○',
        Symbol::Dot if is_hollow => '○',
        Symbol::Dot if is_solid => '●',
        Symbol::Dot => '•',
        Symbol::Square if is_solid => '■',
        Symbol::Square => '□',
        Symbol::Diamond if is_solid => '◆',
        Symbol::Diamond => '◇',
        Symbol::Star => '★',
        Symbol::Cross => '×',
        Symbol::Tree => '♣',
        Symbol::Tent => '▲',
        Symbol::Mine => '✱',
        Symbol::Wave => '≈',
        _ if towards == Some(Direction::Up) => '«',
        _ if towards == Some(Direction::Down) => '»',
        Symbol::Triangle if is_hollow => {
            pointing(['◸', '△', '◹', '◁', '△', '▷', '◺', '▽', '◿'], way)
        }
        Symbol::Triangle => pointing(['◤', '▲', '◥', '◀', '▲', '▶', '◣', '▼', '◢'], way),
        Symbol::Cap => pointing(['◤', '▲', '◥', '◀', '■', '▶', '◣', '▼', '◢'], way),
        Symbol::Arrow => arrow(way),
        Symbol::Chevron => pointing(['<', '∧', '>', '<', '∧', '>', '<', '∨', '>'], way),
    }
}

/// What fills a shaded cell when there is no colour to do it.
pub fn shade(colour: Colour) -> char {
    match colour {
        Colour::Grey | Colour::Red | Colour::Blue => '▒',
        Colour::Light | Colour::Yellow | Colour::Green => '░',
        Colour::White | Colour::Tint(_) | Colour::Rgb([255, 255, 255]) => ' ',
        Colour::Black | Colour::Dark => '█',
        // Strong colours that are equally bright must still differ.
        Colour::Rgb(_) if let Some(hue) = colour.hue() => match hue {
            15..45 => '▚',
            45..70 => '░',
            70..165 => '▞',
            165..195 => '▤',
            195..260 => '▒',
            260..335 => '▥',
            _ => '▓',
        },
        Colour::Rgb(_) if colour.brightness() < 48 => '█',
        Colour::Rgb(_) if colour.is_dark() => '▓',
        Colour::Rgb(_) if colour.brightness() < PALE => '▒',
        Colour::Rgb(_) => '░',
    }
}

/// The colour, of a terminal's 256, that stands for a hue behind text.
pub fn background(colour: Colour) -> Option<u8> {
    const TINTS: [u8; 12] = [153, 223, 151, 218, 229, 183, 159, 181, 216, 192, 147, 225];
    match colour {
        Colour::Red => Some(217),
        Colour::Yellow => Some(229),
        Colour::Green => Some(151),
        Colour::Blue => Some(153),
        Colour::Tint(tint) => Some(TINTS[usize::from(tint) % TINTS.len()]),
        _ => hue(colour),
    }
}

/// The same for a line or a symbol, which must show on a dark screen and on a light one.
pub fn foreground(colour: Colour) -> Option<u8> {
    match colour {
        Colour::Red => Some(167),
        Colour::Yellow => Some(178),
        Colour::Green => Some(71),
        Colour::Blue => Some(68),
        _ => hue(colour),
    }
}

/// The nearest in the terminal's cube of colours. A grey has none, since the screen may be that grey.
fn hue(colour: Colour) -> Option<u8> {
    let Colour::Rgb(rgb) = colour else { return None };
    let [red, green, blue] = rgb.map(|part| part.saturating_sub(35) / 40);
    (red != green || green != blue).then(|| 16 + 36 * red + 6 * green + blue)
}

/// Text with its digits made small, and raised or lowered.
pub fn small(text: &str, is_raised: bool) -> String {
    let digits =
        if is_raised { "⁰¹²³⁴⁵⁶⁷⁸⁹" } else { "₀₁₂₃₄₅₆₇₈₉" };
    let shrunk = |sign: char| digits.chars().nth(sign.to_digit(10)? as usize);
    text.chars().map(|sign| shrunk(sign).unwrap_or(sign)).collect()
}

/// One of nine, laid out as a compass in reading order.
fn pointing(signs: [char; 9], (down, across): (i16, i16)) -> char {
    signs[(3 * (down + 1) + across + 1) as usize]
}
