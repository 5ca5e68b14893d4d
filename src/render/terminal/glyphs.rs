//! The characters that stand for lines, symbols and shades. Each is one column wide.

use super::lattice::Weight;
use crate::model::marks::{Colour, Compass, Symbol};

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
    table.chars().nth(index).unwrap_or(' ')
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

pub fn arrow(towards: Compass) -> char {
    pointing(['↖', '↑', '↗', '←', '↑', '→', '↙', '↓', '↘'], towards)
}

pub fn symbol(symbol: Symbol, colour: Option<Colour>, towards: Compass) -> char {
    let is_solid =
        matches!(colour, Some(Colour::Black | Colour::Dark | Colour::Red | Colour::Blue));
    let is_hollow = colour == Some(Colour::White);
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
        Symbol::Triangle => pointing(['◤', '▲', '◥', '◀', '▲', '▶', '◣', '▼', '◢'], towards),
        Symbol::Cap => pointing(['■', '▲', '■', '◀', '■', '▶', '■', '▼', '■'], towards),
        Symbol::Arrow => arrow(towards),
        Symbol::Chevron => pointing(['<', '∧', '>', '<', '∧', '>', '<', '∨', '>'], towards),
    }
}

/// What fills a shaded cell when there is no colour to do it.
pub fn shade(colour: Colour) -> char {
    match colour {
        Colour::Black | Colour::Dark => '█',
        Colour::Grey | Colour::Red | Colour::Blue => '▒',
        Colour::Light | Colour::Yellow | Colour::Green => '░',
        Colour::White | Colour::Tint(_) => ' ',
    }
}

/// The pale colour, of a terminal's 256, that stands for a hue.
pub fn background(colour: Colour) -> Option<u8> {
    const TINTS: [u8; 8] = [153, 223, 151, 218, 229, 183, 159, 181];
    match colour {
        Colour::Red => Some(217),
        Colour::Yellow => Some(229),
        Colour::Green => Some(151),
        Colour::Blue => Some(153),
        Colour::Tint(tint) => Some(TINTS[usize::from(tint) % TINTS.len()]),
        _ => None,
    }
}

/// One of nine, laid out as a compass in reading order.
fn pointing(signs: [char; 9], (down, across): Compass) -> char {
    signs[(3 * (down + 1) + across + 1) as usize]
}
